//! The screen around the board: the status, the population graph and the keys.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Sparkline};

use super::game::Game;
use super::input::Ui;
use super::viewport::Scale;
use super::{board, marks, panel};
use crate::life::{Ending, Named};
use crate::words::plural;

const SIDEBAR_WIDTH: u16 = 29;
const GAP: u16 = 2;
const KEYS: &str = "Space run/pause  n step  r reset  c clear  + - speed  s save  ? help  q quit";
const MESSAGE_KEYS: &str =
    "Space run  . message  h phase  n generation  + - speed  m close  ? help  q quit";
const FEW_KEYS: &str = "? help  q quit  Space run/pause";
const MORE_KEYS: [&str; 6] = [
    "click or Enter  toggle",
    "h  half step   m  messages",
    "p  patterns",
    "f  random fill",
    "k  kind to paint",
    "u  undo    z  zoom",
];

pub(super) fn draw(frame: &mut Frame, ui: &mut Ui) {
    let whole = frame.area();
    let if_tall = |height: u16| Length(u16::from(whole.height >= height));
    let [main, message, keys] = Layout::vertical([Fill(1), if_tall(6), if_tall(4)]).areas(whole);
    let mut all_keys = KEYS;
    if ui.game.messages.is_open {
        all_keys = MESSAGE_KEYS;
        draw_with_messages(frame, main, ui);
    } else if whole.width >= 74 && whole.height >= 14 {
        draw_with_sidebar(frame, main, ui);
    } else {
        draw_below_one_line(frame, main, ui);
    }
    frame.render_widget(line_below_the_board(ui), message);
    let has_room = usize::from(whole.width) >= all_keys.len();
    frame.render_widget(Line::from(if has_room { all_keys } else { FEW_KEYS }), keys);
    if let Some(dialog) = &ui.dialog {
        dialog.draw(frame, ui.game);
    }
}

fn draw_with_messages(frame: &mut Frame, area: Rect, ui: &mut Ui) {
    let width = area.width.saturating_sub(panel::NARROWEST_PANEL + 1);
    let used = board::draw(frame.buffer_mut(), Rect { width, ..area }, ui);
    let gap = if used.width < width { GAP } else { 1 };
    let [_, beside] = Layout::horizontal([Length(used.width + gap), Fill(1)]).areas(area);
    panel::draw_panel(frame, beside, ui.game, ui.cursor);
}

fn draw_with_sidebar(frame: &mut Frame, area: Rect, ui: &mut Ui) {
    let width = area.width - SIDEBAR_WIDTH - GAP;
    let used = board::draw(frame.buffer_mut(), Rect { width, ..area }, ui);
    let sidebar = Rect::new(used.right() + GAP, area.y, SIDEBAR_WIDTH, area.height);
    draw_sidebar(frame, sidebar, ui);
}

fn draw_below_one_line(frame: &mut Frame, area: Rect, ui: &mut Ui) {
    let [top, rest] = Layout::vertical([Length(1), Fill(1)]).areas(area);
    board::draw(frame.buffer_mut(), rest, ui);
    let game = &ui.game;
    let counts = format!("gen {}  pop {}", game.generation, population(game));
    let line = format!("{counts}  {}  {}", activity(game), engine(game));
    frame.render_widget(Line::from(line).bold(), top);
}

fn draw_sidebar(frame: &mut Frame, area: Rect, ui: &Ui) {
    let game = &ui.game;
    let [status, graph, rest] = Layout::vertical([Length(3), Length(2), Fill(1)]).areas(area);
    let fact =
        |name: &str, value: String| Line::from(vec![format!("{name:<11}").into(), value.bold()]);
    let lines = vec![
        Line::from(activity(game)).bold(),
        fact("Generation", game.generation.to_string()),
        fact("Population", population(game).to_string()),
    ];
    frame.render_widget(Paragraph::new(lines), status);
    let recent = game
        .populations
        .iter()
        .skip(game.populations.len().saturating_sub(graph.width.into()));
    frame.render_widget(Sparkline::default().data(recent.copied()), graph);

    let mut lines = vec![
        Line::default(),
        Line::from(engine(game)),
        Line::from(format!("{}, {} edges", game.board.size(), game.world.edges)),
        fact("Rule", game.world.laws.rule.to_string()),
        fact("Seed", game.world.seed().to_string()),
        fact(
            "Speed",
            game.speed()
                .map_or("no limit".to_owned(), |speed| format!("{speed} a second")),
        ),
        fact("Painting", ui.brush.name().to_owned()),
        fact("Cursor", ui.cursor.to_string()),
        Line::from(ui.view.remark(&game.board)),
        Line::default(),
    ];
    lines.extend(MORE_KEYS.map(Line::from));
    frame.render_widget(Paragraph::new(lines), rest);
}

fn population(game: &Game) -> u64 {
    game.populations.back().copied().unwrap_or(0)
}

fn engine(game: &Game) -> String {
    format!("{}, {}", game.engine, plural(game.threads as u64, "thread"))
}

fn activity(game: &Game) -> &'static str {
    match (game.is_running, &game.tallies, game.ending) {
        (true, ..) => "Running",
        (_, Some(_), _) => "Counted, not committed",
        (.., Some(Ending::Extinct { .. } | Ending::StillLife { .. })) => "Ended",
        _ => "Paused",
    }
}

fn line_below_the_board(ui: &Ui) -> Line<'static> {
    let game = &ui.game;
    let has_marks =
        game.messages.is_open && (population(game) > 0 || game.messages.playback.is_some());
    match has_marks && game.message.is_empty() {
        true => marks::key_to_marks(game, ui.view.scale == Scale::Lines),
        false => Line::from(advice(game)).bold(),
    }
}

fn advice(game: &Game) -> String {
    match game.ending {
        _ if !game.message.is_empty() => game.message.clone(),
        _ if game.tallies.is_some() => {
            "Digits are tallies: + will be born, - will die, ! changes kind. h commits.".to_owned()
        }
        Some(ending) if game.met_edge_at.is_some() && !game.is_running => {
            let generation = game.met_edge_at.unwrap_or_default();
            format!("The end: {ending}. It met the edge at generation {generation}.")
        }
        Some(ending @ Ending::Loop { .. }) if game.is_running => format!("A loop: {ending}."),
        Some(ending @ Ending::Loop { .. }) => {
            format!("A loop: {ending}. Space runs on, r resets, c clears.")
        }
        Some(ending) => format!("The end: {ending}. r resets, c clears."),
        None if population(game) == 0 => {
            "Click some cells, or press p for a pattern. Then press Space.".to_owned()
        }
        None => String::new(),
    }
}
