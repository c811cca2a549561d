//! Finding out whether a program relies on a long time limit, to stop a thread that would go on for longer.
//! Some trial runs decide this, once for each program.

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
        let run_trials = || (0..SEEDS_OF_THE_TRIALS).any(|seed| needs_a_long_limit(&machine, seed));
        machine.relies_on_long_limits =
            program.has_time_limits && *program.relies_on_long_limits.get_or_init(run_trials);
        machine
    }
}

/// Returns `true` if a long limit runs out in this trial, or if a thread would otherwise wait for ever.
fn needs_a_long_limit(start: &Machine, seed: u64) -> bool {
    let mut pickers: [Box<dyn Picker<OnAClock>>; 2] =
        [Box::new(Lottery::new(seed)), Box::new(Turns::new(seed))];
    pickers.iter_mut().any(|picker| {
        let mut trial = OnAClock::new(start.without_luck());
        let (mut steps, mut nanoseconds) = (0, 0);
        while trial.status() == Status::Unfinished
            && steps < STEPS_OF_A_TRIAL
            && nanoseconds < NANOSECONDS_OF_A_TRIAL
            && let Some(pick) = picker.pick(&trial)
        {
            if trial.outlasts_a_long_limit_before(pick.actor) {
                return true;
            }
            nanoseconds += OnAClock::nanoseconds(&trial.step(pick.actor));
            steps += 1;
        }
        let mut patient = trial.machine.patient_threads();
        patient.any(|(thread, _)| waits_on_every_schedule(&trial.machine, thread))
    })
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
