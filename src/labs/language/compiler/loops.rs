//! The four loops: `while`, `do`, `for`, and `for` over an array or a collection.

use super::Compiler;
use super::drafts::{DraftKind, Jumps};
use super::exits::{Exit, JumpTarget};
use super::symbols::Origin;
use super::types::Type;
use crate::labs::language::class::Known;
use crate::labs::language::code::Instruction::{
    self, Apply, GetLocal, Length, Pop, Push, SetLocal,
};
use crate::labs::language::error::SourceSpan;
use crate::labs::language::operator::Operator;
use crate::labs::language::syntax::tree::{Expression, Statement, Variable};
use crate::labs::language::value::Value;

/// A loop's test.
struct Test {
    to_end: Jumps,
    can_be_false: bool,
}

impl<'a> Compiler<'a> {
    /// Compiles a `for` loop or a `while` loop.
    pub(super) fn for_loop(
        &mut self,
        first: &'a [Statement<'a>],
        condition: Option<&'a Expression<'a>>,
        updates: &'a [Statement<'a>],
        body: &'a Statement<'a>,
    ) {
        let outer_locals = self.scope.locals.len();
        first.iter().for_each(|it| self.statement(it));
        let top = self.label_here();
        let test = self.loop_test(condition);
        let mut exit = self.with_exit(JumpTarget::Loop, |it| it.body(body));
        self.land_continues(&mut exit);
        // Java does not complain of an update that can never run.
        self.scope.is_reachable = true;
        updates.iter().for_each(|it| self.statement(it));
        self.move_to(&body.span);
        self.close_loop(top, test, exit);
        self.end_locals(outer_locals);
    }

    pub(super) fn do_while(&mut self, body: &'a Statement<'a>, condition: &'a Expression<'a>) {
        let top = self.label_here();
        let mut exit = self.with_exit(JumpTarget::Loop, |it| it.body(body));
        self.land_continues(&mut exit);
        self.move_to(&condition.span);
        let test = self.loop_test(Some(condition));
        self.close_loop(top, test, exit);
    }

    pub(super) fn for_each(
        &mut self,
        variable: &'a Variable<'a>,
        items: &'a Expression<'a>,
        body: &'a Statement<'a>,
    ) {
        let found = self.any_value(items).value_type;
        let is_iterable = self
            .symbols
            .as_ancestor(&found, self.symbols.known(Known::Iterable))
            .is_some();
        let mut to_end = self.new_jumps();
        let (top, item);
        // The first hidden local is the iterator or the array. The second is the index in an array.
        let source = self.scope.locals.len();
        if is_iterable {
            let iterator = self.call_with_no_arguments(&found, "iterator", &items.span);
            self.hidden_local();
            top = self.label_here();
            self.emit(GetLocal(source));
            self.call_with_no_arguments(&iterator, "hasNext", &items.span);
            self.jump(Instruction::JumpUnless, &mut to_end);
            self.emit(GetLocal(source));
            item = self.call_with_no_arguments(&iterator, "next", &items.span);
        } else {
            item = self.element_type(&found, &items.span);
            self.hidden_local();
            self.push(Value::Int(0));
            let index = self.hidden_local();
            top = self.label_here();
            self.emit_all([
                GetLocal(index),
                GetLocal(source),
                Length,
                Apply(Operator::Less),
            ]);
            self.jump(Instruction::JumpUnless, &mut to_end);
            self.emit_all([GetLocal(source), GetLocal(index)]);
            self.draft(DraftKind::GetElement(item.clone()));
        }
        let declared = match variable.type_name.is_var() {
            true => item.clone(),
            false => self.resolve(&variable.type_name),
        };
        self.convert_or_complain(item.into(), &declared, &items.span);
        let mut exit = self.with_exit(JumpTarget::Loop, |compiler| {
            let slot = compiler.declare(&variable.name, declared, variable.modifiers.has("final"));
            compiler.body(body);
            compiler.end_locals(slot);
        });
        self.land_continues(&mut exit);
        self.move_to(&items.span);
        if !is_iterable {
            let index = source + 1;
            self.emit_all([
                GetLocal(index),
                Push(Value::Int(1)),
                Apply(Operator::Add),
                SetLocal(index),
                Pop(1),
            ]);
        }
        let can_be_false = true;
        self.close_loop(
            top,
            Test {
                to_end,
                can_be_false,
            },
            exit,
        );
        self.end_locals(source);
    }

    /// Returns the type of the elements of `array`, or reports that it is no array.
    pub(super) fn element_type(&mut self, array: &Type, span: &SourceSpan) -> Type {
        array.element().cloned().unwrap_or_else(|| {
            let problem = format!(
                "this has type {}, and is not an array",
                self.symbols.written(array)
            );
            self.complain(span, problem, "check its declaration, and count the `[]`");
            Type::Refused
        })
    }

    fn land_continues(&mut self, exit: &mut Exit) {
        let none = self.new_jumps();
        self.land(std::mem::replace(&mut exit.continues, none));
    }

    fn loop_test(&mut self, condition: Option<&'a Expression<'a>>) -> Test {
        let mut to_end = self.new_jumps();
        let was_reachable = self.scope.is_reachable;
        let constant = condition.map_or(Some(true), |it| self.jump_when(false, it, &mut to_end));
        to_end.is_reachable = was_reachable && constant != Some(true);
        self.scope.is_reachable &= constant != Some(false);
        let waits_for_an_interrupt =
            condition.is_some_and(|it| self.is_a_test_for_no_interrupt(it));
        let can_be_false = constant != Some(true) && !waits_for_an_interrupt;
        Test {
            to_end,
            can_be_false,
        }
    }

    /// Returns `true` for a condition such as `!Thread.interrupted()`, in a program that never interrupts.
    /// Returns `false` if `main` lets the threads run only for a while, since the student then forgot the interrupt.
    fn is_a_test_for_no_interrupt(&self, condition: &Expression) -> bool {
        const TESTS: [&str; 5] = [
            "!Thread.currentThread().isInterrupted()",
            "!Thread.interrupted()",
            "!isInterrupted()",
            "!this.isInterrupted()",
            "!interrupted()",
        ];
        let text = String::from_iter(self.text(&condition.span).split_whitespace());
        !self.facts.uses_interrupts && !self.program.runs_for_a_while && TESTS.contains(&&*text)
    }

    fn close_loop(&mut self, top: usize, test: Test, exit: Exit) {
        let must_end =
            self.program.is_a_repair || self.program.has_check() || self.origin() != Origin::Own;
        if must_end || test.can_be_false || exit.can_be_left {
            self.emit(Instruction::Jump(top));
        } else {
            self.emit(Instruction::NextTurn(top));
        }
        self.scope.stop();
        self.land(test.to_end);
        self.land(exit.breaks);
    }
}
