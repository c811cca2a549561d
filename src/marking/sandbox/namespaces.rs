//! Linux's namespaces give each run its own processes, IPC, network and `/dev/shm`. Namespaces need no
//! special rights, but Docker and Ubuntu 24.04 refuse them by default.

use std::ffi::{CString, OsString};
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::Path;

use nix::sched::{CloneFlags, unshare};
use procfs::process::{MountInfo, Process};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::mount::{self, MountFlags, MountPropagationFlags};
use rustix::net::{self, AddressFamily, SendFlags, SocketType};
use rustix::process::{getegid, geteuid};
use rustix::thread::{self, CapabilitySet};

use super::launch::LaunchPlan;

pub(super) const SHARED_MEMORY: &str = "/dev/shm";

/// Moves this process into new namespaces. The PID namespace applies only to this process's next child.
pub(super) fn enter() -> io::Result<()> {
    let (user, group) = (geteuid().as_raw(), getegid().as_raw());
    unshare(
        CloneFlags::CLONE_NEWUSER
            | CloneFlags::CLONE_NEWNS
            | CloneFlags::CLONE_NEWPID
            | CloneFlags::CLONE_NEWIPC
            | CloneFlags::CLONE_NEWNET,
    )?;
    // The program keeps the user's own id. It does not become root, as it would under `unshare -r`.
    fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;
    start_the_loopback_interface()?;

    // `init` needs `SYS_ADMIN` to mount. Only an ambient capability survives the start of a new program.
    let mut rights = thread::capabilities(None)?;
    rights.inheritable = CapabilitySet::SYS_ADMIN;
    thread::set_capabilities(None, rights)?;
    thread::configure_capability_in_ambient_set(CapabilitySet::SYS_ADMIN, true)?;
    Ok(())
}

/// Does `ip link set lo up`, so that a program's own processes can reach each other.
fn start_the_loopback_interface() -> io::Result<()> {
    let (length, new_link, is_request) = (32_u32, 16_u16, 1_u16);
    let (loopback, is_up) = (1_u32, 1_u32);
    // An `nlmsghdr`, and then an `ifinfomsg`: see rtnetlink(7).
    let message = [
        &length.to_ne_bytes()[..],
        &new_link.to_ne_bytes(),
        &is_request.to_ne_bytes(),
        &[0; 12],
        &loopback.to_ne_bytes(),
        &is_up.to_ne_bytes(), // the flags
        &is_up.to_ne_bytes(), // which flags to change
    ];
    let kernel = net::socket(AddressFamily::NETLINK, SocketType::RAW, None)?;
    net::send(kernel, &message.concat(), SendFlags::empty())?;
    Ok(())
}

/// Sets up the run's view of the files: a new `/proc`, a new `/dev/shm`, and the run's own folders.
/// Everything else becomes read-only, since Landlock alone would let the program change the permissions
/// and dates of any file.
pub(super) fn furnish(plan: &LaunchPlan, readable: &[OsString]) -> io::Result<()> {
    let not_shared = MountPropagationFlags::PRIVATE | MountPropagationFlags::REC;
    mount::mount_change("/", not_shared)?;
    let plain = MountFlags::NOSUID | MountFlags::NODEV;
    mount::mount("proc", "/proc", "proc", plain | MountFlags::NOEXEC, None)?;

    let writable = [Path::new(&plan.own), Path::new(&plan.streams)];
    let shared_memory = fs::canonicalize(SHARED_MEMORY)?;
    // The new `/dev/shm` would hide any paths inside the old `/dev/shm`, so open them now and mount them
    // again.
    let readable = readable.iter().map(Path::new);
    let hidden = readable.filter(|path| path.starts_with(&shared_memory));
    let mut kept = Vec::new();
    for path in hidden.chain(writable) {
        kept.push((
            path,
            rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?,
        ));
    }
    let size = CString::new(format!("size={}", plan.limits.writing))?;
    mount::mount("tmpfs", &shared_memory, "tmpfs", plain, Some(&*size))?;
    for (path, handle) in &kept {
        mount_at(path, handle)?;
    }

    let stays_writable = |path: &Path| {
        writable.contains(&path) || path == shared_memory || path.starts_with("/proc")
    };
    let mounts = Process::myself().and_then(|myself| myself.mountinfo());
    for mount in mounts.map_err(io::Error::other)? {
        make_read_only(&mount, stays_writable)?;
    }
    Ok(())
}

/// Makes the file or folder of `handle` a mount of its own, at `path`.
fn mount_at(path: &Path, handle: &OwnedFd) -> io::Result<()> {
    let source = format!("/proc/self/fd/{}", handle.as_raw_fd());
    if Path::new(&source).is_dir() {
        fs::create_dir_all(path)?;
    } else if !path.exists() {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        File::create(path)?;
    }
    Ok(mount::mount_bind_recursive(source, path)?)
}

fn make_read_only(mount: &MountInfo, stays_writable: impl Fn(&Path) -> bool) -> io::Result<()> {
    // The kernel writes these characters of a path in octal.
    const ESCAPES: [(&str, &str); 4] = [
        (r"\040", " "),
        (r"\011", "\t"),
        (r"\012", "\n"),
        (r"\134", r"\"),
    ];
    // In a namespace, the kernel refuses a remount that drops any of these flags.
    const KEPT: [(&str, MountFlags); 3] = [
        ("nosuid", MountFlags::NOSUID),
        ("nodev", MountFlags::NODEV),
        ("noexec", MountFlags::NOEXEC),
    ];
    let mut path = mount.mount_point.to_string_lossy().into_owned();
    for (escape, character) in ESCAPES {
        path = path.replace(escape, character);
    }
    let has = |option: &str| mount.mount_options.contains_key(option);
    if has("ro") || stays_writable(Path::new(&path)) {
        return Ok(());
    }
    let kept = KEPT.into_iter().filter(|(option, _)| has(option));
    let kept: MountFlags = kept.map(|(_, flag)| flag).collect();
    match mount::mount_remount(&path, kept | MountFlags::BIND | MountFlags::RDONLY, "") {
        // The mount is hidden under another mount, or is in a folder that we cannot enter. So the
        // program cannot reach the mount either.
        Err(Errno::NOENT | Errno::ACCESS | Errno::INVAL | Errno::PERM) if path != "/" => Ok(()),
        outcome => Ok(outcome?),
    }
}
