//! The options of `lab`.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgGroup, Args, Subcommand};

use super::own_cell;
use crate::cli::options::{BoardOptions, TraceOptions, values};
use crate::cli::{Failure, input};
use crate::labs::language::SpuriousWakes;
use crate::labs::schedule::SearchBudget;
use crate::labs::{Lab, ProgramLab};

const MOST_STATES: usize = 1_000_000;
/// With `--max-states`, a search may work this long for each state.
const NANOSECONDS_FOR_A_STATE: usize = 10_000;

const RUNNING: [&str; 7] = [
    "step",
    "schedule",
    "all",
    "quiz",
    "trace_cell",
    "trace_generations",
    "trace_file",
];
const CHOOSING_A_BOARD: [&str; 7] = [
    "file",
    "pattern",
    "random",
    "size",
    "edges",
    "rule",
    "generations",
];

/// Shared options that a lab accepts, but that `lab --help` leaves out.
const HIDDEN_FROM_HELP: [&str; 8] = [
    "pattern",
    "random",
    "rule",
    "format",
    "layout",
    "trace_cell",
    "trace_generations",
    "delay",
];

/// Hides or rewords the options that `lab` shares with other commands.
fn described_for_a_lab(option: Arg) -> Arg {
    let help = match option.get_id().as_str() {
        id if HIDDEN_FROM_HELP.contains(&id) => return option.hide(true),
        "file" => "A file with a board, to use in place of the lab's own",
        "seed" => "The seed that picks the schedule [default: one is chosen and reported]",
        "size" => "The board's size [default: the lab's]",
        "edges" => "What lies beyond the border [default: the lab's]",
        "verbose" => {
            "List every step of a program. In a lab on messages, log the phases and barriers; -vv logs every message too"
        }
        "trace_file" => "Record a lab's messages; a .html file is a page that replays them",
        _ => return option,
    };
    option.help(help)
}

#[derive(Args)]
#[command(mut_args = described_for_a_lab)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
#[command(group = ArgGroup::new("program").args(["source", "java", "repair"]).requires("name").conflicts_with_all(RUNNING))]
#[command(group = ArgGroup::new("search").args(["all", "repair"]))]
#[command(after_help = "\
Without a board, each lab takes a small one of its own, and --all and --step one that is smaller still.
The other options for boards and traces work here too, and `threadlife --help` describes them.

Examples:
  threadlife lab
  threadlife lab lost-update --step
  threadlife lab lost-update --source -o mine.java
  threadlife lab lost-update --repair mine.java
  threadlife lab mine.java --java --runs 1000 -o Lab.java
  threadlife lab peterson.java --all
  threadlife lab no-count-barrier --seed 3 --trace-file race.html
  threadlife lab own-cell --starter python -o cell.py

Exit codes: 0 the lab ran, or every repair is mended; 1 a repair is not; 2 bad usage or a bad program.")]
pub(in crate::cli) struct LabOptions {
    #[command(subcommand)]
    pub(super) command: Option<LabCommand>,
    /// A lab's name or number, or a file with your own program; leave it out to list the labs
    #[arg(value_name = "NAME-OR-FILE")]
    pub(super) name: Option<PathBuf>,
    /// How many generations to run [default: the lab's, 1 or 2]
    #[arg(short, long, value_name = "N")]
    #[arg(value_parser = values::positive, allow_negative_numbers = true)]
    pub generations: Option<u64>,
    /// Run the fixed program, and show what changed
    #[arg(long, requires = "name")]
    pub fixed: bool,
    /// Show what happened, and leave out why
    #[arg(long, requires = "name")]
    pub quiz: bool,
    /// Print one JSON object; with --step, as the last line
    #[arg(long, requires = "name")]
    pub json: bool,
    /// The size of each inbox in small-mailbox [default: 2]
    #[arg(long, value_name = "N", value_parser = values::amount, allow_negative_numbers = true)]
    pub capacity: Option<usize>,

