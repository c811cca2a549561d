//! Entering the classes of the library, the program and the lab in the tables, with their supertypes.

use std::cmp::Reverse;

use super::Compiler;
use super::symbols::{ClassKind, Declared, Origin};
use super::types::{OBJECT, Type};
use crate::labs::language::class::Known;
use crate::labs::language::error::{SourceError, SourceSpan};
use crate::labs::language::library::LIBRARY;
use crate::labs::language::limits;
use crate::labs::language::syntax::SourceFile;
use crate::labs::language::syntax::tree::{ClassDeclaration, ClassKeyword, Member};
use crate::labs::language::value::ClassId;

impl<'a> Compiler<'a> {
    pub(super) fn declare_files(
        &mut self,
        own: &'a SourceFile<'a>,
        lab: Option<&'a SourceFile<'a>>,
    ) {
        for (package, file) in LIBRARY.iter() {
            self.add_classes(
                &file.members,
                None,
                &format!("{package}."),
                (Origin::Library, file),
            );
        }
        let implicit = self.add_file(own, Origin::Own);
        self.choose_main_class(implicit);
        if let Some(lab) = lab {
            self.program.is_a_repair = true;
            self.add_file(lab, Origin::Lab);
            self.lab_class = self.class_with_check(Origin::Lab);
        }
        for class in self.symbols.class_ids() {
            self.declare_supertypes(class, &mut Vec::new());
        }
        for class in self.symbols.class_ids() {
            self.declare_members(class);
        }
    }

    /// Adds a file's classes. Returns a class with no name, which has any fields and methods that stand
    /// outside every class.
    fn add_file(&mut self, file: &'a SourceFile<'a>, origin: Origin) -> ClassId {
        let implicit = self.symbols.add_class(ClassKind::Class, origin, file);
        self.symbols[implicit].name = "Program".to_owned();
        self.symbols[implicit].full_name = "Program".to_owned();
        let outer = file.is_the_inside_of_a_class().then_some(implicit);
        if outer.is_some() {
            self.symbols[implicit].members = &file.members;
        }
        let package = file.tokens_in(&file.package).iter().skip(1);
        let prefix = String::from_iter(package.map(|token| token.text)).replace(';', ".");
        self.add_classes(&file.members, outer, &prefix, (origin, file));
        implicit
    }

