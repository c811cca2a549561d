//! The operators that work out all their operands.

use super::drafts::Code;
use super::types::Type;
use super::{Compiled, Compiler, Typed};
use crate::labs::language::class::Known;
use crate::labs::language::code::Instruction;
use crate::labs::language::error::{SourceError, SourceSpan};
use crate::labs::language::operator::Operator;
use crate::labs::language::syntax::tree::Expression;
use crate::labs::language::value::{Primitive, Value};

/// A longer constant is joined when the program runs, so that constants cannot double without end.
const LONGEST_CONSTANT: usize = 65_535;

impl<'a> Compiler<'a> {
    /// Compiles a unary operator as a binary operator with a fixed operand. So `-x` is `x * -1`.
    pub(super) fn unary(&mut self, symbol: &str, operand: &'a Expression<'a>) -> Compiled<Typed> {
        let (operator, other) = match symbol {
            "!" => (Operator::Xor, Value::Boolean(true)),
            "~" => (Operator::Xor, Value::Int(-1)),
            "-" => (Operator::Multiply, Value::Int(-1)),
            _ => (Operator::Multiply, Value::Int(1)),
        };
        let found = match symbol {
            "!" => self.value(operand, &Type::BOOLEAN),
            _ => self.any_value(operand),
        };
        let other = self.aside(|it| it.constant(other));
        self.apply(operator, found, other, &operand.span)
    }

    /// Compiles a binary operator whose left operand is already on the stack.
    pub(super) fn apply(
        &mut self,
        operator: Operator,
        left: Typed,
        (code, right): (Code, Typed),
        span: &SourceSpan,
    ) -> Compiled<Typed> {
        let types = [&left.value_type, &right.value_type];
        if types.contains(&&Type::Refused) {
            return Ok(Type::Refused.into());
        }
        if operator == Operator::Add && types.contains(&&self.symbols.type_of(Known::String)) {
            return Ok(self.join_texts(left, code, right));
        }
        let compares_objects = matches!(operator, Operator::Equal | Operator::NotEqual)
            && types.iter().all(|it| it.is_reference());
        let (left, right) = if compares_objects {
            self.scope.code.extend(code);
            (left, right)
        } else {
            let common = self
                .type_of_operands(operator, types)
                .ok_or_else(|| self.bad_operands(operator, types, span))?;
            let left = self.convert_to_primitive(left, common);
            self.scope.code.extend(code);
            (left, self.convert_to_primitive(right, common))
        };
        self.emit(Instruction::Apply(operator));
        Ok(Typed {
            constant: left
                .constant
                .zip(right.constant)
                .and_then(|(left, right)| operator.apply(left, right)),
            value_type: if operator.compares() {
                Type::BOOLEAN
            } else {
                left.value_type
            },
        })
    }

    /// Returns the primitive type to which both operands are converted.
    fn type_of_operands(&self, operator: Operator, [left, right]: [&Type; 2]) -> Option<Primitive> {
        use Operator::{And, Equal, NotEqual, Or, Xor};
        use Primitive::{Boolean, Int};
        let unboxed = |own: &Type, other: &Type| {
            // `object == 1` takes the object for an Integer.
            let is_cast = matches!(operator, Equal | NotEqual) && own.erased() == Type::OBJECT;
            self.symbols
                .unboxed(own)
                .or(other.primitive().filter(|_| is_cast))
        };
        match (unboxed(left, right)?, unboxed(right, left)?) {
            (Boolean, Boolean) if matches!(operator, Equal | NotEqual | And | Or | Xor) => {
                Some(Boolean)
            }
            (Boolean, _) | (_, Boolean) => None,
            (left, _) if operator.is_a_shift() => Some(left.max(Int)),
            (left, right) => Some(left.max(right).max(Int)),
        }
    }

    fn bad_operands(
        &self,
        operator: Operator,
        types: [&Type; 2],
        span: &SourceSpan,
    ) -> SourceError {
        let [left, right] = types.map(|it| self.symbols.written(it));
        let is_a_number = self
            .symbols
            .unboxed(types[0])
            .is_some_and(|it| it != Primitive::Boolean);
        let advice = self.how_to_convert(&Type::INT, types[usize::from(is_a_number)]);
        SourceError::new(
            span,
            format!("`{operator}` cannot be used between {left} and {right}"),
            advice,
        )
    }

    fn join_texts(&mut self, left: Typed, code: Code, right: Typed) -> Typed {
        self.make_text(&left.value_type);
        self.scope.code.extend(code);
        self.make_text(&right.value_type);
        self.emit(Instruction::JoinText);
        let joined = left.constant.zip(right.constant).map(|(left, right)| {
            [left, right]
                .map(|it| self.program.units_of_constant(it))
                .concat()
        });
        Typed {
            value_type: self.symbols.type_of(Known::String),
            constant: joined
                .filter(|it| it.len() <= LONGEST_CONSTANT)
                .map(|it| self.text_constant(it)),
        }
    }

    /// Returns the one string that stands for every constant with this text.
    pub(super) fn text_constant(&mut self, units: Vec<u16>) -> Value {
        let texts = &mut self.program.texts;
        let number = texts.iter().position(|it| *it == units).unwrap_or_else(|| {
            texts.push(units);
            texts.len() - 1
        });
        Value::Text(number as u32)
    }
}
