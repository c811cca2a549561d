//! Making a failing case as small as possible: first its generations, and then its live cells.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Instant;

use super::case::Case;
use super::probe::Probe;
use super::run::TestRun;
use super::trial::Trial;
use crate::life::chance::digest;
use crate::life::{Grid, Position, State};
use crate::marking::mistakes::{Budget, Diagnosis, ProgramModel};
use crate::marking::stop::Stop;

/// The limits on shrinking by real runs: a number of runs, and a multiple of `--timeout`.
const MOST_RUNS: usize = 200;
const MOST_TIMEOUTS: u32 = 3;
/// The budget for shrinking with a model of the program: about a second.
const MOST_WORK: u64 = 200_000_000;
/// A case with more live cells would have too long a name for a command line.
const MOST_CELLS_TO_SPELL: usize = 200;

/// Returns the smallest failing run that can be found. At least one run of the `trial` must have a wrong
/// board. `mistakes` are the mistakes that fit all the runs.
pub(super) fn smallest(trial: &Trial, mistakes: &Diagnosis) -> Result<TestRun, Stop> {
    let mut wrong: Vec<&TestRun> = trial.runs.iter().collect();
    wrong.retain(|run| run.gave_a_wrong_board());
    wrong.sort_by_key(|run| (size_of(&run.case), &run.case.name));
    wrong.dedup_by_key(|run| &run.case.name);

    if let Some(fit) = mistakes.fits.first() {
        let case = by_model(&wrong, &fit.variant.program, trial);
        if case.start.population() <= MOST_CELLS_TO_SPELL {
            let run = trial.try_once(&Arc::new(case), Probe::PLAIN)?;
            if let Some(run) = run.filter(TestRun::gave_a_wrong_board) {
                return Ok(run);
            }
        }
    }
    Ok(by_running(wrong[0], trial))
}

fn size_of(case: &Case) -> (u64, usize) {
    (case.generations, case.start.population())
}

/// Shrinks with a model of the program's mistake. That needs no real runs, so every failing case can be
/// tried.
fn by_model(wrong: &[&TestRun], model: &ProgramModel, trial: &Trial) -> Case {
    let mut budget = Budget::new(MOST_WORK);
    let mut fails = |case: &Case| {
        let board = model
            .told(case.threads)
            .board(&case.start, case.generations, &mut budget)?;
        Some(board != case.right)
    };
    let shrunk = wrong.iter().map(|run| shrink(&run.case, trial, &mut fails));
    shrunk.min_by_key(size_of).expect("there is a wrong run")
}

fn by_running(first: &TestRun, trial: &Trial) -> TestRun {
    let began = Instant::now();
    let limit = trial.course.timeout.saturating_mul(MOST_TIMEOUTS);
    let mut turns = 0..MOST_RUNS;
    let mut smallest = first.clone();
    shrink(&first.case, trial, &mut |case| {
        turns.next().filter(|_| began.elapsed() < limit)?;
        let run = trial.try_once(&Arc::new(case.clone()), Probe::PLAIN);
        let run = run.ok()?.filter(|run| !run.hung())?;
        let fails = run.gave_a_wrong_board();
        if fails && case.start.population() <= MOST_CELLS_TO_SPELL {
            smallest = run;
        }
        Some(fails)
    });
    smallest
}

/// A function that returns `Some(true)` if a case fails, or `None` to end the search.
type Test<'a> = dyn FnMut(&Case) -> Option<bool> + 'a;

fn shrink(case: &Case, trial: &Trial, fails: &mut Test) -> Case {
    let mut shrinker = Shrinker {
        trial,
        fails,
        best: case.clone(),
        tried: HashSet::new(),
    };
    // Even if the search is cut short, `best` is a case that fails.
    let _ = shrinker.shrink();
    shrinker.best
}

struct Shrinker<'a, 'b> {
    trial: &'a Trial<'a>,
    fails: &'a mut Test<'b>,
    best: Case,
    tried: HashSet<(u64, u64)>,
}

impl Shrinker<'_, '_> {
    fn shrink(&mut self) -> Option<()> {
        loop {
            let before = size_of(&self.best);
            self.cut_generations()?;
            self.cut_runs_of_cells()?;
            self.try_every_subset()?;
            if size_of(&self.best) == before {
                return Some(());
            }
        }
    }

    /// Tries 0, 1 and 2 generations, in which most mistakes show. A higher count is found by binary
    /// search.
    fn cut_generations(&mut self) -> Option<()> {
        let mut fewest = 0;
        while fewest < self.best.generations {
            let most = self.best.generations;
            let count = if fewest <= 2 {
                fewest
            } else {
                fewest.midpoint(most)
            };
            let later = self
                .trial
                .course
                .right_board(&self.best.start, most - count);
            if !self.adopt(self.best.start.clone(), count)? && !self.adopt(later, count)? {
                fewest = count + 1;
            }
        }
        Some(())
    }

    /// Takes away half of the live cells at a time, then a quarter, and so on down to one.
    fn cut_runs_of_cells(&mut self) -> Option<()> {
        let mut length = self.best.start.population();
        while length > 0 {
            let mut first = 0;
            while first < self.best.start.population() {
                let run = first..first + length;
                if !self.adopt_cells(|number| !run.contains(&number))? {
                    first += length;
                }
            }
            length /= 2;
        }
        Some(())
    }

    /// Tries every subset of a few live cells. Removing one cell at a time is not enough: a program can
    /// be wrong with four neighbours and with two, but right with three.
    fn try_every_subset(&mut self) -> Option<()> {
        const MOST_CELLS: usize = 6;
        let cells = self.best.start.population();
        if cells <= MOST_CELLS {
            let mut subsets: Vec<u32> = (0..(1 << cells) - 1).collect();
            subsets.sort_by_key(|subset| subset.count_ones());
            for subset in subsets {
                if self.adopt_cells(|number| subset >> number & 1 == 1)? {
                    break;
                }
            }
        }
        Some(())
    }

    /// Calls `adopt` with only the live cells that `is_kept` picks. The live cells are numbered row by
    /// row.
    fn adopt_cells(&mut self, is_kept: impl Fn(usize) -> bool) -> Option<bool> {
        let living: Vec<Position> = self.best.start.living().collect();
        let mut start = self.best.start.clone();
        for (_, &at) in living
            .iter()
            .enumerate()
            .filter(|&(number, _)| !is_kept(number))
        {
            start.set(at, State::Dead);
        }
        self.adopt(start, self.best.generations)
    }

    /// Tries the case with this `start` and count. If the case fails, it becomes `best`, and the result
    /// is `Some(true)`.
    fn adopt(&mut self, start: Grid, generations: u64) -> Option<bool> {
        let Trial { course, suite, .. } = self.trial;
        let is_asked_for =
            course.only_count.is_none() && (generations > 0 || suite.asks_for_no_generations());
        let can_be_given = (start.population() > 0 || !course.sample.needs_life())
            && (generations == self.best.generations || is_asked_for);
        if !can_be_given || !self.tried.insert((digest(&start), generations)) {
            return Some(false);
        }
        let case = Case::spelled_out(start, generations, self.best.threads, course);
        let fails = (self.fails)(&case)?;
        if fails {
            self.best = case;
        }
        Some(fails)
    }
}
