//! What a course asks of every program: one value, from options or from a file.

use std::time::Duration;

use super::{Requirement, placeholders};
use crate::format::layout::Number;
use crate::life::{Grid, Size, World};
use crate::marking::Sample;
use crate::marking::mistakes::{Budget, ProgramModel};
use crate::marking::sandbox::run_limits::RunLimits;
use crate::marking::submission::Commands;

/// Each text may hold placeholders.
pub(crate) struct Course {
    pub commands: Commands,
    /// The program's standard input. `None` gives it the board.
    pub input: Option<String>,
    /// The file that it writes. `None` is standard output.
    pub answer: Option<String>,
    /// The name of the file that each board is written to.
    pub board_name: String,
    pub sample: Sample,
    pub world: World,
    /// Whether the outer ring is never computed, and stays empty.
    pub has_empty_border: bool,
    /// The one count that it can be asked for, if it cannot be asked for any.
    pub only_count: Option<u64>,
    /// The numbers of threads that it can be asked for.
    pub threads: Vec<usize>,
    /// The time limit for one run.
    pub timeout: Duration,
    pub limits: RunLimits,
    /// The time limit for everything that is done with one submission.
    pub budget: Option<Duration>,
    /// How often each probe runs the repeated case.
    pub repeats: usize,
    pub required: Vec<Requirement>,
}

impl Course {
    pub const THREADS: [usize; 5] = [1, 2, 3, 4, 7];
    /// With three probes that is 36 runs. They miss a one-in-ten bug once in 44 gradings.
    pub const REPEATS: usize = 12;

    pub fn size(&self) -> Size {
        self.sample.start.grid.size()
    }

    /// Whether the command or the standard input tells the program that number.
    pub fn passes(&self, number: Number) -> bool {
        let Commands { run, arguments, .. } = &self.commands;
        let command = run.as_ref().unwrap_or(arguments);
        let mut texts = [command].into_iter().chain(&self.input);
        texts.any(|text| placeholders::has(text, number))
    }

    /// Whether the program hears that number afresh in each run.
    pub fn tells(&self, number: Number) -> bool {
        let build = self.commands.build.as_ref();
        let is_built_in = build.is_some_and(|line| placeholders::has(line, number));
        !is_built_in && (self.passes(number) || self.sample.tells(number))
    }

    pub(super) fn tells_size(&self) -> bool {
        self.tells(Number::Rows) && self.tells(Number::Columns)
    }

    /// The number of threads in most cases: four, or the nearest to it.
    pub(super) fn usual_threads(&self) -> usize {
        let nearest = self.threads.iter().min_by_key(|count| count.abs_diff(4));
        *nearest.expect("there is a count")
    }

    pub(super) fn right_program(&self) -> ProgramModel {
        ProgramModel {
            has_empty_border: self.has_empty_border,
            ..ProgramModel::right(&self.world)
        }
    }

    pub(super) fn right_board(&self, start: &Grid, generations: u64) -> Grid {
        let mut budget = Budget::UNLIMITED;
        let board = self.right_program().board(start, generations, &mut budget);
        board.expect("there is no limit")
    }
}
