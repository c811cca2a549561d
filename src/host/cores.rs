//! Holding a child to one of the processor's cores, where the OS allows it.

pub use self::affinity::{can_hold, release, start_on_one};

#[cfg(target_os = "linux")]
mod affinity {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use nix::sched::{CpuSet, sched_getaffinity, sched_setaffinity};
    use nix::unistd::Pid;

    use crate::host::child::Child;

    const THIS_THREAD: Pid = Pid::from_raw(0);

    pub fn can_hold() -> bool {
        sched_getaffinity(THIS_THREAD).is_ok_and(|all| sched_setaffinity(THIS_THREAD, &all).is_ok())
    }

    /// A child inherits the cores of the thread that starts it.
    pub fn start_on_one<T>(start: impl FnOnce() -> T) -> T {
        let Ok(all) = sched_getaffinity(THIS_THREAD) else {
            return start();
        };
        // `can_hold` has told whether these work.
        let _ = next_of(&all).and_then(|one| sched_setaffinity(THIS_THREAD, &one));
        let child = start();
        let _ = sched_setaffinity(THIS_THREAD, &all);
        child
    }

    /// In turn, so that children side by side do not share one.
    fn next_of(all: &CpuSet) -> nix::Result<CpuSet> {
        static TURN: AtomicUsize = AtomicUsize::new(0);
        let cores = (0..CpuSet::count()).filter(|&core| all.is_set(core) == Ok(true));
        let cores: Vec<usize> = cores.collect();
        let mut one = CpuSet::new();
        one.set(cores[TURN.fetch_add(1, Relaxed) % cores.len()])?;
        Ok(one)
    }

    /// Gives it back every core.
    pub fn release(child: &Child) {
        let Ok(all) = sched_getaffinity(THIS_THREAD) else {
            return;
        };
        for thread in child.descendants.threads() {
            // It may have ended since.
            let _ = sched_setaffinity(Pid::from_raw(thread), &all);
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod affinity {
    use crate::host::child::Child;

    pub fn can_hold() -> bool {
        false
    }

    pub fn start_on_one<T>(start: impl FnOnce() -> T) -> T {
        start()
    }

    pub fn release(_child: &Child) {}
}
