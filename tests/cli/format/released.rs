//! What the first release saved still opens, and its seeds give what they gave.

use std::fs;

use serde_json::Value;

use crate::harness::*;

const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");
const SOUP: &str = "--random 0.4 --seed 5 --size 9x7";

fn released(name: &str) -> String {
    fs::read_to_string(format!("{RELEASED}/{name}")).unwrap()
}

fn open(name: &str, words: &str) -> String {
    let folder = Folder::new();
    fs::copy(format!("{RELEASED}/{name}"), folder.path(name)).unwrap();
    folder.run(&format!("{name} {words}")).ok()
}

#[test]
fn saved_boards_open_whole() {
    let board = released("board.txt");
    for name in [
        "board.txt",
        "board.rle",
        "board.cells",
        "board.pbm",
        "board.pgm",
    ] {
        assert_eq!(rows(&open(name, "-g 0")).join("\n"), board.trim_end());
    }
    let mutants = open("mutants.txt", "-g 0");
    assert!(mutants.ends_with(&released("mutants.txt")));
}

#[test]
fn a_checkpoint_keeps_its_rule_edges_and_generation() {
    let unbroken = run(&format!("{SOUP} --edges torus --rule B36/S23 -g 17"));
    let unbroken = unbroken.ok();
    assert_eq!(open("board.rle", "-g 5"), unbroken);
    assert_eq!(open("board.cells", "-g 5"), unbroken);
}

#[test]
fn a_checkpoint_of_version_2_is_resumed_or_opened_as_the_same_game() {
    let job = format!("{SOUP} --mutate 0.05 --spread 0.2 -g 11");
    let unbroken = run(&job).ok();
    assert_eq!(open("checkpoint-2.rle", "-g 5"), unbroken);
    let folder = Folder::new();
    folder.write("c.rle", released("checkpoint-2.rle"));
    let resumed = folder.run(&format!("{job} --checkpoint c.rle --resume"));
    assert_matches(&resumed.err, "resuming from generation 6");
    assert_eq!(resumed.ok(), unbroken);
}

#[test]
fn seeds_give_the_same_soups_and_mutants() {
    let plain = run(&format!("{SOUP} --edges torus --rule B36/S23 -g 12"));
    assert!(plain.ok().ends_with(&released("board.txt")));
    let mutated = run(&format!("{SOUP} --mutate 0.05 --spread 0.2 -g 6"));
    assert!(mutated.ok().ends_with(&released("mutants.txt")));
}

#[test]
fn stress_reseeds_at_the_same_generations() {
    for (seed, reseeds) in [(1, 172), (2, 158), (3, 158)] {
        let words = "stress -g 3000 --size 6x6 --edges torus --engine bands --json";
        let report = run(&format!("{words} --seed {seed}")).ok();
        assert_matches(&report, &format!("\"reseeds\":{reseeds},"));
    }
}

#[test]
fn a_labs_seed_gives_the_same_schedule() {
    for case in released("schedules.tsv").lines() {
        let (words, expected) = case.split_once('\t').unwrap();
        // The first release threw away one roll in `slow-cell`, so its seeds broke ties differently.
        if words.starts_with("slow-cell") {
            continue;
        }
        let folder = Folder::new();
        folder
            .run(&format!("lab {words} --trace-file t.jsonl"))
            .ok();
        let mut steps = Vec::new();
        for line in folder.read("t.jsonl").lines() {
            let event: Value = serde_json::from_str(line).unwrap();
            if let Some(id) = event["id"].as_u64() {
                let verb = &event["event"].as_str().unwrap()[..1];
                let time = event["time_ns"].as_u64().unwrap() / 1000;
                steps.push(format!("{verb}{id}@{time}"));
            }
        }
        assert_eq!(steps.join(" "), expected, "{words}");
    }
}
