//! Formatting a `Summary` as a screen of text, or as JSON.

use serde_json::{Value, json};

use super::chain::{self, Received};
use super::critical_path::Generation;
use super::summary::{Summary, Times};
use crate::life::Named;
use crate::simulator::observe::Actor;
use crate::simulator::protocol::{MessageKind, Phase};
use crate::watching::trace::wording::time;
use crate::words::{as_text, clipped, plural, with_commas, wrap};

/// The number of actors that each ranking shows.
const MOST_NAMED: usize = 3;
const LONGEST_PATH_SHOWN: usize = 5;

impl Summary {
    pub fn page(&self) -> String {
        let mut parts = vec![self.overview()];
        parts.extend(self.phase_table());
        parts.push(self.rankings());
        parts.extend(self.paths.slowest.as_ref().and_then(critical_path));
        parts.join("\n\n")
    }

    fn overview(&self) -> String {
        let heading = &self.heading;
        let state = if self.is_complete {
            "complete"
        } else {
            "INCOMPLETE: it was cut off"
        };
        let mut text = clipped(
            &as_text(&format!("{}: {}", heading.engine, heading.title())),
            80,
        );
        text += &format!(
            "\n{}, {}, {} messages; {state}",
            plural(self.generations(), "generation"),
            plural(self.barriers(), "barrier"),
            with_commas(self.messages())
        );
        let of_kind =
            |&kind: &MessageKind| format!("{} {}", with_commas(self.sent(kind)), kind.name());
        let kinds = MessageKind::ALL.iter().filter(|&&kind| self.sent(kind) > 0);
        let kinds: Vec<String> = kinds.map(of_kind).collect();
        if !kinds.is_empty() {
            text += &format!("\n{}", wrap(&kinds.join(", ")));
        }
        if heading.is_of_some_cells() {
            let cells = plural(heading.traced_cells.len() as u64, "cell");
            text += &format!("\nOnly {cells} traced, so the counts, inboxes and path are partial.");
        }
        text
    }

    fn phase_table(&self) -> Option<String> {
        let row = |name: &str, columns: [String; 6]| {
            let [a, b, c, d, e, f] = columns;
            format!("{name:<8}{a:>12}{b:>10}{c:>10}{d:>18}{e:>10}{f:>10}")
        };
        let titles = [
            "in all",
            "mean",
            "longest",
            "at its barrier",
            "mean",
            "longest",
        ];
        let mut lines = vec![row("Phase", titles.map(str::to_owned))];
        for &phase in Phase::ALL {
            let times = &self.phases[phase as usize];
            if times.barriers > 0 {
                let three = |it: &Times| {
                    [it.total_ns, it.total_ns / times.barriers, it.longest_ns].map(time)
                };
                let ([a, b, c], [d, e, f]) = (three(&times.whole), three(&times.at_barrier));
                lines.push(row(phase.name(), [a, b, c, d, e, f]));
            }
        }
        (lines.len() > 1).then(|| lines.join("\n"))
    }

    fn rankings(&self) -> String {
        let mut lines = Vec::new();
        if self.barriers() > 0 {
            lines.push(format!("Most often last   {}", ranking(&self.often_last())));
        }
        if self.messages() > 0 {
            lines.push(format!(
                "Deepest inboxes   {}",
                ranking(&self.deepest_inboxes())
            ));
            let depth = self.coordinators_inbox();
            lines.push(format!("{:18}and the coordinator's ({depth})", ""));
        }
        let first = self.paths.in_flight.first_never_received();
        lines.push(match self.paths.in_flight.never_received() {
            0 => "Never received    none".to_owned(),
            count if count == first.len() as u64 => format!("Never received    {count}"),
            count => format!(
                "Never received    {}, of which the first were",
                with_commas(count)
            ),
        });
        lines.extend(first.iter().map(|send| format!("  {}", chain::line(send))));
        lines.join("\n")
    }

    pub fn json(&self) -> Value {
        let by_kind = MessageKind::ALL
            .iter()
            .map(|&kind| (kind.name(), self.sent(kind)));
        let phase = |&phase: &Phase| {
            let times = &self.phases[phase as usize];
            let fields = json!({
                "barriers": times.barriers,
                "total_ns": times.whole.total_ns,
                "longest_ns": times.whole.longest_ns,
                "waited_ns": times.at_barrier.total_ns,
                "longest_wait_ns": times.at_barrier.longest_ns,
            });
            (phase.name(), fields)
        };
        let deepest = self.deepest_inboxes().first().copied();
        let often_last = self.often_last().into_iter().take(MOST_NAMED);
        json!({
            "generations": self.generations(),
            "messages": self.messages(),
            "unreceived": self.paths.in_flight.never_received(),
            "complete": self.is_complete,
            "deepest_inbox": deepest.map(|(cell, depth)| json!({ "actor": cell.to_string(), "depth": depth })),
            "filtered": self.heading.is_of_some_cells(),
            "by_kind": by_kind.collect::<Value>(),
            "phases": Phase::ALL.iter().map(phase).collect::<Value>(),
            "often_last": often_last.map(|(cell, times)| json!({ "actor": cell.to_string(), "times": times })).collect::<Value>(),
            "slowest": self.paths.slowest.as_ref().map(path_as_json),
        })
    }
}

fn ranking(cells: &[(Actor, u64)]) -> String {
    let first = cells.iter().take(MOST_NAMED);
    let named: Vec<String> = first
        .map(|(cell, count)| format!("{cell} ({count})"))
        .collect();
    named.join(", ")
}

fn critical_path(generation: &Generation) -> Option<String> {
    let links = generation.last.as_ref()?.in_order();
    let since_start = |time_ns: u64| time(time_ns.saturating_sub(generation.began_ns));
    let mut text = format!(
        "The slowest generation, {}, took {}. Its critical path:",
        generation.number,
        time(generation.length_ns())
    );
    for link in &links[links.len().saturating_sub(LONGEST_PATH_SHOWN)..] {
        let send = &link.chain.send;
        let (sent, read) = (since_start(send.moment.time_ns), since_start(link.time_ns));
        text += &format!(
            "\n  {:<49} sent {sent:>7}, read {read:>7}",
            chain::line(send)
        );
    }
    Some(text)
}

fn path_as_json(generation: &Generation) -> Value {
    let links = generation.last.iter().flat_map(Received::in_order);
    json!({
        "generation": generation.number,
        "time_ns": generation.length_ns(),
        "critical_path": links.map(|link| link.chain.send.id).collect::<Value>(),
    })
}
