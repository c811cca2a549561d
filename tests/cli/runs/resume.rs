//! Checkpoints, `--resume`, and the other ways to say where a long run ends.

use serde_json::Value;

use crate::harness::*;

const SOUP: &str = "--random 0.4 --size 9x7 --edges torus --engine pool";
const RESUME: &str = "--checkpoint c.rle --resume";

#[test]
fn a_run_that_fails_again_and_again_ends_as_an_unbroken_one() {
    for laws in ["--rule B36/S23", "--mutate 0.03 --spread 0.2"] {
        let folder = Folder::new();
        let words = format!("{SOUP} {laws} -g 40 {RESUME} --stats s.csv --stats-every 2");
        let first = folder
            .run(&format!("{words} --inject-fault panic:0:7"))
            .exits(1)
            .err;
        let seed = first
            .split_once("--seed ")
            .unwrap()
            .1
            .split(' ')
            .next()
            .unwrap();
        folder
            .run(&format!("{words} --inject-fault panic:0:22"))
            .exits(1);
        assert_eq!(
            folder.run("c.rle -g 0").ok(),
            run(&format!("{SOUP} {laws} --seed {seed} -g 21")).ok()
        );

        let unbroken = format!("{SOUP} {laws} --seed {seed} -g 40 --stats u.csv --stats-every 2");
        let unbroken = folder.run(&unbroken).ok();
        // As if it had been killed some rows after its checkpoint.
        folder.write("s.csv", folder.read("s.csv") + "22,1,1,1,0.5,1\n24,1");
        for resumed_from in [21, 40] {
            let done = folder.run(&words).exits(0);
            assert_matches(
                &done.err,
                &format!("resuming from generation {resumed_from}\n"),
            );
            assert_eq!(done.out, unbroken);
            assert_eq!(counts(&folder.read("s.csv")), counts(&folder.read("u.csv")));
        }
        assert_eq!(folder.files(), 3);
    }
}

#[test]
fn a_resumed_stress_goes_on_reseeding_and_counting() {
    let stress = "stress --size 5x5 --seed 3 --engine pool --json";
    let counted = |report: &str| {
        let report: Value = serde_json::from_str(report).unwrap();
        ["generations", "reseeds", "messages"].map(|key| report[key].as_u64().unwrap())
    };
    let folder = Folder::new();
    for generations in 1..=70 {
        let resumed = folder
            .run(&format!("{stress} -g {generations} {RESUME} -o a.txt"))
            .ok();
        let unbroken = folder
            .run(&format!("{stress} -g {generations} -o b.txt"))
            .ok();
        assert_eq!(counted(&resumed), counted(&unbroken));
        assert_eq!(folder.read("a.txt"), folder.read("b.txt"));
        assert!(generations < 70 || counted(&resumed)[1] > 2);
    }
}

#[test]
fn a_repeat_that_began_before_the_checkpoint_is_still_the_ending() {
    let glider = "--size 6x6 --edges torus --engine bands --until-end";
    for cap in [23, 24, 30, 1000] {
        let folder = Folder::new();
        folder.run(&format!("{glider} -g 20 {RESUME}")).ok();
        let resumed = folder.run(&format!("{glider} -g {cap} {RESUME}")).exits(0);
        let unbroken = run(&format!("{glider} -g {cap}")).exits(0);
        assert_eq!(resumed.out, unbroken.out);
        assert!(resumed.err.ends_with(&unbroken.err), "{}", resumed.err);
    }
}

