//! The event loop of `play`. Three threads talk over channels, so that a slow generation never delays
//! a key press. The main thread owns and draws the game, the input thread reads the terminal, and the
//! coordinator thread drives the engine.

use std::time::{Duration, Instant};
use std::{io, thread};

use crossbeam_channel::{Receiver, Sender, unbounded};
use ratatui::crossterm::event;

use super::game::Game;
use super::input::{Leaving, Ui};
use super::runner::{EngineReply, Request, Runner};
use super::screen;
use super::terminal::FullScreen;
use crate::host::signals;
use crate::life::Position;
use crate::simulator::engine::Setup;
use crate::simulator::runtime::Error;
use crate::simulator::runtime::wait::send;

const FRAME: Duration = Duration::from_millis(25);

#[derive(Debug, thiserror::Error)]
pub(crate) enum PlayError {
    #[error(transparent)]
    Engine(#[from] Error),
    #[error("cannot use the terminal ({0}); use `threadlife run`")]
    Terminal(#[from] io::Error),
    #[error("{0}")]
    Threads(String),
}

enum PlayEvent {
    Terminal(event::Event),
    Engine(EngineReply),
    /// A signal arrived, or the terminal was closed.
    Interrupt,
}

/// Runs the game until the player leaves. Afterwards `game` holds the last complete board, even after
/// an error.
pub(crate) fn play(
    game: &mut Game,
    setup: Setup,
    cursor: Option<Position>,
) -> Result<Leaving, PlayError> {
    let (events, inbox) = unbounded();
    let requests = start_coordinator(game, setup, events.clone())?;
    let interrupts = events.clone();
    signals::catch(move || send(&interrupts, PlayEvent::Interrupt)).map_err(PlayError::Threads)?;

    let mut screen = FullScreen::enter()?;
    spawn("input", move || read_terminal(&events))?;
    let mut ui = Ui::new(game);
    ui.cursor = cursor.unwrap_or(ui.cursor);
    Error::catching(|| handle_events(&mut screen, &mut ui, &inbox, &requests))
}

fn start_coordinator(
    game: &mut Game,
    setup: Setup,
    events: Sender<PlayEvent>,
) -> Result<Sender<Request>, PlayError> {
    let mut runner = Runner::start(&game.board, game.generation, setup)?;
    game.threads = runner.threads();
    game.engine = runner.engine();
    let (requests, work) = unbounded();
    spawn("coordinator", move || {
        for request in work {
            let reply = Error::catching(|| runner.carry_out(request));
            send(&events, PlayEvent::Engine(reply));
        }
    })?;
    Ok(requests)
}

fn read_terminal(events: &Sender<PlayEvent>) {
    while let Ok(event) = event::read() {
        send(events, PlayEvent::Terminal(event));
    }
    send(events, PlayEvent::Interrupt);
}

/// Starts a thread that is never joined. Joining could block, since the coordinator may be in a slow
/// generation, and the input thread waits for a key.
fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> Result<(), PlayError> {
    let builder = thread::Builder::new().name(name.to_owned());
    builder.spawn(work).map(drop).map_err(|cause| {
        PlayError::Threads(format!(
            "the OS refused thread {name} ({cause}); try --engine pool"
        ))
    })
}

/// Handles events until the player leaves. The loop sleeps until an event arrives, or until the next
/// generation or frame is due. A paused game therefore wakes only for an event.
fn handle_events(
    screen: &mut FullScreen,
    ui: &mut Ui,
    inbox: &Receiver<PlayEvent>,
    requests: &Sender<Request>,
) -> Result<Leaving, PlayError> {
    let mut next_frame = Instant::now();
    let mut has_changed = true;
    loop {
        let now = Instant::now();
        has_changed |= ui.game.reveal(now, ui.cursor);
        if let Some(request) = ui.game.next_request(now) {
            send(requests, request);
        }
        if has_changed && now >= next_frame {
            screen.draw(|frame| screen::draw(frame, ui))?;
            next_frame = Instant::now() + FRAME;
            has_changed = false;
        }
        let deadlines = [has_changed.then_some(next_frame), ui.game.next_step_time()];
        let event = match deadlines.into_iter().flatten().min() {
            Some(deadline) => inbox.recv_deadline(deadline).ok(),
            None => inbox.recv().ok(),
        };
        match event {
            Some(PlayEvent::Terminal(event)) => {
                if let Some(leaving) = ui.handle(&event) {
                    return Ok(leaving);
                }
            }
            Some(PlayEvent::Engine(reply)) => ui.game.take(reply)?,
            Some(PlayEvent::Interrupt) => return Ok(Leaving::Interrupted),
            None => continue,
        }
        has_changed = true;
    }
}
