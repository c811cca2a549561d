//! What came of running a program once.

use std::sync::Arc;
use std::time::Duration;

use super::case::Case;
use super::excerpt::Excerpt;
use super::load::Condition;
use super::watching::Hang;
use crate::life::Grid;

#[derive(Clone)]
pub(super) struct Run {
    pub case: Arc<Case>,
    pub condition: Condition,
    /// `None` if it ended by itself, with exit code 0.
    pub mishap: Option<Mishap>,
    /// Or why its answer is unreadable.
    pub board: Result<Grid, String>,
    pub output: Excerpt,
    pub errors: Excerpt,
    pub time: Duration,
}

#[derive(Clone)]
pub(super) enum Mishap {
    Hung(Hang),
    /// With such as "exit code 1".
    Crashed(String),
}

impl Run {
    pub fn passed(&self) -> bool {
        self.mishap.is_none() && self.printed_the_right_board()
    }

    pub fn printed_the_right_board(&self) -> bool {
        self.board.as_ref() == Ok(&self.case.right)
    }

    pub fn gave_a_wrong_board(&self) -> bool {
        self.mishap.is_none() && self.board.is_ok() && !self.passed()
    }

    pub fn hung(&self) -> bool {
        matches!(self.mishap, Some(Mishap::Hung(_)))
    }

    pub fn is_of(&self, case: &Case) -> bool {
        self.case.name == case.name
    }
}
