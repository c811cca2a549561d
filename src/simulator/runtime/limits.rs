//! How many cores there are, and how many threads it is safe to ask for.
//!
//! The limits are read from the OS, and not found by starting threads until a start fails. Near Linux's
//! `vm.max_map_count`, or at the end of the address space, a new thread aborts the whole process.

use std::sync::LazyLock;

const MOST_THREADS: usize = 10_000;
/// The number of threads that are kept free for the coordinator, the progress bar and similar jobs.
const OTHER_THREADS: usize = 16;

/// One of the OS's limits, converted to a number of threads.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) struct Limit {
    pub threads: usize,
    pub name: &'static str,
}

/// Returns the number of cores that we may use. The number is cached, since on Linux it comes from
/// several files.
pub(crate) fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// Returns the limit above which threads are refused, even if the user asks for them.
pub(crate) fn firm() -> Limit {
    static LIMIT: LazyLock<Limit> = LazyLock::new(|| {
        let mut limit = of_the_os();
        limit.threads = limit
            .threads
            .saturating_sub(OTHER_THREADS)
            .min(MOST_THREADS);
        limit
    });
    *LIMIT
}

/// Returns the lowest of the OS's limits on threads.
pub(crate) fn of_the_os() -> Limit {
    let none = Limit {
        threads: usize::MAX,
        name: "the OS's limit on threads",
    };
    os::firm_limits().into_iter().fold(none, tighter)
}

/// Returns the limit above which threads may not fit in memory. More threads are started only if the
/// user asks for them.
pub(crate) fn prudent() -> Limit {
    static LIMIT: LazyLock<Limit> =
        LazyLock::new(|| os::memory_limits().into_iter().fold(firm(), tighter));
    *LIMIT
}

fn tighter(one: Limit, other: Limit) -> Limit {
    if other.threads < one.threads {
        other
    } else {
        one
    }
}

#[cfg(target_os = "linux")]
mod os {
    use std::fs::read_to_string;
    use std::path::{Path, PathBuf};

    use nix::sys::resource::{Resource, getrlimit};
    use nix::unistd::{SysconfVar, getuid, sysconf};
    use procfs::ProcessCGroup;
    use procfs::process::Process;
    use procfs::sys::{kernel, vm};

    use super::Limit;

    const MEGABYTE: usize = 1 << 20;
    /// Generous estimates of the memory for the rest of the program, and for one thread's two stacks.
    const PROGRAM_BYTES: usize = 256 * MEGABYTE;
    const THREAD_BYTES: usize = MEGABYTE / 2;
    /// glibc's `malloc` reserves an arena of this size for each new thread, up to eight arenas a core.
    const ARENA_BYTES: usize = 64 * MEGABYTE;

    pub fn firm_limits() -> Vec<Limit> {
        // Each thread needs four mappings: a stack and a signal stack, each with a guard page. 1000
        // mappings are left for the rest of the program.
        let mappings = vm::max_map_count().ok();
        let mappings = mappings.map(|most| most.saturating_sub(1000) as usize / 4);
        let threads = kernel::threads_max().ok().map(|most| most as usize);
        let processes = resource(Resource::RLIMIT_NPROC).filter(|_| !getuid().is_root());
        known([
            ("vm.max_map_count", mappings),
            ("kernel.threads-max", threads),
            ("the limit on processes (ulimit -u)", processes),
            (
                "the container's limit on processes (pids.max)",
                container_limit(),
            ),
        ])
    }

    pub fn memory_limits() -> Vec<Limit> {
        let spare = |kind| Some(resource(kind)?.saturating_sub(PROGRAM_BYTES));
        let addresses = spare(Resource::RLIMIT_AS).map(threads_in_address_space);
        let data = spare(Resource::RLIMIT_DATA).map(|bytes| bytes / THREAD_BYTES);
        known([
            ("the limit on virtual memory (ulimit -v)", addresses),
            ("the limit on data (ulimit -d)", data),
        ])
    }

    fn threads_in_address_space(bytes: usize) -> usize {
        // glibc counts all of the machine's cores, including the cores that we may not use.
        let cores = sysconf(SysconfVar::_NPROCESSORS_ONLN).ok().flatten();
        let arenas = 8 * cores.map_or(super::cores(), |cores| cores as usize);
        let each_with_an_arena = bytes / (ARENA_BYTES + THREAD_BYTES);
        let sharing_arenas = bytes.saturating_sub(arenas * ARENA_BYTES) / THREAD_BYTES;
        each_with_an_arena.max(sharing_arenas)
    }

    fn container_limit() -> Option<usize> {
        let groups = Process::myself().ok()?.cgroups().ok()?;
        let number_in = |path| read_to_string(path).ok()?.trim().parse().ok();
        let files = groups.0.iter().flat_map(limit_files);
        files.filter_map(number_in).min()
    }

    /// Returns the `pids.max` files of `group` and of the groups above it. Version 1 of cgroups has a
    /// tree of folders for each controller. Version 2 has a single tree, and lists no controllers.
    fn limit_files(group: &ProcessCGroup) -> Vec<PathBuf> {
        let tree = match &group.controllers[..] {
            [] => Path::new("/sys/fs/cgroup"),
            kinds if kinds.iter().any(|kind| kind == "pids") => Path::new("/sys/fs/cgroup/pids"),
            _ => return Vec::new(),
        };
        let above = Path::new(group.pathname.trim_start_matches('/')).ancestors();
        above.map(|path| tree.join(path).join("pids.max")).collect()
    }

    #[test]
    fn both_versions_of_cgroups_are_read() {
        use procfs::{FromBufRead, ProcessCGroups};

        let text = "8:pids:/jobs\n4:memory:/other\n0::/user\n";
        let groups = ProcessCGroups::from_buf_read(text.as_bytes()).unwrap();
        let expected = [
            "pids/jobs/pids.max",
            "pids/pids.max",
            "user/pids.max",
            "pids.max",
        ];
        assert_eq!(
            Vec::from_iter(groups.0.iter().flat_map(limit_files)),
            expected.map(|file| Path::new("/sys/fs/cgroup").join(file))
        );
    }

    fn known<const N: usize>(limits: [(&'static str, Option<usize>); N]) -> Vec<Limit> {
        let limit = |(name, threads): (_, Option<usize>)| {
            Some(Limit {
                threads: threads?,
                name,
            })
        };
        limits.into_iter().filter_map(limit).collect()
    }

    fn resource(resource: Resource) -> Option<usize> {
        let (soft, _) = getrlimit(resource).ok()?;
        usize::try_from(soft).ok()
    }
}

#[cfg(not(target_os = "linux"))]
mod os {
    use super::Limit;

    pub fn firm_limits() -> Vec<Limit> {
        let macos = Limit {
            threads: 4096,
            name: "macOS's limit on threads",
        };
        Vec::from_iter(cfg!(target_os = "macos").then_some(macos))
    }

    pub fn memory_limits() -> Vec<Limit> {
        Vec::new()
    }
}
