//! Some rows of a board, one bit for each cell, as strips side by side.

use std::mem;
use std::ops::Range;

use super::bits;
use super::gates::Gates;
use super::strip::{self, CELLS, Halo, LANES, Side, Strip};
use crate::life::{Edges, Grid};

#[derive(Clone)]
pub(in crate::simulator::engine) struct Band {
    /// The strips, from west to east.
    pub strips: Vec<Strip>,
    width: usize,
    /// Which rows of the board these are.
    rows: Range<usize>,
    edges: Edges,
}

impl Band {
    pub fn new(board: &Grid, rows: Range<usize>, halo: Halo, edges: Edges) -> Band {
        let width = board.width();
        let mut band = Band {
            strips: vec![Strip::new(rows.len(), halo); width.div_ceil(CELLS)],
            width,
            rows,
            edges,
        };
        let states = board.cells()[band.cells()].chunks_exact(width);
        for (row, states) in states.enumerate() {
            for (strip, states) in band.strips.iter_mut().zip(states.chunks(CELLS)) {
                strip.rows_mut()[row] = bits::pack(states) << 1;
            }
        }
        for east in 1..band.strips.len() {
            band.join(east - 1, CELLS, east);
        }
        band.wrap_columns();
        band
    }

    pub fn unpack(&self, board: &mut Grid) {
        let states = board.cells_mut()[self.cells()].chunks_exact_mut(self.width);
        for (row, states) in states.enumerate() {
            for (strip, states) in self.strips.iter().zip(states.chunks_mut(CELLS)) {
                bits::unpack(strip.rows()[row] >> 1, states);
            }
        }
    }

    /// The numbers of the board's cells that are in this band.
    pub fn cells(&self) -> Range<usize> {
        self.rows.start * self.width..self.rows.end * self.width
    }

    #[inline(always)]
    pub fn cells_across(&self, strip: usize) -> usize {
        CELLS.min(self.width - strip * CELLS)
    }

    /// The rows that the band on that side needs for its halo.
    pub fn rows_beside(&self, side: Side) -> Vec<u64> {
        let strips = self.strips.iter();
        strips
            .map(|strip| strip.rows_beside(side))
            .collect::<Vec<_>>()
            .concat()
    }

    pub fn fill_halo(&mut self, side: Side, words: &[u64]) {
        let pieces = words.chunks_exact(words.len() / self.strips.len());
        for (strip, piece) in self.strips.iter_mut().zip(pieces) {
            strip.halo_mut(side).copy_from_slice(piece);
        }
    }

    /// On a torus, a band that is the whole board is its own neighbour above and below.
    #[inline(always)]
    pub fn wrap_rows(&mut self) {
        if self.edges == Edges::Torus {
            for strip in &mut self.strips {
                strip.set_ghost(Side::Top, strip.edge(Side::Bottom));
                strip.set_ghost(Side::Bottom, strip.edge(Side::Top));
            }
        }
    }

    /// One generation, in one pass.
    #[inline(always)]
    pub fn step(&mut self, spare: &mut Strip, gates: &impl Gates) {
        match spare.padded(0).len() {
            LANES => self.step_low_strips(gates),
            _ => self.step_strips(spare, gates),
        }
        // Computing the padding has overwritten the lower ghost row, so that row is cleared again.
        for strip in &mut self.strips {
            strip.set_ghost(Side::Bottom, 0);
        }
        self.wrap_columns();
    }

    /// A strip with very few rows fits in the CPU's registers, and so needs no spare strip.
    #[inline(always)]
    fn step_low_strips(&mut self, gates: &impl Gates) {
        let mut west = [0; LANES];
        compute(
            &self.strips[0],
            &mut west,
            strip::mask(self.cells_across(0)),
            gates,
        );
        for number in 1..self.strips.len() {
            let mut new = [0; LANES];
            let cells = strip::mask(self.cells_across(number));
            compute_beside(&mut west, &self.strips[number], &mut new, cells, gates);
            self.strips[number - 1].padded_mut()[..LANES].copy_from_slice(&west);
            west = new;
        }
        let last = self.strips.len() - 1;
        self.strips[last].padded_mut()[..LANES].copy_from_slice(&west);
    }

    /// Each new strip is written to `spare`, and the old one is then spare. So the board needs no
    /// second copy, and twice as much of it stays in the cache.
    #[inline(always)]
    fn step_strips(&mut self, spare: &mut Strip, gates: &impl Gates) {
        for number in 0..self.strips.len() {
            let cells = strip::mask(self.cells_across(number));
            let (done, rest) = self.strips.split_at_mut(number);
            match done.last_mut() {
                Some(west) => compute_beside(
                    west.padded_mut(),
                    &rest[0],
                    spare.padded_mut(),
                    cells,
                    gates,
                ),
                None => compute(&rest[0], spare.padded_mut(), cells, gates),
            }
            mem::swap(&mut rest[0], spare);
        }
    }

    #[inline(always)]
    fn wrap_columns(&mut self) {
        if self.edges == Edges::Torus {
            let last = self.strips.len() - 1;
            self.join(last, self.cells_across(last), 0);
        }
    }

    /// Copies the edge cells of two strips into each other's ghosts. They may be the same strip.
    #[inline(always)]
    fn join(&mut self, west: usize, cells_across_west: usize, east: usize) {
        let Ok([west, east]) = self.strips.get_disjoint_mut([west, east]) else {
            for word in self.strips[west].padded_mut() {
                *word |=
                    east_ghost(*word, cells_across_west) | west_ghost(*word, cells_across_west);
            }
            return;
        };
        for (west, east) in west.padded_mut().iter_mut().zip(east.padded_mut()) {
            *west |= east_ghost(*east, cells_across_west);
            *east |= west_ghost(*west, cells_across_west);
        }
    }
}

impl PartialEq for Band {
    fn eq(&self, other: &Band) -> bool {
        self.strips == other.strips
    }
}

// These loops have no branch, so the compiler turns them into vector instructions.

#[inline(always)]
fn compute(old: &Strip, new: &mut [u64], cells: u64, gates: &impl Gates) {
    let [above, level, below] = three_rows(old, new.len());
    for row in 0..new.len() {
        new[row] = gates.next(above[row], level[row], below[row]) & cells;
    }
}

/// Like `compute`. The strip `west` has already been computed, and the two strips swap ghosts on the
/// way.
#[inline(always)]
fn compute_beside(west: &mut [u64], old: &Strip, new: &mut [u64], cells: u64, gates: &impl Gates) {
    let [above, level, below] = three_rows(old, new.len());
    let west = &mut west[..new.len()];
    for row in 0..new.len() {
        let next = gates.next(above[row], level[row], below[row]) & cells;
        new[row] = next | west_ghost(west[row], CELLS);
        west[row] |= east_ghost(next, CELLS);
    }
}

/// The three slices have one length, so that the loops need no bounds checks.
#[inline(always)]
fn three_rows(strip: &Strip, length: usize) -> [&[u64]; 3] {
    [
        &strip.padded(-1)[..length],
        &strip.padded(0)[..length],
        &strip.padded(1)[..length],
    ]
}

/// Returns the first cell of the strip to the east, moved to just past this strip's last cell.
#[inline(always)]
fn east_ghost(east: u64, cells_across: usize) -> u64 {
    (east & 2) << cells_across
}

/// Returns the last cell of the strip to the west, moved to just before this strip's first cell.
#[inline(always)]
fn west_ghost(west: u64, cells_across_west: usize) -> u64 {
    west >> cells_across_west & 1
}
