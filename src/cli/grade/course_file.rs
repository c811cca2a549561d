//! `--course FILE.toml`: the long options, written once.
//!
//! A key only fills in an option that the command line left empty, so the command line wins.

use std::path::{Path, PathBuf};

use clap::{Args, Command};
use toml::{Table, Value};

use super::GradeOptions;
use crate::cli::options::values;
use crate::cli::{Failure, input};
use crate::format::{reader, text};
use crate::life::Named;

/// The keys that apply to the whole command, and so cannot be set for one submission.
#[rustfmt::skip]
const SHARED: [&str; 10] =
    ["class", "seed", "case", "jobs", "allow", "env", "no-sandbox", "output", "keep", "cases"];

#[derive(Default)]
pub(super) struct CourseFile {
    path: PathBuf,
    for_all: Table,
    /// Each `[submission.NAME]` table, with its name.
    exceptions: Vec<(String, Table)>,
}

impl CourseFile {
    /// Reads the file at `path`. With no path, the result has no keys.
    pub fn read(path: Option<&Path>) -> Result<CourseFile, Failure> {
        let Some(path) = path else {
            return Ok(CourseFile::default());
        };
        let text = reader::read_file(path).and_then(text::decode);
        let text = text.map_err(|error| Failure::refused(path, input::explain(&error)))?;
        let mut for_all: Table = text
            .parse()
            .map_err(|error| Failure::refused(path, error))?;
        let table = |value| match value {
            Value::Table(table) => Ok(table),
            _ => Err(Failure::refused(
                path,
                "write a submission's keys under [submission.NAME]",
            )),
        };
        let mut exceptions = Vec::new();
        for (name, own) in for_all
            .remove("submission")
            .map_or(Ok(Table::new()), table)?
        {
            exceptions.push((name, table(own)?));
        }
        Ok(CourseFile {
            path: path.to_owned(),
            for_all,
            exceptions,
        })
    }

    /// Returns the `typed` options, filled in from the keys at the top of the file.
    pub fn options_for_all(&self, typed: &GradeOptions) -> Result<GradeOptions, Failure> {
        let options = self.fill_in(typed, &self.for_all);
        options.map_err(|problem| Failure::refused(&self.path, problem))
    }

    /// Returns the name and the options of each submission that has its own table.
    pub fn exceptions(&self, typed: &GradeOptions) -> Result<Vec<(&str, GradeOptions)>, Failure> {
        let refusal = |problem| Failure::refused(&self.path, problem);
        let mut all = Vec::new();
        for (name, own) in &self.exceptions {
            if let Some(key) = own.keys().find(|key| SHARED.contains(&key.as_str())) {
                return Err(refusal(format!(
                    "{key} is the same for everyone; move it to the top"
                )));
            }
            let mut keys = self.for_all.clone();
            keys.extend(own.clone());
            all.push((name.as_str(), self.fill_in(typed, &keys).map_err(refusal)?));
        }
        Ok(all)
    }

    fn fill_in(&self, typed: &GradeOptions, keys: &Table) -> Result<GradeOptions, String> {
        let mut options = typed.clone();
        for (key, value) in keys {
            // The task on the command line wins over the file's plan for the class.
            let is_overruled = match key.as_str() {
                "class" => typed.cases.is_some() || !typed.submissions.is_empty(),
                "output" | "keep" => typed.cases.is_some(),
                _ => false,
            };
            if !is_overruled {
                self.fill_in_one(&mut options, Entry { key, value })?;
            }
        }
        check_conflicts(&options)?;
        Ok(options)
    }

    fn fill_in_one(&self, options: &mut GradeOptions, entry: Entry) -> Result<(), String> {
        let text = |text: &str| Ok(text.to_owned());
        // A path starts from the course file's folder.
        let path = |name: &str| Ok(self.path.parent().unwrap_or(Path::new("")).join(name));
        match entry.key {
            "class" => entry.single(&mut options.class, path),
            "args" => entry.single(&mut options.args, text),
            "run" => entry.single(&mut options.run, text),
            "build" => entry.single(&mut options.build, text),
            "like" => entry.single(&mut options.like, path),
            "board-file" => entry.single(&mut options.board_file, text),
            "stdin" => entry.single(&mut options.stdin, text),
            "answer" => entry.single(&mut options.answer, text),
            "generations" => entry.single(&mut options.generations, values::count),
            "threads" => entry.list_with_commas(&mut options.threads, values::amount),
            "require" => entry.list_with_commas(&mut options.require, named),
            "skip" => entry.list_with_commas(&mut options.skip, text),
            "timeout" => entry.single(&mut options.timeout, values::duration),
            "budget" => entry.single(&mut options.budget, values::duration),
            "repeat" => entry.single(&mut options.repeat, values::amount),
            "seed" => entry.single(&mut options.seed, values::count),
            "case" => entry.single(&mut options.case, text),
            "jobs" => entry.single(&mut options.jobs, values::amount),
            "allow" => entry.list(&mut options.sandbox.allow, path),
            "env" => entry.list(&mut options.sandbox.env, text),
            "memory" => entry.single(&mut options.sandbox.memory, values::memory),
            "no-sandbox" => entry.switch(&mut options.sandbox.no_sandbox),
            "output" => entry.single(&mut options.output, path),
            "keep" => entry.single(&mut options.keep, path),
            "cases" => entry.single(&mut options.cases, path),
            "size" => entry.single(&mut options.game.size, values::size),
            "edges" => entry.single(&mut options.game.edges, named),
            "rule" => entry.single(&mut options.game.rule, values::rule),
            "format" => entry.single(&mut options.game.format, named),
            "layout" => entry.single(&mut options.game.layout, values::layout),
            "empty-border" => entry.switch(&mut options.empty_border),
            key => Err(unknown_key(key)),
        }
    }
}

