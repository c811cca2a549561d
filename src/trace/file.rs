//! What all trace files share: a lock, which fixes the recorded order, and a remembered error.

use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tracing::{Event, Subscriber};
use tracing_subscriber::layer::{Context, Layer};

use super::record::Record;
use super::{Plan, TraceFormat, jsonl};
use crate::engine::events;

const CHUNK_BYTES: usize = 1 << 17;

pub(super) type Out = Vec<u8>;

/// A file format. It is called under the file's lock.
pub(super) trait Export: Send {
    fn begin(&mut self, out: &mut Out, plan: &Plan) -> io::Result<()>;
    fn add(&mut self, out: &mut Out, record: &Record) -> io::Result<()>;
    fn end(&mut self, out: &mut Out, complete: bool) -> io::Result<()>;
}

pub(super) struct TraceFile {
    format: TraceFormat,
    /// `None` once finished, since a stalled thread may still wake and log.
    pending: Mutex<Option<Pending>>,
    /// Under a lock of its own, so that other threads go on logging while one writes.
    disk: Mutex<Disk>,
    failed: AtomicBool,
}

struct Pending {
    out: Out,
    export: Box<dyn Export>,
}

struct Disk {
    file: File,
    /// The chunk being written, and afterwards the next empty one.
    chunk: Out,
    /// A layer cannot return an error, so the first one waits here.
    outcome: io::Result<()>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl TraceFile {
    pub fn begin(format: TraceFormat, file: File, plan: &Plan) -> TraceFile {
        let pending = Mutex::new(Some(Pending {
            out: Vec::new(),
            export: format.export(plan),
        }));
        let disk = Mutex::new(Disk {
            file,
            chunk: Vec::new(),
            outcome: Ok(()),
        });
        let file = TraceFile {
            format,
            pending,
            disk,
            failed: AtomicBool::new(false),
        };
        file.append(false, |export, out| export.begin(out, plan));
        file
    }

    fn append(
        &self,
        is_last: bool,
        write: impl FnOnce(&mut dyn Export, &mut Out) -> io::Result<()>,
    ) {
        let mut guard = lock(&self.pending);
        let Some(Pending { out, export }) = guard.as_mut() else {
            return;
        };
        let appended = write(&mut **export, out);
        if out.len() < CHUNK_BYTES && appended.is_ok() && !is_last {
            return;
        }
        // Taken before the first lock is let go, so that chunks reach the file in order.
        let Disk {
            file,
            chunk,
            outcome,
        } = &mut *lock(&self.disk);
        std::mem::swap(chunk, out);
        guard.take_if(|_| is_last);
        drop(guard);
        if outcome.is_ok() {
            *outcome = appended.and_then(|()| file.write_all(chunk));
            self.failed.store(outcome.is_err(), Relaxed);
        }
        chunk.clear();
    }

    pub fn has_failed(&self) -> bool {
        self.failed.load(Relaxed)
    }

    pub fn finish(&self, complete: bool) -> io::Result<()> {
        self.append(true, |export, out| export.end(out, complete));
        std::mem::replace(&mut lock(&self.disk).outcome, Ok(()))
    }
}

pub(super) struct FileLayer(pub Arc<TraceFile>);

impl<S: Subscriber> Layer<S> for FileLayer {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        match event.metadata().target() {
            // A file has its own, fuller, heading.
            events::RUN => {}
            // Serialised before the lock is taken, or 400 threads would queue for it.
            events::MESSAGE if self.0.format == TraceFormat::Jsonl => {
                jsonl::with_message_line(event, |line| {
                    self.0.append(false, |_, out| out.write_all(line))
                });
            }
            _ => {
                let record = Record::of(event);
                self.0.append(false, |export, out| export.add(out, &record));
            }
        }
    }
}
