//! Running one command in a sandbox, and watching it until it ends or must be ended.
//!
//! Its streams are files and not pipes. So neither side ever waits for the other, and a child that
//! it leaves behind cannot keep us reading.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use super::child::Child;
use super::load::Load;
use super::sandbox::Sandbox;
use super::{cores, signals};

/// The limit in bytes for each stream, and for the answer's file.
pub const MOST_OUTPUT: u64 = 16 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RunCondition {
    Alone,
    OnOneCore,
    BesideLoad,
}

pub struct Watch<'a> {
    pub sandbox: &'a Sandbox,
    pub load: &'a Load,
    pub condition: RunCondition,
    /// A file that it writes, which has the same limit as its streams.
    pub answer_file: Option<&'a Path>,
    /// A command that passes this gets the same time again, with our load stopped.
    pub timeout: Duration,
    pub deadline: Option<Instant>,
}

pub struct Finished {
    pub end: Result<ExitStatus, Hang>,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    pub time: Duration,
}

/// Why we ended it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hang {
    Flooding,
    /// It used almost no processor time, and did nothing else.
    Asleep,
    /// It used little processor time, but it printed, or woke and slept again.
    Pausing,
    Busy,
    /// The OS does not say which.
    Unknown,
    /// The deadline came before its own time limit.
    PastDeadline,
}

impl Watch<'_> {
    /// Ctrl-C is an error of the kind `Interrupted`. Any other is our failure, and not the child's.
    pub fn run(&self, mut command: Command, input: &[u8]) -> io::Result<Finished> {
        fs::write(self.stream("input"), input)?;
        command.stdin(File::open(self.stream("input"))?);
        command.stdout(self.new_stream("output")?);
        command.stderr(self.new_stream("errors")?);

        self.load.wait_for_overtime();
        let began = Instant::now();
        let mut run = || self.wait_twice(self.spawn(&mut command)?);
        let end = match self.condition {
            RunCondition::BesideLoad => self.load.beside(run)?,
            _ => run()?,
        };
        Ok(Finished {
            end,
            time: began.elapsed(),
            output: read_limited(&self.stream("output"))?,
            errors: read_limited(&self.stream("errors"))?,
        })
    }

    /// A child inherits the limits of the thread that starts it, so each gets a thread of its own.
    fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        let spawn = || {
            if self.condition == RunCondition::OnOneCore {
                cores::hold_this_thread();
            }
            self.sandbox.confine_this_thread()?;
            Child::spawn(command)
        };
        thread::scope(|scope| {
            let spawner = thread::Builder::new().spawn_scoped(scope, spawn)?;
            spawner.join().expect("starting a child does not panic")
        })
    }

    fn wait_twice(&self, mut child: Child) -> io::Result<Result<ExitStatus, Hang>> {
        if let Some(end) = self.wait(&mut child)? {
            return Ok(end);
        }
        // It may be slow only because of us.
        let _overtime = self.load.begin_overtime();
        if self.condition == RunCondition::OnOneCore {
            cores::release(&child);
        }
        let ticks_before = child.descendants.ticks();
        let signs_of_life = |child: &Child| (self.written(), child.descendants.naps());
        let signs_before = signs_of_life(&child);
        if let Some(end) = self.wait(&mut child)? {
            return Ok(end);
        }
        let ticks = child.descendants.ticks().zip(ticks_before);
        let used = ticks.map(|(after, before)| Duration::from_millis(10 * after.abs_diff(before)));
        Ok(Err(match used {
            Some(used) if used > self.timeout / 20 => Hang::Busy,
            _ if signs_of_life(&child) != signs_before => Hang::Pausing,
            Some(_) => Hang::Asleep,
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
            } else if self.written().iter().any(|&bytes| bytes > MOST_OUTPUT) {
                return Ok(Some(Err(Hang::Flooding)));
            } else if status.is_some() || began.elapsed() > self.timeout {
                return Ok(status.map(Ok));
            } else if self.deadline.is_some_and(|it| Instant::now() > it) {
                return Ok(Some(Err(Hang::PastDeadline)));
            }
            thread::sleep((began.elapsed() / 16).clamp(SHORTEST_NAP, LONGEST_NAP));
        }
    }

    /// The bytes written to each stream, and to the answer's file.
    fn written(&self) -> [u64; 3] {
        let length = |path: &Path| path.metadata().map_or(0, |data| data.len());
        [
            length(&self.stream("output")),
            length(&self.stream("errors")),
            self.answer_file.map_or(0, length),
        ]
    }

    fn stream(&self, name: &str) -> PathBuf {
        self.sandbox.streams.join(name)
    }

    /// Opens it for appending, as the program may also open it as `/dev/stdout`. On Windows, MSYS2
    /// programs cannot write to a handle that only appends.
    fn new_stream(&self, name: &str) -> io::Result<File> {
        let file = File::create(self.stream(name))?;
        match cfg!(windows) {
            true => Ok(file),
            false => File::options().append(true).open(self.stream(name)),
        }
    }
}

pub fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(MOST_OUTPUT) as usize);
    file.take(MOST_OUTPUT).read_to_end(&mut bytes)?;
    Ok(bytes)
}
