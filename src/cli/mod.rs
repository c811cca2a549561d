//! The command line: one file or folder for each command, and what they share in `options` and `support`.

mod bench;
mod check;
mod input;
mod lab;
mod options;
mod patterns;
mod play;
mod run;
mod stress;
mod support;

use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;
use std::thread;

use clap::{CommandFactory, Parser, Subcommand};

use self::support::console;
use crate::runtime::{Error, ErrorKind};
use crate::words::plural;

const EXAMPLES: &str = "\
Examples:
  threadlife                                  a glider, for 10 generations
  threadlife start.txt -g 100                 your own rows of X and O
  threadlife --random 0.3 --until-end         a soup, until it settles
  threadlife --pattern blinker -g 1 --trace-cell 10,10
                                              one cell's messages
  threadlife --trace-file replay.html         all messages, in a browser
  threadlife play                             draw a pattern and watch it
  threadlife lab no-count-barrier             see why the barrier is there
  threadlife check start.txt mine.txt -g 100  check your own program

Exit codes: 0 done, 1 failed or different, 2 bad usage or input, 130 interrupted.";

/// Conway's Game of Life in which every cell is a thread. With no command, it is `run`.
#[derive(Parser)]
#[command(name = "threadlife", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
#[command(
    max_term_width = 100,
    override_usage = "threadlife [COMMAND] [BOARD] [OPTIONS]"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Simulate a board, then print or save it
    Run(run::Options),
    /// Draw on a board in the terminal, and watch it live
    Play(play::Options),
    /// Run for long, checking every generation against the reference
    Stress(stress::Options),
    /// Time the engines side by side
    Bench(bench::Options),
    /// Break the protocol on purpose, and see why it fails
    Lab(lab::Options),
    /// Check the output of your own Life program, and name its mistake
    Check(check::Options),
    /// List the built-in patterns
    Patterns,
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(threadlife completions bash)")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

/// How a command that did its job ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Done = 0,
    Different = 1,
    Interrupted = 130,
}

/// Why a command did not do its job. The text names the cause and the next step.
#[derive(Debug)]
enum Failure {
    /// Bad usage or input, or past a limit.
    Usage(String),
    Run(String),
}

impl Failure {
    /// A file that cannot be used as asked.
    fn refused(path: &Path, problem: impl Display) -> Failure {
        Failure::Usage(format!("{}: {problem}", path.display()))
    }

    fn text(&self) -> &str {
        let (Failure::Usage(text) | Failure::Run(text)) = self;
        text
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        match error.kind() {
            ErrorKind::InvalidInput | ErrorKind::Limit => Failure::Usage(error.to_string()),
            _ => Failure::Run(error.to_string()),
        }
    }
}

/// The whole of the `threadlife` binary. Not part of the library's API.
pub fn run_command_line() -> ExitCode {
    let cli = Cli::parse();
    let command = cli.command.unwrap_or(Command::Run(cli.run));
    // Whoever drives the engine is the coordinator. `play` starts another thread for that.
    let name = if matches!(command, Command::Play(_)) {
        "screen"
    } else {
        "coordinator"
    };
    let outcome = match thread::Builder::new()
        .name(name.to_owned())
        .spawn(|| dispatch(command))
    {
        Ok(thread) => thread
            .join()
            .unwrap_or(Err(Failure::Run(format!("the {name} thread panicked")))),
        Err(cause) => Err(Failure::Run(format!(
            "the OS refused the first thread ({cause}); raise the process limits"
        ))),
    };
    match outcome {
        Ok(exit) => ExitCode::from(exit as u8),
        Err(failure) => {
            console::error(failure.text());
            ExitCode::from(if matches!(failure, Failure::Usage(_)) {
                2
            } else {
                1
            })
        }
    }
}

fn dispatch(command: Command) -> Result<Exit, Failure> {
    match command {
        Command::Run(options) => run::run(&options),
        Command::Play(options) => play::run(&options),
        Command::Stress(options) => stress::run(&options),
        Command::Bench(options) => bench::run(&options),
        Command::Lab(options) => lab::run(&options),
        Command::Check(options) => check::run(&options),
        Command::Patterns => patterns::list(),
        Command::Completions { shell } => {
            // Through memory, since the generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "threadlife", &mut script);
            console::print(String::from_utf8_lossy(&script).trim_end())?;
            Ok(Exit::Done)
        }
    }
}
