//! The result of an examination, as text that tells a student how to go on.

use super::conversation::CellCase;
use super::examiner::{ExamResult, Examination};
use super::judge::{CellMistake, Judge};
use super::stages::STAGES;
use crate::host::quoting::{quoted, safe_line};
use crate::labs::messages::Network;
use crate::labs::{Playable, paragraph};
use crate::words::{plural, wrap};

const MOST_ERROR_LINES: usize = 20;

impl Examination {
    pub fn page(&self) -> String {
        let mut parts = vec![self.stages()];
        parts.push(match &self.outcome {
            ExamResult::Right(_) => {
                let schedules: u64 = self.scores.iter().map(|score| score.tried).sum();
                format!("Your cell is right on all {schedules} schedules.")
            }
            ExamResult::Wrong {
                case,
                is_right_alone,
            } => case.explanation(*is_right_alone),
            ExamResult::BrokeProtocol(violation) => {
                format!(
                    "Your program broke the protocol\n{}",
                    paragraph(&violation.0)
                )
            }
        });
        parts.extend(self.standard_error());
        parts.join("\n\n")
    }

    /// Says how far an interrupted examination got.
    pub fn how_far(&self) -> String {
        let tried: u64 = self.scores.iter().map(|score| score.tried).sum();
        let failed: u64 = self.scores.iter().map(|score| score.failed).sum();
        format!(
            "stopped in stage {} of {}, after {}, of which {failed} failed",
            self.scores.len().max(1),
            STAGES.len(),
            plural(tried, "schedule")
        )
    }

    fn stages(&self) -> String {
        let mut lines = Vec::new();
        for (number, stage) in STAGES.iter().enumerate() {
            let is_last = number + 1 == self.scores.len();
            let result = match self.scores.get(number) {
                None => "not tried".to_owned(),
                Some(_) if is_last && matches!(self.outcome, ExamResult::BrokeProtocol(_)) => {
                    "FAILED".to_owned()
                }
                Some(score) if score.failed > 0 => {
                    format!("FAILED {} of {} schedules", score.failed, score.tried)
                }
                Some(score) if score.tried == 0 => "the schedule does not fit".to_owned(),
                Some(score) => format!("passed {}", plural(score.tried, "schedule")),
            };
            lines.push(format!("Stage {}  {:<40}{result}", number + 1, stage.title));
        }
        lines.join("\n")
    }

    fn standard_error(&self) -> Option<String> {
        let lines: Vec<&str> = self.errors.trim_end().lines().collect();
        let hidden = lines.len().saturating_sub(MOST_ERROR_LINES);
        let last: Vec<String> = lines[hidden..].iter().copied().map(safe_line).collect();
        let title = match hidden {
            0 => "On standard error, it wrote",
            _ => "The end of what it wrote on standard error",
        };
        quoted(title, &last)
    }
}

impl CellCase {
    pub fn fault(&self) -> CellMistake {
        let judge = Judge {
            exchanges: &self.exchanges,
            fresh: &Network::new(&self.experiment).cells[self.cell],
            rule: self.experiment.world.laws.rule,
            is_right_if_count_is_first: self.is_right_if_count_is_first,
        };
        judge.fault()
    }

    fn explanation(&self, is_right_alone: bool) -> String {
        let fault = self.fault();
        let name = Network::new(&self.experiment).name(self.cell);
        let mut text = wrap(&format!(
            "The smallest failing case: {}. {name} heard (>) and said (<):",
            fault.kind
        ));
        for exchange in &self.exchanges {
            text += &format!("\n  > {}", exchange.line);
            text.extend(exchange.said.iter().map(|reply| format!("\n  < {reply}")));
            text += "\n  < done";
        }
        text += &format!("\n\nWhy that is wrong\n{}", paragraph(&fault.why));
        if is_right_alone {
            let leak = "A new process that hears only these lines answers correctly. So something leaks \
                        in from another cell, or from before `new`. Keep each cell's values in its own \
                        object, and in no global or static variable.";
            text += &format!("\n{}", paragraph(leak));
        }
        text
    }
}
