//! Finding a program's *needed limits*: long time limits that must run out, because some thread loops for ever or
//! sleeps past the limit. Some trial runs find them, once for each program.

use std::rc::Rc;

use super::clock::OnAClock;
use crate::labs::Experiment;
use crate::labs::language::{Machine, Program, SpuriousWakes};
use crate::labs::schedule::{
    Lottery, Picker, SearchBudget, SearchResult, Status, System, Turns, search,
};

const SEEDS_OF_THE_TRIALS: u64 = 20;
const STEPS_OF_A_TRIAL: usize = 500;
const NANOSECONDS_OF_A_TRIAL: usize = 5_000_000;
const BUDGET_AFTER_A_TRIAL: SearchBudget = SearchBudget::new(2_000, 5_000_000);

impl Experiment {
    /// Returns a machine that is about to run `program` on this experiment's game.
    pub(super) fn machine(&self, program: &Rc<Program>, wakes: SpuriousWakes) -> Machine {
        let mut machine = Machine::new(program.clone(), Rc::new(self.game()), wakes);
        if program.has_time_limits {
            let lines = program
                .lines_of_needed_limits
                .get_or_init(|| needed_limits(machine.clone()));
            machine.lines_of_needed_limits = lines.clone();
        }
        machine
    }
}

/// Returns the lines of the needed limits. The trials are repeated, because after one limit runs
/// out, the program may reach another.
fn needed_limits(mut start: Machine) -> Rc<[usize]> {
    while let Some(line) = (0..SEEDS_OF_THE_TRIALS).find_map(|seed| needed_limit(&start, seed)) {
        start.lines_of_needed_limits = [&start.lines_of_needed_limits[..], &[line]].concat().into();
    }
    start.lines_of_needed_limits
}

/// Returns the line of a needed limit that the two trials with this seed find.
fn needed_limit(start: &Machine, seed: u64) -> Option<usize> {
    line_found_by(Lottery::new(seed), start).or_else(|| line_found_by(Turns::new(seed), start))
}

/// Runs one trial. Returns the line of a long limit that runs out, or whose wait can end only by a time-out.
fn line_found_by(
    mut picker: impl Picker<OnAClock> + Picker<Machine>,
    start: &Machine,
) -> Option<usize> {
    let mut timed = OnAClock::new(start.without_luck());
    if let Some(thread) = take_steps(&mut timed, &mut picker, OnAClock::first_to_time_out_before) {
        return timed.machine.source_line_of(thread);
    }
    // A thread that spins stops the clock, so sleeping threads never wake. Go on without the clock.
    let mut untimed = timed.machine;
    take_steps(&mut untimed, &mut picker, |_, _| None);
    let mut patient = untimed.patient_threads();
    let (thread, _) = patient.find(|&(thread, _)| waits_on_every_schedule(&untimed, thread))?;
    untimed.source_line_of(thread)
}

/// Runs `trial` for a short while. Stops early, and returns the thread, if `times_out` names one before a move.
fn take_steps<S: System>(
    trial: &mut S,
    picker: &mut impl Picker<S>,
    times_out: impl Fn(&S, usize) -> Option<usize>,
) -> Option<usize> {
    let (mut steps, mut nanoseconds) = (0, 0);
    while trial.status() == Status::Unfinished
        && steps < STEPS_OF_A_TRIAL
        && nanoseconds < NANOSECONDS_OF_A_TRIAL
        && let Some(pick) = picker.pick(trial)
    {
        if let Some(thread) = times_out(trial, pick.actor) {
            return Some(thread);
        }
        nanoseconds += S::nanoseconds(&trial.step(pick.actor));
        steps += 1;
    }
    None
}

fn waits_on_every_schedule(machine: &Machine, thread: usize) -> bool {
    let mut has_stopped_waiting = |state: &Machine| {
        state.long_limit_of(thread).is_none() || state.status() != Status::Unfinished
    };
    let found = search(machine, BUDGET_AFTER_A_TRIAL, &mut has_stopped_waiting);
    matches!(
        found.outcome,
        SearchResult::NoneExists | SearchResult::Endless(_)
    )
}
