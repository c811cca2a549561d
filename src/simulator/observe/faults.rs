//! Disturbs the threads on purpose: with jitter for `stress`, and with faults for the tests.

use std::ops::Range;
use std::thread;
use std::time::Duration;

use strum::{IntoStaticStr, VariantArray};

use crate::life::State;
use crate::life::chance::{Purpose, hash};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FaultInjector {
    /// The seed of random yields and delays.
    pub jitter: Option<u64>,
    pub fault: Option<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub kind: FaultKind,
    /// The cell's number. The coordinator has the number after the last cell's.
    pub cell: usize,
    pub generation: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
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

impl FaultInjector {
    pub(super) fn is_none(&self) -> bool {
        self.jitter.is_none() && self.fault.is_none()
    }

    /// Called by a thread that is about to work on `cells`. `time` only varies the jitter.
    pub fn disturb(&self, cells: Range<usize>, generation: u64, time: u64) {
        match self.fault_in(&cells, generation) {
            Some(FaultKind::Panic) => panic!("a fault was injected"),
            Some(FaultKind::Stall) => loop {
                thread::park();
            },
            _ => {}
        }
        if let Some(seed) = self.jitter {
            jitter(hash(seed, Purpose::Jitter, time, cells.start as u64));
        }
    }

    /// Returns the new state that a cell reports. That is `state`, unless the cell is made to lie.
    pub fn reported(&self, cell: usize, generation: u64, state: State) -> State {
        match self.fault_in(&(cell..cell + 1), generation) {
            Some(FaultKind::Lie) => State::from_alive(!state.is_alive()),
            _ => state,
        }
    }

    pub fn stack_bytes(&self, thread_number: usize, usual: usize) -> usize {
        match self.fault {
            Some(fault) if fault.kind == FaultKind::HugeStack && fault.cell == thread_number => {
                usize::MAX / 4
            }
            _ => usual,
        }
    }

    fn fault_in(&self, cells: &Range<usize>, generation: u64) -> Option<FaultKind> {
        let fault = self.fault?;
        (cells.contains(&fault.cell) && fault.generation == generation).then_some(fault.kind)
    }
}

/// Now and then gives up the core, and more rarely naps for up to 63 µs.
fn jitter(roll: u64) {
    match roll % 4096 {
        0 => thread::sleep(Duration::from_micros(roll >> 58)),
        1..=16 => thread::yield_now(),
        _ => {}
    }
}
