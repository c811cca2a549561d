//! Cutting a line of text into labels and their values.

use super::topic::{Topic, edges_if_wrapping, edges_named};
use crate::format::text::{after, before};

pub(super) const DIGITS: [char; 10] = ['0', '1', '2', '3', '4', '5', '6', '7', '8', '9'];
const BREAKS: [char; 4] = [',', ';', '|', '\t'];

#[derive(Clone, Copy)]
pub(super) struct Labelled<'a> {
    pub label: &'a str,
    pub value: &'a str,
}

impl<'a> Labelled<'a> {
    /// Leaves out the quotes around `value`, and a comment or a remark in brackets after it.
    fn new(label: &'a str, value: &'a str) -> Labelled<'a> {
        let is_padding = |it: char| it.is_whitespace() || ",;|\"'[]{}()".contains(it);
        let mut value = value.trim_start_matches(is_padding);
        for remark in [" (", " #", "//"] {
            value = value.split_once(remark).map_or(value, |(value, _)| value);
        }
        value = value.trim_end_matches(is_padding);
        // Remove a full stop at the end, unless the full stop is the whole value and so a dead cell.
        if value.len() > 1 {
            value = value.trim_end_matches('.');
        }
        Labelled { label, value }
    }

    /// Returns `true` if the label has a letter and no digit. `Homework 3` is not such a label.
    pub fn is_in_words(&self) -> bool {
        self.label.contains(char::is_alphabetic) && !self.label.contains(DIGITS)
    }
}

/// Returns each label of `line` that has a value.
pub(super) fn in_line(line: &str) -> Vec<Labelled<'_>> {
    let mut all = with_signs(line);
    if all.is_empty() {
        all.extend(without_sign(line));
    }
    all.retain(|labelled| !labelled.value.is_empty());
    all
}

/// Cuts a line such as `Rows: 3, Columns: 5` or `rows=3 cols=5`.
fn with_signs(line: &str) -> Vec<Labelled<'_>> {
    // The colons in `10:15` and `B3/S23:T20` belong to the value, and do not end a label.
    let is_in_value = |at: usize| {
        line[..at].ends_with(DIGITS) && line[at + 1..].starts_with(char::is_alphanumeric)
    };
    let signs = line.match_indices([':', '=']).map(|(at, _)| at);
    let mut signs = signs.filter(|&at| !is_in_value(at)).peekable();
    let Some(&first) = signs.peek() else {
        return Vec::new();
    };
    let mut label = line[..first].rsplit(BREAKS).next().unwrap_or_default();
    let mut all = Vec::new();
    while let Some(sign) = signs.next() {
        let (value, next_label) = match signs.peek() {
            Some(&next) => split_off_label(&line[sign + 1..next]),
            None => (&line[sign + 1..], ""),
        };
        all.push(Labelled::new(label, value));
        label = next_label;
    }
    all
}

/// Splits the text between two signs (`:` or `=`) into a value and the next label.
fn split_off_label(text: &str) -> (&str, &str) {
    let text = text.trim_end();
    let end_of_value = text.rfind(BREAKS).or(text.rfind(' '));
    text.split_at(end_of_value.unwrap_or(0))
}

/// Cuts a line such as `Generations 5`, `Edges,wrap` or `Run for 5 generations`. A line with no `:` or
/// `=` is a setting only if its label is known.
fn without_sign(line: &str) -> Option<Labelled<'_>> {
    let is_gap = |it: char| it == ' ' || it == '：' || BREAKS.contains(&it);
    let mut words = line.split(is_gap).filter(|word| !word.is_empty());
    let Some(number) = words.clone().find(|word| word.contains(DIGITS)) else {
        let last = words.next_back()?;
        let labelled = Labelled::new(before(last, line), last);
        let is_edges = match Topic::of(labelled.label)? {
            Topic::Edges => edges_named(labelled.value).is_some(),
            Topic::Wrapping => edges_if_wrapping(labelled.value).is_some(),
            _ => false,
        };
        return is_edges.then_some(labelled);
    };
    let (start, end) = (before(number, line), after(number, line));
    if Topic::of(start).is_some() {
        return Some(Labelled::new(start, &line[start.len()..]));
    }
    let is_count = Topic::of(&[start, end].concat()) == Some(Topic::Count);
    is_count.then(|| Labelled::new(end, number))
}
