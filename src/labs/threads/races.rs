//! Data races in words.

use super::explanation::Explanation;
use super::run::ProgramRun;
use crate::labs::findings::{RaceInWords, RacingLines, SearchFindings};
use crate::labs::language::{
    Machine, Narrator, Race, RaceSide, StepEvent, ThreadStep, races_between, races_in,
};
use crate::labs::layout::{SCREEN_WIDTH, shown_line};
use crate::labs::paragraph;
use crate::words::clipped;

const A_READ_CAN_BE_STALE: &str = "Neither of those accesses happens before the other. So on a real JVM, \
    a read may see an old value for ever, though no schedule here shows that, and of two writes either may \
    win. Order them with a lock, volatile, an atomic, a join or a barrier.";
const AN_UPDATE_CAN_BE_LOST: &str = "This is a lost update. One thread reads the variable, the other \
    writes it, and then the first overwrites that with a value worked out from its old read. Guard both \
    lines with the same lock, or use an atomic.";
const A_COLLECTION_CAN_BREAK: &str = "That class is not thread-safe. Here each of its calls is one step, but on a \
    real JVM two calls at once can lose an item or throw. Guard every use with the same lock, or for a queue, \
    use a BlockingQueue.";

const MOST_RACES_IN_A_RUN: usize = 2;

/// Adds to `findings` the races among `steps`, which are all the steps possible from `state`.
pub(super) fn note_races(state: &Machine, steps: &[ThreadStep], findings: &mut SearchFindings) {
    for race in races_between(state, steps) {
        note_race(&race, steps, [state, state], findings);
    }
}

/// Adds `race` to `findings`, if new. `states` holds the machine just before each of the two accesses.
fn note_race(
    race: &Race,
    steps: &[ThreadStep],
    states: [&Machine; 2],
    findings: &mut SearchFindings,
) {
    let lines = race.lines(steps);
    if findings.races_seen.insert((lines, race.place)) {
        let variable = variable_of(&Narrator::of(states[1]).name_of_place(race.place));
        let entry = findings.races.entry(RacingLines { variable, lines });
        entry.or_insert_with(|| RaceInWords {
            accesses: with_its_lines(race, steps, states),
            danger: danger_of(race, steps),
        });
    }
}

/// Returns the variable that a place belongs to, such as `next` for `next[1][2]`, or `coins` for
/// `purses[0].coins`.
pub(super) fn variable_of(place: &str) -> String {
    let last = place.rsplit('.').next().unwrap_or(place);
    last.split(['[', '#']).next().unwrap_or(last).to_owned()
}

fn verb(is_write: bool) -> &'static str {
    if is_write { "writes" } else { "reads" }
}

fn danger_of(race: &Race, steps: &[ThreadStep]) -> &'static str {
    let uses_a_collection = |event: &StepEvent| matches!(event, StepEvent::UsedPlain { .. });
    let is_in_a_collection = |side: &RaceSide| {
        let step = &steps[side.step];
        step.events.iter().any(uses_a_collection)
            && step
                .accesses()
                .any(|it| it.places.start == race.place && it.value.is_none())
    };
    match race.interrupted_update(steps) {
        _ if race.sides.iter().all(is_in_a_collection) => A_COLLECTION_CAN_BREAK,
        Some(_) => AN_UPDATE_CAN_BE_LOST,
        None => A_READ_CAN_BE_STALE,
    }
}

fn with_its_lines(race: &Race, steps: &[ThreadStep], states: [&Machine; 2]) -> String {
    let state = states[1];
    let sides = race.sides.map(|side| {
        let step = &steps[side.step];
        let name = state.thread_name(step.thread);
        (step.line, format!("{name} {} it", verb(side.is_write)))
    });
    let widths = sides.iter().map(|(_, action)| action.chars().count());
    let width = widths.max().unwrap_or(0);
    let mut lines = vec![format!(
        "A data race on {}",
        Narrator::of(state).name_of_place(race.place)
    )];
    for (line, action) in sides {
        let code = shown_line(state.program().line(line).trim());
        let text = format!("  line {line:<3} {action:<width$}   {code}");
        lines.push(clipped(&text, SCREEN_WIDTH));
    }
    lines.extend(why_guards_do_not_help(race, steps, states).map(|it| paragraph(&it)));
    lines.join("\n")
}

