//! Named threads that each have an inbox, and report to the coordinator, even when they die.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use std::vec;

use crossbeam_utils::CachePadded;

use super::sync::{self, JoinHandle, Parker, Receiver, Sender};
use super::wait::{Waiter, send};
use super::wake_up::WakeUp;
use super::{Error, Watchdog};
use crate::simulator::observe::{FaultInjector, MessageTap};
use crate::simulator::protocol::Barrier;

/// A thread's stack. This is enough for a cell, for a subscriber that it logs to, and for a panic's
/// backtrace.
pub(super) const STACK_BYTES: usize = 256 * 1024;

/// The tap and the watchdog that an engine's threads share.
#[derive(Clone)]
pub(crate) struct Supervision {
    pub tap: Arc<MessageTap>,
    pub watchdog: Option<Watchdog>,
}

#[derive(Clone, Copy)]
pub(crate) enum Capacity {
    /// The size of each inbox, with room for the word to stop. Each thread may have at most one unread
    /// report.
    Bounded(usize),
    Unbounded,
}

/// Threads that take `In` and report `Out`. Dropping the group stops and joins them.
pub(crate) struct ThreadGroup<In, Out> {
    shared: Arc<GroupChannels<In, Out>>,
    /// The inboxes of the threads that are still to be spawned.
    unclaimed: vec::IntoIter<Receiver<Delivery<In>>>,
    threads: Vec<NamedThread>,
    reports: Receiver<ThreadReport<Out>>,
    reports_taken: u64,
    parker: Parker,
    supervision: Supervision,
    has_stalled: bool,
}

struct NamedThread {
    name: String,
    handle: JoinHandle<()>,
}

struct GroupChannels<In, Out> {
    /// The sending end of each thread's inbox.
    inboxes: Vec<Sender<Delivery<In>>>,
    reports: Sender<ThreadReport<Out>>,
    wake_up: CachePadded<WakeUp>,
    /// How many messages or generations each thread has dealt with. Only that thread writes its count.
    work_done: Vec<CachePadded<AtomicU64>>,
    injector: FaultInjector,
}

enum Delivery<In> {
    Work(In),
    /// Tells a thread to stop. The threads hold each other's senders, so no inbox ever disconnects.
    Stop,
}

enum ThreadReport<Out> {
    Done { thread: usize, result: Out },
    Died(Error),
}

/// One thread's end of its group.
pub(crate) struct Endpoint<In, Out> {
    number: usize,
    /// The numbers of the cells that this thread computes.
    cells: Range<usize>,
    inbox: Receiver<Delivery<In>>,
    shared: Arc<GroupChannels<In, Out>>,
}

impl<In, Out> Endpoint<In, Out> {
    /// Waits for the next message. Returns `None` when it is time to stop.
    pub fn receive(&self, waiter: Waiter) -> Option<In> {
        match waiter.receive(&self.inbox)? {
            Delivery::Work(work) => Some(work),
            Delivery::Stop => None,
        }
    }

    pub fn send(&self, thread: usize, work: In) {
        send(&self.shared.inboxes[thread], Delivery::Work(work));
    }

    pub fn report(&self, result: Out) {
        let thread = self.number;
        send(&self.shared.reports, ThreadReport::Done { thread, result });
        self.shared.wake_up.count_report();
    }

    /// An engine without messages calls this, so that jitter and the tests' faults can reach it.
    pub fn begin_generation(&self, generation: u64) {
        let cells = self.cells.clone();
        self.shared.injector.disturb(cells, generation, generation);
    }

    /// Shows the watchdog that this thread is making progress.
    pub fn count_work(&self, amount: usize) {
        let done = &self.shared.work_done[self.number];
        done.store(done.load(Relaxed) + amount as u64, Relaxed);
    }
}

/// Starting the threads.
impl<In: Send + 'static, Out: Send + 'static> ThreadGroup<In, Out> {
    /// Makes every inbox before any thread starts, so that any thread can send to any other.
    pub fn new(size: usize, capacity: Capacity, supervision: &Supervision) -> Self {
        let new_inbox = |_| match capacity {
            Capacity::Bounded(room) => sync::bounded(room),
            Capacity::Unbounded => sync::unbounded(),
        };
        let (inboxes, unclaimed): (Vec<_>, Vec<_>) = (0..size).map(new_inbox).unzip();
        let (report_sender, reports) = match capacity {
            Capacity::Bounded(_) => sync::bounded(2 * size), // a report and a death each
            Capacity::Unbounded => sync::unbounded(),
        };
        let parker = Parker::new();
        let shared = GroupChannels {
            inboxes,
            reports: report_sender,
            wake_up: WakeUp::new(parker.unparker().clone(), size).into(),
            work_done: (0..size).map(|_| CachePadded::default()).collect(),
            injector: supervision.tap.injector,
        };
        ThreadGroup {
            shared: Arc::new(shared),
            unclaimed: unclaimed.into_iter(),
            threads: Vec::with_capacity(size),
            reports,
            reports_taken: 0,
            parker,
            supervision: supervision.clone(),
            has_stalled: false,
        }
    }

