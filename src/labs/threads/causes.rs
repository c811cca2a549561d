//! Why a run gave a wrong result: lost writes, a board of the wrong generation, a spurious wake.

use std::collections::HashMap;
use std::ops::Range;

use super::explanation::Explanation;
use super::run::ProgramRun;
use super::screen::row_text;
use crate::labs::language::{LabGame, Machine, Narrator, StepEvent};
use crate::labs::schedule::System;
use crate::life::{Grid, Position};
use crate::words::plural;

const MOST_OVERWRITES: usize = 4;
const MOST_LOST_IN_ONE: usize = 4;

/// A step that read or wrote a number.
#[derive(Clone, Copy)]
struct Sighting {
    step: usize,
    number: i64,
}

/// A write by a thread that had not seen the latest writes.
struct Overwrite {
    place: usize,
    read: Sighting,
    write: Sighting,
    lost: Vec<Sighting>,
}

/// The part of a board that one call computes: a row, and also a column if the part is a single cell.
type BoardPiece = (usize, Option<usize>);

impl ProgramRun {
    /// Explains lost updates in `suspects`, the places that the failed `assert` read. An overwrite
    /// elsewhere may be intended, so is ignored.
    pub(super) fn explain_lost_writes(
        &self,
        suspects: &[Range<usize>],
        explanation: &mut Explanation,
    ) {
        let overwrites = self.overwrites(suspects);
        for Overwrite {
            place,
            read,
            write,
            lost,
        } in overwrites.iter().take(MOST_OVERWRITES)
        {
            let shown = &lost[..lost.len().min(MOST_LOST_IN_ONE)];
            let in_words = |it: &Sighting| {
                format!(
                    "{} wrote {} at step {}",
                    self.taker(it.step),
                    it.number,
                    it.step + 1
                )
            };
            let mut between: Vec<String> = shown.iter().map(in_words).collect();
            between.extend((shown.len() < lost.len()).then(|| "others wrote too".to_owned()));
            explanation.report.explain(format!(
                "{} read {} as {} at step {}, and wrote {} at step {}. In between, {}. {} lost.",
                self.taker(write.step),
                self.narrator().name_of_place(*place),
                read.number,
                read.step + 1,
                write.number,
                write.step + 1,
                between.join(", and "),
                if lost.len() == 1 {
                    "That write was".to_owned()
                } else {
                    format!("Those {} writes were", lost.len())
                }
            ));
            explanation
                .steps
                .extend([read, write].into_iter().chain(shown).map(|it| it.step));
            explanation.places.push(*place..place + 1);
        }
        let others: usize = overwrites
            .iter()
            .skip(MOST_OVERWRITES)
            .map(|it| it.lost.len())
            .sum();
        if others > 0 {
            explanation.report.explain(format!(
                "Later, the same happened to {}.",
                plural(others as u64, "more write")
            ));
        }
    }

    fn overwrites(&self, suspects: &[Range<usize>]) -> Vec<Overwrite> {
        let mut last_reads: HashMap<(usize, usize), Sighting> = HashMap::new();
        // For each place, the writes that changed its value and have not yet been lost.
        let mut writes: HashMap<usize, Vec<Sighting>> = HashMap::new();
        let mut is_suspect = HashMap::new();
        let mut overwrites = Vec::new();
        for (step, taken) in self.steps.iter().enumerate() {
            if taken.follows_a_collection {
                last_reads.clear();
            }
            for access in taken.accesses() {
                let place = access.places.start;
                let is_suspect = is_suspect
                    .entry(place)
                    .or_insert_with(|| suspects.iter().any(|it| it.contains(&place)));
                let Some(now) = access
                    .number()
                    .filter(|_| *is_suspect)
                    .map(|number| Sighting { step, number })
                else {
                    continue;
                };
                if !access.is_write {
                    last_reads.insert((taken.thread, place), now);
                    continue;
                }
                let standing = writes.entry(place).or_default();
                let read = last_reads.remove(&(taken.thread, place));
                if let Some(read) = read {
                    let lost =
                        standing.split_off(standing.partition_point(|it| it.step <= read.step));
                    overwrites.extend((!lost.is_empty()).then_some(Overwrite {
                        place,
                        read,
                        write: now,
                        lost,
                    }));
                }
                standing.extend(
                    read.is_none_or(|read| read.number != now.number)
                        .then_some(now),
                );
            }
        }
        overwrites
    }

