//! Writing an event as a JSON object, for `.jsonl` files and the replay page. `saved/fields.rs` reads
//! these objects back.
//!
//! A full trace has millions of events per second, so the fields are copied straight into the output.

use std::io;

use serde_json::{Value, json};

use super::export::Export;
use crate::life::{Grid, Named};
use crate::simulator::observe::{
    BarrierEvent, Event, MessageEvent, MessageFields, Moment, ThreadCost, TraceHeader,
};

/// The version of the format. Increase this number only if a field changes its meaning or is removed.
pub(super) const SCHEMA: u64 = 1;

/// `.jsonl`: one object on each line.
pub(super) struct Jsonl;

impl Export for Jsonl {
    fn write(&mut self, out: &mut Vec<u8>, event: &Event) -> io::Result<()> {
        write(out, event);
        out.push(b'\n');
        Ok(())
    }
}

pub(super) fn write(out: &mut Vec<u8>, event: &Event) {
    let mut object = Object::begin(out, event);
    match event {
        Event::Start(heading) => object.heading(heading),
        Event::EngineStarted { text } => object.value("text", &json!(text)),
        Event::Board { moment, board } | Event::Collected { moment, board } => {
            object.moment(moment);
            object.rows(board);
        }
        Event::Phase { moment, phase } => {
            object.moment(moment);
            object.word("phase", phase.name());
        }
        Event::Send(transfer) | Event::Receive(transfer) => object.transfer(transfer),
        Event::Barrier(opening) => object.opening(opening),
        Event::Computed {
            generation,
            phase_ns,
        } => {
            object.number("generation", *generation);
            object.number("phase_ns", *phase_ns);
        }
        Event::Note { moment, text } => {
            object.moment(moment);
            object.value("text", &json!(text));
        }
        Event::End { complete, joined } => {
            object.value("complete", &json!(complete));
            object.thread_cost(*joined);
        }
    }
    object.push("}");
}

struct Object<'a> {
    out: &'a mut Vec<u8>,
}

impl<'a> Object<'a> {
    fn begin(out: &'a mut Vec<u8>, event: &Event) -> Object<'a> {
        let mut object = Object { out };
        object.push("{\"event\":\"");
        object.push(event.name());
        object.push("\"");
        object
    }

    fn heading(&mut self, heading: &TraceHeader) {
        let cells = heading.traced_cells.iter().map(|at| [at.row, at.column]);
        self.number("schema", SCHEMA);
        self.number("width", heading.size.width as u64);
        self.number("height", heading.size.height as u64);
        self.word("edges", heading.edges.name());
        self.word("rule", &heading.rule.to_string());
        self.value("engine", &json!(heading.engine));
        self.value("source", &json!(heading.source));
        self.value("comments", &json!(heading.comments));
        self.value("traced_cells", &cells.collect());
        if let Some(mutation) = heading.mutation {
            self.number("seed", mutation.seed);
            self.value("mutate", &json!(mutation.mutate.probability()));
            self.value("spread", &json!(mutation.spread.probability()));
        }
        if let Some(board) = &heading.only_board {
            self.rows(board);
        }
        self.thread_cost(heading.started);
    }

    fn thread_cost(&mut self, cost: Option<ThreadCost>) {
        if let Some(cost) = cost {
            self.number("threads", cost.threads as u64);
            self.number("took_ns", cost.took_ns);
        }
    }

    fn moment(&mut self, moment: &Moment) {
        self.number("generation", moment.generation);
        self.number("clock", moment.clock);
        self.number("time_ns", moment.time_ns);
    }

    fn rows(&mut self, board: &Grid) {
        self.value("rows", &board.to_string().lines().collect());
    }

    fn transfer(&mut self, transfer: &MessageEvent) {
        self.moment(&transfer.moment);
        self.number("id", transfer.id);
        self.word("message", transfer.message.kind().name());
        self.word("from", &transfer.from.name());
        self.word("to", &transfer.to.name());
        let contents = MessageFields::of(transfer.message);
        self.word_if_any("direction", contents.direction);
        self.word_if_any("state", contents.state);
        if let Some(tally) = contents.tally {
            self.number("live", tally.live.into());
            for (name, count) in tally.mutants.fields() {
                self.number_if_any(name, count);
            }
        }
        self.word_if_any("was", contents.was);
        if let Some(reason) = contents.reason {
            self.word("reason", reason.name());
        }
        self.number_if_any("until", contents.until);
    }

    fn opening(&mut self, opening: &BarrierEvent) {
        self.moment(&opening.moment);
        self.word("phase", opening.phase.name());
        self.word("last", &opening.last.name());
        self.number("phase_ns", opening.phase_ns);
        self.number("waited_ns", opening.waited_ns);
    }

    #[inline(always)]
    fn word_if_any(&mut self, key: &str, value: Option<impl Named>) {
        if let Some(value) = value {
            self.word(key, value.name());
        }
    }

    #[inline(always)]
    fn number_if_any(&mut self, key: &str, number: Option<impl Into<u64>>) {
        if let Some(number) = number {
            self.number(key, number.into());
        }
    }

    /// Writes a string field without escaping. `word` must therefore be a fixed word of this program,
    /// never text from the user.
    #[inline(always)]
    fn word(&mut self, key: &str, word: &str) {
        self.key(key);
        self.push("\"");
        self.push(word);
        self.push("\"");
    }

    #[inline(always)]
    fn number(&mut self, key: &str, number: u64) {
        self.key(key);
        self.push(itoa::Buffer::new().format(number));
    }

    fn value(&mut self, key: &str, value: &Value) {
        self.key(key);
        self.push(&value.to_string());
    }

    #[inline(always)]
    fn key(&mut self, key: &str) {
        self.push(",\"");
        self.push(key);
        self.push("\":");
    }

    #[inline(always)]
    fn push(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }
}
