//! The ways to write a cell, and whether each way means live or dead in a given grid.
//!
//! Each way is reduced to a one-byte symbol. For example, `X` is its own symbol, and `true` becomes
//! `T`.

use crate::life::State;

const LIVE_SHAPE: u8 = 1;
const DEAD_SHAPE: u8 = 2;
const BLACK: u8 = 3;

const LIVE: &[u8] = b"Xx*#@1+T\x01";
const DEAD: &[u8] = b"0.-_F\x02";
/// These symbols mean dead in a grid that has a live symbol, and live in a grid that has only a dead
/// symbol besides.
const EITHER: &[u8] = b"Oo\x03";
const MUTANTS: &[u8] = b"CcMm";

/// The characters that are their own symbols.
const BASIC: Spelling = Spelling::of(b"Xx*#@1+0.-_OoCcMm");

const SHAPES: [(&str, u8); 3] = [
    ("█▉▇▓■▪◼◾▣●•⬤◆★☺☻🟥🟧🟨🟩🟦🟪🟫🔴🟢🔵🔳", LIVE_SHAPE),
    ("░▒□▫◻◽▢○◯◦◇☆·∙⋅⬜⚪🔲", DEAD_SHAPE),
    ("⬛⚫", BLACK),
];

/// Words for a cell, with their symbols. The words match in upper or lower case.
const WORDS: [(&str, u8); 7] = [
    ("t", b'T'),
    ("true", b'T'),
    ("alive", b'T'),
    ("live", b'T'),
    ("f", b'F'),
    ("false", b'F'),
    ("dead", b'F'),
];

/// This invisible character asks for the character before it to be drawn as an emoji.
pub(crate) const AS_EMOJI: char = '\u{fe0f}';

/// Returns the symbol of `cell`, or `None` if the text is not a cell.
#[inline]
pub(crate) fn symbol(cell: &str) -> Option<u8> {
    match cell.as_bytes() {
        &[byte] if BASIC.has(byte) => Some(byte),
        [_] => word(cell),
        _ => word(cell).or_else(|| shape(cell)).or_else(|| decimal(cell)),
    }
}

fn word(cell: &str) -> Option<u8> {
    let mut words = WORDS.iter();
    let (_, symbol) = words.find(|(word, _)| word.eq_ignore_ascii_case(cell))?;
    Some(*symbol)
}

fn shape(cell: &str) -> Option<u8> {
    let character: char = cell.trim_end_matches(AS_EMOJI).parse().ok()?;
    let (_, symbol) = SHAPES.iter().find(|(all, _)| all.contains(character))?;
    Some(*symbol)
}

/// Returns the symbol of a number such as `1.`, `0,0` or `1.000e+00`.
fn decimal(cell: &str) -> Option<u8> {
    let [b'0' | b'1', b'.' | b',' | b'e' | b'E', ..] = cell.as_bytes() else {
        return None;
    };
    match cell.replace(',', ".").parse::<f64>() {
        Ok(0.0) => Some(b'0'),
        Ok(1.0) => Some(b'1'),
        _ => None,
    }
}

/// The set of symbols that a row or a grid uses.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Spelling(u128);

/// The reason why a spelling cannot be read.
pub(crate) enum Clash {
    /// Two symbols would have the same meaning. The string is that meaning: "live" or "dead".
    SameMeaning(&'static str, [u8; 2]),
    /// The grid has only the letter `O` and the digit `0`.
    LetterAndDigit,
}

impl Spelling {
    pub const fn of(symbols: &[u8]) -> Spelling {
        match symbols {
            [] => Spelling(0),
            [first, rest @ ..] => Spelling(1 << *first | Spelling::of(rest).0),
        }
    }

