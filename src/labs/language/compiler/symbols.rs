//! The tables of classes, fields, methods and type variables.

use std::collections::HashMap;
use std::ops::{Index, IndexMut};

use super::drafts::Code;
use super::types::{OBJECT, Type};
use crate::labs::language::class::{Known, ThreadName};
use crate::labs::language::error::SourceSpan;
use crate::labs::language::syntax::SourceFile;
use crate::labs::language::syntax::tree::{
    ClassDeclaration, Member, MethodDeclaration, Modifiers, Variable,
};
use crate::labs::language::value::{ClassId, Value};

/// The name of every constructor. No method can have this name.
pub(super) const CONSTRUCTOR: &str = "new";

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct FieldId(pub usize);

/// An index into both `Symbols::methods` and `Program::methods`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct MethodId(pub usize);

#[derive(Clone, Copy, PartialEq)]
pub(super) struct VariableId(pub usize);

/// The file that a class comes from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Origin {
    Own,
    Lab,
    Library,
}

#[derive(Default)]
pub(super) struct Symbols<'a> {
    pub classes: Vec<ClassSymbol<'a>>,
    pub fields: Vec<FieldSymbol<'a>>,
    pub methods: Vec<MethodSymbol<'a>>,
    pub variables: Vec<TypeVariable<'a>>,
    /// The classes that have a name, by their origin, the class around them, and that name.
    pub named: HashMap<(Origin, Option<ClassId>, &'a str), ClassId>,
    /// The static fields that the program has a use for.
    pub statics: Vec<FieldId>,
}

#[derive(Clone, PartialEq)]
pub(super) enum ClassKind {
    Class,
    Interface,
    Enum,
    Anonymous,
    Lambda,
    Array(Type),
}

pub(super) struct ClassSymbol<'a> {
    pub name: String,
    pub full_name: String,
    pub kind: ClassKind,
    pub origin: Origin,
    pub file: &'a SourceFile<'a>,
    /// The place at which to report a mistake in the class as a whole.
    pub span: SourceSpan,
    pub declaration: Option<&'a ClassDeclaration<'a>>,
    pub members: &'a [Member<'a>],
    pub outer: Option<ClassId>,
    /// The method around a lambda or an anonymous class.
    pub outer_method: Option<MethodId>,
    /// `true` if each object belongs to an object of the class `outer`.
    pub has_outer_object: bool,
    pub type_parameters: Vec<VariableId>,
    pub superclass: Option<ClassId>,
    /// This class and all its supertypes. Classes come before interfaces, and a subtype before its supertypes.
    pub ancestors: Vec<Type>,
    /// `true` if a supertype was refused, so that the class may have members which we do not know.
    pub is_incomplete: bool,
    pub has_declared_members: bool,
    /// The fields and methods that the class itself declares.
    pub fields: Vec<FieldId>,
    pub methods: Vec<MethodId>,
    /// The fields of an object, including inherited and hidden fields.
    pub layout: Vec<FieldId>,
    pub outer_field: Option<FieldId>,
    /// The slots of the locals that a lambda or an anonymous class uses, each with the field for its copy.
    pub captures: Vec<(usize, FieldId)>,
    /// `true` if a constructor lets other code see its object.
    pub leaks_this: bool,
    /// The method that runs the static initialisers.
    pub set_up: Option<MethodId>,
    pub thread_name: Option<ThreadName>,
}

pub(super) struct FieldSymbol<'a> {
    pub name: &'a str,
    pub class: ClassId,
    pub value_type: Type,
    /// `None` for a field that the compiler has made.
    pub declaration: Option<&'a Variable<'a>>,
    pub is_static: bool,
    pub is_final: bool,
    /// `None` until the compiler has looked for a constant value.
    pub constant: Option<Option<Value>>,
    pub is_assigned: bool,
    /// `true` if the field may be assigned after other threads can see it.
    pub is_assigned_late: bool,
    /// For a static field of the library or the lab, the method that gives the field its first value.
    pub initialiser: Option<MethodId>,
}

#[derive(Default)]
pub(super) struct MethodSymbol<'a> {
    pub name: &'a str,
    pub class: ClassId,
    /// `None` for a method that the compiler has made.
    pub declaration: Option<&'a MethodDeclaration<'a>>,
    pub type_parameters: Vec<VariableId>,
    pub parameters: Vec<Type>,
    pub result: Type,
    pub is_static: bool,
    pub is_abstract: bool,
    /// `None` until the compiler begins on the method's body.
    pub code: Option<Code>,
}

pub(super) struct TypeVariable<'a> {
    pub name: &'a str,
    pub bound: Type,
}

macro_rules! table {
    ($id:ty, $symbol:ident, $table:ident) => {
        impl<'a> Index<$id> for Symbols<'a> {
            type Output = $symbol<'a>;

            fn index(&self, id: $id) -> &$symbol<'a> {
                &self.$table[usize::from(id.0)]
            }
        }

        impl<'a> IndexMut<$id> for Symbols<'a> {
            fn index_mut(&mut self, id: $id) -> &mut $symbol<'a> {
                &mut self.$table[usize::from(id.0)]
            }
        }
    };
}

table!(ClassId, ClassSymbol, classes);
table!(FieldId, FieldSymbol, fields);
table!(MethodId, MethodSymbol, methods);
table!(VariableId, TypeVariable, variables);

impl<'a> Symbols<'a> {
    pub fn class_ids(&self) -> impl Iterator<Item = ClassId> + use<> {
        (0..self.classes.len() as u16).map(ClassId)
    }

