//! A process with its children, their children, and so on. Only Linux shows them, in `/proc`.

pub(super) use self::os::{Descendants, runnable_threads};

#[cfg(target_os = "linux")]
mod os {
    use std::collections::HashMap;
    use std::thread;
    use std::time::{Duration, Instant};

    use nix::sys::signal::{Signal, kill, killpg};
    use nix::unistd::Pid;
    use procfs::process::{Process, Stat, all_processes};
    use procfs::{Current, LoadAverage, WithCurrentSystemInfo};

    /// The processes as they were at one moment. The first is the one that the others came from.
    pub struct Descendants(Vec<Stat>);

    impl Descendants {
        pub fn of(ancestor: u32) -> Descendants {
            let mut family = Vec::new();
            let mut by_parent: HashMap<i32, Vec<Stat>> = HashMap::new();
            let processes = all_processes().into_iter().flatten().flatten();
            for process in processes.flat_map(|process| process.stat()) {
                match process.pid == ancestor as i32 {
                    true => family.push(process),
                    false => by_parent.entry(process.ppid).or_default().push(process),
                }
            }
            let mut next = 0;
            while let Some(parent) = family.get(next) {
                let children = by_parent.remove(&parent.pid);
                family.extend(children.unwrap_or_default());
                next += 1;
            }
            Descendants(family)
        }

        pub fn thread_count(&self) -> usize {
            self.0.iter().map(|it| it.num_threads as usize).sum()
        }

        pub fn thread_ids(&self) -> impl Iterator<Item = i32> {
            self.threads().map(|thread| thread.pid)
        }

        /// The threads that are computing, or waiting only for a core.
        pub fn runnable(&self) -> Vec<i32> {
            let runnable = self.threads().filter(|thread| thread.state == 'R');
            runnable.map(|thread| thread.pid).collect()
        }

        fn threads(&self) -> impl Iterator<Item = Stat> {
            self.0.iter().flat_map(threads_of)
        }

        /// The threads that are in a call of `sleep`, each with the number of times that it has run.
        pub fn naps(&self) -> Vec<(i32, u64)> {
            let nap = |id| {
                let thread = Process::new(id).ok()?;
                thread.wchan().ok().filter(|it| it.contains("nanosleep"))?;
                Some((id, thread.status().ok()?.voluntary_ctxt_switches?))
            };
            self.thread_ids().filter_map(nap).collect()
        }

        pub fn processor_time(&self) -> Option<Duration> {
            let ticks = |it: &Stat| it.utime + it.stime + (it.cutime + it.cstime) as u64;
            let ticks: u64 = self.0.iter().map(ticks).sum();
            Some(Duration::from_secs(ticks) / procfs::ticks_per_second() as u32)
        }

        pub fn use_more_memory_than(&self, bytes: u64) -> bool {
            let live: Vec<Stat> = self.0.iter().filter_map(live_thread_of).collect();
            let resident = |it: &Stat| it.rss_bytes().get();
            // After a `fork`, each process counts the shared pages. The true shares are slow to read.
            let share = |it: &Stat| own_share_of_memory(it.pid).unwrap_or(resident(it));
            live.iter().map(resident).sum::<u64>() > bytes
                && live.iter().map(share).sum::<u64>() > bytes
        }

        /// Kills all but the ancestor, and waits until they have ended.
        pub fn kill_below(ancestor: u32) {
            const PATIENCE: Duration = Duration::from_secs(10);
            let began = Instant::now();
            // A process may start another while we look.
            while began.elapsed() < PATIENCE {
                let Descendants(family) = Descendants::of(ancestor);
                let mut below = Vec::from_iter(family.iter().skip(1));
                below.retain(|process| process.state != 'Z' || process.num_threads > 1);
                if below.is_empty() {
                    return;
                }
                for process in below {
                    // These fail if the process has ended since, or leads no group.
                    let _ = killpg(Pid::from_raw(process.pid), Signal::SIGKILL);
                    let _ = kill(Pid::from_raw(process.pid), Signal::SIGKILL);
                }
                thread::sleep(Duration::from_millis(2));
            }
        }
    }

    fn threads_of(process: &Stat) -> impl Iterator<Item = Stat> + use<> {
        let threads = Process::new(process.pid).and_then(|it| it.tasks());
        let threads = threads.into_iter().flatten().flatten();
        threads.flat_map(|thread| thread.stat())
    }

    /// After `pthread_exit` in `main`, only the other threads show the process's memory.
    fn live_thread_of(process: &Stat) -> Option<Stat> {
        match process.state {
            'Z' => threads_of(process).find(|thread| thread.state != 'Z'),
            _ => Some(process.clone()),
        }
    }

    fn own_share_of_memory(id: i32) -> Option<u64> {
        let totals = match Process::new(id).and_then(|it| it.smaps_rollup()) {
            Ok(totals) => totals.memory_map_rollup,
            Err(procfs::ProcError::PermissionDenied(_)) => return None,
            // The process has ended since.
            Err(_) => return Some(0),
        };
        let share = totals.iter().next()?.extension.map.get("Pss");
        share.copied()
    }

    /// How many threads of the whole machine are computing, or waiting for a core.
    pub fn runnable_threads() -> usize {
        LoadAverage::current().map_or(0, |load| load.cur as usize)
    }
}

#[cfg(not(target_os = "linux"))]
mod os {
    use std::time::Duration;

    pub struct Descendants;

    impl Descendants {
        pub fn of(_ancestor: u32) -> Descendants {
            Descendants
        }

        pub fn thread_count(&self) -> usize {
            0
        }

        pub fn runnable(&self) -> Vec<i32> {
            Vec::new()
        }

        pub fn naps(&self) -> Vec<(i32, u64)> {
            Vec::new()
        }

        pub fn processor_time(&self) -> Option<Duration> {
            None
        }

        pub fn use_more_memory_than(&self, _bytes: u64) -> bool {
            false
        }

        #[cfg(unix)]
        pub fn kill_below(_ancestor: u32) {}
    }

    pub fn runnable_threads() -> usize {
        0
    }
}
