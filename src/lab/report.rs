//! What a lab found, ready to be laid out.

use super::Experiment;
use super::scheduler::Scheduler;
use crate::life::{Grid, Position};

#[derive(Default)]
pub(crate) struct Report {
    /// Whether the fault showed.
    pub failed: bool,
    /// Paragraphs.
    pub happened: Vec<String>,
    /// The few steps that caused it, each with its time.
    pub steps: Vec<(u64, String)>,
    pub pictures: Vec<(String, Picture)>,
    /// What the pictures' own marks mean.
    pub legend: &'static str,
    /// The part of a large board to show.
    pub focus: Position,
}

pub(crate) enum Picture {
    Board(Grid),
    /// A board, and the right one to mark it against.
    Marked(Grid, Grid),
    /// A character for each cell.
    Marks(Vec<char>),
}

impl Report {
    pub(super) fn say(&mut self, paragraph: impl Into<String>) {
        self.happened.push(paragraph.into());
    }

    pub(super) fn show(&mut self, title: impl Into<String>, picture: Picture) {
        self.pictures.push((title.into(), picture));
    }

    /// Says whether the collected boards are right, and shows the first that is not.
    pub(super) fn judge_boards(&mut self, experiment: &Experiment, run: &Scheduler) {
        let (collected, right) = (
            run.network
                .coordinator
                .collected()
                .cloned()
                .collect::<Vec<_>>(),
            experiment.right_boards(),
        );
        let Some(index) =
            (0..right.len()).find(|&index| collected.get(index) != Some(&right[index]))
        else {
            return self.say("The run finished, and every board was right.");
        };
        let number = experiment.first + 1 + index as u64;
        self.failed = true;
        let Some(wrong) = collected.get(index) else {
            return self.say(format!("Board {number} was never collected."));
        };
        self.say(format!("Board {number} was wrong."));
        self.show("right", Picture::Board(right[index].clone()));
        self.show(
            "collected",
            Picture::Marked(wrong.clone(), right[index].clone()),
        );
    }
}
