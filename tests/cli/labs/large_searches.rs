//! Programs with too many states for the ordinary search.

use serde_json::{Value, json};

use super::programs::{page, result};
use super::*;

fn example(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/examples/search");
    std::fs::read_to_string(format!("{folder}/{name}.java")).unwrap()
}

#[test]
fn seven_philosophers_with_six_seats_are_right_within_the_default_limit() {
    assert_matches(
        &page(&example("Seats"), "--all"),
        "No schedule fails.*only one order was tried",
    );
}

#[test]
fn a_failure_is_shortest_unless_the_page_says_that_it_may_not_be() {
    let no_free_seat = |diners: &str| {
        example("Seats")
            .replace("DINERS - 1", "DINERS")
            .replace("= 7", diners)
    };
    // With five diners, main takes 5 steps to start them. Each diner reads two forks, and takes a seat and one fork.
    assert_matches(
        &page(&no_free_seat("= 5"), "--all"),
        "The shortest has 25 steps.*A circular wait",
    );

    let text = no_free_seat("= 7");
    let options = "--all --max-states 50000";
    assert_matches(
        &page(&text, options),
        "may not be the shortest.*7 of 8 threads will wait for ever",
    );
    let replay = format!(
        "--schedule {}",
        result(&text, options)["schedule"].as_str().unwrap()
    );
    assert_eq!(result(&text, &replay)["failure"], "deadlock");
}

#[test]
fn a_race_beyond_the_ordinary_search_is_still_named() {
    let text = example("Seats")
        .replace("static void dine", "static int meals;\nstatic void dine")
        .replace(
            "seats.release();",
            "seats.release();\nif (seat > 4) meals++;",
        );
    let found = result(&text, "--all --max-states 50000");
    assert_eq!(
        [&found["races"][0]["variable"], &found["complete"]],
        [&json!("meals"), &json!(false)]
    );
}

#[test]
fn the_outputs_and_a_stuck_thread_are_found_in_a_large_program() {
    let printing = example("Seats").replace(
        "right.unlock();",
        "if (seat < 2) System.out.print(seat);\nright.unlock();",
    );
    let found = result(&printing.replace("= 7", "= 6"), "--all");
    assert_eq!(
        [&found["failure"], &found["outputs"]],
        [&Value::Null, &json!(["01", "10"])]
    );

    // The diners go on for ever, but one more thread wants a permit that never comes.
    let for_ever = example("Seats")
        .replace("= 7", "= 6")
        .replace("() -> dine(seat)", "() -> { while (true) dine(seat); }")
        .replace("args) {", "args) { new Thread(() -> new Semaphore(0).acquireUninterruptibly(), \"hungry\").start();");
    assert_matches(
        &page(&for_ever, "--all --max-states 50000"),
        "1 thread can neither end nor ever finish another turn.*hungry waits",
    );
}

#[test]
#[cfg(unix)]
fn a_long_search_shows_its_progress_and_ctrl_c_says_how_far_it_got() {
    let folder = Folder::new();
    folder.write("p.java", example("Seats").replace("= 7", "= 12"));
    let words = "lab p.java --all --max-states 1e9";
    let mut session = crate::terminal::Session::start_in(folder, words, (80, 24), "");
    session.wait_for("trying every schedule: [0-9,]+ states so far");
    session.press("\x03", "The search was interrupted after [0-9,]+ states");
    session.assert_exits_restored(130);
}

#[test]
fn a_race_at_the_end_of_a_run_is_named_though_no_search_gets_there() {
    let text = "int last; AtomicInteger ticket = new AtomicInteger();
        void work(int row) {
          int sum = 0;
          for (int n = 0; n < 50; n++) sum += ticket.incrementAndGet();
          last = sum;
        }";
    let found = result(text, "--all --max-states 500");
    assert_eq!(
        [&found["races"][0]["variable"], &found["complete"]],
        [&json!("last"), &json!(false)]
    );
}
