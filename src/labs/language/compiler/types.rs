//! The types of variables and expressions.

use super::symbols::VariableId;
use crate::labs::language::value::{ClassId, Primitive, Value};

const MOST_PARTS: usize = 50;

/// `Object` is the first class of the library.
pub(super) const OBJECT: ClassId = ClassId(0);

#[derive(Clone, Default, PartialEq)]
pub(super) enum Type {
    #[default]
    Void,
    Null,
    /// The type of code whose mistake has already been reported.
    Refused,
    Primitive(Primitive),
    /// A class with its type arguments. A raw type has none.
    Class(ClassId, Vec<Type>),
    Array(Box<Type>),
    /// The `T` of a generic class or method.
    Variable(VariableId),
    /// A type argument that is not checked: `? extends` or `? super` the bound, or an argument that the
    /// compiler has inferred.
    Wildcard {
        bound: Box<Type>,
        is_super: bool,
    },
}

/// The types that some type variables stand for.
pub(super) type Bindings = Vec<(VariableId, Type)>;

impl Type {
    pub const BOOLEAN: Type = Type::Primitive(Primitive::Boolean);
    pub const CHAR: Type = Type::Primitive(Primitive::Char);
    pub const INT: Type = Type::Primitive(Primitive::Int);
    pub const LONG: Type = Type::Primitive(Primitive::Long);
    pub const OBJECT: Type = Type::Class(OBJECT, Vec::new());

    pub fn raw(class: ClassId) -> Type {
        Type::Class(class, Vec::new())
    }

    pub fn array(self) -> Type {
        Type::Array(Box::new(self))
    }

    /// Returns `? extends` this type.
    pub fn or_a_subtype(self) -> Type {
        let (bound, is_super) = (Box::new(self), false);
        Type::Wildcard { bound, is_super }
    }

    pub fn class(&self) -> Option<ClassId> {
        match *self {
            Type::Class(class, _) => Some(class),
            _ => None,
        }
    }

    pub fn arguments(&self) -> &[Type] {
        match self {
            Type::Class(_, arguments) => arguments,
            _ => &[],
        }
    }

    pub fn primitive(&self) -> Option<Primitive> {
        match *self {
            Type::Primitive(primitive) => Some(primitive),
            _ => None,
        }
    }

    /// Returns the type of an array's elements.
    pub fn element(&self) -> Option<&Type> {
        match self {
            Type::Array(element) => Some(element),
            Type::Refused => Some(self),
            _ => None,
        }
    }

    pub fn is_reference(&self) -> bool {
        !matches!(self, Type::Void | Type::Primitive(_))
    }

    /// Replaces each variable that `bindings` has.
    pub fn with(&self, bindings: &Bindings) -> Type {
        match self {
            Type::Variable(variable) => {
                let bound = bindings.iter().find(|(it, _)| it == variable);
                bound.map_or(self, |(_, bound)| bound).clone()
            }
            Type::Class(class, arguments) => Type::Class(
                *class,
                arguments.iter().map(|it| it.with(bindings)).collect(),
            ),
            Type::Array(element) => element.with(bindings).array(),
            Type::Wildcard { bound, is_super } => Type::Wildcard {
                bound: Box::new(bound.with(bindings)),
                is_super: *is_super,
            },
            _ => self.clone(),
        }
    }

    /// Returns the type of a value that is read from a place of this type, which may be a wildcard.
    pub fn when_read(self) -> Type {
        match self {
            Type::Wildcard { is_super: true, .. } => Type::OBJECT,
            Type::Wildcard { bound, .. } => bound.when_read(),
            Type::Array(element) => element.when_read().array(),
            _ => self,
        }
    }

    /// Returns the type that a value must have, to be put in a place of this type.
    pub fn when_written(self) -> Type {
        match self {
            Type::Wildcard { bound, .. } => bound.when_written(),
            Type::Array(element) => element.when_written().array(),
            _ => self,
        }
    }

    /// Returns the part of this type that is certain at run time. Bounds are not checked, so a variable
    /// may hold any object.
    pub fn erased(&self) -> Type {
        match self {
            Type::Class(class, _) => Type::raw(*class),
            Type::Array(element) => element.erased().array(),
            Type::Variable(_) | Type::Wildcard { .. } => Type::OBJECT,
            _ => self.clone(),
        }
    }

    /// Returns the value that a variable of this type has at first.
    pub fn first_value(&self) -> Value {
        self.primitive().map_or(Value::Null, Primitive::zero)
    }

    /// Drops the type arguments of a very large type, since generic calls can double a type's size.
    pub fn within_limit(self) -> Type {
        if self.size() > MOST_PARTS {
            self.erased()
        } else {
            self
        }
    }

    /// Returns the number of types that this type is made of.
    pub fn size(&self) -> usize {
        match self {
            Type::Array(inner) | Type::Wildcard { bound: inner, .. } => 1 + inner.size(),
            _ => 1 + self.arguments().iter().map(Type::size).sum::<usize>(),
        }
    }
}
