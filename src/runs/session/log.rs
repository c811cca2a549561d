//! Choosing what the log shows, from `-v` and `RUST_LOG`.

use tracing::Level;
use tracing_subscriber::filter::Targets;

use crate::host::console;

/// `-v` sets the level for threadlife as a whole, and `RUST_LOG` can refine it by target.
/// Returns `None` if there is no log.
pub(super) fn filter(verbosity: u8) -> Option<Targets> {
    let from_environment = filter_from_environment();
    if verbosity == 0 {
        return from_environment;
    }
    let filter = from_environment.unwrap_or_default();
    let logs_messages = verbosity > 1 || filter.would_enable("threadlife", &Level::TRACE);
    let level = if logs_messages {
        Level::TRACE
    } else {
        Level::DEBUG
    };
    Some(filter.with_target("threadlife", level))
}

/// A bad directive is skipped, and the others still count.
fn filter_from_environment() -> Option<Targets> {
    let text = std::env::var("RUST_LOG").ok()?;
    let mut directives = Vec::new();
    for part in text.split(',').map(str::trim).filter(|it| !it.is_empty()) {
        match part.parse::<Targets>() {
            Ok(_) => directives.push(part),
            Err(_) => console::note(format!(
                "`{part}` in RUST_LOG is ignored; write LEVEL or TARGET=LEVEL, such as \
                 threadlife::phase=debug"
            )),
        }
    }
    (!directives.is_empty()).then(|| directives.join(",").parse().ok())?
}
