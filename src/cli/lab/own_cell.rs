//! `threadlife lab own-cell`: try a student's own cell on hundreds of schedules.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{ArgGroup, Args};
use indicatif::HumanDuration;
use serde_json::json;

use super::code_output::print_or_save;
use crate::cli::options::{TraceOptions, values};
use crate::cli::{Exit, Failure, console};
use crate::host::console::progress::{Progress, time_left};
use crate::host::shell::quote_to_show;
use crate::host::signals;
use crate::labs::own_cell::{Examination, Examiner, NAME, Starter};
use crate::life::{Named, Rule};
use crate::runs::session::{Completion, Start, TraceRequest, Traced};

/// After this long, we know the program's speed well enough to estimate the time left.
const TIME_TO_ESTIMATE: Duration = Duration::from_secs(2);
/// A shorter wait is not worth a note.
const LONG_WAIT: Duration = Duration::from_secs(20);

const AFTER_HELP: &str = "\
One process plays every cell. We write it one line, and read its lines until `done`.

  To it                         From it
  new CELL STATE DIRECTION...   state DIRECTION STATE   to the neighbour in that direction
  count CELL                    counted N               after `count` and every neighbour's state
  state CELL DIRECTION STATE    committed STATE         after `commit`
  commit CELL                   done                    after every line; then flush

A DIRECTION is N, NE, E, SE, S, SW, W or NW, and a STATE is live or dead. There is no sandbox.

Examples:
  threadlife lab own-cell --starter python -o cell.py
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
    /// Save the starter in this file
    #[arg(
        short,
        long,
        value_name = "FILE",
        requires = "starter",
        conflicts_with = "run"
    )]
    output: Option<PathBuf>,
    /// Try only this schedule, on every board of each stage that it fits
    #[arg(long, value_name = "LIST", conflicts_with = "starter")]
    schedule: Option<String>,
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
        print_or_save(starter.source(), options.output.as_deref(), &[])?;
        return Ok(Exit::Done);
    }
    let examiner = Examiner {
        command: options.run.clone().unwrap_or_default(),
        timeout: options.timeout,
        rule: options.rule.unwrap_or_default(),
        seed: options.seed,
        schedules: options.runs,
        list: options.schedule.clone(),
    };
    examiner.check_list().map_err(Failure::Usage)?;
    let request = options.trace.request();
    request.claim_standard_output();
    signals::catch_with_quit().map_err(Failure::Run)?;
    let examination = examiner.examine(&mut show_progress());
    if signals::stop_is_requested() {
        console::note(examination.how_far());
        return Ok(Exit::Interrupted);
    }
    let mut page = examination.page();
    if let Some(schedule) = examination.schedule() {
        page += &format!(
            "\n\nTo try only this schedule, add\n  --schedule {}",
            quote_to_show(&schedule)
        );
    }
    console::print(match options.json {
        true => json!({
            "lab": NAME,
            "failed": !examination.is_right(),
            "failure": examination.failure().map(Named::name),
            "goal_met": null,
            "schedule": examination.schedule(),
            "report": page,
        })
        .to_string(),
        false => page,
    })?;
    trace(&request, &examination)?;
    Ok(Exit::from_success(examination.is_right()))
}

/// Returns a callback for `Examiner::examine`. Its argument is the fraction of all lines answered so
/// far.
fn show_progress() -> impl FnMut(f64) {
    // Timing starts at the first answer, since a program may be slow to start and quick afterwards.
    let mut began = None;
    let mut progress = Progress::new();
    let mut has_estimated = false;
    move |fraction| {
        let elapsed = began.get_or_insert_with(Instant::now).elapsed();
        let Some(left) = time_left(fraction, elapsed) else {
            return;
        };
        if elapsed > TIME_TO_ESTIMATE
            && left > LONG_WAIT
            && !std::mem::replace(&mut has_estimated, true)
        {
            console::note(format!(
                "at this pace, a right cell takes about {} more; --runs 2 tries fewer schedules",
                HumanDuration(left)
            ));
        }
        if progress.is_due(elapsed) {
            let text = format!(
                "trying your cell, {:.0}%, {} left",
                100.0 * fraction,
                HumanDuration(left)
            );
            progress.show(elapsed, Some(fraction), text);
        }
    }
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
