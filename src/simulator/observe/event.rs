//! Everything that a trace can say. `docs/tracing.md` lists the fields as files spell them.

use strum::{EnumDiscriminants, IntoStaticStr, VariantArray};

use super::{Actor, AnyMessage};
use crate::life::{
    Direction, Edges, Grid, Mutation, Named, Position, Reason, Rule, Size, State, Tally, World,
};
use crate::simulator::protocol::{Message, Phase};
use crate::words::plural;

/// `EventKind` has the same variants without their fields. Its names are a trace's `event` field.
#[derive(Clone, Debug, PartialEq, Eq, EnumDiscriminants)]
#[strum_discriminants(name(EventKind), derive(IntoStaticStr, VariantArray))]
#[strum_discriminants(strum(serialize_all = "lowercase"))]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) enum Event {
    /// The first event of a file.
    Start(Box<TraceHeader>),
    /// The log's heading: the board and the engine, in words.
    #[strum_discriminants(strum(serialize = "start"))]
    EngineStarted {
        text: String,
    },
    /// The board that a generation starts from.
    Board {
        moment: Moment,
        board: Grid,
    },
    Phase {
        moment: Moment,
        phase: Phase,
    },
    Send(MessageEvent),
    Receive(MessageEvent),
    Barrier(BarrierEvent),
    /// The board that a generation made.
    Collected {
        moment: Moment,
        board: Grid,
    },
    /// A generation on an engine that has no phases.
    Computed {
        generation: u64,
        phase_ns: u64,
    },
    /// A lab's remark about a fault that it has caused or found.
    Note {
        moment: Moment,
        text: String,
    },
    /// The last event of a file. `complete` is `false` if the run was cut short.
    End {
        complete: bool,
        joined: Option<ThreadCost>,
    },
}

/// How long it took to start an engine's threads, or to join them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ThreadCost {
    pub threads: usize,
    pub took_ns: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TraceHeader {
    pub size: Size,
    pub edges: Edges,
    pub rule: Rule,
    /// The name of an engine or a lab.
    pub engine: String,
    /// The file or pattern. This and the comments are the user's text, to be escaped.
    pub source: String,
    pub comments: Vec<String>,
    /// An empty list means every cell.
    pub traced_cells: Vec<Position>,
    /// The seed and the chances. The first release's traces lack them.
    pub mutation: Option<Mutation>,
    /// The starting board. It is given only if no generation is traced, since then no other event has
    /// a board.
    pub only_board: Option<Grid>,
    /// The time that the threads took to start. A lab has no threads, and older traces do not give it.
    pub started: Option<ThreadCost>,
}

impl TraceHeader {
    /// Returns `true` if some cells' messages were left out.
    #[cfg(feature = "cli")]
    pub fn is_of_some_cells(&self) -> bool {
        (1..self.size.cells()).contains(&self.traced_cells.len())
    }

    /// Changes the header for a trace that keeps only these cells. An empty list changes nothing.
    #[cfg(feature = "cli")]
    pub fn narrow_to(&mut self, cells: &[Position]) -> Result<(), String> {
        if let Some(at) = cells.iter().find(|at| !self.traced_cells.contains(at))
            && self.is_of_some_cells()
        {
            let traced = self.traced_cells[0];
            return Err(format!(
                "cell {at} was not traced; give one that was, such as {traced}"
            ));
        }
        if !cells.is_empty() {
            self.traced_cells = cells.to_vec();
        }
        Ok(())
    }

    /// The source without its folders, for a page or a figure that gets shared.
    #[cfg(feature = "cli")]
    pub fn source_name(&self) -> &str {
        // The trace may have been recorded on another OS.
        let name = self.source.rsplit(['/', '\\']).next();
        name.unwrap_or_default()
    }

    /// A title such as `glider, 20x20, dead edges, B3/S23`.
    #[cfg(feature = "cli")]
    pub fn title(&self) -> String {
        let TraceHeader { size, edges, .. } = self;
        format!(
            "{}, {size}, {edges} edges, {}",
            self.source_name(),
            self.rule
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Moment {
    pub generation: u64,
    /// The Lamport time of the actor to which the event happened.
    pub clock: u64,
    /// The time since the engine started.
    pub time_ns: u64,
}

/// The send or the receive of one message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MessageEvent {
    pub moment: Moment,
    /// The message's id, which is the same for its send and its receive.
    pub id: u64,
    pub from: Actor,
    pub to: Actor,
    pub message: AnyMessage,
    /// `true` if the actor of this event is traced. It is `false` for the other end of a traced cell's
    /// message.
    pub watched: bool,
}

/// A barrier opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BarrierEvent {
    pub moment: Moment,
    pub phase: Phase,
    /// The actor that answered last.
    pub last: Actor,
    pub phase_ns: u64,
    /// The time since the last order was sent.
    pub waited_ns: u64,
}

/// A message's contents, with a field for each field of a trace.
#[derive(Default)]
pub(crate) struct MessageFields {
    pub direction: Option<Direction>,
    pub state: Option<State>,
    pub tally: Option<Tally>,
    pub was: Option<State>,
    pub reason: Option<Reason>,
    pub until: Option<u64>,
}

impl MessageFields {
    pub fn of(message: AnyMessage) -> MessageFields {
        let (state, until) = match message {
            AnyMessage::Message(message) => return MessageFields::of_message(message),
            AnyMessage::Run { state, until } => (Some(state), Some(until)),
            AnyMessage::Done { state } => (Some(state), None),
        };
        MessageFields {
            state,
            until,
            ..MessageFields::default()
        }
    }

    fn of_message(message: Message) -> MessageFields {
        let nothing = MessageFields::default();
        match message {
            Message::Count { edit } => MessageFields {
                state: edit,
                ..nothing
            },
            Message::State { direction, state } => MessageFields {
                direction: Some(direction),
                state: Some(state),
                ..nothing
            },
            Message::Counted { tally } => MessageFields {
                tally: Some(tally),
                ..nothing
            },
            Message::Commit => nothing,
            Message::Committed { verdict } => MessageFields {
                state: Some(verdict.state),
                was: Some(verdict.was),
                reason: Some(verdict.reason),
                tally: Some(verdict.tally),
                ..nothing
            },
        }
    }
}

impl Event {
    pub fn engine_started(size: Size, world: &World, engine: &str, threads: usize) -> Event {
        let (edges, rule) = (world.edges, world.laws.rule);
        let threads = plural(threads as u64, "thread");
        let text = format!("{size} board, {edges} edges, {rule}, {engine} engine, {threads}");
        Event::EngineStarted { text }
    }

    pub fn name(&self) -> &'static str {
        EventKind::from(self).name()
    }

    pub fn moment(&self) -> Option<Moment> {
        match self {
            Event::Board { moment, .. }
            | Event::Phase { moment, .. }
            | Event::Collected { moment, .. }
            | Event::Note { moment, .. }
            | Event::Barrier(BarrierEvent { moment, .. })
            | Event::Send(MessageEvent { moment, .. })
            | Event::Receive(MessageEvent { moment, .. }) => Some(*moment),
            _ => None,
        }
    }

    pub fn generation(&self) -> Option<u64> {
        match self {
            Event::Computed { generation, .. } => Some(*generation),
            _ => Some(self.moment()?.generation),
        }
    }
}
