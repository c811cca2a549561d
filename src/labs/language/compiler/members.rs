//! Entering a class's fields and methods in the tables, and checking them against its supertypes.

use super::Compiler;
use super::symbols::{CONSTRUCTOR, ClassKind, Declared, MethodId, MethodSymbol, Origin};
use super::types::Type;
use crate::labs::language::error::SourceError;
use crate::labs::language::syntax::tree::{Member, MethodDeclaration, Variable};
use crate::labs::language::value::ClassId;

impl<'a> Compiler<'a> {
    pub(super) fn declare_members(&mut self, class: ClassId) {
        if std::mem::replace(&mut self.symbols[class].has_declared_members, true) {
            return;
        }
        if let Some(superclass) = self.symbols[class].superclass {
            self.declare_members(superclass);
            self.symbols[class].layout = self.symbols[superclass].layout.clone();
        }
        self.inside(class, None, |compiler| {
            for member in compiler.symbols[class].members {
                match member {
                    Member::Fields(fields) => {
                        fields.iter().for_each(|it| compiler.declare_field(it))
                    }
                    Member::Method(method) => compiler.declare_method(method),
                    Member::Class(inner)
                        if compiler.symbols[class].kind == ClassKind::Anonymous =>
                    {
                        compiler.report(SourceError::not_taken(
                            &inner.name.span,
                            "a class inside an anonymous class",
                            "move it out",
                        ));
                    }
                    Member::Class(_) | Member::Initialiser { .. } => {}
                }
            }
        });
        let symbol = &self.symbols[class];
        // An anonymous class has no subclass, so it gets a field for its outer object only if it needs one.
        if symbol.has_outer_object
            && symbol.declaration.is_some()
            && !symbol.outer.is_some_and(|it| self.is_a_singleton(it))
        {
            self.outer_field(class);
        }
        let symbol = &self.symbols[class];
        let has_a_constructor = symbol
            .methods
            .iter()
            .any(|&it| self.symbols[it].name == CONSTRUCTOR);
        if !has_a_constructor && symbol.kind != ClassKind::Interface {
            let name = CONSTRUCTOR;
            let method = self.symbols.add_method(MethodSymbol {
                name,
                class,
                ..MethodSymbol::default()
            });
            self.symbols[class].methods.push(method);
        }
    }

    fn declare_field(&mut self, variable: &'a Variable<'a>) {
        let (class, name) = (self.scope.class, &variable.name);
        if self.symbols[class]
            .fields
            .iter()
            .any(|&it| self.symbols[it].name == name.text)
        {
            let problem = format!("there is already a field called `{}`", name.text);
            self.complain(&name.span, problem, "delete one, or rename it");
        }
        if variable.modifiers.has("synchronized") {
            let advice = "`synchronized` is for methods and blocks; use the field only inside blocks on the same object, and keep a read and its write in one block";
            self.complain(&name.span, "a field cannot be `synchronized`", advice);
        }
        let is_in_an_interface = self.symbols[class].kind == ClassKind::Interface;
        let is_static =
            variable.modifiers.has("static") || is_in_an_interface || self.lab_class == Some(class);
        let value_type = self.resolve(&variable.type_name);
        let field = self.symbols.add_field(class, value_type, is_static);
        let symbol = &mut self.symbols[field];
        symbol.name = name.text;
        symbol.declaration = Some(variable);
        symbol.is_final = variable.modifiers.has("final") || is_in_an_interface;
        self.symbols[class].fields.push(field);
    }

    fn declare_method(&mut self, declaration: &'a MethodDeclaration<'a>) {
        let class = self.scope.class;
        let type_parameters = self.add_type_variables(&declaration.type_parameters);
        let is_native = declaration.modifiers.has("native") && self.origin() == Origin::Library;
        let method = self.symbols.add_method(MethodSymbol {
            name: declaration
                .result
                .as_ref()
                .map_or(CONSTRUCTOR, |_| declaration.name.text),
            class,
            declaration: Some(declaration),
            type_parameters: type_parameters.clone(),
            is_static: declaration.result.is_some()
                && (declaration.modifiers.has("static") || self.lab_class == Some(class)),
            is_abstract: declaration.body.is_none() && !is_native,
            ..MethodSymbol::default()
        });
        self.inside(class, Some(method), |compiler| {
            compiler.declare_bounds(&type_parameters, &declaration.type_parameters);
            let parameters = declaration
                .parameters
                .iter()
                .map(|it| compiler.resolve(&it.type_name))
                .collect();
            compiler.symbols[method].parameters = parameters;
            if let Some(result) = declaration.result.as_ref().filter(|it| !it.is_void()) {
                compiler.symbols[method].result = compiler.resolve(result);
            }
        });
        self.symbols[class].methods.push(method);
    }

