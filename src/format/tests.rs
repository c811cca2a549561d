use proptest::prelude::*;

use super::*;
use crate::life::chance::{Chance, soup};
use crate::life::{Edges, Grid, Named, Size, World};
use crate::testing::seeded;

fn read(bytes: impl AsRef<[u8]>) -> Result<(Grid, Option<u64>), String> {
    let mut bytes = bytes.as_ref().to_vec();
    let drawing = Reader::new()
        .measure(&mut bytes, "")
        .map_err(|error| error.to_string())?;
    drawing
        .rule
        .clone()
        .transpose()
        .map_err(|error| error.to_string())?;
    Ok((
        drawing
            .paint(drawing.size())
            .map_err(|error| error.to_string())?,
        drawing.count,
    ))
}

fn live_cells(grid: &Grid) -> Vec<(usize, usize)> {
    let cells: Vec<_> = grid
        .size()
        .positions()
        .filter(|&at| grid.at(at).is_alive())
        .collect();
    let left = cells.iter().map(|at| at.column).min().unwrap_or(0);
    cells
        .iter()
        .map(|at| (at.row - cells[0].row, at.column - left))
        .collect()
}

#[test]
fn a_grid_reads_the_same_however_it_is_saved_or_typed() {
    let board: Grid = "OXOOO OOXOO XXXOO".parse().unwrap();
    let cases: &[(&[u8], Option<u64>)] = &[
        (b"OXOOO\r\r\nOOXOO\r\r\nXXXOO\r\r\n", None),
        (b"OXOOO\n\nOOXOO\n\nXXXOO\n\n7\n", Some(7)),
        (b"  OXOOO\n  OOXOO\n  XXXOO\n\x1a", None),
        (b"```text\nOXOOO\nOOXOO\nXXXOO\n```\n", None),
        (b"OX0OO\nOOXO0\nXXXOO", None),
        (b"My board\n--------\nOXOOO\nOOXOO\nXXXOO\n1e3", Some(1000)),
        (b"caf\xe9 go!\nOXOOO\nOOXOO\nXXXOO\n10110", Some(10110)),
        (b"good luck!\noxooo\nooxoo\nxxxoo", None),
        (b"sep=;\nO;X;O;O;O;\nO;O;X;O;O;\nX;X;X;O;O;\n;;;;;\n5;;;;;", Some(5)),
        (
            b"\"O\",\"X\",\"O\",\"O\",\"O\"\n\"O\",\"O\",\"X\",\"O\",\"O\"\n\"X\",\"X\",\"X\",\"O\",\"O\"",
            None,
        ),
        (b"O\xc2\xa0X\xc2\xa0O O O\nO O X O O\nX\tX\tX\tO\tO", None),
        (b"3\n5\n01000\n00100\n11100\n10", Some(10)),
        (b"5 3 12\n_O___\n__O__\nOOO__", Some(12)),
        (b"[0, 1, 0, 0, 0]\n[0, 0, 1, 0, 0]\n[1, 1, 1, 0, 0]", None),
        (b"Glider\n3 5\n4\n5\n0 1\n1 2\n2 0\n2 1\n2 2", Some(4)),
        (b"P2 5 3 # comment\n9\n0 9 0 0 0 0 0 5 4 0 9 9 9 0 0", None),
        (b"P4 5 3# comment\n\x40\x20\xe0", None), (b"P4 5 3# comment\n\n\x40\x20\xe0", None),
(b"[[0,1,0,0,0],[0,0,1,0,0],[1,1,1,0,0]]\n", None), (b"int g[3][5] =\n{{0,1,0,0,0}, {0,0,1,0,0}, {1,1,1,0,0}};", None),
(b"[[0. 1. 0. 0. 0.]\n [0. 0. 1. 0. 0.]\n [1. 1. 1. 0. 0.]]", None),
(b"F,True,F,F,F\nfalse,F,TRUE,F,F\nT,T,T,F,F\n8", Some(8)), (b"-+---\n--+--\n+++--", None),
("⬜⬛⬜⬜⬜\n⬜⬜⬛⬜⬜\n⬛⬛⬛⬜⬜".as_bytes(), None), ("·●···\n··●··\n███░░".as_bytes(), None),
(b"+-----+\nOXOOO\nOOXOO\nXXXOO", None), (b"3 5\nOXOOO\nOOXOO\nXXXOO\n9\nA glider.\n***\n12", Some(9)),
(b" *   \n  *  \n***  \n\n", None), (b"| o   |\n|  o  |\n|ooo  |", None), (b"3 5 2\n #\n  #\n###\n", Some(2)),
(b"3 5\n  X\n    X\nX X X    \n", None), (b"3 5 4\n0 1\n1 2\n2 0 2 1 2 2", Some(4)),
(b"x = 0, y = 0, rule = B3/S23:P5,3\nbo$2bo$3o!", None), (b"x = 9, y = 1, rule = 3/S23:P5,3\nbo$2bo$3o!", None),
(b"#Life 1.05\n#R 23/3:P5,3\n#P -2 -1\n.*\n..*\n***", None),
(b"P4\r\n5 3\r\n\x40\x20\xe0", None),
        (b"#CXRLE Pos=-2,-1\n#r 23/3:P5,3\nbo$2bo$3o!", None),
    ];
    for &(bytes, count) in cases {
        assert_eq!(
            read(bytes),
            Ok((board.clone(), count)),
            "{}",
            String::from_utf8_lossy(bytes)
        );
    }
}

