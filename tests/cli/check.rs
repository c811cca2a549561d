use expect_test::expect;

use crate::harness::*;

const START: &str =
    "XOXOOXOX\nOXXOOOXO\nOOXXOXOO\nXOOOOXXO\nOXOXOOOX\nOOXOOXOO\nXXOOOOXO\nOOOXXOOX\n";

/// A student's program, written apart from the product, with a mistake to switch on.
fn student(generations: usize, mistake: &str) -> String {
    let mut board: Vec<Vec<bool>> = START
        .lines()
        .map(|row| row.chars().map(|cell| cell == 'X').collect())
        .collect();
    for _ in 0..generations {
        let old = board.clone();
        for (row, column) in (0..64).map(|cell| (cell / 8, cell % 8)) {
            let seen = if mistake == "in place" { &board } else { &old };
            let around = (0..9)
                .filter(|&n| n != 4 || mistake == "self")
                .map(|n| (row + 7 + n / 3, column + 7 + n % 3));
            let inside = around.filter(|&(r, c)| {
                mistake == "wrap" || ((8..16).contains(&r) && (8..16).contains(&c))
            });
            let live = inside.filter(|&(r, c)| seen[r % 8][c % 8]).count();
            board[row][column] = live == 3 || (live == 2 && old[row][column]);
        }
    }
    let letter = |row: usize, column: usize| {
        let alive = if mistake == "swap" {
            board[column][row]
        } else {
            board[row][column]
        };
        if alive { 'X' } else { 'O' }
    };
    (0..8)
        .map(|row| (0..8).map(|column| letter(row, column)).collect::<String>() + "\n")
        .collect()
}

#[test]
fn several_answers_get_a_line_each_with_their_mistake() {
    let folder = Folder::new();
    folder.write("start.txt", format!("{START}3\n"));
    let answers = [
        (
            "right",
            format!("Start:\n{START}\nHow many? {}Bye!", student(3, "")),
        ),
        (
            "late",
            format!("The final configuration (4):\n{}", student(4, "")),
        ),
        ("early", student(2, "")),
        ("wrap", student(3, "wrap")),
        ("place", student(3, "in place")),
        ("self", student(3, "self")),
        ("swap", student(3, "swap")),
        ("other", START.to_owned()),
        ("small", "XO\nOX\n".to_owned()),
        ("crash", "Exception in thread main".to_owned()),
    ];
    answers
        .iter()
        .for_each(|(name, text)| folder.write(name, text));
    let printed = folder
        .run(&format!(
            "check start.txt {} gone.txt",
            answers.map(|(name, _)| name).join(" ")
        ))
        .exits(1)
        .out;
    let expected = [
        "right: right after 3 generations$",
        "late: wrong .*; one generation too many; its heading says generation 4, not 3$",
        "early: wrong .*; one generation too few$",
        "wrap: wrong .*; edges that wrap around$",
        "place: wrong .*; the board updated in place$",
        "self: wrong .*; a cell counted as its own neighbour$",
        "swap: wrong .*; rows and columns swapped$",
        "other: wrong .*; no classic mistake gives it$",
        "small: wrong size: the grid is 2x2",
        "crash: unreadable: no grid",
        "gone.txt: unreadable: no such file",
    ];
    assert_eq!(printed.lines().count(), expected.len());
    printed
        .lines()
        .zip(expected)
        .for_each(|(line, pattern)| assert_matches(line, pattern));
    assert_matches(
        &folder
            .run("check start.txt right --edges torus")
            .exits(1)
            .out,
        "edges that do not wrap",
    );
}

#[test]
fn a_wrong_answer_is_shown_beside_the_right_one() {
    let folder = Folder::new();
    folder.write("start.txt", "OOO\nXXX\nOOO\n");
    expect![[r#"
        standard input: wrong in 2 cells after 1 generation, the first at 0,1
        No classic mistake gives exactly this board. Try 1 generation, to see where it goes wrong.

            expected   answer
            0 1 2      0 1 2
        0   . X .      . - .  <
        1   . X .      . X .
        2   . X .      . X +  <
        X live   . dead   + live, but should be dead   - dead, but should be live
    "#]]
    .assert_eq(
        &folder
            .feed(
                "check start.txt -",
                "The final configuration (1):\nOOO\nOXO\nOXX",
            )
            .exits(1)
            .out,
    );
}

#[test]
fn a_settled_board_is_right_but_proves_little() {
    let folder = Folder::new();
    folder.write("block.txt", "OOOO\nOXXO\nOXXO\nOOOO\n");
    let printed = folder.run("check block.txt block.txt -g 1e18").ok();
    assert_matches(
        &printed,
        "right after.*would not have shown.*too many.*too few.*wrap.*in place.*swapped",
    );
    assert!(!printed.contains("own neighbour"));
}

#[test]
fn only_a_bad_start_or_option_is_exit_2() {
    let folder = Folder::new();
    folder.write("start.txt", START);
    folder.write("empty.txt", "");
    folder.run("check start.txt start.txt").refused("give -g");
    folder
        .run("check empty.txt start.txt -g 1")
        .refused("empty.txt: .*empty");
    folder.run("check start.txt empty.txt").exits(1);
}

#[test]
fn the_verdict_survives_a_closed_pipe() {
    let folder = Folder::new();
    folder.write("start.txt", START);
    let mut running = folder.start("check start.txt start.txt -g 3");
    drop(running.0.stdout.take());
    assert_eq!(running.finish().exits(1).err, "");
}
