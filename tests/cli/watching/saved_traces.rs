//! `threadlife trace`.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use crate::harness::*;

const RELEASED: &str = include_str!("../../released/lost-message.jsonl");

fn recorded(words: &str) -> (Folder, Vec<Value>) {
    let folder = Folder::new();
    folder.run(&format!("{words} --trace-file t.jsonl")).ok();
    let events = folder.read("t.jsonl");
    let events = events
        .lines()
        .map(|line| serde_json::from_str(line).unwrap());
    (folder, events.collect())
}

fn summary(folder: &Folder, words: &str) -> Value {
    serde_json::from_str(&folder.run(&format!("trace {words} --json")).ok()).unwrap()
}

fn sends(events: &[Value]) -> impl Iterator<Item = &Value> {
    events.iter().filter(|event| event["event"] == "send")
}

#[test]
fn a_summary_has_the_counts_that_the_lines_give_and_fits_a_screen() {
    for words in [
        "-g 3",
        "--size 4x4 -g 30 --engine pool --edges torus",
        "lab no-commit-barrier --seed 2 -g 20",
        "lab small-mailbox --seed 2",
    ] {
        let (folder, events) = recorded(words);
        let mut depths: HashMap<&str, i64> = HashMap::new();
        let mut deepest = json!({ "depth": 0 });
        for event in events.iter().filter(|event| event["id"].is_u64()) {
            let depth = depths.entry(event["to"].as_str().unwrap()).or_default();
            *depth += if event["event"] == "send" { 1 } else { -1 };
            if event["to"] != "coordinator" && Some(*depth) > deepest["depth"].as_i64() {
                deepest = json!({ "actor": event["to"], "depth": *depth });
            }
        }
        let found = summary(&folder, "t.jsonl");
        assert_eq!(found["messages"], sends(&events).count());
        assert_eq!(found["unreceived"], depths.values().sum::<i64>());
        assert_eq!(found["deepest_inbox"], deepest);
        assert_eq!(
            found["generations"],
            sends(&events).last().unwrap()["generation"]
        );
        assert_eq!(found["complete"], true);
        let page = folder.run("trace t.jsonl").ok();
        assert!(page.lines().count() <= 23, "{page}");
        assert!(
            page.lines().all(|line| line.chars().count() <= 80),
            "{page}"
        );
    }
}

#[test]
fn the_slow_cell_is_most_often_last_and_on_the_critical_path() {
    let (folder, _) = recorded("lab slow-cell --seed 2");
    let page = folder.run("trace t.jsonl").ok();
    assert_matches(&page, r"4 barriers.*Most often last +cell-3-2 \(4\)\n");
    let path = "> cell-3-2 .*cell-3-2 +> coordinator counted .*> cell-3-2 +commit .*cell-3-2 +> coordinator committed";
    assert_matches(&page, &format!("critical path.*{path}"));
}

/// Every send that a plain search of the graph of events reaches from event number `start`.
fn reachable(events: &[Value], start: usize) -> HashSet<u64> {
    let actor = |event: &Value| match event["event"].as_str() {
        Some("send") => event["from"].clone(),
        Some("receive") => event["to"].clone(),
        _ => Value::Null,
    };
    let mut seen = HashSet::from([start]);
    let mut waiting = vec![start];
    while let Some(place) = waiting.pop() {
        let event = &events[place];
        let next = (place + 1..events.len()).find(|&it| actor(&events[it]) == actor(event));
        let receive = events
            .iter()
            .position(|it| it["event"] == "receive" && it["id"] == event["id"]);
        waiting.extend(
            next.into_iter()
                .chain(receive)
                .filter(|&it| seen.insert(it)),
        );
    }
    let sends = seen
        .into_iter()
        .map(|it| &events[it])
        .filter(|it| it["event"] == "send");
    sends.map(|send| send["id"].as_u64().unwrap()).collect()
}

