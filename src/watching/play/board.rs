//! Drawing the board, with its grid and its row and column numbers.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::colour::{coloured, has_colour};
use super::game::Game;
use super::input::Ui;
use super::marks;
use super::viewport::{Scale, Viewport};
use crate::life::{Position, Size, State, Tally};

const CURSOR: Color = Color::Indexed(124);
const FAINT_DOT: Color = Color::Indexed(242);

fn ink(state: State) -> Style {
    coloured(match state {
        State::Dead => Color::DarkGray,
        State::Live => Color::Green,
        State::Cancer => Color::Red,
        State::Macrophage => Color::Cyan,
    })
}

/// Draws as much of the board as fits in `area`, and returns the part of `area` that was used.
pub(super) fn draw(buffer: &mut Buffer, area: Rect, ui: &mut Ui) -> Rect {
    ui.view.fit(area, ui.game, ui.cursor);
    let cursor = (!ui.game.is_running || ui.game.messages.is_open).then_some(ui.cursor);
    let mut painter = Painter {
        buffer,
        area,
        view: &ui.view,
        game: ui.game,
        cursor,
    };
    painter.numbers();
    match ui.view.scale {
        Scale::Lines => {
            painter.grid_lines();
            painter.cells();
        }
        Scale::Dots => painter.cells(),
        Scale::Halves => painter.half_blocks(),
    }
    let right = ui.view.corner.x + ui.view.shown.width * ui.view.scale.cell();
    Rect {
        width: (right as u16 - area.x).min(area.width),
        ..area
    }
}

struct Painter<'a> {
    buffer: &'a mut Buffer,
    area: Rect,
    view: &'a Viewport,
    game: &'a Game,
    cursor: Option<Position>,
}

