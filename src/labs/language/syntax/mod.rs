//! The parser, which turns a program's text into a tree.

mod complaints;
mod expressions;
pub(super) mod literals;
mod not_taken;
mod statements;
mod tokens;
pub(super) mod tree;

use chumsky::prelude::*;

use self::tokens::{Token, TokenInput};
use self::tree::{Expression, Member};
use super::error::{SourceError, SourceSpan};
use super::limits;
use crate::words::with_commas;

/// Parses the fields and methods of a whole file.
pub(super) fn parse(text: &str) -> Result<Vec<Member>, SourceError> {
    let tokens = checked_tokens(text, 0..text.len())?;
    let parsed = statements::members().parse(input(&tokens, text.len()));
    parsed
        .into_result()
        .map_err(|errors| complaints::reword(&errors[0], &tokens, text))
}

/// Parses the expression that fills `part` of `text`.
pub(super) fn parse_expression(text: &str, part: SourceSpan) -> Result<Expression, SourceError> {
    let tokens = checked_tokens(text, part.clone())?;
    let parsed = expressions::expression().parse(input(&tokens, part.end));
    parsed
        .into_result()
        .map_err(|errors| complaints::reword(&errors[0], &tokens, text))
}

fn checked_tokens(text: &str, part: SourceSpan) -> Result<Vec<Spanned<Token<'_>>>, SourceError> {
    let tokens = tokens::split(text, part);
    if let Some(extra) = tokens.get(limits::TOKENS) {
        let most = with_commas(limits::TOKENS as u64);
        let problem = format!("the program passes the limit of {most} names, numbers and symbols");
        return Err(SourceError::new(
            &extra.span.into_range(),
            problem,
            "make it shorter",
        ));
    }
    not_taken::check(text, &tokens)?;
    Ok(tokens)
}

fn input<'a>(tokens: &'a [Spanned<Token<'a>>], end: usize) -> TokenInput<'a> {
    tokens.split_spanned((end..end).into())
}
