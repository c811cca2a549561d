//! `.mmd`: a Mermaid sequence diagram. An arrow stands where its message was received.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use super::Plan;
use super::file::{Export, Out};
use super::record::Record;
use crate::engine::events;
use crate::life::{Named, Position};

/// Mermaid refuses more.
const MOST_CHARACTERS: u64 = 50_000;

/// `None` is the coordinator, which so sorts first.
type Actor = Option<Position>;

/// Holds the whole diagram, which is small, because the participants must come first and in order.
#[derive(Default)]
pub(super) struct Mermaid {
    actors: BTreeSet<Actor>,
    lines: Vec<Line>,
    /// By id: messages sent and not yet received.
    in_flight: BTreeMap<u64, String>,
}

enum Line {
    Arrow(String),
    Note(String),
}

fn id(actor: Actor) -> String {
    actor.map_or("C".to_owned(), |at| format!("c{}_{}", at.row, at.column))
}

fn participant(actor: Actor) -> String {
    let name = actor.map_or("coordinator".to_owned(), |at| {
        format!("cell-{}-{}", at.row, at.column)
    });
    format!("participant {} as {name}\n", id(actor))
}

fn arrow(from: Actor, head: &str, to: Actor, text: &str) -> String {
    format!("{}{head}{}: {text}\n", id(from), id(to))
}

fn note(last: Actor, text: &str) -> String {
    format!("Note over C,{}: {text}\n", id(last))
}

/// Anything that Mermaid could take for syntax or markup becomes a character code.
fn escape(text: &str) -> String {
    let escape = |c: char| match c {
        _ if c.is_control() => " ".to_owned(),
        _ if c.is_ascii_alphanumeric() || " .,-_/".contains(c) => c.to_string(),
        _ => format!("#{};", u32::from(c)),
    };
    text.chars().take(160).map(escape).collect()
}

fn title(plan: &Plan) -> String {
    escape(&format!(
        "{}, {}, {} edges, {}",
        plan.source,
        plan.size,
        plan.world.edges.name(),
        plan.world.laws.rule
    ))
}

/// Adds up the longest that each line can be.
pub(super) fn check(plan: &Plan) -> Result<(), String> {
    const FOR_LAB_NOTES: usize = 600;
    let generations = plan.traced_generations()?;
    let (state, tally, verdict) = match plan.mutants {
        false => ("dead", "8 live neighbours", "stays dead"),
        true => (
            "macrophage",
            "8 live neighbours (4 cancer) (4 macrophage)",
            "mutates, now macrophage",
        ),
    };
    let (mut actors, mut each) = (BTreeSet::from([None]), 0);
    for (from, to) in plan.states().take(MOST_CHARACTERS as usize) {
        actors.extend([Some(from), Some(to)]);
        each += arrow(
            Some(from),
            "->>",
            Some(to),
            &format!("state {state}, from NW"),
        )
        .len();
    }
    for cell in plan.cells().take(MOST_CHARACTERS as usize).map(Some) {
        actors.insert(cell);
        let texts = [
            "count",
            &format!("counted {tally}"),
            "commit",
            &format!("committed {state}, {tally}: {verdict}"),
        ];
        each += texts
            .iter()
            .map(|text| arrow(None, "-->>", cell, text).len())
            .sum::<usize>();
    }
    let corner = Some(Position {
        row: plan.size.height,
        column: plan.size.width,
    });
    each += 2 * note(
        corner,
        &format!("generation {}, commit phase", plan.run.end()),
    )
    .len();
    each += 2 * note(
        corner,
        &format!("commit barrier, last was cell-{}", plan.size),
    )
    .len();
    let once = actors
        .into_iter()
        .map(|actor| participant(actor).len())
        .sum::<usize>()
        + title(plan).len()
        + FOR_LAB_NOTES;

    let room_for = MOST_CHARACTERS.saturating_sub(once as u64) / each as u64;
    if generations <= room_for {
        return Ok(());
    }
    let room = if room_for > 0 {
        format!(" (there is room for {room_for} generations)")
    } else {
        String::new()
    };
    Err(format!(
        "the diagram would not fit Mermaid's limit of 50,000 characters{room}; \
         narrow it with --trace-cell ROW,COLUMN and --trace-generations A..B"
    ))
}

impl Export for Mermaid {
    fn begin(&mut self, _: &mut Out, plan: &Plan) -> io::Result<()> {
        self.actors.insert(None);
        self.lines.push(Line::Note(title(plan)));
        Ok(())
    }

    fn add(&mut self, _: &mut Out, record: &Record) -> io::Result<()> {
        let Record {
            generation,
            phase,
            last,
            ..
        } = record;
        let (from, to) = (
            events::position(&record.mail.from),
            events::position(&record.mail.to),
        );
        match (record.event.as_str(), record.mail.id) {
            ("send", Some(id)) => {
                self.actors.extend([from, to]);
                self.in_flight
                    .insert(id, arrow(from, "-x", to, &record.mail.describe()));
            }
            ("receive", Some(id)) => {
                self.in_flight.remove(&id);
                let head = if to.is_none() { "-->>" } else { "->>" };
                self.lines
                    .push(Line::Arrow(arrow(from, head, to, &record.mail.describe())));
            }
            ("phase", _) => self.lines.push(Line::Note(format!(
                "generation {generation}, {phase} phase"
            ))),
            ("barrier", _) => self
                .lines
                .push(Line::Note(format!("{phase} barrier, last was {last}"))),
            ("note", _) => self.lines.push(Line::Note(escape(&record.text))),
            _ => {}
        }
        Ok(())
    }

    fn end(&mut self, out: &mut Out, complete: bool) -> io::Result<()> {
        if !self.in_flight.is_empty() {
            self.lines
                .push(Line::Note("sent, and never received".to_owned()));
            self.lines.extend(
                std::mem::take(&mut self.in_flight)
                    .into_values()
                    .map(Line::Arrow),
            );
        }
        if !complete {
            self.lines
                .push(Line::Note("the run was cut short".to_owned()));
        }
        out.write_all(b"sequenceDiagram\n")?;
        self.actors
            .iter()
            .try_for_each(|&actor| out.write_all(participant(actor).as_bytes()))?;
        let last = self.actors.last().copied().flatten();
        self.lines.iter().try_for_each(|line| match line {
            Line::Arrow(text) => out.write_all(text.as_bytes()),
            Line::Note(text) => out.write_all(note(last, text).as_bytes()),
        })
    }
}
