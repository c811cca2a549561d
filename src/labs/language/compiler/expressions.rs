//! Expressions. The code of each expression leaves one value on the stack.

use std::mem;

use super::{Compiled, Compiler, Typed};
use crate::labs::language::code::{Instruction, Value};
use crate::labs::language::error::{SourceError, SourceSpan};
use crate::labs::language::machine::THIS;
use crate::labs::language::operator::Operator;
use crate::labs::language::syntax::literals;
use crate::labs::language::syntax::tree::{Expression, ExpressionKind};
use crate::labs::language::types::{Class, Type};

impl<'a> Compiler<'a> {
    /// Compiles an expression whose value must fit a variable of the type `wanted`.
    pub(super) fn value(&mut self, expression: &'a Expression, wanted: Type) -> Compiled<Typed> {
        let found = self.expression(expression)?;
        if !wanted.accepts(found.value_type) {
            return Err(mismatch(&expression.span, wanted, found.value_type));
        }
        Ok(found)
    }

    pub(super) fn expression(&mut self, expression: &'a Expression) -> Compiled<Typed> {
        let typed = self.by_kind(expression)?;
        let mut kept = self.scope.kept_parts.iter();
        if let Some(&(_, slot)) = kept.find(|(part, _)| *part == expression.span) {
            self.emit(Instruction::SetLocal(slot), &expression.span);
        }
        Ok(typed)
    }

    fn by_kind(&mut self, expression: &'a Expression) -> Compiled<Typed> {
        use ExpressionKind::*;
        let span = &expression.span;
        match &*expression.kind {
            Number(digits) => Ok(self.constant(Value::Int(literals::number(digits, span)?), span)),
            Boolean(is_true) => Ok(self.constant(Value::Boolean(*is_true), span)),
            Text(written) => {
                self.push(Value::Text(self.program.texts.len() as u32), span);
                self.program.texts.push(literals::text(written, span)?);
                Ok(Type::TEXT.into())
            }
            Null => {
                self.push(Value::Null, span);
                Ok(Type::NULL.into())
            }
            This => {
                self.push(THIS, span);
                Ok(Type::OBJECT.into())
            }
            InBrackets(inner) => self.expression(inner),
            Name(_) | Member { .. } | Element { .. } => self.read(expression),
            Assign {
                target,
                operator,
                value,
            } => self.assign(target, *operator, value),
            Increment {
                target,
                by,
                gives_old_value,
            } => self.increment(target, *by, *gives_old_value),
            Unary { symbol, operand } => self.unary(symbol, operand, span),
            Binary {
                operator: operator @ (Operator::AndThen | Operator::OrElse),
                left,
                right,
            } => self.short_circuit(*operator, left, right),
            Binary {
                operator,
                left,
                right,
            } => {
                let (left, right) = (self.expression(left)?, self.expression(right)?);
                self.apply(*operator, left, right, span)
            }
            Conditional {
                condition,
                then,
                otherwise,
            } => self.conditional(condition, then, otherwise),
            Call(call) => self.call(call).map(Typed::from),
            New { class, arguments } => self.new_object(class, arguments).map(Typed::from),
            NewArray {
                array_type,
                lengths,
            } => self.new_array(array_type, lengths).map(Typed::from),
            ArrayOf {
                array_type,
                elements,
            } => self
                .typed_list(array_type.as_ref(), elements, span)
                .map(Typed::from),
            Lambda(_) => Err(SourceError::new(
                span,
                "in a lab, a lambda can stand only in `start`",
                "write `start(() -> method(...))`",
            )),
        }
    }

    pub(super) fn constant(&mut self, value: Value, span: &SourceSpan) -> Typed {
        self.push(value, span);
        let value_type = match value {
            Value::Boolean(_) => Type::BOOLEAN,
            _ => Type::INT,
        };
        Typed {
            value_type,
            constant: Some(value),
        }
    }

    /// Compiles a unary operator as a binary operator with a fixed operand. For example, `-x` is `x *
    /// -1`.
    fn unary(
        &mut self,
        symbol: &str,
        operand: &'a Expression,
        span: &SourceSpan,
    ) -> Compiled<Typed> {
        // 2147483648 is the only number that Java allows only after a minus.
        if symbol == "-" && self.text(&operand.span).replace('_', "") == "2147483648" {
            return Ok(self.constant(Value::Int(i32::MIN), span));
        }
        let (wanted, operator, other) = match symbol {
            "!" => (Type::BOOLEAN, Operator::Xor, Value::Boolean(true)),
            "~" => (Type::INT, Operator::Xor, Value::Int(-1)),
            "-" => (Type::INT, Operator::Multiply, Value::Int(-1)),
            _ => (Type::INT, Operator::Multiply, Value::Int(1)),
        };
        let operand = self.value(operand, wanted)?;
        let other = self.constant(other, span);
        self.apply(operator, operand, other, span)
    }

    /// Compiles a binary operator whose operands are already on the stack.
    pub(super) fn apply(
        &mut self,
        operator: Operator,
        left: Typed,
        right: Typed,
        span: &SourceSpan,
    ) -> Compiled<Typed> {
        let value_type = result_of(operator, left.value_type, right.value_type, span)?;
        match value_type {
            Type::TEXT => self.emit(Instruction::JoinText, span),
            _ => self.emit(Instruction::Apply(operator), span),
        };
        let constant = constant_result(operator, left, right);
        Ok(Typed {
            value_type,
            constant,
        })
    }

