//! What the programs with a thread for each cell have in common.

use std::mem;

use super::memory::Scope;
use super::program::Action::*;
use super::program::{Line, line};
use crate::lab::DefaultBoard;
use crate::life::{Named, Size, State};

/// A block, which should stay as it is.
pub(super) const BOARD: DefaultBoard = DefaultBoard::new("block", Size::new(2, 2), 1);

pub(super) const CELL: &[Line] = &[
    line("void cell(Cell c) {", Routine),
    line(
        "  boolean lives = willLive(grid, c);",
        Read(read_neighbours),
    ),
    line("  next[c.row][c.column] = lives;", Write(write_cell)),
    line("}", End),
];

fn read_neighbours(scope: &mut Scope) -> String {
    let at = scope.setting.size().position(scope.own.index);
    scope.own.lives = scope.next_state(at).is_alive();
    format!("reads grid: lives = {}", scope.own.lives)
}

fn write_cell(scope: &mut Scope) -> String {
    let at = scope.setting.size().position(scope.own.index);
    let state = State::from_alive(scope.own.lives);
    scope.shared.next.set(at, state);
    format!("writes {} to next", state.name())
}

pub(super) fn swap(scope: &mut Scope) -> String {
    mem::swap(&mut scope.shared.grid, &mut scope.shared.next);
    "swaps grid and next".to_owned()
}

pub(super) fn print(scope: &mut Scope) -> String {
    scope.shared.has_gone_wrong = !scope.shared.holds_the_last_board(scope.setting);
    "prints grid".to_owned()
}
