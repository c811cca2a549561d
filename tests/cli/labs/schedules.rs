//! `--step`, `--schedule`, `--all` and `--json`.

use serde_json::Value;

use super::*;

fn json(words: &str) -> Value {
    serde_json::from_str(&run(&format!("{words} --json")).ok()).unwrap()
}

fn stepped(words: &str, input: &str) -> (String, Value) {
    let out = Folder::new()
        .feed(&format!("lab {words} --step --json"), input)
        .ok();
    let last = serde_json::from_str(out.lines().last().unwrap()).unwrap();
    (out, last)
}

/// The lengths are counted by hand from the listings.
#[test]
fn a_search_finds_a_shortest_failure_whose_command_replays_it() {
    let shortest = [
        ("in-place", 9),
        ("no-join", 14),
        ("one-barrier", 12),
        ("if-not-while", 12),
        ("lost-update", 9),
        ("lock-order", 3),
        ("check-then-act", 8),
        ("barrier-reuse", 20),
        ("no-count-barrier", 12),
    ];
    for (name, steps) in shortest {
        let found = json(&format!("lab {name} --all"));
        assert_eq!(
            (&found["lab"], &found["complete"]),
            (&name.into(), &true.into())
        );
        let schedule = found["schedule"].as_str().unwrap();
        assert_eq!(schedule.split(',').count(), steps, "{name}");

        let command = found["command"]
            .as_str()
            .unwrap()
            .strip_prefix("threadlife")
            .unwrap();
        assert!(
            run(&format!("lab {name} --all"))
                .ok()
                .ends_with(&format!("{command}\n"))
        );
        assert_eq!(json(command)["failed"], true);
        let unquoted = command.replace('\'', "");
        let all_but_the_last = unquoted.rsplit_once(',').unwrap().0;
        assert_eq!(json(all_but_the_last)["failed"], false);
        assert_matches(
            &run(all_but_the_last).ok(),
            &format!("stopped after {} steps", steps - 1),
        );
    }
}

#[test]
fn a_search_clears_every_mended_program() {
    for name in &listed()[..12] {
        let found = json(&format!("lab {name} --all --fixed"));
        assert_eq!(
            (&found["failed"], &found["complete"]),
            (&false.into(), &true.into())
        );
        assert!(found["schedule"].is_null());
    }
    // Each set of the nine cells can be the ones that have stepped.
    assert_eq!(json("lab in-place --all --fixed")["states"], 512);
}

#[test]
fn a_search_that_meets_its_limit_settles_nothing() {
    let words = "lab small-mailbox --all --capacity 3 --max-states 500";
    assert_matches(
        &run(words).ok(),
        r"limit of 500 states.*not\s+searched\s+could",
    );
    let found = json(words);
    assert_eq!(
        (&found["states"], &found["complete"]),
        (&500.into(), &false.into())
    );
}

#[test]
fn a_list_that_cannot_be_followed_is_refused_with_the_reason_and_spares_the_trace() {
    let cases = [
        (
            "lock-order --schedule 0,1,0",
            r"step 3 .*worker-0 .*locks\[1\], held by worker-1; try worker-1",
        ),
        ("lock-order --schedule 0,7", "step 2 .*'7'.*from 0 to 2"),
        ("no-join --schedule 1", "no actor called '1' yet"),
        (
            "join-in-loop --schedule main,main",
            r"waits for cell\(r0c0\) to finish",
        ),
        (
            "barrier-reuse --schedule 0,0,0,0,0,0",
            "step 6 .*waits to be notified",
        ),
        ("lock-order --schedule 0,1,2,0", "the run has failed"),
        ("in-place --schedule 3,3", "has had its turn"),
        (
            "small-mailbox --schedule 0 --trace-file t.jsonl",
            "waits for a message; try coordinator",
        ),
    ];
    let folder = Folder::new();
    folder.write("t.jsonl", "old");
    for (words, reason) in cases {
        folder.run(&format!("lab {words}")).refused(reason);
    }
    assert_eq!(folder.read("t.jsonl"), "old");
}

#[test]
fn only_if_not_while_wakes_a_thread_spuriously_and_only_once() {
    let to_the_wait = "0,0,0,0,0,0,0";
    run(&format!(
        "lab if-not-while --fixed --schedule {to_the_wait},0,0,0"
    ))
    .ok();
    run(&format!(
        "lab if-not-while --fixed --schedule {to_the_wait},0,0,0,0"
    ))
    .refused("notified");
}

