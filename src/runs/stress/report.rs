//! What a stress run measured, as text or as JSON.

use std::fmt;
use std::time::Duration;

use hdrhistogram::Histogram;
use indicatif::{HumanBytes, HumanCount};
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct StressReport {
    /// The generations that were run and found right.
    pub generations: u64,
    pub mismatches: u64,
    pub reseeds: u64,
    pub seconds: f64,
    pub generations_per_second: f64,
    pub messages: u64,
    pub latency_ns: Latency,
    pub context_switches: Option<u64>,
    pub peak_rss_bytes: Option<u64>,
    pub seed: u64,
    #[serde(skip)]
    pub engine: String,
}

/// The time of one generation on the engine, without the check.
#[derive(Serialize)]
pub(crate) struct Latency {
    p50: u64,
    p99: u64,
    max: u64,
}

impl Latency {
    pub fn of(histogram: &Histogram<u64>) -> Latency {
        Latency {
            p50: histogram.value_at_quantile(0.5),
            p99: histogram.value_at_quantile(0.99),
            max: histogram.max(),
        }
    }
}

impl fmt::Display for StressReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |count: u64| HumanCount(count).to_string();
        let unknown = || "not offered by this OS".to_owned();
        let [p50, p99, max] = [
            self.latency_ns.p50,
            self.latency_ns.p99,
            self.latency_ns.max,
        ]
        .map(Duration::from_nanos);
        let rate = count(self.generations_per_second.round() as u64);
        let lines = [
            ("engine", self.engine.clone()),
            (
                "generations",
                format!(
                    "{} in {:.1} s, {rate} a second",
                    count(self.generations),
                    self.seconds
                ),
            ),
            ("mismatches", count(self.mismatches)),
            ("reseeds", count(self.reseeds)),
            ("messages", count(self.messages)),
            (
                "latency",
                format!("p50 {p50:.1?}, p99 {p99:.1?}, max {max:.1?}"),
            ),
            (
                "context switches",
                self.context_switches.map_or_else(unknown, count),
            ),
            (
                "peak memory",
                self.peak_rss_bytes
                    .map_or_else(unknown, |bytes| HumanBytes(bytes).to_string()),
            ),
            ("seed", self.seed.to_string()),
        ];
        let lines = lines.map(|(name, value)| format!("{name:<18}{value}"));
        f.write_str(&lines.join("\n"))
    }
}
