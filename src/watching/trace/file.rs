//! What all trace files share: a lock, which fixes the recorded order, and a remembered error.
//!
//! Hundreds of threads take that lock, so under it an event is only copied. Turning events into
//! bytes is left until there are many.

use std::io::{self, Write};
use std::mem;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::export::Export;
use super::format::TraceFormat;
use super::writing::while_writing;
use crate::life::Size;
use crate::simulator::observe::{Event, Listener};

/// Few enough to stay in the CPU's cache, and enough for one write to be worth its cost.
const MOST_PENDING: usize = 512;

pub(crate) struct TraceFile {
    pending: Mutex<Pending>,
    /// Under a lock of its own, so that other threads go on logging while one writes.
    disk: Mutex<Disk>,
    failed: AtomicBool,
}

#[derive(Default)]
struct Pending {
    events: Vec<Event>,
    /// A stalled thread may still wake and log after the end.
    has_ended: bool,
}

struct Disk {
    file: Box<dyn Write + Send>,
    export: Box<dyn Export>,
    /// The events being written, and afterwards the next empty list.
    events: Vec<Event>,
    chunk: Vec<u8>,
    bytes_written: u64,
    /// A listener cannot return an error, so the first one waits here.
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
        // Whoever reads along, as `jq` does, gets each generation as soon as it is over.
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
        // Taken before the first lock is let go, so that events reach the file in order.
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