#[test]
fn utf_16_is_read_after_its_mark_and_not_guessed_at() {
    let wide = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_be_bytes));
    let marked = read(wide("\u{feff}█░\r\n░█"));
    assert_eq!(marked, Ok(("XO OX".parse().unwrap(), None)));
    let error = read(wide("XO\r\nOX")).unwrap_err();
    assert!(error.contains("save the file as UTF-8"), "{error}");
}

#[test]
fn spreadsheets_and_programs_lists_give_their_board() {
    let json = "[\n  [\n    0,\n    1,\n    0\n  ],\n".to_owned()
        + "  [\n    0,\n    1,\n    0\n  ],\n  [\n    0,\n    1,\n    0\n  ]\n]";
    for text in [
        "0,0;1,0;0,0\n0,0;1,0;0,0\n0,0;1,0;0,0",
        "0,0\t1,0\t0,0\n0,0\t1,0\t0,0\n0,0\t1,0\t0,0",
        "\"0,0\",\"1,0\",\"0,0\"\n\"0,0\",\"1,0\",\"0,0\"\n\"0,0\",\"1,0\",\"0,0\"",
        "\"0,1,0\"\n\"0,1,0\"\n\"0,1,0\"",
        "0E+00,1E+00,0E+00\n0E+00,1E+00,0E+00\n0E+00,1E+00,0E+00",
        "[[0,1,0],[0,1,0],[0,1,0],]",
        "{{0,1,0},{0,1,0},{0,1,0},}",
        "[0,1,0],[0,1,0],[0,1,0]",
        "[\"OXO\",\"OXO\",\"OXO\"]",
        "String[] rows = {\n  \"OXO\",\n  \"OXO\",\n  \"OXO\"\n};",
        "[0 1 0; 0 1 0; 0 1 0]",
        "A = [0,1,0;\n     0,1,0;\n     0,1,0];",
        "x = np.array([[0, 1, 0],  # the top\n  [0, 1, 0], // on\n  [0, 1, 0]], dtype=int8)",
        "{\n \"board\": [[false, true, false], [false, true, false], [false, true, false]]\n}",
        "[0;1;0]\n[0;1;0]\n[0;1;0]",
        &json,
        ",0,1,2\n0,0,1,0\n1,0,1,0\n2,0,1,0",
        "0,1,2\n0,1,0\n0,1,0\n0,1,0",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,1,0\n\"3\",0,1,0",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 0 1 0\n\"2\" 0 1 0\n\"3\" 0 1 0",
        "row;A;B;C\n1;0,0;1,0;0,0\n2;0,0;1,0;0,0\n3;0,0;1,0;0,0",
        "OXO  # top row\nOXO\nOXO // the last",
        ". # . # top row\n. # .\n. # .",
        ".O.\n.O.\n.O.",
        "3 3 # rows and columns\nOXO\nOXO\nOXO\nxox\nnotes",
    ] {
        let blinker = "OXO OXO OXO".parse().unwrap();
        assert_eq!(read(text), Ok((blinker, None)), "{text}");
    }
}

#[test]
fn a_stray_blank_line_in_a_square_grid_is_skipped() {
    assert_eq!(
        read("0,1,0\n0,0,1\n,,\n1,1,1"),
        Ok(("OXO OOX XXX".parse().unwrap(), None))
    );
}

