//! Tests that one small typo never changes a board's shape. In every supported style, the result is the
//! same board, that board with one cell changed, or an error.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::format::Reader;
use crate::life::chance::{Chance, soup};
use crate::life::{Grid, Size, State};
use crate::testing::seeded;

/// The text of a live cell and of a dead cell, for styles in which cells may touch.
const TOUCHING: &[(&str, &str)] = &[
    ("X", "O"),
    ("x", "o"),
    ("1", "0"),
    ("O", "."),
    ("#", "."),
    ("*", "-"),
    ("█", "░"),
    ("⬛", "⬜"),
];
const WORDS: &[(&str, &str)] = &[
    ("True", "False"),
    ("1.0", "0.0"),
    ("1.000e+00", "0.000e+00"),
    ("1E+00", "0E+00"),
];

/// The text before the first row, between cells, between rows, and after the last row. `N` stands for a
/// row's number, and `COLUMNS` for the columns' labels.
type Separators = [&'static str; 4];

const TOUCHING_FRAMES: &[Separators] = &[
    ["", "", "\n", "\n"],
    ["", "", "\r\n", ""],
    ["Starting grid\n", "", "\n", "\n75\n"],
    ["", "", "  # a row\n", "\n"],
    ["|", "", "|\n|", "|\n"],
    ["[\"", "", "\", \"", "\"]"],
];
const FRAMES: &[Separators] = &[
    ["", " ", " \n", " \n"],
    ["", ",", "\r\n", "\r\n"],
    ["", ";", "\n", "\n"],
    ["", "\t", "\n", "\n"],
    ["\"", "\",\"", "\"\n\"", "\"\n"],
    ["grid = [[", ", ", "], [", "]]\n"],
    ["{{", ",", "},\n {", "},};\n"],
    ["[", ",", "],[", "]"],
    ["[", " ", "; ", "]"],
    ["[\n  [\n    ", ",\n    ", "\n  ],\n  [\n    ", "\n  ]\n]"],
    [",COLUMNS\nN,", ",", "\nN,", "\n"],
];
const DECIMAL_COMMA_FRAMES: &[Separators] = &[
    ["", ";", "\n", "\n"],
    ["", "\t", "\n", "\n"],
    ["\"", "\",\"", "\"\n\"", "\"\n"],
];

type Style = ((&'static str, &'static str), Separators);

fn style() -> impl Strategy<Value = Style> {
    prop_oneof![
        3 => (select(TOUCHING), select(TOUCHING_FRAMES)),
        3 => (select(TOUCHING), select(FRAMES)),
        2 => (select(WORDS), select(FRAMES)),
        1 => (Just(("1,0", "0,0")), select(DECIMAL_COMMA_FRAMES)),
        1 => (Just(("x", " ")), Just(["", "", "\n", "\n"])),
        1 => (Just(("x", " ")), Just(["|", "|", "|\n|", "|\n"])),
    ]
}

/// Makes random boards. Each board has two live cells, so that a live cell remains after a typo. Two
/// rows end in a dead cell, because rows of `O` and `.` that all end live are a valid `.cells` pattern
/// even when a row is short.
fn board() -> impl Strategy<Value = Grid> {
    (4..9_usize, 4..9_usize, 0.0..1.0, any::<u64>()).prop_map(|(width, height, density, seed)| {
        let mut board = soup(Size::new(width, height), Chance::of(density), seed);
        board[(1, 1)] = State::Live;
        board[(3, 2)] = State::Live;
        for cell in [(2, 1), (0, width - 1), (1, width - 1)] {
            board[cell] = State::Dead;
        }
        board
    })
}

fn written(board: &Grid, ((live, dead), [start, between, end_of_row, end]): Style) -> String {
    let columns: Vec<String> = (0..board.width()).map(|it| it.to_string()).collect();
    let mut text = String::new();
    for (number, row) in board.rows().enumerate() {
        let before = if number == 0 { start } else { end_of_row };
        let before = before.replace("COLUMNS", &columns.join(","));
        text += &before.replace('N', &number.to_string());
        let cell = |state: &State| if state.is_alive() { live } else { dead };
        text += &row.iter().map(cell).collect::<Vec<_>>().join(between);
    }
    text + end
}

proptest! {
    #![proptest_config(seeded(10_000))]

    #[test]
    fn one_typo_never_changes_a_boards_shape(
        board in board(), style in style(), place: Index, removed in 0..2_usize,
        typed in select(&["", "Q", "?", "7", "0", "1", "X", "O", ".", "#", " ", ",", ";", "\"", "[", "]", "\n", "None"][..]),
    ) {
        let text = written(&board, style);
        prop_assert_eq!(Reader::new().parse(&text).map(|read| read.grid), Ok(board.clone()), "{}", text);

        let mut characters: Vec<char> = text.chars().collect();
        let at = place.index(characters.len());
        // Removing the line break after a comment makes the next row part of the comment.
        let joins_comment = text.contains("# a row") && characters[at] == '\n';
        characters.splice(at..at + removed, typed.chars());
        let mistyped = String::from_iter(characters);
        if let Ok(read) = Reader::new().parse(&mistyped) && !joins_comment {
            prop_assert_eq!(read.grid.size(), board.size(), "{}", mistyped);
            prop_assert!(read.grid.differences(&board).count() <= 1, "{}", mistyped);
        }
    }
}
