//! The options that choose the first board, its edges and its rule.

use std::path::PathBuf;

use clap::Args;

use super::values;
use crate::format::layout::FileLayout;
use crate::format::{Format, Pattern, Reader};
use crate::host::shell::quote_to_show;
use crate::life::chance::Chance;
use crate::life::{Edges, Named, Rule, Size};

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Board")]
pub struct BoardOptions {
    /// A grid, RLE, .cells, Life 1.05 or 1.06, image, coordinate or pairs file; - is standard input
    #[arg(value_name = "BOARD", help_heading = None, conflicts_with_all = ["pattern", "random"])]
    pub file: Option<PathBuf>,
    /// Start from a built-in pattern; `threadlife patterns` lists them
    #[arg(long, value_name = "NAME", value_parser = values::pattern(), ignore_case = true)]
    #[arg(hide_possible_values = true, conflicts_with = "random")]
    pub pattern: Option<&'static Pattern>,
    /// Start from a soup, in which each cell is live with this chance (0 to 1)
    #[arg(long, value_name = "DENSITY")]
    #[arg(value_parser = values::chance, allow_negative_numbers = true)]
    pub random: Option<Chance>,
    /// The seed for everything random [default: one is chosen and reported]
    #[arg(long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub game: GameOptions,
}

#[derive(Args, Clone, Default)]
pub struct GameOptions {
    /// The board's size; what is smaller is centred [default: the file's, or 20x20]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    pub size: Option<Size>,
    /// What lies beyond the border [default: the file's, or dead]
    #[arg(long, value_parser = values::named::<Edges>(), ignore_case = true)]
    pub edges: Option<Edges>,
    /// When a cell is born and survives [default: the file's, or B3/S23]
    #[arg(long, value_name = "B/S", value_parser = values::rule)]
    pub rule: Option<Rule>,
    /// Read the file as this format, whatever it looks like
    #[arg(long, value_name = "NAME", value_parser = values::named::<Format>(), ignore_case = true)]
    pub format: Option<Format>,
    /// The text of a course's own file, such as '{rows} {columns}\n{grid:*:.}'
    #[arg(long, value_name = "TEXT", value_parser = values::layout, conflicts_with = "format")]
    #[arg(allow_hyphen_values = true)]
    pub layout: Option<String>,
}

impl GameOptions {
    pub fn layout(&self) -> Option<FileLayout> {
        let layout = self.layout.as_ref()?.parse();
        Some(layout.expect("options are validated as they are parsed"))
    }

    pub fn reader(&self) -> Reader {
        Reader {
            size: self.size,
            format: self.format,
            rule: self.rule,
        }
    }

    /// Returns these options as command-line arguments, for a command that repeats a run.
    pub fn flags(&self) -> impl Iterator<Item = String> + use<> {
        let flags = [
            flag("--size", self.size),
            flag("--edges", self.edges),
            flag("--rule", self.rule),
            flag("--format", self.format.map(Format::name)),
            flag("--layout", self.layout.as_deref().map(quote_to_show)),
        ];
        flags.into_iter().flatten()
    }
}

impl BoardOptions {
    /// Returns these options and `seed` as command-line arguments, for a command that repeats a run.
    pub fn flags(&self, seed: u64) -> Vec<String> {
        let board = [
            flag("--pattern", self.pattern.map(Pattern::name)),
            flag("--random", self.random),
        ];
        let mut flags = Vec::from_iter(board.into_iter().flatten());
        flags.extend(self.game.flags());
        flags.push(format!("--seed {seed}"));
        flags
    }

    /// Returns a whole command line for the subcommand `name`, with this board's file and `flags`.
    pub fn command(&self, name: &str, flags: &[String]) -> String {
        let flags = flags.join(" ");
        match self.file.as_ref().map(|path| path.to_string_lossy()) {
            None => format!("threadlife {name} {flags}"),
            Some(file) if file.starts_with('-') && file != "-" => {
                format!("threadlife {name} {flags} -- {}", quote_to_show(&file))
            }
            Some(file) => format!("threadlife {name} {} {flags}", quote_to_show(&file)),
        }
    }
}

pub(super) fn flag(name: &str, value: Option<impl std::fmt::Display>) -> Option<String> {
    value.map(|value| format!("{name} {value}"))
}
