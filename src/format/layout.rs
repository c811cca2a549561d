//! The layout of a course's file: its fixed text, and where its numbers and its board stand.

use super::pairs::Order;
use super::{Snapshot, pnm, rle};
use crate::life::{Grid, Position, State};

#[derive(Clone)]
pub(crate) struct Layout {
    pub pieces: Vec<Piece>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Piece {
    Text(Vec<u8>),
    Generations,
    Population,
    Grid(GridStyle),
    Pairs(PairStyle),
    /// Every cell, eight to a byte.
    Bits,
    /// A whole file, with these settings.
    Rle(Box<Snapshot>),
}

#[derive(Clone, PartialEq)]
pub(crate) struct GridStyle {
    pub live: Vec<u8>,
    pub dead: Vec<u8>,
    pub between_cells: Vec<u8>,
    pub between_rows: Vec<u8>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct PairStyle {
    pub order: Order,
    pub within: String,
    pub between: String,
}

impl Layout {
    pub fn write(&self, board: &Grid, generations: u64) -> Vec<u8> {
        let mut file = Vec::new();
        for piece in &self.pieces {
            match piece {
                Piece::Text(text) => file.extend(text),
                Piece::Generations => file.extend(generations.to_string().bytes()),
                Piece::Population => file.extend(board.population().to_string().bytes()),
                Piece::Grid(style) => file.extend(style.write(board)),
                Piece::Pairs(style) => file.extend(style.write(board).bytes()),
                Piece::Bits => file.extend(board.rows().flat_map(pnm::pack)),
                Piece::Rle(settings) => {
                    let mut snapshot = Snapshot::clone(settings);
                    snapshot.grid = board.clone();
                    rle::write(&mut file, &snapshot, "").expect("memory takes any write");
                }
            }
        }
        file
    }
}

impl GridStyle {
    fn write(&self, board: &Grid) -> Vec<u8> {
        let cell = |state: &State| match state.is_alive() {
            true => self.live.as_slice(),
            false => self.dead.as_slice(),
        };
        let row = |states: &[State]| {
            let cells: Vec<&[u8]> = states.iter().map(cell).collect();
            cells.join(self.between_cells.as_slice())
        };
        let rows: Vec<Vec<u8>> = board.rows().map(row).collect();
        rows.join(self.between_rows.as_slice())
    }
}

impl PairStyle {
    fn write(&self, board: &Grid) -> String {
        let within = &self.within;
        let pair = |Position { row, column }| match self.order {
            Order::RowFirst => format!("{row}{within}{column}"),
            Order::ColumnFirst => format!("{column}{within}{row}"),
        };
        let pairs: Vec<String> = board.living().map(pair).collect();
        pairs.join(&self.between)
    }
}
