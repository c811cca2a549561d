//! The quick search must find all that the ordinary search finds, and nothing else.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::ops::Range;

use super::random_programs::random_program;
use super::*;
use crate::labs::schedule::{Search, Status};
use crate::labs::{Experiment, FailureKind, Playable, ProgramLab, all};
use crate::life::Size;
use crate::life::chance::{Chance, soup};

/// All that a search has seen of the ways in which a program can stop.
#[derive(Debug, Default, PartialEq)]
struct Endings {
    meets_an_error: bool,
    /// The output of each run that finishes or deadlocks, with a hash of its whole last state.
    last_states: BTreeSet<(String, bool, u64)>,
}

impl Endings {
    fn note(&mut self, state: &Machine) -> bool {
        if state.status() != Status::Unfinished {
            // The quick search does not stop a daemon at every point of its work.
            let text = state.program().text();
            let stops_threads = text.contains("setDaemon") || text.contains("exit");
            let hash = foldhash::quality::FixedState::default().hash_one(state);
            let is_deadlocked = state.failure_kind() == Some(FailureKind::Deadlock);
            let ending = (
                state.printed().to_owned(),
                is_deadlocked,
                if stops_threads { 0 } else { hash },
            );
            self.last_states.insert(ending);
        }
        self.meets_an_error |= state.failure().is_some();
        self.meets_an_error
    }
}

struct Ordinary(Endings, SearchFindings);

impl Searcher<Machine> for Ordinary {
    fn is_wanted(&mut self, state: &Machine) -> bool {
        self.0.note(state)
    }

    fn see_steps(&mut self, state: &Machine, steps: Vec<ThreadStep>) {
        state.note_steps(&steps, &mut self.1);
    }
}

/// The number of programs of each kind that were compared, and the states of those with no fault.
#[derive(Debug, Default)]
struct Tally {
    too_big: usize,
    racy: usize,
    with_an_error: usize,
    endless: usize,
    deadlocking: usize,
    right: usize,
    ordinary_states: usize,
    quick_states: usize,
}

impl Tally {
    fn compare(&mut self, start: &Machine, most_states: usize) {
        let text = start.program().text();
        let mut ordinary = Ordinary(Endings::default(), SearchFindings::default());
        let slow = search(
            start,
            SearchBudget::new(most_states, usize::MAX),
            &mut ordinary,
        );
        let Ordinary(expected, findings) = ordinary;
        if let SearchResult::LimitMet(_) = slow.outcome {
            self.too_big += 1;
            return;
        }
        let mut endings = Endings::default();
        let quick = match search_quickly(start, SearchBudget::UNLIMITED, &mut |state: &Machine| {
            endings.note(state)
        }) {
            QuickSearch::Exact(quick) => quick,
            QuickSearch::Racy(found) => {
                assert!(!found.races.is_empty(), "a race with no words:\n{text}");
                // The ordinary search stops at an error, and so may not come to the race.
                let is_real = |race| expected.meets_an_error || findings.races.contains_key(race);
                assert!(found.races.keys().all(is_real), "a false race:\n{text}");
                self.racy += 1;
                return;
            }
        };
        assert_eq!(endings.meets_an_error, expected.meets_an_error, "{text}");
        if let SearchResult::Found(schedule) = &quick.outcome {
            assert!(start.after(schedule).failure().is_some(), "{text}");
            self.with_an_error += 1;
            return;
        }
        assert!(findings.races.is_empty(), "a missed race:\n{text}");
        assert_eq!(endings, expected, "{text}");
        self.compare_liveness(start, &slow, &quick);
        match endings
            .last_states
            .iter()
            .any(|&(_, is_deadlocked, _)| is_deadlocked)
        {
            true => self.deadlocking += 1,
            false => self.right += 1,
        }
        self.ordinary_states += slow.states;
        self.quick_states += quick.states;
    }

    fn compare_liveness(&mut self, start: &Machine, slow: &Search, quick: &Search) {
        let text = start.program().text();
        let is_endless = |found: &Search| matches!(found.outcome, SearchResult::Endless(_));
        assert_eq!(is_endless(quick), is_endless(slow), "{text}");
        if let SearchResult::Endless(schedule) = &quick.outcome {
            let from_there = search(
                &start.after(schedule),
                SearchBudget::UNLIMITED,
                &mut |_: &Machine| false,
            );
            assert_eq!(
                from_there.outcome,
                SearchResult::Endless(Vec::new()),
                "{text}"
            );
            self.endless += 1;
        }
    }
}

