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
/// For the size limit, every 16 cells of a board count as an event, since they take about as much
/// space in the page.
const CELLS_AN_EVENT: usize = 16;

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
/// The page's scripts. They share a single scope, and each script comes after the scripts that it
/// needs.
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
    /// Works out the verdicts for a run without phases. Set to `None` at the first `Phase` event,
    /// since `Committed` messages then carry the verdicts.
    verdicts: Option<VerdictFinder>,
}

impl Page {
    pub fn new(size: Size) -> Page {
        Page {
            size,
            verdicts: None,
        }
    }

    /// Returns the number that the page uses for `actor`: a cell's index, or -1 for the coordinator.
    fn number(&self, actor: Actor) -> i64 {
        match actor {
            Actor::Coordinator => -1,
            Actor::Cell(at) => self.size.index(at) as i64,
        }
    }

    /// Writes an event as JSON. Nearly all events are sends and receives, so those are written as
    /// short arrays. `recording.js` names the fields of the arrays.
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

    /// Writes a verdict row, if `event` settles a cell's fate.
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
            // For a `State`, write only the direction. The page builds the words itself, since they
            // differ for the sender and the receiver.
            contents
                .direction
                .map_or_else(|| describe(transfer.message), |it| it.name().to_owned()),
        );
        Ok(serde_json::to_writer(out, &row)?)
    }
}

/// Writes an event as a JSON object. Every `<` is escaped, so that text in the event cannot close the
/// surrounding script element.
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
