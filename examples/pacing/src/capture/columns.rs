//! Finds the times in a row, whichever tool wrote it.

use super::chain::{Clock, Present, Screen};
use csv::ByteRecord;

/// Columns that add up to the time from this frame's start to the next one's, the best first.
const STARTS: [&[&str]; 4] =
    [&["MsBetweenAppStart"], &["FrameTime"], &["CPUBusy", "CPUWait"], &["MsCPUBusy", "MsCPUWait"]];
const PRESENTS: &str = "MsBetweenPresents";
const SINCE_SHOWN: &str = "MsBetweenDisplayChange";
const SHOWN_FOR: &str = "DisplayedTime";

/// A column's index and its name.
type Column = (usize, &'static str);

pub(super) struct Columns {
    /// Empty if the file times only presents.
    starts: Vec<Column>,
    presents: Option<Column>,
    in_present: Option<Column>,
    simulation: Option<Column>,
    display: Column,
    dropped: Option<Column>,
    until_shown: Option<Column>,
    frame_type: Option<Column>,
    chain: Vec<Column>,
}

fn find(header: &ByteRecord, name: &'static str) -> Option<Column> {
    Some((header.iter().position(|cell| cell.eq_ignore_ascii_case(name.as_bytes()))?, name))
}

impl Columns {
    pub(super) fn is_header(row: &ByteRecord) -> bool {
        let mut names = STARTS.iter().map(|names| names[0]).chain([PRESENTS]);
        !row[0].starts_with(b"//") && names.any(|name| find(row, name).is_some())
    }

    pub(super) fn find(header: &ByteRecord) -> Result<Self, String> {
        let find = |name| find(header, name);
        let starts = STARTS.iter().find_map(|names| names.iter().copied().map(find).collect());
        let (presents, display) = (find(PRESENTS), find(SINCE_SHOWN).or(find(SHOWN_FOR)));
        let Some(display) = display.filter(|_| starts.is_some() || presents.is_some()) else {
            return Err(format!(
                "the header needs the columns `{PRESENTS}` and `{SINCE_SHOWN}`, or `FrameTime` and \
                 `{SHOWN_FOR}`: capture with display tracking on"
            ));
        };
        Ok(Self {
            starts: starts.unwrap_or_default(),
            presents,
            in_present: find("MsInPresentAPI"),
            simulation: find("MsBetweenSimulationStart"),
            display,
            dropped: find("Dropped"),
            until_shown: find("MsUntilDisplayed"),
            frame_type: find("FrameType"),
            chain: ["Application", "ProcessID", "SwapChainAddress"]
                .into_iter()
                .filter_map(find)
                .collect(),
        })
    }

    pub(super) fn chain(&self, row: &ByteRecord) -> String {
        let names: Vec<_> = self.chain.iter().filter_map(|column| row.get(column.0)).collect();
        String::from_utf8_lossy(&names.join(&b' ')).to_lowercase()
    }

    pub(super) fn present(&self, row: &ByteRecord) -> Result<Present, String> {
        let time = |column: Option<Column>| column.map_or(Ok(None), |column| millis(row, column));
        let starts_with = |column: Option<Column>, words: &[&str]| {
            let cell = column
                .and_then(|column| row.get(column.0))
                .unwrap_or_default()
                .to_ascii_lowercase();
            words.iter().any(|word| cell.starts_with(word.as_bytes()))
        };
        let clock = if self.starts.is_empty() {
            Clock::Presents { since_last: time(self.presents)?, inside: time(self.in_present)? }
        } else {
            let parts = self.starts.iter().map(|&column| millis(row, column));
            Clock::UntilNextStart(parts.collect::<Result<Vec<_>, _>>()?.into_iter().sum())
        };
        let screen = match time(Some(self.display))? {
            _ if starts_with(self.dropped, &["1", "true"]) => Screen::Never,
            None | Some(0.0) => Screen::Never,
            Some(millis) if self.display.1 == SHOWN_FOR => Screen::For(millis),
            Some(millis) => Screen::After(millis),
        };
        let is_generated = starts_with(self.frame_type, &["amd", "intel", "nvidia"]);
        let has_latency = time(self.until_shown)?.is_some();
        Ok(Present {
            clock,
            screen,
            has_latency,
            since_simulation: time(self.simulation)?,
            is_generated,
        })
    }
}

fn millis(row: &ByteRecord, (index, name): Column) -> Result<Option<f64>, String> {
    let cell = row.get(index).ok_or_else(|| format!("the row ends before `{name}`"))?;
    let cell = String::from_utf8_lossy(cell);
    if ["", "NA", "N/A", "#N/A"].iter().any(|none| cell.eq_ignore_ascii_case(none)) {
        return Ok(None);
    }
    let number = cell.replace(',', ".").parse().map(Some);
    number.map_err(|_| format!("`{name}` is `{cell:.40}`, not a time in milliseconds"))
}
