//! Standard output and standard error. All printing goes through here, so that a closed pipe is
//! never a panic, and no line is mixed with the progress bar.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, PoisonError, RwLock};

use anstream::adapter::strip_str;
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use indicatif::ProgressBar;

use super::Failure;
use crate::format::Snapshot;
use crate::host::signals;
use crate::host::streams::{self, Blocking};
use crate::life::{Grid, State};
use crate::words::as_text;

static OUTPUT_IS_CLOSED: AtomicBool = AtomicBool::new(false);
static OUTPUT_IS_TAKEN: AtomicBool = AtomicBool::new(false);
static LOG_IS_CLOSED: AtomicBool = AtomicBool::new(false);
/// Cached before the first write, since `is_terminal` returns `false` once a terminal has hung up.
static OUTPUT_IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
static BAR: RwLock<Option<ProgressBar>> = RwLock::new(None);
static COLOURED_LOG: LazyLock<bool> =
    LazyLock::new(|| is_coloured(AutoStream::auto(io::stderr()).current_choice()));

fn is_coloured(choice: ColorChoice) -> bool {
    choice != ColorChoice::Never
}

pub fn output_is_closed() -> bool {
    OUTPUT_IS_CLOSED.load(Relaxed)
}

/// Returns `true` if the reader of an output stream has gone away, and nobody is left to read the
/// result.
pub fn is_deserted() -> bool {
    output_is_closed() || (log_is_closed() && !streams::output_is_awaited())
}

pub(super) fn bar(make: impl FnOnce() -> ProgressBar) -> ProgressBar {
    let mut bar = BAR.write().unwrap_or_else(PoisonError::into_inner);
    bar.get_or_insert_with(make).clone()
}

pub(super) fn clear_bar() {
    let bar = BAR.write().unwrap_or_else(PoisonError::into_inner).take();
    bar.iter().for_each(ProgressBar::finish_and_clear);
}

fn above_the_bar(write: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    match &*BAR.read().unwrap_or_else(PoisonError::into_inner) {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

/// Prints a result and a line break on standard output. A closed pipe does not count as an error.
pub fn print(text: impl Display) -> Result<(), Failure> {
    print_unended(format_args!("{text}\n"))
}

/// Prints with no line break, as a prompt needs.
pub fn print_unended(text: impl Display) -> Result<(), Failure> {
    if output_is_taken() && !output_is_closed() {
        log_unended(&text.to_string());
        return Ok(());
    }
    write_output(|out| write!(out, "{text}")).map_err(|cause| {
        let problem = format!("cannot write to standard output ({cause})");
        Failure::Run(format!("{problem}; send it somewhere else"))
    })
}

fn write_output(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    if output_is_closed() {
        return Ok(());
    }
    let is_terminal = *OUTPUT_IS_TERMINAL;
    let mut out = BufWriter::new(Blocking(io::stdout()));
    let Err(cause) = above_the_bar(|| write(&mut out).and_then(|()| out.flush())) else {
        return Ok(());
    };
    OUTPUT_IS_CLOSED.store(true, Relaxed);
    if is_terminal {
        signals::terminal_hung_up();
    } else if cause.kind() != io::ErrorKind::BrokenPipe {
        return Err(cause);
    }
    Ok(())
}

/// Standard output, when it is reserved for a trace.
pub struct TakenOutput(());

/// Reserves standard output for the caller. From now on, `print` writes to standard error.
pub fn take_output() -> TakenOutput {
    OUTPUT_IS_TAKEN.store(true, Relaxed);
    TakenOutput(())
}

pub fn output_is_taken() -> bool {
    OUTPUT_IS_TAKEN.load(Relaxed)
}

impl Write for TakenOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        write_output(|out| out.write_all(bytes))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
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
    print_board(final_heading(board), &board.grid)
}

/// Prints the board on standard error, for when standard output cannot be used.
pub fn log_final_board(board: &Snapshot) {
    log(&format!("{}\n{}", final_heading(board), board.grid));
}

fn final_heading(board: &Snapshot) -> String {
    format!("The final configuration ({}):", board.generation)
}

/// Prints a line on standard error in a single write, so that lines from different threads stay whole.
pub fn log(line: &str) {
    log_unended(&format!("{line}\n"));
}

pub fn log_is_closed() -> bool {
    LOG_IS_CLOSED.load(Relaxed)
}

fn log_unended(text: &str) {
    if log_is_closed() {
        return;
    }
    let line = match *COLOURED_LOG {
        true => text.to_owned(),
        false => strip_str(text).to_string(),
    };
    // If standard error fails, there is nowhere left to report the failure.
    let written = above_the_bar(|| Blocking(io::stderr().lock()).write_all(line.as_bytes()));
    if written.is_err_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        LOG_IS_CLOSED.store(true, Relaxed);
    }
}

pub fn note(text: impl Display) {
    labelled(Style::new().bold(), "note", text);
}

pub fn error(text: impl Display) {
    labelled(AnsiColor::Red.on_default().bold(), "error", text);
}

fn labelled(style: Style, label: &str, text: impl Display) {
    // The text may quote a file, and escape codes from that file must not reach the terminal.
    let lines: Vec<String> = text.to_string().split('\n').map(as_text).collect();
    log(&format!("{style}{label}:{style:#} {}", lines.join("\n")));
}
