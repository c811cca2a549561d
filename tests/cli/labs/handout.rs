//! A lecturer's handout and answer sheet must not go stale.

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