    pub fn add_class(
        &mut self,
        kind: ClassKind,
        origin: Origin,
        file: &'a SourceFile<'a>,
    ) -> ClassId {
        self.classes.push(ClassSymbol {
            name: String::new(),
            full_name: String::new(),
            kind,
            origin,
            file,
            span: 0..0,
            declaration: None,
            members: &[],
            outer: None,
            outer_method: None,
            has_outer_object: false,
            type_parameters: Vec::new(),
            superclass: None,
            ancestors: Vec::new(),
            is_incomplete: false,
            has_declared_members: false,
            fields: Vec::new(),
            methods: Vec::new(),
            layout: Vec::new(),
            outer_field: None,
            captures: Vec::new(),
            leaks_this: false,
            set_up: None,
            thread_name: None,
        });
        ClassId(self.classes.len() as u16 - 1)
    }

    /// Adds a final field that no program can name.
    pub fn add_field(&mut self, class: ClassId, value_type: Type, is_static: bool) -> FieldId {
        let field = FieldId(self.fields.len());
        self.fields.push(FieldSymbol {
            name: "",
            class,
            value_type,
            declaration: None,
            is_static,
            is_final: true,
            constant: None,
            is_assigned: false,
            is_assigned_late: false,
            initialiser: None,
        });
        if !is_static {
            self[class].layout.push(field);
        }
        field
    }

    pub fn add_method(&mut self, method: MethodSymbol<'a>) -> MethodId {
        self.methods.push(method);
        MethodId(self.methods.len() - 1)
    }

    /// Adds a static method that no program can name.
    pub fn add_hidden_method(&mut self, class: ClassId, parameters: Vec<Type>) -> MethodId {
        self.add_method(MethodSymbol {
            class,
            parameters,
            is_static: true,
            ..MethodSymbol::default()
        })
    }

    pub fn library_class(&self, name: &'a str) -> Option<ClassId> {
        self.named.get(&(Origin::Library, None, name)).copied()
    }

    pub fn known(&self, class: Known) -> ClassId {
        self.library_class(class.into())
            .expect("the library has each known class")
    }

    pub fn type_of(&self, class: Known) -> Type {
        Type::raw(self.known(class))
    }

    /// Returns the first method of `class` that has this name.
    pub fn known_method(&self, class: Known, name: &str) -> MethodId {
        let mut methods = self[self.known(class)].methods.iter().copied();
        methods
            .find(|&it| self[it].name == name)
            .expect("the library has this method")
    }

    /// Returns the type of `this` in `class`.
    pub fn own_type(&self, class: ClassId) -> Type {
        let parameters = self[class].type_parameters.iter();
        Type::Class(class, parameters.map(|&it| Type::Variable(it)).collect())
    }

    /// Returns `class`, and then each class around it.
    pub fn outwards(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |&inner| self[inner].outer)
    }

    /// Returns the class that an object of this type has at run time.
    pub fn run_time_class(&mut self, of: &Type) -> ClassId {
        let Type::Array(element) = of.erased() else {
            return of.class().unwrap_or(OBJECT);
        };
        let kind = ClassKind::Array((*element).clone());
        if let Some(class) = self.class_ids().find(|&it| self[it].kind == kind) {
            return class;
        }
        let code = match element.primitive() {
            Some(primitive) => primitive.letter().to_string(),
            None => match (self.run_time_class(&element), element.element()) {
                (inner, Some(_)) => self[inner].full_name.clone(),
                (inner, None) => format!("L{};", self[inner].full_name),
            },
        };
        let class = self.add_class(kind, Origin::Library, self[OBJECT].file);
        self[class].name = self.written(&of.erased());
        self[class].full_name = format!("[{code}");
        self[class].ancestors = vec![Type::raw(class), Type::OBJECT];
        class
    }

    /// Returns a type as it is written in Java.
    pub fn written(&self, shown: &Type) -> String {
        match shown {
            Type::Void => "void".to_owned(),
            Type::Null => "null".to_owned(),
            Type::Refused => "?".to_owned(),
            Type::Primitive(primitive) => primitive.to_string(),
            Type::Class(class, arguments) if arguments.is_empty() => self[*class].name.clone(),
            Type::Class(class, arguments) => {
                format!("{}<{}>", self[*class].name, self.listed(arguments))
            }
            Type::Array(element) => self.written(element) + "[]",
            Type::Variable(variable) => self[*variable].name.to_owned(),
            Type::Wildcard { bound, .. } => self.written(bound),
        }
    }

    pub fn listed(&self, types: &[Type]) -> String {
        Vec::from_iter(types.iter().map(|it| self.written(it))).join(", ")
    }
}

/// A class, a field or a method, which may have modifiers.
pub(super) trait Declared {
    fn modifiers(&self) -> Option<&Modifiers<'_>>;

    fn has(&self, word: &str) -> bool {
        self.modifiers()
            .is_some_and(|modifiers| modifiers.has(word))
    }
}

impl Declared for ClassSymbol<'_> {
    fn modifiers(&self) -> Option<&Modifiers<'_>> {
        Some(&self.declaration?.modifiers)
    }
}

impl Declared for FieldSymbol<'_> {
    fn modifiers(&self) -> Option<&Modifiers<'_>> {
        Some(&self.declaration?.modifiers)
    }
}

impl Declared for MethodSymbol<'_> {
    fn modifiers(&self) -> Option<&Modifiers<'_>> {
        Some(&self.declaration?.modifiers)
    }
}
