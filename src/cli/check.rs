//! `threadlife check`: checks the output of someone's own Life program, and explains a wrong answer.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;

use super::options::{GameOptions, values};
use super::{Exit, Failure, console, input, progress, saving};
use crate::host::files;
use crate::life::{Numbered, Size};
use crate::marking::report::{self, GradeVerdict, ReportRow};
use crate::marking::{Answer, Count, Marked, Marker};
use crate::runs::session::Start;
use crate::words::{as_text, wrap};

#[derive(Args)]
#[command(after_help = "\
Examples:
  java Life | threadlife check start.txt - -g 100
  threadlife check start.txt answers/*.txt -g 100 -o marks.csv

Exit codes: 0 all right, 1 a wrong or unreadable answer, 2 a bad START or option.")]
pub(super) struct CheckOptions {
    /// The starting board, in any format that `run` reads
    start: PathBuf,
    /// A program's output, or - for standard input; its last grid counts
    #[arg(required = true, value_name = "ANSWER")]
    answers: Vec<PathBuf>,
    /// How many generations were asked for [default: the count in START, or the answer's heading]
    #[arg(short, long, value_name = "N", value_parser = values::count)]
    #[arg(allow_negative_numbers = true)]
    generations: Option<u64>,
    /// Also write the report here, with a row for each answer
    #[arg(short, long, value_name = "FILE.csv")]
    output: Option<PathBuf>,
    #[command(flatten)]
    game: GameOptions,
}

pub(super) fn run(options: &CheckOptions) -> Result<Exit, Failure> {
    options.check_files()?;
    let start = options.read_start()?;
    let size = start.grid.size();
    let first = Numbered {
        board: start.grid,
        generation: start.generation,
    };
    // Files are read one at a time, and again when needed, to save memory. A pipe can be read only
    // once, so piped answers are kept in memory.
    let is_pipe = |path: &&PathBuf| input::is_dash(path) || files::is_stream(path);
    let pipes = options.answers.iter().filter(is_pipe);
    let piped: HashMap<_, _> = pipes.map(|path| (path, read_answer(path, size))).collect();
    let read = |path: &PathBuf| match piped.get(path) {
        Some(answer) => answer.clone(),
        None => read_answer(path, size),
    };
    let count = match options.generations.or(start.count) {
        Some(count) => Count::Given(count),
        None => count_in_headings(options.answers.iter().flat_map(read), first.generation)?,
    };
    let marker = || Marker::new(first, start.world, count);
    let marker = progress::while_doing("computing the right board", marker).ok_or_else(|| {
        let problem = "the answers' headings ask for too many generations to compute";
        Failure::Usage(format!("{problem}; if that is right, give -g N"))
    })?;

    let mut class = MarkedAnswers {
        marker,
        is_one: options.answers.len() == 1,
        rows: Vec::new(),
        weakness: None,
        printed: Ok(()),
    };
    for path in &options.answers {
        class.add(&input::name(path), read(path));
    }
    class.sum_up();
    if let Some(path) = &options.output {
        let mut csv = Vec::new();
        report::write_csv(&mut csv, &class.rows).expect("memory takes any write");
        if files::has_content(path) && fs::read(path).ok().as_ref() != Some(&csv) {
            saving::keep(path, "earlier marks")?;
        }
        saving::save_report(path, |out| out.write_all(&csv))?;
    }
    class.printed?;
    let all_are_right = class
        .rows
        .iter()
        .all(|row| row.verdict == GradeVerdict::Right);
    Ok(Exit::from_success(all_are_right))
}

impl CheckOptions {
    fn check_files(&self) -> Result<(), Failure> {
        let paths = self.answers.iter().chain([&self.start]);
        let inputs: Vec<&Path> = paths.map(PathBuf::as_path).collect();
        let piped = inputs.iter().filter(|path| input::is_dash(path));
        if piped.count() > 1 {
            let problem = "standard input can be read only once; give the other as a file";
            return Err(Failure::Usage(problem.to_owned()));
        }
        match &self.output {
            Some(path) => saving::check_output(path, &[("csv", ())], &inputs),
            None => Ok(()),
        }
    }

    fn read_start(&self) -> Result<Start, Failure> {
        let start = self.game.read(&self.start)?;
        if !start.grid.is_plain() {
            let problem = "check is for plain Life; remove the C and M cells";
            return Err(Failure::Usage(format!("{}: {problem}", start.source)));
        }
        Ok(start)
    }
}

fn read_answer(path: &Path, size: Size) -> Result<Answer, String> {
    let bytes = input::read(path).map_err(|error| error.to_string())?;
    Answer::read(bytes, size)
}

/// Returns the generation count from the answers' headings. An answer must not choose its own test, so
/// the headings must agree, and must ask for at least one generation.
fn count_in_headings(readable: impl Iterator<Item = Answer>, first: u64) -> Result<Count, Failure> {
    let headings: Vec<Option<u64>> = readable.map(|answer| answer.heading).collect();
    let different: BTreeSet<u64> = headings.iter().flatten().copied().collect();
    let problem = match Vec::from_iter(different)[..] {
        // No answer is readable, so the count will not be used.
        [] if headings.is_empty() => return Ok(Count::Given(0)),
        [] => "there is no generation count in the start or the answer".to_owned(),
        [last] if last > first => return Ok(Count::FromHeadings(last - first)),
        [last] => {
            format!("the heading says generation {last}, so even the unchanged start would pass")
        }
        [one, other, ..] => {
            format!("the headings give different counts, such as {one} and {other}")
        }
    };
    Err(Failure::Usage(format!("{problem}; give -g N")))
}

/// The answers marked so far. A single answer gets a full explanation, and several answers get a line
/// each.
struct MarkedAnswers {
    marker: Marker,
    is_one: bool,
    rows: Vec<ReportRow>,
    /// A warning that the test is weak: a program with certain mistakes would also have given the
    /// right answer.
    weakness: Option<String>,
    /// The first error from printing. The error is reported last, so that the report file is still
    /// saved.
    printed: Result<(), Failure>,
}

impl MarkedAnswers {
    fn add(&mut self, name: &str, answer: Result<Answer, String>) {
        let row = match answer.and_then(|answer| self.marker.mark(answer)) {
            Ok(marked) => self.explain(name, &marked),
            Err(problem) => {
                self.print(&as_text(&format!("{name}: unreadable: {problem}")));
                ReportRow {
                    answer: name.to_owned(),
                    verdict: GradeVerdict::Unreadable,
                    generations: None,
                    wrong_cells: None,
                    mistake: String::new(),
                    detail: problem,
                }
            }
        };
        self.rows.push(row);
    }

    fn explain(&mut self, name: &str, marked: &Marked) -> ReportRow {
        let verdict = format!("{}: {}", as_text(name), marked.verdict());
        if self.is_one {
            // Print the verdict first, since the search for the mistake can take a moment.
            self.print(&verdict);
        }
        let reasons = self.marker.explain(marked);
        let detail = marked.detail(&reasons);
        if self.is_one {
            self.print(&marked.page(&reasons));
        } else if detail.is_empty() {
            self.print(&verdict);
        } else {
            self.print(&format!("{verdict}; {detail}"));
        }
        let mut row = ReportRow {
            answer: name.to_owned(),
            verdict: GradeVerdict::Right,
            generations: Some(marked.generations),
            wrong_cells: marked.wrong_cells(),
            mistake: String::new(),
            detail,
        };
        if !marked.is_right() {
            row.verdict = GradeVerdict::Wrong;
            row.mistake = reasons.mistakes();
        } else if reasons.is_weak() && self.weakness.is_none() {
            self.weakness = reasons.weakness();
        }
        row
    }

    fn sum_up(&mut self) {
        if self.is_one {
            return;
        }
        if let Some(weakness) = self.weakness.take() {
            self.print(&wrap(&weakness));
        }
        let verdicts: Vec<GradeVerdict> = self.rows.iter().map(|row| row.verdict).collect();
        let totals = report::totals(&verdicts);
        self.print(&format!("{} answers: {totals}", verdicts.len()));
    }

    fn print(&mut self, text: &str) {
        if self.printed.is_ok() {
            self.printed = console::print(text);
        }
    }
}
