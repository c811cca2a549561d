//! Telling a program that makes its own board, such as a random one, from a program with a race.
//!
//! Both kinds of program can give different answers to one case. But only a program that makes its own
//! board prints many live cells when it is given an almost empty board.

use std::sync::Arc;

use super::case::Case;
use super::probe::Probe;
use super::trial::Trial;
use crate::life::{Grid, Position, State};
use crate::marking::stop::Stop;

/// Fewer live cells than this could come from a mistake in the rule.
const CELLS_THAT_ARE_A_PATTERN: usize = 3;

/// Returns `true` if the board that the program is given makes no difference to its answer.
pub(super) fn is_ignored(trial: &Trial) -> Result<bool, Stop> {
    let has_passed = trial.runs.iter().any(|run| run.printed_the_right_board());
    let wrong = trial.runs.iter().find(|run| run.gave_a_wrong_board());
    let (Some(wrong), false) = (wrong, has_passed) else {
        return Ok(false);
    };
    let full = &wrong.case;
    let bare = Arc::new(with_one_live_cell(full, trial));
    // A program may take its seed from the clock. `full` is run between the two runs of `bare`, so a
    // change of seed makes the two answers to `bare` differ too. The change then cannot be mistaken for
    // an effect of the board.
    let mut answers = Vec::new();
    for case in [&bare, full, &bare] {
        let run = trial.try_once(case, Probe::PLAIN)?;
        match run.map(|run| run.board) {
            Some(Ok(board)) => answers.push(board),
            _ => return Ok(false),
        }
    }
    let by_board = distance(&answers[0], &answers[1]);
    let by_chance = distance(&answers[0], &answers[2]);
    let is_invented = distance(&answers[0], &bare.right) >= CELLS_THAT_ARE_A_PATTERN;
    Ok(is_invented && has_a_pattern(&answers[0]) && by_board <= 2 * by_chance)
}

/// Returns `case` with an almost empty start. One cell is left alive, since some layouts cannot hold an
/// empty board.
fn with_one_live_cell(case: &Case, trial: &Trial) -> Case {
    let mut start = Grid::dead(case.start.size());
    let middle = Position {
        row: start.height() / 2,
        column: start.width() / 2,
    };
    start.set(middle, State::Live);
    Case::spelled_out(start, case.generations, case.threads, trial.course)
}

fn has_a_pattern(board: &Grid) -> bool {
    let dead = board.size().cells() - board.population();
    board.population().min(dead) >= CELLS_THAT_ARE_A_PATTERN
}

/// Returns the number of cells in which two boards differ.
fn distance(one: &Grid, other: &Grid) -> usize {
    match one.size() == other.size() {
        true => one.differences(other).count(),
        false => one.size().cells().max(other.size().cells()),
    }
}
