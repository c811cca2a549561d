//! Parsing and printing rules: `B3/S23` and its other spellings.

use std::fmt;
use std::str::FromStr;

use super::{Counts, Rule};

/// Text that does not name a two-state rule on the eight neighbours.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rule '{text}' {problem}; use a two-state rule such as B3/S23")]
pub struct RuleError {
    text: String,
    problem: &'static str,
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Rule, RuleError> {
        let shown: String = text.trim().chars().take(60).collect();
        let lower = shown.to_ascii_lowercase().replace(' ', "");
        let spelling = match lower.as_str() {
            "life" | "conway" | "conway'slife" => "b3/s23",
            "highlife" => "b36/s23",
            "seeds" => "b2/s",
            other => other,
        };
        parse(spelling).ok_or_else(|| RuleError {
            problem: diagnose(spelling),
            text: shown,
        })
    }
}

fn parse(text: &str) -> Option<Rule> {
    // As in Golly, either list of counts can be left out, and a single `b` or `s` tells the lists
    // apart.
    if let Some(rest) = text.strip_prefix('b').filter(|rest| !rest.is_empty()) {
        let (birth, survival) = split(rest, 's').unwrap_or((rest, ""));
        return rule_of(birth, survival);
    }
    if let Some(rest) = text.strip_prefix('s').filter(|rest| !rest.is_empty()) {
        let (survival, birth) = split(rest, 'b').unwrap_or((rest, ""));
        return rule_of(birth, survival);
    }
    if let Some((birth, survival)) = text.split_once("/s") {
        return rule_of(birth, survival);
    }
    // Without letters, survival comes first: 23/3.
    let (survival, birth) = split(text, 'b')?;
    rule_of(birth, survival)
}

fn rule_of(birth: &str, survival: &str) -> Option<Rule> {
    Some(Rule {
        birth: counts(birth)?,
        survival: counts(survival)?,
    })
}

/// Splits at a slash, at `letter`, or at both.
fn split(text: &str, letter: char) -> Option<(&str, &str)> {
    match text.split_once('/') {
        Some((first, second)) => Some((first, second.strip_prefix(letter).unwrap_or(second))),
        None => text.split_once(letter),
    }
}

fn counts(digits: &str) -> Option<Counts> {
    let count = |digit: char| digit.to_digit(9).map(|count| count as u8);
    digits.chars().map(count).collect()
}

fn diagnose(text: &str) -> &'static str {
    let mut letters = text.chars();
    let numeric = matches!(
        (letters.next(), letters.next()),
        (Some('0'..='9' | '/'), _) | (Some('b' | 's' | 'r'), Some('0'..='9' | '/'))
    );
    if text.contains(':') {
        "includes a grid, but the size and the edges are set apart from the rule"
    } else if !numeric {
        "is unknown, or has more than two states"
    } else if text.matches('/').count() > 1 {
        "has more than two states"
    } else if text.ends_with(['h', 'v']) || text.starts_with('r') {
        "uses another neighbourhood than the eight cells around"
    } else if text.contains(|c| "-cekainyqjrtwz".contains(c)) {
        "depends on where the neighbours are (it is non-totalistic)"
    } else {
        "is not two lists of counts from 0 to 8"
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "B{}/S{}", self.birth, self.survival)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_conways_rule_is_the_same() {
        for text in [
            "B3/S23",
            "b3s23",
            "S23/B3",
            "s23b3",
            "23/3",
            "Life",
            " B3 / S32 ",
            "B3/23",
            "3/S23",
        ] {
            assert_eq!(text.parse(), Ok(Rule::CONWAY), "{text}");
        }
    }

    #[test]
    fn either_list_can_be_empty() {
        for (text, written) in [
            ("B2/S", "B2/S"),
            ("/2", "B2/S"),
            ("B/S012", "B/S012"),
            ("b0s", "B0/S"),
            ("B234", "B234/S"),
            ("S23", "B/S23"),
        ] {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), written);
        }
    }

    #[test]
    fn other_families_are_refused_by_name() {
        for (text, cause) in [
            ("WireWorld", "'WireWorld' is unknown"),
            ("345/2/4", "more than two states"),
            ("B2/S34H", "another neighbourhood"),
            ("R5,C0,M1,S34..58,B34..45,NM", "another neighbourhood"),
            ("B2-a/S12", "non-totalistic"),
            ("B9/S23", "0 to 8"),
            ("B3/S23:T5,5", "includes a grid"),
        ] {
            let error = text.parse::<Rule>().unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
