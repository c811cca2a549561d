//! All the actors and their inboxes as one value, which moves on by one send or receive at a time.
//!
//! The network behaves as the real threads do: an inbox is first in, first out; an actor sends all its
//! replies before taking its next message; and a send to a full inbox blocks.

use std::collections::VecDeque;
use std::iter;
use std::sync::Arc;

use super::Protocol;
use super::coordinator::LabCoordinator;
use crate::labs::Experiment;
use crate::labs::schedule::{Status, System};
use crate::life::{Grid, Size, cycle};
use crate::simulator::observe::Mail;
use crate::simulator::protocol::free::FreeCoordinator;
use crate::simulator::protocol::{Address, CellId, Letter, Message, MessageKind, Phase, Stage};

/// The cells are actors 0, 1, 2 and so on, and the coordinator is the last actor.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::labs) struct Network<P: Protocol = LabCoordinator> {
    pub cells: Vec<P::Cell>,
    pub coordinator: P,
    /// Each actor has one inbox and one outbox.
    pub inboxes: Vec<VecDeque<P::Letter>>,
    pub outboxes: Vec<VecDeque<P::Letter>>,
    /// The size of a cell's inbox. The coordinator's inbox has room for every answer.
    pub capacity: usize,
    /// The number of `State` messages still to be delivered before a `State` is lost. `None` loses
    /// nothing.
    states_before_loss: Option<usize>,
    /// The correct board after each generation.
    pub right_boards: Arc<[Grid]>,
    /// `true` once an actor has refused a letter, which ends the run.
    has_rejection: bool,
}

/// The cells of `barrier-free`, for `slow-cell --fixed` and the model check.
pub(in crate::labs) type FreeNetwork = Network<FreeCoordinator>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::labs) enum NetworkStep<L = Letter> {
    Began(Stage),
    Sent(L),
    /// The letter was sent, but will never arrive.
    Lost(L),
    Received {
        letter: L,
        /// If the letter was the last answer of a phase, that phase.
        completes: Option<Phase>,
    },
    Rejected(L),
}

impl NetworkStep {
    pub fn sent(self) -> Option<Letter> {
        match self {
            NetworkStep::Sent(letter) | NetworkStep::Lost(letter) => Some(letter),
            _ => None,
        }
    }

    /// Returns the letter that this step took from an inbox, even if the letter was refused.
    pub fn received(self) -> Option<Letter> {
        match self {
            NetworkStep::Received { letter, .. } | NetworkStep::Rejected(letter) => Some(letter),
            _ => None,
        }
    }
}

impl Network {
    /// Returns a network of the real cells and coordinator, with nothing broken.
    pub fn new(experiment: &Experiment) -> Network {
        Network::start(experiment)
    }

    pub fn without_barrier(mut self, after: Phase) -> Network {
        self.coordinator.missing_barrier = Some(after);
        self
    }

    /// Returns `true` if a `Commit` is waiting in the inbox of `cell`.
    pub fn owes_commit(&self, cell: usize) -> bool {
        let mut letters = self.inboxes[cell].iter();
        letters.any(|letter| letter.message == Message::Commit)
    }
}

impl<P: Protocol> Network<P> {
    pub fn start(experiment: &Experiment) -> Self {
        let cells = experiment.board.size().cells();
        let cell = |index| P::new_cell(CellId::new(index), experiment);
        let mut orders = Vec::new();
        let coordinator = P::start(experiment, &mut orders);
        let mut outboxes = vec![VecDeque::new(); cells];
        outboxes.push(orders.into());
        Network {
            cells: (0..cells).map(cell).collect(),
            coordinator,
            inboxes: vec![VecDeque::new(); cells + 1],
            outboxes,
            capacity: P::Letter::INBOX_CAPACITY,
            states_before_loss: None,
            right_boards: experiment.right_boards().into(),
            has_rejection: false,
        }
    }

    pub fn with_capacity(self, capacity: usize) -> Self {
        Network { capacity, ..self }
    }

    /// Makes the network lose one `State` message. `number` counts these messages from 0, in the order
    /// of sending.
    pub fn losing_state(mut self, number: usize) -> Self {
        self.states_before_loss = Some(number);
        self
    }

    pub fn size(&self) -> Size {
        self.right_boards[0].size()
    }

