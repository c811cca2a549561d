use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

/// Reads `text` in the same way as `threadlife check`.
fn read(text: impl AsRef<[u8]>, right: &Grid) -> Result<Grid, String> {
    let answer = Answer::read(text.as_ref().to_vec(), right.size())?;
    answer.board(&Reading::choose(&[(&answer, right)]), right)
}

fn glider() -> Grid {
    "OXOOO OOXOO XXXOO".parse().unwrap()
}

#[test]
fn cells_that_are_drawn_by_moving_the_cursor_are_never_read_as_another_board() {
    let first_frame = "XXXXX\nOOOOO\nXXXXX\n";
    let changes = "\x1b[1;3HO\x1b[2;3HX\x1b[3;4HO";
    let curses = "\x1b[?1049h\x1b[H\x1b[2JOXO\r\x1b[2dOOX\r\x1b[?1049l";
    for drawn in [&format!("{first_frame}{changes}"), curses] {
        assert!(read(drawn, &glider()).unwrap_err().contains("curses"));
        let then_printed = format!("{drawn}\nOXOOO\nOOXOO\nXXXOO\n");
        assert_eq!(read(then_printed, &glider()), Ok(glider()));
    }
    let with_a_status_line = format!("\x1b[H{first_frame}\x1b[HOXOOO\nOOXOO\nXXXOO\n\x1b[9;5HDone");
    assert_eq!(read(with_a_status_line, &glider()), Ok(glider()));
}

#[test]
fn an_answer_is_the_last_grid_among_the_text() {
    let board: Grid = "OXOOO OOXOO XXXOO".parse().unwrap();
    for text in [
        "Start:\nXXXXX\nXXXXX\nXXXXX\n\nHow many? 10\nOXOOO\nOOXOO\nXXXOO\n1\nDone.\n...",
        "How many generations? OXOOO\nOOXOO\nXXXOO",
        "-----\nXXXXX\nXXXXX\nXXXXX\n-----\nOXOOO\nOOXOO\nXXXOO\n-----",
        "XXXXX\nXXXXX\nXXXXX\nOXOOO\nOOXOO\nXXXOO",
        "+-----+\n|.#...|\n|..#..|\n|###..|\n+-----+",
        "#######\n#.o...#\n#..o..#\n#ooo..#\n#######",
        "  | 1 2 3 4 5\n--+----------\n1 | 0 1 0 0 0\n2 | 0 0 1 0 0\n3 | 1 1 1 0 0",
        "  0 1 2 3 4\nA . X . . . A\nB . . X . . B\nC X X X . . C",
        "1: 11100\n0: 01000\n0: 00100",
        "Row 1: - + - - -\nRow 2: - - + - -\nRow 3: + + + - -",
        "┌─┬─┬─┬─┬─┐\n│□│■│□│□│□│\n├─┼─┼─┼─┼─┤\n│□│□│■│□│□│\n├─┼─┼─┼─┼─┤\n│■│■│■│□│□│\n└─┴─┴─┴─┴─┘",
        "| |X| | | |\n| | |X| | |\n|X|X|X| | |",
        "Final:\n  *       \n    *     \n* * *     \nDone",
        "  ██\n    ██\n██████\n",
        " o\n  o\nooo\n\n",
        "..##......\n....##....\n######....",
        "0.0 1.0 0.0 0.0 0.0\n0.0 0.0 1.0 0.0 0.0\n1.0 1.0 1.0 0.0 0.0",
        "array([[0, 1, 0, 0, 0],\n       [0, 0, 1, 0, 0],\n       [1, 1, 1, 0, 0]], dtype=int8)",
        "[0] 01000\n[0] 00100\n[1] 11100",
        " 0  *   \n 1   *  \n 2 ***  ",
        "[ ][X][ ][ ][ ]\n[ ][ ][X][ ][ ]\n[X][X][X][ ][ ]",
        "#######\n# o   #\n#  o  #\n#ooo  #\n#######",
        "+-+-+-+-+-+\n| |X| | | |\n+-+-+-+-+-+\n| | |X| | |\n+-+-+-+-+-+\n|X|X|X| | |\n+-+-+-+-+-+",
        "010000010011100",
        "grid = [[0, 1, 0, 0, 0], [0, 0, 1, 0, 0], [1, 1, 1, 0, 0]]",
        "Size: 3 5\nLive: {(2, 0), (0, 1), (1, 2), (2, 1), (2, 2)}",
        "1,2\n2,3\n3,1\n3,2\n3,3",
        "\x1b[2JO\x1b[32mX\x1b[0mOOO\n\nOOXOO\n\nXXXOO",
        "*********\n. * . . .\n. . * . .\n* * * . .\nTime: 0.01",
    ] {
        assert_eq!(read(text, &board).as_ref(), Ok(&board), "{text}");
    }
}

