//! The boxes that open over the board: help, the pattern picker, saving and quitting.

use std::path::PathBuf;

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Padding, Paragraph};

use super::game::Game;
use crate::format::{OutputFormat, Pattern};
use crate::host::{BoardFile, files};
use crate::life::Position;
use crate::simulator::engine::Job;

const HELP: &str = "\
click, drag    toggle a cell, paint (while paused)
arrows, Enter  move the cursor (Shift: by 10), toggle
Space          start or pause
n              one generation
h              half of one: count, then commit
m              show or hide the messages
.              one message of the cell at the cursor
+ -            faster, slower
r              reset to generation 0 as last edited
c  f           clear, fill at random
p, or paste    put a pattern at the cursor
u              undo an edit
k              the kind to paint: live, cancer, macrophage
z              zoom; in half blocks, the right button
               takes the lower cell
s              save
q              quit

Cancer (C) never dies by the rule, and spreads.
A macrophage (M) eats its neighbours, or starves.";
const WIDTH: u16 = 66;

pub(super) enum Dialog {
    Help,
    /// The pattern picker, with the index of the selected pattern.
    Patterns(usize),
    /// The prompt for a file name, with the text typed so far.
    Save(String),
    Replace(BoardFile),
    SaveFailed(String),
    QuitUnsaved,
    /// Asks before quitting overwrites the `-o` file.
    QuitAndReplace,
}

/// `press` and its helper functions return the dialog to show next, or `None` to close the dialog.
impl Dialog {
    pub fn press(self, key: KeyCode, game: &mut Game, cursor: Position) -> Option<Dialog> {
        if key == KeyCode::Esc {
            return None;
        }
        match self {
            Dialog::Help => None,
            Dialog::Patterns(selected) => pick_pattern(selected, key, game, cursor),
            Dialog::Save(name) => type_name(name, key, game),
            Dialog::Replace(file) => match key {
                KeyCode::Char('y' | 'Y') => save(&file, game),
                KeyCode::Char('n' | 'N') => None,
                _ => Some(Dialog::Replace(file)),
            },
            Dialog::QuitUnsaved | Dialog::QuitAndReplace => match key {
                KeyCode::Char('s' | 'S') => Some(Dialog::Save(String::new())),
                KeyCode::Char('n' | 'N') => None,
                _ => Some(self),
            },
            Dialog::SaveFailed(_) => match key {
                KeyCode::Char('q') => None,
                KeyCode::Enter | KeyCode::Char('s') => Some(Dialog::Save(String::new())),
                _ => Some(self),
            },
        }
    }
}

fn pick_pattern(
    selected: usize,
    key: KeyCode,
    game: &mut Game,
    cursor: Position,
) -> Option<Dialog> {
    let count = Pattern::all().len();
    match key {
        KeyCode::Up => Some(Dialog::Patterns((selected + count - 1) % count)),
        KeyCode::Down => Some(Dialog::Patterns((selected + 1) % count)),
        KeyCode::Enter => {
            let pattern = &Pattern::all()[selected];
            game.stamp(pattern.drawing(), pattern.name(), cursor);
            None
        }
        KeyCode::Char('q' | 'p') => None,
        _ => Some(Dialog::Patterns(selected)),
    }
}

fn type_name(mut name: String, key: KeyCode, game: &mut Game) -> Option<Dialog> {
    match key {
        KeyCode::Char(letter) => name.push(letter),
        KeyCode::Backspace => drop(name.pop()),
        KeyCode::Enter => return save_as(name.trim(), game),
        _ => {}
    }
    Some(Dialog::Save(name))
}

fn save_as(name: &str, game: &mut Game) -> Option<Dialog> {
    let offered = &game.file_name;
    let path = expand_home(if name.is_empty() { offered } else { name });
    let job = Job {
        size: game.board.size(),
        is_plain: game.board.is_plain(),
    };
    match BoardFile::prepare(&path, job) {
        Ok(file) if file.path.exists() => Some(Dialog::Replace(file)),
        Ok(file) => save(&file, game),
        Err(problem) => Some(Dialog::SaveFailed(problem)),
    }
}

fn expand_home(name: &str) -> PathBuf {
    match std::env::home_dir().zip(name.strip_prefix("~/")) {
        Some((home, rest)) => home.join(rest),
        None => PathBuf::from(name),
    }
}

