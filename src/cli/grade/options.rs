//! The options of `grade`, and the assignment that they describe.

use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use clap::Args;

use crate::cli::options::{GameOptions, values};
use crate::cli::{Failure, console, input};
use crate::format::{Reader, reader};
use crate::host::shell::quote_to_show;
use crate::life::{Size, World};
use crate::marking::Sample;
use crate::marking::grading::{Assignment, GENERATIONS, Grader, Suite};

const DEFAULT_SEED: u64 = 1;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

const AFTER_HELP: &str = "\
Each folder is copied, and built and run in the copy. In --build, --run, --stdin and --answer,
{board} is the file that holds the board, and {generations} is the count.

There is no sandbox: a submission can do whatever you can. For code that you do not trust, wrap the
commands in one, or grade in a container. With bubblewrap, on Linux:
  box='bwrap --unshare-all --ro-bind / / --tmpfs /home --tmpfs /root --tmpfs /tmp'
  box=\"$box --dev /dev --proc /proc --bind . /mnt --chdir /mnt\"
  threadlife grade submissions/* --build \"$box make\" --run \"$box ./life {board} {generations}\"

Examples:
  threadlife grade --build 'javac Life.java' --run 'java Life {board} {generations}'
  threadlife grade submissions/* --build make --run ./life --like InputGrid.txt \\
      --stdin '{generations}' -o marks.csv

Verdicts: unbuilt, hung, crashed, flaky, wrong, unreadable, right. The first that applies is given.
Exit codes: 0 all right, 1 not all right, 2 bad usage, 130 interrupted.";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(in crate::cli) struct Options {
    /// A folder with a program in it [default: the current one]
    #[arg(value_name = "FOLDER")]
    pub submissions: Vec<PathBuf>,

    /// The shell command that runs the program
    #[arg(long, value_name = "COMMAND", required_unless_present = "cases")]
    #[arg(help_heading = "The program")]
    run: Option<String>,
    /// The shell command that builds it first
    #[arg(long, value_name = "COMMAND", help_heading = "The program")]
    build: Option<String>,
    /// A starting file of the course; each board is written like it, and under its name
    /// [default: board.txt, with 20 rows of 20 X and O]
    #[arg(long, value_name = "FILE", help_heading = "The program")]
    pub like: Option<PathBuf>,
    /// Its standard input, followed by a newline [default: the board]
    #[arg(long, value_name = "TEXT", help_heading = "The program")]
    stdin: Option<String>,
    /// The file that it writes its answer to [default: standard output]
    #[arg(long, value_name = "FILE", help_heading = "The program")]
    answer: Option<String>,
    /// Use this count alone, for a program that cannot be told another
    #[arg(short, long, value_name = "N", value_parser = values::count)]
    #[arg(allow_negative_numbers = true, help_heading = "The program")]
    generations: Option<u64>,

    /// End a run that takes this long, and then as long again with no load of ours [default: 10s]
    #[arg(long, value_name = "TIME", value_parser = values::duration, help_heading = "The tests")]
    timeout: Option<Duration>,
    /// How often to repeat one case in each way: left alone, on one core, and beside busy threads
    #[arg(long, value_name = "N", value_parser = values::amount, help_heading = "The tests")]
    #[arg(default_value_t = Grader::REPEATS)]
    pub repeat: usize,
    /// Decide the boards
    #[arg(long, value_name = "N", value_parser = values::count, help_heading = "The tests")]
    #[arg(default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// Run only this case: a name such as soups-1, or GENERATIONS:ROW,COLUMN:ROW,COLUMN...
    #[arg(long, value_name = "CASE", help_heading = "The tests")]
    case: Option<String>,
    /// Grade this many submissions side by side
    #[arg(short, long, value_name = "N", value_parser = values::amount, default_value_t = 1)]
    #[arg(help_heading = "The tests")]
    pub jobs: usize,

    /// Also write a report: .csv with a row for each, or Gradescope's .json for one
    #[arg(short, long, value_name = "FILE", help_heading = "Files")]
    pub output: Option<PathBuf>,
    /// Save each submission's failing case in this folder
    #[arg(long, value_name = "DIR", help_heading = "Files")]
    pub keep: Option<PathBuf>,
    /// Only write the boards and their right answers, in this folder
    #[arg(long, value_name = "DIR", help_heading = "Files")]
    #[arg(conflicts_with_all = ["submissions", "output", "keep", "case"])]
    pub cases: Option<PathBuf>,

    #[command(flatten, next_help_heading = "What is right")]
    game: GameOptions,
}

impl Options {
    pub fn assignment(&self) -> Result<Assignment, Failure> {
        self.check_commands()?;
        let sample = self.sample()?;
        let edges = self.game.edges.unwrap_or(sample.start.edges);
        let rule = self.game.rule.unwrap_or(sample.start.rule);
        let mut assignment = Assignment {
            build: self.build.clone(),
            run: self.run.clone().unwrap_or_default(),
            input: self.stdin.clone(),
            answer: self.answer.clone(),
            board_name: self.board_name()?,
            sample,
            world: World::new(edges, rule),
            only_count: self.generations,
            timeout: self.timeout.unwrap_or(DEFAULT_TIMEOUT),
        };
        self.settle_count(&mut assignment)?;
        Ok(assignment)
    }

    pub fn suite(&self, assignment: &Assignment) -> Result<Suite, Failure> {
        let suite = Suite::new(
            assignment.size(),
            assignment.world,
            self.seed,
            self.generations,
        );
        match &self.case {
            Some(name) => suite.narrow(name, assignment).map_err(Failure::Usage),
            None => Ok(suite),
        }
    }

    fn check_commands(&self) -> Result<(), Failure> {
        let stays_inside =
            |part: Component| matches!(part, Component::Normal(_) | Component::CurDir);
        let is_inside = |name: &String| Path::new(name).components().all(stays_inside);
        let builds_in_count = self
            .build
            .as_ref()
            .is_some_and(|it| it.contains(GENERATIONS));
        let problem = if self.run.as_ref().is_some_and(|line| line.trim().is_empty()) {
            "--run is empty; give the command that runs the program"
        } else if !self.answer.iter().all(is_inside) {
            "--answer must lie in the submission's copy; give a path from its folder, with no .."
        } else if builds_in_count && self.generations.is_none() {
            "a program is built only once, so {generations} in --build needs -g N"
        } else if self.game.format.is_some() && self.like.is_none() {
            "--format is the sample's format, so it needs --like FILE"
        } else {
            return Ok(());
        };
        Err(Failure::Usage(problem.to_owned()))
    }

    fn board_name(&self) -> Result<String, Failure> {
        let Some(path) = &self.like else {
            return Ok("board.txt".to_owned());
        };
        let name = path.file_name().and_then(|name| name.to_str());
        let problem = "the boards take the sample's name; give a file whose name is plain text";
        name.map(str::to_owned)
            .ok_or_else(|| Failure::refused(path, problem))
    }

    fn sample(&self) -> Result<Sample, Failure> {
        let Some(path) = &self.like else {
            let sample = Sample::plain(self.game.size.unwrap_or(Size::DEFAULT));
            return sample.map_err(|error| Failure::Usage(error.to_string()));
        };
        let reader = Reader {
            size: self.game.size,
            format: self.game.format,
            rule: self.game.rule,
        };
        let sample = reader::read_file(path).and_then(|bytes| Sample::read(bytes, reader));
        let sample = sample.map_err(|error| Failure::refused(path, input::explain(&error)))?;
        if sample.needs_life() && self.game.edges.is_none() {
            console::note("dead edges were assumed; if your course wraps, give --edges torus");
        }
        Ok(sample)
    }

    /// Something must tell the program how many generations to run.
    fn settle_count(&self, assignment: &mut Assignment) -> Result<(), Failure> {
        let is_known = assignment.is_told_count() || self.generations.is_some();
        if assignment.sample.count_could_be_side() {
            let taken_for = if is_known {
                assignment.sample.keep_count_as_text();
                "its side, since the count is given otherwise"
            } else {
                "the count; if it is the side, give {generations} or -g N"
            };
            console::note(format!(
                "the number above the sample was taken for {taken_for}"
            ));
        }
        if is_known || assignment.sample.carries_count() || self.cases.is_some() {
            return Ok(());
        }
        Err(Failure::Usage(
            "nothing tells the program how many generations to run; put {generations} in --run or \
             --stdin, give a --like file with a count in it, or give the program's own count as -g N"
                .to_owned(),
        ))
    }

    /// The command that grades `folder` again, on one case alone.
    pub fn command_for(&self, folder: &Path, case: &str) -> String {
        let text = |path: &Path| path.to_string_lossy().into_owned();
        let seed = Some(self.seed).filter(|&seed| seed != DEFAULT_SEED);
        let flags = [
            ("--build", self.build.clone()),
            ("--run", self.run.clone()),
            ("--like", self.like.as_deref().map(text)),
            ("--stdin", self.stdin.clone()),
            ("--answer", self.answer.clone()),
            ("-g", self.generations.map(|count| count.to_string())),
            (
                "--timeout",
                self.timeout.map(|time| time.as_secs_f64().to_string()),
            ),
            ("--seed", seed.map(|seed| seed.to_string())),
        ];
        let mut words = vec!["threadlife grade".to_owned()];
        for (name, value) in flags {
            words.extend(value.map(|value| flag(name, &value)));
        }
        words.extend(self.game.flags());
        words.push(flag("--case", case));
        if folder != Path::new(".") {
            let folder = text(folder);
            words.extend(folder.starts_with('-').then(|| "--".to_owned()));
            words.push(quote_to_show(&folder));
        }
        words.join(" ")
    }
}

fn flag(name: &str, value: &str) -> String {
    let gap = if value.starts_with('-') { '=' } else { ' ' };
    format!("{name}{gap}{}", quote_to_show(value))
}
