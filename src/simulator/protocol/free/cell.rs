//! A cell that needs no barrier.
//!
//! A neighbour can be one generation ahead of it, but never two: for that it
//! would need this cell's next state. So two tallies are enough.

use std::mem;

use super::{FreeLetter, FreeMessage};
use crate::life::{Direction, Directions, Grid, Laws, State, Tally, World};
use crate::simulator::protocol::cell::Outcome;
use crate::simulator::protocol::{Address, CellId, Neighbour, ProtocolError};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FreeCell {
    id: CellId,
    neighbours: Vec<Neighbour>,
    /// The directions in which the neighbours lie.
    directions: Directions,
    laws: Laws,
    /// `None` between orders.
    order: Option<Order>,
    this_round: FreeRound,
    /// The states from neighbours that are one generation ahead.
    next_round: FreeRound,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Order {
    state: State,
    /// The generation for which the cell is counting.
    generation: u64,
    until: u64,
    /// The cell's state after each generation of this order so far.
    states: Vec<State>,
}

/// The states that a cell has received for one generation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct FreeRound {
    heard: Directions,
    tally: Tally,
}

type FreeOutbox = Vec<FreeLetter>;

impl FreeCell {
    /// Takes one letter, and puts any replies in `out`.
    pub fn handle(&mut self, letter: FreeLetter, out: &mut FreeOutbox) -> Outcome {
        let generation = letter.generation;
        match letter.message {
            FreeMessage::Run { state, until } if self.order.is_none() => {
                let order = Order::new(state, generation, until);
                self.tell_neighbours(&order, out);
                self.order = Some(order);
            }
            FreeMessage::State { direction, state } => {
                self.on_state(generation, direction, state)?
            }
            _ => return Err(ProtocolError::OutOfTurn),
        }
        // The next round may be complete already.
        while self.this_round.heard == self.directions
            && let Some(order) = self.order.take()
        {
            self.order = self.end_generation(order, out);
        }
        Ok(())
    }

    fn on_state(&mut self, got: u64, from: Direction, state: State) -> Outcome {
        // Before our own `Run`, no neighbour can be past the first generation.
        let expected = self.generation().unwrap_or(got);
        let round = match got.checked_sub(expected) {
            Some(0) => &mut self.this_round,
            Some(1) => &mut self.next_round,
            _ => return Err(ProtocolError::WrongGeneration { expected, got }),
        };
        if round.heard.contains(from) || !self.directions.contains(from) {
            return Err(ProtocolError::NotAwaited(from));
        }
        round.heard.insert(from);
        round.tally.add(state);
        Ok(())
    }

    /// Returns the order, unless that was its last generation.
    fn end_generation(&mut self, mut order: Order, out: &mut FreeOutbox) -> Option<Order> {
        let by_rule = self.laws.by_rule(order.state, self.this_round.tally);
        let (number, generation) = (self.id.index(), order.generation);
        order.state = self.laws.overrule(by_rule, number, generation).state;
        order.states.push(order.state);
        self.this_round = mem::take(&mut self.next_round);

        if generation == order.until {
            let states = order.states;
            let done = FreeMessage::Done { states };
            out.push(self.letter(Address::Coordinator, generation, done));
            return None;
        }
        order.generation += 1;
        self.tell_neighbours(&order, out);
        Some(order)
    }

    fn tell_neighbours(&self, order: &Order, out: &mut FreeOutbox) {
        for neighbour in &self.neighbours {
            let message = FreeMessage::State {
                // To our northern neighbour, we are the southern one.
                direction: neighbour.direction.opposite(),
                state: order.state,
            };
            let to = Address::Cell(neighbour.id);
            out.push(self.letter(to, order.generation, message));
        }
    }

    fn letter(&self, to: Address, generation: u64, message: FreeMessage) -> FreeLetter {
        let from = Address::Cell(self.id);
        FreeLetter {
            from,
            to,
            generation,
            message,
        }
    }

    /// Returns the generation for which the cell is counting, or `None` between orders.
    pub fn generation(&self) -> Option<u64> {
        self.order.as_ref().map(|order| order.generation)
    }

    /// The neighbours whose `State` for this generation has not arrived.
    pub fn waiting_for(&self) -> Vec<Neighbour> {
        let mut silent = self.neighbours.clone();
        silent.retain(|it| !self.this_round.heard.contains(it.direction));
        silent
    }

    /// Makes cell number `id`. Only the size of `board` is used.
    pub fn new(id: CellId, board: &Grid, world: &World) -> FreeCell {
        let neighbours = Neighbour::all_around(id, board, world);
        let directions = neighbours.iter().map(|it| it.direction).collect();
        FreeCell {
            id,
            neighbours,
            directions,
            laws: world.laws,
            order: None,
            this_round: FreeRound::default(),
            next_round: FreeRound::default(),
        }
    }
}

impl Order {
    fn new(state: State, generation: u64, until: u64) -> Order {
        let states = Vec::new();
        Order {
            state,
            generation,
            until,
            states,
        }
    }
}
