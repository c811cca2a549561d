//! Findings in words.

use std::collections::BTreeMap;
use std::iter;

use crate::life::{Named, cycle};
use crate::marking::grading::findings::{Findings, Requirement};
use crate::marking::grading::probes::{DataRace, SourceLine, Wait};
use crate::words::{clipped, plural, sentence, wrap};

const MOST_RACES: usize = 3;
const MOST_PLACES: usize = 6;
const WIDTH: usize = 100;

const UNORDERED: &str =
    "Nothing orders the two: no join, lock, latch or barrier lies between them.";

impl Findings {
    /// Empty if there is no race. `advice` fits what the program uses.
    pub(super) fn races_in_words(&self, are_boards_right: bool, advice: &str) -> Vec<String> {
        if self.is_spoilt_by_delays {
            return vec![wrap(&format!(
                "It gave a wrong board when its threads were held up for a moment. {advice}"
            ))];
        }
        if self.races.is_empty() {
            return Vec::new();
        }
        let heading = match are_boards_right {
            true => "Every board was right, but the program has a data race.",
            false => "The program has a data race.",
        };
        let shown: Vec<String> = self
            .races
            .iter()
            .take(MOST_RACES)
            .map(DataRace::in_two_lines)
            .collect();
        let mut text = format!("{heading}\n{}\n{UNORDERED}", shown.join("\n\n"));
        if self.races.len() > MOST_RACES {
            text += &format!(
                "\nThe same goes for {} of lines.",
                plural((self.races.len() - MOST_RACES) as u64, "more pair")
            );
        }
        vec![text, wrap(advice)]
    }

    /// It follows "it is serial:".
    pub(super) fn why_serial(&self) -> Option<&'static str> {
        Some(match self.threads.filter(|it| it.is_serial())?.most {
            0 => "it started no thread",
            _ => "each thread was joined before the next began, and the first thread only waited",
        })
    }

    pub(super) fn serial_in_words(&self) -> Option<String> {
        let advice = match self.threads?.most {
            0 => "",
            _ => " Start all the threads in one loop, and join them in another.",
        };
        Some(wrap(&format!(
            "No two threads ever shared the work: {}.{advice}",
            self.why_serial()?
        )))
    }

    /// Each is a clause, such as "Thread-0 to Thread-3 wait at Life.java:41, at a barrier for 5 that 4 have reached".
    pub(super) fn hang_in_clauses(&self) -> Vec<String> {
        let mut places: BTreeMap<(&SourceLine, &str, &str), Vec<&str>> = BTreeMap::new();
        for Wait {
            thread,
            line,
            reason,
            holder,
        } in &self.waits
        {
            places
                .entry((line, reason, holder))
                .or_default()
                .push(thread);
        }
        let mut clauses = Vec::new();
        for ((line, reason, holder), threads) in places.into_iter().take(MOST_PLACES) {
            let (wait, are) = if threads.len() == 1 {
                ("waits", "is")
            } else {
                ("wait", "are")
            };
            let threads = list(&threads);
            clauses.push(match (reason, holder) {
                ("", _) => format!("{threads} {are} at {line}"),
                (_, "") => format!("{threads} {wait} at {line}, {reason}"),
                _ => format!("{threads} {wait} at {line}, {reason} that {holder} holds"),
            });
        }
        clauses.extend(self.cycle_of_locks());
        if !self.idle_in_a_pool.is_empty() {
            let threads = list(&Vec::from_iter(
                self.idle_in_a_pool.iter().map(String::as_str),
            ));
            clauses.push(format!("main has ended, but a pool was never shut down, and keeps {threads} alive; call its shutdown()"));
        }
        clauses
    }

    fn cycle_of_locks(&self) -> Option<String> {
        let waits = &self.waits;
        let holder = |&waiter: &usize| {
            waits
                .iter()
                .position(|it| it.thread == waits[waiter].holder)
        };
        let cycle = (0..waits.len()).find_map(|waiter| cycle::find(waiter, holder))?;
        let round_trip =
            iter::successors(Some(cycle.entry), holder).take(cycle.period as usize + 1);
        let names: Vec<&str> = round_trip
            .map(|waiter| waits[waiter].thread.as_str())
            .collect();
        Some(format!(
            "the locks form a cycle, a deadlock: {}; take them in one order everywhere",
            names.join(" -> ")
        ))
    }

    pub(super) fn hang_in_words(&self) -> Option<String> {
        let clauses = self.hang_in_clauses();
        let lines: Vec<String> = clauses
            .iter()
            .map(|clause| wrap(&format!("  {clause}.")))
            .collect();
        (!lines.is_empty())
            .then(|| format!("In a watched run that did not end:\n{}", lines.join("\n")))
    }

    /// For a line of a class's report.
    pub(super) fn in_clauses(&self) -> Vec<String> {
        let mut clauses = Vec::new();
        if let Some(race) = self.races.first() {
            let [one, other] = race.lines();
            clauses.push(format!("{one} and {other} race on {}", race.variable));
        } else if self.is_spoilt_by_delays {
            clauses.push("holding its threads up spoilt a board".to_owned());
        }
        clauses.extend(self.why_serial().map(|why| format!("it is serial: {why}")));
        clauses.extend(self.hang_in_clauses());
        clauses
    }

    /// What was not looked at, and why.
    pub(in crate::marking::grading) fn left_out(&self, required: &[Requirement]) -> Vec<String> {
        let mut left_out = Vec::new();
        left_out.extend(
            self.why_unwatched
                .as_ref()
                .map(|why| format!("no run was watched for races and threads, since {why}")),
        );
        left_out.extend(
            self.doubt
                .as_ref()
                .map(|why| format!("we are not sure whether it has a data race, since {why}")),
        );
        for &requirement in required.iter().filter(|&&it| self.meets(it).is_none()) {
            left_out.push(format!(
                "{} could not be looked at, so it is not held against the program",
                requirement.name()
            ));
        }
        left_out
    }

    /// For the requirement's own test.
    pub(super) fn verdict_on(&self, requirement: Requirement, advice: &str) -> String {
        match (requirement, self.meets(requirement)) {
            (_, None) => wrap(
                &Vec::from_iter(self.left_out(&[requirement]).iter().map(|it| sentence(it)))
                    .join(" "),
            ),
            (Requirement::RaceFree, Some(true)) => "No data race was seen.".to_owned(),
            (Requirement::RaceFree, Some(false)) => self.races_in_words(false, advice).join("\n\n"),
            (Requirement::Parallel, Some(true)) => "Its threads shared the work.".to_owned(),
            (Requirement::Parallel, Some(false)) => self.serial_in_words().unwrap_or_default(),
        }
    }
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

impl DataRace {
    fn in_two_lines(&self) -> String {
        let [first, second] = &self.accesses;
        let verb = |is_write| if is_write { "wrote" } else { "read" };
        let actions = [
            format!(
                "{} {} {}",
                first.thread,
                verb(first.is_write),
                self.variable
            ),
            format!("{} {} it", second.thread, verb(second.is_write)),
        ];
        let width =
            |texts: &[String; 2]| texts.iter().map(|it| it.chars().count()).max().unwrap_or(0);
        let places = [first.line.to_string(), second.line.to_string()];
        let (place_width, action_width) = (width(&places), width(&actions));
        let line = |side: usize| {
            let start = format!(
                "  {:<place_width$}  {:<action_width$}    ",
                places[side], actions[side]
            );
            let room = WIDTH.saturating_sub(start.chars().count()).max(WIDTH / 3);
            start + &clipped(&self.accesses[side].line.code, room)
        };
        format!("{}\n{}", line(0), line(1))
    }
}
