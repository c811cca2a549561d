//! The grammar of expressions.

use chumsky::pratt::{Operator as _, infix, left, postfix, prefix, right};
use chumsky::prelude::*;

use super::complaints::{A_NAME, A_VALUE};
use super::tokens::{ParserOf, Token, fixed, one_fixed};
use super::tree::{Call, Expression, ExpressionKind, Name, TypeName};

/// The binary operators, from the lowest precedence to the highest.
const BINARY: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", "<=", ">", ">="],
    &["<<", ">>", ">>>"],
    &["+", "-"],
    &["*", "/", "%"],
];
const ASSIGNMENTS: &[&str] = &[
    "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", ">>>=",
];

// The precedence of each kind of operator. The levels of `BINARY` count up from `LOOSEST_BINARY`.
const ASSIGNMENT: u16 = 1;
const CONDITIONAL: u16 = 2;
const LOOSEST_BINARY: u16 = 3;
const PREFIX: u16 = 20;
const POSTFIX: u16 = 21;

pub(super) fn name<'a>() -> ParserOf<'a, Name> {
    with_place(select! { Token::Name(text) => text }.boxed())
        .labelled(A_NAME)
        .boxed()
}

pub(super) fn with_place<'a>(word: ParserOf<'a, &'a str>) -> ParserOf<'a, Name> {
    let name = |word: Spanned<&str>| Name {
        text: word.inner.to_owned(),
        span: word.span.into_range(),
    };
    word.spanned().map(name).boxed()
}

pub(super) fn type_name<'a>() -> ParserOf<'a, TypeName> {
    let with_dimensions = |(element, dimensions)| TypeName {
        dimensions,
        ..element
    };
    element_type()
        .then(empty_brackets())
        .map(with_dimensions)
        .boxed()
}

fn element_type<'a>() -> ParserOf<'a, TypeName> {
    let base = with_place(one_fixed(&["int", "boolean", "void"])).or(name());
    let argument = base.clone().or_not().delimited_by(fixed("<"), fixed(">"));
    let argument = argument.map(|name| name.map(|it| it.text).unwrap_or_default());
    let type_name = |(name, argument)| TypeName {
        name,
        argument,
        dimensions: 0,
    };
    base.then(argument.or_not()).map(type_name).boxed()
}

fn empty_brackets<'a>() -> ParserOf<'a, usize> {
    fixed("[").then(fixed("]")).repeated().count().boxed()
}

pub(super) fn expression<'a>() -> ParserOf<'a, Expression> {
    recursive(|expression| with_operators(expression.boxed()).labelled(A_VALUE)).boxed()
}

/// Parses the value in a declaration, which may be a list such as `{1, 2}`.
pub(super) fn initial_value<'a>(expression: ParserOf<'a, Expression>) -> ParserOf<'a, Expression> {
    let value = |value: Recursive<_>| {
        let list = |elements| ExpressionKind::ArrayOf {
            array_type: None,
            elements,
        };
        let list = placed(elements(value.boxed()).map(list).boxed());
        list.or(expression).labelled(A_VALUE)
    };
    recursive(value).boxed()
}

fn elements<'a>(value: ParserOf<'a, Expression>) -> ParserOf<'a, Vec<Expression>> {
    let values = value.separated_by(fixed(",")).allow_trailing().collect();
    values.delimited_by(fixed("{"), fixed("}")).boxed()
}

fn arguments<'a>(expression: ParserOf<'a, Expression>) -> ParserOf<'a, Vec<Expression>> {
    let values = expression.separated_by(fixed(",")).collect();
    values.delimited_by(fixed("("), fixed(")")).boxed()
}

fn placed<'a>(kind: ParserOf<'a, ExpressionKind>) -> ParserOf<'a, Expression> {
    kind.map_with(|kind, extra| Expression::new(kind, extra.span()))
        .boxed()
}

/// Parses an expression with no operator around it.
fn atom<'a>(expression: ParserOf<'a, Expression>) -> ParserOf<'a, Expression> {
    let literal = select! {
        Token::Number(digits) => ExpressionKind::Number(digits.to_owned()),
        Token::Text(text) => ExpressionKind::Text(text.to_owned()),
        Token::Fixed("true") => ExpressionKind::Boolean(true),
        Token::Fixed("false") => ExpressionKind::Boolean(false),
        Token::Fixed("null") => ExpressionKind::Null,
        Token::Fixed("this") => ExpressionKind::This,
    };
    let name_or_call = name().then(arguments(expression.clone()).or_not());
    let name_or_call = name_or_call.map(|(name, arguments)| match arguments {
        Some(arguments) => ExpressionKind::Call(Call {
            object: None,
            name,
            arguments,
        }),
        None => ExpressionKind::Name(name),
    });
    let arrow = fixed("(").then(fixed(")")).then(fixed("->"));
    let lambda = arrow
        .ignore_then(expression.clone())
        .map(ExpressionKind::Lambda);
    let in_brackets = expression.clone().delimited_by(fixed("("), fixed(")"));
    let in_brackets = in_brackets.map(ExpressionKind::InBrackets);
    let kind = choice((
        literal,
        name_or_call,
        lambda,
        in_brackets,
        creation(expression),
    ));
    placed(kind.labelled(A_VALUE).boxed())
}

