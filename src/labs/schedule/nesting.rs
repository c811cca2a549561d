//! Checking that no lock is both an outer lock and an inner lock, which `Reach::TwoTakes` relies on.

use foldhash::HashSet;

use super::Stretch;

/// The things that stretches have taken before another `Take`, and those that they have wanted second.
#[derive(Default)]
pub(crate) struct Nesting {
    outer: HashSet<usize>,
    inner: HashSet<usize>,
}

impl Nesting {
    pub fn note<Step>(&mut self, stretch: &Stretch<Step>) {
        if let [outer @ .., _] = &stretch.wanted[..] {
            self.outer.extend(outer.iter().flatten());
        }
        self.inner.extend(stretch.wanted.get(1).copied().flatten());
    }

    pub fn is_simple(&self) -> bool {
        self.outer.is_disjoint(&self.inner)
    }
}
