//! The record of which thread holds which lock.

use super::Machine;
use super::failure::{Executed, Fault, fault};
use super::turn::ThreadTurn;
use crate::labs::language::primitives::{LockKind, Native};
use crate::labs::language::value::Value;

#[derive(Clone, Copy, PartialEq, Hash)]
pub(crate) struct Lock {
    pub object: Value,
    pub kind: LockKind,
}

#[derive(Clone, Copy, Hash)]
pub(super) struct Hold {
    pub lock: Lock,
    /// The thread that holds the lock, or `None` for code outside any thread, such as `check`.
    pub thread: Option<usize>,
    /// The number of times that the thread has taken the lock, since every lock is reentrant.
    pub times: u32,
}

impl Lock {
    pub fn monitor(object: Value) -> Lock {
        let kind = LockKind::Monitor;
        Lock { object, kind }
    }

    pub fn explicit(object: Value) -> Lock {
        let kind = LockKind::Explicit;
        Lock { object, kind }
    }

    pub fn is_a_monitor(self) -> bool {
        self.kind == LockKind::Monitor
    }
}

impl Machine {
    /// Returns the threads that hold `lock`. Only a read lock can have several.
    pub(in crate::labs::language) fn holders_of(
        &self,
        lock: Lock,
    ) -> impl Iterator<Item = Option<usize>> {
        self.holds
            .iter()
            .filter(move |hold| hold.lock == lock)
            .map(|hold| hold.thread)
    }

    pub(in crate::labs::language) fn locks_held_by(
        &self,
        thread: usize,
    ) -> impl Iterator<Item = Lock> {
        self.holds
            .iter()
            .filter(move |hold| hold.thread == Some(thread))
            .map(|hold| hold.lock)
    }

    pub(super) fn times_held(&self, lock: Lock, by: Option<usize>) -> u32 {
        let own = self
            .holds
            .iter()
            .find(|hold| hold.lock == lock && hold.thread == by);
        own.map_or(0, |hold| hold.times)
    }

    /// Returns the result of `holdCount` or `isHeldByOthers`, for the thread `asker`.
    pub(super) fn fact_about_lock(
        &self,
        native: Native,
        object: Value,
        asker: Option<usize>,
    ) -> Value {
        let lock = Lock::explicit(object);
        match native {
            Native::HoldCount => Value::Int(self.times_held(lock, asker) as i32),
            _ => Value::Boolean(self.holders_of(lock).any(|holder| holder != asker)),
        }
    }
}

impl ThreadTurn<'_> {
    pub(super) fn hold(&mut self, lock: Lock, times: u32) {
        let (thread, holds) = (self.number, &mut self.machine.holds);
        match holds
            .iter_mut()
            .find(|hold| hold.lock == lock && hold.thread == thread)
        {
            Some(hold) => hold.times += times,
            None => holds.insert(
                holds.partition_point(|hold| hold.thread <= thread),
                Hold {
                    lock,
                    thread,
                    times,
                },
            ),
        }
    }

    pub(super) fn unlock(&mut self, lock: Lock) -> Executed {
        let place = self.own_hold(lock, "called `unlock`")?;
        self.machine.holds[place].times -= 1;
        self.machine.holds.retain(|hold| hold.times > 0);
        Ok(())
    }

    /// Returns the index in `holds` of this thread's hold on `lock`, which the thread needs for `action`.
    pub(super) fn own_hold(&self, lock: Lock, action: &'static str) -> Executed<usize> {
        let is_own = |hold: &Hold| hold.lock == lock && hold.thread == self.number;
        match self.machine.holds.iter().position(is_own) {
            Some(place) => Ok(place),
            None => fault(Fault::NotHeld(lock, action)),
        }
    }
}
