//! `.log`: the lines that `-vv` prints for the same run.

use std::io::{self, Write};

use anstream::ColorChoice;
use anstream::adapter::strip_str;

use super::{LogLines, LogWidth};
use crate::life::{Size, World};
use crate::observe::{Event, TraceFilter, TraceHeader};
use crate::trace::format::Export;

pub(in crate::trace) struct LogExport {
    lines: LogLines,
    filter: TraceFilter,
}

impl LogExport {
    pub fn new(size: Size) -> LogExport {
        LogExport {
            lines: LogLines::new(size, LogWidth::Whole),
            filter: TraceFilter::default(),
        }
    }

    fn begin(&mut self, out: &mut Vec<u8>, heading: &TraceHeader) -> io::Result<()> {
        self.filter = TraceFilter::of_cells(&heading.traced_cells);
        let Some(started) = heading.started else {
            return Ok(());
        };
        let world = World::new(heading.edges, heading.rule);
        let title = Event::engine_started(heading.size, &world, &heading.engine, started.threads);
        self.write_line(out, &title)
    }

    fn write_line(&self, out: &mut Vec<u8>, event: &Event) -> io::Result<()> {
        match self.lines.line(event) {
            Some(line) if ColorChoice::global() == ColorChoice::Always => writeln!(out, "{line}"),
            Some(line) => writeln!(out, "{}", strip_str(&line)),
            None => Ok(()),
        }
    }
}

impl Export for LogExport {
    fn write(&mut self, out: &mut Vec<u8>, event: &Event) -> io::Result<()> {
        match event {
            Event::Start(heading) => self.begin(out, heading)?,
            Event::Send(message) if !self.filter.has_actor(message.from) => return Ok(()),
            Event::Receive(message) if !self.filter.has_actor(message.to) => return Ok(()),
            Event::Board { .. } | Event::Collected { .. } => return Ok(()),
            _ => {}
        }
        self.write_line(out, event)
    }
}