/// One `key = value` of the file. Each method fills in an `option`, unless the option is already set.
struct Entry<'a> {
    key: &'a str,
    value: &'a Value,
}

impl Entry<'_> {
    fn switch(&self, option: &mut bool) -> Result<(), String> {
        let problem = || format!("{} needs true or false", self.key);
        *option = *option || self.value.as_bool().ok_or_else(problem)?;
        Ok(())
    }

    fn single<T>(
        &self,
        option: &mut Option<T>,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<(), String> {
        if option.is_none() {
            let mut values = Vec::new();
            self.list(&mut values, parse)?;
            if values.len() > 1 {
                return Err(format!("{} needs one value, and not a list", self.key));
            }
            *option = values.pop();
        }
        Ok(())
    }

    fn list<T>(
        &self,
        option: &mut Vec<T>,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<(), String> {
        let key = self.key;
        if option.is_empty() {
            for text in self.texts_in(self.value)? {
                let invalid = |why| format!("invalid value '{text}' for --{key}: {why}");
                option.push(parse(&text).map_err(invalid)?);
            }
        }
        Ok(())
    }

    /// Reads a list in which one text may hold several values, as in `skip = "sizes,threads"`.
    fn list_with_commas<T>(
        &self,
        option: &mut Vec<T>,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<(), String> {
        if option.is_empty() {
            let mut lists: Vec<Vec<T>> = Vec::new();
            self.list(&mut lists, |text| text.split(',').map(&parse).collect())?;
            option.extend(lists.into_iter().flatten());
        }
        Ok(())
    }

    fn texts_in(&self, value: &Value) -> Result<Vec<String>, String> {
        Ok(match value {
            Value::String(text) => vec![text.clone()],
            Value::Integer(number) => vec![number.to_string()],
            Value::Float(number) => vec![number.to_string()],
            // With `false`, a submission's table takes back a key from the top of the file.
            Value::Boolean(false) => Vec::new(),
            Value::Array(values) => {
                let texts = values.iter().map(|value| self.texts_in(value));
                texts.collect::<Result<Vec<_>, _>>()?.concat()
            }
            _ => return Err(format!("{} needs a text, a number or a list", self.key)),
        })
    }
}

fn named<T: Named>(text: &str) -> Result<T, String> {
    let all = || T::ALL.iter().copied();
    let found = all().find(|it| it.name().eq_ignore_ascii_case(text));
    found.ok_or_else(|| {
        format!(
            "expected one of {}",
            Vec::from_iter(all().map(T::name)).join(", ")
        )
    })
}

/// Refuses the same pairs of options that clap refuses on the command line.
fn check_conflicts(options: &GradeOptions) -> Result<(), String> {
    let for_grading = [
        ("a submission", !options.submissions.is_empty()),
        ("--class", options.class.is_some()),
        ("--output", options.output.is_some()),
        ("--keep", options.keep.is_some()),
        ("--case", options.case.is_some()),
    ];
    let (one, other) = match for_grading.into_iter().find(|&(_, is_given)| is_given) {
        Some((other, _)) if options.cases.is_some() => ("--cases", other),
        _ if options.game.layout.is_some() && options.game.format.is_some() => {
            ("--layout", "--format")
        }
        _ => return Ok(()),
    };
    Err(format!("{one} cannot be used with {other}; leave one out"))
}

fn known_keys() -> Vec<String> {
    let command = GradeOptions::augment_args(Command::new("grade"));
    let names = command.get_arguments().filter_map(|arg| arg.get_long());
    names
        .filter(|&name| name != "course")
        .map(str::to_owned)
        .collect()
}

fn unknown_key(key: &str) -> String {
    let likeness = |name: &str| strsim::jaro(key, name);
    let near = known_keys().into_iter().filter(|name| likeness(name) > 0.8);
    match near.max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(name) => format!("unknown key {key}; did you mean {name}?"),
        None => {
            format!("unknown key {key}; the keys are the long options of `threadlife grade --help`")
        }
    }
}

#[test]
fn every_long_option_is_a_key_and_is_repeated_in_the_command_for_a_case() {
    use clap::FromArgMatches;
    let matches = GradeOptions::augment_args(Command::new("grade")).get_matches_from(["grade"]);
    let typed = GradeOptions::from_arg_matches(&matches).unwrap();
    let values = [
        "true",
        "'1'",
        "'1G'",
        "'9x9'",
        "'torus'",
        "'B3/S23'",
        "'rle'",
        "'parallel'",
        "'{grid:*:.}'",
    ];
    for key in known_keys() {
        let read = |value| {
            CourseFile::default().fill_in(&typed, &format!("{key} = {value}").parse().unwrap())
        };
        let options = values
            .into_iter()
            .find_map(|value| read(value).ok())
            .expect(&key);
        let is_repeated = options
            .command_for("rule-1", 1)
            .contains(&format!("--{key} "));
        assert_eq!(
            is_repeated,
            !["jobs", "output", "keep", "cases"].contains(&&*key),
            "{key}"
        );
    }
}
