//! A lecturer's handout and answer sheet must not go stale.

use super::real_runs::run_on_a_jvm;
use super::repairs::PROGRAMS;
use super::*;

const HANDOUT: &str = include_str!("../../../docs/labs.md");
const ANSWERS: &str = include_str!("../../../docs/lab-answers.md");

#[test]
fn every_command_of_the_handout_runs_and_every_lab_has_one() {
    let commands = HANDOUT
        .lines()
        .filter_map(|line| line.strip_prefix("threadlife lab "));
    let commands: Vec<&str> = commands.collect();
    for name in listed() {
        assert!(commands.iter().any(|it| it.starts_with(&name)), "{name}");
    }
    // The student's own cell is in `own_cell`, and what the answers quote is run below.
    let is_ours =
        |words: &&str| !words.contains("--run ") && !ANSWERS.contains(&format!("lab {words}\n"));
    let folder = Folder::new();
    for words in commands.into_iter().filter(is_ours) {
        // No one has edited the copy.
        let code = i32::from(words.contains("--repair"));
        folder.run(&format!("lab {words}")).exits(code);
    }
}

#[test]
#[ignore = "needs a JDK"]
fn the_table_of_real_runs_is_true() {
    let section = HANDOUT.split_once("## Running it for real").unwrap().1;
    let row = regex::Regex::new(r"(?m)^\| \d+\. `(.+?)` \| `(.+?)` \| (.+) \|").unwrap();
    let rows: Vec<[&str; 3]> = row
        .captures_iter(section)
        .map(|it| it.extract().1)
        .collect();
    let names: Vec<&str> = rows.iter().map(|row| row[0]).collect();
    assert_eq!(names, PROGRAMS);
    let folder = Folder::new();
    for [name, options, expected] in rows {
        let fixed = run_on_a_jvm(&folder, &format!("{name} {options} --fixed")).ok();
        assert_matches(&fixed, r"^failed 0 of \d+\s*$");

        let broken = format!("{name} {options}");
        if expected.starts_with("never fails") {
            assert_eq!(run_on_a_jvm(&folder, &broken).ok(), fixed);
            continue;
        }
        // A race needs two free cores, and other tests may be using them for a while.
        let mut tries = (0..5).map(|_| run_on_a_jvm(&folder, &broken));
        let failed = tries.find(|done| done.code != Some(0));
        let failed = failed
            .unwrap_or_else(|| panic!("{broken} never failed"))
            .exits(1);
        assert_matches(&failed.out, r"^failed [1-9]\d* of \d+\s*$");
        let sign = match expected.split([' ', ',']).next().unwrap() {
            "fails" => "AssertionError",
            "deadlocks" => "ended in a deadlock",
            "hangs" => "probably hangs.*not certain.*in helper.*Stopping early",
            other => panic!("the table has a new kind of failure: {other}"),
        };
        assert_matches(&failed.err, sign);
    }
}

#[test]
fn what_the_answers_quote_is_what_is_printed() {
    let mut quotes = 0;
    for block in ANSWERS.split("$ threadlife lab ").skip(1) {
        let mut lines = block.lines();
        let printed = lab(lines.next().unwrap());
        for quote in lines.take_while(|line| !line.starts_with("```")) {
            assert!(printed.contains(quote.trim()), "no `{quote}` in: {printed}");
            quotes += 1;
        }
    }
    assert!(quotes >= 25);
}