/// Says why a lock or `volatile` that the program does use leaves this race open.
fn why_guards_do_not_help(
    race: &Race,
    steps: &[ThreadStep],
    states: [&Machine; 2],
) -> Option<String> {
    let narrator = Narrator::of(states[1]);
    let place = narrator.name_of_place(race.place);
    match place.split_once('[') {
        Some((array, _)) if narrator.is_a_volatile_field(&variable_of(array)) => Some(format!(
            "`volatile` covers only the variable {array}, and not the array's elements. Use an array of atomics."
        )),
        _ => why_locks_do_not_help(race, steps, states),
    }
}

/// Says which locks the racing threads hold, if any. The threads cannot hold the same lock, since that
/// lock would order their accesses.
fn why_locks_do_not_help(
    race: &Race,
    steps: &[ThreadStep],
    states: [&Machine; 2],
) -> Option<String> {
    let [(one, its_locks), (other, other_locks)] = [0, 1].map(|side| {
        let thread = steps[race.sides[side].step].thread;
        (
            states[side].thread_name(thread),
            Narrator::of(states[side]).locks_in_words(thread),
        )
    });
    let facts = match (its_locks, other_locks) {
        (None, None) => return None,
        (Some(locks), None) => format!("{one} holds {locks}, but {other} holds no lock."),
        (None, Some(locks)) => format!("{other} holds {locks}, but {one} holds no lock."),
        (Some(locks), Some(others)) => {
            format!("The locks differ: {one} holds {locks}, and {other} holds {others}.")
        }
    };
    let locks_a_number = |side: usize| {
        Narrator::of(states[side]).locks_a_boxed_value(steps[race.sides[side].step].thread)
    };
    let lesson = match locks_a_number(0) || locks_a_number(1) {
        true => {
            "Changing an Integer, Long, Boolean or Character variable makes it refer to another object, so the threads lock different objects. Synchronize on a `final Object` instead."
        }
        false => "A lock keeps out only the threads that take the same lock.",
    };
    Some(format!("{facts} {lesson}"))
}

impl ProgramRun {
    /// Adds the run's data races to the report. If the cause is already known, only a race that is part
    /// of that cause is named. Returns a paragraph on the danger of the first race, if there is a race.
    pub(super) fn explain_races(&self, explanation: &mut Explanation) -> Option<&'static str> {
        let races = match explanation.report.has_explanation() {
            true => Vec::from_iter(self.race_behind(explanation)),
            false => races_in(&self.steps, |_| true),
        };
        for race in races.iter().take(MOST_RACES_IN_A_RUN) {
            let [first, second] = race.sides.map(|side| {
                format!(
                    "{} {} it at line {}",
                    self.taker(side.step),
                    verb(side.is_write),
                    self.steps[side.step].line
                )
            });
            let states = race.sides.map(|side| self.before(side.step));
            let place = Narrator::of(&states[1]).name_of_place(race.place);
            let report = &mut explanation.report;
            report.explain(format!(
                "A data race on {place}: {first}, and {second}, with nothing to order the two."
            ));
            if let Some(words) = why_guards_do_not_help(race, &self.steps, states.each_ref()) {
                report.explain(words);
            }
            explanation.steps.extend(race.sides.map(|side| side.step));
        }
        races.first().map(|race| danger_of(race, &self.steps))
    }

    fn race_behind(&self, explanation: &Explanation) -> Option<Race> {
        let first_with = |sides_cited: usize| {
            let is_wanted = |race: &Race| {
                let sides = race.sides.iter();
                let cited = sides.filter(|side| explanation.steps.contains(&side.step));
                let is_blamed = explanation.places.iter().any(|it| it.contains(&race.place));
                is_blamed && cited.count() >= sides_cited
            };
            races_in(&self.steps, is_wanted).into_iter().next()
        };
        first_with(2).or_else(|| first_with(1))
    }

    pub fn note_races(&self, findings: &mut SearchFindings) {
        for race in races_in(&self.steps, |_| true) {
            let states = race.sides.map(|side| self.before(side.step));
            note_race(&race, &self.steps, states.each_ref(), findings);
        }
    }
}
