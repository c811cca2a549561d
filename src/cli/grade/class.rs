//! Grading submissions side by side, with a progress bar.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, unbounded};
use indicatif::HumanDuration;

use crate::cli::Failure;
use crate::console::progress::{self, Progress};
use crate::host::{replacement, signals};
use crate::marking::grading::{Grade, Grader, GradingHost, NotGraded, Onlooker, Submission};

const TICK: Duration = Duration::from_millis(100);

pub(super) struct GradingJob<'a> {
    pub submission: &'a Submission,
    pub grader: &'a Grader,
}

type Graded<'a> = (&'a GradingJob<'a>, Result<Grade, NotGraded>);

/// `results` is kept up to date as groups finish, and `report` is given each grade.
pub(super) fn grade_all<'a>(
    entries: &'a [GradingJob<'a>],
    machine: &GradingHost,
    jobs: usize,
    results: Option<&Path>,
    mut report: impl FnMut(&GradingJob, Result<Grade, NotGraded>),
) -> Result<(), Failure> {
    let class = ClassQueue {
        entries,
        next: AtomicUsize::new(0),
        runs: entries.iter().map(|_| AtomicUsize::new(0)).collect(),
    };
    let (sender, finished) = unbounded();
    thread::scope(|scope| {
        for job in 0..jobs.min(entries.len()) {
            let sender = sender.clone();
            let class = &class;
            let work = move || {
                while let Some(graded) = class.grade_next(machine, results) {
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

struct ClassQueue<'a> {
    entries: &'a [GradingJob<'a>],
    /// The first that no job has taken.
    next: AtomicUsize,
    /// For each submission, how many of its runs are done or will be skipped.
    runs: Vec<AtomicUsize>,
}

impl<'a> ClassQueue<'a> {
    /// `None` when all are taken, and after Ctrl-C.
    fn grade_next(&self, machine: &GradingHost, results: Option<&Path>) -> Option<Graded<'a>> {
        let number = self.next.fetch_add(1, Relaxed);
        let entry = self
            .entries
            .get(number)
            .filter(|_| !signals::stop_is_requested())?;
        let save = |text: &str| {
            // The last save will say so, if the file cannot be written.
            let _ = results
                .map(|path| replacement::replace(path, |out| out.write_all(text.as_bytes())));
        };
        let onlooker = Onlooker {
            runs: &self.runs[number],
            results: results.is_some().then_some(&save),
        };
        let grade = entry.grader.grade(entry.submission, machine, &onlooker);
        self.runs[number].store(entry.grader.planned_runs(), Relaxed);
        Some((entry, grade))
    }

    fn collect(
        &self,
        finished: &Receiver<Graded>,
        report: &mut impl FnMut(&GradingJob, Result<Grade, NotGraded>),
    ) {
        let began = Instant::now();
        let mut progress = Progress::new();
        let mut graded = 0;
        loop {
            match finished.recv_timeout(TICK) {
                Ok((entry, grade)) => {
                    report(entry, grade);
                    graded += 1;
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            let elapsed = began.elapsed();
            if progress.is_due(elapsed) {
                let text = self.describe(graded, elapsed);
                progress.show(elapsed, Some(self.fraction()), text);
            }
        }
    }

    fn fraction(&self) -> f64 {
        let share = |(entry, runs): (&GradingJob, &AtomicUsize)| {
            (runs.load(Relaxed) as f64 / entry.grader.planned_runs() as f64).min(1.0)
        };
        self.entries.iter().zip(&self.runs).map(share).sum::<f64>() / self.runs.len() as f64
    }

    fn describe(&self, graded: usize, elapsed: Duration) -> String {
        let done = match (&self.runs[..], self.entries[0].grader.planned_runs()) {
            ([runs], planned) if runs.load(Relaxed) >= planned => {
                return "checking a failure again".to_owned();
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