/// Parses the three forms of `new`: an object, an array with lengths, and an array with elements.
fn creation<'a>(expression: ParserOf<'a, Expression>) -> ParserOf<'a, ExpressionKind> {
    let object = element_type().then(arguments(expression.clone()));
    let object = object.map(|(class, arguments)| ExpressionKind::New { class, arguments });

    let length = expression.clone().delimited_by(fixed("["), fixed("]"));
    let lengths = length.repeated().at_least(1).collect::<Vec<_>>();
    let sized = element_type().then(lengths).then(empty_brackets());
    let sized = sized.map(|((element, lengths), more)| {
        let dimensions = lengths.len() + more;
        let array_type = TypeName {
            dimensions,
            ..element
        };
        ExpressionKind::NewArray {
            array_type,
            lengths,
        }
    });

    let listed = type_name()
        .map(Some)
        .then(elements(initial_value(expression)));
    let listed = listed.map(|(array_type, elements)| ExpressionKind::ArrayOf {
        array_type,
        elements,
    });
    fixed("new")
        .ignore_then(choice((object, sized, listed)))
        .boxed()
}

fn with_operators<'a>(expression: ParserOf<'a, Expression>) -> ParserOf<'a, Expression> {
    let member = fixed(".")
        .ignore_then(name())
        .then(arguments(expression.clone()).or_not());
    let index = expression.clone().delimited_by(fixed("["), fixed("]"));
    let choice = expression.clone().delimited_by(fixed("?"), fixed(":"));
    let mut operators = vec![
        postfix(POSTFIX, member, |object, member, extra| {
            Expression::new(member_of(object, member), extra.span())
        })
        .boxed(),
        postfix(POSTFIX, index, |array, index, extra| {
            Expression::new(ExpressionKind::Element { array, index }, extra.span())
        })
        .boxed(),
        postfix(
            POSTFIX,
            one_fixed(&["++", "--"]),
            |target, symbol, extra| Expression::new(increment(target, symbol, true), extra.span()),
        )
        .boxed(),
        prefix(PREFIX, one_fixed(&["++", "--"]), |symbol, target, extra| {
            Expression::new(increment(target, symbol, false), extra.span())
        })
        .boxed(),
        prefix(
            PREFIX,
            one_fixed(&["+", "-", "!", "~"]),
            |symbol: &str, operand, extra| {
                let symbol = symbol.to_owned();
                Expression::new(ExpressionKind::Unary { symbol, operand }, extra.span())
            },
        )
        .boxed(),
        infix(
            right(CONDITIONAL),
            choice,
            |condition, then, otherwise, extra| {
                Expression::new(
                    ExpressionKind::Conditional {
                        condition,
                        then,
                        otherwise,
                    },
                    extra.span(),
                )
            },
        )
        .boxed(),
        infix(
            right(ASSIGNMENT),
            one_fixed(ASSIGNMENTS),
            |target, symbol: &str, value, extra| {
                let operator = symbol.trim_end_matches('=').parse().ok();
                Expression::new(
                    ExpressionKind::Assign {
                        target,
                        operator,
                        value,
                    },
                    extra.span(),
                )
            },
        )
        .boxed(),
    ];
    for (symbols, power) in BINARY.into_iter().zip(LOOSEST_BINARY..) {
        let binary = infix(
            left(power),
            one_fixed(symbols),
            |left, symbol: &str, right, extra| {
                let operator = symbol.parse().expect("each symbol is an operator");
                Expression::new(
                    ExpressionKind::Binary {
                        operator,
                        left,
                        right,
                    },
                    extra.span(),
                )
            },
        );
        operators.push(binary.boxed());
    }
    atom(expression).pratt(operators).boxed()
}

fn member_of(
    object: Expression,
    (name, arguments): (Name, Option<Vec<Expression>>),
) -> ExpressionKind {
    match arguments {
        Some(arguments) => ExpressionKind::Call(Call {
            object: Some(object),
            name,
            arguments,
        }),
        None => ExpressionKind::Member { object, name },
    }
}

fn increment(target: Expression, symbol: &str, gives_old_value: bool) -> ExpressionKind {
    let by = if symbol == "++" { 1 } else { -1 };
    ExpressionKind::Increment {
        target,
        by,
        gives_old_value,
    }
}
