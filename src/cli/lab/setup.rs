//! A lab with its board loaded: the experiments to run, and the commands that repeat those experiments.

use super::options::LabOptions;
use crate::cli::options::{BoardOptions, Fallback};
use crate::cli::{Failure, console};
use crate::format::Pattern;
use crate::host::shell::quote_to_show;
use crate::labs::{DefaultBoard, Experiment, Lab, Report};
use crate::life::Edges;
use crate::life::chance::{Chance, soup};
use crate::runs::session::{Start, last_generation};

const MOST_CELLS: usize = 1024;
/// The limit on cells times generations. A limit is needed because a run keeps its whole history.
const MOST_IN_A_RUN: u64 = 100_000;
/// The limit on cells times generations times runs.
const MOST_IN_ALL_RUNS: u64 = 4_000_000;
/// The density of the soup that is used when the lab's pattern does not fit.
const DENSITY: Chance = Chance::of(0.5);

pub(super) struct LabSetup<'a> {
    pub options: &'a LabOptions,
    pub lab: &'a Lab,
    pub start: Start,
    pub generations: u64,
    /// The board options that the user gave, plus any others that a replay needs.
    board: BoardOptions,
}

impl<'a> LabSetup<'a> {
    pub fn new(options: &'a LabOptions, lab: &'a Lab) -> Result<LabSetup<'a>, Failure> {
        let board = board_options(options, lab);
        let mut loaded = board.clone();
        // Default to seed 0, so that the same schedule always gives the same run.
        if (options.chooses_schedule() || options.java) && board.random.is_none() {
            loaded.seed.get_or_insert(0);
        }
        if lab.board.edges != Edges::Dead {
            loaded.game.edges.get_or_insert(lab.board.edges);
        }
        let fallback = Fallback::Small(lab.board.pattern, lab.board.size);
        let given_generations = options.generations.filter(|_| lab.has_generations);
        if given_generations != options.generations {
            console::note("this program does not use GENERATIONS, so -g changes nothing");
        }
        let mut start = loaded.load(fallback, None)?;
        if let Some(default) = lab.default_capacity
            && !options.fixed
        {
            let capacity = options.capacity.unwrap_or(default);
            start.comments.push(format!("inbox capacity {capacity}"));
        }
        let setup = LabSetup {
            start,
            generations: given_generations.unwrap_or(default_board(options, lab).generations),
            options,
            lab,
            board,
        };
        setup.check().map_err(Failure::Usage)?;
        // A lab looks one generation ahead, so the number of that extra generation must not overflow.
        last_generation(setup.start.generation, setup.generations + 1)?;
        Ok(setup)
    }

    fn check(&self) -> Result<(), String> {
        let size = self.start.grid.size();
        if size.cells() > MOST_CELLS {
            return Err(format!(
                "a lab's limit is {MOST_CELLS} cells, and the board is {size}; use a smaller one"
            ));
        }
        if self.lab.program.is_some() && !self.start.grid.is_plain() {
            return Err(
                "this lab's cells are only live or dead; remove the C and M cells".to_owned(),
            );
        }
        // A `--java` program keeps no history, so only Java's `int` limits its generations.
        let most = if self.options.java {
            i32::MAX as u64
        } else {
            MOST_IN_A_RUN / size.cells() as u64
        };
        if self.generations > most {
            return Err(format!(
                "a lab's limit on a {size} board is {most} generations; lower -g"
            ));
        }
        let most = MOST_IN_ALL_RUNS / (self.generations * size.cells() as u64);
        match self.options.runs {
            Some(runs) if runs > most && !self.options.java => Err(format!(
                "the limit for this board and -g is {most} runs; lower --runs"
            )),
            _ => Ok(()),
        }
    }

    /// Runs the lab once. If a built-in program meets a limit, the user asked for too large a run, so
    /// that is a usage error.
    pub fn run(&self, experiment: &Experiment) -> Result<Report, Failure> {
        let report = self.lab.runner.run(experiment);
        let is_built_in = self
            .lab
            .program
            .as_deref()
            .is_some_and(|lab| lab.is_built_in);
        match report.limit.as_ref().filter(|_| is_built_in) {
            Some(limit) => Err(Failure::Usage(format!(
                "this run meets {limit}; lower -g or --size"
            ))),
            None => Ok(report),
        }
    }

    /// Returns the untraced experiment that `--seed` would give with this seed, including any random
    /// board.
    pub fn experiment(&self, seed: u64) -> Experiment {
        let start = &self.start;
        let world = start.world.with_seed(seed);
        let board = match start.soup {
            Some(density) => soup(start.grid.size(), density, seed),
            None => start.grid.clone(),
        };
        Experiment {
            first: start.generation,
            seed,
            is_fixed: self.options.fixed,
            capacity: self.options.capacity,
            spurious_wakes: self.options.spurious,
            shows_every_step: self.options.trace.request().verbosity > 0,
            ..Experiment::new(board, world, self.generations)
        }
    }

    pub fn command_for_seed(&self, seed: u64, more: Option<String>) -> String {
        self.command(self.board.flags(seed), more)
    }

    pub fn command_for_schedule(&self, report: &Report) -> String {
        let mut words = self.board.flags(self.start.seed());
        if self.start.seed() == 0 && self.start.soup.is_none() {
            words.retain(|word| word != "--seed 0");
        }
        report.line_with_schedule(|schedule| {
            let option = format!("--schedule {}", quote_to_show(schedule));
            self.command(words.clone(), Some(option))
        })
    }

    fn command(&self, mut words: Vec<String>, more: Option<String>) -> String {
        if (self.options.generations.is_some() && self.lab.has_generations)
            || self.generations != self.lab.board.generations
        {
            words.push(format!("-g {}", self.generations));
        }
        words.extend(self.options.capacity.map(|it| format!("--capacity {it}")));
        words.extend(self.options.spurious.map(|it| format!("--spurious {it}")));
        words.extend(self.options.fixed.then(|| "--fixed".to_owned()));
        words.extend(self.options.quiz.then(|| "--quiz".to_owned()));
        words.extend(more);
        self.board
            .command(&format!("lab {}", quote_to_show(&self.lab.name)), &words)
    }
}

fn default_board(options: &LabOptions, lab: &Lab) -> DefaultBoard {
    // A schedule given with --step was made on the usual board, so the small board would not fit.
    match options.all || (options.step && options.schedule.is_none()) {
        true => lab.small_board,
        false => lab.board,
    }
}

fn board_options(options: &LabOptions, lab: &Lab) -> BoardOptions {
    let mut board = options.board.clone();
    if board.file.is_some() || board.pattern.is_some() || board.random.is_some() {
        return board;
    }
    let default = default_board(options, lab);
    let pattern = Pattern::find(default.pattern).expect("the default patterns exist");
    let size = board.game.size.unwrap_or(default.size);
    let needed = pattern.drawing().extent;
    if size.width < needed.width || size.height < needed.height {
        board.random = Some(DENSITY);
    } else if default != lab.board {
        board.pattern = Some(pattern);
        board.game.size = Some(size);
    }
    board
}
