//! What the programs with a worker for each row and a barrier have in common.

use super::machine::{Kind, Step};
use super::memory::{Scope, row_text};
use super::program::Action::*;
use super::program::{Counter, Finding, Line, line};
use super::run::Run;
use crate::lab::{DefaultBoard, Report};
use crate::life::Size;
use crate::words::clipped;

/// Two rows make two workers, which is enough to break a barrier.
pub(super) const TWO_ROWS: DefaultBoard = DefaultBoard::new("blinker", Size::new(3, 2), 2);

/// With a barrier of the program's own making, `await`.
pub(super) const WORK: &[Line] = &[
    line("void work(int row) {", Routine),
    line(
        "  for (int g = 0; g < GENERATIONS; g++) {",
        For(Counter::Generations),
    ),
    line("    next[row] = nextRow(grid, row);", Read(compute_row)),
    line("    await();", Call("await")),
    line("    grid[row] = next[row];", Write(copy_row)),
    line("    await();", Call("await")),
    line("  }", End),
    line("}", End),
];

/// One step, since no other worker looks at its row of `next`.
pub(super) fn compute_row(scope: &mut Scope) -> String {
    let right = &scope.setting.boards[scope.own.generation + 1];
    for at in scope.setting.row(scope.own.index) {
        let state = scope.next_state(at);
        scope.shared.next.set(at, state);
        scope.shared.has_gone_wrong |= state != right.at(at);
    }
    let generation = scope.setting.number(scope.own.generation);
    let row = clipped(&row_text(&scope.shared.next, scope.own.index), 9);
    format!("computes `{row}` for board {generation}")
}

pub(super) fn copy_row(scope: &mut Scope) -> String {
    for at in scope.setting.row(scope.own.index) {
        scope.shared.grid.set(at, scope.shared.next.at(at));
    }
    format!(
        "copies its row of board {}",
        scope.setting.number(scope.own.generation)
    )
}

pub(super) fn count_in(scope: &mut Scope) -> Finding {
    scope.shared.count += 1;
    Finding {
        holds: scope.shared.count == scope.setting.size().height,
        words: format!("raises count to {}", scope.shared.count),
    }
}

pub(super) fn note_round(scope: &mut Scope) -> String {
    scope.own.mine = scope.shared.round;
    format!("notes mine = {}", scope.own.mine)
}

pub(super) fn begin_round(scope: &mut Scope) -> String {
    scope.shared.count = 0;
    scope.shared.round += 1;
    format!("sets count = 0, round = {}", scope.shared.round)
}

pub(super) fn round_is_mine(scope: &mut Scope) -> Finding {
    let holds = scope.shared.round == scope.own.mine;
    let sign = if holds { "==" } else { "!=" };
    let words = format!("finds round {sign} mine");
    Finding { holds, words }
}

/// A run that has just computed a wrong row, and the row of `grid` that was to blame.
pub(super) struct WrongRow {
    pub worker: usize,
    pub neighbour: usize,
    /// The numbers of the board that it needed, and of the one that the neighbour's row was from.
    pub needed: u64,
    pub found: u64,
}

impl WrongRow {
    /// It also says what happened.
    pub fn find(run: &Run, report: &mut Report) -> WrongRow {
        let machine = &run.system;
        let setting = &machine.setting;
        let last = run.history.last().expect("a row was computed");
        let (worker, generation) = (last.actor, last.step.generation);
        let needed = &setting.boards[generation];
        let right = &setting.boards[generation + 1];
        report.say(format!(
            "{} computed a wrong row for board {}: `{}`, and not `{}`.",
            run.name(worker),
            setting.number(generation),
            row_text(&machine.memory.next, worker),
            row_text(right, worker)
        ));
        report.compare("what it read", machine.memory.grid.clone(), needed.clone());

        let neighbours = setting
            .row(worker)
            .flat_map(|at| setting.size().neighbours(at, setting.world.edges));
        let mut places = neighbours.map(|(_, at)| at);
        let misread = places.find(|&at| machine.memory.grid.at(at) != needed.at(at));
        let neighbour = misread.expect("a wrong row comes of a wrong neighbour").row;
        let is_copy = |step: &Step| {
            step.kind == Kind::Write && machine.code.0[step.line].text.contains("grid[row] =")
        };
        WrongRow {
            worker,
            neighbour,
            needed: setting.first + generation as u64,
            found: setting.first + run.steps_of(neighbour, is_copy).len() as u64,
        }
    }

    pub fn in_words(&self, run: &Run) -> String {
        let WrongRow {
            needed,
            found,
            neighbour,
            ..
        } = *self;
        let when = if found < needed { "still" } else { "already" };
        format!(
            "{} needed board {needed}, but row {neighbour} of grid {when} held board {found}.",
            run.name(self.worker)
        )
    }
}
