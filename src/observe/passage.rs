//! A letter of either protocol, as an observer sees it pass.

use crate::life::State;
use crate::protocol::free::{FreeLetter, FreeMessage};
use crate::protocol::{Address, Kind, Letter, Message};

#[derive(Clone, Copy)]
pub(crate) struct Passage {
    pub from: Address,
    pub to: Address,
    pub generation: u64,
    pub said: Said,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Said {
    /// A state looks the same in both.
    Message(Message),
    Run {
        state: State,
        until: u64,
    },
    /// With the last of its states.
    Done {
        state: State,
    },
}

impl Said {
    pub fn kind(self) -> Kind {
        match self {
            Said::Message(message) => message.kind(),
            Said::Run { .. } => Kind::Run,
            Said::Done { .. } => Kind::Done,
        }
    }
}

impl From<Letter> for Passage {
    fn from(letter: Letter) -> Passage {
        let Letter {
            from,
            to,
            generation,
            message,
        } = letter;
        let said = Said::Message(message);
        Passage {
            from,
            to,
            generation,
            said,
        }
    }
}

impl From<&FreeLetter> for Passage {
    fn from(letter: &FreeLetter) -> Passage {
        let FreeLetter {
            from,
            to,
            generation,
            ..
        } = *letter;
        let said = match letter.message {
            FreeMessage::Run { state, until } => Said::Run { state, until },
            FreeMessage::State { direction, state } => {
                Said::Message(Message::State { direction, state })
            }
            FreeMessage::Done { ref states } => Said::Done {
                state: states[states.len() - 1],
            },
        };
        Passage {
            from,
            to,
            generation,
            said,
        }
    }
}
