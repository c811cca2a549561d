//! Finding a program's *needed limits*: long time limits that must run out, because some thread loops for ever or
//! sleeps for as long as the limit.

use std::rc::Rc;

use super::clock::OnAClock;
use super::trials::{NANOSECONDS_OF_A_TRIAL, STEPS_OF_A_TRIAL};
use crate::labs::language::{CallSite, Machine};
use crate::labs::schedule::{
    Lottery, Picker, SearchBudget, SearchResult, Status, System, Turns, search,
};

const SEEDS_OF_THE_TRIALS: u64 = 20;
const BUDGET_AFTER_A_TRIAL: SearchBudget = SearchBudget::new(2_000, 5_000_000);

/// Returns the calls whose limits are needed. The trials are repeated, because after one limit runs
/// out, the program may reach another.
pub(super) fn find_needed_limits(mut start: Machine) -> Rc<[CallSite]> {
    while let Some(call) = (0..SEEDS_OF_THE_TRIALS).find_map(|seed| needed_limit(&start, seed)) {
        start.needed_limits = [&start.needed_limits[..], &[call]].concat().into();
    }
    start.needed_limits
}

/// Returns a call with a needed limit, which the two trials with this seed find.
fn needed_limit(start: &Machine, seed: u64) -> Option<CallSite> {
    run_a_trial(Lottery::new(seed), start).or_else(|| run_a_trial(Turns::new(seed), start))
}

/// Runs one trial. Returns a call whose long limit runs out, or whose wait can end only by a time-out.
fn run_a_trial(
    mut picker: impl Picker<OnAClock> + Picker<Machine>,
    start: &Machine,
) -> Option<CallSite> {
    let mut timed = OnAClock::new(start.without_luck());
    if let Some(thread) = take_steps(&mut timed, &mut picker, OnAClock::first_to_time_out_before) {
        return Some(timed.machine.call_site_of(thread));
    }
    // A thread that spins stops the clock, so sleeping threads never wake. Go on without the clock.
    let mut untimed = timed.machine;
    take_steps(&mut untimed, &mut picker, |_, _| None);
    let mut patient = untimed.patient_threads();
    let (thread, _) = patient.find(|&(thread, _)| waits_on_every_schedule(&untimed, thread))?;
    Some(untimed.call_site_of(thread))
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
