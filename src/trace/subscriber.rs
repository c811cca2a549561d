//! The process's `tracing` subscriber, which hands each event to the log and to the files.

use std::fs::File;
use std::io;
use std::sync::Arc;

use tracing::Subscriber;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::layer::{Context, SubscriberExt};
use tracing_subscriber::{EnvFilter, Layer, Registry};

use super::file::TraceFile;
use super::format::TraceFormat;
use super::log::Log;
use super::{Plan, record};
use crate::observe::Event;

/// The trace files of a run.
#[derive(Clone)]
pub(crate) struct Trace {
    files: Arc<[TraceFile]>,
}

impl Trace {
    /// The log goes to `print`, a line at a time.
    pub fn install(
        plan: &Plan,
        log_filter: Option<EnvFilter>,
        print: fn(&str),
        files: Vec<(TraceFormat, File)>,
    ) -> Trace {
        let open = |(format, file)| TraceFile::new(format, file, plan.size);
        let trace = Trace {
            files: files.into_iter().map(open).collect(),
        };

        let mut layers = Vec::new();
        if let Some(filter) = log_filter {
            // Boards would bury the messages, so they must be asked for by name.
            let shows_boards = filter.to_string().contains("threadlife::board");
            let log = Log::new(plan, print, shows_boards);
            layers.push(
                Typed(move |event: &Event| log.write(event))
                    .with_filter(filter)
                    .boxed(),
            );
        }
        if !trace.files.is_empty() {
            let trace = trace.clone();
            let layer = Typed(move |event: &Event| trace.write(event));
            layers.push(layer.with_filter(LevelFilter::TRACE).boxed());
        }
        if !layers.is_empty() {
            // This fails only if the host program has a subscriber, which then gets the events.
            let _ = tracing::subscriber::set_global_default(Registry::default().with(layers));
        }
        trace
    }

    /// Call this first, once it is known what runs the board.
    pub fn begin(&self, plan: &Plan) {
        self.write(&Event::Start(Box::new(plan.heading())));
    }

    fn write(&self, event: &Event) {
        // A file has its own, fuller, heading.
        if !matches!(event, Event::EngineStarted { .. }) {
            self.files.iter().for_each(|file| file.write(event));
        }
    }

    pub fn has_failed(&self) -> bool {
        self.files.iter().any(TraceFile::has_failed)
    }

    /// Closes every file validly with `end`. Gives each one's error, if it had one.
    pub fn finish(&self, end: &Event) -> Vec<Option<io::Error>> {
        self.write(end);
        self.files.iter().map(TraceFile::take_error).collect()
    }
}

/// A layer that reads each of our events back, and passes it on.
struct Typed<F>(F);

impl<S: Subscriber, F: Fn(&Event) + 'static> Layer<S> for Typed<F> {
    fn on_event(&self, event: &tracing::Event<'_>, _: Context<'_, S>) {
        if let Some(event) = record::read_back(event) {
            self.0(&event);
        }
    }
}
