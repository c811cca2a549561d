use super::columns;
use super::machine::Kind;
use super::memory::{Memory, Scope, Setting, Shared};
use super::program::Action::*;
use super::program::{Line, Program, Threads, buggy, fixed, line};
use super::run::{self, Run};
use crate::lab::{Actors, DefaultBoard, Experiment, Lab, Report};
use crate::life::{Edges, Grid, Position, Size};
use crate::schedule::System;

const BOARD: DefaultBoard = DefaultBoard {
    edges: Edges::Torus,
    ..DefaultBoard::new("blinker", Size::new(3, 3), 1)
};

pub(in crate::lab) const LAB: Lab = Lab {
    name: "lock-order",
    question: "Can two locks be worse than one?",
    premise: "Each worker takes the border below its row, and adds the live neighbours across it into the \
              tallies of both rows. Each row's tallies have a lock. On a torus, the first row is \
              below the last.",
    fix: "Every worker takes its two locks in the same order: the lower number first.",
    failure: "deadlocked",
    goal: Some("make it deadlock"),
    board: BOARD,
    searchable_board: BOARD,
    actors: Actors::Threads(&PROGRAM),
    run,
};

const PROGRAM: Program = Program {
    parts: &[WORK],
    threads: Threads::Borders,
    shared: &[Shared::Grid, Shared::Tallies, Shared::RowLocks],
    wakes_spuriously: false,
    is_right,
};

const WORK: &[Line] = &[
    line("void work(int row) {", Routine),
    line("  int below = (row + 1) % ROWS;", Private),
    buggy("  locks[row].lock();", Lock(row)),
    buggy("  locks[below].lock();", Lock(below)),
    fixed(
        "  locks[min(row, below)].lock();",
        Lock(|it| row(it).min(below(it))),
    ),
    fixed(
        "  locks[max(row, below)].lock();",
        Lock(|it| row(it).max(below(it))),
    ),
    line(
        "  add(tally[row], counts(grid[below]));",
        Write(|it| add(it, row(it), below(it))),
    ),
    line(
        "  add(tally[below], counts(grid[row]));",
        Write(|it| add(it, below(it), row(it))),
    ),
    line("  locks[below].unlock();", Unlock(below)),
    line("  locks[row].unlock();", Unlock(row)),
    line("}", End),
];

fn row(scope: &Scope) -> usize {
    scope.own.index
}

fn below(scope: &Scope) -> usize {
    scope.setting.row_below(scope.own.index)
}

fn add(scope: &mut Scope, to: usize, from: usize) -> String {
    let size = scope.setting.size();
    for at in scope.setting.row(to) {
        let across = Position { row: from, ..at };
        let live = live_around(&scope.shared.grid, across, scope.setting.world.edges, &[0]);
        scope.shared.tallies[size.index(at)] +=
            live + u8::from(scope.shared.grid.at(across).is_alive());
    }
    format!("adds to tally[{to}]")
}

/// The live neighbours that lie one of `rows_down` below.
fn live_around(board: &Grid, at: Position, edges: Edges, rows_down: &[isize]) -> u8 {
    let neighbours = board.size().neighbours(at, edges);
    let wanted = neighbours.filter(|(direction, _)| rows_down.contains(&direction.rows_down()));
    wanted
        .filter(|&(_, other)| board.at(other).is_alive())
        .count() as u8
}

fn is_right(memory: &Memory, setting: &Setting) -> bool {
    let above_and_below = |at| live_around(&memory.grid, at, setting.world.edges, &[-1, 1]);
    setting
        .size()
        .positions()
        .map(above_and_below)
        .eq(memory.tallies.iter().copied())
}

fn run(experiment: &Experiment) -> Report {
    run::report(
        &PROGRAM,
        experiment,
        explain,
        "every worker finished, and the tallies were right",
    )
}

fn explain(run: &Run, report: &mut Report) {
    let machine = &run.system;
    run.say_deadlock(report);
    let waits_for = |&worker: &usize| machine.holders[machine.threads[worker].lock];
    let circle = std::iter::successors(Some(0), waits_for).take(machine.actors() + 1);
    let names: Vec<String> = circle.map(|worker| run.name(worker)).collect();
    report.explain(format!(
        "Each holds one lock, and waits for one that the next holds: {}. The last worker closes the \
         circle, since it alone takes its higher lock first.",
        names.join(" -> ")
    ));
    let locks_of = |worker| run.steps_of(worker, |step| step.kind == Kind::Lock);
    report.table = Some(columns::table(
        run,
        (0..machine.actors()).flat_map(locks_of),
    ));
}
