use super::cell_threads::{BOARD, CELL, print, swap};
use super::columns;
use super::machine::Kind;
use super::memory::{Memory, Shared};
use super::program::Action::*;
use super::program::{Counter, Line, Program, Threads, fixed, line};
use super::run::{self, Run};
use crate::lab::{Actors, Experiment, Lab, Report};
use crate::schedule::System;

pub(in crate::lab) const LAB: Lab = Lab {
    name: "no-join",
    question: "When is a thread done?",
    premise: "In each generation, main starts a thread for each cell, and then swaps the boards.",
    fix: "Before the swap, main joins every thread that it has started.",
    failure: "printed a wrong board",
    goal: Some("make it print a wrong board"),
    board: BOARD,
    searchable_board: BOARD,
    actors: Actors::Threads(&PROGRAM),
    run,
};

const PROGRAM: Program = Program {
    parts: &[CELL, MAIN],
    threads: Threads::Cells,
    shared: &[Shared::Grid, Shared::Next],
    wakes_spuriously: false,
    is_right: Memory::holds_the_last_board,
};

const MAIN: &[Line] = &[
    line("void main() {", Routine),
    line(
        "  for (int g = 0; g < GENERATIONS; g++) {",
        For(Counter::Generations),
    ),
    line("    for (Cell c : cells) {", For(Counter::Cells)),
    line("      c.thread = start(() -> cell(c));", Start),
    line("    }", End),
    fixed("    for (Cell c : cells) {", For(Counter::Cells)),
    fixed("      c.thread.join();", Join),
    fixed("    }", End),
    line("    swap(grid, next);", Write(swap)),
    line("  }", End),
    line("  print(grid);", Read(print)),
    line("}", End),
];

fn run(experiment: &Experiment) -> Report {
    run::report(&PROGRAM, experiment, explain, "the printed board was right")
}

fn explain(run: &Run, report: &mut Report) {
    let machine = &run.system;
    let size = machine.setting.size();
    let printed = &machine.memory.grid;
    let right = machine.setting.last_board();
    let wrong: Vec<usize> = printed
        .differences(right)
        .map(|at| size.index(at))
        .collect();
    report.say(format!(
        "The printed board is wrong in {} of its {} cells.",
        wrong.len(),
        size.cells()
    ));
    report.compare("printed", printed.clone(), right.clone());

    let main = machine.actors() - 1;
    let swaps = run.steps_of(main, |step| step.kind == Kind::Write);
    let late = late_threads(run, &swaps);
    let of_a_wrong_cell = late
        .iter()
        .rfind(|&thread| wrong.contains(&(thread % size.cells())));
    let thread = *of_a_wrong_cell
        .or(late.first())
        .expect("only a late thread spoils a board");
    let generation = thread / size.cells();
    let own_steps = run.steps_of(thread, |_| true);
    let progress = match own_steps.first() {
        Some(&read) if read < swaps[generation] => "had read the board, and not yet written",
        _ => "had not even read the board",
    };
    let with_it = late
        .iter()
        .filter(|&other| other / size.cells() == generation);
    report.explain(format!(
        "Starting a thread does not run it. When main swapped the boards in generation {}, {} of \
         the {} threads had not finished. {} {progress}, so its cell held whatever had been in next.",
        machine.setting.number(generation),
        with_it.count(),
        size.cells(),
        run.name(thread)
    ));
    let start = run.steps_of(main, |step| step.kind == Kind::Start(thread));
    let ends = vec![swaps[generation], run.history.len() - 1];
    let steps = [start, own_steps, ends].concat();
    report.table = Some(columns::table_with_laggard(run, steps, Some(thread)));
}

/// Those that had not written their cell when their generation's swap came.
fn late_threads(run: &Run, swaps: &[usize]) -> Vec<usize> {
    let cells = run.system.setting.size().cells();
    let mut was_in_time = vec![false; run.system.actors()];
    for (place, entry) in run.history.iter().enumerate() {
        if entry.step.kind == Kind::Write {
            was_in_time[entry.actor] = place < swaps[entry.step.generation];
        }
    }
    (0..cells * swaps.len())
        .filter(|&thread| !was_in_time[thread])
        .collect()
}
