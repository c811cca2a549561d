//! `threadlife check`: is the output of someone's own Life program right, and if not, why?

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use clap::Args;

use super::options::{GameOptions, Start, values};
use crate::marking::{Marking, Solution};

use super::{Exit, Failure, console, input};
use crate::format::Answer;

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
    #[arg(short, long, value_name = "N", value_parser = values::count)]
    #[arg(allow_negative_numbers = true)]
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
        .filter(|path| input::is_standard_input(path))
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

    let mut solutions = HashMap::new();
    let mut all_right = true;
    for (path, answer) in options.answers.iter().zip(answers) {
        let name = input::name(path);
        let counted = answer.and_then(|answer| Ok((count_for(&answer).ok_or(NO_COUNT)?, answer)));
        let (generations, answer) = match counted {
            Ok(counted) => counted,
            Err(problem) => {
                console::print(format_args!("{name}: unreadable: {problem}"))?;
                all_right = false;
                continue;
            }
        };
        let solution = solutions
            .entry(generations)
            .or_insert_with(|| Solution::new(&start.grid, start.world, generations));
        let marking = Marking {
            first: start.generation,
            solution,
            answer: &answer,
        };
        all_right &= answer.grid == solution.right;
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
        input::read(path).map_err(|error| error.to_string())?,
        start.grid.size(),
    )
    .map_err(|error| error.to_string())
}
