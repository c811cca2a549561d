//! A file's text, with blanks where its board and its count stand.

use std::ops::Range;

use crate::format::{Snapshot, pnm, rle};
use crate::life::{Grid, Position};

/// A stretch of the text.
pub(super) type Place = Range<usize>;

#[derive(Clone)]
pub(super) enum Blank {
    /// The cell of this number.
    Cell(usize),
    Count,
    Population,
    /// The row and the column of each live cell.
    Pairs {
        within: Vec<u8>,
        between: Vec<u8>,
    },
    /// Every cell, eight to a byte.
    Bits,
    /// A whole file, with these settings.
    Rle(Box<Snapshot>),
}

pub(super) struct Form {
    text: Vec<u8>,
    /// In the order of the text.
    blanks: Vec<(Place, Blank)>,
    live: Vec<u8>,
    dead: Vec<u8>,
}

impl Form {
    pub fn new(text: &[u8], blanks: impl IntoIterator<Item = (Place, Blank)>) -> Form {
        let mut blanks = Vec::from_iter(blanks);
        blanks.sort_by_key(|(place, _)| place.start);
        Form {
            text: text.to_vec(),
            blanks,
            live: Vec::new(),
            dead: Vec::new(),
        }
    }

    /// Sets what goes in a `Blank::Cell`.
    pub fn spelled(self, live: Vec<u8>, dead: Vec<u8>) -> Form {
        Form { live, dead, ..self }
    }

    pub fn has(&self, is_wanted: impl Fn(&Blank) -> bool) -> bool {
        self.blanks.iter().any(|(_, blank)| is_wanted(blank))
    }

    /// Of those above the board.
    pub fn count_is_only_number(&self) -> bool {
        let Some((place, Blank::Count)) = self.blanks.first() else {
            return false;
        };
        !self.text[..place.start].iter().any(u8::is_ascii_digit)
    }

    pub fn remove_count(&mut self) {
        self.blanks
            .retain(|(_, blank)| !matches!(blank, Blank::Count));
    }

    pub fn fill(&self, board: &Grid, count: u64) -> Vec<u8> {
        let mut file = Vec::new();
        let mut copied = 0;
        for (place, blank) in &self.blanks {
            file.extend(&self.text[copied..place.start]);
            copied = place.end;
            match blank {
                Blank::Cell(number) if board.cells()[*number].is_alive() => file.extend(&self.live),
                Blank::Cell(_) => file.extend(&self.dead),
                Blank::Count => file.extend(digits(count)),
                Blank::Population => file.extend(digits(board.population())),
                Blank::Pairs { within, between } => file.extend(pairs(board, within, between)),
                Blank::Bits => file.extend(board.rows().flat_map(pnm::pack)),
                Blank::Rle(settings) => {
                    let mut snapshot = Snapshot::clone(settings);
                    snapshot.grid = board.clone();
                    rle::write(&mut file, &snapshot, "").expect("memory takes any write");
                }
            }
        }
        file.extend(&self.text[copied..]);
        file
    }
}

fn pairs(board: &Grid, within: &[u8], between: &[u8]) -> Vec<u8> {
    let pair = |at: Position| [digits(at.row), digits(at.column)].join(within);
    let pairs: Vec<Vec<u8>> = board.living().map(pair).collect();
    pairs.join(between)
}

fn digits(number: impl ToString) -> Vec<u8> {
    number.to_string().into_bytes()
}
