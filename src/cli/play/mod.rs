//! `threadlife play`: a board to click on.
//!
//! Three threads meet over channels, so that a slow generation never holds up a key: this one keeps the
//! game and draws it, one reads the terminal, and the coordinator drives the engine.

mod board;
mod dialog;
mod game;
mod input;
mod runner;
mod screen;
mod terminal;
#[cfg(test)]
mod tests;
mod viewport;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use clap::Args;
use crossbeam_channel::{Receiver, Sender, unbounded};
use ratatui::crossterm::event;

use self::game::Game;
use self::input::Ui;
use self::runner::{Reply, Request, Runner};
use self::terminal::FullScreen;
use super::options::{BoardOptions, EngineOptions, Fallback, MutantOptions};
use super::support::output::Output;
use super::support::signals;
use super::{Exit, Failure};

const FRAME: Duration = Duration::from_millis(25);

#[derive(Args)]
#[command(after_help = "\
Without a board it starts empty. Press ? for the keys.

Examples:
  threadlife play
  threadlife play --pattern gosper-gun
  threadlife play --random 0.3 --mutate 0.002 -o last.txt")]
pub(super) struct Options {
    /// Save the board here on quitting: .txt, .rle, .cells, .pgm, .pbm or .png
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    mutants: MutantOptions,
}

enum Event {
    Terminal(event::Event),
    Engine(Reply),
    /// A signal, or a terminal that has gone away.
    Interrupt,
}

pub(super) fn run(options: &Options) -> Result<Exit, Failure> {
    let board_is_piped = options
        .board
        .file
        .as_deref()
        .is_some_and(crate::cli::input::is_standard_input);
    if !(io::stdout().is_terminal() && (board_is_piped || io::stdin().is_terminal())) {
        return Err(Failure::Usage(
            "play needs a terminal; without one, use `threadlife run`".to_owned(),
        ));
    }
    let start = options
        .board
        .load(Fallback::Empty, options.mutants, options.engine.engine)?;
    let setup = options.engine.setup(&start)?;
    let output = options
        .output
        .as_deref()
        .map(|path| Output::prepare(path, start.job()))
        .transpose()?;
    options.board.report_seed(&start);

    let (events, inbox) = unbounded();
    let (requests, work) = unbounded();
    let runner = Runner::start(&start.grid, start.generation, setup.clone())?;
    let mut ui = Ui::new(
        Game::new(start, &setup, runner.threads()),
        options.output.as_deref(),
    );
    // Neither thread is joined: one may be in a slow generation, and the other waits for a key.
    spawn("coordinator", &events, move |events| {
        runner.serve(&work, |reply| drop(events.send(Event::Engine(reply))))
    })?;
    let interrupt = events.clone();
    signals::catch(move || drop(interrupt.send(Event::Interrupt)))?;

    let outcome = FullScreen::enter()
        .map_err(terminal_failure)
        .and_then(|mut screen| {
            spawn("input", &events, |events| {
                while event::read().is_ok_and(|event| events.send(Event::Terminal(event)).is_ok()) {
                }
                drop(events.send(Event::Interrupt));
            })?;
            play(&mut screen, &mut ui, &inbox, &requests)
        });
    output
        .map_or(Ok(()), |output| output.save_or_print(&ui.game.snapshot()))
        .and(outcome)
}

fn spawn(
    name: &str,
    events: &Sender<Event>,
    work: impl FnOnce(Sender<Event>) + Send + 'static,
) -> Result<(), Failure> {
    let events = events.clone();
    let spawned = thread::Builder::new()
        .name(name.to_owned())
        .spawn(|| work(events));
    spawned.map(drop).map_err(|cause| {
        Failure::Run(format!(
            "the OS refused thread {name} ({cause}); try --engine pool"
        ))
    })
}

fn terminal_failure(cause: io::Error) -> Failure {
    Failure::Run(format!(
        "cannot use the terminal ({cause}); use `threadlife run`"
    ))
}

/// Sleeps until an event, the next generation or the next frame is due. Paused, that is for ever.
fn play(
    screen: &mut FullScreen,
    ui: &mut Ui,
    inbox: &Receiver<Event>,
    requests: &Sender<Request>,
) -> Result<Exit, Failure> {
    let (mut next_frame, mut has_changed) = (Instant::now(), true);
    loop {
        let now = Instant::now();
        if let Some(request) = ui.game.next_request(now) {
            requests
                .send(request)
                .map_err(|_| Failure::Run("the coordinator panicked".to_owned()))?;
        }
        if has_changed && now >= next_frame {
            screen
                .draw(|frame| screen::draw(frame, ui))
                .map_err(terminal_failure)?;
            (next_frame, has_changed) = (Instant::now() + FRAME, false);
        }
        let wake = [has_changed.then_some(next_frame), ui.game.next_step_time()]
            .into_iter()
            .flatten()
            .min();
        let event = wake.map_or_else(|| inbox.recv().ok(), |time| inbox.recv_deadline(time).ok());
        match event {
            Some(Event::Terminal(event)) => {
                if let Some(exit) = ui.handle(&event) {
                    return Ok(exit);
                }
            }
            Some(Event::Engine(reply)) => ui.game.take(reply)?,
            Some(Event::Interrupt) => return Ok(Exit::Interrupted),
            None => continue,
        }
        has_changed = true;
    }
}
