//! Watching one command until it ends, or must be ended.
//!
//! Its streams are files and not pipes. So neither side ever waits for the other, and a child that
//! it leaves behind cannot keep us reading.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use super::load::{self, Condition, Overtime};
use crate::host::child::Child;
use crate::host::{cores, signals};

/// On each stream, and in the answer's file.
pub(super) const MOST_OUTPUT: u64 = 16 << 20;

pub(super) struct Watch<'a> {
    /// For the streams' files.
    pub folder: &'a Path,
    pub answer_file: Option<&'a Path>,
    pub condition: Condition,
    pub timeout: Duration,
}

pub(super) struct Finished {
    pub end: Result<ExitStatus, Hang>,
    /// From the answer's file, if there is to be one. `None` if that is missing.
    pub answer: Option<Vec<u8>>,
    pub errors: Vec<u8>,
    pub time: Duration,
}

/// Why we ended it.
#[derive(Clone, Copy)]
pub(super) enum Hang {
    Flooding,
    /// It used no processor time to speak of.
    Asleep,
    Busy,
    /// The OS does not say which.
    Unknown,
}

impl Watch<'_> {
    /// Ctrl-C is an error of the kind `Interrupted`.
    pub fn run(&self, mut command: Command, input: &[u8]) -> io::Result<Finished> {
        fs::write(self.stream("input"), input)?;
        command.stdin(File::open(self.stream("input"))?);
        command.stdout(self.new_stream("output")?);
        command.stderr(self.new_stream("errors")?);

        Overtime::wait_until_over();
        let began = Instant::now();
        let mut spawn = || Child::spawn(&mut command);
        let end = match self.condition {
            Condition::AsItIs => self.see_out(spawn()?),
            Condition::OneCore => self.see_out(cores::start_on_one(spawn)?),
            Condition::Busy => load::beside_busy_threads(|| self.see_out(spawn()?)),
        }?;
        Ok(Finished {
            end,
            time: began.elapsed(),
            answer: read_some(self.answer_file.unwrap_or(&self.stream("output"))),
            errors: read_some(&self.stream("errors")).unwrap_or_default(),
        })
    }

    fn see_out(&self, mut child: Child) -> io::Result<Result<ExitStatus, Hang>> {
        if let Some(end) = self.wait(&mut child)? {
            return Ok(end);
        }
        // It may be slow only because of us.
        let _overtime = Overtime::begin();
        if self.condition == Condition::OneCore {
            cores::release(&child);
        }
        let ticks_before = child.descendants.ticks();
        if let Some(end) = self.wait(&mut child)? {
            return Ok(end);
        }
        let ticks = child.descendants.ticks().zip(ticks_before);
        let used = ticks.map(|(after, before)| Duration::from_millis(10 * after.abs_diff(before)));
        Ok(Err(match used {
            Some(used) if used <= self.timeout / 20 => Hang::Asleep,
            Some(_) => Hang::Busy,
            None => Hang::Unknown,
        }))
    }

    /// `None` at the time limit.
    fn wait(&self, child: &mut Child) -> io::Result<Option<Result<ExitStatus, Hang>>> {
        const SHORTEST_NAP: Duration = Duration::from_micros(500);
        const LONGEST_NAP: Duration = Duration::from_millis(10);
        let began = Instant::now();
        loop {
            let status = child.process.try_wait()?;
            if signals::stop_is_requested() {
                return Err(io::ErrorKind::Interrupted.into());
            } else if self.is_flooded() {
                return Ok(Some(Err(Hang::Flooding)));
            } else if status.is_some() || began.elapsed() > self.timeout {
                return Ok(status.map(Ok));
            }
            thread::sleep((began.elapsed() / 16).clamp(SHORTEST_NAP, LONGEST_NAP));
        }
    }

    fn is_flooded(&self) -> bool {
        let is_long = |path: &Path| path.metadata().is_ok_and(|data| data.len() > MOST_OUTPUT);
        is_long(&self.stream("output"))
            || is_long(&self.stream("errors"))
            || self.answer_file.is_some_and(is_long)
    }

    fn stream(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// For appending, as the program may also open it afresh as `/dev/stdout`.
    fn new_stream(&self, name: &str) -> io::Result<File> {
        File::create(self.stream(name))?;
        File::options().append(true).open(self.stream(name))
    }
}

/// Only a regular file: a named pipe would never open.
fn read_some(path: &Path) -> Option<Vec<u8>> {
    let file = path.is_file().then(|| File::open(path).ok())??;
    let mut bytes = Vec::new();
    file.take(MOST_OUTPUT).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
