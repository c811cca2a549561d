//! Recognising the causes of a failure that have to do with a Life program's board.

use super::grade::Judgement;
use super::run::{RunFailure, TestRun};
use crate::marking::causes::{self, Evidence, FailedStep};
use crate::marking::sandbox::supervisor::Hang;
use crate::marking::workspace::Workspace;
use crate::words::{as_text, clipped};

/// Returns the first cause that fits.
pub(super) fn of(judgement: &Judgement, workspace: &Workspace, board_name: &str) -> Option<String> {
    let run = match judgement {
        Judgement::Unbuilt(unbuilt) => return Evidence::of_build(unbuilt, workspace).cause(),
        Judgement::Right { .. } | Judgement::Flaky(_) | Judgement::IgnoresItsBoard(_) => {
            return None;
        }
        other => other.failed_run().filter(|run| !run.passed_a_limit())?,
    };
    let evidence = Evidence {
        workspace,
        text: run.errors.text() + &run.output.text(),
        step: match run.failure {
            Some(RunFailure::Crashed(_)) => FailedStep::CrashedRun,
            _ => FailedStep::OtherRun,
        },
    };
    causes::in_files(&evidence)
        .or_else(|| missing_file(&evidence, run, board_name))
        .or_else(|| causes::two_readers(&evidence))
        .or_else(|| waits_for_a_key(&evidence, run))
        .or_else(|| causes::input_ended(&evidence))
}

fn missing_file(evidence: &Evidence, run: &TestRun, board: &str) -> Option<String> {
    if run.board.is_ok() && run.failure.is_none() {
        return None;
    }
    let is_absent = |name: &str| {
        let path = evidence.workspace.folder.join(name);
        path.symlink_metadata().is_err()
    };
    let is_personal = |name: &str| {
        name.starts_with("/home/")
            || name.starts_with("/Users/")
            || name.get(1..3).is_some_and(|it| it == ":\\" || it == ":/")
    };
    // A C program often prints no error, and just uses the null pointer from `fopen`. So a path on the
    // student's own computer counts even if no error names that path.
    let is_named = |name: &str| {
        let phrases = [
            "filenotfound",
            "nosuchfile",
            "no such file",
            "not found",
            "open",
        ];
        name.contains('.')
            && name.len() > 4
            && evidence.text.contains(name)
            && evidence.says(&phrases)
    };
    let sources = evidence.workspace.sources.files.iter();
    let mut strings = sources.flat_map(|source| source.strings());
    let is_file_name = |it: &str| {
        it.rsplit_once('.').is_some_and(|(_, end)| {
            (1..5).contains(&end.len()) && end.chars().all(char::is_alphanumeric)
        })
    };
    let name = strings.find(|it| {
        is_file_name(it)
            && is_absent(it)
            && (is_personal(it) || (is_named(it) && !it.contains(' ')))
    })?;
    let shown = as_text(&clipped(&name, 80));
    Some(match name.contains(['/', '\\']) {
        true => format!(
            "it seems to open {shown}, a path on the student's own computer that is not found here; \
             it must open the board by its name alone, {board}, or take the name from {{board}}"
        ),
        false => format!(
            "it seems to open {shown}, which is not found, since the board is in {board}; give \
             --board-file or --like"
        ),
    })
}

fn waits_for_a_key(evidence: &Evidence, run: &TestRun) -> Option<String> {
    let reads_keys = [
        "getchar(",
        "getch(",
        "kbhit(",
        "cin.get(",
        "System.in.read(",
        "stdin.read(1",
    ];
    let loops = matches!(
        run.hang(),
        Some(Hang::Busy | Hang::Flooding | Hang::Pausing)
    );
    let asks = evidence.says(&["press ", "any key", "hit enter"]) && run.failure.is_some();
    (asks || (loops && evidence.count_in_source(&reads_keys) > 0)).then(|| {
        "it seems to wait for a key, but its input has ended; it must stop by itself after the last \
         generation, or be given the keys with --stdin"
            .to_owned()
    })
}
