//! Programs that are meant to go on for ever, and steps that need luck.

use serde_json::{Value, json};

use super::programs::{page, result};
use super::*;

const TAKING_TURNS: &str = "Semaphore m = new Semaphore(1);
    void go() { while (true) { m.acquire(); print(1); m.release(); } }
    void main() { Thread t = start(() -> go()); start(() -> go()); t.join(); }";

const PETERSON: &str = "volatile boolean wants0, wants1; volatile int turn; AtomicInteger inside = new AtomicInteger();
    void first() { while (true) { wants0 = true; turn = 1; while (wants1 && turn == 1) { } enter(); wants0 = false; } }
    void second() { for (;;) { wants1 = true; turn = 0; while (wants0 && turn == 0) { } enter(); wants1 = false; } }
    void enter() { assert inside.incrementAndGet() == 1; inside.decrementAndGet(); }
    void main() { start(() -> first()); start(() -> second()); }";

#[test]
fn a_right_program_that_goes_on_for_ever_passes_a_complete_search_and_a_seed() {
    for text in [
        TAKING_TURNS,
        PETERSON,
        "void main() { while (true) { } }",
        "void main() { do { for (int i = 0; ; i++) if (i == 2) break; } while (1 < 2); }",
        // Each turn of the second thread ends inside the step that opens the barrier.
        "CyclicBarrier b = new CyclicBarrier(2); void go() { while (true) b.await(); }
         void main() { start(() -> go()); go(); }",
    ] {
        let found = result(text, "--all");
        assert_eq!(
            [&found["failure"], &found["complete"], &found["outputs"]],
            [&Value::Null, &json!(true), &Value::Null],
            "{text}"
        );
        assert_matches(&page(text, "--seed 1"), "Nothing failed in 10,000 steps");
    }
}

#[test]
fn such_a_program_can_still_deadlock_break_an_assert_or_leave_a_thread_stuck() {
    let failure = |text: String| result(&text, "--all")["failure"].clone();
    assert_eq!(
        failure(TAKING_TURNS.replace("m.release();", "")),
        "deadlock"
    );
    assert_eq!(failure(PETERSON.replace("turn = 0;", "turn = 1;")), "wrong");

    let helper = "void main() { start(() -> helper()); while (true) { go = false; } }";
    for (body, how) in [
        (
            "while (true) new Semaphore(0).acquire();",
            "waits for 1 permit",
        ),
        ("while (true) { while (!go) { } }", "goes round and round"),
        ("while (true) { if (go) return; }", "goes round and round"),
        ("while (true) { if (go) break; }", "goes round and round"),
    ] {
        let text = format!("volatile boolean go; void helper() {{ {body} }}\n{helper}");
        let said = format!(r"1 thread can neither end nor .* loop: helper\(\) {how}");
        for words in ["--all", "--seed 1", "--schedule main"] {
            assert_matches(&page(&text, words), &said);
        }
        assert_eq!(result(&text, "--all")["failure"], "endless");
    }
}

#[test]
fn threads_that_join_each_other_are_stuck_though_a_third_goes_on() {
    let text = "volatile Thread a, b;
        void one() { while (b == null) { } b.join(); }
        void other() { while (a == null) { } a.join(); }
        void main() { a = start(() -> one()); b = start(() -> other()); while (true) print(1); }";
    assert_eq!(result(text, "--all")["failure"], "endless");
}

#[test]
fn a_file_with_a_check_must_end() {
    let text = format!("{TAKING_TURNS} void check() {{ }}").replace("print(1);", "");
    assert_eq!(result(&text, "--all")["failure"], "endless");
}

#[test]
fn a_counter_that_grows_for_ever_is_named_and_is_no_failure() {
    for text in [
        "int meals; void main() { while (true) meals++; }",
        "void main() { for (int meals = 0; ; meals++) print(meals); }",
    ] {
        let said = page(text, "--all --max-states 100");
        assert_matches(&said, "incomplete.*meals keeps growing");
    }
    let starts_threads = "void f() { } void main() { while (true) start(() -> f()).join(); }";
    let found = result(starts_threads, "--all");
    assert_eq!(
        [&found["failure"], &found["complete"]],
        [&Value::Null, &json!(false)]
    );
}

#[test]
fn a_loop_that_copies_a_large_board_for_ever_gets_one_verdict() {
    let text = "boolean[][] b; void main() { while (ROWS > 0) b = copy(grid); }";
    let said = page(text, "--all --size 32x32");
    assert_matches(&said, "A schedule fails.*It can never end");
    assert!(!said.contains("Nothing has failed"));
}

#[test]
fn a_wait_that_only_a_spurious_wake_could_end_is_a_failure() {
    let text = "volatile boolean done;
        synchronized void sleep() { wait(); done = true; }
        void main() { start(() -> sleep()); while (!done) { } }";
    assert_eq!(result(text, "--all --spurious any")["failure"], "endless");
    let alone = text.replace("while (!done) { }", "");
    assert_eq!(
        result(&alone, "--all --spurious any")["failure"],
        "deadlock"
    );
    run("lab lost-update --spurious often").refused("`any`");
    run("lab in-place --spurious 1").refused("leave out --spurious");
}
