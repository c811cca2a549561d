//! `lab --repair`: a verdict on each student's copy of a lab.

use std::path::Path;

use serde_json::json;

use super::marks_file::MarksFile;
use super::options::LabOptions;
use super::search_progress;
use crate::cli::{Exit, Failure, console, input, saving};
use crate::format::text::decode;
use crate::host::shell::quote_to_show;
use crate::host::{files, signals};
use crate::labs::{Lab, RepairJudge, RepairJudgement, RepairVerdict};
use crate::life::Named;
use crate::words::wrap;

/// A teacher judges many files at once, so each file gets less time than `--all` does.
const NANOSECONDS_FOR_A_REPAIR: usize = 1_200_000_000;

pub(super) fn run(options: &LabOptions, lab: &Lab) -> Result<Exit, Failure> {
    let budget = options.budget(NANOSECONDS_FOR_A_REPAIR);
    let mut judge = RepairJudge::new(options.program_of(lab)?, budget)
        .map_err(|obstacle| Failure::refused(Path::new(&lab.name), obstacle))?;
    judge.shows_every_step = options.trace.request().verbosity > 0;
    if let Some(path) = &options.output {
        saving::check_output(path, &[("csv", ())], &options.files_read())?;
    }
    // An unreadable file is not the student's fault, so it is a usage error and gets no verdict.
    let read = |path: &Path| {
        input::read(path).map_err(|error| Failure::Usage(format!("{}: {error}", input::name(path))))
    };
    let contents: Vec<Vec<u8>> = options
        .repair
        .iter()
        .map(|path| read(path))
        .collect::<Result<_, _>>()?;

    judge.doubts().into_iter().for_each(console::note);
    let mut marks = options.output.as_deref().map(MarksFile::new);
    signals::catch(|| {}).map_err(Failure::Run)?;
    let mut verdicts = Vec::new();
    for (path, bytes) in options.repair.iter().zip(contents) {
        let judgement = judge_file(&judge, path, bytes);
        if signals::stop_is_requested() {
            console::note(how_far_it_got(path, options.output.as_deref()));
            return Ok(Exit::Interrupted);
        }
        if let Some(marks) = &mut marks {
            marks.add(path, &judgement)?;
        }
        console::print(match (options.json, options.repair.len()) {
            (true, _) => as_json(lab, path, &judgement).to_string(),
            (false, 1) => page(path, &judgement),
            (false, _) => headline(path, &judgement),
        })?;
        verdicts.push(judgement.verdict);
    }
    if verdicts.len() > 1 && !options.json {
        console::print(format!("\n{}", totals(&verdicts)))?;
    }
    let are_all_mended = verdicts.iter().all(|&it| it == RepairVerdict::Mended);
    Ok(Exit::from_success(are_all_mended))
}

fn how_far_it_got(repair: &Path, marks: Option<&Path>) -> String {
    let (name, states) = (input::name(repair), search_progress::so_far());
    let mut words = format!("interrupted after {states} of {name}, which has no verdict");
    words.extend(marks.map(|it| {
        format!(
            "; each verdict that is shown above is in {}",
            files::shown(it)
        )
    }));
    words
}

fn judge_file(judge: &RepairJudge, path: &Path, bytes: Vec<u8>) -> RepairJudgement {
    let name = input::name(path);
    match decode(bytes) {
        Ok(text) => search_progress::while_searching(&format!("searching {name}"), || {
            judge.judge(&name, &text)
        }),
        Err(error) => RepairJudgement::invalid(error.to_string()),
    }
}

fn headline(path: &Path, judgement: &RepairJudgement) -> String {
    format!(
        "{}: {}: {}",
        input::name(path),
        judgement.verdict.name(),
        judgement.detail
    )
}

fn page(path: &Path, judgement: &RepairJudgement) -> String {
    let (name, verdict) = (input::name(path), judgement.verdict.name());
    let mut parts = match judgement.verdict {
        // The evidence already holds `detail`, together with the line of code.
        RepairVerdict::Invalid if !judgement.evidence.is_empty() => {
            vec![format!("{name}: {verdict}")]
        }
        _ => vec![format!(
            "{name}: {verdict}\n{}",
            wrap(&format!("  {}.", judgement.detail))
        )],
    };
    parts.extend((!judgement.evidence.is_empty()).then(|| judgement.evidence.clone()));
    match (command(path, judgement), &judgement.failure) {
        (Some(command), _) => parts.push(format!(
            "To replay it, or with --step to undo its steps\n  {command}"
        )),
        (None, Some(report)) => parts.push(format!(
            "The schedule, under the lab's own settings and check\n  {}",
            report.line_with_schedule(str::to_owned)
        )),
        (None, None) => {}
    }
    parts.join("\n\n")
}

fn command(path: &Path, judgement: &RepairJudgement) -> Option<String> {
    let mut command = format!("threadlife lab {}", quote_to_show(&path.to_string_lossy()));
    let options = judgement.options_to_replay.as_ref()?;
    command.extend((!options.is_empty()).then(|| format!(" {options}")));
    let write = |schedule: &str| format!("{command} --schedule {}", quote_to_show(schedule));
    Some(judgement.failure.as_ref()?.line_with_schedule(write))
}

fn as_json(lab: &Lab, path: &Path, judgement: &RepairJudgement) -> serde_json::Value {
    let failure = judgement.failure.as_ref();
    json!({
        "lab": lab.name,
        "file": path.to_string_lossy(),
        "verdict": judgement.verdict.name(),
        "detail": judgement.detail,
        "states": judgement.states,
        "failed": failure.is_some(),
        "failure": failure.and_then(|report| report.failure).map(Named::name),
        "schedule": failure.map(|report| &report.schedule),
        "command": command(path, judgement),
        "long_limit": judgement.findings.long_limit,
        "races": Vec::from_iter(judgement.findings.races.keys()),
    })
}

fn totals(verdicts: &[RepairVerdict]) -> String {
    let mut parts = Vec::new();
    for &verdict in RepairVerdict::ALL.iter().rev() {
        let count = verdicts.iter().filter(|&&it| it == verdict).count();
        parts.extend((count > 0).then(|| format!("{count} {}", verdict.name())));
    }
    parts.join(", ") + ". Give one file alone to see its whole report."
}
