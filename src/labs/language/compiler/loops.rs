//! The four loops: `while`, `do`, `for`, and `for` over an array.

use super::exits::{Enclosing, Jumps};
use super::{Compiled, Compiler};
use crate::labs::language::code::{Instruction, Value};
use crate::labs::language::error::{SourceError, SourceSpan};
use crate::labs::language::operator::Operator;
use crate::labs::language::syntax::tree::{Declaration, Expression, Statement};
use crate::labs::language::types::Type;

impl<'a> Compiler<'a> {
    /// Compiles a `for` loop or a `while` loop.
    pub(super) fn for_loop(
        &mut self,
        first: &'a [Statement],
        condition: Option<&'a Expression>,
        updates: &'a [Statement],
        body: &'a Statement,
    ) -> Compiled {
        let outer_locals = self.scope.locals.len();
        for statement in first {
            self.statement(statement)?;
        }
        let top = self.here();
        let mut exits = Jumps::default();
        if let Some(condition) = condition {
            let constant = self.loop_test(condition, &mut exits)?;
            self.scope.is_reachable = constant != Some(false);
        }
        self.loop_body(body, &mut exits)?;
        // Java does not complain of an update that can never run.
        self.scope.is_reachable = true;
        for update in updates {
            self.statement(update)?;
        }
        self.close_loop(top, exits, &body.span);
        self.end_locals(outer_locals, &body.span);
        Ok(())
    }

    pub(super) fn do_while(&mut self, body: &'a Statement, condition: &'a Expression) -> Compiled {
        let top = self.here();
        let mut exits = Jumps::default();
        self.loop_body(body, &mut exits)?;
        self.loop_test(condition, &mut exits)?;
        self.close_loop(top, exits, &condition.span);
        Ok(())
    }

    pub(super) fn for_each(
        &mut self,
        variable: &'a Declaration,
        array: &'a Expression,
        body: &'a Statement,
    ) -> Compiled {
        use Instruction::{Apply, GetLocal, JumpUnless, Length, Pop, SetLocal};
        let span = &array.span;
        let outer_locals = self.scope.locals.len();
        let element = self.array(array)?;
        let array = self.hidden_local();
        self.push(Value::Int(0), span);
        let index = self.hidden_local();

        let top = self.here();
        for instruction in [
            GetLocal(index),
            GetLocal(array),
            Length,
            Apply(Operator::Less),
        ] {
            self.emit(instruction, span);
        }
        let mut exits = Jumps::default();
        exits.add(self.emit(JumpUnless(0), span), &self.scope);
        self.emit(GetLocal(array), span);
        self.emit(GetLocal(index), span);
        self.get_element(element, span);
        let declared = self.declare_given(variable)?;
        if !declared.accepts(element) {
            let problem = format!("the elements of this array are {element}, and not {declared}");
            return Err(SourceError::new(
                span,
                problem,
                format!("declare the variable as `{element}`"),
            ));
        }
        self.loop_body_with(body, &mut exits, index + 1)?;
        let one = Instruction::Push(Value::Int(1));
        for instruction in [
            GetLocal(index),
            one,
            Apply(Operator::Add),
            SetLocal(index),
            Pop(1),
        ] {
            self.emit(instruction, span);
        }
        self.close_loop(top, exits, span);
        self.end_locals(outer_locals, span);
        Ok(())
    }

    /// Compiles a loop's condition. Returns the condition's value, if that value is a constant.
    fn loop_test(
        &mut self,
        condition: &'a Expression,
        exits: &mut Jumps,
    ) -> Compiled<Option<bool>> {
        let constant = self
            .value(condition, Type::BOOLEAN)?
            .constant
            .map(Value::is_true);
        if constant == Some(true) {
            self.emit(Instruction::Pop(1), &condition.span);
        } else {
            let jump = self.emit(Instruction::JumpUnless(0), &condition.span);
            exits.add(jump, &self.scope);
        }
        Ok(constant)
    }

    fn loop_body(&mut self, body: &'a Statement, exits: &mut Jumps) -> Compiled {
        self.loop_body_with(body, exits, self.scope.locals.len())
    }

    /// Compiles a loop's body. The first `locals` local variables last from one pass to the next.
    fn loop_body_with(
        &mut self,
        body: &'a Statement,
        exits: &mut Jumps,
        locals: usize,
    ) -> Compiled {
        self.scope.enclosing.push(Enclosing::Loop {
            locals,
            breaks: std::mem::take(exits),
            continues: Jumps::default(),
        });
        self.body(body)?;
        self.end_locals(locals, &body.span);
        if let Some(Enclosing::Loop {
            breaks, continues, ..
        }) = self.scope.enclosing.pop()
        {
            *exits = breaks;
            self.land_all(continues);
        }
        Ok(())
    }

    fn close_loop(&mut self, top: usize, exits: Jumps, span: &SourceSpan) {
        let must_end = self.program.is_a_repair || self.own.method("check").is_some();
        if must_end || exits.can_leave_the_loop() {
            self.emit(Instruction::Jump(top), span);
        } else {
            self.emit(Instruction::NextTurn(top), span);
            self.program.goes_on_for_ever = true;
        }
        self.scope.stop();
        self.land_all(exits);
    }
}
