//! Making a `Course` from the options, and refusing options that cannot work.

use std::path::Path;

use super::GradeOptions;
use crate::cli::{Failure, console, input, progress};
use crate::format::layout::{FileLayout, Number, unescaped};
use crate::format::{FormatError, Snapshot, reader, text};
use crate::host::shell;
use crate::life::{Edges, Grid, Named, Size, World};
use crate::marking::grading::{Course, Grader, Requirement, Suite, placeholders};
use crate::marking::sandbox::copying::stays_inside;
use crate::marking::submission::Commands;
use crate::marking::{Sample, USUAL_TIMEOUT};

const USUAL_ARGUMENTS: &str = "{board} {generations}";

impl GradeOptions {
    pub(super) fn grader(&self, seed: u64) -> Result<Grader, Failure> {
        let course = self.course()?;
        let suite =
            progress::while_doing("computing the right boards", || Suite::new(&course, seed));
        let suite = match &self.case {
            Some(name) => suite.narrow(name, &course),
            None => suite.without(&self.skip),
        };
        Ok(Grader::new(course, suite.map_err(Failure::Usage)?))
    }

    fn course(&self) -> Result<Course, Failure> {
        self.check_texts().map_err(Failure::Usage)?;
        let sample = self.sample()?;
        let size = sample.start.grid.size();
        if self.empty_border && size.width.min(size.height) < 3 {
            let problem = format!("a {size} board is all border; give a larger --size");
            return Err(Failure::Usage(problem));
        }
        let mut threads = self.threads.clone();
        if threads.is_empty() {
            // Many right programs refuse more threads than rows.
            threads.extend(Course::THREADS);
            threads.retain(|&count| count <= size.height);
        }
        let edges = self.game.edges.unwrap_or(sample.start.edges);
        let rule = self.game.rule.unwrap_or(sample.start.rule);
        let mut course = Course {
            commands: Commands {
                build: self.build.clone(),
                run: self.run.clone(),
                arguments: self.args.as_deref().unwrap_or(USUAL_ARGUMENTS).to_owned(),
            },
            input: self.stdin.as_deref().map(unescaped),
            answer: self.answer.clone(),
            board_name: self.board_name()?,
            sample,
            world: World::new(edges, rule),
            has_empty_border: self.empty_border,
            only_count: self.generations,
            threads,
            timeout: self.timeout.unwrap_or(USUAL_TIMEOUT),
            limits: self.sandbox.limits(size.cells()),
            budget: self.budget,
            repeats: self.repeat.unwrap_or(Course::REPEATS),
            required: Requirement::ALL
                .iter()
                .copied()
                .filter(|it| self.require.contains(it))
                .collect(),
        };
        self.settle_count(&mut course)?;
        Ok(course)
    }

    fn check_texts(&self) -> Result<(), String> {
        let texts = [
            &self.args,
            &self.run,
            &self.build,
            &self.stdin,
            &self.answer,
        ];
        texts
            .into_iter()
            .flatten()
            .try_for_each(|text| placeholders::check(text))?;
        let is_built_in = |number| {
            self.build
                .iter()
                .any(|line| placeholders::has(line, number))
        };
        let problem = if self.run.as_ref().is_some_and(|line| line.trim().is_empty()) {
            "--run is empty; give the command that runs the program"
        } else if !self.answer.iter().all(|name| stays_inside(Path::new(name))) {
            "--answer must lie in the submission's copy; give a path from its folder, with no .."
        } else if is_built_in(Number::Generations) && self.generations.is_none() {
            "a program is built only once, so {generations} in --build needs -g N"
        } else if is_built_in(Number::Threads) && self.threads.len() != 1 {
            "a program is built only once, so {threads} in --build needs one count in --threads"
        } else if self.game.format.is_some() && self.like.is_none() {
            "--format is the sample's format, so it needs --like FILE"
        } else {
            return self.check_commands_exist();
        };
        Err(problem.to_owned())
    }

