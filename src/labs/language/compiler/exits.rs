//! The ways out of a block. On each way out, a `finally` must run and a monitor must be released.

use std::collections::BTreeSet;
use std::mem;

use super::scope::Scope;
use super::{Compiled, Compiler};
use crate::labs::language::code::{Instruction, Value};
use crate::labs::language::error::{SourceError, SourceSpan};
use crate::labs::language::library::{LockKind, Operation};
use crate::labs::language::syntax::tree::{CodeBlock, Expression, Statement, StatementKind};
use crate::labs::language::types::{Class, Type};

/// A block around the code that is being compiled. `locals` is the number of locals outside the block.
pub(super) enum Enclosing<'a> {
    Loop {
        locals: usize,
        breaks: Jumps,
        continues: Jumps,
    },
    Finally {
        locals: usize,
        block: &'a CodeBlock,
    },
    Monitor {
        slot: usize,
    },
}

/// Jumps to one place that has yet to be compiled.
#[derive(Default)]
pub(super) struct Jumps {
    instructions: Vec<usize>,
    /// The slots of the locals that may have no value yet, after one of the jumps.
    unset: BTreeSet<usize>,
    is_reachable: bool,
    /// In a loop's `breaks`, this is `true` if the loop's body has a `return`.
    has_return: bool,
}

impl Jumps {
    /// Returns `true` if a `break`, a `return` or a false condition can end the loop whose `breaks`
    /// these are.
    pub fn can_leave_the_loop(&self) -> bool {
        self.has_return || !self.instructions.is_empty()
    }

