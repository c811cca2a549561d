//! Data races in words.

use super::file::shown_line;
use super::outcome::Explanation;
use super::run::ProgramRun;
use crate::lab::findings::{RacingLines, SearchFindings};
use crate::lab::playable::SCREEN_WIDTH;
use crate::language::{Machine, Race, ThreadStep, races_between, races_in};
use crate::words::clipped;

pub(in crate::lab) const WHY_A_RACE_MATTERS: &str = "Nothing orders those two accesses, so Java does not \
    promise that one sees the other. On a real JVM a thread may then read an old value for ever, though no \
    schedule here shows it. Order them with a lock, volatile, an atomic, a join or a barrier.";

const MOST_RACES_IN_A_RUN: usize = 2;

/// `steps` are all that can be taken next from `state`.
pub(super) fn note_races(state: &Machine, steps: &[ThreadStep], findings: &mut SearchFindings) {
    for race in races_between(state, steps) {
        let lines = race.lines(steps);
        if findings.races_seen.insert((lines, race.place)) {
            let variable = variable_of(&state.name_of_place(race.place));
            let entry = findings.races.entry(RacingLines { variable, lines });
            entry.or_insert_with(|| with_its_lines(&race, steps, state));
        }
    }
}

/// `next`, for `next[1][2]`.
fn variable_of(place: &str) -> String {
    match place.ends_with(".thread") {
        true => "thread".to_owned(),
        false => place.split('[').next().unwrap_or(place).to_owned(),
    }
}

fn verb(is_write: bool) -> &'static str {
    if is_write { "writes" } else { "reads" }
}

fn with_its_lines(race: &Race, steps: &[ThreadStep], state: &Machine) -> String {
    let sides = race.sides.map(|side| {
        let step = &steps[side.step];
        (
            step.line,
            format!(
                "{} {} it",
                state.thread_name(step.thread),
                verb(side.is_write)
            ),
        )
    });
    let width = sides
        .iter()
        .map(|(_, action)| action.chars().count())
        .max()
        .unwrap_or(0);
    let mut text = format!("A data race on {}", state.name_of_place(race.place));
    for (line, action) in sides {
        let code = shown_line(state.program().line(line).trim());
        text += "\n";
        text += &clipped(
            &format!("  line {line:<3} {action:<width$}   {code}"),
            SCREEN_WIDTH,
        );
    }
    text
}

impl ProgramRun {
    /// Returns whether there are any.
    pub(super) fn explain_races(&self, explanation: &mut Explanation) -> bool {
        let races = races_in(&self.steps);
        // Where the cause is known, one race is enough to name its kind.
        let most = if explanation.report.has_explanation() {
            1
        } else {
            MOST_RACES_IN_A_RUN
        };
        for race in races.iter().take(most) {
            let [first, second] = race.sides.map(|side| {
                format!(
                    "{} {} it at line {}",
                    self.taker(side.step),
                    verb(side.is_write),
                    self.steps[side.step].line
                )
            });
            let place = self.before(race.sides[1].step).name_of_place(race.place);
            explanation.report.explain(format!(
                "A data race on {place}: {first}, and {second}, with nothing to order the two."
            ));
            explanation.steps.extend(race.sides.map(|side| side.step));
        }
        !races.is_empty()
    }
}
