//! A `tracing` event read back into a struct, which is also a line of `.jsonl`.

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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<u64>,
    #[serde(skip_serializing_if = "Name::is_empty")]
    pub message: Name,
    #[serde(skip_serializing_if = "Name::is_empty")]
    pub from: Name,
    #[serde(skip_serializing_if = "Name::is_empty")]
    pub to: Name,
    #[serde(skip_serializing_if = "Name::is_empty")]
    pub direction: Name,
    #[serde(skip_serializing_if = "Name::is_empty")]
    pub was: Name,
    #[serde(skip_serializing_if = "Name::is_empty")]
    pub state: Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub live: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cancer: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub macrophages: Option<u64>,
    #[serde(skip_serializing_if = "Name::is_empty")]
    pub reason: Name,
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
    pub clock: u64,
    pub time_ns: u64,
    #[serde(skip)]
    pub watched: bool,
}

impl Record {
    pub fn of(event: &Event<'_>) -> Record {
        let mut record = Record::default();
        event.record(&mut record);
        record
    }

    /// The message in words, such as `committed dead, 3 live neighbours: born`.
    pub fn describe(&self) -> String {
        let Record { message, direction, was, state, reason, .. } = self;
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
            "message" => &mut self.message,
            "from" => &mut self.from,
            "to" => &mut self.to,
            "direction" => &mut self.direction,
            "was" => &mut self.was,
            "state" => &mut self.state,
            "reason" => &mut self.reason,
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
            "id" => self.id = Some(value),
            "live" => self.live = Some(value),
            "cancer" => self.cancer = Some(value),
            "macrophages" => self.macrophages = Some(value),
            "phase_ns" => self.phase_ns = Some(value),
            "waited_ns" => self.waited_ns = Some(value),
            _ => {}
        }
    }

    fn record_bool(&mut self, field: &Field, value: bool) {
        self.watched |= field.name() == "watched" && value;
    }

    fn record_debug(&mut self, _: &Field, _: &dyn fmt::Debug) {}
}
