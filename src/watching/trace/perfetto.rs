//! `.json`: Chrome's trace format, which Perfetto opens.
//!
//! Each actor has a track. A track has a slice for each phase, which holds a small slice for each
//! event. A flow arrow joins a send to its receive. Only a track's current phase is held in memory.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};

use serde_json::json;

use super::export::Export;
use super::json;
use super::wording::{describe, describe_sent};
use crate::life::{Named, Size};
use crate::simulator::observe::{Actor, Event, MessageEvent, Moment};
use crate::simulator::protocol::{MessageKind, Phase};

/// The longest slice drawn for an event. An event has no duration, but an arrow needs a slice to start
/// in.
const EVENT_NS: u64 = 1000;
/// The least time between two events on a track. The gap makes the slices nest properly, even with a
/// coarse clock.
const GAP_NS: u64 = 10;
/// The time by which a phase's slice extends past its events. An arrow's end lies equally far inside
/// its event's slice.
const MARGIN_NS: u64 = 2;
/// Times are capped at this value. A saved trace can hold any time, and sums of times must not
/// overflow.
const LATEST_NS: u64 = u64::MAX / 2;
const COORDINATOR_TRACK: usize = 2;

pub(super) struct Perfetto {
    size: Size,
    /// The tracks, by the number that Perfetto shows as the thread id.
    tracks: BTreeMap<usize, Track>,
}

struct Track {
    tid: usize,
    generation: u64,
    phase: Phase,
    /// The events of the current phase so far.
    slices: Vec<Slice>,
}

struct Slice {
    generation: u64,
    /// The event's phase. `None` means the current phase of the track.
    phase: Option<Phase>,
    time_ns: u64,
    name: String,
    /// The event's details, as a JSON object.
    arguments: String,
    flow: Option<Flow>,
}

/// One end of a message's arrow.
struct Flow {
    id: u64,
    kind: MessageKind,
    end: FlowEnd,
}

enum FlowEnd {
    Tail,
    Head,
}

impl Export for Perfetto {
    fn write(&mut self, out: &mut Vec<u8>, event: &Event) -> io::Result<()> {
        match event {
            Event::Start(heading) => begin(out, event, heading.source_name()),
            Event::Send(transfer) => self.add(
                out,
                transfer.from,
                Slice::of_message(transfer, FlowEnd::Tail),
            ),
            Event::Receive(transfer) => {
                self.add(out, transfer.to, Slice::of_message(transfer, FlowEnd::Head))
            }
            Event::Phase { moment, phase } => {
                let slice = Slice::new(moment, Some(*phase), "phase begins");
                self.add(out, Actor::Coordinator, slice)
            }
            Event::Barrier(opening) => {
                let mut slice = Slice::new(&opening.moment, Some(opening.phase), "barrier opens");
                slice.arguments = json!({ "last": opening.last.to_string() }).to_string();
                self.add(out, Actor::Coordinator, slice)
            }
            Event::Note { moment, text } => {
                self.add(out, Actor::Coordinator, Slice::new(moment, None, text))
            }
            Event::End { complete, .. } => {
                for track in self.tracks.values_mut() {
                    track.close_phase(out, u64::MAX)?;
                }
                writeln!(out, "\n],\"complete\":{complete}}}")
            }
            _ => Ok(()),
        }
    }
}

