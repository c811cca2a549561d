//! Finds the mistakes that give exactly the boards that a program printed.

use std::collections::HashMap;

use super::budget::Budget;
use super::classic::{MISTAKES, Mistake, Variant, Variants, Variety, WRONG_RULE, describe_rule};
use super::program::ProgramModel;
use crate::life::chance::digest;
use crate::life::{Grid, Rule, Size, step};

/// These budgets allow about half a second for one search, and a few seconds for a whole class.
const FOR_ONE_SEARCH: u64 = 120_000_000;
const FOR_ALL_SEARCHES: u64 = 1_200_000_000;

pub(crate) struct MistakeSearch {
    right: ProgramModel,
    suspects: Vec<Suspect>,
    /// A cache of `last_boards`. The key is the digest (hash) of a start, and a number of generations.
    /// The value has the digest of each suspect's last board, or `None` where the budget ran out.
    tried: HashMap<(u64, u64), Vec<Option<u64>>>,
    budget: Budget,
}

/// One way of making a mistake.
#[derive(Clone)]
pub(crate) struct Suspect {
    pub mistake: &'static Mistake,
    pub variant: Variant,
}

#[derive(Default)]
pub(crate) struct Diagnosis {
    /// One suspect for each mistake that gives the printed boards, with the simplest mistake first.
    pub fits: Vec<Suspect>,
    /// The names of the mistakes that were too costly to rule out.
    pub untried: Vec<&'static str>,
}

/// The board that a program printed for one start and one number of generations.
#[derive(Clone, Copy)]
pub(crate) struct Output<'a> {
    pub start: &'a Grid,
    pub generations: u64,
    pub threads: usize,
    pub board: &'a Grid,
}

impl MistakeSearch {
    pub fn new(right: ProgramModel, size: Size, variety: Variety) -> MistakeSearch {
        let mut suspects = Vec::new();
        for mistake in &MISTAKES {
            let mut variants = Variants {
                right: right.clone(),
                size,
                variety,
                found: Vec::new(),
            };
            variants.add_all_of(mistake);
            for variant in variants.found {
                suspects.push(Suspect { mistake, variant });
            }
        }
        MistakeSearch {
            right,
            suspects,
            tried: HashMap::new(),
            budget: Budget::new(FOR_ALL_SEARCHES),
        }
    }

    /// Finds the mistakes that give `printed`: the boards of consecutive generations, ending with board
    /// number `generations`.
    pub fn diagnose(&mut self, start: &Grid, generations: u64, printed: &[&Grid]) -> Diagnosis {
        let last = printed.last().map(|board| digest(board));
        let mut diagnosis = Diagnosis::default();
        for (number, board) in self.last_boards(start, generations).into_iter().enumerate() {
            let suspect = &self.suspects[number];
            let is_named = diagnosis.names().contains(&suspect.mistake.name);
            let program = &suspect.variant.program;
            if board.is_none() {
                diagnosis.leave_untried(suspect.mistake);
            } else if !is_named && board == last && prints(program, start, generations, printed) {
                diagnosis.fits.push(suspect.clone());
            }
        }
        if printed.len() as u64 == generations {
            self.try_any_rule(start, printed, &mut diagnosis);
        }
        diagnosis
    }

    /// Finds the mistakes that have a single variant that gives all of `outputs`.
    pub fn diagnose_all(&self, outputs: &[Output]) -> Diagnosis {
        let mut outputs = outputs.to_vec();
        // Short runs are cheap, and rule out most suspects, so they go first. Runs of 0 generations go
        // last.
        outputs.sort_by_key(|output| (output.generations == 0, output.generations));
        let strange_rule = self.rule_read_off(&outputs);
        let mut suspects: Vec<&Suspect> = self.suspects.iter().chain(&strange_rule).collect();
        suspects.sort_by_key(|suspect| rank(suspect.mistake));

        let mut budget = Budget::new(FOR_ALL_SEARCHES);
        let mut diagnosis = Diagnosis::default();
        for suspect in suspects {
            if diagnosis.names().contains(&suspect.mistake.name) {
                continue;
            }
            let program = &suspect.variant.program;
            match budget.share(FOR_ONE_SEARCH, |share| gives_all(program, &outputs, share)) {
                Some(true) => diagnosis.fits.push(suspect.clone()),
                Some(false) => {}
                None => diagnosis.leave_untried(suspect.mistake),
            }
        }
        diagnosis
    }

