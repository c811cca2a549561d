//! One traced run of a network, and the questions that the labs ask of it.

use super::network::{Network, Step};
use super::recorder::Recorder;
use crate::lab::report::Citation;
use crate::lab::{Experiment, Picture, Report};
use crate::life::{Named, Position};
use crate::observe::Actor;
use crate::protocol::{Address, Letter, Message, Neighbour};
use crate::schedule::{Picker, Scheduler};
use crate::trace::describe;

pub(super) struct Run<'a> {
    pub experiment: &'a Experiment,
    /// The most letters that ever waited for one cell.
    pub deepest_inbox: usize,
    scheduler: Scheduler<Network>,
    recorder: Recorder,
}

impl<'a> Run<'a> {
    pub fn new(
        experiment: &'a Experiment,
        network: Network,
        picker: impl Picker<Network> + 'static,
    ) -> Run<'a> {
        Run {
            experiment,
            deepest_inbox: 0,
            scheduler: Scheduler::new(network, picker),
            recorder: Recorder::new(experiment),
        }
    }

    /// `None` when no one can move, or a letter was rejected. Every run ends: letters are finite.
    pub fn step(&mut self) -> Option<Step> {
        let entry = *self.scheduler.step()?;
        let network = &self.scheduler.system;
        if let Step::Sent(letter) = entry.step
            && let Address::Cell(cell) = letter.to
        {
            self.deepest_inbox = self.deepest_inbox.max(network.inboxes[cell.index()].len());
        }
        self.recorder.record(network, entry);
        Some(entry.step)
    }

    pub fn finish(mut self) -> Run<'a> {
        while self.step().is_some() {}
        self
    }

    /// Takes the letter that was just sent out of its receiver's inbox.
    pub fn lose(&mut self, letter: Letter) {
        let receiver = self.network().number(letter.to);
        self.scheduler.system.inboxes[receiver].pop_back();
        self.recorder.lose_last_letter(receiver);
    }

    /// Puts a remark into the trace.
    pub fn note(&mut self, generation: u64, text: String) {
        self.recorder.note(generation, text);
    }

    pub fn network(&self) -> &Network {
        &self.scheduler.system
    }

    pub fn steps(&self) -> impl DoubleEndedIterator<Item = Step> {
        self.scheduler.history.iter().map(|entry| entry.step)
    }

    pub fn now(&self) -> u64 {
        self.scheduler.now()
    }

    pub fn name(&self, actor: Address) -> Actor {
        Actor::at(actor, self.experiment.board.size())
    }

    pub fn position(&self, cell: Address) -> Position {
        let number = self.network().number(cell);
        self.experiment.board.size().position(number)
    }

    pub fn first_send(&self, is_wanted: impl Fn(Letter) -> bool) -> Option<Citation> {
        self.first_step(|step| step.sent().is_some_and(&is_wanted))
    }

    pub fn first_receive(&self, is_wanted: impl Fn(Letter) -> bool) -> Option<Citation> {
        self.first_step(|step| step.received().is_some_and(&is_wanted))
    }

    pub fn first_step(&self, is_wanted: impl Fn(Step) -> bool) -> Option<Citation> {
        let mut history = self.scheduler.history.iter();
        let entry = history.find(|entry| is_wanted(entry.step))?;
        let text = match entry.step.sent() {
            Some(letter) => self.describe("send", letter),
            None => self.describe("recv", entry.step.received()?),
        };
        Some(Citation {
            time: entry.time,
            text,
        })
    }

    fn describe(&self, verb: &str, letter: Letter) -> String {
        let says = match letter.message {
            Message::State { .. } => describe(letter.message),
            other => other.kind().name().to_owned(),
        };
        let from = self.name(letter.from);
        let to = self.name(letter.to);
        format!("g{} {verb} {from:<11} > {to:<11} {says}", letter.generation)
    }

    /// Says whether the collected boards are right, and shows the first that is not.
    pub fn judge_boards(&self, report: &mut Report) {
        let mut collected = self.network().coordinator.collected();
        let numbers = self.experiment.first + 1..;
        for (number, right) in numbers.zip(self.experiment.right_boards()) {
            let Some(board) = collected.next().cloned() else {
                report.failed = true;
                return report.say(format!("Board {number} was never collected."));
            };
            if board != right {
                report.failed = true;
                report.say(format!("Board {number} was wrong."));
                report.show("right", Picture::Board(right.clone()));
                return report.show("collected", Picture::Marked { board, right });
            }
        }
        report.say("The run finished, and every board was right.");
    }
}

/// Whether `letter` is the state that `cell` awaits from `neighbour` in that generation.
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
