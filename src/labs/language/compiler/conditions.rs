//! Expressions that choose what to work out: `&&`, `||` and `?:`.

use super::drafts::{Code, Jumps};
use super::types::Type;
use super::{Compiled, Compiler, Typed};
use crate::labs::language::code::Instruction;
use crate::labs::language::error::SourceSpan;
use crate::labs::language::operator::Operator;
use crate::labs::language::syntax::tree::{Expression, ExpressionKind};
use crate::labs::language::value::Value;

/// One of the values that an expression chooses between. Its code begins with a label.
pub(super) struct Branch {
    pub code: Code,
    pub typed: Typed,
}

impl<'a> Compiler<'a> {
    /// Emits code that jumps if `condition` has the value `when`. Returns the condition's value, if that
    /// value is a constant.
    pub(super) fn jump_when(
        &mut self,
        when: bool,
        condition: &'a Expression<'a>,
        jumps: &mut Jumps,
    ) -> Option<bool> {
        match &*condition.kind {
            ExpressionKind::InBrackets(inner) => self.jump_when(when, inner, jumps),
            ExpressionKind::Unary {
                symbol: "!",
                operand,
            } => self.jump_when(!when, operand, jumps).map(|it| !it),
            ExpressionKind::Binary {
                operator: operator @ (Operator::AndThen | Operator::OrElse),
                left,
                right,
            } => {
                // If the left side has this value, so has the whole.
                let decisive = *operator == Operator::OrElse;
                let mut past_the_right = self.new_jumps();
                let left = self.jump_when(
                    decisive,
                    left,
                    if decisive == when {
                        jumps
                    } else {
                        &mut past_the_right
                    },
                );
                let right = self.jump_when(when, right, jumps);
                self.land(past_the_right);
                left.zip(right)
                    .map(|(left, right)| if left == decisive { left } else { right })
            }
            _ => {
                let (code, typed) = self.aside(|it| it.value(condition, &Type::BOOLEAN));
                let constant = typed.constant.map(Value::is_true);
                if constant.is_none() {
                    self.scope.code.extend(code);
                    self.jump(
                        if when {
                            Instruction::JumpIf
                        } else {
                            Instruction::JumpUnless
                        },
                        jumps,
                    );
                } else if constant == Some(when) {
                    self.jump(Instruction::Jump, jumps);
                    self.scope.unset.clear();
                }
                constant
            }
        }
    }

    /// Compiles `&&` or `||`, where its value is wanted.
    pub(super) fn truth_of(&mut self, condition: &'a Expression<'a>) -> Typed {
        let (mut to_false, mut to_end) = (self.new_jumps(), self.new_jumps());
        let constant = self.jump_when(false, condition, &mut to_false);
        self.push(Value::Boolean(true));
        self.jump(Instruction::Jump, &mut to_end);
        self.land(to_false);
        self.push(Value::Boolean(false));
        self.land(to_end);
        Typed {
            value_type: Type::BOOLEAN,
            constant: constant.map(Value::Boolean),
        }
    }

    pub(super) fn conditional(
        &mut self,
        [condition, then, otherwise]: [&'a Expression<'a>; 3],
        wanted: Option<&Type>,
    ) -> Compiled<Typed> {
        let mut to_otherwise = self.new_jumps();
        let test = self.jump_when(false, condition, &mut to_otherwise);
        let (code, typed) = self.aside(|it| it.expression(then, wanted));
        let first = Branch { code, typed };
        let unset_after_first = std::mem::take(&mut self.scope.unset);
        let (code, typed) = self.aside(|compiler| {
            compiler.land(to_otherwise);
            compiler.expression(otherwise, wanted)
        });
        self.scope.unset.extend(unset_after_first);
        let constant = match (test, first.typed.constant, typed.constant) {
            (Some(test), Some(first), Some(second)) => Some(if test { first } else { second }),
            _ => None,
        };
        let span = then.span.start..otherwise.span.end;
        let value_type = self.join_branches(vec![first, Branch { code, typed }], wanted, &span)?;
        let constant = match value_type.primitive() {
            Some(primitive) => constant.map(|it| it.converted_to(primitive)),
            None => constant.filter(|it| matches!(it, Value::Text(_))),
        };
        Ok(Typed {
            value_type,
            constant,
        })
    }

    /// Emits the branches, and converts each value to one type. Returns that type.
    pub(super) fn join_branches(
        &mut self,
        branches: Vec<Branch>,
        wanted: Option<&Type>,
        span: &SourceSpan,
    ) -> Compiled<Type> {
        let values = Vec::from_iter(
            branches
                .iter()
                .map(|it| &it.typed)
                .filter(|it| it.value_type != Type::Refused),
        );
        let common = self.type_of_choice(&values, wanted);
        let mut to_end = self.new_jumps();
        for Branch { code, typed } in branches {
            self.scope.code.extend(code);
            self.convert(typed, &common, span)?;
            self.jump(Instruction::Jump, &mut to_end);
        }
        self.land(to_end);
        Ok(common)
    }

    fn type_of_choice(&self, values: &[&Typed], wanted: Option<&Type>) -> Type {
        let Some(first) = values.first() else {
            return Type::Refused;
        };
        if values.iter().all(|it| it.value_type == first.value_type) {
            return first.value_type.clone();
        }
        let primitives: Option<Vec<_>> = values
            .iter()
            .map(|it| self.symbols.unboxed(&it.value_type))
            .collect();
        let fits_a_char = |it: &&Typed| {
            self.symbols.unboxed(&it.value_type) == Type::CHAR.primitive() || it.fits_a_char()
        };
        match primitives.and_then(|all| all.into_iter().max()) {
            Some(_)
                if values.iter().all(fits_a_char) && values.iter().any(|it| !it.fits_a_char()) =>
            {
                Type::CHAR
            }
            Some(widest)
                if values
                    .iter()
                    .all(|it| self.can_convert(&it.value_type, &Type::Primitive(widest))) =>
            {
                Type::Primitive(widest)
            }
            _ => {
                let common = |so_far: Type, it: &&Typed| {
                    self.symbols
                        .common_type(&so_far, &self.symbols.boxed(&it.value_type))
                };
                let common = values.iter().fold(Type::Null, common);
                let wanted =
                    wanted.filter(|it| it.is_reference() && !self.symbols.is_subtype(&common, it));
                wanted.cloned().unwrap_or(common)
            }
        }
    }
}
