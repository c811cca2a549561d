//! Looking for a failure or a data race in one repair, board by board.

use std::rc::Rc;

use super::boards::{RepairBoard, Thoroughness};
use super::stretches::{FirstFault, InStretches};
use crate::labs::all_schedules::search_all;
use crate::labs::findings::SearchFindings;
use crate::labs::language::{Machine, Program, SpuriousWakes};
use crate::labs::schedule::{
    Lottery, SearchBudget, SearchLimit, SearchResult, System, Turns, search,
};
use crate::labs::threads::run::{MOST_STEPS, ProgramRun, RunEnding};
use crate::labs::{Experiment, Playable};
use crate::words::{plural, with_commas};

const QUICK_SEARCH: SearchBudget = SearchBudget {
    states: 50_000,
    nanoseconds: 200_000_000,
};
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
    /// The budget for the lab's own board.
    budget: SearchBudget,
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
        let run = match board.thoroughness {
            _ if !self.can_search => self.try_seeds(&board.experiment),
            Thoroughness::WholeSearch => self.search(board, self.budget),
            Thoroughness::LongSearch => self.search(board, a_third_of(self.budget)),
            Thoroughness::QuickSearch => self.search(board, QUICK_SEARCH),
            Thoroughness::Seeds => self.try_seeds(&board.experiment),
        }?;
        let Some(limit) = run.limit_met() else {
            return Some(run);
        };
        self.note_limit(format!("it met {limit}"), &board.experiment);
        None
    }

    fn search(&mut self, board: &RepairBoard, budget: SearchBudget) -> Option<ProgramRun> {
        let start = board.experiment.machine(&self.program, SpuriousWakes::Any);
        let in_stretches = InStretches(start.clone());
        let mut first_fault = FirstFault::default();
        let quick = search(&in_stretches, budget, &mut first_fault);
        self.states += quick.states;
        let is_racy = !first_fault.0.races.is_empty();
        let failing = match quick.outcome {
            SearchResult::NoneExists if !is_racy => {
                self.searched += 1;
                return None;
            }
            SearchResult::LimitMet(SearchLimit::OfTheSystem) if !is_racy => {
                let schedule = in_stretches.in_ordinary_steps(&quick.furthest);
                return Some(ProgramRun::following(start, &schedule, false));
            }
            SearchResult::LimitMet(_) if !is_racy => {
                self.can_search = false;
                if board.thoroughness == Thoroughness::WholeSearch {
                    let states = with_commas(quick.states as u64);
                    let limit = format!("the search met its limit after {states} states");
                    self.note_limit(limit, &board.experiment);
                }
                return self.try_seeds(&board.experiment);
            }
            SearchResult::Found(schedule) | SearchResult::Endless(schedule) if !is_racy => {
                Some(in_stretches.in_ordinary_steps(&schedule))
            }
            _ => None,
        };
        let shortest = self.search_in_ordinary_steps(&start, budget);
        if self.findings.races.is_empty() {
            self.findings.races = first_fault.0.races;
        }
        shortest.or_else(|| {
            let schedule = failing?;
            let is_endless = !start.after(&schedule).has_failed();
            Some(ProgramRun::following(start, &schedule, is_endless))
        })
    }

    /// Searches one ordinary step at a time. Unlike the search in stretches, this finds a shortest
    /// schedule, and every behaviour of a program with a data race.
    fn search_in_ordinary_steps(
        &mut self,
        start: &Machine,
        budget: SearchBudget,
    ) -> Option<ProgramRun> {
        // A failure or a race is already known, so this second search gets a third of the time.
        let (schedule, searched) = search_all(start, a_third_of(budget));
        self.states += searched.states;
        self.can_search &= searched.limit.is_none();
        for (lines, words) in searched.findings.races {
            self.findings.races.entry(lines).or_insert(words);
        }
        Some(ProgramRun::following(
            start.clone(),
            &schedule?,
            searched.is_endless,
        ))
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

fn a_third_of(budget: SearchBudget) -> SearchBudget {
    SearchBudget {
        nanoseconds: budget.nanoseconds / 3,
        ..budget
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
