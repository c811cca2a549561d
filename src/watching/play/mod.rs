//! A board to click on, in the terminal.

mod board;
mod colour;
mod dialog;
mod edits;
mod event_loop;
mod game;
mod history;
mod input;
mod marks;
mod messages;
mod panel;
mod recorder;
mod revealing;
mod runner;
mod screen;
mod terminal;
#[cfg(test)]
mod tests;
mod viewport;

pub(crate) use event_loop::{PlayError, play};
pub(crate) use game::Game;
pub(crate) use input::Leaving;
pub(crate) use messages::PlayTraceFile;