    /// Checks that `--build` and `--run` begin with commands that exist. A typo there would otherwise
    /// fail the whole class.
    fn check_commands_exist(&self) -> Result<(), String> {
        let lines = self.build.iter().chain(&self.run);
        let first_words = lines.filter_map(|line| line.split_whitespace().next());
        let is_name = |word: &&str| {
            word.chars()
                .all(|it| it.is_alphanumeric() || "+-_".contains(it))
        };
        // On Windows, a program in the submission's own folder needs no `./`.
        let has_our_path = cfg!(unix)
            && self.cases.is_none()
            && !self.sandbox.env.iter().any(|it| it.starts_with("PATH="));
        match first_words
            .filter(is_name)
            .find(|name| has_our_path && shell::lacks(name))
        {
            Some(name) => Err(format!(
                "there is no command {name}; check its name, or install it, or write ./{name} if it \
                 is in the submission"
            )),
            None => Ok(()),
        }
    }

    fn board_name(&self) -> Result<String, Failure> {
        let path = match (&self.board_file, &self.like) {
            (Some(name), _) if stays_inside(Path::new(name)) && !name.is_empty() => {
                return Ok(name.clone());
            }
            (Some(name), _) => {
                let problem =
                    "--board-file must lie in the submission's copy; give a name with no ..";
                return Err(Failure::refused(Path::new(name), problem));
            }
            (None, Some(sample)) => sample,
            (None, None) => return Ok("board.txt".to_owned()),
        };
        let name = path.file_name().and_then(|name| name.to_str());
        let problem = "the boards take the sample's name; give a file whose name is plain text";
        name.map(str::to_owned)
            .ok_or_else(|| Failure::refused(path, problem))
    }

    fn sample(&self) -> Result<Sample, Failure> {
        let layout = self.game.layout();
        if layout
            .as_ref()
            .is_some_and(|it| !it.pieces.iter().any(|piece| piece.is_body()))
        {
            let problem = "the layout has no {grid:...} or {pairs:...}, so it holds no board";
            return Err(Failure::Usage(format!("{problem}; add one")));
        }
        let Some(path) = &self.like else {
            let size = self.game.size.unwrap_or(Size::DEFAULT);
            let sample = match layout {
                Some(layout) => Sample::of_layout(layout, Snapshot::new(Grid::dead(size))),
                None => Sample::plain(size),
            };
            return sample.map_err(|error| Failure::Usage(error.to_string()));
        };
        let sample = reader::read_file(path).and_then(|bytes| match layout {
            Some(layout) => self.sample_in(layout, bytes),
            None => Sample::read(bytes, self.game.reader()),
        });
        let sample = sample.map_err(|error| input::not_a_board(path, &error))?;
        if sample.needs_life() && self.game.edges.is_none() && sample.start.edges == Edges::Dead {
            console::note("dead edges were assumed; if your course wraps, give --edges torus");
        }
        Ok(sample)
    }

    fn sample_in(&self, layout: FileLayout, file: Vec<u8>) -> Result<Sample, FormatError> {
        let drawing = layout.read(&text::decode(file)?, self.game.size)?;
        Sample::of_layout(layout, self.game.reader().paint(&drawing)?)
    }

    /// Decides whether a number above the sample is the count or the side. Returns an error if nothing
    /// tells the program how many generations to run.
    fn settle_count(&self, course: &mut Course) -> Result<(), Failure> {
        let is_known = course.passes(Number::Generations) || self.generations.is_some();
        if self.game.layout.is_none() && course.sample.count_could_be_side() {
            let taken_for = if is_known {
                course.sample.keep_count_as_text();
                "its side, since the count is given otherwise"
            } else {
                "the count; if it is the side, give {generations} or -g N"
            };
            console::note(format!(
                "the number above the sample was taken for {taken_for}"
            ));
        }
        if is_known || course.sample.tells(Number::Generations) || self.cases.is_some() {
            return Ok(());
        }
        Err(Failure::Usage(
            "nothing tells the program how many generations to run; put {generations} in --args, \
             --run or --stdin, give a --like file with a count in it, or give the program's own \
             count as -g N"
                .to_owned(),
        ))
    }
}