#[test]
fn a_pattern_reads_the_same_in_every_format() {
    let glider = read("x = 3, y = 3\nbo$2bo$3o!").unwrap();
    assert_eq!(
        live_cells(&glider.0),
        [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)]
    );
    for text in [
        "Look at this:\n\n  X = 3 Y = 3\n  .A$2.A$\n#C halfway\n  3A!",
        "!Glider\n\n   .O\n   ..O\n   OOO\n\n",
        "#P 100 -7\n.*\n..*\n***",
        "#Life 1.06\n 1,0\n 2,1\n 0,2\n 1,2\n 2,2\n 2,2",
    ] {
        assert_eq!(read(text).as_ref(), Ok(&glider), "{text}");
    }
}

#[test]
fn a_damaged_or_ambiguous_file_is_refused_with_its_cause() {
    for (text, cause) in [
        (
            "OXO\nOX\nOXO",
            "line 2, column 3: this row has 2 cells; expected 3",
        ),
        ("[[0,1,0],[0,1,0],[0,1,0]", "cut off"),
        ("[0,1,0],[0,1,0],[0,1,0", "cut off"),
        ("[\"OXO\",\"OXO\",\"OXO\"", "cut off"),
        ("[0 1 0; 0 1 0; 0 1 0", "cut off"),
        (
            "[[None,1,0],[0,1,0],[0,1,0],[0,0,0]]",
            "line 1, column 3: found 'None'",
        ),
        ("[None,1,0]\n[0,1,0]\n[0,1,0]", "found 'None'"),
        ("NA,NA,NA\n0,1,0\n0,1,0", "found 'NA'"),
        (
            "0O0\n0O0\n0O0",
            "either O is live and 0 is dead, or both are dead",
        ),
        ("OXOOO <- top\nOXOOO\nOXOOO", "line 1"),
        ("XXXXX top row\nOOOOO\nOOOOO", "line 1"),
        (
            "0 1 0; 0 1 0; 0 1 0",
            "line 1, column 6: the separator changes",
        ),
        ("OXO OXO OXO", "line 1, column 1"),
        (",1,\n,1,\n,1,", "empty field"),
        (",,\nX,X,X\n,,", "empty field"),
        ("0,1,\n,1,0\n0,1,", "line 2, column 1: an empty field"),
        ("[\" X \", \" X \"]", "empty field"),
        ("..O.\n..O\n..O.", "line 2, column 4: this row has 3"),
        ("  Q  \n  x  \n  x  ", "line 1, column 3: found 'Q'"),
        ("6 8 4 2\nOXO\nOXO", "too many numbers"),
        ("x,y\n2,3\n3,2", "row,column or column,row"),
        ("6 8\n1 2\n2 3\n3 1", "the coordinates or the pairs format"),
        ("P1 1 1 1 P1 1 1 0", "several images"),
        (
            "!Generation 0, B3/S23, dead edges, 2x3 board\n.O\nO.",
            "says 2x3",
        ),
        ("OX\nOXO\nOXO", "line 1, column 3: this row has 2"),
        ("OXO\nOXOO\nOXO", "line 2, column 4: this row has 4"),
        ("QQQ\nOXO\nOXO", "line 1, column 1: found 'Q'"),
        ("Row: OXOO\nOXOO\nOXOO", "line 1, column 1"),
        ("0012000\n0010000\n0010000", "line 1, column 4: found '2'"),
        ("0010000\n0010000\n001", "line 3, column 4: this row has 3"),
        ("OXO\nO\u{d7}O\nOXO", "line 2, column 2: found '×'"),
        ("ooxo\no$oo\nooxo", "line 2, column 2: found '$'"),
        ("X X\n XX\nXX", "do not show the board's size"),
        ("X,,O\nX,,O", "empty field"),
        (
            "OXO\nOXO\n\nOXO\nOXO",
            "line 4, column 1: a blank line splits",
        ),
        (
            "OXO\nO.O\nOXO",
            "line 2, column 2: found '.'; expected one spelling",
        ),
        ("4 3\nOXO\nOXO", "does not match the 3x2 grid"),
        ("5\nOXO\nOXO\n6", "6 here and 5 elsewhere"),
        ("OXO\nOXO\nthe end", "line 3, column 1"),
        ("2 2\n0 1\n1 0", "the grid or the coordinates format"),
        ("9 9 5 3\n2 3\n4 5\n", "ends early"),
        ("9 9 5 2\n2 3\n4 9\n", "line 3, column 3: found '9'"),
        ("x = 3, y = 3\nbo$2bo$3", "cut off"),
        ("x = 3, y = 2\noxo\nxox", "the grid format"),
        ("x = 3, y = 1\nABA!", "more than two states"),
        ("x = 3, y = 1, rule = WireWorld\nABC!", "'WireWorld'"),
        ("x = 3, y = 1, rule = B3/S23:T20,0\n3o!", "infinite strip"),
        ("x = 3, y = 1, rule = B3/S23:T20+1,20\n3o!", "shifted"),
        ("x = 3, y = 1, rule = B3/S23:S20\n3o!", "sphere"),
        ("x = 3, y = 1, rule = B3/S23:C9,9\n3o!", "cross-surface"),
        ("x = 16384, y = 16384\no!", "too large"),
        (
            "#Life 1.06\n0 0\n9000000000000000000 -9000000000000000000",
            "too large",
        ),
        (
            "Steps: 5\nx = 3, y = 1\n3o!",
            "line 1, column 1: RLE has no",
        ),
        ("#MCell 4.20", "MCell"),
        ("\n\n xxx\n\n", "do not show the board's size"),
        (" x\n x\n x", "do not show the board's size"),
        ("10,10\n10,11", "how large the board is"),
        ("[[0,1,0],[1,1],[0,0,0]]", "this row has 2 cells"),
        ("2 5\n0 0\n1 1", "the grid or the pairs format"),
        ("0.0 0.5\n1.0 0.0\n1.0 0.0\n", "line 1"),
        ("□■é\n■□□\n□□□", "line 1, column 3"),
        (
            "true flase true\ntrue true true\nfalse true false",
            "line 1, column 6",
        ),
        ("true false\ntrue flase\nfalse true", "line 2"),
        ("■□■\n■□\n□□□", "line 2, column 3"),
        ("X.X\nX·.\n...", "line 2, column 2"),
        ("2 3\nOXO\nOXO\nOXO", "does not match"),
        ("x = 3, y = 3\nbo$2bo", "cut off"),
        ("9 9 5\n3\n2 3\n4", "ends early"),
        ("P3 1 1 255 255 0 0", "colour"),
        ("P3 1 1 255 9 9 9", "colour"),
        ("PK\x03\x04", "compressed"),
        ("P5 16384 16384 255\nabc", "found 3"),
        ("P1 2 2 0 1 1", "cut off"),
    ] {
        let error = read(text).expect_err(text);
        assert!(error.contains(cause), "{text:?} gave: {error}");
        assert!(!error.contains("--"), "a library has no flags: {error}");
    }
}

