//! All the actors and their inboxes as one value, which moves on by one send or one receive at a time.
//!
//! It behaves as the threads do: an inbox is first in, first out; an actor sends all its replies before
//! it takes its next message; and a send to a full inbox blocks.

use std::collections::VecDeque;

use super::Experiment;
use super::coordinator::LabCoordinator;
use crate::protocol::{Address, Cell, CellId, Letter, Message, Phase, ProtocolError};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Network {
    pub cells: Vec<Cell>,
    pub coordinator: LabCoordinator,
    /// By actor: the cells, then the coordinator.
    pub inboxes: Vec<VecDeque<Letter>>,
    pub outboxes: Vec<VecDeque<Letter>>,
    /// Of a cell's inbox. The coordinator's has room for every answer.
    capacity: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Began(Phase, u64),
    Sent(Letter),
    /// With the phase that this answer completes, if any.
    Received(Letter, Option<Phase>),
    Rejected(Letter, ProtocolError),
}

impl Network {
    pub fn new(
        experiment: &Experiment,
        missing_barrier: Option<Phase>,
        capacity: usize,
    ) -> Network {
        let Experiment {
            board,
            world,
            first,
            generations,
            ..
        } = experiment;
        let cells = board.size().cells();
        Network {
            cells: (0..cells)
                .map(|index| Cell::new(CellId::new(index), board, world))
                .collect(),
            coordinator: LabCoordinator::new(board, *first, *generations, missing_barrier),
            inboxes: vec![VecDeque::new(); cells + 1],
            outboxes: vec![VecDeque::new(); cells + 1],
            capacity,
        }
    }

    pub fn actors(&self) -> usize {
        self.inboxes.len()
    }

    pub fn number(&self, actor: Address) -> usize {
        match actor {
            Address::Cell(id) => id.index(),
            Address::Coordinator => self.cells.len(),
        }
    }

    /// The letter that an actor cannot send, because its receiver's inbox is full.
    pub fn blocked_send(&self, actor: usize) -> Option<Letter> {
        let is_full =
            |to| matches!(to, Address::Cell(id) if self.inboxes[id.index()].len() >= self.capacity);
        self.outboxes[actor]
            .front()
            .copied()
            .filter(|letter| is_full(letter.to))
    }

    /// Whether a `Commit` waits in this cell's inbox.
    pub fn owes_commit(&self, cell: usize) -> bool {
        self.inboxes[cell]
            .iter()
            .any(|letter| letter.message == Message::Commit)
    }

    pub fn can_step(&self, actor: usize) -> bool {
        if self.outboxes[actor].is_empty() {
            !self.inboxes[actor].is_empty()
                || (actor == self.cells.len() && self.coordinator.may_begin())
        } else {
            self.blocked_send(actor).is_none()
        }
    }

    /// The actor must be able to step.
    pub fn step(&mut self, actor: usize) -> Step {
        if let Some(letter) = self.outboxes[actor].pop_front() {
            let receiver = self.number(letter.to);
            self.inboxes[receiver].push_back(letter);
            return Step::Sent(letter);
        }
        let mut outbox = Vec::new();
        if actor == self.cells.len() && self.coordinator.may_begin() {
            let stage = self.coordinator.begin_next_phase(&mut outbox);
            self.outboxes[actor].extend(outbox);
            return Step::Began(stage.phase, stage.generation);
        }
        let letter = self.inboxes[actor]
            .pop_front()
            .expect("an actor that can step has something to do");
        let outcome = match self.cells.get_mut(actor) {
            Some(cell) => cell.handle(letter, &mut outbox).map(|()| None),
            None => self.coordinator.handle(letter),
        };
        self.outboxes[actor].extend(outbox);
        outcome.map_or_else(
            |error| Step::Rejected(letter, error),
            |completed| Step::Received(letter, completed),
        )
    }
}
