//! Before a run: everything is checked, and then the files and the engine are started.

use std::path::Path;
use std::time::Instant;

use clap::Args;

use super::checkpoint::{CheckpointFile, CheckpointOptions};
use super::goal::Goal;
use super::job::{self, Naming, Resumed};
use super::running::Session;
use super::stats::StatsOptions;
use crate::cli::options::{BoardOptions, EngineOptions, Fallback, MutantOptions, Start};
use crate::cli::options::{Completion, TraceOptions, Traced, Tracing, why_not_actors};
use crate::cli::progress::Progress;
use crate::cli::{Failure, console, input, saving};
use crate::engine::{Setup, Simulation};
use crate::format::checkpoint::{Checkpoint, JobName};
use crate::host::{BoardFile, HiddenFile, files, signals};
use crate::life::Named;

#[derive(Args)]
pub struct SessionOptions {
    #[command(flatten)]
    pub board: BoardOptions,
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    pub trace: TraceOptions,
    #[command(flatten)]
    pub mutants: MutantOptions,
    #[command(flatten)]
    checkpoint: CheckpointOptions,
    #[command(flatten)]
    stats: StatsOptions,
}

pub struct Plan<'a> {
    options: &'a SessionOptions,
    /// The board that this run starts from.
    pub start: Start,
    resumed: Option<Resumed>,
    pub goal: Goal,
    pub setup: Setup,
    pub output: Option<BoardFile>,
    checkpoint: Option<CheckpointFile>,
    locks: Vec<HiddenFile>,
}

impl SessionOptions {
    /// `goal_from` is given the number of the job's first board, and the count in its file.
    pub fn plan(
        &self,
        fallback: Fallback,
        output: Option<&Path>,
        goal_from: impl FnOnce(u64, Option<u64>) -> Result<Goal, Failure>,
    ) -> Result<Plan<'_>, Failure> {
        // First, so that the checkpoint is not read while another run still writes it.
        let locks = self.lock_files()?;
        let saved = self.checkpoint.saved()?;
        let mut start = self.load(fallback, saved.as_ref())?;
        let job = self.name_job(fallback, &start, saved.as_ref())?;
        let mut goal = goal_from(job.first, start.count)?;
        let resumed = saved.map(|saved| job::take_up(&mut start, saved));
        goal.from = start.generation;
        if goal.from > goal.last {
            let problem = format!(
                "it is at generation {}, past the goal of {}",
                goal.from, goal.last
            );
            return Err(self.checkpoint.cannot_resume(&problem));
        }
        signals::catch(|| {}).map_err(Failure::Run)?;
        Ok(Plan {
            options: self,
            setup: self.engine.setup(&start)?,
            output: saving::prepare(output, start.job())?,
            checkpoint: self.checkpoint.prepare(job)?,
            start,
            resumed,
            goal,
            locks,
        })
    }

    /// Two live runs on one file would each lose the other's work.
    fn lock_files(&self) -> Result<Vec<HiddenFile>, Failure> {
        let mut locked: Vec<&Path> = Vec::new();
        let mut locks = Vec::new();
        for path in self.checkpoint.checkpoint.iter().chain(&self.stats.stats) {
            input::check_is_unused(path, &locked)?;
            let problem = "another run is writing it; wait for that one, or use another name";
            let lock = HiddenFile::lock_for(path).map_err(|_| Failure::refused(path, problem))?;
            locks.extend(lock);
            locked.push(path);
        }
        Ok(locks)
    }

    /// Whether the run saves a board over the file that it started from.
    pub fn replaces_input(&self, output: Option<&Path>) -> bool {
        self.checkpoint_is_input() || output.is_some_and(|path| self.is_input(path))
    }

    /// The job's first board. A seed that was chosen comes from the checkpoint.
    fn load(&self, fallback: Fallback, saved: Option<&Checkpoint>) -> Result<Start, Failure> {
        let mut board = self.board.clone();
        board.seed = board.seed.or(saved.map(|saved| saved.job.seed));
        board.load(fallback, self.mutants, self.engine.engine)
    }

    /// Refuses a checkpoint of another job.
    fn name_job(
        &self,
        fallback: Fallback,
        start: &Start,
        saved: Option<&Checkpoint>,
    ) -> Result<JobName, Failure> {
        let naming = Naming {
            fallback,
            density: self.board.random,
            seed_was_given: self.board.seed.is_some()
                || start
                    .saved_job
                    .as_ref()
                    .is_some_and(|job| job.seed_was_given),
        };
        let mut wanted = naming.name(start);
        let Some(saved) = saved else {
            return Ok(wanted);
        };
        if self.checkpoint_is_input() && start.grid == saved.board.grid {
            // The job's own start has been saved over.
            wanted.start.clone_from(&saved.job.start);
            wanted.first = saved.job.first;
        }
        match saved.job.difference_from(&wanted) {
            Some(difference) => {
                let problem = format!("it belongs to another job: {difference}");
                Err(self.checkpoint.cannot_resume(&problem))
            }
            None => Ok(saved.job.clone()),
        }
    }

    fn checkpoint_is_input(&self) -> bool {
        let path = self.checkpoint.checkpoint.as_deref();
        path.is_some_and(|path| self.is_input(path))
    }

    fn is_input(&self, path: &Path) -> bool {
        let input = self.board.file.as_deref();
        input.is_some_and(|input| input::is_same_file(path, input))
    }
}

