//! One cell. It knows its own state and what it is told, and nothing else.

use super::{Address, CellId, Letter, Message, Outbox, ProtocolError};
use crate::life::{Direction, Directions, Grid, Laws, World};
use crate::life::{State, Tally, Verdict};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cell {
    id: CellId,
    state: State,
    /// Eight, or fewer at an edge.
    neighbours: Vec<Neighbour>,
    /// The directions in which the neighbours lie.
    directions: Directions,
    laws: Laws,
    generation: u64,
    round: Round,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Neighbour {
    pub direction: Direction,
    pub id: CellId,
}

/// All that a cell has learned in this generation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Round {
    has_begun: bool,
    told_to_count: bool,
    /// The set of directions from which a `State` is still to come.
    awaited: Directions,
    /// The live neighbours among those that have been heard.
    tally: Tally,
}

/// A message that comes twice, or out of turn, is an error.
pub(super) type Outcome = Result<(), ProtocolError>;

impl Cell {
    /// Takes one letter, and puts any replies in `outbox`.
    pub fn handle(&mut self, letter: Letter, outbox: &mut Outbox) -> Outcome {
        self.check_generation(letter.generation)?;
        match letter.message {
            Message::Count { edit } => self.on_count(edit, outbox)?,
            Message::State { direction, state } => {
                // A quick neighbour's state can come before our own `Count`.
                self.on_state(direction, state)?
            }
            Message::Commit => self.on_commit(outbox)?,
            other => return Err(ProtocolError::Unexpected(other)),
        }
        // Either `Count` or a `State` can be the last to arrive.
        if self.has_counted() {
            let tally = self.round.tally;
            self.answer(Message::Counted { tally }, outbox);
        }
        Ok(())
    }

    fn on_count(&mut self, edit: Option<State>, out: &mut Outbox) -> Outcome {
        if self.round.told_to_count {
            return Err(ProtocolError::ToldTwice);
        }
        self.round.told_to_count = true;
        self.state = edit.unwrap_or(self.state);
        for neighbour in &self.neighbours {
            let message = Message::State {
                // To our northern neighbour, we are the southern one.
                direction: neighbour.direction.opposite(),
                state: self.state,
            };
            out.push(self.letter(Address::Cell(neighbour.id), message));
        }
        Ok(())
    }

    fn on_state(&mut self, direction: Direction, state: State) -> Outcome {
        if !self.round.awaited.contains(direction) {
            return Err(ProtocolError::NotAwaited(direction));
        }
        self.round.awaited.remove(direction);
        self.round.tally.add(state);
        Ok(())
    }

    fn on_commit(&mut self, outbox: &mut Outbox) -> Outcome {
        if !self.has_counted() {
            return Err(ProtocolError::CommitTooEarly);
        }
        let verdict = self.verdict();
        self.state = verdict.state;
        // Clear the tally now. By the next `Count`, new states may be here.
        self.round = Round::new(self.directions);
        self.answer(Message::Committed { verdict }, outbox);
        Ok(())
    }

    fn has_counted(&self) -> bool {
        self.round.told_to_count && self.round.awaited.is_empty()
    }

    /// The next state, by the tally so far.
    pub fn verdict(&self) -> Verdict {
        let tally = self.round.tally;
        let fate = self.laws.rule.apply(self.state, tally.live);
        let verdict = Verdict::new(self.state, tally, fate);
        // A variant of the game may change the verdict. Plain Life does not.
        let number = self.id.index();
        self.laws.overrule(verdict, number, self.generation)
    }

    /// The first letter of a round sets its generation. The rest must match.
    fn check_generation(&mut self, got: u64) -> Outcome {
        if !self.round.has_begun {
            self.round.has_begun = true;
            self.generation = got;
        }
        if got != self.generation {
            let expected = self.generation;
            return Err(ProtocolError::WrongGeneration { expected, got });
        }
        Ok(())
    }

    fn answer(&self, message: Message, outbox: &mut Outbox) {
        outbox.push(self.letter(Address::Coordinator, message));
    }

    fn letter(&self, to: Address, message: Message) -> Letter {
        Letter {
            from: Address::Cell(self.id),
            to,
            generation: self.generation,
            message,
        }
    }

    /// The neighbours whose `State` has not arrived.
    pub fn waiting_for(&self) -> Vec<Neighbour> {
        let mut silent = self.neighbours.clone();
        silent.retain(|other| self.round.awaited.contains(other.direction));
        silent
    }

    /// Makes cell number `id`. A cell never sees a board again.
    pub fn new(id: CellId, board: &Grid, world: &World) -> Cell {
        let neighbours = Neighbour::all_around(id, board, world);
        let directions = neighbours.iter().map(|it| it.direction).collect();
        Cell {
            id,
            state: board.cells()[id.index()],
            neighbours,
            directions,
            laws: world.laws,
            generation: 0,
            round: Round::new(directions),
        }
    }
}

impl Round {
    fn new(awaited: Directions) -> Round {
        Round {
            has_begun: false,
            told_to_count: false,
            awaited,
            tally: Tally::default(),
        }
    }
}

impl Neighbour {
    pub fn all_around(id: CellId, board: &Grid, world: &World) -> Vec<Self> {
        let size = board.size();
        let position = size.position(id.index());
        let mut neighbours = Vec::with_capacity(8);
        for (direction, place) in size.neighbours(position, world.edges) {
            let id = CellId::new(size.index(place));
            neighbours.push(Neighbour { direction, id });
        }
        neighbours
    }
}