fn open(text: &str, is_fixed: bool) -> ProgramLab {
    ProgramLab::from_file("", text, is_fixed)
        .unwrap_or_else(|bad| panic!("{}\n{text}", bad.errors.on_one_line(&bad.text)))
}

fn compare_random_programs(seeds: Range<u64>) {
    let mut tally = Tally::default();
    let programs = seeds.clone().count();
    for seed in seeds {
        let lab = open(&random_program(seed), false);
        tally.compare(&lab.machine(&lab.settings.board.experiment()), 30_000);
    }
    println!("{tally:?}");
    assert!(tally.too_big < programs / 10, "{tally:?}");
    assert!(tally.right > programs / 4, "{tally:?}");
    assert!(
        tally.racy.min(tally.deadlocking) > programs / 20,
        "{tally:?}"
    );
    assert!(
        tally.endless > 0 && tally.quick_states < tally.ordinary_states,
        "{tally:?}"
    );
}

#[test]
fn both_searches_agree_on_some_random_programs() {
    compare_random_programs(0..300);
}

#[test]
#[ignore = "takes over a minute"]
fn both_searches_agree_on_thousands_of_random_programs() {
    compare_random_programs(300..5_000);
}

/// Each of these needs an order of steps that few random programs need.
#[rustfmt::skip]
const RARE_ORDERS: &[&str] = &[
    // The first thread must end while the second still has work to do.
    "Thread first = start(() -> y = 1);
     start(() -> { atom.get(); atom.get(); x = 1; atom.get(); });
     first.join(); x = 2;",
    // The last thread gives up its lock only at a moment when the second thread waits too.
    "never = new CountDownLatch(1);
     start(() -> { while (true) synchronized (this) { } });
     start(() -> { while (true) never.await(1, TimeUnit.DAYS); });
     start(() -> { while (true) synchronized (this) { never.await(1, TimeUnit.DAYS); } });",
    // An interrupt comes just after an acquire.
    "start(() -> { try { permits.acquire(); if (Thread.interrupted()) x = 1; } catch (InterruptedException e) { } }).interrupt();",
    // An interrupt comes just before a notify.
    "Thread t = start(() -> { synchronized (this) { y = 1; try { wait(); } catch (InterruptedException e) { x = 1; } } });
     start(() -> { synchronized (this) { atom.set(y); notify(); } });
     if (atom.get() == 1) t.interrupt();",
    // An interrupt comes during an acquire. That acquire follows a plain step here, and a lock in the next program.
    "permits.acquire();
     start(() -> { y = 1; try { permits.acquire(); x = Thread.interrupted() ? 1 : 2; } catch (InterruptedException e) { } }).interrupt();
     permits.release();",
    "start(() -> { synchronized (this) { try { permits.acquire(); x = 1; } catch (InterruptedException e) { } } }).interrupt();
     y = permits.availablePermits();",
    // Two new locks have the same address.
    "for (int n = 0; n < 2; n++) start(() -> { if (y == 0) synchronized (new Object()) { x = 1; } });",
    // No two locks are taken in both orders, but three form a circle.
    "for (int n = 0; n < 3; n++) { int own = n; start(() -> { synchronized (locks[own]) { synchronized (locks[(own + 1) % 3]) { } } }); }",
    // Two locks that are made during the run are taken in both orders.
    "atom.get(); Object a = new Object(), b = new Object();
     start(() -> { synchronized (a) { synchronized (b) { } } });
     start(() -> { synchronized (b) { synchronized (a) { } } });",
    // A `tryLock` comes just before an `await` gives the lock up.
    "Condition never = lock.newCondition();
     start(() -> { lock.lock(); atom.set(1); never.await(); });
     if (atom.get() == 1 && !lock.tryLock()) x = 1;",
    // One thread runs a class's static initialisers, and a thread that waited for them then overtakes it.
    "for (int n = 1; n < 3; n++) {
       int own = n; new Thread(() -> { String name = Late.maker; atom.compareAndSet(0, own); }, \"t\" + own).start(); }",
    // A thread's only step is to print.
    "start(() -> print(1)); start(() -> { atom.get(); print(2); atom.get(); });",
    // A thread holds a permit, and waits for a lock whose holder waits for that permit.
    "start(() -> { permits.acquire(); synchronized (this) { } permits.release(); });
     synchronized (this) { permits.acquire(); permits.release(); }",
];

#[test]
fn both_searches_agree_on_programs_that_need_a_rare_order() {
    let fields = "int x, y; AtomicInteger atom = new AtomicInteger(); Semaphore permits = new Semaphore(1); CountDownLatch never;
        static class Late { static String maker; static { maker = Thread.currentThread().getName(); setUps++; } }
        static int setUps;";
    let mut tally = Tally::default();
    for statements in RARE_ORDERS {
        let lab = open(&format!("{fields} void main() {{ {statements} }}"), false);
        tally.compare(&lab.machine(&lab.settings.board.experiment()), 10_000);
    }
    assert_eq!(
        (tally.too_big, tally.racy, tally.endless),
        (0, 2, 0),
        "{tally:?}"
    );
}

#[test]
fn both_searches_let_check_see_half_of_a_daemons_work() {
    let lab = open(
        "int x, y;
         void main() { Thread t = new Thread(() -> {
           x = 1;
           y = 1; }); t.setDaemon(true); t.start(); }
         void check() { assert x == y; }",
        false,
    );
    let mut tally = Tally::default();
    tally.compare(&lab.machine(&lab.settings.board.experiment()), 10_000);
    assert_eq!(tally.with_an_error, 1);
}

/// Each thread takes a plain step just before it blocks, and so does `main` just before its pause.
#[test]
fn both_searches_see_a_deadlock_before_main_ends_the_program() {
    let with_locks = "Object a = new Object(), b = new Object();
        void dine(Object first, Object second, int n) {
          synchronized (first) { atom.get(); marks[n] = 1; synchronized (second) { } }
        }
        void main() { start(() -> dine(a, b, 0)); start(() -> dine(b, a, 1)); System.exit(0); }";
    let with_a_pause = "Semaphore a = new Semaphore(1), b = new Semaphore(1);
        void dine(Semaphore first, Semaphore second, int n) {
          while (true) { first.acquire(); atom.get(); marks[n] = 1; second.acquire(); second.release(); first.release(); }
        }
        void main() {
          start(() -> dine(a, b, 0)); start(() -> dine(b, a, 1));
          marks[2] = 1;
          Thread.sleep(100);
          System.exit(0);
        }";
    let mut tally = Tally::default();
    for code in [with_locks, with_a_pause] {
        let text =
            format!("int[] marks = new int[3]; AtomicInteger atom = new AtomicInteger(); {code}");
        let lab = open(&text, false);
        tally.compare(&lab.machine(&lab.settings.board.experiment()), 10_000);
    }
    assert_eq!(tally.deadlocking, 2);
}

#[test]
fn both_searches_agree_on_every_lab() {
    let mut tally = Tally::default();
    let labs = all().flat_map(|entry| [false, true].map(|is_fixed| entry.open(is_fixed).program));
    for lab in labs.flatten() {
        let own = lab.settings.board.experiment();
        let taller = Experiment {
            board: soup(Size::new(2, own.board.height() + 1), Chance::of(0.5), 1),
            ..own.clone()
        };
        tally.compare(&lab.machine(&own), 100_000);
        tally.compare(&lab.machine(&taller), 100_000);
    }
    assert!(tally.too_big <= 2 && tally.right >= 20, "{tally:?}");
}

#[test]
fn both_searches_agree_on_every_example() {
    let mut tally = Tally::default();
    for folder in ["docs/examples/labs", "tests/programs"] {
        for file in std::fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap() {
            let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
            for lab in [false, true].map(|is_fixed| open(&text, is_fixed)) {
                let start = lab.machine(&lab.settings.board.experiment());
                tally.compare(&start, 100_000);
                if !start.goes_on_for_ever() {
                    tally.compare(&start.keeping_output(), 100_000);
                }
            }
        }
    }
    assert!(tally.too_big <= 4 && tally.right >= 60, "{tally:?}");
}
