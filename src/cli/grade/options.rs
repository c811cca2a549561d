//! The options of `grade`. A course file can fill in any option that the user did not type. So no
//! option has a default value here, and a new option also needs a line in `course_file.rs` and in
//! `command_for`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use humantime::format_duration;

use crate::cli::options::{GameOptions, SandboxOptions, flags, path_as_word, values};
use crate::life::Named;
use crate::marking::Choice;
use crate::marking::grading::Requirement;

const AFTER_HELP: &str = "\
Each submission is copied, and then built and run in a sandbox. With no --run, grade looks for a \
makefile, or for Java, C, C++, Go, Rust or Python. In --args, --build, --run, --stdin and \
--answer, {board} is the file that holds the board, and {generations}, {rows}, {columns} and \
{threads} are numbers.

Examples:
  threadlife grade
  threadlife grade --course course.toml --class download.zip -o marks.csv
  threadlife grade --build 'javac Life.java' --run 'java Life {board} {generations}'
  threadlife grade submissions/* --like InputGrid.txt --args '' --stdin '{generations}'

Verdicts: unbuilt, hung, crashed, flaky, wrong, unreadable, right. The first that applies is given. \
With --require, a program that would be right can be racy or serial, or unsure if a requirement \
could not be checked.
Exit codes: 0 all right, 1 not all right, 2 bad usage or a failure of the grader, 130 interrupted.";

const PROGRAM: &str = "The program";
const TESTS: &str = "The tests";
const FILES: &str = "Files";

#[derive(Args, Clone)]
#[command(after_help = AFTER_HELP)]
pub(in crate::cli) struct GradeOptions {
    /// A folder or a .zip with a program in it [default: the current folder]
    #[arg(value_name = "SUBMISSION")]
    pub submissions: Vec<PathBuf>,
    /// A class's download, as a folder or a .zip; each student gets one row
    #[arg(long, value_name = "FOLDER-OR-ZIP")]
    pub class: Option<PathBuf>,
    /// Take options from this file, under their long names; those given here win
    #[arg(long, value_name = "FILE.toml")]
    pub course: Option<PathBuf>,

    /// The arguments of the program that is found [default: {board} {generations}]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = PROGRAM)]
    pub args: Option<String>,
    /// The shell command that runs the program, with its arguments
    #[arg(long, value_name = "COMMAND", help_heading = PROGRAM)]
    pub run: Option<String>,
    /// The shell command that builds it first
    #[arg(long, value_name = "COMMAND", help_heading = PROGRAM)]
    pub build: Option<String>,
    /// A starting file of the course; each board is written like it, and under its name
    /// [default: board.txt, with 20 rows of 20 X and O]
    #[arg(long, value_name = "FILE", help_heading = PROGRAM)]
    pub like: Option<PathBuf>,
    /// The name of the file that the program reads its board from
    #[arg(long, value_name = "NAME", help_heading = PROGRAM)]
    pub board_file: Option<String>,
    /// Its standard input, followed by a newline; \n is a new line [default: the board]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = PROGRAM)]
    pub stdin: Option<String>,
    /// The file that it writes its answer to [default: standard output]
    #[arg(long, value_name = "FILE", help_heading = PROGRAM)]
    pub answer: Option<String>,
    /// Test only this many generations, for a program whose count is fixed
    #[arg(short, long, value_name = "N", value_parser = values::count)]
    #[arg(allow_negative_numbers = true, help_heading = PROGRAM)]
    pub generations: Option<u64>,
    /// The values of {threads} [default: 1,2,3,4,7, and 4 in most cases]
    #[arg(long, value_name = "N,...", value_parser = values::amount, value_delimiter = ',')]
    #[arg(help_heading = PROGRAM)]
    pub threads: Vec<usize>,

    /// Fail a program with right boards that has a data race, or whose threads never share the work
    #[arg(long, value_name = "NAME,...", value_parser = values::named::<Requirement>(), value_delimiter = ',')]
    #[arg(ignore_case = true, help_heading = TESTS)]
    pub require: Vec<Requirement>,
    /// Leave out these groups or cases, such as sizes or generations-1
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', help_heading = TESTS)]
    pub skip: Vec<String>,
    /// Time limit for one run. A run that passes it gets the same time again, with the background
    /// load stopped [default: 10s]
    #[arg(long, value_name = "TIME", value_parser = values::duration, help_heading = TESTS)]
    pub timeout: Option<Duration>,
    /// Time limit for all of one submission; the report says what was left out
    #[arg(long, value_name = "TIME", value_parser = values::duration, help_heading = TESTS)]
    pub budget: Option<Duration>,
    /// How often to repeat one case in each way: left alone, on one core, and beside busy threads
    /// [default: 12]
    #[arg(long, value_name = "N", value_parser = values::amount, help_heading = TESTS)]
    pub repeat: Option<usize>,
    /// The seed that picks the boards [default: one is chosen and reported]
    #[arg(long, value_name = "N", value_parser = values::count, help_heading = TESTS)]
    pub seed: Option<u64>,
    /// Run only this case: a name such as soups-1, or GENERATIONS:ROW,COLUMN:ROW,COLUMN...
    #[arg(long, value_name = "CASE", help_heading = TESTS)]
    pub case: Option<String>,
    /// Grade this many submissions side by side [default: 1]
    #[arg(short, long, value_name = "N", value_parser = values::amount, help_heading = TESTS)]
    pub jobs: Option<usize>,

    #[command(flatten)]
    pub sandbox: SandboxOptions,

    /// Also write a report: .csv with a row for each, or Gradescope's .json for one
    #[arg(short, long, value_name = "FILE", help_heading = FILES)]
    pub output: Option<PathBuf>,
    /// Save each submission's failing case, and what it printed, in this folder
    #[arg(long, value_name = "DIR", help_heading = FILES)]
    pub keep: Option<PathBuf>,
    /// Only write the boards and their right answers, in this folder
    #[arg(long, value_name = "DIR", help_heading = FILES)]
    #[arg(conflicts_with_all = ["submissions", "class", "output", "keep", "case"])]
    pub cases: Option<PathBuf>,

    #[command(flatten, next_help_heading = "What is right")]
    pub game: GameOptions,
    /// The outer ring of cells is never computed: the boards leave it empty, and it stays so
    #[arg(long)]
    pub empty_border: bool,
}

impl GradeOptions {
    /// Returns a command with these options that runs only `case`, and writes no files.
    pub(super) fn command_for(&self, case: &str, seed: u64) -> String {
        self.command_with([flags("seed", [seed]), flags("case", [case])])
    }

    /// Returns a command with these options that grades the chosen program, and writes no files.
    /// `arguments` are the program's own.
    pub(super) fn command_to_choose(&self, choice: &Choice, arguments: &str) -> String {
        let mut options = self.clone();
        options.build.clone_from(&choice.build);
        options.run = choice.run.as_ref().map(|run| format!("{run} {arguments}"));
        options.args = options.args.filter(|_| options.run.is_none());
        options.command_with([flags("seed", self.seed), flags("case", &self.case)])
    }

    fn command_with(&self, more_flags: [String; 2]) -> String {
        let path = |path: &PathBuf| path.display().to_string();
        let mut words = vec![
            "threadlife grade".to_owned(),
            flags("class", self.class.iter().map(path)),
            flags("course", self.course.iter().map(path)),
            flags("args", &self.args),
            flags("run", &self.run),
            flags("build", &self.build),
            flags("like", self.like.iter().map(path)),
            flags("board-file", &self.board_file),
            flags("stdin", &self.stdin),
            flags("answer", &self.answer),
            flags("generations", self.generations),
            flags("threads", &self.threads),
            flags("require", self.require.iter().map(|it| it.name())),
            flags("skip", &self.skip),
            flags("timeout", self.timeout.map(format_duration)),
            flags("budget", self.budget.map(format_duration)),
            flags("repeat", self.repeat),
        ];
        words.extend(self.sandbox.flags());
        words.extend(self.game.flags());
        words.extend(self.empty_border.then(|| "--empty-border".to_owned()));
        words.extend(more_flags);
        words.extend(self.submissions.iter().map(|path| path_as_word(path)));
        words.retain(|word| !word.is_empty());
        words.join(" ")
    }
}
