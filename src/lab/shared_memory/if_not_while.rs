use super::columns;
use super::machine::{Kind, Step};
use super::memory::{Memory, Shared};
use super::program::Action::*;
use super::program::{Line, Program, Threads, buggy, fixed, line};
use super::row_workers::{
    TWO_ROWS, WORK, WrongRow, begin_round, count_in, note_round, round_is_mine,
};
use super::run::{self, Run};
use crate::lab::{Actors, Experiment, Lab, Report};
use crate::schedule::System;

pub(in crate::lab) const LAB: Lab = Lab {
    name: "if-not-while",
    question: "What does it mean when wait returns?",
    premise: "The workers have two barriers in each generation, made from a monitor. As Java and POSIX \
              allow, wait can return with no notify: here, once for each worker, when it is stepped.",
    fix: "A worker that wakes looks at the round again, and waits again if it is still the same.",
    failure: "computed a wrong row, or deadlocked",
    goal: Some("make a worker compute a wrong row"),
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
    wakes_spuriously: true,
    is_right: Memory::holds_the_last_board,
};

const AWAIT: &[Line] = &[
    line("synchronized void await() {", Synchronized),
    line("  int mine = round;", Read(note_round)),
    line("  if (++count == WORKERS) {", If(count_in)),
    line("    count = 0; round++;", Write(begin_round)),
    line("    notifyAll();", NotifyAll),
    line("  }", End),
    buggy("  if (round == mine) {", If(round_is_mine)),
    fixed("  while (round == mine) {", While(round_is_mine)),
    line("    wait();", Wait),
    line("  }", End),
    line("}", End),
];

fn run(experiment: &Experiment) -> Report {
    run::report(&PROGRAM, experiment, explain, "every row was right")
}

fn explain(run: &Run, report: &mut Report) {
    let mut steps = Vec::new();
    let consequence = if run.system.is_stuck() {
        run.say_deadlock(report);
        steps.extend((0..run.system.actors()).flat_map(|worker| run.last_steps_of(worker, 1)));
        "From then on the workers were out of step, and one was left with no one to meet."
            .to_owned()
    } else {
        let wrong = WrongRow::find(run, report);
        let touches_board = |step: &Step| step.line < WORK.len();
        steps.extend(run.steps_of(wrong.neighbour, touches_board).pop());
        steps.push(run.history.len() - 1);
        format!("So the workers were out of step: {}", wrong.in_words(run))
    };
    let Escape { worker, wake } = first_escape(run);
    report.explain(format!(
        "{} woke with no notify, before the round had changed. Under `if`, it did not look again, \
         and passed a barrier that was still shut. {consequence}",
        run.name(worker)
    ));
    let own = run.steps_of(worker, |_| true);
    let at_wake = own.partition_point(|&place| place < wake);
    steps.extend(own.iter().skip(at_wake - 2).take(4));
    report.table = Some(columns::table(run, steps));
}

struct Escape {
    worker: usize,
    /// Its place in the history.
    wake: usize,
}

/// A spurious wake does no harm if the barrier opens before the worker has left it.
fn first_escape(run: &Run) -> Escape {
    let escapes = |&wake: &usize| {
        let woken = &run.history[wake];
        let mut later = run.history[wake + 1..].iter();
        let next = later.find(|it| it.actor == woken.actor || it.step.kind == Kind::Notify);
        woken.step.kind == Kind::SpuriousWake && next.is_some_and(|it| it.actor == woken.actor)
    };
    let wake = (0..run.history.len())
        .find(escapes)
        .expect("nothing else breaks this barrier");
    let worker = run.history[wake].actor;
    Escape { worker, wake }
}
