//! `.jsonl`: one JSON object a line, streamed.

use std::io;

use super::export::Export;
use super::json;
use crate::observe::Event;

pub(super) struct Jsonl;

impl Export for Jsonl {
    fn write(&mut self, out: &mut Vec<u8>, event: &Event) -> io::Result<()> {
        write_line(out, event);
        Ok(())
    }
}

pub(super) fn write_line(out: &mut Vec<u8>, event: &Event) {
    json::write(out, event);
    out.push(b'\n');
}
