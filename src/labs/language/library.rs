//! The names that a program can use without declaring them: the classes' methods, and the names for
//! Life.

use strum::{EnumString, VariantNames};

use super::types::{Class, Type};

const INT: Type = Type::INT;
const BOOLEAN: Type = Type::BOOLEAN;
const VOID: Type = Type::VOID;
const INTS: Type = Type::INTS;
const ROW: Type = Type::ROW;
const BOARD: Type = Type::BOARD;
const CELL: Type = Type::class(Class::Cell);

/// A call on a monitor, a thread or a class. The call's object lies on the stack under the arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operation {
    Lock(LockKind),
    Unlock(LockKind),
    TryLock,
    Wait(LockKind),
    Notify(LockKind),
    NotifyAll(LockKind),
    NewCondition,
    Join,
    Acquire,
    Release,
    AwaitBarrier,
    CountDown,
    AwaitLatch,
    Get,
    Set,
    AddAndGet,
    GetAndSet,
    CompareAndSet,
    Put,
    Take,
}

/// A `ReentrantLock` is an object, so it also has a monitor. The lock and the monitor are independent.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum LockKind {
    Monitor,
    Explicit,
}

impl Operation {
    pub(super) fn arguments(self) -> usize {
        use Operation::*;
        match self {
            CompareAndSet => 2,
            Acquire | Release | Set | AddAndGet | GetAndSet | Put => 1,
            _ => 0,
        }
    }
}

pub(super) struct LibraryMethod {
    pub class: Class,
    pub name: &'static str,
    pub result: Type,
    pub operation: Operation,
    pub argument: Argument,
}

/// The source of an operation's `int` argument.
#[derive(Clone, Copy)]
pub(super) enum Argument {
    Written,
    /// The argument may be left out, and is then 1.
    Optional,
    Always(i32),
}

#[rustfmt::skip]
pub(super) const METHODS: &[LibraryMethod] = {
    use Argument::*;
    use Class::*;
    use LockKind::*;
    use Operation::*;
    const fn row(class: Class, name: &'static str, result: Type, operation: Operation, argument: Argument) -> LibraryMethod {
        LibraryMethod { class, name, result, operation, argument }
    }
    &[
        row(Object,             "wait",            VOID,    Wait(Monitor),       Written),
        row(Object,             "notify",          VOID,    Notify(Monitor),     Written),
        row(Object,             "notifyAll",       VOID,    NotifyAll(Monitor),  Written),
        row(Thread,             "join",            VOID,    Join,                Written),
        row(ReentrantLock,      "lock",            VOID,    Lock(Explicit),      Written),
        row(ReentrantLock,      "unlock",          VOID,    Unlock(Explicit),    Written),
        row(ReentrantLock,      "tryLock",         BOOLEAN, TryLock,             Written),
        row(ReentrantLock,      "newCondition",    Type::class(Condition), NewCondition, Written),
        row(Condition,          "await",           VOID,    Wait(Explicit),      Written),
        row(Condition,          "signal",          VOID,    Notify(Explicit),    Written),
        row(Condition,          "signalAll",       VOID,    NotifyAll(Explicit), Written),
        row(Semaphore,          "acquire",         VOID,    Acquire,             Optional),
        row(Semaphore,          "release",         VOID,    Release,             Optional),
        row(CyclicBarrier,      "await",           INT,     AwaitBarrier,        Written),
        row(CountDownLatch,     "countDown",       VOID,    CountDown,           Written),
        row(CountDownLatch,     "await",           VOID,    AwaitLatch,          Written),
        row(AtomicInteger,      "get",             INT,     Get,                 Written),
        row(AtomicInteger,      "set",             VOID,    Set,                 Written),
        row(AtomicInteger,      "incrementAndGet", INT,     AddAndGet,           Always(1)),
        row(AtomicInteger,      "decrementAndGet", INT,     AddAndGet,           Always(-1)),
        row(AtomicInteger,      "addAndGet",       INT,     AddAndGet,           Written),
        row(AtomicInteger,      "getAndSet",       INT,     GetAndSet,           Written),
        row(AtomicInteger,      "compareAndSet",   BOOLEAN, CompareAndSet,       Written),
        row(ArrayBlockingQueue, "put",             VOID,    Put,                 Written),
        row(ArrayBlockingQueue, "take",            Type::INTEGER, Take,          Written),
    ]
};

