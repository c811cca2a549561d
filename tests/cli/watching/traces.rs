use std::collections::{HashMap, HashSet};

use serde_json::Value;

use crate::harness::*;

fn events(text: &str) -> Vec<Value> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn number(event: &Value, key: &str) -> u64 {
    event[key].as_u64().unwrap()
}

/// Every receive follows its send, once, with a later clock. Gives the sends.
fn assert_causal(events: &[Value]) -> Vec<&Value> {
    let mut sent = HashMap::new();
    let mut received = HashSet::new();
    let mut clocks = HashMap::new();
    for event in events.iter().filter(|event| event["id"].is_u64()) {
        let is_send = event["event"] == "send";
        if is_send {
            assert!(sent.insert(number(event, "id"), event).is_none(), "{event}");
        } else {
            let send = sent[&number(event, "id")];
            assert!(
                received.insert(number(event, "id"))
                    && number(send, "clock") < number(event, "clock"),
                "{event}"
            );
            assert!(
                ["message", "from", "to", "generation"]
                    .iter()
                    .all(|&key| send[key] == event[key])
            );
        }
        let actor = event[if is_send { "from" } else { "to" }].as_str().unwrap();
        assert!(
            clocks.insert(actor, number(event, "clock")) < Some(number(event, "clock")),
            "{event}"
        );
    }
    assert_eq!(sent.len(), received.len());
    sent.into_values().collect()
}

#[test]
fn a_jsonl_trace_holds_the_whole_protocol_and_rebuilds_the_boards() {
    for engine in ["actors", "pool"] {
        let folder = Folder::new();
        let printed = folder
            .run(&format!(
                "--random 0.4 --seed 1 -g 2 --engine {engine} --trace-file t.jsonl"
            ))
            .ok();
        let events = events(&folder.read("t.jsonl"));
        assert!(folder.read("t.jsonl").starts_with(
            r#"{"event":"start","schema":1,"width":20,"height":20,"edges":"dead","rule":"B3/S23""#
        ));
        let sends = assert_causal(&events);

        let mut board: Vec<String> = serde_json::from_value(events[1]["rows"].clone()).unwrap();
        for generation in 1..=2 {
            let sends = sends.iter().filter(|send| send["generation"] == generation);
            assert_eq!(
                (
                    sends.clone().count(),
                    sends.filter(|send| send["message"] == "state").count()
                ),
                (4564, 2964)
            );
            let now: Vec<_> = events
                .iter()
                .filter(|event| event["generation"] == generation)
                .collect();
            assert_eq!(
                (&now[0]["event"], &now[0]["rows"]),
                (&"board".into(), &board.clone().into())
            );

            let last_counted = now
                .iter()
                .rposition(|event| event["message"] == "counted")
                .unwrap();
            assert!(
                last_counted
                    < now
                        .iter()
                        .position(|event| event["message"] == "commit")
                        .unwrap()
            );
            assert_eq!(now[last_counted + 1]["last"], now[last_counted]["from"]);
            for answer in now.iter().filter(|event| event["message"] == "committed") {
                let at: Vec<usize> = answer["from"]
                    .as_str()
                    .unwrap()
                    .split('-')
                    .skip(1)
                    .map(|n| n.parse().unwrap())
                    .collect();
                board[at[0]].replace_range(
                    at[1]..=at[1],
                    if answer["state"] == "live" { "X" } else { "O" },
                );
            }
        }
        assert_eq!(board, rows(&printed));
    }
}

#[test]
fn filters_narrow_a_file_to_both_ends_of_a_cells_messages() {
    let folder = Folder::new();
    let done = folder
        .run("--trace-cell 0,0 --trace-generations 3..4 --trace-file t.jsonl")
        .exits(0);
    let events = events(&folder.read("t.jsonl"));
    let sends = assert_causal(&events);
    assert_eq!(sends.len(), 2 * (4 + 3 + 3));
    assert_matches(
        &done.err,
        "^note: wrote the messages of cell-0-0 in generations 3..4[^\n]*\n$",
    );
    assert!(
        sends
            .iter()
            .all(|send| send["from"] == "cell-0-0" || send["to"] == "cell-0-0")
    );
    let boards: Vec<_> = events
        .iter()
        .filter(|event| event["event"] == "board")
        .map(|event| number(event, "generation"))
        .collect();
    assert_eq!(boards, [3, 4]);
}

#[test]
fn the_log_tells_one_cells_story_and_leaves_the_output_alone() {
    let done = run("--pattern blinker -g 1 --trace-cell 9,10").exits(0);
    assert_eq!(done.out, run("--pattern blinker -g 1").ok());
    assert_eq!(done.err.lines().count(), 4 + 4 + 20);
    assert_matches(
        &done.err,
        r"count phase.*counted 3 live.*count barrier: waited .*s, last was cell-.*committed live: born\n",
    );
    assert_matches(
        &done.err,
        "send cell-9-10 +> cell-8-9 +state dead, to its NW",
    );
    assert_matches(
        &done.err,
        "recv cell-10-9 +> cell-9-10 +state live, from its SW",
    );
    let columns: HashSet<_> = done
        .err
        .lines()
        .filter_map(|line| line.find(" > "))
        .collect();
    assert_eq!((columns.len(), done.err.contains('\x1b')), (1, false));
}

