//! `threadlife check`: is the output of someone's own Life program right, and if not, why?

mod mistakes;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use clap::Args;

use self::mistakes::{Key, Mistake};
use super::options::{GameOptions, Start, values};

use super::{Exit, Failure, console, plural};
use crate::format::Answer;
use crate::format::panels::{Panel, side_by_side};
use crate::life::Grid;

#[derive(Args)]
#[command(after_help = "\
Examples:
  java Life | threadlife check start.txt - -g 100
  threadlife check start.txt answers/*.txt

Exit codes: 0 all right, 1 a wrong or unreadable answer, 2 a bad START or option.")]
pub(super) struct Options {
    /// The starting board, in any format that `run` reads
    start: PathBuf,
    /// A program's output, or - for standard input; its last grid counts
    #[arg(required = true, value_name = "ANSWER")]
    answers: Vec<PathBuf>,
    /// How many generations were asked for [default: the count in START, or the answer's heading]
    #[arg(short, long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    generations: Option<u64>,
    #[command(flatten)]
    game: GameOptions,
}

const NO_COUNT: &str = "no generation count in the start or the answer; give -g N";

pub(super) fn run(options: &Options) -> Result<Exit, Failure> {
    if options
        .answers
        .iter()
        .chain([&options.start])
        .filter(|path| crate::cli::input::is_standard_input(path))
        .count()
        > 1
    {
        return Err(Failure::Usage(
            "standard input can be read only once; give the other as a file".to_owned(),
        ));
    }
    let start = options.game.read(&options.start)?;
    if start.grid.has_mutants() {
        return Err(Failure::Usage(format!(
            "{}: check is for plain Life; remove the C and M cells",
            start.source
        )));
    }
    let asked = options.generations.or(start.count);
    let count_for = |answer: &Answer| {
        asked.or(answer
            .heading
            .map(|last| last.saturating_sub(start.generation)))
    };
    let answers: Vec<_> = options
        .answers
        .iter()
        .map(|path| read_answer(path, &start))
        .collect();
    if answers.iter().any(Result::is_ok)
        && answers
            .iter()
            .flatten()
            .all(|answer| count_for(answer).is_none())
    {
        return Err(Failure::Usage(NO_COUNT.to_owned()));
    }

    let mut keys = HashMap::new();
    let mut all_right = true;
    for (path, answer) in options.answers.iter().zip(answers) {
        let name = crate::cli::input::name(path);
        let counted = answer.and_then(|answer| Ok((count_for(&answer).ok_or(NO_COUNT)?, answer)));
        let (generations, answer) = match counted {
            Ok(counted) => counted,
            Err(problem) => {
                console::print(format_args!("{name}: unreadable: {problem}"))?;
                all_right = false;
                continue;
            }
        };
        let key = keys
            .entry(generations)
            .or_insert_with(|| Key::new(&start.grid, start.world, generations));
        let marking = Marking {
            start: &start,
            key,
            generations,
            answer: &answer,
        };
        all_right &= answer.grid == key.right;
        let report = if options.answers.len() == 1 {
            marking.in_full()
        } else {
            marking.in_a_line()
        };
        console::print(format_args!("{name}: {report}"))?;
    }
    Ok(if all_right {
        Exit::Done
    } else {
        Exit::Different
    })
}

fn read_answer(path: &Path, start: &Start) -> Result<Answer, String> {
    Answer::read(
        crate::cli::input::read(path).map_err(|error| error.to_string())?,
        start.grid.size(),
    )
    .map_err(|error| error.to_string())
}

struct Marking<'a> {
    start: &'a Start,
    key: &'a Key<'a>,
    generations: u64,
    answer: &'a Answer,
}

impl Marking<'_> {
    fn verdict(&self) -> String {
        let (given, right) = (&self.answer.grid, &self.key.right);
        let after = plural(self.generations, "generation");
        if given.size() != right.size() {
            return format!(
                "wrong size: the grid is {}, and the start is {}",
                given.size(),
                right.size()
            );
        }
        match given.differences(right).next() {
            Some(first) => {
                let cells = plural(given.differences(right).count() as u64, "cell");
                format!("wrong in {cells} after {after}, the first at {first}")
            }
            None => format!("right after {after}"),
        }
    }

    fn heading_remark(&self) -> Option<String> {
        let expected = self.start.generation.saturating_add(self.generations);
        let heading = self.answer.heading.filter(|&heading| heading != expected)?;
        Some(format!(
            "its heading says generation {heading}, not {expected}"
        ))
    }

    fn describe(&self, mistake: Mistake) -> &'static str {
        mistake.describe(self.start.world.edges)
    }

    fn in_a_line(&self) -> String {
        let mut parts = vec![self.verdict()];
        if self.answer.grid != self.key.right {
            let mistakes = self.key.mistakes_giving(&self.answer.grid);
            let names: Vec<_> = mistakes
                .into_iter()
                .map(|mistake| self.describe(mistake))
                .collect();
            parts.push(if names.is_empty() {
                "no classic mistake gives it".to_owned()
            } else {
                names.join(", or ")
            });
        }
        parts.extend(self.heading_remark());
        parts.join("; ")
    }

    fn in_full(&self) -> String {
        let (given, right) = (&self.answer.grid, &self.key.right);
        let mut text = self.verdict();
        text.extend(
            self.heading_remark()
                .map(|remark| format!("\nNote: {remark}.")),
        );

        let mistakes = self.key.mistakes_giving(given);
        text += match (given == right, mistakes.len()) {
            (true, 0) => "\nThis start would have shown each of the classic mistakes.",
            (true, _) => "\nThat proves less than it seems. This start would not have shown:",
            (false, 0) => {
                "\nNo classic mistake gives exactly this board. Try 1 generation, to see where it goes wrong."
            }
            (false, 1) => "\nThis mistake gives exactly this board:",
            (false, _) => "\nEach of these mistakes gives exactly this board:",
        };
        for mistake in mistakes {
            text += &format!("\n  - {}", self.describe(mistake));
            text.extend((given != right).then(|| format!(": {}", mistake.advice())));
        }
        if given.size() == right.size() {
            text.extend(
                comparison(given, right).map(|boards| format!("\n\n{boards}\n{}", Panel::LEGEND)),
            );
        }
        text
    }
}

fn comparison(given: &Grid, right: &Grid) -> Option<String> {
    let first = given.differences(right).next()?;
    let panels = [
        Panel::board("expected", right),
        Panel::marked("answer", given, right),
    ];
    let pairs = given.rows().zip(right.rows()).enumerate();
    let wrong_rows: Vec<usize> = pairs
        .filter(|(_, (given, right))| given != right)
        .map(|(row, _)| row)
        .collect();
    Some(side_by_side(&panels, right.size(), first, &wrong_rows))
}
