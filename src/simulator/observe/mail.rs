//! The letters of both protocols, as a mailbox and the tracer see them.

use std::fmt::Debug;
use std::hash::Hash;

use crate::life::State;
use crate::simulator::protocol::free::{FREE_INBOX_CAPACITY, FreeLetter, FreeMessage};
use crate::simulator::protocol::{Address, INBOX_CAPACITY, Letter, Message, MessageKind};

/// A letter, as far as a mailbox needs to know it. This trait lets one mailbox serve both protocols.
pub(crate) trait Mail: Clone + Debug + Eq + Hash + Send + Sync + 'static {
    /// With this much room in each cell's inbox, no send ever blocks.
    const INBOX_CAPACITY: usize;

    fn receiver(&self) -> Address;

    fn as_any(&self) -> AnyLetter;

    /// Lets a test's fault change each state that a cell reports to the coordinator.
    /// `change` is given the generation and the state.
    fn change_reported_states(&mut self, change: impl Fn(u64, State) -> State);
}

/// A letter, with its sender's Lamport time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Envelope<L = Letter> {
    pub letter: L,
    pub sent_at: u64,
}

/// A letter of either protocol.
#[derive(Clone, Copy)]
pub(crate) struct AnyLetter {
    pub from: Address,
    pub to: Address,
    pub generation: u64,
    pub message: AnyMessage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AnyMessage {
    /// This includes the `State` of `barrier-free`, which carries the same fields.
    Message(Message),
    Run {
        state: State,
        until: u64,
    },
    /// Only the last of the cell's states is kept.
    Done {
        state: State,
    },
}

impl AnyMessage {
    pub fn kind(self) -> MessageKind {
        match self {
            AnyMessage::Message(message) => message.kind(),
            AnyMessage::Run { .. } => MessageKind::Run,
            AnyMessage::Done { .. } => MessageKind::Done,
        }
    }
}

impl Mail for Letter {
    const INBOX_CAPACITY: usize = INBOX_CAPACITY;

    fn receiver(&self) -> Address {
        self.to
    }

    fn as_any(&self) -> AnyLetter {
        AnyLetter {
            from: self.from,
            to: self.to,
            generation: self.generation,
            message: AnyMessage::Message(self.message),
        }
    }

    fn change_reported_states(&mut self, change: impl Fn(u64, State) -> State) {
        if let Message::Committed { verdict } = &mut self.message {
            verdict.state = change(self.generation, verdict.state);
        }
    }
}

impl Mail for FreeLetter {
    const INBOX_CAPACITY: usize = FREE_INBOX_CAPACITY;

    fn receiver(&self) -> Address {
        self.to
    }

    fn as_any(&self) -> AnyLetter {
        let message = match self.message {
            FreeMessage::Run { state, until } => AnyMessage::Run { state, until },
            FreeMessage::State { direction, state } => {
                AnyMessage::Message(Message::State { direction, state })
            }
            FreeMessage::Done { ref states } => AnyMessage::Done {
                state: states[states.len() - 1],
            },
        };
        AnyLetter {
            from: self.from,
            to: self.to,
            generation: self.generation,
            message,
        }
    }

    fn change_reported_states(&mut self, change: impl Fn(u64, State) -> State) {
        if let FreeMessage::Done { states } = &mut self.message {
            for (age, state) in (0..).zip(states.iter_mut().rev()) {
                *state = change(self.generation - age, *state);
            }
        }
    }
}