#[test]
fn stepping_takes_names_numbers_and_undo_and_ends_at_the_failure() {
    let input = "undo\nWorker-0\n0\nundo\n\nnobody\n1\n0\nhint\nworker-2\nnever read\n";
    let (out, last) = stepped("lock-order", input);
    let said =
        "nothing to undo.*'nobody'.*held by worker-1.*Hint: step worker-2.*Done!.*A deadlock";
    assert_matches(&out, said);
    assert!(!out.contains("never read"));
    assert_eq!(last["failed"], true);
    assert_eq!(last["schedule"], "worker-0,worker-1,worker-2");
}

#[test]
fn stepping_ends_with_the_schedule_so_far() {
    assert_eq!(stepped("lost-update", "").1["schedule"], "");
    assert_eq!(
        stepped("lost-update", "2 1\nquit\n0\n").1["schedule"],
        "worker-2,worker-1"
    );
    assert_eq!(
        stepped("lost-update --schedule 2", "run\nundo\n1").1["schedule"],
        "worker-2,worker-1"
    );
    let (out, last) = stepped("lost-update --fixed", "hint\nrun\n");
    assert_matches(
        &out,
        "no schedule from here fails.*It finished, and nothing failed",
    );
    assert_eq!(last["schedule"].as_str().unwrap().split(',').count(), 12);
}

#[test]
fn a_schedule_from_a_seed_gives_the_seeds_trace() {
    let folder = Folder::new();
    for words in [
        "lab lost-message --seed 2",
        "lab slow-cell --seed 2 --fixed",
    ] {
        let found = json(words);
        let replay = found["command"]
            .as_str()
            .unwrap()
            .strip_prefix("threadlife")
            .unwrap();
        folder.run(&format!("{words} --trace-file a.jsonl")).ok();
        folder.run(&format!("{replay} --trace-file b.jsonl")).ok();
        assert_eq!(folder.read("a.jsonl"), folder.read("b.jsonl"));
    }
}

#[test]
fn a_schedule_that_fails_need_not_meet_the_goal() {
    let goal_met = |words: &str| json(&format!("lab {words}"))["goal_met"].clone();
    assert_eq!(goal_met("lost-update --schedule 0,0,1,1,1,2,2,2,0"), true);
    // The last row's 3 is written last.
    let other = json("lab lost-update --schedule 2,2,0,0,0,1,1,1,2");
    assert_eq!(
        (&other["failure"], &other["goal_met"]),
        (&"wrong".into(), &false.into())
    );
    assert_eq!(
        goal_met("lost-update --random 1 --size 1x1 --schedule 0,0,0"),
        false
    );
    assert!(goal_met("join-in-loop --schedule 0").is_null());
    let (out, _) = stepped("lost-update", "2 2 0 0 0 1 1 1 2\nundo\n");
    assert_matches(
        &out,
        "Your goal: make the population come out as 1.*It failed, but",
    );
}

#[test]
fn every_lost_write_is_explained() {
    let said =
        "worker-1 wrote 1 at step 5, and worker-2 wrote 4 at step 8. Those 2 writes were lost";
    assert_matches(&lab("lost-update --schedule 0,0,1,1,1,2,2,2,0"), said);
}

#[test]
fn at_its_limit_a_search_tries_seeds() {
    let found = json("lab lost-update --size 8x8 --random 0.5 --seed 1 --all --max-states 1000");
    assert_eq!(
        (&found["failure"], &found["complete"]),
        (&"wrong".into(), &false.into())
    );
}

#[test]
fn a_message_lab_is_played_on_a_small_board_an_actor_at_a_time() {
    let (out, last) = stepped("no-count-barrier", "?\nrun coordinator\nundo\nrun 4\nr 0\n");
    assert_matches(&out, "until it has to wait.*Done!");
    assert_eq!(last["failure"], "error");
    let command = last["command"].as_str().unwrap().replace("threadlife", "");
    assert!(command.contains("--size 2x2"));
    assert_eq!(json(&command)["failed"], true);
}

#[test]
fn schedules_that_were_handed_in_keep_their_marks() {
    for line in include_str!("../../released/handed-in.tsv").lines() {
        let [name, goal_met, list] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}");
        };
        let replayed = json(&format!("lab {name} --schedule '{list}'"));
        assert_eq!(replayed["goal_met"].to_string(), goal_met, "{line}");
    }
}
