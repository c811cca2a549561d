//! `-o FILE`, for the commands that end with a board.

use std::path::Path;

use super::{Failure, console};
use crate::engine::Job;
use crate::format::Snapshot;
use crate::host::BoardFile;

pub fn prepare(path: Option<&Path>, job: Job) -> Result<Option<BoardFile>, Failure> {
    let file = path.map(|path| BoardFile::prepare(path, job));
    file.transpose().map_err(Failure::Usage)
}

pub fn save_or_print(file: &BoardFile, board: &Snapshot) -> Result<(), Failure> {
    if let Err(problem) = file.save(board) {
        return print_instead(board, &problem);
    }
    file.warning().into_iter().for_each(console::note);
    Ok(())
}

/// So that a failed save loses nothing.
pub fn print_instead(board: &Snapshot, problem: &str) -> Result<(), Failure> {
    console::print_final_board(board)?;
    Err(Failure::Run(format!(
        "{problem}, so the board is on standard output"
    )))
}
