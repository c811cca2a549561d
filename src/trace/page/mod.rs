//! `.html`: the replay page. The events are streamed as JSON into the middle of `page.html`.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use super::Plan;
use super::file::{Export, Out};
use super::record::{Mail, Record};
use crate::engine::events;
use crate::life::Size;

const MOST_EVENTS: u64 = 1_000_000;
const MOST_CELLS: usize = 1 << 16;
/// A board takes about as much of the page as one event for this many cells.
const CELLS_AN_EVENT: usize = 16;

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
/// Plain scripts that share one scope, in the order that they need each other.
const SCRIPTS: [&str; 3] = [
    include_str!("replay.js"),
    include_str!("drawing.js"),
    include_str!("controls.js"),
];

pub(super) fn check(plan: &Plan) -> Result<(), String> {
    let generations = plan.traced_generations()?;
    if plan.size.cells() > MOST_CELLS {
        return Err(format!(
            "the page's limit is {MOST_CELLS} cells, and the board is {}; use .json or .jsonl",
            plan.size
        ));
    }
    let messages = 4 * plan.cells().count() + plan.states().count();
    let each = (2 * messages + 6 + plan.size.cells() / CELLS_AN_EVENT) as u64;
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
}

impl Page {
    pub fn new(size: Size) -> Page {
        Page { size }
    }

    /// A cell's number, or -1 for the coordinator.
    fn number(&self, actor: &str) -> i64 {
        events::position(actor).map_or(-1, |at| self.size.index(at) as i64)
    }
}

fn halves() -> (&'static str, &'static str) {
    TEMPLATE
        .split_once("{{events}}")
        .expect("the template has a place for the events")
}

/// With no `<` left in it, no text can close the script element that it stands in.
fn write_json(out: &mut Out, value: &impl Serialize) -> io::Result<()> {
    out.write_all(
        serde_json::to_string(value)?
            .replace('<', "\\u003c")
            .as_bytes(),
    )
}

impl Export for Page {
    fn begin(&mut self, out: &mut Out, plan: &Plan) -> io::Result<()> {
        write!(out, "{}[", halves().0.replace("{{style}}", STYLE))?;
        write_json(out, &plan.heading())
    }

    /// Sends and receives, being nearly all, are short arrays. `replay.js` names their fields.
    fn add(&mut self, out: &mut Out, record: &Record) -> io::Result<()> {
        let Record {
            clock,
            generation,
            mail: Mail {
                id, message, state, ..
            },
            ..
        } = record;
        out.write_all(b",\n")?;
        match record.event.as_str() {
            "send" => {
                let (from, to) = (self.number(&record.mail.from), self.number(&record.mail.to));
                write_json(
                    out,
                    &(
                        id,
                        clock,
                        generation,
                        from,
                        to,
                        message,
                        state,
                        record.mail.describe(),
                    ),
                )
            }
            "receive" => write_json(out, &(id, clock)),
            _ => write_json(out, record),
        }
    }

    fn end(&mut self, out: &mut Out, complete: bool) -> io::Result<()> {
        let end = json!({ "event": "end", "complete": complete });
        write!(
            out,
            ",\n{end}]{}",
            halves().1.replace("{{script}}", &SCRIPTS.concat())
        )
    }
}
