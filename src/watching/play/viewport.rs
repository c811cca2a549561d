//! The visible part of the board, its scale, and the conversion of a click to a cell.

use ratatui::layout::Rect;

use super::game::Game;
use crate::life::{Grid, Position, Size};

/// The size of a cell on the screen. A character is about twice as tall as it is wide, so a cell looks
/// square at every scale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Scale {
    /// Four characters by two, with grid lines.
    Lines,
    /// Two characters, with a dot for the grid.
    #[default]
    Dots,
    /// Half a character.
    Halves,
}

impl Scale {
    /// Returns a cell's width in characters, which equals its height in half characters.
    pub fn cell(self) -> usize {
        match self {
            Scale::Lines => 4,
            Scale::Dots => 2,
            Scale::Halves => 1,
        }
    }
}

/// A place on the screen, in characters.
#[derive(Clone, Copy, Default)]
pub(super) struct ScreenPoint {
    pub x: usize,
    pub y: usize,
}

/// The upper or the lower of the two cells that share a character at `Scale::Halves`.
#[derive(Clone, Copy)]
pub(super) enum Half {
    Upper = 0,
    Lower = 1,
}

#[derive(Default)]
pub(super) struct Viewport {
    /// The scale that the player chose. `None` means the largest scale at which the whole board fits.
    chosen: Option<Scale>,
    pub scale: Scale,
    /// The top left visible cell. `shown` is the size of the visible part, and `corner` is that cell's
    /// place on the screen.
    pub origin: Position,
    pub shown: Size,
    pub corner: ScreenPoint,
}

impl Viewport {
    pub fn zoom(&mut self) {
        self.scale = match self.scale {
            Scale::Lines => Scale::Halves,
            Scale::Dots => Scale::Lines,
            Scale::Halves => Scale::Dots,
        };
        self.chosen = Some(self.scale);
    }

    /// Returns the cell under the character at `x` and `y`. A terminal reports only whole characters,
    /// so at `Scale::Halves`, `half` chooses between the character's two cells.
    pub fn cell_at(&self, x: u16, y: u16, half: Half) -> Option<Position> {
        let x = usize::from(x).checked_sub(self.corner.x)?;
        let y = usize::from(y).checked_sub(self.corner.y)?;
        let at = Position {
            row: (2 * y + half as usize) / self.scale.cell(),
            column: x / self.scale.cell(),
        };
        self.shown.contains(at).then_some(Position {
            row: self.origin.row + at.row,
            column: self.origin.column + at.column,
        })
    }

    pub fn remark(&self, board: &Grid) -> String {
        if self.shown == board.size() {
            String::new()
        } else {
            format!("{} shown; arrows scroll", self.shown)
        }
    }

    /// Picks the scale, and scrolls so that the cursor is in view.
    pub fn fit(&mut self, area: Rect, game: &Game, cursor: Position) {
        let board = game.board.size();
        let fits = |scale: &Scale| scale.room(area, board) == board;
        let largest = [Scale::Lines, Scale::Dots].into_iter().find(fits);
        self.scale = match self.chosen.or(largest).unwrap_or(Scale::Halves) {
            // Half a character has no room for a digit.
            Scale::Halves if game.marks_cells() => Scale::Dots,
            scale => scale,
        };
        self.corner = self.scale.corner(area, board);

        let shown = self.scale.room(area, board);
        if shown != self.shown {
            self.shown = shown;
            self.origin.row = cursor.row.saturating_sub(shown.height / 2);
            self.origin.column = cursor.column.saturating_sub(shown.width / 2);
        }
        self.origin.row = scroll(self.origin.row, shown.height, cursor.row, board.height);
        self.origin.column = scroll(self.origin.column, shown.width, cursor.column, board.width);
    }
}

/// Returns the first visible row or column: `first`, moved just far enough to bring `cursor` into
/// view.
fn scroll(first: usize, shown: usize, cursor: usize, side: usize) -> usize {
    let earliest = (cursor + 1).saturating_sub(shown);
    first.max(earliest).min(cursor).min(side - shown)
}

impl Scale {
    /// Returns the screen position of the first cell, leaving room for the row and column numbers.
    fn corner(self, area: Rect, board: Size) -> ScreenPoint {
        let heading = match self {
            Scale::Dots if area.height < 8 => 1,
            Scale::Halves => 1,
            _ => 2,
        };
        let numbers = (board.height - 1).to_string().len() + 1;
        let border = usize::from(self == Scale::Lines);
        ScreenPoint {
            x: usize::from(area.x) + numbers + border,
            y: usize::from(area.y) + heading,
        }
    }

    /// Returns the size of the part of `board` that fits in `area`.
    fn room(self, area: Rect, board: Size) -> Size {
        let corner = self.corner(area, board);
        let columns = usize::from(area.right()).saturating_sub(corner.x) / self.cell();
        let rows = 2 * usize::from(area.bottom()).saturating_sub(corner.y) / self.cell();
        Size::new(board.width.min(columns), board.height.min(rows))
    }
}
