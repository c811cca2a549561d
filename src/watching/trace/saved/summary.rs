//! The counts and times of a whole trace, in memory that does not grow with its length.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::critical_path::CriticalPaths;
use crate::life::Named;
use crate::simulator::observe::{Actor, BarrierEvent, Event, MessageEvent, TraceHeader};
use crate::simulator::protocol::MessageKind;

pub(crate) struct Summary {
    pub(super) heading: TraceHeader,
    pub is_complete: bool,
    /// A count for each kind of message.
    sent: [u64; MessageKind::ALL.len()],
    /// The times of the count phase, and of the commit phase.
    pub(super) phases: [PhaseTimes; 2],
    pub(super) paths: CriticalPaths,
    /// For each actor, the number of barriers at which that actor arrived last.
    last: HashMap<Actor, u64>,
    inboxes: HashMap<Actor, Inbox>,
}

#[derive(Default)]
pub(super) struct PhaseTimes {
    pub barriers: u64,
    pub whole: Times,
    /// The time from the coordinator's last order to the cells' last answer.
    pub at_barrier: Times,
}

#[derive(Default)]
pub(super) struct Times {
    pub total_ns: u64,
    pub longest_ns: u64,
}

#[derive(Default)]
struct Inbox {
    depth: u64,
    deepest: u64,
    /// The number of messages sent in the whole trace when this inbox first reached the depth
    /// `deepest`.
    deepest_after: u64,
}

impl Times {
    fn add(&mut self, time_ns: u64) {
        self.total_ns = self.total_ns.saturating_add(time_ns);
        self.longest_ns = self.longest_ns.max(time_ns);
    }
}

impl Summary {
    pub fn new(heading: &TraceHeader) -> Summary {
        Summary {
            heading: heading.clone(),
            is_complete: false,
            sent: Default::default(),
            phases: Default::default(),
            paths: CriticalPaths::new(heading.size),
            last: HashMap::default(),
            inboxes: HashMap::default(),
        }
    }

    pub fn observe(&mut self, event: &Event) {
        match event {
            Event::Send(send) => self.count_send(send),
            Event::Receive(receive) => self.count_receive(receive),
            Event::Board { moment, .. } => self.paths.begin(moment.generation, moment.time_ns),
            Event::Collected { moment, .. } => self.paths.end(moment.generation),
            Event::Barrier(opening) => self.count_barrier(opening),
            Event::End { complete, .. } => {
                self.is_complete = *complete;
                self.paths.end_all();
            }
            _ => {}
        }
    }

    fn count_send(&mut self, send: &MessageEvent) {
        self.sent[send.message.kind() as usize] += 1;
        self.paths.sent(*send);
        let messages = self.messages();
        let inbox = self.inboxes.entry(send.to).or_default();
        inbox.depth += 1;
        if inbox.depth > inbox.deepest {
            inbox.deepest = inbox.depth;
            inbox.deepest_after = messages;
        }
    }

    fn count_receive(&mut self, receive: &MessageEvent) {
        if self.paths.received(receive)
            && let Some(inbox) = self.inboxes.get_mut(&receive.to)
        {
            inbox.depth = inbox.depth.saturating_sub(1);
        }
    }

    fn count_barrier(&mut self, opening: &BarrierEvent) {
        let times = &mut self.phases[opening.phase as usize];
        times.barriers += 1;
        times.whole.add(opening.phase_ns);
        times.at_barrier.add(opening.waited_ns);
        *self.last.entry(opening.last).or_default() += 1;
    }

    pub fn generations(&self) -> u64 {
        self.paths.generations
    }

    pub fn messages(&self) -> u64 {
        self.sent.iter().sum()
    }

    pub(super) fn barriers(&self) -> u64 {
        self.phases.iter().map(|times| times.barriers).sum()
    }

    pub(super) fn sent(&self, kind: MessageKind) -> u64 {
        self.sent[kind as usize]
    }

    /// Returns the actors that arrived last at a barrier, each with its count, highest count first.
    pub(super) fn often_last(&self) -> Vec<(Actor, u64)> {
        let mut cells = Vec::from_iter(self.last.clone());
        cells.sort_by_key(|&(cell, times)| (Reverse(times), cell));
        cells
    }

    /// Returns the greatest depth of each cell's inbox, deepest first. In a tie, the inbox that
    /// reached the depth earlier comes first.
    pub(super) fn deepest_inboxes(&self) -> Vec<(Actor, u64)> {
        let mut cells = Vec::from_iter(&self.inboxes);
        cells.retain(|(actor, _)| **actor != Actor::Coordinator);
        cells.sort_by_key(|(_, inbox)| (Reverse(inbox.deepest), inbox.deepest_after));
        Vec::from_iter(cells.iter().map(|(cell, inbox)| (**cell, inbox.deepest)))
    }

    pub(super) fn coordinators_inbox(&self) -> u64 {
        self.inboxes
            .get(&Actor::Coordinator)
            .map_or(0, |inbox| inbox.deepest)
    }
}