impl Plan<'_> {
    /// Whether it would go on from a checkpoint, if there were one.
    pub fn resumes(&self) -> bool {
        self.options.checkpoint.resume
    }

    pub fn begin(mut self) -> Result<(Session, Simulation), Failure> {
        let options = self.options;
        options.stats.check(&self.board_files())?;
        let traced = self.traced();
        let checked_traces = options.trace.check(&traced)?;
        let has_backup = self.back_up()?;

        let stats = options.stats.open(self.goal, self.resumed.as_ref())?;
        let mut tracing = options.trace.open(checked_traces)?;
        self.print_notes();
        let life = self.start_engine(&mut tracing)?;
        let mut session = Session {
            keeps_files: self.keeps_files(),
            stress: self
                .resumed
                .as_ref()
                .map(|resumed| resumed.stress)
                .unwrap_or_default(),
            start: self.start,
            resumed: self.resumed,
            goal: self.goal,
            setup: self.setup,
            output: self.output,
            checkpoint: self.checkpoint,
            tracing,
            stats,
            progress: Progress::new(),
            began: Instant::now(),
            _locks: self.locks,
        };
        session.reached(life.generation(), || life.board());
        if has_backup {
            // Or a `--resume` after an early kill would find the other job's.
            session.save_checkpoint(&life.snapshot());
        }
        Ok((session, life))
    }

    /// Says whether the checkpoint's file had anything to keep.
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
        self.options.board.report_seed(&self.start);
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

    fn start_engine(&mut self, tracing: &mut Tracing) -> Result<Simulation, Failure> {
        self.setup.trace = Some(tracing.setup());
        let start = &self.start;
        let started = Simulation::start(start.grid.clone(), start.generation, &self.setup);
        let engine = started
            .as_ref()
            .map_or(self.setup.engine, Simulation::engine);
        if engine != self.setup.engine {
            console::note(why_not_actors(start.grid.size(), engine));
            self.setup.engine = engine;
        }
        tracing.begin(engine.name());
        Ok(started.inspect_err(|_| drop(tracing.finish(Completion::CutShort)))?)
    }

    fn keeps_files(&self) -> bool {
        self.output.is_some()
            || self.checkpoint.is_some()
            || !self.options.trace.trace_file.is_empty()
            || !self.options.stats.stats.is_empty()
    }

    /// The boards that the run reads and saves.
    fn board_files(&self) -> Vec<&Path> {
        let input = self.options.board.file.as_deref();
        let output = self.output.as_ref().map(|file| file.path.as_path());
        let checkpoint = self.options.checkpoint.checkpoint.as_deref();
        [input, output, checkpoint].into_iter().flatten().collect()
    }

    fn traced(&self) -> Traced<'_> {
        let mut other_files = self.board_files();
        other_files.extend(self.options.stats.stats.iter().map(|path| path.as_path()));
        Traced {
            start: &self.start,
            engine: self.setup.engine.name(),
            has_messages: self.setup.engine.has_messages(),
            last: self.goal.last,
            open_ended: self.goal.is_open_ended,
            other_files,
        }
    }
}