    /// Be the scheduler: choose each step yourself
    #[arg(long, requires = "name", help_heading = "Schedules")]
    pub step: bool,
    /// Replay these actors' steps: names or numbers, with commas between them
    #[arg(long, value_name = "LIST", requires = "name")]
    #[arg(help_heading = "Schedules")]
    pub schedule: Option<String>,
    /// Search every schedule for a shortest one that fails
    #[arg(long, requires = "name", conflicts_with_all = ["step", "schedule"])]
    #[arg(help_heading = "Schedules")]
    pub all: bool,
    /// The most states that --all or --repair searches on one board [default: 1,000,000]
    #[arg(long, value_name = "N", value_parser = values::amount, requires = "search")]
    #[arg(help_heading = "Schedules")]
    pub max_states: Option<usize>,
    /// How many times each thread may wake spuriously (return from wait with no notify): a number, or
    /// `any` [default: the program's `spurious:` setting]
    #[arg(long, value_name = "N", requires = "name", conflicts_with = "program")]
    #[arg(help_heading = "Schedules")]
    pub spurious: Option<SpuriousWakes>,
    /// Try this many seeds, counting up from --seed, and say how many failed; with --java, this many real runs
    #[arg(long, value_name = "N", value_parser = values::positive, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["verbose", "trace_cell", "trace_generations", "trace_file"])]
    #[arg(conflicts_with_all = ["step", "schedule", "all", "source", "repair"])]
    #[arg(help_heading = "Schedules")]
    pub runs: Option<u64>,

    /// Print the lab's program, for you to edit
    #[arg(long, conflicts_with_all = ["json", "verbose"], help_heading = "Programs")]
    pub source: bool,
    /// Judge these repairs of the lab, on every schedule and on several boards
    #[arg(long, value_name = "FILE", num_args = 1.., help_heading = "Programs")]
    #[arg(conflicts_with = "fixed", conflicts_with_all = CHOOSING_A_BOARD)]
    pub repair: Vec<PathBuf>,
    /// Print a whole Java program, which `java -ea Lab.java` runs on real threads
    #[arg(long, conflicts_with_all = ["json", "verbose"], help_heading = "Programs")]
    pub java: bool,
    /// Save --source or --java in this file, or the verdicts of --repair in this .csv
    #[arg(
        short,
        long,
        value_name = "FILE",
        requires = "program",
        help_heading = "Programs"
    )]
    pub output: Option<PathBuf>,

    #[command(flatten)]
    pub board: BoardOptions,
    #[command(flatten)]
    pub trace: TraceOptions,
}

#[derive(Subcommand)]
pub(super) enum LabCommand {
    /// Write the cell yourself, in any language, and have it tried on hundreds of schedules
    OwnCell(own_cell::OwnCellOptions),
}

impl LabOptions {
    /// Returns `true` if the schedule comes from the user or from a search, and not from the seed.
    pub fn chooses_schedule(&self) -> bool {
        self.step || self.all || self.schedule.is_some()
    }

    /// Returns the budget for a search. `nanoseconds` is the usual limit on work, which a large
    /// `--max-states` raises.
    pub fn budget(&self, nanoseconds: usize) -> SearchBudget {
        let for_the_states = self
            .max_states
            .unwrap_or(0)
            .saturating_mul(NANOSECONDS_FOR_A_STATE);
        SearchBudget {
            states: self.max_states.unwrap_or(MOST_STATES),
            nanoseconds: nanoseconds.max(for_the_states),
            goes_on: super::search_progress::goes_on,
        }
    }

    /// Returns the files that the command reads. The lab's name is included, since the name may be a
    /// file.
    pub fn files_read(&self) -> Vec<&Path> {
        let files = self.name.iter().chain(&self.board.file).chain(&self.repair);
        files.map(PathBuf::as_path).collect()
    }

    pub fn program_of<'a>(&self, lab: &'a Lab) -> Result<&'a ProgramLab, Failure> {
        let problem = format!(
            "{} has no program to print or repair; try lost-update, or for messages, own-cell",
            lab.name
        );
        lab.program.as_deref().ok_or(Failure::Usage(problem))
    }

    pub fn check_suit(&self, lab: &Lab) -> Result<(), Failure> {
        let name = &lab.name;
        let reads_input = self.files_read().into_iter().any(input::is_dash);
        let problem = if self.capacity.is_some() && lab.default_capacity.is_none() {
            "--capacity is for the small-mailbox lab; leave it out".to_owned()
        } else if self.capacity.is_some() && self.fixed {
            "--fixed sets the capacity itself; leave out --capacity or --fixed".to_owned()
        } else if self.spurious.is_some() && lab.program.is_none() {
            format!("no thread calls wait in {name}; leave out --spurious")
        } else if (self.step || self.all) && !lab.is_about_schedules {
            format!("{name} is about speed, and no schedule breaks it; leave out --step and --all")
        } else if self.step && reads_input {
            "--step reads its commands from standard input; give a file in place of -".to_owned()
        } else {
            return Ok(());
        };
        Err(Failure::Usage(problem))
    }
}
