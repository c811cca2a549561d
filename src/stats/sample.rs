//! What is recorded of one generation.

#[derive(Clone, Copy, Default)]
pub(super) struct StatsSample {
    pub generation: u64,
    pub population: usize,
    /// Births and deaths are counted against the board just before this one.
    pub births: usize,
    pub deaths: usize,
    pub seconds: f64,
    pub rss_bytes: Option<u64>,
}
