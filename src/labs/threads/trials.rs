//! Setting a machine up. Some short trial runs, made once for each program, show how the program uses time.

use std::rc::Rc;

use super::long_limits::find_needed_limits;
use super::pause::can_go_on_during_the_pause;
use crate::labs::Experiment;
use crate::labs::language::{Machine, Program, SpuriousWakes};

pub(super) const STEPS_OF_A_TRIAL: usize = 500;
pub(super) const NANOSECONDS_OF_A_TRIAL: usize = 5_000_000;

impl Experiment {
    /// Returns a machine that is about to run `program` on this experiment's game.
    pub(super) fn machine(&self, program: &Rc<Program>, wakes: SpuriousWakes) -> Machine {
        let mut machine = Machine::new(program.clone(), Rc::new(self.game()), wakes);
        if program.has_time_limits {
            let run_trials = || find_needed_limits(machine.clone());
            machine.needed_limits = program.needed_limits.get_or_init(run_trials).clone();
        }
        if program.can_stop_blocked_threads {
            let run_trials = || can_go_on_during_the_pause(&machine);
            machine.can_go_on_during_the_pause =
                *program.can_go_on_during_the_pause.get_or_init(run_trials);
        }
        machine
    }
}
