//! The readable log, live and from a file, and a trace on standard output.

use std::io::{BufRead, BufReader};

use serde_json::Value;

use crate::harness::*;

const SOUP: &str = "--random 0.35 --seed 1";

#[test]
fn no_line_passes_80_columns_on_a_20x20_board() {
    for words in [
        "-g 100 -vv --trace-generations 100..100 --engine pool",
        "-g 2 -vv --mutate 0.2",
        "-g 1 -vv --engine barrier-free",
        "-g 1000001 -vv --trace-generations 1000001..1000001 --skip-repeats --engine pool",
    ] {
        let log = run(&format!("{SOUP} {words}")).exits(0).err;
        let lines = log.lines().filter(|line| line.starts_with('g'));
        assert!(lines.clone().count() > 5000, "{words}");
        let longest = lines.max_by_key(|line| line.chars().count()).unwrap();
        assert!(longest.chars().count() <= 80, "{longest}");
    }
}

#[test]
fn it_says_when_the_threads_start_and_are_joined() {
    let log = |words: &str| run(&format!("-g 1 -v {words}")).exits(0).err;
    let around =
        r"threads\nstarted 400 threads in .*commit barrier.*\njoined 400 threads in \S+\n$";
    assert_matches(&log(""), around);
    assert_matches(
        &log("--engine rows --workers 3"),
        "started 3 threads.*joined 3",
    );
    assert_matches(
        &log("--engine spawn"),
        "g1 started 400 threads\ng1 joined 400",
    );
    assert!(!log("--engine sequential").contains("started"));
    assert_matches(&run("stress -g 1 -v").exits(0).err, "joined 400");
}

#[test]
fn colour_can_be_kept_in_a_pipe() {
    assert!(!run("-g 1 -v").exits(0).err.contains('\x1b'));
    for words in ["-g 1 -v --color always", "run -g 1 -v --color=always"] {
        assert!(run(words).exits(0).err.contains("\x1b[1mcount phase"));
    }
    let folder = Folder::new();
    let mut command = folder.command(BINARY, "-g 1 -v --color never");
    let done = Running::of(command.env("CLICOLOR_FORCE", "1")).finish();
    assert!(!(done.err + &done.out).contains('\x1b'));
}

#[test]
fn a_saved_trace_gives_the_log_of_its_run_line_for_line() {
    for (command, filters) in [
        ("-g 3 --size 6x6", ""),
        ("-g 12", "--trace-cell 9,10 --trace-cell 9,9"),
        ("-g 5 --engine barrier-free", "--trace-generations 2..3"),
        ("lab lost-message --seed 2", ""),
    ] {
        let folder = Folder::new();
        let files = "--trace-file t.jsonl --trace-file direct.log";
        let live = folder.run(&format!("{command} {filters} -vv {files}")).err;
        folder.run("trace t.jsonl -o t.log").ok();
        assert!(live.lines().count() > 100);
        assert_eq!(folder.read("t.log"), live, "{command}");
        assert_eq!(folder.read("direct.log"), live, "{command}");
    }
}

#[test]
fn the_filters_narrow_a_saved_log_as_they_do_a_live_one() {
    let folder = Folder::new();
    let lab = "lab slow-cell --seed 2";
    let filters = "--trace-cell 1,1 --trace-generations 2..2";
    folder.run(&format!("{lab} --trace-file t.jsonl")).ok();
    folder
        .run(&format!("trace t.jsonl {filters} -o t.log"))
        .ok();
    let live = folder.run(&format!("{lab} {filters}")).err;
    assert_eq!(live.lines().count(), 1 + 20 + 4);
    assert_eq!(folder.read("t.log"), live);
}

#[test]
fn a_dash_gives_standard_output_to_the_trace_alone() {
    for (words, elsewhere) in [
        ("-g 2 --every 1", "The final configuration"),
        ("stress -g 2", "generations"),
        ("lab lost-message --seed 2", "To repeat it"),
    ] {
        let folder = Folder::new();
        let done = folder.run(&format!("{words} --trace-file -")).exits(0);
        let events = done
            .out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap());
        let events: Vec<Value> = events.collect();
        assert_eq!(events[0]["event"], "start");
        assert_eq!(events[events.len() - 1]["complete"], true);
        assert_matches(&done.err, elsewhere);
        assert_eq!(folder.files(), 0);
    }
    run("--trace-file - --trace-file -").refused("twice");
}

#[test]
fn a_trace_on_standard_output_ends_quietly_when_its_reader_leaves() {
    let folder = Folder::new();
    let mut running = folder.start("-g 1e9 --trace-file -");
    let mut lines = BufReader::new(running.0.stdout.take().unwrap()).lines();
    assert_matches(&lines.next().unwrap().unwrap(), "start");
    drop(lines);
    assert_eq!(running.finish().exits(0).err, "");
}

