//! The marks that show each cell's progress in the message view: a hue, or a small character on a
//! terminal without colour.
//!
//! The hue shows the cell's stage, and the brightness shows if the cell is alive. So live cells always
//! stand out.

use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::colour::has_colour;
use super::game::Game;
use super::messages::CellStage;
use crate::life::{Position, State};
use crate::simulator::engine::Engine;

/// Two shades of a hue, from the terminal's 256 colours. Setting both foreground and background keeps
/// a cell readable in any terminal theme.
#[derive(Clone, Copy)]
pub(super) struct Hue {
    pub bright: Color,
    pub dark: Color,
}

const fn hue(bright: u8, dark: u8) -> Hue {
    Hue {
        bright: Color::Indexed(bright),
        dark: Color::Indexed(dark),
    }
}

const GREY: Hue = hue(231, 234);
const AMBER: Hue = hue(226, 58);
const BLUE: Hue = hue(123, 18);
const GREEN: Hue = hue(120, 22);
const PURPLE: Hue = hue(219, 53);
/// On `barrier-free`, the hue shows the cell's generation, so generations cross the board as visible
/// waves.
const WAVES: [Hue; 3] = [PURPLE, AMBER, BLUE];

pub(super) struct CellMark {
    /// The cell's own state, which may be newer than the last complete board.
    pub state: State,
    pub hue: Hue,
    /// The character that replaces the hue for a dead cell, on a terminal without colour.
    pub small_mark: char,
    /// A more detailed mark, shown only where there is room: at the cursor, and at `Scale::Lines`.
    pub sign: char,
}

pub(super) fn mark(game: &Game, at: Position) -> CellMark {
    let cell = game.progress_of(at);
    let last_digit = |number: u64| char::from(b'0' + (number % 10) as u8);
    let (hue, small_mark, sign) = match cell.stage {
        CellStage::NotTold => (GREY, '·', ' '),
        CellStage::Waiting if game.engine == Engine::BarrierFree => {
            let hue = WAVES[(cell.generation % WAVES.len() as u64) as usize];
            let small_mark = if cell.generation % 2 == 1 { '~' } else { '·' };
            (hue, small_mark, last_digit(cell.generation))
        }
        CellStage::Waiting => (AMBER, '~', '?'),
        CellStage::Counted(tally) => (BLUE, '-', last_digit(tally.live.into())),
        CellStage::Finished => (GREEN, '·', '✓'),
    };
    CellMark {
        state: cell.state,
        hue,
        small_mark,
        sign,
    }
}

pub(super) fn key_to_marks(game: &Game, shows_signs: bool) -> Line<'static> {
    match (has_colour(), game.engine == Engine::BarrierFree) {
        (true, false) => key_to_hues(&[
            (GREY, "not yet told"),
            (AMBER, "waiting"),
            (BLUE, "counted"),
            (GREEN, "committed"),
        ]),
        (true, true) => key_to_hues(&[
            (AMBER, "gen 1, 4…"),
            (BLUE, "2, 5…"),
            (PURPLE, "3, 6…"),
            (GREEN, "done"),
        ]),
        (false, false) if shows_signs => Line::from(
            "No sign: not yet told   ?: waiting for neighbours   3: counted 3   ✓: committed",
        ),
        (false, true) if shows_signs => {
            Line::from("No sign: not yet told   7: working on generation 7, 17, 27…   ✓: done")
        }
        (false, false) => Line::from(
            "██ live   ~ waiting for neighbours   - counted   · not yet told, or committed",
        ),
        (false, true) => {
            Line::from("██ live   ~ in an odd generation   · in an even one, not yet told, or done")
        }
    }
}

fn key_to_hues(hues: &[(Hue, &'static str)]) -> Line<'static> {
    let mut line = Line::from("Live, dead: ");
    for &(hue, meaning) in hues {
        line.push_span(Span::styled("█ ", Style::new().fg(hue.bright).bg(hue.dark)));
        line.push_span(format!(" {meaning}   "));
    }
    line
}
