//! Converting a saved trace to any export format.

use std::io::{self, Write};

use crate::simulator::observe::{Event, TraceHeader};
use crate::watching::trace::export::Export;
use crate::watching::trace::{TraceFormat, TracePlan};

pub(crate) struct Conversion<W> {
    pub out: W,
    format: TraceFormat,
    export: Box<dyn Export>,
    /// The plan grows with each generation read, since a trace file does not state its number of
    /// generations in advance.
    plan: TracePlan,
    latest: Option<u64>,
    bytes: Vec<u8>,
}

pub(crate) enum ConversionError {
    TooLarge(String),
    Unwritten(io::Error),
}

impl<W: Write> Conversion<W> {
    pub fn begin(
        format: TraceFormat,
        heading: &TraceHeader,
        out: W,
    ) -> Result<Self, ConversionError> {
        let mut conversion = Conversion {
            out,
            format,
            export: format.export(heading.size),
            plan: TracePlan::of_saved(heading),
            latest: None,
            bytes: Vec::new(),
        };
        format
            .check(&conversion.plan)
            .map_err(ConversionError::TooLarge)?;
        conversion.write(&Event::Start(Box::new(heading.clone())))?;
        Ok(conversion)
    }

    pub fn write(&mut self, event: &Event) -> Result<(), ConversionError> {
        if let Event::Board { board, .. } = event {
            self.plan.is_plain &= board.is_plain();
        }
        if event.generation() > self.latest {
            self.latest = event.generation();
            self.plan.run = 1..=self.plan.run.end() + 1;
            self.format
                .check(&self.plan)
                .map_err(ConversionError::TooLarge)?;
        }
        self.bytes.clear();
        let written = self.export.write(&mut self.bytes, event);
        written
            .and_then(|()| self.out.write_all(&self.bytes))
            .map_err(ConversionError::Unwritten)
    }
}
