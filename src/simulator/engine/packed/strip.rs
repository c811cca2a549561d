//! An upright strip of a band, 62 cells wide: one word for each row.
//!
//! Bits 1 to 62 are cells. The bits beside them, and a word above and below, are ghosts: copies of
//! what lies around the strip. So a cell's neighbours are all in three words, and there is no
//! special case for an edge.

use aligned_vec::{AVec, ConstAlign};

pub(in crate::simulator::engine) const CELLS: usize = 62;
/// The number of words in the widest vector, and in a cache line.
pub(in crate::simulator::engine) const LANES: usize = 8;

#[derive(Clone, Copy)]
pub(in crate::simulator::engine) enum Side {
    Top,
    Bottom,
}

/// How many rows of the bands above and below a band keeps, and computes along with its own.
///
/// With each generation one more of them goes stale, from the far side. So with a halo of `n` rows,
/// two workers need to meet only once in `n` generations.
#[derive(Clone, Copy, Default)]
pub(in crate::simulator::engine) struct Halo {
    pub top: usize,
    pub bottom: usize,
}

#[derive(Clone)]
pub(in crate::simulator::engine) struct Strip {
    /// In order: a cache line whose last word is the upper ghost, the rows, the lower ghost, and
    /// padding.
    words: AVec<u64, ConstAlign<64>>,
    /// The number of rows, with the halo.
    height: usize,
    halo: Halo,
}

impl Strip {
    pub fn new(own_rows: usize, halo: Halo) -> Strip {
        let height = halo.top + own_rows + halo.bottom;
        let length = height.next_multiple_of(LANES) + 2 * LANES;
        Strip {
            words: AVec::from_iter(64, std::iter::repeat_n(0, length)),
            height,
            halo,
        }
    }

    /// The strip's own rows, without the halo.
    #[inline(always)]
    pub fn rows(&self) -> &[u64] {
        &self.words[LANES + self.halo.top..LANES + self.height - self.halo.bottom]
    }

    pub fn rows_mut(&mut self) -> &mut [u64] {
        &mut self.words[LANES + self.halo.top..LANES + self.height - self.halo.bottom]
    }

    /// The strip's own rows that the neighbour on that side has in its halo.
    pub fn rows_beside(&self, side: Side) -> &[u64] {
        let rows = self.rows();
        match side {
            Side::Top => &rows[..self.halo.top],
            Side::Bottom => &rows[rows.len() - self.halo.bottom..],
        }
    }

    pub fn halo_mut(&mut self, side: Side) -> &mut [u64] {
        let all = &mut self.words[LANES..][..self.height];
        match side {
            Side::Top => &mut all[..self.halo.top],
            Side::Bottom => &mut all[self.height - self.halo.bottom..],
        }
    }

    /// All the rows, moved by `rows_down`, and enough words after them to fill the last vector.
    #[inline(always)]
    pub fn padded(&self, rows_down: isize) -> &[u64] {
        let first = LANES.wrapping_add_signed(rows_down);
        &self.words[first..][..self.height.next_multiple_of(LANES)]
    }

    #[inline(always)]
    pub fn padded_mut(&mut self) -> &mut [u64] {
        &mut self.words[LANES..][..self.height.next_multiple_of(LANES)]
    }

    #[inline(always)]
    pub fn edge(&self, side: Side) -> u64 {
        match side {
            Side::Top => self.words[LANES],
            Side::Bottom => self.words[LANES + self.height - 1],
        }
    }

    #[inline(always)]
    pub fn set_ghost(&mut self, side: Side, word: u64) {
        match side {
            Side::Top => self.words[LANES - 1] = word,
            Side::Bottom => self.words[LANES + self.height] = word,
        }
    }
}

/// The padding is left out, since its words mean nothing.
impl PartialEq for Strip {
    fn eq(&self, other: &Strip) -> bool {
        self.rows() == other.rows()
    }
}

/// Returns a word in which the bits of that many cells are set.
#[inline(always)]
pub(in crate::simulator::engine) fn mask(cells: usize) -> u64 {
    ((1 << cells) - 1) << 1
}
