//! Handling keys, pastes and mouse events.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::dialog::Dialog;
use super::game::{Game, Stride};
use super::viewport::{Half, Viewport};
use crate::life::{Position, State};

pub(crate) enum Leaving {
    Quit,
    /// Quit without changing the `-o` file.
    QuitUnsaved,
    Interrupted,
}

/// The game, and the state of the screen around it.
pub(super) struct Ui<'a> {
    pub game: &'a mut Game,
    pub view: Viewport,
    pub dialog: Option<Dialog>,
    pub cursor: Position,
    /// The kind of cell that a click makes.
    pub brush: State,

    /// The state that the current mouse drag paints, or `None` if there is no drag.
    stroke: Option<State>,
}

impl<'a> Ui<'a> {
    pub fn new(game: &'a mut Game) -> Ui<'a> {
        let cursor = Position {
            row: game.board.height() / 2,
            column: game.board.width() / 2,
        };
        Ui {
            game,
            view: Viewport::default(),
            dialog: None,
            cursor,
            brush: State::Live,
            stroke: None,
        }
    }

    /// Handles a terminal event. Returns `Some` if the player is leaving the game.
    pub fn handle(&mut self, event: &Event) -> Option<Leaving> {
        match event {
            // Windows also reports key releases. Handling those would make every key act twice.
            Event::Key(key) if key.kind != KeyEventKind::Release => return self.press(*key),
            Event::Mouse(mouse) if self.dialog.is_none() => self.point(*mouse),
            Event::Paste(text) => self.paste(text),
            _ => {}
        }
        None
    }

    /// Uses pasted text as a pattern, or as a file name in the save dialog. Pasted text is never
    /// treated as key presses.
    fn paste(&mut self, text: &str) {
        self.game.message.clear();
        self.stroke = None;
        match &mut self.dialog {
            None => self.game.paste(text, self.cursor),
            Some(Dialog::Save(name)) => {
                name.extend(text.trim().chars().take_while(|c| !c.is_control()))
            }
            Some(_) => self.game.message = "Close this with Esc before you paste.".to_owned(),
        }
    }

    fn undo(&mut self) {
        self.game.undo();
        // The undo may have shrunk the board, so move the cursor back inside.
        self.move_cursor(0, 0);
    }

    fn press(&mut self, key: KeyEvent) -> Option<Leaving> {
        // AltGr arrives on Windows as Ctrl and Alt together.
        let is_control = key.modifiers.contains(KeyModifiers::CONTROL)
            && !key.modifiers.contains(KeyModifiers::ALT);
        if is_control && matches!(key.code, KeyCode::Char(_)) {
            return (key.code == KeyCode::Char('c')).then_some(Leaving::Interrupted);
        }
        self.game.message.clear();
        self.stroke = None;
        if let Some(dialog) = self.dialog.take() {
            return self.answer(dialog, key.code);
        }
        let stride = if key.modifiers.contains(KeyModifiers::SHIFT) {
            10
        } else {
            1
        };
        match key.code {
            KeyCode::Up => self.move_cursor(-stride, 0),
            KeyCode::Down => self.move_cursor(stride, 0),
            KeyCode::Left => self.move_cursor(0, -stride),
            KeyCode::Right => self.move_cursor(0, stride),
            KeyCode::Enter => {
                self.game.paint(self.cursor, self.toggled(self.cursor));
            }
            KeyCode::Char(letter) => return self.command(letter.to_ascii_lowercase()),
            _ => {}
        }
        None
    }

    fn answer(&mut self, dialog: Dialog, key: KeyCode) -> Option<Leaving> {
        match (&dialog, key.as_char().map(|it| it.to_ascii_lowercase())) {
            (Dialog::Help, Some('q')) => return self.quit(),
            (Dialog::QuitUnsaved | Dialog::QuitAndReplace, Some('y')) => {
                return Some(Leaving::Quit);
            }
            (Dialog::QuitAndReplace, Some('n')) => return Some(Leaving::QuitUnsaved),
            _ => self.dialog = dialog.press(key, self.game, self.cursor),
        }
        None
    }

    /// Quits, or opens a dialog first if quitting would lose a drawing or overwrite another board.
    fn quit(&mut self) -> Option<Leaving> {
        match self.game.output {
            Some(_) if self.game.output_is_foreign => self.pause_for(Dialog::QuitAndReplace),
            None if self.game.has_unsaved_drawing() => self.pause_for(Dialog::QuitUnsaved),
            _ => return Some(Leaving::Quit),
        }
        None
    }

    fn command(&mut self, letter: char) -> Option<Leaving> {
        match letter {
            ' ' => self.game.start_or_pause(),
            'n' => self.game.step(Stride::Generation),
            'h' => self.game.step(Stride::Phase),
            'm' => self.game.open_or_close_messages(),
            '.' => self.step_by_a_message(),
            'r' => self.game.reset(),
            'u' => self.undo(),
            'c' => self.game.clear(),
            'f' => self.game.fill(),
            '+' | '=' => self.game.change_speed(1),
            '-' | '_' => self.game.change_speed(-1),
            'k' => self.brush = next_brush(self.brush),
            'z' => self.view.zoom(),
            'p' => self.pause_for(Dialog::Patterns(0)),
            's' => self.pause_for(Dialog::Save(String::new())),
            '?' => self.dialog = Some(Dialog::Help),
            'q' => return self.quit(),
            _ => {}
        }
        None
    }

    fn step_by_a_message(&mut self) {
        if !self.game.messages.is_open {
            self.game.open_or_close_messages();
        }
        if self.game.messages.is_open {
            self.game.step(Stride::Message);
        }
    }

    fn pause_for(&mut self, dialog: Dialog) {
        self.game.is_running = false;
        self.dialog = Some(dialog);
    }

    fn move_cursor(&mut self, down: isize, right: isize) {
        let row = self.cursor.row.saturating_add_signed(down);
        self.cursor.row = row.min(self.game.board.height() - 1);
        let column = self.cursor.column.saturating_add_signed(right);
        self.cursor.column = column.min(self.game.board.width() - 1);
    }

    fn toggled(&self, at: Position) -> State {
        if self.game.board.at(at) == self.brush {
            State::Dead
        } else {
            self.brush
        }
    }

    fn point(&mut self, mouse: MouseEvent) {
        let under = |button| self.view.cell_at(mouse.column, mouse.row, half_for(button));
        match mouse.kind {
            MouseEventKind::Down(button) => {
                self.stroke = None;
                if let Some(at) = under(button) {
                    let state = self.toggled(at);
                    self.cursor = at;

                    self.game.message.clear();
                    self.stroke = self.game.paint(at, state).then_some(state);
                }
            }
            MouseEventKind::Drag(button) => {
                if let Some((at, state)) = under(button).zip(self.stroke) {
                    // A quick drag skips cells, so paint the whole line from the previous position.
                    self.game.paint_more(line(self.cursor, at), state);
                    self.cursor = at;
                }
            }
            MouseEventKind::Up(_) => self.stroke = None,
            MouseEventKind::ScrollUp => self.move_cursor(-3, 0),
            MouseEventKind::ScrollDown => self.move_cursor(3, 0),
            MouseEventKind::ScrollLeft => self.move_cursor(0, -3),
            MouseEventKind::ScrollRight => self.move_cursor(0, 3),
            MouseEventKind::Moved => {}
        }
    }
}

fn next_brush(brush: State) -> State {
    match brush {
        State::Live => State::Cancer,
        State::Cancer => State::Macrophage,
        _ => State::Live,
    }
}

fn half_for(button: MouseButton) -> Half {
    match button {
        MouseButton::Right => Half::Lower,
        _ => Half::Upper,
    }
}

fn line(from: Position, to: Position) -> impl Iterator<Item = Position> {
    let rows = from.row.abs_diff(to.row);
    let steps = rows.max(from.column.abs_diff(to.column)).max(1);
    (0..=steps).map(move |step| {
        let between =
            |from: usize, to: usize| (from * (steps - step) + to * step + steps / 2) / steps;
        Position {
            row: between(from.row, to.row),
            column: between(from.column, to.column),
        }
    })
}
