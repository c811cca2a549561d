//! Finding the slowest generation and its critical path: the chain of messages that set its length.
//!
//! An actor sends in reply to the last message that it received. So the search starts at a
//! generation's last receive, and steps back to the sender's last receive, again and again. The
//! generation had to wait for every message on that path.

use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::HashMap;

use super::chain::{Chain, Received};
use super::in_flight::InFlight;
use crate::life::Size;
use crate::simulator::observe::{Actor, MessageEvent};

pub(super) struct CriticalPaths {
    /// The number of generations that have begun.
    pub generations: u64,
    /// The messages in flight, each linked to the last message that its sender had received.
    pub in_flight: InFlight<Rc<Chain>>,
    pub slowest: Option<Generation>,
    under_way: BTreeMap<u64, Generation>,
    last_received: HashMap<Actor, Received>,
    /// The most generations by which a cell can be ahead of another cell.
    widest_gap: u64,
}

pub(super) struct Generation {
    pub number: u64,
    pub began_ns: u64,
    pub last: Option<Received>,
}

impl Generation {
    pub fn length_ns(&self) -> u64 {
        self.last
            .as_ref()
            .map_or(0, |last| last.time_ns.saturating_sub(self.began_ns))
    }
}

impl CriticalPaths {
    pub fn new(size: Size) -> CriticalPaths {
        CriticalPaths {
            generations: 0,
            in_flight: InFlight::new(),
            slowest: None,
            under_way: BTreeMap::new(),
            last_received: HashMap::default(),
            widest_gap: (size.width + size.height) as u64,
        }
    }

    /// Records the start of generation `number`, unless that generation is already under way.
    pub fn begin(&mut self, number: u64, began_ns: u64) {
        if self.under_way.contains_key(&number) {
            return;
        }
        self.generations += 1;
        let generation = Generation {
            number,
            began_ns,
            last: None,
        };
        self.under_way.insert(number, generation);
        // Without barriers, no event marks the end of a generation. So end the generations that are
        // too old for any cell to be in.
        while let Some(&oldest) = self.under_way.keys().next()
            && number.saturating_sub(oldest) > self.widest_gap
        {
            self.end(oldest);
        }
    }

    pub fn end(&mut self, number: u64) {
        if let Some(generation) = self.under_way.remove(&number)
            && self
                .slowest
                .as_ref()
                .is_none_or(|it| generation.length_ns() > it.length_ns())
        {
            self.slowest = Some(generation);
        }
    }

    pub fn end_all(&mut self) {
        while let Some(&oldest) = self.under_way.keys().next() {
            self.end(oldest);
        }
    }

    pub fn sent(&mut self, send: MessageEvent) {
        let generation = send.moment.generation;
        self.begin(generation, send.moment.time_ns);
        let cause = self.last_received.get(&send.from);
        let cause = cause
            .filter(|it| it.chain.send.moment.generation == generation)
            .cloned();
        self.in_flight.sent(send, Rc::new(Chain { send, cause }));
    }

    /// Records a receive. Returns `false` if the matching send was not in the trace.
    pub fn received(&mut self, receive: &MessageEvent) -> bool {
        let Some(chain) = self.in_flight.received(receive.id) else {
            return false;
        };
        let received = Received {
            chain,
            time_ns: receive.moment.time_ns,
        };
        if let Some(generation) = self.under_way.get_mut(&receive.moment.generation) {
            generation.last = Some(received.clone());
        }
        self.last_received.insert(receive.to, received);
        true
    }
}
