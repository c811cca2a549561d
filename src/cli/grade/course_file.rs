//! `--course FILE.toml`: the long options, written once.
//!
//! Its keys are turned into words of a command line, so that clap checks them as it does any other.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use toml::{Table, Value};

use super::GradeOptions;
use crate::cli::{Failure, input};
use crate::format::{reader, text};
use crate::host::shell::quote_to_show;

/// The keys whose values are paths. A path is relative to the course file's folder.
const PATHS: [&str; 6] = ["like", "allow", "class", "output", "keep", "cases"];
/// The keys that apply to the whole command, and so cannot be set for one submission.
const SHARED: [&str; 10] = [
    "class",
    "seed",
    "case",
    "jobs",
    "allow",
    "env",
    "no-sandbox",
    "output",
    "keep",
    "cases",
];
const SUBMISSION: &str = "submission";

/// The command line, and the course file that it names.
pub(super) struct Settings {
    /// What follows `grade`.
    words: Vec<OsString>,
    typed: ArgMatches,
    path: PathBuf,
    for_all: Table,
    /// A table of keys for each submission that has its own.
    exceptions: Table,
}

fn command() -> Command {
    GradeOptions::augment_args(Command::new("grade")).no_binary_name(true)
}

impl Settings {
    pub fn read(typed: &GradeOptions) -> Result<Settings, Failure> {
        let words: Vec<OsString> = std::env::args_os().skip(2).collect();
        let mut settings = Settings {
            typed: command().get_matches_from(&words),
            words,
            path: typed.course.clone().unwrap_or_default(),
            for_all: Table::new(),
            exceptions: Table::new(),
        };
        if let Some(path) = &typed.course {
            let text = reader::read_file(path).and_then(text::decode);
            let text = text.map_err(|error| Failure::refused(path, input::explain(&error)))?;
            settings.for_all = text
                .parse()
                .map_err(|error| Failure::refused(path, error))?;
        }
        match settings.for_all.remove(SUBMISSION) {
            Some(Value::Table(tables)) if tables.values().all(Value::is_table) => {
                settings.exceptions = tables
            }
            Some(_) => {
                return Err(settings.refusal("write a submission's keys under [submission.NAME]"));
            }
            None => {}
        }
        Ok(settings)
    }

    fn refusal(&self, problem: impl std::fmt::Display) -> Failure {
        Failure::refused(&self.path, problem)
    }

    pub fn for_all(&self) -> Result<GradeOptions, Failure> {
        self.options(&self.for_all)
    }

    /// The options of each submission that has a table of its own, with its name.
    pub fn exceptions(&self) -> Result<Vec<(&str, GradeOptions)>, Failure> {
        let mut all = Vec::new();
        for (name, own) in &self.exceptions {
            let own = own.as_table().expect("that was checked");
            if let Some(key) = own.keys().find(|key| SHARED.contains(&key.as_str())) {
                return Err(self.refusal(format!(
                    "{key} is the same for everyone; move it to the top"
                )));
            }
            let mut keys = self.for_all.clone();
            keys.extend(own.clone());
            all.push((name.as_str(), self.options(&keys)?));
        }
        Ok(all)
    }

    fn is_typed(&self, id: &str) -> bool {
        self.typed.value_source(id) == Some(ValueSource::CommandLine)
    }

    fn options(&self, keys: &Table) -> Result<GradeOptions, Failure> {
        let mut words = Vec::new();
        for (key, value) in keys {
            let arg = self.option_named(key)?;
            // What the user asks for now wins over the file's plan for the class.
            let is_overruled = (self.is_typed("cases")
                && ["class", "output", "keep"].contains(&key.as_str()))
                || (self.is_typed("submissions") && key == "class");
            if !self.is_typed(arg.get_id().as_str()) && !is_overruled {
                words.extend(self.words_for(key, value)?);
            }
        }
        words.extend(self.words.clone());
        let parsed = command().try_get_matches_from(words);
        let options = parsed.and_then(|matches| GradeOptions::from_arg_matches(&matches));
        options.map_err(|error| {
            let text = error.to_string();
            let first_paragraph = text.split("\n\n").next().unwrap_or_default();
            self.refusal(first_paragraph.trim_start_matches("error: "))
        })
    }

    fn option_named(&self, key: &str) -> Result<Arg, Failure> {
        let command = command();
        let all = command
            .get_arguments()
            .filter(|arg| arg.get_id() != "course");
        let named: Vec<(&str, &Arg)> = all.filter_map(|arg| Some((arg.get_long()?, arg))).collect();
        let likeness = |name: &str| strsim::jaro(key, name);
        let nearest = named
            .iter()
            .max_by(|a, b| likeness(a.0).total_cmp(&likeness(b.0)));
        match nearest.expect("there are options") {
            (name, arg) if *name == key => Ok(Arg::clone(arg)),
            (name, _) if likeness(name) > 0.8 => {
                Err(self.refusal(format!("unknown key {key}; did you mean {name}?")))
            }
            _ => Err(self.refusal(format!(
                "unknown key {key}; the keys are the long options of `threadlife grade --help`"
            ))),
        }
    }

    fn words_for(&self, key: &str, value: &Value) -> Result<Vec<OsString>, Failure> {
        let mut word = OsString::from(format!("--{key}="));
        match value {
            Value::Boolean(false) => return Ok(Vec::new()),
            Value::Boolean(true) => word = format!("--{key}").into(),
            Value::Array(values) => {
                let words = values.iter().map(|value| self.words_for(key, value));
                return Ok(words.collect::<Result<Vec<_>, _>>()?.concat());
            }
            Value::String(path) if PATHS.contains(&key) => {
                word.push(self.path.parent().unwrap_or(Path::new("")).join(path));
            }
            Value::String(text) => word.push(text),
            Value::Integer(number) => word.push(number.to_string()),
            Value::Float(number) => word.push(number.to_string()),
            _ => return Err(self.refusal(format!("{key} needs a text, a number, true or a list"))),
        }
        Ok(vec![word])
    }

    /// The same command, for one case alone.
    pub fn command_for(&self, case: &str, seed: u64) -> String {
        const LEFT_OUT: [&str; 6] = ["case", "seed", "jobs", "output", "keep", "submissions"];
        let mut words = vec!["threadlife grade".to_owned()];
        let values = |id: &str| {
            let raw = self.typed.get_raw(id).into_iter().flatten();
            raw.map(|value| value.to_string_lossy().into_owned())
        };
        for arg in command().get_arguments() {
            let (id, name) = (arg.get_id().as_str(), arg.get_long().unwrap_or_default());
            if !self.is_typed(id) || LEFT_OUT.contains(&id) {
                continue;
            }
            match arg.get_action().takes_values() {
                true => words.extend(values(id).map(|value| flag(name, &value))),
                false => words.push(format!("--{name}")),
            }
        }
        words.extend([flag("seed", &seed.to_string()), flag("case", case)]);
        for submission in values("submissions") {
            words.extend(submission.starts_with('-').then(|| "--".to_owned()));
            words.push(quote_to_show(&submission));
        }
        words.join(" ")
    }
}

fn flag(name: &str, value: &str) -> String {
    let gap = if value.starts_with('-') { '=' } else { ' ' };
    format!("--{name}{gap}{}", quote_to_show(value))
}
