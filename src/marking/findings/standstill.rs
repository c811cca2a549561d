//! Describing which thread waits for which, in a program that hangs.

use std::collections::BTreeMap;
use std::iter;

use crate::life::cycle;
use crate::marking::detectors::{Standstill, Wait};
use crate::words::{plural, wrap};

const MOST_PLACES: usize = 6;

impl Standstill {
    /// Returns the `heading`, and below it a line for each place at which threads stand.
    pub fn in_words(&self, heading: &str) -> Option<String> {
        let indented = |clause: &String| wrap(&format!("  {clause}."));
        let lines: Vec<String> = self.in_clauses().iter().map(indented).collect();
        (!lines.is_empty()).then(|| format!("{}\n{}", wrap(heading), lines.join("\n")))
    }

    /// Returns clauses such as "Thread-0 to Thread-3 wait at Life.java:41, for a lock".
    pub fn in_clauses(&self) -> Vec<String> {
        let mut places: BTreeMap<_, Vec<&Wait>> = BTreeMap::new();
        for wait in &self.waits {
            let place = (&wait.line, &wait.caller, &wait.reason, &wait.holder);
            places.entry(place).or_default().push(wait);
        }
        let shown = places.values().take(MOST_PLACES);
        let mut clauses: Vec<String> = shown.map(|waits| clause_for(waits)).collect();
        clauses.extend(self.cycle_of_locks().map(|names| match names[..] {
            [only, _] => format!(
                "{only} tries to take a lock that it already holds; look for a missing unlock"
            ),
            _ => format!(
                "the locks form a cycle, a deadlock: {}; take them in one order everywhere",
                names.join(" -> ")
            ),
        }));
        if !self.idle_in_a_pool.is_empty() {
            let names: Vec<&str> = self.idle_in_a_pool.iter().map(String::as_str).collect();
            clauses.push(format!(
                "main has ended, but a pool was never shut down, and keeps {} alive; call its \
                 shutdown()",
                list(&names)
            ));
        } else if self.has_main_ended && !self.waits.is_empty() {
            clauses.push("main has already ended, and these threads keep the program alive".into());
        }
        clauses
    }

    /// Returns the threads of a deadlock, of which each waits for a lock that the next holds. The first
    /// thread is named again at the end.
    pub fn cycle_of_locks(&self) -> Option<Vec<&str>> {
        let waits = &self.waits;
        let holder = |&waiter: &usize| {
            let is_holder = |&other: &usize| waits[other].thread == waits[waiter].holder;
            let mut holders = (0..waits.len()).filter(is_holder);
            // Two threads may have one name, and then we do not know which holds the lock.
            holders.next().filter(|_| holders.next().is_none())
        };
        let cycle = (0..waits.len()).find_map(|waiter| cycle::find(waiter, holder))?;
        let round_trip =
            iter::successors(Some(cycle.entry), holder).take(cycle.period as usize + 1);
        Some(round_trip.map(|waiter| &*waits[waiter].thread).collect())
    }
}

/// Returns one clause for all the `waits`, which must differ only in their threads.
fn clause_for(waits: &[&Wait]) -> String {
    let names: Vec<&str> = waits.iter().map(|wait| wait.thread.as_str()).collect();
    let first = waits[0];
    let verb = match (first.reason.is_empty(), waits.len()) {
        (true, 1) => "is",
        (true, _) => "are",
        (false, 1) => "waits",
        (false, _) => "wait",
    };
    let mut clause = format!("{} {verb} at {}", list(&names), first.line);
    if let Some(caller) = &first.caller {
        clause += &format!(" (called from {caller})");
    }
    if !first.reason.is_empty() {
        clause += &format!(", {}", first.reason);
    }
    if !first.holder.is_empty() {
        clause += &format!(" that {} holds", first.holder);
    }
    clause
}

fn list(threads: &[&str]) -> String {
    match threads {
        [only] => (*only).to_owned(),
        [one, other] => format!("{one} and {other}"),
        [first, .., last] if are_numbered_in_a_row(threads) => format!("{first} to {last}"),
        _ => format!(
            "{} and {}",
            threads[0],
            plural(threads.len() as u64 - 1, "other")
        ),
    }
}

fn are_numbered_in_a_row(threads: &[&str]) -> bool {
    let number = |name: &&str| {
        name.split(|it: char| !it.is_ascii_digit())
            .rfind(|it| !it.is_empty())?
            .parse::<u64>()
            .ok()
    };
    let numbers: Option<Vec<u64>> = threads.iter().map(number).collect();
    numbers.is_some_and(|numbers| {
        numbers
            .windows(2)
            .all(|pair| pair[0].checked_add(1) == Some(pair[1]))
    })
}
