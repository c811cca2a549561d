use super::columns;
use super::machine::Kind;
use super::memory::{Memory, Scope, Shared};
use super::program::Action::*;
use super::program::{Finding, Line, Program, Threads, buggy, fixed, line};
use super::row_workers::{TWO_ROWS, WORK, begin_round, count_in, note_round, round_is_mine};
use super::run::{self, Run};
use crate::lab::{Actors, Experiment, Lab, Report};
use crate::schedule::System;

pub(in crate::lab) const LAB: Lab = Lab {
    name: "barrier-reuse",
    question: "Can a barrier be used twice?",
    premise: "The workers have two barriers in each generation, made from a monitor and one count. Its \
              wait is in a loop, and no thread wakes spuriously.",
    fix: "A worker waits for the round number to change, which no later arrival can undo.",
    failure: "deadlocked",
    goal: Some("make it deadlock"),
    board: TWO_ROWS,
    searchable_board: TWO_ROWS,
    actors: Actors::Threads(&PROGRAM),
    run,
};

const PROGRAM: Program = Program {
    parts: &[WORK, AWAIT],
    threads: Threads::Rows,
    shared: &[
        Shared::Grid,
        Shared::Next,
        Shared::Count,
        Shared::Round,
        Shared::Monitor,
    ],
    wakes_spuriously: false,
    is_right: Memory::holds_the_last_board,
};

const AWAIT: &[Line] = &[
    line("synchronized void await() {", Synchronized),
    fixed("  int mine = round;", Read(note_round)),
    line("  if (++count == WORKERS) {", If(count_in)),
    buggy("    count = 0;", Write(clear_count)),
    fixed("    count = 0; round++;", Write(begin_round)),
    line("    notifyAll();", NotifyAll),
    line("  }", End),
    buggy("  while (count != 0) {", While(count_is_not_zero)),
    fixed("  while (round == mine) {", While(round_is_mine)),
    line("    wait();", Wait),
    line("  }", End),
    line("}", End),
];

fn clear_count(scope: &mut Scope) -> String {
    scope.shared.count = 0;
    "sets count = 0".to_owned()
}

fn count_is_not_zero(scope: &mut Scope) -> Finding {
    Finding {
        holds: scope.shared.count != 0,
        words: format!("finds count is {}", scope.shared.count),
    }
}

fn run(experiment: &Experiment) -> Report {
    run::report(
        &PROGRAM,
        experiment,
        explain,
        "every worker finished, and every row was right",
    )
}

fn explain(run: &Run, report: &mut Report) {
    run.say_deadlock(report);
    let history = &run.history;
    let opening = history
        .iter()
        .rposition(|entry| entry.step.kind == Kind::Notify);
    let opening = opening.expect("the barrier works once");
    let since = |worker, kind| {
        let mut steps = run.steps_of(worker, |step| step.kind == kind);
        steps.retain(|&place| place > opening);
        steps
    };
    let workers = || 0..run.system.actors();
    // Only a return from `await` gives up the monitor by unlocking it.
    let has_left = |&worker: &usize| since(worker, Kind::Unlock).len() == 1;
    let slow = workers()
        .find(|worker| !has_left(worker))
        .expect("one was left behind");
    let quick = workers()
        .filter(has_left)
        .min_by_key(|&worker| since(worker, Kind::Wait));
    let quick = quick.expect("the opener left");
    let (slow_name, quick_name) = (run.name(slow), run.name(quick));
    report.explain(format!(
        "The barrier opened, and {slow_name} was woken. But before it looked at count, {quick_name} \
         had gone on to the next barrier and raised count again. So {slow_name} went back to \
         waiting at the first barrier, while {quick_name} waits for it at the second."
    ));
    let steps = [
        vec![opening - 1, opening],
        run.last_steps_of(quick, 4),
        run.last_steps_of(slow, 2),
    ];
    report.table = Some(columns::table(run, steps.concat()));
}