#[derive(Clone, Copy, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub(super) enum LifeVariable {
    Grid,
    Next,
    Cells,
    Tally,
    Barrier,
    Lock,
    Locks,
    #[strum(serialize = "ROWS")]
    Rows,
    #[strum(serialize = "COLUMNS")]
    Columns,
    #[strum(serialize = "WORKERS")]
    Workers,
    #[strum(serialize = "GENERATIONS")]
    Generations,
    #[strum(serialize = "TORUS")]
    Torus,
}

impl LifeVariable {
    pub fn value_type(self) -> Type {
        use LifeVariable::*;
        match self {
            Grid | Next => BOARD,
            Cells => CELL.array(),
            Tally => INTS.array(),
            Barrier => Type::class(Class::CyclicBarrier),
            Lock => Type::class(Class::ReentrantLock),
            Locks => Type::class(Class::ReentrantLock).array(),
            Rows | Columns | Workers | Generations => INT,
            Torus => BOOLEAN,
        }
    }
}

/// A built-in function for Life. A call is part of the step of the calling line. `Lab.java` defines the
/// same functions in Java.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LifeFunction {
    CountLive,
    WillLive,
    WillLiveAt,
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
    Print,
    PrintInts,
    PrintRow,
    PrintBoard,
}

pub(super) struct Signature {
    pub name: &'static str,
    pub parameters: &'static [Type],
    pub result: Type,
    pub function: LifeFunction,
}

#[rustfmt::skip]
pub(super) const FUNCTIONS: &[Signature] = {
    use LifeFunction::*;
    const fn row(name: &'static str, parameters: &'static [Type], result: Type, function: LifeFunction) -> Signature {
        Signature { name, parameters, result, function }
    }
    &[
        row("countLive",   &[ROW],             INT,     CountLive),
        row("countLive",   &[BOARD],           INT,     CountLive),
        row("willLive",    &[BOARD, CELL],     BOOLEAN, WillLive),
        row("willLive",    &[BOARD, INT, INT], BOOLEAN, WillLiveAt),
        row("nextRow",     &[BOARD, INT],      ROW,     NextRow),
        row("swap",        &[BOARD, BOARD],    VOID,    Swap),
        row("copy",        &[BOARD],           BOARD,   Copy),
        row("counts",      &[ROW],             INTS,    Counts),
        row("add",         &[INTS, INTS],      VOID,    Sum),
        row("rightBoard",  &[INT],             BOARD,   RightBoard),
        row("same",        &[BOARD, BOARD],    BOOLEAN, Same),
        row("same",        &[ROW, ROW],        BOOLEAN, Same),
        row("same",        &[INTS, INTS],      BOOLEAN, Same),
        row("differences", &[BOARD, BOARD],    INT,     Differences),
        row("print",       &[Type::TEXT],      VOID,    Print),
        row("print",       &[INT],             VOID,    Print),
        row("print",       &[BOOLEAN],         VOID,    Print),
        row("print",       &[INTS],            VOID,    PrintInts),
        row("print",       &[ROW],             VOID,    PrintRow),
        row("print",       &[BOARD],           VOID,    PrintBoard),
    ]
};

impl LifeFunction {
    pub(super) fn prints(self) -> bool {
        use LifeFunction::*;
        matches!(self, Print | PrintInts | PrintRow | PrintBoard)
    }

    /// Returns `true` if a call counts cells or computes them, and does not only move or compare them.
    pub(super) fn works_on_a_board(self) -> bool {
        use LifeFunction::*;
        matches!(self, CountLive | WillLive | WillLiveAt | NextRow | Counts)
    }

    pub(super) fn changes_an_array(self) -> bool {
        matches!(self, LifeFunction::Swap | LifeFunction::StoreSum)
    }

    pub(super) fn name(self) -> &'static str {
        let signature = FUNCTIONS.iter().find(|it| it.function == self);
        signature.map_or("add", |it| it.name)
    }
}
