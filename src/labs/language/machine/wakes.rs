//! Waiting on a monitor, a condition or a barrier, and the ways to be woken.

use std::mem;

use super::failure::{Executed, Fault, fault};
use super::locks::Lock;
use super::step::StepEvent;
use super::thread::ThreadState;
use super::turn::ThreadTurn;
use crate::labs::language::primitives::{LockKind, Patience};
use crate::labs::language::value::Value;

// The results of `park`, as `Primitives.java` has them.
const BROKEN: Value = Value::Int(-1);
const INTERRUPTED: Value = Value::Int(-2);
const TIMED_OUT: Value = Value::Int(-3);

/// A thread inside `wait` or `await`.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(crate) struct Waiting {
    /// The monitor's object, or the condition.
    pub on: Value,
    pub lock: Lock,
    times_held: u32,
    pub(super) patience: Patience,
    wake: Wake,
}

#[derive(Clone, Copy, PartialEq, Hash)]
enum Wake {
    /// `notify` does not choose a thread. It makes an offer to all waiting threads, and the first of
    /// them to be stepped takes the offer. So the schedule alone decides which thread wakes. This is the
    /// number of open offers that were made while this thread waited.
    Offers(u16),
    /// `signal` wakes the thread that has waited longest. This is the number of threads ahead of this
    /// thread.
    InLine(u16),
    /// The thread was woken by `signal`, `signalAll` or `notifyAll`.
    Notified,
    TimedOut,
    Interrupted,
}

impl Waiting {
    /// Returns `true` if the thread now needs only its lock.
    pub fn is_woken(self) -> bool {
        !matches!(self.wake, Wake::Offers(0) | Wake::InLine(_))
    }

    pub fn is_notified(self) -> bool {
        matches!(self.wake, Wake::Offers(1..) | Wake::Notified)
    }
}

