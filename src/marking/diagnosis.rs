//! Which mistakes give exactly the boards that a program printed.

use std::collections::HashMap;

use super::budget::Budget;
use super::mistakes::{MISTAKES, Mistake, Variant, Variants, WRONG_RULE, describe_rule};
use super::program::Program;
use crate::life::chance::digest;
use crate::life::{Edges, Grid, Rule, Size, step};

/// About half a second for one start and count, and a few for a whole class.
const FOR_ONE_SEARCH: u64 = 120_000_000;
const FOR_ALL_SEARCHES: u64 = 1_200_000_000;

pub(super) struct Search {
    right: Program,
    suspects: Vec<Suspect>,
    /// By the digest of a start, and a count. Then by suspect: the digest of its board, if the
    /// budget reached that far.
    tried: HashMap<(u64, u64), Vec<Option<u64>>>,
    budget: Budget,
}

struct Suspect {
    mistake: &'static Mistake,
    variant: Variant,
}

#[derive(Default)]
pub(super) struct Diagnosis {
    /// One for each mistake that fits, the simplest first.
    pub fits: Vec<Fit>,
    /// The names of those that were too costly to rule out.
    pub untried: Vec<&'static str>,
}

pub(super) struct Fit {
    pub mistake: &'static Mistake,
    pub what: String,
}

impl Search {
    pub fn new(right: Program, size: Size) -> Search {
        let mut suspects = Vec::new();
        for mistake in &MISTAKES {
            let mut variants = Variants {
                right: right.clone(),
                size,
                found: Vec::new(),
            };
            (mistake.variants)(&mut variants);
            suspects.extend(
                variants
                    .found
                    .into_iter()
                    .map(|variant| Suspect { mistake, variant }),
            );
        }
        Search {
            right,
            suspects,
            tried: HashMap::new(),
            budget: Budget::new(FOR_ALL_SEARCHES),
        }
    }

    /// `printed` are the boards of consecutive generations, and end with number `generations`.
    pub fn diagnose(&mut self, start: &Grid, generations: u64, printed: &[&Grid]) -> Diagnosis {
        let last = printed.last().map(|board| digest(board));
        let mut diagnosis = Diagnosis::default();
        for (number, board) in self.last_boards(start, generations).into_iter().enumerate() {
            let Suspect { mistake, variant } = &self.suspects[number];
            let is_named = diagnosis
                .fits
                .iter()
                .any(|fit| fit.mistake.name == mistake.name);
            if board.is_none() && !diagnosis.untried.contains(&mistake.name) {
                diagnosis.untried.push(mistake.name);
            } else if !is_named
                && board == last
                && prints(&variant.program, start, generations, printed)
            {
                let what = variant.what.clone();
                diagnosis.fits.push(Fit { mistake, what });
            }
        }
        if printed.len() as u64 == generations {
            self.try_any_rule(start, printed, &mut diagnosis);
        }
        diagnosis
    }

    fn last_boards(&mut self, start: &Grid, generations: u64) -> Vec<Option<u64>> {
        let compute = || {
            self.budget.share(FOR_ONE_SEARCH, |budget| {
                try_all(&self.suspects, start, generations, budget)
            })
        };
        self.tried
            .entry((digest(start), generations))
            .or_insert_with(compute)
            .clone()
    }

    /// Where every step is there to see, the rule can be read off, however strange it is.
    fn try_any_rule(&self, start: &Grid, printed: &[&Grid], diagnosis: &mut Diagnosis) {
        let rule = followed_rule(start, printed, self.right.rule, self.right.edges);
        let is_named = |fit: &Fit| fit.mistake.name == WRONG_RULE.name;
        if let Some(rule) = rule.filter(|&rule| rule != self.right.rule)
            && !diagnosis.fits.iter().any(is_named)
        {
            diagnosis.fits.push(Fit {
                mistake: &WRONG_RULE,
                what: describe_rule(rule),
            });
            let place = |fit: &Fit| MISTAKES.iter().position(|it| it.name == fit.mistake.name);
            diagnosis.fits.sort_by_key(place);
        }
    }
}

/// The first variant of every mistake goes before the second of any, and none may take more than a
/// fraction, so that a short budget is spread over all the mistakes.
fn try_all(
    suspects: &[Suspect],
    start: &Grid,
    generations: u64,
    budget: &mut Budget,
) -> Vec<Option<u64>> {
    let first_of = |name| suspects.iter().position(|other| other.mistake.name == name);
    let mut order: Vec<usize> = (0..suspects.len()).collect();
    order.sort_by_cached_key(|&number| {
        number - first_of(suspects[number].mistake.name).unwrap_or(0)
    });

    let mut boards = vec![None; suspects.len()];
    let mut gave_up_on_cells = false;
    for number in order {
        let program = &suspects[number].variant.program;
        if program.is_ordinary() || !gave_up_on_cells {
            let board = budget.share(FOR_ONE_SEARCH / 4, |share| {
                program.board(start, generations, share)
            });
            gave_up_on_cells |= board.is_none() && !program.is_ordinary();
            boards[number] = board.as_ref().map(digest);
        }
    }
    boards
}

/// For a program that is known to give the last of them, and so to be affordable.
fn prints(program: &Program, start: &Grid, generations: u64, printed: &[&Grid]) -> bool {
    if printed.len() == 1 {
        return true;
    }
    let asked: Vec<u64> = (generations + 1 - printed.len() as u64..=generations).collect();
    let mut budget = Budget::UNLIMITED;
    let boards = program.boards(start, &asked, &mut budget);
    boards.is_some_and(|boards| boards.iter().eq(printed.iter().copied()))
}

/// The rule nearest to `right` that takes each board to the next, if any does.
fn followed_rule(start: &Grid, printed: &[&Grid], right: Rule, edges: Edges) -> Option<Rule> {
    let mut seen: HashMap<(bool, u8), bool> = HashMap::new();
    let mut rule = right;
    let mut before = start;
    for &after in printed {
        if after.size() != before.size() || after.has_mutants() {
            return None;
        }
        for at in before.size().positions() {
            let was_alive = before.at(at).is_alive();
            let count = step::tally(before, at, edges).live;
            let lives = after.at(at).is_alive();
            if *seen.entry((was_alive, count)).or_insert(lives) != lives {
                return None;
            }
            let counts = if was_alive {
                &mut rule.survival
            } else {
                &mut rule.birth
            };
            if counts.contains(count) != lives {
                *counts = counts.toggled(count);
            }
        }
        before = after;
    }
    Some(rule)
}
