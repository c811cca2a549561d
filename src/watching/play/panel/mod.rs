//! The panel beside the board: the barrier, and the cell at the cursor.

mod followed;

use anstream::adapter::strip_str;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use self::followed::FollowedCell;
use super::colour::coloured;
use super::game::Game;
use super::messages::{Arrivals, CellStage};
use crate::life::{Direction, Fate, Named, Position, Reason, State, Verdict};
use crate::simulator::engine::Engine;
use crate::simulator::observe::Actor;
use crate::simulator::protocol::Phase;
use crate::watching::trace::{LogLines, LogWidth};
use crate::words::{clipped, plural};

pub(super) const NARROWEST_PANEL: u16 = 36;
const EARLY: &str = " *early";

pub(super) fn draw_panel(frame: &mut Frame, area: Rect, game: &Game, cursor: Position) {
    let cell = FollowedCell::new(game, cursor);
    let mut lines = vec![Line::from(moment(game)).bold(), Line::from(pace(game))];
    lines.extend(barrier(game));
    lines.push(Line::default());
    lines.extend(knowledge(game, &cell));
    lines.push(Line::default());
    let room = usize::from(area.height).saturating_sub(lines.len());
    lines.extend(latest_messages(game, &cell, area.width, room));
    frame.render_widget(Paragraph::new(lines), area);
}

fn has_barriers(game: &Game) -> bool {
    game.engine != Engine::BarrierFree
}

fn moment(game: &Game) -> String {
    let Some(playback) = &game.messages.playback else {
        return format!("Before generation {}", game.generation.saturating_add(1));
    };
    match (playback.spread(), playback.phase) {
        ((only, _), Some(phase)) => format!("Generation {only}, {} phase", phase.name()),
        ((least, most), None) if least < most => format!("Generations {least} to {most}"),
        ((only, _), None) => format!("Generation {only}"),
    }
}

fn pace(game: &Game) -> String {
    let activity = if game.is_running { "Running" } else { "Paused" };
    match game.messages.speed() {
        Some(speed) => format!("{activity}; {} a second", plural(speed.into(), "message")),
        None => format!("{activity}; no limit on the speed"),
    }
}

fn barrier(game: &Game) -> [Line<'static>; 3] {
    let playback = game.messages.playback.as_ref();
    let nobody = Arrivals::default();
    let arrivals = playback.map_or(&nobody, |it| &it.arrivals);
    let name = match playback.and_then(|it| it.phase) {
        _ if !has_barriers(game) => "No barriers; done",
        Some(Phase::Commit) => "Commit barrier",
        Some(Phase::Count) | None => "Count barrier",
    };
    let cells = game.board.size().cells();
    let width = usize::from(NARROWEST_PANEL);
    let filled = width * arrivals.count / cells;
    let bar = "█".repeat(filled) + &"░".repeat(width - filled);
    let last = match arrivals.latest {
        Some(cell) if arrivals.is_open && has_barriers(game) => format!("Open; last was {cell}"),
        Some(cell) => format!("Last so far: {cell}"),
        None => "No cell has answered yet".to_owned(),
    };
    [
        Line::from(format!("{name}: {} of {cells}", arrivals.count)),
        Line::styled(bar, coloured(Color::Cyan)),
        Line::from(last),
    ]
}

/// Returns the lines that show which neighbours the cell has heard from, its tally and its fate.
fn knowledge(game: &Game, cell: &FollowedCell) -> Vec<Line<'static>> {
    use Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
    let stage = match cell.progress.stage {
        CellStage::NotTold => "not yet told".to_owned(),
        CellStage::Waiting if has_barriers(game) => "waiting for neighbours".to_owned(),
        CellStage::Waiting => format!("in generation {}", cell.progress.generation),
        CellStage::Counted(_) => "counted".to_owned(),
        CellStage::Finished if has_barriers(game) => "committed".to_owned(),
        CellStage::Finished => "done".to_owned(),
    };
    let from = |direction| neighbour(cell, direction);
    let own = Span::from(format!(
        "{:<12}",
        format!("  [{}]", short_name(cell.progress.state))
    ));
    let (heard, neighbours) = (cell.heard.len(), cell.neighbours.len());
    let early = match (cell.heard.iter().any(|it| it.is_early), has_barriers(game)) {
        (false, _) => "",
        (true, true) => "* came before Count, and was kept",
        (true, false) => "* came before it began, and was kept",
    };
    vec![
        Line::from(format!("{}: {stage}", Actor::Cell(cell.at))).bold(),
        Line::from(vec![from(NorthWest), from(North), from(NorthEast)]),
        Line::from(vec![from(West), own.bold(), from(East)]),
        Line::from(vec![from(SouthWest), from(South), from(SouthEast)]),
        Line::from(format!(
            "Heard {heard} of {neighbours}; tally {}",
            cell.tally().live
        )),
        Line::from(format!("Fate: {}", fate(cell.verdict(game)))),
        Line::styled(early, coloured(Color::Yellow)),
    ]
}

fn neighbour(cell: &FollowedCell, direction: Direction) -> Span<'static> {
    let name = direction.name();
    let (text, colour) = match cell.heard.iter().find(|it| it.direction == direction) {
        Some(heard) => {
            let star = if heard.is_early { "*" } else { "" };
            let colour = if heard.state.is_alive() {
                Color::Green
            } else {
                Color::Reset
            };
            (
                format!("{name:<2} {}{star}", short_name(heard.state)),
                colour,
            )
        }
        None if cell.neighbours.contains(&direction) => (format!("{name:<2} ?"), Color::DarkGray),
        None => (String::new(), Color::Reset),
    };
    Span::styled(format!("{text:<12}"), coloured(colour))
}

fn short_name(state: State) -> String {
    match state.is_mutant() {
        true => state.letter().to_string(),
        false => state.name().to_owned(),
    }
}

fn fate(verdict: Option<Verdict>) -> String {
    let Some(Verdict {
        was,
        tally,
        state,
        reason,
    }) = verdict
    else {
        return "not known yet".to_owned();
    };
    let (was, live) = (was.name(), tally.live);
    match reason {
        Reason::Rule(Fate::Born) => format!("a {was} cell with {live} is born"),
        Reason::Rule(fate) => format!("a {was} cell with {live} {}", fate.name()),
        Reason::Exception(_) => format!("{}, so it is {}", reason.name(), state.name()),
    }
}

/// Returns the cell's latest messages as at most `room` lines, with as many of the log's columns as
/// fit in `width`.
fn latest_messages(
    game: &Game,
    cell: &FollowedCell,
    width: u16,
    room: usize,
) -> Vec<Line<'static>> {
    let columns = match width {
        84.. => LogWidth::Whole,
        58.. => LogWidth::Medium,
        _ => LogWidth::Narrow,
    };
    let log = LogLines::new(game.board.size(), columns);
    let mut lines = Vec::new();
    for entry in &cell.story[cell.story.len().saturating_sub(room)..] {
        let text = log.line(entry.event).unwrap_or_default();
        let mut line = Line::from(clipped(&strip_str(&text).to_string(), width.into()));
        if entry.is_early {
            line.push_span(Span::styled(EARLY, coloured(Color::Yellow)));
        }
        lines.push(line);
    }
    if let Some(latest) = lines.last_mut() {
        latest.style = latest.style.bold();
    }
    lines
}
