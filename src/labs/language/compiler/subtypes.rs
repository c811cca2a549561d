//! The relations between types: subtypes, boxes, and the members that a type inherits.

use super::symbols::{
    CONSTRUCTOR, ClassKind, Declared, FieldId, MethodId, Origin, Symbols, VariableId,
};
use super::types::{Bindings, OBJECT, Type};
use crate::labs::language::class::Known;
use crate::labs::language::value::{ClassId, Primitive};

const PRIMITIVES: [Primitive; 4] = [
    Primitive::Boolean,
    Primitive::Char,
    Primitive::Int,
    Primitive::Long,
];

impl Symbols<'_> {
    /// Returns the class whose members a value of this type has.
    pub fn class_type(&self, of: &Type) -> Option<Type> {
        match of {
            Type::Class(..) => Some(of.clone()),
            Type::Variable(variable) => self.class_type(&self[*variable].bound),
            Type::Array(_) => Some(Type::OBJECT),
            _ => None,
        }
    }

    pub fn ancestors(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        self[class].ancestors.iter().filter_map(Type::class)
    }

    /// Returns the methods of `class` and of its ancestors, including those that are overridden.
    pub fn all_methods(&self, class: ClassId) -> impl Iterator<Item = MethodId> {
        self.ancestors(class)
            .flat_map(|it| &self[it].methods)
            .copied()
    }

    pub fn is_subclass(&self, class: ClassId, ancestor: ClassId) -> bool {
        self.ancestors(class).any(|it| it == ancestor)
    }

    /// Returns the type argument that stands in for `variable` when nothing is known of it.
    pub fn unknown(&self, variable: VariableId) -> Type {
        self[variable].bound.erased().or_a_subtype()
    }

    /// Returns the type arguments of `of`, by their variables.
    pub fn own_bindings(&self, of: &Type) -> Bindings {
        let variables = of
            .class()
            .map_or(&[][..], |class| &self[class].type_parameters);
        let argument = |(place, &variable): (usize, &VariableId)| {
            let written = of.arguments().get(place).cloned();
            (variable, written.unwrap_or_else(|| self.unknown(variable)))
        };
        variables.iter().enumerate().map(argument).collect()
    }

    /// Returns `of` as its supertype `ancestor`. For example, an `ArrayList<String>` is a `List<String>`.
    pub fn as_ancestor(&self, of: &Type, ancestor: ClassId) -> Option<Type> {
        let of = self.class_type(of)?;
        let mut ancestors = self[of.class()?].ancestors.iter();
        Some(
            ancestors
                .find(|it| it.class() == Some(ancestor))?
                .with(&self.own_bindings(&of)),
        )
    }

    /// Returns the types that the variables of `class` stand for, in an object of the type `owner`.
    pub fn bindings(&self, owner: &Type, class: ClassId) -> Bindings {
        let ancestor = self.as_ancestor(owner, class);
        ancestor
            .map(|it| self.own_bindings(&it))
            .unwrap_or_default()
    }

    /// Returns `true` if `found` fits `wanted` with no boxing.
    pub fn is_subtype(&self, found: &Type, wanted: &Type) -> bool {
        match (found, wanted) {
            (Type::Refused, _) | (_, Type::Refused) => true,
            (Type::Primitive(found), Type::Primitive(wanted)) => found.widens_to(*wanted),
            _ if !found.is_reference() || !wanted.is_reference() => false,
            _ if found == wanted || *found == Type::Null => true,
            (Type::Variable(variable), _) => self.is_subtype(&self[*variable].bound, wanted),
            (Type::Array(found), Type::Array(wanted)) => {
                found.is_reference() && self.is_subtype(found, wanted)
            }
            (Type::Class(class, _), _) if self[*class].is_incomplete => true,
            (_, Type::Class(class, _)) => self
                .as_ancestor(found, *class)
                .is_some_and(|it| agree(&it, wanted)),
            _ => false,
        }
    }

    /// Returns the most exact type that values of both reference types have.
    pub fn common_type(&self, one: &Type, other: &Type) -> Type {
        if self.is_subtype(other, one) {
            return one.clone();
        } else if self.is_subtype(one, other) {
            return other.clone();
        }
        let class = self
            .class_type(one)
            .and_then(|it| it.class())
            .unwrap_or(OBJECT);
        let shared = |&it: &ClassId| it != OBJECT && self.as_ancestor(other, it).is_some();
        let ancestor = self.ancestors(class).find(shared).unwrap_or(OBJECT);
        let exact = self
            .as_ancestor(one, ancestor)
            .filter(|it| self.is_subtype(other, it));
        exact.unwrap_or(Type::raw(ancestor))
    }

    /// Returns `Integer` for `int`, and so on. Any other type is returned as it is.
    pub fn boxed(&self, of: &Type) -> Type {
        of.primitive()
            .map_or(of.clone(), |it| self.type_of(Known::box_of(it)))
    }

    /// Returns the primitive type of a value, which may be in a box.
    pub fn unboxed(&self, of: &Type) -> Option<Primitive> {
        of.primitive().or_else(|| {
            let class = self.class_type(of)?.class()?;
            PRIMITIVES
                .into_iter()
                .find(|&it| self.known(Known::box_of(it)) == class)
        })
    }

    /// Returns the field with this name that `class` declares or inherits.
    pub fn field_named(&self, class: ClassId, name: &str, user: Origin) -> Option<FieldId> {
        let mut fields = self
            .ancestors(class)
            .flat_map(|it| &self[it].fields)
            .copied();
        fields.find(|&it| {
            self[it].name == name && self.is_member(&self[it], self[it].class, class, user)
        })
    }

    /// Returns the methods that `owner` declares or inherits, without those that are overridden.
    pub fn methods_of(
        &self,
        owner: &Type,
        user: Origin,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Vec<MethodId> {
        let class = owner.class().unwrap_or(OBJECT);
        let mut found: Vec<MethodId> = Vec::new();
        for method in self.all_methods(class) {
            let symbol = &self[method];
            if is_wanted(symbol.name)
                && (symbol.name != CONSTRUCTOR || symbol.class == class)
                && self.is_member(symbol, symbol.class, class, user)
                && !found.iter().any(|&it| {
                    self[it].class != symbol.class && self.have_one_signature(it, method, class)
                })
            {
                found.push(method);
            }
        }
        found
    }

    /// Returns `true` if code from `user` sees a member of `declarer` as a member of its subclass `class`.
    fn is_member(
        &self,
        member: &impl Declared,
        declarer: ClassId,
        class: ClassId,
        user: Origin,
    ) -> bool {
        match self[declarer].origin {
            Origin::Library if user != Origin::Library => member.has("public"),
            _ => declarer == class || !member.has("private"),
        }
    }

    /// Returns `true` if two methods have the same name and parameters, as members of `class`.
    pub fn have_one_signature(&self, one: MethodId, other: MethodId, class: ClassId) -> bool {
        let erased = |method: MethodId, bindings: &Bindings| {
            let parameters = self[method].parameters.iter();
            Vec::from_iter(parameters.map(|it| it.with(bindings).when_written().erased()))
        };
        let as_member = |method: MethodId| {
            erased(
                method,
                &self.bindings(&self.own_type(class), self[method].class),
            )
        };
        self[one].name == self[other].name
            && (as_member(one) == as_member(other)
                || erased(one, &Vec::new()) == erased(other, &Vec::new()))
    }

    /// Returns the one abstract method of an interface that a lambda can implement.
    pub fn function_of(&self, interface: &Type) -> Option<MethodId> {
        let class = &self[interface.class()?];
        let mut methods = self.methods_of(interface, Origin::Library, |_| true);
        methods.retain(|&method| self[method].is_abstract);
        (class.kind == ClassKind::Interface && methods.len() == 1).then(|| methods[0])
    }
}

/// Returns `true` if two types are the same, except for type arguments that are not checked.
fn agree(one: &Type, other: &Type) -> bool {
    match (one, other) {
        (Type::Wildcard { .. } | Type::Refused, _) | (_, Type::Wildcard { .. } | Type::Refused) => {
            true
        }
        (Type::Class(one, ones), Type::Class(other, others)) => {
            one == other
                && ones
                    .iter()
                    .zip(others)
                    .all(|(one, other)| agree(one, other))
        }
        (Type::Array(one), Type::Array(other)) => agree(one, other),
        _ => one == other,
    }
}
