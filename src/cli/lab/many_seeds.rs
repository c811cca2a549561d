//! `lab --runs`: running a lab with many seeds, and counting the runs that fail.

use std::collections::BTreeMap;

use serde_json::json;

use super::setup::LabSetup;
use crate::cli::{Failure, console, progress};
use crate::labs::schedule::Turns;
use crate::labs::{Report, paragraph};
use crate::life::Named;

pub(super) fn run(setup: &LabSetup, runs: u64) -> Result<(), Failure> {
    let mut tally = SeedTally::default();
    progress::while_doing("running the seeds", || {
        (0..runs).try_for_each(|run| {
            let seed = setup.start.seed().wrapping_add(run);
            tally.add(seed, setup.run(&setup.experiment(seed))?);
            Ok::<(), Failure>(())
        })
    })?;
    if !setup.options.json {
        return console::print(page(setup, &tally));
    }
    let first = tally.first_failure.as_ref();
    console::print(json!({
        "lab": setup.lab.name,
        "failed": first.is_some(),
        "failure": first.and_then(|report| report.failure).map(Named::name),
        "schedule": first.map(|report| &report.schedule),
        "command": tally.failed.first().map(|&seed| setup.command_for_seed(seed, None)),
        "runs": runs,
        "failures": tally.failed.len(),
    }))
}

#[derive(Default)]
struct SeedTally {
    failed: Vec<u64>,
    passed: Vec<u64>,
    first_failure: Option<Report>,
    /// The number of failed runs for each kind of failure.
    kinds: BTreeMap<&'static str, u64>,
    /// The number of runs in `passed` that were stopped at a limit.
    stopped: u64,
}

impl SeedTally {
    fn add(&mut self, seed: u64, report: Report) {
        if !report.failed {
            self.stopped += u64::from(report.limit.is_some());
            return self.passed.push(seed);
        }
        self.failed.push(seed);
        if let Some(kind) = report.failure {
            *self.kinds.entry(kind.name()).or_default() += 1;
        }
        self.first_failure.get_or_insert(report);
    }

    fn in_words(&self, setup: &LabSetup) -> String {
        let mut text = format!(
            "{} of {} runs failed",
            self.failed.len(),
            self.failed.len() + self.passed.len()
        );
        let kinds: Vec<String> = self
            .kinds
            .iter()
            .map(|(kind, count)| format!("{count} {kind}"))
            .collect();
        match setup.lab.meaning_of_failure {
            _ if self.failed.is_empty() => text += ".",
            Some(meaning) => text += &format!(", meaning that they {meaning}."),
            None => text += &format!(": {}.", kinds.join(", ")),
        }
        if self.stopped > 0 {
            text += &format!(
                " But {} never ended, and met the limit for one run.",
                self.stopped
            );
        }
        text
    }
}

fn page(setup: &LabSetup, tally: &SeedTally) -> String {
    let SeedTally { failed, passed, .. } = tally;
    let runs = failed.len() + passed.len();
    let mut parts = vec![
        setup.lab.runner.introduction(setup.options.fixed),
        format!("What happened\n{}", paragraph(&tally.in_words(setup))),
        format!(
            "What that measures\n{}",
            paragraph(&meaning(setup, failed, passed))
        ),
    ];
    for (heading, seeds) in [("One that failed", failed), ("One that did not", passed)] {
        let command = seeds
            .first()
            .map(|&seed| setup.command_for_seed(seed, None));
        parts.extend(command.map(|command| format!("{heading}\n  {command}")));
    }
    let command = setup.command_for_seed(setup.start.seed(), Some(format!("--runs {runs}")));
    parts.push(format!("To repeat it\n  {command}"));
    parts.join("\n\n")
}

fn meaning(setup: &LabSetup, failed: &[u64], passed: &[u64]) -> String {
    let mut text = "This rate comes from the simulator. A real machine's will differ. One failing \
                    schedule proves a bug, but passing ones do not prove that there is none."
        .to_owned();
    let held_back = passed
        .iter()
        .filter(|&&seed| Turns::new(seed).starves_the_last)
        .count();
    let explains_the_rate = !failed.is_empty() && 2 * held_back > passed.len();
    if setup.lab.has_messages && setup.lab.is_about_schedules && explains_the_rate {
        text += &format!(
            " About one seed in eight holds the coordinator back, so that the cells finish first. \
             Such seeds are {held_back} of the {} that passed, so the rate says more about the \
             seeds than about the board.",
            passed.len()
        );
    }
    text
}
