//! Parsing a line of a saved trace into an `Event`. This is the only parser of events.

use std::borrow::Cow;

use serde::de::{self, Deserialize, Deserializer};

use crate::life::chance::Chance;
use crate::life::{
    Direction, Edges, Grid, MutantCounts, Mutation, Named, Position, Reason, Size, State, Tally,
    Verdict,
};
use crate::simulator::observe::{
    Actor, AnyMessage, BarrierEvent, Event, EventKind, MessageEvent, Moment, ThreadCost,
    TraceHeader,
};
use crate::simulator::protocol::{Message, MessageKind, Phase};

impl<'de> Deserialize<'de> for Event {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Event, D::Error> {
        let event = Fields::deserialize(json)?.into_event();
        event.ok_or_else(|| de::Error::custom("a field of this event is missing or wrong"))
    }
}

/// Every field that any event has.
#[derive(Default, serde::Deserialize)]
struct Fields {
    event: Option<Word<EventKind>>,
    generation: Option<u64>,
    clock: Option<u64>,
    time_ns: Option<u64>,

    id: Option<u64>,
    message: Option<Word<MessageKind>>,
    from: Option<Word<Actor>>,
    to: Option<Word<Actor>>,
    direction: Option<Word<Direction>>,
    state: Option<Word<State>>,
    live: Option<u8>,
    cancer: Option<u8>,
    macrophages: Option<u8>,
    was: Option<Word<State>>,
    reason: Option<Word<Reason>>,
    until: Option<u64>,

    phase: Option<Word<Phase>>,
    last: Option<Word<Actor>>,
    phase_ns: Option<u64>,
    waited_ns: Option<u64>,
    rows: Option<Vec<String>>,
    text: Option<String>,
    complete: Option<bool>,
    threads: Option<usize>,
    took_ns: Option<u64>,

    width: Option<usize>,
    height: Option<usize>,
    edges: Option<Word<Edges>>,
    rule: Option<String>,
    engine: Option<String>,
    source: Option<String>,
    comments: Option<Vec<String>>,
    traced_cells: Option<Vec<[usize; 2]>>,
    seed: Option<u64>,
    mutate: Option<f64>,
    spread: Option<f64>,
}

impl Fields {
    fn into_event(self) -> Option<Event> {
        Some(match self.event?.0 {
            EventKind::Start | EventKind::EngineStarted => {
                Event::Start(Box::new(self.into_heading()?))
            }
            EventKind::Board => Event::Board {
                moment: self.moment()?,
                board: self.board()?,
            },
            EventKind::Phase => Event::Phase {
                moment: self.moment()?,
                phase: self.phase?.0,
            },
            EventKind::Send => Event::Send(self.transfer()?),
            EventKind::Receive => Event::Receive(self.transfer()?),
            EventKind::Barrier => Event::Barrier(self.opening()?),
            EventKind::Collected => Event::Collected {
                moment: self.moment()?,
                board: self.board()?,
            },
            EventKind::Computed => Event::Computed {
                generation: self.generation?,
                phase_ns: self.phase_ns?,
            },
            EventKind::Note => Event::Note {
                moment: self.moment()?,
                text: self.text?,
            },
            EventKind::End => Event::End {
                complete: self.complete?,
                joined: self.thread_cost(),
            },
        })
    }

    fn into_heading(self) -> Option<TraceHeader> {
        let position = |[row, column]: [usize; 2]| Position { row, column };
        Some(TraceHeader {
            mutation: self.mutation(),
            only_board: self.board(),
            started: self.thread_cost(),
            size: Size::new(self.width?, self.height?),
            edges: self.edges?.0,
            rule: self.rule?.parse().ok()?,
            engine: self.engine?,
            source: self.source?,
            comments: self.comments?,
            traced_cells: self.traced_cells?.into_iter().map(position).collect(),
        })
    }

    fn thread_cost(&self) -> Option<ThreadCost> {
        Some(ThreadCost {
            threads: self.threads?,
            took_ns: self.took_ns?,
        })
    }

    fn mutation(&self) -> Option<Mutation> {
        Some(Mutation {
            mutate: Chance::new(self.mutate?)?,
            spread: Chance::new(self.spread?)?,
            seed: self.seed?,
        })
    }

    fn moment(&self) -> Option<Moment> {
        Some(Moment {
            generation: self.generation?,
            clock: self.clock?,
            time_ns: self.time_ns?,
        })
    }

    fn board(&self) -> Option<Grid> {
        self.rows.as_ref()?.join("\n").parse().ok()
    }

    fn opening(&self) -> Option<BarrierEvent> {
        Some(BarrierEvent {
            moment: self.moment()?,
            phase: self.phase?.0,
            last: self.last?.0,
            phase_ns: self.phase_ns?,
            waited_ns: self.waited_ns?,
        })
    }

    fn transfer(&self) -> Option<MessageEvent> {
        Some(MessageEvent {
            moment: self.moment()?,
            id: self.id?,
            from: self.from?.0,
            to: self.to?.0,
            message: self.message()?,
            watched: true,
        })
    }

    fn message(&self) -> Option<AnyMessage> {
        let state = self.state.map(|Word(state)| state);
        let message = match self.message?.0 {
            MessageKind::Run => {
                let until = self.until?;
                return Some(AnyMessage::Run {
                    state: state?,
                    until,
                });
            }
            MessageKind::Done => return Some(AnyMessage::Done { state: state? }),
            MessageKind::Count => Message::Count { edit: state },
            MessageKind::State => Message::State {
                direction: self.direction?.0,
                state: state?,
            },
            MessageKind::Counted => Message::Counted {
                tally: self.tally()?,
            },
            MessageKind::Commit => Message::Commit,
            MessageKind::Committed => Message::Committed {
                verdict: Verdict {
                    was: self.was?.0,
                    tally: self.tally()?,
                    state: state?,
                    reason: self.reason?.0,
                },
            },
        };
        Some(AnyMessage::Message(message))
    }

    fn tally(&self) -> Option<Tally> {
        Some(Tally {
            live: self.live?,
            mutants: MutantCounts {
                cancer: self.cancer.unwrap_or(0),
                macrophages: self.macrophages.unwrap_or(0),
            },
        })
    }
}

/// A value that a trace spells as one word.
#[derive(Clone, Copy)]
struct Word<T>(T);

/// Reads a JSON string, and converts the string with `parse`.
fn word<'de, D: Deserializer<'de>, T>(
    json: D,
    parse: fn(&str) -> Option<T>,
) -> Result<Word<T>, D::Error> {
    #[derive(serde::Deserialize)]
    struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

    let Text(text) = Text::deserialize(json)?;
    let expected = "one of the words that this field takes";
    let refusal = || de::Error::invalid_value(de::Unexpected::Str(&text), &expected);
    parse(&text).map(Word).ok_or_else(refusal)
}

impl<'de, T: Named> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        word(json, T::from_name)
    }
}

impl<'de> Deserialize<'de> for Word<Reason> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        word(json, Reason::from_name)
    }
}

impl<'de> Deserialize<'de> for Word<Actor> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        word(json, Actor::from_name)
    }
}
