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
    /// Prints a line. `tracing-subscriber`'s own writer is not used, because that writer panics when
    /// it reports a closed pipe.
    print: P,
    shows_boards: bool,
    /// Ensures that the legend is printed once. `None` if the log has no messages, and so needs no
    /// legend.
    legend: Option<Once>,
}

/// Installs the log as the process's `tracing` subscriber. Each line of the log is passed to `print`.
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
        // Boards would bury the messages, so boards are shown only if the filter names their target.
        shows_boards: filter
            .iter()
            .any(|(target, _)| target == "threadlife::board"),
    };
    let subscriber = Registry::default().with(log.with_filter(filter));
    // This call fails only if a subscriber is already installed. That subscriber then gets the events.
    let _ = tracing::subscriber::set_global_default(subscriber);
}

impl<P: Fn(&str) + 'static> Layer<Registry> for LogLayer<P> {
    fn on_event(&self, _: &tracing::Event<'_>, _: Context<'_, Registry>) {
        Event::with_emitted(|event| {
            let is_shown = match event {
                // Trace files hold both ends of a traced cell's messages. The log shows only the
                // traced cell's end.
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
