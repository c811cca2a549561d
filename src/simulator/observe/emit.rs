//! An event as the fields of a `tracing` event, which any subscriber can read.
//!
//! There are no spans: `tracing-subscriber`'s registry cannot hold those of more than 4,096
//! threads.

use scoped_tls::scoped_thread_local;
use tracing::{debug, info, trace};

use super::{BarrierEvent, Event, MessageEvent, MessageFields, ThreadCost};
use crate::life::{Named, Reason};

const RUN: &str = "threadlife::run";
const PHASE: &str = "threadlife::phase";
const MESSAGE: &str = "threadlife::message";
const BOARD: &str = "threadlife::board";

scoped_thread_local!(static BEING_EMITTED: Event);

impl Event {
    pub fn emit(&self) {
        BEING_EMITTED.set(self, || self.emit_fields());
    }

    /// Lets our own subscriber use the event that it is being told of, with no need to parse the
    /// fields. It does nothing during another crate's event.
    #[cfg(feature = "cli")]
    pub fn with_emitted(work: impl FnOnce(&Event)) {
        if BEING_EMITTED.is_set() {
            BEING_EMITTED.with(work);
        }
    }

    fn emit_fields(&self) {
        let event = self.name();
        let generation = self.generation();
        let clock = self.moment().map(|moment| moment.clock);
        let time_ns = self.moment().map(|moment| moment.time_ns);
        match self {
            Event::EngineStarted { text } => info!(target: RUN, event, text = text.as_str()),
            Event::Board { board, .. } | Event::Collected { board, .. } => {
                let rows = || board.to_string();
                trace!(target: BOARD, event, generation, clock, time_ns, rows = rows().as_str());
            }
            Event::Phase { phase, .. } => {
                debug!(target: PHASE, event, generation, clock, time_ns, phase = phase.name());
            }
            Event::Send(transfer) | Event::Receive(transfer) => emit_transfer(event, transfer),
            Event::Barrier(opening) => emit_opening(event, opening),
            Event::Computed { phase_ns, .. } => debug!(target: PHASE, event, generation, phase_ns),
            Event::Note { text, .. } => {
                debug!(target: PHASE, event, generation, clock, time_ns, text = text.as_str());
            }
            Event::Start(heading) => emit_threads("started", heading.started),
            Event::End { joined, .. } => emit_threads("joined", *joined),
        }
    }
}

fn emit_threads(event: &str, cost: Option<ThreadCost>) {
    if let Some(ThreadCost { threads, took_ns }) = cost {
        info!(target: RUN, event, threads, took_ns);
    }
}

fn emit_transfer(event: &str, transfer: &MessageEvent) {
    let contents = MessageFields::of(transfer.message);
    let [(_, cancer), (_, macrophages)] = contents.tally.unwrap_or_default().mutants.fields();
    trace!(
        target: MESSAGE,
        event,
        generation = transfer.moment.generation,
        clock = transfer.moment.clock,
        time_ns = transfer.moment.time_ns,
        id = transfer.id,
        message = transfer.message.kind().name(),
        from = transfer.from.name().as_str(),
        to = transfer.to.name().as_str(),
        direction = contents.direction.map(Named::name),
        state = contents.state.map(Named::name),
        live = contents.tally.map(|tally| tally.live),
        cancer,
        macrophages,
        was = contents.was.map(Named::name),
        reason = contents.reason.map(Reason::name),
        until = contents.until,
        watched = transfer.watched,
    );
}

fn emit_opening(event: &str, opening: &BarrierEvent) {
    debug!(
        target: PHASE,
        event,
        generation = opening.moment.generation,
        clock = opening.moment.clock,
        time_ns = opening.moment.time_ns,
        phase = opening.phase.name(),
        last = opening.last.name().as_str(),
        phase_ns = opening.phase_ns,
        waited_ns = opening.waited_ns,
    );
}
