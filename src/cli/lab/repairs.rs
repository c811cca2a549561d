//! `lab --repair`: a verdict on each student's copy of a lab.

use std::io::{self, Write};
use std::path::Path;

use serde_json::json;

use super::options::LabOptions;
use crate::cli::{Exit, Failure, console, input, progress, saving};
use crate::format::text::decode;
use crate::host::shell::quote_to_show;
use crate::lab::{Lab, ProgramLab, RepairJudgement, RepairVerdict};
use crate::life::Named;
use crate::marking::report::{Field, write_record};
use crate::words::wrap;

/// A class is many files, so each gets less than `--all` does.
const NANOSECONDS_FOR_A_BOARD: usize = 1_500_000_000;

pub(super) fn run(options: &LabOptions, lab: &Lab) -> Result<Exit, Failure> {
    let program = options.program_of(lab)?;
    if let Some(obstacle) = program.obstacle_to_repairs() {
        return Err(Failure::refused(Path::new(lab.name()), obstacle));
    }
    if let Some(path) = &options.output {
        saving::check_output(path, &[("csv", ())], &options.files_read())?;
    }
    // A file that we cannot open is no fault of the student's, so it gets no verdict.
    let read = |path: &Path| {
        input::read(path).map_err(|error| Failure::Usage(format!("{}: {error}", input::name(path))))
    };
    let contents: Vec<Vec<u8>> = options
        .repair
        .iter()
        .map(|path| read(path))
        .collect::<Result<_, _>>()?;

    let mut rows = Vec::new();
    for (path, bytes) in options.repair.iter().zip(contents) {
        let judgement = judge(options, program, path, bytes);
        console::print(match (options.json, options.repair.len()) {
            (true, _) => as_json(lab, path, &judgement).to_string(),
            (false, 1) => page(path, &judgement),
            (false, _) => headline(path, &judgement),
        })?;
        rows.push((path.as_path(), judgement));
    }
    if rows.len() > 1 && !options.json {
        console::print(format!("\n{}", totals(&rows)))?;
    }
    if let Some(path) = &options.output {
        saving::keep(path, "earlier marks")?;
        saving::save_report(path, |out| write_csv(out, &rows))?;
    }
    Ok(Exit::from_success(
        rows.iter()
            .all(|(_, it)| it.verdict == RepairVerdict::Mended),
    ))
}

fn judge(options: &LabOptions, lab: &ProgramLab, path: &Path, bytes: Vec<u8>) -> RepairJudgement {
    let name = input::name(path);
    let budget = options.budget(NANOSECONDS_FOR_A_BOARD);
    match decode(bytes) {
        Ok(text) => progress::while_doing(&format!("searching {name}"), || {
            lab.judge_repair(&name, &text, budget)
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
        // The evidence says it again, with the line.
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
            report.schedule
        )),
        (None, None) => {}
    }
    parts.join("\n\n")
}

fn command(path: &Path, judgement: &RepairJudgement) -> Option<String> {
    let schedule = format!(
        "--schedule {}",
        quote_to_show(&judgement.failure.as_ref()?.schedule)
    );
    let words = [
        "threadlife lab",
        &quote_to_show(&path.to_string_lossy()),
        judgement.options_to_replay.as_ref()?,
        &schedule,
    ];
    Some(
        words
            .into_iter()
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" "),
    )
}

fn as_json(lab: &Lab, path: &Path, judgement: &RepairJudgement) -> serde_json::Value {
    let failure = judgement.failure.as_ref();
    json!({
        "lab": lab.name(),
        "file": path.to_string_lossy(),
        "verdict": judgement.verdict.name(),
        "detail": judgement.detail,
        "states": judgement.states,
        "failed": failure.is_some(),
        "failure": failure.and_then(|report| report.failure).map(Named::name),
        "schedule": failure.map(|report| &report.schedule),
        "command": command(path, judgement),
        "races": Vec::from_iter(judgement.findings.races.keys()),
    })
}

fn totals(rows: &[(&Path, RepairJudgement)]) -> String {
    let mut parts = Vec::new();
    for &verdict in RepairVerdict::ALL.iter().rev() {
        let count = rows.iter().filter(|(_, it)| it.verdict == verdict).count();
        parts.extend((count > 0).then(|| format!("{count} {}", verdict.name())));
    }
    parts.join(", ") + ". Give one file alone to see its whole report."
}

fn write_csv(out: &mut dyn Write, rows: &[(&Path, RepairJudgement)]) -> io::Result<()> {
    write_record(
        out,
        &["file", "verdict", "states", "detail"].map(Field::Text),
    )?;
    for (path, judgement) in rows {
        let fields = [
            Field::Text(&path.to_string_lossy()),
            Field::Text(judgement.verdict.name()),
            Field::Number(Some(judgement.states as u64)),
            Field::Text(&judgement.detail),
        ];
        write_record(out, &fields)?;
    }
    Ok(())
}
