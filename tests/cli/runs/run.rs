use std::io::{BufRead, BufReader};

use crate::harness::*;

#[test]
fn with_no_arguments_a_glider_runs_for_ten_generations() {
    let mut expected = vec!["O".repeat(20); 20];
    expected[12] = "OOOOOOOOOOOOOXOOOOOO".to_owned();
    expected[13] = "OOOOOOOOOOOXOXOOOOOO".to_owned();
    expected[14] = "OOOOOOOOOOOOXXOOOOOO".to_owned();
    let done = run("").exits(0);
    assert_eq!(
        (done.out, done.err),
        (
            format!("The final configuration (10):\n{}\n", expected.join("\n")),
            String::new()
        )
    );
}

#[test]
fn every_prints_the_boards_on_the_way() {
    let printed = Folder::new()
        .feed("- -g 3 --every 2", "OOO\r\nXXX\r\nOOO\r\n")
        .ok();
    let expected = "Generation 0: OOO XXX OOO Generation 2: OOO XXX OOO The final configuration (3): OXO OXO OXO ";
    assert_eq!(printed.replace('\n', " "), expected);
}

#[test]
fn until_end_names_each_ending_and_prints_that_board() {
    for (words, board, ending) in [
        (
            "--pattern diehard --size 40x40 --engine bands",
            130,
            "extinct at generation 130",
        ),
        ("--random 0 --seed 1", 0, "extinct at generation 0"),
        ("--pattern block", 1, "still life from generation 0"),
        (
            "--pattern glider --size 3x3",
            4,
            "still life from generation 3",
        ),
        ("--pattern blinker", 2, "period 2 from generation 0"),
        (
            "--pattern pulsar --engine pool",
            3,
            "period 3 from generation 0",
        ),
        (
            "--pattern pentadecathlon --engine pool",
            15,
            "period 15 from generation 0",
        ),
        (
            "--pattern lwss --edges torus --engine pool",
            40,
            "period 40 from generation 0",
        ),
        (
            "--edges torus -g 79 --engine pool",
            79,
            "no ending within 79 generations",
        ),
    ] {
        let done = run(&format!("--until-end {words}")).exits(0);
        assert_eq!(done.err.trim(), ending);
        assert!(
            done.out
                .starts_with(&format!("The final configuration ({board}):")),
            "{words}"
        );
    }
}

#[test]
fn the_built_in_patterns_have_their_known_populations() {
    let listed = run("patterns").ok();
    for (name, size, generations, population) in [
        ("gosper-gun", "80x80", 0, 36),
        ("gosper-gun", "80x80", 60, 46),
        ("r-pentomino", "700x700", 1103, 116),
        ("acorn", "20x20", 0, 7),
    ] {
        assert!(listed.contains(name));
        let printed = run(&format!(
            "--pattern {name} --size {size} -g {generations} --engine bands"
        ))
        .ok();
        assert_eq!(shape(&printed).len(), population, "{name}");
    }
}

#[test]
fn a_chosen_seed_is_reported_and_repeats_the_run() {
    let first = run("--random 0.4 --mutate 0.1 -g 3").exits(0);
    let seed = first
        .err
        .split_whitespace()
        .skip_while(|&word| word != "--seed")
        .nth(1)
        .unwrap();
    let again = run(&format!(
        "--random 0.4 --mutate 0.1 -g 3 --seed {seed} --engine sequential"
    ))
    .exits(0);
    assert_eq!((again.out, again.err), (first.out, String::new()));
}

#[test]
fn bad_options_are_refused_with_the_cause() {
    for (words, cause) in [
        ("missing.txt", "missing.txt: no such file"),
        ("-g -1", "whole number"),
        ("--every 0", "from 1"),
        ("--size 0x5", "at least 1"),
        ("--size 1e6x1e6", "too large"),
        ("--rule B9", "0 to 8"),
        ("--pattern glidr", "glider"),
        ("--random 1.5", "0 to 1"),
        ("--mutate NaN", "0 to 1"),
        ("--spread -0.1", "0 to 1"),
        ("a.txt --pattern block", "cannot be used with"),
        (
            "--size 128x128 --engine actors",
            r"16384 threads.*limit is \d+; use the pool engine",
        ),
        (
            "--size 2000x2000 --engine pool",
            "limit is 1048576; use the bands engine",
        ),
        ("--mutate 0.1 --engine bands", "no mutants"),
        ("play", "terminal.*threadlife run"),
    ] {
        run(words).refused(cause);
    }
}

#[test]
fn a_large_board_gets_another_engine_and_a_note() {
    assert_matches(
        &run("--size 65x64 -g 1").exits(0).err,
        "^note: .* pool engine\n$",
    );
}

