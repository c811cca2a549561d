//! Java lets `wait` and `await` return although no thread has notified: a spurious wake-up.

use std::fmt;
use std::str::FromStr;

/// How many times each thread may wake spuriously.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum SpuriousWakes {
    AtMost(u32),
    Any,
}

impl SpuriousWakes {
    pub const NONE: SpuriousWakes = SpuriousWakes::AtMost(0);

    pub(super) fn use_one(&mut self) {
        if let SpuriousWakes::AtMost(left) = self {
            *left -= 1;
        }
    }
}

impl FromStr for SpuriousWakes {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<SpuriousWakes, &'static str> {
        if text.eq_ignore_ascii_case("any") {
            return Ok(SpuriousWakes::Any);
        }
        let number = text.parse().map(SpuriousWakes::AtMost);
        number.map_err(|_| "give a number such as 1, or `any`")
    }
}

impl fmt::Display for SpuriousWakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            SpuriousWakes::AtMost(number) => write!(f, "{number}"),
            SpuriousWakes::Any => write!(f, "any"),
        }
    }
}