fn begin(out: &mut Vec<u8>, start: &Event, source: &str) -> io::Result<()> {
    write!(out, r#"{{"displayTimeUnit":"ns","otherData":"#)?;
    json::write(out, start);
    let name = json!({ "name": format!("threadlife: {source}") });
    let process = metadata(0, "process_name", &name);
    write!(out, r#","traceEvents":[{process}"#)
}

fn metadata(tid: usize, name: &str, arguments: &serde_json::Value) -> serde_json::Value {
    json!({ "ph": "M", "pid": 1, "tid": tid, "name": name, "args": arguments })
}

impl Perfetto {
    pub fn new(size: Size) -> Perfetto {
        Perfetto {
            size,
            tracks: BTreeMap::new(),
        }
    }

    fn add(&mut self, out: &mut Vec<u8>, actor: Actor, mut slice: Slice) -> io::Result<()> {
        let track = self.track_of(out, actor)?;
        let previous_ns = track.slices.last().map_or(0, |last| last.time_ns);
        slice.time_ns = slice.time_ns.min(LATEST_NS).max(previous_ns + GAP_NS);
        let phase = slice.phase.unwrap_or(track.phase);
        if slice.generation != track.generation || phase != track.phase {
            track.close_phase(out, slice.time_ns)?;
            track.generation = slice.generation;
            track.phase = phase;
        }
        track.slices.push(slice);
        Ok(())
    }

    /// Returns the track of `actor`. For a new track, also writes the track's name to `out`.
    fn track_of(&mut self, out: &mut Vec<u8>, actor: Actor) -> io::Result<&mut Track> {
        let tid = match actor {
            Actor::Coordinator => COORDINATOR_TRACK,
            Actor::Cell(at) => COORDINATOR_TRACK + 1 + self.size.index(at),
        };
        if !self.tracks.contains_key(&tid) {
            let name = metadata(tid, "thread_name", &json!({ "name": actor.to_string() }));
            let place = metadata(tid, "thread_sort_index", &json!({ "sort_index": tid }));
            write!(out, ",\n{name},\n{place}")?;
        }
        Ok(self.tracks.entry(tid).or_insert(Track {
            tid,
            generation: 0,
            phase: Phase::Count,
            slices: Vec::new(),
        }))
    }
}

impl Slice {
    fn new(moment: &Moment, phase: Option<Phase>, name: &str) -> Slice {
        Slice {
            generation: moment.generation,
            phase,
            time_ns: moment.time_ns,
            name: name.to_owned(),
            arguments: "{}".to_owned(),
            flow: None,
        }
    }

    fn of_message(transfer: &MessageEvent, end: FlowEnd) -> Slice {
        let (moment, id, message) = (transfer.moment, transfer.id, transfer.message);
        let (from, to) = (transfer.from, transfer.to);
        let kind = message.kind();
        let (verb, says) = match end {
            FlowEnd::Tail => ("send", describe_sent(message)),
            FlowEnd::Head => ("receive", describe(message)),
        };
        let clock = moment.clock;
        Slice {
            generation: moment.generation,
            phase: Some(kind.phase()),
            time_ns: moment.time_ns,
            name: format!("{verb} {}", kind.name()),
            // These values need no escaping, since they contain no text from the user.
            arguments: format!(
                r#"{{"from":"{from}","to":"{to}","says":"{says}","clock":{clock}}}"#
            ),
            flow: Some(Flow { id, kind, end }),
        }
    }

    /// Returns the slice's length, which is short enough to end before the track's next event at
    /// `next_ns`.
    fn length_ns(&self, next_ns: u64) -> u64 {
        (next_ns - self.time_ns - GAP_NS / 2).min(EVENT_NS)
    }
}

impl Track {
    /// Writes the slices of the current phase. `next_ns` is the time of this track's next event.
    fn close_phase(&mut self, out: &mut Vec<u8>, next_ns: u64) -> io::Result<()> {
        let slices = std::mem::take(&mut self.slices);
        let Some((first, last)) = slices.first().zip(slices.last()) else {
            return Ok(());
        };
        let start_ns = first.time_ns - MARGIN_NS;
        let end_ns = last.time_ns + last.length_ns(next_ns) + MARGIN_NS;
        self.write_head(out, "\"X\"", "phase", self.phase.name())?;
        let arguments = format!("{{\"generation\":{}}}", self.generation);
        write_span(out, start_ns, end_ns - start_ns, &arguments)?;

        for (index, slice) in slices.iter().enumerate() {
            let next_ns = slices.get(index + 1).map_or(next_ns, |next| next.time_ns);
            self.write_head(out, "\"X\"", "event", &slice.name)?;
            let length_ns = slice.length_ns(next_ns);
            write_span(out, slice.time_ns, length_ns, &slice.arguments)?;
        }
        slices
            .iter()
            .try_for_each(|slice| self.write_flow(out, slice))
    }

    fn write_flow(&self, out: &mut Vec<u8>, slice: &Slice) -> io::Result<()> {
        let Some(flow) = &slice.flow else {
            return Ok(());
        };
        let shape = match flow.end {
            FlowEnd::Tail => r#""s""#,
            FlowEnd::Head => r#""f","bp":"e""#,
        };
        self.write_head(out, shape, "message", flow.kind.name())?;
        let time = Micros(slice.time_ns + MARGIN_NS);
        write!(out, r#""id":{},"ts":{time}}}"#, flow.id)
    }

    fn write_head(
        &self,
        out: &mut Vec<u8>,
        shape: &str,
        category: &str,
        name: &str,
    ) -> io::Result<()> {
        write!(out, ",\n{{\"ph\":{shape},\"pid\":1,\"tid\":{},", self.tid)?;
        write!(out, r#""cat":"{category}","name":{},"#, json!(name))
    }
}

fn write_span(out: &mut Vec<u8>, start_ns: u64, length_ns: u64, arguments: &str) -> io::Result<()> {
    let start = Micros(start_ns);
    let length = Micros(length_ns);
    write!(out, r#""ts":{start},"dur":{length},"args":{arguments}}}"#)
}

/// Nanoseconds, printed as exact microseconds.
struct Micros(u64);

impl fmt::Display for Micros {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{:03}", self.0 / 1000, self.0 % 1000)
    }
}
