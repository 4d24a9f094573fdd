//! Reads PresentMon, OCAT and CapFrameX captures as a stream, also after a trip through a spreadsheet.

use crate::Frame;
use csv::{ByteRecord, ReaderBuilder, Trim};
use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::time::Duration;

/// The header must start within this many bytes.
const PREAMBLE: u64 = 64 * 1024;

/// The two columns that matter, and whether they time the step from a frame, not the step to it.
const LAYOUTS: [(&str, &str, bool); 2] =
    [("MsBetweenPresents", "MsBetweenDisplayChange", false), ("FrameTime", "DisplayedTime", true)];

/// Calls `each(swap_chain, frame)` in order. One capture may mix the frames of several windows.
pub fn read(file: impl Read, mut each: impl FnMut(&str, Frame)) -> Result<(), String> {
    let mut file = LineFeeds { inner: file.chain(&b"\n"[..]), after_return: false };
    let mut start = Vec::new();
    file.by_ref().take(PREAMBLE).read_to_end(&mut start).map_err(|error| error.to_string())?;
    let (header_line, offset, delimiter) = find_header(&start)?;
    let mut rows = (ReaderBuilder::new().delimiter(delimiter).flexible(true).trim(Trim::All))
        .from_reader(Cursor::new(&start[offset..]).chain(file));
    let header = rows.byte_headers().map_err(|error| error.to_string())?;
    let columns = Columns::find(header).map_err(|cause| format!("line {header_line}: {cause}"))?;

    // For each chain, the step from its last frame. Only the next row says if that step ends on screen.
    let mut open_steps = BTreeMap::<String, Frame>::new();
    let (mut row, mut count) = (ByteRecord::new(), 0);
    while rows.read_byte_record(&mut row).map_err(|error| error.to_string())? {
        if row.iter().all(<[u8]>::is_empty) || row[0].starts_with(b"//") {
            continue;
        }
        let line = header_line + rows.position().line() as usize - 2;
        let (chain, frame) =
            columns.parse(&row).map_err(|cause| format!("line {line}: {cause}"))?;
        count += 1;
        if !columns.looks_ahead {
            each(&chain, frame);
        } else if let Some(open) = open_steps.get_mut(&chain) {
            each(&chain, Frame { shown: frame.shown.and(open.shown), ..*open });
            *open = Frame { shown: frame.shown.or(open.shown), ..frame };
        } else {
            open_steps.insert(chain, frame);
        }
    }
    open_steps.iter().for_each(|(chain, frame)| each(chain, *frame));
    if count == 0 {
        Err(format!("line {header_line}: no frames follow the header"))
    } else {
        Ok(())
    }
}

/// The header's line number, its offset, and the delimiter that it uses.
fn find_header(start: &[u8]) -> Result<(usize, usize, u8), String> {
    let mut offset = 0;
    for (number, line) in (1..).zip(start.split(|&byte| byte == b'\n')) {
        let text = String::from_utf8_lossy(line).to_lowercase();
        let is_comment = text.trim_start_matches(['\u{feff}', '"']).starts_with("//");
        if !is_comment && LAYOUTS.iter().any(|(clock, ..)| text.contains(&clock.to_lowercase())) {
            let count = |delimiter: &u8| line.iter().filter(|&byte| byte == delimiter).count();
            return Ok((number, offset, b"\t;,".iter().copied().max_by_key(count).unwrap_or(b',')));
        }
        offset += line.len() + 1;
    }
    Err(match start {
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => "line 1: the text is UTF-16: save it as UTF-8 CSV",
        _ if start.trim_ascii().is_empty() => "line 1: the file is empty",
        _ if start.contains(&0) => "line 1: this isn't text: save the capture as CSV",
        _ => "line 1: expected a header with a `MsBetweenPresents` or `FrameTime` column",
    }
    .into())
}

struct Columns {
    clock: (usize, &'static str),
    display: (usize, &'static str),
    looks_ahead: bool,
    chain: Vec<usize>,
    dropped: Option<usize>,
}

impl Columns {
    fn find(header: &ByteRecord) -> Result<Self, String> {
        let find =
            |name: &str| header.iter().position(|cell| cell.eq_ignore_ascii_case(name.as_bytes()));
        let found = LAYOUTS.iter().find_map(|&(clock, display, looks_ahead)| {
            Some(Self {
                clock: (find(clock)?, clock),
                display: (find(display)?, display),
                looks_ahead,
                chain: ["Application", "SwapChainAddress"].into_iter().filter_map(find).collect(),
                dropped: find("Dropped"),
            })
        });
        found.ok_or_else(|| {
            let pairs = LAYOUTS.map(|(clock, display, _)| format!("`{clock}` and `{display}`"));
            format!("the header needs the columns {}", pairs.join(", or "))
        })
    }

    fn parse(&self, row: &ByteRecord) -> Result<(String, Frame), String> {
        let elapsed = millis(row, self.clock)?;
        let elapsed = elapsed.ok_or_else(|| format!("`{}` has no value", self.clock.1))?;
        let dropped = self.dropped.and_then(|column| row.get(column)) == Some(b"1");
        let shown = millis(row, self.display)?.filter(|shown| !shown.is_zero() && !dropped);
        let names = self.chain.iter().filter_map(|&column| row.get(column));
        let chain = String::from_utf8_lossy(&names.collect::<Vec<_>>().join(&b' ')).to_lowercase();
        Ok((chain, Frame { elapsed, shown }))
    }
}

fn millis(row: &ByteRecord, (column, name): (usize, &str)) -> Result<Option<Duration>, String> {
    let cell = row.get(column).ok_or_else(|| format!("the row ends before `{name}`"))?;
    let cell = String::from_utf8_lossy(cell);
    if ["", "NA", "N/A", "#N/A"].iter().any(|none| cell.eq_ignore_ascii_case(none)) {
        return Ok(None);
    }
    let number = cell.replace(',', ".").parse::<f64>().ok();
    let time = number.and_then(|millis| Duration::try_from_secs_f64(millis / 1e3).ok());
    time.map(Some).ok_or_else(|| format!("`{name}` is `{cell:.40}`, not a time in milliseconds"))
}

/// Turns every kind of line ending into `\n`, the only one by which `csv` counts lines rightly.
struct LineFeeds<R> {
    inner: R,
    after_return: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (length, mut kept) = (self.inner.read(buffer)?, 0);
            for index in 0..length {
                let byte = buffer[index];
                if !(std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
            }
            if kept > 0 || length == 0 {
                return Ok(kept);
            }
        }
    }
}
