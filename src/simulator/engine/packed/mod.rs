//! A board with one bit for each cell, for the `bands` engine. It can be counted and compared without
//! being unpacked.

pub(super) mod band;
mod bits;
pub(super) mod gates;
pub(super) mod strip;

use std::sync::Arc;

use multiversion::multiversion;

use self::band::Band;
use self::strip::{CELLS, Halo, LANES};
#[cfg(feature = "cli")]
use crate::life::Census;
use crate::life::chance::{Purpose, hash};
use crate::life::{Edges, Grid, Size};

#[derive(Clone, PartialEq)]
pub(crate) struct PackedBoard {
    /// The bands, from the top down.
    pub(super) bands: Vec<Band>,
    /// The depth of the halo at each border between two bands.
    pub(super) halo_rows: usize,
    /// The size of the board as the bands hold it, which is after any transposing.
    size: Size,
    /// A board is turned on its side if it then takes far fewer words.
    is_transposed: bool,
    edges: Edges,
    /// Random words for the fingerprint: one for each row of a band, up to a limit.
    keys: Arc<[u64]>,
}

const DEEPEST_HALO: usize = 32;
const MOST_KEYS: usize = 1024;

impl PackedBoard {
    /// Packs `board` into at most that many bands.
    pub(super) fn new(board: &Grid, edges: Edges, bands: usize) -> PackedBoard {
        let words = |width: usize, height: usize| width.div_ceil(CELLS) * (height + 2 * LANES);
        let (width, height) = (board.width(), board.height());
        let is_transposed = 3 * words(height, width) < 2 * words(width, height);
        let turned = is_transposed.then(|| board.transposed());
        let board = turned.as_ref().unwrap_or(board);

        let bands = bands.min(board.height());
        let first_row = |number: usize| number * board.height() / bands;
        // The halos add at most an eighth to the work.
        let halo_rows = (board.height() / bands / 16).clamp(1, DEEPEST_HALO);
        let halo_unless =
            |is_at_the_edge: bool| match bands == 1 || (is_at_the_edge && edges == Edges::Dead) {
                true => 0,
                false => halo_rows,
            };
        let band = |number| {
            let top = halo_unless(number == 0);
            let bottom = halo_unless(number + 1 == bands);
            let rows = first_row(number)..first_row(number + 1);
            Band::new(board, rows, Halo { top, bottom }, edges)
        };
        let key = |row| hash(0, Purpose::Digest, 0, row as u64);
        PackedBoard {
            bands: (0..bands).map(band).collect(),
            halo_rows,
            size: board.size(),
            is_transposed,
            edges,
            keys: (0..board.height().min(MOST_KEYS)).map(key).collect(),
        }
    }

    /// Packs another board of the same size into bands of the same shape.
    pub fn with(&self, board: &Grid) -> PackedBoard {
        PackedBoard::new(board, self.edges, self.bands.len())
    }

    pub fn grid(&self) -> Grid {
        let mut board = Grid::dead(self.size);
        for band in &self.bands {
            band.unpack(&mut board);
        }
        match self.is_transposed {
            true => board.transposed(),
            false => board,
        }
    }

    /// Each strip's rows, and the bits of them that are cells.
    fn strips(&self) -> impl Iterator<Item = (&[u64], u64)> {
        self.bands.iter().flat_map(|band| {
            let strips = band.strips.iter().enumerate();
            strips.map(|(number, it)| (it.rows(), strip::mask(band.cells_across(number))))
        })
    }

    pub fn is_empty(&self) -> bool {
        // The rows are tested in pieces, so that the compiler can use vector instructions on each
        // piece.
        let mut pieces = self.strips().flat_map(|(rows, _)| rows.chunks(8 * LANES));
        pieces.all(|piece| piece.iter().fold(0, |any, word| any | word) == 0)
    }

    pub fn fingerprint(&self) -> u64 {
        let pieces = self
            .strips()
            .flat_map(|(rows, _)| rows.chunks(self.keys.len()));
        pieces.fold(0, |so_far, rows| {
            hash(so_far, Purpose::Digest, 0, keyed_sum(rows, &self.keys))
        })
    }

    /// `before` must have bands of the same shape.
    #[cfg(feature = "cli")]
    pub fn census(&self, before: &PackedBoard) -> Census {
        let mut census = Census::default();
        for ((now, cells), (before, _)) in self.strips().zip(before.strips()) {
            count_strip(now, before, cells, &mut census);
        }
        census
    }
}

/// The NH hash, whose multiplications of half words suit vectors.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn keyed_sum(rows: &[u64], keys: &[u64]) -> u64 {
    let mut sum = 0_u64;
    for (word, key) in rows.iter().zip(keys) {
        let keyed = word ^ key;
        sum = sum.wrapping_add((keyed >> 32) * (keyed & 0xffff_ffff));
    }
    sum
}

#[cfg(feature = "cli")]
#[multiversion(targets("x86_64+avx512f+avx512vpopcntdq", "x86_64+avx2+popcnt"))]
fn count_strip(now: &[u64], before: &[u64], cells: u64, census: &mut Census) {
    let mut sum = *census;
    for (now, before) in now.iter().zip(before) {
        sum.population += (now & cells).count_ones() as usize;
        sum.births += (now & !before & cells).count_ones() as usize;
        sum.deaths += (before & !now & cells).count_ones() as usize;
    }
    *census = sum;
}
