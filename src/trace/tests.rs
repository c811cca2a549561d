use std::sync::{Arc, Mutex};

use tracing_subscriber::layer::{Context, SubscriberExt};
use tracing_subscriber::{Layer, Registry};

use super::{jsonl, record};
use crate::observe::Event;

const RELEASED_TRACES: [&str; 3] = [
    include_str!("../../tests/released/lost-message.jsonl"),
    include_str!("../../tests/released/mutants.jsonl"),
    include_str!("../../tests/released/edits.jsonl"),
];

fn read(trace: &str) -> Vec<Event> {
    trace
        .lines()
        .map(|line| serde_json::from_str(line).expect(line))
        .collect()
}

#[test]
fn the_releases_traces_are_read_and_written_again_byte_for_byte() {
    for trace in RELEASED_TRACES {
        let mut written = Vec::new();
        for event in read(trace) {
            jsonl::write_line(&mut written, &event);
        }
        assert_eq!(String::from_utf8(written).unwrap(), trace);
    }
}

#[test]
fn an_event_that_lacks_a_field_or_has_a_strange_word_is_refused() {
    for line in [
        r#"{"event":"phase","generation":1,"clock":1,"time_ns":1}"#,
        r#"{"event":"phase","generation":1,"clock":1,"time_ns":1,"phase":"nap"}"#,
    ] {
        assert!(serde_json::from_str::<Event>(line).is_err(), "{line}");
    }
}

struct Collector(Arc<Mutex<Vec<Event>>>);

impl Layer<Registry> for Collector {
    fn on_event(&self, event: &tracing::Event<'_>, _: Context<'_, Registry>) {
        self.0.lock().unwrap().extend(record::read_back(event));
    }
}

#[test]
fn every_event_comes_through_tracing_unchanged() {
    let mut events = read(&RELEASED_TRACES.concat());
    events.retain(|event| !matches!(event, Event::Start(_) | Event::End { .. }));
    events.push(Event::EngineStarted {
        text: "400 threads".to_owned(),
    });
    events.push(Event::Computed {
        generation: 7,
        phase_ns: 9,
    });

    let arrived = Arc::default();
    let subscriber = Registry::default().with(Collector(Arc::clone(&arrived)));
    tracing::subscriber::with_default(subscriber, || {
        // Other tests run engines with no subscriber, which `tracing` may have remembered.
        events.iter().for_each(Event::emit);
        tracing::callsite::rebuild_interest_cache();
        arrived.lock().unwrap().clear();
        events.iter().for_each(Event::emit);
    });
    assert_eq!(*arrived.lock().unwrap(), events);
}
