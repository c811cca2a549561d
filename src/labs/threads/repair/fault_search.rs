//! Looking for a failure or a data race in one repair, board by board.

use std::rc::Rc;

use super::boards::{RepairBoard, Thoroughness};
use crate::labs::Experiment;
use crate::labs::exploration::Exploration;
use crate::labs::findings::SearchFindings;
use crate::labs::language::{Program, SpuriousWakes};
use crate::labs::schedule::{Lottery, SearchBudget, SearchLimit, Turns};
use crate::labs::threads::run::{MOST_STEPS, ProgramRun, RunEnding};
use crate::words::{plural, with_commas};

/// Seeds are tried on a board until their runs have taken this many steps in all. So a program with
/// short runs gets many seeds.
const STEPS_ON_A_BOARD: usize = 12_000;
const MOST_SEEDS_ON_A_BOARD: u64 = 100;
/// A race shows in almost any run, and looking for races is slow, so only this many seeds are checked.
const SEEDS_FOR_RACES: u64 = 2;
/// After a limit, the verdict is `too-big` unless a run fails, and that is not worth a long wait.
const STEPS_AFTER_A_LIMIT: usize = 5_000;
/// A thread that busy-waits wastes its whole time slice. So a run under `Turns` may take only this many
/// times as many steps as the run under `Lottery`.
const MOST_WASTE_IN_TURNS: usize = 3;

pub(super) struct FaultSearch {
    program: Rc<Program>,
    /// The work that is left for all the boards together.
    budget: SearchBudget,
    /// The budget for finding a shortest schedule, once a failure or a race is known.
    after_a_fault: SearchBudget,
    pub states: usize,
    /// The number of boards on which every schedule was searched.
    pub searched: usize,
    /// The number of other boards, on which some seeds were tried.
    pub sampled: usize,
    pub findings: SearchFindings,
    /// In words, the first limit that keeps us from saying that the repair is right.
    pub limit: Option<String>,
    /// `false` once a search has met a limit. The boards go from small to large, so the remaining boards
    /// get only seeds.
    can_search: bool,
}

impl FaultSearch {
    pub fn new(program: Rc<Program>, budget: SearchBudget) -> FaultSearch {
        FaultSearch {
            program,
            budget,
            after_a_fault: SearchBudget {
                nanoseconds: budget.nanoseconds / 3,
                ..budget
            },
            states: 0,
            searched: 0,
            sampled: 0,
            findings: SearchFindings::default(),
            limit: None,
            can_search: true,
        }
    }

    /// Returns a run that fails on that board, if one is found.
    pub fn try_board(&mut self, board: &RepairBoard) -> Option<ProgramRun> {
        let run = match self.can_search && board.thoroughness != Thoroughness::Seeds {
            true => self.search(board),
            false => self.try_seeds(&board.experiment),
        }?;
        let Some(limit) = run.limit_met() else {
            return Some(run);
        };
        self.note_limit(format!("it met {limit}"), &board.experiment);
        None
    }

    fn search(&mut self, board: &RepairBoard) -> Option<ProgramRun> {
        let start = board.experiment.machine(&self.program, SpuriousWakes::Any);
        let found = Exploration::quick_first(&start, self.budget, self.after_a_fault);
        self.budget.nanoseconds = self
            .budget
            .nanoseconds
            .saturating_sub(found.search.nanoseconds);
        let (limit, is_endless) = (found.limit(), found.is_endless());
        let schedule = found.failing_schedule().map(Vec::from);
        let is_racy = !found.findings.races.is_empty();
        self.states += found.search.states;
        self.findings.long_limit = self.findings.long_limit.or(found.findings.long_limit);
        for (lines, words) in found.findings.races {
            self.findings.races.entry(lines).or_insert(words);
        }
        if let Some(schedule) = schedule {
            return Some(ProgramRun::following(start, &schedule, is_endless));
        }
        match limit {
            None => {
                self.searched += 1;
                None
            }
            Some(SearchLimit::OfTheSystem) => {
                Some(ProgramRun::following(start, &found.search.furthest, false))
            }
            Some(_) => {
                self.can_search = false;
                if board.thoroughness == Thoroughness::WholeSearch && !is_racy {
                    let states = with_commas(found.search.states as u64);
                    let on = if limit == Some(SearchLimit::Memory) {
                        " on memory,"
                    } else {
                        ""
                    };
                    let limit = format!("the search met its limit{on} after {states} states");
                    self.note_limit(limit, &board.experiment);
                }
                self.try_seeds(&board.experiment)
            }
        }
    }

    fn try_seeds(&mut self, experiment: &Experiment) -> Option<ProgramRun> {
        self.sampled += 1;
        let most_by_lot = match self.limit {
            Some(_) => STEPS_AFTER_A_LIMIT,
            None => MOST_STEPS,
        };
        // Frequent spurious wake-ups would hide a missed notify, so half of the runs have none.
        let starts = [SpuriousWakes::NONE, SpuriousWakes::Any]
            .map(|it| experiment.machine(&self.program, it));
        let mut steps = 0;
        for (seed, start) in (0..MOST_SEEDS_ON_A_BOARD).zip(starts.iter().cycle()) {
            let by_lot = ProgramRun::picked_by(start.clone(), Lottery::new(seed), most_by_lot);
            if by_lot.ending == RunEnding::LimitMet {
                if seed == 0 {
                    self.note_limit("a run did not end within its limit".to_owned(), experiment);
                }
                return None;
            }
            let most_in_turns = MOST_WASTE_IN_TURNS * by_lot.steps.len();
            let in_turns = ProgramRun::picked_by(start.clone(), Turns::new(seed), most_in_turns);
            for run in [by_lot, in_turns] {
                if run.failure().is_some() || run.limit_met().is_some() {
                    return Some(run);
                }
                if seed < SEEDS_FOR_RACES && self.findings.races.is_empty() {
                    run.note_races(&mut self.findings);
                }
                steps += run.steps.len();
            }
            if seed > 0 && steps > STEPS_ON_A_BOARD {
                break;
            }
        }
        None
    }

    fn note_limit(&mut self, limit: String, experiment: &Experiment) {
        self.can_search = false;
        self.limit
            .get_or_insert(limit + &where_it_ran(experiment, &self.program));
    }
}

/// Describes the board, in words such as ", on 3x3 for 2 generations".
pub(super) fn where_it_ran(experiment: &Experiment, program: &Program) -> String {
    let mut words = String::new();
    if program.uses_the_board() {
        words += &format!(", on {}", experiment.board.size());
    }
    if program.has_generations() {
        words += &format!(" for {}", plural(experiment.generations, "generation"));
    }
    words
}
