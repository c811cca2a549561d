//! What the process has used, where the OS tells.

/// A field of Linux's `/proc/self/status`.
pub(super) fn own_status(field: &str) -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix(field)?.strip_prefix(':'))?;
    line.split_whitespace().next().map(str::to_owned)
}

/// The voluntary and involuntary context switches of all threads.
pub fn context_switches() -> Option<u64> {
    resource_usage().map(|usage| usage.context_switches)
}

pub fn peak_rss_bytes() -> Option<u64> {
    // Linux's `getrusage` would also count the memory of the program that started us.
    status_bytes("VmHWM").or_else(|| resource_usage().map(|usage| usage.peak_rss_bytes))
}

/// The memory in use now. Only Linux reports it.
pub fn rss_bytes() -> Option<u64> {
    status_bytes("VmRSS")
}

fn status_bytes(field: &str) -> Option<u64> {
    let kilobytes: u64 = own_status(field)?.parse().ok()?;
    Some(kilobytes * 1024)
}

struct Usage {
    context_switches: u64,
    peak_rss_bytes: u64,
}

#[cfg(unix)]
fn resource_usage() -> Option<Usage> {
    use nix::sys::resource::{UsageWho, getrusage};

    let usage = getrusage(UsageWho::RUSAGE_SELF).ok()?;
    let switches = usage.voluntary_context_switches() + usage.involuntary_context_switches();
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    Some(Usage {
        context_switches: switches as u64,
        peak_rss_bytes: usage.max_rss() as u64 * unit,
    })
}

#[cfg(not(unix))]
fn resource_usage() -> Option<Usage> {
    None
}