    /// Explains the first step that read a board of the wrong generation. This assumes that the first
    /// `nextRow` of a row needs the starting board, the second needs the next board, and so on. Nothing
    /// is said about a program that computes a row more than once for each generation.
    pub(super) fn explain_wrong_board(&self, explanation: &mut Explanation) {
        let mut times: HashMap<BoardPiece, usize> = HashMap::new();
        let mut machine = self.start.clone();
        let mut first = None;
        for (number, step) in self.steps.iter().enumerate() {
            for event in &step.events {
                let &StepEvent::Computed { board, row, column } = event else {
                    continue;
                };
                if times
                    .get(&(row, column))
                    .is_some_and(|&it| it == machine.game().generations())
                {
                    return;
                }
                if first.is_none()
                    && let Some(read) = Narrator::of(&machine).board(board)
                {
                    first =
                        stale_row(&machine, &read, (row, column), &times).map(|(row, words)| {
                            (
                                number,
                                Narrator::of(&machine).places_of_row(board, row),
                                words,
                            )
                        });
                }
                *times.entry((row, column)).or_default() += 1;
            }
            machine.step(step.picked());
        }
        if let Some((step, places, words)) = first {
            explanation.places.extend(places);
            explanation.report.explain(format!(
                "At step {}, {} {words}.",
                step + 1,
                self.taker(step)
            ));
            explanation.steps.insert(step);
        }
    }

    /// Explains the first spurious wake-up after which the thread did not wait again.
    pub(super) fn explain_spurious_wake(&self, explanation: &mut Explanation) {
        let is_spurious = |&step: &usize| self.steps[step].is_a_spurious_wake();
        let went_on = |&step: &usize| {
            self.next_call_after(step)
                .is_none_or(|next| !self.steps[next].begins_to_wait())
        };
        if let Some(step) = (0..self.steps.len()).filter(is_spurious).find(went_on) {
            explanation.report.explain(format!(
                "At step {}, {} woke with no notify, as Java allows. It went on without waiting again.",
                step + 1,
                self.taker(step)
            ));
            explanation.steps.insert(step);
        }
    }

    /// Explains a failure of a thread that had been notified, and went on without looking at its
    /// condition again.
    pub(super) fn explain_stale_test(&self, explanation: &mut Explanation) -> Option<()> {
        let thread = self.steps.last()?.thread;
        let mut own = (0..self.steps.len())
            .rev()
            .filter(|&it| self.steps[it].thread == thread);
        let wake = own.find(|&it| self.steps[it].meetings().next().is_some())?;
        self.steps[wake]
            .events
            .iter()
            .find(|it| matches!(it, StepEvent::Resumed { .. }))?;
        let test = own.find(|&it| self.steps[it].call().is_none())?;
        let is_tested_again = self.steps[wake..].iter().any(|it| {
            it.thread == thread
                && it.line == self.steps[test].line
                && it.call().is_none()
                && it.accesses().next().is_some()
        });
        (!is_tested_again).then_some(())?;
        explanation.report.explain(format!(
            "{} tested its condition at step {}, waited, and woke at step {}. It did not test the condition again. \
             Another thread can take the lock first, so wait in a `while` loop.",
            self.taker(wake),
            test + 1,
            wake + 1
        ));
        explanation.steps.extend([test, wake]);
        Some(())
    }

    /// Returns the next step in which the thread that took `step` makes a call on a monitor or a class.
    pub(super) fn next_call_after(&self, step: usize) -> Option<usize> {
        let thread = self.steps[step].thread;
        (step + 1..self.steps.len())
            .find(|&it| self.steps[it].thread == thread && self.steps[it].call().is_some())
    }
}

/// Checks the board that was `read` to compute a piece. If a row near the piece was wrong, returns that
/// row's number and a description.
fn stale_row(
    machine: &Machine,
    read: &Grid,
    (row, column): BoardPiece,
    times: &HashMap<BoardPiece, usize>,
) -> Option<(usize, String)> {
    let LabGame {
        boards,
        world,
        first,
    } = machine.game();
    let times_of = |piece| times.get(&piece).copied().unwrap_or(0);
    let needed = times_of((row, column));
    let own = column
        .map_or(0..read.width(), |column| column..column + 1)
        .map(|column| Position { row, column });
    let around = |at| {
        read.size()
            .neighbours(at, world.edges)
            .map(|(_, other)| other)
            .chain([at])
    };
    let wrong = own
        .flat_map(around)
        .find(|&at| read.at(at) != boards[needed].at(at))?;

    let text = row_text(read, wrong.row);
    let is_ahead = times_of((wrong.row, column.map(|_| wrong.column))) > needed;
    let (when, likely) = match is_ahead {
        true => ("already", Some(needed + 1)),
        false => ("still", needed.checked_sub(1)),
    };
    let held = match likely.filter(|&it| row_text(&boards[it], wrong.row) == text) {
        Some(found) => format!("{when} held board {}", first + found as u64),
        None => format!(
            "held `{text}`, and not `{}`",
            row_text(&boards[needed], wrong.row)
        ),
    };
    let needed = first + needed as u64;
    let words = format!("needed board {needed}, but row {} {held}", wrong.row);
    Some((wrong.row, words))
}
