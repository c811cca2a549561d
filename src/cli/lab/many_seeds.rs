//! `lab --runs`: how many of some seeds' schedules fail.

use serde_json::json;

use super::setup::LabSetup;
use crate::cli::{Failure, console, progress};
use crate::lab::paragraph;
use crate::schedule::Turns;

pub(super) fn run(setup: &LabSetup, runs: u64) -> Result<(), Failure> {
    let report = |seed| setup.lab.run(&setup.experiment(seed));
    let seeds = (0..runs).map(|run| setup.start.seed().wrapping_add(run));
    let (failed, passed): (Vec<u64>, Vec<u64>) = progress::while_doing("running the seeds", || {
        seeds.partition(|&seed| report(seed).failed)
    });
    if !setup.options.json {
        return console::print(page(setup, &failed, &passed));
    }
    let first = failed.first().copied();
    console::print(json!({
        "lab": setup.lab.name,
        "failed": first.is_some(),
        "schedule": first.map(|seed| report(seed).schedule),
        "command": first.map(|seed| setup.command_for_seed(seed, None)),
        "runs": runs,
        "failures": failed.len(),
    }))
}

fn page(setup: &LabSetup, failed: &[u64], passed: &[u64]) -> String {
    let runs = failed.len() + passed.len();
    let mut parts = vec![
        setup.lab.introduction(setup.options.fixed),
        format!(
            "What happened\n  {} of {runs} runs failed, meaning that they {}.",
            failed.len(),
            setup.lab.failure
        ),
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
    if setup.lab.has_messages() && setup.lab.goal.is_some() && explains_the_rate {
        text += &format!(
            " About one seed in eight holds the coordinator back, so that the cells finish first. \
             Such seeds are {held_back} of the {} that passed, so the rate says more about the \
             seeds than about the board.",
            passed.len()
        );
    }
    text
}