#[test]
fn v_and_rust_log_choose_the_level() {
    let lines = |words: &str, filter: &str| {
        let folder = Folder::new();
        let mut command = folder.command(BINARY, &format!("--size 3x3 -g 1 {words}"));
        Running::of(command.env("RUST_LOG", filter))
            .finish()
            .exits(0)
            .err
            .lines()
            .count()
    };
    let messages = 2 * (40 + 4 * 9);
    assert_eq!(
        [
            lines("-v", ""),
            lines("", "debug"),
            lines("-v", "warn"),
            lines("", "warn")
        ],
        [7, 7, 7, 0]
    );
    assert_eq!(
        [lines("-vv", ""), lines("", "threadlife=trace")],
        [8 + messages; 2]
    );
    assert_eq!(lines("", "threadlife::message=trace"), 1 + messages);
    assert_eq!(lines("-v", "hyper=trace"), 7);
    assert_eq!(
        [lines("-v", "trace"), lines("-v", "threadlife=trace")],
        [8 + messages; 2]
    );
    // Two boards of three rows, each under a heading.
    assert_eq!(lines("", "threadlife::board=trace"), 8);
}

#[test]
fn more_than_4096_threads_can_log() {
    if cfg!(target_os = "macos") {
        return run("--size 65x65 --engine actors").refused("limit");
    }
    let done = run("--size 65x65 --engine actors -g 1 -vv").exits(0);
    assert_eq!(
        done.err
            .lines()
            .filter(|line| line.contains("committed"))
            .count(),
        2 * 65 * 65
    );
}

#[test]
fn perfetto_flows_pair_up_inside_nested_slices_on_named_tracks() {
    for words in [
        "--size 4x4 -g 2",
        "--size 4x4 -g 2 --engine pool",
        "lab no-commit-barrier --seed 2",
        "lab slow-cell --seed 2",
    ] {
        let folder = Folder::new();
        folder.run(&format!("{words} --trace-file t.json")).ok();
        let file: Value = serde_json::from_str(&folder.read("t.json")).unwrap();
        let of = |phase: &'static str| {
            file["traceEvents"]
                .as_array()
                .unwrap()
                .iter()
                .filter(move |event| event["ph"] == phase)
        };
        let time = |event: &Value| event["ts"].as_f64().unwrap();
        let end = |event: &Value| time(event) + event["dur"].as_f64().unwrap();
        assert_eq!(
            of("M")
                .filter(|event| event["name"] == "thread_name")
                .count(),
            17
        );
        assert_eq!(
            (of("s").count(), of("f").count()),
            (2 * (84 + 64), 2 * (84 + 64))
        );

        for start in of("s") {
            let [finish] = of("f")
                .filter(|event| event["id"] == start["id"])
                .collect::<Vec<_>>()[..]
            else {
                panic!("{start}")
            };
            assert!(
                finish["bp"] == "e"
                    && finish["cat"] == start["cat"]
                    && finish["name"] == start["name"]
            );
            assert!(time(start) < time(finish), "{words}: {start} {finish}");
            for flow in [start, finish] {
                let around = of("X").filter(|slice| {
                    slice["tid"] == flow["tid"] && (time(slice)..end(slice)).contains(&time(flow))
                });
                assert_eq!(
                    around.map(|slice| &slice["cat"]).collect::<Vec<_>>(),
                    ["phase", "event"]
                );
            }
        }
    }
}

#[test]
fn a_trace_that_cannot_work_is_refused_and_touches_no_file() {
    let folder = Folder::new();
    folder.write("board.json", "XO\nOX");
    for (words, cause) in [
        ("--trace-cell 20,0", "off the 20x20 board"),
        ("--trace-generations 5..3", "smaller first"),
        ("--trace-file t.txt", r"\.jsonl"),
        (
            "--trace-file board.json --trace-file nowhere/t.json",
            "folder does not exist",
        ),
        (
            "board.json --trace-file ./board.json",
            "already reads or writes",
        ),
        (
            "--trace-file t.json --trace-file t.json",
            "already reads or writes",
        ),
        (
            "--trace-file t.mmd",
            "50,000.*--trace-cell.*--trace-generations",
        ),
        (
            "--trace-file t.svg",
            "too large to read.*--trace-cell.*--trace-generations",
        ),
        ("--trace-file t.svg --size 4x4", "which is 4 generations"),
        ("--trace-file t.html -g 200", "1,000,000 events"),
        (
            "--trace-file t.html --until-end",
            "give -g or --trace-generations",
        ),
        (
            "--trace-file t.jsonl --engine bands",
            "bands has no cell messages",
        ),
    ] {
        folder.run(words).refused(cause);
    }
    assert_eq!(
        (folder.files(), folder.read("board.json").as_str()),
        (1, "XO\nOX")
    );
    assert_matches(
        &run("-vv -g 1 --engine spawn").exits(0).err,
        "no cell messages.*g1 computed in",
    );
}

#[test]
fn a_failed_run_leaves_valid_files() {
    let folder = Folder::new();
    folder
        .run("--size 3x3 --inject-fault panic:4:2 --trace-file t.json --trace-file t.html")
        .exits(1);
    assert_eq!(
        serde_json::from_str::<Value>(&folder.read("t.json")).unwrap()["complete"],
        false
    );
    assert!(folder.read("t.html").ends_with("</html>\n"));
}

#[cfg(unix)]
#[test]
fn a_full_disk_stops_the_run_with_an_error() {
    let folder = Folder::new();
    let done = folder
        .shell("ulimit -f 64; exec $0 -g 100 --trace-file t.jsonl")
        .finish()
        .exits(1);
    assert_matches(&done.err, "t.jsonl: the trace is incomplete");
}

#[test]
fn the_start_event_has_the_seed_and_the_chances() {
    let folder = Folder::new();
    folder
        .run("--size 3x3 -g 1 --seed 7 --mutate 0.1 --trace-file t.jsonl")
        .ok();
    assert_matches(
        &folder.read("t.jsonl"),
        r#"^[^\n]*"seed":7,"mutate":0.1,"spread":0.05,"#,
    );
}
