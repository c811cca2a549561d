//! The contents of a board file.

use crate::life::{Edges, Grid, Rule, World};

/// A board, with the settings that are needed to continue its game. Reading a file gives a `Snapshot`.
///
/// ```
/// use threadlife::{Reader, Simulation};
///
/// let start = Reader::new().parse("x = 3, y = 1, rule = B3/S23:T5,5\n3o!")?;
/// let mut life = Simulation::resume(start).start()?;
/// life.advance(1)?;
///
/// let mut rle = Vec::new();
/// life.snapshot().write_rle(&mut rle)?;
/// let expected = "#CXRLE Pos=0,-1 Gen=1\nx = 1, y = 3, rule = B3/S23:T5,5\no$o$o!\n";
/// assert_eq!(String::from_utf8(rle)?, expected);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Snapshot {
    /// The board.
    pub grid: Grid,
    /// The rule. This is Conway's rule if the file names no rule.
    pub rule: Rule,
    /// The edges. They are dead if the file does not name them.
    pub edges: Edges,
    /// The generation that this board belongs to.
    pub generation: u64,
    /// The number of generations that a course's file asks for. RLE does not store this number.
    pub generations_to_run: Option<u64>,
}

impl Snapshot {
    /// Returns `grid` as generation 0, with Conway's rule and dead edges.
    pub fn new(grid: Grid) -> Snapshot {
        Snapshot::of(grid, &World::default(), 0)
    }

    pub(crate) fn of(grid: Grid, world: &World, generation: u64) -> Snapshot {
        Snapshot {
            grid,
            rule: world.laws.rule,
            edges: world.edges,
            generation,
            generations_to_run: None,
        }
    }
}
