//! The formats that a trace can be saved in.

use std::io;

use super::{TracePlan, diagram, json, mermaid, page, perfetto};
use crate::life::Size;
use crate::observe::Event;

/// Turns events into the bytes of one format.
pub(super) trait Export: Send {
    /// This gets `Start`, then the run's events in their recorded order, and then `End`.
    fn write(&mut self, out: &mut Vec<u8>, event: &Event) -> io::Result<()>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TraceFormat {
    Jsonl,
    Perfetto,
    Mermaid,
    Page,
    Diagram,
}

impl TraceFormat {
    pub const BY_EXTENSION: [(&str, TraceFormat); 5] = [
        ("jsonl", TraceFormat::Jsonl),
        ("json", TraceFormat::Perfetto),
        ("mmd", TraceFormat::Mermaid),
        ("html", TraceFormat::Page),
        ("svg", TraceFormat::Diagram),
    ];

    /// Refuses a trace that its viewer could not open.
    pub fn check(self, plan: &TracePlan) -> Result<(), String> {
        match self {
            TraceFormat::Jsonl | TraceFormat::Perfetto => Ok(()),
            TraceFormat::Mermaid => mermaid::check(plan),
            TraceFormat::Page => page::check(plan),
            TraceFormat::Diagram => diagram::check(plan),
        }
    }

    pub(super) fn export(self, size: Size) -> Box<dyn Export> {
        match self {
            TraceFormat::Jsonl => Box::new(json::Jsonl),
            TraceFormat::Perfetto => Box::new(perfetto::Perfetto::new(size)),
            TraceFormat::Mermaid => Box::new(mermaid::Mermaid::default()),
            TraceFormat::Page => Box::new(page::Page::new(size)),
            TraceFormat::Diagram => Box::new(diagram::Diagram::default()),
        }
    }
}
