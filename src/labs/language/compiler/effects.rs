//! Finding out whether a piece of code can change anything.

use std::collections::HashSet;

use super::Compiler;
use super::drafts::{Code, Draft, DraftKind};
use super::repairs::Counter;
use super::symbols::{MethodId, Origin};
use super::types::Type;
use crate::labs::language::class::Known;
use crate::labs::language::code::{Instruction, LIBRARY_LINE};
use crate::labs::language::error::{SourceError, SourceSpan};
use crate::labs::language::primitives::{LifeFunction, LockKind, Native, Operation};
use crate::labs::language::program::MarkedCall;
use crate::labs::language::value::ClassId;

#[derive(Default)]
pub(super) struct Effects {
    inspections: Vec<Inspection>,
    /// The `id` of each local that always holds an array which its own method has made.
    pub own_arrays: HashSet<usize>,
    /// The types of the elements that the program's own code assigns.
    pub assigned_elements: Vec<Type>,
    /// The method whose calls `MarkCall` records.
    marked: Option<MethodId>,
    /// The places in the text at which a variable is only added to or printed.
    pub idle_reads: HashSet<(ClassId, SourceSpan)>,
    /// The variables that are read in any other place.
    pub read_counters: HashSet<Counter>,
}

/// The condition of an `assert`, or a call that prints, in the program's own text.
struct Inspection {
    code: Code,
    labels: std::ops::Range<usize>,
    span: SourceSpan,
    /// How many locals the method has outside this code.
    outer_locals: usize,
}

