//! Which part of the board is on the screen, at what scale, and the way back from a click to a cell.

use ratatui::layout::Rect;

use crate::life::{Grid, Position, Size};

/// A character is about twice as tall as it is wide, so each of these makes a cell square.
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
    /// Characters across for a cell, and half characters down.
    pub fn cell(self) -> (usize, usize) {
        [(4, 4), (2, 2), (1, 1)][self as usize]
    }
}

/// Of a character that shows two cells.
#[derive(Clone, Copy)]
pub(super) enum Half {
    Upper = 0,
    Lower = 1,
}

#[derive(Default)]
pub(super) struct Viewport {
    /// `None` takes the largest at which the whole board fits.
    chosen: Option<Scale>,
    pub scale: Scale,
    /// The first cell shown, how many are, and where on the screen they start.
    pub origin: Position,
    pub shown: Size,
    pub corner: (usize, usize),
}

impl Viewport {
    pub fn zoom(&mut self) {
        self.scale = [Scale::Halves, Scale::Lines, Scale::Dots][self.scale as usize];
        self.chosen = Some(self.scale);
    }

    /// A terminal reports whole characters, so among half blocks `half` picks one.
    pub fn cell_at(&self, x: u16, y: u16, half: Half) -> Option<Position> {
        let (across, down) = self.scale.cell();
        let (x, y) = (
            usize::from(x).checked_sub(self.corner.0)?,
            usize::from(y).checked_sub(self.corner.1)?,
        );
        let at = Position {
            row: (2 * y + half as usize) / down,
            column: x / across,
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
    pub fn fit(&mut self, area: Rect, board: Size, cursor: Position, needs_digits: bool) {
        let corner = |scale: Scale| {
            let heading = match scale {
                Scale::Dots if area.height < 8 => 1,
                Scale::Halves => 1,
                _ => 2,
            };
            (
                usize::from(area.x)
                    + (board.height - 1).to_string().len()
                    + 1
                    + usize::from(scale == Scale::Lines),
                usize::from(area.y) + heading,
            )
        };
        let room = |scale: Scale| {
            let ((x, y), (across, down)) = (corner(scale), scale.cell());
            let (width, height) = (
                usize::from(area.right()).saturating_sub(x),
                usize::from(area.bottom()).saturating_sub(y),
            );
            Size::new(
                board.width.min(width / across),
                board.height.min(2 * height / down),
            )
        };
        let largest = [Scale::Lines, Scale::Dots]
            .into_iter()
            .find(|&scale| room(scale) == board);
        self.scale = match self.chosen.or(largest).unwrap_or(Scale::Halves) {
            Scale::Halves if needs_digits => Scale::Dots,
            scale => scale,
        };
        let is_new = std::mem::replace(&mut self.shown, room(self.scale)) != self.shown;
        self.corner = corner(self.scale);
        let scroll = |first: usize, shown: usize, cursor: usize, side: usize| {
            let first = if is_new {
                cursor.saturating_sub(shown / 2)
            } else {
                first
            };
            first
                .max((cursor + 1).saturating_sub(shown))
                .min(cursor)
                .min(side - shown)
        };
        self.origin = Position {
            row: scroll(self.origin.row, self.shown.height, cursor.row, board.height),
            column: scroll(
                self.origin.column,
                self.shown.width,
                cursor.column,
                board.width,
            ),
        };
    }
}
