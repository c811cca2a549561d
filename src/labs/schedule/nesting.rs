//! Checking that no lock is both an outer lock and an inner lock, which `Reach::TwoTakes` relies on.
//!
//! If a stretch takes A and then wants B, A is outer and B is inner. No lock may have both roles anywhere in
//! the search.

use foldhash::HashSet;

use super::Stretch;

#[derive(Default)]
pub(crate) struct Nesting {
    /// The locks that a stretch took before it reached another `Take`.
    outer: HashSet<usize>,
    /// The locks that a stretch's second `Take` took, or was about to take.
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
