//! What one step did.

use std::ops::Range;

use crate::labs::language::code::Value;
use crate::labs::language::library::{LifeFunction, LockKind, Operation};

#[derive(Clone)]
pub(crate) struct ThreadStep {
    pub thread: usize,
    pub line: usize,
    pub events: Vec<StepEvent>,
    /// Garbage was collected just before this step, so an address may mean another object than before.
    pub follows_a_collection: bool,
    /// About how many instructions it took.
    pub(super) work: usize,
}

#[derive(Clone)]
pub(crate) enum StepEvent {
    Access(Access),
    Library {
        operation: Operation,
        object: Value,
        argument: Value,
        result: Value,
    },
    /// It gave up the lock of this object, to wait.
    Waited(Value),
    /// It took the lock again.
    Resumed {
        object: Value,
        kind: LockKind,
        is_spurious: bool,
    },
    Started(usize),
    /// It let this thread through a barrier.
    Freed(usize),
    Called {
        function: LifeFunction,
        result: Value,
    },
    /// It worked out the next state of one cell of `board`, or with no column, of a row.
    Computed {
        board: Value,
        row: usize,
        column: Option<usize>,
    },
    /// The part of the output that it added.
    Printed(Range<usize>),
    MarkedCall,
    /// Only a machine that counts reads of the board says this.
    ReadBoard {
        cells: usize,
    },
    /// This thread has finished a turn of a loop that goes on for ever. It may be one that was `Freed`.
    FinishedTurn(usize),
    /// The thread read this place, and its next step will write there.
    StoppedBeforeWriting(usize),
}

/// A read or a write of shared memory.
#[derive(Clone)]
pub(crate) struct Access {
    pub places: Range<usize>,
    pub is_write: bool,
    /// An atomic is volatile too.
    pub is_volatile: bool,
    /// `None` inside a function for Life.
    pub value: Option<Value>,
}

impl ThreadStep {
    pub fn accesses(&self) -> impl Iterator<Item = &Access> {
        self.events.iter().filter_map(|event| match event {
            StepEvent::Access(access) => Some(access),
            _ => None,
        })
    }

    /// The call that it made on a monitor or a class, with its object.
    pub fn call(&self) -> Option<(Operation, Value)> {
        self.events.iter().find_map(|event| match *event {
            StepEvent::Library {
                operation, object, ..
            } => Some((operation, object)),
            _ => None,
        })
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

    fn has_event(&self, is_wanted: fn(&StepEvent) -> bool) -> bool {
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

    pub(super) fn finishes_a_turn(&self) -> bool {
        self.has_event(|event| matches!(event, StepEvent::FinishedTurn(_)))
    }

    pub fn makes_marked_call(&self) -> bool {
        self.has_event(|event| matches!(event, StepEvent::MarkedCall))
    }
}

impl Access {
    /// The `int` that was read or written.
    pub fn number(&self) -> Option<i32> {
        match self.value? {
            Value::Int(number) => Some(number),
            _ => None,
        }
    }
}