    pub fn add(&mut self, instruction: usize, scope: &Scope) {
        self.instructions.push(instruction);
        self.unset.extend(&scope.unset);
        self.is_reachable |= scope.is_reachable;
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn land_all(&mut self, jumps: Jumps) {
        for jump in jumps.instructions {
            self.land(jump);
        }
        self.scope.unset.extend(jumps.unset);
        self.scope.is_reachable |= jumps.is_reachable;
    }

    /// Compiles `break` or `continue`.
    pub(super) fn leave_loop_body(&mut self, statement: &Statement) -> Compiled {
        let span = &statement.span;
        let is_loop = |it: &Enclosing| matches!(it, Enclosing::Loop { .. });
        let Some(place) = self.scope.enclosing.iter().rposition(is_loop) else {
            return Err(SourceError::new(
                span,
                "this is not inside a loop",
                "to leave a method, write `return`",
            ));
        };
        self.leave_all_from(place + 1, span)?;
        let jump = self.here() + 1;
        let mut enclosing = mem::take(&mut self.scope.enclosing);
        if let Enclosing::Loop {
            locals,
            breaks,
            continues,
        } = &mut enclosing[place]
        {
            self.emit(Instruction::Pop(self.scope.locals.len() - *locals), span);
            self.emit(Instruction::Jump(0), span);
            match statement.kind {
                StatementKind::Break => breaks.add(jump, &self.scope),
                _ => continues.add(jump, &self.scope),
            }
        }
        self.scope.enclosing = enclosing;
        self.scope.stop();
        Ok(())
    }

    pub(super) fn return_statement(
        &mut self,
        value: Option<&'a Expression>,
        span: &SourceSpan,
    ) -> Compiled {
        match (value, self.scope.result) {
            (None, Type::VOID) => self.push(Value::Null, span),
            (Some(_), Type::VOID) => {
                let advice = "write `return;`, or give the method a type";
                return Err(SourceError::new(
                    span,
                    "a `void` method returns no value",
                    advice,
                ));
            }
            (None, result) => {
                let problem = format!("this method must return a value of type {result}");
                return Err(SourceError::new(span, problem, "write one after `return`"));
            }
            (Some(value), result) => {
                self.value(value, result)?;
            }
        }
        self.return_top(span)
    }

    /// Emits code that returns the value on top of the stack.
    pub(super) fn return_top(&mut self, span: &SourceSpan) -> Compiled {
        let slot = self.hidden_local();
        self.leave_all_from(0, span)?;
        self.emit(Instruction::Return, span);
        self.forget_locals(slot);
        self.scope.stop();
        Ok(())
    }

    /// Emits code that leaves each enclosing block from index `outermost` on, the innermost first.
    fn leave_all_from(&mut self, outermost: usize, span: &SourceSpan) -> Compiled {
        for place in (outermost..self.scope.enclosing.len()).rev() {
            self.check_size(span)?;
            match self.scope.enclosing[place] {
                Enclosing::Loop { ref mut breaks, .. } => breaks.has_return = true,
                Enclosing::Monitor { slot } => {
                    self.on_monitor(Operation::Unlock(LockKind::Monitor), slot, span)
                }
                // An inner `finally` may itself have jumped away.
                Enclosing::Finally { .. } if !self.scope.is_reachable => {}
                Enclosing::Finally { locals, block } => self.copy_finally(place, locals, block)?,
            }
        }
        Ok(())
    }

    /// Compiles a copy of a `finally` block. The copy must see only the names that are outside the
    /// `try`.
    fn copy_finally(&mut self, place: usize, locals: usize, block: &'a CodeBlock) -> Compiled {
        let inner_blocks = self.scope.enclosing.split_off(place);
        let inner_locals = self.scope.locals[locals..].iter_mut();
        let names: Vec<_> = inner_locals.map(|local| local.name.take()).collect();
        self.block(block)?;
        for (local, name) in self.scope.locals[locals..].iter_mut().zip(names) {
            local.name = name;
        }
        self.scope.enclosing.extend(inner_blocks);
        Ok(())
    }

    /// Compiles `try` with `finally`. An error ends the whole run, so no code is needed for exceptions.
    pub(super) fn try_finally(&mut self, body: &'a CodeBlock, finally: &'a CodeBlock) -> Compiled {
        let locals = self.scope.locals.len();
        let unset_before = self.scope.unset.clone();
        self.scope.enclosing.push(Enclosing::Finally {
            locals,
            block: finally,
        });
        self.block(body)?;
        self.scope.enclosing.pop();

        // Java allows for an exception at the very start of the `try`.
        let unset_after_body = mem::replace(&mut self.scope.unset, unset_before);
        let body_goes_on = mem::replace(&mut self.scope.is_reachable, true);
        self.block(finally)?;
        self.scope
            .unset
            .retain(|slot| unset_after_body.contains(slot));
        self.scope.is_reachable &= body_goes_on;
        Ok(())
    }

    pub(super) fn synchronized(
        &mut self,
        monitor: &'a Expression,
        body: &'a CodeBlock,
    ) -> Compiled {
        let found = self.expression(monitor)?.value_type;
        if !found.is_reference() || found == Type::NULL {
            let problem = format!("`synchronized` needs an object, and this is {found}");
            let advice = "write `this`, or add a field such as `Object monitor = new Object();`";
            return Err(SourceError::new(&monitor.span, problem, advice));
        }
        refuse_monitor_of_thread(found, &monitor.span)?;
        let slot = self.enter_monitor(&monitor.span);
        self.scope.enclosing.push(Enclosing::Monitor { slot });
        self.block(body)?;
        self.scope.enclosing.pop();
        self.on_monitor(Operation::Unlock(LockKind::Monitor), slot, &body.end);
        self.end_locals(slot, &body.end);
        Ok(())
    }

    /// Emits code that locks the monitor of the object on top of the stack. Returns the slot in which
    /// the object is kept.
    pub(super) fn enter_monitor(&mut self, span: &SourceSpan) -> usize {
        let slot = self.hidden_local();
        self.on_monitor(Operation::Lock(LockKind::Monitor), slot, span);
        slot
    }

    fn on_monitor(&mut self, operation: Operation, slot: usize, span: &SourceSpan) {
        self.emit(Instruction::GetLocal(slot), span);
        self.emit(Instruction::Library(operation), span);
        self.emit(Instruction::Pop(1), span);
    }
}

pub(super) fn refuse_monitor_of_thread(object: Type, span: &SourceSpan) -> Compiled {
    if object == Type::class(Class::Thread) {
        return Err(SourceError::new(
            span,
            "a lab cannot use the monitor of a Thread, since Java uses that monitor for `join`",
            "add a field such as `Object monitor = new Object();`, and use that",
        ));
    }
    Ok(())
}
