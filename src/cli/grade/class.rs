//! Grading submissions side by side, with a progress bar.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, unbounded};
use indicatif::HumanDuration;

use crate::cli::Failure;
use crate::cli::progress::{self, Progress};
use crate::marking::grading::{Grade, Grader};

const TICK: Duration = Duration::from_millis(100);

/// `report` is given each grade as it is finished.
pub(super) fn grade_all(
    grader: &Grader,
    folders: &[PathBuf],
    jobs: usize,
    mut report: impl FnMut(&Path, Grade),
) -> Result<(), Failure> {
    let class = Class {
        grader,
        folders,
        next: AtomicUsize::new(0),
        runs: folders.iter().map(|_| AtomicUsize::new(0)).collect(),
    };
    let (sender, finished) = unbounded();
    thread::scope(|scope| {
        for job in 0..jobs.min(folders.len()) {
            let sender = sender.clone();
            let class = &class;
            let work = move || {
                while let Some(graded) = class.grade_next() {
                    sender
                        .send(graded)
                        .expect("the receiver outlives the scope");
                }
            };
            // One job is enough to go on with.
            if let (0, Err(cause)) = (job, thread::Builder::new().spawn_scoped(scope, work)) {
                let problem =
                    format!("the OS refused a thread ({cause}); raise the process limits");
                return Err(Failure::Run(problem));
            }
        }
        drop(sender);
        class.collect(&finished, &mut report);
        Ok(())
    })
}

struct Class<'a> {
    grader: &'a Grader,
    folders: &'a [PathBuf],
    /// The first that no job has taken.
    next: AtomicUsize,
    /// By submission: how many of its runs are done, or will be skipped.
    runs: Vec<AtomicUsize>,
}

impl Class<'_> {
    /// `None` when all are taken, and after Ctrl-C.
    fn grade_next(&self) -> Option<(&Path, Grade)> {
        let number = self.next.fetch_add(1, Relaxed);
        let folder = self.folders.get(number)?;
        let grade = self.grader.grade(folder, &self.runs[number])?;
        self.runs[number].store(self.grader.planned_runs(), Relaxed);
        Some((folder, grade))
    }

    fn collect(&self, finished: &Receiver<(&Path, Grade)>, report: &mut impl FnMut(&Path, Grade)) {
        let began = Instant::now();
        let mut progress = Progress::new();
        let mut graded = 0;
        loop {
            match finished.recv_timeout(TICK) {
                Ok((folder, grade)) => {
                    report(folder, grade);
                    graded += 1;
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            let elapsed = began.elapsed();
            if progress.is_due(elapsed) {
                progress.show(
                    elapsed,
                    Some(self.fraction()),
                    self.describe(graded, elapsed),
                );
            }
        }
    }

    fn fraction(&self) -> f64 {
        let planned = self.grader.planned_runs();
        let share = |runs: &AtomicUsize| runs.load(Relaxed).min(planned) as f64 / planned as f64;
        self.runs.iter().map(share).sum::<f64>() / self.runs.len() as f64
    }

    fn describe(&self, graded: usize, elapsed: Duration) -> String {
        let done = match (&self.runs[..], self.grader.planned_runs()) {
            ([runs], planned) if runs.load(Relaxed) >= planned => {
                return "looking closer".to_owned();
            }
            ([runs], planned) => format!("{} of {planned} runs", runs.load(Relaxed)),
            (all, _) => format!("{graded} of {} submissions", all.len()),
        };
        match progress::time_left(self.fraction(), elapsed) {
            Some(left) => format!("{done}, {} left", HumanDuration(left)),
            None => done,
        }
    }
}
