//! The values of numbers and texts, as Java writes them.

use crate::labs::language::error::{SourceError, SourceSpan};

pub fn number(written: &str, span: &SourceSpan) -> Result<i32, SourceError> {
    let (digits, radix) = match written.get(..2) {
        Some("0x" | "0X") => (&written[2..], 16),
        Some("0b" | "0B") => (&written[2..], 2),
        Some(start) if start.starts_with('0') => (written, 8),
        _ => (written, 10),
    };
    let is_well_formed = !digits.is_empty()
        && !digits.starts_with('_')
        && !digits.ends_with('_')
        && digits.chars().all(|it| it.is_digit(radix) || it == '_');
    if !is_well_formed {
        let problem = format!("`{written}` is not an `int`, and labs have no other numbers");
        return Err(SourceError::new(
            span,
            problem,
            "write a whole number, with no 0 in front",
        ));
    }
    let value = u32::from_str_radix(&digits.replace('_', ""), radix).ok();
    // A literal may set the sign bit, unless the literal is decimal.
    let value = value
        .map(|it| it as i32)
        .filter(|&it| it >= 0 || radix != 10);
    let problem = "this number is too large for an `int`";
    value.ok_or_else(|| SourceError::new(span, problem, "the largest is 2147483647"))
}

pub fn text(written: &str, span: &SourceSpan) -> Result<String, SourceError> {
    let mut text = String::new();
    let mut characters = written.chars();
    while let Some(character) = characters.next() {
        if character != '\\' {
            text.push(character);
            continue;
        }
        text.push(match characters.next() {
            Some('n') => '\n',
            Some('t') => '\t',
            Some(plain @ ('\\' | '"' | '\'')) => plain,
            _ => {
                let advice = "after a backslash, write one of n, t, \\, \" and '";
                return Err(SourceError::new(
                    span,
                    "this text has an escape that labs do not use",
                    advice,
                ));
            }
        });
    }
    Ok(text)
}
