//! The ways to read an answer, and the choice of one way for all of a program's answers.

use std::fmt;
use std::mem::discriminant;

use super::Answer;
use crate::format::syntax::pairs::PairOrder;
use crate::life::{Grid, Size, State};
use crate::words::as_text;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    /// A grid whose marks say which cells live.
    Usual,
    /// A grid of two marks. The string is the mark that means live.
    Live(String),
    Blanks(Spacing),
    /// A list of live cells, whose rows and columns are counted from `first`.
    Pairs {
        order: PairOrder,
        first: usize,
    },
}

/// The spacing of the cells in a board that is drawn with blanks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spacing {
    /// The distance in characters from one cell to the next.
    pub pitch: usize,
    /// The number of blanks before the first cell.
    pub margin: usize,
    /// The number of empty lines below the board.
    pub lines_below: usize,
}

/// The board that one reading gives.
#[derive(Clone)]
pub(super) struct Candidate {
    pub reading: Reading,
    pub grid: Grid,
    /// The reason to doubt that this is a board at all. A doubtful board counts only if it is right.
    pub doubt: Option<String>,
}

impl Candidate {
    pub fn new(reading: Reading, grid: Grid) -> Candidate {
        Candidate {
            reading,
            grid,
            doubt: None,
        }
    }

    pub fn is_sure_grid(&self, expected: Size) -> bool {
        let is_grid = matches!(self.reading, Reading::Usual | Reading::Live(_));
        is_grid && self.doubt.is_none() && self.grid.size() == expected
    }

    pub fn is_drawn(&self) -> bool {
        matches!(self.reading, Reading::Blanks(_))
    }
}

impl Answer {
    pub fn likeliest_reading(&self) -> &Reading {
        &self.candidates[0].reading
    }

    /// Returns the last board, as `reading` gives it. The error says why the answer is unreadable.
    pub fn board(&self, reading: &Reading, right: &Grid) -> Result<Grid, String> {
        if let (Reading::Live(live), Some(mark)) = (reading, &self.only_mark) {
            let size = self.candidates[0].grid.size();
            return Ok(Grid::from_fn(size, |_| State::from_alive(mark == live)));
        }
        let all = self.candidates.iter();
        let fitting = all.clone().filter(|it| it.reading == *reading);
        let mut kinds = all.map(|it| discriminant(&it.reading));
        let candidate = match fitting.min_by_key(|it| distance(&it.grid, right)) {
            Some(candidate) => candidate,
            None if kinds.any(|kind| kind == discriminant(reading)) => {
                return Err(format!("it cannot be read {reading}, as the others are"));
            }
            // An empty or a full board can look like a different kind of answer, so use its likeliest
            // reading.
            None => &self.candidates[0],
        };
        match &candidate.doubt {
            Some(doubt) if candidate.grid != *right => Err(doubt.clone()),
            _ => Ok(candidate.grid.clone()),
        }
    }
}

impl Reading {
    /// Chooses one reading for all the `answers`, each of which comes with its right board. The
    /// likeliest reading wins, unless another reading gives fewer than half as many wrong cells.
    pub fn choose(answers: &[(&Answer, &Grid)]) -> Reading {
        let mut all: Vec<&Reading> = Vec::new();
        for candidate in answers.iter().flat_map(|(answer, _)| &answer.candidates) {
            if !all.contains(&&candidate.reading) {
                all.push(&candidate.reading);
            }
        }
        let votes = |reading: &&Reading| {
            let firsts = answers.iter().map(|(answer, _)| &answer.candidates[0]);
            let sure = firsts.filter(|first| first.doubt.is_none());
            sure.filter(|first| first.reading == **reading).count()
        };
        let wrong_cells = |reading: &&Reading| -> usize {
            let of_one = |&(answer, right): &(&Answer, &Grid)| match answer.board(reading, right) {
                Ok(board) => distance(&board, right),
                Err(_) => right.size().cells(),
            };
            answers.iter().map(of_one).sum()
        };
        let likeliest = all.iter().copied().rev().max_by_key(votes);
        let nearest = all.iter().copied().min_by_key(wrong_cells);
        let (Some(likeliest), Some(nearest)) = (likeliest, nearest) else {
            return Reading::Usual;
        };
        // A few stray pairs make a nearly empty board, which is near to any sparse board. So the
        // nearest reading must also be close, compared with the number of live cells.
        let population: usize = answers.iter().map(|(_, right)| right.population()).sum();
        let least = wrong_cells(&nearest);
        let is_like_it = least == 0 || least < population / 2;
        match is_like_it && least < wrong_cells(&likeliest).div_ceil(2) {
            true => nearest.clone(),
            false => likeliest.clone(),
        }
    }
}

fn distance(grid: &Grid, right: &Grid) -> usize {
    match grid.size() == right.size() {
        true => grid.differences(right).count(),
        false => right.size().cells(),
    }
}

/// The text follows the word "read", as in "it was read as a grid".
impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reading::Usual => write!(f, "as a grid"),
            Reading::Live(mark) => write!(f, "with '{}' for live", as_text(mark)),
            Reading::Blanks(_) => write!(f, "with blanks for dead cells"),
            Reading::Pairs { order, first } => match order {
                PairOrder::RowFirst => write!(f, "as row,column from {first}"),
                PairOrder::ColumnFirst => write!(f, "as column,row from {first}"),
            },
        }
    }
}
