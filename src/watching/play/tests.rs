use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::game::Game;
use super::input::Ui;
use super::runner::{Runner, StepResult, Stepped};
use super::screen;
use crate::format::Pattern;
use crate::life::chance::{DEFAULT_DENSITY, soup};
use crate::life::{Size, Tally, World, step};
use crate::simulator::engine::{Engine, Setup};

fn glider() -> Game {
    let board = Pattern::find("glider").unwrap().grid();
    Game::new(board, 0, &Setup::new(Engine::Actors, World::default()))
}

fn press(ui: &mut Ui, letter: char) {
    ui.handle(&Event::Key(KeyCode::Char(letter).into()));
}

#[test]
fn every_screen_fits_every_window() {
    for keys in ["", "z", "zz", "zzz", "?", "p", "s", "h", "m", "mz", "mzz"] {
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
        .take(Ok(StepResult::Stepped(Stepped {
            board,
            generation: 1,
            ending: None,
            threads: 400,
        })))
        .unwrap();
    assert_eq!((ui.game.board.population(), ui.game.generation), (0, 0));
    press(&mut ui, 'n');
    assert_eq!(
        ui.game.next_request(Instant::now()).unwrap().edited,
        Some(ui.game.snapshot())
    );
}

/// Takes the steps that are due at `now`, as the event loop would, on real threads.
fn run_until(now: Instant, ui: &mut Ui, runner: &mut Runner) {
    if let Some(request) = ui.game.next_request(now) {
        ui.game.take(runner.carry_out(request)).unwrap();
    }
    ui.game.reveal(now, ui.cursor);
}

fn screen_text(ui: &mut Ui) -> String {
    let mut terminal = Terminal::new(TestBackend::new(80, 50)).unwrap();
    terminal.draw(|frame| screen::draw(frame, ui)).unwrap();
    terminal.backend().to_string()
}

#[test]
fn the_slowest_speed_is_one_message_a_second() {
    let mut game = glider();
    let setup = Setup::new(Engine::Pool, World::default());
    let mut runner = Runner::start(&game.board, 0, setup).unwrap();
    let mut ui = Ui::new(&mut game);
    "m--- ".chars().for_each(|letter| press(&mut ui, letter));
    let began = Instant::now();
    for tenths in 1..=75 {
        run_until(
            began + Duration::from_millis(100 * tenths),
            &mut ui,
            &mut runner,
        );
    }
    let text = screen_text(&mut ui);
    assert_eq!(
        text.matches("send ").count() + text.matches("recv ").count(),
        7
    );
}

#[test]
fn every_board_that_the_view_passes_is_the_references() {
    for engine in [Engine::Actors, Engine::Pool, Engine::BarrierFree] {
        let setup = Setup::new(engine, World::default());
        let mut expected = soup(Size::new(7, 6), DEFAULT_DENSITY, 3);
        let mut game = Game::new(expected.clone(), 0, &setup);
        let mut runner = Runner::start(&expected, 0, setup).unwrap();
        let mut ui = Ui::new(&mut game);
        press(&mut ui, 'm');
        for generation in 1..=70 {
            press(&mut ui, 'n');
            run_until(Instant::now(), &mut ui, &mut runner);
            expected = step::next_board(&expected, &World::default(), generation);
            assert_eq!(
                (&ui.game.board, ui.game.generation),
                (&expected, generation)
            );
        }
    }
}
