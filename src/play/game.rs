//! The game as the player sees it: the board, whether it runs, and what the engine should do next.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::runner::{Outcome, Reply, Request, Stride};

use crate::engine::{Engine, Job, Setup};
use crate::format::Pattern;
use crate::format::Snapshot;
use crate::life::chance::{Chance, DEFAULT_DENSITY, Purpose, hash, soup};
use crate::life::{Ending, Grid, Position, Size, State, Tally, World};
use crate::runtime::Error;

/// Generations a second. Beyond the last is as fast as the engine goes.
const SPEEDS: [u32; 7] = [1, 2, 5, 10, 20, 50, 100];
const POPULATIONS_KEPT: usize = 64;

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
    /// Of the latest boards, with this one last.
    pub populations: VecDeque<u64>,
    /// One line for the player, until the next key.
    pub message: String,
    /// Offered when saving.
    pub file_name: String,
    /// Of a random fill.
    pub density: Chance,
    /// What a reset goes back to.
    origin: Snapshot,
    fills: u64,
    speed: usize,
    next_step: Instant,
    /// Steps asked for by key and not yet sent.
    queued: VecDeque<Stride>,
    /// Whether the engine has yet to be given `board`.
    is_edited: bool,
    is_waiting: bool,
}

impl Game {
    pub fn new(board: Grid, generation: u64, setup: &Setup) -> Game {
        Game {
            populations: VecDeque::from([board.population() as u64]),
            origin: Snapshot::of(board.clone(), &setup.world, generation),
            board,
            generation,
            world: setup.world,
            engine: setup.engine,
            threads: 0,
            file_name: "board.txt".to_owned(),
            is_running: false,
            ending: None,
            tallies: None,
            message: String::new(),
            density: Chance::new(DEFAULT_DENSITY).expect("the default is a probability"),
            fills: 0,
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

    /// `None` is no limit.
    pub fn speed(&self) -> Option<u32> {
        SPEEDS.get(self.speed).copied()
    }

    pub fn change_speed(&mut self, by: isize) {
        self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len());
        self.next_step = self.next_step.min(Instant::now() + self.interval());
    }

    fn interval(&self) -> Duration {
        self.speed()
            .map_or(Duration::ZERO, |speed| Duration::from_secs(1) / speed)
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
        self.is_running = !self.is_running && self.can_go_on();
    }

    pub(super) fn step(&mut self, stride: Stride) {
        self.is_running = false;
        if self.can_go_on() {
            self.queued.push_back(stride);
        }
    }

    /// After a loop there is more to see. After the other endings there is not.
    fn can_go_on(&self) -> bool {
        matches!(self.ending, None | Some(Ending::Loop { .. }))
    }

    /// When the next generation is due, if nothing else comes first.
    pub fn next_step_time(&self) -> Option<Instant> {
        (self.is_running && !self.is_waiting).then_some(self.next_step)
    }

    pub(super) fn next_request(&mut self, now: Instant) -> Option<Request> {
        let is_due = self.next_step_time().is_some_and(|time| time <= now);
        if self.is_waiting || (!is_due && self.queued.is_empty()) {
            return None;
        }
        let stride = match self.queued.pop_front() {
            Some(Stride::Phase) if self.tallies.is_none() => Stride::Phase,
            _ => Stride::Generation,
        };
        let edited = self.is_edited.then(|| self.snapshot());
        self.is_edited = false;
        self.is_waiting = true;
        self.next_step = now + self.interval();
        Some(Request { edited, stride })
    }

    pub(super) fn take(&mut self, reply: Reply) -> Result<(), Error> {
        self.is_waiting = false;
        match reply? {
            // The answer is about a board that has since been replaced.
            _ if self.is_edited => {}
            Outcome::Counted(None) => {
                self.message = format!(
                    "The {} engine has no phases; actors and pool have.",
                    self.engine
                )
            }
            Outcome::Counted(tallies) => self.tallies = tallies,
            Outcome::Stepped {
                board,
                generation,
                ending,
                threads,
            } => {
                if self.populations.len() == POPULATIONS_KEPT {
                    self.populations.pop_front();
                }
                self.populations.push_back(board.population() as u64);
                self.board = board;
                self.generation = generation;
                self.threads = threads;
                self.tallies = None;
                if ending.is_some() {
                    self.ending = ending;
                    self.is_running = false;
                    self.queued.clear();
                }
            }
        }
        Ok(())
    }
}

/// Edits. Each makes the board as it then stands the new generation 0.
impl Game {
    pub fn reset(&mut self) {
        self.board = self.origin.grid.clone();
        self.generation = self.origin.generation;
        self.is_edited = true;
        self.is_running = false;
        self.ending = None;
        self.tallies = None;
        self.populations = VecDeque::from([self.board.population() as u64]);
        self.queued.clear();
    }

    fn replace(&mut self, board: Grid) {
        match self.engine.check(Job::new(&board, &self.world)) {
            Ok(()) => {
                self.origin = Snapshot::of(board, &self.world, 0);
                self.reset();
            }
            Err(error) => self.message = format!("Not done: {error}."),
        }
    }

    pub fn paint(&mut self, cells: impl IntoIterator<Item = Position>, state: State) {
        if self.is_running {
            self.message = "Pause with Space before you edit.".to_owned();
            return;
        }
        let mut board = self.board.clone();
        cells.into_iter().for_each(|at| board.set(at, state));
        self.replace(board);
    }

    pub fn clear(&mut self) {
        self.replace(Grid::dead(self.board.size()));
    }

    pub fn fill(&mut self) {
        self.fills += 1;
        let seed = hash(
            self.world.laws.mutation.seed,
            Purpose::NextSoup,
            self.fills,
            0,
        );
        self.replace(soup(self.board.size(), self.density, seed));
    }

    /// Puts a pattern around `centre`, or as near as it fits. A board that is too small grows.
    pub fn stamp(&mut self, pattern: &Pattern, centre: Position) {
        let cells = pattern.cells();
        let old = self.board.size();
        let roomy = pattern.drawing().size();
        let side = |old: usize, needed: usize, roomy: usize| if old < needed { roomy } else { old };
        let size = Size::new(
            side(old.width, cells.width(), roomy.width),
            side(old.height, cells.height(), roomy.height),
        );
        if let Err(error) = Grid::check_size(size) {
            self.message = format!("Not done: {error}.");
            return;
        }
        let first = |centre: usize, old: usize, new: usize, length: usize| {
            (if new > old { new / 2 } else { centre })
                .saturating_sub(length / 2)
                .min(new - length)
        };
        let top = first(centre.row, old.height, size.height, cells.height());
        let left = first(centre.column, old.width, size.width, cells.width());
        let mut board = Grid::from_fn(size, |at| {
            if old.contains(at) {
                self.board.at(at)
            } else {
                State::Dead
            }
        });
        for at in cells.size().positions() {
            board[(top + at.row, left + at.column)] = cells.at(at);
        }
        if size != old {
            self.message = format!("The board grew to {size} to hold {}.", pattern.name());
        }
        self.replace(board);
    }
}
