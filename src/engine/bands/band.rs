//! Some rows of a board, one bit for each cell, inside a frame of ghost cells.
//!
//! The frame holds what lies around the band, so the kernel needs no special case for an edge.

use std::ops::Range;

use super::kernel::Kernel;
use crate::life::{Edges, Grid, State};

#[derive(Clone, Copy)]
pub(super) enum Side {
    Top,
    Bottom,
}

#[derive(Clone)]
pub(super) struct Band {
    /// A spare word, a ghost row, the rows, a ghost row and a spare word.
    /// In a row, bit 0 is a ghost, bits 1 to `width` are the cells, and the next bit is a ghost.
    words: Vec<u64>,
    /// Words in a row.
    stride: usize,
    width: usize,
    /// Which rows of the board these are.
    rows: Range<usize>,
    edges: Edges,
}

impl Band {
    pub fn new(width: usize, rows: Range<usize>, edges: Edges) -> Band {
        let stride = (width + 2).div_ceil(64);
        Band {
            words: vec![0; (rows.len() + 2) * stride + 2],
            stride,
            width,
            rows,
            edges,
        }
    }

    /// The numbers of the board's cells that are in this band.
    pub fn cells(&self) -> Range<usize> {
        self.rows.start * self.width..self.rows.end * self.width
    }

    /// The words of the real rows.
    fn body(&self) -> Range<usize> {
        1 + self.stride..self.words.len() - 1 - self.stride
    }

    /// Row 0 is the upper ghost row.
    fn row(&self, row: usize) -> Range<usize> {
        1 + row * self.stride..1 + (row + 1) * self.stride
    }

    fn edge(&self, side: Side) -> Range<usize> {
        match side {
            Side::Top => self.row(1),
            Side::Bottom => self.row(self.rows.len()),
        }
    }

    fn ghost(&self, side: Side) -> Range<usize> {
        match side {
            Side::Top => self.row(0),
            Side::Bottom => self.row(self.rows.len() + 1),
        }
    }

    pub fn edge_row(&self, side: Side) -> &[u64] {
        &self.words[self.edge(side)]
    }

    pub fn ghost_row(&mut self, side: Side) -> &mut [u64] {
        let row = self.ghost(side);
        &mut self.words[row]
    }

    /// For a band that is the whole board, and so on a torus its own neighbour.
    pub fn wrap_rows(&mut self) {
        if self.edges == Edges::Torus {
            self.copy_edge(Side::Top, Side::Bottom);
            self.copy_edge(Side::Bottom, Side::Top);
        }
    }

    fn copy_edge(&mut self, from: Side, to_ghost: Side) {
        let edge = self.edge(from);
        let ghost = self.ghost(to_ghost);
        self.words.copy_within(edge, ghost.start);
    }

    /// One generation. At a border, the ghost row must have been filled.
    pub fn step(&mut self, kernel: &mut Kernel) {
        kernel.step(&mut self.words, self.stride);
        self.mend_ghost_columns();
    }

    /// The kernel treats ghosts and padding as cells too, and leaves nonsense there.
    fn mend_ghost_columns(&mut self) {
        let body = self.body();
        let width = self.width;
        let stride = self.stride;
        let wrap = u64::from(self.edges == Edges::Torus);
        let east_ghost = (width + 1) % 64;
        let cells_of_last_word = (1 << east_ghost) - 1;
        if stride == 1 {
            // The same as below, in a form that vectorises.
            for row in &mut self.words[body] {
                *row = *row & cells_of_last_word & !1
                    | *row >> width & wrap
                    | (*row >> 1 & wrap) << east_ghost;
            }
            return;
        }
        for row in self.words[body].chunks_exact_mut(stride) {
            let first = row[0] >> 1 & wrap;
            let last = row[width / 64] >> (width % 64) & wrap;
            row[0] = row[0] & !1 | last;
            row[stride - 1] = row[stride - 1] & cells_of_last_word | first << east_ghost;
        }
    }

    pub fn pack(&mut self, board: &Grid) {
        let body = self.body();
        let cells = &board.cells()[self.cells()];
        for (words, states) in self.words[body]
            .chunks_exact_mut(self.stride)
            .zip(cells.chunks_exact(self.width))
        {
            words.fill(0);
            for (bit, state) in (1..).zip(states) {
                words[bit / 64] |= u64::from(state.is_alive()) << (bit % 64);
            }
        }
        self.mend_ghost_columns();
    }

    pub fn unpack(&self, board: &mut Grid) {
        let rows = board.cells_mut()[self.cells()].chunks_exact_mut(self.width);
        for (words, states) in self.words[self.body()].chunks_exact(self.stride).zip(rows) {
            for (bit, state) in (1..).zip(states) {
                *state = State::from_alive(words[bit / 64] >> (bit % 64) & 1 == 1);
            }
        }
    }
}
