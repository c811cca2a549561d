//! The values that a program works with.

use std::hash::{Hash, Hasher};

use strum::{Display, EnumString};

/// An index into `Program::classes`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ClassId(pub(super) u16);

/// The numbers are in order, from the narrowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Primitive {
    Boolean,
    Char,
    Int,
    Long,
}

/// Java keeps one `Integer` for each small number. So a small `Int` also stands for that object, and the
/// same goes for `Long`, `Char` and `Boolean`. A larger `Integer` is an `Object`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Null,
    Int(i32),
    /// The low and the high half. A whole `i64` would make every `Value` a third larger.
    Long([u32; 2]),
    Char(u16),
    Boolean(bool),
    /// A string that is written in the program, as an index into `Program::texts`.
    Text(u32),
    /// The object `Counter.class`.
    Class(ClassId),
    /// The address of an array or an object.
    Object(u32),
    /// Four characters of a string that was made at run time. This is never on a stack.
    Letters([u16; 4]),
    /// The first heap value of an array or an object, before its contents. This is never on a stack.
    Header(Header),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub(super) class: ClassId,
    /// `true` if another thread could reach the object.
    pub(super) is_shared: bool,
    /// The variable of `main` that first held the object, as its place in `Program::variable_names`,
    /// counted from 1. 0 means none.
    pub(super) variable: u8,
    pub(super) length: u32,
}

/// The object that holds every static field. In a file that is the inside of a class, this object is
/// also `this`, and holds that class's fields.
pub(super) const STATICS: Value = Value::Object(0);

impl Value {
    pub(super) fn long(number: i64) -> Value {
        Value::Long([number as u32, (number >> 32) as u32])
    }

    pub(super) fn is_true(self) -> bool {
        self == Value::Boolean(true)
    }

    pub(super) fn int(self) -> i32 {
        match self {
            Value::Int(number) => number,
            _ => unreachable!("the compiler has checked the type"),
        }
    }

    pub(super) fn primitive(self) -> Option<Primitive> {
        match self {
            Value::Boolean(_) => Some(Primitive::Boolean),
            Value::Char(_) => Some(Primitive::Char),
            Value::Int(_) => Some(Primitive::Int),
            Value::Long(_) => Some(Primitive::Long),
            _ => None,
        }
    }

    /// Returns the number in an `int`, a `long` or a `char`.
    pub(crate) fn number(self) -> Option<i64> {
        match self {
            Value::Int(number) => Some(number.into()),
            Value::Long([low, high]) => Some(i64::from(high) << 32 | i64::from(low)),
            Value::Char(unit) => Some(unit.into()),
            _ => None,
        }
    }

    /// Converts a number as a cast does.
    pub(super) fn converted_to(self, to: Primitive) -> Value {
        match (self.number(), to) {
            (Some(number), Primitive::Int) => Value::Int(number as i32),
            (Some(number), Primitive::Long) => Value::long(number),
            (Some(number), Primitive::Char) => Value::Char(number as u16),
            _ => self,
        }
    }

    /// Returns a number, a character, a boolean or null as Java would print it.
    pub(super) fn as_text(self) -> Option<String> {
        match self {
            Value::Null => Some("null".to_owned()),
            Value::Boolean(is_true) => Some(is_true.to_string()),
            Value::Char(unit) => Some(String::from_utf16_lossy(&[unit])),
            _ => self.number().map(|number| number.to_string()),
        }
    }
}

impl Primitive {
    pub fn widens_to(self, other: Primitive) -> bool {
        self == other || (Primitive::Boolean < self && self < other)
    }

    /// Returns the letter for this type in the name of an array's class.
    pub fn letter(self) -> char {
        match self {
            Primitive::Boolean => 'Z',
            Primitive::Char => 'C',
            Primitive::Int => 'I',
            Primitive::Long => 'J',
        }
    }

    /// Returns the value that a field of this type has at first.
    pub fn zero(self) -> Value {
        match self {
            Primitive::Boolean => Value::Boolean(false),
            _ => Value::Int(0).converted_to(self),
        }
    }
}

impl Value {
    /// Returns a number that differs from that of any other value, except by a tiny chance for a `Long`
    /// or `Letters`, which leave no room for their kind.
    #[inline]
    fn fingerprint(self) -> u64 {
        const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;
        let (kind, content) = match self {
            Value::Null => (0, 0),
            Value::Int(number) => (1, number as u32),
            Value::Boolean(is_true) => (2, is_true.into()),
            Value::Text(number) => (3, number),
            Value::Class(class) => (4, class.0.into()),
            Value::Object(address) => (5, address),
            Value::Char(unit) => (6, unit.into()),
            Value::Header(header) => (
                7 + u64::from(header.is_shared) + (u64::from(header.class.0) << 8),
                header.length,
            ),
            Value::Long([low, high]) => return (u64::from(high) << 32 | u64::from(low)) ^ SCATTER,
            Value::Letters(units) => {
                return units.iter().fold(0, |all, &it| all << 16 | u64::from(it)) ^ !SCATTER;
            }
        };
        kind << 32 | u64::from(content)
    }
}

/// A search spends much of its time here.
impl Hash for Value {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.fingerprint());
    }

    fn hash_slice<H: Hasher>(values: &[Value], hasher: &mut H) {
        let (pairs, rest) = values.as_chunks();
        for &[one, other] in pairs {
            hasher
                .write_u128(u128::from(one.fingerprint()) << 64 | u128::from(other.fingerprint()));
        }
        rest.iter().for_each(|last| last.hash(hasher));
    }
}
