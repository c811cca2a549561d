//! The lines that are steps. Each gives its kind and its words.

use super::{MONITOR, Machine, ThreadState};
use crate::lab::Playable;
use crate::lab::shared_memory::program::Action;

#[derive(Clone)]
pub(in crate::lab) struct Step {
    pub line: usize,
    /// Its thread's `g`.
    pub generation: usize,
    pub kind: Kind,
    pub words: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::lab) enum Kind {
    Read,
    Write,
    Test,
    Start(usize),
    Join(usize),
    Arrive,
    Lock,
    Unlock,
    Wait,
    Notify,
    SpuriousWake,
}

impl Machine {
    pub(super) fn take_step(&mut self, thread: usize) -> Step {
        let line = self.threads[thread].line;
        let generation = self.threads[thread].own.generation;
        let (kind, words) = match self.threads[thread].state {
            ThreadState::Waiting => self.wake_spuriously(thread),
            ThreadState::Woken => self.leave_wait(thread, line),
            _ => self.run_line(thread, line),
        };
        Step {
            line,
            generation,
            kind,
            words,
        }
    }

    fn run_line(&mut self, thread: usize, line: usize) -> (Kind, String) {
        let mut next = line + 1;
        let done = match self.code.action(line) {
            Action::Read(deed) => (Kind::Read, deed(&mut self.scope(thread))),
            Action::Write(deed) => (Kind::Write, deed(&mut self.scope(thread))),
            Action::If(condition) | Action::While(condition) => {
                let finding = condition(&mut self.scope(thread));
                if !finding.holds {
                    next = self.code.end_of_block(line) + 1;
                }
                (Kind::Test, finding.words)
            }
            Action::Start => {
                let target = self.target(thread);
                self.go_on(target, 0);
                (Kind::Start(target), format!("starts {}", self.name(target)))
            }
            Action::Join => {
                let target = self.target(thread);
                (Kind::Join(target), format!("joins {}", self.name(target)))
            }
            Action::Lock(_) | Action::Synchronized => self.lock(thread),
            Action::Unlock(_) => self.unlock(thread),
            Action::End => {
                next = 1 + self.threads[thread].caller.take().expect("it was called");
                self.unlock(thread)
            }
            Action::NotifyAll => self.notify_all(),
            Action::Wait => return self.wait(thread),
            Action::Barrier => return self.arrive(thread),
            Action::Private | Action::Routine | Action::Call(_) | Action::For(_) => {
                unreachable!("no thread stops at such a line")
            }
        };
        self.go_on(thread, next);
        done
    }

    fn lock(&mut self, thread: usize) -> (Kind, String) {
        let lock = self.threads[thread].lock;
        self.holders[lock] = Some(thread);
        (Kind::Lock, format!("takes {}", self.lock_name(lock)))
    }

    fn unlock(&mut self, thread: usize) -> (Kind, String) {
        let lock = self.threads[thread].lock;
        self.holders[lock] = None;
        (Kind::Unlock, format!("gives up {}", self.lock_name(lock)))
    }

    fn wait(&mut self, thread: usize) -> (Kind, String) {
        self.holders[MONITOR] = None;
        self.threads[thread].state = ThreadState::Waiting;
        (Kind::Wait, "waits".to_owned())
    }

    fn notify_all(&mut self) -> (Kind, String) {
        let waiting = self.threads_in(ThreadState::Waiting);
        for &thread in &waiting {
            self.threads[thread].state = ThreadState::Woken;
        }
        let whom = match waiting[..] {
            [] => "no one".to_owned(),
            [only] => self.name(only),
            _ => format!("{} workers", waiting.len()),
        };
        (Kind::Notify, format!("wakes {whom}"))
    }

    fn wake_spuriously(&mut self, thread: usize) -> (Kind, String) {
        self.threads[thread].state = ThreadState::Woken;
        self.threads[thread].may_wake_spuriously = false;
        (
            Kind::SpuriousWake,
            "wakes, though no one notified it".to_owned(),
        )
    }

    fn leave_wait(&mut self, thread: usize, line: usize) -> (Kind, String) {
        self.holders[MONITOR] = Some(thread);
        self.go_on(thread, line + 1);
        (
            Kind::Lock,
            "takes the monitor again, and returns from wait".to_owned(),
        )
    }

    fn arrive(&mut self, thread: usize) -> (Kind, String) {
        self.threads[thread].state = ThreadState::AtBarrier;
        let arrived = self.threads_in(ThreadState::AtBarrier);
        if arrived.len() < self.threads.len() {
            return (Kind::Arrive, "waits at the barrier".to_owned());
        }
        for thread in arrived {
            self.go_on(thread, self.threads[thread].line + 1);
        }
        (Kind::Arrive, "opens the barrier".to_owned())
    }
}
