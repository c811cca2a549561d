//! The state of the game: the board, running or paused, and the next task for the engine.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::history::History;
use super::messages::MessageView;
use super::runner::{EngineReply, EngineTask, Request, StepResult, Stepped};
use crate::format::Snapshot;
use crate::host::BoardFile;
use crate::life::chance::{Chance, DEFAULT_DENSITY};
use crate::life::{Ending, Grid, Position, State, Tally, World};
use crate::simulator::engine::{Engine, Setup};
use crate::simulator::runtime::Error;

/// The speeds, in generations per second. An index past the last entry means no speed limit.
const SPEEDS: [u32; 7] = [1, 2, 5, 10, 20, 50, 100];
const POPULATIONS_KEPT: usize = 64;

/// The distance that a step key advances the game.
#[derive(Clone, Copy)]
pub(super) enum Stride {
    Generation,
    Phase,
    /// Up to the next message that the cell at the cursor sends or receives.
    Message,
}

pub(crate) struct Game {
    pub board: Grid,
    pub generation: u64,
    pub world: World,
    pub engine: Engine,
    pub threads: usize,
    pub is_running: bool,
    pub ending: Option<Ending>,
    /// Each cell's tally, while the game is paused between the count phase and the commit phase.
    pub tallies: Option<Vec<Tally>>,
    /// The populations of the latest boards. The last entry is for the current board.
    pub populations: VecDeque<u64>,
    pub messages: MessageView,
    /// A line of text for the player, shown until the next key press.
    pub message: String,
    /// The default file name in the save dialog.
    pub file_name: String,
    /// The `-o` file, which is saved on quitting. An edit is refused if this file's format cannot hold
    /// the edited board.
    pub output: Option<BoardFile>,
    /// `true` if the `output` file has contents that this game has neither loaded nor saved.
    pub output_is_foreign: bool,
    /// The grid of `origin` at the time when the board was last loaded or saved.
    pub(super) saved_origin: Grid,
    /// `true` if `origin` is a pattern on a board whose size the program chose, rather than the
    /// player.
    pub has_chosen_edges: bool,
    /// The first generation with a live cell on the border. Only recorded if `has_chosen_edges`.
    pub(super) met_edge_at: Option<u64>,
    pub(super) history: History,
    /// The density of a random fill.
    pub density: Chance,
    /// The board that a reset restores.
    pub(super) origin: Snapshot,
    pub(super) fills: u64,
    speed: usize,
    pub(super) next_step: Instant,
    /// Steps that the player has asked for with keys, and that have not been taken yet.
    pub(super) queued: VecDeque<Stride>,
    /// `true` if `board` must still be sent to the engine.
    pub(super) is_edited: bool,
    is_waiting: bool,
}

impl Game {
    pub fn new(board: Grid, generation: u64, setup: &Setup) -> Game {
        Game {
            populations: VecDeque::from([board.population() as u64]),
            origin: Snapshot::of(board.clone(), &setup.world, generation),
            saved_origin: board.clone(),
            board,
            generation,
            world: setup.world,
            engine: setup.engine,
            threads: 0,
            file_name: "board.txt".to_owned(),
            is_running: false,
            ending: None,
            tallies: None,
            messages: MessageView::new(),
            message: String::new(),
            density: DEFAULT_DENSITY,
            fills: 0,
            output: None,
            output_is_foreign: false,
            has_chosen_edges: false,
            met_edge_at: None,
            history: History::default(),
            speed: 3,
            next_step: Instant::now(),
            queued: VecDeque::new(),
            is_edited: true,
            is_waiting: false,
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(self.board.clone(), &self.world, self.generation)
    }

    pub fn has_unsaved_drawing(&self) -> bool {
        self.origin.grid != self.saved_origin && self.origin.grid.population() > 0
    }

    /// Returns the speed in generations per second, or `None` for no limit.
    pub fn speed(&self) -> Option<u32> {
        SPEEDS.get(self.speed).copied()
    }

    pub fn change_speed(&mut self, by: isize) {
        if self.messages.is_open {
            return self.messages.change_speed(by);
        }
        self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len());
        self.next_step = self.next_step.min(Instant::now() + self.interval());
    }

    pub(super) fn interval(&self) -> Duration {
        self.speed()
            .map_or(Duration::ZERO, |speed| Duration::from_secs(1) / speed)
    }

