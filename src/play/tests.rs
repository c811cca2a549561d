use std::time::Instant;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::game::Game;
use super::input::Ui;
use super::runner::StepResult;
use super::screen;
use crate::engine::{Engine, Setup};
use crate::format::Pattern;
use crate::life::{Tally, World};

fn glider() -> Game {
    let board = Pattern::find("glider").unwrap().grid();
    Game::new(board, 0, &Setup::new(Engine::Actors, World::default()))
}

fn press(ui: &mut Ui, letter: char) {
    ui.handle(&Event::Key(KeyCode::Char(letter).into()));
}

#[test]
fn every_screen_fits_every_window() {
    for keys in ["", "z", "zz", "zzz", "?", "p", "s", "h"] {
        let mut game = glider();
        let mut ui = Ui::new(&mut game);
        keys.chars().for_each(|letter| press(&mut ui, letter));
        ui.game.tallies = (keys == "h").then(|| vec![Tally::default(); 400]);
        for width in (0..12).chain([40, 73, 74, 120]) {
            for height in (0..16).chain([24, 50]) {
                let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
                terminal.draw(|frame| screen::draw(frame, &mut ui)).unwrap();
                let shown = ui.view.shown;
                assert!(
                    shown.cells() == 0
                        || (0..shown.width).contains(&(ui.cursor.column - ui.view.origin.column))
                );
            }
        }
    }
}

#[test]
fn a_key_release_does_nothing() {
    let mut game = glider();
    let mut ui = Ui::new(&mut game);
    for kind in [KeyEventKind::Press, KeyEventKind::Release] {
        ui.handle(&Event::Key(KeyEvent::new_with_kind(
            KeyCode::Char(' '),
            KeyModifiers::NONE,
            kind,
        )));
    }
    assert!(ui.game.is_running);
}

#[test]
fn an_edit_during_a_slow_generation_wins_over_its_result() {
    let mut game = glider();
    let mut ui = Ui::new(&mut game);
    let board = ui.game.board.clone();
    press(&mut ui, 'n');
    ui.game.next_request(Instant::now()).unwrap();
    press(&mut ui, 'c');
    ui.game
        .take(Ok(StepResult::Stepped {
            board,
            generation: 1,
            ending: None,
            threads: 400,
        }))
        .unwrap();
    assert_eq!((ui.game.board.population(), ui.game.generation), (0, 0));
    press(&mut ui, 'n');
    assert_eq!(
        ui.game.next_request(Instant::now()).unwrap().edited,
        Some(ui.game.snapshot())
    );
}
