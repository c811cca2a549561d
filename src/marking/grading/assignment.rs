//! What a course asks of every program: how it is built, run and given its board.

use std::time::Duration;

use crate::host::shell;
use crate::life::{Size, World};
use crate::marking::Sample;

const BOARD: &str = "{board}";
pub(crate) const GENERATIONS: &str = "{generations}";

/// Each text may hold [`BOARD`] and [`GENERATIONS`].
pub(crate) struct Assignment {
    pub build: Option<String>,
    pub run: String,
    /// `None` gives it the board.
    pub input: Option<String>,
    /// The file that it writes. `None` is standard output.
    pub answer: Option<String>,
    /// Of the file that each board is written to.
    pub board_name: String,
    pub sample: Sample,
    pub world: World,
    /// The one count that it can be asked for, if it cannot be asked for any.
    pub only_count: Option<u64>,
    pub timeout: Duration,
}

impl Assignment {
    pub fn size(&self) -> Size {
        self.sample.start.grid.size()
    }

    /// Whether anything but the board's file tells the program its count.
    pub fn is_told_count(&self) -> bool {
        let mut texts = [&self.run].into_iter().chain(&self.input);
        texts.any(|text| text.contains(GENERATIONS))
    }

    pub(super) fn command(&self, line: &str, generations: u64) -> String {
        // Alone, such a name would be taken for an option.
        let folder = if self.board_name.starts_with('-') {
            "./"
        } else {
            ""
        };
        let line = line.replace(GENERATIONS, &generations.to_string());
        shell::fill_in(&line, BOARD, &format!("{folder}{}", self.board_name))
    }

    /// With its standard input, as one would type it.
    pub(super) fn whole_command(&self, generations: u64) -> String {
        let run = self.command(&self.run, generations);
        match &self.input {
            Some(text) => format!(
                "echo {} | ({run})",
                shell::quote(&self.text(text, generations))
            ),
            None => format!("({run}) < {}", self.command(BOARD, generations)),
        }
    }

    /// For what no shell will read.
    pub(super) fn text(&self, text: &str, generations: u64) -> String {
        let text = text.replace(GENERATIONS, &generations.to_string());
        text.replace(BOARD, &self.board_name)
    }
}
