//! A `tracing` event read back into a struct.

use std::fmt::{self, Write};

use serde::Serialize;
use tracing::Event;
use tracing::field::{Field, Visit};

use crate::engine::events::Name;

/// Each kind of event fills some of the fields: `docs/tracing.md` says which.
#[derive(Default, Serialize)]
pub(super) struct Record {
    pub event: Name,
    pub generation: u64,
    pub clock: u64,
    pub time_ns: u64,
    #[serde(skip_serializing_if = "Name::is_empty")]
    pub phase: Name,
    #[serde(skip_serializing_if = "Name::is_empty")]
    pub last: Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phase_ns: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waited_ns: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rows: Vec<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub text: String,
    /// Each format writes sends and receives in its own way.
    #[serde(skip)]
    pub mail: Mail,
}

/// The fields of a send or a receive.
#[derive(Default)]
pub(super) struct Mail {
    pub id: Option<u64>,
    pub message: Name,
    pub from: Name,
    pub to: Name,
    pub state: Name,
    pub watched: bool,
    direction: Name,
    was: Name,
    reason: Name,
    live: Option<u64>,
    cancer: Option<u64>,
    macrophages: Option<u64>,
}

impl Record {
    pub fn of(event: &Event<'_>) -> Record {
        let mut record = Record::default();
        event.record(&mut record);
        record
    }
}

impl Mail {
    /// The message in words, such as `committed dead, 3 live neighbours: born`.
    pub fn describe(&self) -> String {
        let Mail {
            message,
            direction,
            was,
            state,
            reason,
            ..
        } = self;
        match message.as_str() {
            "count" if !state.is_empty() => format!("count, edited to {state}"),
            "state" => format!("state {state}, from {direction}"),
            "counted" => format!("counted {}", self.tally()),
            "committed" if reason == "mutates" || (reason == "eaten" && state != "dead") => {
                format!("committed {was}, {}: {reason}, now {state}", self.tally())
            }
            "committed" => format!("committed {was}, {}: {reason}", self.tally()),
            other => other.to_owned(),
        }
    }

    fn tally(&self) -> String {
        let live = self.live.unwrap_or(0);
        let mut text = format!("{live} live neighbour{}", if live == 1 { "" } else { "s" });
        for (count, kind) in [(self.cancer, "cancer"), (self.macrophages, "macrophage")] {
            if let Some(count) = count {
                let _ = write!(text, " ({count} {kind})");
            }
        }
        text
    }
}

impl Visit for Record {
    fn record_str(&mut self, field: &Field, value: &str) {
        let word = match field.name() {
            "event" => &mut self.event,
            "message" => &mut self.mail.message,
            "from" => &mut self.mail.from,
            "to" => &mut self.mail.to,
            "direction" => &mut self.mail.direction,
            "was" => &mut self.mail.was,
            "state" => &mut self.mail.state,
            "reason" => &mut self.mail.reason,
            "phase" => &mut self.phase,
            "last" => &mut self.last,
            "rows" => return self.rows.extend(value.lines().map(str::to_owned)),
            "text" => return self.text.push_str(value),
            _ => return,
        };
        *word = Name::from(value).unwrap_or_default();
    }

    fn record_u64(&mut self, field: &Field, value: u64) {
        match field.name() {
            "generation" => self.generation = value,
            "clock" => self.clock = value,
            "time_ns" => self.time_ns = value,
            "id" => self.mail.id = Some(value),
            "live" => self.mail.live = Some(value),
            "cancer" => self.mail.cancer = Some(value),
            "macrophages" => self.mail.macrophages = Some(value),
            "phase_ns" => self.phase_ns = Some(value),
            "waited_ns" => self.waited_ns = Some(value),
            _ => {}
        }
    }

    fn record_bool(&mut self, field: &Field, value: bool) {
        self.mail.watched |= field.name() == "watched" && value;
    }

    fn record_debug(&mut self, _: &Field, _: &dyn fmt::Debug) {}
}
