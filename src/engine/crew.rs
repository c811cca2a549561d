//! A group of named threads that report to the coordinator, even when they die.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded};

use super::mailbox::{self, Bell, Sleeper};
use super::{Error, ErrorKind, Tap};

/// Enough for a cell, for a subscriber that it logs to, and for a panic's backtrace.
const STACK_BYTES: usize = 256 * 1024;
/// The watchdog counts quiet ticks, not elapsed time, so a suspended process loses only one of them.
const TICK: Duration = Duration::from_millis(50);

/// What a thread has done, or why it died.
type Report<T> = Result<T, Error>;

/// The sending end of the coordinator's inbox.
pub(super) struct Reports<T> {
    sender: Sender<Report<T>>,
    bell: Bell,
}

impl<T> Reports<T> {
    pub fn send(&self, report: T) {
        mailbox::send(&self.sender, Ok(report));
        self.bell.ring_if_complete(&self.sender);
    }
}

/// Joins its threads when dropped, so they must have been told to stop by then.
pub(super) struct Crew<T> {
    threads: Vec<JoinHandle<()>>,
    size: usize,
    reports: Reports<T>,
    inbox: Receiver<Report<T>>,
    sleeper: Sleeper,
    tap: Arc<Tap>,
}

impl<T: Send + 'static> Crew<T> {
    /// For `size` threads that each have at most one report waiting.
    pub fn new(size: usize, tap: Arc<Tap>) -> Crew<T> {
        Crew::with_inbox(size, bounded(2 * size), tap) // a report and a death each
    }

    pub fn with_inbox(
        size: usize,
        (sender, inbox): (Sender<Report<T>>, Receiver<Report<T>>),
        tap: Arc<Tap>,
    ) -> Crew<T> {
        let (sleeper, bell) = Sleeper::new(size);
        Crew {
            threads: Vec::with_capacity(size),
            size,
            reports: Reports { sender, bell },
            inbox,
            sleeper,
            tap,
        }
    }

    /// If `work` fails or panics, that is reported: a silent death would hang the barrier.
    pub fn spawn(
        &mut self,
        name: &str,
        work: impl FnOnce(&Reports<T>) -> Result<(), Error> + Send + 'static,
    ) -> Result<(), Error> {
        let reports = Reports {
            sender: self.reports.sender.clone(),
            bell: self.reports.bell.clone(),
        };
        let started = self.threads.len();
        let thread = thread::Builder::new()
            .name(name.to_owned())
            .stack_size(self.tap.stack_size(started, STACK_BYTES))
            .spawn(move || {
                let outcome = catch_unwind(AssertUnwindSafe(|| work(&reports)));
                if let Err(error) = outcome.unwrap_or_else(|panic| Err(panicked(&*panic))) {
                    mailbox::send(&reports.sender, Err(error));
                }
            })
            .map_err(|cause| {
                let message = format!(
                    "the OS refused thread {name} after {started} of {} had started ({cause}); \
                     use a smaller board, fewer workers or another engine",
                    self.size
                );
                Error::new(ErrorKind::Spawn, message)
            })?;
        self.threads.push(thread);
        Ok(())
    }

    /// Only saves time: the reports must still be taken with `next_report`.
    pub fn sleep_until_all_report(&self) {
        self.sleeper.sleep_until_complete(&self.inbox);
    }

    /// `None` if there is a watchdog, and nothing came for as long as it allows.
    pub fn next_report(&mut self) -> Result<Option<T>, Error> {
        let Some(patience) = self.tap.watchdog() else {
            return mailbox::receive(&self.inbox, mailbox::WORKER_YIELDS).transpose();
        };
        let mut quiet = Duration::ZERO;
        while quiet < patience {
            let events_before = self.tap.trace_activity();
            if let Some(report) = mailbox::receive_within(&self.inbox, mailbox::WORKER_YIELDS, TICK)
            {
                return report.map(Some);
            }
            // A thread that waits for someone to read the log has not stalled.
            quiet = if self.tap.was_tracing_since(events_before) {
                Duration::ZERO
            } else {
                quiet + TICK
            };
        }
        // A stalled thread may never return, so none is joined.
        self.threads.clear();
        Ok(None)
    }
}

fn panicked(panic: &(dyn Any + Send)) -> Error {
    let text = panic
        .downcast_ref::<String>()
        .map(String::as_str)
        .or(panic.downcast_ref::<&str>().copied());
    let name = thread::current().name().unwrap_or("a thread").to_owned();
    Error::new(
        ErrorKind::Panic,
        format!("{name} panicked: {}", text.unwrap_or("no message")),
    )
}

impl<T> Drop for Crew<T> {
    fn drop(&mut self) {
        for thread in self.threads.drain(..) {
            // Panics are caught inside the thread, so there is no error to pass on.
            let _ = thread.join();
        }
    }
}
