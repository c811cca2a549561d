//! Finding out whether a piece of code can change anything.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{Compiled, Compiler};
use crate::labs::language::code::{Instruction, MarkedCall};
use crate::labs::language::error::{SourceError, SourceSpan};
use crate::labs::language::library::{FUNCTIONS, LifeFunction, LockKind, Operation};
use crate::labs::language::syntax::tree::{Expression, ExpressionKind};
use crate::labs::language::types::Type;

/// The condition of an `assert`, or the argument of a `print`, in the program's own text.
pub(super) struct Inspection {
    pub code: Range<usize>,
    pub span: SourceSpan,
    /// How many locals the method has outside this code.
    pub outer_locals: usize,
}

impl Compiler<'_> {
    /// Call this just before the `SetElement` for `target` is emitted.
    pub(super) fn note_write_to_element(&mut self, target: &Expression) {
        let write = self.here();
        if let ExpressionKind::Element { array, .. } = &*target.kind
            && let ExpressionKind::Name(name) = &*array.kind
            && let Some(slot) = self.scope.slot_of(&name.text)
            && let Some(writes) = &mut self.scope.locals[slot].writes_to_its_new_array
        {
            writes.push(write);
        }
    }

    /// Records the inspections that have no side effects. In a repair, an `assert` that uses
    /// `rightBoard` must change nothing. Otherwise the `assert` could copy the answer, or use the answer
    /// to choose a change.
    pub(super) fn check_inspections(&mut self) -> Compiled {
        let right_board = Instruction::Life(LifeFunction::RightBoard);
        for inspection in &self.inspections {
            let knows_the_answer =
                self.program.code[inspection.code.clone()].contains(&right_board);
            match self.first_change_by(inspection) {
                None => self.program.harmless_looks.push(inspection.code.clone()),
                Some(change) if knows_the_answer && self.program.is_a_repair => {
                    let line = self.program.lines[change];
                    return Err(SourceError::new(
                        &inspection.span,
                        format!(
                            "an `assert` that calls `rightBoard` must change nothing, and this one can change something at line {line}"
                        ),
                        "make that change in a statement of its own, outside the `assert`",
                    ));
                }
                Some(_) => {}
            }
        }
        Ok(())
    }

    fn first_change_by(&self, inspection: &Inspection) -> Option<usize> {
        let is_own_change = |&at: &usize| match self.program.code[at] {
            Instruction::SetLocal(slot) => slot < inspection.outer_locals,
            Instruction::SetElement => true,
            _ => self.is_a_change(at),
        };
        let own_change = inspection.code.clone().find(is_own_change);
        let mut called = self.code_called_by(inspection.code.clone()).into_iter();
        own_change.or_else(|| called.find(|&at| self.is_a_change(at)))
    }

    /// Returns `true` if the instruction can change something that the method's caller can see.
    fn is_a_change(&self, at: usize) -> bool {
        const MONITOR: LockKind = LockKind::Monitor;
        match self.program.code[at] {
            Instruction::SetElement => !self.writes_to_new_arrays.contains(&at),
            Instruction::Life(function) => function.changes_an_array(),
            Instruction::Library(Operation::Get) => false,
            Instruction::Library(Operation::Lock(MONITOR) | Operation::Unlock(MONITOR)) => false,
            Instruction::Library(_) | Instruction::SetField(_) | Instruction::Start(_) => true,
            _ => false,
        }
    }

    /// Returns the instructions of every method that `code` calls, directly or through other methods.
    fn code_called_by(&self, code: Range<usize>) -> Vec<usize> {
        let mut methods = BTreeSet::new();
        let mut called = Vec::new();
        let mut unread = vec![code];
        while let Some(code) = unread.pop() {
            for instruction in &self.program.code[code] {
                if let &Instruction::Call(number) = instruction
                    && methods.insert(number)
                {
                    called.extend(self.program.methods[number].code());
                    unread.push(self.program.methods[number].code());
                }
            }
        }
        called
    }

    /// Returns the kind of work that the marked call does, or `None` if the program never makes that
    /// call.
    pub(super) fn kind_of_marked_call(&self) -> Option<MarkedCall> {
        let mut code = self.program.code.iter();
        let mark = code.position(|it| *it == Instruction::MarkCall)?;
        let name = self.marked_call?;
        if self.own.method(name).is_none() {
            let function = FUNCTIONS.iter().find(|it| it.name == name)?.function;
            return Some(match function {
                LifeFunction::Sum | LifeFunction::Swap => MarkedCall::ChangesArrays,
                _ if function.works_on_a_board() => MarkedCall::OnlyReadsBoards,
                _ => MarkedCall::Other,
            });
        }
        let mut methods = self.program.methods.iter();
        let own = methods.find(|it| it.code().contains(&mark))?.code();
        let code: Vec<usize> = own.clone().chain(self.code_called_by(own)).collect();
        let reads_a_board = |&at: &usize| match self.program.code[at] {
            Instruction::Life(function) => function.works_on_a_board(),
            _ => self.element_reads.contains(&(at, Type::BOOLEAN)),
        };
        let changes_nothing = !code.iter().any(|&at| self.is_a_change(at));
        Some(match changes_nothing && code.iter().any(reads_a_board) {
            true => MarkedCall::OnlyReadsBoards,
            false => MarkedCall::Other,
        })
    }
}