#[test]
fn a_size_settles_pairs_blanks_and_a_board_on_one_line() {
    let board: Grid = "OXOOO OOXOO XXXOO".parse().unwrap();
    for text in [
        "row,column\n0,1\n1,2\n2,0\n2,1\n2,2",
        "[(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)]",
        "010000010011100",
        "F T F F F F F T F F T T T F F\n7",
        " x\n  x\nxxx",
        "col,row\n1,0\n2,1\n0,2\n1,2\n2,2",
        "3 5\n0 1\n1 2\n2 0\n2 1\n2 2",
    ] {
        assert_eq!(
            Reader::new().size(5, 3).parse(text).unwrap().grid,
            board,
            "{text}"
        );
    }
}

#[test]
fn a_short_picture_starts_at_the_top_left_of_the_size_given() {
    let read = Reader::new().size(4, 4).parse("\n x\nxx\n").unwrap();
    assert_eq!(read.grid, "OOOO OXOO XXOO OOOO".parse().unwrap());
}

#[test]
fn a_blinker_among_blanks_keeps_its_board_in_any_symbol() {
    for (drawn, board) in [
        (" ? \n ? \n ? ", "OXO OXO OXO"),
        ("   \n???\n   ", "OOO XXX OOO"),
    ] {
        for symbol in ["X", "O", "o", "*", "#", "+", "█"] {
            let text = drawn.replace('?', symbol);
            assert_eq!(read(&text), Ok((board.parse().unwrap(), None)), "{text}");
        }
    }
}

#[test]
fn a_damaged_first_pair_is_not_skipped_as_a_title() {
    let read = |text| Reader::new().size(20, 20).parse(text);
    for text in ["NaN,4\n10,10", "row,column\n7, n/a\n10,10"] {
        let error = read(text).expect_err(text).to_string();
        assert!(error.contains("expected a row and a column"), "{error}");
    }
    let commented = read("#\n# at 3,4\nGeneration 5\n10,10\n# the end");
    assert_eq!(commented.unwrap().grid.population(), 1);
}

