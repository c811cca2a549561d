//! `assert`, which keeps the values in its condition so that a failure can show them.

use std::mem;

use super::effects::Inspection;
use super::{Compiled, Compiler, Origin};
use crate::labs::language::code::{Assertion, Instruction, Value};
use crate::labs::language::error::SourceSpan;
use crate::labs::language::syntax::tree::{Expression, ExpressionKind};
use crate::labs::language::types::Type;

const MOST_PARTS: usize = 8;

impl<'a> Compiler<'a> {
    pub(super) fn assert(
        &mut self,
        condition: &'a Expression,
        message: Option<&'a Expression>,
    ) -> Compiled {
        let span = &condition.span;
        let outer_locals = self.scope.locals.len();
        // Java can run with asserts off, so an `assert` cannot give a variable its first value.
        let unset_before = self.scope.unset.clone();
        let was_judging = mem::replace(&mut self.scope.is_judging, true);

        let mut parts = parts_of(condition);
        parts.retain(|part| part != span);
        parts.truncate(MOST_PARTS);
        for part in &parts {
            self.push(Value::Null, span);
            let slot = self.hidden_local();
            self.scope.kept_parts.push((part.clone(), slot));
        }
        let first = self.here();
        self.value(condition, Type::BOOLEAN)?;
        if self.origin == Origin::Own {
            self.inspections.push(Inspection {
                code: first..self.here(),
                span: span.clone(),
                outer_locals,
            });
        }
        self.scope.kept_parts.clear();
        let to_failure = self.emit(Instruction::JumpUnless(0), span);
        let to_end = self.emit(Instruction::Jump(0), span);

        self.land(to_failure);
        match message {
            Some(message) => self.printable(message)?,
            None => self.push(Value::Null, span),
        }
        self.emit(Instruction::Fail(self.program.assertions.len()), span);
        self.program.assertions.push(Assertion {
            condition: self.on_one_line(span),
            parts: parts.iter().map(|part| self.on_one_line(part)).collect(),
        });

        self.land(to_end);
        self.end_locals(outer_locals, span);
        self.scope.unset = unset_before;
        self.scope.is_judging = was_judging;
        Ok(())
    }

    fn on_one_line(&self, span: &SourceSpan) -> String {
        self.text(span)
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    }
}

/// Returns the spans of the variables and calls that a condition is made of.
fn parts_of(expression: &Expression) -> Vec<SourceSpan> {
    use ExpressionKind::*;
    match &*expression.kind {
        InBrackets(inner) | Unary { operand: inner, .. } => parts_of(inner),
        Binary { left, right, .. } => [parts_of(left), parts_of(right)].concat(),
        Call(call) if call.name.text == "same" => {
            call.arguments.iter().flat_map(parts_of).collect()
        }
        Number(_) | Text(_) | Boolean(_) | Null | This | Lambda(_) => Vec::new(),
        _ => vec![expression.span.clone()],
    }
}
