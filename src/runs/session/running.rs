//! During a run and after it: progress, checkpoints, statistics, and closing every file.

use std::time::{Duration, Instant};

use super::checkpoint::CheckpointFile;
use super::{Completion, Goal, Tracing};
use crate::format::Snapshot;
use crate::format::checkpoint::StressProgress;
use crate::host::console::progress::Progress;
use crate::host::console::{self, Exit, Failure};
use crate::host::{BoardFile, HiddenFile, files, signals, usage};
use crate::life::chance::Chance;
use crate::life::{BoardView, Numbered};
use crate::runs::stats::Stats;
use crate::simulator::engine::{Board, Job, Setup};
use crate::words::megabytes;

const TIME_TO_LEARN_THE_SPEED: Duration = Duration::from_secs(1);

pub struct Session {
    pub job: Job,
    /// The density, if the job began with a soup.
    pub soup: Option<Chance>,
    /// `true` if the job began with a pattern, on a board whose size the user did not give.
    pub has_chosen_edges: bool,
    pub is_resumed: bool,
    /// The job's first board. A board can be large, so it is kept only if it may be needed: in a resumed
    /// run, and when the run looks for a pattern's ending.
    pub origin: Option<Numbered>,
    pub goal: Goal,
    pub setup: Setup,
    /// The counts for the next checkpoint. `stress` keeps them up to date.
    pub stress: StressProgress,
    pub(super) output: Option<BoardFile>,
    pub(super) checkpoint: Option<CheckpointFile>,
    pub tracing: Tracing,
    pub(super) stats: Option<Stats>,
    /// `true` if the run writes a file. Such a run goes on even when nobody reads its output.
    pub(super) keeps_files: bool,
    pub(super) progress: Option<Progress>,
    /// With `--duration`, the size of the traces depends on the run's speed, so the disk space is
    /// checked only once the speed is known.
    pub(super) room_is_unchecked: bool,
    pub(super) began: Instant,
    pub(super) _locks: Vec<HiddenFile>,
}

impl Session {
    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    pub fn has_reached_goal(&self, generation: u64) -> bool {
        self.goal.is_reached(generation, self.elapsed())
    }

    /// Returns `true` if the run must stop before its goal.
    pub fn must_stop(&self) -> bool {
        signals::stop_is_requested()
            || (!self.keeps_files && console::is_deserted())
            || self.tracing.has_failed()
            || self.stats.as_ref().is_some_and(Stats::has_failed)
    }

    /// Returns the number of generations that may run before `reached` must be called again.
    pub fn until_needed(&self, generation: u64) -> u64 {
        let until_stats = self
            .stats
            .as_ref()
            .map_or(u64::MAX, |stats| stats.until_needed(generation));
        let until_log = self.tracing.until_revealed(generation);
        until_stats.min(until_log).min(self.goal.last - generation)
    }

    /// Returns the number of generations before the range of `--trace-generations` begins. Returns
    /// `u64::MAX` if there is no range, or the range is over.
    pub fn until_traced(&self, generation: u64) -> u64 {
        match &self.tracing.filter().generations {
            Some(range) if generation < *range.end() => {
                range.start().saturating_sub(generation + 1)
            }
            _ => u64::MAX,
        }
    }

    /// Updates the log, the progress, the statistics and the checkpoint. Call this after each advance.
    /// `board` is called only if the board is needed.
    pub fn reached(&mut self, generation: u64, board: impl Fn() -> Board) {
        self.tracing.reveal();
        let elapsed = self.elapsed();
        let fraction = || self.goal.fraction(generation, elapsed);
        if let Some(progress) = self.progress.as_mut().filter(|it| it.is_due(elapsed)) {
            let mut text = self.goal.describe(generation, elapsed);
            if let Some(bytes) = usage::rss_bytes().or_else(usage::peak_rss_bytes) {
                text += &format!(", {} of memory", megabytes(bytes));
            }
            progress.show(elapsed, Some(fraction()), text);
        }
        if self.room_is_unchecked && elapsed >= TIME_TO_LEARN_THE_SPEED {
            self.room_is_unchecked = false;
            self.tracing.check_room(fraction());
        }
        if let Some(stats) = &mut self.stats {
            stats.observe(generation, elapsed, &board);
        }
        if self.checkpoint.as_ref().is_some_and(CheckpointFile::is_due) {
            self.save_checkpoint(&Snapshot::of(board().grid(), &self.setup.world, generation));
        }
    }

    pub(super) fn save_checkpoint(&mut self, board: &Snapshot) {
        // The statistics are saved first, so that a resumed run finds every sample up to its checkpoint.
        if let Some(stats) = &mut self.stats {
            stats.save();
        }
        if let Some(checkpoint) = &mut self.checkpoint {
            checkpoint.save_and_go_on(board, self.stress);
        }
    }

    /// Closes the traces and the statistics, saves the last checkpoint, and hands the `-o` file to
    /// `deliver`. Each step is tried even if another step has failed.
    pub fn finish(
        self,
        last: &Snapshot,
        completion: Completion,
        deliver: impl FnOnce(Option<&BoardFile>) -> Result<(), Failure>,
    ) -> Result<Exit, Failure> {
        drop(self.progress);
        let traced = self.tracing.finish(completion);
        let counted = self
            .stats
            .map_or(Ok(()), Stats::finish)
            .map_err(Failure::Run);
        let checkpoint = self.checkpoint.as_ref();
        let save_checkpoint = || checkpoint.map_or(Ok(()), |file| file.save(last, self.stress));
        // The checkpoint is saved first, since `deliver` may block until a pipe's reader is ready.
        let mut checkpointed = save_checkpoint();
        let delivered = deliver(self.output.as_ref());
        if let Some((output, checkpoint)) = self.output.as_ref().zip(checkpoint)
            && files::are_the_same(&output.path, &checkpoint.file.path)
        {
            // `deliver` has replaced the checkpoint with a plain board, which does not name its job.
            checkpointed = save_checkpoint();
        }
        [checkpointed, traced, counted]
            .into_iter()
            .fold(delivered, Failure::either)?;
        if completion == Completion::CutShort && signals::stop_is_requested() {
            return Ok(Exit::Interrupted);
        }
        Ok(Exit::Done)
    }
}
