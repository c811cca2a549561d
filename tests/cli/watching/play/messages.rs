//! The view of the messages.

use serde_json::Value;

use super::{Session, mouse};
use crate::harness::{Folder, assert_matches};

impl Session {
    /// The lines of the panel that list a send or a receive, from the first that matches `start`.
    fn listed(&self, start: &str) -> Vec<String> {
        let line = regex::Regex::new(&format!("{start}(send|recv) .*")).unwrap();
        let text = self.text();
        line.find_iter(&text)
            .map(|it| it.as_str().to_owned())
            .collect()
    }

    fn quit(&mut self) {
        self.press("q", "");
        self.assert_exits_restored(0);
    }
}

fn events_of(cell: &str, trace: &str) -> Vec<Value> {
    let events = trace
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let is_its_own = |event: &Value| match event["event"].as_str().unwrap() {
        "send" => event["from"] == cell,
        "receive" => event["to"] == cell,
        _ => false,
    };
    events.filter(is_its_own).collect()
}

#[test]
fn what_it_lists_is_what_the_trace_file_holds() {
    for engine in ["actors", "pool", "barrier-free"] {
        let words = format!(
            "play --pattern blinker --trace-cell 9,10 --trace-file t.jsonl --engine {engine}"
        );
        let mut session = Session::start(&words, (140, 40), "1");
        session.wait_for("cell-9-10: not yet told");
        for count in 1..=20 {
            session.press(".", &format!(r"(?s)(@\d+ +#\d+ +(send|recv).*){{{count}}}"));
        }
        let listed = session.listed(r"g\d+ @\d+ +#\d+ +");
        session.quit();

        let events = events_of("cell-9-10", &session.folder.read("t.jsonl"));
        assert_eq!(listed.len(), 20);
        let mut begun = 0;
        for (line, event) in listed.iter().zip(&events) {
            let text = |key: &str| event[key].as_str().unwrap();
            let (generation, clock, id) = (&event["generation"], &event["clock"], &event["id"]);
            let verb = if event["event"] == "send" {
                "send"
            } else {
                "recv"
            };
            let (from, to, kind) = (text("from"), text("to"), text("message"));
            let start = format!("^g{generation} @{clock} +#{id} +{verb} {from} +> {to} +{kind}");
            assert_matches(line, &start);
            let generation = generation.as_u64().unwrap();
            if (verb, kind) == ("recv", "state") {
                assert_matches(
                    line,
                    &format!("{}, from its {}", text("state"), text("direction")),
                );
                assert_eq!(line.ends_with("*early"), generation > begun, "{line}");
            } else {
                begun = generation;
            }
        }
    }
}

#[test]
fn a_generation_is_whole_at_80x24_and_reads_without_colour() {
    let words = "play --pattern blinker --trace-cell 9,10";
    let mut session = Session::start(words, (80, 24), "1");
    session.wait_for("Count barrier: 0 of 400");
    session.press("h", "Count barrier: 400 of 400");
    for part in [
        r"Open; last was cell-\d+-\d+ *\n",
        r"\n 9 (- ){10}>3(- ){9}",
        r"\n10 (- ){9}█{6}(- ){7}-\s",
        r"\n19 (- ){20}",
        r"cell-9-10: counted\n",
        r"NW dead\*? +N  dead\*? +NE dead.*SW live\*? +S  live\*? +SE live",
        r"Heard 8 of 8; tally 3\n.*Fate: a dead cell with 3 is born\n",
        r"send counted 3 live neighbours\n",
        r"- counted .*committed\n.*q quit\n",
    ] {
        assert_matches(&session.text(), part);
    }
    session.press(".", "recv commit\n");
    session.press(".", "send committed live: born\n");
    session.press("h", "Commit barrier: 400 of 400");
    assert_matches(&session.text(), r"\n 9 (· ){10}>✓.*\n11 (· ){10}██· ");
    session.press("m", "Generation 1\n");
    session.press(
        "mn",
        "(?s)Generation 2, commit phase.*400 of 400.*a live cell with 1 dies",
    );
    session.press("+++ ", r"Generation [4-9], ");
    session.quit();
}

#[test]
fn in_colour_a_shade_shows_progress_and_only_live_cells_are_bright() {
    let mut session = Session::play("--pattern blinker --trace-cell 9,10");
    let look = |session: &Session, row: u16, column: u16| {
        let screen = session.terminal.screen();
        let cell = screen.cell(2 + row, 3 + 2 * column).unwrap();
        (cell.contents().to_owned(), cell.bgcolor())
    };
    let mut shades = vec![look(&session, 0, 0).1];
    for barrier in ["Count", "Commit"] {
        session.press("h", &format!("{barrier} barrier: 400 of 400"));
        assert_eq!(look(&session, 0, 0).0, "·");
        assert_eq!(look(&session, 10, 10).0, "█");
        assert!(!shades.contains(&look(&session, 0, 0).1));
        shades.push(look(&session, 0, 0).1);
    }
    assert_matches(&session.text(), r"\n 9 (· ){10}>✓(· ){9}");
}

#[test]
fn drawing_undo_and_reset_work_while_it_is_open() {
    let mut session = Session::play("--messages --trace-file t.jsonl");
    session.wait_for("Click some cells");
    session.press(
        &(mouse(0, 5, 4) + &mouse(32, 5, 6)),
        "cell-5-6: not yet told",
    );
    session.press("n", "a live cell with 1 dies");
    session.press("r", r"(?s)Before generation 1.* 5 · · · · ████> ");
    session.press("u", "Before generation 2");
    session.press("\rh", "Generation 1, count phase");
    session.press("m", "Counted, not committed");
    session.press("qy", "");
    session.assert_exits_restored(0);
    let summary = session.folder.run("trace t.jsonl").ok();
    assert_matches(
        &summary,
        "a drawing.*1 generation, 2 barriers, 4,564 messages; complete",
    );
}

#[test]
fn opened_after_a_half_step_it_runs_that_generation_from_its_start() {
    let mut session = Session::play("--pattern blinker");
    session.press("h", "Counted, not committed");
    session.press("m", "Before generation 1");
    session.press("h", "(?s)Generation 1, count phase.*400 of 400");
    session.press("nmn", "A loop: period 2 from generation 0");
}

#[test]
fn without_barriers_each_cell_shows_its_own_generation() {
    let mut session = Session::play("--pattern blinker --engine barrier-free --messages");
    session.press("h", "has no phases");
    session.press("n", r"Generations 2 to \d+");
    assert_matches(&session.text(), r">\d.*gen 1, 4…");
    session.press("m", "Generation 1\n");
    session.press("n", "Generation 2\n");
}

#[test]
fn an_engine_without_messages_says_so() {
    let mut session = Session::play("--engine rows");
    session.press("m", "rows engine sends no messages");
    for (words, cause) in [
        (
            "--engine bands --messages",
            "bands engine sends no messages",
        ),
        ("--size 300x300 --messages", "at most 65,536 cells"),
        ("--trace-cell 20,0", "off the 20x20 board"),
        ("--trace-file t.html", r"\.jsonl"),
    ] {
        let mut session = Session::start_in(Folder::new(), &format!("play {words}"), (120, 24), "");
        session.assert_exits_restored(2);
        assert_matches(&session.text(), cause);
    }
}
