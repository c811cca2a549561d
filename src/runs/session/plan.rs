//! Before a run: everything is checked, and then the files and the engine are started.

use std::time::Instant;

use super::checkpoint::CheckpointFile;
use super::files::LockedFiles;
use super::job::Resumed;
use super::{Completion, Goal, Session, SessionFiles, Start, Traced, Tracing, job};
use crate::host::console::progress::Progress;
use crate::host::console::{self, Failure, saving};
use crate::host::{BoardFile, HiddenFile, files, signals};
use crate::life::{Grid, Named, Numbered};
use crate::simulator::engine::{Setup, Simulation};

pub struct RunPlan {
    pub files: SessionFiles,
    /// The board that this run starts from.
    pub start: Start,
    resumed: Option<Resumed>,
    pub goal: Goal,
    pub setup: Setup,
    pub output: Option<BoardFile>,
    checkpoint: Option<CheckpointFile>,
    locks: Vec<HiddenFile>,
}

impl RunPlan {
    /// Checks and plans a run. `start` is the job's first board. `reseeds` is `true` if a soup that
    /// settles is replaced by a new soup. `goal_from` gets the first board's number, and the number of
    /// generations that the board's file asks for.
    pub fn new(
        locked: LockedFiles,
        mut start: Start,
        reseeds: bool,
        goal_from: impl FnOnce(u64, Option<u64>) -> Result<Goal, Failure>,
        setup_for: impl FnOnce(&Start) -> Result<Setup, Failure>,
    ) -> Result<RunPlan, Failure> {
        let LockedFiles {
            files,
            locks,
            saved,
        } = locked;
        let cannot_resume = |problem: String| {
            let checkpoint = files
                .checkpoint
                .as_ref()
                .expect("only a checkpoint is resumed");
            checkpoint.cannot_resume(&problem)
        };
        // Naming the job hashes the whole board, so the job is named only if there is a checkpoint.
        let mut name = files
            .checkpoint
            .as_ref()
            .map(|_| job::name(&start, reseeds));
        if let Some((saved, name)) = saved.as_ref().zip(name.as_mut()) {
            let start_is_replaced = files.checkpoint_is_input() && start.grid == saved.board.grid;
            let wanted = std::mem::replace(name, saved.job.clone());
            job::check_is_same(&saved.job, wanted, start_is_replaced).map_err(cannot_resume)?;
        }
        let first = name.as_ref().map_or(start.generation, |name| name.first);
        let mut goal = goal_from(first, start.count)?;
        let resumed = saved.map(|saved| job::resume(&mut start, saved));
        goal.from = start.generation;
        if goal.from > goal.last {
            let Goal { from, last, .. } = goal;
            return Err(cannot_resume(format!(
                "it is at generation {from}, past the goal of {last}"
            )));
        }
        signals::catch(|| {}).map_err(Failure::Run)?;
        let checkpoint = files.checkpoint.as_ref().zip(name);
        Ok(RunPlan {
            setup: setup_for(&start)?,
            output: saving::prepare(files.output.as_deref(), start.job())?,
            checkpoint: checkpoint
                .map(|(file, name)| file.prepare(name))
                .transpose()?,
            files,
            start,
            resumed,
            goal,
            locks,
        })
    }

    /// Returns `true` if `--resume` was given, whether or not the checkpoint exists yet.
    pub fn resumes(&self) -> bool {
        self.files.checkpoint.as_ref().is_some_and(|it| it.resume)
    }

