//! `try` and `synchronized`, which must both deal with exceptions.

use std::collections::BTreeSet;
use std::mem;

use super::Compiler;
use super::drafts::DraftKind;
use super::exits::{CleanUp, Enclosing};
use super::types::Type;
use crate::labs::language::class::Known;
use crate::labs::language::code::Instruction;
use crate::labs::language::error::SourceSpan;
use crate::labs::language::primitives::{LockKind, Operation};
use crate::labs::language::program::{Handler, HandlerKind};
use crate::labs::language::syntax::tree::{Catch, CodeBlock, Expression, Try};

impl<'a> Compiler<'a> {
    pub(super) fn try_statement(&mut self, parts: &'a Try<'a>) {
        match &parts.finally {
            Some(block) => self.with_clean_up(CleanUp::Finally(block), &block.span, |it| {
                it.try_and_catch(parts)
            }),
            None => self.try_and_catch(parts),
        }
    }

    /// Makes the following code lead to the label `target` after an exception.
    pub(super) fn add_handler(&mut self, kind: HandlerKind, target: usize) {
        let outer = self.scope.handler.replace(self.program.handlers.len());
        let locals = self.scope.locals.len();
        self.program.handlers.push(Handler {
            kind,
            target,
            locals,
            outer,
        });
    }

    fn try_and_catch(&mut self, parts: &'a Try<'a>) {
        let (outer_handler, unset_before) = (self.scope.handler, self.scope.unset.clone());
        let mut entries = Vec::new();
        // The handler that is added last is tried first.
        for catch in parts.catches.iter().rev() {
            let label = self.new_label();
            entries.push((catch, label, self.add_handlers_for(catch, label)));
        }
        let mut to_end = self.new_jumps();
        self.block(&parts.body);
        self.scope.handler = outer_handler;
        for (catch, label, caught) in entries.into_iter().rev() {
            self.jump_away(&mut to_end);
            self.begin_handler(label, &unset_before);
            let is_idle = self.is_only_for_interrupts(&caught);
            let slot = self.declare(&catch.name, caught, false);
            self.scope
                .enclosing
                .extend(is_idle.then_some(Enclosing::IdleCatch));
            self.block(&catch.body);
            self.scope.enclosing.pop_if(|_| is_idle);
            self.end_locals(slot);
        }
        self.land(to_end);
    }

    /// Returns the type of the variable of `catch`.
    fn add_handlers_for(&mut self, catch: &Catch<'a>, label: usize) -> Type {
        let mut common = Type::Null;
        for written in &catch.classes {
            let caught = self.resolve(written);
            if !self
                .symbols
                .is_subtype(&caught, &self.symbols.type_of(Known::Throwable))
            {
                self.complain(
                    &written.span,
                    "this is not a class of exceptions",
                    "name a class that extends Exception",
                );
            } else if let Some(class) = caught.class() {
                self.add_handler(HandlerKind::Catch(class), label);
            }
            common = self.symbols.common_type(&common, &caught);
        }
        common
    }

    /// Returns `true` if a `catch` of this type is there for an interrupt, which this program never makes.
    /// People often catch `Exception` for that.
    fn is_only_for_interrupts(&self, caught: &Type) -> bool {
        let interrupted = self.symbols.type_of(Known::InterruptedException);
        !self.facts.uses_interrupts && self.symbols.is_subtype(&interrupted, caught)
    }

    /// Begins a handler. The first line of a `try` can throw, so the locals that were `unset` before the
    /// `try` may have no value here.
    fn begin_handler(&mut self, label: usize, unset: &BTreeSet<usize>) {
        self.draft(DraftKind::Label(label));
        self.scope.unset = unset.clone();
        self.scope.is_reachable = true;
    }

    pub(super) fn synchronized(&mut self, monitor: &'a Expression<'a>, body: &'a CodeBlock<'a>) {
        let found = self.any_value(monitor).value_type;
        if !found.is_reference() {
            let problem = format!(
                "`synchronized` needs an object, and this is {}",
                self.symbols.written(&found)
            );
            self.complain(
                &monitor.span,
                problem,
                "write `this`, or add a field such as `final Object monitor = new Object();`",
            );
        }
        self.move_to(&monitor.span);
        self.with_monitor(&found, &body.end(), |it| it.block(body));
    }

    /// Compiles code that holds the monitor of the object on top of the stack, up to the brace `end`.
    pub(super) fn with_monitor(
        &mut self,
        object: &Type,
        end: &SourceSpan,
        compile: impl FnOnce(&mut Self),
    ) {
        self.note_use_of_monitor(object);
        let slot = self.hidden_local();
        self.on_monitor(Operation::Lock(LockKind::Monitor), slot);
        self.with_clean_up(CleanUp::Unlock(slot), end, compile);
        self.end_locals(slot);
    }

    fn on_monitor(&mut self, operation: Operation, slot: usize) {
        self.emit_all([
            Instruction::GetLocal(slot),
            Instruction::Synchronise(operation),
            Instruction::Pop(1),
        ]);
    }

    pub(super) fn clean_up(&mut self, work: CleanUp<'a>) {
        match work {
            CleanUp::Finally(block) => self.block(block),
            CleanUp::Unlock(slot) => self.on_monitor(Operation::Unlock(LockKind::Monitor), slot),
        }
    }

    /// Compiles code after which `work` must be done, however that code ends. `span` is the place of `work`.
    fn with_clean_up(
        &mut self,
        work: CleanUp<'a>,
        span: &SourceSpan,
        compile: impl FnOnce(&mut Self),
    ) {
        let (locals, handler) = (self.scope.locals.len(), self.scope.handler);
        let unset_before = self.scope.unset.clone();
        let (after_an_exception, mut to_end) = (self.new_label(), self.new_jumps());
        // A `finally` that jumps away drops the exception, just as a `catch` does.
        let mut words = self.file().tokens_in(span).iter();
        let kind = match words.any(|it| ["return", "break", "continue"].contains(&it.text)) {
            true => HandlerKind::Catch(self.symbols.known(Known::Throwable)),
            false => HandlerKind::CleanUp,
        };
        self.add_handler(kind, after_an_exception);
        self.scope.enclosing.push(Enclosing::CleanUp {
            work,
            locals,
            handler,
        });
        compile(self);
        self.scope.enclosing.pop();
        self.scope.handler = handler;

        let unset_after_body = mem::replace(&mut self.scope.unset, unset_before.clone());
        let body_goes_on = mem::replace(&mut self.scope.is_reachable, true);
        self.move_to(span);
        self.clean_up(work);
        self.scope
            .unset
            .retain(|slot| unset_after_body.contains(slot));
        self.scope.is_reachable &= body_goes_on;
        self.jump_away(&mut to_end);

        self.begin_handler(after_an_exception, &unset_before);
        self.hidden_local();
        self.clean_up(work);
        self.emit(Instruction::Throw);
        self.forget_locals(locals);
        self.scope.stop();
        self.land(to_end);
    }
}
