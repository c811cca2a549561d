//! `.log`: the lines that `-vv` prints for the same run.

use std::io::{self, Write};

use anstream::ColorChoice;
use anstream::adapter::strip_str;

use super::{LogLines, LogWidth};
use crate::life::{Size, World};
use crate::simulator::observe::{Event, TraceFilter, TraceHeader};
use crate::watching::trace::export::Export;

pub(in crate::watching::trace) struct LogExport {
    lines: LogLines,
    filter: TraceFilter,
    has_legend: bool,
}

impl LogExport {
    pub fn new(size: Size) -> LogExport {
        LogExport {
            lines: LogLines::new(size, LogWidth::Whole),
            filter: TraceFilter::default(),
            has_legend: false,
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

    fn write_line(&mut self, out: &mut Vec<u8>, event: &Event) -> io::Result<()> {
        let Some(line) = self.lines.line(event) else {
            return Ok(());
        };
        if event.generation().is_some() && !self.has_legend {
            self.has_legend = true;
            write_text(out, &LogLines::legend())?;
        }
        write_text(out, &line)
    }
}

fn write_text(out: &mut Vec<u8>, line: &str) -> io::Result<()> {
    match ColorChoice::global() {
        ColorChoice::Always => writeln!(out, "{line}"),
        _ => writeln!(out, "{}", strip_str(line)),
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
