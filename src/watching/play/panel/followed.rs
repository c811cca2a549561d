//! The knowledge of the cell at the cursor, worked out from the events revealed so far.

use crate::life::{Direction, Position, State, Tally, Verdict};
use crate::simulator::observe::{AnyMessage, Event, MessageEvent};
use crate::simulator::protocol::Message;
use crate::watching::play::game::Game;
use crate::watching::play::messages::{CellProgress, is_message_of};

pub(super) struct FollowedCell<'a> {
    pub at: Position,
    pub progress: CellProgress,
    /// The directions in which the cell has a neighbour.
    pub neighbours: Vec<Direction>,
    /// The neighbours' states that the cell has received for its current generation.
    pub heard: Vec<HeardState>,
    /// The cell's sends and receives, and the barrier events, oldest first.
    pub story: Vec<StoryEntry<'a>>,
    /// The cell's state at the start of its current generation.
    was: State,
}

pub(super) struct HeardState {
    pub direction: Direction,
    pub state: State,
    pub is_early: bool,
}

pub(super) struct StoryEntry<'a> {
    pub event: &'a Event,
    /// `true` if the event is a `State` that arrived before the cell had begun that generation.
    pub is_early: bool,
}

impl Game {
    pub(in crate::watching::play) fn progress_of(&self, at: Position) -> CellProgress {
        match &self.messages.playback {
            Some(playback) => playback.cell(at),
            None => CellProgress::not_told(self.board.at(at), self.generation.saturating_add(1)),
        }
    }
}

impl<'a> FollowedCell<'a> {
    pub fn new(game: &'a Game, at: Position) -> FollowedCell<'a> {
        let neighbours = game.board.size().neighbours(at, game.world.edges);
        let progress = game.progress_of(at);
        let mut cell = FollowedCell {
            at,
            progress,
            neighbours: neighbours.map(|(direction, _)| direction).collect(),
            heard: Vec::new(),
            story: Vec::new(),
            was: progress.state,
        };
        if let Some(playback) = &game.messages.playback {
            cell.read(playback.past());
        }
        cell
    }

    fn read(&mut self, events: &'a [Event]) {
        // The latest generation that the cell has begun.
        let mut begun = None;
        for event in events {
            let mut is_early = false;
            match event {
                Event::Barrier(_) => {}
                _ if !is_message_of(event, self.at) => continue,
                Event::Receive(receive) if is_state(receive) => {
                    is_early = Some(receive.moment.generation) > begun;
                    self.hear(receive, is_early);
                }
                Event::Receive(message) | Event::Send(message) => {
                    begun = Some(message.moment.generation);
                    self.note_own_state(message);
                }
                _ => {}
            }
            self.story.push(StoryEntry { event, is_early });
        }
    }

    fn hear(&mut self, receive: &MessageEvent, is_early: bool) {
        if let AnyMessage::Message(Message::State { direction, state }) = receive.message
            && receive.moment.generation == self.progress.generation
        {
            self.heard.push(HeardState {
                direction,
                state,
                is_early,
            });
        }
    }

    fn note_own_state(&mut self, own: &MessageEvent) {
        match own.message {
            AnyMessage::Message(Message::State { state, .. }) => self.was = state,
            AnyMessage::Message(Message::Committed { verdict }) => self.was = verdict.was,
            _ => {}
        }
    }

    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        self.heard.iter().for_each(|heard| tally.add(heard.state));
        tally
    }

    /// Returns the cell's verdict, or `None` until the cell has heard from every neighbour.
    pub fn verdict(&self, game: &Game) -> Option<Verdict> {
        if self.heard.len() < self.neighbours.len() {
            return None;
        }
        let laws = game.world.laws;
        let by_rule = laws.by_rule(self.was, self.tally());
        let number = game.board.size().index(self.at);
        Some(laws.overrule(by_rule, number, self.progress.generation))
    }
}

fn is_state(event: &MessageEvent) -> bool {
    matches!(event.message, AnyMessage::Message(Message::State { .. }))
}
