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
    let mut other = vec![vec![false; 8]; 8];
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
            // `row - 1 > 0` in place of `>= 0`.
            let is_short = |r, c| (r == 8 && row == 1) || (c == 8 && column == 1);
            let inside = inside.filter(|&(r, c)| mistake != "short" || !is_short(r, c));
            let live = inside.filter(|&(r, c)| seen[r % 8][c % 8]).count();
            board[row][column] = live == 3 || (live == 2 && old[row][column]);
        }
        if mistake == "swapped" {
            // Three workers of two rows each.
            board[6..].clone_from_slice(&other[6..]);
            other = old;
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
        "late: wrong .*; one-too-many: one generation too many; its heading says generation 4, not 3$",
        "early: wrong .*; one-too-few: [^;]*$",
        "wrap: wrong .*; edges-wrap: [^;]*$",
        "place: wrong .*; in-place: .* by rows$",
        "self: wrong .*; counts-itself: .*, or wrong-rule: the rule B3/S12$",
        "swap: wrong .*; swapped: [^;]*$",
        "other: wrong .*; unchanged: [^;]*$",
        "small: wrong size: the grid is 2x2",
        "crash: unreadable: no grid",
        "gone.txt: unreadable: no such file",
        "does not rule out every mistake",
        "^wrong-rule",
        "^11 answers: 1 right, 8 wrong, 2 unreadable$",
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
        No classic mistake gives it.
        Every wrong cell is on the border, so look at the edges.
        A mix of old and new neighbours explains each wrong cell, as in a race, though
        so few may fit by chance.

        Cell 0,1 and its neighbours, on the right board 0:
                  It is dead, with 3 live neighbours.
          .[.].   So next it should be live,
          X X X   and the answer has it dead.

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
        "right after.*give\\sthe\\ssame\\sboard.*one-too-many.*one-too-few.*unchanged.*swapped.*wrap.*in-place.*prints\\sits\\sstart",
    );
    assert!(!printed.contains("counts-itself"));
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

const ANSWERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/answers");

fn report(folder: &Folder) -> Vec<Vec<String>> {
    let mut csv = csv::Reader::from_path(folder.path("r.csv")).unwrap();
    let columns = [
        "answer",
        "verdict",
        "generations",
        "wrong_cells",
        "mistake",
        "detail",
    ];
    assert_eq!(csv.headers().unwrap(), &columns[..]);
    csv.deserialize().map(Result::unwrap).collect()
}

#[test]
fn every_sample_answer_gets_its_verdict_and_its_mistake() {
    let folder = Folder::new();
    let cases = std::fs::read_to_string(format!("{ANSWERS}/cases.tsv")).unwrap();
    let cases: Vec<Vec<&str>> = cases
        .lines()
        .skip(1)
        .map(|case| case.split('\t').collect())
        .collect();
    let mut command = folder.command(BINARY, "check -g 3 -o r.csv");
    command.arg(format!("{ANSWERS}/start.txt"));
    Running::of(command.args(cases.iter().map(|case| format!("{ANSWERS}/{}", case[0]))))
        .finish()
        .exits(1);
    let rows = report(&folder);
    assert_eq!(rows.len(), 32);
    for (case, row) in cases.iter().zip(rows) {
        assert_eq!(row[1], case[1], "{row:?}");
        assert!(row[4].split(' ').any(|name| name == case[2]), "{row:?}");
    }
}

#[test]
fn with_every_generation_the_first_wrong_one_is_named() {
    let folder = Folder::new();
    folder.write("start.txt", START);
    let check = |boards: &[String]| {
        folder
            .feed("check start.txt - -g 3", &boards.join("\n"))
            .exits(1)
            .out
    };
    let wrapped: Vec<String> = (0..=3)
        .map(|generations| student(generations, "wrap"))
        .collect();
    assert_matches(&check(&wrapped), "first wrong generation is 1.*edges-wrap");

    // Right twice, and then it prints generation 2 again.
    let stuck = [1, 2, 2].map(|generations| student(generations, ""));
    let printed = check(&stuck);
    assert_matches(
        &printed,
        "first wrong generation is 3.*No classic.*on the right board 2",
    );
    assert!(!printed.contains("try 1"));
}

