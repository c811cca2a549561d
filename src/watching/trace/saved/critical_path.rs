//! The slowest generation, and the chain of messages that set its length.
//!
//! An actor sends in reply to the last message that it received. So going back from a generation's
//! last receive, by each sender's last receive, gives the messages that everything waited for.

use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::HashMap;

use super::chain::{Chain, Received};
use super::in_flight::InFlight;
use crate::life::Size;
use crate::simulator::observe::{Actor, MessageEvent};

pub(super) struct CriticalPaths {
    /// How many have begun.
    pub generations: u64,
    /// Each message is kept with the one that its sender had last received.
    pub in_flight: InFlight<Rc<Chain>>,
    pub slowest: Option<Generation>,
    under_way: BTreeMap<u64, Generation>,
    last_received: HashMap<Actor, Received>,
    /// No cell is ever more generations ahead of another than this.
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

    /// Begins a generation, unless it has begun already.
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
        // Without barriers, nothing says when one is over.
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

    /// Returns whether its send was in the trace.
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
