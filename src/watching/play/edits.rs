//! Editing the board. Each edit makes the edited board the new generation 0, and can be undone.

use std::collections::VecDeque;

use super::game::Game;
use super::history::BeforeEdit;
use super::messages::MessageView;
use crate::format::{Drawing, Reader, Snapshot};
use crate::host::BoardFile;
use crate::life::chance::{Purpose, hash, soup};
use crate::life::{Grid, Position, Size, State};
use crate::simulator::engine::Job;

impl Game {
    pub(super) fn reset(&mut self) {
        if self.generation != self.origin.generation {
            self.remember();
        }
        self.show(self.origin.clone());
    }

    pub(super) fn undo(&mut self) {
        let Some(before) = self.history.pop() else {
            self.message = "There is nothing to undo.".to_owned();
            return;
        };
        self.origin = before.origin;
        self.show(before.shown);
    }

    pub(super) fn clear(&mut self) {
        self.replace(Grid::dead(self.board.size()));
    }

    pub(super) fn fill(&mut self) {
        self.fills += 1;
        let seed = hash(self.world.seed(), Purpose::NextSoup, self.fills, 0);
        self.replace(soup(self.board.size(), self.density, seed));
    }

    /// Sets the cell at `at` to `state`. Returns `false` if the edit was refused.
    pub(super) fn paint(&mut self, at: Position, state: State) -> bool {
        if self.is_running {
            self.message = "Pause with Space before you edit.".to_owned();
            return false;
        }
        let mut board = self.board.clone();
        board.set(at, state);
        self.replace(board)
    }

    /// Paints more cells during a drag. They join the edit that `paint` began, so a single undo
    /// removes the whole drag.
    pub(super) fn paint_more(&mut self, cells: impl Iterator<Item = Position>, state: State) {
        let mut board = self.snapshot();
        cells.for_each(|at| board.grid.set(at, state));
        self.origin = board.clone();
        self.show(board);
    }

    pub(super) fn paste(&mut self, text: &str, centre: Position) {
        let mut bytes = text.as_bytes().to_vec();
        // Without this check, a word such as "mom" would be read as a row of mutant cells.
        let is_word =
            !text.trim().contains(['\n', '\r']) && text.contains(['c', 'm']) && !text.contains('!');
        match Reader::new().measure(&mut bytes, "") {
            Ok(drawing) if !is_word => self.stamp(drawing, "the pattern", centre),
            _ => self.message = NO_PATTERN.to_owned(),
        }
    }

    /// Places a pattern centred on `centre`, or as near to `centre` as the pattern fits. The board
    /// grows if it is too small for the pattern.
    pub(super) fn stamp(&mut self, drawing: Drawing, name: &str, centre: Position) {
        let old = self.board.size();
        let size = grown(old, &drawing);
        // Check the size before painting the pattern, since a few characters of RLE can describe a
        // huge board.
        if let Err(problem) = self.check(Job::plain(size)) {
            return self.refuse(&problem);
        }
        let Some(cells) = drawing
            .paint_alone()
            .ok()
            .filter(|cells| cells.population() > 0)
        else {
            self.message = NO_PATTERN.to_owned();
            return;
        };
        let top = first_of(cells.height(), centre.row, old.height, size.height);
        let left = first_of(cells.width(), centre.column, old.width, size.width);
        let mut board = Grid::from_fn(size, |at| {
            self.board.get(at.row, at.column).unwrap_or_default()
        });
        for at in cells.size().positions() {
            board[(top + at.row, left + at.column)] = cells.at(at);
        }
        if self.replace(board) && size != old {
            self.message = format!("The board grew to {size} to hold {name}.");
        }
    }

    /// Makes `board` the new generation 0. Returns `false` if the board was refused.
    fn replace(&mut self, board: Grid) -> bool {
        if let Err(problem) = self.check(Job::new(&board, &self.world)) {
            self.refuse(&problem);
            return false;
        }
        self.remember();
        self.has_chosen_edges = false;
        self.origin = Snapshot::of(board, &self.world, 0);
        self.show(self.origin.clone());
        true
    }

    /// Returns an error if the board that `job` describes could not be run, or could not be saved on
    /// quitting.
    fn check(&self, job: Job) -> Result<(), String> {
        Grid::check_size(job.size).map_err(|error| error.to_string())?;
        self.engine.check(job).map_err(|error| error.to_string())?;
        if self.messages.needs_events() {
            MessageView::check_size(job.size)?;
        }
        let Some(BoardFile { format, .. }) = self.output else {
            return Ok(());
        };
        if !job.is_plain && format.check_holds_mutants().is_err() {
            return Err("the -o file cannot hold mutants; play with -o FILE.txt".to_owned());
        }
        format.check_size(job.size)
    }

    fn refuse(&mut self, problem: &str) {
        self.message = format!("Not done: {problem}.");
    }

    fn remember(&mut self) {
        self.history.push(BeforeEdit {
            shown: self.snapshot(),
            origin: self.origin.clone(),
        });
    }

    /// Shows `board` and pauses the game. The engine gets this board with the next request.
    fn show(&mut self, board: Snapshot) {
        self.board = board.grid;
        self.generation = board.generation;
        self.is_edited = true;
        self.is_running = false;
        self.ending = None;
        self.met_edge_at = None;
        self.tallies = None;
        self.messages.playback = None;
        self.populations = VecDeque::from([self.board.population() as u64]);
        self.queued.clear();
    }
}

const NO_PATTERN: &str = "That paste is not a pattern. Paste RLE, or rows such as .O. or OXO.";

/// Returns a board size that holds `pattern`. Each side that is too short grows, with a margin around
/// the pattern.
fn grown(board: Size, pattern: &Drawing) -> Size {
    let side = |old: usize, needed: usize, roomy: usize| {
        if old < needed { roomy.max(needed) } else { old }
    };
    Size::new(
        side(board.width, pattern.extent.width, pattern.size().width),
        side(board.height, pattern.extent.height, pattern.size().height),
    )
}

/// Returns the first row or column of a pattern that is `length` cells long. On a side of the board
/// that has grown, the pattern is centred and `centre` is ignored.
fn first_of(length: usize, centre: usize, old_side: usize, side: usize) -> usize {
    let centre = if side > old_side { side / 2 } else { centre };
    centre.saturating_sub(length / 2).min(side - length)
}
