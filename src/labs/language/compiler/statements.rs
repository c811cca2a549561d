//! Blocks, declarations, `if`, and the choice among all the kinds of statement.

use std::mem;

use super::exits::JumpTarget;
use super::types::Type;
use super::{Compiler, Typed};
use crate::labs::language::class::Known;
use crate::labs::language::code::Instruction;
use crate::labs::language::error::SourceSpan;
use crate::labs::language::limits;
use crate::labs::language::syntax::tree::{
    CodeBlock, Expression, ExpressionKind, Statement, StatementKind, Variable,
};
use crate::labs::language::value::Value;

impl<'a> Compiler<'a> {
    pub(super) fn block(&mut self, block: &'a CodeBlock<'a>) {
        let outer_locals = self.scope.locals.len();
        block.statements.iter().for_each(|it| self.statement(it));
        self.move_to(&block.end());
        self.end_locals(outer_locals);
    }

    /// Compiles the body of an `if`, a loop or a label.
    pub(super) fn body(&mut self, body: &'a Statement<'a>) {
        let outer_locals = self.scope.locals.len();
        if let StatementKind::Declaration(_) = *body.kind {
            let problem = "a declaration cannot be the whole body of an `if` or a loop";
            self.complain(&body.span, problem, "put `{` and `}` around it");
        }
        self.statement(body);
        self.end_locals(outer_locals);
    }

    pub(super) fn statement(&mut self, statement: &'a Statement<'a>) {
        use StatementKind::*;
        let span = &statement.span;
        if !mem::replace(&mut self.scope.is_reachable, true) {
            let advice = "delete it, or look at the `return`, `break` or loop before it";
            self.complain(span, "this statement can never run", advice);
        }
        if !self.has_room_for_more() {
            return;
        }
        self.move_to(span);
        match &*statement.kind {
            Empty | Refused => {}
            Block(block) => self.block(block),
            Declaration(variables) => variables.iter().for_each(|it| self.declaration(it)),
            Expression(expression) => self.expression_statement(expression),
            If {
                condition,
                then,
                otherwise,
            } => self.if_else(condition, then, otherwise.as_ref()),
            Loop {
                first,
                condition,
                updates,
                body,
            } => self.for_loop(first, condition.as_ref(), updates, body),
            DoWhile { body, condition } => self.do_while(body, condition),
            ForEach {
                variable,
                items,
                body,
            } => self.for_each(variable, items, body),
            Switch(switch) => self.switch_statement(switch),
            Labelled(label, body) => {
                let exit = self.with_exit(JumpTarget::Label(label.text), |it| it.body(body));
                self.land(exit.breaks);
            }
            Break(label) => self.break_statement(label.as_ref(), span),
            Continue(label) => self.continue_statement(label.as_ref(), span),
            Return(value) => self.return_statement(value.as_ref(), span),
            Throw(exception) => self.throw(exception),
            Try(parts) => self.try_statement(parts),
            Synchronized { monitor, body } => self.synchronized(monitor, body),
            Assert { condition, message } => self.assert(condition, message.as_ref()),
        }
    }

    /// Counts a piece of work, and returns `false` past the limit. A `finally` is copied to each way out
    /// of its `try`, so nested `finally` blocks multiply the code.
    pub(super) fn has_room_for_more(&mut self) -> bool {
        self.work += 1;
        self.work <= limits::COMPILED_PARTS
    }

    fn declaration(&mut self, variable: &'a Variable<'a>) {
        let is_final = variable.modifiers.has("final");
        if let Some(word) = variable
            .modifiers
            .words
            .iter()
            .find(|it| it.text != "final")
        {
            let problem = format!("a local variable cannot be `{}`", word.text);
            self.complain(
                &word.span,
                problem,
                "delete that word. Or, if threads should share the variable, declare it as a field",
            );
        }
        self.scope.is_in_a_sleep = self.is_only_slept(self.scope.method, &variable.name);
        let (slot, given) = match &variable.value {
            Some(value) if variable.type_name.is_var() => {
                let found = self.any_value(value);
                (
                    self.declare(&variable.name, found.value_type.clone(), is_final),
                    Some(found),
                )
            }
            value => {
                let declared = self.resolve(&variable.type_name);
                // As in Java, a local already hides a field of the same name in its own initial value.
                self.push(declared.first_value());
                let slot = self.declare(&variable.name, declared.clone(), is_final);
                self.scope.unset.insert(slot);
                let given = value.as_ref().map(|value| self.value(value, &declared));
                if given.is_some() {
                    self.set_local(slot);
                    self.pop(1);
                }
                (slot, given)
            }
        };
        self.scope.is_in_a_sleep = false;
        if variable.type_name.is_var() {
            self.name_object(slot);
        }
        let local = &mut self.scope.locals[slot];
        local.typed.constant = given.and_then(|it| it.constant).filter(|_| is_final);
        let value = variable.value.as_ref().map(|it| &*it.kind);
        local.was_given_a_new_array = matches!(
            value,
            Some(ExpressionKind::NewArray { .. } | ExpressionKind::ArrayOf { .. })
        );
    }

    pub(super) fn expression_statement(&mut self, expression: &'a Expression<'a>) {
        if !expression.is_a_statement() {
            let advice = "write an assignment with one `=`, or a call with its `()`";
            self.complain(&expression.span, "this is not a statement", advice);
        }
        self.note_idle_update(expression);
        self.expression(expression, None);
        self.pop(1);
    }

    fn if_else(
        &mut self,
        condition: &'a Expression<'a>,
        then: &'a Statement<'a>,
        otherwise: Option<&'a Statement<'a>>,
    ) {
        let (mut to_otherwise, mut to_end) = (self.new_jumps(), self.new_jumps());
        self.jump_when(false, condition, &mut to_otherwise);
        self.body(then);
        self.jump_away(&mut to_end);
        self.land(to_otherwise);
        // Java counts both branches as reachable, even if the condition is a constant.
        self.scope.is_reachable = true;
        if let Some(otherwise) = otherwise {
            self.body(otherwise);
        }
        self.land(to_end);
    }

    pub(super) fn throw(&mut self, exception: &'a Expression<'a>) {
        self.value(exception, &self.symbols.type_of(Known::Throwable));
        self.emit(Instruction::Throw);
        self.scope.stop();
    }

    pub(super) fn return_statement(
        &mut self,
        value: Option<&'a Expression<'a>>,
        span: &SourceSpan,
    ) {
        let result = self.result_type();
        match (value, &result) {
            (None, Type::Void | Type::Refused) => self.push(Value::Null),
            (Some(value), Type::Void) => {
                self.expression(value, Some(&Type::Refused));
                self.complain(
                    span,
                    "a `void` method returns no value",
                    "write `return;`, or give the method a type",
                );
            }
            (None, _) => {
                let problem = format!(
                    "this method must return a value of type {}",
                    self.symbols.written(&result)
                );
                self.complain(span, problem, "write one after `return`");
            }
            (Some(value), _) => {
                let found = self.expression(value, Some(&result));
                return self.return_value(found, &value.span);
            }
        }
        self.return_top();
    }

    /// Emits code that converts the value on the stack to the method's result, and returns it.
    pub(super) fn return_value(&mut self, found: Typed, span: &SourceSpan) {
        let earlier = self.scope.returned.take().unwrap_or(Type::Null);
        self.scope.returned = Some(
            self.symbols
                .common_type(&earlier, &self.symbols.boxed(&found.value_type)),
        );
        self.convert_or_complain(found, &self.result_type(), span);
        self.return_top();
    }
}
