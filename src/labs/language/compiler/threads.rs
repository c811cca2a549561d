//! `start(() -> method(...))`.

use super::{Compiled, Compiler};
use crate::labs::language::code::{Instruction, Lambda};
use crate::labs::language::error::{SourceError, SourceSpan};
use crate::labs::language::syntax::tree::{Call, Expression, ExpressionKind};
use crate::labs::language::types::{Class, Type};

impl<'a> Compiler<'a> {
    /// Compiles a call of `start`. The lambda's code lies inside the enclosing method's code, and the
    /// starting thread jumps over it. As in Java, the new thread evaluates the arguments itself, from
    /// copies of the starting thread's locals.
    pub(super) fn start(&mut self, start: &'a Call) -> Compiled<Type> {
        let span = &start.name.span;
        let Some(call) = call_in_lambda(&start.arguments) else {
            let problem = "`start` takes one lambda, which makes one call";
            return Err(SourceError::new(
                span,
                problem,
                "write `start(() -> method(...))`",
            ));
        };
        let over = self.emit(Instruction::Jump(0), span);
        let entry = self.here();
        let earlier_uses = self.scope.uses.len();
        self.call(call)?;
        let last = self.emit(Instruction::Return, span) - 1;
        self.land(over);

        let mut is_captured = vec![false; self.scope.locals.len()];
        for place in earlier_uses..self.scope.uses.len() {
            let (slot, mention) = self.scope.uses[place].clone();
            is_captured[slot] = true;
            self.scope.locals[slot].captured_at = Some(mention);
            self.check_capture(slot)?;
        }
        let compact = |span: &SourceSpan| self.text(span).split_whitespace().collect::<String>();
        let object = call.object.as_ref().map(|it| compact(&it.span) + ".");
        let lambda = Lambda {
            entry,
            is_captured,
            callee: object.unwrap_or_default() + &call.name.text,
            arguments: call.arguments.iter().map(|it| compact(&it.span)).collect(),
            call: matches!(self.program.code[last], Instruction::Call(_)).then_some(last),
        };
        self.emit(Instruction::Start(self.program.lambdas.len()), span);
        self.program.lambdas.push(lambda);
        Ok(Type::class(Class::Thread))
    }

    /// Refuses a local that is both captured and changed, since Java lets a lambda use only a local that
    /// never changes.
    pub(super) fn check_capture(&self, slot: usize) -> Compiled {
        let local = &self.scope.locals[slot];
        let Some(mention) = local.captured_at.as_ref().filter(|_| local.is_changed) else {
            return Ok(());
        };
        let (name, value_type) = (self.text(mention), local.typed.value_type);
        Err(SourceError::new(
            mention,
            format!(
                "a lambda can use only a local variable that is final or effectively final, and `{name}` is changed"
            ),
            format!("copy it just before, as in `{value_type} mine = {name};`, and use the copy"),
        ))
    }
}

fn call_in_lambda(arguments: &[Expression]) -> Option<&Call> {
    if let [lambda] = arguments
        && let ExpressionKind::Lambda(body) = &*lambda.kind
        && let ExpressionKind::Call(call) = &*body.kind
    {
        return Some(call);
    }
    None
}
