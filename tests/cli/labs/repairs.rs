//! `--source` and `--repair`.

use serde_json::Value;

use super::*;

pub const PROGRAMS: [&str; 11] = [
    "no-join",
    "join-in-loop",
    "one-barrier",
    "lost-update",
    "lock-order",
    "if-not-while",
    "barrier-reuse",
    "check-then-act",
    "stale-flag",
    "bounded-buffer",
    "own-barrier",
];

fn source(words: &str) -> String {
    run(&format!("lab {words} --source")).ok()
}

fn judged(name: &str, repair: impl AsRef<[u8]>) -> Value {
    let folder = Folder::new();
    folder.write("mine.java", repair);
    let done = folder.run(&format!("lab {name} --repair mine.java --json"));
    let judgement: Value = serde_json::from_str(&done.out).expect(&done.err);
    done.exits(i32::from(judgement["verdict"] != "mended"));
    judgement
}

#[test]
fn each_labs_own_program_is_refused_and_its_fix_is_mended() {
    for name in PROGRAMS {
        let broken = source(name);
        assert!(
            !broken.contains("//+") && !broken.contains("fix:"),
            "{broken}"
        );
        let expected = match name {
            "join-in-loop" => "serial",
            "stale-flag" => "racy",
            _ => "fails",
        };
        assert_eq!(judged(name, broken)["verdict"], expected, "{name}");
        assert_eq!(
            judged(name, source(&format!("{name} --fixed")))["verdict"],
            "mended",
            "{name}"
        );
    }
}

const ADD: &str = "population += mine;";

/// The lab, the verdict, and the student's edits.
#[rustfmt::skip]
const REPAIRS: &[(&str, &str, &[[&str; 2]])] = &[
    ("lost-update", "mended", &[[ADD, "synchronized (this) { population += mine; }"]]),
    ("lost-update", "mended", &[["int population;", "AtomicInteger population = new AtomicInteger();"], [ADD, "population.addAndGet(mine);"]]),
    ("lost-update", "serial", &[["void work", "synchronized void work"]]),
    ("lost-update", "serial", &[["void work(int row) {", "void main() { for (int r = 0; r < ROWS; r++) work(r); }\nvoid work(int row) {"]]),
    ("lost-update", "fails", &[["int population;", "volatile int population;"]]),
    ("lost-update", "fails", &[[ADD, "synchronized (new Object()) { population += mine; }"]]),
    ("lost-update", "fails", &[[ADD, "lock.lock(); population += mine;"]]),
    ("lost-update", "fails", &[[ADD, "if (row == 0) population = 5;"]]),
    ("lost-update", "fails", &[["assert population ==", "assert 0 <="], ["// parallel: countLive", ""]]),
    ("lost-update", "fails", &[["int population;", "int population; int countLive(Object any) { return 0; }"]]),
    ("lost-update", "invalid", &[["population", "total"]]),
    ("lost-update", "invalid", &[[ADD, "if (row == 0) population = countLive(rightBoard(0));"]]),
    ("lost-update", "invalid", &[[ADD, "population += mine"]]),
    ("lost-update", "too-big", &[[ADD, "work(row);"]]),
    ("no-join", "serial", &[["start(() -> cell(c));", "start(() -> cell(c)).join();"]]),
    ("lock-order", "serial", &[["locks[row].lock();", "lock.lock();"], ["locks[row].unlock();", "lock.unlock();"]]),
    ("lock-order", "fails", &[["locks[row].lock();", "if (row == 2) locks[below].lock(); locks[row].lock();"], ["locks[row].unlock();", "locks[row].unlock(); if (row == 2) locks[below].unlock();"]]),
    ("lock-order", "mended", &[["locks[below].lock();", "while (!locks[below].tryLock()) { locks[row].unlock(); locks[row].lock(); }"]]),
    ("if-not-while", "fails", &[["// spurious: 1", ""]]),
    ("check-then-act", "mended", &[["if (mine > most.get()) {", "synchronized (this) { if (mine > most.get())"]]),
    ("stale-flag", "fails", &[["boolean ready;", "volatile boolean ready;"], ["ready = true;", ""]]),
    ("own-barrier", "fails", &[["gate.release(WORKERS);", "gate.release(2);"]]),
    ("bounded-buffer", "mended", &[
        ["synchronized ", ""],
        ["int live;", "int live; Semaphore room = new Semaphore(1), items = new Semaphore(0);"],
        ["while (slot != null) wait();", "room.acquire();"],
        ["while (slot == null) wait();", "items.acquire();"],
        ["board;\n  notify();", "board;\n  items.release();"],
        ["notify();", "room.release();"],
    ]),
];

