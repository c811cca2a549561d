//! The formats that a trace can be saved in.

use super::export::Export;
use super::{TracePlan, diagram, json, log, mermaid, page, perfetto};
use crate::life::{Named, Size};
use crate::simulator::engine::Engine;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TraceFormat {
    Jsonl,
    Log,
    Perfetto,
    Mermaid,
    Page,
    Diagram,
}

impl TraceFormat {
    pub const BY_EXTENSION: [(&str, TraceFormat); 6] = [
        ("jsonl", TraceFormat::Jsonl),
        ("log", TraceFormat::Log),
        ("json", TraceFormat::Perfetto),
        ("mmd", TraceFormat::Mermaid),
        ("html", TraceFormat::Page),
        ("svg", TraceFormat::Diagram),
    ];

    /// Returns an error if the planned trace would be too large to view in this format.
    pub fn check(self, plan: &TracePlan) -> Result<(), String> {
        match self {
            TraceFormat::Jsonl | TraceFormat::Log | TraceFormat::Perfetto => Ok(()),
            TraceFormat::Mermaid => mermaid::check(plan),
            TraceFormat::Page => page::check(plan),
            TraceFormat::Diagram => diagram::check(plan),
        }
    }

    /// Estimates the bytes that a generation adds to the file. Returns 0 for the formats whose size
    /// `check` limits.
    pub fn bytes_a_generation(self, plan: &TracePlan) -> f64 {
        let messages = match plan.heading.engine == Engine::BarrierFree.name() {
            true => plan.states_a_generation() as f64,
            false => plan.messages_a_generation() as f64,
        };
        match self {
            TraceFormat::Jsonl => 320.0 * messages,
            TraceFormat::Perfetto => 570.0 * messages,
            // The log has only the traced cell's end of each message, which halves the size.
            TraceFormat::Log if plan.heading.is_of_some_cells() => 70.0 * messages,
            TraceFormat::Log => 140.0 * messages,
            TraceFormat::Mermaid | TraceFormat::Page | TraceFormat::Diagram => 0.0,
        }
    }

    pub(super) fn export(self, size: Size) -> Box<dyn Export> {
        match self {
            TraceFormat::Jsonl => Box::new(json::Jsonl),
            TraceFormat::Log => Box::new(log::LogExport::new(size)),
            TraceFormat::Perfetto => Box::new(perfetto::Perfetto::new(size)),
            TraceFormat::Mermaid => Box::new(mermaid::Mermaid::default()),
            TraceFormat::Page => Box::new(page::Page::new(size)),
            TraceFormat::Diagram => Box::new(diagram::Diagram::default()),
        }
    }
}
