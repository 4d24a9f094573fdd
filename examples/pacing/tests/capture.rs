//! Captures as tools and spreadsheets save them.

use pacing::{Frame, capture};
use std::{process::Command, time::Duration};

const PRESENT_MON: &str = "\
Application,SwapChainAddress,Dropped,MsBetweenPresents,MsBetweenDisplayChange
game.exe,0x1A,0,16.5,16.75
game.exe,0x1A,1,15.25,0.0
game.exe,0x1A,0,18.0,33.5
";

fn read(text: impl AsRef<[u8]>) -> Result<Vec<(String, Frame)>, String> {
    let mut frames = Vec::new();
    capture::read(text.as_ref(), |chain, frame| frames.push((chain.to_owned(), frame)))?;
    Ok(frames)
}

fn frame(elapsed_micros: u64, shown_micros: Option<u64>) -> (String, Frame) {
    let (elapsed, shown) =
        (Duration::from_micros(elapsed_micros), shown_micros.map(Duration::from_micros));
    ("game.exe 0x1a".into(), Frame { elapsed, shown })
}

#[test]
fn a_dropped_frame_is_never_shown() {
    let expected = [frame(16_500, Some(16_750)), frame(15_250, None), frame(18_000, Some(33_500))];
    assert_eq!(read(PRESENT_MON).unwrap(), expected);
}

#[test]
fn present_mon_2_times_the_step_from_each_frame() {
    let text = "Application,SwapChainAddress,FrameTime,DisplayedTime
        game.exe,0x1A,16,33.5\ngame.exe,0x1A,17,NA\ngame.exe,0x1A,18,16.75";
    let expected = [frame(16_000, None), frame(17_000, Some(33_500)), frame(18_000, Some(16_750))];
    assert_eq!(read(text).unwrap(), expected);
}

#[test]
fn a_capture_saved_again_reads_the_same() {
    let semicolons =
        PRESENT_MON.replace(',', ";").replace('.', ",").replace("game,exe", "game.exe");
    let quoted: String =
        PRESENT_MON.lines().map(|row| format!("\"{}\"\n", row.replace(',', "\",\""))).collect();
    let variants = [
        semicolons.replace('\n', "\r\n;;;;\r\n"),
        semicolons,
        quoted,
        PRESENT_MON.replace(',', "\t"),
        PRESENT_MON.replace(',', ", "),
        PRESENT_MON.to_uppercase(),
        PRESENT_MON.replace('\n', "\n\n"),
        PRESENT_MON.replace('\n', "\r"),
        PRESENT_MON.trim_end().into(),
        format!("\u{feff}{PRESENT_MON}"),
        format!("//Ignore=true\n//Comment=about FrameTime\n{PRESENT_MON}"),
    ];
    for text in variants {
        assert_eq!(read(&text), read(PRESENT_MON), "{text:?}");
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    let header = PRESENT_MON.lines().next().unwrap();
    let cases = [
        (String::new(), "line 1: the file is empty"),
        ("name,age\nAda,36".into(), "line 1: expected a header"),
        (format!("\n\n{header}"), "line 3: no frames follow"),
        ("MsBetweenPresents\n16".into(), "line 1: the header needs the columns"),
        (PRESENT_MON.replace("15.25", "fast"), "line 3: `MsBetweenPresents` is `fast`"),
        (
            PRESENT_MON.replace("15.25", "-1").replace('\n', "\r\n\r\n"),
            "line 5: `MsBetweenPresents` is `-1`",
        ),
        (PRESENT_MON.replace("33.5", "1e99"), "line 4: `MsBetweenDisplayChange` is `1e99`"),
        (PRESENT_MON.replace("18.0", ""), "line 4: `MsBetweenPresents` has no value"),
        (PRESENT_MON.replace(",33.5\n", ""), "line 4: the row ends before"),
    ];
    for (text, expected) in cases {
        let message = read(&text).unwrap_err();
        assert!(message.starts_with(expected), "{message}");
    }
    assert!(read(b"\xFF\xFEA\0").unwrap_err().contains("UTF-16"));
}

#[test]
fn the_command_prints_a_table_and_a_plot_or_says_what_is_wrong() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    let (file, plot) = (folder.join("capture.csv"), folder.join("capture.svg"));
    let run = |text: String| {
        std::fs::write(&file, text).unwrap();
        Command::new(env!("CARGO_BIN_EXE_pacing"))
            .arg(&file)
            .arg("--plot")
            .arg(&plot)
            .output()
            .unwrap()
    };
    let long =
        run(PRESENT_MON.to_owned()
            + &"game.exe,0x1A,0,16,16.5\ngame.exe,0x1A,0,17,16.5\n".repeat(200));
    assert!(
        String::from_utf8_lossy(&long.stdout).contains("| game.exe 0x1a | 403 | 0.500 / 0.000 /"),
        "{long:?}"
    );
    assert!(std::fs::read_to_string(&plot).unwrap().contains("<polyline"));

    let short = run(PRESENT_MON.into());
    assert!(
        !short.status.success() && String::from_utf8_lossy(&short.stderr).contains("too short")
    );
}
