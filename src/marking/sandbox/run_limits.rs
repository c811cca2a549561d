//! How much of the machine one run may use: memory, threads and disk.
//!
//! The kernel's own limits do not suit us. `RLIMIT_AS` breaks the JVM and the sanitizers, `RLIMIT_NPROC`
//! counts all of a user's threads, and few users may make a cgroup. So the grader measures each run,
//! many times a second.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{env, fmt};

use bytesize::{ByteSize, GIB, MIB};
use serde::{Deserialize, Serialize};

use crate::host::descendants::Descendants;
use crate::simulator::runtime::limits;

const USUAL_THREADS: usize = 4096;
/// Enough for a thread for each cell of a 20x20 board, plus the JVM's own threads.
const FEWEST_THREADS: usize = 430;
/// Enough for a process for each cell of a 20x20 board. Many more would leave the grader no processor
/// time to count them.
const MOST_PROCESSES: usize = 500;
const USUAL_WRITING: u64 = 256 * MIB;
const LEAST_WRITING: u64 = 16 * MIB;
/// A run is greedy if it uses more than a limit divided by this number.
const FAIR_SHARE: u64 = 4;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct RunLimits {
    /// The bytes of memory in use. Memory that is only reserved does not count.
    pub memory: u64,
    /// The number of threads in all of the run's processes together.
    pub threads: usize,
    /// The bytes that may be added to the run's own folder.
    pub writing: u64,
}

/// A limit that a run has passed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overrun {
    Memory(u64),
    /// The JVM's heap, which is sized to fit this limit on memory, was full.
    JavaHeap(u64),
    Threads(usize),
    Processes,
    Writing(u64),
}

impl RunLimits {
    /// The limits for a command of our own, such as compiling a race detector.
    pub const FOR_TOOLS: RunLimits = RunLimits {
        memory: 4 * GIB,
        threads: USUAL_THREADS,
        writing: 2 * GIB,
    };

    /// Returns the limits for a student's program. On a small machine, they leave some threads and some
    /// disk for the grader itself.
    pub fn for_a_program(memory: u64, cells: usize) -> RunLimits {
        let threads_to_spare = limits::of_the_os().threads / 4 * 3;
        let wanted_threads = USUAL_THREADS.max(2 * cells);
        RunLimits {
            memory,
            threads: wanted_threads.min(threads_to_spare).max(FEWEST_THREADS),
            writing: (free_disk() / 2).clamp(LEAST_WRITING, USUAL_WRITING),
        }
    }

    /// Returns these limits, raised to leave room for a compiler or a race detector.
    pub fn with_tools(self) -> RunLimits {
        RunLimits {
            memory: self.memory.saturating_add(RunLimits::FOR_TOOLS.memory),
            threads: self.threads,
            writing: RunLimits::FOR_TOOLS.writing,
        }
    }

    pub(super) fn passed_by(self, processes: &Descendants, written: u64) -> Option<Overrun> {
        if processes.count() > MOST_PROCESSES {
            Some(Overrun::Processes)
        } else if processes.thread_count() > self.threads {
            Some(Overrun::Threads(self.threads))
        } else if processes.use_more_memory_than(self.memory) {
            Some(Overrun::Memory(self.memory))
        } else {
            (written > self.writing).then_some(Overrun::Writing(self.writing))
        }
    }

    pub(super) fn fair_share(self) -> RunLimits {
        RunLimits {
            memory: self.memory / FAIR_SHARE,
            threads: self.threads / FAIR_SHARE as usize,
            writing: self.writing / FAIR_SHARE,
        }
    }

    /// Returns the JVM options that fit its heap into `memory`. By default, the JVM sizes its heap to
    /// the machine, and lets garbage fill the heap.
    pub(super) fn for_java(self) -> String {
        let heap = self.memory / 8 * 5;
        format!(
            "-XX:+IgnoreUnrecognizedVMOptions -XX:MaxRAMPercentage=60 \
             -XX:ErgoHeapSizeLimit={heap} -XX:+ExitOnOutOfMemoryError"
        )
    }
}

/// Returns the name of the OS's limit on threads, if it is too low for a right program.
pub fn too_low_thread_limit() -> Option<&'static str> {
    let limit = limits::of_the_os();
    (limit.threads < FEWEST_THREADS).then_some(limit.name)
}

fn free_disk() -> u64 {
    fs4::available_space(env::temp_dir()).unwrap_or(u64::MAX)
}

/// Tells whether runs that ran side by side may have left each other short of cores, memory, threads or
/// disk.
pub struct Crowding {
    /// True if the machine cannot give every job its fair share at once.
    is_machine_small: bool,
    greedy_moments: AtomicUsize,
}

impl Crowding {
    pub fn new(jobs: usize) -> Crowding {
        let threads_each = limits::of_the_os().threads / jobs;
        let disk_each = free_disk() / jobs as u64;
        Crowding {
            is_machine_small: threads_each < USUAL_THREADS / FAIR_SHARE as usize
                || disk_each < USUAL_WRITING / FAIR_SHARE,
            greedy_moments: AtomicUsize::new(0),
        }
    }

    pub(super) fn note_greed(&self) {
        self.greedy_moments.fetch_add(1, Relaxed);
    }

    /// Runs `work`. Returns the result, and `true` if the machine was crowded meanwhile.
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> (T, bool) {
        let before = self.greedy_moments.load(Relaxed);
        let result = work();
        let was_any_greedy = self.greedy_moments.load(Relaxed) != before;
        (result, was_any_greedy || self.is_machine_small)
    }
}

/// Prints a phrase that follows "it" in a report, such as "passed the limit of 4096 threads".
impl fmt::Display for Overrun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = |bytes| ByteSize(bytes).to_string().replace(".0 ", " ");
        match *self {
            Overrun::Memory(bytes) => {
                write!(
                    f,
                    "passed the limit of {} on memory (--memory)",
                    size(bytes)
                )
            }
            Overrun::JavaHeap(bytes) => write!(
                f,
                "filled Java's heap, which is sized to fit the limit of {} on memory (--memory)",
                size(bytes)
            ),
            Overrun::Threads(count) => {
                write!(f, "passed the limit of {count} threads")
            }
            Overrun::Processes => write!(f, "passed the limit of {MOST_PROCESSES} processes"),
            Overrun::Writing(bytes) => {
                write!(
                    f,
                    "passed the limit of {} on the files that it writes",
                    size(bytes)
                )
            }
        }
    }
}
