mod explanations;
mod handout;
mod interrupts;
mod java;
mod large_searches;
mod liveness;
#[cfg(unix)]
mod own_cell;
mod programs;
mod random_programs;
mod real_runs;
mod repairs;
mod same_as_java;
mod schedules;
mod stopping;
mod time_limits;
mod verdicts;
mod whole_files;

use crate::harness::*;

fn lab(words: &str) -> String {
    Folder::new()
        .run(&format!("lab {words}"))
        .ok()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

fn listed() -> Vec<String> {
    let list = run("lab").ok();
    let rows = list.lines().filter(|line| line.starts_with("  "));
    rows.map(|line| line.split_whitespace().next().unwrap().to_owned())
        .collect()
}

#[test]
fn every_listed_lab_fits_a_page_and_is_repeated_by_its_own_command() {
    let names = listed();
    assert_eq!(names.len(), 18);
    for name in &names[..17] {
        for seed in 0..4 {
            let printed = run(&format!("lab {name} --seed {seed}")).ok();
            assert!(
                printed.lines().count() <= 120
                    && printed.lines().all(|line| line.chars().count() <= 80),
                "{printed}"
            );
            assert_eq!(
                run(&printed.lines().last().unwrap().replace("threadlife", "")).ok(),
                printed
            );
        }
    }
}

#[test]
fn each_lab_shows_its_fault() {
    for (name, finding) in [
        (
            "no-count-barrier",
            r"cell-\d-\d was told to commit with no state yet from cell-.* would have answered",
        ),
        (
            "no-commit-barrier",
            "every board was right.*did overlap.*first in, first out.*barrier buys.*had not committed",
        ),
        (
            "small-mailbox",
            r"A deadlock.* cell-\d-\d -> cell-\d-\d -> ",
        ),
        (
            "lost-message",
            r"\(lost\).*15 of the 16 cells have counted.*did send it",
        ),
        ("slow-cell", "last to reach 4 of the 4 barriers"),
        ("in-place", "depends on the order.*first slip"),
    ] {
        assert_matches(&lab(&format!("{name} --seed 2")), finding);
    }
}

#[test]
fn a_slow_cell_is_not_blamed_for_the_coordinators_time() {
    // Four messages for each of 1,024 cells, in two generations.
    assert_matches(
        &lab("slow-cell --seed 2 --size 32x32"),
        "bottleneck is the coordinator.* 8192 µs",
    );
    assert_matches(&lab("slow-cell --seed 2"), r"bottleneck is cell-\d-\d");
}

#[test]
fn a_quiz_leaves_out_why() {
    for name in &listed()[..17] {
        if name == "join-in-loop" {
            continue;
        }
        let seed = (2..500)
            .find(|seed| lab(&format!("{name} --seed {seed}")).contains(" Why "))
            .unwrap();
        let whole = run(&format!("lab {name} --seed {seed}")).ok();
        let quiz = run(&format!("lab {name} --seed {seed} --quiz")).ok();
        let why = whole
            .split_once("\nWhy\n")
            .unwrap()
            .1
            .lines()
            .next()
            .unwrap();
        assert!(
            quiz.contains("What happened") && !quiz.contains(why),
            "{quiz}"
        );
    }
}

#[test]
fn a_quiz_keeps_what_its_questions_need() {
    for (words, evidence) in [
        (
            "small-mailbox --seed 2 --capacity 2",
            "cell-0-2 cannot send state to cell-1-1 own inbox: S E",
        ),
        (
            "no-count-barrier --seed 3",
            "cell-0-1 was told to commit with no state yet from cell-0-0",
        ),
        (
            "slow-cell --seed 2 --size 32x32",
            "and the coordinator for 8192 µs",
        ),
    ] {
        assert_matches(&lab(&format!("{words} --quiz")), evidence);
    }
}

#[test]
fn a_lab_has_a_number_and_ignores_generations_that_it_does_not_use() {
    assert_eq!(lab("5 --seed 1"), lab("lost-update --seed 1"));
    let done = run("lab lost-update --seed 1 -g 1e9").exits(0);
    assert_matches(&done.err, "-g changes nothing");
    assert_eq!(done.out, run("lab 5 --seed 1").ok());
    assert_matches(
        &lab("slow-cell --seed 2 --fixed --runs 5"),
        " 0 of 5 runs failed",
    );
}

#[test]
fn a_fix_is_shown_as_the_lines_that_changed() {
    let printed = run("lab if-not-while --fixed --seed 1").ok();
    let changed: Vec<&str> = printed
        .lines()
        .filter(|line| line.starts_with(['+', '-']))
        .collect();
    assert_eq!(
        changed,
        [
            "-       if (round == mine) {",
            "+ 31    while (round == mine) {"
        ]
    );
}

#[test]
fn a_lab_that_shows_nothing_says_so() {
    for (words, finding) in [
        ("no-count-barrier --random 1 --size 1x1", "No race showed"),
        ("no-commit-barrier -g 1", "No state reached a cell"),
        ("small-mailbox --capacity 9", "No deadlock"),
        ("lost-message --random 1 --size 1x1", "Nothing was lost"),
        ("in-place --pattern block", "Nothing showed"),
    ] {
        assert_matches(&lab(&format!("{words} --seed 2")), finding);
    }
}

#[test]
fn runs_counts_the_seeds_that_fail_alone() {
    let alone = (0..20)
        .filter(|seed| lab(&format!("no-count-barrier --seed {seed}")).contains("A race."))
        .count();
    assert!((1..20).contains(&alone));
    assert_matches(
        &lab("no-count-barrier --seed 0 --runs 20"),
        &format!(" {alone} of 20 runs failed"),
    );
    assert_matches(
        &lab("no-commit-barrier --seed 0 --runs 300 --random 0.4 --size 4x3 --edges torus -g 4"),
        " 0 of 300",
    );
    assert_matches(
        &lab("small-mailbox --seed 0 --runs 300 --capacity 9"),
        " 0 of 300",
    );
}

#[test]
fn the_lost_message_is_the_one_that_the_trace_never_delivers() {
    let done = run("lab lost-message --seed 2 -vv").exits(0);
    let ids = |verb| {
        done.err
            .lines()
            .filter(move |line| line.contains(verb))
            .map(|line| (line.split_whitespace().nth(2).unwrap(), line))
    };
    let lost: Vec<_> = ids(" send ")
        .filter(|(id, _)| ids(" recv ").all(|(other, _)| other != *id))
        .collect();
    assert_eq!(lost.len(), 1);
    assert!(
        done.out.contains(&format!(
            "{} (lost)",
            lost[0].1.split_once(" send ").unwrap().1
        )),
        "{}",
        done.out
    );
}

#[test]
fn the_help_shows_what_a_lab_needs_and_the_hidden_options_still_work() {
    let (help, main_help) = (lab("--help"), run("--help").ok());
    for shown in "--seed --size --edges --generations --verbose --trace-file".split(' ') {
        assert_matches(&help, shown);
    }
    assert_matches(&help, "--verbose\\S* List every step");
    assert_matches(&help, "`threadlife --help` describes them");
    let hidden =
        "--pattern --random --rule --format --layout --trace-cell --trace-generations --delay";
    for option in hidden.split(' ') {
        assert!(!help.contains(option), "{option}");
        assert_matches(&main_help, option);
    }
    let words = "lost-message --seed 1 --pattern block --rule B36/S23 --trace-cell 0,0 --delay 0s";
    assert_matches(&lab(words), "--rule B36/S23");
}

#[test]
fn a_lab_that_cannot_run_is_refused() {
    run("lab no-barrier").refused("no-count-barrier");
    run("lab slow-cell --size 100x100").refused("limit is 1024 cells");
    run("lab slow-cell -g 1e9").refused("lower -g");
    run("lab slow-cell --runs 1e9").refused("lower --runs");
    run("lab small-mailbox --capacity 0").refused("from 1");
    run("lab slow-cell --all").refused("no schedule breaks it");
    run("lab small-mailbox --fixed --capacity 3").refused("leave out");
    run("lab no-join --size 32x32 -g 3").refused("2,048 threads");
    run("lab no-join - --step").refused("standard input");
    run("lab --all").refused("NAME");
    run("lab in-place --trace-file t.html").refused("no cell messages");
}
