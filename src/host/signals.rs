//! Ctrl-C, SIGTERM and SIGHUP ask the command to stop cleanly. A second signal ends the process at once.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::hidden_file;

/// The exit code that a shell gives for Ctrl-C.
pub const INTERRUPTED: i32 = 130;

static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Becomes `true` when a signal other than Ctrl-C's SIGINT arrives.
static IS_TERMINATED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn stop_is_requested() -> bool {
    STOP.load(SeqCst)
}

/// Starts to catch the signals. On Unix, the first signal also calls `wake`, for a caller that does not
/// poll `stop_is_requested`.
pub fn catch(wake: impl FnOnce() + Send + 'static) -> Result<(), String> {
    register(wake)
        .map_err(|cause| format!("cannot watch for Ctrl-C ({cause}); raise the process limits"))
}

/// Like `catch`, but also catches Ctrl-\ (SIGQUIT), which would otherwise leave child processes running.
pub fn catch_with_quit() -> Result<(), String> {
    #[cfg(unix)]
    for state in [&IS_TERMINATED, &STOP] {
        let caught = flag::register(signal_hook::consts::SIGQUIT, Arc::clone(state));
        caught.map_err(|cause| format!("cannot watch for signals ({cause})"))?;
    }
    catch(|| {})
}

/// Removes our hidden files and ends the process. After Ctrl-C the process kills itself with SIGINT,
/// because a shell stops its loop or script only if the command died of that signal.
pub fn exit_at_once() {
    let _no_more_files = hidden_file::abandon_all();
    if cfg!(unix) && !IS_TERMINATED.load(SeqCst) {
        // If this call fails, the exit code below still reports the interruption.
        let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }
    signal_hook::low_level::exit(INTERRUPTED);
}

/// Returns `true` if Ctrl-C was pressed, even if it came too late to stop the work.
pub fn was_ctrl_c() -> bool {
    stop_is_requested() && !IS_TERMINATED.load(SeqCst)
}

/// Acts as if SIGHUP had arrived. A failed write can show that the terminal is gone before the signal
/// does.
pub fn terminal_hung_up() {
    #[cfg(unix)]
    if !is_ignored(signal_hook::consts::SIGHUP) {
        IS_TERMINATED.store(true, SeqCst);
        STOP.store(true, SeqCst);
    }
}

#[cfg(unix)]
fn register(wake: impl FnOnce() + Send + 'static) -> io::Result<()> {
    use std::thread;
    use std::time::Duration;

    use signal_hook::consts::{SIGHUP, SIGXFSZ};

    // SIGXFSZ would kill the process when a file outgrows `ulimit -f`. If caught, only the write fails.
    flag::register(SIGXFSZ, Arc::default())?;
    let mut stops = vec![SIGINT, SIGTERM, SIGHUP];
    stops.retain(|&signal| !is_ignored(signal));
    for &signal in &stops {
        if signal != SIGINT {
            flag::register(signal, IS_TERMINATED.clone())?;
        }
        flag::register(signal, STOP.clone())?;
    }
    let mut signals = signal_hook::iterator::Signals::new(&stops)?;
    thread::Builder::new()
        .name("signals".to_owned())
        .spawn(move || {
            signals.forever().next();
            wake();
            // `timeout` and `sudo` deliver the same signal twice. The copy must not count as a second
            // signal.
            thread::sleep(Duration::from_millis(20));
            signals.pending().for_each(drop);
            signals.forever().next();
            exit_at_once();
        })?;
    Ok(())
}

#[cfg(not(unix))]
fn register(_wake: impl FnOnce() + Send + 'static) -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, INTERRUPTED, STOP.clone())?;
        flag::register(signal, STOP.clone())?;
    }
    Ok(())
}

/// Returns `true` if the process was started with `signal` ignored, as `nohup` does for SIGHUP. Asking
/// `sigaction` would need `unsafe`.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    use std::io::IsTerminal;

    #[cfg(target_os = "linux")]
    if let Ok(status) = procfs::process::Process::myself().and_then(|process| process.status()) {
        return status.sigign >> (signal - 1) & 1 == 1;
    }
    // Without `/proc` we must guess. `nohup` never leaves standard output or standard error on a
    // terminal.
    let has_terminal = io::stdout().is_terminal() || io::stderr().is_terminal();
    signal == signal_hook::consts::SIGHUP && !has_terminal
}
