//! What is recorded of one generation.

#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    pub generation: u64,
    pub population: usize,
    /// Since the board just before this one.
    pub births: usize,
    pub deaths: usize,
    pub seconds: f64,
    pub rss_bytes: Option<u64>,
}
