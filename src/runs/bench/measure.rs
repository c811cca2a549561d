//! Times the engines. They take turns, so that a busy moment on the machine slows them all alike.

use std::time::{Duration, Instant};

use super::BenchRow;
use crate::host::usage;
use crate::life::{Grid, Named, World, step};
use crate::simulator::engine::{Engine, Job, Setup, Simulation};
use crate::simulator::runtime::{Error, ErrorKind};

const CHECKED_GENERATIONS: u64 = 8;

pub(crate) struct Benchmark {
    pub board: Grid,
    pub world: World,
    pub rounds: usize,
    /// The rough length of a turn. It is ignored if `generations` is given.
    pub duration: Duration,
    pub generations: Option<u64>,
    /// If the user gave worker counts, even a small board uses all the workers.
    pub workers_were_asked_for: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct BenchCase {
    pub engine: Engine,
    /// `None` for an engine that has no workers.
    pub workers: Option<usize>,
}

/// The measurements of one case's turns so far.
struct Timings {
    setup: Setup,
    threads: usize,
    /// The number of generations in each turn.
    generations: u64,
    rates: Vec<f64>,
    /// The context switches of all turns. `None` where the OS does not report them.
    switches: Option<u64>,
}

impl Benchmark {
    /// Times all the cases, and returns a row for each case.
    pub fn run(&self, cases: &[BenchCase]) -> Result<Vec<BenchRow>, Error> {
        let right = step::later_board(&self.board, &self.world, 0, CHECKED_GENERATIONS);
        let prepared = cases.iter().map(|&case| self.prepare(case, &right));
        let mut all: Vec<Option<Timings>> = prepared.collect::<Result<_, _>>()?;
        for _ in 0..self.rounds {
            for timings in all.iter_mut().flatten() {
                self.take_turn(timings)?;
            }
        }

        let is_sequential = |timings: &&Timings| timings.setup.engine == Engine::Sequential;
        let sequential = all.iter().flatten().find(is_sequential);
        let baseline = sequential.map(|timings| median(&timings.rates));
        let mut rows = Vec::new();
        for (&case, timings) in cases.iter().zip(&all) {
            rows.push(self.row(case, timings.as_ref(), baseline));
        }
        for same_engine in rows.chunk_by_mut(|a, b| a.engine == b.engine) {
            add_speed_ups(same_engine);
        }
        Ok(rows)
    }

    /// Checks that an engine gives the board `right`, and finds how many generations fill a turn.
    /// Returns `None` if the engine cannot run this board.
    fn prepare(&self, case: BenchCase, right: &Grid) -> Result<Option<Timings>, Error> {
        let engine = case.engine;
        if engine.check(Job::new(&self.board, &self.world)).is_err() {
            return Ok(None);
        }
        let mut setup = Setup::new(engine, self.world);
        setup.workers = case.workers.unwrap_or(1);
        setup.least_share = self.workers_were_asked_for.then_some(1);
        let mut life = Simulation::start(self.board.clone(), 0, &setup)?;
        let took = timed(&mut life, CHECKED_GENERATIONS)?;
        if let Some(at) = life.grid().differences(right).next() {
            let problem = format!("{engine} differs from the reference at {at}");
            let message = format!("{problem}; `threadlife stress` shows more");
            return Err(Error::new(ErrorKind::Protocol, message));
        }
        let generations = match self.generations {
            Some(fixed) => fixed,
            None => self.calibrate(&mut life, took)?,
        };
        Ok(Some(Timings {
            setup,
            threads: life.threads(),
            generations,
            rates: Vec::new(),
            switches: Some(0),
        }))
    }

    /// Returns the number of generations that fill a turn. `took` is the time of `CHECKED_GENERATIONS`.
    fn calibrate(&self, life: &mut Simulation, mut took: Duration) -> Result<u64, Error> {
        let mut generations = CHECKED_GENERATIONS;
        while took < self.duration / 10 {
            generations *= 2;
            took = timed(life, generations)?;
        }
        let filling = generations as f64 * self.duration.div_duration_f64(took);
        Ok((filling as u64).max(1))
    }

    /// Times one turn. Each turn starts the engine afresh, since the threads of two engines together
    /// could pass the OS's limit.
    fn take_turn(&self, timings: &mut Timings) -> Result<(), Error> {
        let mut life = Simulation::start(self.board.clone(), 0, &timings.setup)?;
        // The first generation is not timed, since some threads may still be starting.
        life.advance(1)?;
        let before = usage::context_switches();
        let took = timed(&mut life, timings.generations)?;
        let after = usage::context_switches();
        let add_switches = |so_far| Some(so_far + after?.saturating_sub(before?));
        timings.switches = timings.switches.and_then(add_switches);
        timings
            .rates
            .push(timings.generations as f64 / took.as_secs_f64());
        Ok(())
    }

    fn row(&self, case: BenchCase, timings: Option<&Timings>, baseline: Option<f64>) -> BenchRow {
        let mut row = BenchRow {
            size: self.board.size().to_string(),
            engine: case.engine.name(),
            workers: case.workers,
            ..BenchRow::default()
        };
        let Some(timings) = timings else {
            let limit = case.engine.most_cells();
            row.past_limit_of_cells = (self.board.size().cells() > limit).then_some(limit);
            return row;
        };
        let rate = median(&timings.rates);
        let generations = timings.generations as f64 * self.rounds as f64;
        row.threads = Some(timings.threads);
        row.generations_per_second = Some(rate);
        row.slowest = timings.rates.iter().copied().reduce(f64::min);
        row.fastest = timings.rates.iter().copied().reduce(f64::max);
        row.ratio_to_sequential = baseline.map(|baseline| rate / baseline);
        row.context_switches_per_generation = timings.switches.map(|all| all as f64 / generations);
        row
    }
}

fn add_speed_ups(rows: &mut [BenchRow]) {
    let single = rows.iter().find(|row| row.workers == Some(1));
    if let Some(single) = single.and_then(|row| row.generations_per_second)
        && rows.len() > 1
    {
        rows.iter_mut().for_each(|row| row.compare_with(single));
    }
}

fn timed(life: &mut Simulation, generations: u64) -> Result<Duration, Error> {
    let began = Instant::now();
    life.advance(generations)?;
    Ok(began.elapsed().max(Duration::from_nanos(1)))
}

fn median(rates: &[f64]) -> f64 {
    let mut rates = rates.to_vec();
    rates.sort_by(f64::total_cmp);
    f64::midpoint(rates[(rates.len() - 1) / 2], rates[rates.len() / 2])
}

#[test]
fn the_median_is_the_middle_or_halfway_between_the_middle_two() {
    assert_eq!(median(&[9.0, 1.0, 2.0]), 2.0);
    assert_eq!(median(&[9.0, 1.0, 2.0, 4.0]), 3.0);
}
