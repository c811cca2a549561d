//! One cell. It knows its own state and what it is told, and never sees a board.

use super::{Address, CellId, Letter, Message, ProtocolError};
use crate::life::{Direction, Directions, Grid, Laws, Named, State, Tally, Verdict, World};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cell {
    id: CellId,
    state: State,
    laws: Laws,
    /// By direction. `None` lies beyond a dead edge.
    neighbours: [Option<CellId>; 8],
    round: Round,
}

/// What a cell has learned in this generation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Round {
    /// Set by the first message, which may be a quick neighbour's `State` and not our own `Count`.
    generation: Option<u64>,
    told_to_count: bool,
    /// Where a `State` is still to come from.
    awaited: Directions,
    tally: Tally,
}

impl Cell {
    /// Takes one message, and hands each reply to `outbox`.
    #[inline(always)]
    pub fn handle(
        &mut self,
        letter: Letter,
        mut outbox: impl FnMut(Letter),
    ) -> Result<(), ProtocolError> {
        let generation = *self.round.generation.get_or_insert(letter.generation);
        if letter.generation != generation {
            return Err(ProtocolError::WrongGeneration {
                expected: generation,
                got: letter.generation,
            });
        }
        let from = Address::Cell(self.id);
        let mut send = |to, message| {
            outbox(Letter {
                from,
                to,
                generation,
                message,
            })
        };

        match letter.message {
            Message::Count { edit } if !self.round.told_to_count => {
                self.round.told_to_count = true;
                self.state = edit.unwrap_or(self.state);
                for (neighbour, &direction) in
                    self.neighbours.iter().zip(Direction::ALL.iter().rev())
                {
                    if let Some(neighbour) = *neighbour {
                        // To our northern neighbour, we are the southern one.
                        send(
                            Address::Cell(neighbour),
                            Message::State {
                                direction,
                                state: self.state,
                            },
                        );
                    }
                }
            }
            Message::State { direction, state } if self.round.awaited.contains(direction) => {
                self.round.awaited.remove(direction);
                self.round.tally.add(state);
            }
            Message::Commit if self.has_counted() => {
                let verdict = self.verdict(generation);
                self.state = verdict.state;
                // Not at `Count`: by then, states for the next generation may already be here.
                self.round = Round::new(self.neighbours);
                send(Address::Coordinator, Message::Committed(verdict));
            }
            Message::Commit => return Err(ProtocolError::CommitTooEarly),
            other => return Err(ProtocolError::Unexpected(other)),
        }

        // Either `Count` or a `State` can be the last to arrive.
        if self.has_counted() {
            send(
                Address::Coordinator,
                Message::Counted {
                    tally: self.round.tally,
                },
            );
        }
        Ok(())
    }

    fn has_counted(&self) -> bool {
        self.round.told_to_count && self.round.awaited.is_empty()
    }

    /// What the rule makes of the tally so far.
    pub fn verdict(&self, generation: u64) -> Verdict {
        let by_rule = self.laws.by_rule(self.state, self.round.tally);
        self.laws.overrule(by_rule, self.id.index(), generation)
    }

    /// The neighbours whose `State` has not arrived.
    pub fn waiting_for(&self) -> impl Iterator<Item = (Direction, CellId)> {
        let awaited = Direction::ALL
            .iter()
            .copied()
            .filter(|&direction| self.round.awaited.contains(direction));
        awaited.filter_map(|direction| Some((direction, self.neighbours[direction as usize]?)))
    }

    /// Cell number `id` of `board`.
    pub fn new(id: CellId, board: &Grid, world: &World) -> Cell {
        let size = board.size();
        let at = size.position(id.index());
        let neighbours = std::array::from_fn(|index| {
            let direction = Direction::ALL[index];
            size.neighbour(at, direction, world.edges)
                .map(|at| CellId::new(size.index(at)))
        });
        Cell {
            id,
            state: board.at(at),
            laws: world.laws,
            neighbours,
            round: Round::new(neighbours),
        }
    }
}

impl Round {
    fn new(neighbours: [Option<CellId>; 8]) -> Round {
        let mut awaited = Directions::NONE;
        for &direction in Direction::ALL {
            if neighbours[direction as usize].is_some() {
                awaited.insert(direction);
            }
        }
        Round {
            generation: None,
            told_to_count: false,
            awaited,
            tally: Tally::default(),
        }
    }
}
