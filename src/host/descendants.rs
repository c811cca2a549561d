//! A process with its children, their children, and so on. Only Linux lists them, in `/proc`.

pub(crate) use self::os::{Descendants, runnable_threads};

#[cfg(target_os = "linux")]
mod os {
    use std::collections::HashMap;
    use std::thread;
    use std::time::{Duration, Instant};

    use nix::sys::signal::{Signal, kill, killpg};
    use nix::unistd::Pid;
    use procfs::process::{Process, Stat, all_processes};
    use procfs::{Current, LoadAverage, WithCurrentSystemInfo};

    /// With this many threads waiting for a core, the machine is swamped: reading `/proc` would take
    /// minutes.
    const THREADS_THAT_SWAMP: usize = 600;
    const PROCESSES_BETWEEN_CHECKS: usize = 32;

    /// A snapshot of a process (the ancestor) and all its descendants.
    pub struct Descendants {
        /// The ancestor comes first.
        family: Vec<Stat>,
        freeze: Option<Freeze>,
    }

    /// A process group that stays stopped by SIGSTOP until this value is dropped.
    struct Freeze(Pid);

    impl Freeze {
        fn if_swamped(group: u32) -> Option<Freeze> {
            if group == std::process::id() || runnable_threads() < THREADS_THAT_SWAMP {
                return None;
            }
            let group = Pid::from_raw(group as i32);
            killpg(group, Signal::SIGSTOP).ok().map(|()| Freeze(group))
        }
    }

    impl Drop for Freeze {
        fn drop(&mut self) {
            // This call fails only if every process of the group has ended.
            let _ = killpg(self.0, Signal::SIGCONT);
        }
    }

    impl Descendants {
        /// Takes the snapshot. If the machine is swamped, the ancestor's process group stays stopped
        /// until the result is dropped.
        pub fn of(ancestor: u32) -> Descendants {
            let mut freeze = None;
            let mut family = Vec::new();
            let mut by_parent: HashMap<i32, Vec<Stat>> = HashMap::new();
            let processes = all_processes().into_iter().flatten().flatten();
            for (number, process) in processes.flat_map(|it| it.stat()).enumerate() {
                if freeze.is_none() && number % PROCESSES_BETWEEN_CHECKS == 0 {
                    freeze = Freeze::if_swamped(ancestor);
                }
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
            Descendants { family, freeze }
        }

        pub fn are_stopped(&self) -> bool {
            self.freeze.is_some()
        }

        pub fn count(&self) -> usize {
            self.family.len()
        }

        pub fn thread_count(&self) -> usize {
            self.family.iter().map(|it| it.num_threads as usize).sum()
        }

        pub fn thread_ids(&self) -> impl Iterator<Item = i32> {
            self.threads().map(|thread| thread.pid)
        }

        /// Returns the ids of the threads that are computing, or waiting only for a core.
        pub fn runnable(&self) -> Vec<i32> {
            let runnable = self.threads().filter(|thread| thread.state == 'R');
            runnable.map(|thread| thread.pid).collect()
        }

        fn threads(&self) -> impl Iterator<Item = Stat> {
            self.family.iter().flat_map(threads_of)
        }

        /// Returns the id of each thread that is in a call of `sleep`, with the number of times that the
        /// thread has gone to sleep or waited.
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
            let ticks: u64 = self.family.iter().map(ticks).sum();
            Some(Duration::from_secs(ticks) / procfs::ticks_per_second() as u32)
        }

        pub fn use_more_memory_than(&self, bytes: u64) -> bool {
            let live: Vec<Stat> = self.family.iter().filter_map(live_thread_of).collect();
            let resident = |it: &Stat| it.rss_bytes().get();
            // After a `fork`, `resident` counts a shared page once for each process. `share` counts the
            // page once in all, but is slow to read, so it only confirms an excess.
            let share = |it: &Stat| own_share_of_memory(it.pid).unwrap_or(resident(it));
            live.iter().map(resident).sum::<u64>() > bytes
                && live.iter().map(share).sum::<u64>() > bytes
        }

        /// Kills every process except the ancestor. Returns `false` if they had all ended already.
        pub fn kill(self) -> bool {
            let mut below = Vec::from_iter(self.family.iter().skip(1));
            below.retain(|process| process.state != 'Z' || process.num_threads > 1);
            for process in &below {
                // These calls fail harmlessly if the process has just ended, or leads no group.
                let _ = killpg(Pid::from_raw(process.pid), Signal::SIGKILL);
                let _ = kill(Pid::from_raw(process.pid), Signal::SIGKILL);
            }
            !below.is_empty()
        }

        /// Kills every process except the ancestor, and waits until they have ended.
        pub fn kill_below(ancestor: u32) {
            const PATIENCE: Duration = Duration::from_secs(10);
            let began = Instant::now();
            // A process may start a child during the snapshot, so repeat until no process is left.
            while Descendants::of(ancestor).kill() && began.elapsed() < PATIENCE {
                thread::sleep(Duration::from_millis(2));
            }
        }
    }

    fn threads_of(process: &Stat) -> impl Iterator<Item = Stat> + use<> {
        let threads = Process::new(process.pid).and_then(|it| it.tasks());
        let threads = threads.into_iter().flatten().flatten();
        threads.flat_map(|thread| thread.stat())
    }

    /// Returns a thread whose `Stat` shows the process's memory. After `main` calls `pthread_exit`, only
    /// the other threads show the memory.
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

    /// Returns the number of threads on the whole machine that are computing, or waiting for a core.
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

        pub fn count(&self) -> usize {
            0
        }

        pub fn thread_count(&self) -> usize {
            0
        }

        pub fn are_stopped(&self) -> bool {
            false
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

        pub fn kill(self) -> bool {
            false
        }

        #[cfg(unix)]
        pub fn kill_below(_ancestor: u32) {}
    }

    pub fn runnable_threads() -> usize {
        0
    }
}
