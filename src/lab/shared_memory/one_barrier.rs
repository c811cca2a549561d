use super::columns;
use super::memory::{Memory, Shared};
use super::program::Action::*;
use super::program::{Counter, Line, Program, Threads, fixed, line};
use super::row_workers::{WrongRow, compute_row, copy_row};
use super::run::{self, Run};
use crate::lab::{Actors, DefaultBoard, Experiment, Lab, Report};
use crate::life::Size;

const BOARD: DefaultBoard = DefaultBoard::new("blinker", Size::new(3, 3), 2);

pub(in crate::lab) const LAB: Lab = Lab {
    name: "one-barrier",
    question: "Is one barrier in a generation enough?",
    premise: "A worker for each row computes it into next, waits until all have done so, and copies it \
              into grid.",
    fix: "A second barrier keeps every worker from reading grid until all have copied.",
    failure: "computed a wrong row",
    goal: Some("make a worker compute a wrong row"),
    board: BOARD,
    searchable_board: BOARD,
    actors: Actors::Threads(&PROGRAM),
    run,
};

const PROGRAM: Program = Program {
    parts: &[WORK],
    threads: Threads::Rows,
    shared: &[Shared::Grid, Shared::Next],
    wakes_spuriously: false,
    is_right: Memory::holds_the_last_board,
};

const WORK: &[Line] = &[
    line("void work(int row) {", Routine),
    line(
        "  for (int g = 0; g < GENERATIONS; g++) {",
        For(Counter::Generations),
    ),
    line("    next[row] = nextRow(grid, row);", Read(compute_row)),
    line("    barrier.await();", Barrier),
    line("    grid[row] = next[row];", Write(copy_row)),
    fixed("    barrier.await();", Barrier),
    line("  }", End),
    line("}", End),
];

fn run(experiment: &Experiment) -> Report {
    run::report(&PROGRAM, experiment, explain, "every row was right")
}

fn explain(run: &Run, report: &mut Report) {
    let wrong = WrongRow::find(run, report);
    report.explain(format!(
        "{} {} had yet to copy it. The barrier keeps every copy after every read of one \
         generation, but nothing keeps the next generation's reads after the copies.",
        wrong.in_words(run),
        run.name(wrong.neighbour)
    ));
    let steps = [
        run.last_steps_of(wrong.worker, 3),
        run.last_steps_of(wrong.neighbour, 2),
    ];
    let table = columns::table_with_laggard(run, steps.concat(), Some(wrong.neighbour));
    report.table = Some(table);
}
