//! `.jsonl`: one JSON object a line, streamed.

use std::cell::RefCell;
use std::fmt;
use std::io::{self, Write};

use serde_json::json;
use tracing::Event;
use tracing::field::{Field, Visit};

use super::Plan;
use super::file::{Export, Out};
use super::record::Record;

pub(super) struct Jsonl;

impl Export for Jsonl {
    fn begin(&mut self, out: &mut Out, plan: &Plan) -> io::Result<()> {
        writeln!(out, "{}", plan.heading())
    }

    fn add(&mut self, out: &mut Out, record: &Record) -> io::Result<()> {
        serde_json::to_writer(&mut *out, record)?;
        writeln!(out)
    }

    fn end(&mut self, out: &mut Out, complete: bool) -> io::Result<()> {
        writeln!(out, "{}", json!({ "event": "end", "complete": complete }))
    }
}

/// The line for a send or a receive. These are nearly all the lines, and hold only numbers and our own
/// words, so they are copied out field by field with no search for characters to escape.
pub(super) fn with_message_line(event: &Event<'_>, take: impl FnOnce(&[u8])) {
    thread_local!(static LINE: RefCell<Line> = const { RefCell::new(Line(Vec::new())) });
    LINE.with_borrow_mut(|line| {
        line.0.clear();
        event.record(line);
        // In place of the first field's comma.
        line.0[0] = b'{';
        line.0.extend_from_slice(b"}\n");
        take(&line.0);
    });
}

struct Line(Vec<u8>);

impl Line {
    #[inline]
    fn push<const N: usize>(&mut self, pieces: [&str; N]) {
        pieces
            .iter()
            .for_each(|piece| self.0.extend_from_slice(piece.as_bytes()));
    }
}

impl Visit for Line {
    fn record_str(&mut self, field: &Field, word: &str) {
        self.push([",\"", field.name(), "\":\"", word, "\""]);
    }

    fn record_u64(&mut self, field: &Field, number: u64) {
        self.push([
            ",\"",
            field.name(),
            "\":",
            itoa::Buffer::new().format(number),
        ]);
    }

    /// Only `watched` comes here, which is for the log.
    fn record_debug(&mut self, _: &Field, _: &dyn fmt::Debug) {}
}
