use std::time::Duration;

use wait_timeout::ChildExt;

use super::*;

const MARKS: [&str; 4] = ["what a cell must remember", "count", "state", "commit"];

/// Right but for the mistake that `$BUG` names.
const RUST: [&str; 4] = [
    "told: bool, heard: usize, live: usize,",
    r#"if bug("clears") { self.heard = 0; self.live = 0; }
    if bug("clears-tally") { self.live = 0; }
    self.told = true;
    for to in &self.neighbours { if !bug("forgets") { send_state(to, self.alive != bug("lies")); } }
    if bug("off-board") && self.neighbours.len() == 3 { send_state("N", false); send_state("S", false); }
    if self.heard == self.neighbours.len() && !bug("no-check") { send_counted(self.live); }
    if bug("two-dones") { println!("done"); }"#,
    r#"self.heard += 1;
    self.live += (alive && !bug("never-adds")) as usize;
    if bug("leaks") && LAST.swap(alive, std::sync::atomic::Ordering::SeqCst) && !alive { self.live += 1; }
    static LAST: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);
    if bug("notes") { eprintln!("heard {direction}"); }
    if (self.told || bug("early")) && self.heard == self.neighbours.len() {
        send_counted(self.live + bug("notes") as usize);
        if bug("twice") { send_counted(self.live); }
    }"#,
    r#"self.alive = self.live == 3 || (self.live == 2 && self.alive) || (bug("high") && self.live == 8);
    (self.told, self.heard) = (false, 0);
    if !bug("keeps") { self.live = 0; }
    send_committed(self.alive);"#,
];

const PYTHON: [&str; 4] = [
    "self.told, self.heard = False, []",
    "self.told = True
        for to in self.neighbours: send_state(to, self.alive)
        if len(self.heard) == len(self.neighbours): send_counted(sum(self.heard))",
    "self.heard.append(alive)
        if self.told and len(self.heard) == len(self.neighbours): send_counted(sum(self.heard))",
    "self.alive = sum(self.heard) == 3 or (self.alive and sum(self.heard) == 2)
        self.told, self.heard = False, []
        send_committed(self.alive)",
];

const JAVA: [&str; 4] = [
    "boolean told; int heard; int live;",
    "told = true; for (String to : neighbours) sendState(to, alive);
    if (heard == neighbours.size()) sendCounted(live);",
    "heard++; if (neighbourIsAlive) live++; if (told && heard == neighbours.size()) sendCounted(live);",
    "alive = live == 3 || (alive && live == 2); told = false; heard = live = 0; sendCommitted(alive);",
];

fn filled(language: &str, comment: &str, handlers: [&str; 4]) -> String {
    let mut source = run(&format!("lab own-cell --starter {language}")).ok();
    for (mark, code) in MARKS.into_iter().zip(handlers) {
        let mark = format!("{comment} TODO: {mark}\n");
        assert!(source.contains(&mark));
        source = source.replace(&mark, &format!("{code}\n"));
    }
    source
}

fn with_rust_cell() -> Folder {
    let folder = Folder::new();
    let switch =
        r#"fn bug(name: &str) -> bool { std::env::var("BUG").is_ok_and(|it| it == name) }"#;
    folder.write("cell.rs", filled("rust", "//", RUST) + switch);
    let mut rustc = Running::of(&mut folder.command("rustc", "cell.rs"));
    assert!(
        rustc
            .0
            .wait_timeout(Duration::from_secs(90))
            .unwrap()
            .is_some()
    );
    rustc.finish().ok();
    folder
}

