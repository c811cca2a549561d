//! Tells the observer of each step of a run, as the threads' mailboxes do.

use std::collections::VecDeque;

use super::{FreeNetwork, FreeStep};
use crate::lab::Experiment;
use crate::observe::{Clock, Observer, Tracer, Trouble};
use crate::schedule::Scheduler;

pub(in crate::lab) fn record(experiment: &Experiment, run: &Scheduler<FreeNetwork>) {
    let size = experiment.board.size();
    let tracer = Tracer::new(size, experiment.trace.clone()).in_simulated_time();
    let observer = Observer::new(tracer, Trouble::default());
    let coordinator = size.cells();
    let mut clocks = vec![Clock::default(); coordinator + 1];
    // By actor: the senders' clocks of the letters in its inbox.
    let mut stamps = vec![VecDeque::new(); coordinator + 1];

    // There is one order, so a trace that begins in the middle of it needs its board too.
    let range = experiment
        .trace
        .as_ref()
        .and_then(|it| it.filter.generations.clone());
    let last = experiment.first + experiment.generations;
    let first = range
        .map_or(0, |it| *it.start())
        .clamp(experiment.first + 1, last);
    let start = experiment.right_board(first - 1);
    observer
        .tracer
        .starts_from(&mut clocks[coordinator], first, &start);
    for entry in &run.history {
        observer.tracer.set_simulated_time(entry.time * 1000);
        let clock = &mut clocks[entry.actor];
        match entry.step {
            FreeStep::Sent(letter) => {
                let sent_at = observer.see_send(clock, letter);
                stamps[letter.to.number(coordinator)].push_back(sent_at);
            }
            FreeStep::Received(letter) => {
                let sent_at = stamps[entry.actor].pop_front().expect("it was sent");
                observer.see_receive(clock, letter, sent_at);
            }
        }
    }
    if let Some(board) = run.system.boards().last() {
        observer
            .tracer
            .collected(&mut clocks[coordinator], last, board);
    }
}