impl ThreadTurn<'_> {
    /// Returns the other threads that can still be notified, each with its offers or its place in the line.
    fn waiting_on(&self, on: Value, kind: LockKind) -> Vec<(usize, u16)> {
        let mut found = Vec::new();
        for (number, thread) in self.machine.threads.iter().enumerate() {
            if let ThreadState::Waiting(waiting) = thread.state
                && let Wake::Offers(count) | Wake::InLine(count) = waiting.wake
                && (waiting.on, waiting.lock.kind) == (on, kind)
                && Some(number) != self.number
            {
                found.push((number, count));
            }
        }
        found
    }

    fn set_wake(&mut self, number: usize, wake: Wake) {
        if let ThreadState::Waiting(waiting) = &mut self.machine.threads[number].edit().state {
            waiting.wake = wake;
        }
    }

    fn lock_behind(&self, on: Value, kind: LockKind) -> Lock {
        match kind {
            LockKind::Monitor => Lock::monitor(on),
            LockKind::Explicit => Lock::explicit(self.machine.heap.contents(on)[0]),
        }
    }

    pub(super) fn wait(&mut self, on: Value, kind: LockKind, patience: Patience) -> Executed {
        let lock = self.lock_behind(on, kind);
        let place = self.own_hold(lock, "began to wait")?;
        let wake = match kind {
            LockKind::Explicit if self.program.signals_one_thread => {
                Wake::InLine(self.waiting_on(on, kind).len() as u16)
            }
            _ => Wake::Offers(0),
        };
        let times_held = self.machine.holds.remove(place).times;
        self.thread.state = ThreadState::Waiting(Waiting {
            on,
            lock,
            times_held,
            patience,
            wake,
        });
        self.events.push(StepEvent::Waited(lock.object));
        Ok(())
    }

    /// Makes an offer to the waiting threads. Returns the number of threads that can take the offer.
    pub(super) fn notify(&mut self, on: Value) -> Executed<usize> {
        self.own_hold(Lock::monitor(on), "tried to wake a thread")?;
        let waiting = self.waiting_on(on, LockKind::Monitor);
        // The thread that has waited longest has had every open offer.
        if waiting
            .iter()
            .any(|&(_, offers)| usize::from(offers) == waiting.len())
        {
            return Ok(0);
        }
        for &(thread, offers) in &waiting {
            self.set_wake(thread, Wake::Offers(offers + 1));
        }
        Ok(waiting.len())
    }

    /// Wakes the thread that has waited longest. Returns its number, or null if no thread waits.
    pub(super) fn signal(&mut self, condition: Value) -> Executed<Value> {
        let kind = LockKind::Explicit;
        self.own_hold(self.lock_behind(condition, kind), "tried to wake a thread")?;
        let line = self.waiting_on(condition, kind);
        let Some(&(first, _)) = line.iter().find(|&&(_, place)| place == 0) else {
            return Ok(Value::Null);
        };
        self.set_wake(first, Wake::Notified);
        self.close_gap_in_line(condition, 0);
        Ok(Value::Int(first as i32))
    }

    fn close_gap_in_line(&mut self, condition: Value, gap: u16) {
        for (thread, place) in self.waiting_on(condition, LockKind::Explicit) {
            if place > gap {
                self.set_wake(thread, Wake::InLine(place - 1));
            }
        }
    }

    /// Wakes every waiting thread, and returns their number.
    pub(super) fn notify_all(&mut self, on: Value, kind: LockKind) -> Executed<usize> {
        self.own_hold(self.lock_behind(on, kind), "tried to wake threads")?;
        let waiting = self.waiting_on(on, kind);
        for &(thread, _) in &waiting {
            self.set_wake(thread, Wake::Notified);
        }
        Ok(waiting.len())
    }

    /// Lets the other waiting threads know that a thread has stopped `waiting`.
    fn leave(&mut self, waiting: Waiting) {
        match waiting.wake {
            Wake::InLine(place) => self.close_gap_in_line(waiting.on, place),
            // The thread takes its oldest offer, which leaves the most offers for later threads.
            Wake::Offers(own @ 1..) => {
                for (thread, offers) in self.waiting_on(waiting.on, waiting.lock.kind) {
                    if offers >= own {
                        self.set_wake(thread, Wake::Offers(offers - 1));
                    }
                }
            }
            _ => {}
        }
    }

    /// Takes the step of a waiting thread. The thread returns from `wait` if it can take its lock again.
    pub(super) fn resume(&mut self, mut waiting: Waiting) -> Executed {
        let is_spurious = self.number.is_some_and(|it| self.machine.is_blocked(it));
        self.leave(waiting);
        let is_interrupted = self.thread.is_interrupted && waiting.patience.is_interruptible();
        if !waiting.is_woken() && is_interrupted {
            waiting.wake = Wake::Interrupted;
        } else if !waiting.is_woken() && !is_spurious {
            waiting.wake = Wake::TimedOut;
            self.events.push(StepEvent::TimedOut);
        }
        if self.machine.holders_of(waiting.lock).next().is_some() {
            let has_seen_it = waiting.wake == Wake::Interrupted;
            self.events
                .extend(has_seen_it.then_some(StepEvent::SawInterrupt));
            self.thread.state = ThreadState::Waiting(waiting);
            return Ok(());
        }
        self.hold(waiting.lock, waiting.times_held);
        self.thread.state = ThreadState::Running;
        if is_spurious {
            self.thread.spurious_wakes_left.use_one();
        }
        self.events.push(StepEvent::Resumed {
            lock: waiting.lock,
            is_spurious,
        });
        self.set_result(Value::Boolean(waiting.wake != Wake::TimedOut));
        if waiting.wake == Wake::Interrupted {
            self.thread.is_interrupted = false;
            self.events.push(StepEvent::WasInterrupted);
            return fault(Fault::Interrupted);
        }
        Ok(())
    }

    /// Replaces the result of the call in which this thread has waited.
    fn set_result(&mut self, result: Value) {
        self.thread.pop();
        self.thread.push(result);
    }

    pub(super) fn park(&mut self) -> Value {
        let [at, result, patience] = self.thread.pop_several();
        self.thread.state = ThreadState::Parked {
            at,
            patience: Patience::of(patience.int()),
        };
        result
    }

    /// Takes the step of a parked thread, which has been interrupted, or whose time limit passes.
    pub(super) fn stop_parking(&mut self, at: Value) {
        let is_interrupted = mem::take(&mut self.thread.is_interrupted);
        self.set_result(if is_interrupted {
            INTERRUPTED
        } else {
            TIMED_OUT
        });
        self.events.push(if is_interrupted {
            StepEvent::WasInterrupted
        } else {
            StepEvent::TimedOut
        });
        self.events.push(StepEvent::Waited(at));
        self.thread.state = ThreadState::Running;
    }

    pub(super) fn keep_parked(&mut self, at: Value) {
        for thread in self.machine.parked_at(at) {
            self.machine.threads[thread].edit().state = ThreadState::Parked {
                at,
                patience: Patience::Uninterruptible,
            };
        }
    }

    pub(super) fn free_all(&mut self, at: Value, is_broken: bool) -> Value {
        for number in self
            .machine
            .parked_at(at)
            .into_iter()
            .filter(|&it| Some(it) != self.number)
        {
            let thread = self.machine.threads[number].edit();
            thread.state = ThreadState::Running;
            if is_broken {
                thread.pop();
                thread.push(BROKEN);
            }
            self.events.push(StepEvent::Freed(number));
            self.set_going.push((number, None));
        }
        Value::Null
    }
}
