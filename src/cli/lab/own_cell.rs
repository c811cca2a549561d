//! `threadlife lab own-cell`: try a student's own cell on hundreds of schedules.

use std::time::Duration;

use clap::{ArgGroup, Args};
use serde_json::json;

use crate::cli::options::{TraceOptions, values};
use crate::cli::{Exit, Failure, console};
use crate::host::signals;
use crate::lab::own_cell::{Examination, Examiner, NAME, Starter};
use crate::life::Rule;
use crate::session::{Completion, Start, TraceRequest, Traced};

const AFTER_HELP: &str = "\
One process plays every cell. We write it one line, and read its lines until `done`.

  To it                         From it
  new CELL STATE DIRECTION...   state DIRECTION STATE   to the neighbour in that direction
  count CELL                    counted N               after `count` and every neighbour's state
  state CELL DIRECTION STATE    committed STATE         after `commit`
  commit CELL                   done                    after every line; then flush

A DIRECTION is N, NE, E, SE, S, SW, W or NW, and a STATE is live or dead. There is no sandbox.

Examples:
  threadlife lab own-cell --starter python > cell.py
  threadlife lab own-cell --run 'python3 cell.py' --trace-file failure.html

Exit codes: 0 the cell is right, 1 it is not, 2 bad usage, 130 interrupted.";

#[derive(Args)]
#[command(after_help = AFTER_HELP, arg_required_else_help = true)]
#[group(skip)]
#[command(group = ArgGroup::new("job").args(["run", "starter"]).required(true))]
pub(super) struct OwnCellOptions {
    /// The shell command that runs your cell
    #[arg(long, value_name = "COMMAND")]
    run: Option<String>,
    /// Print a program with the reading and writing done, and the handlers left to fill in
    #[arg(long, value_name = "LANGUAGE", value_parser = values::named::<Starter>(), ignore_case = true)]
    starter: Option<Starter>,
    /// Time limit for starting, and for answering one line
    #[arg(long, value_name = "TIME", value_parser = values::duration, default_value = "5s")]
    timeout: Duration,
    /// The seed that picks the boards and the schedules
    #[arg(long, value_name = "N", value_parser = values::count, default_value_t = 1)]
    seed: u64,
    /// Try this many schedules in each stage [default: 308 in all]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    runs: Option<u64>,
    /// The rule that it must follow [default: B3/S23]
    #[arg(long, value_name = "B/S", value_parser = values::rule)]
    rule: Option<Rule>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    trace: TraceOptions,
}

pub(super) fn run(options: &OwnCellOptions) -> Result<Exit, Failure> {
    if let Some(starter) = options.starter {
        console::print(starter.source().trim_end())?;
        return Ok(Exit::Done);
    }
    let examiner = Examiner {
        command: options.run.clone().unwrap_or_default(),
        timeout: options.timeout,
        rule: options.rule.unwrap_or_default(),
        seed: options.seed,
        schedules: options.runs,
    };
    let request = options.trace.request();
    request.claim_standard_output();
    signals::catch_with_quit().map_err(Failure::Run)?;
    let examination = examiner.examine();
    if signals::stop_is_requested() {
        return Ok(Exit::Interrupted);
    }
    let page = examination.page();
    console::print(match options.json {
        true => json!({
            "lab": NAME,
            "failed": !examination.is_right(),
            "schedule": examination.schedule(),
            "report": page,
        })
        .to_string(),
        false => page,
    })?;
    trace(&request, &examination)?;
    Ok(Exit::from_success(examination.is_right()))
}

fn trace(request: &TraceRequest, examination: &Examination) -> Result<(), Failure> {
    let Some(experiment) = examination.experiment() else {
        if request.is_on() {
            console::note("nothing was traced, since the program broke the protocol");
        }
        return Ok(());
    };
    let source = "your own cell".to_owned();
    let start = Start::new(experiment.board.clone(), experiment.world, source);
    let tracing = request.open(request.check(&Traced {
        start: &start,
        engine: NAME,
        has_messages: true,
        last: experiment.generations,
        open_ended: false,
        runs_them_all: false,
        other_files: Vec::new(),
    })?)?;
    tracing.begin();
    examination.trace(tracing.setup());
    tracing.finish(Completion::Complete)
}
