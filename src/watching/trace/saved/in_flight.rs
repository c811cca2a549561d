//! The messages that were sent and not yet received, in memory that does not grow with the trace.
//!
//! A trace that was filtered by hand may lack its receives. So a message is given up as never received
//! once its receiver has been sent a message of a much later generation. This is safe because the
//! later message's sender had to wait for the receiver, and an inbox is read in order.

use foldhash::HashMap;

use crate::simulator::observe::{Actor, MessageEvent};

/// Neighbours are at most one generation apart. This limit adds a spare generation.
const GENERATIONS_KEPT: u64 = 2;
const FIRST_SWEEP: usize = 4096;
const FIRST_KEPT: usize = 3;

/// The messages in flight. The caller can store a value of type `T` with each message.
pub(super) struct InFlight<T> {
    by_id: HashMap<u64, (MessageEvent, T)>,
    /// `sweep` runs when `by_id` holds this many messages.
    next_sweep: usize,
    given_up: u64,
    first_given_up: Vec<MessageEvent>,
}

impl<T> InFlight<T> {
    pub fn new() -> InFlight<T> {
        InFlight {
            by_id: HashMap::default(),
            next_sweep: FIRST_SWEEP,
            given_up: 0,
            first_given_up: Vec::new(),
        }
    }

    pub fn sent(&mut self, send: MessageEvent, kept: T) {
        self.by_id.insert(send.id, (send, kept));
        if self.by_id.len() >= self.next_sweep {
            self.sweep();
        }
    }

    /// Removes message `id`, and returns its stored value. Returns `None` if the send was not in the
    /// trace, or was given up.
    pub fn received(&mut self, id: u64) -> Option<T> {
        self.by_id.remove(&id).map(|(_, kept)| kept)
    }

    fn sweep(&mut self) {
        let mut latest: HashMap<Actor, u64> = HashMap::default();
        for (send, _) in self.by_id.values() {
            let generation = latest.entry(send.to).or_default();
            *generation = send.moment.generation.max(*generation);
        }
        let is_old =
            |send: &MessageEvent| latest[&send.to] - send.moment.generation > GENERATIONS_KEPT;
        for (_, (send, _)) in self.by_id.extract_if(|_, (send, _)| is_old(send)) {
            self.given_up += 1;
            self.first_given_up.push(send);
        }
        keep_the_first(&mut self.first_given_up);
        self.next_sweep = FIRST_SWEEP.max(self.by_id.len() * 3 / 2);
    }

    pub fn has_given_up(&self) -> bool {
        self.given_up > 0
    }

    pub fn never_received(&self) -> u64 {
        self.given_up + self.by_id.len() as u64
    }

    /// Returns the earliest `FIRST_KEPT` messages that were never received.
    pub fn first_never_received(&self) -> Vec<MessageEvent> {
        let mut sends = self.first_given_up.clone();
        sends.extend(self.by_id.values().map(|(send, _)| *send));
        keep_the_first(&mut sends);
        sends
    }
}

fn keep_the_first(sends: &mut Vec<MessageEvent>) {
    sends.sort_unstable_by_key(|send| (send.moment.time_ns, send.id));
    sends.truncate(FIRST_KEPT);
}

#[test]
fn messages_with_no_receives_are_counted_and_not_kept() {
    use crate::life::Position;
    use crate::simulator::observe::{AnyMessage, Moment};
    use crate::simulator::protocol::Message;

    let mut in_flight = InFlight::new();
    for id in 0..100_000 {
        let (row, column) = (0, id as usize % 100);
        let send = MessageEvent {
            moment: Moment {
                generation: id / 100,
                clock: 0,
                time_ns: id,
            },
            id,
            from: Actor::Coordinator,
            to: Actor::Cell(Position { row, column }),
            message: AnyMessage::Message(Message::Commit),
            watched: true,
        };
        in_flight.sent(send, ());
        assert!(in_flight.by_id.len() < FIRST_SWEEP);
    }
    assert_eq!(in_flight.received(99_700), Some(()));
    assert_eq!(in_flight.never_received(), 99_999);
    let first = in_flight.first_never_received();
    assert_eq!(Vec::from_iter(first.iter().map(|send| send.id)), [0, 1, 2]);
}
