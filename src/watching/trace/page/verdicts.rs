//! Working out why a cell lived or died in a run without phases, where no message carries the verdict.

use foldhash::HashMap;

use crate::life::{Laws, Position, State, Tally, Verdict};
use crate::simulator::observe::{Actor, AnyMessage, MessageEvent, TraceHeader};
use crate::simulator::protocol::Message;

pub(super) struct VerdictFinder {
    heading: TraceHeader,
    /// The facts collected so far, by cell and generation.
    rounds: HashMap<(Position, u64), KnownSoFar>,
}

#[derive(Default)]
struct KnownSoFar {
    was: Option<State>,
    heard: usize,
    tally: Tally,
}

impl VerdictFinder {
    pub fn new(heading: &TraceHeader) -> VerdictFinder {
        VerdictFinder {
            heading: heading.clone(),
            rounds: HashMap::default(),
        }
    }

    /// Records the sender's own state. Returns the sender's verdict if that state was the last missing
    /// fact.
    pub fn sent(&mut self, send: &MessageEvent) -> Option<Verdict> {
        self.learn(send.from, send, |known, state| known.was = Some(state))
    }

    /// Records a neighbour's state. Returns the receiver's verdict if that state was the last missing
    /// fact.
    pub fn received(&mut self, receive: &MessageEvent) -> Option<Verdict> {
        self.learn(receive.to, receive, |known, state| {
            known.heard += 1;
            known.tally.add(state);
        })
    }

    fn learn(
        &mut self,
        actor: Actor,
        event: &MessageEvent,
        note: impl FnOnce(&mut KnownSoFar, State),
    ) -> Option<Verdict> {
        let (Actor::Cell(at), AnyMessage::Message(Message::State { state, .. })) =
            (actor, event.message)
        else {
            return None;
        };
        let TraceHeader {
            size,
            edges,
            rule,
            mutation,
            ..
        } = self.heading;
        let generation = event.moment.generation;
        let neighbours = size.neighbours(at, edges).count();
        let known = self.rounds.entry((at, generation)).or_default();
        let was_known = known.was.is_some() && known.heard >= neighbours;
        note(known, state);
        if was_known || known.heard != neighbours {
            return None;
        }
        let laws = Laws {
            rule,
            mutation: mutation.unwrap_or_default(),
        };
        let by_rule = laws.by_rule(known.was?, known.tally);
        Some(laws.overrule(by_rule, size.index(at), generation))
    }
}
