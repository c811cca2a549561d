//! `.html`: the replay page. The events are streamed as JSON into the middle of `page.html`.

mod verdicts;

use std::io::{self, Write};

use serde_json::json;

use self::verdicts::VerdictFinder;
use super::export::Export;
use super::wording::{describe, describe_verdict};
use super::{TracePlan, json};
use crate::life::{Named, Size};
use crate::simulator::observe::{Actor, Event, MessageEvent, MessageFields};

const MOST_EVENTS: u64 = 1_000_000;
const MOST_CELLS: usize = 1 << 16;
/// A board takes about as much of the page as one event for this many cells.
const CELLS_AN_EVENT: usize = 16;

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
/// Plain scripts that share one scope, in the order that they need each other.
const SCRIPTS: [&str; 13] = [
    include_str!("recording.js"),
    include_str!("replay.js"),
    include_str!("causality.js"),
    include_str!("elements.js"),
    include_str!("layout.js"),
    include_str!("drawing.js"),
    include_str!("stage.js"),
    include_str!("inspector.js"),
    include_str!("messages.js"),
    include_str!("spacetime.js"),
    include_str!("status.js"),
    include_str!("keys.js"),
    include_str!("controls.js"),
];

pub(super) fn check(plan: &TracePlan) -> Result<(), String> {
    let generations = plan.traced_generations()?;
    if plan.heading.size.cells() > MOST_CELLS {
        return Err(format!(
            "the page's limit is {MOST_CELLS} cells, and the board is {}; use .json or .jsonl",
            plan.heading.size
        ));
    }
    let messages = plan.messages_a_generation();
    let each = (2 * messages + 6 + plan.heading.size.cells() / CELLS_AN_EVENT) as u64;
    if generations.saturating_mul(each) <= MOST_EVENTS {
        return Ok(());
    }
    Err(format!(
        "{generations} generations of {each} events are past the page's limit of 1,000,000 events; \
         narrow the trace with --trace-generations A..B or --trace-cell ROW,COLUMN"
    ))
}

pub(super) struct Page {
    size: Size,
    /// `None` once the trace has shown that it has phases, whose `committed` gives the verdict.
    verdicts: Option<VerdictFinder>,
}

impl Page {
    pub fn new(size: Size) -> Page {
        Page {
            size,
            verdicts: None,
        }
    }

    /// A cell's number, or -1 for the coordinator.
    fn number(&self, actor: Actor) -> i64 {
        match actor {
            Actor::Coordinator => -1,
            Actor::Cell(at) => self.size.index(at) as i64,
        }
    }

    /// Sends and receives, being nearly all, are short arrays. `recording.js` names their fields.
    fn write_row(&self, out: &mut Vec<u8>, event: &Event) -> io::Result<()> {
        match event {
            Event::Send(transfer) => self.write_send(out, transfer),
            Event::Receive(transfer) => write!(out, "[{},{}]", transfer.id, transfer.moment.clock),
            Event::Start(heading) => {
                let mut shared = heading.clone();
                shared.source = heading.source_name().to_owned();
                write_object(out, &Event::Start(shared))
            }
            _ => write_object(out, event),
        }
    }

    /// Adds a row, if the event settles a cell's fate.
    fn write_verdict(&mut self, out: &mut Vec<u8>, event: &Event) -> io::Result<()> {
        let (cell, verdict) = match (event, &mut self.verdicts) {
            (Event::Send(send), Some(finder)) => (send.from, finder.sent(send)),
            (Event::Receive(receive), Some(finder)) => (receive.to, finder.received(receive)),
            _ => return Ok(()),
        };
        let Some(verdict) = verdict else {
            return Ok(());
        };
        let row = json!({
            "event": "verdict",
            "generation": event.generation(),
            "cell": self.number(cell),
            "text": describe_verdict(verdict),
        });
        write!(out, ",\n{row}")
    }

    fn write_send(&self, out: &mut Vec<u8>, transfer: &MessageEvent) -> io::Result<()> {
        let contents = MessageFields::of(transfer.message);
        let row = (
            transfer.id,
            transfer.moment.clock,
            transfer.moment.generation,
            self.number(transfer.from),
            self.number(transfer.to),
            transfer.message.kind().name(),
            contents.state.map_or("", Named::name),
            // The page words a state itself, since that depends on whose end is shown.
            contents
                .direction
                .map_or_else(|| describe(transfer.message), |it| it.name().to_owned()),
        );
        Ok(serde_json::to_writer(out, &row)?)
    }
}

/// With no `<` left in it, no text can close the script element that it stands in.
fn write_object(out: &mut Vec<u8>, event: &Event) -> io::Result<()> {
    let mut object = Vec::new();
    json::write(&mut object, event);
    let escaped = String::from_utf8_lossy(&object).replace('<', "\\u003c");
    out.write_all(escaped.as_bytes())
}

impl Export for Page {
    fn write(&mut self, out: &mut Vec<u8>, event: &Event) -> io::Result<()> {
        let template = || {
            TEMPLATE
                .split_once("{{events}}")
                .expect("the template has the place")
        };
        if let Event::Start(heading) = event {
            self.verdicts = Some(VerdictFinder::new(heading));
            let (before, _) = template();
            write!(out, "{}[", before.replace("{{style}}", STYLE))?;
        } else {
            writeln!(out, ",")?;
        }
        if let Event::Phase { .. } = event {
            self.verdicts = None;
        }
        self.write_row(out, event)?;
        self.write_verdict(out, event)?;
        if let Event::End { .. } = event {
            let (_, after) = template();
            write!(out, "]{}", after.replace("{{script}}", &SCRIPTS.concat()))?;
        }
        Ok(())
    }
}
