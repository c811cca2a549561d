//! The comments at the top of a lab's file, such as `// board: glider 3x3`.

use std::ops::Range;

use strum::{EnumString, VariantNames};

use crate::format::Pattern;
use crate::format::text::place_of;
use crate::labs::language::{SourceError, SpuriousWakes, suggestion};
use crate::labs::{DefaultBoard, FailureKind};
use crate::life::{Edges, Size};
use crate::words::as_text;

pub(crate) struct LabSettings {
    pub question: String,
    pub board: DefaultBoard,
    /// The opening comments that are not settings, joined together.
    pub(super) premise: String,
    pub(super) fix: String,
    pub(super) parallel: Option<String>,
    pub(super) spurious_wakes: Option<SpuriousWakes>,
    pub(super) goal: Option<String>,
    pub(super) goal_test: Option<GoalTest>,
    /// How many lines come before the code.
    pub(super) lines: usize,
}

#[derive(Clone)]
pub(super) enum GoalTest {
    Failure(FailureKind),
    /// The position of a boolean expression in the file's text.
    Expression(Range<usize>),
}

#[derive(Clone, Copy, PartialEq, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
enum Key {
    Question,
    Board,
    Generations,
    Parallel,
    Spurious,
    Goal,
    GoalMet,
    Fix,
}

impl LabSettings {
    pub(super) fn read(text: &str) -> Result<LabSettings, SourceError> {
        let (comments, lines) = leading_comments(text);
        let mut settings = LabSettings {
            question: String::new(),
            board: DefaultBoard::new("blinker", Size::new(3, 3), 2),
            premise: String::new(),
            fix: String::new(),
            parallel: None,
            spurious_wakes: None,
            goal: None,
            goal_test: None,
            lines,
        };
        let mut given = Vec::new();
        for comment in comments {
            let (word, value) = comment.split_once(':').unwrap_or_default();
            let (word, value) = (word.trim(), value.trim());
            let refuse = |problem: String, advice: String| {
                SourceError::new(&place_of(comment, text), problem, advice)
            };
            // An ordinary source file may open with `// Parallel: adds up an array`.
            if word.starts_with(char::is_uppercase) && text.contains("class ") {
                settings.premise += &format!(" {}", as_text(comment));
                continue;
            }
            match (
                word.parse::<Key>(),
                suggestion(word, Key::VARIANTS.iter().copied()),
            ) {
                (Ok(key), _) if given.contains(&key) => {
                    return Err(refuse(
                        format!("`{word}` is set twice"),
                        "delete one".to_owned(),
                    ));
                }
                (Ok(key), _) => {
                    given.push(key);
                    let advice = |example| {
                        refuse(
                            format!("this is not a value for `{word}`"),
                            format!("write, for example, `// {word}: {example}`"),
                        )
                    };
                    settings.set(key, value, text).map_err(advice)?;
                }
                (Err(_), Some(meant)) if word.len() <= meant.len() + 2 => {
                    let advice = format!(
                        "did you mean `{meant}`? If it is only a comment, leave out the colon"
                    );
                    return Err(refuse(
                        format!("there is no setting called `{word}`"),
                        advice,
                    ));
                }
                (Err(_), _) => settings.premise += &format!(" {}", as_text(comment)),
            }
        }
        Ok(settings)
    }

    /// Stores one setting. If `value` is bad, the error holds an example of a good value.
    fn set(&mut self, key: Key, value: &str, text: &str) -> Result<(), &'static str> {
        match key {
            Key::Question => self.question = as_text(value),
            Key::Fix => self.fix = as_text(value),
            Key::Goal => self.goal = Some(as_text(value.trim_end_matches('.'))),
            Key::Board => {
                self.board = board(value, self.board.generations).ok_or("glider 3x3 torus")?
            }
            Key::Generations => {
                self.board.generations = value.parse().ok().filter(|&it| it > 0).ok_or("2")?
            }
            Key::Spurious => self.spurious_wakes = Some(value.parse().map_err(|_| "1")?),
            Key::Parallel => {
                let name = value.trim_end_matches("()");
                let is_a_name =
                    !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || it == '_');
                self.parallel = Some(is_a_name.then(|| name.to_owned()).ok_or("nextRow")?);
            }
            Key::GoalMet => {
                self.goal_test = Some(match value.parse() {
                    Ok(kind) => GoalTest::Failure(kind),
                    Err(_) => GoalTest::Expression(place_of(value, text)),
                });
            }
        }
        Ok(())
    }
}

/// Returns the text of each `//` comment before the code, and the number of lines before the code.
fn leading_comments(text: &str) -> (Vec<&str>, usize) {
    let mut comments = Vec::new();
    let mut rest = text.trim_start();
    loop {
        if let Some(comment) = rest.strip_prefix("//") {
            let (comment, after) = comment
                .split_once('\n')
                .unwrap_or((comment, &rest[rest.len()..]));
            comments.push(comment.trim());
            rest = after.trim_start();
        } else if let Some((_, after)) = rest.strip_prefix("/*").and_then(|it| it.split_once("*/"))
        {
            rest = after.trim_start();
        } else {
            comments.retain(|comment| !comment.is_empty());
            return (
                comments,
                text[..text.len() - rest.len()].matches('\n').count(),
            );
        }
    }
}

/// Parses a `board` setting: a pattern's name, a size that the pattern fits, and optionally the edges.
fn board(value: &str, generations: u64) -> Option<DefaultBoard> {
    let words: Vec<&str> = value.split_whitespace().collect();
    let (pattern, size, edges) = match words[..] {
        [pattern, size] => (pattern, size, Edges::Dead),
        [pattern, size, edges] => (pattern, size, edges.parse().ok()?),
        _ => return None,
    };
    let (pattern, size) = (Pattern::find(pattern)?, Size::from_text(size)?);
    let extent = pattern.drawing().extent;
    let fits = extent.width <= size.width && extent.height <= size.height;
    fits.then_some(DefaultBoard {
        pattern: pattern.name(),
        size,
        edges,
        generations,
    })
}
