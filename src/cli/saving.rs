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

pub fn save(file: &BoardFile, board: &Snapshot) -> Result<(), String> {
    file.save(board)?;
    file.warning().into_iter().for_each(console::note);
    Ok(())
}

pub fn save_or_print(file: &BoardFile, board: &Snapshot) -> Result<(), Failure> {
    save(file, board).map_err(|problem| print_instead(board, &problem))
}

/// So that a failed save loses nothing.
pub fn print_instead(board: &Snapshot, problem: &str) -> Failure {
    if console::print_final_board(board).is_err() || console::output_is_closed() {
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
