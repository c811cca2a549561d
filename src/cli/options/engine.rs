//! The options that choose the engine and its number of workers.

use clap::Args;

use super::values;
use crate::cli::{Failure, console};
use crate::life::Named;
use crate::runs::session::Start;
use crate::simulator::engine::{Engine, Setup};
use crate::simulator::observe::{Fault, FaultKind};

#[derive(Args, Clone)]
#[command(next_help_heading = "Engine")]
pub struct EngineOptions {
    /// How generations are run [default: actors, a thread for each cell, up to 4096 cells]
    #[arg(long, value_name = "NAME", value_parser = values::named::<Engine>(), ignore_case = true)]
    pub engine: Option<Engine>,
    /// The number of threads for rows, and the most that pool and bands may use [default: the cores available]
    #[arg(long, value_name = "N", value_parser = values::amount, allow_negative_numbers = true)]
    workers: Option<usize>,
    /// For the tests: panic, stall, lie or huge-stack, then a cell's number and a generation
    #[arg(long, hide = true, value_name = "KIND:CELL:GENERATION", value_parser = fault)]
    inject_fault: Option<Fault>,
}

fn fault(text: &str) -> Result<Fault, String> {
    let [kind, cell, generation] = text.split(':').collect::<Vec<_>>()[..] else {
        return Err("expected KIND:CELL:GENERATION".to_owned());
    };
    Ok(Fault {
        kind: FaultKind::parse(kind).map_err(|error| error.to_string())?,
        cell: values::count(cell)? as usize,
        generation: values::count(generation)?,
    })
}

impl EngineOptions {
    pub fn setup(&self, start: &Start) -> Result<Setup, Failure> {
        let job = start.job();
        let mut setup = Setup::for_job(job, start.world, self.engine);
        let engine = setup.engine;
        setup.workers = self.workers.unwrap_or(setup.workers);
        setup.check(job)?;
        if self.engine.is_none() && engine != Engine::Actors {
            console::note(engine.why_not_actors(job.size));
        }
        if self.workers.is_some() && !engine.has_workers() {
            console::note(format_args!(
                "--workers is for pool, rows and bands; the {engine} engine has none"
            ));
        }
        setup.injector.fault = self.inject_fault;
        Ok(setup)
    }
}
