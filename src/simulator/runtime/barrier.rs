//! A barrier for threads that share memory, made from a lock and a condition variable.
//!
//! The standard library has one, but a thread that dies would leave the others in it for ever.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

pub(crate) struct SharedBarrier {
    parties: usize,
    state: Mutex<BarrierState>,
    changed: Condvar,
}

#[derive(Default)]
struct BarrierState {
    arrived: usize,
    /// How many times the barrier has opened. A waiter tests this and not `arrived`, which a quick
    /// thread may already have raised again.
    round: u64,
    is_broken: bool,
}

/// The error for a barrier at which some thread will never arrive.
pub(crate) struct Broken;

impl SharedBarrier {
    pub fn new(parties: usize) -> SharedBarrier {
        SharedBarrier {
            parties,
            state: Mutex::default(),
            changed: Condvar::new(),
        }
    }

    pub fn wait(&self) -> Result<(), Broken> {
        let mut state = self.lock();
        let my_round = state.round;
        state.arrived += 1;
        if state.arrived == self.parties {
            state.arrived = 0;
            state.round += 1;
            self.changed.notify_all();
        }
        while state.round == my_round {
            if state.is_broken {
                return Err(Broken);
            }
            state = self
                .changed
                .wait(state)
                .unwrap_or_else(PoisonError::into_inner);
        }
        Ok(())
    }

    /// Returns a guard that breaks the barrier when it is dropped, which also happens if its thread
    /// panics.
    pub fn membership(&self) -> impl Sized {
        Membership(self)
    }

    fn lock(&self) -> MutexGuard<'_, BarrierState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Membership<'a>(&'a SharedBarrier);

impl Drop for Membership<'_> {
    fn drop(&mut self) {
        self.0.lock().is_broken = true;
        self.0.changed.notify_all();
    }
}
