//! Splitting text into names, numbers and symbols.

use crate::labs::language::error::{SourceError, SourceSpan};
use crate::labs::language::limits;
use crate::words::with_commas;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::labs::language) enum TokenKind {
    Name,
    Keyword,
    Symbol,
    Number,
    Character,
    Text,
    End,
}

#[derive(Clone, Copy)]
pub(in crate::labs::language) struct Token<'a> {
    pub kind: TokenKind,
    /// The token as written, with any quotes.
    pub text: &'a str,
    pub start: usize,
}

#[rustfmt::skip]
const KEYWORDS: [&str; 53] = [
    "abstract", "assert", "boolean", "break", "byte", "case", "catch", "char", "class", "const", "continue",
    "default", "do", "double", "else", "enum", "extends", "false", "final", "finally", "float", "for", "goto",
    "if", "implements", "import", "instanceof", "int", "interface", "long", "native", "new", "null", "package",
    "private", "protected", "public", "return", "short", "static", "strictfp", "super", "switch",
    "synchronized", "this", "throw", "throws", "transient", "true", "try", "void", "volatile", "while",
];

/// A longer symbol comes before its prefixes. Each `>` is a token of its own, since `List<List<E>>` ends
/// in two of them. The parser joins those of `>>` and `>=`.
#[rustfmt::skip]
const SYMBOLS: [&str; 45] = [
    "<<=", "...", "<<", "<=", "==", "!=", "&&", "||", "++", "--", "->", "::", "+=", "-=", "*=", "/=", "%=",
    "&=", "|=", "^=", "+", "-", "*", "/", "%", "&", "|", "^", "~", "!", "<", ">", "=", "?", ":", ";", ",",
    ".", "(", ")", "[", "]", "{", "}", "@",
];

impl Token<'_> {
    pub fn span(&self) -> SourceSpan {
        self.start..self.start + self.text.len()
    }
}

/// Returns the tokens of `part` of `text`. The last token is `End`.
pub(super) fn split(text: &str, part: SourceSpan) -> Result<Vec<Token<'_>>, SourceError> {
    let mut tokens = Vec::new();
    let mut start = part.start;
    while start < part.end {
        let rest = &text[start..part.end];
        let (kind, length) = first_token(rest).map_err(|(length, problem, advice)| {
            SourceError::new(&(start..start + length), problem, advice)
        })?;
        let text = &rest[..length];
        match kind {
            Some(kind) => tokens.push(Token { kind, text, start }),
            None => check_comment(text, start)?,
        }
        if tokens.len() > limits::TOKENS {
            let most = with_commas(limits::TOKENS as u64);
            let problem =
                format!("the program passes the limit of {most} names, numbers and symbols");
            return Err(SourceError::new(
                &(start..start + length),
                problem,
                "make it shorter",
            ));
        }
        start += length;
    }
    tokens.push(Token {
        kind: TokenKind::End,
        text: "",
        start: tokens.last().map_or(part.start, |last| last.span().end),
    });
    Ok(tokens)
}

/// The length of some text that is no token, the problem, and the advice.
type Stray = (usize, String, &'static str);

/// Returns the kind and the length of the token that `rest` begins with. A space or a comment has no kind.
fn first_token(rest: &str) -> Result<(Option<TokenKind>, usize), Stray> {
    let is_in_a_name = |it: char| it.is_alphanumeric() || it == '_' || it == '$';
    let first = rest.chars().next().unwrap_or_default();
    let begins_with_a_digit = |text: &str| text.starts_with(|it: char| it.is_ascii_digit());
    if " \t\n\x0c".contains(first) {
        Ok((None, 1))
    } else if rest.starts_with("//") {
        Ok((None, rest.find('\n').unwrap_or(rest.len())))
    } else if let Some(inside) = rest.strip_prefix("/*") {
        let unended = || (2, "this comment never ends".to_owned(), "end it with `*/`");
        Ok((None, inside.find("*/").ok_or_else(unended)? + 4))
    } else if begins_with_a_digit(rest.strip_prefix('.').unwrap_or(rest)) {
        let length = rest.find(|it| !is_in_a_name(it) && it != '.');
        Ok((Some(TokenKind::Number), length.unwrap_or(rest.len())))
    } else if is_in_a_name(first) {
        let length = rest.find(|it| !is_in_a_name(it)).unwrap_or(rest.len());
        match KEYWORDS.contains(&&rest[..length]) {
            true => Ok((Some(TokenKind::Keyword), length)),
            false => Ok((Some(TokenKind::Name), length)),
        }
    } else if let Some(length) = rest.strip_prefix("\"\"\"").and_then(|it| it.find("\"\"\"")) {
        Ok((Some(TokenKind::Text), length + 6))
    } else if first == '"' {
        Ok((Some(TokenKind::Text), length_of_quoted(rest)?))
    } else if first == '\'' {
        Ok((Some(TokenKind::Character), length_of_quoted(rest)?))
    } else {
        let symbol = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol));
        Ok((
            Some(TokenKind::Symbol),
            symbol.ok_or_else(|| stray(first))?.len(),
        ))
    }
}

fn length_of_quoted(rest: &str) -> Result<usize, Stray> {
    let quote = rest.as_bytes()[0];
    let mut bytes = rest
        .bytes()
        .enumerate()
        .skip(1)
        .take_while(|&(_, byte)| byte != b'\n');
    while let Some((place, byte)) = bytes.next() {
        if byte == quote {
            return Ok(place + 1);
        } else if byte == b'\\' {
            bytes.next();
        }
    }
    Err((
        1,
        "this text never ends".to_owned(),
        "end it with the same quote, on the same line",
    ))
}

fn stray(character: char) -> Stray {
    let (problem, advice) = match character {
        '“' | '”' | '‘' | '’' => (
            "this is a curly quote".to_owned(),
            "write a straight `\"`, and use an editor for code",
        ),
        '–' | '—' | '−' => ("this is a long dash".to_owned(), "write a plain `-`"),
        '\0' | '\u{fffd}' => (
            "this is not UTF-8 text".to_owned(),
            "save the file as UTF-8",
        ),
        _ => (format!("`{character}` means nothing in Java"), "delete it"),
    };
    (character.len_utf8(), problem, advice)
}

/// Refuses `\u` in a comment, because Java replaces that escape before it looks for the comment's end.
fn check_comment(comment: &str, start: usize) -> Result<(), SourceError> {
    for (place, _) in comment.match_indices("\\u") {
        let backslashes = comment[..=place]
            .bytes()
            .rev()
            .take_while(|&byte| byte == b'\\');
        if backslashes.count() % 2 == 1 {
            return Err(SourceError::new(
                &(start + place..start + place + 2),
                "Java reads `\\u` as a character's code, even in a comment, and labs do not",
                "write the character itself, or `\\\\u`",
            ));
        }
    }
    Ok(())
}
