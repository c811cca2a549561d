//! Making starting boards in which every neighbour of every corner matters.
//!
//! A corner is where a program most often takes the wrong cell for a neighbour, and a random board shows
//! that mistake only now and then. So we list each such mistake, and change cells until the mistake
//! shows.

use super::area::Area;
use crate::life::{Direction, Edges, Grid, Named, Position, Size, State, World, step};

/// A mistake in which a program counts the cell `instead` in place of one `neighbour` of a `corner`.
/// `None` stands for no cell.
#[derive(Clone, Copy)]
struct CornerMistake {
    corner: Position,
    neighbour: Option<Position>,
    instead: Option<Position>,
}

/// The mistakes that no starting board so far would show.
pub(super) struct Unseen {
    world: World,
    mistakes: Vec<CornerMistake>,
    /// The cells that are within two of a corner.
    cells: Vec<Position>,
}

impl Unseen {
    pub fn all(size: Size, world: World) -> Unseen {
        let is_near = |&at: &Position| Area::Corners.contains(size, at);
        let cells: Vec<Position> = size.positions().filter(is_near).collect();
        let is_corner = |at: &&Position| {
            [0, size.height - 1].contains(&at.row) && [0, size.width - 1].contains(&at.column)
        };
        let mut mistakes = Vec::new();
        for &corner in cells.iter().filter(is_corner) {
            for &direction in Direction::ALL {
                let neighbour = size.neighbour(corner, direction, world.edges);
                let mut others = vec![None, size.neighbour(corner, direction, Edges::Torus)];
                if world.edges == Edges::Torus {
                    others.extend(cells.iter().copied().map(Some));
                }
                others.retain(|&other| other != neighbour);
                mistakes.extend(others.into_iter().map(|instead| CornerMistake {
                    corner,
                    neighbour,
                    instead,
                }));
            }
        }
        Unseen {
            world,
            mistakes,
            cells,
        }
    }

    /// Flips the cells near the corners of `start`, one at a time, for as long as a flip makes more
    /// mistakes show.
    pub fn improve(&self, start: &mut Grid) {
        let mut best = self.count_shown(start);
        let mut has_gained = true;
        while has_gained {
            has_gained = false;
            for &at in &self.cells {
                let was = start.at(at);
                start.set(at, State::from_alive(!was.is_alive()));
                let shown = self.count_shown(start);
                if shown > best {
                    best = shown;
                    has_gained = true;
                } else {
                    start.set(at, was);
                }
            }
        }
    }

    pub fn count_shown(&self, start: &Grid) -> usize {
        let shown = self
            .mistakes
            .iter()
            .filter(|mistake| mistake.shows(start, &self.world));
        shown.count()
    }

    pub fn cross_off(&mut self, start: &Grid) {
        self.mistakes
            .retain(|mistake| !mistake.shows(start, &self.world));
    }
}

impl CornerMistake {
    fn shows(&self, start: &Grid, world: &World) -> bool {
        let count_of =
            |at: Option<Position>| u8::from(at.is_some_and(|at| start.at(at).is_alive()));
        let (lost, gained) = (count_of(self.neighbour), count_of(self.instead));
        if lost == gained {
            return false;
        }
        let right = step::tally(start, self.corner, world.edges).live;
        let lives = |count| world.laws.rule.apply(start.at(self.corner), count).lives();
        lives(right) != lives(right + gained - lost)
    }
}