    /// Returns `true` if cells show a digit or a sign, so that each cell needs at least a whole
    /// character.
    pub(super) fn marks_cells(&self) -> bool {
        self.tallies.is_some() || self.messages.is_open
    }

    /// Returns the state that the commit phase will give the cell at `at`, given the cell's `tally`.
    pub fn fate(&self, at: Position, tally: Tally) -> State {
        let laws = self.world.laws;
        let by_rule = laws.by_rule(self.board.at(at), tally);
        let cell = self.board.size().index(at);
        let generation = self.generation.saturating_add(1);
        laws.overrule(by_rule, cell, generation).state
    }

    pub fn start_or_pause(&mut self) {
        self.queued.clear();
        self.messages.start_the_clock();
        self.is_running = !self.is_running && self.can_go_on();
    }

    pub(super) fn step(&mut self, stride: Stride) {
        self.is_running = false;
        if self.can_go_on() {
            self.queued.push_back(stride);
        }
    }

    /// Returns `true` if another step would show something new. A board that loops keeps changing.
    /// After any other ending, only the message view has more to show.
    pub(super) fn can_go_on(&self) -> bool {
        self.messages.is_open || matches!(self.ending, None | Some(Ending::Loop { .. }))
    }

    /// Returns the time when the next step is due. Returns `None` if the game is paused with no step
    /// queued, or is waiting for the engine.
    pub fn next_step_time(&self) -> Option<Instant> {
        if self.is_waiting {
            return None;
        }
        match self.queued.is_empty() {
            true => self.is_running.then_some(self.next_step),
            false => Some(Instant::now()),
        }
    }

    pub(super) fn is_due(&self, now: Instant) -> bool {
        self.is_running && self.next_step <= now
    }

    pub(super) fn next_request(&mut self, now: Instant) -> Option<Request> {
        let is_wanted = self.is_due(now) || !self.queued.is_empty();
        if !is_wanted || self.is_waiting || self.messages.has_events_to_reveal() {
            return None;
        }
        let task = self.next_task(now);
        let edited = self.is_edited.then(|| self.snapshot());
        self.is_edited = false;
        self.is_waiting = true;
        Some(Request { edited, task })
    }

    fn next_task(&mut self, now: Instant) -> EngineTask {
        if self.messages.needs_events() {
            // The step stays queued. `reveal` takes the step once the recording has arrived.
            return EngineTask::Record;
        }
        self.next_step = now + self.interval();
        match self.queued.pop_front() {
            Some(Stride::Phase) if self.tallies.is_none() => EngineTask::Count,
            _ => EngineTask::Step,
        }
    }

    pub(super) fn take(&mut self, reply: EngineReply) -> Result<(), Error> {
        self.is_waiting = false;
        self.messages.playback = None;
        match reply? {
            // The player has edited the board since the request, so this reply is out of date.
            _ if self.is_edited => {}
            StepResult::Counted(None) => self.say_there_are_no_phases(),
            StepResult::Counted(tallies) => {
                self.tallies = tallies.filter(|_| !self.messages.is_open)
            }
            StepResult::Stepped(stepped) => self.accept(stepped),
            StepResult::Recorded(recording) => self.take_recording(recording),
        }
        Ok(())
    }

    pub(super) fn say_there_are_no_phases(&mut self) {
        let engine = self.engine;
        self.message = format!("The {engine} engine has no phases; actors and pool have.");
    }

    /// Makes the engine's result the current board.
    pub(super) fn accept(&mut self, stepped: Stepped) {
        let Stepped {
            board,
            generation,
            ending,
            threads,
        } = stepped;
        if self.populations.len() == POPULATIONS_KEPT {
            self.populations.pop_front();
        }
        self.populations.push_back(board.population() as u64);
        if self.has_chosen_edges && board.has_life_on_border() {
            self.met_edge_at.get_or_insert(generation);
        }
        self.board = board;
        self.generation = generation;
        self.threads = threads;
        self.tallies = None;
        let Some(ending) = ending else { return };
        self.ending = Some(ending);
        if self.messages.is_open {
            // The messages are worth watching even on a board that repeats, so the game keeps running.
            self.message = format!("The board has reached its end: {ending}.");
        } else {
            self.is_running = false;
            self.queued.clear();
        }
    }
}
