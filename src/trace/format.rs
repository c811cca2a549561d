//! The formats that a trace can be saved in.

use super::export::Export;
use super::{Plan, diagram, jsonl, mermaid, page, perfetto};
use crate::life::Size;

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
    pub fn check(self, plan: &Plan) -> Result<(), String> {
        match self {
            TraceFormat::Jsonl | TraceFormat::Perfetto => Ok(()),
            TraceFormat::Mermaid => mermaid::check(plan),
            TraceFormat::Page => page::check(plan),
            TraceFormat::Diagram => diagram::check(plan),
        }
    }

    pub(super) fn export(self, size: Size) -> Box<dyn Export> {
        match self {
            TraceFormat::Jsonl => Box::new(jsonl::Jsonl),
            TraceFormat::Perfetto => Box::new(perfetto::Perfetto::new(size)),
            TraceFormat::Mermaid => Box::new(mermaid::Mermaid::default()),
            TraceFormat::Page => Box::new(page::Page::new(size)),
            TraceFormat::Diagram => Box::new(diagram::Diagram::default()),
        }
    }
}
