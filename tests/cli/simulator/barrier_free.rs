use serde_json::Value;

use crate::harness::*;

const SOUP: &str = "--random 0.4 --seed 3 --size 6x6 --edges torus";
const ENGINE: &str = "--engine barrier-free";

#[test]
fn it_prints_what_actors_prints() {
    for words in [
        "-g 300 --every 70",
        "--mutate 0.05 -g 40",
        "--until-end",
        "-g 1e9 --skip-repeats",
    ] {
        let [free, actors] =
            [ENGINE, ""].map(|engine| run(&format!("{SOUP} {words} {engine}")).ok());
        assert_eq!(free, actors, "{words}");
    }
}

#[test]
fn stress_gives_long_orders_and_reseeds_where_the_other_engines_do() {
    let report = |engine: &str| -> Value {
        let words =
            format!("stress --seed 1 --size 6x6 --edges torus -g 600 --jitter --json {engine}");
        serde_json::from_str(&run(&words).ok()).unwrap()
    };
    let (free, reference) = (report(ENGINE), report("--engine sequential"));
    assert_eq!(
        (&free["generations"], &free["reseeds"]),
        (&600.into(), &reference["reseeds"])
    );
    // Beyond the states, each order costs two messages for each cell.
    let orders = (free["messages"].as_u64().unwrap() - 600 * 8 * 36) / (2 * 36);
    assert!((10..100).contains(&orders), "{orders}");
}

#[test]
fn stress_finds_a_lie_or_a_stall_in_the_middle_of_an_order() {
    let stress = |fault: &str| {
        let words =
            format!("stress --pattern glider --size 9x9 -g 50 {ENGINE} --inject-fault {fault}");
        run(&words).exits(1).err
    };
    assert_matches(
        &stress("lie:13:7"),
        r"generation 7 differs.*cell 1,4.*good board \(6\)",
    );
    assert_matches(
        &stress("stall:13:7 --watchdog 1s"),
        "generation 7 stalled.*from cell-1-4\n.*-g 50",
    );
}

#[test]
fn a_trace_has_one_order_and_no_barrier_and_can_be_asked_questions() {
    let folder = Folder::new();
    let words = format!("{SOUP} {ENGINE} -g 9 --trace-generations 3..6 -vv --trace-file t.jsonl");
    let log = folder.run(&words).exits(0).err;
    assert_matches(
        &log,
        "order: generations 3 to 6.*run to generation 6.*g6 [^\n]*done, and now",
    );
    let summary: Value = serde_json::from_str(&folder.run("trace t.jsonl --json").ok()).unwrap();
    assert_eq!(
        (&summary["generations"], &summary["unreceived"]),
        (&4.into(), &0.into())
    );
    assert_eq!(summary["messages"], 4 * 8 * 36 + 2 * 36);
    assert_eq!(summary["phases"]["count"]["barriers"], 0);
    for extension in ["svg", "mmd", "json", "html", "jsonl"] {
        folder
            .run(&format!(
                "trace t.jsonl --trace-cell 1,1 -o out.{extension}"
            ))
            .ok();
    }
}