#[test]
fn an_answer_that_shows_no_cells_is_not_taken_for_another_board() {
    let read = |text: &str| read(text, &"OXO XOO".parse().unwrap());
    for extinct in [
        "Step 1\n0 2\n1 2\nStep 2\n",
        "Step 1\n  x\n x\nStep 2\n\n\n",
    ] {
        assert_eq!(read(extinct), Ok("OOO OOO".parse().unwrap()), "{extinct}");
    }
    for cell in ["■", " "] {
        let row = format!("\x1b[42m{cell}\x1b[40m{cell}{cell}\x1b[0m\n");
        assert!(read(&row.repeat(2)).unwrap_err().contains("colour"));
    }
}

#[test]
fn a_grid_of_the_right_size_in_any_two_marks_is_a_board() {
    let cases: &[&[u8]] = &[
        b" -  &  -  -  - \n -  -  &  -  - \n &  &  &  -  - ",
        b".?...\n..?..\n???..",
        b" ?   \n  ?  \n???  ",
        b".\xfe...\n..\xfe..\n\xfe\xfe\xfe..",
        b".C...\n..C..\nCCC..",
        b"~%~~~\n~~%~~\n%%%~~",
        b"#*###\n##*##\n***##",
        b"0O000\n00O00\nOOO00",
        b"no yes no no no\nno no yes no no\nyes yes yes no no",
        b"=====\n~%~~~\n~~%~~\n%%%~~\n=====",
    ];
    for text in cases {
        assert_eq!(
            read(text, &glider()),
            Ok(glider()),
            "{}",
            text.escape_ascii()
        );
    }
}

#[test]
fn the_first_row_can_follow_a_prompt() {
    for text in [
        "How many?  *   \n  *  \n***  ",
        "How many?  *\n  *\n***",
        "Steps: [ ][X][ ][ ][ ]\n[ ][ ][X][ ][ ]\n[X][X][X][ ][ ]",
        "Steps: false true false false false\nfalse false true false false\ntrue true true false false",
        "Enter 3 numbers... .&...\n..&..\n&&&..",
        "Go: ..##......\n....##....\n######....",
    ] {
        assert_eq!(read(text, &glider()), Ok(glider()), "{text}");
    }
}

#[test]
fn text_that_is_not_plainly_a_board_is_unreadable() {
    for text in [
        "id 0: rows: 0:1 (2)\nid 1: rows: 1:2 (2)\nid 2: rows: 2:1 (3)",
        "rows: (0, 1)\nrows: (1, 2)\nrows: (2, 2)",
        "2 4",
        "0 1\n0 1\n0 1",
        "\0\0\0\0\0\n\0\0\0\0\0\n\0\0\0\0\0\n",
        "\0 \0 \0 \0 \0\n\0 \0 \0 \0 \0\n\0 \0 \0 \0 \0\n",
        "?????\n?????\n?????",
        "OXOOO\nOO?OO\nXXXOO",
    ] {
        assert!(read(text, &glider()).is_err(), "{text:?}");
    }
}

#[test]
fn a_header_decides_the_order_of_pairs() {
    let right: Grid = "OXO OOO XXO".parse().unwrap();
    let swapped = "1,0\n0,2\n1,2";
    assert_eq!(read(swapped, &right), Ok(right.clone()));
    assert_eq!(
        read(format!("column,row\n{swapped}"), &right),
        Ok(right.clone())
    );
    let as_headed = read(format!("row,column\n{swapped}"), &right);
    assert_eq!(as_headed, Ok("OOX XOX OOO".parse().unwrap()));
}

#[test]
fn the_last_of_several_images_is_the_board() {
    let cases: &[&[u8]] = &[
        b"P4 5 3\n\xf8\xf8\xf8P4 5 3\n\x40\x20\xe0",
        b"P1\n5 3\n11111 11111 11111\nP1\n5 3\n01000 00100 11100\n",
    ];
    for file in cases {
        assert_eq!(read(file, &glider()), Ok(glider()));
        let earlier = Answer::read(file.to_vec(), glider().size())
            .unwrap()
            .earlier;
        assert_eq!(earlier, ["XXXXX XXXXX XXXXX".parse().unwrap()]);
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn any_output_gives_a_board_or_a_reason(
        text in "(true|█|\u{fe0f}|\\[\\[|\\]|\\||#|  |[XO]{3}|[01]{3}|[.*?:(),]|[0-9]{1,2}|[ \n]|\n|\r|é){0,24}",
        width in 1..4_usize, height in 1..4_usize,
    ) {
        match read(text, &Grid::dead(Size::new(width, height))) {
            Ok(board) => prop_assert!(board.size().cells() > 0),
            Err(reason) => prop_assert!(!reason.is_empty()),
        }
    }
}
