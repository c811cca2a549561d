//! Code as the compiler first writes it. A draft names labels, fields and types. `link` replaces those
//! by numbers, once it is known which accesses are steps.

use std::collections::BTreeSet;
use std::mem;

use super::Compiler;
use super::repairs::Counter;
use super::symbols::{FieldId, Origin};
use super::types::Type;
use crate::labs::language::code::{Instruction, LAB_LINE, LIBRARY_LINE};
use crate::labs::language::error::SourceSpan;
use crate::labs::language::value::{ClassId, Value};

pub(super) type Code = Vec<Draft>;

#[derive(Clone)]
pub(super) struct Draft {
    pub kind: DraftKind,
    pub line: usize,
    /// The innermost handler around this code, as an index into `Program::handlers`.
    pub handler: Option<usize>,
}

#[derive(Clone, PartialEq)]
pub(super) enum DraftKind {
    /// An instruction that needs no change, unless it is a jump to a label.
    Ready(Instruction),
    Label(usize),
    GetField(FieldId),
    /// `is_early` is `true` while an object or a class is being set up, before other code can see it.
    SetField {
        field: FieldId,
        is_early: bool,
    },
    /// Reads an element of the given type.
    GetElement(Type),
    /// `local` is the `id` of the variable that holds the array, if there is such a variable.
    SetElement {
        local: Option<usize>,
    },
    /// Marks a use of a class, before which its static initialisers must have run.
    UseClass(ClassId),
    /// Pushes the amount that a statement such as `n++;` adds to a variable.
    Amount(Counter, Value),
}

/// Jumps to one place, which may have yet to be compiled.
pub(super) struct Jumps {
    pub label: usize,
    /// The slots of the locals that may have no value yet, after one of the jumps.
    unset: BTreeSet<usize>,
    pub is_reachable: bool,
}

impl Compiler<'_> {
    pub(super) fn draft(&mut self, kind: DraftKind) {
        self.scope.code.push(self.scope.draft_of(kind));
    }

    pub(super) fn emit(&mut self, instruction: Instruction) {
        self.draft(DraftKind::Ready(instruction));
    }

    pub(super) fn emit_all(&mut self, instructions: impl IntoIterator<Item = Instruction>) {
        instructions.into_iter().for_each(|it| self.emit(it));
    }

    pub(super) fn push(&mut self, value: Value) {
        self.emit(Instruction::Push(value));
    }

    pub(super) fn pop(&mut self, count: usize) {
        if count > 0 {
            self.emit(Instruction::Pop(count));
        }
    }

    /// Makes the following instructions part of the line on which `span` begins.
    pub(super) fn move_to(&mut self, span: &SourceSpan) {
        self.scope.line = match self.origin() {
            Origin::Own => self.file().line_at(span.start),
            Origin::Lab => LAB_LINE,
            Origin::Library => LIBRARY_LINE,
        };
    }

    /// Runs `compile`, and returns its code without emitting that code.
    pub(super) fn aside<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> (Code, T) {
        let earlier = mem::take(&mut self.scope.code);
        let result = compile(self);
        (mem::replace(&mut self.scope.code, earlier), result)
    }

    pub(super) fn new_label(&mut self) -> usize {
        self.labels += 1;
        self.labels - 1
    }

    /// Returns a label for the next instruction.
    pub(super) fn label_here(&mut self) -> usize {
        let label = self.new_label();
        self.draft(DraftKind::Label(label));
        label
    }

    pub(super) fn new_jumps(&mut self) -> Jumps {
        Jumps {
            label: self.new_label(),
            unset: BTreeSet::new(),
            is_reachable: false,
        }
    }

    /// Emits a jump of the given kind, such as `Instruction::JumpUnless`.
    pub(super) fn jump(&mut self, kind: fn(usize) -> Instruction, jumps: &mut Jumps) {
        self.emit(kind(jumps.label));
        jumps.unset.extend(&self.scope.unset);
        jumps.is_reachable |= self.scope.is_reachable;
    }

    /// Emits a jump that is always taken.
    pub(super) fn jump_away(&mut self, jumps: &mut Jumps) {
        self.jump(Instruction::Jump, jumps);
        self.scope.stop();
    }

    /// Makes the jumps lead to the next instruction.
    pub(super) fn land(&mut self, jumps: Jumps) {
        self.draft(DraftKind::Label(jumps.label));
        self.scope.unset.extend(jumps.unset);
        self.scope.is_reachable |= jumps.is_reachable;
    }
}
