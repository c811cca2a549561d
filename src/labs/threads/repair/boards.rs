//! The boards that a repair is tried on.
//!
//! A mistake that needs an unlucky schedule shows in a search, and only a small board can be searched. A
//! mistake such as a hard-coded size shows on almost any schedule, but only on another board.

use std::collections::HashSet;

use crate::labs::language::Program;
use crate::labs::{DefaultBoard, Experiment};
use crate::life::chance::{Chance, soup};
use crate::life::{Grid, Size};

const HALF_FULL: Chance = Chance::of(0.5);
/// A repair must also cope with a row that has no live cell.
const SPARSE: Chance = Chance::of(0.2);
const SEEDS_FOR_A_SOUP: u64 = 300;
/// Tall enough for parallel work to stand out, and wide enough that another array is unlikely to equal
/// one of the rows by chance.
const SIZE_FOR_MEASURING: Size = Size::new(12, 8);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Thoroughness {
    /// Every schedule must be searched, or we cannot say that the repair is right.
    WholeSearch,
    /// Every schedule is searched, if the smaller boards have left enough time.
    Search,
    Seeds,
}

pub(super) struct RepairBoard {
    pub experiment: Experiment,
    /// The options that give this board on the command line.
    pub options: String,
    pub thoroughness: Thoroughness,
}

/// Returns the boards to try: first the lab's own board, and then random boards from small to large.
pub(super) fn boards_for(own: DefaultBoard, program: &Program) -> Vec<RepairBoard> {
    use Thoroughness::*;
    let maker = BoardMaker { own, program };
    let start = format!("--pattern {}", own.pattern);
    let mut boards = vec![maker.board(own.experiment(), start, WholeSearch)];
    if !program.uses_the_board() {
        return boards;
    }
    let (Size { width, height }, generations) = (own.size, own.generations);
    let fewer_rows = 2.max(height - 1);
    #[rustfmt::skip]
    let soups = [
        (Search, Size::new(width + 1, fewer_rows), generations + 1, HALF_FULL),
        (Search, Size::new(width,     height + 1), generations,     HALF_FULL),
        (Search, Size::new(width,     height),     generations,     Chance::NEVER),
        (Search, Size::new(width,     height),     generations + 2, HALF_FULL),
        (Search, Size::new(width + 1, height + 1), generations + 1, SPARSE),
        (Search, Size::new(width + 2, height + 2), generations,     HALF_FULL),
        (Search, Size::new(width + 3, height + 3), generations,     HALF_FULL),
        (Search, Size::new(width + 8, height + 4), generations,     HALF_FULL),
        (Seeds,  Size::new(4, 3),                  60,              Chance::ALWAYS),
        (Seeds,  Size::new(5, 7),                  4,               HALF_FULL),
        (Seeds,  Size::new(9, 5),                  3,               SPARSE),
        (Seeds,  Size::new(6, 6),                  7,               HALF_FULL),
        (Seeds,  Size::new(4, 24),                 2,               HALF_FULL),
        (Seeds,  SIZE_FOR_MEASURING,               1,               HALF_FULL),
    ];
    for (thoroughness, size, generations, density) in soups {
        let (experiment, seed) = maker.best_soup(size, generations, density);
        let start = format!("--random {density} --seed {seed}");
        boards.push(maker.board(experiment, start, thoroughness));
    }
    boards
}

/// Returns the board on which a program's work is measured.
pub(super) fn board_for_measuring(own: DefaultBoard, program: &Program) -> Experiment {
    let maker = BoardMaker { own, program };
    maker.best_soup(SIZE_FOR_MEASURING, 1, HALF_FULL).0
}

struct BoardMaker<'a> {
    own: DefaultBoard,
    program: &'a Program,
}

impl BoardMaker<'_> {
    fn board(
        &self,
        experiment: Experiment,
        start: String,
        thoroughness: Thoroughness,
    ) -> RepairBoard {
        let mut options = Vec::new();
        if self.program.uses_the_board() {
            let size = experiment.board.size();
            options.push(format!("{start} --size {size} --edges {}", self.own.edges));
        }
        if self.program.has_generations() {
            options.push(format!("-g {}", experiment.generations));
        }
        RepairBoard {
            experiment,
            options: options.join(" "),
            thoroughness,
        }
    }

    /// Returns the soup that hides the fewest mistakes, and its seed.
    fn best_soup(&self, size: Size, generations: u64, density: Chance) -> (Experiment, u64) {
        let has_generations = self.program.has_generations();
        let template = Experiment {
            generations: if has_generations {
                generations
            } else {
                self.own.generations
            },
            ..self.own.experiment()
        };
        let with_seed = |seed| Experiment {
            board: soup(size, density, seed),
            ..template.clone()
        };
        let merit =
            |&seed: &u64| SoupMerit::of(&with_seed(seed), has_generations, density == SPARSE);
        let is_left_to_chance = density != Chance::NEVER && density != Chance::ALWAYS;
        let seeds = if is_left_to_chance {
            SEEDS_FOR_A_SOUP
        } else {
            1
        };
        let seed = (1..=seeds).max_by_key(merit).unwrap_or_default();
        (with_seed(seed), seed)
    }
}

/// A score for how well a random board exposes mistakes. An earlier field matters more than a later
/// field.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SoupMerit {
    /// A board that dies out or repeats would hide a generation too many or too few.
    different_live_boards: usize,
    has_empty_row_if_sparse: bool,
    /// Rows with equal counts would hide a mix-up of rows, and need no retry of a `compareAndSet`.
    different_counts: usize,
    fewest_changes_in_a_generation: usize,
}

impl SoupMerit {
    fn of(experiment: &Experiment, has_generations: bool, is_sparse: bool) -> SoupMerit {
        let boards = experiment.game().boards;
        let is_new_and_live = |&(number, board): &(usize, &Grid)| {
            has_generations && board.population() > 0 && !boards[..number].contains(board)
        };
        let live_cells_by_row = boards[0]
            .rows()
            .map(|row| row.iter().filter(|state| state.is_alive()).count());
        let mut counts: HashSet<usize> = live_cells_by_row.collect();
        let has_empty_row = counts.remove(&0);
        let changes = boards
            .windows(2)
            .map(|pair| pair[0].differences(&pair[1]).count());
        SoupMerit {
            different_live_boards: boards.iter().enumerate().filter(is_new_and_live).count(),
            has_empty_row_if_sparse: has_empty_row == is_sparse,
            different_counts: counts.len(),
            fewest_changes_in_a_generation: changes.min().unwrap_or(0),
        }
    }
}
