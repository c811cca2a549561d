//! Cases as files: a folder for each, with its board under the course's own name.

use std::path::Path;
use std::{fs, io};

use crate::host::replacement::replace;
use crate::life::Named;
use crate::marking::grading::case::Case;
use crate::marking::grading::{Course, Grade, Suite};
use crate::marking::sandbox::copying::stays_inside;

const INDEX: &str = "cases.csv";
const COLUMNS: [&str; 8] = [
    "case",
    "group",
    "generations",
    "board",
    "answer",
    "rows",
    "columns",
    "threads",
];

/// Saves every case, and `cases.csv`, which lists the cases.
pub(crate) fn save_suite(folder: &Path, suite: &Suite, course: &Course) -> io::Result<()> {
    remove_earlier_suite(folder);
    for case in &suite.cases {
        let board = course.sample.write(case.task());
        save_case(&folder.join(&case.name), case, course, &board)?;
    }
    replace(&folder.join(INDEX), |out| {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(COLUMNS)?;
        for case in &suite.cases {
            csv.write_record([
                &case.name,
                case.group.name(),
                &case.generations.to_string(),
                &format!("{}/{}", case.name, course.board_name),
                &format!("{}/{}", case.name, answer_name(case)),
                &case.start.height().to_string(),
                &case.start.width().to_string(),
                &case.threads.to_string(),
            ])?;
        }
        csv.flush()
    })
}

/// Removes the files that an earlier `cases.csv` lists, and no others. A file that cannot be deleted
/// does no harm, since the new `cases.csv` will not list it.
fn remove_earlier_suite(folder: &Path) {
    let Ok(mut index) = csv::Reader::from_path(folder.join(INDEX)) else {
        return;
    };
    if !index
        .headers()
        .is_ok_and(|it| it.iter().take(5).eq(COLUMNS.into_iter().take(5)))
    {
        return;
    }
    for row in index.records().flatten() {
        for name in [&row[3], &row[4]].map(Path::new) {
            if stays_inside(name) && name.starts_with(&row[0]) {
                let _ = fs::remove_file(folder.join(name));
                let above = name.ancestors().skip(1);
                for inner in above.take_while(|it| it.starts_with(&row[0])) {
                    let _ = fs::remove_dir(folder.join(inner));
                }
            }
        }
    }
}

/// Saves the case that the program failed, with the command that was run and the program's output.
pub(crate) fn save_failure(folder: &Path, grade: &Grade, course: &Course) -> io::Result<()> {
    let Some(run) = grade.judgement.failed_run() else {
        return Ok(());
    };
    for stale in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = stale.file_name().to_string_lossy().into_owned();
        if name.starts_with("right-after-") || name.starts_with("its-") {
            fs::remove_file(stale.path())?;
        }
    }
    save_case(folder, &run.case, course, &run.board_file)?;
    if let Ok(board) = &run.board {
        replace(&folder.join("its-answer.txt"), |out| {
            writeln!(out, "{board}")
        })?;
    }
    replace(&folder.join("its-output.txt"), |out| {
        out.write_all(&run.output.bytes)
    })?;
    replace(&folder.join("its-errors.txt"), |out| {
        out.write_all(run.errors.text().as_bytes())
    })?;
    replace(&folder.join("its-command.txt"), |out| {
        writeln!(out, "{}", run.command)
    })
}

fn save_case(folder: &Path, case: &Case, course: &Course, board: &[u8]) -> io::Result<()> {
    // The board's name can have folders of its own, as in `data/in.txt`.
    let board_file = folder.join(&course.board_name);
    fs::create_dir_all(board_file.parent().unwrap_or(folder))?;
    replace(&board_file, |out| out.write_all(board))?;
    replace(&folder.join(answer_name(case)), |out| {
        writeln!(out, "{}", case.right)
    })
}

fn answer_name(case: &Case) -> String {
    format!("right-after-{}.txt", case.generations)
}
