//! Runs an engine beside the simple reference code, and compares their boards in every generation.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use hdrhistogram::Histogram;

use super::report::{Latency, StressReport};
use super::soups::Soups;
use crate::format::Snapshot;
use crate::format::checkpoint::StressProgress;
use crate::host::console::{Failure, progress};
use crate::host::usage;
use crate::life::{Grid, Named, step};
use crate::runs::session::{Completion, Session};
use crate::simulator::engine::{Board, Simulation};
use crate::words::plural;

const AN_HOUR_NS: u64 = 3_600_000_000_000;

pub(crate) struct Checker {
    pub life: Simulation,
    /// The latest board on which the engine and the reference agree.
    good: Grid,
    /// The generation of the board `good`.
    pub generation: u64,
    /// The last generation that the engine has been told to run.
    pub ordered_until: u64,
    unchecked: VecDeque<Grid>,
    /// The counts from earlier runs of this job.
    earlier: StressProgress,
    checked: u64,
    mismatches: u64,
    /// `None` for a board that the user gave, which is never replaced.
    soups: Option<Soups>,
    latencies: Histogram<u64>,
}

impl Checker {
    /// `life` must be the simulation that was started with `session`, before any generation has run.
    pub fn new(life: Simulation, session: &Session) -> Checker {
        Checker {
            generation: life.generation(),
            ordered_until: life.generation(),
            unchecked: VecDeque::new(),
            good: life.grid(),
            life,
            earlier: session.stress,
            checked: 0,
            mismatches: 0,
            soups: soups(session),
            latencies: Histogram::new_with_bounds(1, AN_HOUR_NS, 2).expect("the bounds are valid"),
        }
    }

    /// Checks generations until the session reaches its goal, or must stop.
    pub fn run(&mut self, session: &mut Session) -> Result<Completion, Failure> {
        while self.has_unchecked() || !session.has_reached_goal(self.generation) {
            if !self.has_unchecked() && session.must_stop() {
                return Ok(Completion::CutShort);
            }
            self.check_a_generation(session.goal.last)
                .map_err(Failure::Run)?;
            session.stress = self.progress(session.elapsed());
            session.reached(self.generation, || Board::Cells(self.good.clone()));
        }
        Ok(Completion::Complete)
    }

    /// Returns `true` if the engine has made boards that are still to be checked.
    fn has_unchecked(&self) -> bool {
        !self.unchecked.is_empty()
    }

    /// Checks the next board, and runs the engine first if needed, but never past generation `last`.
    fn check_a_generation(&mut self, last: u64) -> Result<(), String> {
        self.reseed_if_settled()?;
        if !self.has_unchecked() {
            self.order_more(last)?;
        }
        let board = self.unchecked.pop_front().expect("an order makes a board");
        let generation = self.generation + 1;
        let right = step::next_board(&self.good, &self.life.world(), generation);
        if board != right {
            self.mismatches += 1;
            return Err(describe_mismatch(&board, &right, generation));
        }
        self.good = right;
        self.generation = generation;
        self.checked += 1;
        Ok(())
    }

    fn order_more(&mut self, last: u64) -> Result<(), String> {
        let most = self.life.order_length().first.min(last - self.generation);
        let most = self.before_reseeding(most);
        self.ordered_until = self.generation + most;
        let began = Instant::now();
        let boards = self.life.advance_showing_each(most);
        let took_ns = began.elapsed().as_nanos() as u64;
        self.unchecked = boards.map_err(|error| error.to_string())?.into();
        let count = self.unchecked.len() as u64;
        self.latencies.saturating_record_n(took_ns / count, count);
        Ok(())
    }

    /// Returns how many of the next `most` generations can run before the soup must be replaced. The
    /// reference computes the answer, so that a seed gives the same soups on every engine.
    fn before_reseeding(&self, most: u64) -> u64 {
        let Some(soups) = self.soups.as_ref().filter(|_| most > 1) else {
            return most;
        };
        let mut soups = soups.clone();
        let mut board = self.good.clone();
        for count in 1..most {
            let generation = self.generation + count;
            board = step::next_board(&board, &self.life.world(), generation);
            if soups.replacement_for(&board, generation).is_some() {
                return count;
            }
        }
        most
    }

    fn reseed_if_settled(&mut self) -> Result<(), String> {
        if let Some(soups) = &mut self.soups
            && let Some(soup) = soups.replacement_for(&self.good, self.generation)
        {
            self.life
                .load(soup.clone())
                .map_err(|error| error.to_string())?;
            self.good = soup;
        }
        Ok(())
    }

    pub fn last_good_board(&self) -> Snapshot {
        Snapshot::of(self.good.clone(), &self.life.world(), self.generation)
    }

    /// Returns the counts of the whole job. `elapsed` is the time of this run.
    pub fn progress(&self, elapsed: Duration) -> StressProgress {
        let soups = self.soups.as_ref();
        StressProgress {
            checked: self.earlier.checked.saturating_add(self.checked),
            messages: self
                .earlier
                .messages
                .saturating_add(self.life.messages().unwrap_or(0)),
            seconds: self.earlier.seconds + elapsed.as_secs_f64(),
            reseeds: soups.map_or(0, |soups| soups.reseeds),
            reseeded_at: soups.map_or(0, |soups| soups.reseeded_at),
        }
    }

    pub fn report(&self, progress: StressProgress) -> StressReport {
        let threads = plural(self.life.threads() as u64, "thread");
        StressReport {
            generations: progress.checked,
            mismatches: self.mismatches,
            reseeds: progress.reseeds,
            seconds: progress.seconds,
            generations_per_second: progress.checked as f64 / progress.seconds,
            messages: progress.messages,
            latency_ns: Latency::of(&self.latencies),
            context_switches: usage::context_switches(),
            peak_rss_bytes: usage::peak_rss_bytes(),
            seed: self.life.world().seed(),
            engine: format!("{}, {threads}, {}", self.life.engine(), self.good.size()),
        }
    }
}

fn soups(session: &Session) -> Option<Soups> {
    let world = &session.setup.world;
    let mut soups = Soups::new(session.soup?, world.seed());
    if let Some(origin) = &session.origin {
        soups.catch_up(
            origin,
            session.stress,
            world,
            session.goal.from,
            progress::replay,
        );
    }
    Some(soups)
}

fn describe_mismatch(board: &Grid, right: &Grid, generation: u64) -> String {
    let at = board.differences(right).next().expect("they differ");
    format!(
        "generation {generation} differs from the reference in {}: cell {at} is {}, and should be \
         {}",
        plural(board.differences(right).count() as u64, "cell"),
        board.at(at).name(),
        right.at(at).name()
    )
}
