//! The built-in patterns.

use super::{Drawing, FormatError, rle};
use crate::life::{Grid, Size};

/// A well-known pattern.
///
/// ```
/// use threadlife::Pattern;
///
/// let blinker = Pattern::find("blinker").unwrap();
/// assert_eq!(blinker.centred_on(3, 3)?.to_string(), "OOO\nXXX\nOOO");
/// assert_eq!(blinker.grid().width(), 20);
/// # Ok::<(), threadlife::FormatError>(())
/// ```
#[derive(Debug)]
pub struct Pattern {
    name: &'static str,
    about: &'static str,
    rle: &'static str,
}

const fn pattern(name: &'static str, about: &'static str, rle: &'static str) -> Pattern {
    Pattern { name, about, rle }
}

#[rustfmt::skip]
const ALL: &[Pattern] = &[
    pattern("block", "still life", "2o$2o!"),
    pattern("beehive", "still life", "b2o$o2bo$b2o!"),
    pattern("blinker", "oscillator, period 2", "3o!"),
    pattern("toad", "oscillator, period 2", "b3o$3o!"),
    pattern("beacon", "oscillator, period 2", "2o$2o$2b2o$2b2o!"),
    pattern("pulsar", "oscillator, period 3",
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$\
         2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!"),
    pattern("pentadecathlon", "oscillator, period 15", "2bo4bo$2ob4ob2o$2bo4bo!"),
    pattern("glider", "spaceship, diagonal", "bo$2bo$3o!"),
    pattern("lwss", "lightweight spaceship", "bo2bo$o$o3bo$4o!"),
    pattern("r-pentomino", "five cells that erupt", "b2o$2o$bo!"),
    pattern("acorn", "seven cells that erupt", "bo$3bo$2o2b3o!"),
    // On a smaller board, diehard reaches the edge and ends in a different way.
    pattern("diehard", "vanishes after 130 generations",
        "x = 8, y = 3, rule = B3/S23:P40,40\n6bo$2o$bo3b3o!"),
    pattern("gosper-gun", "a glider every 30 generations",
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
         2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"),
];

impl Pattern {
    /// Returns the patterns that `threadlife patterns` lists.
    pub fn all() -> &'static [Pattern] {
        ALL
    }

    /// Finds a pattern by its name, in upper or lower case.
    pub fn find(name: &str) -> Option<&'static Pattern> {
        ALL.iter()
            .find(|pattern| pattern.name.eq_ignore_ascii_case(name))
    }

    /// Returns the pattern's name, such as `gosper-gun`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Returns a few words about how the pattern behaves.
    pub fn description(&self) -> &'static str {
        self.about
    }

    /// Returns a board with the pattern in the middle. The board is 20x20, unless the pattern needs
    /// more room.
    pub fn grid(&self) -> Grid {
        let drawing = self.drawing();
        drawing.paint(drawing.size()).expect("the board has room")
    }

    /// Returns a board of the given size, with the pattern in the middle.
    ///
    /// # Errors
    /// Fails if the pattern does not fit, or if no board can have that size.
    pub fn centred_on(&self, width: usize, height: usize) -> Result<Grid, FormatError> {
        self.drawing().paint(Size::new(width, height))
    }

    /// Returns a line of a table, with the pattern's name, size and description.
    #[cfg(feature = "cli")]
    pub(crate) fn summary(&self) -> String {
        let extent = self.drawing().extent.to_string();
        format!("{:<16}{extent:<7}{}", self.name, self.about)
    }

    pub(crate) fn drawing(&self) -> Drawing<'static> {
        rle::parse(self.rle.as_bytes()).expect("the built-in patterns are valid")
    }
}