    /// Starts the next thread. If `work` fails or panics, that is reported: a silent death would
    /// hang the barrier.
    pub fn spawn(
        &mut self,
        name: String,
        cells: Range<usize>,
        work: impl FnOnce(Endpoint<In, Out>) -> Result<(), Error> + Send + 'static,
    ) -> Result<(), Error> {
        let number = self.threads.len();
        let endpoint = Endpoint {
            number,
            cells,
            inbox: self.unclaimed.next().expect("the group has room"),
            shared: self.shared.clone(),
        };
        let shared = self.shared.clone();
        let life = move || {
            if let Err(error) = Error::catching(|| work(endpoint)) {
                send(&shared.reports, ThreadReport::Died(error));
                shared.wake_up.count_death();
            }
        };
        let stack_bytes = self.shared.injector.stack_bytes(number, STACK_BYTES);
        let handle = sync::spawn(&name, stack_bytes, life)
            .map_err(|cause| Error::spawn(&name, number, self.size(), &cause))?;
        self.threads.push(NamedThread { name, handle });
        Ok(())
    }
}

/// The coordinator's end.
impl<In, Out> ThreadGroup<In, Out> {
    pub fn size(&self) -> usize {
        self.shared.inboxes.len()
    }

    pub fn work_done(&self) -> u64 {
        let counts = self.shared.work_done.iter();
        counts.map(|done| done.load(Relaxed)).sum()
    }

    pub fn send(&self, thread: usize, work: In) {
        send(&self.shared.inboxes[thread], Delivery::Work(work));
    }

    /// Returns one report from each thread, in the order of the threads. After a stall, the error
    /// names the threads that have not reported.
    pub fn gather(&mut self, generation: u64) -> Result<Vec<Out>, Error> {
        let mut results: Vec<Option<Out>> = (0..self.size()).map(|_| None).collect();
        let mut barrier = Barrier::open(self.size());
        barrier.close();
        while !barrier.is_open() {
            let (thread, result) = self.next_report_of_round().map_err(|error| {
                let silent = barrier
                    .waiting_for()
                    .map(|thread| &self.threads[thread].name);
                error.naming_the_silent(generation, "compute", silent)
            })?;
            results[thread] = Some(result);
            barrier.arrive(thread);
        }
        Ok(results.into_iter().flatten().collect())
    }

    /// Like `next_report`, for threads that each report once in a round. Sleeps until the whole round
    /// has come.
    pub fn next_report_of_round(&mut self) -> Result<(usize, Out), Error> {
        if self.reports_taken.is_multiple_of(self.size() as u64) {
            self.has_stalled = self.sleep_through_round().is_none();
        }
        self.next_report()
    }

    /// Waits for a report. Returns the thread's number and the report.
    pub fn next_report(&mut self) -> Result<(usize, Out), Error> {
        match self.wait_for_report() {
            Some(ThreadReport::Done { thread, result }) => {
                self.reports_taken += 1;
                Ok((thread, result))
            }
            Some(ThreadReport::Died(error)) => Err(error),
            None => {
                self.has_stalled = true;
                Err(Error::stall())
            }
        }
    }

    /// Returns `None` if the watchdog gave up.
    fn sleep_through_round(&self) -> Option<()> {
        let is_due = || self.shared.wake_up.is_due(self.reports_taken);
        let Some(watchdog) = self.supervision.watchdog else {
            while !is_due() {
                self.parker.park();
            }
            return Some(());
        };
        let nap = |timeout: Duration| {
            if !is_due() {
                self.parker.park_timeout(timeout);
            }
            is_due().then_some(())
        };
        watchdog.guard(|| self.work_done(), nap)
    }

    /// Returns `None` if the watchdog gave up.
    fn wait_for_report(&self) -> Option<ThreadReport<Out>> {
        match self.supervision.watchdog {
            None => Waiter::Worker.receive(&self.reports),
            // Reports that came before the stall are still taken, so that the error names only the
            // threads that did not report.
            Some(_) if self.has_stalled => self.reports.try_recv().ok(),
            Some(watchdog) => Waiter::Worker.poll(&self.reports).or_else(|| {
                let receive = |timeout| sync::sleep_on_for(&self.reports, timeout);
                watchdog.guard(|| self.work_done(), receive)
            }),
        }
    }
}

impl<In, Out> Drop for ThreadGroup<In, Out> {
    fn drop(&mut self) {
        for inbox in &self.shared.inboxes {
            send(inbox, Delivery::Stop);
        }
        // A stalled thread may never return.
        if self.has_stalled {
            return;
        }
        for thread in self.threads.drain(..) {
            // Panics are caught inside the thread, so there is no error to pass on.
            let _ = thread.handle.join();
        }
    }
}
