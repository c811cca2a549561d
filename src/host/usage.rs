//! The memory and the context switches of this process, on the systems that report them.

#[cfg(unix)]
use nix::sys::resource::{UsageWho, getrusage};
#[cfg(target_os = "linux")]
use procfs::process::Process;

/// Returns the number of context switches of all threads, both voluntary and involuntary.
pub fn context_switches() -> Option<u64> {
    #[cfg(unix)]
    if let Ok(usage) = getrusage(UsageWho::RUSAGE_SELF) {
        let switches = usage.voluntary_context_switches() + usage.involuntary_context_switches();
        return Some(switches as u64);
    }
    None
}

/// Returns the most memory that the process has used at any moment (its peak resident set size).
pub fn peak_rss_bytes() -> Option<u64> {
    // On Linux, `getrusage` would also count the memory of the program that started this process.
    #[cfg(target_os = "linux")]
    if let Ok(status) = Process::myself().and_then(|process| process.status()) {
        return Some(status.vmhwm? * 1024);
    }
    #[cfg(unix)]
    if let Ok(usage) = getrusage(UsageWho::RUSAGE_SELF) {
        let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
        return Some(usage.max_rss() as u64 * unit);
    }
    None
}

/// Returns the memory in use now. Only Linux reports this number.
pub fn rss_bytes() -> Option<u64> {
    #[cfg(target_os = "linux")]
    if let Ok(pages) = Process::myself().and_then(|process| process.statm()) {
        return Some(pages.resident * procfs::page_size());
    }
    None
}