    fn short_circuit(
        &mut self,
        operator: Operator,
        left: &'a Expression,
        right: &'a Expression,
    ) -> Compiled<Typed> {
        let span = &right.span;
        let first = self.value(left, Type::BOOLEAN)?;
        let is_or = operator == Operator::OrElse;
        if is_or {
            self.push(Value::Boolean(true), span);
            self.emit(Instruction::Apply(Operator::Xor), span);
        }
        let to_settled = self.emit(Instruction::JumpUnless(0), span);
        let unset = self.scope.unset.clone();
        let second = self.value(right, Type::BOOLEAN)?;
        self.scope.unset = unset;
        let to_end = self.emit(Instruction::Jump(0), span);
        self.land(to_settled);
        self.push(Value::Boolean(is_or), span);
        self.land(to_end);
        let constant = constant_result(operator, first, second);
        Ok(Typed { constant, ..first })
    }

    fn conditional(
        &mut self,
        condition: &'a Expression,
        then: &'a Expression,
        otherwise: &'a Expression,
    ) -> Compiled<Typed> {
        let test = self.value(condition, Type::BOOLEAN)?;
        let to_otherwise = self.emit(Instruction::JumpUnless(0), &condition.span);
        let unset_before = self.scope.unset.clone();
        let first = self.expression(then)?;
        let unset_after_then = mem::replace(&mut self.scope.unset, unset_before);
        let to_end = self.emit(Instruction::Jump(0), &condition.span);
        self.land(to_otherwise);
        let second = self.expression(otherwise)?;
        self.land(to_end);
        self.scope.unset.extend(unset_after_then);

        let value_type = match (first.value_type, second.value_type) {
            (Type::VOID, _) => return Err(mismatch(&then.span, second.value_type, Type::VOID)),
            (one, other) if one == other => one,
            (one, other) if one.unboxed().accepts(other) => one.unboxed(),
            (one, other) if other.accepts(one) => other,
            (one, other) => return Err(mismatch(&otherwise.span, one, other)),
        };
        let constant = match (test.constant, first.constant, second.constant) {
            (Some(test), Some(first), Some(second)) => {
                Some(if test.is_true() { first } else { second })
            }
            _ => None,
        };
        Ok(Typed {
            value_type,
            constant,
        })
    }

    /// Compiles an expression that must be printable, such as the message of an `assert`.
    pub(super) fn printable(&mut self, expression: &'a Expression) -> Compiled {
        match self.expression(expression)?.value_type {
            found if is_printable(found) => Ok(()),
            found => Err(mismatch(&expression.span, Type::TEXT, found)),
        }
    }
}

fn constant_result(operator: Operator, left: Typed, right: Typed) -> Option<Value> {
    operator.apply(left.constant?, right.constant?)
}

fn is_printable(found: Type) -> bool {
    matches!(found.unboxed(), Type::INT | Type::BOOLEAN | Type::TEXT)
}

fn result_of(operator: Operator, left: Type, right: Type, span: &SourceSpan) -> Compiled<Type> {
    use Operator::*;
    let both = |wanted| left.unboxed() == wanted && right.unboxed() == wanted;
    let has_text = left == Type::TEXT || right == Type::TEXT;
    match operator {
        Equal | NotEqual if left == Type::INTEGER && right == Type::INTEGER => {
            Err(SourceError::new(
                span,
                "`take` returns an Integer, and between two of those Java compares the objects",
                "put one of the values in an `int` variable first",
            ))
        }
        Add if has_text && is_printable(left) && is_printable(right) => Ok(Type::TEXT),
        Equal | NotEqual if left.is_reference() && (left.accepts(right) || right.accepts(left)) => {
            Ok(Type::BOOLEAN)
        }
        Equal | NotEqual | And | Or | Xor if both(Type::BOOLEAN) => Ok(Type::BOOLEAN),
        Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual if both(Type::INT) => {
            Ok(Type::BOOLEAN)
        }
        _ if both(Type::INT) => Ok(Type::INT),
        _ => {
            let problem = format!("`{operator}` cannot be used between {left} and {right}");
            let odd_one = if is_printable(left) { right } else { left };
            Err(SourceError::new(
                span,
                problem,
                how_to_convert(Type::INT, odd_one),
            ))
        }
    }
}

pub(super) fn mismatch(span: &SourceSpan, wanted: Type, found: Type) -> SourceError {
    let problem = match found {
        Type::VOID => "this gives no value".to_owned(),
        _ => format!("this has type {found}, and the type here must be {wanted}"),
    };
    SourceError::new(span, problem, how_to_convert(wanted, found))
}

fn how_to_convert(wanted: Type, found: Type) -> &'static str {
    const ATOMIC: Type = Type::class(Class::AtomicInteger);
    match (wanted, found.unboxed()) {
        (_, Type::VOID) => "make the call a statement of its own",
        (_, ATOMIC) => "use its methods, such as `get()` and `addAndGet(n)`",
        (ATOMIC, Type::INT) => "write `new AtomicInteger(n)` to make one, or `set(n)` to change it",
        (Type::BOOLEAN, Type::INT) => {
            "compare it with something, as in `n != 0`; one `=` assigns, and `==` compares"
        }
        (Type::INT, Type::BOOLEAN) => "to count a boolean, write `(b ? 1 : 0)`",
        (_, Type::TEXT) => "text can stand only in `print` and `assert`",
        _ if found.dimensions > wanted.dimensions => {
            "take one element of the array, with `[index]`"
        }
        _ => "change the value, or the type of its variable",
    }
}
