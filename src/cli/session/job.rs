//! A job, and where this run takes it up: at its start, or at its checkpoint.

use crate::cli::options::{Fallback, Start};
use crate::format::checkpoint::{Checkpoint, JobName, StressProgress};
use crate::life::chance::DEFAULT_DENSITY;
use crate::life::{Mutation, Numbered};

/// What came before a run that goes on from a checkpoint.
pub struct Resumed {
    /// The job's first board, or the checkpoint's own if that has replaced the input.
    pub origin: Numbered,
    pub stress: StressProgress,
}

/// The options that a job's name needs, besides its start.
pub(super) struct Naming {
    pub fallback: Fallback,
    pub density: Option<f64>,
    pub seed_was_given: bool,
}

impl Naming {
    pub fn name(&self, start: &Start) -> JobName {
        let reseeds = matches!(self.fallback, Fallback::Soup) && start.soup.is_some();
        JobName {
            start: JobName::name_for(&start.grid),
            first: start.generation,
            rule: start.world.laws.rule.to_string(),
            edges: start.world.edges.to_string(),
            mutate: start.mutants.mutate.unwrap_or(0.0).to_string(),
            spread: start
                .mutants
                .spread
                .unwrap_or(Mutation::DEFAULT_SPREAD)
                .to_string(),
            reseed: reseeds.then(|| self.density.unwrap_or(DEFAULT_DENSITY).to_string()),
            seed: start.seed(),
            seed_was_given: self.seed_was_given,
        }
    }
}

/// Moves `start` on to the checkpoint.
pub(super) fn take_up(start: &mut Start, saved: Checkpoint) -> Resumed {
    let origin = Numbered {
        board: std::mem::replace(&mut start.grid, saved.board.grid),
        generation: std::mem::replace(&mut start.generation, saved.board.generation),
    };
    Resumed {
        origin,
        stress: saved.stress,
    }
}
