//! `.mmd`: a Mermaid sequence diagram. The arrows are in the order in which the messages were
//! received.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use super::TracePlan;
use super::export::Export;
use super::wording::describe;
use crate::life::{Named, Position};
use crate::simulator::observe::{Actor, AnyMessage, Event, MessageEvent};
use crate::simulator::protocol::Message;

/// Mermaid refuses a diagram with more characters than this.
const MOST_CHARACTERS: usize = 50_000;

/// The `.mmd` export. The participants must come first in the file, and in order, so the whole
/// diagram, which is small, stays in memory until the `End` event.
#[derive(Default)]
pub(super) struct Mermaid {
    actors: BTreeSet<Actor>,
    lines: Vec<MermaidLine>,
    /// The messages that were sent and not yet received, by id.
    in_flight: BTreeMap<u64, MessageEvent>,
}

enum MermaidLine {
    Arrow(String),
    Note(String),
}

impl Export for Mermaid {
    fn write(&mut self, out: &mut Vec<u8>, event: &Event) -> io::Result<()> {
        match event {
            Event::Start(heading) => {
                self.actors.insert(Actor::Coordinator);
                self.add_note(escape(&heading.title()));
            }
            Event::Send(transfer) => {
                self.actors.extend([transfer.from, transfer.to]);
                self.in_flight.insert(transfer.id, *transfer);
            }
            Event::Receive(transfer) => {
                self.in_flight.remove(&transfer.id);
                match transfer.to {
                    Actor::Coordinator => self.add_arrow(transfer, "-->>"),
                    Actor::Cell(_) => self.add_arrow(transfer, "->>"),
                }
            }
            Event::Phase { moment, phase } => {
                let phase = phase.name();
                self.add_note(format!("generation {}, {phase} phase", moment.generation));
            }
            Event::Barrier(opening) => {
                let phase = opening.phase.name();
                self.add_note(format!("{phase} barrier, last was {}", opening.last));
            }
            Event::Note { text, .. } => self.add_note(escape(text)),
            Event::End { complete, .. } => {
                self.add_unreceived();
                if !complete {
                    self.add_note("the run was cut short".to_owned());
                }
                self.write_diagram(out)?;
            }
            _ => {}
        }
        Ok(())
    }
}

impl Mermaid {
    fn add_note(&mut self, text: String) {
        self.lines.push(MermaidLine::Note(text));
    }

    fn add_arrow(&mut self, transfer: &MessageEvent, head: &str) {
        let text = arrow(transfer.from, head, transfer.to, &label(transfer.message));
        self.lines.push(MermaidLine::Arrow(text));
    }

    fn add_unreceived(&mut self) {
        if !self.in_flight.is_empty() {
            self.add_note("sent, and never received".to_owned());
        }
        for transfer in std::mem::take(&mut self.in_flight).values() {
            self.add_arrow(transfer, "-x");
        }
    }

    fn write_diagram(&self, out: &mut Vec<u8>) -> io::Result<()> {
        writeln!(out, "sequenceDiagram")?;
        for &actor in &self.actors {
            write!(out, "{}", participant(actor))?;
        }
        let last = self.actors.last().copied().unwrap_or(Actor::Coordinator);
        for line in &self.lines {
            match line {
                MermaidLine::Arrow(text) => write!(out, "{text}")?,
                MermaidLine::Note(text) => write!(out, "{}", note(last, text))?,
            }
        }
        Ok(())
    }
}

/// Returns an arrow's label. A `State` gets a short label, since most arrows are states, and every
/// character counts against `MOST_CHARACTERS`.
fn label(said: AnyMessage) -> String {
    match said {
        AnyMessage::Message(Message::State { direction, state }) => {
            format!("state {} ({})", state.name(), direction.name())
        }
        _ => describe(said),
    }
}

fn id(actor: Actor) -> String {
    match actor {
        Actor::Coordinator => "C".to_owned(),
        Actor::Cell(at) => format!("c{}_{}", at.row, at.column),
    }
}

fn participant(actor: Actor) -> String {
    format!("participant {} as {actor}\n", id(actor))
}

fn arrow(from: Actor, head: &str, to: Actor, text: &str) -> String {
    format!("{}{head}{}: {text}\n", id(from), id(to))
}

fn note(last: Actor, text: &str) -> String {
    format!("Note over C,{}: {text}\n", id(last))
}

/// Replaces each character that Mermaid could read as syntax or markup with a character code. Long
/// text is cut short.
fn escape(text: &str) -> String {
    let escape = |c: char| match c {
        _ if c.is_control() => " ".to_owned(),
        _ if c.is_ascii_alphanumeric() || " .,-_/".contains(c) => c.to_string(),
        _ => format!("#{};", u32::from(c)),
    };
    text.chars().take(160).map(escape).collect()
}

/// Returns an error if the diagram could exceed `MOST_CHARACTERS`. The estimate assumes the longest
/// possible text on every line.
pub(super) fn check(plan: &TracePlan) -> Result<(), String> {
    let generations = plan.traced_generations()?;
    let room = MOST_CHARACTERS.saturating_sub(length_of_preamble(plan));
    let room_for = (room / length_of_a_generation(plan)) as u64;
    if generations <= room_for {
        return Ok(());
    }
    let room = match room_for {
        0 => String::new(),
        _ => format!(" (there is room for {room_for} generations)"),
    };
    Err(format!(
        "the diagram would not fit Mermaid's limit of 50,000 characters{room}; \
         narrow it with --trace-cell ROW,COLUMN and --trace-generations A..B"
    ))
}

fn length_of_preamble(plan: &TracePlan) -> usize {
    const FOR_LAB_NOTES: usize = 600;
    let actors = plan.actors(MOST_CHARACTERS);
    let participants: String = actors.into_iter().map(participant).collect();
    participants.len() + escape(&plan.heading.title()).len() + FOR_LAB_NOTES
}

fn length_of_a_generation(plan: &TracePlan) -> usize {
    // The longest possible wording of a state and of a tally.
    let (state, tally) = match plan.is_plain {
        true => ("dead", "8 live neighbours"),
        false => ("macrophage", "8 live neighbours (4 cancer) (4 macrophage)"),
    };
    let mut length = 0;
    let text = format!("state {state} (NW)");
    for (from, to) in plan.states().take(MOST_CHARACTERS) {
        length += arrow(Actor::Cell(from), "->>", Actor::Cell(to), &text).len();
    }
    let counted = format!("counted {tally}");
    let committed = format!("committed {state} (was {state}, {tally}: stays dead)");
    for cell in plan.cells().take(MOST_CHARACTERS) {
        for text in ["count", &counted, "commit", &committed] {
            length += arrow(Actor::Coordinator, "-->>", Actor::Cell(cell), text).len();
        }
    }
    let corner = Actor::Cell(Position {
        row: plan.heading.size.height,
        column: plan.heading.size.width,
    });
    let phase = note(
        corner,
        &format!("generation {}, commit phase", plan.run.end()),
    );
    let barrier = note(corner, &format!("commit barrier, last was {corner}"));
    length + 2 * (phase.len() + barrier.len())
}
