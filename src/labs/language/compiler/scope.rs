//! The local variables of the method that is being compiled.
//!
//! Locals lie on the thread's stack, and are popped when their block ends. So a variable that no longer
//! exists cannot make two states of a search differ.

use std::collections::BTreeSet;

use super::exits::Enclosing;
use super::file::{check_modifiers, declared_type, has};
use super::{Compiled, Compiler, Typed};
use crate::labs::language::code::{Instruction, LocalName};
use crate::labs::language::error::{SourceError, SourceSpan};
use crate::labs::language::syntax::tree::{Declaration, Name};
use crate::labs::language::types::Type;

pub(super) struct Scope<'a> {
    pub result: Type,
    /// The local variables, indexed by slot.
    pub locals: Vec<Local<'a>>,
    /// The slots of the locals that may have no value yet.
    pub unset: BTreeSet<usize>,
    /// `true` if the next statement could ever run.
    pub is_reachable: bool,
    /// The loops, monitors and `finally` blocks around this place, from the outermost.
    pub enclosing: Vec<Enclosing<'a>>,
    /// Each mention of a local so far, with its slot. A lambda captures the locals that its body adds
    /// here.
    pub uses: Vec<(usize, SourceSpan)>,
    /// The parts of an `assert` whose values are to be kept, each with its slot.
    pub kept_parts: Vec<(SourceSpan, usize)>,
    /// `true` if this code only judges the run, and so may use the right boards.
    pub is_judging: bool,
}

pub(super) struct Local<'a> {
    /// `None` for a local that the compiler has made, or has hidden for a while.
    pub name: Option<&'a str>,
    pub typed: Typed,
    pub is_final: bool,
    pub is_changed: bool,
    pub captured_at: Option<SourceSpan>,
    /// If the local was declared with a new array, the instructions that set that array's elements.
    pub writes_to_its_new_array: Option<Vec<usize>>,
    first_instruction: usize,
}

impl Scope<'_> {
    pub fn new(result: Type) -> Self {
        Scope {
            result,
            locals: Vec::new(),
            unset: BTreeSet::new(),
            is_reachable: true,
            enclosing: Vec::new(),
            uses: Vec::new(),
            kept_parts: Vec::new(),
            is_judging: false,
        }
    }

    pub fn slot_of(&self, name: &str) -> Option<usize> {
        self.locals
            .iter()
            .position(|local| local.name == Some(name))
    }

    /// Marks the following code as unreachable, after a `return`, a `break` or a `continue`.
    pub fn stop(&mut self) {
        self.is_reachable = false;
        self.unset.clear();
    }
}

impl<'a> Compiler<'a> {
    /// Turns the value on top of the stack into a local with no name. Returns the local's slot.
    pub(super) fn hidden_local(&mut self) -> usize {
        let slot = self.scope.locals.len();
        self.scope.unset.remove(&slot);
        self.scope.locals.push(Local {
            name: None,
            typed: Type::OBJECT.into(),
            is_final: false,
            is_changed: false,
            captured_at: None,
            writes_to_its_new_array: None,
            first_instruction: self.here(),
        });
        slot
    }

    pub(super) fn declare(
        &mut self,
        declaration: &Declaration,
        name: &'a Name,
        typed: Typed,
    ) -> Compiled<usize> {
        check_modifiers(&declaration.modifiers, &["final"], "a local variable")?;
        if self.scope.slot_of(&name.text).is_some() {
            let problem = format!("there is already a variable called `{}` here", name.text);
            let advice = "give this one another name, or leave out its type";
            return Err(SourceError::new(&name.span, problem, advice));
        }
        let slot = self.hidden_local();
        let local = &mut self.scope.locals[slot];
        local.name = Some(&name.text);
        local.typed = typed;
        local.is_final = has(&declaration.modifiers, "final");
        Ok(slot)
    }

    /// Declares a parameter, or the variable of a `for` over an array. Returns the variable's type.
    pub(super) fn declare_given(&mut self, declaration: &'a Declaration) -> Compiled<Type> {
        let value_type = declared_type(&declaration.type_name)?;
        self.declare(
            declaration,
            &declaration.variables[0].name,
            value_type.into(),
        )?;
        Ok(value_type)
    }

    /// Pops all the locals except the first `kept`.
    pub(super) fn end_locals(&mut self, kept: usize, span: &SourceSpan) {
        let count = self.scope.locals.len() - kept;
        self.forget_locals(kept);
        if count > 0 {
            self.emit(Instruction::Pop(count), span);
        }
    }

    pub(super) fn forget_locals(&mut self, kept: usize) {
        let here = self.here();
        for (slot, local) in (kept..).zip(self.scope.locals.drain(kept..)) {
            if !local.is_changed {
                let writes = local.writes_to_its_new_array.into_iter().flatten();
                self.writes_to_new_arrays.extend(writes);
            }
            self.program.locals.extend(local.name.map(|name| LocalName {
                name: name.to_owned(),
                slot,
                code: local.first_instruction..here,
            }));
        }
    }
}
