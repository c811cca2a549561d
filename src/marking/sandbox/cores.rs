//! Restricts a child process to one of the processor's cores, where the OS allows that.

#[cfg(target_os = "linux")]
pub(super) use self::affinity::hold_this_thread;
pub use self::affinity::{allowed, can_hold};
pub(super) use self::affinity::{next, release};

#[cfg(target_os = "linux")]
mod affinity {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use nix::sched::{CpuSet, sched_getaffinity, sched_setaffinity};
    use nix::unistd::Pid;

    use crate::host::child::Child;
    use crate::simulator::runtime::limits;

    const THIS_THREAD: Pid = Pid::from_raw(0);

    pub fn can_hold() -> bool {
        sched_getaffinity(THIS_THREAD).is_ok_and(|all| sched_setaffinity(THIS_THREAD, &all).is_ok())
    }

    /// Returns the number of cores that we may run on. A quota on processor time does not lower the
    /// number.
    pub fn allowed() -> usize {
        let all = sched_getaffinity(THIS_THREAD);
        all.map_or(limits::cores(), |all| numbers_in(&all).len())
    }

    /// Restricts this thread, and every child that the thread starts, to `core`.
    pub fn hold_this_thread(core: usize) {
        let mut one = CpuSet::new();
        // Errors are ignored, since `can_hold` has already tested these calls.
        let _ = one
            .set(core)
            .and_then(|()| sched_setaffinity(THIS_THREAD, &one));
    }

    fn numbers_in(set: &CpuSet) -> Vec<usize> {
        let cores = 0..CpuSet::count();
        cores.filter(|&core| set.is_set(core) == Ok(true)).collect()
    }

    /// Returns each core in turn, so that children that run side by side do not share a core.
    pub fn next() -> Option<usize> {
        static TURN: AtomicUsize = AtomicUsize::new(0);
        let cores = numbers_in(&sched_getaffinity(THIS_THREAD).ok()?);
        Some(cores[TURN.fetch_add(1, Relaxed) % cores.len()])
    }

    /// Lets the child use every core again.
    pub fn release(child: &Child) {
        let Ok(all) = sched_getaffinity(THIS_THREAD) else {
            return;
        };
        for thread in child.descendants().thread_ids() {
            // This call fails harmlessly if the thread has just ended.
            let _ = sched_setaffinity(Pid::from_raw(thread), &all);
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod affinity {
    use crate::host::child::Child;
    use crate::simulator::runtime::limits;

    pub fn can_hold() -> bool {
        false
    }

    pub fn allowed() -> usize {
        limits::cores()
    }

    pub fn next() -> Option<usize> {
        None
    }

    pub fn release(_child: &Child) {}
}
