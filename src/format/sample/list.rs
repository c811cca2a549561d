//! The blanks of a coordinate list, or of bare pairs.

use super::form::{Blank, Form, Place};
use crate::format::text::place_of;
use crate::format::{coordinates, pairs};

pub(super) fn coordinates(text: &[u8]) -> Form {
    let words = coordinates::words(text).map(|(_, _, word)| place_of(word, text));
    let numbers: Vec<Place> = words.collect();
    let mut blanks = vec![(numbers[2].clone(), Blank::Count)];
    if coordinates::uncounted_pairs(text).is_none() {
        blanks.push((numbers[3].clone(), Blank::Population));
    }
    let header_length = 2 + blanks.len();
    if numbers.len() == header_length {
        // With no pair to copy, they go on a line each.
        let header = &text[..numbers[3].start];
        let line_end = line_end(text);
        return coordinates(&[header, b"1", line_end, b"0 0", line_end].concat());
    }
    blanks.push(list(text, &numbers[header_length..]));
    Form::new(text, blanks)
}

pub(super) fn pairs(text: &[u8]) -> Form {
    let runs = pairs::data(text).flat_map(|line| line.bytes.split(|byte| !byte.is_ascii_digit()));
    let numbers = runs.filter(|digits| !digits.is_empty());
    let numbers: Vec<Place> = numbers.map(|digits| place_of(digits, text)).collect();
    Form::new(text, (numbers.len() > 1).then(|| list(text, &numbers)))
}

/// `numbers` are the rows and columns of one pair or more.
fn list(text: &[u8], numbers: &[Place]) -> (Place, Blank) {
    let gap_before = |number: usize| &text[numbers[number - 1].end..numbers[number].start];
    let whole = numbers[0].start..numbers[numbers.len() - 1].end;
    // A longer gap may have a comment in it.
    let gaps = (2..numbers.len()).step_by(2).map(gap_before);
    let between = match gaps.min_by_key(|gap| gap.len()) {
        Some(gap) => gap.to_vec(),
        None => a_line_each(text, &whole),
    };
    let within = gap_before(1).to_vec();
    (whole, Blank::Pairs { within, between })
}

/// What would stand between two lines like the one that holds `pair`.
fn a_line_each(text: &[u8], pair: &Place) -> Vec<u8> {
    let is_end = |byte: &u8| b"\r\n".contains(byte);
    let before = text[..pair.start].rsplit(is_end).next().unwrap_or_default();
    let after = text[pair.end..].split(is_end).next().unwrap_or_default();
    [after, line_end(text), before].concat()
}

fn line_end(text: &[u8]) -> &'static [u8] {
    match (text.contains(&b'\r'), text.contains(&b'\n')) {
        (true, true) => b"\r\n",
        (true, false) => b"\r",
        (false, _) => b"\n",
    }
}
