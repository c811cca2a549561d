//! The formats of `printf`: `%d`, `%x`, `%s`, `%b`, `%c`, `%n` and `%%`, with a width, `-` and `0`.

use super::Machine;
use super::failure::{Cause, Executed, bad_argument, check_limit};
use super::texts::text_in;
use crate::labs::language::class::Known;
use crate::labs::language::limits;
use crate::labs::language::value::Value;

pub(super) fn format(machine: &Machine, format: &str, values: &[Value]) -> Executed<String> {
    let mut values = values.iter().copied();
    let (mut text, mut rest) = (String::new(), format);
    while let Some((plain, after)) = rest.split_once('%') {
        let Some(end) = after.find(|it: char| it.is_ascii_alphabetic() || it == '%') else {
            return bad_argument("the format has a % with no letter after it");
        };
        let (padding, letter) = (&after[..end], &after[end..=end]);
        let unsupported = || Cause::Unsupported(format!("the format %{padding}{letter}"));
        let part = match letter {
            "n" => "\n".to_owned(),
            "%" => "%".to_owned(),
            "d" | "x" | "s" | "b" | "c" => match values.next() {
                Some(value) => converted(machine, letter, value)?,
                None => return bad_argument(format!("Format specifier '%{padding}{letter}'")),
            },
            _ => return Err(unsupported()),
        };
        let digits = padding.strip_prefix('-').unwrap_or(padding);
        if !digits.bytes().all(|it| it.is_ascii_digit())
            || (digits.starts_with('0') && !"dx".contains(letter))
        {
            return Err(unsupported());
        }
        let width: usize = if digits.is_empty() {
            0
        } else {
            digits.parse().map_err(|_| unsupported())?
        };
        check_limit(
            text.len().saturating_add(width),
            limits::ARRAY_LENGTH,
            "characters in a string",
        )?;
        let missing = width.saturating_sub(part.encode_utf16().count());
        text += plain;
        text += &match (padding.chars().next(), part.strip_prefix('-')) {
            (Some('-'), _) => part + &" ".repeat(missing),
            (Some('0'), Some(size)) => format!("-{}{size}", "0".repeat(missing)),
            (Some('0'), None) => "0".repeat(missing) + &part,
            _ => " ".repeat(missing) + &part,
        };
        rest = &after[end + 1..];
    }
    Ok(text + rest)
}

fn converted(machine: &Machine, letter: &str, value: Value) -> Executed<String> {
    let unboxed = match machine.heap.contents(value) {
        [inside] if !machine.is_a(value, Known::String) => *inside,
        _ => value,
    };
    Ok(match (letter, unboxed) {
        ("b", _) => (unboxed != Value::Null && unboxed != Value::Boolean(false)).to_string(),
        ("s", _)
        | (_, Value::Null)
        | ("d", Value::Int(_) | Value::Long(_))
        | ("c", Value::Char(_)) => text_in(machine, value),
        ("c", Value::Int(code)) => char::from_u32(code as u32).unwrap_or('?').to_string(),
        ("x", Value::Int(number)) => format!("{number:x}"),
        ("x", Value::Long(_)) => format!("{:x}", unboxed.number().unwrap_or_default()),
        _ => {
            let class = machine
                .program
                .class(machine.class_of(value).unwrap_or_default());
            return bad_argument(format!("{letter} != {}", class.full_name));
        }
    })
}