#[test]
fn a_spreadsheets_error_is_never_a_title_or_a_comment() {
    let errors = "#N/A #REF! #VALUE! #DIV/0! #NAME? #WERT! #NV Err:502 #### NaN";
    for error in errors.split(' ') {
        for (text, line) in [
            ("?,2\n3,4\n5,1", 1),
            ("?,?\n3,4\n5,1", 1),
            ("9,9\n3,4\n?,2\n5,1", 3),
            ("9,9\n3,4\n5,1\n2,?", 4),
            ("?,2\n9 9 5\n3,4\n5,1", 1),
            ("?,#NUM!,#NULL!\n0,1,0\n0,1,0", 1),
            ("0\t1\t?\n0\t1\t?", 1),
            ("#Life 1.06\n?,2\n3,4", 2),
        ] {
            let text = text.replace('?', error);
            let refusal = read(&text).expect_err(&text);
            assert!(
                refusal.starts_with(&format!("line {line},")),
                "{text}\n{refusal}"
            );
        }
    }
}

#[test]
fn a_row_that_a_word_processor_corrected_is_refused() {
    for (text, line) in [
        ("….\n.**.\n.**.", 1),
        ("……\n..**..\n..**..", 1),
        ("….\n.OO.\n.OO.", 1),
        (".**.\n.**.\n….", 3),
        ("——\n-XX-\n-XX-", 1),
        ("–X–\n-XXX-\n-XXX-", 1),
        ("….\n.**.\n….", 1),
        ("….\n….", 1),
    ] {
        let refusal = read(text).expect_err(text);
        assert!(refusal.starts_with(&format!("line {line},")), "{refusal}");
        assert!(refusal.contains("word processor"), "{refusal}");
    }
    let titled = read("Loading… a glider – the first\n————————\nOXO\nOXO");
    assert_eq!(titled, Ok(("OXO OXO".parse().unwrap(), None)));
}

#[test]
fn an_empty_box_is_a_dead_cell() {
    for (text, board) in [
        ("3 3\n| |*| |\n| |*| |\n| |*| |", "OXO OXO OXO"),
        ("3 3\n| | | |\n|1|1| |\n| | | |", "OOO XXO OOO"),
        ("2x2\n| |*|\n| | |", "OX OO"),
        ("| |O|\r\n|O|O|\r\n", "OX XX"),
        ("Start\n|   | █ |\n|   |   |", "OX OO"),
        ("2 2\n| | |\n| | |", "OO OO"),
    ] {
        assert_eq!(read(text), Ok((board.parse().unwrap(), None)), "{text}");
    }
    for (text, cause) in [
        ("| |Q| |\n| |*| |\n| |*| |", "line 1, column 4: found 'Q'"),
        ("3 3\n| |*| |\n| |*| |", "does not match"),
        ("| |*|\n+-+-+\n| |*|", "line 2, column 1: a line is drawn"),
        ("|X| |O|\n|X|O|O|", "empty field"),
        (
            "3 3\n |*| \n |*| \n |*| ",
            "line 2, column 1: a blank outside",
        ),
    ] {
        let refusal = read(text).expect_err(text);
        assert!(refusal.contains(cause), "{text}\n{refusal}");
    }
}

#[test]
fn an_rle_header_can_have_more_keys() {
    for keys in [
        "rule = B36/S23:T3,1, w = 12",
        "rule=B36/S23:T3,1,h=-4,v=2",
        "color = 255 0 0, rule = B36/S23:T3,1 fps = 5",
    ] {
        let read = Reader::new().parse(format!("x = 3, y = 1, {keys}\nobo!"));
        let read = read.expect(keys);
        assert_eq!(read.grid, "XOX".parse().unwrap());
        assert_eq!(read.rule, "B36/S23".parse().unwrap());
        assert_eq!(read.edges, Edges::Torus);
    }
    for keys in ["rule = Life, steps = 5", "rule = Life, rule = B2/S"] {
        let refusal = read(format!("x = 3, y = 1, {keys}\n3o!")).unwrap_err();
        assert!(refusal.contains("would change the game"), "{refusal}");
    }
}

