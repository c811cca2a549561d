//! A picker that shares one core as an OS does: each actor runs for a time slice of random length.
//!
//! Changing the number or order of the dice rolls would change the schedule that each seed gives.

use super::{Move, Pick, Picker, System};
use crate::life::chance::Dice;

pub(crate) struct Turns {
    pub dice: Dice,
    /// `true` for one seed in eight. The last actor is then seldom picked, which shows how a race can
    /// hide.
    pub starves_the_last: bool,
    running: usize,
    steps_left: usize,
    now: u64,
}

impl Turns {
    pub fn new(seed: u64) -> Turns {
        let mut dice = Dice::new(seed);
        let starves_the_last = dice.below(8) == 0;
        Turns {
            dice,
            starves_the_last,
            running: 0,
            steps_left: 0,
            now: 0,
        }
    }

    fn turn_is_over(&self, system: &impl System) -> bool {
        let is_starved =
            self.starves_the_last && Move::of(self.running).actor == system.actors() - 1;
        self.steps_left == 0 || !system.can_step(self.running) || is_starved
    }

    fn begin_turn(&mut self, system: &impl System) -> Option<()> {
        let mut candidates = system.ready().count();
        let last_is_ready = system.can_step(system.actors() - 1);
        if self.starves_the_last && last_is_ready && self.dice.below(16) > 0 {
            candidates -= 1;
        }
        self.running = system.ready().nth(self.dice.below(candidates.max(1)))?;

        // Short turns interleave the actors finely. Long turns let an actor get ahead.
        let longest = match self.dice.below(2) {
            0 => 3,
            _ => 4 * system.actors(),
        };
        self.steps_left = 1 + self.dice.below(longest);
        Some(())
    }
}

impl<S: System> Picker<S> for Turns {
    fn pick(&mut self, system: &S) -> Option<Pick> {
        if self.turn_is_over(system) {
            self.begin_turn(system)?;
        }
        self.steps_left -= 1;
        self.now += 1;
        Some(Pick {
            actor: self.running,
            time: self.now,
        })
    }
}
