//! Saves the file of `-o FILE`, which is a board or a report, and prints the notes about the save.

use std::io::{self, Write};
use std::path::Path;

use crate::format::{OutputFormat, Snapshot};
use crate::host::backup::{self, Backup};
use crate::host::console::{self, Failure, input};
use crate::host::{BoardFile, files, replacement};
use crate::life::{Rule, World};
use crate::simulator::engine::Job;

pub fn prepare(path: Option<&Path>, job: Job) -> Result<Option<BoardFile>, Failure> {
    let file = path.map(|path| BoardFile::prepare(path, job));
    file.transpose().map_err(Failure::Usage)
}

/// Checks before the run that `path` can be written, and is not among the files `in_use`. Returns the
/// format that the path's extension names.
pub fn check_output<T: Copy>(
    path: &Path,
    formats: &[(&str, T)],
    in_use: &[&Path],
) -> Result<T, Failure> {
    let refuse = |problem| Failure::refused(path, problem);
    let format = files::by_extension(path, formats).map_err(refuse)?;
    input::check_is_unused(path, in_use)?;
    replacement::check_writable(path).map_err(refuse)?;
    Ok(format)
}

/// Returns a warning for an RLE file whose rule has B0. The caller puts the file's name in front.
pub fn b0_warning(rule: Rule) -> Option<String> {
    let problem =
        "Golly inverts such a board, always or at odd generations, and threadlife does not";
    rule.birth
        .contains(0)
        .then(|| format!("is RLE under a B0 rule: {problem}"))
}

pub fn warn_of_b0(file: &BoardFile, rule: Rule) {
    if let Some(warning) = b0_warning(rule).filter(|_| file.format == OutputFormat::Rle) {
        console::note(format!("{} {warning}", files::shown(&file.path)));
    }
}

/// Makes a backup and prints a note. Call this before replacing a file whose work cannot be made again.
pub fn keep(path: &Path, what: &str) -> Result<(), Failure> {
    note_backup(backup::keep(path, what))
}

pub fn note_backup(kept: Result<Option<Backup>, String>) -> Result<(), Failure> {
    kept.map_err(Failure::Usage)?
        .into_iter()
        .for_each(console::note);
    Ok(())
}

pub fn save(file: &BoardFile, board: &Snapshot, world: &World) -> Result<(), String> {
    file.save(board)?;
    file.options_to_go_on(board, world)
        .into_iter()
        .for_each(console::note);
    warn_of_b0(file, board.rule);
    file.warning().into_iter().for_each(console::note);
    Ok(())
}

pub fn save_or_print(file: &BoardFile, board: &Snapshot, world: &World) -> Result<(), Failure> {
    save(file, board, world).map_err(|problem| print_instead(board, &problem))
}

/// Prints a board that could not be saved, so that it is not lost.
pub fn print_instead(board: &Snapshot, problem: &str) -> Failure {
    let is_printed = !console::output_is_taken() && console::print_final_board(board).is_ok();
    if !is_printed || console::output_is_closed() {
        return log_instead(board, problem);
    }
    Failure::Run(format!("{problem}, so the board is on standard output"))
}

pub fn log_instead(board: &Snapshot, problem: &str) -> Failure {
    console::log_final_board(board);
    Failure::Run(format!(
        "{problem}, so the board is above, on standard error"
    ))
}

/// Saves a file that is not a board.
pub fn save_report(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    replacement::replace(path, write).map_err(|cause| unsaved(path, cause))
}

pub fn unsaved(path: &Path, cause: io::Error) -> Failure {
    let problem = files::cannot_write(cause);
    Failure::Run(format!("{}: {problem}", files::shown(path)))
}
