//! The log in the terminal, as a layer of `tracing-subscriber`.

use std::sync::Once;

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::{Context, SubscriberExt};
use tracing_subscriber::{Layer, Registry};

use super::{LogLines, LogWidth};
use crate::life::Size;
use crate::simulator::observe::Event;
use crate::watching::trace::writing::while_writing;

struct LogLayer<P> {
    lines: LogLines,
    /// Not `tracing-subscriber`'s own writer, which panics when it reports a closed pipe.
    print: P,
    shows_boards: bool,
    /// `None` if the log has no messages, and so needs no legend.
    legend: Option<Once>,
}

/// Makes the log the process's `tracing` subscriber. It goes to `print`, a line at a time.
pub(crate) fn install_log(
    size: Size,
    filter: Targets,
    has_messages: bool,
    print: impl Fn(&str) + Send + Sync + 'static,
) {
    let logs_messages = filter.would_enable("threadlife::message", &Level::TRACE);
    let log = LogLayer {
        legend: (has_messages && logs_messages).then(Once::new),
        lines: LogLines::new(size, LogWidth::Whole),
        print,
        // Boards would bury the messages, so they must be asked for by name.
        shows_boards: filter
            .iter()
            .any(|(target, _)| target == "threadlife::board"),
    };
    let subscriber = Registry::default().with(log.with_filter(filter));
    // This fails only if there is a subscriber already, which then gets the events.
    let _ = tracing::subscriber::set_global_default(subscriber);
}

impl<P: Fn(&str) + 'static> Layer<Registry> for LogLayer<P> {
    fn on_event(&self, _: &tracing::Event<'_>, _: Context<'_, Registry>) {
        Event::with_emitted(|event| {
            let is_shown = match event {
                // Files hold both ends of a traced cell's messages. Here its own end is enough.
                Event::Send(message) | Event::Receive(message) => message.watched,
                Event::Board { .. } | Event::Collected { .. } => self.shows_boards,
                _ => true,
            };
            if is_shown && let Some(line) = self.lines.line(event) {
                while_writing(|| {
                    if let Some(legend) = self
                        .legend
                        .as_ref()
                        .filter(|_| event.generation().is_some())
                    {
                        legend.call_once(|| (self.print)(&LogLines::legend()));
                    }
                    (self.print)(&line);
                });
            }
        });
    }
}
