//! The error frame by frame, one panel for each display.

use crate::Result;
use crate::smoothing::{Run, SMOOTHINGS};
use plotters::prelude::*;
use std::{fs, path::Path};

const COLORS: [RGBColor; 3] =
    [RGBColor(175, 175, 175), RGBColor(230, 130, 20), RGBColor(0, 90, 200)];
const PANEL: (u32, u32) = (480, 180);
const FONT: (&str, i32) = ("sans-serif", 16);

pub fn save(runs: &[Run], path: &Path) -> Result {
    let columns = runs.len().min(2);
    let (rows, mut svg) = (runs.len().div_ceil(columns), String::new());
    let size = (PANEL.0 * 2, PANEL.1 * rows as u32 + 56);
    let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    page.fill(&WHITE)?;
    let (legend, panels) = page.split_vertically(56);
    let title =
        "How far drawn time moved, less how far the display did: ms, by frame after the warm-up";
    legend.draw(&Text::new(title, (12, 10), FONT))?;
    for (index, (smoothing, color)) in (0..).zip(SMOOTHINGS.iter().zip(COLORS)) {
        let left = 12 + 140 * index;
        legend.draw(&Rectangle::new([(left, 37), (left + 24, 41)], color.filled()))?;
        legend.draw(&Text::new(format!("{smoothing:?}"), (left + 30, 33), FONT))?;
    }

    for (Run { name, meters }, panel) in runs.iter().zip(panels.split_evenly((rows, columns))) {
        let errors = meters.each_ref().map(|meter| meter.first_errors());
        let reach = errors.concat().iter().fold(0.01, |most, error| error.abs().max(most)) * 1.05;
        let mut chart = (ChartBuilder::on(&panel).caption(name, FONT).margin(8))
            .x_label_area_size(20)
            .y_label_area_size(40)
            .build_cartesian_2d(0..errors[0].len(), -reach..reach)?;
        chart.configure_mesh().disable_mesh().x_labels(7).y_labels(5).draw()?;
        for (errors, color) in errors.into_iter().zip(COLORS) {
            chart.draw_series(LineSeries::new(errors.iter().copied().enumerate(), color))?;
        }
    }
    page.present()?;
    drop((page, legend, panels));
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    Ok(fs::write(path, svg)?)
}
