//! Monitors and `ReentrantLock`s, and waiting on them.

use super::Machine;
use super::failure::{Executed, error};
use super::step::StepEvent;
use super::thread::ThreadState;
use super::turn::ThreadTurn;
use crate::labs::language::code::Value;
use crate::labs::language::library::LockKind;

#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) struct Lock {
    pub object: Value,
    pub kind: LockKind,
}

#[derive(Clone, Copy, Hash)]
pub(super) struct Hold {
    pub lock: Lock,
    /// The thread that holds the lock, or `None` for code outside any thread, such as `check`.
    pub thread: Option<usize>,
    /// The number of times that the thread has taken the lock, since both kinds of lock are reentrant.
    times: u32,
}

/// A thread inside `wait` or `await`.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) struct Waiting {
    /// The monitor's object, or the condition.
    pub on: Value,
    pub lock: Lock,
    times_held: u32,
    pub wake: Wake,
}

#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) enum Wake {
    /// `notify` does not choose a thread. It makes an offer to all waiting threads, and the first of
    /// them to be stepped takes the offer. So the schedule alone decides which thread wakes. This is the
    /// number of open offers that were made while this thread waited.
    Offers(usize),
    /// `signal` wakes the thread that has waited longest. This is the number of threads ahead of this
    /// thread.
    InLine(usize),
    /// The thread was woken by `signal`, `signalAll` or `notifyAll`.
    Woken,
}

impl Waiting {
    pub fn is_notified(self) -> bool {
        !matches!(self.wake, Wake::Offers(0) | Wake::InLine(_))
    }
}

impl Machine {
    pub(super) fn hold_on(&self, lock: Lock) -> Option<&Hold> {
        self.holds.iter().find(|hold| hold.lock == lock)
    }

    /// Returns the waiting threads that are not yet `Woken`, each with its offers or its place in the
    /// line.
    fn waiting_on(&self, on: Value, kind: LockKind) -> Vec<(usize, usize)> {
        let mut found = Vec::new();
        for (number, thread) in self.threads.iter().enumerate() {
            if let ThreadState::Waiting(waiting) = thread.state
                && let Wake::Offers(count) | Wake::InLine(count) = waiting.wake
                && (waiting.on, waiting.lock.kind) == (on, kind)
            {
                found.push((number, count));
            }
        }
        found
    }

    pub(super) fn locks_held_by(&self, thread: usize) -> impl Iterator<Item = Lock> {
        let own = self
            .holds
            .iter()
            .filter(move |it| it.thread == Some(thread));
        own.map(|hold| hold.lock)
    }

    fn set_wake(&mut self, thread: usize, wake: Wake) {
        if let ThreadState::Waiting(waiting) = &mut self.threads[thread].edit().state {
            waiting.wake = wake;
        }
    }
}

