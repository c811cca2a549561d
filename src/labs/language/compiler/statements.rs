//! Statements, other than loops and the ways out of a block.

use std::mem;

use super::file::{declared_type, has};
use super::members::check_final_has_value;
use super::{Compiled, Compiler, Typed};
use crate::labs::language::code::{Instruction, Value};
use crate::labs::language::error::{SourceError, SourceSpan};
use crate::labs::language::limits;
use crate::labs::language::syntax::tree::{
    CodeBlock, Declaration, Expression, ExpressionKind, Statement, StatementKind,
};
use crate::labs::language::types::Type;

impl<'a> Compiler<'a> {
    pub(super) fn block(&mut self, block: &'a CodeBlock) -> Compiled {
        let outer_locals = self.scope.locals.len();
        for statement in &block.statements {
            self.statement(statement)?;
        }
        self.end_locals(outer_locals, &block.end);
        Ok(())
    }

    /// Compiles the body of an `if` or a loop.
    pub(super) fn body(&mut self, body: &'a Statement) -> Compiled {
        if let StatementKind::Declaration(_) = body.kind {
            let problem = "a declaration cannot be the whole body of an `if` or a loop";
            return Err(SourceError::new(
                &body.span,
                problem,
                "put `{` and `}` around it",
            ));
        }
        self.statement(body)
    }

    pub(super) fn statement(&mut self, statement: &'a Statement) -> Compiled {
        let span = &statement.span;
        if !self.scope.is_reachable {
            let advice = "delete it, or look at the `return`, `break` or loop before it";
            return Err(SourceError::new(
                span,
                "this statement can never run",
                advice,
            ));
        }
        self.check_size(span)?;
        match &statement.kind {
            StatementKind::Empty => Ok(()),
            StatementKind::Block(block) => self.block(block),
            StatementKind::Declaration(declaration) => self.declaration(declaration),
            StatementKind::Expression(expression) => self.expression_statement(expression),
            StatementKind::If {
                condition,
                then,
                otherwise,
            } => self.if_else(condition, then, otherwise.as_deref()),
            StatementKind::Loop {
                first,
                condition,
                updates,
                body,
            } => self.for_loop(first, condition.as_ref(), updates, body),
            StatementKind::DoWhile { body, condition } => self.do_while(body, condition),
            StatementKind::ForEach {
                variable,
                array,
                body,
            } => self.for_each(variable, array, body),
            StatementKind::Break | StatementKind::Continue => self.leave_loop_body(statement),
            StatementKind::Return(value) => self.return_statement(value.as_ref(), span),
            StatementKind::Try { body, finally } => self.try_finally(body, finally),
            StatementKind::Synchronized { monitor, body } => self.synchronized(monitor, body),
            StatementKind::Assert { condition, message } => {
                self.assert(condition, message.as_ref())
            }
        }
    }

    /// Refuses a program with too many instructions. A `finally` is copied to each way out of its `try`,
    /// so nested `finally` blocks multiply the code.
    pub(super) fn check_size(&self, span: &SourceSpan) -> Compiled {
        if self.here() > limits::INSTRUCTIONS {
            let advice = "nest fewer `finally` blocks";
            return Err(SourceError::new(
                span,
                "the program passes the limit on its size",
                advice,
            ));
        }
        Ok(())
    }

    fn declaration(&mut self, declaration: &'a Declaration) -> Compiled {
        let value_type = declared_type(&declaration.type_name)?;
        for variable in &declaration.variables {
            check_final_has_value(declaration, variable)?;
            // As in Java, a local already hides a field of the same name inside the local's own initial
            // value.
            self.push(Value::Null, &variable.name.span);
            let slot = self.declare(declaration, &variable.name, value_type.into())?;
            self.scope.unset.insert(slot);
            let Some(value) = &variable.value else {
                continue;
            };
            let Typed { constant, .. } = self.initial_value(value, value_type)?;
            self.emit(Instruction::SetLocal(slot), &value.span);
            self.emit(Instruction::Pop(1), &value.span);
            self.scope.unset.remove(&slot);
            if let ExpressionKind::NewArray { .. } | ExpressionKind::ArrayOf { .. } = *value.kind {
                self.scope.locals[slot].writes_to_its_new_array = Some(Vec::new());
            }
            if has(&declaration.modifiers, "final") {
                self.scope.locals[slot].typed.constant = constant;
            }
        }
        Ok(())
    }

    fn expression_statement(&mut self, expression: &'a Expression) -> Compiled {
        use ExpressionKind::{Assign, Call, Increment, New};
        if !matches!(
            *expression.kind,
            Assign { .. } | Increment { .. } | Call(_) | New { .. }
        ) {
            let advice = "write an assignment with one `=`, or a call with its `()`";
            return Err(SourceError::new(
                &expression.span,
                "this is not a statement",
                advice,
            ));
        }
        self.expression(expression)?;
        self.emit(Instruction::Pop(1), &expression.span);
        Ok(())
    }

    fn if_else(
        &mut self,
        condition: &'a Expression,
        then: &'a Statement,
        otherwise: Option<&'a Statement>,
    ) -> Compiled {
        self.value(condition, Type::BOOLEAN)?;
        let to_otherwise = self.emit(Instruction::JumpUnless(0), &condition.span);
        let unset_before = self.scope.unset.clone();
        self.body(then)?;
        let unset_after_then = mem::replace(&mut self.scope.unset, unset_before);
        let then_goes_on = mem::replace(&mut self.scope.is_reachable, true);

        let to_end = self.emit(Instruction::Jump(0), &condition.span);
        self.land(to_otherwise);
        if let Some(otherwise) = otherwise {
            self.body(otherwise)?;
        }
        self.land(to_end);
        self.scope.unset.extend(unset_after_then);
        self.scope.is_reachable |= then_goes_on;
        Ok(())
    }
}
