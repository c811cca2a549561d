//! Finding the type or the class that a name stands for.

use super::symbols::{Declared, Origin, TypeVariable, VariableId};
use super::types::Type;
use super::{Compiled, Compiler};
use crate::labs::language::error::SourceError;
use crate::labs::language::syntax::tree::{Name, TypeName, TypeParameter, Wildcard};
use crate::labs::language::value::ClassId;
use crate::words::plural;

impl<'a> Compiler<'a> {
    /// Returns the type that is written, or reports a mistake and returns `Refused`.
    pub(super) fn resolve(&mut self, written: &TypeName<'a>) -> Type {
        let base = self.base_type(written);
        let mut resolved = self.or_refused(base);
        if resolved == Type::Refused {
            // The type arguments may hold more that is refused.
            written
                .arguments
                .iter()
                .flatten()
                .for_each(|it| _ = self.resolve(it));
            return resolved;
        }
        if let Type::Class(class, _) = resolved {
            resolved = self.with_arguments(class, written);
        }
        for _ in 0..written.dimensions {
            resolved = resolved.array();
        }
        match written.wildcard {
            None => resolved,
            Some(wildcard) => Type::Wildcard {
                bound: Box::new(resolved),
                is_super: wildcard == Wildcard::Super,
            },
        }
    }

    fn base_type(&self, written: &TypeName<'a>) -> Compiled<Type> {
        let (first, inner_names) = (&written.path[0], &written.path[1..]);
        if let Ok(primitive) = first.text.parse() {
            return Ok(Type::Primitive(primitive));
        }
        if let Some(variable) = self
            .type_variable_named(first.text)
            .filter(|_| inner_names.is_empty())
        {
            return Ok(Type::Variable(variable));
        }
        let outermost = match written.is_of_the_jdk {
            true => self.visible_library_class(first.text),
            false => self.class_named(first.text),
        };
        let mut class = outermost.ok_or_else(|| self.unknown_class(first))?;
        for name in inner_names {
            class = self.inner_class(class, name)?;
        }
        Ok(Type::raw(class))
    }

    pub(super) fn with_arguments(&mut self, class: ClassId, written: &TypeName<'a>) -> Type {
        let mut arguments = Vec::new();
        for argument in written.arguments.iter().flatten() {
            let mut resolved = self.resolve(argument);
            if resolved.primitive().is_some() {
                resolved = self.symbols.boxed(&resolved);
                let advice = format!("write `{}`", self.symbols.written(&resolved));
                self.complain(&argument.span, "a type argument must be a class", advice);
            }
            arguments.push(resolved);
        }
        let wanted = self.symbols[class].type_parameters.len();
        if !arguments.is_empty() && arguments.len() != wanted {
            let problem = format!(
                "`{}` takes {}",
                self.symbols[class].name,
                plural(wanted as u64, "type argument")
            );
            self.complain(
                &written.span,
                problem,
                "correct the part between `<` and `>`",
            );
            arguments.clear();
        }
        Type::Class(class, arguments)
    }

    fn type_variable_named(&self, name: &str) -> Option<VariableId> {
        let mut method = self.scope.method;
        for class in self.symbols.outwards(self.scope.class) {
            let of_the_method = method
                .iter()
                .flat_map(|&it| &self.symbols[it].type_parameters);
            let mut variables = of_the_method.chain(&self.symbols[class].type_parameters);
            if let Some(&found) = variables.find(|&&it| self.symbols[it].name == name) {
                return Some(found);
            }
            method = self.symbols[class].outer_method;
        }
        None
    }

    /// Returns the class that a simple name stands for here.
    pub(super) fn class_named(&self, name: &'a str) -> Option<ClassId> {
        let from = |class: ClassId| {
            let top_level = self
                .symbols
                .named
                .get(&(self.symbols[class].origin, None, name));
            let inner = self
                .symbols
                .outwards(class)
                .find_map(|it| self.member_class(it, name));
            inner.or(top_level.copied())
        };
        // The lab's `check` looks at the repair's objects, so it needs the repair's classes.
        let of_the_repair = (self.origin() == Origin::Lab)
            .then(|| from(self.main_class))
            .flatten();
        of_the_repair
            .or_else(|| from(self.scope.class))
            .or_else(|| self.visible_library_class(name))
    }

    pub(super) fn visible_library_class(&self, name: &'a str) -> Option<ClassId> {
        self.symbols
            .library_class(name)
            .filter(|&class| self.can_see(class))
    }

    fn can_see(&self, class: ClassId) -> bool {
        let symbol = &self.symbols[class];
        symbol.origin != Origin::Library || self.origin() == Origin::Library || symbol.has("public")
    }

    /// Returns the class with this name that `outer` declares or inherits.
    pub(super) fn member_class(&self, outer: ClassId, name: &'a str) -> Option<ClassId> {
        let inside = |it: ClassId| {
            self.symbols
                .named
                .get(&(self.symbols[it].origin, Some(it), name))
                .copied()
        };
        let found = inside(outer).or_else(|| self.symbols.ancestors(outer).find_map(inside));
        found.filter(|&class| self.can_see(class))
    }

    pub(super) fn inner_class(
        &self,
        outer: ClassId,
        name: &Name<'a>,
    ) -> Result<ClassId, SourceError> {
        let found = self.member_class(outer, name.text);
        found.ok_or_else(|| self.unknown_member(&Type::raw(outer), name, "class"))
    }

    pub(super) fn add_type_variables(&mut self, written: &[TypeParameter<'a>]) -> Vec<VariableId> {
        let add = |parameter: &TypeParameter<'a>| {
            let (name, bound) = (parameter.name.text, Type::OBJECT);
            self.symbols.variables.push(TypeVariable { name, bound });
            VariableId(self.symbols.variables.len() - 1)
        };
        written.iter().map(add).collect()
    }

    pub(super) fn declare_bounds(
        &mut self,
        variables: &[VariableId],
        written: &[TypeParameter<'a>],
    ) {
        for (&variable, parameter) in variables.iter().zip(written) {
            match parameter.bound.as_ref().map(|bound| self.resolve(bound)) {
                Some(bound @ (Type::Class(..) | Type::Refused)) => {
                    self.symbols[variable].bound = bound
                }
                // Only an earlier variable is taken as a bound, so that bounds cannot form a cycle.
                Some(Type::Variable(other)) if other.0 < variable.0 => {
                    self.symbols[variable].bound = Type::Variable(other)
                }
                _ => {}
            }
        }
    }
}
