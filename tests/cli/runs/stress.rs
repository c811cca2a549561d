use serde_json::Value;

use crate::harness::*;

#[test]
fn the_json_report_counts_what_was_run() {
    let report: Value =
        serde_json::from_str(&run("stress -g 20 --seed 4 --jitter --json").ok()).unwrap();
    let counts =
        ["generations", "mismatches", "messages", "seed"].map(|key| report[key].as_u64().unwrap());
    assert_eq!(counts, [20, 0, 20 * 4564, 4]);
    let keys: Vec<_> = report
        .as_object()
        .unwrap()
        .keys()
        .map(String::as_str)
        .collect();
    let expected = "generations mismatches reseeds seconds generations_per_second messages latency_ns context_switches peak_rss_bytes seed";
    assert_eq!(keys.join(" "), expected);
    assert!(
        ["p50", "p99", "max"]
            .map(|key| report["latency_ns"][key].as_u64().unwrap())
            .is_sorted()
    );
}

#[test]
fn settled_soups_are_replaced_on_every_engine_alike() {
    let reseeds = ["actors", "pool", "spawn", "bands", "sequential"].map(|engine| {
        let printed = run(&format!(
            "stress -g 200 --size 5x5 --seed 1 --jitter --workers 3 --json --engine {engine}"
        ))
        .ok();
        serde_json::from_str::<Value>(&printed).unwrap()["reseeds"]
            .as_u64()
            .unwrap()
    });
    assert!(
        reseeds[0] > 3 && reseeds.iter().all(|&count| count == reseeds[0]),
        "{reseeds:?}"
    );
}

#[test]
fn a_given_board_is_never_replaced_and_is_saved() {
    let folder = Folder::new();
    assert_matches(
        &folder
            .feed("stress - -g 101 -o end.txt", "OOO\nXXX\nOOO")
            .ok(),
        r"reseeds +0\n",
    );
    assert_eq!(folder.read("end.txt"), "OXO\nOXO\nOXO\n");
}

#[test]
fn one_wrong_cell_in_one_generation_is_caught() {
    for engine in ["actors", "pool", "spawn"] {
        let done = run(&format!(
            "stress --pattern blinker --size 3x3 --seed 9 -g 50 --engine {engine} --inject-fault lie:5:7"
        ))
        .exits(1);
        assert_matches(&done.out, r"generations +6 .*mismatches +1\n");
        assert_matches(
            &done.err,
            "generation 7 .*cell 1,2 is live, and should be dead\nThe last good board .6.:\nOOO\nXXX\nOOO\n",
        );
        let repeat = done.err.lines().last().unwrap().replace("threadlife", "");
        assert_matches(
            &repeat,
            &format!("stress --pattern blinker --size 3x3 --seed 9 --engine {engine} .*-g 7$"),
        );
        run(&repeat).ok();
    }
}

#[test]
fn a_stall_names_the_phase_and_the_silent_cells() {
    let done = run("stress --size 4x1 -g 9 --watchdog 1s --inject-fault stall:0:3").exits(1);
    assert_matches(
        &done.err,
        "generation 3 stalled in the count phase: no answer from cell-0-0, cell-0-1\n",
    );
}

#[test]
fn a_duration_ends_the_run() {
    assert_matches(
        &run("stress --duration 50ms --engine bands").ok(),
        r"mismatches +0\n",
    );
}
