//! The grammar of operators, casts and lambdas.

use super::parser::{Parsed, Parser};
use super::tokens::TokenKind;
use super::tree::{Expression, ExpressionKind, Lambda, LambdaBody};
use super::type_names::PRIMITIVES;
use crate::labs::language::operator::Operator;

/// The binary operators, from those that bind most loosely.
const LEVELS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", "<=", ">", ">=", "instanceof"],
    &["<<", ">>", ">>>"],
    &["+", "-"],
    &["*", "/", "%"],
];

impl<'a> Parser<'a> {
    pub fn expression(&mut self) -> Parsed<Expression<'a>> {
        self.deeper(|parser| match parser.is_at_a_lambda() {
            true => parser.lambda(),
            false => parser.assignment(),
        })
    }

    /// Parses an expression, or the `{1, 2}` that may give an array its first value.
    pub fn initial_value(&mut self) -> Parsed<Expression<'a>> {
        let start = self.next().start;
        if !self.skip("{") {
            return self.expression();
        }
        let elements = self.deeper(|it| it.list("}", Self::initial_value))?;
        let array_type = None;
        Ok(self.expression_from(
            start,
            ExpressionKind::ArrayOf {
                array_type,
                elements,
            },
        ))
    }

    /// Returns the next operator, and its number of tokens. Each `>` and `=` of `>>=` is a token.
    fn next_operator(&self) -> (&'a str, usize) {
        let first = self.next();
        let mut count = 1;
        let joins = |count: usize| {
            let next = self.token(self.at + count);
            self.ahead(count - 1) == ">"
                && next.start == first.start + count
                && [">", "="].contains(&next.text)
        };
        while joins(count) {
            count += 1;
        }
        (
            &self.text[first.start..self.token(self.at + count - 1).span().end],
            count,
        )
    }

    fn assignment(&mut self) -> Parsed<Expression<'a>> {
        let target = self.conditional()?;
        let (symbol, tokens) = self.next_operator();
        let operator = match symbol.strip_suffix('=').map(|it| (it, it.parse())) {
            Some(("", _)) => None,
            Some((_, Ok(operator))) => Some(operator),
            _ => return Ok(target),
        };
        self.at += tokens;
        let (start, value) = (target.span.start, self.expression()?);
        Ok(self.expression_from(
            start,
            ExpressionKind::Assign {
                target,
                operator,
                value,
            },
        ))
    }

    pub fn conditional(&mut self) -> Parsed<Expression<'a>> {
        let condition = self.binary(0)?;
        if !self.skip("?") {
            return Ok(condition);
        }
        let (start, then) = (condition.span.start, self.expression()?);
        self.expect(":")?;
        let otherwise = match self.is_at_a_lambda() {
            true => self.expression()?,
            false => self.deeper(Self::conditional)?,
        };
        Ok(self.expression_from(
            start,
            ExpressionKind::Conditional {
                condition,
                then,
                otherwise,
            },
        ))
    }

    /// Parses operands, and the operators between them that are at `least_level` or above.
    fn binary(&mut self, least_level: usize) -> Parsed<Expression<'a>> {
        let mut left = self.unary()?;
        let start = left.span.start;
        loop {
            let (symbol, tokens) = self.next_operator();
            let level = LEVELS.iter().position(|symbols| symbols.contains(&symbol));
            let Some(level) = level.filter(|&level| level >= least_level) else {
                return Ok(left);
            };
            self.at += tokens;
            self.wrap_what_was_parsed()?;
            let kind = match symbol.parse::<Operator>() {
                Ok(operator) => {
                    let right = self.deeper(|it| it.binary(level + 1))?;
                    ExpressionKind::Binary {
                        operator,
                        left,
                        right,
                    }
                }
                Err(_) => self.instance_of(left)?,
            };
            left = self.expression_from(start, kind);
        }
    }

    fn instance_of(&mut self, operand: Expression<'a>) -> Parsed<ExpressionKind<'a>> {
        let class = self.type_name()?;
        if self.is_at_a_name() {
            let name = self.take();
            self.refused_names.push(name.text);
            self.refuse(
                &name.span,
                "a variable after `instanceof`",
                "declare it in the next line, with a cast",
            );
            return Ok(ExpressionKind::Refused);
        }
        Ok(ExpressionKind::InstanceOf(operand, class))
    }

    fn unary(&mut self) -> Parsed<Expression<'a>> {
        let start = self.next().start;
        let kind = match self.next().text {
            // The smallest `int` has no positive form, so the sign is read with the number.
            "-" if self.token(self.at + 1).kind == TokenKind::Number => {
                self.take();
                self.number(true)?
            }
            "+" | "-" | "!" | "~" => ExpressionKind::Unary {
                symbol: self.take().text,
                operand: self.deeper(Self::unary)?,
            },
            "++" | "--" => ExpressionKind::Increment {
                by: if self.take().text == "++" { 1 } else { -1 },
                target: self.deeper(Self::unary)?,
                gives_old_value: false,
            },
            "(" if self.is_at_a_cast() => self.cast()?,
            _ => return self.primary_with_suffixes(),
        };
        Ok(self.expression_from(start, kind))
    }

    fn is_at_a_cast(&self) -> bool {
        let Some(close) = self
            .after_type(self.at + 1)
            .filter(|&it| self.token(it).text == ")")
        else {
            return false;
        };
        // `(n) - 1` is a subtraction, and `(int) - 1` is a cast.
        let after = self.token(close + 1);
        let begins_an_operand = match after.kind {
            TokenKind::Symbol => ["(", "!", "~"].contains(&after.text),
            TokenKind::End => false,
            _ => after.text != "instanceof",
        };
        begins_an_operand || PRIMITIVES.contains(&self.ahead(1))
    }

    fn cast(&mut self) -> Parsed<ExpressionKind<'a>> {
        self.expect("(")?;
        let to = self.type_name()?;
        self.expect(")")?;
        let operand = match self.is_at_a_lambda() {
            true => self.expression()?,
            false => self.deeper(Self::unary)?,
        };
        Ok(ExpressionKind::Cast(to, operand))
    }

    fn is_at_a_lambda(&self) -> bool {
        match self.is_at("(") {
            true => self.token(self.after_brackets(self.at)).text == "->",
            false => self.is_at_a_name() && self.ahead(1) == "->",
        }
    }

    fn lambda(&mut self) -> Parsed<Expression<'a>> {
        let start = self.next().start;
        let parameter = |parser: &mut Self| {
            if !parser.is_at_a_variable() && !parser.is_at("final") {
                return Ok((parser.name()?, None));
            }
            let variable = parser.parameter(&mut false)?;
            Ok((
                variable.name,
                Some(variable.type_name).filter(|it| !it.is_var()),
            ))
        };
        let parameters = match self.skip("(") {
            true => self.list(")", parameter)?,
            false => vec![(self.name()?, None)],
        };
        self.expect("->")?;
        // The compiler needs as much stack for a lambda as for several other levels.
        let body = self.deeper(|parser| match parser.is_at("{") {
            true => parser.deeper(Self::block).map(LambdaBody::Block),
            false => parser.expression().map(LambdaBody::Expression),
        })?;
        Ok(self.expression_from(start, ExpressionKind::Lambda(Lambda { parameters, body })))
    }
}
