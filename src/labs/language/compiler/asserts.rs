//! `assert`, which keeps the values in its condition so that a failure can show them.

use std::mem;

use super::Compiler;
use super::types::Type;
use crate::labs::language::code::Instruction;
use crate::labs::language::error::SourceSpan;
use crate::labs::language::program::{Assertion, HandlerKind};
use crate::labs::language::syntax::tree::{Expression, ExpressionKind};
use crate::labs::language::value::Value;

const MOST_PARTS: usize = 8;

impl<'a> Compiler<'a> {
    pub(super) fn assert(
        &mut self,
        condition: &'a Expression<'a>,
        message: Option<&'a Expression<'a>>,
    ) {
        let span = &condition.span;
        let (outer_locals, outer_handler) = (self.scope.locals.len(), self.scope.handler);
        // Java can run with asserts off, so an `assert` cannot give a variable its first value.
        let unset_before = self.scope.unset.clone();
        let was_judging = mem::replace(&mut self.scope.is_judging, true);
        self.move_to(span);

        let mut parts = parts_of(condition);
        parts.retain(|part| part != span);
        parts.truncate(MOST_PARTS);
        for part in &parts {
            self.push(Value::Null);
            let slot = self.hidden_local();
            self.scope.kept_parts.push((part.clone(), slot));
        }
        let whole = span.start..message.map_or(span.end, |it| it.span.end);
        if self
            .file()
            .tokens_in(&whole)
            .iter()
            .any(|it| it.text == "rightBoard")
        {
            // A repair could learn the answer from whether an exception is thrown here.
            let nowhere = self.label_here();
            self.add_handler(HandlerKind::Wall, nowhere);
        }
        let mut to_end = self.new_jumps();
        self.inspect(span, outer_locals, |it| {
            _ = it.jump_when(true, condition, &mut to_end)
        });
        self.scope.kept_parts.clear();

        match message {
            Some(message) => {
                let found = self.any_value(message).value_type;
                self.make_text(&found);
            }
            None => self.push(Value::Null),
        }
        self.emit(Instruction::Fail(self.program.assertions.len()));
        self.program.assertions.push(Assertion {
            condition: self.on_one_line(span),
            parts: parts.iter().map(|part| self.on_one_line(part)).collect(),
        });

        self.land(to_end);
        self.end_locals(outer_locals);
        self.scope.handler = outer_handler;
        self.scope.unset = unset_before;
        self.scope.is_judging = was_judging;
    }

    fn on_one_line(&self, span: &SourceSpan) -> String {
        Vec::from_iter(self.text(span).split_whitespace()).join(" ")
    }

    /// Keeps the value on the stack, if `expression` is a part of the condition of an `assert`.
    pub(super) fn keep_if_a_part(&mut self, expression: &Expression, value_type: &Type) {
        let kept = self
            .scope
            .kept_parts
            .iter()
            .find(|(part, _)| *part == expression.span);
        if let Some(&(_, slot)) = kept.filter(|_| *value_type != Type::Void) {
            self.emit(Instruction::SetLocal(slot));
        }
    }
}

/// Returns the spans of the variables and calls that a condition is made of.
fn parts_of(expression: &Expression) -> Vec<SourceSpan> {
    use ExpressionKind::*;
    match &*expression.kind {
        InBrackets(inner) | Unary { operand: inner, .. } => parts_of(inner),
        Binary { left, right, .. } => [parts_of(left), parts_of(right)].concat(),
        Call(call) if ["same", "equals"].contains(&call.name.text) => call
            .object
            .iter()
            .chain(&call.arguments)
            .flat_map(parts_of)
            .collect(),
        Literal(_) | Text(_) | This | Lambda(_) => Vec::new(),
        _ => vec![expression.span.clone()],
    }
}
