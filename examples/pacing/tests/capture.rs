//! Captures as tools and spreadsheets save them.

use fixed_loop::Smoothing;
use pacing::{Frame, capture, meter::Meter};
use std::{process::Command, time::Duration};

const PRESENT_MON: &str = "\
Application,SwapChainAddress,Dropped,MsBetweenPresents,MsInPresentAPI,MsBetweenDisplayChange
game.exe,0x1A,0,16.5,0.5,16.75
game.exe,0x1A,1,15.25,1.5,0.0
game.exe,0x1A,0,18.0,0.25,33.5
game.exe,0x1A,0,17.0,0.25,16.25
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
fn every_layout_is_timed_from_the_start_of_a_frame() {
    let expected = [frame(16_500, None), frame(16_250, Some(33_500)), frame(16_750, Some(16_250))];
    let layout = |columns: &str, rows: [&str; 4]| {
        let rows = rows.map(|row| format!("game.exe,0x1A,{row}\n")).concat();
        format!("Application,SwapChainAddress,{columns}\n{rows}")
    };
    let layouts = [
        PRESENT_MON.into(),
        layout(
            "CPUBusy,CPUWait,DisplayedTime",
            ["16,0.5,33.5", "14.75,1.5,NA", "16.5,0.25,16.25", "9,1,9"],
        ),
        layout("FrameTime,DisplayedTime", ["16.5,33.5", "16.25,NA", "16.75,16.25", "9,9"]),
        layout(
            "MsBetweenSimulationStart,MsBetweenPresents,MsBetweenDisplayChange,MsBetweenAppStart",
            ["NA,1,9,16.5", "NA,1,NA,16.25", "NA,1,33.5,1", "16.75,1,16.25,9"],
        ),
        layout(
            "FrameType,FrameTime,DisplayedTime",
            [
                "Application,16.5,30\ngame.exe,0x1A,AMD AFMF,NA,3.5",
                "Application,16.25,NA",
                "Application,16.75,16.25",
                "Application,9,9",
            ],
        ),
    ];
    for text in layouts {
        assert_eq!(read(&text).unwrap(), expected, "{text}");
    }
}

#[test]
fn processes_of_one_name_are_kept_apart() {
    let rows = "a.exe,1,0x0,10,10\na.exe,2,0x0,20,20\n".repeat(2);
    let frames =
        read(format!("Application,ProcessID,SwapChainAddress,FrameTime,DisplayedTime\n{rows}"));
    let steps = frames.unwrap().into_iter().map(|(name, frame)| (name, frame.elapsed.as_millis()));
    assert!(steps.eq([("a.exe 1 0x0".into(), 10), ("a.exe 2 0x0".into(), 20)]));
}

#[test]
fn a_time_that_cannot_be_is_left_out_and_counted() {
    let rows = "game.exe,0x1A,0,16,0,16\n".repeat(200);
    for bad in [
        "16,0,1844674407370954.000",
        "16,0,-1",
        "16,0,1e99",
        "16,0,NaN",
        "-1,0,16",
        ",0,16",
        "inf,0,16",
    ] {
        let text = format!("{PRESENT_MON}{rows}game.exe,0x1A,0,{bad}\n{rows}");
        let mut meter = Meter::new(Smoothing::Off);
        assert_eq!(capture::read(text.as_bytes(), |_, frame| meter.add(frame)), Ok(1), "{bad}");
        assert!(meter.judder() < 1e-4, "{bad}: {}", meter.judder());
    }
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
        format!("FrameTime of my game\n\n{PRESENT_MON}"),
        format!("//Ignore=true\n//Comment=about FrameTime\n{PRESENT_MON}"),
    ];
    for text in variants {
        assert_eq!(read(&text), read(PRESENT_MON), "{text:?}");
    }
    let wide = "\u{feff}".encode_utf16().chain(PRESENT_MON.encode_utf16());
    assert_eq!(read(wide.flat_map(u16::to_le_bytes).collect::<Vec<_>>()), read(PRESENT_MON));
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
            PRESENT_MON.replace("15.25", "?").replace('\n', "\r\n\r\n"),
            "line 5: `MsBetweenPresents` is `?`",
        ),
        (
            PRESENT_MON.replace("33.5", "x").replace('\n', "\r"),
            "line 4: `MsBetweenDisplayChange` is `x`",
        ),
        (PRESENT_MON.replace(",33.5\n", "\n"), "line 4: the row ends before"),
    ];
    for (text, expected) in cases {
        let message = read(&text).unwrap_err();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn a_frame_with_no_latency_was_not_shown_unless_none_has_one() {
    let shown = |latencies: [&str; 3]| {
        let rows = latencies.map(|latency| format!("16,{latency},20\n")).concat();
        let frames =
            read(format!("MsBetweenPresents,MsUntilDisplayed,MsBetweenDisplayChange\n{rows}"))
                .unwrap();
        frames.iter().map(|(_, frame)| frame.shown.is_some()).collect::<Vec<_>>()
    };
    assert_eq!(shown(["5", "NA", "5"]), [false, true]);
    assert_eq!(shown(["NA"; 3]), [true, true]);
}

#[test]
fn the_command_prints_a_table_and_a_plot_or_says_what_is_wrong() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    let (file, plot) = (folder.join("capture.csv"), folder.join("capture.svg"));
    let run = |text: String| {
        std::fs::write(&file, text).unwrap();
        Command::new(env!("CARGO_BIN_EXE_pacing"))
            .args([&file, &folder.join("missing.csv")])
            .arg("--plot")
            .arg(&plot)
            .output()
            .unwrap()
    };
    let long = run(PRESENT_MON.to_owned()
        + &"game.exe,0x1A,0,16,0,16.5\ngame.exe,0x1A,0,17,0,16.5\n".repeat(200));
    assert!(
        String::from_utf8_lossy(&long.stdout).contains("| game.exe 0x1a | 403 | 0.500 / 0.000 /"),
        "{long:?}"
    );
    assert!(long.status.success() && String::from_utf8_lossy(&long.stdout).contains("missing.csv"));
    assert!(std::fs::read_to_string(&plot).unwrap().contains("<polyline"));

    assert!(!String::from_utf8_lossy(&long.stdout).contains("add up"));

    let odd = run(PRESENT_MON.to_owned() + &"game.exe,0x1A,0,16,0,20\n".repeat(400));
    assert!(
        String::from_utf8_lossy(&odd.stdout).contains("8.0 s on the display, in 6.5 s of frames"),
        "{odd:?}"
    );

    let short = run(PRESENT_MON.into());
    assert!(
        !short.status.success() && String::from_utf8_lossy(&short.stderr).contains("too short")
    );
}
