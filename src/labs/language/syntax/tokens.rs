//! Splitting text into names, numbers and symbols.

use chumsky::input::MappedInput;
use chumsky::prelude::*;

use crate::labs::language::error::SourceSpan;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    Name(&'a str),
    /// A keyword or a symbol.
    Fixed(&'a str),
    Number(&'a str),
    /// A string literal, without its quotes.
    Text(&'a str),
    /// Any other text. An unknown token is refused before parsing.
    Unknown(&'a str),
}

pub(super) type TokenInput<'a> = MappedInput<'a, Token<'a>, SimpleSpan, &'a [Spanned<Token<'a>>]>;
pub(super) type Errors<'a> = extra::Err<Rich<'a, Token<'a>>>;
pub(super) type ParserOf<'a, T> = Boxed<'a, 'a, TokenInput<'a>, T, Errors<'a>>;

#[rustfmt::skip]
const KEYWORDS: [&str; 22] = [
    "assert", "boolean", "break", "continue", "do", "else", "false", "final", "finally", "for", "if",
    "int", "new", "null", "return", "synchronized", "this", "true", "try", "void", "volatile", "while",
];

/// A longer symbol comes before its prefixes, so that `>>=` is not read as `>>` and `=`.
#[rustfmt::skip]
const SYMBOLS: [&str; 47] = [
    ">>>=", ">>>", "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "->", "+=",
    "-=", "*=", "/=", "%=", "&=", "|=", "^=", "+", "-", "*", "/", "%", "&", "|", "^", "~", "!", "<", ">",
    "=", "?", ":", ";", ",", ".", "(", ")", "[", "]", "{", "}",
];

pub(super) fn split(text: &str, part: SourceSpan) -> Vec<Spanned<Token<'_>>> {
    let start = part.start;
    let tokens = lexer().parse(&text[part]).into_output();
    let mut tokens = tokens.expect("every character is part of some token");
    for token in &mut tokens {
        token.span = (start + token.span.start..start + token.span.end).into();
    }
    tokens
}

fn lexer<'a>() -> impl Parser<'a, &'a str, Vec<Spanned<Token<'a>>>> {
    let letter = any().filter(|&it: &char| it.is_alphabetic() || it == '_' || it == '$');
    let digit = one_of('0'..='9');
    let word = letter.then(letter.or(digit.clone()).repeated()).to_slice();
    let word = word.map(|word| match KEYWORDS.contains(&word) {
        true => Token::Fixed(word),
        false => Token::Name(word),
    });
    // A number takes in any letters and points, so that `1.5` and `10L` can be refused whole.
    let rest_of_number = letter.or(digit.clone()).or(just('.')).repeated();
    let number = digit.then(rest_of_number).to_slice().map(Token::Number);

    let escape = just('\\').then(none_of('\n')).ignored();
    let inside_text = none_of("\\\"\n").ignored().or(escape).repeated().to_slice();
    let text = inside_text
        .delimited_by(just('"'), just('"'))
        .map(Token::Text);

    let open_comment = just("/*").then(any().repeated()).to("/*");
    let not_taken =
        choice((open_comment, just("::"), just("..."), just("\"\"\""))).map(Token::Unknown);
    let symbol = choice(SYMBOLS.map(just)).map(Token::Fixed);
    let unknown = any().to_slice().map(Token::Unknown);
    let token = choice((word, number, not_taken, text, symbol, unknown));

    let line_comment = just("//").then(none_of('\n').repeated()).ignored();
    let inside_comment = any().and_is(just("*/").not()).repeated();
    let block_comment = inside_comment.delimited_by(just("/*"), just("*/"));
    let space = choice((one_of(" \t\n\x0c").ignored(), line_comment, block_comment)).repeated();
    space.ignore_then(token.spanned().then_ignore(space).repeated().collect())
}

pub(super) fn fixed<'a>(text: &'static str) -> ParserOf<'a, ()> {
    just(Token::Fixed(text)).ignored().boxed()
}

/// Parses any one of the symbols or keywords in `texts`.
pub(super) fn one_fixed<'a>(texts: &'static [&'static str]) -> ParserOf<'a, &'a str> {
    select! { Token::Fixed(text) if texts.contains(&text) => text }.boxed()
}
