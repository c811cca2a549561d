//! Boards side by side, with their differences marked in plain characters.

use std::ops::Range;

use crate::life::{Grid, Position, State};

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
        Panel::new(title, |at| {
            match (board.at(at), board.at(at) == right.at(at)) {
                (State::Dead, true) => '.',
                (state, true) => state.letter(),
                (State::Dead, false) => '-',
                (_, false) => '+',
            }
        })
    }
}

/// As much of a board like `board` as fits a terminal, around `focus`. `is_flagged` picks rows to point at.
pub fn side_by_side(
    panels: &[Panel],
    board: &Grid,
    focus: Position,
    is_flagged: impl Fn(usize) -> bool,
) -> String {
    let around = |centre: usize, most: usize, side: usize| -> Range<usize> {
        let start = centre
            .saturating_sub(most / 2)
            .min(side.saturating_sub(most));
        start..side.min(start + most)
    };
    let rows = around(focus.row, MOST_ROWS, board.height());
    let label = (rows.end - 1).to_string().len();
    let room = (LINE_WIDTH - label - 2) / panels.len() - GAP.len();
    let columns = around(focus.column, room, board.width());
    let space = if 2 * columns.len() <= room { " " } else { "" };

    let line = |label_text: String, piece: &dyn Fn(&Panel) -> String| {
        let pieces = panels.iter().map(|panel| {
            let width = panel
                .title
                .len()
                .max(columns.len() * (1 + space.len()) - space.len());
            format!("{GAP}{:<width$}", piece(panel))
        });
        format!("{label_text:>label$}{}", pieces.collect::<String>())
    };
    let cells = |mark: &dyn Fn(usize) -> char| {
        columns
            .clone()
            .map(|column| mark(column).to_string())
            .collect::<Vec<_>>()
            .join(space)
    };
    let mut lines = vec![
        line(String::new(), &|panel| panel.title.clone()),
        line(String::new(), &|_| {
            cells(&|column| char::from(b'0' + (column % 10) as u8))
        }),
    ];
    lines.extend(rows.clone().map(|row| {
        let flag = if is_flagged(row) { " <" } else { "" };
        line(row.to_string(), &|panel| {
            cells(&|column| (panel.mark)(Position { row, column }))
        }) + flag
    }));
    if rows.len() < board.height() || columns.len() < board.width() {
        lines.push(format!(
            "(rows {} to {} and columns {} to {} of {})",
            rows.start,
            rows.end - 1,
            columns.start,
            columns.end - 1,
            board.size()
        ));
    }
    lines
        .iter()
        .map(|line| line.trim_end())
        .collect::<Vec<_>>()
        .join("\n")
}
