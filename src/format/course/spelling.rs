//! Which characters a grid uses, and what each means there.

use super::row::{DEAD, LIVE, marks};
use crate::format::FormatError;
use crate::format::text::Line;
use crate::life::State;

#[derive(Clone)]
pub(super) struct Spelling {
    /// By byte, in the case in which it was written.
    counts: [usize; 256],
}

impl Spelling {
    pub fn of<'a>(rows: impl Iterator<Item = Line<'a>>) -> Spelling {
        let mut counts = [0; 256];
        rows.for_each(|row| marks(row).for_each(|(_, byte)| counts[usize::from(byte)] += 1));
        Spelling { counts }
    }

    pub fn uses(&self, byte: u8) -> bool {
        self.counts[usize::from(byte)] > 0
    }

    fn count(&self, symbol: u8) -> usize {
        let lower = symbol.to_ascii_lowercase();
        self.counts[usize::from(symbol)]
            + if lower == symbol {
                0
            } else {
                self.counts[usize::from(lower)]
            }
    }

    /// Those of `symbols` that are used, the most common first.
    fn used(&self, symbols: &[u8]) -> Vec<u8> {
        let mut used: Vec<u8> = symbols
            .iter()
            .copied()
            .filter(|&symbol| self.count(symbol) > 0)
            .collect();
        used.sort_by_key(|&symbol| std::cmp::Reverse(self.count(symbol)));
        used
    }

    pub fn has_dead_symbol(&self) -> bool {
        !self.used(DEAD).is_empty()
    }

    /// `O` mixed with one of `.`, `-` and `_`, and nothing else.
    fn o_is_live(&self) -> bool {
        self.count(b'O') > 0 && self.used(b".-_").len() == 1 && self.used(b"X*#@10CM").is_empty()
    }

    /// A second symbol for live or for dead may be a border or a typo, so it is not guessed at.
    pub fn check<'a>(&self, rows: impl Iterator<Item = Line<'a>>) -> Result<(), FormatError> {
        let mut dead = self.used(DEAD);
        // Typing `0` for `O` changes nothing, since both are dead.
        if self.o_is_live() || (dead.contains(&b'O') && dead.contains(&b'0')) {
            dead.retain(|&symbol| symbol != b'O');
        }
        let clash = [("live", self.used(LIVE)), ("dead", dead)]
            .into_iter()
            .find(|(_, used)| used.len() > 1);
        let Some((meaning, used)) = clash else {
            return Ok(());
        };
        for row in rows {
            if let Some((offset, _)) =
                marks(row).find(|(_, byte)| byte.to_ascii_uppercase() == used[1])
            {
                let expected = format!(
                    "one spelling throughout, and this grid has '{}' for {meaning}",
                    used[0] as char
                );
                return Err(row.unexpected(offset, &expected));
            }
        }
        Ok(())
    }

    /// By byte.
    pub fn meanings(&self) -> [State; 256] {
        let o_is_live = self.o_is_live();
        std::array::from_fn(|byte| match (byte as u8).to_ascii_uppercase() {
            b'C' => State::Cancer,
            b'M' => State::Macrophage,
            b'O' => State::from_alive(o_is_live),
            symbol => State::from_alive(LIVE.contains(&symbol)),
        })
    }
}
