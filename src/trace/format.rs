//! The formats that a trace can be saved in.

use super::export::Export;
use super::{Plan, jsonl, mermaid, page, perfetto};
use crate::life::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TraceFormat {
    Jsonl,
    Perfetto,
    Mermaid,
    Page,
}

impl TraceFormat {
    pub const BY_EXTENSION: [(&str, TraceFormat); 4] = [
        ("jsonl", TraceFormat::Jsonl),
        ("json", TraceFormat::Perfetto),
        ("mmd", TraceFormat::Mermaid),
        ("html", TraceFormat::Page),
    ];

    /// Refuses a trace that its viewer could not open.
    pub fn check(self, plan: &Plan) -> Result<(), String> {
        match self {
            TraceFormat::Jsonl | TraceFormat::Perfetto => Ok(()),
            TraceFormat::Mermaid => mermaid::check(plan),
            TraceFormat::Page => page::check(plan),
        }
    }

    pub(super) fn export(self, size: Size) -> Box<dyn Export> {
        match self {
            TraceFormat::Jsonl => Box::new(jsonl::Jsonl),
            TraceFormat::Perfetto => Box::new(perfetto::Perfetto::new(size)),
            TraceFormat::Mermaid => Box::new(mermaid::Mermaid::default()),
            TraceFormat::Page => Box::new(page::Page::new(size)),
        }
    }
}
