//! The formats that are read.

use strum::{IntoStaticStr, VariantArray};

/// A format that a [`Reader`](crate::Reader) can read. `docs/formats.md` has the rules of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// Rows of `X` and `O`, in the many spellings that courses use.
    Grid,
    /// The size, the generations, and then the position of each live cell.
    Coordinates,
    /// Run-length encoding, as Golly and LifeWiki use it.
    Rle,
    /// LifeWiki's plain text.
    Cells,
    /// Life 1.05.
    Life105,
    /// Life 1.06.
    Life106,
    /// A black and white image.
    Pbm,
    /// A grey image.
    Pgm,
    /// A colour image that has only black and white.
    Ppm,
    /// The row and column of each live cell. The board's size must also be given.
    Pairs,
}
