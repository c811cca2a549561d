//! The types that a program's values can have.

use std::fmt;

use strum::{Display, EnumString, VariantNames};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
pub(crate) enum Class {
    Object,
    Thread,
    Cell,
    ReentrantLock,
    Condition,
    Semaphore,
    CyclicBarrier,
    CountDownLatch,
    AtomicInteger,
    ArrayBlockingQueue,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Base {
    Int,
    Boolean,
    Class(Class),
    // The remaining types belong only to expressions, and never to variables.
    Void,
    Null,
    Text,
    /// The type that `take` returns, which acts as `int` everywhere except in `==`.
    Integer,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Type {
    pub base: Base,
    /// The number of `[]` pairs after the base type.
    pub dimensions: usize,
}

impl Type {
    pub const INT: Type = Type::of(Base::Int);
    pub const BOOLEAN: Type = Type::of(Base::Boolean);
    pub const VOID: Type = Type::of(Base::Void);
    pub const NULL: Type = Type::of(Base::Null);
    pub const TEXT: Type = Type::of(Base::Text);
    pub const INTEGER: Type = Type::of(Base::Integer);
    pub const OBJECT: Type = Type::class(Class::Object);
    pub const INTS: Type = Type::INT.array();
    pub const ROW: Type = Type::BOOLEAN.array();
    pub const BOARD: Type = Type::ROW.array();

    pub const fn of(base: Base) -> Type {
        Type {
            base,
            dimensions: 0,
        }
    }

    pub const fn class(class: Class) -> Type {
        Type::of(Base::Class(class))
    }

    pub const fn array(self) -> Type {
        let dimensions = self.dimensions + 1;
        Type { dimensions, ..self }
    }

    /// Returns the type of an array's elements, or `None` if this type is not an array.
    pub fn element(self) -> Option<Type> {
        let dimensions = self.dimensions.checked_sub(1)?;
        Some(Type { dimensions, ..self })
    }

    pub fn unboxed(self) -> Type {
        if self == Type::INTEGER {
            Type::INT
        } else {
            self
        }
    }

    pub fn is_reference(self) -> bool {
        self.dimensions > 0 || matches!(self.base, Base::Class(_) | Base::Null)
    }

    /// Returns `true` if a variable of this type can hold a value of the type `value`.
    pub fn accepts(self, value: Type) -> bool {
        self == value.unboxed()
            || (self.is_reference() && value == Type::NULL)
            || (self == Type::OBJECT && value.is_reference())
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.base {
            Base::Int | Base::Integer => write!(f, "int"),
            Base::Boolean => write!(f, "boolean"),
            Base::Class(class) => write!(f, "{class}"),
            Base::Void => write!(f, "void"),
            Base::Null => write!(f, "null"),
            Base::Text => write!(f, "text"),
        }?;
        write!(f, "{}", "[]".repeat(self.dimensions))
    }
}
