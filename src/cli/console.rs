//! Standard output and standard error. All printing goes through here, so that a closed pipe is
//! never a panic, and no line is mixed with the progress bar.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, PoisonError, RwLock};

use anstream::adapter::strip_str;
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use indicatif::ProgressBar;

use crate::cli::Failure;
use crate::format::Snapshot;
use crate::life::{Grid, State};

static PIPE_CLOSED: AtomicBool = AtomicBool::new(false);
static BAR: RwLock<Option<ProgressBar>> = RwLock::new(None);
static COLOURED_LOG: LazyLock<bool> =
    LazyLock::new(|| is_coloured(AutoStream::auto(io::stderr()).current_choice()));

fn is_coloured(choice: ColorChoice) -> bool {
    choice != ColorChoice::Never
}

/// Whether the reader of either stream has gone away.
pub fn pipe_is_closed() -> bool {
    PIPE_CLOSED.load(Relaxed)
}

pub(super) fn set_bar(bar: Option<ProgressBar>) {
    *BAR.write().unwrap_or_else(PoisonError::into_inner) = bar;
}

/// A closed pipe is remembered, and is no error.
fn write(write: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    let result = match &*BAR.read().unwrap_or_else(PoisonError::into_inner) {
        Some(bar) => bar.suspend(write),
        None => write(),
    };
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            PIPE_CLOSED.store(true, Relaxed);
            Ok(())
        }
        other => other,
    }
}

/// A result, and a line break, on standard output.
pub fn print(text: impl Display) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout());
    write(|| writeln!(out, "{text}").and_then(|()| out.flush())).map_err(|cause| {
        Failure::Run(format!(
            "cannot write to standard output ({cause}); send it somewhere else"
        ))
    })
}

pub fn print_board(heading: impl Display, grid: &Grid) -> Result<(), Failure> {
    if !is_coloured(AutoStream::auto(io::stdout()).current_choice()) {
        return print(format_args!("{heading}\n{grid}"));
    }
    let mut text = heading.to_string();
    for row in grid.rows() {
        text.push('\n');
        for run in row.chunk_by(|a, b| a == b) {
            let style = match run[0] {
                State::Dead => AnsiColor::BrightBlack.on_default(),
                State::Live => AnsiColor::Green.on_default().bold(),
                State::Cancer => AnsiColor::Red.on_default().bold(),
                State::Macrophage => AnsiColor::Cyan.on_default().bold(),
            };
            text += &format!(
                "{style}{}{style:#}",
                run[0].letter().to_string().repeat(run.len())
            );
        }
    }
    print(text)
}

pub fn print_final_board(board: &Snapshot) -> Result<(), Failure> {
    let Snapshot {
        grid, generation, ..
    } = board;
    print_board(
        format_args!("The final configuration ({generation}):"),
        grid,
    )
}

/// A line on standard error, in one write, so that lines from different threads stay whole.
pub fn log(line: &str) {
    let line = if *COLOURED_LOG {
        format!("{line}\n")
    } else {
        format!("{}\n", strip_str(line))
    };
    // If standard error fails, there is nowhere left to say so.
    let _ = write(|| io::stderr().write_all(line.as_bytes()));
}

pub fn note(text: impl Display) {
    labelled(Style::new().bold(), "note", text);
}

pub fn error(text: impl Display) {
    labelled(AnsiColor::Red.on_default().bold(), "error", text);
}

fn labelled(style: Style, label: &str, text: impl Display) {
    // The text may quote a file, which must not be able to drive the terminal.
    log(&format!(
        "{style}{label}:{style:#} {}",
        strip_str(&text.to_string())
    ));
}
