//! Timing the engines in turns, so that a busy moment on the machine hits them alike.

use std::time::{Duration, Instant};

use serde::Serialize;

use crate::cli::Failure;
use crate::cli::support::usage;
use crate::engine::Simulation;
use crate::engine::{Engine, Job, Setup};
use crate::life::{Grid, Named, World, step};

const CHECKED_GENERATIONS: u64 = 8;

/// One engine at one size. The measurements are `None` past its limit.
#[derive(Default, Serialize)]
pub(super) struct Row {
    pub size: String,
    pub engine: &'static str,
    /// As asked for; a small board uses fewer threads.
    pub workers: Option<usize>,
    pub threads: Option<usize>,
    pub generations_per_second: Option<f64>,
    pub slowest: Option<f64>,
    pub fastest: Option<f64>,
    pub ratio_to_sequential: Option<f64>,
    pub context_switches_per_generation: Option<f64>,
    pub past_limit_of_cells: Option<usize>,
}

pub(super) struct Contest {
    pub soup: Grid,
    pub world: World,
    pub rounds: usize,
    pub duration: Duration,
    pub generations: Option<u64>,
}

struct Entrant {
    /// Its place in the rows.
    row: usize,
    setup: Setup,
    /// For each turn.
    generations: u64,
    rates: Vec<f64>,
    switches: Option<u64>,
}

impl Contest {
    pub fn hold(&self, engines: &[(Engine, Option<usize>)], job: Job) -> Result<Vec<Row>, Failure> {
        let right = step::later_board(&self.soup, &self.world, 0, CHECKED_GENERATIONS);
        let (mut rows, mut entrants) = (Vec::new(), Vec::new());
        for &(engine, workers) in engines {
            let mut row = Row {
                size: job.size.to_string(),
                engine: engine.name(),
                workers,
                ..Row::default()
            };
            if engine.check(job).is_ok() {
                let setup = Setup {
                    workers: workers.unwrap_or(1),
                    ..Setup::new(engine, self.world)
                };
                let (threads, generations) = self.qualify(&setup, &right)?;
                row.threads = Some(threads);
                entrants.push(Entrant {
                    row: rows.len(),
                    setup,
                    generations,
                    rates: Vec::new(),
                    switches: Some(0),
                });
            } else {
                row.past_limit_of_cells = Some(engine.most_cells());
            }
            rows.push(row);
        }

        for _ in 0..self.rounds {
            entrants
                .iter_mut()
                .try_for_each(|entrant| self.take_turn(entrant))?;
        }
        let yardstick = entrants
            .iter()
            .find(|entrant| entrant.setup.engine == Engine::Sequential)
            .map(|it| median(&it.rates));
        for Entrant {
            row,
            rates,
            switches,
            generations,
            ..
        } in entrants
        {
            let (row, rate) = (&mut rows[row], median(&rates));
            row.generations_per_second = Some(rate);
            row.slowest = rates.iter().copied().reduce(f64::min);
            row.fastest = rates.iter().copied().reduce(f64::max);
            row.ratio_to_sequential = yardstick.map(|yardstick| rate / yardstick);
            row.context_switches_per_generation =
                switches.map(|all| all as f64 / generations as f64 / self.rounds as f64);
        }
        Ok(rows)
    }

    /// Checks that an engine is right. Gives its threads, and how many generations fill a turn.
    fn qualify(&self, setup: &Setup, right: &Grid) -> Result<(usize, u64), Failure> {
        let mut life = Simulation::start(self.soup.clone(), 0, setup)?;
        let mut trial = (CHECKED_GENERATIONS, timed(&mut life, CHECKED_GENERATIONS)?);
        if let Some(at) = life.grid().differences(right).next() {
            let engine = setup.engine;
            return Err(Failure::Run(format!(
                "{engine} differs from the reference at {at}; `threadlife stress` shows more"
            )));
        }
        while self.generations.is_none() && trial.1 < self.duration / 10 {
            trial = (2 * trial.0, timed(&mut life, 2 * trial.0)?);
        }
        let filling = (trial.0 as f64 * self.duration.div_duration_f64(trial.1)) as u64;
        Ok((life.threads(), self.generations.unwrap_or(filling.max(1))))
    }

    /// Only one engine's threads exist at a time, or two large boards would pass the OS's limit.
    fn take_turn(&self, entrant: &mut Entrant) -> Result<(), Failure> {
        let mut life = Simulation::start(self.soup.clone(), 0, &entrant.setup)?;
        // Untimed, so that every thread is up.
        life.advance(1)?;
        let before = usage::context_switches();
        let took = timed(&mut life, entrant.generations)?;
        let switches = usage::context_switches()
            .zip(before)
            .map(|(after, before)| after.saturating_sub(before));
        entrant.switches = entrant
            .switches
            .zip(switches)
            .map(|(so_far, more)| so_far + more);
        entrant
            .rates
            .push(entrant.generations as f64 / took.as_secs_f64());
        Ok(())
    }
}

fn timed(life: &mut Simulation, generations: u64) -> Result<Duration, Failure> {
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
    assert_eq!(
        [median(&[9.0, 1.0, 2.0]), median(&[9.0, 1.0, 2.0, 4.0])],
        [2.0, 3.0]
    );
}
