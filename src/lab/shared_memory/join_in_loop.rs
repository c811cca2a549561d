use super::cell_threads::{BOARD, CELL, print, swap};
use super::columns;
use super::machine::{Kind, Machine};
use super::memory::{Memory, Shared};
use super::program::Action::*;
use super::program::{Counter, Line, Program, Threads, fixed, line};
use super::run::{self, Run};
use crate::lab::{Actors, Experiment, Lab, Report};
use crate::schedule::System;

pub(in crate::lab) const LAB: Lab = Lab {
    name: "join-in-loop",
    question: "Can a right program waste its threads?",
    premise: "In each generation, main starts and joins a thread for each cell. In simulated time, every \
              thread has a core of its own, willLive takes 100 µs, and any other step 1 µs.",
    fix: "One loop starts all the threads, and a second one joins them.",
    failure: "printed a wrong board",
    goal: Some("see whether two cells can be at work at once"),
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
    fixed("    }", End),
    fixed("    for (Cell c : cells) {", For(Counter::Cells)),
    line("      c.thread.join();", Join),
    line("    }", End),
    line("    swap(grid, next);", Write(swap)),
    line("  }", End),
    line("  print(grid);", Read(print)),
    line("}", End),
];

const WORK_MICROSECONDS: u64 = 100;

fn run(experiment: &Experiment) -> Report {
    let run = run::run(&PROGRAM, experiment);
    let mut report = Report::of(&run);
    if report.is_cut_short() {
        return report;
    }
    let version = |is_fixed| {
        let experiment = Experiment {
            is_fixed,
            schedule: None,
            ..experiment.clone()
        };
        simulated_time(&run::run(&PROGRAM, &experiment))
    };
    let (in_loop, afterwards) = (version(false), version(true));
    report.say(format!(
        "The printed board was {}. The most cells at work at once was {}.",
        if report.failed { "wrong" } else { "right" },
        most_at_work(&run, experiment)
    ));
    report.say(format!(
        "With the join in the loop, it takes {in_loop} µs. Starting all and then joining all takes \
         {afterwards} µs, which is {:.1} times as fast.",
        in_loop as f64 / afterwards as f64
    ));
    report.explain(match experiment.is_fixed {
        true => "Every thread is started before main waits for any, so their work can overlap.",
        false => {
            "A join waits until its thread has finished, so main starts no thread until the last \
             one is done. No schedule can make two overlap: it is a sequential program that pays \
             for threads."
        }
    });
    let main = run.system.actors() - 1;
    let is_of_the_first_two = |kind| matches!(kind, Kind::Start(0 | 1) | Kind::Join(0 | 1));
    let mut steps = run.steps_of(main, |step| is_of_the_first_two(step.kind));
    steps.extend((0..main.min(2)).flat_map(|thread| run.steps_of(thread, |_| true)));
    report.table = Some(columns::table(&run, steps));
    report
}

/// A step waits only for its thread's last one, and for what a start or a join ties it to. So the
/// time is the same under every schedule.
fn simulated_time(run: &Run) -> u64 {
    let main = run.system.actors() - 1;
    let mut clocks = vec![0; run.system.actors()];
    for entry in &run.history {
        let now = clocks[entry.actor];
        clocks[entry.actor] = match entry.step.kind {
            Kind::Read if entry.actor != main => now + WORK_MICROSECONDS,
            Kind::Join(thread) => now.max(clocks[thread]) + 1,
            _ => now + 1,
        };
        if let Kind::Start(thread) = entry.step.kind {
            clocks[thread] = clocks[main];
        }
    }
    clocks[main]
}

fn most_at_work(run: &Run, experiment: &Experiment) -> usize {
    let mut machine = Machine::new(&PROGRAM, experiment);
    let mut most = 0;
    for thread in run.schedule() {
        machine.step(thread);
        most = most.max(machine.cells_at_work());
    }
    most
}