#[test]
fn order_agrees_with_a_plain_search_whatever_the_clocks_say() {
    for words in [
        "--size 3x3 -g 2",
        "lab no-commit-barrier --seed 2 --pattern glider --size 3x3",
    ] {
        let (folder, events) = recorded(words);
        let places = (0..events.len()).filter(|&place| events[place]["event"] == "send");
        let sample = places
            .step_by(11)
            .map(|it| (events[it]["id"].as_u64().unwrap(), reachable(&events, it)));
        let sample: Vec<_> = sample.collect();
        let mut answers = HashSet::new();
        for (a, from_a) in &sample {
            for (b, from_b) in sample.iter().filter(|(b, _)| b != a) {
                let expected = match (from_a.contains(b), from_b.contains(a)) {
                    (true, _) => "before",
                    (_, true) => "after",
                    _ => "concurrent",
                };
                let printed = folder.run(&format!("trace t.jsonl --order {a} {b}")).ok();
                assert!(printed.starts_with(expected), "{a} {b}: {printed}");
                answers.insert(expected);
            }
        }
        assert!(answers.len() == 3 || words.starts_with("--"));
    }
}

#[test]
fn a_chain_is_shown_and_a_filtered_trace_without_one_is_unknown() {
    // Cell 0's count is #1, its counted #10 and its commit #11. Cell 3's state from the NW is #38.
    let (folder, _) = recorded("lab no-commit-barrier --pattern block --size 2x2 --seed 2");
    assert_eq!(
        summary(&folder, "t.jsonl --order 1 '#38'"),
        json!({ "order": "before", "chain": [1] })
    );
    let proof = folder.run("trace t.jsonl --order 12 10").ok();
    assert_matches(&proof, "^after.*#10 .*counted.*#12 .*committed");
    assert_matches(
        &folder.run("trace t.jsonl --order 12 24").ok(),
        "^concurrent",
    );
    let filters = "--trace-cell 0,0 --trace-cell 0,1";
    assert_matches(
        &folder
            .run(&format!("trace t.jsonl --order 12 24 {filters}"))
            .ok(),
        "^unknown",
    );
    folder
        .run("trace t.jsonl --order 1 9999")
        .refused("no message #9999");
    folder
        .run("trace t.jsonl --order 1 1")
        .refused("two different");
}

