//! One run of a program, to its end or to a limit.

use super::stuck::{stuck_at_a_stop, stuck_threads};
use crate::labs::language::{Cause, Machine, Narrator, ThreadStep};
use crate::labs::schedule::{Lottery, Picker, SearchBudget, System};
use crate::labs::{Experiment, FailureKind, Playable};

pub(super) const MOST_STEPS: usize = 200_000;
const STEPS_OF_A_PROGRAM_THAT_GOES_ON: usize = 10_000;
/// Limits memory, since a run keeps its whole history.
const MOST_EVENTS: usize = 2_000_000;
const MOST_NANOSECONDS: usize = 2_000_000_000;
/// A seeded run is tested for being endless after this many steps, then after ten times as many, and so
/// on.
const FIRST_TEST: usize = 1_000;

pub(super) struct ProgramRun {
    pub start: Machine,
    pub end: Machine,
    pub steps: Vec<ThreadStep>,
    pub ending: RunEnding,
    /// In an `Endless` run, the threads that are stuck for good.
    pub stuck: Vec<usize>,
    pub shows_every_step: bool,
    pub is_seeded: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RunEnding {
    /// The program has finished, or failed.
    Over,
    /// No schedule from here ends or, if the program is meant to go on, some thread is stuck for good.
    Endless,
    /// The program is meant to go on for ever, and we have seen enough.
    StillGoing,
    ScheduleEnded,
    LimitMet,
}

impl ProgramRun {
    pub fn of(start: Machine, experiment: &Experiment) -> ProgramRun {
        let mut run = match &experiment.schedule {
            Some(schedule) => ProgramRun::following(start, schedule, experiment.is_endless),
            None => ProgramRun::by_lot(start, experiment.seed),
        };
        run.shows_every_step = experiment.shows_every_step;
        run
    }

    /// Picks a random thread for every step. With long time slices, the threads of a short program would
    /// seldom interleave.
    pub fn by_lot(start: Machine, seed: u64) -> ProgramRun {
        let most_steps = match start.goes_on_for_ever() {
            true => STEPS_OF_A_PROGRAM_THAT_GOES_ON,
            false => MOST_STEPS,
        };
        ProgramRun::picked_by(start, Lottery::new(seed), most_steps)
    }

    pub fn picked_by(
        start: Machine,
        picker: impl Picker<Machine>,
        most_steps: usize,
    ) -> ProgramRun {
        let mut run = ProgramRun::new(start);
        run.is_seeded = true;
        run.ending = run.take_steps(picker, most_steps);
        run
    }

    fn new(start: Machine) -> ProgramRun {
        ProgramRun {
            end: start.clone(),
            start,
            steps: Vec::new(),
            ending: RunEnding::Over,
            stuck: Vec::new(),
            shows_every_step: false,
            is_seeded: false,
        }
    }

    /// Runs `schedule`. `is_endless` is `true` if a search has already shown that the schedule leaves a
    /// thread stuck.
    pub fn following(start: Machine, schedule: &[usize], is_endless: bool) -> ProgramRun {
        let mut run = ProgramRun::new(start);
        for &thread in schedule {
            run.steps.push(run.end.step(thread));
        }
        if !run.end.is_over() {
            run.stuck = stuck_at_a_stop(&run.end, is_endless);
            run.ending = match run.stuck.is_empty() {
                true => RunEnding::ScheduleEnded,
                false => RunEnding::Endless,
            };
        }
        run
    }

    fn take_steps(&mut self, mut picker: impl Picker<Machine>, most_steps: usize) -> RunEnding {
        let ending_at_the_limit = match self.end.goes_on_for_ever() {
            true => RunEnding::StillGoing,
            false => RunEnding::LimitMet,
        };
        let (mut events, mut nanoseconds, mut next_test) = (0, 0, FIRST_TEST);
        while !self.end.is_over()
            && let Some(pick) = picker.pick(&self.end)
        {
            let step = self.end.step(pick.actor);
            events += step.events.len();
            nanoseconds += Machine::nanoseconds(&step) + self.end.actors();
            self.steps.push(step);
            if self.steps.len() == next_test {
                // The budget grows in proportion to the run's own cost so far.
                let budget = SearchBudget::new(2 * next_test, 5_000 * next_test);
                if !stuck_threads(&self.end, budget).is_empty() {
                    self.go_back_to_where_it_became_endless(budget);
                    return RunEnding::Endless;
                }
                next_test *= 10;
            }
            let is_too_long = self.steps.len() >= most_steps
                || events > MOST_EVENTS
                || nanoseconds > MOST_NANOSECONDS;
            if is_too_long && !self.end.is_over() {
                return ending_at_the_limit;
            }
        }
        RunEnding::Over
    }

    fn go_back_to_where_it_became_endless(&mut self, budget: SearchBudget) {
        let lengths: Vec<usize> = (0..self.steps.len()).collect();
        let has_hope = |&length: &usize| stuck_threads(&self.before(length), budget).is_empty();
        let needed = lengths.partition_point(has_hope);
        self.end = self.before(needed);
        self.steps.truncate(needed);
        self.stuck = stuck_threads(&self.end, budget);
    }

    pub fn schedule(&self) -> Vec<usize> {
        self.steps.iter().map(ThreadStep::picked).collect()
    }

    /// Returns a narrator for the end of the run.
    pub fn narrator(&self) -> Narrator<'_> {
        Narrator::of(&self.end)
    }

    /// Returns the machine as it was just before `step`.
    pub fn before(&self, step: usize) -> Machine {
        self.start.after(&self.schedule()[..step])
    }

    /// Returns the name of the thread that took `step`.
    pub fn taker(&self, step: usize) -> &str {
        self.end.thread_name(self.steps[step].thread)
    }

    /// If one of our limits stopped a thread, returns words such as "the limit of 2,048 threads".
    pub fn limit_met(&self) -> Option<String> {
        match &self.end.failure()?.cause {
            Cause::LongLoop(limit) | Cause::Limit(limit) => Some(format!("the limit of {limit}")),
            Cause::Unsupported(what) => Some(format!("{what}, which a lab cannot simulate")),
            _ => None,
        }
    }

    pub fn failure(&self) -> Option<FailureKind> {
        match self.ending {
            RunEnding::Endless => Some(FailureKind::Endless),
            _ => self.end.failure_kind(),
        }
    }
}
