//! What all trace files share: one lock, which fixes the recorded order, and a remembered error.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use tracing::{Event, Subscriber};
use tracing_subscriber::layer::{Context, Layer};

use super::record::Record;
use super::{Plan, TraceFormat, jsonl};
use crate::engine::events;

pub(super) type Out = BufWriter<File>;

/// A file format. It is called under the file's lock.
pub(super) trait Export: Send {
    fn begin(&mut self, out: &mut Out, plan: &Plan) -> io::Result<()>;
    fn add(&mut self, out: &mut Out, record: &Record) -> io::Result<()>;
    fn end(&mut self, out: &mut Out, complete: bool) -> io::Result<()>;
}

pub(super) struct TraceFile {
    format: TraceFormat,
    /// `None` once finished, since a stalled thread may still wake and log.
    open: Mutex<Option<Open>>,
    failed: AtomicBool,
}

struct Open {
    out: Out,
    export: Box<dyn Export>,
    /// A layer cannot return an error, so the first one waits here.
    outcome: io::Result<()>,
}

impl TraceFile {
    pub fn begin(format: TraceFormat, file: File, plan: &Plan) -> TraceFile {
        let open = Open {
            out: BufWriter::with_capacity(1 << 16, file),
            export: format.export(plan),
            outcome: Ok(()),
        };
        let file = TraceFile { format, open: Mutex::new(Some(open)), failed: AtomicBool::new(false) };
        file.write(|export, out| export.begin(out, plan));
        file
    }

    fn write(&self, write: impl FnOnce(&mut dyn Export, &mut Out) -> io::Result<()>) {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(open) = open.as_mut().filter(|open| open.outcome.is_ok()) {
            open.outcome = write(&mut *open.export, &mut open.out);
            if open.outcome.is_err() {
                self.failed.store(true, Relaxed);
            }
        }
    }

    pub fn has_failed(&self) -> bool {
        self.failed.load(Relaxed)
    }

    pub fn finish(&self, complete: bool) -> io::Result<()> {
        let Some(mut open) = self.open.lock().unwrap_or_else(PoisonError::into_inner).take() else {
            return Ok(());
        };
        open.outcome?;
        open.export.end(&mut open.out, complete)?;
        open.out.flush()
    }
}

pub(super) struct FileLayer(pub Arc<TraceFile>);

impl<S: Subscriber> Layer<S> for FileLayer {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        // A file has its own, fuller, heading.
        if event.metadata().target() == events::RUN {
            return;
        }
        let record = Record::of(event);
        if self.0.format == TraceFormat::Jsonl {
            // Serialised before the lock is taken, or 400 threads would queue for it.
            jsonl::with_line(&record, |line| self.0.write(|_, out| out.write_all(line)));
        } else {
            self.0.write(|export, out| export.add(out, &record));
        }
    }
}
