//! The ways to write a cell, and what each means in one grid.
//!
//! Each way has a symbol, which is one byte. An ASCII character is its own symbol.

use crate::life::State;

const LIVE_SHAPE: u8 = 1;
const DEAD_SHAPE: u8 = 2;
const BLACK: u8 = 3;

const LIVE: &[u8] = b"Xx*#@1+T\x01";
const DEAD: &[u8] = b"0.-_F\x02";
/// Dead beside a live symbol, and live beside a dead one.
const EITHER: &[u8] = b"Oo\x03";
const MUTANTS: &[u8] = b"CcMm";

/// The characters that are their own symbols.
const BASIC: Spelling = Spelling::of(b"Xx*#@1+0.-_OoCcMm");

const SHAPES: [(&str, u8); 3] = [
    ("█▉▇▓■▪◼◾▣●•⬤◆★☺☻🟥🟧🟨🟩🟦🟪🟫🔴🟢🔵🔳", LIVE_SHAPE),
    ("░▒□▫◻◽▢○◯◦◇☆·∙⋅⬜⚪🔲", DEAD_SHAPE),
    ("⬛⚫", BLACK),
];

/// These match in upper or lower case.
const WORDS: [(&str, u8); 7] = [
    ("t", b'T'),
    ("true", b'T'),
    ("alive", b'T'),
    ("live", b'T'),
    ("f", b'F'),
    ("false", b'F'),
    ("dead", b'F'),
];

/// Only asks for the character before it to be drawn as an emoji.
pub(crate) const AS_EMOJI: char = '\u{fe0f}';

/// The symbol of one cell. `None` if the text is no cell.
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

/// The symbol of a number such as `1.`, `0,0` or `1.000e+00`.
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

/// A set of symbols: those that a row or a grid uses.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Spelling(u128);

/// Why a spelling cannot be read.
pub(crate) enum Clash {
    /// Both symbols would mean this: "live" or "dead".
    SameMeaning(&'static str, [u8; 2]),
    /// It has nothing but the letter `O` and the digit `0`.
    LetterAndDigit,
}

impl Spelling {
    pub const fn of(symbols: &[u8]) -> Spelling {
        match symbols {
            [] => Spelling(0),
            [first, rest @ ..] => Spelling(1 << *first | Spelling::of(rest).0),
        }
    }

    /// The spelling of a row in which each byte is a cell. `None` unless each is its own symbol.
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

    /// The members of `symbols` that are in this set, in upper case and each once.
    fn among(self, symbols: &[u8]) -> Vec<u8> {
        let used = symbols.iter().filter(|&&symbol| self.has(symbol));
        let mut used: Vec<u8> = used.map(u8::to_ascii_uppercase).collect();
        used.dedup();
        used
    }

    /// The live symbols, and the dead ones.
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

    /// A second symbol for live or for dead may be a border or a typo, so it is not guessed at.
    pub fn clash(self) -> Option<Clash> {
        let (live, dead) = self.by_meaning();
        match (&live[..], &dead[..]) {
            (b"O", b"0") => Some(Clash::LetterAndDigit),
            (&[one, other, ..], _) => Some(Clash::SameMeaning("live", [one, other])),
            // Beside a live symbol, typing `0` for `O` changes nothing.
            (_, b"0O") => None,
            (_, &[one, other, ..]) => Some(Clash::SameMeaning("dead", [one, other])),
            _ => None,
        }
    }

    /// The state that each symbol stands for.
    pub fn states(self) -> [State; 128] {
        let (live, _) = self.by_meaning();
        std::array::from_fn(|symbol| match (symbol as u8).to_ascii_uppercase() {
            b'C' => State::Cancer,
            b'M' => State::Macrophage,
            symbol => State::from_alive(live.contains(&symbol)),
        })
    }

    /// Whether it has a symbol that is never live.
    pub fn has_dead_symbol(self) -> bool {
        !self.among(DEAD).is_empty()
    }

    /// Black and white squares are ambiguous: a dark terminal shows them swapped.
    pub fn is_black_and_white(self) -> bool {
        self == Spelling::of(&[BLACK, DEAD_SHAPE])
    }

    pub fn has_o(self) -> bool {
        self.has(b'O') || self.has(b'o')
    }

    /// Whether it has one symbol alone, in either case, and that could be a live one.
    pub fn could_be_all_live(self) -> bool {
        let (live, dead) = self.by_meaning();
        live.len() + dead.len() == 1 && !self.has_dead_symbol()
    }

    /// What another row of the same grid could use. A state that it has not shown may be written
    /// in any way.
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
