//! The parser's errors, in a student's words.

use chumsky::error::{Rich, RichPattern};
use chumsky::span::Spanned;

use super::tokens::Token;
use crate::labs::language::error::SourceError;

pub(super) const A_VALUE: &str = "a value";
pub(super) const A_NAME: &str = "a name";
pub(super) const A_STATEMENT: &str = "a statement";
pub(super) const A_MEMBER: &str = "a field or a method";

/// If several tokens could come next, the earliest in this list is most likely the missing token.
const LIKELY_MISSING: [&str; 9] = [")", "]", ";", ":", "(", "{", "}", "finally", "while"];

pub(super) fn reword(error: &Rich<Token>, tokens: &[Spanned<Token>], text: &str) -> SourceError {
    let span = error.span().into_range();
    let place = match error.found() {
        Some(_) => tokens.partition_point(|token| token.span.start < span.start),
        None => tokens.len(),
    };
    let here = tokens.get(place).map(|token| token.span.into_range());
    let end_of_last = place
        .checked_sub(1)
        .map_or(span.start, |last| tokens[last].span.end);
    let gap = end_of_last..end_of_last;
    let found = here
        .clone()
        .map_or("the end of the file".to_owned(), |here| {
            format!("`{}`", &text[here])
        });
    let here = here.unwrap_or(gap.clone());

    let wants = |label: &str| {
        error
            .expected()
            .any(|it| *it == RichPattern::Label(label.into()))
    };
    let takes = |symbol| {
        error
            .expected()
            .any(|it| *it == RichPattern::Token(Token::Fixed(symbol).into()))
    };
    let is_at = |symbol| error.found() == Some(&Token::Fixed(symbol));
    let wanted = |what: &str, advice| {
        SourceError::new(&here, format!("expected {what}, and found {found}"), advice)
    };

    if error.found().is_none() && takes("}") {
        SourceError::new(
            &gap,
            "a `}` is missing",
            "close every `{`; the indents may show which is open",
        )
    } else if wants(A_MEMBER) && is_at("}") {
        SourceError::new(
            &here,
            "this `}` closes nothing",
            "delete it, or add the `{` that is missing above",
        )
    } else if wants(A_MEMBER) {
        wanted(
            A_MEMBER,
            "put statements inside a method, such as `void main() { ... }`",
        )
    } else if wants(A_STATEMENT) {
        wanted(A_STATEMENT, "check the braces and semicolons before it")
    } else if wants(A_VALUE) {
        wanted(A_VALUE, "write a number, a variable or a call here")
    } else if wants(A_NAME) && is_at(":") {
        SourceError::new(
            &here,
            "a label is Java, but not in the part of it that labs use",
            "leave it out",
        )
    } else if is_at("[") && takes("=") {
        SourceError::new(
            &here,
            "`[]` after a name is Java, but not in the part of it that labs use",
            "write it after the type, as in `int[] numbers`",
        )
    } else if let Some(symbol) = LIKELY_MISSING.into_iter().find(|&symbol| takes(symbol)) {
        SourceError::new(
            &gap,
            format!("expected `{symbol}` before {found}"),
            format!("write `{symbol}` here"),
        )
    } else if wants(A_NAME) {
        wanted(
            A_NAME,
            "a declaration is a type and then a name, as in `int count`, and a statement belongs inside a method",
        )
    } else {
        SourceError::new(
            &here,
            format!("{found} cannot stand here"),
            "check the brackets before it",
        )
    }
}
