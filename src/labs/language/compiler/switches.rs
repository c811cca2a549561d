//! `switch`, as a statement and as an expression.

use super::conditions::Branch;
use super::drafts::Jumps;
use super::exits::JumpTarget;
use super::symbols::ClassKind;
use super::types::Type;
use super::{Compiled, Compiler, Typed};
use crate::labs::language::class::Known;
use crate::labs::language::code::Instruction;
use crate::labs::language::error::{SourceError, SourceSpan};
use crate::labs::language::operator::Operator;
use crate::labs::language::syntax::tree::{Expression, ExpressionKind, StatementKind, Switch};
use crate::labs::language::value::{Primitive, Value};

impl<'a> Compiler<'a> {
    pub(super) fn switch_statement(&mut self, switch: &'a Switch<'a>) {
        let (outer_locals, mut to_end) = (self.scope.locals.len(), self.new_jumps());
        let has_default = switch.cases.iter().any(|case| case.labels.is_empty());
        let entries = self.choose_case(switch, (!has_default).then_some(&mut to_end));
        let exit = self.with_exit(JumpTarget::Switch, |compiler| {
            for (case, entry) in switch.cases.iter().zip(entries) {
                compiler.enter_case(entry, outer_locals);
                case.statements.iter().for_each(|it| compiler.statement(it));
                if case.has_arrow {
                    compiler.break_statement(None, &switch.value.span);
                }
            }
            compiler.end_locals(outer_locals);
        });
        self.land(exit.breaks);
        self.land(to_end);
    }

    /// Begins a case, to which a thread may jump, or fall through from the case above.
    fn enter_case(&mut self, entry: Jumps, outer_locals: usize) {
        let mut falling_through = self.new_jumps();
        self.jump_away(&mut falling_through);
        self.land(entry);
        self.pop(1);
        // The variables of the cases above are still in scope, though they have no values.
        for slot in outer_locals..self.scope.locals.len() {
            self.push(self.scope.locals[slot].typed.value_type.first_value());
            self.scope.unset.insert(slot);
        }
        self.land(falling_through);
    }

    pub(super) fn switch_expression(
        &mut self,
        switch: &'a Switch<'a>,
        wanted: Option<&Type>,
        span: &SourceSpan,
    ) -> Compiled<Typed> {
        let mut branches = Vec::new();
        for (case, entry) in switch.cases.iter().zip(self.choose_case(switch, None)) {
            let (code, typed) = self.aside(|compiler| {
                compiler.land(entry);
                compiler.pop(1);
                match case
                    .statements
                    .first()
                    .filter(|_| case.has_arrow)
                    .map(|it| &*it.kind)
                {
                    Some(StatementKind::Expression(value)) => {
                        Some(compiler.expression(value, wanted))
                    }
                    Some(StatementKind::Throw(exception)) => {
                        compiler.throw(exception);
                        Some(Type::Refused.into())
                    }
                    _ => None,
                }
            });
            let advice = "use a `switch` statement that sets a variable";
            let refusal = || {
                SourceError::not_taken(span, "a switch expression with a block or a colon", advice)
            };
            let typed = typed.ok_or_else(refusal);
            branches.push(Branch {
                code,
                typed: self.or_refused(typed),
            });
        }
        self.scope.is_reachable = true;
        self.join_branches(branches, wanted, span).map(Typed::from)
    }

    /// Emits the tests, which jump to a case with the value still on the stack. Returns the jumps to each
    /// case. If no case fits and there is no `default`, the value is dropped and the jump is `to_end`.
    fn choose_case(&mut self, switch: &'a Switch<'a>, to_end: Option<&mut Jumps>) -> Vec<Jumps> {
        let chooser = self.switch_value(&switch.value);
        let mut entries = Vec::new();
        for case in &switch.cases {
            let mut entry = self.new_jumps();
            for label in &case.labels {
                self.emit(Instruction::Copy(1));
                self.compare_with_label(&chooser, label);
                self.jump(Instruction::JumpIf, &mut entry);
            }
            entries.push(entry);
        }
        let default = switch.cases.iter().position(|case| case.labels.is_empty());
        let is_on_an_enum = chooser
            .class()
            .is_some_and(|it| self.symbols[it].kind == ClassKind::Enum);
        let labels: usize = switch.cases.iter().map(|case| case.labels.len()).sum();
        match (to_end, default, entries.last_mut()) {
            (Some(to_end), ..) => {
                self.pop(1);
                self.jump_away(to_end);
            }
            (None, Some(default), _) => self.jump_away(&mut entries[default]),
            (None, None, Some(last))
                if is_on_an_enum
                    && chooser
                        .class()
                        .is_some_and(|it| self.enum_constants(it).len() == labels) =>
            {
                self.jump_away(last);
            }
            _ if chooser == Type::Refused => {}
            _ => self.complain(
                &switch.value.span,
                "this switch has no case for some values",
                "add a `default`",
            ),
        }
        entries
    }

    /// Compiles the value of a switch, and returns its type. An enum's constant becomes its ordinal.
    fn switch_value(&mut self, value: &'a Expression<'a>) -> Type {
        let found = self.any_value(value);
        let chooser = found.value_type.clone();
        if let Some(primitive @ (Primitive::Int | Primitive::Char)) = self.symbols.unboxed(&chooser)
        {
            return self
                .convert_or_complain(found, &Type::Primitive(primitive), &value.span)
                .value_type;
        }
        if chooser
            .class()
            .is_some_and(|it| self.symbols[it].kind == ClassKind::Enum)
        {
            self.call_with_no_arguments(&chooser, "ordinal", &value.span);
        } else if chooser != Type::Refused && chooser != self.symbols.type_of(Known::String) {
            self.report(SourceError::not_taken(
                &value.span,
                "a switch on this type",
                "write `if` and `else`",
            ));
            return Type::Refused;
        }
        chooser
    }

    /// Emits code that replaces the value on the stack by whether the value equals `label`.
    fn compare_with_label(&mut self, chooser: &Type, label: &'a Expression<'a>) {
        match (chooser, &*label.kind) {
            (Type::Refused, _) => {}
            (&Type::Class(class, _), ExpressionKind::Name(name))
                if self.symbols[class].kind == ClassKind::Enum =>
            {
                let mut constants = self.enum_constants(class).into_iter();
                match constants.position(|it| self.symbols[it].name == name.text) {
                    Some(ordinal) => self.push(Value::Int(ordinal as i32)),
                    None => self.report(self.unknown_member(chooser, name, "constant")),
                }
            }
            _ => {
                let given = self.value(label, chooser);
                if given.constant.is_none() && given.value_type != Type::Refused {
                    self.complain(
                        &label.span,
                        "a case must be a constant",
                        "write a value, a final constant, or the bare name of an enum's constant",
                    );
                }
            }
        }
        match *chooser == self.symbols.type_of(Known::String) {
            true => self.call_directly(self.symbols.known_method(Known::String, "equals")),
            false => self.emit(Instruction::Apply(Operator::Equal)),
        }
    }
}
