//! Every `tracing` event that the library emits. `docs/tracing.md` lists the fields.
//!
//! There are no spans: `tracing-subscriber`'s registry cannot hold those of more than 4,096 threads.

use std::time::Duration;

use arrayvec::ArrayString;
use tracing::{debug, info, trace};

use super::Engine;
use super::tap::PhaseWatch;
use crate::life::{Grid, Named, Position, Size, State, World};
use crate::protocol::{Address, Letter, Message, Phase};

pub(crate) const RUN: &str = "threadlife::run";
pub(crate) const PHASE: &str = "threadlife::phase";
pub(crate) const MESSAGE: &str = "threadlife::message";
pub(crate) const BOARD: &str = "threadlife::board";

/// A short word on the stack: a full trace makes millions a second.
pub(crate) type Name = ArrayString<24>;

/// `coordinator` or `cell-ROW-COLUMN`, which on `actors` is also the thread's name.
pub(crate) fn name(actor: Address, size: Size) -> Name {
    let mut name = Name::new();
    match actor {
        Address::Coordinator => name.push_str("coordinator"),
        Address::Cell(id) => {
            let at = size.position(id.index());
            name.push_str("cell-");
            name.push_str(itoa::Buffer::new().format(at.row));
            name.push('-');
            name.push_str(itoa::Buffer::new().format(at.column));
        }
    }
    name
}

/// The inverse of [`name`]. `None` for the coordinator.
pub(crate) fn position(name: &str) -> Option<Position> {
    let (row, column) = name.strip_prefix("cell-")?.split_once('-')?;
    Some(Position {
        row: row.parse().ok()?,
        column: column.parse().ok()?,
    })
}

#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub generation: u64,
    pub clock: u64,
    pub time_ns: u64,
}

pub(super) fn start(size: Size, world: &World, engine: Engine, threads: usize) {
    let (edges, rule) = (world.edges.name(), world.laws.rule);
    let plural = if threads == 1 { "" } else { "s" };
    let text =
        format!("{size} board, {edges} edges, {rule}, {engine} engine, {threads} thread{plural}");
    info!(target: RUN, event = "start", text = text.as_str());
}

pub(super) fn board(
    event: &'static str,
    Moment {
        generation,
        clock,
        time_ns,
    }: Moment,
    board: &Grid,
) {
    trace!(target: BOARD, event, generation, clock, time_ns, rows = board.to_string().as_str());
}

pub(super) fn phase(
    Moment {
        generation,
        clock,
        time_ns,
    }: Moment,
    phase: Phase,
) {
    debug!(target: PHASE, event = "phase", generation, clock, time_ns, phase = phase.name());
}

pub(super) fn barrier(
    Moment {
        generation,
        clock,
        time_ns,
    }: Moment,
    watch: &PhaseWatch,
    size: Size,
) {
    debug!(
        target: PHASE,
        event = "barrier",
        generation,
        clock,
        time_ns,
        phase = watch.phase.name(),
        last = name(watch.last, size).as_str(),
        phase_ns = time_ns.saturating_sub(watch.began_ns),
        waited_ns = time_ns.saturating_sub(watch.orders_sent_ns),
    );
}

pub(super) fn computed(generation: u64, took: Duration) {
    debug!(target: PHASE, event = "computed", generation, phase_ns = took.as_nanos() as u64);
}

pub(super) fn note(
    Moment {
        generation,
        clock,
        time_ns,
    }: Moment,
    text: &str,
) {
    debug!(target: PHASE, event = "note", generation, clock, time_ns, text);
}

/// `watched` is false at the far end of a message that a traced cell sends or receives.
pub(super) fn message(
    event: &'static str,
    moment: Moment,
    id: u64,
    letter: Letter,
    watched: bool,
    size: Size,
) {
    let Moment {
        generation,
        clock,
        time_ns,
    } = moment;
    let (direction, state, tally, verdict) = match letter.message {
        Message::Count { edit } => (None, edit, None, None),
        Message::State { direction, state } => (Some(direction), Some(state), None, None),
        Message::Counted { tally } => (None, None, Some(tally), None),
        Message::Commit => (None, None, None, None),
        Message::Committed { verdict } => (
            None,
            Some(verdict.state),
            Some(verdict.tally),
            Some(verdict),
        ),
    };
    trace!(
        target: MESSAGE,
        event,
        generation,
        clock,
        time_ns,
        id,
        message = letter.message.kind().name(),
        from = name(letter.from, size).as_str(),
        to = name(letter.to, size).as_str(),
        direction = direction.map(|direction| direction.name()),
        state = state.map(State::name),
        live = tally.map(|tally| tally.live),
        cancer = tally.map(|tally| tally.cancer).filter(|&count| count > 0),
        macrophages = tally.map(|tally| tally.macrophages).filter(|&count| count > 0),
        was = verdict.map(|verdict| verdict.was.name()),
        reason = verdict.map(|verdict| verdict.reason.name()),
        watched,
    );
}
