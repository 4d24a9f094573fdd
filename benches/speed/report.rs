//! The table of ratios, and its chart.

use crate::race::{COMMON, MANY, Race};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

type Result = std::result::Result<(), Box<dyn std::error::Error>>;

pub fn write(races: &[Race]) -> Result {
    let mut bars = Vec::new();
    for table in races.chunk_by(|a, b| a.heading == b.heading) {
        println!("\n### {}\n", table[0].heading);
        println!(
            "| work | ours, ns each | against | theirs, ns each | our speed |\n|---|---|---|---|---|"
        );
        let mut logarithms = Vec::new();
        for Race { heading, work, size, times } in table {
            let (ours, count) = (times[0].1, if *size == MANY { " (a million)" } else { "" });
            for (peer, theirs) in &times[1..] {
                let ratio = theirs / ours;
                println!("| {work}{count} | {ours:.2} | {peer} | {theirs:.2} | {ratio:.2}× |");
                logarithms.push(ratio.ln());
                if *size != MANY {
                    let against =
                        if *heading == "Limits" { format!(": {peer}") } else { String::new() };
                    bars.push((format!("{work}{against}").replace('`', ""), ratio));
                }
            }
        }
        if table[0].heading == COMMON {
            let mean = (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp();
            println!("| the geometric mean | | | | {mean:.2}× |");
        }
    }
    if bars.is_empty() { Ok(()) } else { chart(&bars) }
}

/// The scale is logarithmic, so half the speed is as long a bar as twice.
fn chart(bars: &[(String, f64)]) -> Result {
    const ROW: i32 = 22;
    const EVEN: i32 = 560;
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("speed.svg");
    let bottom = 36 + ROW * bars.len() as i32;
    let page = SVGBackend::new(&path, (920, bottom as u32 + 8)).into_drawing_area();
    page.fill(&WHITE)?;
    let text = |words: &str, at, side| {
        let style = TextStyle::from(("sans-serif", 16)).pos(Pos::new(side, VPos::Center));
        page.draw(&Text::new(words.to_owned(), at, style))
    };
    text(
        "fixed-loop's speed, as a multiple of code by hand or of the peer named",
        (EVEN, 16),
        HPos::Center,
    )?;
    for ((label, ratio), y) in bars.iter().zip((46..).step_by(ROW as usize)) {
        let end = EVEN + (ratio.log2() * 44.0) as i32;
        let color = if *ratio < 1.0 { RGBColor(230, 130, 20) } else { RGBColor(0, 90, 200) };
        text(label, (EVEN - 130, y), HPos::Right)?;
        page.draw(&Rectangle::new([(EVEN, y - 8), (end, y + 8)], color.filled()))?;
        text(&format!("{ratio:.2}×"), (end.max(EVEN) + 6, y), HPos::Left)?;
    }
    page.draw(&PathElement::new([(EVEN, 32), (EVEN, bottom)], BLACK))?;
    page.present()?;
    println!("\nThe chart: {}", path.display());
    Ok(())
}
