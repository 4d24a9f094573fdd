//! Reads PresentMon, OCAT, CapFrameX and FrameView captures as a stream, also after a trip through
//! a spreadsheet.

mod chain;
mod columns;

use crate::Frame;
use chain::Chain;
use columns::Columns;
use csv::{ByteRecord, Reader, ReaderBuilder, Terminator, Trim};
use encoding_rs_io::DecodeReaderBytes;
use std::collections::BTreeMap;
use std::io::Read;

/// The header must be within this many bytes.
const PREAMBLE: u64 = 64 * 1024;

/// Calls `each(swap_chain, frame)` in order. One capture may mix the frames of several windows.
///
/// Returns how many frames were left out for a time that can't be.
pub fn read(file: impl Read, mut each: impl FnMut(&str, Frame)) -> Result<usize, String> {
    let (mut text, mut start) = (DecodeReaderBytes::new(file), Vec::new());
    text.by_ref().take(PREAMBLE).read_to_end(&mut start).map_err(|error| error.to_string())?;
    let dialect = Dialect::find(&start)?;
    let mut rows = dialect.reader(start.chain(text).chain(&b"\n"[..]));

    let (mut columns, mut chains) = (None, BTreeMap::<String, Chain>::new());
    let (mut row, mut line) = (ByteRecord::new(), 0);
    while rows.read_byte_record(&mut row).map_err(|error| error.to_string())? {
        if row.iter().all(<[u8]>::is_empty) || row[0].starts_with(b"//") {
            continue;
        }
        // With no line feeds to count, rows must do.
        line = (rows.position().line() - 1).max(rows.position().record());
        let on_line = |cause| format!("line {line}: {cause}");
        if Columns::is_header(&row) {
            columns = Some(Columns::find(&row).map_err(on_line)?);
        } else if let Some(columns) = &columns {
            let (name, present) = (columns.chain(&row), columns.present(&row).map_err(on_line)?);
            let frame = chains.entry(name.clone()).or_default().add(present);
            frame.into_iter().for_each(|frame| each(&name, frame));
        }
    }
    if chains.is_empty() {
        return Err(format!("line {line}: no frames follow the header"));
    }
    Ok(chains.values().map(|chain| chain.left_out).sum())
}

#[derive(Clone, Copy)]
struct Dialect {
    delimiter: u8,
    terminator: u8,
}

impl Dialect {
    /// The one in which the header has most columns.
    fn find(start: &[u8]) -> Result<Self, String> {
        let terminator = if start.contains(&b'\n') { b'\n' } else { b'\r' };
        let headers = b",;\t|".iter().filter_map(|&delimiter| {
            let dialect = Self { delimiter, terminator };
            let mut rows = dialect.reader(start).into_byte_records().map_while(Result::ok);
            Some((rows.find(Columns::is_header)?.len(), dialect))
        });
        let cause = match headers.max_by_key(|(columns, _)| *columns) {
            Some((_, dialect)) => return Ok(dialect),
            None if start.trim_ascii().is_empty() => "the file is empty",
            None if start.contains(&0) => "this isn't text: save the capture as CSV",
            None => "expected a header with a `MsBetweenPresents`, `FrameTime` or `CPUBusy` column",
        };
        Err(format!("line 1: {cause}"))
    }

    fn reader<R: Read>(self, text: R) -> Reader<R> {
        (ReaderBuilder::new().has_headers(false).flexible(true).trim(Trim::All))
            .delimiter(self.delimiter)
            .terminator(Terminator::Any(self.terminator))
            .from_reader(text)
    }
}
