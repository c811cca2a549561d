//! The method that is being compiled, and its local variables.
//!
//! Locals lie on the thread's stack, and are popped when their block ends. So a variable that no longer
//! exists cannot make two states of a search differ.

use std::collections::BTreeSet;
use std::mem;

use super::drafts::{Code, Draft, DraftKind};
use super::exits::Enclosing;
use super::symbols::{CONSTRUCTOR, FieldId, MethodId, Origin};
use super::types::Type;
use super::{Compiler, Typed};
use crate::labs::language::code::LIBRARY_LINE;
use crate::labs::language::error::SourceSpan;
use crate::labs::language::program::LocalName;
use crate::labs::language::syntax::tree::Name;
use crate::labs::language::value::ClassId;

#[derive(Default)]
pub(super) struct Scope<'a> {
    pub class: ClassId,
    /// `None` while the compiler only reads a class's declarations.
    pub method: Option<MethodId>,
    pub code: Code,
    /// The line and the handler of the next instruction.
    pub line: usize,
    pub handler: Option<usize>,
    /// The local variables, indexed by slot.
    pub locals: Vec<Local<'a>>,
    /// The slots of the locals that may have no value yet.
    pub unset: BTreeSet<usize>,
    /// `true` if the next statement could ever run.
    pub is_reachable: bool,
    /// The statements around this place that a jump must know of, from the outermost.
    pub enclosing: Vec<Enclosing<'a>>,
    /// The common type of the values that have been returned so far. An `int` counts as an `Integer`.
    pub returned: Option<Type>,
    /// The parts of an `assert` whose values are to be kept, each with its slot.
    pub kept_parts: Vec<(SourceSpan, usize)>,
    /// The field whose initial value is being compiled.
    pub initialising: Option<FieldId>,
    /// In a constructor, `true` once other code may have seen the new object.
    pub has_leaked_this: bool,
    /// `true` if this code only judges the run, and so may use the right boards.
    pub is_judging: bool,
    /// `true` if the value that is being compiled is only used as the time of a sleep.
    pub is_in_a_sleep: bool,
}

pub(super) struct Local<'a> {
    /// `None` for a local that the compiler has made, or has hidden for a while.
    pub name: Option<&'a str>,
    /// The label at which the local begins, which also tells the local from all others.
    pub id: usize,
    pub typed: Typed,
    pub is_final: bool,
    pub is_changed: bool,
    pub was_given_a_new_array: bool,
    pub captured_at: Option<SourceSpan>,
}

impl Scope<'_> {
    pub fn slot_of(&self, name: &str) -> Option<usize> {
        self.locals
            .iter()
            .position(|local| local.name == Some(name))
    }

    /// Marks the following code as unreachable, as after a `return`.
    pub fn stop(&mut self) {
        self.is_reachable = false;
        self.unset.clear();
    }

    pub fn draft_of(&self, kind: DraftKind) -> Draft {
        let (line, handler) = (self.line, self.handler);
        Draft {
            kind,
            line,
            handler,
        }
    }

    pub fn is_in_a_loop(&self) -> bool {
        self.enclosing.iter().any(Enclosing::is_a_loop)
    }
}

impl<'a> Compiler<'a> {
    /// Runs `compile` in a new scope.
    pub(super) fn inside<T>(
        &mut self,
        class: ClassId,
        method: Option<MethodId>,
        compile: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let scope = Scope {
            class,
            method,
            line: LIBRARY_LINE,
            is_reachable: true,
            is_judging: self.symbols[class].origin != Origin::Own,
            ..Scope::default()
        };
        self.outer_scopes.push(mem::replace(&mut self.scope, scope));
        let result = compile(self);
        self.scope = self.outer_scopes.pop().expect("it was pushed above");
        result
    }

    pub(super) fn result_type(&self) -> Type {
        self.scope
            .method
            .map_or(Type::Void, |it| self.symbols[it].result.clone())
    }

    pub(super) fn is_in_static_code(&self) -> bool {
        self.scope
            .method
            .is_some_and(|method| self.symbols[method].is_static)
    }

    pub(super) fn is_in_a_constructor(&self) -> bool {
        self.scope
            .method
            .is_some_and(|method| self.symbols[method].name == CONSTRUCTOR)
    }

    /// Turns the value on top of the stack into a local with no name. Returns the local's slot.
    pub(super) fn hidden_local(&mut self) -> usize {
        let (slot, id) = (self.scope.locals.len(), self.label_here());
        self.scope.unset.remove(&slot);
        self.scope.locals.push(Local {
            name: None,
            id,
            typed: Type::OBJECT.into(),
            is_final: false,
            is_changed: false,
            was_given_a_new_array: false,
            captured_at: None,
        });
        slot
    }

    /// Turns the value on top of the stack into a local variable. Returns the variable's slot.
    pub(super) fn declare(&mut self, name: &Name<'a>, value_type: Type, is_final: bool) -> usize {
        if self.scope.slot_of(name.text).is_some() {
            let problem = format!("there is already a variable called `{}` here", name.text);
            self.complain(
                &name.span,
                problem,
                "give this variable another name. To change the older variable instead, leave out the type",
            );
        }
        let slot = self.hidden_local();
        let local = &mut self.scope.locals[slot];
        local.name = Some(name.text);
        local.typed = value_type.into();
        local.is_final = is_final;
        slot
    }

    /// Runs `compile` with no names for the locals from slot `first` on.
    pub(super) fn hiding_locals(&mut self, first: usize, compile: impl FnOnce(&mut Self)) {
        let names = Vec::from_iter(
            self.scope.locals[first..]
                .iter_mut()
                .map(|it| it.name.take()),
        );
        compile(self);
        for (local, name) in self.scope.locals[first..].iter_mut().zip(names) {
            local.name = name;
        }
    }

    /// Pops all the locals except the first `kept`.
    pub(super) fn end_locals(&mut self, kept: usize) {
        let count = self.scope.locals.len() - kept;
        self.forget_locals(kept);
        self.pop(count);
    }

    pub(super) fn forget_locals(&mut self, kept: usize) {
        let end = self.label_here();
        for (slot, local) in (kept..).zip(self.scope.locals.split_off(kept)) {
            if local.was_given_a_new_array && !local.is_changed {
                self.effects.own_arrays.insert(local.id);
            }
            let Some(name) = local.name.filter(|_| self.origin() == Origin::Own) else {
                continue;
            };
            if let Some(mention) = local.captured_at.filter(|_| local.is_changed) {
                let written = self.symbols.written(&local.typed.value_type);
                self.complain(
                    &mention,
                    format!("a lambda or an anonymous class can use only a local variable that is final or effectively final, and `{name}` is changed"),
                    format!("to use its value at that moment, copy it just before, as in `{written} mine = {name};`. To share it, make it a field"),
                );
            }
            let (name, code) = (name.to_owned(), local.id..end);
            self.program.locals.push(LocalName { name, slot, code });
        }
    }
}
