//! Cases as files: a folder for each, with its board under the course's own name.

use std::path::Path;
use std::{fs, io};

use super::assignment::Assignment;
use super::case::Case;
use super::grade::Grade;
use super::suite::Suite;
use crate::host::replacement::replace;
use crate::life::Named;

/// Every case, and `cases.csv`, which lists them.
pub(crate) fn save_suite(folder: &Path, suite: &Suite, assignment: &Assignment) -> io::Result<()> {
    for case in &suite.cases {
        save_case(&folder.join(&case.name), case, assignment)?;
    }
    replace(&folder.join("cases.csv"), |out| {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(["case", "group", "generations", "board", "answer"])?;
        for case in &suite.cases {
            csv.write_record([
                &case.name,
                case.group.name(),
                &case.generations.to_string(),
                &format!("{}/{}", case.name, assignment.board_name),
                &format!("{}/{}", case.name, answer_name(case)),
            ])?;
        }
        csv.flush()
    })
}

/// The case that it failed, with the board that it gave and the command that was run.
pub(crate) fn save_failure(
    folder: &Path,
    grade: &Grade,
    assignment: &Assignment,
) -> io::Result<()> {
    let Some(run) = grade.failed_run() else {
        return Ok(());
    };
    save_case(folder, &run.case, assignment)?;
    if let Ok(board) = &run.board {
        replace(&folder.join("its-answer.txt"), |out| {
            writeln!(out, "{board}")
        })?;
    }
    let line = assignment.whole_command(run.case.generations);
    replace(&folder.join("its-command.txt"), |out| {
        writeln!(out, "{line}")
    })
}

fn save_case(folder: &Path, case: &Case, assignment: &Assignment) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let board = assignment.sample.write(&case.start, case.generations);
    replace(&folder.join(&assignment.board_name), |out| {
        out.write_all(&board)
    })?;
    replace(&folder.join(answer_name(case)), |out| {
        writeln!(out, "{}", case.right)
    })
}

fn answer_name(case: &Case) -> String {
    format!("right-after-{}.txt", case.generations)
}