fn save(file: &BoardFile, game: &mut Game) -> Option<Dialog> {
    let board = game.snapshot();
    let backup = match file
        .keep_checkpoint()
        .and_then(|it| file.save(&board).map(|()| it))
    {
        Ok(backup) => backup,
        Err(problem) => return Some(Dialog::SaveFailed(problem)),
    };
    game.saved_origin = game.origin.grid.clone();
    let output = game.output.as_ref();
    if output.is_some_and(|output| files::are_the_same(&output.path, &file.path)) {
        game.output_is_foreign = false;
    }
    game.file_name = file.path.display().to_string();
    let remark = file.warning().or(backup.map(|backup| backup.to_string()));
    game.message = match remark.or_else(|| file.options_to_go_on(&board, &game.world)) {
        Some(remark) => format!("Saved. {remark}."),
        None => format!(
            "Saved generation {} to {}.",
            game.generation,
            files::shown(&file.path)
        ),
    };
    if file.format == OutputFormat::Rle && game.world.laws.rule.birth.contains(0) {
        game.message += " Golly reads B0 rules differently.";
    }
    None
}

impl Dialog {
    pub fn draw(&self, frame: &mut Frame, game: &Game) {
        let (title, keys) = self.title_and_keys();
        let lines = self.lines(frame.area(), game);
        let height = Constraint::Length(lines.len() as u16 + 2);
        let area = frame.area().centered(Constraint::Length(WIDTH), height);
        let block = Block::bordered()
            .title(format!(" {title} "))
            .title_bottom(format!(" {keys} "))
            .padding(Padding::horizontal(1));
        frame.render_widget(Clear, area);
        frame.render_widget(Paragraph::new(lines).block(block), area);
    }

    fn title_and_keys(&self) -> (&'static str, &'static str) {
        match self {
            Dialog::Help => ("Keys", "any key closes"),
            Dialog::Patterns(_) => ("Patterns", "arrows choose, Enter places, Esc cancels"),
            Dialog::Save(_) => ("Save", "Enter saves, Esc cancels"),
            Dialog::Replace(_) => ("Save", "y replaces, n keeps"),
            Dialog::QuitUnsaved => ("Quit", "y quits, s saves, n goes back"),
            Dialog::QuitAndReplace => ("Quit", "y replaces, n keeps it and quits, Esc goes back"),
            Dialog::SaveFailed(_) => ("Not saved", "Enter tries again, Esc goes back"),
        }
    }

    fn lines(&self, screen: Rect, game: &Game) -> Vec<Line<'static>> {
        const EXTENSIONS: &str = ".txt, .rle, .cells, .pgm, .pbm or .png";
        let text = match self {
            Dialog::Help => return HELP.lines().map(Line::from).collect(),
            Dialog::Patterns(selected) => return pattern_list(*selected, screen),
            Dialog::Save(name) => {
                format!("File name ({EXTENSIONS}) [{}]:\n{name}_", game.file_name)
            }
            Dialog::Replace(file) => format!("{} exists. Replace it?", files::shown(&file.path)),
            Dialog::QuitUnsaved => "Your drawing is not saved. Quit without saving it?".to_owned(),
            Dialog::QuitAndReplace => {
                let name = game.output.as_ref().map(|file| files::shown(&file.path));
                let name = name.unwrap_or_default();
                format!("{name} exists. Replace it with this board?")
            }
            Dialog::SaveFailed(cause) => format!("{cause}. The board is kept."),
        };
        wrap(&text, screen)
    }
}

fn pattern_list(selected: usize, screen: Rect) -> Vec<Line<'static>> {
    let row = |(index, pattern): (usize, &Pattern)| {
        if index == selected {
            Line::from(format!("> {}", pattern.summary())).reversed()
        } else {
            Line::from(format!("  {}", pattern.summary()))
        }
    };
    let scrolled_off = (selected + 3).saturating_sub(screen.height.into());
    let rows = Pattern::all().iter().enumerate().map(row);
    rows.skip(scrolled_off).collect()
}

fn wrap(text: &str, screen: Rect) -> Vec<Line<'static>> {
    let room = usize::from(WIDTH.min(screen.width).saturating_sub(4)).max(1);
    let lines = textwrap::wrap(text, room).into_iter();
    lines.map(|line| Line::from(line.into_owned())).collect()
}