    pub fn has_wrong_board(&self) -> bool {
        !self.right_boards.starts_with(self.coordinator.collected())
    }

    pub fn number(&self, actor: Address) -> usize {
        actor.number(self.cells.len())
    }

    /// Returns the letter that `actor` cannot send because the receiver's inbox is full.
    pub fn blocked_send(&self, actor: usize) -> Option<&P::Letter> {
        let letter = self.outboxes[actor].front()?;
        let Address::Cell(receiver) = letter.receiver() else {
            return None;
        };
        (self.inboxes[receiver.index()].len() >= self.capacity).then_some(letter)
    }

    pub fn blocked_sends(&self) -> impl Iterator<Item = &P::Letter> {
        (0..self.actors()).filter_map(|actor| self.blocked_send(actor))
    }

    /// Returns a cycle of blocked sends in which each send waits for the next, if such a cycle exists.
    pub fn circular_wait(&self) -> Option<Vec<P::Letter>> {
        let waits_for = |letter: &&P::Letter| self.blocked_send(self.number(letter.receiver()));
        let cycle = self
            .blocked_sends()
            .find_map(|blocked| cycle::find(blocked, waits_for))?;
        let sends = iter::successors(Some(cycle.entry), waits_for);
        Some(sends.take(cycle.period as usize).cloned().collect())
    }

    /// Returns the phase that `actor` may begin now. Only the coordinator begins phases.
    pub fn phase_to_begin(&self, actor: usize) -> Option<Stage> {
        if actor == self.cells.len() {
            self.coordinator.next_phase()
        } else {
            None
        }
    }

    fn send(&mut self, letter: P::Letter) -> NetworkStep<P::Letter> {
        if let Some(left) = self.states_before_loss
            && letter.as_any().message.kind() == MessageKind::State
        {
            self.states_before_loss = left.checked_sub(1);
            if left == 0 {
                return NetworkStep::Lost(letter);
            }
        }
        let receiver = self.number(letter.receiver());
        self.inboxes[receiver].push_back(letter.clone());
        NetworkStep::Sent(letter)
    }

    fn receive(&mut self, actor: usize, outbox: &mut Vec<P::Letter>) -> NetworkStep<P::Letter> {
        let letter = self.inboxes[actor].pop_front().expect("the actor can step");
        let outcome = match self.cells.get_mut(actor) {
            Some(cell) => P::deliver(cell, letter.clone(), outbox).map(|()| None),
            None => self.coordinator.take_answer(letter.clone()),
        };
        self.has_rejection = outcome.is_err();
        match outcome {
            Ok(completes) => NetworkStep::Received { letter, completes },
            Err(_) => NetworkStep::Rejected(letter),
        }
    }
}

impl<P: Protocol> System for Network<P> {
    type Step = NetworkStep<P::Letter>;

    fn actors(&self) -> usize {
        self.inboxes.len()
    }

    fn can_step(&self, actor: usize) -> bool {
        if self.outboxes[actor].is_empty() {
            !self.inboxes[actor].is_empty() || self.phase_to_begin(actor).is_some()
        } else {
            self.blocked_send(actor).is_none()
        }
    }

    fn step(&mut self, actor: usize) -> Self::Step {
        if let Some(letter) = self.outboxes[actor].pop_front() {
            return self.send(letter);
        }
        let mut outbox = Vec::new();
        let step = if let Some(stage) = self.phase_to_begin(actor) {
            self.coordinator.begin_next_phase(&mut outbox);
            NetworkStep::Began(stage)
        } else {
            self.receive(actor, &mut outbox)
        };
        self.outboxes[actor].extend(outbox);
        step
    }

    fn bytes(&self) -> usize {
        let boxes = self.inboxes.iter().chain(&self.outboxes);
        let letters: usize = boxes
            .map(|it| size_of_val(it) + it.len() * size_of::<P::Letter>())
            .sum();
        let boards = self.coordinator.collected().len() * (size_of::<Grid>() + self.cells.len());
        size_of::<Self>() + size_of_val(&self.cells[..]) + letters + boards
    }

    fn status(&self) -> Status {
        if self.has_rejection {
            Status::Failed
        } else if self.coordinator.collected().len() == self.right_boards.len() {
            Status::Finished
        } else {
            Status::Unfinished
        }
    }
}
