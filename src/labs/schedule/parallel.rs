//! A picker that gives each actor a core of its own, in simulated time. The seed only breaks ties.

use super::{Pick, Picker, Script, System};
use crate::life::chance::Dice;

pub(crate) struct Parallel {
    dice: Dice,
    /// A core for each actor.
    cores: Vec<Core>,
    now: u64,
    /// If given, the script picks the actors, and the cores only decide the time of each step.
    script: Option<Script>,
}

struct Core {
    /// The time that each step takes.
    cost: u64,
    free_at: u64,
    /// `true` if the core's actor could not step at the last pick.
    was_waiting: bool,
}

impl Parallel {
    /// `costs` gives, for each actor, the time that a step takes.
    pub fn new(seed: u64, costs: impl Iterator<Item = u64>) -> Parallel {
        let core = |cost| Core {
            cost,
            free_at: 0,
            was_waiting: false,
        };
        Parallel {
            dice: Dice::new(seed),
            cores: costs.map(core).collect(),
            now: 0,
            script: None,
        }
    }

    pub fn following(self, schedule: Option<&[usize]>) -> Parallel {
        let script = schedule.map(Script::new);
        Parallel { script, ..self }
    }

    fn earliest(&mut self) -> Option<usize> {
        let first = self.dice.below(self.cores.len());
        let in_turn = (first..self.cores.len()).chain(0..first);
        let ready = in_turn.filter(|&actor| !self.cores[actor].was_waiting);
        ready.min_by_key(|&actor| self.cores[actor].free_at.max(self.now))
    }

    /// Updates `was_waiting`. An actor that the last step unblocked can step one microsecond later.
    fn wake_actors(&mut self, system: &impl System) {
        for (actor, core) in self.cores.iter_mut().enumerate() {
            let is_waiting = !system.can_step(actor);
            if core.was_waiting && !is_waiting {
                core.free_at = core.free_at.max(self.now + 1);
            }
            core.was_waiting = is_waiting;
        }
    }
}

impl<S: System> Picker<S> for Parallel {
    fn pick(&mut self, system: &S) -> Option<Pick> {
        self.wake_actors(system);
        let actor = match &mut self.script {
            Some(script) => script.pick(system)?.actor,
            None => self.earliest()?,
        };
        let core = &mut self.cores[actor];
        self.now = self.now.max(core.free_at);
        core.free_at = self.now + core.cost;
        Some(Pick {
            actor,
            time: self.now,
        })
    }
}
