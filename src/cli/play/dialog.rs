//! The boxes that open over the board: help, the pattern picker and saving.

use std::path::Path;

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Constraint;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Padding, Paragraph};

use super::input::Ui;
use crate::cli::support::output::Output;
use crate::engine::Job;
use crate::format::Pattern;

const HELP: &str = "\
click, drag    toggle a cell, paint (while paused)
arrows, Enter  move the cursor (Shift: by 10), toggle
Space          start or pause
n              one generation
h              half of one: count, then commit
+ -            faster, slower
r              reset to generation 0 as last edited
c  f           clear, fill at random
p              put a pattern at the cursor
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
    /// With the one that is selected.
    Patterns(usize),
    /// With the name so far.
    Save(String),
    Replace(Output),
    SaveFailed(String),
}

impl Dialog {
    /// The dialog that stays open, if any.
    pub fn press(self, key: KeyCode, ui: &mut Ui) -> Option<Dialog> {
        let last = Pattern::all().len() - 1;
        match (self, key) {
            (Dialog::Help, _)
            | (_, KeyCode::Esc)
            | (Dialog::Patterns(_), KeyCode::Char('q' | 'p')) => None,
            (Dialog::Patterns(selected), KeyCode::Up) => {
                Some(Dialog::Patterns(selected.checked_sub(1).unwrap_or(last)))
            }
            (Dialog::Patterns(selected), KeyCode::Down) => {
                Some(Dialog::Patterns((selected + 1) % (last + 1)))
            }
            (Dialog::Patterns(selected), KeyCode::Enter) => {
                ui.game.stamp(&Pattern::all()[selected], ui.cursor);
                None
            }
            (Dialog::Save(name), KeyCode::Char(letter)) => {
                Some(Dialog::Save(format!("{name}{letter}")))
            }
            (Dialog::Save(mut name), KeyCode::Backspace) => {
                name.pop();
                Some(Dialog::Save(name))
            }
            (Dialog::Save(name), KeyCode::Enter) => {
                let name = if name.trim().is_empty() {
                    ui.file_name.clone()
                } else {
                    name.trim().to_owned()
                };
                let home = std::env::home_dir()
                    .zip(name.strip_prefix("~/"))
                    .map(|(home, rest)| home.join(rest));
                let job = Job {
                    size: ui.game.board.size(),
                    mutants: ui.game.board.has_mutants(),
                };
                match Output::prepare(home.as_deref().unwrap_or(Path::new(&name)), job) {
                    Ok(output) if output.path.exists() => Some(Dialog::Replace(output)),
                    Ok(output) => save(&output, ui),
                    Err(failure) => Some(Dialog::SaveFailed(failure.text().to_owned())),
                }
            }
            (Dialog::Replace(output), KeyCode::Char('y' | 'Y')) => save(&output, ui),
            (Dialog::Replace(_), KeyCode::Char('n' | 'N'))
            | (Dialog::SaveFailed(_), KeyCode::Char('q')) => None,
            (Dialog::SaveFailed(_), KeyCode::Enter | KeyCode::Char('s')) => {
                Some(Dialog::Save(String::new()))
            }
            (unchanged, _) => Some(unchanged),
        }
    }

    pub fn draw(&self, frame: &mut Frame, ui: &Ui) {
        let room = usize::from(WIDTH.min(frame.area().width).saturating_sub(4)).max(1);
        let wrapped = |text: String| {
            textwrap::wrap(&text, room)
                .into_iter()
                .map(|line| Line::from(line.into_owned()))
                .collect()
        };
        let (title, keys, lines): (_, _, Vec<Line>) = match self {
            Dialog::Help => (
                "Keys",
                "any key closes",
                HELP.lines().map(Line::from).collect(),
            ),
            Dialog::Patterns(selected) => {
                let rows = Pattern::all().iter().enumerate().map(|(index, pattern)| {
                    let mark = if index == *selected { '>' } else { ' ' };
                    let line = Line::from(format!("{mark} {}", pattern.summary()));
                    if index == *selected {
                        line.reversed()
                    } else {
                        line
                    }
                });
                let hidden = (selected + 3).saturating_sub(frame.area().height.into());
                (
                    "Patterns",
                    "arrows choose, Enter places, Esc cancels",
                    rows.skip(hidden).collect(),
                )
            }
            Dialog::Save(name) => {
                let text = format!(
                    "File name (.txt, .rle, .cells, .pgm, .pbm or .png) [{}]:\n{name}_",
                    ui.file_name
                );
                ("Save", "Enter saves, Esc cancels", wrapped(text))
            }
            Dialog::Replace(output) => (
                "Save",
                "y replaces, n keeps",
                wrapped(format!("{} exists. Replace it?", output.path.display())),
            ),
            Dialog::SaveFailed(cause) => (
                "Not saved",
                "Enter tries again, Esc goes back",
                wrapped(format!("{cause}. The board is kept.")),
            ),
        };
        let area = frame.area().centered(
            Constraint::Length(WIDTH),
            Constraint::Length(lines.len() as u16 + 2),
        );
        let block = Block::bordered()
            .title(format!(" {title} "))
            .title_bottom(format!(" {keys} "))
            .padding(Padding::horizontal(1));
        frame.render_widget(Clear, area);
        frame.render_widget(Paragraph::new(lines).block(block), area);
    }
}

fn save(output: &Output, ui: &mut Ui) -> Option<Dialog> {
    if let Err(failure) = output.save(&ui.game.snapshot()) {
        return Some(Dialog::SaveFailed(failure.text().to_owned()));
    }
    ui.file_name = output.path.display().to_string();
    ui.game.message = format!(
        "Saved generation {} to {}.",
        ui.game.generation, ui.file_name
    );
    None
}
