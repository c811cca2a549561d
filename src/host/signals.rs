//! Ctrl-C, SIGTERM and SIGHUP ask for a stop. A second signal does not wait for it.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::hidden_file;

/// The exit code that a shell gives for Ctrl-C.
pub const INTERRUPTED: i32 = 130;

static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Whether a signal other than Ctrl-C's has come.
static IS_TERMINATED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn stop_is_requested() -> bool {
    STOP.load(SeqCst)
}

/// On Unix, `wake` is also called at the first request, for a caller that does not poll.
pub fn catch(wake: impl FnOnce() + Send + 'static) -> Result<(), String> {
    register(wake)
        .map_err(|cause| format!("cannot watch for Ctrl-C ({cause}); raise the process limits"))
}

/// Like `catch`, for a command with children, which Ctrl-\ would otherwise leave running.
pub fn catch_with_quit() -> Result<(), String> {
    #[cfg(unix)]
    for state in [&IS_TERMINATED, &STOP] {
        let caught = flag::register(signal_hook::consts::SIGQUIT, Arc::clone(state));
        caught.map_err(|cause| format!("cannot watch for signals ({cause})"))?;
    }
    catch(|| {})
}

/// Ends an interrupted process, and leaves no temporary file. After Ctrl-C it dies of SIGINT, since
/// only that makes a shell stop the loop or the script that runs us.
pub fn exit_at_once() {
    let _no_more_files = hidden_file::abandon_all();
    if cfg!(unix) && !IS_TERMINATED.load(SeqCst) {
        // If this fails, the exit code says the same.
        let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }
    signal_hook::low_level::exit(INTERRUPTED);
}

/// Whether Ctrl-C has come, even too late to stop the work.
pub fn was_ctrl_c() -> bool {
    stop_is_requested() && !IS_TERMINATED.load(SeqCst)
}

/// A write to a terminal can show that it has hung up, before the signal comes.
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

    // Caught, a file that outgrows `ulimit -f` is a failed write and not the end of the process.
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
            // `timeout` and `sudo` pass one signal on twice, which must not count as a second.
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

/// Whether we were started with the signal ignored, as `nohup` does. `sigaction` would need `unsafe`.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    use std::io::IsTerminal;

    #[cfg(target_os = "linux")]
    if let Ok(status) = procfs::process::Process::myself().and_then(|process| process.status()) {
        return status.sigign >> (signal - 1) & 1 == 1;
    }
    // Without /proc: `nohup` never leaves either stream on a terminal.
    let has_terminal = io::stdout().is_terminal() || io::stderr().is_terminal();
    signal == signal_hook::consts::SIGHUP && !has_terminal
}
