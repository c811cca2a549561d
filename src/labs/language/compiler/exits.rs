//! The ways out of a statement. On each way out, a `finally` must run and a monitor must be released.

use std::mem;

use super::Compiler;
use super::drafts::Jumps;
use crate::labs::language::code::Instruction;
use crate::labs::language::error::SourceSpan;
use crate::labs::language::syntax::tree::{CodeBlock, Name};

/// A statement around the code that is being compiled.
pub(super) enum Enclosing<'a> {
    Exit(Exit<'a>),
    /// `locals` and `handler` are those outside the statement.
    CleanUp {
        work: CleanUp<'a>,
        locals: usize,
        handler: Option<usize>,
    },
    /// A `catch` for an interrupt that this program never makes.
    IdleCatch,
}

#[derive(Clone, Copy)]
pub(super) enum CleanUp<'a> {
    Finally(&'a CodeBlock<'a>),
    /// Releases the monitor of the object in this slot.
    Unlock(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum JumpTarget<'a> {
    Loop,
    Switch,
    Label(&'a str),
}

/// A statement that a `break` can leave.
pub(super) struct Exit<'a> {
    target: JumpTarget<'a>,
    /// The number of locals outside the statement.
    locals: usize,
    pub breaks: Jumps,
    pub continues: Jumps,
    /// `true` if a `break`, a `return` or a labelled `continue` can leave the statement.
    pub can_be_left: bool,
}

impl Enclosing<'_> {
    fn target(&self) -> Option<JumpTarget<'_>> {
        match self {
            Enclosing::Exit(exit) => Some(exit.target),
            _ => None,
        }
    }

    pub fn is_a_loop(&self) -> bool {
        self.target() == Some(JumpTarget::Loop)
    }
}

impl<'a> Compiler<'a> {
    /// Compiles the inside of a statement that a `break` can leave. The caller must land the jumps.
    pub(super) fn with_exit(
        &mut self,
        target: JumpTarget<'a>,
        compile: impl FnOnce(&mut Self),
    ) -> Exit<'a> {
        let exit = Exit {
            target,
            locals: self.scope.locals.len(),
            breaks: self.new_jumps(),
            continues: self.new_jumps(),
            can_be_left: false,
        };
        self.scope.enclosing.push(Enclosing::Exit(exit));
        compile(self);
        match self.scope.enclosing.pop() {
            Some(Enclosing::Exit(exit)) => exit,
            _ => unreachable!("it was pushed above"),
        }
    }

    fn innermost(&self, targets: &[JumpTarget]) -> Option<usize> {
        let is_wanted = |it: &Enclosing| it.target().is_some_and(|it| targets.contains(&it));
        self.scope.enclosing.iter().rposition(is_wanted)
    }

    pub(super) fn break_statement(&mut self, label: Option<&Name>, span: &SourceSpan) {
        let place = match label {
            Some(label) => self.innermost(&[JumpTarget::Label(label.text)]),
            None => self.innermost(&[JumpTarget::Loop, JumpTarget::Switch]),
        };
        self.jump_out(place, true, span);
    }

    pub(super) fn continue_statement(&mut self, label: Option<&Name>, span: &SourceSpan) {
        let is_a_loop = |&place: &usize| {
            self.scope
                .enclosing
                .get(place)
                .is_some_and(Enclosing::is_a_loop)
        };
        let place = match label {
            Some(label) => self
                .innermost(&[JumpTarget::Label(label.text)])
                .map(|it| it + 1),
            None => self.innermost(&[JumpTarget::Loop]),
        };
        self.jump_out(place.filter(is_a_loop), false, span);
    }

    /// Emits a jump to the end of the statement at `place` in `enclosing`, or to that loop's next pass.
    fn jump_out(&mut self, place: Option<usize>, is_a_break: bool, span: &SourceSpan) {
        let Some(place) = place else {
            let advice = "check any label; to leave a method, write `return`";
            return self.complain(
                span,
                "this `break` or `continue` has no matching loop, `switch` or label around it",
                advice,
            );
        };
        self.leave_all_from(place + usize::from(!is_a_break));
        let mut enclosing = mem::take(&mut self.scope.enclosing);
        if let Enclosing::Exit(exit) = &mut enclosing[place] {
            self.pop(self.scope.locals.len() - exit.locals);
            self.jump_away(if is_a_break {
                &mut exit.breaks
            } else {
                &mut exit.continues
            });
        }
        self.scope.enclosing = enclosing;
    }

    /// Emits code that returns the value on top of the stack.
    pub(super) fn return_top(&mut self) {
        let slot = self.hidden_local();
        self.leave_all_from(0);
        self.emit(Instruction::Return);
        self.forget_locals(slot);
        self.scope.stop();
    }

    /// Emits code that leaves each enclosing statement from index `outermost` on, the innermost first.
    fn leave_all_from(&mut self, outermost: usize) {
        let (line, own_handler) = (self.scope.line, self.scope.handler);
        let mut can_happen = true;
        for place in (outermost..self.scope.enclosing.len()).rev() {
            match self.scope.enclosing[place] {
                Enclosing::Exit(ref mut exit) => exit.can_be_left |= can_happen,
                Enclosing::IdleCatch => can_happen = false,
                // An inner `finally` may itself have jumped away.
                Enclosing::CleanUp { .. } if !self.scope.is_reachable => {}
                Enclosing::CleanUp {
                    work,
                    locals,
                    handler,
                } => {
                    let inner = self.scope.enclosing.split_off(place);
                    self.scope.handler = handler;
                    self.hiding_locals(locals, |it| it.clean_up(work));
                    self.scope.enclosing.extend(inner);
                    self.scope.line = line;
                }
            }
        }
        self.scope.handler = own_handler;
    }
}
