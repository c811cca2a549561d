//! The options of `lab`.

use clap::{Args, Subcommand};

use super::own_cell;
use crate::cli::options::{BoardOptions, TraceOptions, values};
use crate::cli::{Failure, input};
use crate::lab::{self, Lab};

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
#[command(after_help = "\
Without a board, each lab takes a small one of its own, and --all one that it can search.

Examples:
  threadlife lab
  threadlife lab lost-update --step
  threadlife lab lock-order --all --fixed
  threadlife lab no-count-barrier --seed 3 --trace-file race.html
  threadlife lab small-mailbox --capacity 4 --runs 100
  threadlife lab own-cell --starter python > cell.py")]
pub(in crate::cli) struct LabOptions {
    #[command(subcommand)]
    pub(super) command: Option<LabCommand>,
    /// The lab to run; leave it out to list them
    #[arg(value_parser = values::one_of(lab::all(), |lab| lab.name), ignore_case = true)]
    pub(super) name: Option<&'static Lab>,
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
    /// The most states that --all searches [default: 4,000,000 divided by the board's cells, and at most 1,000,000]
    #[arg(long, value_name = "N", value_parser = values::amount, requires = "all")]
    #[arg(help_heading = "Schedules")]
    pub max_states: Option<usize>,
    /// Try this many seeds, counting up from --seed, and say how many failed
    #[arg(long, value_name = "N", value_parser = values::positive, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["verbose", "trace_cell", "trace_generations", "trace_file"])]
    #[arg(conflicts_with_all = ["step", "schedule", "all"])]
    #[arg(help_heading = "Schedules")]
    pub runs: Option<u64>,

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
    /// Whether the schedule comes from the user or from a search, and not from the seed.
    pub fn chooses_schedule(&self) -> bool {
        self.step || self.all || self.schedule.is_some()
    }

    pub fn check_suit(&self, lab: &Lab) -> Result<(), Failure> {
        let name = lab.name;
        let file = self.board.file.as_deref();
        let reads_input = file.is_some_and(input::is_dash);
        let problem = if self.capacity.is_some() && name != "small-mailbox" {
            "--capacity is for the small-mailbox lab; leave it out".to_owned()
        } else if self.capacity.is_some() && self.fixed {
            "--fixed sets the capacity itself; leave out --capacity or --fixed".to_owned()
        } else if (self.step || self.all) && lab.goal.is_none() {
            format!("{name} is about speed, and no schedule breaks it; leave out --step and --all")
        } else if self.step && reads_input {
            "--step reads its commands from standard input; give the board as a file".to_owned()
        } else {
            return Ok(());
        };
        Err(Failure::Usage(problem))
    }
}
