//! Running one command in a sandbox, and watching it until it ends or must be ended.
//!
//! The command's standard streams are files and not pipes. So the command and the grader never wait for
//! each other, and a child that the command leaves behind cannot keep the grader reading.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::process::ExitStatus;
use std::thread;
use std::time::{Duration, Instant};

use super::run_limits::{Crowding, Overrun, RunLimits};
use super::{Launch, Launched, Sandbox, Stream};
use super::{cores, load};
use crate::host::descendants::{Descendants, runnable_threads};
use crate::host::signals;
use crate::simulator::runtime::limits;

/// The limit in bytes for each stream, and for the answer's file.
pub const MOST_OUTPUT: u64 = 16 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RunCondition {
    Alone,
    OnOneCore,
    BesideLoad,
}

pub struct Supervisor<'a> {
    pub sandbox: &'a Sandbox<'a>,
    pub crowding: &'a Crowding,
    pub limits: RunLimits,
    pub condition: RunCondition,
    /// A file that the command writes. `MOST_OUTPUT` limits this file too.
    pub answer_file: Option<&'a Path>,
    /// True if the command may print for ever. When a stream grows past half of `MOST_OUTPUT`,
    /// only its first MiB is kept, and the command keeps running.
    pub may_flood: bool,
    /// A command that passes this time limit gets the same time again, without our extra load.
    pub timeout: Duration,
    pub deadline: Option<Instant>,
}

pub struct Finished {
    pub end: RunEnd,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    pub time: Duration,
}

#[derive(Clone, Copy)]
pub enum RunEnd {
    Exited(ExitStatus),
    Hung(Hang),
    PastLimit(Overrun),
}

impl RunEnd {
    pub fn is_success(self) -> bool {
        matches!(self, RunEnd::Exited(status) if status.success())
    }
}

/// The way in which a run failed to end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hang {
    Flooding,
    /// The run used almost no processor time, and showed no other sign of life.
    Asleep,
    /// The run used little processor time, but it printed, or woke and slept again.
    Pausing,
    Busy,
    /// The OS does not report the run's processor time.
    Unknown,
    /// The `deadline` came before the run's own `timeout`.
    PastDeadline,
}

