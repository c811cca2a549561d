//! What is said of one answer.

use super::mistakes::{Mistake, Solution};
use crate::format::Answer;
use crate::format::panels::{Panel, side_by_side};
use crate::life::Grid;
use crate::words::plural;

pub(crate) struct Marking<'a> {
    /// The number of the starting board.
    pub first: u64,
    pub solution: &'a Solution<'a>,
    pub answer: &'a Answer,
}

impl Marking<'_> {
    fn verdict(&self) -> String {
        let given = &self.answer.grid;
        let right = &self.solution.right;
        let after = plural(self.solution.generations, "generation");
        if given.size() != right.size() {
            return format!(
                "wrong size: the grid is {}, and the start is {}",
                given.size(),
                right.size()
            );
        }
        match given.differences(right).next() {
            Some(first) => {
                let cells = plural(given.differences(right).count() as u64, "cell");
                format!("wrong in {cells} after {after}, the first at {first}")
            }
            None => format!("right after {after}"),
        }
    }

    fn heading_remark(&self) -> Option<String> {
        let expected = self.first.saturating_add(self.solution.generations);
        let heading = self.answer.heading.filter(|&heading| heading != expected)?;
        Some(format!(
            "its heading says generation {heading}, not {expected}"
        ))
    }

    fn describe(&self, mistake: Mistake) -> &'static str {
        mistake.describe(self.solution.world.edges)
    }

    pub fn in_a_line(&self) -> String {
        let mut parts = vec![self.verdict()];
        if self.answer.grid != self.solution.right {
            let mistakes = self.solution.mistakes_giving(&self.answer.grid);
            let names: Vec<_> = mistakes
                .into_iter()
                .map(|mistake| self.describe(mistake))
                .collect();
            parts.push(if names.is_empty() {
                "no classic mistake gives it".to_owned()
            } else {
                names.join(", or ")
            });
        }
        parts.extend(self.heading_remark());
        parts.join("; ")
    }

    pub fn in_full(&self) -> String {
        let given = &self.answer.grid;
        let right = &self.solution.right;
        let mut text = self.verdict();
        text.extend(
            self.heading_remark()
                .map(|remark| format!("\nNote: {remark}.")),
        );

        let mistakes = self.solution.mistakes_giving(given);
        text += match (given == right, mistakes.len()) {
            (true, 0) => "\nThis start would have shown each of the classic mistakes.",
            (true, _) => "\nThat proves less than it seems. This start would not have shown:",
            (false, 0) => {
                "\nNo classic mistake gives exactly this board. Try 1 generation, to see where it \
                 goes wrong."
            }
            (false, 1) => "\nThis mistake gives exactly this board:",
            (false, _) => "\nEach of these mistakes gives exactly this board:",
        };
        for mistake in mistakes {
            text += &format!("\n  - {}", self.describe(mistake));
            text.extend((given != right).then(|| format!(": {}", mistake.advice())));
        }
        if given.size() == right.size() {
            text.extend(
                comparison(given, right).map(|boards| format!("\n\n{boards}\n{}", Panel::LEGEND)),
            );
        }
        text
    }
}

fn comparison(given: &Grid, right: &Grid) -> Option<String> {
    let first = given.differences(right).next()?;
    let panels = [
        Panel::board("expected", right),
        Panel::marked("answer", given, right),
    ];
    let pairs = given.rows().zip(right.rows()).enumerate();
    let wrong_rows: Vec<usize> = pairs
        .filter(|(_, (given, right))| given != right)
        .map(|(row, _)| row)
        .collect();
    Some(side_by_side(&panels, right.size(), first, &wrong_rows))
}
