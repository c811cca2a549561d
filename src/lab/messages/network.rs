//! All the actors and their inboxes as one value, which moves on by one send or receive at a time.
//!
//! It behaves as the threads do: an inbox is first in, first out; an actor sends all its replies
//! before it takes its next message; and a send to a full inbox blocks.

use std::collections::VecDeque;
use std::iter;
use std::sync::Arc;

use super::coordinator::LabCoordinator;
use crate::lab::Experiment;
use crate::life::{Grid, Size, cycle};
use crate::protocol::{
    Address, Cell, CellId, INBOX_CAPACITY, Kind, Letter, Message, Outbox, Phase, Stage,
};
use crate::schedule::{Status, System};

/// The actors are the cells, and then the coordinator.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::lab) struct Network {
    pub cells: Vec<Cell>,
    pub(super) coordinator: LabCoordinator,
    /// By actor.
    pub inboxes: Vec<VecDeque<Letter>>,
    pub outboxes: Vec<VecDeque<Letter>>,
    /// Of a cell's inbox. The coordinator's has room for every answer.
    pub capacity: usize,
    /// How many states are still to be sent before one is lost.
    states_before_loss: Option<usize>,
    /// What each generation should give.
    right_boards: Arc<[Grid]>,
    /// Whether an actor has refused a letter, which ends the run.
    has_rejection: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::lab) enum Step {
    Began(Stage),
    Sent(Letter),
    /// Sent, and never to arrive.
    Lost(Letter),
    Received {
        letter: Letter,
        /// The phase of which this was the last answer.
        completes: Option<Phase>,
    },
    Rejected(Letter),
}

impl Step {
    pub fn sent(self) -> Option<Letter> {
        match self {
            Step::Sent(letter) | Step::Lost(letter) => Some(letter),
            _ => None,
        }
    }

    /// The letter that was taken from an inbox, whatever came of it.
    pub fn received(self) -> Option<Letter> {
        match self {
            Step::Received { letter, .. } | Step::Rejected(letter) => Some(letter),
            _ => None,
        }
    }
}

impl Network {
    /// With nothing broken.
    pub fn new(experiment: &Experiment) -> Network {
        let Experiment { board, world, .. } = experiment;
        let cells = board.size().cells();
        let cell = |index| Cell::new(CellId::new(index), board, world);
        Network {
            cells: (0..cells).map(cell).collect(),
            coordinator: LabCoordinator::new(board, experiment.first, experiment.generations),
            inboxes: vec![VecDeque::new(); cells + 1],
            outboxes: vec![VecDeque::new(); cells + 1],
            capacity: INBOX_CAPACITY,
            states_before_loss: None,
            right_boards: experiment.right_boards().into(),
            has_rejection: false,
        }
    }

    pub fn without_barrier(mut self, after: Phase) -> Network {
        self.coordinator.missing_barrier = Some(after);
        self
    }

    pub fn with_capacity(self, capacity: usize) -> Network {
        Network { capacity, ..self }
    }

    /// They are counted from 0, as they are sent.
    pub fn losing_state(mut self, number: usize) -> Network {
        self.states_before_loss = Some(number);
        self
    }

    pub fn size(&self) -> Size {
        self.right_boards[0].size()
    }

    pub fn has_wrong_board(&self) -> bool {
        let mut pairs = self.coordinator.collected().zip(self.right_boards.iter());
        pairs.any(|(collected, right)| collected != right)
    }

    pub fn number(&self, actor: Address) -> usize {
        actor.number(self.cells.len())
    }

    /// The letter that an actor cannot send, because its receiver's inbox is full.
    pub fn blocked_send(&self, actor: usize) -> Option<Letter> {
        let letter = *self.outboxes[actor].front()?;
        let is_full = self.inboxes[self.number(letter.to)].len() >= self.capacity;
        (is_full && letter.to != Address::Coordinator).then_some(letter)
    }

    pub fn blocked_sends(&self) -> impl Iterator<Item = Letter> {
        (0..self.actors()).filter_map(|actor| self.blocked_send(actor))
    }

    /// Blocked sends that wait for each other.
    pub fn circular_wait(&self) -> Option<Vec<Letter>> {
        let waits_for = |letter: &Letter| self.blocked_send(self.number(letter.to));
        let cycle = self
            .blocked_sends()
            .find_map(|blocked| cycle::find(blocked, waits_for))?;
        let sends = iter::successors(Some(cycle.entry), waits_for);
        Some(sends.take(cycle.period as usize).collect())
    }

    /// Whether a `Commit` waits in this cell's inbox.
    pub fn owes_commit(&self, cell: usize) -> bool {
        let mut letters = self.inboxes[cell].iter();
        letters.any(|letter| letter.message == Message::Commit)
    }

    pub fn may_begin_phase(&self, actor: usize) -> bool {
        actor == self.number(Address::Coordinator) && self.coordinator.may_begin()
    }

    fn send(&mut self, letter: Letter) -> Step {
        if let (Some(left), Kind::State) = (self.states_before_loss, letter.message.kind()) {
            self.states_before_loss = left.checked_sub(1);
            if left == 0 {
                return Step::Lost(letter);
            }
        }
        let receiver = self.number(letter.to);
        self.inboxes[receiver].push_back(letter);
        Step::Sent(letter)
    }

    fn receive(&mut self, actor: usize, outbox: &mut Outbox) -> Step {
        let letter = self.inboxes[actor].pop_front().expect("the actor can step");
        let outcome = match self.cells.get_mut(actor) {
            Some(cell) => cell.handle(letter, outbox).map(|()| None),
            None => self.coordinator.handle(letter),
        };
        self.has_rejection = outcome.is_err();
        match outcome {
            Ok(completes) => Step::Received { letter, completes },
            Err(_) => Step::Rejected(letter),
        }
    }
}

impl System for Network {
    type Step = Step;

    fn actors(&self) -> usize {
        self.inboxes.len()
    }

    fn can_step(&self, actor: usize) -> bool {
        if self.outboxes[actor].is_empty() {
            !self.inboxes[actor].is_empty() || self.may_begin_phase(actor)
        } else {
            self.blocked_send(actor).is_none()
        }
    }

    fn step(&mut self, actor: usize) -> Step {
        if let Some(letter) = self.outboxes[actor].pop_front() {
            return self.send(letter);
        }
        let mut outbox = Outbox::new();
        let step = if self.may_begin_phase(actor) {
            Step::Began(self.coordinator.begin_next_phase(&mut outbox))
        } else {
            self.receive(actor, &mut outbox)
        };
        self.outboxes[actor].extend(outbox);
        step
    }

    fn status(&self) -> Status {
        if self.has_rejection {
            Status::Failed
        } else if self.coordinator.has_every_board() {
            Status::Finished
        } else {
            Status::Unfinished
        }
    }
}
