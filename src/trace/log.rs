//! The log in the terminal: one short aligned line for each event.

use anstyle::{AnsiColor, Style};
use tracing_subscriber::layer::{Context, SubscriberExt};
use tracing_subscriber::{EnvFilter, Layer, Registry};

use super::TracePlan;
use super::wording::{describe, describe_sent, time};
use super::writing::while_writing;
use crate::life::Named;
use crate::observe::IDS_PER_CELL;
use crate::observe::{Actor, BarrierEvent, Event, MessageEvent};
use crate::protocol::Address;

const HEADING: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const SEND: Style = AnsiColor::Cyan.on_default();
const RECEIVE: Style = AnsiColor::Green.on_default();

struct Log {
    /// Not `tracing-subscriber`'s own writer, which panics when it reports a closed pipe.
    print: fn(&str),
    shows_boards: bool,
    generation_width: usize,
    /// The width of an id or a clock.
    number_width: usize,
    name_width: usize,
}

/// Makes the log the process's `tracing` subscriber. It goes to `print`, a line at a time.
pub(crate) fn install_log(plan: &TracePlan, filter: EnvFilter, print: fn(&str)) {
    // Boards would bury the messages, so they must be asked for by name.
    let shows_boards = filter.to_string().contains("threadlife::board");
    let log = Log::new(plan, print, shows_boards);
    let subscriber = Registry::default().with(log.with_filter(filter));
    // This fails only if there is a subscriber already, which then gets the events.
    let _ = tracing::subscriber::set_global_default(subscriber);
}

impl Layer<Registry> for Log {
    fn on_event(&self, _: &tracing::Event<'_>, _: Context<'_, Registry>) {
        Event::with_emitted(|event| {
            if let Some(line) = self.line(event) {
                while_writing(|| (self.print)(&line));
            }
        });
    }
}

impl Log {
    fn new(plan: &TracePlan, print: fn(&str), shows_boards: bool) -> Log {
        let run_end = if plan.open_ended {
            plan.run.start().saturating_add(998)
        } else {
            *plan.run.end()
        };
        let traced = plan.filter.generations.as_ref();
        let last = traced.map_or(run_end, |range| *range.end().min(plan.run.end()));
        let cells = plan.heading.size.cells();
        let last_cell = Actor::at(Address::cell(cells - 1), plan.heading.size).name();
        Log {
            print,
            shows_boards,
            generation_width: last.to_string().len(),
            number_width: last
                .saturating_mul(IDS_PER_CELL * cells as u64)
                .to_string()
                .len(),
            name_width: last_cell.len().max("coordinator".len()),
        }
    }

    fn line(&self, event: &Event) -> Option<String> {
        Some(match event {
            Event::EngineStarted { text } => heading(text),
            Event::Phase { moment, phase } => {
                let text = heading(&format!("{} phase", phase.name()));
                self.numbered(moment.generation, &text)
            }
            Event::Barrier(opening) => self.numbered(opening.moment.generation, &barrier(opening)),
            Event::Computed {
                generation,
                phase_ns,
            } => self.numbered(*generation, &format!("computed in {}", time(*phase_ns))),
            Event::Note { moment, text } => self.numbered(moment.generation, &heading(text)),
            // Files hold both ends of a traced cell's messages. On a screen, its own end is enough.
            Event::Send(transfer) if transfer.watched => {
                self.message(transfer, "send", SEND, &describe_sent(transfer.message))
            }
            Event::Receive(transfer) if transfer.watched => {
                self.message(transfer, "recv", RECEIVE, &describe(transfer.message))
            }
            Event::Board { moment, board } if self.shows_boards => self.numbered(
                moment.generation,
                &format!("{}\n{board}", heading("starts from")),
            ),
            Event::Collected { moment, board } if self.shows_boards => self.numbered(
                moment.generation,
                &format!("{}\n{board}", heading("collected")),
            ),
            _ => return None,
        })
    }

    fn message(&self, transfer: &MessageEvent, verb: &str, style: Style, says: &str) -> String {
        let (number_width, name_width) = (self.number_width, self.name_width);
        let (moment, id, from, to) = (transfer.moment, transfer.id, transfer.from, transfer.to);
        let text = format!(
            "{FAINT}@{:<number_width$} #{id:<number_width$}{FAINT:#} {style}{verb}{style:#} \
             {from:<name_width$} > {to:<name_width$} {says}",
            moment.clock
        );
        self.numbered(moment.generation, &text)
    }

    fn numbered(&self, generation: u64, text: &str) -> String {
        let width = self.generation_width;
        format!("g{generation:<width$} {text}")
    }
}

fn barrier(opening: &BarrierEvent) -> String {
    format!(
        "{}: waited {}, last was {}; the phase took {}",
        heading(&format!("{} barrier", opening.phase.name())),
        time(opening.waited_ns),
        opening.last,
        time(opening.phase_ns)
    )
}

fn heading(text: &str) -> String {
    format!("{HEADING}{text}{HEADING:#}")
}
