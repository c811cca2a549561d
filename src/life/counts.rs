//! A set of neighbour counts: half of a rule.

use std::fmt;

/// Bit `n` is set if the count `n` is in the set.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Counts(u16);

impl Counts {
    pub const fn of(counts: &[u8]) -> Counts {
        match counts {
            [] => Counts(0),
            [first, rest @ ..] => Counts::of(rest).with(*first),
        }
    }

    pub const fn with(self, count: u8) -> Counts {
        Counts(self.0 | 1 << count)
    }

    /// Adds `count` if the set lacks that count, and otherwise removes the count.
    #[cfg(feature = "cli")]
    pub fn toggled(self, count: u8) -> Counts {
        Counts(self.0 ^ 1 << count)
    }

    pub fn contains(self, count: u8) -> bool {
        self.0 & 1 << count != 0
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..=8).filter(move |&count| self.contains(count))
    }
}

impl FromIterator<u8> for Counts {
    fn from_iter<I: IntoIterator<Item = u8>>(counts: I) -> Counts {
        counts.into_iter().fold(Counts::default(), Counts::with)
    }
}

/// Prints the digits, as in the `23` of `B3/S23`.
impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|count| write!(f, "{count}"))
    }
}

impl fmt::Debug for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