    /// Adds the classes among `members`. `prefix` is the start of their full names.
    fn add_classes(
        &mut self,
        members: &'a [Member<'a>],
        outer: Option<ClassId>,
        prefix: &str,
        source: (Origin, &'a SourceFile<'a>),
    ) {
        for member in members {
            let Member::Class(declaration) = member else {
                continue;
            };
            let class = self.add_class(declaration, outer, source);
            let full_name = format!("{prefix}{}", declaration.name.text);
            self.add_classes(
                &declaration.members,
                Some(class),
                &format!("{full_name}$"),
                source,
            );
            self.symbols[class].full_name = full_name;
        }
    }

    fn add_class(
        &mut self,
        declaration: &'a ClassDeclaration<'a>,
        outer: Option<ClassId>,
        (origin, file): (Origin, &'a SourceFile<'a>),
    ) -> ClassId {
        let name = &declaration.name;
        let kind = match declaration.keyword {
            ClassKeyword::Class => ClassKind::Class,
            ClassKeyword::Interface => ClassKind::Interface,
            ClassKeyword::Enum => ClassKind::Enum,
        };
        let is_inner = kind == ClassKind::Class && !declaration.modifiers.has("static");
        let has_outer_object =
            is_inner && outer.is_some_and(|it| self.symbols[it].kind != ClassKind::Interface);
        let type_parameters = self.add_type_variables(&declaration.type_parameters);
        let class = self.symbols.add_class(kind, origin, file);
        let symbol = &mut self.symbols[class];
        symbol.name = name.text.to_owned();
        symbol.span = name.span.clone();
        symbol.declaration = Some(declaration);
        symbol.members = &declaration.members;
        symbol.outer = outer;
        symbol.has_outer_object = has_outer_object;
        symbol.type_parameters = type_parameters;
        if self
            .symbols
            .named
            .insert((origin, outer, name.text), class)
            .is_some()
        {
            let problem = format!("there is already a class called `{}`", name.text);
            self.errors.push(SourceError::new(
                &name.span,
                problem,
                "delete one, or rename it",
            ));
        }
        class
    }

    /// Finds the ancestors of `class`. `subclasses` are the classes that are waiting for the result.
    fn declare_supertypes(&mut self, class: ClassId, subclasses: &mut Vec<ClassId>) {
        if !self.symbols[class].ancestors.is_empty() {
            return;
        }
        let mut supertypes = Vec::new();
        if let Some(declaration) = self.symbols[class].declaration {
            subclasses.push(class);
            self.inside(class, None, |compiler| {
                compiler.declare_bounds(
                    &compiler.symbols[class].type_parameters.clone(),
                    &declaration.type_parameters,
                );
                for written in &declaration.supertypes {
                    let parent = compiler.resolve(written);
                    supertypes.push(compiler.checked_supertype(parent, &written.span, subclasses));
                }
            });
            subclasses.pop();
        }
        if self.symbols[class].kind == ClassKind::Enum {
            supertypes.push(Type::Class(
                self.symbols.known(Known::Enum),
                vec![Type::raw(class)],
            ));
        }
        self.set_supertypes(class, supertypes);
    }

    /// Returns `parent`, or `Refused` if a class of the current origin cannot extend it.
    pub(super) fn checked_supertype(
        &mut self,
        parent: Type,
        span: &SourceSpan,
        subclasses: &mut Vec<ClassId>,
    ) -> Type {
        let written = self.symbols.written(&parent.erased());
        let error = match parent.class() {
            _ if parent == Type::Refused => return parent,
            Some(class) if subclasses.contains(&class) => SourceError::new(
                span,
                format!("`{written}` extends itself"),
                "delete one `extends`",
            ),
            Some(class)
                if self.is_closed(class) && self.symbols[class].origin == Origin::Library =>
            {
                SourceError::not_taken(
                    span,
                    &format!("a class of your own that is a `{written}`"),
                    format!("keep a {written} in a field, and call its methods"),
                )
            }
            Some(class) if !self.is_closed(class) => {
                if subclasses.len() <= limits::ANCESTORS {
                    self.declare_supertypes(class, subclasses);
                }
                if (1..limits::ANCESTORS).contains(&self.symbols[class].ancestors.len()) {
                    return parent;
                }
                let problem = format!(
                    "a class passes the limit of {} supertypes",
                    limits::ANCESTORS
                );
                SourceError::new(&(0..0), problem, "use fewer")
            }
            _ => SourceError::new(
                span,
                format!("`{written}` cannot be extended"),
                "name a class that is not final, or an interface",
            ),
        };
        self.or_refused(Err(error))
    }

    fn is_closed(&self, class: ClassId) -> bool {
        let symbol = &self.symbols[class];
        let is_sealed = symbol.origin == Origin::Library
            && self.origin() != Origin::Library
            && symbol.has("sealed");
        is_sealed || symbol.has("final") || symbol.kind == ClassKind::Enum || class == self.root
    }

    /// Records the direct supertypes of `class`, whose own ancestors must be known.
    pub(super) fn set_supertypes(&mut self, class: ClassId, mut supertypes: Vec<Type>) {
        let is_an_interface =
            |compiler: &Self, class: ClassId| compiler.symbols[class].kind == ClassKind::Interface;
        let classes = supertypes.iter().filter_map(Type::class);
        let superclasses = Vec::from_iter(classes.filter(|&it| !is_an_interface(self, it)));
        if superclasses.len() > usize::from(!is_an_interface(self, class)) {
            let advice = "a class extends one class, and an interface extends only interfaces";
            self.errors.push(SourceError::new(
                &self.symbols[class].span,
                "this extends too many classes",
                advice,
            ));
        }
        self.symbols[class].superclass = superclasses
            .first()
            .copied()
            .or((class != OBJECT).then_some(OBJECT));
        supertypes.push(Type::OBJECT);

        let mut ancestors: Vec<Type> = Vec::new();
        for parent in &supertypes {
            let Some(parent_class) = parent.class().map(|it| &self.symbols[it]) else {
                self.symbols[class].is_incomplete = true;
                continue;
            };
            let bindings = self.symbols.own_bindings(parent);
            for ancestor in &parent_class.ancestors {
                if ancestors.iter().all(|it| it.class() != ancestor.class()) {
                    ancestors.push(ancestor.with(&bindings).within_limit());
                }
            }
            self.symbols[class].is_incomplete |= parent_class.is_incomplete;
        }
        // A subtype has more ancestors than any of its supertypes.
        ancestors.sort_by_key(|it| {
            it.class()
                .map(|it| Reverse(self.symbols[it].ancestors.len()))
        });
        ancestors.insert(0, self.symbols.own_type(class));
        ancestors.sort_by_key(|it| it.class().map(|it| is_an_interface(self, it)));
        self.symbols[class].ancestors = ancestors;
    }
}
