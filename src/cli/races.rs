//! `threadlife races`: name the races, hangs and crashes of any program.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use clap::builder::NonEmptyStringValueParser;
use humantime::format_duration;

use super::options::{SandboxOptions, flags, path_as_word, values};
use super::{Exit, Failure, console, progress};
use crate::format::layout::unescaped;
use crate::host::shell::quote_to_show;
use crate::host::signals;
use crate::marking::races::{Request, Verdict};
use crate::marking::submission::{Commands, Submission, is_source, is_zip};
use crate::marking::{Choice, NotGraded};

const AFTER_HELP: &str = "\
The program is copied, and then built and run in a sandbox, under a watcher for its language: Java, \
C, C++, Go, Rust or Python. It needs no board, and gets no marks.

Examples:
  threadlife races Kettle.java
  threadlife races bank.c -- 4 1000
  threadlife races homework.zip --stdin '5\\n3' --timeout 20s

Exit codes: 0 nothing found, 1 a finding, 2 not built, not watched or not sure, 130 interrupted.";

const USUAL_TIME: Duration = Duration::from_secs(5);

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct RacesOptions {
    /// A source file, a folder or a .zip [default: the current folder]
    path: Option<PathBuf>,
    /// The program's own arguments, after --
    #[arg(last = true)]
    arguments: Vec<String>,
    /// The shell command that builds the program
    #[arg(long, value_name = "COMMAND")]
    build: Option<String>,
    /// The shell command that runs the program
    #[arg(long, value_name = "COMMAND", value_parser = NonEmptyStringValueParser::new())]
    run: Option<String>,
    /// Text for the program's standard input; write \n between the lines [default: none]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    stdin: Option<String>,
    /// Stop a run after this long, in whole seconds [default: 5s]
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    timeout: Option<Duration>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    sandbox: SandboxOptions,
}

pub(super) fn run(options: &RacesOptions) -> Result<Exit, Failure> {
    let path = options.path.as_deref().unwrap_or(Path::new("."));
    let submission = submission_at(path)?;
    // A folder or a zip that is named may be a student's hand-in.
    let may_be_foreign = options.path.is_some() && !is_source(path);
    let machine = options
        .sandbox
        .machine(vec![path.to_owned()], may_be_foreign, 1)?;
    let request = Request {
        submission,
        commands: Commands {
            build: options.build.clone(),
            run: options.run.clone(),
            arguments: String::new(),
        },
        arguments: &options.arguments,
        input: options
            .stdin
            .as_deref()
            .map_or(String::new(), |text| unescaped(text) + "\n"),
        time: options.timeout.map_or(USUAL_TIME, in_whole_seconds),
        limits: options.sandbox.limits(0),
        machine: &machine,
    };
    signals::catch_with_quit().map_err(Failure::Run)?;
    let report = match progress::while_doing("building and watching it", || request.watch()) {
        Ok(report) if !signals::stop_is_requested() => report,
        Ok(_) | Err(NotGraded::Interrupted) => return Ok(Exit::Interrupted),
        Err(NotGraded::OurFailure(problem)) => return Err(Failure::refused(path, problem)),
    };
    let choices = report.choices().iter();
    let commands: Vec<String> = choices.map(|it| options.command_to_choose(it)).collect();
    console::print(match (options.json, commands.is_empty()) {
        (true, _) => report.json(&commands).to_string(),
        (false, true) => report.page(),
        (false, false) => format!(
            "{}\n\nTo choose one:\n  {}",
            report.page(),
            commands.join("\n  ")
        ),
    })?;
    Ok(match report.verdict() {
        Verdict::NothingFound => Exit::Done,
        Verdict::Found => Exit::Different,
        Verdict::Unsure | Verdict::Unbuilt | Verdict::Unwatched => Exit::Unsure,
    })
}

fn submission_at(path: &Path) -> Result<Submission, Failure> {
    let problem = if !path.exists() {
        "no such folder or file; check the name, and put the program's own arguments after --"
    } else if path.is_dir() || is_zip(path) {
        return Ok(Submission::named(path));
    } else if path.is_file() && is_source(path) {
        return Ok(Submission::of_file(path));
    } else {
        "this is not source code in Java, C, C++, Go, Rust or Python; give a source file, a folder \
         or a .zip"
    };
    Err(Failure::refused(path, problem))
}

/// Rounds up, since the detectors count in seconds. A day is longer than anyone will wait.
fn in_whole_seconds(time: Duration) -> Duration {
    Duration::from_secs(time.as_secs_f64().ceil().clamp(1.0, 86_400.0) as u64)
}

impl RacesOptions {
    fn command_to_choose(&self, choice: &Choice) -> String {
        let mut words = vec!["threadlife races".to_owned()];
        let file = self.path.clone().unwrap_or_default().join(&choice.name);
        if choice.is_in_one_folder && file.is_file() {
            words.push(path_as_word(&file));
        } else {
            words.extend(self.path.as_deref().map(path_as_word));
            words.extend([flags("build", &choice.build), flags("run", &choice.run)]);
        }
        words.push(flags("stdin", &self.stdin));
        words.push(flags("timeout", self.timeout.map(format_duration)));
        words.extend(self.sandbox.flags());
        words.extend(self.json.then(|| "--json".to_owned()));
        words.extend((!self.arguments.is_empty()).then(|| "--".to_owned()));
        words.retain(|word| !word.is_empty());
        words.extend(self.arguments.iter().map(|it| quote_to_show(it)));
        words.join(" ")
    }
}
