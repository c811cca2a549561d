//! The result of watching a program, and the one place where its verdict is worked out.

use std::time::Duration;

use strum::IntoStaticStr;

use crate::marking::detectors::{Crash, RaceSearch};
use crate::marking::excerpt::Excerpt;
use crate::marking::findings::{Findings, Races};
use crate::marking::stop::{Choice, Unbuilt};

pub(crate) struct Report(pub(super) Outcome);

pub(super) enum Outcome {
    /// `cause` is the likely cause, if the build's errors show a cause.
    Unbuilt {
        unbuilt: Unbuilt,
        cause: Option<String>,
    },
    /// The program lacked something, such as its input or a display.
    CannotRun {
        cause: String,
        errors: Excerpt,
    },
    /// The text says why no detector could be used.
    CannotWatch(String),
    Watched(Box<Watched>),
}

#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Verdict {
    NothingFound,
    Found,
    Unsure,
    Unbuilt,
    Unwatched,
}

/// The runs under one detector. Each run but the last ended well, and showed nothing.
pub(super) struct Watched {
    pub runs: u32,
    pub search: RaceSearch,
    pub findings: Findings,
    pub last: Run,
    /// The last lines that two runs printed, if those lines differ.
    pub different_results: Option<[String; 2]>,
    /// The commands that we chose, if the user gave none.
    pub program: Option<String>,
}

#[derive(Default)]
pub(super) struct Run {
    pub ending: Ending,
    pub crashes: Vec<Crash>,
    pub output: Excerpt,
    pub errors: Excerpt,
}

#[derive(Default, PartialEq)]
pub(super) enum Ending {
    #[default]
    Ended,
    /// The text is the cause, such as "exit code 1".
    Failed(String),
    /// Every thread waited, and nothing could end a wait.
    Stuck,
    /// The run was stopped after this time, while its threads were still running.
    StillRunning(Duration),
    /// The run was stopped when its time was up, and no thread had run for this long.
    Quiet(Duration),
    /// The detector could follow no more threads or objects.
    TooLarge,
    /// The run left no report, for the reason in this clause.
    Killed(String),
}

impl Outcome {
    pub fn saw_only_one_thread(&self) -> bool {
        matches!(self, Outcome::Watched(it) if it.findings.has_one_thread() && !it.has_a_finding())
    }
}

impl Report {
    pub fn verdict(&self) -> Verdict {
        match &self.0 {
            Outcome::Unbuilt { .. } => Verdict::Unbuilt,
            Outcome::CannotRun { .. } | Outcome::CannotWatch(_) => Verdict::Unwatched,
            Outcome::Watched(watched) if watched.has_a_finding() => Verdict::Found,
            Outcome::Watched(watched) if watched.why_unsure().is_some() => Verdict::Unsure,
            Outcome::Watched(_) => Verdict::NothingFound,
        }
    }

    /// Returns the programs to choose from, if there is more than one.
    pub fn choices(&self) -> &[Choice] {
        match &self.0 {
            Outcome::Unbuilt { unbuilt, .. } => &unbuilt.choices,
            _ => &[],
        }
    }
}

impl Run {
    pub fn has_failed(&self) -> bool {
        !self.crashes.is_empty() || matches!(self.ending, Ending::Failed(_))
    }

    /// An exit code is the program's own choice, so only a signal counts here.
    pub fn has_crashed(&self) -> bool {
        let by_signal = matches!(&self.ending, Ending::Failed(exit) if exit.starts_with("signal"));
        by_signal || !self.crashes.is_empty()
    }
}

impl Watched {
    pub fn new(search: RaceSearch, program: Option<String>) -> Watched {
        Watched {
            runs: 0,
            search,
            findings: Findings::unknown("no run was made"),
            last: Run::default(),
            different_results: None,
            program,
        }
    }

    pub fn add(&mut self, mut run: Run, findings: Findings) {
        // Threads often print the same lines in another order. So the last line counts as different only
        // if the run before never printed that line.
        if let (Some(before), Some(now)) =
            (self.last.output.lines().pop(), run.output.lines().pop())
            && run.ending == Ending::Ended
            && !self.last.output.lines().contains(&now)
        {
            self.different_results.get_or_insert([before, now]);
        }
        let mut lines = Vec::new();
        run.crashes.retain(|crash| {
            let is_new = !lines.contains(&crash.line);
            lines.push(crash.line.clone());
            is_new
        });
        self.runs += 1;
        self.findings.add(findings);
        self.last = run;
    }

    /// Returns `true` if no further run should be made.
    pub fn is_final(&self) -> bool {
        self.findings.are_final() || self.last.has_failed() || self.last.ending != Ending::Ended
    }

    pub fn has_a_finding(&self) -> bool {
        self.findings.has_a_race() || self.hangs() || self.last.has_crashed()
    }

    /// Returns `true` if all threads are stuck, or if some threads wait for each other's locks. A cycle
    /// of one thread does not count, since in Python another thread may release that lock.
    pub fn hangs(&self) -> bool {
        let cycle = self.findings.standstill.cycle_of_locks();
        self.last.ending == Ending::Stuck || cycle.is_some_and(|names| names.len() > 2)
    }

    /// Returns the reason for the verdict `Unsure`, or `None` if there is no doubt.
    pub fn why_unsure(&self) -> Option<String> {
        Some(match (&self.last.ending, &self.findings.races) {
            (_, Races::Doubted(_, why)) => format!("there may be a data race, but {why}"),
            (Ending::Failed(exit), _) => format!("it ended with {exit}"),
            (Ending::Killed(why), _) => why.clone(),
            (Ending::Quiet(quiet), _) => format!(
                "no thread had run for the last {:.0} s. It may be stuck, or only asleep; give a \
                 longer --timeout to find out",
                quiet.as_secs_f64()
            ),
            (_, Races::Unknown(why)) => format!("a data race may have gone unseen, since {why}"),
            _ => return None,
        })
    }
}
