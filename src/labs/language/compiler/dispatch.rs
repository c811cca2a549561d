//! Finding the methods that a program needs, and the method that each call through an object runs.
//!
//! A call can run a class's method only if the program makes objects of that class. So most of the
//! library is never compiled.

use super::Compiler;
use super::drafts::DraftKind;
use super::members::have_one_kind_of_result;
use super::symbols::{CONSTRUCTOR, ClassKind, Declared, MethodId, Origin};
use super::types::Type;
use crate::labs::language::class::Known;
use crate::labs::language::code::{Instruction, LIBRARY_LINE};
use crate::labs::language::error::SourceError;
use crate::labs::language::limits;
use crate::labs::language::value::ClassId;

#[derive(Default)]
pub(super) struct Dispatch {
    /// The classes of which the program can make objects.
    pub classes: Vec<ClassId>,
    /// The methods that some `CallVirtual` names.
    methods: Vec<MethodId>,
}

impl Compiler<'_> {
    pub(super) fn need(&mut self, method: MethodId) {
        if self.symbols[method].code.is_none() {
            self.needed.push_back(method);
        }
    }

    pub(super) fn allocate(&mut self, class: ClassId) {
        self.expect_objects_of(class);
        self.emit(Instruction::New(class));
    }

    pub(super) fn expect_objects_of(&mut self, class: ClassId) {
        if !self.dispatch.classes.contains(&class) {
            self.dispatch.classes.push(class);
        }
    }

    /// Returns `true` if no class can override `method` for an object of the type `owner`.
    pub(super) fn has_one_body(&self, method: MethodId, owner: &Type) -> bool {
        let symbol = &self.symbols[method];
        let is_a_last_class = owner
            .class()
            .is_some_and(|it| it == self.root || self.symbols[it].has("final"));
        let is_final = symbol.is_static
            || symbol.name == CONSTRUCTOR
            || symbol.has("private")
            || symbol.has("final");
        is_final || (is_a_last_class && !symbol.is_abstract)
    }

    pub(super) fn call_directly(&mut self, method: MethodId) {
        if self.is_native(method) {
            return self.emit(self.native(method));
        }
        self.need(method);
        self.emit(Instruction::Call(method.0));
    }

    pub(super) fn call_virtually(&mut self, method: MethodId) {
        if !self.dispatch.methods.contains(&method) {
            self.dispatch.methods.push(method);
        }
        self.emit(Instruction::CallVirtual(method.0));
    }

    /// Emits code that throws if the object on the stack is null.
    pub(super) fn throw_if_null(&mut self) {
        self.emit(Instruction::Copy(1));
        self.call_directly(self.symbols.known_method(Known::Object, "getClass"));
        self.pop(1);
    }

    /// Returns `true` if a method of `class` can override `method`.
    pub(super) fn can_override(&self, class: ClassId, method: MethodId) -> bool {
        let symbol = &self.symbols[method];
        let is_of_the_library = |class: ClassId| self.symbols[class].origin == Origin::Library;
        let is_hidden =
            is_of_the_library(symbol.class) && !is_of_the_library(class) && !symbol.has("public");
        !is_hidden && !symbol.has("private")
    }

    /// Returns the method that a call of `declared` runs, on an object of `class`.
    pub(super) fn implementation(&self, class: ClassId, declared: MethodId) -> Option<MethodId> {
        let own = &self.symbols[class];
        if own.kind == ClassKind::Lambda
            && self.symbols[declared].is_abstract
            && self.symbols[own.methods[0]].name == self.symbols[declared].name
        {
            return Some(own.methods[0]);
        }
        self.symbols.all_methods(class).find(|&method| {
            let symbol = &self.symbols[method];
            let overrides = self.symbols.have_one_signature(method, declared, class)
                && !symbol.is_static
                && have_one_kind_of_result(symbol, &self.symbols[declared])
                && self.can_override(symbol.class, declared)
                && self.can_override(self.symbols[declared].class, method);
            !symbol.is_abstract && (method == declared || overrides)
        })
    }

    pub(super) fn compile_needed_methods(&mut self) {
        for class in Known::MADE_BY_THE_MACHINE {
            self.expect_objects_of(self.symbols.known(class));
        }
        // The number of classes and methods whose pairs have all been looked at.
        let mut done = (0, 0);
        while !self.needed.is_empty() && self.errors.is_empty() {
            while let Some(method) = self.needed.pop_front() {
                self.compile_method(method);
            }
            for class in self.symbols.class_ids() {
                if let ClassKind::Array(_) = self.symbols[class].kind {
                    self.expect_objects_of(class);
                }
            }
            let (classes, methods) = (self.dispatch.classes.clone(), self.dispatch.methods.clone());
            for (place, &class) in classes.iter().enumerate() {
                let first_new = if place < done.0 { done.1 } else { 0 };
                methods[first_new..]
                    .iter()
                    .for_each(|&it| self.add_override(class, it));
            }
            done = (classes.len(), methods.len());
        }
        if self.work > limits::COMPILED_PARTS {
            let advice = "nest fewer `finally` blocks and lambdas";
            self.errors = vec![SourceError::new(
                &(0..0),
                "the program passes the limit on its size",
                advice,
            )];
        }
    }

    fn add_override(&mut self, class: ClassId, declared: MethodId) {
        if self
            .symbols
            .is_subclass(class, self.symbols[declared].class)
            && let Some(method) = self.implementation(class, declared)
        {
            self.need(method);
            let entry = self.bridge(declared, method).unwrap_or(method);
            self.program.overrides.insert((class, declared.0), entry.0);
        }
    }

    /// A call of `accept(T)` may pass any object, and `accept(String)` relies on getting a string. Returns
    /// a method that checks such arguments and then calls `method`, if any check is needed.
    fn bridge(&mut self, declared: MethodId, method: MethodId) -> Option<MethodId> {
        let types = |it: MethodId| {
            (
                self.symbols[it].parameters.clone(),
                self.symbols[it].result.clone(),
            )
        };
        let ((given, promised), (wanted, result)) = (types(declared), types(method));
        let (code, ()) = self.aside(|compiler| {
            compiler.scope.line = LIBRARY_LINE;
            compiler.emit(Instruction::GetLocal(0));
            for (slot, (given, wanted)) in (1..).zip(given.iter().zip(&wanted)) {
                compiler.emit(Instruction::GetLocal(slot));
                compiler.cast_if_needed(given, wanted);
            }
            compiler.emit(Instruction::Call(method.0));
            compiler.cast_if_needed(&result, &promised);
            compiler.emit(Instruction::Return);
        });
        code.iter()
            .find(|it| matches!(it.kind, DraftKind::Ready(Instruction::Cast(_))))?;
        let bridge = self
            .symbols
            .add_hidden_method(self.symbols[method].class, given);
        self.symbols[bridge].is_static = false;
        self.symbols[bridge].code = Some(code);
        Some(bridge)
    }
}
