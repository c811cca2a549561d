//! Finding out whether a program's threads can go on working for as long as `main` pauses.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::trials::{NANOSECONDS_OF_A_TRIAL, STEPS_OF_A_TRIAL};
use crate::labs::Playable;
use crate::labs::language::Machine;
use crate::labs::schedule::{Move, Picker, System, Turns};

const MAIN: usize = 0;
const SEEDS_TO_REACH_THE_PAUSE: u64 = 4;
const MOST_NANOSECONDS: usize = 20_000_000;

pub(super) fn can_go_on_during_the_pause(start: &Machine) -> bool {
    let paused = (0..SEEDS_TO_REACH_THE_PAUSE).find_map(|seed| run_to_the_last_pause(start, seed));
    paused.is_some_and(|it| CycleSearch::default().finds_two_threads_from(it))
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

/// A depth-first search for cycles, which are steps that lead back to an earlier state. `main` takes no step.
#[derive(Default)]
struct CycleSearch {
    /// The thread that took each step of the current path.
    takers: Vec<usize>,
    /// For each state's hash, the number of steps before it on the current path, or `None` if it is off that path.
    seen: HashMap<u64, Option<usize>>,
    threads_in_cycles: HashSet<usize>,
    nanoseconds: usize,
}

impl CycleSearch {
    /// Returns `true` as soon as two threads have been seen to take part in cycles.
    fn finds_two_threads_from(&mut self, mut machine: Machine) -> bool {
        machine.tidy();
        let state = FixedState::default().hash_one(&machine);
        if let Some(&place) = self.seen.get(&state) {
            if let Some(place) = place {
                self.threads_in_cycles.extend(&self.takers[place..]);
            }
            // One thread alone may just be spinning, while it waits for another.
            return self.threads_in_cycles.len() > 1;
        }
        if machine.is_over() || self.takers.len() == STEPS_OF_A_TRIAL {
            return false;
        }
        self.seen.insert(state, Some(self.takers.len()));
        for picked in machine.ready() {
            let thread = Move::of(picked).actor;
            if thread == MAIN || self.nanoseconds > MOST_NANOSECONDS {
                continue;
            }
            let mut next = machine.clone();
            self.nanoseconds += machine.bytes() + Machine::nanoseconds(&next.step(picked));
            self.takers.push(thread);
            if self.finds_two_threads_from(next) {
                return true;
            }
            self.takers.pop();
        }
        self.seen.insert(state, None);
        false
    }
}