    /// Makes the checks on a class of the program that need every class to have been declared.
    pub(super) fn check_members(&mut self, class: ClassId) {
        self.inside(class, None, |compiler| {
            for method in compiler.symbols[class].methods.clone() {
                compiler.check_method(method);
            }
            let symbol = &compiler.symbols[class];
            if symbol.kind != ClassKind::Interface
                && !symbol.has("abstract")
                && !symbol.is_incomplete
            {
                compiler.check_nothing_is_abstract(class);
            }
        });
    }

    fn check_method(&mut self, method: MethodId) {
        let symbol = &self.symbols[method];
        let (class, Some(declaration)) = (symbol.class, symbol.declaration) else {
            return;
        };
        let (span, heading) = (&declaration.name.span, self.heading(method));
        if symbol.is_abstract
            && (symbol.is_static || symbol.has("private") || symbol.name == CONSTRUCTOR)
        {
            return self.complain(
                span,
                format!("{heading} has no body"),
                "write one, between `{` and `}`",
            );
        }
        if symbol.parameters.contains(&Type::Refused) {
            return;
        }
        let alike = self
            .symbols
            .all_methods(class)
            .filter(|&it| it != method && self.symbols.have_one_signature(it, method, class));
        for other in Vec::from_iter(alike) {
            let inherited = &self.symbols[other];
            let owner = &self.symbols[inherited.class];
            let problem = if inherited.class == class && other.0 < method.0 {
                format!("there is already a method {heading}")
            } else if inherited.class == class
                || symbol.name == CONSTRUCTOR
                || !self.can_override(class, other)
            {
                continue;
            } else if inherited.has("final")
                || (inherited.is_static != symbol.is_static && owner.kind != ClassKind::Interface)
            {
                format!(
                    "every {} already has a method {heading}, which this one cannot override",
                    owner.name
                )
            } else if !have_one_kind_of_result(symbol, inherited) {
                let result = self.symbols.written(&inherited.result);
                format!(
                    "every {} already has a method {heading}, whose result is {result}",
                    owner.name
                )
            } else {
                continue;
            };
            return self.complain(span, problem, "give this one another name");
        }
    }

    fn check_nothing_is_abstract(&mut self, class: ClassId) {
        let is_missing = |&it: &MethodId| {
            self.symbols[it].is_abstract && self.implementation(class, it).is_none()
        };
        let missing = self.symbols.all_methods(class).find(is_missing);
        if let Some(missing) = missing {
            let owner = &self.symbols[self.symbols[missing].class].name;
            let problem = format!(
                "this class has no body for the method {} of {owner}",
                self.heading(missing)
            );
            let span = self.symbols[class].span.clone();
            self.complain(
                &span,
                problem,
                "write that method, with just that name and those parameters",
            );
        }
    }

    /// Returns a method's heading for a message, such as `` `min(int, int)` ``.
    pub(super) fn heading(&self, method: MethodId) -> String {
        let symbol = &self.symbols[method];
        let name = match symbol.name {
            CONSTRUCTOR => &self.symbols[symbol.class].name,
            name => name,
        };
        format!("`{name}({})`", self.symbols.listed(&symbol.parameters))
    }
}

/// Returns `true` if both results are objects, or both are the same primitive type, or both are `void`.
pub(super) fn have_one_kind_of_result(one: &MethodSymbol, other: &MethodSymbol) -> bool {
    let (one, other) = (&one.result, &other.result);
    one == other
        || *one == Type::Refused
        || *other == Type::Refused
        || (one.is_reference() && other.is_reference())
}
