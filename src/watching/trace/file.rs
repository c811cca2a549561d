//! The code that all trace files share: a lock that fixes the order of the events, and the first write
//! error.
//!
//! Hundreds of threads take that lock, so a thread only copies its event while holding the lock. The
//! events are converted to bytes later, in batches.

use std::io::{self, Write};
use std::mem;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::export::Export;
use super::format::TraceFormat;
use super::writing::while_writing;
use crate::life::Size;
use crate::simulator::observe::{Event, Listener};

/// The number of events in a batch: few enough to stay in the CPU's cache, and enough to be worth the
/// cost of a write.
const MOST_PENDING: usize = 512;

pub(crate) struct TraceFile {
    pending: Mutex<Pending>,
    /// The file has its own lock, so that other threads can keep adding events during a write.
    disk: Mutex<Disk>,
    failed: AtomicBool,
}

#[derive(Default)]
struct Pending {
    events: Vec<Event>,
    /// `true` after the `End` event. Later events, from a stalled thread that wakes up, are ignored.
    has_ended: bool,
}

struct Disk {
    file: Box<dyn Write + Send>,
    export: Box<dyn Export>,
    /// The batch being written. The list is then cleared, and reused as the next `Pending::events`.
    events: Vec<Event>,
    chunk: Vec<u8>,
    bytes_written: u64,
    /// The first write error, kept for `take_error`, since a `Listener` cannot return an error.
    error: Option<io::Error>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Listener for TraceFile {
    fn on_event(&self, event: &Event) {
        let mut pending = lock(&self.pending);
        if pending.has_ended {
            return;
        }
        pending.has_ended = matches!(event, Event::End { .. });
        pending.events.push(event.clone());
        // Write after every generation, so that a program reading the file live, such as `jq`, gets
        // each generation at once.
        let is_a_pause = matches!(event, Event::Collected { .. } | Event::End { .. });
        if is_a_pause || pending.events.len() >= MOST_PENDING {
            while_writing(|| self.write_out(pending));
        }
    }
}

impl TraceFile {
    pub fn new(format: TraceFormat, file: Box<dyn Write + Send>, size: Size) -> TraceFile {
        let disk = Disk {
            file,
            export: format.export(size),
            events: Vec::new(),
            chunk: Vec::new(),
            bytes_written: 0,
            error: None,
        };
        TraceFile {
            pending: Mutex::default(),
            disk: Mutex::new(disk),
            failed: AtomicBool::new(false),
        }
    }

    fn write_out(&self, mut pending: MutexGuard<'_, Pending>) {
        // Lock `disk` before unlocking `pending`, so that the batches reach the file in order.
        let disk = &mut *lock(&self.disk);
        mem::swap(&mut disk.events, &mut pending.events);
        drop(pending);
        if !self.has_failed() {
            disk.error = disk.write_events().err();
            self.failed.store(disk.error.is_some(), Relaxed);
        }
        disk.events.clear();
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

impl Disk {
    fn write_events(&mut self) -> io::Result<()> {
        self.chunk.clear();
        for event in &self.events {
            self.export.write(&mut self.chunk, event)?;
        }
        self.file.write_all(&self.chunk)?;
        self.bytes_written += self.chunk.len() as u64;
        Ok(())
    }
}
