//! Boards side by side, with their differences marked in plain characters.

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

    /// Returns a panel of `board`, with a mark on each cell that differs from `right`.
    pub fn marked(title: impl Into<String>, board: &'a Grid, right: &'a Grid) -> Panel<'a> {
        Panel::new(title, |at| match board.at(at) {
            State::Dead if right.at(at) == State::Dead => '.',
            State::Dead => '-',
            state if right.at(at) == state => state.letter(),
            _ => '+',
        })
    }
}

/// Draws the panels side by side, with an arrow at each of the `flagged_rows`. If the boards do not fit
/// a terminal, only the rows and columns nearest to the `foci` are drawn.
pub fn side_by_side(
    panels: &[Panel],
    size: Size,
    foci: &[Position],
    flagged_rows: &[usize],
) -> String {
    let rows = nearest(foci.iter().map(|at| at.row), MOST_ROWS, size.height);
    let label_width = rows[rows.len() - 1].to_string().len();
    let room = (LINE_WIDTH - label_width - 2) / panels.len() - GAP.len();
    let columns = nearest(foci.iter().map(|at| at.column), room, size.width);
    let space = if 2 * columns.len() <= room { " " } else { "" };
    let layout = Layout {
        panels,
        label_width,
        columns: &columns,
        space,
    };

    let last_digit = |column: usize| char::from(b'0' + (column % 10) as u8);
    let mut lines = vec![
        layout.line("", |panel| panel.title.clone()),
        layout.line("", |_| layout.cells(last_digit)),
    ];
    for &row in &rows {
        let marks = |panel: &Panel| layout.cells(|column| (panel.mark)(Position { row, column }));
        let flag = if flagged_rows.contains(&row) {
            " <"
        } else {
            ""
        };
        lines.push(layout.line(&row.to_string(), marks) + flag);
    }
    if rows.len() < size.height || columns.len() < size.width {
        let (rows, columns) = (stretches(&rows), stretches(&columns));
        lines.push(format!("(rows {rows} and columns {columns} of {size})"));
    }
    let lines: Vec<&str> = lines.iter().map(|line| line.trim_end()).collect();
    lines.join("\n")
}

/// Draws `panels` with a legend, and flags the rows in which `given` differs from `right`. The picture
/// includes the first wrong cell and the cells in `also`. Returns `None` if the boards are equal.
pub fn comparison(
    panels: &[Panel],
    given: &Grid,
    right: &Grid,
    also: &[Position],
) -> Option<String> {
    let first = given.differences(right).next()?;
    let mut wrong_rows: Vec<usize> = given.differences(right).map(|at| at.row).collect();
    wrong_rows.dedup();
    let foci = [&[first], also].concat();
    let boards = side_by_side(panels, right.size(), &foci, &wrong_rows);
    Some(format!("{boards}\n{}", Panel::LEGEND))
}

/// Returns, in order, the `most` places along a side that are nearest to any of the `centres`.
fn nearest(centres: impl Iterator<Item = usize> + Clone, most: usize, side: usize) -> Vec<usize> {
    let mut places: Vec<usize> = (0..side).collect();
    places.sort_by_key(|&place| centres.clone().map(|centre| centre.abs_diff(place)).min());
    places.truncate(most);
    places.sort_unstable();
    places
}

/// Lists the places as ranges, such as "0 to 9, 50 to 59".
fn stretches(places: &[usize]) -> String {
    let runs = places.chunk_by(|one, next| one + 1 == *next);
    let runs = runs.map(|run| format!("{} to {}", run[0], run[run.len() - 1]));
    runs.collect::<Vec<_>>().join(", ")
}

struct Layout<'a> {
    panels: &'a [Panel<'a>],
    label_width: usize,
    columns: &'a [usize],
    /// The text between two cells.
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
        let marks = self.columns.iter().map(|&column| mark(column).to_string());
        marks.collect::<Vec<_>>().join(self.space)
    }
}
