//! One run of a lab, under the schedule of a seed, a list, the student or a search.

use serde_json::json;

use super::setup::LabSetup;
use super::terminal::Terminal;
use crate::cli::{Failure, console, progress};
use crate::host::signals;
use crate::lab::{Choice, Chosen, Detail, Experiment, Report, Searched, paragraph};
use crate::session::{Completion, Traced};
use crate::words::{plural, with_commas};

const MOST_STATES: usize = 1_000_000;
/// A larger state takes longer.
const MOST_STATES_TIMES_CELLS: usize = 4_000_000;

pub(super) fn run(setup: &LabSetup) -> Result<(), Failure> {
    let options = setup.options;
    let mut experiment = setup.experiment(setup.start.seed());
    let trace = options.trace.request();
    let checked = trace.check(&Traced {
        start: &setup.start,
        engine: setup.lab.name,
        has_messages: setup.lab.has_messages(),
        last: experiment.first + experiment.generations,
        open_ended: false,
        runs_them_all: false,
        other_files: options.board.file.as_deref().into_iter().collect(),
    })?;
    let Chosen { schedule, search } = choose(setup, &experiment)?;
    if schedule.is_none() && search.is_some() {
        if trace.is_on() {
            console::note("nothing was traced, since no schedule was found to fail");
        }
        return print(setup, None, search.as_ref());
    }

    // One run is short, so Ctrl-C lets it finish and close its files.
    signals::catch(|| {}).map_err(Failure::Run)?;
    let tracing = trace.open(checked)?;
    tracing.begin();
    experiment.schedule = schedule;
    experiment.trace = Some(tracing.setup());
    let report = setup.lab.run(&experiment);
    tracing.finish(Completion::Complete)?;
    print(setup, Some(&report), search.as_ref())
}

fn choose(setup: &LabSetup, experiment: &Experiment) -> Result<Chosen, Failure> {
    let options = setup.options;
    let mut terminal = Terminal::default();
    let choice = match options.schedule.as_deref() {
        _ if options.all => Choice::All {
            most_states: most_states(setup),
        },
        list if options.step => Choice::ByHand(list.unwrap_or_default(), &mut terminal),
        Some(list) => Choice::List(list),
        None => {
            return Ok(Chosen {
                schedule: None,
                search: None,
            });
        }
    };
    let choose = || setup.lab.choose(experiment, choice);
    let chosen = match options.all {
        true => progress::while_doing("trying every schedule", choose),
        false => choose(),
    };
    let chosen = chosen.map_err(Failure::Usage)?;
    terminal.failure.map_or(Ok(chosen), Err)
}

fn most_states(setup: &LabSetup) -> usize {
    let for_the_board = MOST_STATES_TIMES_CELLS / setup.start.grid.size().cells();
    setup
        .options
        .max_states
        .unwrap_or(MOST_STATES.min(for_the_board))
}

/// There is no report if a search found nothing to run.
fn print(
    setup: &LabSetup,
    report: Option<&Report>,
    search: Option<&Searched>,
) -> Result<(), Failure> {
    let options = setup.options;
    if options.step || !options.json {
        console::print(page(setup, report, search))?;
    }
    if !options.json {
        return Ok(());
    }
    let mut object = json!({
        "lab": setup.lab.name,
        "failed": report.is_some_and(|report| report.failed),
        "schedule": report.map(|report| &report.schedule),
        "command": report.map(|report| setup.command_for_schedule(&report.schedule)),
    });
    if let Some(search) = search {
        object["states"] = search.states.into();
        object["complete"] = search.is_complete.into();
    }
    console::print(object)
}

fn page(setup: &LabSetup, report: Option<&Report>, search: Option<&Searched>) -> String {
    let options = setup.options;
    // After --step, the code is still on the screen.
    let mut parts = vec![match options.step {
        true => String::new(),
        false => setup.lab.introduction(options.fixed) + "\n",
    }];
    parts.extend(search.map(|search| describe_search(setup, search, report) + "\n"));
    if let Some(report) = report {
        let detail = if options.quiz {
            Detail::Quiz
        } else {
            Detail::Whole
        };
        parts.push(report.lay_out(setup.start.grid.size(), detail));
        parts.push(match options.chooses_schedule() {
            true => format!(
                "The schedule, to replay it\n  {}",
                setup.command_for_schedule(&report.schedule)
            ),
            false => format!(
                "To repeat it\n  {}",
                setup.command_for_seed(setup.start.seed(), None)
            ),
        });
    }
    parts.join("\n").trim_end().to_owned()
}

fn describe_search(setup: &LabSetup, search: &Searched, failure: Option<&Report>) -> String {
    let states = with_commas(search.states as u64);
    let mut text = match failure {
        Some(report) => {
            let steps = report.schedule.split_terminator(',').count() as u64;
            let steps = plural(steps, "step");
            format!(
                "A schedule fails. The shortest has {steps}, and was found after {states} states."
            )
        }
        None if search.is_complete => {
            format!("No schedule fails. All {states} states were searched.")
        }
        None => format!(
            "The search stopped at its limit of {states} states. None of them fails, but one \
             that was not searched may. Use a smaller board or fewer generations, or raise --max-states."
        ),
    };
    for (remark, count) in search.remarks.iter().filter(|_| failure.is_none()) {
        text += &format!(" In {} of them, {remark}.", with_commas(*count as u64));
    }
    let LabSetup {
        start, generations, ..
    } = setup;
    let board = format!("{} with {} edges", start.grid.size(), start.world.edges);
    let generations = plural(*generations, "generation");
    let text = paragraph(&text);
    format!("Every schedule, on {board}, for {generations}\n{text}")
}
