//! The values of numbers, characters and strings, as Java writes them.

use std::iter::Peekable;
use std::str::Chars;

use super::parser::{Parsed, Parser};
use super::tree::ExpressionKind;
use crate::labs::language::error::SourceError;
use crate::labs::language::value::Value;

impl<'a> Parser<'a> {
    pub fn number(&mut self, is_negative: bool) -> Parsed<ExpressionKind<'a>> {
        let written = self.take();
        let plain = written.text.replace('_', "").to_lowercase();
        let (digits, is_long) = match plain.strip_suffix('l') {
            Some(digits) => (digits, true),
            None => (&*plain, false),
        };
        let (digits, radix) = match digits.get(..2) {
            Some("0x") => (&digits[2..], 16),
            Some("0b") => (&digits[2..], 2),
            Some(start) if start.starts_with('0') => (digits, 8),
            _ => (digits, 10),
        };
        if digits.is_empty() || !digits.chars().all(|it| it.is_digit(radix)) {
            let is_a_fraction = plain.contains(['.', 'e', 'f', 'd']);
            return match plain.trim_end_matches(['f', 'd']).parse::<f64>() {
                Ok(fraction) if is_a_fraction => Ok(ExpressionKind::Fraction(fraction as i64)),
                _ => {
                    let problem = format!("`{}` is not a number", written.text);
                    Err(SourceError::new(
                        &written.span,
                        problem,
                        "write a whole number, with no 0 in front",
                    ))
                }
            };
        }
        // A literal may set the sign bit, unless the literal is decimal.
        let bits = if is_long { 64 } else { 32 };
        let largest = match radix {
            10 => (1 << (bits - 1)) - 1 + u128::from(is_negative),
            _ => (1 << bits) - 1,
        };
        let Some(size) = u128::from_str_radix(digits, radix)
            .ok()
            .filter(|&it| it <= largest)
        else {
            let advice = "the largest `int` is 2147483647, and a `long` ends with an L";
            return Err(SourceError::new(
                &written.span,
                "this number is too large for its type",
                advice,
            ));
        };
        let number = if is_negative {
            size.wrapping_neg()
        } else {
            size
        };
        Ok(ExpressionKind::Literal(match is_long {
            true => Value::long(number as i64),
            false => Value::Int(number as i32),
        }))
    }

    /// Parses a string or a character.
    pub fn quoted(&mut self) -> Parsed<ExpressionKind<'a>> {
        let written = self.take();
        if written.text.starts_with("\"\"\"") {
            self.refuse(
                &written.span,
                "a text block",
                "join its lines with `+`, and end each with `\\n`",
            );
            return Ok(ExpressionKind::Refused);
        }
        let mistake = |problem, advice| SourceError::new(&written.span, problem, advice);
        let mut units = Vec::new();
        let mut characters = written.text[1..written.text.len() - 1].chars().peekable();
        while let Some(character) = characters.next() {
            if character == '\\' {
                let unknown = || {
                    mistake(
                        "this has an escape that labs do not know",
                        "write `\\\\` for a backslash",
                    )
                };
                units.push(escape(&mut characters).ok_or_else(unknown)?);
            } else {
                units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
            }
        }
        match units[..] {
            _ if written.text.starts_with('"') => Ok(ExpressionKind::Text(units)),
            [unit] => Ok(ExpressionKind::Literal(Value::Char(unit))),
            _ => Err(mistake(
                "a `char` is one character",
                "put a string between double quotes",
            )),
        }
    }
}

/// Reads the part of an escape that follows its backslash.
fn escape(characters: &mut Peekable<Chars>) -> Option<u16> {
    let character = match characters.next()? {
        'n' => '\n',
        't' => '\t',
        'r' => '\r',
        'b' => '\x08',
        'f' => '\x0c',
        's' => ' ',
        plain @ ('\\' | '"' | '\'') => plain,
        'u' => {
            let digits: String = characters.take(4).collect();
            let unit = u16::from_str_radix(&digits, 16)
                .ok()
                .filter(|_| digits.len() == 4)?;
            // Java replaces `\u` before it looks for the string's end, so we refuse a quote, a backslash or a line break.
            return (!b"\n\r\"'\\".map(u16::from).contains(&unit)).then_some(unit);
        }
        first @ '0'..='7' => {
            let mut code = first.to_digit(8)?;
            for _ in 0..if code < 4 { 2 } else { 1 } {
                let digit = characters.next_if(|it| it.is_digit(8));
                code = digit
                    .and_then(|it| it.to_digit(8))
                    .map_or(code, |it| 8 * code + it);
            }
            return Some(code as u16);
        }
        _ => return None,
    };
    Some(character as u16)
}
