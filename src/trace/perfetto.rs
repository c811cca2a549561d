//! `.json`: Chrome's trace format, which Perfetto opens.
//!
//! Each actor has a track. On it, a slice for each phase holds a small slice for each event, and a flow
//! arrow joins a send to its receive. Only a track's current phase is held in memory.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};

use serde_json::json;

use super::Plan;
use super::file::{Export, Out};
use super::record::{Mail, Record};
use crate::engine::events::{self, Name};
use crate::life::Size;

/// An event has no length, but an arrow needs a slice to start in. This is the longest drawn.
const EVENT_NS: u64 = 1000;
/// Events on a track are kept this far apart, so that their slices nest whatever the clock's resolution.
const GAP_NS: u64 = 10;

pub(super) struct Perfetto {
    size: Size,
    tracks: BTreeMap<usize, Track>,
}

#[derive(Default)]
struct Track {
    generation: u64,
    phase: Name,
    events: Vec<Slice>,
}

struct Slice {
    time_ns: u64,
    name: String,
    /// A JSON object.
    arguments: String,
    /// The message's id and name, and whether this is its receive.
    flow: Option<(u64, Name, bool)>,
}

impl Perfetto {
    pub fn new(size: Size) -> Perfetto {
        Perfetto {
            size,
            tracks: BTreeMap::new(),
        }
    }
}

impl Export for Perfetto {
    fn begin(&mut self, out: &mut Out, plan: &Plan) -> io::Result<()> {
        let name = format!("threadlife: {}", plan.source);
        let process = json!({ "ph": "M", "pid": 1, "tid": 0, "name": "process_name", "args": { "name": name } });
        write!(
            out,
            r#"{{"displayTimeUnit":"ns","otherData":{},"traceEvents":[{process}"#,
            plan.heading()
        )
    }

    fn add(&mut self, out: &mut Out, record: &Record) -> io::Result<()> {
        let Record {
            event,
            clock,
            mail: Mail {
                message, from, to, ..
            },
            ..
        } = record;
        let (actor, name, arguments) = match event.as_str() {
            "send" | "receive" => {
                // No escaping: these are all our own words.
                let arguments = format!(
                    r#"{{"from":"{from}","to":"{to}","says":"{}","clock":{clock}}}"#,
                    record.mail.describe()
                );
                (
                    if event == "send" {
                        from.as_str()
                    } else {
                        to.as_str()
                    },
                    format!("{event} {message}"),
                    arguments,
                )
            }
            "phase" => ("coordinator", "phase begins".to_owned(), "{}".to_owned()),
            "barrier" => (
                "coordinator",
                "barrier opens".to_owned(),
                json!({ "last": record.last }).to_string(),
            ),
            "note" => ("coordinator", record.text.clone(), "{}".to_owned()),
            _ => return Ok(()),
        };
        let tid = events::position(actor).map_or(2, |at| self.size.index(at) + 3);
        if !self.tracks.contains_key(&tid) {
            for (name, args) in [
                ("thread_name", json!({ "name": actor })),
                ("thread_sort_index", json!({ "sort_index": tid })),
            ] {
                write!(
                    out,
                    ",\n{}",
                    json!({ "ph": "M", "pid": 1, "tid": tid, "name": name, "args": args })
                )?;
            }
        }

        let track = self.tracks.entry(tid).or_default();
        let time_ns = record
            .time_ns
            .max(track.events.last().map_or(0, |last| last.time_ns) + GAP_NS);
        let phase = match message.as_str() {
            "" if record.phase.is_empty() => track.phase,
            "" => record.phase,
            "commit" | "committed" => Name::from("commit").unwrap_or_default(),
            _ => Name::from("count").unwrap_or_default(),
        };
        if (track.generation, track.phase) != (record.generation, phase) {
            track.close_phase(out, tid, time_ns)?;
            (track.generation, track.phase) = (record.generation, phase);
        }
        let flow = record.mail.id.map(|id| (id, *message, event == "receive"));
        track.events.push(Slice {
            time_ns,
            name,
            arguments,
            flow,
        });
        Ok(())
    }

    fn end(&mut self, out: &mut Out, complete: bool) -> io::Result<()> {
        for (&tid, track) in &mut self.tracks {
            track.close_phase(out, tid, u64::MAX)?;
        }
        writeln!(out, "\n],\"complete\":{complete}}}")
    }
}

impl Track {
    /// `next_ns` is when this track's next event happens.
    fn close_phase(&mut self, out: &mut Out, tid: usize, next_ns: u64) -> io::Result<()> {
        let (Some(first), Some(last)) = (self.events.first(), self.events.last()) else {
            return Ok(());
        };
        let length = |from_ns: u64, next_ns: u64| (next_ns - from_ns - GAP_NS / 2).min(EVENT_NS);
        let (start, end) = (
            first.time_ns - 2,
            last.time_ns + length(last.time_ns, next_ns) + 2,
        );
        let mut slice = |category: &str, name: &str, start: u64, length: u64, arguments: &str| {
            let (name, start, length) = (json!(name), Micros(start), Micros(length));
            write!(
                out,
                ",\n{{\"ph\":\"X\",\"pid\":1,\"tid\":{tid},\"cat\":\"{category}\",\"name\":{name},"
            )?;
            write!(
                out,
                "\"ts\":{start},\"dur\":{length},\"args\":{arguments}}}"
            )
        };
        slice(
            "phase",
            &self.phase,
            start,
            end - start,
            &format!("{{\"generation\":{}}}", self.generation),
        )?;
        let following = self
            .events
            .iter()
            .skip(1)
            .map(|event| event.time_ns)
            .chain([next_ns]);
        for (event, next_ns) in self.events.iter().zip(following) {
            slice(
                "event",
                &event.name,
                event.time_ns,
                length(event.time_ns, next_ns),
                &event.arguments,
            )?;
        }

        for event in self.events.drain(..) {
            if let Some((id, name, is_receive)) = event.flow {
                let kind = if is_receive {
                    r#""f","bp":"e""#
                } else {
                    r#""s""#
                };
                write!(
                    out,
                    ",\n{{\"ph\":{kind},\"pid\":1,\"tid\":{tid},\"cat\":\"message\",\"name\":\"{name}\","
                )?;
                write!(out, "\"id\":{id},\"ts\":{}}}", Micros(event.time_ns + 2))?;
            }
        }
        Ok(())
    }
}

/// Nanoseconds, printed as exact microseconds.
struct Micros(u64);

impl fmt::Display for Micros {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{:03}", self.0 / 1000, self.0 % 1000)
    }
}
