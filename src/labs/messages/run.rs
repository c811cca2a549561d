//! One traced run of a network, with methods that let a lab examine the run.

use std::collections::VecDeque;

use super::coordinator::LabCoordinator;
use super::recorder::Recorder;
use super::{Network, NetworkStep, Protocol};
use crate::labs::report::Citation;
use crate::labs::schedule::{HistoryEntry, Picker, Scheduler};
use crate::labs::{Experiment, Report, Version};
use crate::life::{Named, Position};
use crate::simulator::observe::{Actor, AnyMessage, Mail};
use crate::simulator::protocol::{Address, Letter, Message, Neighbour};
use crate::watching::trace::{describe, describe_sent};

pub(in crate::labs) struct NetworkRun<'a, P: Protocol = LabCoordinator> {
    pub experiment: &'a Experiment,
    /// The most letters that ever waited for one cell.
    pub deepest_inbox: usize,
    scheduler: Scheduler<Network<P>>,
    recorder: Recorder<'a, P>,
}

impl<'a, P: Protocol> NetworkRun<'a, P> {
    pub fn new(
        experiment: &'a Experiment,
        network: Network<P>,
        picker: impl Picker<Network<P>> + 'static,
    ) -> Self {
        NetworkRun {
            experiment,
            deepest_inbox: 0,
            scheduler: Scheduler::new(network, picker),
            recorder: Recorder::new(experiment),
        }
    }

    /// Takes one step. Returns `None` if no actor can step, or after a letter was rejected. Every run
    /// ends, because only a finite number of letters is sent.
    pub fn step(&mut self) -> Option<NetworkStep<P::Letter>> {
        let entry = self.scheduler.step()?.clone();
        let network = &self.scheduler.system;
        if let NetworkStep::Sent(letter) = &entry.step
            && let Address::Cell(cell) = letter.receiver()
        {
            self.deepest_inbox = self.deepest_inbox.max(network.inboxes[cell.index()].len());
        }
        self.recorder.record(network, &entry);
        Some(entry.step)
    }

    pub fn finish(mut self) -> Self {
        while self.step().is_some() {}
        self
    }

    pub fn history(&self) -> &[HistoryEntry<NetworkStep<P::Letter>>] {
        &self.scheduler.history
    }

    pub fn report(&self) -> Report {
        Report::of(&self.scheduler)
    }

    pub fn network(&self) -> &Network<P> {
        &self.scheduler.system
    }

    pub fn now(&self) -> u64 {
        self.scheduler.now()
    }

    pub fn name(&self, actor: Address) -> Actor {
        Actor::at(actor, self.experiment.board.size())
    }
}

/// Methods for a run of the protocol with phases.
impl NetworkRun<'_> {
    /// Continues the run with `picker`, until `picker` picks no actor.
    pub fn go_on_with(&mut self, picker: impl Picker<Network> + 'static) {
        self.scheduler.hand_over_to(picker);
        while self.step().is_some() {}
    }

    /// Returns the letters that `actor` is about to send, so that the caller can replace them.
    pub fn outbox(&mut self, actor: Address) -> &mut VecDeque<Letter> {
        let number = self.network().number(actor);
        &mut self.scheduler.system.outboxes[number]
    }

    /// Puts a remark into the trace.
    pub fn note(&mut self, generation: u64, text: String) {
        self.recorder.note(generation, text);
    }

    pub fn steps(&self) -> impl DoubleEndedIterator<Item = NetworkStep> {
        self.scheduler.history.iter().map(|entry| entry.step)
    }

    pub fn position(&self, cell: Address) -> Position {
        let number = self.network().number(cell);
        self.experiment.board.size().position(number)
    }

    pub(super) fn first_send(&self, is_wanted: impl Fn(Letter) -> bool) -> Option<Citation> {
        self.first_step(|step| step.sent().is_some_and(&is_wanted))
    }

    pub(super) fn first_receive(&self, is_wanted: impl Fn(Letter) -> bool) -> Option<Citation> {
        self.first_step(|step| step.received().is_some_and(&is_wanted))
    }

    pub(super) fn first_step(&self, is_wanted: impl Fn(NetworkStep) -> bool) -> Option<Citation> {
        let mut history = self.scheduler.history.iter();
        let entry = history.find(|entry| is_wanted(entry.step))?;
        let text = match entry.step.sent() {
            Some(letter) => self.describe("send", letter, describe_sent),
            None => self.describe("recv", entry.step.received()?, describe),
        };
        Some(Citation {
            time: entry.time,
            text,
            remark: None,
        })
    }

    fn describe(&self, verb: &str, letter: Letter, wording: fn(AnyMessage) -> String) -> String {
        let says = match letter.message {
            Message::State { .. } => wording(AnyMessage::Message(letter.message)),
            other => other.kind().name().to_owned(),
        };
        let from = self.name(letter.from);
        let to = self.name(letter.to);
        format!("g{} {verb} {from:<11} > {to:<11} {says}", letter.generation)
    }

    /// Says in `report` whether the collected boards are right, and shows the first wrong board.
    pub fn judge_boards(&self, report: &mut Report) {
        let mut collected = self.network().coordinator.collected().iter();
        let numbers = self.experiment.first + 1..;
        for (number, right) in numbers.zip(self.experiment.right_boards()) {
            let Some(board) = collected.next().cloned() else {
                report.failed = true;
                return report.say(format!("Board {number} was never collected."));
            };
            if board != right {
                report.failed = true;
                report.say(format!("Board {number} was wrong."));
                return report.compare("right", right, "collected", board);
            }
        }
        report.say("The run finished, and every board was right.");
    }
}

/// The real cells and coordinator with no fault, which is the fix for most of these labs.
pub(super) const REAL_PROTOCOL: Version = Version {
    start: |experiment| Box::new(Network::new(experiment)),
    run: run_fixed,
};

fn run_fixed(experiment: &Experiment) -> Report {
    let run = NetworkRun::new(experiment, Network::new(experiment), experiment.picker()).finish();
    let mut report = run.report();
    if !report.is_cut_short() {
        run.judge_boards(&mut report);
        report.say("That is one schedule. --all tries every one, on a smaller board.");
    }
    report
}

/// Returns `true` if `letter` carries the state of `neighbour` to `cell` in `generation`.
pub(super) fn is_state_from(
    letter: Letter,
    neighbour: Neighbour,
    cell: Address,
    generation: u64,
) -> bool {
    let Message::State { direction, .. } = letter.message else {
        return false;
    };
    letter.to == cell && letter.generation == generation && direction == neighbour.direction
}