    /// Works out the rule that the program followed, from its runs of one generation.
    fn rule_read_off(&self, outputs: &[Output]) -> Option<Suspect> {
        let mut steps = outputs
            .iter()
            .filter(|output| output.generations == 1)
            .peekable();
        steps.peek()?;
        self.other_rule(steps.map(|output| (output.start, output.board)))
    }

    fn other_rule<'a>(&self, steps: impl Iterator<Item = (&'a Grid, &'a Grid)>) -> Option<Suspect> {
        let rule = followed_rule(steps, &self.right)?;
        let program = ProgramModel {
            rule,
            ..self.right.clone()
        };
        let what = describe_rule(rule);
        (rule != self.right.rule).then_some(Suspect {
            mistake: &WRONG_RULE,
            variant: Variant { program, what },
        })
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

    /// Adds the rule that the program followed, if that rule is wrong. When every generation was
    /// printed, any rule can be worked out from the boards, however far it is from the right rule.
    fn try_any_rule(&self, start: &Grid, printed: &[&Grid], diagnosis: &mut Diagnosis) {
        let before = [start].into_iter().chain(printed.iter().copied());
        if !diagnosis.names().contains(&WRONG_RULE.name) {
            let steps = before.zip(printed.iter().copied());
            diagnosis.fits.extend(self.other_rule(steps));
            diagnosis.fits.sort_by_key(|fit| rank(fit.mistake));
        }
    }
}

impl Diagnosis {
    pub fn names(&self) -> Vec<&'static str> {
        self.fits.iter().map(|fit| fit.mistake.name).collect()
    }

    fn leave_untried(&mut self, mistake: &Mistake) {
        if !self.untried.contains(&mistake.name) {
            self.untried.push(mistake.name);
        }
    }
}

/// Returns the mistake's place in `MISTAKES`, where simpler mistakes come first.
fn rank(mistake: &Mistake) -> Option<usize> {
    MISTAKES.iter().position(|other| other.name == mistake.name)
}

/// Returns `Some(true)` if `program` gives every output, and `None` if the budget runs out first.
fn gives_all(program: &ProgramModel, outputs: &[Output], budget: &mut Budget) -> Option<bool> {
    for output in outputs {
        let program = program.told(output.threads);
        if program.board(output.start, output.generations, budget)? != *output.board {
            return Some(false);
        }
    }
    Some(true)
}

/// Returns the digest of each suspect's last board. To spread a small budget over all the mistakes,
/// every mistake's first variant runs before any second variant, and each variant gets only a part of
/// the budget.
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

/// Returns `true` if `program` gives all the boards in `printed`. No budget is needed, since the caller
/// has already computed the program's last board within a budget.
fn prints(program: &ProgramModel, start: &Grid, generations: u64, printed: &[&Grid]) -> bool {
    if printed.len() == 1 {
        return true;
    }
    let asked: Vec<u64> = (generations + 1 - printed.len() as u64..=generations).collect();
    let mut budget = Budget::UNLIMITED;
    let boards = program.boards(start, &asked, &mut budget);
    boards.is_some_and(|boards| boards.iter().eq(printed.iter().copied()))
}

/// Returns a rule that turns the first board of each pair in `steps` into the second, if such a rule
/// exists. For neighbour counts that the boards never show, the result follows `right`.
fn followed_rule<'a>(
    steps: impl Iterator<Item = (&'a Grid, &'a Grid)>,
    right: &ProgramModel,
) -> Option<Rule> {
    let mut seen: HashMap<(bool, u8), bool> = HashMap::new();
    let mut rule = right.rule;
    for (before, after) in steps {
        if after.size() != before.size() || !after.is_plain() {
            return None;
        }
        let size = before.size();
        for at in size
            .positions()
            .filter(|&at| right.omits(size, at).is_none())
        {
            let was_alive = before.at(at).is_alive();
            let count = step::tally(before, at, right.edges).live;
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
    }
    Some(rule)
}
