//! Ctrl-C, SIGTERM and SIGHUP ask for a stop. A second Ctrl-C does not wait for it.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// The exit code that a shell gives for Ctrl-C.
pub const INTERRUPTED: i32 = 130;

static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn stop_is_requested() -> bool {
    STOP.load(SeqCst)
}

/// On Unix, `wake` is also called at the first request, for a caller that sleeps and does not poll.
pub fn catch(wake: impl FnOnce() + Send + 'static) -> Result<(), String> {
    register(wake)
        .map_err(|cause| format!("cannot watch for Ctrl-C ({cause}); raise the process limits"))
}

#[cfg(unix)]
fn register(wake: impl FnOnce() + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGXFSZ};
    use std::{thread, time::Duration};

    // Caught, a file that outgrows `ulimit -f` is a failed write and not the end of the process.
    flag::register(SIGXFSZ, Arc::default())?;
    let impatient = Arc::new(AtomicBool::new(false));
    flag::register_conditional_shutdown(SIGINT, INTERRUPTED, impatient.clone())?;
    let stops = if hangup_is_ignored() {
        &[SIGINT, SIGTERM][..]
    } else {
        &[SIGINT, SIGTERM, SIGHUP]
    };
    let mut signals = signal_hook::iterator::Signals::new(stops)?;
    for &signal in stops {
        flag::register(signal, STOP.clone())?;
    }
    thread::Builder::new()
        .name("signals".to_owned())
        .spawn(move || {
            signals.forever().next();
            wake();
            // `timeout` and `sudo` pass one signal on twice, which must not count as a second
            // Ctrl-C.
            thread::sleep(Duration::from_millis(20));
            impatient.store(true, SeqCst);
        })?;
    Ok(())
}

#[cfg(not(unix))]
fn register(_wake: impl FnOnce() + Send + 'static) -> io::Result<()> {
    flag::register_conditional_shutdown(SIGINT, INTERRUPTED, STOP.clone())?;
    [SIGINT, SIGTERM]
        .into_iter()
        .try_for_each(|signal| flag::register(signal, STOP.clone()).map(drop))
}

/// Whether `nohup` started us. `sigaction` would tell, but only to unsafe code.
#[cfg(unix)]
fn hangup_is_ignored() -> bool {
    use std::io::IsTerminal;

    match super::usage::own_status("SigIgn").and_then(|mask| u128::from_str_radix(&mask, 16).ok()) {
        Some(ignored) => ignored >> (signal_hook::consts::SIGHUP - 1) & 1 == 1,
        // Without /proc: `nohup` never leaves either stream on a terminal.
        None => !io::stdout().is_terminal() && !io::stderr().is_terminal(),
    }
}
