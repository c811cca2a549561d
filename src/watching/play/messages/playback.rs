//! Recorded events, and each cell's progress after the events revealed so far.

use std::collections::VecDeque;

use crate::life::{Grid, Position, Size, State, Tally};
use crate::simulator::observe::{Actor, AnyMessage, Event, MessageEvent};
use crate::simulator::protocol::{Message, Phase};
use crate::watching::play::runner::Stepped;

/// The recording of a single generation or, on `barrier-free`, of the several generations of a `Run`
/// order.
pub(in crate::watching::play) struct Playback {
    events: Vec<Event>,
    revealed: usize,
    size: Size,
    cells: Vec<CellProgress>,
    /// The current phase, or `None` on `barrier-free`, which has no phases.
    pub phase: Option<Phase>,
    pub arrivals: Arrivals,
    /// The boards that the events lead to, and that the game has not taken yet.
    results: VecDeque<Stepped>,
    /// The number of cells that have not yet finished the generation of the first board in `results`.
    stragglers: usize,
}

#[derive(Clone, Copy)]
pub(in crate::watching::play) struct CellProgress {
    pub stage: CellStage,
    pub state: State,
    /// The generation that the cell is working on, or has just finished.
    pub generation: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::watching::play) enum CellStage {
    NotTold,
    Waiting,
    Counted(Tally),
    /// The cell has committed or, on `barrier-free`, has finished its whole `Run` order.
    Finished,
}

/// The cells that have reached the barrier. A cell arrives when it sends its answer to the
/// coordinator.
#[derive(Default)]
pub(in crate::watching::play) struct Arrivals {
    pub count: usize,
    pub latest: Option<Actor>,
    pub is_open: bool,
}

impl CellProgress {
    pub fn not_told(state: State, generation: u64) -> CellProgress {
        CellProgress {
            stage: CellStage::NotTold,
            state,
            generation,
        }
    }
}

impl Playback {
    /// Creates a playback of `events`, which start from `board`. `generation` is that board's number.
    pub fn new(board: &Grid, generation: u64, events: Vec<Event>, results: Vec<Stepped>) -> Self {
        let not_told = |&state| CellProgress::not_told(state, generation + 1);
        let has_phases = events
            .iter()
            .any(|event| matches!(event, Event::Phase { .. }));
        Playback {
            events,
            revealed: 0,
            size: board.size(),
            cells: board.cells().iter().map(not_told).collect(),
            phase: has_phases.then_some(Phase::Count),
            arrivals: Arrivals::default(),
            results: results.into(),
            stragglers: board.size().cells(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.revealed == self.events.len()
    }

    pub(in crate::watching::play) fn past(&self) -> &[Event] {
        &self.events[..self.revealed]
    }

    pub(in crate::watching::play) fn future(&self) -> &[Event] {
        &self.events[self.revealed..]
    }

    pub(in crate::watching::play) fn cell(&self, at: Position) -> CellProgress {
        self.cells[self.size.index(at)]
    }

    /// Returns the lowest and the highest generation that any cell is in.
    pub(in crate::watching::play) fn spread(&self) -> (u64, u64) {
        let generations = self.cells.iter().map(|cell| cell.generation);
        (
            generations.clone().min().unwrap_or(0),
            generations.max().unwrap_or(0),
        )
    }

    /// Returns every cell's tally, or `None` unless all cells have counted and no cell has committed.
    pub fn tallies(&self) -> Option<Vec<Tally>> {
        let tally = |cell: &CellProgress| match cell.stage {
            CellStage::Counted(tally) => Some(tally),
            _ => None,
        };
        self.cells.iter().map(tally).collect()
    }

    /// Reveals the next event. Returns the new board if that event completes a generation.
    pub(in crate::watching::play) fn reveal(&mut self) -> Option<Stepped> {
        let event = self.events.get(self.revealed)?;
        self.revealed += 1;
        match *event {
            Event::Phase { phase, .. } => {
                self.phase = Some(phase);
                self.arrivals = Arrivals::default();
            }
            Event::Send(send) => self.sent(send),
            Event::Receive(receive) => self.received(receive),
            Event::Barrier(opening) => {
                self.arrivals.latest = Some(opening.last);
                self.arrivals.is_open = true;
            }
            Event::Collected { .. } => {
                self.arrivals.is_open = true;
                return self.results.pop_front();
            }
            _ => {}
        }
        self.take_board_that_all_have_passed()
    }

    fn received(&mut self, receive: MessageEvent) {
        let Actor::Cell(at) = receive.to else { return };
        if let AnyMessage::Message(Message::Count { .. }) | AnyMessage::Run { .. } = receive.message
        {
            self.cells[self.size.index(at)].stage = CellStage::Waiting;
        }
    }

    fn sent(&mut self, send: MessageEvent) {
        let Actor::Cell(at) = send.from else { return };
        let cell = &mut self.cells[self.size.index(at)];
        let left = std::mem::replace(&mut cell.generation, send.moment.generation);
        if left < cell.generation && self.results.front().is_some_and(|it| it.generation == left) {
            self.stragglers -= 1;
        }
        match send.message {
            AnyMessage::Message(Message::State { state, .. }) => cell.state = state,
            AnyMessage::Message(Message::Counted { tally }) => {
                cell.stage = CellStage::Counted(tally)
            }
            AnyMessage::Message(Message::Committed { verdict }) => {
                cell.stage = CellStage::Finished;
                cell.state = verdict.state;
            }
            AnyMessage::Done { state } => {
                cell.stage = CellStage::Finished;
                cell.state = state;
            }
            _ => {}
        }
        if send.to == Actor::Coordinator {
            self.arrivals.count += 1;
            self.arrivals.latest = Some(send.from);
        }
    }

    /// Returns the next board once every cell has begun a later generation. Without barriers, no other
    /// event marks the end of a generation.
    fn take_board_that_all_have_passed(&mut self) -> Option<Stepped> {
        if self.stragglers > 0 {
            return None;
        }
        let passed = self.results.pop_front()?;
        let is_behind = |cell: &&CellProgress| cell.generation <= passed.generation + 1;
        self.stragglers = self.cells.iter().filter(is_behind).count();
        Some(passed)
    }
}

/// Returns `true` if `event` is a send or a receive by the cell at `at`.
pub(in crate::watching::play) fn is_message_of(event: &Event, at: Position) -> bool {
    match event {
        Event::Send(send) => send.from == Actor::Cell(at),
        Event::Receive(receive) => receive.to == Actor::Cell(at),
        _ => false,
    }
}