impl Painter<'_> {
    /// Writes `text` at `x` and `y`, which count characters from the first visible cell. Text that
    /// falls outside `area` is dropped.
    fn put(&mut self, x: isize, y: isize, text: &str, style: Style) {
        let x = self.view.corner.x as isize + x;
        let y = self.view.corner.y as isize + y;
        if let (Ok(x), Ok(y)) = (u16::try_from(x), u16::try_from(y))
            && self.area.contains((x, y).into())
        {
            self.buffer
                .set_stringn(x, y, text, usize::from(self.area.right() - x), style);
        }
    }

    /// Converts a row and column of the view to a position on the board.
    fn position(&self, row: usize, column: usize) -> Position {
        Position {
            row: self.view.origin.row + row,
            column: self.view.origin.column + column,
        }
    }

    /// Returns the state at a row and column of the view, or `State::Dead` outside the view.
    fn state(&self, row: usize, column: usize) -> State {
        let is_shown = self.view.shown.contains(Position { row, column });
        if is_shown {
            self.game.board.at(self.position(row, column))
        } else {
            State::Dead
        }
    }

    fn numbers(&mut self) {
        let &Viewport {
            scale,
            origin,
            shown,
            corner,
            ..
        } = self.view;
        let style = ink(State::Dead);
        let cell = scale.cell();
        let width = (self.game.board.height() - 1).to_string().len();
        for row in (0..shown.height).step_by(if scale == Scale::Halves { 2 } else { 1 }) {
            let x = self.area.x as isize - corner.x as isize;
            let number = format!("{:>width$}", origin.row + row);
            self.put(x, (row * cell / 2) as isize, &number, style);
        }
        let is_long = self.game.board.width() > 1000;
        for (column, number) in (origin.column..origin.column + shown.width).enumerate() {
            let x = (column * cell) as isize;
            match scale {
                Scale::Lines if !is_long || number % 2 == 0 => {
                    self.put(x, -2, &format!("{number:^3}"), style)
                }
                Scale::Halves if number % (if is_long { 10 } else { 5 }) == 0 => {
                    self.put(x, -1, &number.to_string(), style)
                }
                Scale::Dots => {
                    // A column number is written on two lines, with the tens above the units.
                    self.put(x, -1, &(number % 10).to_string(), style);
                    if number >= 10 && (number < 100 || number % 10 == 0) {
                        self.put(x, -2, &(number / 10).to_string(), style);
                    }
                }
                _ => {}
            }
        }
    }

    fn cells(&mut self) {
        let is_large = self.view.scale == Scale::Lines;
        let cell = self.view.scale.cell();
        for Position { row, column } in self.view.shown.positions() {
            let at = self.position(row, column);
            let (x, y) = ((column * cell) as isize, (row * cell / 2) as isize);
            if self.game.messages.is_open {
                self.marked_cell(x, y, at);
                continue;
            }
            let state = self.state(row, column);
            let (mut text, mut style) = match (&self.game.tallies, state) {
                (Some(tallies), _) => self.tally(at, tallies[self.game.board.size().index(at)]),
                (_, State::Dead) => ((if is_large { "  " } else { "· " }).to_owned(), ink(state)),
                (_, State::Live) => ("██".to_owned(), ink(state)),
                _ => (format!("{} ", state.letter()), ink(state).reversed().bold()),
            };
            if is_large {
                text.insert(0, if text.starts_with('█') { '█' } else { ' ' });
            }
            if self.cursor == Some(at) && self.game.tallies.is_none() {
                text = match (is_large, state.is_mutant()) {
                    (true, true) => format!("[{}]", state.letter()),
                    (true, false) => "[ ]".to_owned(),
                    (false, true) => format!("{}]", state.letter()),
                    (false, false) => "[]".to_owned(),
                };
                style = match state.is_alive() {
                    true => ink(state).reversed().bold(),
                    false => Style::new().bold(),
                };
            }
            self.put(x, y, &text, style);
        }
    }

    /// Draws a cell while the message view is open, with a mark for the cell's progress.
    fn marked_cell(&mut self, x: isize, y: isize, at: Position) {
        let is_large = self.view.scale == Scale::Lines;
        let mark = marks::mark(self.game, at);
        let (state, sign) = (mark.state, mark.sign);
        let text = match (self.cursor == Some(at), is_large, state) {
            (true, true, _) => format!("[{sign}]"),
            (true, false, _) => format!(">{sign}"),
            (false, true, State::Dead | State::Live) => format!(" {sign} "),
            (false, true, mutant) => format!("{}{sign} ", mutant.letter()),
            (false, false, State::Dead) if has_colour() => "· ".to_owned(),
            (false, false, State::Dead) => format!("{} ", mark.small_mark),
            (false, false, State::Live) => "██".to_owned(),
            (false, false, mutant) => format!("{} ", mutant.letter()),
        };
        let mut style = match has_colour() {
            true => Style::new().fg(mark.hue.bright).bg(mark.hue.dark),
            false => Style::new(),
        };
        if self.cursor == Some(at) {
            // Red marks the cursor. A live cell keeps its bright background, so that the cell's state
            // stays visible.
            style = match (has_colour(), state.is_alive()) {
                (true, true) => Style::new().fg(CURSOR).bg(mark.hue.bright),
                (true, false) => Style::new().fg(Color::Indexed(231)).bg(CURSOR),
                (false, true) => Style::new().reversed(),
                (false, false) => Style::new(),
            };
            style = style.bold();
        } else if state.is_alive() && text != "██" {
            style = style.reversed();
        } else if state == State::Dead && !is_large {
            style = style.patch(coloured(FAINT_DOT));
        }
        self.put(x, y, &text, style);
    }

    fn tally(&self, at: Position, tally: Tally) -> (String, Style) {
        let state = self.game.board.at(at);
        let fate = self.game.fate(at, tally);
        let (mark, style) = match (state.is_alive(), fate.is_alive()) {
            (false, false) if tally.live == 0 => (' ', ink(State::Dead)),
            (false, false) => (' ', Style::new()),
            (false, true) => ('+', ink(fate).bold()),
            (true, false) => ('-', ink(state).reversed()),
            (true, true) if fate != state => ('!', ink(state).reversed()),
            (true, true) if state.is_mutant() => (state.letter(), ink(state).reversed()),
            (true, true) => (' ', ink(state).reversed()),
        };
        (format!("{}{mark}", tally.live), style)
    }

    /// Draws the grid lines. A line runs through the middle of a character, so a live cell also fills
    /// the nearer half of each line character around the cell.
    fn grid_lines(&mut self) {
        const QUADRANTS: [&str; 16] = [
            "", "▘", "▝", "▀", "▖", "▌", "▞", "▛", "▗", "▚", "▐", "▜", "▄", "▙", "▟", "█",
        ];
        const JOINTS: [[&str; 3]; 3] = [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]];
        let Size { width, height } = self.view.shown;
        let place = |at: usize, last: usize| usize::from(at > 0) + usize::from(at == last);
        for Position { row: y, column: x } in Size::new(4 * width + 1, 2 * height + 1).positions() {
            let line = match (y % 2, x % 4) {
                (0, 0) => JOINTS[place(y, 2 * height)][place(x, 4 * width)],
                (0, _) => "─",
                (_, 0) => "│",
                _ => continue,
            };
            let rows = [y.wrapping_sub(1) / 2, y / 2];
            let columns = [x.wrapping_sub(1) / 4, x / 4];
            let around =
                [0, 1, 2, 3].map(|quadrant| self.state(rows[quadrant / 2], columns[quadrant % 2]));
            let filled: usize = (0..4)
                .map(|quadrant| usize::from(around[quadrant].is_alive()) << quadrant)
                .sum();
            let living = around.into_iter().find(|state| state.is_alive());
            let (text, state) = match living.filter(|_| !self.game.marks_cells()) {
                Some(state) => (QUADRANTS[filled], state),
                None => (line, State::Dead),
            };
            self.put(x as isize - 1, y as isize - 1, text, ink(state));
        }
    }

    fn half_blocks(&mut self) {
        for Position { row: y, column } in
            Size::new(self.view.shown.width, self.view.shown.height.div_ceil(2)).positions()
        {
            let pair = [self.state(2 * y, column), self.state(2 * y + 1, column)];
            let mutant = pair.into_iter().find(|state| state.is_mutant());
            let (text, mut style) = match (mutant, pair.map(State::is_alive)) {
                (Some(mutant), _) => (mutant.letter(), ink(mutant).bold()),
                (_, [false, false]) => ('·', ink(State::Dead)),
                (_, [true, true]) => ('█', ink(State::Live)),
                (_, [true, false]) => ('▀', ink(State::Live)),
                (_, [false, true]) => ('▄', ink(State::Live)),
            };
            let has_cursor = |row| self.cursor == Some(self.position(row, column));
            if has_cursor(2 * y) || has_cursor(2 * y + 1) {
                style = if has_colour() {
                    style.bg(Color::Yellow)
                } else {
                    style.underlined()
                };
            }
            self.put(column as isize, y as isize, &text.to_string(), style);
        }
    }
}