#[test]
fn students_repairs_get_the_first_verdict_that_applies() {
    for &(name, verdict, edits) in REPAIRS {
        let mut text = source(name);
        for [old, new] in edits {
            assert!(text.contains(old), "{name}: {old}");
            text = text.replace(old, new);
        }
        let judgement = judged(name, &text);
        assert_eq!(judgement["verdict"], verdict, "{text}\n{judgement}");
    }
}

#[test]
fn a_repair_is_judged_the_same_however_it_was_saved() {
    let text = source("stale-flag");
    let utf16 = "\u{feff}".encode_utf16().chain(text.encode_utf16());
    let clean = judged("stale-flag", &text);
    for saved in [
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        format!("\u{feff}{}", text.replace("  ", "\t")).into_bytes(),
        text.replace("  ", "\u{a0} ").into_bytes(),
        utf16.flat_map(u16::to_le_bytes).collect(),
    ] {
        assert_eq!(judged("stale-flag", saved), clean);
    }
}

#[test]
fn a_failure_on_another_board_is_replayed_by_its_command() {
    let folder = Folder::new();
    folder.write(
        "mine.java",
        source("lost-update").replace(ADD, "if (row == 0) population = 5;"),
    );
    let page = folder
        .run("lab lost-update --repair mine.java")
        .exits(1)
        .out;
    let command = page.lines().last().unwrap().replace("threadlife", "");
    assert!(command.contains("--random"), "{page}");
    assert_matches(
        &folder.run(&command).ok(),
        "An assert failed.*population is 5",
    );
}

#[test]
fn a_class_gets_a_csv_that_holds_only_text() {
    let folder = Folder::new();
    folder.write("=a.java", source("lost-update --fixed"));
    folder.write("b.java", source("lost-update"));
    folder.write("c.java", b"PK\x03\x04");
    folder.write("marks.csv", "old");
    let done = folder
        .run("lab 5 --repair =a.java b.java c.java -o marks.csv")
        .exits(1);
    assert_matches(&done.out, "1 mended, 1 fails, 1 invalid");
    let rows = r#"^"file","verdict","states","detail"\n"'=a.java","mended",\d+,.*\n"b.java","fails",.*\n"c.java","invalid",0,.*zip"#;
    assert_matches(&folder.read("marks.csv"), rows);
    assert_eq!(folder.read("marks.csv.bak"), "old");
    folder
        .run("lab 5 --repair b.java gone.java")
        .refused("gone.java");
    folder
        .run("lab in-place --repair b.java")
        .refused("no program");
}

#[test]
fn saving_a_source_keeps_the_students_work() {
    let folder = Folder::new();
    folder.write("mine.java", "my work");
    folder.run("lab lost-update --source -o mine.java").exits(0);
    assert_eq!(folder.read("mine.java"), source("lost-update"));
    assert_eq!(folder.read("mine.java.bak"), "my work");
    folder
        .run("lab mine.java --java -o mine.java")
        .refused("another name");
}

#[test]
fn a_lecturers_constants_and_helpers_judge_a_repair() {
    let lab = "final int TIMES = 2;\nint n;\nvoid add() { for (int i = 0; i < TIMES; i++) n++; }\n\
               void main() { start(() -> add()); add(); }\nint right() { return 2 * TIMES; }\nvoid check() { assert n == right(); }";
    let folder = Folder::new();
    folder.write("lab.java", lab);
    folder.write("a.java", lab.replace("TIMES = 2", "TIMES = 0"));
    folder.write("b.java", lab.replace("2 * TIMES", "n"));
    folder.write("c.java", lab.replace("void add", "synchronized void add"));
    let out = folder
        .run("lab lab.java --repair a.java b.java c.java")
        .exits(1)
        .out;
    assert_matches(&out, "a.java: fails.*b.java: fails.*c.java: mended");
}
