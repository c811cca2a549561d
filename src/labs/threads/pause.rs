//! Finding out whether a program's threads can go on working for as long as `main` pauses.

use std::collections::HashMap;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::trials::{NANOSECONDS_OF_A_TRIAL, SEEDS_OF_THE_TRIALS, STEPS_OF_A_TRIAL};
use crate::labs::Playable;
use crate::labs::language::Machine;
use crate::labs::schedule::{Lottery, Move, Picker, System, Turns};

pub(super) fn can_go_on_during_the_pause(start: &Machine) -> bool {
    (0..SEEDS_OF_THE_TRIALS).any(|seed| {
        goes_round_in_a_trial(Turns::new(seed), start)
            || goes_round_in_a_trial(Lottery::new(seed), start)
    })
}

/// Returns `true` if, while `main` stays at its pause, the steps of several threads lead back to an earlier state.
fn goes_round_in_a_trial(mut picker: impl Picker<Machine>, start: &Machine) -> bool {
    let mut machine = start.without_luck();
    let mut takers = Vec::new();
    let mut steps_before_state = HashMap::new();
    let mut nanoseconds = 0;
    for _ in 0..STEPS_OF_A_TRIAL {
        let goes_on = !machine.is_over() && nanoseconds < NANOSECONDS_OF_A_TRIAL;
        let Some(pick) = picker.pick(&machine).filter(|_| goes_on) else {
            break;
        };
        let thread = Move::of(pick.actor).actor;
        if machine.is_at_the_pause(thread) {
            continue;
        }
        nanoseconds += machine.bytes() + Machine::nanoseconds(&machine.step(pick.actor));
        takers.push(thread);
        machine.tidy();
        let state = FixedState::default().hash_one(&machine);
        let round_began = *steps_before_state.entry(state).or_insert(takers.len());
        // One thread alone may just be spinning while it waits for another.
        if machine.is_at_the_pause(0) && takers[round_began..].iter().any(|&it| it != thread) {
            return true;
        }
    }
    false
}
