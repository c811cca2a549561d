//! `.jsonl`: one JSON object a line, streamed.

use std::cell::RefCell;
use std::io::{self, Write};

use serde_json::json;

use super::Plan;
use super::file::{Export, Out};
use super::record::Record;

pub(super) struct Jsonl;

impl Export for Jsonl {
    fn begin(&mut self, out: &mut Out, plan: &Plan) -> io::Result<()> {
        writeln!(out, "{}", plan.heading())
    }

    fn add(&mut self, out: &mut Out, record: &Record) -> io::Result<()> {
        with_line(record, |line| out.write_all(line))
    }

    fn end(&mut self, out: &mut Out, complete: bool) -> io::Result<()> {
        writeln!(out, "{}", json!({ "event": "end", "complete": complete }))
    }
}

pub(super) fn with_line<T>(record: &Record, take: impl FnOnce(&[u8]) -> T) -> T {
    thread_local!(static LINE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });
    LINE.with_borrow_mut(|line| {
        line.clear();
        serde_json::to_writer(&mut *line, record).expect("words and numbers always serialise into memory");
        line.push(b'\n');
        take(line)
    })
}
