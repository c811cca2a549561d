//! The mark beside each cell, which says how far it has come.

use ratatui::style::{Color, Style};

use super::playback::CellStage;
use crate::engine::Engine;
use crate::life::{Position, State};
use crate::play::board::coloured;
use crate::play::game::Game;

/// Neighbouring generations differ in colour, so that the waves stand out.
const WAVES: [Color; 5] = [
    Color::Yellow,
    Color::Cyan,
    Color::Magenta,
    Color::LightBlue,
    Color::LightRed,
];

pub(in crate::play) struct CellMark {
    /// The cell's own state, which may be ahead of the last whole board.
    pub state: State,
    /// `None` for a cell that has not been told to begin.
    pub sign: Option<(char, Style)>,
}

pub(in crate::play) fn mark(game: &Game, at: Position) -> CellMark {
    let cell = game.progress_of(at);
    let last_digit = |number: u64| char::from(b'0' + (number % 10) as u8);
    let sign = match cell.stage {
        CellStage::NotTold => None,
        CellStage::Waiting if game.engine == Engine::BarrierFree => {
            let colour = WAVES[(cell.generation % WAVES.len() as u64) as usize];
            Some((last_digit(cell.generation), coloured(colour)))
        }
        CellStage::Waiting => Some(('?', coloured(Color::Yellow).bold())),
        CellStage::Counted(tally) => Some((last_digit(tally.live.into()), coloured(Color::Cyan))),
        CellStage::Finished => Some(('✓', coloured(Color::Blue))),
    };
    CellMark {
        state: cell.state,
        sign,
    }
}

pub(in crate::play) fn key_to_marks(game: &Game) -> &'static str {
    match game.engine {
        Engine::BarrierFree => {
            "No mark: not yet told   7: in generation 7, 17, 27...   ✓: done with its order"
        }
        _ => "No mark: not yet told   ?: waiting for neighbours   3: counted 3   ✓: committed",
    }
}
