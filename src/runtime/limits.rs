//! How many cores there are, and how many threads it is safe to ask for.
//!
//! Finding out by trying is no option: near Linux's `vm.max_map_count`, a new thread aborts the
//! process.

use std::sync::LazyLock;

const MOST_THREADS: usize = 10_000;
/// For the coordinator, the progress bar and the like.
const OTHER_THREADS: usize = 16;

/// Asked once: on Linux the answer comes from several files.
pub(crate) fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

pub(crate) fn threads() -> usize {
    static LIMIT: LazyLock<usize> = LazyLock::new(|| {
        os_limits()
            .into_iter()
            .map(|limit| limit.saturating_sub(OTHER_THREADS))
            .fold(MOST_THREADS, usize::min)
    });
    *LIMIT
}

#[cfg(target_os = "linux")]
fn os_limits() -> Vec<usize> {
    use nix::sys::resource::{Resource, getrlimit};
    use std::fs::read_to_string;
    use std::path::Path;

    let number_in = |path: &Path| read_to_string(path).ok()?.trim().parse::<usize>().ok();
    // A thread maps a stack and a signal stack, each with a guard. The program needs some mappings
    // too.
    let mappings = number_in(Path::new("/proc/sys/vm/max_map_count"))
        .map(|most| most.saturating_sub(1000) / 4);
    let kernel = number_in(Path::new("/proc/sys/kernel/threads-max"));
    let user = getrlimit(Resource::RLIMIT_NPROC)
        .ok()
        .filter(|_| !nix::unistd::getuid().is_root())
        .and_then(|(soft, _)| usize::try_from(soft).ok());

    let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let group = Path::new(
        groups
            .lines()
            .find_map(|line| line.strip_prefix("0::/"))
            .unwrap_or_default(),
    );
    let containers = group
        .ancestors()
        .map(|group| number_in(&Path::new("/sys/fs/cgroup").join(group).join("pids.max")));
    [mappings, kernel, user]
        .into_iter()
        .chain(containers)
        .flatten()
        .collect()
}

#[cfg(not(target_os = "linux"))]
fn os_limits() -> Vec<usize> {
    if cfg!(target_os = "macos") {
        vec![4096]
    } else {
        Vec::new()
    }
}
