//! `play --trace-file`: the events of the last run, which begins at the last edit or reset.

use std::io;
use std::path::PathBuf;

use crate::host::files;
use crate::host::replacement::Replacement;
use crate::life::Size;
use crate::simulator::engine::Engine;
use crate::simulator::observe::{Event, TraceFilter, TraceHeader};
use crate::watching::trace::TraceFormat;
use crate::watching::trace::saved::{Conversion, ConversionError};

pub(crate) struct PlayTraceFile {
    path: PathBuf,
    heading: TraceHeader,
    filter: TraceFilter,
    /// The new trace, which replaces the old file only in `finish`. `None` before the first
    /// generation.
    next_content: Option<Result<Conversion<Replacement>, String>>,
}

impl PlayTraceFile {
    pub fn new(path: PathBuf, heading: TraceHeader) -> PlayTraceFile {
        PlayTraceFile {
            path,
            filter: TraceFilter::of_cells(&heading.traced_cells),
            heading,
            next_content: None,
        }
    }

    /// Starts a new trace and discards the events written so far, since a trace holds a single run.
    pub(in crate::watching::play) fn begin_again(
        &mut self,
        size: Size,
        engine: Engine,
        is_the_first_board: bool,
    ) {
        let mut heading = self.heading.clone();
        heading.engine = engine.to_string();
        heading.size = size;
        if !is_the_first_board {
            heading.source = "a drawing".to_owned();
            heading.comments.clear();
        }
        self.next_content = None;
        let file = Replacement::begin(&self.path).map_err(ConversionError::Unwritten);
        let begun = file.and_then(|file| Conversion::begin(TraceFormat::Jsonl, &heading, file));
        self.next_content = Some(begun.map_err(|error| self.explain(error)));
    }

    pub(in crate::watching::play) fn write(&mut self, events: &[Event]) -> Result<(), String> {
        if let Some(Ok(content)) = &mut self.next_content {
            let mut kept = events.iter().filter(|event| self.filter.keeps(event));
            if let Err(error) = kept.try_for_each(|event| content.write(event)) {
                self.next_content = Some(Err(self.explain(error)));
            }
        }
        match &self.next_content {
            Some(Err(problem)) => Err(problem.clone()),
            _ => Ok(()),
        }
    }

    /// Saves the file. Returns `false`, and saves nothing, if no generation was run.
    pub fn finish(mut self) -> Result<bool, String> {
        self.write(&[Event::End {
            complete: true,
            joined: None,
        }])?;
        let Some(Ok(content)) = self.next_content.take() else {
            return Ok(false);
        };
        content.out.commit().map_err(|cause| self.unsaved(cause))?;
        Ok(true)
    }

    fn explain(&self, error: ConversionError) -> String {
        match error {
            ConversionError::TooLarge(problem) => problem,
            ConversionError::Unwritten(cause) => self.unsaved(cause),
        }
    }

    fn unsaved(&self, cause: io::Error) -> String {
        format!(
            "{}: {}",
            files::shown(&self.path),
            files::cannot_write(cause)
        )
    }
}
