//! The game as the player sees it: the board, whether it runs, and what the engine should do next.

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

/// Generations a second. Beyond the last is as fast as the engine goes.
const SPEEDS: [u32; 7] = [1, 2, 5, 10, 20, 50, 100];
const POPULATIONS_KEPT: usize = 64;

/// How far one key steps.
#[derive(Clone, Copy)]
pub(super) enum Stride {
    Generation,
    Phase,
    /// To the next message of the cell at the cursor.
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
    /// What each cell received, while a generation stands between its two phases.
    pub tallies: Option<Vec<Tally>>,
    /// The populations of the latest boards, with this board's last.
    pub populations: VecDeque<u64>,
    pub messages: MessageView,
    /// One line for the player, until the next key.
    pub message: String,
    /// Offered when saving.
    pub file_name: String,
    /// Where quitting saves. Every edit must suit its format.
    pub output: Option<BoardFile>,
    /// Whether that file holds something that this game has neither loaded nor saved.
    pub output_is_foreign: bool,
    /// What `origin` was when the board was last loaded or saved.
    pub(super) saved_origin: Grid,
    /// Whether `origin` is a pattern, on a board that we chose.
    pub has_chosen_edges: bool,
    /// The first generation with life on the border.
    pub(super) met_edge_at: Option<u64>,
    pub(super) history: History,
    /// The density of a random fill.
    pub density: Chance,
    /// What a reset goes back to.
    pub(super) origin: Snapshot,
    pub(super) fills: u64,
    speed: usize,
    pub(super) next_step: Instant,
    /// Steps asked for by key and not yet sent.
    pub(super) queued: VecDeque<Stride>,
    /// Whether the engine has yet to be given `board`.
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

    /// `None` is no limit.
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

    /// Whether each cell has a digit or a sign, which needs a character of its own.
    pub(super) fn marks_cells(&self) -> bool {
        self.tallies.is_some() || self.messages.is_open
    }

    /// The state that the commit will give a cell, from the tally that it received.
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

    /// After a loop there is more to see. After the other endings there are only messages.
    pub(super) fn can_go_on(&self) -> bool {
        self.messages.is_open || matches!(self.ending, None | Some(Ending::Loop { .. }))
    }

    /// When the next step is due, if nothing else comes first.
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
            // The step itself is taken when the recording has come.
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
            // The answer is about a board that has since been replaced.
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

    /// Makes the board of the next generation the game's own.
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
            // The messages are worth watching even on a board that repeats, so it runs on.
            self.message = format!("The board has reached its end: {ending}.");
        } else {
            self.is_running = false;
            self.queued.clear();
        }
    }
}
