//! What is different on Windows: paths, line ends, locks, `cmd` and the console.
//!
//! `.ci/run windows` runs these tests under Wine, and builds the programs that the ignored ones need.

mod files;
mod programs;

/// `.ci/wine/play` tries `play` on a terminal, since Wine 8 cannot make the pseudo-console that
/// `portable-pty` asks for.
#[test]
fn play_needs_a_console() {
    crate::harness::run("play").refused("play needs a terminal");
}