#[test]
fn a_saved_trace_becomes_what_a_live_run_writes() {
    let lab = "lab lost-message --seed 2 -g 3";
    let (folder, _) = recorded(lab);
    // A clock does not tick for an untraced generation's boards and barriers.
    let clocks = regex::Regex::new(r#""clock":\d+|\[\d+,\d+"#).unwrap();
    for filters in [
        "",
        "--trace-cell 1,1 --trace-cell 0,0 --trace-generations 2..2",
    ] {
        for extension in ["jsonl", "json", "mmd", "html", "svg"] {
            folder
                .run(&format!("{lab} {filters} --trace-file live.{extension}"))
                .ok();
            folder
                .run(&format!("trace t.jsonl {filters} -o saved.{extension}"))
                .ok();
            let [live, saved] = ["live", "saved"].map(|name| {
                clocks
                    .replace_all(&folder.read(&format!("{name}.{extension}")), "")
                    .into_owned()
            });
            assert!(live == saved, "{extension} {filters}");
        }
    }
}

#[test]
fn a_diagram_has_an_arrow_for_each_message_and_keeps_a_name_as_text() {
    let folder = Folder::new();
    folder.write("a&b.txt", "XX\nXO");
    folder.run("a&b.txt -g 2 --trace-file t.svg").ok();
    let svg = folder.read("t.svg");
    assert_eq!(svg.matches(r#"class="message""#).count(), 2 * (12 + 16));
    assert_eq!(svg.matches(r#"class="barrier""#).count(), 4);
    assert!(svg.contains("a&amp;b.txt"));
    let labelled = "--pattern blinker -g 1 --trace-cell 9,10 --trace-file t.svg";
    folder.run(labelled).ok();
    let labels = |word: &str| {
        folder
            .read("t.svg")
            .matches(&format!(">{word}</text>"))
            .count()
    };
    let words = ["count", "dead", "live", "counted 3", "commit", "born"];
    assert_eq!(words.map(labels), [1, 13, 3, 1, 1, 1]);
}

#[test]
fn an_export_that_is_refused_leaves_the_old_file() {
    let (folder, _) = recorded("--size 4x4 -g 9");
    folder.write("old.svg", "old");
    folder
        .run("trace t.jsonl -o old.svg")
        .refused("--trace-cell.*--trace-generations");
    folder
        .run("trace t.jsonl -o t.jsonl")
        .refused("already reads");
    folder
        .run("trace t.jsonl --trace-cell 4,0")
        .refused("off the 4x4 board");
    assert_eq!(
        (folder.read("old.svg").as_str(), folder.files()),
        ("old", 2)
    );
    folder
        .run("trace t.jsonl --trace-cell 0,0 -o one.jsonl")
        .ok();
    folder
        .run("trace one.jsonl --trace-cell 0,1")
        .refused("was not traced");
}

#[test]
fn the_releases_trace_is_read_from_a_pipe_and_as_windows_saves_it() {
    let read = |text: &str| Folder::new().feed("trace - --json", text).ok();
    let plain = read(RELEASED);
    assert_matches(&plain, r#""unreceived":1,"complete":true"#);
    assert_eq!(
        read(&format!("\u{feff}{}\r\n", RELEASED.replace('\n', "\r\n"))),
        plain
    );
    let later = RELEASED.replacen('\n', "\n{\"event\":\"weather\",\"id\":\"rain\"}\n", 1);
    assert_eq!(
        read(&later.replace("\"clock\"", "\"colour\":[1],\"clock\"")),
        plain
    );
}

#[test]
fn a_trace_cut_off_anywhere_is_read_as_far_as_it_goes() {
    let folder = Folder::new();
    let heading = RELEASED.find('\n').unwrap();
    for length in (heading..RELEASED.len() - 2).step_by(97) {
        let part = &RELEASED[..length];
        folder.write("t.jsonl", part);
        let whole_sends = part
            .lines()
            .filter(|it| it.contains("\"send\"") && it.ends_with('}'));
        let found = summary(&folder, "t.jsonl");
        assert_eq!(
            (&found["complete"], &found["messages"]),
            (&false.into(), &whole_sends.count().into())
        );
    }
    assert_matches(&folder.run("trace t.jsonl").ok(), "incomplete");
    folder.run("trace t.jsonl -o t.html").ok();
    assert!(folder.read("t.html").ends_with("</html>\n"));
}

#[test]
fn a_damaged_line_is_refused_by_its_number() {
    let folder = Folder::new();
    let lines: Vec<&str> = RELEASED.lines().collect();
    let cases = [
        (3, lines[3][..30].to_owned(), "line 4: damaged"),
        (
            3,
            lines[3].replace("cell-0-0", "cell-9-0"),
            "line 4: .*cell-9-0 is off",
        ),
        (3, lines[3].replace("\"id\"", "\"di\""), "line 4: .*missing"),
        (
            3,
            lines[3].replace("\"count\"", "\"\\u001b[2J\""),
            "line 4: damaged",
        ),
        (
            1,
            lines[1]
                .replace("\"]", "\",\"\"]")
                .replace("[\"", "[\"X\",\""),
            "line 2: damaged",
        ),
        (3, lines[3].replace("send", "sned"), "line 4: damaged"),
        (4, lines[0].to_owned(), "line 5: .*second `start`"),
        (
            4,
            lines[lines.len() - 1].to_owned(),
            "line 6: .*after its end",
        ),
        (
            0,
            lines[0].replace("\"schema\":1", "\"schema\":2"),
            "line 1: its schema is 2",
        ),
        (0, "XO".to_owned(), "line 1: expected a whole `start`"),
    ];
    for (place, line, error) in cases {
        let mut damaged = lines.clone();
        damaged[place] = &line;
        folder.write("t.jsonl", damaged.join("\n") + "\n");
        folder.run("trace t.jsonl").refused(error);
    }
    folder.feed("trace -", "").refused("empty");
    folder.run("trace gone.jsonl").refused("no such file");
}

#[test]
fn the_manual_shows_real_output() {
    let (folder, _) = recorded("lab slow-cell --seed 2");
    let examples = include_str!("../../../docs/tracing.md").split("$ threadlife trace slow.jsonl");
    let examples: Vec<_> = examples
        .skip(1)
        .map(|it| it.split_once('\n').unwrap())
        .collect();
    assert_eq!(examples.len(), 3);
    for (flags, rest) in examples {
        let shown = rest.split("```").next().unwrap();
        assert_eq!(folder.run(&format!("trace t.jsonl {flags}")).ok(), shown);
    }
}
