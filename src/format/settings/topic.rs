//! The labels that people give to a game's settings, and the words for its edges.

use crate::life::Edges;

/// The setting that a label names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Count,
    Rule,
    Edges,
    /// The edges again, with `yes` or `no` as the value.
    Wrapping,
    Size,
    Rows,
    Columns,
    Neighbourhood,
    LiveSymbol,
    DeadSymbol,
}

const KEYWORDS: [(Topic, &str); 10] = [
    (
        Topic::Count,
        "generations gens steps timesteps iterations iters ticks rounds turns cycles epochs",
    ),
    (Topic::Rule, "rule rules rulestring ruleset"),
    (
        Topic::Edges,
        "edges edge border borders boundary boundaries topology",
    ),
    (
        Topic::Wrapping,
        "wrap wraps wrapping wraparound torus toroidal periodic",
    ),
    (Topic::Size, "size dimensions dimension side"),
    (Topic::Rows, "rows nrows height"),
    (Topic::Columns, "columns cols ncols width"),
    (Topic::Neighbourhood, "neighbourhood neighborhood"),
    (Topic::LiveSymbol, "live alive"),
    (Topic::DeadSymbol, "dead"),
];

/// Words that can stand beside a keyword and leave its meaning as it is.
const FILLERS: &str = "around board cell cells condition conditions const count define final for \
    game grid int let long max mode n num number of run simulate static the to total type var world";

/// A label with any of these words describes the file or the board, and does not change the game.
const REMARKS: &str = "alive assignment author case course date dead density example exercise \
    group homework id lab live living name period population problem seed student test threads \
    version workers year";

/// As a whole label, each of these words gives the number of the board shown, as in `Generation: 5`.
const HEADINGS: &str = "board generation grid iteration pattern step";

pub(super) fn is_among(word: &str, list: &str) -> bool {
    let mut listed = list.split_whitespace();
    listed.any(|listed| listed.eq_ignore_ascii_case(word))
}

/// Splits a label into words, also inside `max_steps` and `maxSteps`.
fn words(label: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for name in label.split(|letter: char| !letter.is_alphanumeric()) {
        let mut start = 0;
        for (at, _) in name.match_indices(char::is_uppercase) {
            if name[..at].ends_with(char::is_lowercase) {
                words.push(&name[start..at]);
                start = at;
            }
        }
        words.push(&name[start..]);
    }
    words.retain(|word| !word.is_empty());
    words
}

impl Topic {
    /// Returns the topic of a label such as `Number of steps`, or `None` for a label such as `Steps per
    /// second`.
    pub fn of(label: &str) -> Option<Topic> {
        let mut words = words(label);
        words.retain(|word| !is_among(word, FILLERS));
        let topics: Option<Vec<Topic>> = words.into_iter().map(Topic::of_keyword).collect();
        match topics?[..] {
            [topic] => Some(topic),
            [Topic::Wrapping, Topic::Edges] | [Topic::Edges, Topic::Wrapping] => {
                Some(Topic::Wrapping)
            }
            _ => None,
        }
    }

    fn of_keyword(word: &str) -> Option<Topic> {
        let (topic, _) = KEYWORDS.iter().find(|(_, list)| is_among(word, list))?;
        Some(*topic)
    }
}

/// Returns `true` if the number after `label` cannot change the game.
pub(super) fn is_remark(label: &str) -> bool {
    match words(label)[..] {
        [word] if is_among(word, HEADINGS) => true,
        ref words => words.iter().any(|word| is_among(word, REMARKS)),
    }
}

pub(super) fn edges_named(value: &str) -> Option<Edges> {
    if is_among(value, "dead fixed bounded finite") {
        return Some(Edges::Dead);
    }
    (Topic::of(value) == Some(Topic::Wrapping)).then_some(Edges::Torus)
}

pub(super) fn edges_if_wrapping(value: &str) -> Option<Edges> {
    if is_among(value, "no false off 0") {
        return Some(Edges::Dead);
    }
    is_among(value, "yes true on 1").then_some(Edges::Torus)
}