#[test]
fn a_small_or_plain_grid_is_no_list_and_no_picture() {
    for (text, board) in [
        ("0,1\n1,0\n1,1", "OX XO XX"),
        ("3 2\n0 1\n1 0\n1 1", "OX XO XX"),
        ("3 2 5\n0 1\n1 0\n1 1", "OX XO XX"),
        ("X X X \nX X X \n", "XXX XXX"),
        ("1.\n1.", "XO XO"),
        ("O O \nO O \n \n", "OO OO"),
        ("X  \nX  ", "XOO XOO"),
        ("[X][O]\n[O][O]", "XO OO"),
        ("#.\n.#", "XO OX"),
        ("2 3\n###\n#.#", "XXX XOX"),
    ] {
        assert_eq!(
            read(text).map(|(grid, _)| grid),
            Ok(board.parse().unwrap()),
            "{text}"
        );
    }
}

#[test]
fn no_part_of_a_saved_file_is_a_board() {
    let saved = include_str!("../../tests/released/board.rle").trim_end();
    for length in 0..saved.len() {
        assert!(read(&saved[..length]).is_err(), "{}", &saved[..length]);
    }
}

#[test]
fn counts_can_be_written_three_ways() {
    for text in ["1000000", "1_000_000", "1e6", "1E6", "0.1e7"] {
        assert_eq!(parse_count(text), Some(1_000_000));
    }
    for text in ["", "-1", "1.5", "1e20", "1e-1", "e6", "ten"] {
        assert_eq!(parse_count(text), None, "{text}");
    }
}

const FRAGMENTS: &str = "(x = [0-9]{1,20}, y = [0-9]{1,2}|, rule = B3/S23|:[TP][0-9]{1,2}|#CXRLE Pos=-?[0-9]{1,20},0|#Life 1.0[56]|\
                         #P|Size: |Steps|=|#N/A|…|\\| |P[1-6]|true|1\\.0|█|\\[\\[|\\]|  |[XO]{3}|[01]{3}|[.*bo$!]|-?[0-9]{1,2}|[ ,\n]|\n|\r|é){0,14}";

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_writer_reads_back(
        width in prop_oneof![1..4_usize, 1..90_usize], height in 1..12_usize, torus: bool, generation: u64,
        density in prop_oneof![Just(0.0), Just(1.0), Just(0.03), 0.0..1.0], seed: u64,
    ) {
        let grid = soup(Size::new(width, height), Chance::of(density), seed);
        let mut world = World { edges: if torus { Edges::Torus } else { Edges::Dead }, ..World::default() };
        world.laws.rule = "B36/S125".parse().unwrap();
        for (extension, format) in &OutputFormat::BY_EXTENSION[..5] {
            let mut bytes = Vec::new();
            format.write(&mut bytes, &Snapshot::of(grid.clone(), &world, generation)).unwrap();
            let expected = match format {
                OutputFormat::Txt => Snapshot::new(grid.clone()),
                _ => Snapshot::of(grid.clone(), &world, generation),
            };
            prop_assert_eq!(Reader::new().parse(&bytes), Ok(expected), "{}", extension);
            prop_assert!(*format != OutputFormat::Rle || text::lines(&bytes).all(|line| line.bytes.len() <= 70));
        }
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn any_input_gives_a_board_of_the_size_asked_for_or_an_error(
        bytes in prop_oneof![FRAGMENTS.prop_map(String::into_bytes), any::<Vec<u8>>()],
    ) {
        let formats = Format::ALL.iter().copied().map(Some);
        for format in formats.chain([None]) {
            match (Reader { format, ..Reader::new() }).measure(&mut bytes.clone(), "").and_then(|drawing| drawing.paint(Size::DEFAULT)) {
                Ok(grid) => prop_assert_eq!(grid.size(), Size::DEFAULT),
                Err(error) => prop_assert!(!error.to_string().is_empty()),
            }
        }
    }
}

/// Rows of 64 cells and more are read a byte at a time, and shorter ones a character at a time.
#[test]
fn long_rows_read_as_short_ones_do() {
    for (live, dead) in [
        ("X", "O"),
        ("1", "0"),
        ("o", "."),
        ("t", "f"),
        ("█", "░"),
        ("X ", "O "),
    ] {
        for width in [63, 64, 65, 300] {
            let board = soup(Size::new(width, 5), Chance::of(0.5), 1);
            let text = board.to_string().replace('O', "-").replace('X', live);
            let read = Reader::new().parse(text.replace('-', dead)).unwrap();
            assert_eq!(read.grid, board, "{live}{dead} {width}");
        }
    }
    let row = "XO".repeat(50);
    let error = Reader::new().parse(format!("{row}\n{row}\nXOQ{}\n", &row[3..]));
    assert!(error.unwrap_err().to_string().contains("line 3, column 3"));
}