#[cfg(unix)]
#[test]
fn a_delay_holds_the_next_line_back_until_ctrl_c() {
    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    let folder = Folder::new();
    let mut running = folder.start("--trace-cell 10,10 --delay 1h");
    let mut lines = BufReader::new(running.0.stderr.take().unwrap()).lines();
    assert_matches(&lines.next().unwrap().unwrap(), "400 threads");
    kill(Pid::from_raw(running.0.id() as i32), Signal::SIGINT).unwrap();
    let rest: Vec<String> = lines.map(Result::unwrap).collect();
    assert_matches(&rest.join("\n"), "interrupted after generation 0");
    running.finish().exits(130);
    run("--delay 1s").refused("--delay slows the log.*--trace-cell");
}

#[test]
fn a_delay_follows_every_line() {
    let began = std::time::Instant::now();
    let log = run("-g 1 --trace-cell 10,10 --delay 20ms").exits(0).err;
    assert_eq!(log.lines().count(), 28);
    assert!(began.elapsed().as_millis() >= 28 * 20);
}

/// The cell has 18 lines in its count phase. If it waited for each, the phase could not be shorter.
#[test]
fn a_delay_holds_up_no_thread() {
    let folder = Folder::new();
    let words = "--size 3x3 -g 1 --trace-cell 1,1 --delay 100ms --trace-file t.jsonl";
    assert_eq!(folder.run(words).exits(0).err.lines().count(), 28);
    let trace = folder.read("t.jsonl");
    let barrier = trace
        .lines()
        .find(|line| line.contains("phase_ns"))
        .unwrap();
    let barrier: Value = serde_json::from_str(barrier).unwrap();
    assert!(
        barrier["phase_ns"].as_u64().unwrap() < 18 * 100_000_000,
        "{barrier}"
    );
}

#[test]
fn a_log_of_messages_names_its_columns_once() {
    let legends = |words: &str| {
        run(words)
            .exits(0)
            .err
            .matches("@Lamport clock, #message id")
            .count()
    };
    assert_eq!(legends("-g 2 --trace-cell 9,10"), 1);
    assert_eq!(legends("lab lost-message -vv"), 1);
    assert_eq!(legends("-g 2 -v"), 0);
    assert_eq!(legends("-g 2 -vv --engine rows"), 0);
}

#[test]
fn a_narrowed_trace_that_goes_only_to_a_file_says_so() {
    let said = |words: &str| {
        run(&format!("-g 2 --trace-file t.jsonl {words}"))
            .exits(0)
            .err
    };
    assert_eq!(
        said("--trace-cell 9,10"),
        "note: wrote the messages of cell-9-10 to t.jsonl; add -vv to log them too\n"
    );
    assert_matches(
        &said("--trace-generations 2..2"),
        "messages in generations 2..2 to t.jsonl",
    );
    assert!(!said("--trace-cell 9,10 -vv").contains("wrote"));
    assert_eq!(said(""), "");
}

#[test]
fn one_bad_directive_leaves_the_rest_of_rust_log() {
    let folder = Folder::new();
    let mut command = folder.command(BINARY, "-g 1");
    command.env("RUST_LOG", "other=loud, threadlife::phase=debug");
    let log = Running::of(&mut command).finish().exits(0).err;
    assert_matches(
        &log,
        "^note: `other=loud` in RUST_LOG is ignored[^\n]*\ng1 count phase",
    );
    let targets = "threadlife::run.*threadlife::phase.*threadlife::message.*threadlife::board";
    assert_matches(&run("--help").ok(), targets);
}

#[test]
fn a_trace_that_cannot_fit_on_its_disk_is_stopped_early() {
    let folder = Folder::new();
    folder.write("big.jsonl", "old");
    let advice = "room for .*--trace-cell.*--trace-generations";
    let refusal = folder.run("-g 1e10 --trace-file big.jsonl");
    refusal.refused(&format!(r"about 14\.\d+ PB.*{advice}"));
    assert_eq!(folder.read("big.jsonl"), "old");

    let endless = "--duration 1000years --size 3x3 --trace-file big.jsonl";
    assert_matches(&folder.run(endless).exits(1).err, advice);
    assert_matches(&folder.run("trace big.jsonl").ok(), "INCOMPLETE");
    // These end long before their count.
    let short = "-g 1e15 --pattern blinker --size 5x5 --trace-file big.jsonl";
    folder.run(&format!("{short} --until-end")).ok();
    folder
        .run(&format!("{short} --skip-repeats --trace-generations 5..6"))
        .ok();
}
