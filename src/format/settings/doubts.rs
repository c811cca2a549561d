//! Checks for text that is not a known setting, but could be meant as a setting.

use super::labelled::{self, Labelled};
use super::topic::{self, Topic};
use crate::format::text::{TextError, parse_count};

/// Refuses a number after an unknown label. The number could be the generation count, named in other
/// words or in another language.
pub(super) fn check_unknown_label(labelled: Labelled<'_>) -> Result<(), TextError<'_>> {
    let Labelled { label, value } = labelled;
    let is_number = value
        .split([',', ' '])
        .all(|it| it.is_empty() || parse_count(it).is_some());
    if is_number && labelled.is_in_words() && !topic::is_remark(label) {
        let expected = "a setting that is known: Generations, Rule, Edges, Size, Rows or Columns; \
            rename this one, or put # before the line";
        return Err(TextError::found(label.trim(), expected));
    }
    Ok(())
}

/// Refuses a title with a part that reads as a setting, as in `Glider (5 generations)` or `Torus`.
pub(super) fn check_title(line: &str) -> Result<(), TextError<'_>> {
    for part in line.split([',', ';', '(', ')']) {
        let is_count = |it: &Labelled| Topic::of(it.label) == Some(Topic::Count);
        let has_sign = part.contains([':', '=']);
        let example = match Topic::of(part) {
            Some(Topic::Wrapping) if !has_sign => "Edges: torus",
            _ if !has_sign && labelled::in_line(part).iter().any(is_count) => "Generations: 5",
            _ => continue,
        };
        let expected =
            format!("a setting on a line of its own, such as '{example}', or no setting");
        return Err(TextError::found(part.trim(), &expected));
    }
    Ok(())
}
