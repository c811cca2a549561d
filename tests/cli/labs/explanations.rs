//! A page tells one story, and leaves out nothing that the story needs.

use regex::Regex;

use super::programs::page;
use super::*;

#[test]
fn the_race_that_is_named_is_between_the_threads_that_are_blamed() {
    let story = Regex::new(
        r"(worker-\d) read population .* In between, (worker-\d) wrote \d at step \d\. That write was lost\. A data race on population: (worker-\d) .*, and (worker-\d)",
    )
    .unwrap();
    let seeds = (0..20).map(|seed| format!("--seed {seed}"));
    let mut stories = 0;
    for words in seeds.chain(["--all".to_owned()]) {
        let printed = lab(&format!("lost-update {words}"));
        if let Some(names) = story
            .captures(&printed)
            .filter(|_| printed.matches("was lost").count() == 1)
        {
            let sorted = |a: usize, b: usize| {
                (
                    names[a].to_owned().min(names[b].into()),
                    names[a].to_owned().max(names[b].into()),
                )
            };
            assert_eq!(sorted(1, 2), sorted(3, 4), "{printed}");
            stories += 1;
        }
    }
    assert!(stories >= 3, "{stories}");
}

#[test]
fn every_step_on_the_semaphore_that_is_involved_is_shown() {
    let printed = lab("own-barrier --all");
    assert_eq!(printed.matches("acquires gate").count(), 2, "{printed}");
    assert_matches(&printed, "releases gate.*It had already taken one");
}

#[test]
fn verbose_shows_every_step_however_many_threads_there_are() {
    let numbered = Regex::new(r"(?m)^ +\d+ \|").unwrap();
    for (name, steps) in [("barrier-reuse", 20), ("no-join", 14)] {
        let printed = run(&format!("lab {name} --all -v")).ok();
        assert_eq!(numbered.find_iter(&printed).count(), steps, "{printed}");
    }
}

#[test]
fn a_thread_that_waits_inside_an_outer_monitor_is_said_to_hold_it() {
    let text = "Object outer = new Object(), inner = new Object(); boolean ready;
        void take() { synchronized (outer) { synchronized (inner) { while (!ready) inner.wait(); } } }
        void give() { synchronized (outer) { synchronized (inner) { ready = true; inner.notifyAll(); } } }
        void main() { start(() -> take()); give(); }";
    assert_matches(
        &page(text, "--all"),
        "gave up only the monitor of inner. It still holds the monitor of outer, which main needs",
    );
}

#[test]
fn a_race_under_two_locks_is_called_a_lost_update_and_the_locks_are_named() {
    let text = "int n; ReentrantLock a = new ReentrantLock(), b = new ReentrantLock();
        void bump(ReentrantLock l) { l.lock(); n += 1; l.unlock(); }
        void main() { Thread t = start(() -> bump(a)); bump(b); t.join(); print(n); }";
    let printed = page(text, "--all");
    assert_matches(
        &printed,
        "The locks differ.*lost update.*Java allows more outputs",
    );
    assert!(!printed.contains("old value for ever"), "{printed}");
    let checked = format!("{text} void check() {{ assert n == 2; }}");
    assert_matches(
        &page(&checked, "--all"),
        "That write was lost.*The locks differ",
    );
}

#[test]
fn the_screen_marks_each_gap_in_the_code() {
    let out = Folder::new()
        .feed("lab bounded-buffer --step", "run 0\n")
        .ok();
    let source = run("lab bounded-buffer --source").ok();
    let source: Vec<&str> = source.lines().collect();
    let code_line = Regex::new(r"^[ \d]{5}[ >] *(\d+) .*\|").unwrap();
    let number = |line| Some(code_line.captures(line)?[1].parse::<usize>().unwrap());
    let lines: Vec<&str> = out.lines().collect();
    for pair in lines.windows(2) {
        if let (Some(above), Some(below)) = (number(pair[0]), number(pair[1])) {
            assert!(source[above..below - 1].concat().is_empty(), "{out}");
        }
    }
    assert!(out.contains('⋮'), "{out}");
}

#[test]
fn a_schedule_is_printed_as_numbers_if_its_names_would_not_fit() {
    assert!(lab("lock-order --all").ends_with("--schedule worker-0,worker-1,worker-2"));
    assert_matches(&lab("lost-update --all"), r"--schedule (\d,){8}\d$");
}
