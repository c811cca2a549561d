//! Formatting an event as a line of the log.

use anstyle::{AnsiColor, Style};

use crate::life::{Grid, Named, Size};
use crate::simulator::observe::{
    Actor, BarrierEvent, Event, IDS_PER_CELL, MessageEvent, ThreadCost,
};
use crate::simulator::protocol::Address;
use crate::watching::trace::wording::{MessageEnd, describe_briefly, describe_for_log, time};
use crate::words::{as_text, plural};

const HEADING: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const SEND: Style = AnsiColor::Cyan.on_default();
const RECEIVE: Style = AnsiColor::Green.on_default();
const COLUMNS: usize = 80;

/// The columns to show in a line of the log. `play` leaves some columns out, to fit the log beside the
/// board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LogWidth {
    Whole,
    /// The message's id, the actor at the other end, and the message's contents.
    Medium,
    /// Only the message's contents.
    Narrow,
}

pub(crate) struct LogLines {
    cells: u64,
    name_width: usize,
    width: LogWidth,
}

impl LogLines {
    pub fn new(size: Size, width: LogWidth) -> LogLines {
        let last_cell = Actor::at(Address::cell(size.cells() - 1), size);
        LogLines {
            cells: size.cells() as u64,
            name_width: last_cell.name().len().max("coordinator".len()),
            width,
        }
    }

    /// Returns the line that names the log's columns.
    pub fn legend() -> String {
        format!(
            "{FAINT}columns: generation, @Lamport clock, #message id, event, from, to, contents{FAINT:#}"
        )
    }

    /// Formats `event` as a line with terminal colour codes. Returns `None` if the log leaves the
    /// event out.
    pub fn line(&self, event: &Event) -> Option<String> {
        let text = match event {
            Event::EngineStarted { text } => heading(&as_text(text)),
            Event::Start(heading) => threads("started", heading.started?),
            Event::End { joined, .. } => threads("joined", (*joined)?),
            Event::Board { board, .. } => whole_board("starts from", board),
            Event::Collected { board, .. } => whole_board("collected", board),
            Event::Phase { phase, .. } => heading(&format!("{} phase", phase.name())),
            Event::Barrier(opening) => self.barrier(opening),
            Event::Computed { phase_ns, .. } => format!("computed in {}", time(*phase_ns)),
            Event::Note { text, .. } => heading(&as_text(text)),
            Event::Send(message) => self.message(message, MessageEnd::Sender),
            Event::Receive(message) => self.message(message, MessageEnd::Receiver),
        };
        Some(match event.generation() {
            Some(generation) if self.width == LogWidth::Whole => format!("g{generation} {text}"),
            _ => text,
        })
    }

    fn message(&self, event: &MessageEvent, end: MessageEnd) -> String {
        let MessageEvent {
            moment,
            id,
            from,
            to,
            message,
            ..
        } = *event;
        let (verb, other) = match end {
            MessageEnd::Sender => (format!("{SEND}send{SEND:#}"), to),
            MessageEnd::Receiver => (format!("{RECEIVE}recv{RECEIVE:#}"), from),
        };
        let names = self.name_width;
        let numbers = digits(moment.generation.saturating_mul(IDS_PER_CELL * self.cells));
        let mut words = describe_for_log(message, end);
        match self.width {
            LogWidth::Narrow => format!("{verb} {words}"),
            LogWidth::Medium => {
                format!("{FAINT}#{id:<numbers$}{FAINT:#} {verb} {other:<names$} {words}")
            }
            LogWidth::Whole => {
                let stamp = format!("@{:<numbers$} #{id:<numbers$}", moment.clock);
                let route = format!("{from:<names$} > {to:<names$}");
                // Late in a long run the numbers get wide, so shorten the words if the line would be
                // too long.
                let plain = format!("g{} {stamp} send {route} {words}", moment.generation);
                if plain.len() > COLUMNS {
                    words = describe_briefly(message);
                }
                format!("{FAINT}{stamp}{FAINT:#} {verb} {route} {words}")
            }
        }
    }

    fn barrier(&self, opening: &BarrierEvent) -> String {
        let name = heading(&format!("{} barrier", opening.phase.name()));
        let last = opening.last;
        if self.width != LogWidth::Whole {
            return format!("{name}: last was {last}");
        }
        let (waited, took) = (time(opening.waited_ns), time(opening.phase_ns));
        format!("{name}: waited {waited}, last was {last}; phase took {took}")
    }
}

fn digits(number: u64) -> usize {
    number.max(1).ilog10() as usize + 1
}

fn threads(verb: &str, cost: ThreadCost) -> String {
    let threads = plural(cost.threads as u64, "thread");
    format!("{verb} {threads} in {}", time(cost.took_ns))
}

fn whole_board(title: &str, board: &Grid) -> String {
    format!("{}\n{board}", heading(title))
}

fn heading(text: &str) -> String {
    format!("{HEADING}{text}{HEADING:#}")
}