impl ThreadTurn<'_> {
    /// Takes `lock` unless another thread holds it. Returns `true` on success.
    pub(super) fn try_lock(&mut self, lock: Lock, times: u32) -> bool {
        let (thread, holds) = (self.number, &mut self.machine.holds);
        match holds.iter_mut().find(|hold| hold.lock == lock) {
            Some(hold) if hold.thread == thread => hold.times += times,
            Some(_) => return false,
            None => {
                let place = holds.partition_point(|hold| hold.thread <= thread);
                holds.insert(
                    place,
                    Hold {
                        lock,
                        thread,
                        times,
                    },
                );
            }
        }
        true
    }

    pub(super) fn unlock(&mut self, lock: Lock) -> Executed {
        let place = self.own_hold(lock, "called `unlock`")?;
        self.machine.holds[place].times -= 1;
        self.machine.holds.retain(|hold| hold.times > 0);
        Ok(())
    }

    pub(super) fn wait(&mut self, on: Value, kind: LockKind) -> Executed {
        let lock = self.lock_behind(on, kind);
        let place = self.own_hold(lock, "began to wait")?;
        let wake = match kind {
            LockKind::Explicit if self.program.signals_one_thread => {
                Wake::InLine(self.machine.waiting_on(on, kind).len())
            }
            _ => Wake::Offers(0),
        };
        self.thread.state = ThreadState::Waiting(Waiting {
            on,
            lock,
            times_held: self.machine.holds.remove(place).times,
            wake,
        });
        self.events.push(StepEvent::Waited(lock.object));
        Ok(())
    }

    /// Makes an offer to the waiting threads. Returns the number of threads that can take the offer.
    pub(super) fn notify(&mut self, on: Value) -> Executed<usize> {
        let kind = LockKind::Monitor;
        self.own_hold(self.lock_behind(on, kind), "tried to wake a thread")?;
        let waiting = self.machine.waiting_on(on, kind);
        // The thread that has waited longest has had every open offer.
        if waiting.is_empty() || waiting.iter().any(|&(_, offers)| offers == waiting.len()) {
            return Ok(0);
        }
        for &(thread, offers) in &waiting {
            self.machine.set_wake(thread, Wake::Offers(offers + 1));
        }
        Ok(waiting.len())
    }

    /// Wakes the thread that has waited longest. Returns that thread, or null if no thread waits.
    pub(super) fn signal(&mut self, condition: Value) -> Executed<Value> {
        let kind = LockKind::Explicit;
        self.own_hold(self.lock_behind(condition, kind), "tried to wake a thread")?;
        let line = self.machine.waiting_on(condition, kind);
        let Some(&(first, _)) = line.iter().find(|&&(_, place)| place == 0) else {
            return Ok(Value::Null);
        };
        self.machine.set_wake(first, Wake::Woken);
        self.close_gap_in_line(condition, 0);
        Ok(Value::Thread(first as u32))
    }

    fn close_gap_in_line(&mut self, condition: Value, gap: usize) {
        for (thread, place) in self.machine.waiting_on(condition, LockKind::Explicit) {
            if place > gap {
                self.machine.set_wake(thread, Wake::InLine(place - 1));
            }
        }
    }

    /// Wakes every waiting thread, and returns their number.
    pub(super) fn notify_all(&mut self, on: Value, kind: LockKind) -> Executed<usize> {
        self.own_hold(self.lock_behind(on, kind), "tried to wake threads")?;
        let waiting = self.machine.waiting_on(on, kind);
        for &(thread, _) in &waiting {
            self.machine.set_wake(thread, Wake::Woken);
        }
        Ok(waiting.len())
    }

    /// Takes the lock again, and returns from `wait`.
    pub(super) fn resume(&mut self, waiting: Waiting) {
        let Lock { object, kind } = waiting.lock;
        match waiting.wake {
            Wake::Woken | Wake::Offers(0) => {}
            Wake::InLine(place) => self.close_gap_in_line(waiting.on, place),
            // The thread takes its oldest offer, which leaves the most offers for later threads.
            Wake::Offers(own) => {
                for (thread, offers) in self.machine.waiting_on(waiting.on, kind) {
                    if offers >= own {
                        self.machine.set_wake(thread, Wake::Offers(offers - 1));
                    }
                }
            }
        }
        self.try_lock(waiting.lock, waiting.times_held);
        self.thread.state = ThreadState::Running;
        let is_spurious = !waiting.is_notified();
        if is_spurious {
            self.thread.spurious_wakes_left.use_one();
        }
        self.events.push(StepEvent::Resumed {
            object,
            kind,
            is_spurious,
        });
    }

    fn lock_behind(&self, on: Value, kind: LockKind) -> Lock {
        let object = match kind {
            LockKind::Monitor => on,
            LockKind::Explicit => self.machine.heap.contents(on)[0],
        };
        Lock { object, kind }
    }

    /// Returns the index in `holds` of this thread's hold on `lock`. Fails if the thread does not hold
    /// the lock.
    fn own_hold(&self, lock: Lock, action: &str) -> Executed<usize> {
        let is_own = |hold: &Hold| hold.lock == lock && hold.thread == self.number;
        match self.machine.holds.iter().position(is_own) {
            Some(place) => Ok(place),
            None => error(format!(
                "it {action} without holding {}. Java throws an IllegalMonitorStateException",
                self.machine.lock_name(lock)
            )),
        }
    }
}
