//! The grammar of statements, fields and methods.

use chumsky::prelude::*;

use super::complaints::{A_MEMBER, A_STATEMENT};
use super::expressions::{expression, initial_value, name, type_name, with_place};
use super::tokens::{ParserOf, fixed, one_fixed};
use super::tree::{
    CodeBlock, Declaration, Expression, Member, MethodDeclaration, Name, Statement, StatementKind,
    Variable,
};

pub(super) fn members<'a>() -> ParserOf<'a, Vec<Member>> {
    let fields = declaration().then_ignore(fixed(";")).map(Member::Fields);
    let member = method().map(Member::Method).or(fields).labelled(A_MEMBER);
    // Java allows a semicolon after a method.
    member
        .then_ignore(fixed(";").repeated())
        .repeated()
        .collect()
        .boxed()
}

fn method<'a>() -> ParserOf<'a, MethodDeclaration> {
    let parameters = one_variable().separated_by(fixed(",")).collect();
    let parameters = parameters.delimited_by(fixed("("), fixed(")")).spanned();
    group((
        modifiers(),
        type_name(),
        name(),
        parameters,
        block(statement()),
    ))
    .map(
        |(modifiers, result, name, parameters, body)| MethodDeclaration {
            modifiers,
            result,
            name,
            end_of_heading: parameters.span.end,
            parameters: parameters.inner,
            body,
        },
    )
    .boxed()
}

/// Parses any modifiers. The compiler checks later which modifiers are allowed in each place.
fn modifiers<'a>() -> ParserOf<'a, Vec<Name>> {
    let modifier = with_place(one_fixed(&["final", "volatile", "synchronized"]));
    modifier.repeated().collect().boxed()
}

fn declaration<'a>() -> ParserOf<'a, Declaration> {
    let value = fixed("=").ignore_then(initial_value(expression()));
    let variable = name()
        .then(value.or_not())
        .map(|(name, value)| Variable { name, value });
    declaration_of(
        variable
            .separated_by(fixed(","))
            .at_least(1)
            .collect()
            .boxed(),
    )
}

/// Parses a parameter, or the variable of a `for` over an array.
fn one_variable<'a>() -> ParserOf<'a, Declaration> {
    declaration_of(
        name()
            .map(|name| vec![Variable { name, value: None }])
            .boxed(),
    )
}

fn declaration_of<'a>(variables: ParserOf<'a, Vec<Variable>>) -> ParserOf<'a, Declaration> {
    group((modifiers(), type_name(), variables))
        .map(|(modifiers, type_name, variables)| Declaration {
            modifiers,
            type_name,
            variables,
        })
        .boxed()
}

fn block<'a>(statement: ParserOf<'a, Statement>) -> ParserOf<'a, CodeBlock> {
    let end = fixed("}").to_span().map(SimpleSpan::into_range);
    fixed("{")
        .ignore_then(statement.repeated().collect())
        .then(end)
        .map(|(statements, end)| CodeBlock { statements, end })
        .boxed()
}

fn placed<'a>(kind: ParserOf<'a, StatementKind>) -> ParserOf<'a, Statement> {
    let statement = |kind: Spanned<StatementKind>| Statement {
        kind: kind.inner,
        span: kind.span.into_range(),
    };
    kind.spanned().map(statement).boxed()
}

fn in_brackets<'a>() -> ParserOf<'a, Expression> {
    expression().delimited_by(fixed("("), fixed(")")).boxed()
}

fn statement<'a>() -> ParserOf<'a, Statement> {
    let statement = |statement: Recursive<_>| {
        let statement: ParserOf<Statement> = statement.boxed();
        let kind = choice((with_blocks(statement.clone()), loops(statement), simple()));
        placed(kind.labelled(A_STATEMENT).boxed())
    };
    recursive(statement).boxed()
}

/// Parses the statements that end in a semicolon and hold no other statement.
fn simple<'a>() -> ParserOf<'a, StatementKind> {
    let message = fixed(":").ignore_then(expression()).or_not();
    let assert = fixed("assert").ignore_then(expression()).then(message);
    let kind = choice((
        fixed("break").map(|()| StatementKind::Break),
        fixed("continue").map(|()| StatementKind::Continue),
        fixed("return")
            .ignore_then(expression().or_not())
            .map(StatementKind::Return),
        assert.map(|(condition, message)| StatementKind::Assert { condition, message }),
        declaration().map(StatementKind::Declaration),
        expression().map(StatementKind::Expression),
        empty().map(|()| StatementKind::Empty),
    ));
    kind.then_ignore(fixed(";")).boxed()
}

fn with_blocks<'a>(statement: ParserOf<'a, Statement>) -> ParserOf<'a, StatementKind> {
    let block = block(statement.clone());
    let branch = statement.map(Box::new);
    let otherwise = fixed("else").ignore_then(branch.clone()).or_not();
    choice((
        group((fixed("if"), in_brackets(), branch, otherwise)).map(
            |((), condition, then, otherwise)| StatementKind::If {
                condition,
                then,
                otherwise,
            },
        ),
        group((fixed("try"), block.clone(), fixed("finally"), block.clone()))
            .map(|((), body, (), finally)| StatementKind::Try { body, finally }),
        group((fixed("synchronized"), in_brackets(), block.clone()))
            .map(|((), monitor, body)| StatementKind::Synchronized { monitor, body }),
        block.map(StatementKind::Block),
    ))
    .boxed()
}

fn loops<'a>(statement: ParserOf<'a, Statement>) -> ParserOf<'a, StatementKind> {
    let body = statement.map(Box::new);
    let while_loop = group((fixed("while"), in_brackets(), body.clone()));
    let while_loop = while_loop.map(|((), condition, body)| StatementKind::Loop {
        first: Vec::new(),
        condition: Some(condition),
        updates: Vec::new(),
        body,
    });
    let do_loop = group((
        fixed("do"),
        body.clone(),
        fixed("while"),
        in_brackets(),
        fixed(";"),
    ));
    let do_loop =
        do_loop.map(|((), body, (), condition, ())| StatementKind::DoWhile { body, condition });

    let for_each = group((
        one_variable(),
        fixed(":"),
        expression(),
        fixed(")"),
        body.clone(),
    ));
    let for_each = for_each.map(|(variable, (), array, (), body)| StatementKind::ForEach {
        variable,
        array,
        body,
    });

    let expressions = placed(expression().map(StatementKind::Expression).boxed());
    let expressions = expressions.separated_by(fixed(",")).collect();
    let declared = placed(declaration().map(StatementKind::Declaration).boxed()).map(|it| vec![it]);
    let counting = group((
        declared.or(expressions.clone()).then_ignore(fixed(";")),
        expression().or_not().then_ignore(fixed(";")),
        expressions.then_ignore(fixed(")")),
        body,
    ));
    let counting = counting.map(|(first, condition, updates, body)| StatementKind::Loop {
        first,
        condition,
        updates,
        body,
    });
    let for_loop = fixed("for")
        .then(fixed("("))
        .ignore_then(for_each.or(counting));
    choice((while_loop, do_loop, for_loop)).boxed()
}
