//! The log in the terminal: one short aligned line for each event.

use std::time::Duration;

use anstyle::{AnsiColor, Style};
use tracing::{Event, Subscriber};
use tracing_subscriber::layer::{Context, Layer};

use super::Plan;
use super::record::{Mail, Record};
use crate::engine::{IDS_PER_CELL, events};
use crate::protocol::Address;

const HEADING: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const SEND: Style = AnsiColor::Cyan.on_default();
const RECEIVE: Style = AnsiColor::Green.on_default();

pub(super) struct Log {
    /// Not `tracing-subscriber`'s own writer, which panics when it reports a closed pipe.
    print: fn(&str),
    generation_width: usize,
    /// Of an id or a clock.
    number_width: usize,
    name_width: usize,
}

impl Log {
    pub fn new(plan: &Plan, print: fn(&str)) -> Log {
        let run_end = if plan.open_ended {
            plan.run.start().saturating_add(998)
        } else {
            *plan.run.end()
        };
        let last = plan
            .filter
            .generations
            .as_ref()
            .map_or(run_end, |range| *range.end().min(plan.run.end()));
        let cells = plan.size.cells();
        let last_cell = events::name(Address::cell(cells - 1), plan.size);
        Log {
            print,
            generation_width: last.to_string().len(),
            number_width: last
                .saturating_mul(IDS_PER_CELL * cells as u64)
                .to_string()
                .len(),
            name_width: last_cell.len().max("coordinator".len()),
        }
    }

    fn line(&self, record: &Record) -> Option<String> {
        let Log {
            generation_width,
            number_width,
            name_width,
            ..
        } = *self;
        let Record {
            generation,
            clock,
            phase,
            last,
            text,
            mail: Mail { from, to, .. },
            ..
        } = record;
        let time = |nanoseconds: Option<u64>| {
            format!("{:.1?}", Duration::from_nanos(nanoseconds.unwrap_or(0)))
        };
        let rest = match record.event.as_str() {
            "start" => return Some(format!("{HEADING}{text}{HEADING:#}")),
            "phase" => format!("{HEADING}{phase} phase{HEADING:#}"),
            "barrier" => format!(
                "{HEADING}{phase} barrier{HEADING:#}: waited {}, last was {last}; the phase took {}",
                time(record.waited_ns),
                time(record.phase_ns)
            ),
            "computed" => format!("computed in {}", time(record.phase_ns)),
            "note" => format!("{HEADING}{text}{HEADING:#}"),
            // Files hold both ends of a traced cell's messages. On a screen, its own end tells the story.
            "send" | "receive" if record.mail.watched => {
                let (style, verb) = if &record.event == "send" {
                    (SEND, "send")
                } else {
                    (RECEIVE, "recv")
                };
                format!(
                    "{FAINT}@{clock:<number_width$} #{:<number_width$}{FAINT:#} {style}{verb}{style:#} \
                     {from:<name_width$} > {to:<name_width$} {}",
                    record.mail.id.unwrap_or(0),
                    record.mail.describe()
                )
            }
            _ => return None,
        };
        Some(format!("g{generation:<generation_width$} {rest}"))
    }
}

impl<S: Subscriber> Layer<S> for Log {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        if let Some(line) = self.line(&Record::of(event)) {
            (self.print)(&line);
        }
    }
}
