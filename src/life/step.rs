//! A whole generation in the plainest code. Every engine is tested against this reference.

use super::{Direction, Edges, Grid, Named, Position, State, Tally, World};

/// Computes the board of `generation` from `board`, which is the board just before.
pub(crate) fn next_board(board: &Grid, world: &World, generation: u64) -> Grid {
    Grid::from_fn(board.size(), |at| next_state(board, at, world, generation))
}

/// Computes the board of generation `to` from `board`, which is the board of generation `from`.
#[cfg(any(feature = "cli", shuttle))]
pub(crate) fn later_board(board: &Grid, world: &World, from: u64, to: u64) -> Grid {
    (from + 1..=to).fold(board.clone(), |board, generation| {
        next_board(&board, world, generation)
    })
}

pub(crate) fn next_state(board: &Grid, at: Position, world: &World, generation: u64) -> State {
    let tally = tally(board, at, world.edges);
    let by_rule = world.laws.by_rule(board.at(at), tally);
    let cell = board.size().index(at);
    world.laws.overrule(by_rule, cell, generation).state
}

pub(crate) fn tally(board: &Grid, at: Position, edges: Edges) -> Tally {
    let mut tally = Tally::default();
    for &direction in Direction::ALL {
        if let Some(neighbour) = board.size().neighbour(at, direction, edges) {
            tally.add(board.at(neighbour));
        }
    }
    tally
}