impl Compiler<'_> {
    /// Runs `compile`, and keeps its code as an inspection.
    pub(super) fn inspect<T>(
        &mut self,
        span: &SourceSpan,
        outer_locals: usize,
        compile: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (first, start) = (self.scope.code.len(), self.label_here());
        let result = compile(self);
        let labels = start..self.label_here();
        if self.origin() == Origin::Own {
            let (code, span) = (self.scope.code[first..].to_vec(), span.clone());
            self.effects.inspections.push(Inspection {
                code,
                labels,
                span,
                outer_locals,
            });
        }
        result
    }

    pub(super) fn is_a_print(&self, method: MethodId) -> bool {
        let symbol = &self.symbols[method];
        self.symbols[symbol.class].origin == Origin::Library
            && ["print", "println", "printf"].contains(&symbol.name)
    }

    pub(super) fn note_assigned_element(&mut self, element: Type) {
        if self.origin() != Origin::Library
            && !self.effects.assigned_elements.contains(&element.erased())
        {
            self.effects.assigned_elements.push(element.erased());
        }
    }

    /// Records the inspections that have no side effects. In a repair, an `assert` that uses
    /// `rightBoard` must change nothing. Otherwise the `assert` could copy the answer, or use the answer
    /// to choose a change.
    pub(super) fn check_inspections(&mut self) {
        let right_board = DraftKind::Ready(Instruction::Life(LifeFunction::RightBoard));
        let mut looks = Vec::new();
        for inspection in self
            .effects
            .inspections
            .iter()
            .filter(|_| self.errors.is_empty())
        {
            let knows_the_answer = inspection.code.iter().any(|it| it.kind == right_board);
            looks.push((
                inspection,
                self.first_change_by(inspection)
                    .map(|it| (it.line, knows_the_answer)),
            ));
        }
        for (inspection, change) in looks {
            match change {
                None => self.program.harmless_looks.push(inspection.labels.clone()),
                Some((line, true)) if self.program.is_a_repair => {
                    let place = if line == LIBRARY_LINE {
                        "through a class of Java's".to_owned()
                    } else {
                        format!("at line {line}")
                    };
                    let problem = format!(
                        "an `assert` that calls `rightBoard` must change nothing, and this one can change something {place}"
                    );
                    let advice = "make that change in a statement of its own, outside the `assert`";
                    self.errors
                        .push(SourceError::new(&inspection.span, problem, advice));
                }
                Some(_) => {}
            }
        }
    }

    fn first_change_by<'b>(&'b self, inspection: &'b Inspection) -> Option<&'b Draft> {
        let is_own_change = |draft: &&Draft| match draft.kind {
            DraftKind::Ready(Instruction::SetLocal(slot)) => slot < inspection.outer_locals,
            DraftKind::SetElement { .. } => true,
            _ => self.is_a_change(draft),
        };
        let own_change = inspection.code.iter().find(is_own_change);
        own_change.or_else(|| {
            self.code_called_by(&inspection.code)
                .find(|it| self.is_a_change(it))
        })
    }

    /// Returns `true` if the draft can change something that its method's caller can see.
    fn is_a_change(&self, draft: &Draft) -> bool {
        use Operation::{Lock, Step, Unlock};
        match draft.kind {
            DraftKind::SetElement { local } => {
                !local.is_some_and(|it| self.effects.own_arrays.contains(&it))
            }
            DraftKind::SetField { is_early, .. } => !is_early,
            DraftKind::UseClass(class) => class != self.main_class && !self.is_set_up_early(class),
            DraftKind::Ready(Instruction::Life(function)) => function.changes_an_array(),
            DraftKind::Ready(Instruction::Synchronise(operation)) => !matches!(
                operation,
                Step | Lock(LockKind::Monitor) | Unlock(LockKind::Monitor)
            ),
            DraftKind::Ready(Instruction::Native(native)) => native.changes_something(),
            _ => false,
        }
    }

    /// Returns the code of every method that `code` can call, directly or through other methods.
    pub(super) fn code_called_by<'b>(&'b self, code: &'b Code) -> impl Iterator<Item = &'b Draft> {
        let mut seen = HashSet::new();
        let mut bodies = vec![code];
        let mut read = 0;
        while let Some(&body) = bodies.get(read) {
            for draft in body {
                let callees = match draft.kind {
                    DraftKind::Ready(Instruction::Call(callee)) => vec![callee],
                    DraftKind::Ready(Instruction::CallVirtual(declared)) => {
                        let overrides = self
                            .dispatch
                            .classes
                            .iter()
                            .filter_map(|&it| self.program.overrides.get(&(it, declared)));
                        overrides.copied().collect()
                    }
                    _ => Vec::new(),
                };
                let new = callees.into_iter().filter(|&it| seen.insert(it));
                bodies.extend(new.filter_map(|it| self.symbols.methods[it].code.as_ref()));
            }
            read += 1;
        }
        bodies.into_iter().skip(1).flatten()
    }

    /// Emits a `MarkCall`, if `method` is the method that the lab wants to be parallel.
    pub(super) fn mark_if_parallel(&mut self, method: MethodId) {
        if self.marked_call == Some(self.symbols[method].name) {
            self.effects.marked.get_or_insert(method);
            self.emit(Instruction::MarkCall);
        }
    }

    /// Returns the kind of work that the marked call does, or `None` if the program has no such call.
    pub(super) fn kind_of_marked_call(&self) -> Option<MarkedCall> {
        let method = self.effects.marked?;
        let symbol = &self.symbols[method];
        if symbol.class == self.symbols.known(Known::Life) {
            return Some(match symbol.name.parse::<LifeFunction>() {
                _ if ["add", "swap"].contains(&symbol.name) => MarkedCall::ChangesArrays,
                Ok(function) if function.works_on_a_board() => MarkedCall::OnlyReadsBoards,
                _ => MarkedCall::Other,
            });
        }
        let own = symbol.code.as_ref()?;
        let code = Vec::from_iter(own.iter().chain(self.code_called_by(own)));
        let reads_a_board = |draft: &&Draft| match &draft.kind {
            DraftKind::Ready(Instruction::Life(function)) => function.works_on_a_board(),
            other => *other == DraftKind::GetElement(Type::BOOLEAN),
        };
        Some(
            match code.iter().any(reads_a_board) && !code.iter().any(|it| self.is_a_change(it)) {
                true => MarkedCall::OnlyReadsBoards,
                false => MarkedCall::Other,
            },
        )
    }
}

impl Native {
    fn changes_something(self) -> bool {
        use Native::*;
        matches!(
            self,
            Writes
                | Spawn
                | InterruptThread
                | ClearInterrupt
                | EndAllThreads
                | Hold
                | GiveUp
                | Park
                | FreeAll
        )
    }
}
