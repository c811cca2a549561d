//! What the OS says of the cell threads. One test, so that no other's threads are in this process.
#![cfg(target_os = "linux")]

#[path = "common/exits.rs"]
mod exits;
#[path = "common/subscriber.rs"]
mod subscriber;
#[path = "common/watchdog.rs"]
mod watchdog;

use std::collections::BTreeMap;
use std::{fs, thread};

use threadlife::{Grid, Simulation};

static EXITS: exits::Exits = exits::Exits::new();

/// Dropped as its thread ends, which a join waits for.
struct LastAct;

impl Drop for LastAct {
    fn drop(&mut self) {
        EXITS.exit_slowly();
    }
}

thread_local!(static LAST_ACT: LastAct = const { LastAct });

/// By name: each cell thread's id, and whether it is asleep.
fn cell_threads() -> BTreeMap<String, (String, bool)> {
    let tasks = fs::read_dir("/proc/self/task")
        .unwrap()
        .filter_map(|task| fs::read_to_string(task.ok()?.path().join("stat")).ok());
    let parsed = tasks.map(|stat| {
        let words: Vec<_> = stat.split(' ').collect();
        (
            words[1].trim_matches(['(', ')']).to_owned(),
            (words[0].to_owned(), words[2] == "S"),
        )
    });
    parsed
        .filter(|(name, _)| name.starts_with("cell-"))
        .collect()
}

fn once_all_sleep() -> BTreeMap<String, (String, bool)> {
    loop {
        let threads = cell_threads();
        if threads.values().all(|&(_, is_asleep)| is_asleep) {
            return threads;
        }
        thread::yield_now();
    }
}

#[test]
fn the_same_400_threads_run_every_generation_sleep_when_idle_and_end_on_drop() {
    subscriber::on_every_event(|| {
        if thread::current()
            .name()
            .is_some_and(|name| name.starts_with("cell-"))
        {
            LAST_ACT.with(|_| {});
        }
    });
    watchdog::within_a_minute(|| {
        let mut life = Simulation::builder(Grid::new(20, 20).unwrap())
            .start()
            .unwrap();
        life.advance(1).unwrap();
        let first = once_all_sleep();
        assert!((0..400).all(|cell| first.contains_key(&format!(
            "cell-{}-{}",
            cell / 20,
            cell % 20
        ))));

        life.load("XXOOXXOOXXOOXXOOXXOO ".repeat(20).parse().unwrap())
            .unwrap();
        life.advance(99).unwrap();
        assert_eq!(once_all_sleep(), first);

        drop(life);
        assert_eq!(EXITS.count(), 400);
    });
}