    pub fn begin(mut self) -> Result<(Session, Simulation), Failure> {
        self.files.stats.check(&self.files.board_paths())?;
        let checked_traces = self.files.trace.check(&self.traced())?;
        let has_backup = self.back_up()?;

        let job_name = self.checkpoint.as_ref().map(|file| &file.job);
        let resumed = self.resumed.as_ref();
        let stats = self.files.stats.open(self.goal, job_name, resumed)?;
        let mut tracing = self.files.trace.open(checked_traces)?;
        self.print_notes();
        let stress = resumed.map(|resumed| resumed.stress).unwrap_or_default();
        let (job, is_resumed) = (self.start.job(), resumed.is_some());
        let origin = self.origin();
        let Start {
            grid,
            generation,
            soup,
            has_chosen_edges,
            ..
        } = self.start;
        let life = start_engine(grid, generation, &mut self.setup, &mut tracing)?;
        let mut session = Session {
            keeps_files: self.files.writes_any(),
            stress,
            job,
            soup,
            has_chosen_edges,
            is_resumed,
            origin,
            goal: self.goal,
            setup: self.setup,
            output: self.output,
            checkpoint: self.checkpoint,
            tracing,
            stats,
            // With `--delay`, people read the log as it appears, and a progress bar would get in the
            // way.
            progress: self.files.trace.delay.is_none().then(Progress::new),
            room_is_unchecked: self.goal.duration.is_some() && !self.goal.may_end_early,
            began: Instant::now(),
            _locks: self.locks,
        };
        session.reached(life.generation(), || life.board());
        if has_backup {
            // Save at once. Otherwise, a `--resume` after an early kill would find the other job's
            // checkpoint.
            session.save_checkpoint(&life.snapshot());
        }
        Ok((session, life))
    }

    /// Makes the backups for `-o` and `--checkpoint`. Returns `true` if the checkpoint file needed a
    /// backup.
    fn back_up(&self) -> Result<bool, Failure> {
        let checkpoint = self.checkpoint.as_ref();
        let is_checkpoint =
            |path| checkpoint.is_some_and(|it| files::are_the_same(path, &it.file.path));
        if let Some(output) = self.output.as_ref().filter(|it| !is_checkpoint(&it.path)) {
            saving::note_backup(output.keep_checkpoint())?;
        }
        match checkpoint {
            Some(file) if self.resumed.is_none() => file.back_up(&self.start),
            _ => Ok(false),
        }
    }

    fn print_notes(&self) {
        self.start.report_seed();
        if let Some(checkpoint) = &self.checkpoint {
            saving::warn_of_b0(&checkpoint.file, self.start.world.laws.rule);
        }
        if self.resumed.is_some() {
            console::note(format!(
                "resuming from generation {}",
                self.start.generation
            ));
        }
    }

    fn origin(&mut self) -> Option<Numbered> {
        let start = &self.start;
        let may_meet_the_edge = start.has_chosen_edges && self.goal.may_end_early;
        match self.resumed.take() {
            Some(resumed) => Some(resumed.origin),
            None => may_meet_the_edge.then(|| Numbered {
                board: start.grid.clone(),
                generation: start.generation,
            }),
        }
    }

    fn traced(&self) -> Traced<'_> {
        let mut other_files = self.files.board_paths();
        other_files.extend(self.files.stats_paths());
        Traced {
            start: &self.start,
            engine: self.setup.engine.name(),
            has_messages: self.setup.engine.has_messages(),
            last: self.goal.last,
            open_ended: self.goal.is_open_ended,
            runs_them_all: !self.goal.may_end_early && self.goal.duration.is_none(),
            other_files,
        }
    }
}

/// Starts the engine and the trace. `grid` is moved and not copied, since a board can be large.
fn start_engine(
    grid: Grid,
    generation: u64,
    setup: &mut Setup,
    tracing: &mut Tracing,
) -> Result<Simulation, Failure> {
    setup.trace = Some(tracing.setup());
    let began = Instant::now();
    let life = Simulation::start(grid, generation, setup).inspect_err(|_| {
        tracing.begin();
        drop(tracing.finish(Completion::CutShort));
    })?;
    tracing.begin_with(&life, began.elapsed());
    if life.engine() != setup.engine {
        setup.engine = life.engine();
        console::note(life.engine().why_not_actors(life.size()));
    }
    Ok(life)
}
