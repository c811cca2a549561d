//! The boards that a repair is searched on.

use crate::lab::{DefaultBoard, Experiment};
use crate::language::Program;
use crate::life::chance::{Chance, soup};
use crate::life::{Grid, Size};

const DENSITY: Chance = Chance::of(0.5);
const SEEDS_FOR_A_SOUP: u64 = 100;

/// One of the boards that a repair is searched on.
pub(super) struct RepairBoard {
    pub experiment: Experiment,
    /// The options that give this board.
    pub options: String,
}

/// The lab's own board, and soups with another generation, a row less and a row more.
pub(super) fn trials(own: DefaultBoard, program: &Program) -> Vec<RepairBoard> {
    let DefaultBoard {
        pattern,
        size,
        edges,
        generations,
    } = own;
    let options = |start: String, size: Size, generations| {
        let generations = program
            .has_generations()
            .then(|| format!(" -g {generations}"));
        format!(
            "{start} --size {size} --edges {edges}{}",
            generations.unwrap_or_default()
        )
    };
    if !program.uses_the_board() {
        return vec![RepairBoard {
            experiment: own.experiment(),
            options: String::new(),
        }];
    }
    let mut trials = vec![RepairBoard {
        experiment: own.experiment(),
        options: options(format!("--pattern {pattern}"), size, generations),
    }];
    let more_generations = generations + u64::from(program.has_generations());
    let soups = [
        (size.height - 1, generations),
        (size.height, more_generations),
        (size.height + 1, generations),
    ];
    for (height, generations) in soups.into_iter().filter(|&(height, _)| height > 1) {
        let size = Size::new(size.width, height);
        let with_seed = |seed| Experiment {
            board: soup(size, DENSITY, seed),
            generations,
            ..own.experiment()
        };
        let seed = (1..SEEDS_FOR_A_SOUP)
            .max_by_key(|&seed| liveliness(&with_seed(seed)))
            .unwrap_or_default();
        let start = format!("--random {DENSITY} --seed {seed}");
        trials.push(RepairBoard {
            experiment: with_seed(seed),
            options: options(start, size, generations),
        });
    }
    trials
}

/// A board that dies out or stands still would hide mistakes.
fn liveliness(experiment: &Experiment) -> (bool, bool, usize) {
    let boards = experiment.game().boards;
    let has_no_empty_row = |board: &Grid| {
        board
            .rows()
            .all(|row| row.iter().any(|state| state.is_alive()))
    };
    let changes = boards
        .windows(2)
        .map(|pair| pair[0].differences(&pair[1]).count());
    let stays_alive = boards.iter().all(|board| board.population() > 0);
    (
        stays_alive,
        has_no_empty_row(&boards[0]),
        changes.min().unwrap_or(0),
    )
}
