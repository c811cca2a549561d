//! One run of a lab, under the schedule of a seed, a list, the student or a search.

use serde_json::json;

use super::search_progress::while_searching;
use super::setup::LabSetup;
use super::terminal::Terminal;
use crate::cli::{Failure, console};
use crate::host::signals;
use crate::labs::{Choice, Chosen, Detail, Experiment, Report, Searched};
use crate::life::Named;
use crate::runs::session::{Completion, Traced};
use crate::words::plural;

/// The limit on the work of `--all`, as the search estimates that work. No clock is read.
const NANOSECONDS_FOR_A_SEARCH: usize = 10_000_000_000;

pub(super) fn run(setup: &LabSetup) -> Result<(), Failure> {
    let options = setup.options;
    let mut experiment = setup.experiment(setup.start.seed());
    let trace = options.trace.request();
    let checked = trace.check(&Traced {
        start: &setup.start,
        engine: &setup.lab.name,
        has_messages: setup.lab.has_messages,
        last: experiment.first + experiment.generations,
        open_ended: false,
        runs_them_all: false,
        other_files: options.files_read(),
    })?;
    if options.all {
        signals::catch(|| {}).map_err(Failure::Run)?;
    }
    let Chosen { schedule, search } = choose(setup, &experiment)?;
    if schedule.is_none() && search.is_some() {
        if trace.is_on() && setup.lab.has_messages {
            console::note("nothing was traced, since no schedule was found to fail");
        }
        return print(setup, None, search.as_ref());
    }

    // One run is short, so Ctrl-C lets it finish and close its files.
    if !options.all {
        signals::catch(|| {}).map_err(Failure::Run)?;
    }
    let tracing = trace.open(checked)?;
    tracing.begin();
    experiment.schedule = schedule;
    experiment.is_endless = search.as_ref().is_some_and(|search| search.is_endless);
    experiment.trace = Some(tracing.setup());
    let report = setup.run(&experiment);
    tracing.finish(Completion::Complete)?;
    print(setup, Some(&report?), search.as_ref())
}

fn choose(setup: &LabSetup, experiment: &Experiment) -> Result<Chosen, Failure> {
    let options = setup.options;
    let mut terminal = Terminal::default();
    let choice = match options.schedule.as_deref() {
        _ if options.all => Choice::All(options.budget(NANOSECONDS_FOR_A_SEARCH)),
        list if options.step => Choice::ByHand(list.unwrap_or_default(), &mut terminal),
        Some(list) => Choice::List(list),
        None => {
            return Ok(Chosen {
                schedule: None,
                search: None,
            });
        }
    };
    let choose = || setup.lab.runner.choose(experiment, choice);
    let chosen = match options.all {
        true => while_searching("trying every schedule", choose),
        false => choose(),
    };
    let chosen = chosen.map_err(Failure::Usage)?;
    terminal.failure.map_or(Ok(chosen), Err)
}

/// Prints the result as text, JSON or both. `report` is `None` if a search found no failing schedule.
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
        "failure": report.and_then(|report| report.failure).map(Named::name),
        "goal_met": report.and_then(|report| report.goal_met),
        "schedule": report.map(|report| &report.schedule),
        "command": report.map(|report| setup.command_for_schedule(report)),
    });
    if let Some(search) = search {
        object["states"] = search.states.into();
        object["complete"] = search.limit.is_none().into();
        object["races"] = json!(Vec::from_iter(search.findings.races.keys()));
        object["long_limit"] = search.findings.long_limit.into();
        object["may_never_end"] = search.findings.may_never_end.into();
        object["outputs"] = json!(Some(&search.findings.outputs).filter(|it| !it.is_empty()));
    }
    console::print(object)
}

fn page(setup: &LabSetup, report: Option<&Report>, search: Option<&Searched>) -> String {
    let options = setup.options;
    // After --step, the code is still on the screen.
    let mut parts = vec![match options.step {
        true => String::new(),
        false => setup.lab.runner.introduction(options.fixed) + "\n",
    }];
    parts.extend(search.map(|search| describe_search(setup, search, report) + "\n"));
    if let Some(report) = report {
        let detail = if options.quiz {
            Detail::Quiz
        } else {
            Detail::Whole
        };
        parts.push(report.lay_out(setup.start.grid.size(), detail));
        if options.step || options.schedule.is_some() {
            let verdict = |is_met| if is_met { "meets" } else { "does not meet" };
            parts.extend(
                report
                    .goal_met
                    .map(|it| format!("This schedule {} the lab's goal.\n", verdict(it))),
            );
        }
        parts.push(match options.chooses_schedule() {
            true => format!(
                "The schedule, to replay it\n  {}",
                setup.command_for_schedule(report)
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
    let LabSetup { start, lab, .. } = setup;
    let mut heading = "Every schedule".to_owned();
    if lab.uses_the_board {
        heading += &format!(
            ", on {} with {} edges",
            start.grid.size(),
            start.world.edges
        );
    }
    if lab.has_generations {
        heading += &format!(", for {}", plural(setup.generations, "generation"));
    }
    format!(
        "{heading}\n{}",
        search.in_words(failure.map(|report| report.steps_taken))
    )
}