    /// Returns the spelling of a row in which each byte is a cell, or `None` if a byte is not in
    /// `BASIC`.
    pub fn of_basic_cells(cells: &[u8]) -> Option<Spelling> {
        let mut is_used = [false; 256];
        for &byte in cells {
            is_used[usize::from(byte)] = true;
        }
        let mut spelling = Spelling::default();
        for byte in (0..=u8::MAX).filter(|&byte| is_used[usize::from(byte)]) {
            BASIC.has(byte).then(|| spelling.add(byte))?;
        }
        Some(spelling)
    }

    pub fn add(&mut self, symbol: u8) {
        self.0 |= 1 << symbol;
    }

    pub fn with(self, other: Spelling) -> Spelling {
        Spelling(self.0 | other.0)
    }

    pub fn has(self, symbol: u8) -> bool {
        symbol < 128 && self.0 >> symbol & 1 == 1
    }

    pub fn includes(self, other: Spelling) -> bool {
        self.with(other) == self
    }

    /// Returns the members of `symbols` that are in this set, in upper case and without repeats.
    fn among(self, symbols: &[u8]) -> Vec<u8> {
        let used = symbols.iter().filter(|&&symbol| self.has(symbol));
        let mut used: Vec<u8> = used.map(u8::to_ascii_uppercase).collect();
        used.dedup();
        used
    }

    /// Returns the live symbols and the dead symbols.
    fn by_meaning(self) -> (Vec<u8>, Vec<u8>) {
        let mut live = self.among(LIVE);
        let mut dead = self.among(DEAD);
        let has_life = !live.is_empty() || !self.among(MUTANTS).is_empty();
        if has_life || dead.is_empty() {
            dead.extend(self.among(EITHER));
        } else {
            live.extend(self.among(EITHER));
        }
        (live, dead)
    }

    /// Returns the reason why this spelling cannot be read, if there is a reason. A second symbol for
    /// live or for dead may be a border or a typo, so its meaning is never guessed.
    pub fn clash(self) -> Option<Clash> {
        let (live, dead) = self.by_meaning();
        match (&live[..], &dead[..]) {
            (b"O", b"0") => Some(Clash::LetterAndDigit),
            (&[one, other, ..], _) => Some(Clash::SameMeaning("live", [one, other])),
            // In a grid that has a live symbol, `0` and `O` both mean dead, so mixing them does no
            // harm.
            (_, b"0O") => None,
            (_, &[one, other, ..]) => Some(Clash::SameMeaning("dead", [one, other])),
            _ => None,
        }
    }

    /// Returns the state that each symbol stands for.
    pub fn states(self) -> [State; 128] {
        let (live, _) = self.by_meaning();
        std::array::from_fn(|symbol| match (symbol as u8).to_ascii_uppercase() {
            b'C' => State::Cancer,
            b'M' => State::Macrophage,
            symbol => State::from_alive(live.contains(&symbol)),
        })
    }

    /// Returns `true` if the set has a symbol that always means dead.
    pub fn has_dead_symbol(self) -> bool {
        !self.among(DEAD).is_empty()
    }

    /// Returns `true` for black and white squares. They are ambiguous, because a dark terminal swaps
    /// them.
    #[cfg(feature = "cli")]
    pub fn is_black_and_white(self) -> bool {
        self == Spelling::of(&[BLACK, DEAD_SHAPE])
    }

    pub fn has_o(self) -> bool {
        self.has(b'O') || self.has(b'o')
    }

    /// Returns `true` if the set has a single symbol, ignoring case, and that symbol could mean live.
    pub fn could_be_all_live(self) -> bool {
        let (live, dead) = self.by_meaning();
        live.len() + dead.len() == 1 && !self.has_dead_symbol()
    }

    /// Returns the symbols that another row of the same grid could use. If the grid has shown no live
    /// cell yet, every live symbol is allowed, and likewise for dead cells.
    pub fn for_another_row(self) -> Spelling {
        let (live, dead) = self.by_meaning();
        let mut all = self;
        if live.is_empty() {
            all = all.with(Spelling::of(LIVE));
        }
        if dead.is_empty() {
            all = all.with(Spelling::of(DEAD)).with(Spelling::of(b"O"));
        }
        all
    }
}
