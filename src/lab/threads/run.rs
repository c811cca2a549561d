//! One run of a program, to its end or to a limit.

use crate::lab::{Experiment, FailureKind, Playable, seeds};
use crate::language::{Machine, ThreadStep};
use crate::schedule::{Lottery, Picker, SearchBudget, SearchResult, Status, System, search};

const MOST_STEPS: usize = 200_000;
/// A run keeps its whole history.
const MOST_EVENTS: usize = 2_000_000;
const MOST_NANOSECONDS: usize = 2_000_000_000;
/// After this many steps, and after each ten times as many, a seeded run is tested for being endless.
const FIRST_TEST: usize = 1_000;
/// For a schedule that stops early. It is no less than that of `--all`, whose result this must confirm.
const BUDGET_AT_A_STOP: SearchBudget = SearchBudget {
    states: 1_000_000,
    nanoseconds: 10_000_000_000,
};

pub(super) struct ProgramRun {
    pub start: Machine,
    pub end: Machine,
    pub steps: Vec<ThreadStep>,
    pub ending: RunEnding,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RunEnding {
    /// The program has finished, or failed.
    Over,
    /// No schedule from here ends.
    Endless,
    ScheduleEnded,
    LimitMet,
}

impl ProgramRun {
    pub fn of(start: Machine, experiment: &Experiment) -> ProgramRun {
        let mut run = ProgramRun {
            end: start.clone(),
            start,
            steps: Vec::new(),
            ending: RunEnding::Over,
        };
        run.ending = match &experiment.schedule {
            Some(schedule) => run.follow(schedule),
            None => run.by_seed(experiment.seed),
        };
        run
    }

    fn follow(&mut self, schedule: &[usize]) -> RunEnding {
        self.steps
            .extend(schedule.iter().map(|&thread| self.end.step(thread)));
        if self.end.is_over() {
            return RunEnding::Over;
        }
        // One schedule that ends is enough, and a seed most often has one.
        let can_end = seeds::try_some(&self.end, &Machine::is_over)
            .shortest
            .is_some();
        match !can_end && is_endless(&self.end, BUDGET_AT_A_STOP) {
            true => RunEnding::Endless,
            false => RunEnding::ScheduleEnded,
        }
    }

    /// In turns, programs as short as these would seldom be mixed. So each step is drawn by lot.
    fn by_seed(&mut self, seed: u64) -> RunEnding {
        let mut lottery = Lottery::new(seed);
        let (mut events, mut nanoseconds, mut next_test) = (0, 0, FIRST_TEST);
        while !self.end.is_over()
            && let Some(pick) = lottery.pick(&self.end)
        {
            let step = self.end.step(pick.actor);
            events += step.events.len();
            nanoseconds += Machine::nanoseconds(&step) + self.end.actors();
            self.steps.push(step);
            if self.steps.len() == next_test {
                // In step with the run's own cost so far.
                let budget = SearchBudget {
                    states: 2 * next_test,
                    nanoseconds: 5_000 * next_test,
                };
                if is_endless(&self.end, budget) {
                    self.go_back_to_where_it_became_endless(budget);
                    return RunEnding::Endless;
                }
                next_test *= 10;
            }
            let is_too_long = self.steps.len() == MOST_STEPS
                || events > MOST_EVENTS
                || nanoseconds > MOST_NANOSECONDS;
            if is_too_long && !self.end.is_over() {
                return RunEnding::LimitMet;
            }
        }
        RunEnding::Over
    }

    fn go_back_to_where_it_became_endless(&mut self, budget: SearchBudget) {
        let lengths: Vec<usize> = (0..self.steps.len()).collect();
        let needed = lengths.partition_point(|&length| !is_endless(&self.before(length), budget));
        self.end = self.before(needed);
        self.steps.truncate(needed);
    }

    pub fn schedule(&self) -> Vec<usize> {
        self.steps.iter().map(|step| step.thread).collect()
    }

    /// The machine just before that step.
    pub fn before(&self, step: usize) -> Machine {
        self.start.after(&self.schedule()[..step])
    }

    /// The name of the thread that took that step.
    pub fn taker(&self, step: usize) -> &str {
        self.end.thread_name(self.steps[step].thread)
    }

    pub fn failure(&self) -> Option<FailureKind> {
        match self.ending {
            RunEnding::Endless => Some(FailureKind::Endless),
            _ => self.end.failure_kind(),
        }
    }
}

/// False also if the budget is too small to tell.
fn is_endless(machine: &Machine, budget: SearchBudget) -> bool {
    let mut has_ended = |state: &Machine| state.status() != Status::Unfinished;
    matches!(
        search(machine, budget, &mut has_ended).outcome,
        SearchResult::Endless(_)
    )
}
