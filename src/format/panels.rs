//! Boards side by side, with their differences marked in plain characters.

use std::ops::Range;

use crate::life::{Grid, Position, Size, State};

const LINE_WIDTH: usize = 80;
const MOST_ROWS: usize = 30;
const GAP: &str = "   ";

pub struct Panel<'a> {
    title: String,
    mark: Box<dyn Fn(Position) -> char + 'a>,
}

impl<'a> Panel<'a> {
    pub const LEGEND: &'static str =
        "X live   . dead   + live, but should be dead   - dead, but should be live";

    pub fn new(title: impl Into<String>, mark: impl Fn(Position) -> char + 'a) -> Panel<'a> {
        Panel {
            title: title.into(),
            mark: Box::new(mark),
        }
    }

    pub fn board(title: impl Into<String>, board: &'a Grid) -> Panel<'a> {
        Panel::new(title, |at| {
            if board.at(at).is_alive() {
                board.at(at).letter()
            } else {
                '.'
            }
        })
    }

    /// `board`, with the cells in which it differs from `right` marked.
    pub fn marked(title: impl Into<String>, board: &'a Grid, right: &'a Grid) -> Panel<'a> {
        Panel::new(title, |at| match board.at(at) {
            State::Dead if right.at(at) == State::Dead => '.',
            State::Dead => '-',
            state if right.at(at) == state => state.letter(),
            _ => '+',
        })
    }
}

/// As much of a board of that size as fits a terminal, around `focus`, with an arrow at each of
/// the `flagged_rows`.
pub fn side_by_side(
    panels: &[Panel],
    size: Size,
    focus: Position,
    flagged_rows: &[usize],
) -> String {
    let rows = around(focus.row, MOST_ROWS, size.height);
    let label_width = (rows.end - 1).to_string().len();
    let room = (LINE_WIDTH - label_width - 2) / panels.len() - GAP.len();
    let columns = around(focus.column, room, size.width);
    let space = if 2 * columns.len() <= room { " " } else { "" };
    let layout = Layout {
        panels,
        label_width,
        columns: columns.clone(),
        space,
    };

    let last_digit = |column: usize| char::from(b'0' + (column % 10) as u8);
    let mut lines = vec![
        layout.line("", |panel| panel.title.clone()),
        layout.line("", |_| layout.cells(last_digit)),
    ];
    for row in rows.clone() {
        let marks = |panel: &Panel| layout.cells(|column| (panel.mark)(Position { row, column }));
        let flag = if flagged_rows.contains(&row) {
            " <"
        } else {
            ""
        };
        lines.push(layout.line(&row.to_string(), marks) + flag);
    }
    if rows.len() < size.height || columns.len() < size.width {
        let rows = format!("rows {} to {}", rows.start, rows.end - 1);
        let columns = format!("columns {} to {}", columns.start, columns.end - 1);
        lines.push(format!("({rows} and {columns} of {size})"));
    }
    let lines: Vec<&str> = lines.iter().map(|line| line.trim_end()).collect();
    lines.join("\n")
}

/// `panels`, around the first cell in which `given` differs from `right`, with the wrong rows
/// flagged and a legend. `None` if there is no such cell.
pub fn comparison(panels: &[Panel], given: &Grid, right: &Grid) -> Option<String> {
    let first = given.differences(right).next()?;
    let mut wrong_rows: Vec<usize> = given.differences(right).map(|at| at.row).collect();
    wrong_rows.dedup();
    let boards = side_by_side(panels, right.size(), first, &wrong_rows);
    Some(format!("{boards}\n{}", Panel::LEGEND))
}

fn around(centre: usize, most: usize, side: usize) -> Range<usize> {
    let start = centre
        .saturating_sub(most / 2)
        .min(side.saturating_sub(most));
    start..side.min(start + most)
}

struct Layout<'a> {
    panels: &'a [Panel<'a>],
    label_width: usize,
    columns: Range<usize>,
    /// Between cells.
    space: &'static str,
}

impl Layout<'_> {
    fn line(&self, label: &str, piece: impl Fn(&Panel) -> String) -> String {
        let board_width = self.cells(|_| '.').len();
        let mut line = format!("{label:>width$}", width = self.label_width);
        for panel in self.panels {
            let width = panel.title.len().max(board_width);
            line += &format!("{GAP}{:<width$}", piece(panel));
        }
        line
    }

    fn cells(&self, mark: impl Fn(usize) -> char) -> String {
        let marks = self.columns.clone().map(|column| mark(column).to_string());
        marks.collect::<Vec<_>>().join(self.space)
    }
}
