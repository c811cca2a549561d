//! Finding the variable that a name stands for, and reaching the objects around the current object.

use super::drafts::DraftKind;
use super::scope::Scope;
use super::symbols::{ClassKind, FieldId, Origin};
use super::types::Type;
use super::{Compiled, Compiler, Typed};
use crate::labs::language::class::Known;
use crate::labs::language::code::Instruction;
use crate::labs::language::error::{SourceError, SourceSpan};
use crate::labs::language::syntax::tree::{Expression, ExpressionKind, TypeName};
use crate::labs::language::value::{ClassId, STATICS};

pub(super) enum Named {
    Local(usize),
    /// A local of `outer_scopes[scope]`, in which the lambda or anonymous class `by` is made.
    Captured {
        scope: usize,
        slot: usize,
        by: ClassId,
    },
    /// A field, which is a member of the class `of`.
    Field {
        field: FieldId,
        of: ClassId,
    },
}

impl<'a> Compiler<'a> {
    pub(super) fn variable_named(&self, name: &str) -> Option<Named> {
        if let Some(slot) = self.scope.slot_of(name) {
            return Some(Named::Local(slot));
        }
        let field_of = |of| {
            Some(Named::Field {
                field: self.symbols.field_named(of, name, self.origin())?,
                of,
            })
        };
        for class in self.symbols.outwards(self.scope.class) {
            let symbol = &self.symbols[class];
            if let Some(found) = field_of(class).filter(|_| symbol.kind != ClassKind::Lambda) {
                return Some(found);
            }
            let is_its_maker =
                |scope: &Scope| scope.method.is_some() && scope.method == symbol.outer_method;
            if let Some(scope) = self.outer_scopes.iter().rposition(is_its_maker)
                && let Some(slot) = self.outer_scopes[scope].slot_of(name)
            {
                return Some(Named::Captured {
                    scope,
                    slot,
                    by: class,
                });
            }
        }
        self.imported_classes(name).into_iter().find_map(field_of)
    }

    /// Returns the classes whose static member `name` can be used with no class before it.
    pub(super) fn imported_classes(&self, name: &str) -> Vec<ClassId> {
        let imports = self
            .file()
            .static_imports
            .iter()
            .filter(|it| it.member == name || it.member == "*");
        let built_in = match self.origin() {
            Origin::Library => Known::Primitives,
            _ => Known::Life,
        };
        let imported = imports.filter_map(|import| self.class_named(import.class));
        imported.chain([self.symbols.known(built_in)]).collect()
    }

    /// Returns the class that the expression before a dot names, unless that expression is a value.
    pub(super) fn class_before_dot(&self, object: &Expression<'a>) -> Compiled<Option<ClassId>> {
        match &*object.kind {
            ExpressionKind::JdkClass(name) => self
                .visible_library_class(name.text)
                .map(Some)
                .ok_or_else(|| self.unknown_class(name)),
            ExpressionKind::Name(name) if self.variable_named(name.text).is_none() => {
                match self.class_named(name.text) {
                    None if name.text.starts_with(char::is_uppercase)
                        && name.text.contains(char::is_lowercase) =>
                    {
                        Err(self.unknown_class(name))
                    }
                    class => Ok(class),
                }
            }
            ExpressionKind::Member { object, name } => {
                let outer = self.class_before_dot(object)?;
                let outer = outer.filter(|&it| {
                    self.symbols
                        .field_named(it, name.text, self.origin())
                        .is_none()
                });
                Ok(outer.and_then(|it| self.member_class(it, name.text)))
            }
            _ => Ok(None),
        }
    }

    /// Returns the class that `this` belongs to. A lambda has no `this` of its own.
    pub(super) fn class_of_this(&self) -> ClassId {
        let mut classes = self.symbols.outwards(self.scope.class);
        classes
            .find(|&it| self.symbols[it].kind != ClassKind::Lambda)
            .unwrap_or(self.root)
    }

    /// Compiles `this`, or `Outer.this`.
    pub(super) fn this(
        &mut self,
        written: Option<&TypeName<'a>>,
        span: &SourceSpan,
    ) -> Compiled<Typed> {
        let class = match written.map(|it| self.resolve(it)) {
            Some(Type::Class(class, _)) => class,
            Some(_) => return Ok(Type::Refused.into()),
            None => self.class_of_this(),
        };
        self.push_this(class, span)?;
        Ok(if self.lab_class == Some(class) {
            Type::OBJECT
        } else {
            self.symbols.own_type(class)
        }
        .into())
    }

    /// Returns `true` if `STATICS` is the only object of `class`.
    pub(super) fn is_a_singleton(&self, class: ClassId) -> bool {
        class == self.root || Some(class) == self.lab_class
    }

    /// Like `push_enclosing`, for an object that is passed to other code.
    pub(super) fn push_this(&mut self, class: ClassId, span: &SourceSpan) -> Compiled {
        if class == self.scope.class && self.is_in_a_constructor() {
            self.scope.has_leaked_this = true;
            self.symbols[class].leaks_this = true;
        }
        self.push_enclosing(class, span)
    }

    /// Emits code that pushes the current object, or the object of the outer class `wanted`.
    pub(super) fn push_enclosing(&mut self, wanted: ClassId, span: &SourceSpan) -> Compiled {
        if self.is_a_singleton(wanted) {
            self.push(STATICS);
            return Ok(());
        }
        let inner = Vec::from_iter(
            self.symbols
                .outwards(self.scope.class)
                .take_while(|&it| it != wanted),
        );
        if self.is_in_static_code() || inner.iter().any(|&it| !self.symbols[it].has_outer_object) {
            let problem = format!(
                "this needs an object of {}, and the code here has none",
                self.symbols[wanted].name
            );
            return Err(SourceError::new(
                span,
                problem,
                "put an object and a dot before it. Or make the field or method `static`, but then all objects share one copy of the field, or one monitor",
            ));
        }
        self.emit(Instruction::GetLocal(0));
        for class in inner {
            let field = self.outer_field(class);
            self.draft(DraftKind::GetField(field));
        }
        Ok(())
    }

    /// Returns the hidden field in which an object of `class` keeps its outer object.
    pub(super) fn outer_field(&mut self, class: ClassId) -> FieldId {
        let known = self.symbols[class].outer_field;
        let field = known.unwrap_or_else(|| self.symbols.add_field(class, Type::OBJECT, false));
        *self.symbols[class].outer_field.insert(field)
    }

    /// Returns the hidden field in which an object of `class` keeps its copy of the local in `slot`.
    pub(super) fn field_for_capture(&mut self, class: ClassId, slot: usize) -> FieldId {
        if let Some(&(_, field)) = self.symbols[class]
            .captures
            .iter()
            .find(|(it, _)| *it == slot)
        {
            return field;
        }
        let field = self.symbols.add_field(class, Type::OBJECT, false);
        self.symbols[class].captures.push((slot, field));
        field
    }
}
