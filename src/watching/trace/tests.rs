use std::sync::{Arc, Mutex};

use serde_json::{Map, Value, json};
use tracing::field::{Field, Visit};
use tracing_subscriber::layer::{Context, SubscriberExt};
use tracing_subscriber::{Layer, Registry};

use super::json;
use crate::simulator::observe::Event;

const RELEASED_TRACES: [&str; 3] = [
    include_str!("../../../tests/released/lost-message.jsonl"),
    include_str!("../../../tests/released/mutants.jsonl"),
    include_str!("../../../tests/released/edits.jsonl"),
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
            json::write(&mut written, &event);
            written.push(b'\n');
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

/// A subscriber such as a library user would write, which sees only an event's target and fields.
struct Collector(Arc<Mutex<Vec<Value>>>);

#[derive(Default)]
struct Seen(Map<String, Value>);

impl Visit for Seen {
    fn record_str(&mut self, field: &Field, text: &str) {
        self.0.insert(field.name().into(), text.into());
    }

    fn record_debug(&mut self, field: &Field, value: &dyn std::fmt::Debug) {
        let value = format!("{value:?}").parse().unwrap();
        self.0.insert(field.name().into(), value);
    }
}

impl Layer<Registry> for Collector {
    fn on_event(&self, event: &tracing::Event<'_>, _: Context<'_, Registry>) {
        let mut seen = Seen::default();
        event.record(&mut seen);
        seen.0
            .insert("target".into(), event.metadata().target().into());
        self.0.lock().unwrap().push(seen.0.into());
    }
}

/// Converts a line of a released trace to the fields that a `tracing` subscriber should see.
fn as_emitted(line: &str) -> Option<Value> {
    let mut fields: Value = line.parse().unwrap();
    fields["target"] = match fields["event"].as_str().unwrap() {
        "start" | "end" => return None,
        "send" | "receive" => {
            fields["watched"] = json!(true);
            json!("threadlife::message")
        }
        "board" | "collected" => {
            let rows: Vec<String> = serde_json::from_value(fields["rows"].take()).unwrap();
            fields["rows"] = json!(rows.join("\n"));
            json!("threadlife::board")
        }
        _ => json!("threadlife::phase"),
    };
    Some(fields)
}

#[test]
fn a_subscriber_sees_the_fields_that_the_release_wrote() {
    let lines = RELEASED_TRACES.concat();
    let events = read(&lines);
    let seen = Arc::default();
    let subscriber = Registry::default().with(Collector(Arc::clone(&seen)));
    tracing::subscriber::with_default(subscriber, || {
        // Other tests run engines with no subscriber, so `tracing` may have cached these events as
        // unwanted. Emit the events once, then rebuild that cache.
        events.iter().for_each(Event::emit);
        tracing::callsite::rebuild_interest_cache();
        seen.lock().unwrap().clear();
        events.iter().for_each(Event::emit);
    });
    let expected: Vec<Value> = lines.lines().filter_map(as_emitted).collect();
    assert_eq!(*seen.lock().unwrap(), expected);
}