#[test]
fn only_the_same_job_is_resumed() {
    let folder = Folder::new();
    let job = "--random 0.4 --seed 1 --size 5x5";
    folder.run(&format!("{job} -g 5 {RESUME}")).ok();
    let saved = folder.read("c.rle");
    for (words, cause) in [
        (
            format!("{job} --rule B36/S23"),
            "its rule is B3/S23, not B36/S23",
        ),
        (format!("{job} --edges torus"), "edge is dead"),
        (format!("{job} --mutate 0.1"), "mutate is 0, not 0.1"),
        (format!("{job} --spread 0.1"), "spread"),
        (job.replace("--seed 1", "--seed 2"), "its seed is 1"),
        (job.replace("--seed 1", ""), "its seed is 1"),
        (job.replace("0.4", "0.9"), "another board"),
        (format!("stress {job}"), "new soups"),
        (format!("{job} -g 4"), "past the goal"),
        (format!("{job} -o a.gif"), "GIF cannot be resumed"),
    ] {
        folder.run(&format!("{words} {RESUME}")).refused(cause);
        assert_eq!(folder.read("c.rle"), saved);
    }
    folder
        .run(&format!("{job} -g 9 --engine bands {RESUME}"))
        .ok();

    folder.write("c.rle", saved.replace('!', "$o!"));
    folder
        .run(&format!("{job} {RESUME}"))
        .refused("cannot resume");
    folder.write("c.rle", include_str!("../../released/board.rle"));
    folder
        .run(&format!("{job} {RESUME}"))
        .refused("not a checkpoint");
    run("--resume").refused("--checkpoint");
}

#[test]
fn a_checkpoint_that_would_be_lost_is_kept() {
    let folder = Folder::new();
    let checkpointed = |words: &str| {
        folder
            .run(&format!("{words} --engine bands --checkpoint c.rle"))
            .exits(0)
            .err
    };
    assert_eq!(checkpointed("-g 0"), "");
    assert_eq!(checkpointed("-g 500"), "");
    assert_matches(
        &checkpointed("-g 7"),
        r"generation 500 of this job .*kept as c\.rle\.bak\n",
    );
    assert_matches(
        &checkpointed("--pattern block -g 9"),
        r"another.*kept as c\.rle\.bak\.2\n",
    );
    assert_eq!(checkpointed("c.rle -g 1"), "");
    for (name, generation) in [("c.rle.bak", 500), ("c.rle.bak.2", 7), ("c.rle", 10)] {
        assert_matches(&folder.read(name), &format!("Gen={generation}\n"));
    }
    // Its own input and output, it still leads to the same end.
    for _ in 0..2 {
        checkpointed("c.rle -g 6 --resume -o c.rle");
        assert_matches(&folder.read("c.rle"), "Gen=15\n");
    }
    assert_eq!(folder.files(), 3);
}

#[test]
fn to_and_duration_say_where_a_run_ends() {
    let folder = Folder::new();
    folder.run("-g 6 -o a.rle").ok();
    assert_eq!(folder.run("a.rle --to 10").ok(), run("-g 10").ok());
    assert_matches(&folder.run("stress a.rle --to 10").ok(), "generations +4 ");
    folder.run("a.rle --to 5").refused("number 6 already");
    folder
        .run("a.rle --to 9 -g 1")
        .refused("cannot be used with");

    let timed = run("--duration 30ms --engine bands").exits(0);
    let number = timed.out.split(['(', ')']).nth(1).unwrap();
    assert_matches(
        &timed.err,
        &format!("time was up after generation {number}\n"),
    );
    assert_eq!(run("--duration 1h -g 10").ok(), run("").ok());
}

#[test]
fn skipping_repeats_gives_the_same_boards() {
    // A glider rounds the 20x20 torus in 80 generations, and 80 divides 10^18.
    let far = run("--edges torus -g 1e18 --skip-repeats").exits(0);
    assert_eq!(rows(&far.out), rows(&run("-g 0").ok()));
    assert_matches(
        &far.err,
        r"^computed \d{3} of 10{18} generations.*period 80\n$",
    );

    for words in [
        "--seed 1 --every 777",
        "--seed 2 --rule B0/S",
        "--seed 3 --mutate 1e-3",
        "--seed 4 --mutate 0.2",
    ] {
        let words = format!("{SOUP} -g 3001 {words}");
        assert_eq!(
            run(&format!("{words} --skip-repeats")).ok(),
            run(&words).ok(),
            "{words}"
        );
    }
}

#[test]
fn an_ending_long_before_the_checkpoint_is_found_at_once() {
    let folder = Folder::new();
    let job = "--random .35 --seed 7 --size 12x12 --edges torus --engine sequential";
    let files = "--checkpoint c.rle -o x.rle";
    folder
        .run(&format!("{job} -g 1e18 --skip-repeats {files}"))
        .ok();
    let resumed = folder.run(&format!("{job} --until-end --to 2e18 {files} --resume"));
    assert_matches(&resumed.exits(0).err, "still life from generation 60\n");
}
