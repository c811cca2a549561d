//! The command line: options in, text out. It is the only folder that knows of clap.
//!
//! Begin with `dispatch` below, and then `run.rs`. Each command has one file or folder, and `options`
//! has the options that several commands share.

mod bench;
mod check;
mod grade;
mod lab;
mod mistyped;
mod options;
mod patterns;
mod play;
mod races;
mod run;
mod stress;
mod trace;

use std::process::ExitCode;
use std::thread;

use clap::{ColorChoice, CommandFactory, Parser, Subcommand};

use crate::host::console::{self, Exit, Failure, input, progress, saving};
use crate::host::signals;
use crate::marking::sandbox;

const ABOUT: &str = "\
Conway's Game of Life in which every cell is a thread.

With no command, it is `run`:
  threadlife                                  a glider, for 10 generations
  threadlife start.txt -g 100                 your own rows of X and O
  threadlife --random 0.3 --until-end         a soup, until it settles
  threadlife play                             draw a pattern, and watch it live

To learn or teach threads:
  threadlife lab                              list the labs on races and deadlocks
  threadlife lab lock-order --step            be the scheduler, and cause a deadlock
  threadlife races Bank.java                  name the races of any program of yours
  threadlife grade                            test your own Life, and catch its races

To watch the messages:
  threadlife --pattern blinker -g 1 --trace-cell 9,10
                                              one cell's messages
  threadlife --trace-file replay.html         every message, in a browser

To stress-test it:
  threadlife stress --jitter --duration 1h    check every generation of a long run
  threadlife bench                            compare the engines";

const EXIT_CODES: &str =
    "Exit codes: 0 done, 1 failed or different, 2 bad usage or input, 130 interrupted.";

#[derive(Parser)]
#[command(name = "threadlife", version, about = ABOUT, after_help = EXIT_CODES)]
#[command(args_conflicts_with_subcommands = true)]
#[command(
    max_term_width = 100,
    override_usage = "threadlife [COMMAND] [BOARD] [OPTIONS]"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::RunOptions,
    /// When to use colour; `always` keeps it in a pipe, as for `less -R`
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    #[arg(help_heading = "Options", display_order = 900)]
    color: ColorChoice,
}

#[derive(Subcommand)]
enum Command {
    /// Simulate a board, then print or save it
    Run(run::RunOptions),
    /// Draw on a board in the terminal, and watch it live
    Play(play::PlayOptions),
    /// Labs on races and deadlocks: watch one, be its scheduler, or write the cell
    Lab(lab::LabOptions),
    /// Run any program of yours, and name its races, deadlocks and crashes
    Races(races::RacesOptions),
    /// Run your own Life program, and catch its races and deadlocks
    Grade(grade::GradeOptions),
    /// Check the output of your own Life program, and name its mistake
    Check(check::CheckOptions),
    /// Summarise a saved trace, ask which message came first, or convert it
    Trace(trace::TraceCommandOptions),
    /// Run for long, checking every generation against the reference
    Stress(stress::StressOptions),
    /// Time the engines side by side, and measure the speed-up of more workers
    Bench(bench::BenchOptions),
    /// List the built-in patterns
    Patterns,
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(threadlife completions bash)")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

/// The whole of the `threadlife` binary. Not part of the library's API.
pub fn run_command_line() -> ExitCode {
    if let Some(exit) = sandbox::act_as_init_if_asked() {
        return exit;
    }
    match parse().and_then(on_its_own_thread) {
        Ok(exit) => {
            if exit == Exit::Interrupted || signals::was_ctrl_c() {
                signals::exit_at_once();
            }
            ExitCode::from(exit as u8)
        }
        Err(failure) => {
            console::error(failure.text());
            ExitCode::from(failure.exit_code())
        }
    }
}

fn parse() -> Result<Command, Failure> {
    // This comes first, since clap would take a mistyped command for a board, and complain of the
    // options after it.
    if let Some(word) = std::env::args_os().nth(1) {
        mistyped::check(&word)?;
    }
    let cli = Cli::try_parse().map_err(mistyped::explain)?;
    let color = match cli.color {
        ColorChoice::Auto => anstream::ColorChoice::Auto,
        ColorChoice::Always => anstream::ColorChoice::Always,
        ColorChoice::Never => anstream::ColorChoice::Never,
    };
    color.write_global();
    Ok(cli.command.unwrap_or(Command::Run(cli.run)))
}

/// Runs the command on a new thread, only so that the thread has a name in a debugger or a panic. The
/// thread that drives the engine is the coordinator.
fn on_its_own_thread(command: Command) -> Result<Exit, Failure> {
    let name = match command {
        // `play` starts another thread to drive the engine.
        Command::Play(_) => "screen",
        _ => "coordinator",
    };
    let builder = thread::Builder::new().name(name.to_owned());
    let thread = builder.spawn(|| dispatch(command)).map_err(|cause| {
        Failure::Run(format!(
            "the OS refused the first thread ({cause}); raise the process limits"
        ))
    })?;
    thread
        .join()
        .map_err(|_| Failure::Run(format!("the {name} thread panicked")))?
}

fn dispatch(command: Command) -> Result<Exit, Failure> {
    match command {
        Command::Run(options) => run::run(&options),
        Command::Play(options) => play::run(&options),
        Command::Stress(options) => stress::run(&options),
        Command::Bench(options) => bench::run(&options),
        Command::Lab(options) => lab::run(&options),
        Command::Check(options) => check::run(&options),
        Command::Races(options) => races::run(&options),
        Command::Grade(options) => grade::run(&options),
        Command::Trace(options) => trace::run(&options),
        Command::Patterns => patterns::list(),
        Command::Completions { shell } => {
            // The script is made in memory, since the generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "threadlife", &mut script);
            console::print(String::from_utf8_lossy(&script).trim_end())?;
            Ok(Exit::Done)
        }
    }
}
