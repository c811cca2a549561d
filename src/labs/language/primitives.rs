//! The few things that the machine itself does for the library. `library/Primitives.java` declares them
//! under the same names, and says what each does.

use strum::{EnumString, IntoStaticStr};

/// A step of synchronisation. The object that it is about lies on the stack, under any arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operation {
    Lock(LockKind),
    Unlock(LockKind),
    TryLock,
    Wait(LockKind),
    Notify(LockKind),
    NotifyAll(LockKind),
    Join,
    /// Begins a step of a class in the library.
    Step,
    /// Like `Step`, but only when the condition with this number in `Program::guards` is true.
    WaitUntil(usize),
    Draw,
}

/// A `ReentrantLock` is an object, so it also has a monitor. The lock and the monitor are independent.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum LockKind {
    Monitor,
    Explicit,
}

impl Operation {
    pub(super) fn named(name: &str) -> Option<Operation> {
        use LockKind::{Explicit, Monitor};
        Some(match name {
            "lock" => Operation::Lock(Explicit),
            "unlock" => Operation::Unlock(Explicit),
            "lockWithin" => Operation::TryLock,
            "waitOn" => Operation::Wait(Monitor),
            "awaitOn" => Operation::Wait(Explicit),
            "notify" => Operation::Notify(Monitor),
            "notifyAll" => Operation::NotifyAll(Monitor),
            "signal" => Operation::Notify(Explicit),
            "signalAll" => Operation::NotifyAll(Explicit),
            "joinWithin" => Operation::Join,
            "step" => Operation::Step,
            "draw" => Operation::Draw,
            _ => return None,
        })
    }

    pub(super) fn arguments(self) -> usize {
        match self {
            Operation::WaitUntil(_) => 2,
            Operation::Draw => 1,
            _ => usize::from(self.has_patience()),
        }
    }

    /// Returns `true` if the last argument is a `Patience`.
    pub(super) fn has_patience(self) -> bool {
        use Operation::{Join, TryLock, Wait, WaitUntil};
        matches!(self, TryLock | Wait(_) | Join | WaitUntil(_))
    }
}

/// How long a thread will wait. The library passes this as an `int`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Patience {
    /// The thread only tries once.
    None,
    Uninterruptible,
    ForEver,
    /// The time limit may pass whenever the thread waits.
    Milliseconds(u32),
    /// A long time limit, in milliseconds. `long_limits` says when such a limit passes.
    AsLongAsItTakes(u32),
}

impl Patience {
    pub fn of(number: i32) -> Patience {
        match number {
            ..=-4 => Patience::AsLongAsItTakes(number.unsigned_abs()),
            -3 => Patience::None,
            -2 => Patience::Uninterruptible,
            -1 => Patience::ForEver,
            _ => Patience::Milliseconds(number as u32),
        }
    }

    pub fn is_interruptible(self) -> bool {
        !matches!(self, Patience::None | Patience::Uninterruptible)
    }
}

/// A primitive that does not begin a step, except for `Reads`, `Writes` and `PrintText`.
#[derive(Clone, Copy, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "camelCase")]
pub(super) enum Native {
    Reads,
    Writes,
    Tell,
    PrintText,
    Unsupported,
    // Threads
    Spawn,
    NoticesNumbering,
    OwnNumber,
    OwnThread,
    SetOwnThread,
    HasEnded,
    InterruptThread,
    IsThreadInterrupted,
    ClearInterrupt,
    NoteSleep,
    NoteTurn,
    NoteNewTask,
    EndAllThreads,
    // Locks and barriers
    HoldCount,
    IsHeldByOthers,
    HoldsMonitor,
    Hold,
    GiveUp,
    Park,
    ParkedAt,
    KeepParked,
    FreeAll,
    // Strings, arrays and classes
    Length,
    UnitAt,
    FormatValues,
    CopyElements,
    CloneArray,
    GetClass,
    GetName,
    GetSimpleName,
    LineOfCaller,
    // The game
    Rows,
    Columns,
    Generations,
    IsTorus,
}

/// A built-in function for Life. A call is part of the step of the calling line. `Lab.java` defines the
/// same functions in Java.
#[derive(Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "camelCase")]
pub(crate) enum LifeFunction {
    CountLive,
    WillLive,
    NextRow,
    Swap,
    Copy,
    Counts,
    /// The reading half of `add`, which is followed by `StoreSum`.
    Sum,
    StoreSum,
    RightBoard,
    Same,
    Differences,
    PrintInts,
    PrintRow,
    PrintBoard,
}

impl LifeFunction {
    pub(super) fn prints(self) -> bool {
        use LifeFunction::*;
        matches!(self, PrintInts | PrintRow | PrintBoard)
    }

    /// Returns `true` if a call counts cells or computes them, and does not only move or compare them.
    pub(super) fn works_on_a_board(self) -> bool {
        use LifeFunction::*;
        matches!(self, CountLive | WillLive | NextRow | Counts)
    }

    pub(super) fn changes_an_array(self) -> bool {
        matches!(self, LifeFunction::Swap | LifeFunction::StoreSum)
    }
}
