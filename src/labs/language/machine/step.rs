//! The record of one step.

use std::ops::Range;

use smallvec::SmallVec;

use super::Machine;
use super::locks::Lock;
use crate::labs::language::class::Known;
use crate::labs::language::primitives::{LifeFunction, Operation};
use crate::labs::language::value::{ClassId, Value};
use crate::labs::schedule::Move;

/// Most steps have few events, and a search takes millions of steps, so those few need no allocation.
pub(super) type StepEvents = SmallVec<[StepEvent; 2]>;

#[derive(Clone)]
pub(crate) struct ThreadStep {
    pub thread: usize,
    /// The result that the schedule chose for a random number, or else 0.
    pub choice: usize,
    /// 0 for a step that belongs to no line, as when a pool's thread takes a task.
    pub line: usize,
    pub events: StepEvents,
    /// `true` if garbage was collected just before this step, so that an address may now mean another
    /// object.
    pub follows_a_collection: bool,
    /// Roughly the number of instructions that the step ran.
    pub(super) work: usize,
}

#[derive(Clone)]
pub(crate) enum StepEvent {
    Access(Access),
    Synchronised {
        operation: Operation,
        object: Value,
        result: Value,
    },
    /// The library has described the step. `words` is an index into `Program::texts`.
    Told {
        words: u32,
        on: Value,
        it: Value,
    },
    /// The thread used a collection that is not thread-safe.
    UsedPlain {
        object: Value,
        is_write: bool,
    },
    /// The thread released the lock of this object in order to wait, or stopped waiting at this barrier.
    Waited(Value),
    /// The thread took the lock again after waiting.
    Resumed {
        lock: Lock,
        is_spurious: bool,
    },
    TimedOut,
    /// The step interrupted the given thread.
    Interrupted(usize),
    WasInterrupted,
    /// The thread has stopped waiting to be notified. It will throw when it has its lock again.
    SawInterrupt,
    MissedInterrupt,
    /// The given thread began a sleep at `line`. That thread may have been `Started` or `Freed` by this step.
    Slept {
        thread: usize,
        milliseconds: u32,
        line: usize,
    },
    Started(usize),
    /// The thread found that the given thread has ended.
    Joined(usize),
    /// The step let the given thread through a barrier, or interrupted that thread.
    Freed(usize),
    BeganSetUp(ClassId),
    EndedSetUp,
    Called {
        function: LifeFunction,
        result: Value,
    },
    /// The thread computed the next state of one cell of `board`, or of a whole row if `column` is
    /// `None`.
    Computed {
        board: Value,
        row: usize,
        column: Option<usize>,
    },
    /// The part of the output that the step added.
    Printed(Range<usize>),
    MarkedCall,
    /// Recorded only after `Machine::count_board_reads` has been called.
    ReadBoard {
        cells: usize,
    },
    /// The given thread finished a turn of a loop that goes on for ever. That thread may have been
    /// `Freed` by this step.
    FinishedTurn {
        thread: usize,
        is_progress: bool,
    },
    /// The thread read this place, and its next step will write there.
    StoppedBeforeWriting(usize),
}

/// A read or a write of shared memory.
#[derive(Clone)]
pub(crate) struct Access {
    pub places: Range<usize>,
    pub is_write: bool,
    /// `true` for a `volatile` field, and also for an atomic.
    pub is_volatile: bool,
    /// The value that was read or written, or `None` inside a function for Life.
    pub value: Option<Value>,
}

impl ThreadStep {
    /// Returns the entry of a schedule that takes this step.
    pub fn picked(&self) -> usize {
        let (actor, choice) = (self.thread, self.choice);
        Move { actor, choice }.number()
    }

    pub fn times_out(&self) -> bool {
        self.has_event(|event| matches!(event, StepEvent::TimedOut))
    }

    /// Returns `true` if the thread got an `InterruptedException`.
    pub fn is_interrupted(&self) -> bool {
        self.has_event(|event| matches!(event, StepEvent::WasInterrupted))
    }

    pub fn accesses(&self) -> impl Iterator<Item = &Access> {
        self.events.iter().filter_map(|event| match event {
            StepEvent::Access(access) => Some(access),
            _ => None,
        })
    }

    /// Returns the call that this step made on a monitor or a class, with the call's object.
    pub fn call(&self) -> Option<(Operation, Value)> {
        self.events.iter().find_map(|event| match *event {
            StepEvent::Synchronised {
                operation, object, ..
            } => Some((operation, object)),
            _ => None,
        })
    }

    /// Returns the change that this step made to the permits of a semaphore.
    pub fn change_of_permits(&self, machine: &Machine) -> Option<i64> {
        self.call()
            .filter(|&(_, object)| machine.is_a(object, Known::Semaphore))?;
        let before = self.accesses().next()?.number()?;
        Some(self.accesses().find(|it| it.is_write)?.number()? - before)
    }

    pub fn begins_to_wait(&self) -> bool {
        matches!(self.call(), Some((Operation::Wait(_), _)))
    }

    /// Returns `true` if this step is the reading half of a line such as `n++`, on that place.
    pub fn begins_update_of(&self, place: usize) -> bool {
        matches!(self.events.last(), Some(&StepEvent::StoppedBeforeWriting(it)) if it == place)
    }

    pub fn board_reads(&self) -> u64 {
        let cells_in = |event: &StepEvent| match *event {
            StepEvent::ReadBoard { cells } => cells as u64,
            _ => 0,
        };
        self.events.iter().map(cells_in).sum()
    }

    pub fn has_event(&self, is_wanted: fn(&StepEvent) -> bool) -> bool {
        self.events.iter().any(is_wanted)
    }

    pub fn is_a_spurious_wake(&self) -> bool {
        self.has_event(|event| {
            matches!(
                event,
                StepEvent::Resumed {
                    is_spurious: true,
                    ..
                }
            )
        })
    }

    pub fn finishes_a_turn(&self) -> bool {
        self.has_event(|event| matches!(event, StepEvent::FinishedTurn { .. }))
    }

    pub fn makes_marked_call(&self) -> bool {
        self.has_event(|event| matches!(event, StepEvent::MarkedCall))
    }
}

impl Access {
    /// Returns the number that was read or written.
    pub fn number(&self) -> Option<i64> {
        self.value?.number()
    }
}
