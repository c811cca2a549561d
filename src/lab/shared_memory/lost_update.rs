use super::columns;
use super::machine::Kind;
use super::memory::{Scope, Shared};
use super::program::Action::*;
use super::program::{Line, Program, Threads, fixed, line};
use super::run::{self, Run};
use crate::lab::{Actors, DefaultBoard, Experiment, Lab, Report};
use crate::life::Size;
use crate::schedule::System;

const BOARD: DefaultBoard = DefaultBoard::new("glider", Size::new(3, 3), 1);

pub(in crate::lab) const LAB: Lab = Lab {
    name: "lost-update",
    question: "What can go wrong with one +=?",
    premise: "A worker for each row adds that row's live cells to one count. \
              The two lines with `seen` are what `population += mine` really does.",
    fix: "A lock lets only one worker at a time be between its read and its write.",
    failure: "gave a wrong population",
    goal: Some("make the population come out wrong"),
    board: BOARD,
    searchable_board: BOARD,
    actors: Actors::Threads(&PROGRAM),
    run,
};

const PROGRAM: Program = Program {
    parts: &[WORK],
    threads: Threads::Rows,
    shared: &[Shared::Grid, Shared::Population, Shared::Lock],
    wakes_spuriously: false,
    is_right: |memory, _| memory.population == memory.grid.population(),
};

const WORK: &[Line] = &[
    line("void work(int row) {", Routine),
    line("  int mine = countLive(grid[row]);", Read(count_row)),
    fixed("  lock.lock();", Lock(|_| 0)),
    line("  int seen = population;", Read(read_population)),
    line("  population = seen + mine;", Write(write_population)),
    fixed("  lock.unlock();", Unlock(|_| 0)),
    line("}", End),
];

fn count_row(scope: &mut Scope) -> String {
    let row = scope.setting.row(scope.own.index);
    scope.own.mine = row
        .filter(|&at| scope.shared.grid.at(at).is_alive())
        .count();
    format!("counts mine = {}", scope.own.mine)
}

fn read_population(scope: &mut Scope) -> String {
    scope.own.seen = scope.shared.population;
    format!("reads population: {}", scope.own.seen)
}

fn write_population(scope: &mut Scope) -> String {
    scope.shared.population = scope.own.seen + scope.own.mine;
    format!("writes population = {}", scope.shared.population)
}

fn run(experiment: &Experiment) -> Report {
    run::report(&PROGRAM, experiment, explain, "the population was right")
}

/// One worker's read and write of the count, by their places in the history.
#[derive(Clone, Copy)]
struct Update {
    worker: usize,
    read: usize,
    write: usize,
}

fn explain(run: &Run, report: &mut Report) {
    let memory = &run.system.memory;
    report.say(format!(
        "The population came out as {}, and the board has {} live cells.",
        memory.population,
        memory.grid.population()
    ));
    let updates: Vec<Update> = (0..run.system.actors())
        .map(|worker| update_of(run, worker))
        .collect();
    let adds_something = |update: &&Update| run.system.threads[update.worker].own.mine > 0;
    let overwriter = |lost: &Update| {
        let spans_it = |other: &&Update| other.read < lost.write && lost.write < other.write;
        updates
            .iter()
            .filter(spans_it)
            .min_by_key(|other| other.write)
    };
    let mut candidates = updates.iter().filter(adds_something);
    let (lost, stale) = candidates
        .find_map(|lost| Some((lost, overwriter(lost)?)))
        .expect("a count is wrong only if a write was overwritten");
    let (loser, writer) = (run.name(lost.worker), run.name(stale.worker));
    report.explain(format!(
        "{loser} wrote the count between {writer}'s read and its write. {writer} then wrote a sum \
         of what it had read earlier, so the {} that {loser} had added was lost.",
        run.system.threads[lost.worker].own.mine
    ));
    report.table = Some(columns::table(
        run,
        [lost.read, lost.write, stale.read, stale.write],
    ));
}

fn update_of(run: &Run, worker: usize) -> Update {
    let last = |kind| {
        run.steps_of(worker, |step| step.kind == kind)
            .pop()
            .expect("it has finished")
    };
    Update {
        worker,
        read: last(Kind::Read),
        write: last(Kind::Write),
    }
}