#[test]
fn a_panic_or_a_refused_thread_is_exit_1_and_named() {
    assert_matches(
        &run("--inject-fault panic:64:3").exits(1).err,
        "error: cell-3-4 panicked",
    );
    assert_matches(
        &run("--engine actors --inject-fault huge-stack:137:0")
            .exits(1)
            .err,
        "after 137 of 400 had started",
    );
}

#[test]
fn a_closed_pipe_on_either_stream_ends_the_run_quietly() {
    let folder = Folder::new();
    let mut running = folder.start("-g 1e12 --every 1");
    BufReader::new(running.0.stdout.take().unwrap())
        .read_line(&mut String::new())
        .unwrap();
    assert_eq!(running.finish().exits(0).err, "");

    #[cfg(unix)]
    for streams in ["2>&1", "2>&1 >/dev/null"] {
        let line = format!("($0 -g 1e12 -vv {streams}; echo $? >code) | head -1");
        folder.shell(&line).finish().ok();
        assert_eq!(folder.read("code"), "0\n");
    }
}

#[test]
fn a_run_that_saves_outlives_its_reader() {
    let folder = Folder::new();
    let mut running = folder.start("-g 2000 --every 1 --engine bands -o end.rle");
    drop(running.0.stdout.take());
    running.finish().exits(0);
    assert_matches(&folder.read("end.rle"), "Gen=2000\n");
}

#[test]
fn help_version_and_completions_are_there() {
    assert_matches(
        &run("--help").ok(),
        "(?s)a glider.*To learn or teach.*To watch.*To stress-test.*Commands:\n  run ",
    );
    for command in [
        "run",
        "play",
        "stress",
        "bench",
        "lab",
        "lab own-cell",
        "check",
        "grade",
        "trace",
    ] {
        assert_matches(&run(&format!("{command} --help")).ok(), "Examples:");
    }
    assert_eq!(
        run("--version").ok(),
        format!("threadlife {}\n", env!("CARGO_PKG_VERSION"))
    );
    assert_matches(&run("completions bash").ok(), "gosper-gun");
}

#[test]
fn a_mistyped_command_gets_the_nearest_name() {
    let folder = Folder::new();
    folder.write("start.txt", "XO\nOX");
    for (words, advice) in [
        ("grad --run x", "`threadlife grade`"),
        ("trcae t.jsonl", "`threadlife trace`"),
        ("no-join", "`threadlife lab no-join`"),
        ("glider", "`threadlife --pattern glider`"),
        ("start", "`threadlife start.txt`"),
        ("zzz", "the commands are run, "),
    ] {
        folder
            .run(words)
            .refused(&format!("no such command or file.*{advice}"));
    }
    folder.write("grad", "XO\nOX");
    folder.run("grad").ok();
}

#[test]
fn a_pattern_gets_room_for_its_ending_or_the_ending_says_that_it_had_none() {
    let ending = |words: &str| {
        run(&format!("{words} --until-end --engine pool"))
            .exits(0)
            .err
    };
    assert_matches(&ending("--pattern diehard"), "extinct at generation 130\n$");
    // Its lowest cells start in row 11, and go down a row in generations 1, 5, 9 and so on.
    assert_matches(
        &ending("--pattern glider"),
        "met the edge of the 20x20 board at generation 29",
    );
    assert!(!ending("--pattern glider --size 20x20").contains("edge"));
}

#[test]
fn a_slip_on_the_command_line_gets_the_likely_fix() {
    let folder = Folder::new();
    folder.write("a.txt", "XO");
    folder.run("a.txt 25").refused("write -g 25");
    folder.run("run a.txt 1e6").refused("write -g 1e6");
    folder.run("a.txt b.txt").refused("b.txt is a second board");
    folder.run("lba").refused("`threadlife lab`");
    let too_many = folder.run("--engine rows --size 4x16384 --workers 12000");
    too_many.refused("12000 threads, and its limit is");
}

#[cfg(unix)]
#[test]
fn a_files_name_never_drives_the_terminal() {
    let folder = Folder::new();
    let name = "a\x1b[2J\r\u{202e}b.txt";
    folder.write(name, "OXO\nOXO\nOXO\n");
    let lab = folder
        .run(&format!("lab lost-update '{name}' --seed 1"))
        .ok();
    let commands = [
        format!("'x{name}'"),
        format!("-o 'x/{name}'"),
        format!("--edges '{name}'"),
    ];
    for text in commands
        .map(|words| folder.run(&words).exits(2).err)
        .iter()
        .chain([&lab])
    {
        assert!(!text.contains(['\x1b', '\r', '\u{202e}']), "{text:?}");
    }
    let repeat = lab.lines().last().unwrap().replace("threadlife", "$0");
    assert_eq!(folder.shell(&repeat).finish().ok(), lab);
}
