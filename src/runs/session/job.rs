//! Naming a job, so that a checkpoint is resumed only by the job that wrote it.

use super::Start;
use crate::format::checkpoint::{Checkpoint, JobName, StressProgress};
use crate::life::Numbered;

/// The facts that a resumed run needs about the earlier runs of its job.
pub struct Resumed {
    /// The job's first board. If the checkpoint was saved over the input, this is the checkpoint's
    /// board.
    pub origin: Numbered,
    pub stress: StressProgress,
}

pub(super) fn name(start: &Start, reseeds: bool) -> JobName {
    let laws = start.world.laws;
    let saved_job = start.saved_job.as_ref();
    JobName {
        start: JobName::name_for(&start.grid),
        first: start.generation,
        rule: laws.rule.to_string(),
        edges: start.world.edges.to_string(),
        mutate: laws.mutation.mutate.to_string(),
        spread: laws.mutation.spread.to_string(),
        reseed: start
            .soup
            .filter(|_| reseeds)
            .map(|density| density.to_string()),
        seed: start.seed(),
        seed_was_given: start.seed_was_given || saved_job.is_some_and(|job| job.seed_was_given),
    }
}

/// `start_is_replaced` means that the checkpoint was saved over the job's first board.
pub(super) fn check_is_same(
    saved: &JobName,
    mut wanted: JobName,
    start_is_replaced: bool,
) -> Result<(), String> {
    if start_is_replaced {
        wanted.start.clone_from(&saved.start);
        wanted.first = saved.first;
    }
    match saved.difference_from(&wanted) {
        Some(difference) => Err(format!("it belongs to another job: {difference}")),
        None => Ok(()),
    }
}

/// Replaces the board and the generation of `start` with those of the checkpoint.
pub(super) fn resume(start: &mut Start, saved: Checkpoint) -> Resumed {
    let origin = Numbered {
        board: std::mem::replace(&mut start.grid, saved.board.grid),
        generation: std::mem::replace(&mut start.generation, saved.board.generation),
    };
    Resumed {
        origin,
        stress: saved.stress,
    }
}