impl Supervisor<'_> {
    /// Runs the command. Ctrl-C gives an error of the kind `Interrupted`. Any other error is the
    /// grader's failure, and not the command's.
    pub fn run(&self, launch: &Launch, input: &[u8]) -> io::Result<Finished> {
        fs::write(self.sandbox.path_of(Stream::Input), input)?;
        let core = (self.condition == RunCondition::OnOneCore).then(cores::next);
        let began = Instant::now();
        let start_and_wait = || {
            let mut run = self.sandbox.start(launch, self.limits, core.flatten())?;
            let end = self.wait(&mut run)?;
            Ok((run, end))
        };
        let (mut run, end) = match self.condition {
            RunCondition::BesideLoad => load::beside_busy_threads(start_and_wait)?,
            _ => start_and_wait()?,
        };
        let mut end = match end {
            Some(end) => end,
            None => self.wait_again(&mut run)?,
        };
        let time = began.elapsed();
        drop(run);

        let output = read_limited(&self.sandbox.path_of(Stream::Output))?;
        if let RunEnd::Exited(status) = end {
            end = self
                .overrun_at_exit(status, &output)
                .map_or(end, RunEnd::PastLimit);
        }
        Ok(Finished {
            end,
            time,
            output,
            errors: read_limited(&self.sandbox.path_of(Stream::Errors))?,
        })
    }

    /// Returns the limit that a finished run passed. The kernel or the JVM may stop a program at a limit
    /// before `look_at_use` notices.
    fn overrun_at_exit(&self, status: ExitStatus, output: &[u8]) -> Option<Overrun> {
        const FULL_HEAP: &[u8] = b"Terminating due to java.lang.OutOfMemoryError: Java heap";
        let written = self.sandbox.written();
        if written > self.limits.fair_share().writing {
            self.crowding.note_greed();
        }
        if written > self.limits.writing {
            return Some(Overrun::Writing(self.limits.writing));
        }
        let is_heap_full = !status.success() && memchr::memmem::find(output, FULL_HEAP).is_some();
        is_heap_full.then_some(Overrun::JavaHeap(self.limits.memory))
    }

    /// Waits for one more `timeout`, since the run may be slow only because of our load. If the run
    /// still has not ended, works out the kind of hang.
    fn wait_again(&self, run: &mut Launched) -> io::Result<RunEnd> {
        if self.condition == RunCondition::OnOneCore {
            cores::release(&run.child);
        }
        let before = self.activity(&run.child.descendants());
        if let Some(end) = self.wait(run)? {
            return Ok(end);
        }
        let after = self.activity(&run.child.descendants());
        let times = after.processor_time.zip(before.processor_time);
        // On a crowded machine, a busy thread gets little processor time, but it is runnable at both
        // looks.
        let is_starved = after.runnable.iter().any(|it| before.runnable.contains(it));
        Ok(RunEnd::Hung(match times {
            _ if before.was_swamped || after.was_swamped => Hang::Busy,
            Some((after, before)) if after.abs_diff(before) > self.timeout / 20 => Hang::Busy,
            _ if after.written != before.written || after.naps != before.naps => Hang::Pausing,
            Some(_) if is_starved => Hang::Busy,
            Some(_) => Hang::Asleep,
            None => Hang::Unknown,
        }))
    }

    fn activity(&self, processes: &Descendants) -> Activity {
        Activity {
            processor_time: processes.processor_time(),
            was_swamped: processes.are_stopped(),
            runnable: processes.runnable(),
            naps: processes.naps(),
            written: self.written(),
        }
    }

    /// Waits for the run to end or to pass a limit. Returns `None` when `timeout` has passed.
    fn wait(&self, run: &mut Launched) -> io::Result<Option<RunEnd>> {
        const SHORTEST_NAP: Duration = Duration::from_micros(500);
        const LONGEST_NAP: Duration = Duration::from_millis(10);
        const SHORTEST_GAP: Duration = Duration::from_millis(25);
        const LONGEST_GAP: Duration = Duration::from_millis(200);
        let began = Instant::now();
        let mut next_look = began + SHORTEST_GAP;
        loop {
            let status = run.try_wait()?;
            if self.may_flood {
                self.cut_back_streams()?;
            }
            if signals::stop_is_requested() {
                return Err(io::ErrorKind::Interrupted.into());
            } else if !self.may_flood && self.written().iter().any(|&bytes| bytes > MOST_OUTPUT) {
                return Ok(Some(RunEnd::Hung(Hang::Flooding)));
            } else if status.is_some() || began.elapsed() > self.timeout {
                return Ok(status.map(RunEnd::Exited));
            } else if self.deadline.is_some_and(|it| Instant::now() > it) {
                return Ok(Some(RunEnd::Hung(Hang::PastDeadline)));
            }
            let now = Instant::now();
            if now >= next_look {
                if let Some(overrun) = self.look_at_use(run, now - began) {
                    return Ok(Some(RunEnd::PastLimit(overrun)));
                }
                // The gap keeps measuring to about a twentieth of the time, unless measuring is very
                // slow.
                next_look = Instant::now() + (20 * now.elapsed()).clamp(SHORTEST_GAP, LONGEST_GAP);
            }
            thread::sleep((began.elapsed() / 16).clamp(SHORTEST_NAP, LONGEST_NAP));
        }
    }

    fn cut_back_streams(&self) -> io::Result<()> {
        const BYTES_TO_KEEP: u64 = 1 << 20;
        for stream in [Stream::Output, Stream::Errors] {
            let path = self.sandbox.path_of(stream);
            if path.metadata()?.len() > MOST_OUTPUT / 2 {
                File::options()
                    .write(true)
                    .open(path)?
                    .set_len(BYTES_TO_KEEP)?;
            }
        }
        Ok(())
    }

    fn look_at_use(&self, run: &Launched, age: Duration) -> Option<Overrun> {
        const CROWD_ON_A_CORE: usize = 8;
        const OLD_ENOUGH_TO_BE_A_HOG: Duration = Duration::from_secs(1);
        let (processes, written) = (run.child.descendants(), self.sandbox.written());
        let are_cores_crowded = || runnable_threads() > CROWD_ON_A_CORE * limits::cores();
        if processes.are_stopped() || (age > OLD_ENOUGH_TO_BE_A_HOG && are_cores_crowded()) {
            self.crowding.note_greed();
        }
        self.limits.fair_share().passed_by(&processes, written)?;
        self.crowding.note_greed();
        let overrun = self.limits.passed_by(&processes, written)?;
        // Kill the processes now. If they were stopped for swamping the machine, dropping `processes`
        // would resume them.
        processes.kill();
        Some(overrun)
    }

    /// Returns the bytes written to standard output, to standard error, and to the answer's file.
    fn written(&self) -> [u64; 3] {
        let length = |path: &Path| path.metadata().map_or(0, |data| data.len());
        [
            length(&self.sandbox.path_of(Stream::Output)),
            length(&self.sandbox.path_of(Stream::Errors)),
            self.answer_file.map_or(0, length),
        ]
    }
}

/// The signs of life of a run, at one moment.
struct Activity {
    processor_time: Option<Duration>,
    was_swamped: bool,
    runnable: Vec<i32>,
    naps: Vec<(i32, u64)>,
    written: [u64; 3],
}

pub fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(MOST_OUTPUT) as usize);
    file.take(MOST_OUTPUT).read_to_end(&mut bytes)?;
    Ok(bytes)
}
