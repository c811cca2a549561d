//! The choice among all the kinds of expression. The code of each leaves one value on the stack.

use super::types::Type;
use super::{Compiled, Compiler, Typed};
use crate::labs::language::class::Known;
use crate::labs::language::code::Instruction;
use crate::labs::language::error::{SourceError, SourceSpan};
use crate::labs::language::operator::Operator;
use crate::labs::language::syntax::tree::{Expression, ExpressionKind, TypeName};
use crate::labs::language::value::Value;

impl<'a> Compiler<'a> {
    /// Compiles an expression, and converts its value to the type `wanted`.
    pub(super) fn value(&mut self, expression: &'a Expression<'a>, wanted: &Type) -> Typed {
        let found = self.expression(expression, Some(wanted));
        self.convert_or_complain(found, wanted, &expression.span)
    }

    /// Compiles an expression of any type but `void`.
    pub(super) fn any_value(&mut self, expression: &'a Expression<'a>) -> Typed {
        match self.expression(expression, None) {
            found if found.value_type == Type::Void => {
                self.convert_or_complain(found, &Type::OBJECT, &expression.span)
            }
            found => found,
        }
    }

    /// Compiles an expression. `wanted` gives a lambda its type, and helps to infer type arguments.
    pub(super) fn expression(
        &mut self,
        expression: &'a Expression<'a>,
        wanted: Option<&Type>,
    ) -> Typed {
        if !self.has_room_for_more() {
            return Type::Refused.into();
        }
        let (outer_line, first) = (self.scope.line, self.scope.code.len());
        self.move_to(&expression.span);
        self.depth += 1;
        let compiled = self.by_kind(expression, wanted);
        self.depth -= 1;
        let mut typed: Typed = self.or_refused(compiled);
        typed.value_type = typed.value_type.within_limit();
        if let Some(constant) = typed.constant {
            self.scope.code.truncate(first);
            self.push(constant);
        }
        self.keep_if_a_part(expression, &typed.value_type);
        self.scope.line = outer_line;
        typed
    }

    fn by_kind(
        &mut self,
        expression: &'a Expression<'a>,
        wanted: Option<&Type>,
    ) -> Compiled<Typed> {
        use ExpressionKind::*;
        let span = &expression.span;
        match &*expression.kind {
            Refused => Ok(Type::Refused.into()),
            Literal(value) => Ok(self.constant(*value)),
            Fraction(whole_part) => self.fraction(*whole_part, span),
            Text(units) => Ok(self.text_literal(units)),
            This => self.this(None, span),
            OuterThis(class) => self.this(Some(class), span),
            Super => Err(SourceError::new(
                span,
                "`super` is not a value",
                "write `this`",
            )),
            ClassLiteral(class) => Ok(self.class_literal(class)),
            InBrackets(inner) => Ok(self.expression(inner, wanted)),
            Name(_) | JdkClass(_) | Member { .. } | Element { .. } => self.read(expression),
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
            Unary { symbol, operand } => self.unary(symbol, operand),
            Binary {
                operator: Operator::AndThen | Operator::OrElse,
                ..
            } => Ok(self.truth_of(expression)),
            Binary {
                operator,
                left,
                right,
            } => self.binary(*operator, [left, right], span),
            Cast(to, operand) => self.cast(to, operand),
            InstanceOf(operand, class) => Ok(self.instance_of(operand, class)),
            Conditional {
                condition,
                then,
                otherwise,
            } => self.conditional([condition, then, otherwise], wanted),
            Switch(switch) => self.switch_expression(switch, wanted, span),
            Call(call) => self.call(call, wanted),
            New(new) => self.new_object(new, wanted),
            EnumConstant {
                name,
                ordinal,
                arguments,
            } => self.enum_constant(name, *ordinal, arguments),
            NewArray {
                array_type,
                lengths,
            } => Ok(self.new_array(array_type, lengths)),
            ArrayOf {
                array_type,
                elements,
            } => self.array_of(array_type.as_ref(), elements, wanted, span),
            Lambda(_) | MethodReference { .. } => self.function_value(expression, wanted),
        }
    }

    fn binary(
        &mut self,
        operator: Operator,
        [left, right]: [&'a Expression<'a>; 2],
        span: &SourceSpan,
    ) -> Compiled<Typed> {
        let left = self.any_value(left);
        let right = self.aside(|it| it.any_value(right));
        self.apply(operator, left, right, span)
    }

    pub(super) fn constant(&mut self, value: Value) -> Typed {
        self.push(value);
        let value_type = match (value, value.primitive()) {
            (_, Some(primitive)) => Type::Primitive(primitive),
            (Value::Null, _) => return Type::Null.into(),
            _ => self.symbols.type_of(Known::String),
        };
        let constant = Some(value);
        Typed {
            value_type,
            constant,
        }
    }

    pub(super) fn text_literal(&mut self, units: &[u16]) -> Typed {
        let text = self.text_constant(units.to_vec());
        self.constant(text)
    }

    fn fraction(&mut self, whole_part: i64, span: &SourceSpan) -> Compiled<Typed> {
        if !self.scope.is_in_a_sleep {
            let advice = "use whole numbers: count in smaller units, or for a chance of one in n, test `new Random().nextInt(n) == 0`";
            return Err(SourceError::not_taken(span, "a fraction", advice));
        }
        self.program.has_random_sleeps = true;
        // The time might be divided by this number, so the number must not become 0.
        Ok(self.constant(Value::long(whole_part.max(1))))
    }

    fn class_literal(&mut self, written: &TypeName<'a>) -> Typed {
        let named = self.resolve(written);
        let class = self.symbols.run_time_class(&named);
        self.push(Value::Class(class));
        Type::Class(self.symbols.known(Known::Class), vec![named]).into()
    }

    fn instance_of(&mut self, operand: &'a Expression<'a>, written: &TypeName<'a>) -> Typed {
        self.value(operand, &Type::OBJECT);
        let named = self.resolve(written);
        if !matches!(named, Type::Class(..) | Type::Array(_) | Type::Refused) {
            self.complain(
                &written.span,
                "`instanceof` needs a class",
                "name one, such as `Integer`",
            );
        }
        let class = self.symbols.run_time_class(&named);
        self.emit(Instruction::IsInstance(class));
        Type::BOOLEAN.into()
    }
}
