//! The screen around the board: the status, the population graph and the keys.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Sparkline};

use super::board;
use super::game::Game;
use super::input::Ui;
use crate::life::{Ending, Named};
use crate::words::plural;

const SIDEBAR_WIDTH: u16 = 29;
const GAP: u16 = 2;
const KEYS: &str = "Space run/pause  n step  r reset  c clear  + - speed  s save  ? help  q quit";
const FEW_KEYS: &str = "? help  q quit  Space run/pause";
const MORE_KEYS: [&str; 6] = [
    "click or Enter  toggle",
    "h  half step",
    "p  patterns",
    "f  random fill",
    "k  kind to paint",
    "u  undo    z  zoom",
];

pub(super) fn draw(frame: &mut Frame, ui: &mut Ui) {
    let whole = frame.area();
    let has_sidebar = whole.width >= 74 && whole.height >= 14;
    let if_tall = |height: u16| Length(u16::from(whole.height >= height));
    let [top, middle, message, keys] = Layout::vertical([
        Length(u16::from(!has_sidebar)),
        Fill(1),
        if_tall(6),
        if_tall(4),
    ])
    .areas(whole);

    let for_sidebar = if has_sidebar { SIDEBAR_WIDTH + GAP } else { 0 };
    let width = middle.width - for_sidebar;
    let used = board::draw(frame.buffer_mut(), Rect { width, ..middle }, ui);
    let game = &ui.game;
    if has_sidebar {
        let area = Rect::new(used.right() + GAP, middle.y, SIDEBAR_WIDTH, middle.height);
        draw_sidebar(frame, area, ui);
    } else {
        let counts = format!("gen {}  pop {}", game.generation, population(game));
        let line = format!("{counts}  {}  {}", activity(game), engine(game));
        frame.render_widget(Line::from(line).bold(), top);
    }
    frame.render_widget(Line::from(advice(game)).bold(), message);
    let has_room = usize::from(whole.width) >= KEYS.len();
    frame.render_widget(Line::from(if has_room { KEYS } else { FEW_KEYS }), keys);
    if let Some(dialog) = &ui.dialog {
        dialog.draw(frame, ui.game);
    }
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
