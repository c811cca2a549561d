use std::fs;

use super::*;

const BOARDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/boards");

fn task(board: &Grid, generations: u64) -> Task<'_> {
    Task {
        board,
        generations,
        threads: 1,
    }
}

/// Writes a board in the sample's layout, with a diagonal of live cells and a count of 12.
fn refilled(sample: &str, reader: Reader) -> String {
    let sample = Sample::read(sample.into(), reader).unwrap();
    let size = sample.start.grid.size();
    let diagonal = Grid::from_fn(size, |at| crate::State::from_alive(at.row == at.column));
    String::from_utf8(sample.write(task(&diagonal, 12))).unwrap()
}

#[test]
fn only_the_cells_and_the_count_change() {
    let cases = [
        ("OXO\r\nOOO\r\n5", "XOO\r\nOXO\r\n12"),
        ("OOO\nOOO\n", "XOO\nOXO\n"),
        (
            "My 1 grid\n2 3 7\n0 1 0 \n0 0 0 \n",
            "My 1 grid\n2 3 12\n1 0 0 \n0 1 0 \n",
        ),
        ("3 3\nOXO\nOOO\nOOO\n3\n", "3 3\nXOO\nOXO\nOOX\n12\n"),
        ("3 3 3\nOXO\nOOO\nOOO\n3\n", "3 3 12\nXOO\nOXO\nOOX\n12\n"),
        ("10\n0,0,0,0\n0,0,0,0\n", "12\n1,0,0,0\n0,1,0,0\n"),
        ("!Name\n.O.\n...\n", "!Name\nO..\n.O.\n"),
        ("..O\n...\n", "O..\n.O.\n"),
        ("grid = {{0, 1}, {0, 0}};", "grid = {{1, 0}, {0, 1}};"),
        (
            "false true  false\nfalse false false\n",
            "true  false false\nfalse true  false\n",
        ),
        (
            "False,True,False\nFalse,False,False\n",
            "True,False,False\nFalse,True,False\n",
        ),
        ("◻️◼️◻️\n◻️◻️◻️\n", "◼️◻️◻️\n◻️◼️◻️\n"),
        ("| * |\n|   |\n", "|*  |\n| * |\n"),
        ("3 4\n  *\n\n*\n", "3 4\n*   \n *  \n  * \n"),
        ("2 3\n  *  \n*    \n", "2 3\n*    \n  *  \n"),
        ("4 2 9\n1\n3,1\n", "4 2 12\n2\n0,0\n1,1\n"),
        (
            "4\r\n2\r\n9\r\n0\r\n",
            "4\r\n2\r\n12\r\n2\r\n0 0\r\n1 1\r\n",
        ),
        (
            "P2 2 2 15\n0 15 # top\n0 0\n",
            "P2 2 2 15\n15 0 # top\n0 15\n",
        ),
        ("2 3\n| |*| |\n| | | |\n", "2 3\n|*| | |\n| |*| |\n"),
        ("Steps: 5\nOXO\nOOO\n", "Steps: 12\nXOO\nOXO\n"),
        (
            "Steps: 5\nSize: 2x2\n0,1\n0,0\n",
            "Steps: 12\nSize: 2x2\n1,0\n0,1\n",
        ),
        ("Steps: 5\n3 3\n2,1\n", "Steps: 12\n3 3\n0,0\n1,1\n2,2\n"),
        ("\u{feff}OX\nOO\n", "\u{feff}XO\nOX\n"),
    ];
    for (sample, expected) in cases {
        assert_eq!(refilled(sample, Reader::new()), expected);
    }
    let sized = Reader::new().size(3, 2);
    assert_eq!(refilled("[(0, 2), (1, 2)]\n", sized), "[(0, 0), (1, 1)]\n");
    assert_eq!(
        refilled("row,col\n(0, 2)\n", sized),
        "row,col\n(0, 0)\n(1, 1)\n"
    );
    assert_eq!(refilled("001000\n", sized), "100010\n");
}

#[test]
fn a_count_with_a_label_is_never_the_side() {
    let could_be_side = |text: &str| {
        let sample = Sample::read(text.into(), Reader::new()).unwrap();
        sample.count_could_be_side()
    };
    assert!(could_be_side("My board\n2\nOX\nOO\n"));
    assert!(!could_be_side("Steps: 2\nOX\nOO\n"));
}

#[test]
fn a_packed_image_keeps_its_header() {
    let sample = Sample::read(b"P4 #a\n2 2\n\x40\x40".into(), Reader::new()).unwrap();
    let written = sample.write(task(&"XO OX".parse().unwrap(), 0));
    assert_eq!(written, b"P4 #a\n2 2\n\x80\x40");
}

#[test]
fn every_course_file_is_written_again_byte_for_byte() {
    let cases = fs::read_to_string(format!("{BOARDS}/cases.tsv")).unwrap();
    let kinds = ["course", "coordinates", "image", "pairs"];
    let mut tried = 0;
    for case in cases.lines() {
        // This file is spaced unevenly, but is written back with even spacing.
        let is_uneven = case.starts_with("course-digits-commas");
        if is_uneven || !kinds.iter().any(|kind| case.starts_with(kind)) {
            continue;
        }
        let fields: Vec<&str> = case.split('\t').collect();
        let mut reader = Reader::new();
        if let Some((_, size)) = fields[1].split_once("--size ") {
            reader.size = Some(Size::from_text(size).unwrap());
        }
        let file = fs::read(format!("{BOARDS}/{}", fields[0])).unwrap();
        let sample = Sample::read(file.clone(), reader).expect(case);
        let count = sample.start.generations_to_run.unwrap_or(0);
        assert!(
            sample.write(task(&sample.start.grid, count)) == file,
            "{case}"
        );
        tried += 1;
    }
    assert!(tried > 35);
}

#[test]
fn a_sample_that_does_not_show_enough_is_refused() {
    let cases = [
        ("---\n---\n", "live cell and a dead one"),
        ("bo$2bo$3o!", "no board of its own"),
        ("!Ragged\n.O\n..O\n", "full, even rows"),
        ("OC\nOX\n", "mutants"),
    ];
    for (sample, cause) in cases {
        let error = Sample::read(sample.into(), Reader::new()).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_header_follows_a_board_of_another_size() {
    let board = "XO OX OO".parse().unwrap();
    for (sample, expected) in [
        ("1 3\n.X.\n", "3 2\nX.\n.X\n..\n"),
        ("3 1\n.X.\n", "2 3\nX.\n.X\n..\n"),
        (
            "Width: 3\nHeight: 1\n.X.\n",
            "Width: 2\nHeight: 3\nX.\n.X\n..\n",
        ),
        ("P1 3 2\n0 1 0\n0 0 0\n", "P1 2 3\n1 0\n0 1\n0 0\n"),
        ("9 9 5\n1\n3 4\n", "3 2 7\n2\n0 0\n1 1\n"),
    ] {
        let sample = Sample::read(sample.into(), Reader::new()).unwrap();
        assert_eq!(sample.write(task(&board, 7)), expected.as_bytes());
    }
}
