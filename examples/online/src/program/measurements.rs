//! The figures in the docs.

use crate::{Result, output};
use fixed_loop::net::{Entities, InputBuffer};
use online::clocks::{Score, compare, links, summary};
use online::protocol::{Command, RATE};
use plotters::prelude::*;
use std::{collections::BTreeMap, hint::black_box, time::Instant};

pub fn clocks() -> Result {
    let scores = links().map(|(_, conditions)| compare(conditions, 1));
    println!("| link | bad frames, ours / Mirror's | steps back | delay, ms |\n|---|---|---|---|");
    for ((name, _), [ours, theirs]) in links().iter().zip(&scores) {
        let (delays, backwards) = (
            format!("{:.0} / {:.0}", ours.delay(), theirs.delay()),
            format!("{} / {}", ours.backwards, theirs.backwards),
        );
        println!("| {name} | {} / {} | {backwards} | {delays} |", ours.bad, theirs.bad);
    }
    let (fewer, delay) = summary(&scores);
    println!(
        "\nOf {} frames on each link. In all, {fewer:.0}× fewer bad frames, at {delay:.2}× the delay.",
        scores[0][0].frames
    );
    plot(&scores)
}

fn plot(scores: &[[Score; 2]]) -> Result {
    let (path, font) = (output("clocks.svg")?, ("sans-serif", 15));
    let page = SVGBackend::new(&path, (760, 420)).into_drawing_area();
    page.fill(&WHITE)?;
    let mut chart = (ChartBuilder::on(&page)
        .margin(12)
        .x_label_area_size(40)
        .y_label_area_size(60))
    .caption(
        "Dots are fixed-loop, and rings are Mirror's clock. Lower and further left is better.",
        font,
    )
    .build_cartesian_2d(0.0..240.0, (0.7..20_000.0).log_scale())?;
    let whole = |count: &f64| format!("{count:.0}");
    (chart.configure_mesh().disable_mesh().x_label_formatter(&whole).y_label_formatter(&whole))
        .x_desc("delay, ms")
        .y_desc("bad frames, plus one")
        .draw()?;
    for (index, ((name, _), pair)) in links().iter().zip(scores).enumerate() {
        let [ours, theirs] = pair.map(|score| (score.delay(), f64::from(score.bad + 1)));
        let color = HSLColor(index as f64 / scores.len() as f64, 0.8, 0.38);
        chart.draw_series(LineSeries::new([ours, theirs], color.mix(0.5)))?;
        let dot = move |at| Circle::new(at, 5, color.filled());
        chart
            .draw_series([Circle::new(ours, 5, color.filled()), Circle::new(theirs, 5, color)])?
            .label(*name)
            .legend(dot);
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::LowerRight)
        .label_font(font)
        .draw()?;
    page.present()?;
    println!("The plot: {}", path.display());
    Ok(())
}

pub fn cost() -> Result {
    server_cost();
    entities_cost();
    Ok(())
}

/// Each frame has a packet, in which a third of the entities come, and a hundredth are replaced.
fn entities_cost() {
    for count in [1_000_u64, 10_000] {
        let (mut others, mut drawn, frames) = (Entities::new(RATE), BTreeMap::new(), 600);
        let start = Instant::now();
        for tick in 0_u64..frames {
            let first: u64 = tick * count / 100;
            (first.saturating_sub(count / 100)..first).for_each(|id| others.remove(tick, id));
            let sent = (first..first + count).filter(|id| (id + tick) % 3 == 0);
            sent.for_each(|id| others.insert(tick, id, glam::Vec2::splat(tick as f32)));
            others.advance(RATE.period());
            others.interpolate_into(black_box(&mut drawn));
        }
        let each = start.elapsed().as_secs_f64() / (frames * count) as f64;
        println!("{count} entities: {:.0} ns for each, each frame", each * 1e9);
    }
}

/// Each tick, every client sends eight inputs, of which one is new, and gets a receipt.
fn server_cost() {
    for clients in [10, 1_000] {
        let (mut buffers, ticks) =
            (vec![InputBuffer::<Command>::new(RATE); clients], 2_000_000 / clients as u64);
        let start = Instant::now();
        for tick in 8..ticks + 8 {
            for inputs in &mut buffers {
                (tick - 5..tick + 3).for_each(|sent| _ = inputs.insert(sent, Command::default()));
                black_box((inputs.take(tick), inputs.receipt()));
            }
        }
        let each = start.elapsed().as_secs_f64() / (ticks * clients as u64) as f64;
        println!("{clients} clients: {:.0} ns for each, each tick", each * 1e9);
    }
}
