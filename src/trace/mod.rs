//! The subscribers: the log, and one file for each export. All are layers over the same events.

mod file;
mod jsonl;
mod log;
mod mermaid;
mod page;
mod perfetto;
mod plan;
mod record;

use std::fs::File;
use std::io;
use std::sync::Arc;

use tracing::level_filters::LevelFilter;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::{EnvFilter, Layer, Registry};

use self::file::{Export, TraceFile};
pub(crate) use self::plan::Plan;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TraceFormat {
    Jsonl,
    Perfetto,
    Mermaid,
    Page,
}

impl TraceFormat {
    pub const BY_EXTENSION: [(&str, TraceFormat); 4] = [
        ("jsonl", TraceFormat::Jsonl),
        ("json", TraceFormat::Perfetto),
        ("mmd", TraceFormat::Mermaid),
        ("html", TraceFormat::Page),
    ];

    /// Refuses a trace that its viewer could not open.
    pub fn check(self, plan: &Plan) -> Result<(), String> {
        match self {
            TraceFormat::Jsonl | TraceFormat::Perfetto => Ok(()),
            TraceFormat::Mermaid => mermaid::check(plan),
            TraceFormat::Page => page::check(plan),
        }
    }

    fn export(self, plan: &Plan) -> Box<dyn Export> {
        match self {
            TraceFormat::Jsonl => Box::new(jsonl::Jsonl),
            TraceFormat::Perfetto => Box::new(perfetto::Perfetto::new(plan.size)),
            TraceFormat::Mermaid => Box::new(mermaid::Mermaid::default()),
            TraceFormat::Page => Box::new(page::Page::new(plan.size)),
        }
    }
}

/// The trace files of a run.
pub(crate) struct Trace {
    files: Vec<Arc<TraceFile>>,
}

impl Trace {
    /// Installs the process's subscriber. The log goes to `print`, a line at a time.
    pub fn install(
        plan: &Plan,
        log: Option<EnvFilter>,
        print: fn(&str),
        files: Vec<(TraceFormat, File)>,
    ) -> Trace {
        let files: Vec<_> = files
            .into_iter()
            .map(|(format, file)| Arc::new(TraceFile::begin(format, file, plan)))
            .collect();
        let mut layers: Vec<Box<dyn Layer<Registry> + Send + Sync>> = Vec::new();
        layers.extend(log.map(|filter| log::Log::new(plan, print).with_filter(filter).boxed()));
        layers.extend(files.iter().map(|file| {
            file::FileLayer(file.clone())
                .with_filter(LevelFilter::TRACE)
                .boxed()
        }));
        if !layers.is_empty() {
            // This fails only if the host program has a subscriber already, which then gets the events.
            let _ = tracing::subscriber::set_global_default(Registry::default().with(layers));
        }
        Trace { files }
    }

    pub fn has_failed(&self) -> bool {
        self.files.iter().any(|file| file.has_failed())
    }

    /// Closes every file validly, and gives each one's outcome. `complete` is false if the run was cut short.
    pub fn finish(&self, complete: bool) -> Vec<io::Result<()>> {
        self.files
            .iter()
            .map(|file| file.finish(complete))
            .collect()
    }
}
