//! Reading the events of a file, a line at a time. Every error names its line.

use std::io::{BufRead, BufReader, Read};

use serde_json::Value;

use crate::life::{Grid, Named};
use crate::simulator::observe::{Actor, Event, EventKind, TraceHeader};
use crate::watching::trace::json::SCHEMA;
use crate::words::{as_text, clipped};

/// The most bytes in a line, apart from an allowance for the board that `open` adds.
const LONGEST_LINE: u64 = 64 << 20;
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
const NOT_A_TRACE: &str = "give a file that `--trace-file FILE.jsonl` wrote";

pub(crate) struct SavedTrace {
    pub heading: TraceHeader,
    /// The number of the first line that was skipped because this release does not know its kind of
    /// event.
    pub first_unknown: Option<u64>,
    lines: LineReader,
    has_ended: bool,
}

struct LineReader {
    input: BufReader<Box<dyn Read>>,
    longest: u64,
    line: Vec<u8>,
    number: u64,
}

impl SavedTrace {
    pub fn open(input: Box<dyn Read>) -> Result<SavedTrace, String> {
        let mut lines = LineReader {
            input: BufReader::with_capacity(1 << 16, input),
            longest: LONGEST_LINE,
            line: Vec::new(),
            number: 0,
        };
        if !lines.advance()? {
            return Err(format!("the file is empty; {NOT_A_TRACE}"));
        }
        let heading = read_heading(&lines.line).map_err(|why| lines.place(&why))?;
        lines.longest += 4 * heading.size.cells() as u64;
        Ok(SavedTrace {
            heading,
            first_unknown: None,
            lines,
            has_ended: false,
        })
    }

    /// Returns the next event after the heading. The last event is always `End`, even if the file was
    /// cut off.
    pub fn next_event(&mut self) -> Result<Option<Event>, String> {
        if self.has_ended {
            return match self.lines.advance()? {
                true => Err(self
                    .lines
                    .place("the trace goes on after its end; keep one run to a file")),
                false => Ok(None),
            };
        }
        let cut_off = Event::End {
            complete: false,
            joined: None,
        };
        let event = self.read_event()?.unwrap_or(cut_off);
        self.has_ended = matches!(event, Event::End { .. });
        Ok(Some(event))
    }

    fn read_event(&mut self) -> Result<Option<Event>, String> {
        while self.lines.advance()? {
            let line = &self.lines.line;
            let why = match parse(line) {
                Ok(event) => match misfit(&event, &self.heading) {
                    None => return Ok(Some(event)),
                    Some(why) => why,
                },
                Err(_) if is_of_a_later_release(line) => {
                    self.first_unknown.get_or_insert(self.lines.number);
                    continue;
                }
                Err(error) if is_cut_off(line, &error) => return Ok(None),
                Err(error) => without_place(&error),
            };
            let advice = "correct or remove that line, or record the trace again";
            return Err(self.lines.place(&format!("damaged ({why}); {advice}")));
        }
        Ok(None)
    }
}

impl LineReader {
    /// Reads the next line that is not blank. Returns `false` at the end of the file.
    fn advance(&mut self) -> Result<bool, String> {
        loop {
            self.line.clear();
            self.number += 1;
            let mut limited = self.input.by_ref().take(self.longest);
            let read = limited.read_until(b'\n', &mut self.line);
            match read.map_err(|cause| format!("cannot read it ({cause}); {NOT_A_TRACE}"))? {
                0 => return Ok(false),
                length if length as u64 == self.longest => {
                    return Err(self.place(&format!("too long for an event; {NOT_A_TRACE}")));
                }
                _ if self.line.trim_ascii().is_empty() => {}
                _ => return Ok(true),
            }
        }
    }

    fn place(&self, problem: &str) -> String {
        format!("line {}: {problem}", self.number)
    }
}

fn parse(line: &[u8]) -> serde_json::Result<Event> {
    // Checking the whole line for UTF-8 once is faster than checking each string in the line.
    match str::from_utf8(line) {
        Ok(text) => serde_json::from_str(text),
        Err(_) => serde_json::from_slice(line),
    }
}

fn read_heading(line: &[u8]) -> Result<TraceHeader, String> {
    if line.starts_with(b"\xff\xfe") || line.starts_with(b"\xfe\xff") {
        return Err("this is UTF-16; save it as UTF-8".to_owned());
    }
    let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
    let object: Value = serde_json::from_slice(line).unwrap_or_default();
    if object["event"] != EventKind::Start.name() {
        return Err(format!("expected a whole `start` event; {NOT_A_TRACE}"));
    }
    let damaged = |why| format!("damaged ({why}); record the trace again");
    match object["schema"].as_u64() {
        Some(SCHEMA) => {}
        Some(other) => {
            return Err(format!(
                "its schema is {other}, and this release reads {SCHEMA}; use a later one"
            ));
        }
        None => return Err(damaged("its `schema` is not a whole number".to_owned())),
    }
    let heading = match parse(line).map_err(|error| damaged(without_place(&error)))? {
        Event::Start(heading) => *heading,
        _ => return Err(damaged("it does not describe a board".to_owned())),
    };
    Grid::check_size(heading.size).map_err(|error| damaged(error.to_string()))?;
    let cells = heading.traced_cells.iter().map(|&at| Actor::Cell(at));
    let why =
        stranger(cells, &heading).or_else(|| odd_board(heading.only_board.as_ref()?, &heading));
    why.map_or(Ok(heading), |why| Err(damaged(why)))
}

/// Returns the reason why `event` cannot belong to the trace with this `heading`, or `None` if the
/// event fits.
fn misfit(event: &Event, heading: &TraceHeader) -> Option<String> {
    match event {
        Event::Start(_) => Some("a second `start`".to_owned()),
        Event::Send(transfer) | Event::Receive(transfer) => {
            stranger([transfer.from, transfer.to], heading)
        }
        Event::Barrier(opening) => stranger([opening.last], heading),
        Event::Board { board, .. } | Event::Collected { board, .. } => odd_board(board, heading),
        _ => None,
    }
}

fn stranger(actors: impl IntoIterator<Item = Actor>, heading: &TraceHeader) -> Option<String> {
    let is_off = |actor: &Actor| matches!(*actor, Actor::Cell(at) if !heading.size.contains(at));
    let actor = actors.into_iter().find(is_off)?;
    Some(format!("{actor} is off the {} board", heading.size))
}

fn odd_board(board: &Grid, heading: &TraceHeader) -> Option<String> {
    (board.size() != heading.size)
        .then(|| format!("its board is {}, and not {}", board.size(), heading.size))
}

/// Returns `true` if the line has an unknown kind of event, which a later release may have added. A
/// line with a `message` field does not count, since that line is a damaged send or receive.
fn is_of_a_later_release(line: &[u8]) -> bool {
    let object: Value = serde_json::from_slice(line).unwrap_or_default();
    let is_new = |name| EventKind::from_name(name).is_none();
    object["event"].as_str().is_some_and(is_new) && object["message"].is_null()
}

/// Returns `true` if the file ends in the middle of this line. Only the last line can lack its line
/// break.
fn is_cut_off(line: &[u8], error: &serde_json::Error) -> bool {
    !line.ends_with(b"\n") && !error.is_data()
}

/// Returns the error's text without serde's line number, which is always 1.
fn without_place(error: &serde_json::Error) -> String {
    let text = error.to_string();
    let cause = text
        .rsplit_once(" at line ")
        .map_or(text.as_str(), |(cause, _)| cause);
    clipped(&as_text(cause), 120)
}
