//! The samples of a whole job, in a fixed amount of memory.
//!
//! Neighbouring samples are merged into a limited number of stretches. Each stretch keeps its least and
//! greatest population, and its greatest memory, so that no peak is lost however long the job runs.

use serde::{Deserialize, Serialize};

use super::StatsSample;

const MOST_STRETCHES: usize = 1024;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct JobHistory {
    pub(super) stretches: Vec<Stretch>,
    samples_each: u64,
    /// The generations from which the job was resumed.
    pub(super) resumes: Vec<u64>,
    /// The time that earlier runs took.
    #[serde(skip)]
    earlier_seconds: f64,
    /// The generation that this run was resumed from. `add` moves it to `resumes` at the first later
    /// sample.
    #[serde(skip)]
    resumed_from: Option<u64>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Stretch {
    samples: u64,
    pub first: StretchEnd,
    pub last: StretchEnd,
    pub least: usize,
    pub most: usize,
    pub rss_bytes: Option<u64>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct StretchEnd {
    pub generation: u64,
    pub population: usize,
    pub seconds: f64,
}

impl Stretch {
    fn followed_by(self, next: Stretch) -> Stretch {
        Stretch {
            samples: self.samples.saturating_add(next.samples),
            first: self.first,
            last: next.last,
            least: self.least.min(next.least),
            most: self.most.max(next.most),
            rss_bytes: self.rss_bytes.max(next.rss_bytes),
        }
    }
}

impl JobHistory {
    pub fn new() -> JobHistory {
        JobHistory {
            stretches: Vec::new(),
            samples_each: 1,
            resumes: Vec::new(),
            earlier_seconds: 0.0,
            resumed_from: None,
        }
    }

    pub fn last_generation(&self) -> Option<u64> {
        Some(self.stretches.last()?.last.generation)
    }

    /// Forgets the samples after the checkpoint's `generation`, since the new run will take them again.
    pub fn resume_from(&mut self, generation: u64) {
        self.stretches.retain(|it| it.last.generation <= generation);
        self.resumes.retain(|&earlier| earlier < generation);
        self.earlier_seconds = self.stretches.last().map_or(0.0, |it| it.last.seconds);
        self.resumed_from = Some(generation);
    }

    pub(super) fn add(&mut self, sample: StatsSample) {
        if Some(sample.generation) <= self.last_generation() {
            return;
        }
        let resumed_from = self.resumed_from.take_if(|from| *from < sample.generation);
        self.resumes.extend(resumed_from);
        if self.stretches.len() >= MOST_STRETCHES {
            let merged = |pair: &[Stretch]| pair.iter().copied().reduce(Stretch::followed_by);
            self.stretches = self.stretches.chunks(2).filter_map(merged).collect();
            self.samples_each = self.samples_each.saturating_mul(2);
        }
        let population = sample.census.population;
        let end = StretchEnd {
            generation: sample.generation,
            population,
            seconds: self.earlier_seconds + sample.seconds,
        };
        let new = Stretch {
            samples: 1,
            first: end,
            last: end,
            least: population,
            most: population,
            rss_bytes: sample.rss_bytes,
        };
        match self.stretches.last_mut() {
            Some(open) if open.samples < self.samples_each => *open = open.followed_by(new),
            _ => self.stretches.push(new),
        }
    }

    /// Returns the stretches of each run of the job.
    pub(super) fn runs(&self) -> impl Iterator<Item = &[Stretch]> {
        let run_of = |it: &Stretch| {
            self.resumes
                .partition_point(|&from| from < it.first.generation)
        };
        self.stretches.chunk_by(move |a, b| run_of(a) == run_of(b))
    }
}

#[test]
fn a_long_run_keeps_its_one_peak_in_a_fixed_number_of_stretches() {
    let mut history = JobHistory::new();
    for generation in 0..1_000_000 {
        let mut sample = StatsSample {
            generation,
            ..StatsSample::default()
        };
        sample.census.population = if generation == 654_321 { 99 } else { 5 };
        history.add(sample);
    }
    assert!(history.stretches.len() <= MOST_STRETCHES);
    let mut peaks = history.stretches;
    peaks.retain(|stretch| stretch.most == 99);
    assert_eq!(peaks.len(), 1);
    assert!(peaks[0].first.generation.abs_diff(654_321) < 2000);
}
