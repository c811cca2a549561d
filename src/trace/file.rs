//! What all trace files share: a lock, which fixes the recorded order, and a remembered error.

use std::cell::RefCell;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::format::Export;
use super::format::TraceFormat;
use super::json;
use super::writing::while_writing;
use crate::life::Size;
use crate::observe::{Event, Listener};

const CHUNK_BYTES: usize = 1 << 17;

pub(crate) struct TraceFile {
    format: TraceFormat,
    pending: Mutex<Pending>,
    /// Under a lock of its own, so that other threads go on logging while one writes.
    disk: Mutex<Disk>,
    failed: AtomicBool,
}

struct Pending {
    bytes: Vec<u8>,
    export: Box<dyn Export>,
    /// A stalled thread may still wake and log after the end.
    has_ended: bool,
}

struct Disk {
    file: Box<dyn Write + Send>,
    bytes_written: u64,
    /// The chunk being written, and afterwards the next empty one.
    chunk: Vec<u8>,
    /// A listener cannot return an error, so the first one waits here.
    error: Option<io::Error>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Listener for TraceFile {
    fn on_event(&self, event: &Event) {
        if self.format != TraceFormat::Jsonl {
            return self.append(event, |pending| {
                pending.export.write(&mut pending.bytes, event)
            });
        }
        // A line needs no other, so it is made before the lock, or 400 threads would queue.
        thread_local!(static LINE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });
        LINE.with_borrow_mut(|line| {
            line.clear();
            json::write_line(line, event);
            self.append(event, |pending| pending.bytes.write_all(line));
        });
    }
}

impl TraceFile {
    pub fn new(format: TraceFormat, file: Box<dyn Write + Send>, size: Size) -> TraceFile {
        let pending = Pending {
            bytes: Vec::new(),
            export: format.export(size),
            has_ended: false,
        };
        let disk = Disk {
            file,
            bytes_written: 0,
            chunk: Vec::new(),
            error: None,
        };
        TraceFile {
            format,
            pending: Mutex::new(pending),
            disk: Mutex::new(disk),
            failed: AtomicBool::new(false),
        }
    }

    fn append(&self, event: &Event, add: impl FnOnce(&mut Pending) -> io::Result<()>) {
        let mut pending = lock(&self.pending);
        if pending.has_ended {
            return;
        }
        pending.has_ended = matches!(event, Event::End { .. });
        let added = add(&mut pending);
        // Whoever reads along, as `jq` does, gets each generation as soon as it is over.
        let is_a_pause = matches!(event, Event::Collected { .. } | Event::End { .. });
        if pending.bytes.len() >= CHUNK_BYTES || is_a_pause || added.is_err() {
            while_writing(|| self.write_chunk(pending, added));
        }
    }

    fn write_chunk(&self, mut pending: MutexGuard<'_, Pending>, added: io::Result<()>) {
        // Taken before the first lock is let go, so that chunks reach the file in order.
        let disk = &mut *lock(&self.disk);
        std::mem::swap(&mut disk.chunk, &mut pending.bytes);
        drop(pending);
        if !self.has_failed() {
            disk.error = added.and_then(|()| disk.file.write_all(&disk.chunk)).err();
            self.failed.store(disk.error.is_some(), Relaxed);
        }
        disk.bytes_written += disk.chunk.len() as u64;
        disk.chunk.clear();
    }

    pub fn bytes_written(&self) -> u64 {
        lock(&self.disk).bytes_written
    }

    pub fn has_failed(&self) -> bool {
        self.failed.load(Relaxed)
    }

    pub fn take_error(&self) -> Option<io::Error> {
        lock(&self.disk).error.take()
    }
}