#[test]
fn at_one_generation_any_rule_is_named_and_aliasing_cannot_show() {
    let folder = Folder::new();
    folder
        .run("--random 0.5 --seed 1 --size 30x30 -g 0 -o start.txt")
        .ok();
    let strange = folder.run("start.txt -g 1 --rule B1357/S456").ok();
    assert_matches(
        &folder.feed("check start.txt -", &strange).exits(1).out,
        "wrong-rule: the rule B1357/S456\n",
    );
    let right = folder.run("start.txt -g 1").ok();
    assert_matches(
        &folder.feed("check start.txt -", &right).ok(),
        r"give\sthe\ssame\sboard.*aliased",
    );
}

#[test]
fn cells_that_no_mistake_explains_are_described() {
    let folder = Folder::new();
    folder.write("start.txt", START);
    // Row 4 sees the new row above it, as if its worker had come late.
    let mut rows: Vec<String> = student(1, "").lines().map(str::to_owned).collect();
    let half_new = rows[..4].join("\n") + "\n" + &START[4 * 9..];
    let late = folder.feed("- -g 1", &half_new).ok();
    rows[4] = crate::harness::rows(&late)[4].to_owned();
    let printed = folder
        .feed("check start.txt - -g 1", &rows.join("\n"))
        .exits(1)
        .out;
    assert_matches(&printed, "No classic.*is in row 4.*mix of old and new");
}

#[test]
fn a_list_in_another_convention_is_still_right() {
    let folder = Folder::new();
    folder.write("start.txt", "OOOO\nXXXO\nOOOO\nOOOO");
    let printed = folder
        .feed("check start.txt - -g 1", "(2, 1)\n(2, 2)\n(2, 3)")
        .ok();
    assert_matches(&printed, "read as column,row from 1");
}

#[test]
fn an_answer_never_picks_its_own_test() {
    let folder = Folder::new();
    let chaos = "--edges torus --rule B2/S";
    folder
        .run(&format!(
            "--random 0.3 --seed 1 --size 300x300 {chaos} -g 0 -o start.txt"
        ))
        .ok();
    for (name, count) in [("lazy", 0), ("one", 1), ("costly", 2147483647)] {
        let heading = format!("The final configuration ({count}):\n");
        folder.write(name, heading + &folder.read("start.txt"));
    }
    for (answers, cause) in [
        ("lazy", "generation 0"),
        ("one lazy", "different counts, such as 0 and 1"),
        ("costly", "too many generations"),
    ] {
        let done = folder.run(&format!("check start.txt {answers} {chaos}"));
        done.refused(&format!("{cause}.*-g N"));
    }
}

#[test]
fn short_looks_live_padding_and_rows_left_in_a_swapped_board_are_named() {
    let folder = Folder::new();
    folder.write("start.txt", START);
    for (mistake, name) in [
        ("short", "bounds: neighbour checks upward and leftward"),
        ("swapped", "rows-skipped"),
    ] {
        let done = folder.feed("check start.txt - -g 3", &student(3, mistake));
        assert_matches(&done.exits(1).out, name);
    }
    let padded = folder.run("start.txt -g 8 --size 10x10").ok();
    let inside: Vec<&str> = rows(&padded)[1..9].iter().map(|row| &row[1..9]).collect();
    let done = folder.feed("check start.txt - -g 8", &inside.join("\n"));
    assert_matches(&done.exits(1).out, "live-padding");
}

#[cfg(unix)]
#[test]
fn a_files_name_stays_text() {
    let folder = Folder::new();
    folder.write("start.txt", START);
    let names = ["=1+1", "a\nb: right\x1b[2J"];
    names.iter().for_each(|name| folder.write(name, "nothing"));
    let mut command = folder.command(BINARY, "check start.txt -g 1 -o r.csv");
    let printed = Running::of(command.args(names)).finish().exits(1).out;
    assert_eq!(printed.lines().count(), 3);
    assert!(!printed.contains('\x1b'));
    let names: Vec<String> = report(&folder)
        .into_iter()
        .map(|row| row[0].clone())
        .collect();
    assert_eq!(names, ["'=1+1", r"a\nb: right\u{1b}[2J"]);
    folder
        .run("check start.txt r.csv -g 1 -o r.csv")
        .refused("already reads");
}

#[cfg(target_os = "linux")]
#[test]
fn a_runaway_answer_spoils_no_other() {
    let folder = Folder::new();
    folder.write("start.txt", START);
    folder.write("good.txt", student(3, ""));
    folder.write("runaway.txt", "XO\n".repeat(2_000_000));
    let line = "ulimit -d 100000; exec $0 check start.txt runaway.txt good.txt -g 3";
    let printed = folder.shell(line).finish().exits(1).out;
    assert_matches(&printed, "runaway.txt: unreadable.*good.txt: right");
}
