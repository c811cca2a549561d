//! Deciding which mark of a printed grid means live. A program may choose any two marks.

use super::Answer;
use super::reading::{Candidate, Reading};
use crate::format::syntax::spelling::{self, Spelling};
use crate::life::{Grid, Size, State};
use crate::words::as_text;

/// Returns the symbol of a well-known mark. Answers have no mutants, so `C` and `M` are unknown marks.
pub(super) fn known_symbol(mark: &str) -> Option<u8> {
    spelling::symbol(mark).filter(|symbol| !b"CcMm".contains(symbol))
}

/// Returns every way to read a grid of `size`. `cells` has an index into `marks` for each cell.
pub(super) fn answer(cells: &[u8], marks: &[&str], size: Size) -> Result<Answer, String> {
    let mut counts = vec![0_usize; marks.len()];
    cells
        .iter()
        .for_each(|&mark| counts[usize::from(mark)] += 1);
    let mut used: Vec<usize> = (0..marks.len()).filter(|&it| counts[it] > 0).collect();
    // Put the rarest mark first. That mark is probably live, since most cells of most boards are dead.
    used.sort_by_key(|&mark| counts[mark]);
    let used: Vec<&str> = used.into_iter().map(|mark| marks[mark]).collect();

    let candidate = |reading, is_live: &dyn Fn(&str) -> bool| {
        let states: Vec<State> = marks
            .iter()
            .map(|it| State::from_alive(is_live(it)))
            .collect();
        let grid = Grid::from_fn(size, |at| states[usize::from(cells[size.index(at)])]);
        Candidate::new(reading, grid)
    };
    let with_live = |live: &str| candidate(Reading::Live(live.to_owned()), &|mark| mark == live);
    let symbols: Option<Vec<u8>> = used.iter().map(|mark| known_symbol(mark)).collect();
    let known = symbols.map(|symbols| Spelling::of(&symbols));

    let candidates = match (known.filter(|it| it.clash().is_none()), &used[..]) {
        (Some(spelling), _) => {
            let states = spelling.states();
            let is_live = |mark: &str| {
                known_symbol(mark).is_some_and(|symbol| states[usize::from(symbol)].is_alive())
            };
            let mut candidates = vec![candidate(Reading::Usual, &is_live)];
            if spelling.is_black_and_white() {
                candidates.extend(used.iter().find(|it| !is_live(it)).map(|it| with_live(it)));
            }
            candidates
        }
        (None, [only]) => vec![Candidate {
            doubt: Some(format!("every cell is printed as '{}'", as_text(only))),
            ..Candidate::new(Reading::Usual, Grid::dead(size))
        }],
        (None, &[rare, common]) => match (is_surely_dead(rare), is_surely_dead(common)) {
            (true, false) => vec![candidate(Reading::Usual, &|mark| mark == common)],
            (false, true) => vec![candidate(Reading::Usual, &|mark| mark == rare)],
            _ => vec![with_live(rare), with_live(common)],
        },
        (None, _) => {
            let quoted: Vec<String> = used.iter().map(|it| format!("'{}'", as_text(it))).collect();
            let problem = format!("its grid has the marks {}", quoted.join(", "));
            return Err(format!("{problem}; expected one for live and one for dead"));
        }
    };
    Ok(Answer {
        candidates,
        only_mark: (used.len() == 1).then(|| used[0].to_owned()),
        ..Answer::default()
    })
}

fn is_surely_dead(mark: &str) -> bool {
    known_symbol(mark).is_some_and(|symbol| Spelling::of(&[symbol]).has_dead_symbol())
}
