//! All the cells and their inboxes as one value, which moves on by one send or receive at a time.

use std::collections::VecDeque;

use crate::lab::playable::SCREEN_LINES;
use crate::lab::{Experiment, Playable};
use crate::life::{Grid, Named, Size, State};
use crate::observe::{Actor, Passage};
use crate::protocol::free::{self, FreeCell, FreeLetter, FreeMessage};
use crate::protocol::{Address, CellId};
use crate::schedule::{Status, System};

/// The actors are the cells, and then the coordinator, which gives one order. No send blocks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::lab) struct FreeNetwork {
    pub cells: Vec<FreeCell>,
    /// By actor.
    pub inboxes: Vec<VecDeque<FreeLetter>>,
    outboxes: Vec<VecDeque<FreeLetter>>,
    /// By cell: what it reported. Empty until it has.
    histories: Vec<Vec<State>>,
    size: Size,
    has_rejection: bool,
}

#[derive(Clone, Copy)]
pub(in crate::lab) enum FreeStep {
    Sent(Passage),
    Received(Passage),
}

impl FreeNetwork {
    pub fn new(experiment: &Experiment) -> FreeNetwork {
        let Experiment {
            board,
            world,
            first,
            generations,
            ..
        } = experiment;
        let cells = board.size().cells();
        let cell = |index| FreeCell::new(CellId::new(index), board, world);
        let mut outboxes = vec![VecDeque::new(); cells];
        outboxes.push(free::orders(board, first + 1, first + generations).into());
        FreeNetwork {
            cells: (0..cells).map(cell).collect(),
            inboxes: vec![VecDeque::new(); cells + 1],
            outboxes,
            histories: vec![Vec::new(); cells],
            size: board.size(),
            has_rejection: false,
        }
    }

    /// One for each generation, once every cell has reported.
    pub fn boards(&self) -> Vec<Grid> {
        let generations = self.histories.iter().map(Vec::len).min().unwrap_or(0);
        let board =
            |it: usize| Grid::from_fn(self.size, |at| self.histories[self.size.index(at)][it]);
        (0..generations).map(board).collect()
    }

    fn receive(&mut self, actor: usize, letter: FreeLetter) {
        let mut replies = Vec::new();
        if let Some(cell) = self.cells.get_mut(actor) {
            self.has_rejection = cell.handle(letter, &mut replies).is_err();
        } else if let FreeMessage::Done { states } = letter.message {
            self.histories[letter.from.number(self.cells.len())] = states;
        }
        self.outboxes[actor].extend(replies);
    }
}

impl System for FreeNetwork {
    type Step = FreeStep;

    fn actors(&self) -> usize {
        self.inboxes.len()
    }

    fn can_step(&self, actor: usize) -> bool {
        !self.outboxes[actor].is_empty() || !self.inboxes[actor].is_empty()
    }

    fn step(&mut self, actor: usize) -> FreeStep {
        if let Some(letter) = self.outboxes[actor].pop_front() {
            let step = FreeStep::Sent(Passage::from(&letter));
            self.inboxes[letter.to.number(self.cells.len())].push_back(letter);
            return step;
        }
        let letter = self.inboxes[actor].pop_front().expect("the actor can step");
        let step = FreeStep::Received(Passage::from(&letter));
        self.receive(actor, letter);
        step
    }

    fn status(&self) -> Status {
        if self.has_rejection {
            Status::Failed
        } else if self.histories.iter().any(Vec::is_empty) {
            Status::Unfinished
        } else {
            Status::Finished
        }
    }
}

impl Playable for FreeNetwork {
    fn name(&self, actor: usize) -> String {
        match self.cells.get(actor) {
            Some(_) => Actor::at(Address::cell(actor), self.size).to_string(),
            None => Actor::Coordinator.to_string(),
        }
    }

    fn obstacle(&self, _actor: usize) -> String {
        "waits for a message".to_owned()
    }

    fn describe(&self, step: &FreeStep) -> String {
        match step {
            FreeStep::Sent(letter) => format!("sent {}", letter.said.kind().name()),
            FreeStep::Received(letter) => format!("took {}", letter.said.kind().name()),
        }
    }

    fn screen(&self) -> Vec<String> {
        self.roll_call(SCREEN_LINES, |actor| {
            let generation = self.cells.get(actor).and_then(FreeCell::generation);
            let place = generation.map_or(String::new(), |it| format!(", in generation {it}"));
            format!(
                "{actor:>3} {:<11} {} unread{place}",
                self.name(actor),
                self.inboxes[actor].len()
            )
        })
    }
}
