//! Grading submissions side by side, with a progress bar.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{RecvTimeoutError, unbounded};
use indicatif::HumanDuration;

use crate::cli::Failure;
use crate::host::console::progress::{self, Progress};
use crate::host::{replacement, signals};
use crate::marking::grading::{Attempt, Grade, Grader, ProgressSink};
use crate::marking::submission::Submission;
use crate::marking::{Machine, NotGraded};

const TICK: Duration = Duration::from_millis(100);

pub(super) struct GradingJob<'a> {
    pub submission: &'a Submission,
    pub grader: &'a Grader,
}

impl GradingJob<'_> {
    fn planned_runs(&self) -> usize {
        self.grader.suite.planned_runs(&self.grader.course)
    }
}

/// Grades all the `entries`, `jobs` at a time, and gives each grade to `report`. The file `results` is
/// kept up to date as groups finish.
pub(super) fn grade_all(
    entries: &[GradingJob],
    machine: &Machine,
    jobs: usize,
    results: Option<&Path>,
    mut report: impl FnMut(&GradingJob, Result<Grade, NotGraded>),
) -> Result<(), Failure> {
    let class = ClassGrading {
        entries,
        machine,
        results,
        began: Instant::now(),
        runs: entries.iter().map(|_| AtomicUsize::new(0)).collect(),
    };
    let everyone: Vec<usize> = (0..entries.len()).collect();
    let jobs = jobs.min(entries.len());
    let mut to_grade_alone = Vec::new();
    class.side_by_side(&everyone, jobs, |number, attempt| {
        if jobs > 1 && attempt.may_depend_on_neighbours {
            class.runs[number].store(0, Relaxed);
            to_grade_alone.push(number);
        } else {
            report(&entries[number], attempt.outcome);
        }
    })?;
    class.side_by_side(&to_grade_alone, 1, |number, attempt| {
        report(&entries[number], attempt.outcome);
    })
}

struct ClassGrading<'a> {
    entries: &'a [GradingJob<'a>],
    machine: &'a Machine,
    results: Option<&'a Path>,
    began: Instant,
    /// The number of runs that each submission has had, or `usize::MAX` once the submission is graded.
    runs: Vec<AtomicUsize>,
}

impl ClassGrading<'_> {
    /// Grades the entries with these `numbers`, until Ctrl-C. `take` is given each attempt as soon as
    /// the attempt is finished.
    fn side_by_side(
        &self,
        numbers: &[usize],
        jobs: usize,
        mut take: impl FnMut(usize, Attempt),
    ) -> Result<(), Failure> {
        let taken = AtomicUsize::new(0);
        let next = || {
            let number = numbers.get(taken.fetch_add(1, Relaxed));
            number.filter(|_| !signals::stop_is_requested())
        };
        let (sender, finished) = unbounded();
        thread::scope(|scope| {
            for job in 0..jobs {
                let sender = sender.clone();
                let work = move || {
                    while let Some(&number) = next() {
                        let sent = sender.send((number, self.grade(number)));
                        sent.expect("the receiver outlives the scope");
                    }
                };
                // Only a failure to start the first thread is an error, since one thread can do all the
                // work.
                if let (0, Err(cause)) = (job, thread::Builder::new().spawn_scoped(scope, work)) {
                    let problem =
                        format!("the OS refused a thread ({cause}); raise the process limits");
                    return Err(Failure::Run(problem));
                }
            }
            drop(sender);
            let mut progress = Progress::new();
            loop {
                match finished.recv_timeout(TICK) {
                    Ok((number, attempt)) => take(number, attempt),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                }
                let elapsed = self.began.elapsed();
                if progress.is_due(elapsed) {
                    progress.show(elapsed, Some(self.fraction()), self.describe(elapsed));
                }
            }
        })
    }

    fn grade(&self, number: usize) -> Attempt {
        let save = |text: &str| {
            // An error is ignored here. If the file cannot be written, the final save reports that.
            let _ = self
                .results
                .map(|path| replacement::replace(path, |out| out.write_all(text.as_bytes())));
        };
        let progress = ProgressSink {
            runs: &self.runs[number],
            results: self.results.is_some().then_some(&save),
        };
        let GradingJob { submission, grader } = self.entries[number];
        let attempt = grader.attempt(submission, self.machine, &progress);
        self.runs[number].store(usize::MAX, Relaxed);
        attempt
    }

    fn fraction(&self) -> f64 {
        let share = |(entry, runs): (&GradingJob, &AtomicUsize)| {
            (runs.load(Relaxed) as f64 / entry.planned_runs() as f64).min(1.0)
        };
        self.entries.iter().zip(&self.runs).map(share).sum::<f64>() / self.runs.len() as f64
    }

    fn describe(&self, elapsed: Duration) -> String {
        let done = match (&self.runs[..], self.entries[0].planned_runs()) {
            ([runs], planned) if runs.load(Relaxed) >= planned => {
                return "watching it, or checking a failure again".to_owned();
            }
            ([runs], planned) => format!("{} of {planned} runs", runs.load(Relaxed)),
            (all, _) => {
                let graded = all.iter().filter(|runs| runs.load(Relaxed) == usize::MAX);
                format!("{} of {} submissions", graded.count(), all.len())
            }
        };
        match progress::time_left(self.fraction(), elapsed) {
            Some(left) => format!("{done}, {} left", HumanDuration(left)),
            None => done,
        }
    }
}
