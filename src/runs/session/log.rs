//! Setting up the log, from `-v` and `RUST_LOG`.

use tracing::Level;
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::{Directive, Targets};

use crate::host::console;

/// `-v` sets the level for threadlife as a whole, and `RUST_LOG` can refine it by target.
/// `None` if there is no log.
pub(super) fn filter(verbosity: u8) -> Option<EnvFilter> {
    let from_environment = filter_from_environment();
    let wants_all = from_environment
        .as_ref()
        .is_some_and(traces_all_of_threadlife);
    let directive = match verbosity {
        0 => return from_environment,
        1 if !wants_all => "threadlife=debug",
        _ => "threadlife=trace",
    };
    let directive = directive.parse().expect("it is a valid directive");
    let filter = from_environment.unwrap_or_default();
    Some(filter.add_directive(directive))
}

fn traces_all_of_threadlife(filter: &EnvFilter) -> bool {
    let targets = filter.to_string().parse::<Targets>();
    targets.is_ok_and(|targets| targets.would_enable("threadlife", &Level::TRACE))
}

/// A bad directive is skipped, and the others still count.
fn filter_from_environment() -> Option<EnvFilter> {
    let text = std::env::var("RUST_LOG").ok()?;
    let mut filter: Option<EnvFilter> = None;
    for part in text.split(',').map(str::trim).filter(|it| !it.is_empty()) {
        match part.parse::<Directive>() {
            Ok(directive) => filter = Some(filter.unwrap_or_default().add_directive(directive)),
            Err(_) => console::note(format!(
                "`{part}` in RUST_LOG is ignored; write LEVEL or TARGET=LEVEL, such as \
                 threadlife::phase=debug"
            )),
        }
    }
    filter
}
