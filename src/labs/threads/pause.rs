//! Finding out whether a program's threads can go on working for as long as `main` pauses.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::trials::{NANOSECONDS_OF_A_TRIAL, STEPS_OF_A_TRIAL};
use crate::labs::Playable;
use crate::labs::language::{LockKind, Machine, Operation, ThreadStep};
use crate::labs::schedule::{Picker, System, Turns};

const MAIN: usize = 0;
const SEEDS_TO_REACH_THE_PAUSE: u64 = 4;
const MOST_NANOSECONDS: usize = 20_000_000;

pub(super) fn can_go_on_during_the_pause(start: &Machine) -> bool {
    let paused = (0..SEEDS_TO_REACH_THE_PAUSE).find_map(|seed| run_to_the_last_pause(start, seed));
    paused.is_some_and(keeps_working)
}

/// With seed 0, `main` steps whenever it can, so that the other threads have no time to deadlock.
fn run_to_the_last_pause(start: &Machine, seed: u64) -> Option<Machine> {
    let mut machine = start.without_luck();
    let mut picker = Turns::new(seed);
    let mut nanoseconds = 0;
    for _ in 0..STEPS_OF_A_TRIAL {
        if machine.is_over() || nanoseconds > NANOSECONDS_OF_A_TRIAL {
            break;
        }
        if machine.is_at_the_last_pause() {
            return Some(machine);
        }
        let picked = match seed == 0 && machine.can_step(MAIN) {
            true => MAIN,
            false => picker.pick(&machine)?.actor,
        };
        nanoseconds += Machine::nanoseconds(&machine.step(picked));
    }
    None
}

/// Runs the other threads in rounds, until a round begins in the same state as an earlier one. Returns `true` if
/// at least two threads did some work in between.
///
/// In a round, each thread goes once round its loop, or as far as it can. No thread is left out, so none has to
/// spin while it waits for a thread that could have moved.
fn keeps_working(mut machine: Machine) -> bool {
    machine.tidy();
    let hasher = FixedState::default();
    let mut workers = Vec::new();
    let mut work_before_state = HashMap::new();
    let mut nanoseconds = 0;
    loop {
        if let Some(earlier) = work_before_state.insert(hasher.hash_one(&machine), workers.len()) {
            return HashSet::<&usize>::from_iter(&workers[earlier..]).len() > 1;
        }
        for thread in MAIN + 1..machine.actors() {
            let mut own_states = HashSet::new();
            while machine.can_step(thread)
                && own_states.insert(hasher.hash_one(machine.own_state(thread)))
            {
                // With random numbers, going on for ever might need the same unlucky result every time.
                if machine.is_over()
                    || machine.choices(thread) > 1
                    || nanoseconds > MOST_NANOSECONDS
                {
                    return false;
                }
                let step = machine.step(thread);
                machine.tidy();
                nanoseconds += machine.bytes() + Machine::nanoseconds(&step);
                workers.extend(does_work(&step).then_some(thread));
                if step.finishes_a_turn() {
                    break;
                }
            }
        }
    }
}

/// A thread that only sleeps and reads a flag does no work, even if it reads the flag in a `synchronized` method.
fn does_work(step: &ThreadStep) -> bool {
    let takes_a_lock = matches!(
        step.call(),
        Some((Operation::Lock(LockKind::Explicit) | Operation::TryLock, _))
    );
    takes_a_lock || step.accesses().any(|it| it.is_write)
}