fn prose(page: &str) -> String {
    page.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_rust_starter_passes_when_filled_in_and_each_mistake_is_named() {
    let folder = with_rust_cell();
    assert_matches(
        &folder.run("lab own-cell --run ./cell").ok(),
        "right on all 308 schedules",
    );
    let mistakes = [
        (
            "no-check",
            "1x1[^F]*FAILED.*stall.*> count cell-0-0 < done Why.*complete after `count`",
        ),
        (
            "clears",
            r"2x1[^F]*FAILED.*> state \S+ [EW] \w+ < done > count.*must be kept",
        ),
        (
            "clears-tally",
            "wrong tally.*`counted 0`, and not `counted 1`.*clear the tally at `commit`",
        ),
        (
            "keeps",
            "three generations FAILED.*wrong tally.*first generation was right",
        ),
        (
            "never-adds",
            "`counted 0`, and not `counted 1`. In [^.]*. It goes wrong whichever",
        ),
        ("high", "every tally FAILED.*wrong state.*8 live neighbours"),
        ("lies", "wrong state.*last committed"),
        ("forgets", "missing message.*did not say `state [EW]"),
        ("twice", "extra message"),
        ("early", "early message.*has not been told to count"),
        ("off-board", "off the board|extra message"),
        ("leaks", "leaks in from another cell"),
        ("two-dones", "goes on after its `done`"),
        ("notes", r"On standard error, it wrote \| heard [EW] To try"),
    ];
    for (bug, finding) in mistakes {
        let page = folder
            .run(&format!("lab own-cell --run 'BUG={bug} ./cell'"))
            .exits(1)
            .out;
        assert_matches(&prose(&page), finding);
    }

    let words = "lab own-cell --run 'BUG=clears-tally ./cell' --trace-file t.jsonl --json";
    let found: serde_json::Value = serde_json::from_str(&folder.run(words).exits(1).out).unwrap();
    assert_eq!(
        (&found["lab"], &found["failure"]),
        (&"own-cell".into(), &"wrong".into())
    );
    let replay = format!("./cell' --schedule {}", found["schedule"]);
    let again = folder
        .run(&format!("lab own-cell --run 'BUG=clears-tally {replay}"))
        .exits(1);
    assert_matches(&again.out, "does not fit.*FAILED.*clear the tally");
    folder.run(&format!("lab own-cell --run '{replay}")).ok();
    folder
        .run("lab own-cell --run ./cell --schedule 99")
        .refused("fits no stage");
    assert_matches(
        &folder.read("t.jsonl"),
        r#""counted"[^\n]*"live":0[^\n]*\n[^\n]*a wrong tally"#,
    );
}

#[test]
fn a_state_sent_off_the_board_is_named() {
    let cell = "while read kind rest; do [ $kind = count ] && echo state N dead; echo done; done";
    let page = run(&format!("lab own-cell --run '{cell}'")).exits(1).out;
    assert_matches(&prose(&page), "off the board.*no neighbour to the N");
}

#[test]
fn a_program_that_breaks_the_protocol_is_told_how_and_ended() {
    let cases = [
        ("echo oops >&2; exit 3", r"exited with exit code 3.*\| oops"),
        ("no-such-program", "not found"),
        (
            "echo Hello; sleep 600",
            "`Hello`, which is not in the protocol",
        ),
        ("yes counted 0", "does not stop writing"),
        ("yes \"\"", "does not stop writing"),
        ("cat /dev/zero", "not in the protocol"),
        ("yes >&2", "no `done` within"),
        ("sleep 600", "no `done` within"),
        ("cat > /dev/null; echo done", "flush standard output"),
    ];
    std::thread::scope(|scope| {
        for (command, finding) in cases {
            let timeout = if finding.contains("done") || finding.contains("flush") {
                "0.5"
            } else {
                "60"
            };
            scope.spawn(move || {
                let page = run(&format!(
                    "lab own-cell --timeout {timeout} --run '{command}'"
                ))
                .exits(1)
                .out;
                assert_matches(&prose(&page), &format!("FAILED.*{finding}"));
            });
        }
    });
    run("lab own-cell --seed 1").refused("--run.*--starter");
}

#[test]
#[ignore = "needs Python"]
fn the_python_starter_passes_when_filled_in() {
    let folder = Folder::new();
    folder.write("cell.py", run("lab own-cell --starter python").ok());
    assert_matches(
        &folder
            .run("lab own-cell --run 'python3 cell.py'")
            .exits(1)
            .out,
        "`counted 0`",
    );
    folder.write("cell.py", filled("python", "#", PYTHON));
    folder.run("lab own-cell --run 'python3 cell.py'").ok();
}

#[test]
#[ignore = "needs a JDK"]
fn the_java_starter_passes_when_filled_in() {
    let folder = Folder::new();
    folder.write("Cell.java", filled("java", "//", JAVA));
    folder
        .run("lab own-cell --run 'java Cell.java' --timeout 60")
        .ok();
}
