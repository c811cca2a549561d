//! The settings that a course has for every program, whether they came from options or from a file.

use std::time::Duration;

use super::{Requirement, placeholders};
use crate::format::layout::Number;
use crate::life::{Grid, Size, World};
use crate::marking::Sample;
use crate::marking::mistakes::{Budget, ProgramModel};
use crate::marking::sandbox::run_limits::RunLimits;
use crate::marking::submission::Commands;

/// The commands, `input` and `answer` may hold placeholders such as `{board}`.
pub(crate) struct Course {
    pub commands: Commands,
    /// The program's standard input. With `None`, the input is the board.
    pub input: Option<String>,
    /// The file to which the program writes its answer. With `None`, the answer is on standard output.
    pub answer: Option<String>,
    /// The name of the file that each board is written to.
    pub board_name: String,
    pub sample: Sample,
    pub world: World,
    /// True if the outer ring of cells is never computed, and stays empty.
    pub has_empty_border: bool,
    /// The number of generations in every case, for a program whose count is fixed.
    pub only_count: Option<u64>,
    /// The numbers of threads that the program can be asked to use.
    pub threads: Vec<usize>,
    /// The time limit for one run.
    pub timeout: Duration,
    pub limits: RunLimits,
    /// The time limit for everything that is done with one submission.
    pub budget: Option<Duration>,
    /// The number of times that each probe runs the repeated case.
    pub repeats: usize,
    pub required: Vec<Requirement>,
}

impl Course {
    pub const THREADS: [usize; 5] = [1, 2, 3, 4, 7];
    /// The default for `repeats`. With three probes, that makes 36 runs. They miss a bug that shows in
    /// one run of ten only once in 44 gradings.
    pub const REPEATS: usize = 12;

    pub fn size(&self) -> Size {
        self.sample.start.grid.size()
    }

    /// Returns `true` if the command or the standard input tells the program that `number`.
    pub fn passes(&self, number: Number) -> bool {
        let Commands { run, arguments, .. } = &self.commands;
        let command = run.as_ref().unwrap_or(arguments);
        let mut texts = [command].into_iter().chain(&self.input);
        texts.any(|text| placeholders::has(text, number))
    }

    /// Returns `true` if the program is told that `number` in each run, so that cases can vary the
    /// number.
    pub fn tells(&self, number: Number) -> bool {
        let build = self.commands.build.as_ref();
        let is_built_in = build.is_some_and(|line| placeholders::has(line, number));
        !is_built_in && (self.passes(number) || self.sample.tells(number))
    }

    pub(super) fn tells_size(&self) -> bool {
        self.tells(Number::Rows) && self.tells(Number::Columns)
    }

    /// Returns the number of threads for most cases: four, or the allowed number that is nearest to
    /// four.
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
