//! The happens-before relation between two sends. A send happens-before another send only if a chain
//! of messages leads from the first send to the second.
//!
//! No receive is recorded before its send, so a single pass is enough. The search follows the "news"
//! of the send that was recorded first: an actor that has the news passes the news on with every
//! message. The sends are ordered if the news reaches the second sender before the second send.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use serde_json::{Value, json};

use super::chain::{self, Chain, Received};
use super::in_flight::InFlight;
use crate::simulator::observe::{Actor, Event, MessageEvent, TraceHeader};
use crate::words::wrap;

pub(crate) struct OrderSearch {
    asked: [u64; 2],
    /// The two sends, in their recorded order.
    sends: Vec<MessageEvent>,
    /// The actors that have the news, each with the message that brought the news. The first sender
    /// has `None`.
    reached: HashMap<Actor, Option<Received>>,
    /// The messages in flight. A message that carries the news is stored with its chain.
    in_flight: InFlight<Option<Rc<Chain>>>,
    /// `true` if a chain could run through messages that the trace lacks.
    has_gaps: bool,
}

pub(crate) struct SendOrder {
    /// `a` and `b` are the two sends, in the order in which the user named them.
    a: MessageEvent,
    b: MessageEvent,
    relation: Relation,
    /// The messages that lead from the earlier send to the later.
    chain: Vec<MessageEvent>,
}

/// The relation of send `a` to send `b`.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum Relation {
    Before,
    After,
    Concurrent,
    Unknown,
}

impl OrderSearch {
    pub fn new(heading: &TraceHeader, asked: [u64; 2]) -> OrderSearch {
        OrderSearch {
            asked,
            sends: Vec::new(),
            reached: HashMap::new(),
            in_flight: InFlight::new(),
            has_gaps: heading.is_of_some_cells(),
        }
    }

    pub fn observe(&mut self, event: &Event) {
        match event {
            _ if self.sends.len() == 2 => {}
            Event::Send(send) => self.sent(*send),
            Event::Receive(receive) => self.received(receive),
            _ => {}
        }
    }

    fn sent(&mut self, send: MessageEvent) {
        if self.asked.contains(&send.id) && self.sends.iter().all(|other| other.id != send.id) {
            if self.sends.is_empty() {
                self.reached.insert(send.from, None);
            }
            self.sends.push(send);
        }
        let cause = self.reached.get(&send.from).cloned();
        self.in_flight
            .sent(send, cause.map(|cause| Rc::new(Chain { send, cause })));
    }

    fn received(&mut self, receive: &MessageEvent) {
        match self.in_flight.received(receive.id) {
            Some(Some(chain)) => {
                let time_ns = receive.moment.time_ns;
                self.reached
                    .entry(receive.to)
                    .or_insert(Some(Received { chain, time_ns }));
            }
            Some(None) => {}
            None => self.has_gaps = true,
        }
    }

    pub fn finish(self) -> Result<SendOrder, String> {
        let send_of = |id: u64| {
            let send = self.sends.iter().find(|send| send.id == id).copied();
            send.ok_or_else(|| {
                format!("it has no message #{id}; give the `id` of one of its sends")
            })
        };
        let (a, b) = (send_of(self.asked[0])?, send_of(self.asked[1])?);
        // If receives were filtered out of the trace, a chain may run through those missing receives.
        let has_gaps = self.has_gaps || self.in_flight.has_given_up();
        let news = self.reached.get(&self.sends[1].from);
        let links = news.and_then(Option::as_ref).map(Received::in_order);
        Ok(SendOrder {
            a,
            b,
            relation: match news {
                Some(_) if self.sends[0].id == a.id => Relation::Before,
                Some(_) => Relation::After,
                None if has_gaps => Relation::Unknown,
                None => Relation::Concurrent,
            },
            chain: Vec::from_iter(links.iter().flatten().map(|link| link.chain.send)),
        })
    }
}

impl SendOrder {
    pub fn json(&self) -> Value {
        let chain: Vec<u64> = self.chain.iter().map(|send| send.id).collect();
        json!({ "order": self.relation.to_string(), "chain": chain })
    }

    pub fn page(&self) -> String {
        let SendOrder { a, b, relation, .. } = self;
        let clocks = format!(
            "Their Lamport clocks are {} and {}",
            a.moment.clock, b.moment.clock
        );
        let both = format!("{}\n{}", with_clock(a), with_clock(b));
        let explanation = match *relation {
            Relation::Before => return self.proof(a, b),
            Relation::After => return self.proof(b, a),
            Relation::Unknown => format!(
                "unknown: no traced chain joins #{} and #{}, but one may run through messages \
                 that were not traced. Record every cell to settle it.",
                a.id, b.id
            ),
            Relation::Concurrent => format!(
                "concurrent: no chain of messages leads from either send to the other, so they \
                 could have happened in either order. {clocks}, but a smaller clock proves no order."
            ),
        };
        format!("{}\n{both}", wrap(&explanation))
    }

    fn proof(&self, first: &MessageEvent, last: &MessageEvent) -> String {
        let claim = format!(
            "{0}: #{1} was sent {0} #{2}",
            self.relation, self.a.id, self.b.id
        );
        let reason = match self.chain.is_empty() {
            true => "One actor sent both.",
            false => {
                "The sender of each message below had already sent or received the one above it."
            }
        };
        let mut shown = HashSet::new();
        let sends = [first].into_iter().chain(&self.chain).chain([last]);
        let lines: Vec<String> = sends
            .filter(|send| shown.insert(send.id))
            .map(with_clock)
            .collect();
        let heading = wrap(&format!("{claim}. {reason}"));
        format!("{heading}\n{}", lines.join("\n"))
    }
}

fn with_clock(send: &MessageEvent) -> String {
    format!("  {:<49} @{}", chain::line(send), send.moment.clock)
}
