//! Trouble made on purpose: jitter for `stress`, and faults for the tests.

use std::ops::Range;
use std::thread;
use std::time::Duration;

use crate::life::State;
use crate::life::chance::{Purpose, hash};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub kind: FaultKind,
    pub cell: usize,
    pub generation: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FaultKind {
    /// The thread that runs the cell panics.
    Panic,
    /// The thread that runs the cell never goes on.
    Stall,
    /// The cell reports the wrong state.
    Lie,
    /// The thread with the cell's number asks for an impossible stack.
    HugeStack,
}

impl Fault {
    /// Called by a thread that is about to work on `cells`.
    pub(super) fn strike(self, cells: &Range<usize>, generation: u64) {
        if cells.contains(&self.cell) && generation == self.generation {
            match self.kind {
                FaultKind::Panic => panic!("a fault was injected"),
                FaultKind::Stall => loop {
                    thread::park();
                },
                FaultKind::Lie | FaultKind::HugeStack => {}
            }
        }
    }

    pub(super) fn reported(self, cell: usize, generation: u64, state: State) -> State {
        if self
            == (Fault {
                kind: FaultKind::Lie,
                cell,
                generation,
            })
        {
            State::from_alive(!state.is_alive())
        } else {
            state
        }
    }
}

/// Now and then gives up the core, and more rarely naps, as the seed decides.
pub(super) fn jitter(seed: u64, actor: usize, time: u64) {
    let roll = hash(seed, Purpose::Jitter, time, actor as u64);
    match roll % 4096 {
        0 => thread::sleep(Duration::from_micros(roll >> 58)),
        1..=16 => thread::yield_now(),
        _ => {}
    }
}
