//! The classes of a compiled program, as the machine sees them.

use strum::{IntoStaticStr, VariantArray};

use super::value::{ClassId, Primitive, Value};

/// A class, an interface, a type of array, or a lambda.
#[derive(Default)]
pub(super) struct Class {
    /// The name as it is written, such as `Purse`.
    pub name: String,
    /// The name that Java prints, such as `Shop$Purse` or `java.lang.Thread`.
    pub full_name: String,
    /// This class, and every class and interface that it extends or implements.
    pub ancestors: Vec<ClassId>,
    pub fields: Vec<Field>,
    pub element: Option<Element>,
    pub is_of_the_library: bool,
    /// `true` for an anonymous class or a lambda, whose `name` is that of its supertype.
    pub is_anonymous: bool,
    /// The pattern in which a report shows an object's state, such as `{permits} permit{s}`.
    pub shown: Option<String>,
    pub set_up: Option<SetUp>,
    /// For a lambda that makes one call, the name of a thread that `start` runs it on.
    pub thread_name: Option<ThreadName>,
}

/// The elements of an array.
#[derive(Clone, Copy)]
pub(super) enum Element {
    /// The value is the one that each element has at first.
    Primitive(Value),
    Reference(ClassId),
}

pub(super) struct Field {
    pub name: String,
    pub first_value: Value,
    /// `false` for a field that the student did not write, and cannot name.
    pub is_visible: bool,
    /// `true` if the field is `final`, and holds no object that could change.
    pub is_constant: bool,
    pub is_volatile: bool,
}

/// The static initialisers of a class, if they must wait for the class's first use.
#[derive(Clone, Copy)]
pub(super) struct SetUp {
    pub method: usize,
    /// The static field that holds null at first, then the number of the thread that runs the
    /// initialisers, and then `true`.
    pub progress: usize,
}

/// The `work(row)` of `start(() -> work(row))`.
#[derive(Clone)]
pub(super) struct ThreadName {
    /// The method's name as written, such as `work`. `arguments` holds the rest, such as `row`.
    pub callee: String,
    pub arguments: Vec<String>,
    /// The instruction that makes the call, if the callee is one of the program's own methods.
    pub call: Option<usize>,
}

/// The library's classes that the machine or the compiler must be able to name.
#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub(crate) enum Known {
    Object,
    String,
    Class,
    Integer,
    Long,
    Character,
    Boolean,
    Enum,
    Iterable,
    Thread,
    Semaphore,
    CountDownLatch,
    Cell,
    Life,
    Primitives,
    Throwable,
    Error,
    PrintStream,
    ArithmeticException,
    ArrayIndexOutOfBoundsException,
    ArrayStoreException,
    ClassCastException,
    IllegalArgumentException,
    IllegalMonitorStateException,
    InterruptedException,
    NegativeArraySizeException,
    NullPointerException,
    // The compiler makes the classes below.
    Statics,
    Row,
    Board,
    Ints,
}

impl Known {
    /// The classes whose objects can appear with no `new`.
    #[rustfmt::skip]
    pub(super) const MADE_BY_THE_MACHINE: [Known; 15] = {
        use Known::*;
        [
            String, Class, Integer, Long, Character, Boolean, ArithmeticException, ArrayIndexOutOfBoundsException,
            ArrayStoreException, ClassCastException, IllegalArgumentException, IllegalMonitorStateException,
            InterruptedException, NegativeArraySizeException, NullPointerException,
        ]
    };

    pub(super) fn box_of(primitive: Primitive) -> Known {
        match primitive {
            Primitive::Boolean => Known::Boolean,
            Primitive::Char => Known::Character,
            Primitive::Int => Known::Integer,
            Primitive::Long => Known::Long,
        }
    }
}
