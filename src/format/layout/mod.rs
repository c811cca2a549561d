//! The layout of a course's file: its fixed text, and where its numbers and its board stand.

mod parse;
mod read;
#[cfg(test)]
mod tests;

pub(crate) use self::parse::unescaped;
use strum::{IntoStaticStr, VariantArray};

use super::syntax::pairs::PairOrder;
use super::{Snapshot, pnm, rle};
use crate::life::{Grid, Position, State};

#[derive(Clone)]
pub(crate) struct FileLayout {
    pub pieces: Vec<Piece>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Piece {
    Text(Vec<u8>),
    Number(Number),
    Grid(GridStyle),
    Pairs(PairStyle),
    /// Every cell as one bit, as in a binary PBM.
    Bits,
    /// A whole RLE file, with the settings of this snapshot.
    Rle(Box<Snapshot>),
}

#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Number {
    Rows,
    Columns,
    Generations,
    Threads,
    Population,
}

/// The inputs that a program is given.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub board: &'a Grid,
    pub generations: u64,
    pub threads: usize,
}

impl Task<'_> {
    pub fn value(&self, number: Number) -> u64 {
        match number {
            Number::Rows => self.board.height() as u64,
            Number::Columns => self.board.width() as u64,
            Number::Generations => self.generations,
            Number::Threads => self.threads as u64,
            Number::Population => self.board.population() as u64,
        }
    }
}

impl Piece {
    pub fn is_body(&self) -> bool {
        !matches!(self, Piece::Text(_) | Piece::Number(_))
    }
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
    pub order: PairOrder,
    /// The text before the first number, between the two numbers, and after the second number.
    pub around: [String; 3],
    pub between: String,
}

impl FileLayout {
    /// Returns `true` if a file in this layout contains `number`.
    pub fn tells(&self, number: Number) -> bool {
        let is_side = matches!(number, Number::Rows | Number::Columns);
        let tells = |piece: &Piece| match piece {
            Piece::Rle(_) => is_side,
            other => *other == Piece::Number(number),
        };
        self.pieces.iter().any(tells)
    }

    pub fn write(&self, task: Task) -> Vec<u8> {
        let board = task.board;
        let mut file = Vec::new();
        for piece in &self.pieces {
            match piece {
                Piece::Text(text) => file.extend(text),
                Piece::Number(number) => file.extend(task.value(*number).to_string().bytes()),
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
        let [before, within, after] = &self.around;
        let pair = |Position { row, column }| match self.order {
            PairOrder::RowFirst => format!("{before}{row}{within}{column}{after}"),
            PairOrder::ColumnFirst => format!("{before}{column}{within}{row}{after}"),
        };
        let pairs: Vec<String> = board.living().map(pair).collect();
        pairs.join(&self.between)
    }
}
