//! Which mistakes give exactly the boards that a program printed.

use std::collections::HashMap;

use super::budget::Budget;
use super::classic::{MISTAKES, Mistake, Variant, Variants, Variety, WRONG_RULE, describe_rule};
use super::program::ProgramModel;
use crate::life::chance::digest;
use crate::life::{Grid, Rule, Size, step};

/// About half a second for one start and count, and a few for a whole class.
const FOR_ONE_SEARCH: u64 = 120_000_000;
const FOR_ALL_SEARCHES: u64 = 1_200_000_000;

pub(crate) struct MistakeSearch {
    right: ProgramModel,
    suspects: Vec<Suspect>,
    /// The key is the digest of a start, and a count. The value has each suspect's digest, if the
    /// budget reached that far.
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
    /// One for each mistake that fits, the simplest first.
    pub fits: Vec<Suspect>,
    /// The names of those that were too costly to rule out.
    pub untried: Vec<&'static str>,
}

/// What a program printed for one start and count.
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

    /// `printed` are the boards of consecutive generations, and end with number `generations`.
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

    /// The mistakes that give every one of these outputs, each made in one and the same way.
    pub fn diagnose_all(&self, outputs: &[Output]) -> Diagnosis {
        let mut outputs = outputs.to_vec();
        // Most suspects then fall at the first and cheapest.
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

    /// Where every step is there to see, the rule can be read off, however strange it is.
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

/// The simplest comes first.
fn rank(mistake: &Mistake) -> Option<usize> {
    MISTAKES.iter().position(|other| other.name == mistake.name)
}

/// `None` if it costs too much to tell.
fn gives_all(program: &ProgramModel, outputs: &[Output], budget: &mut Budget) -> Option<bool> {
    for output in outputs {
        let program = program.told(output.threads);
        if program.board(output.start, output.generations, budget)? != *output.board {
            return Some(false);
        }
    }
    Some(true)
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

/// Whether the program prints all these boards. It gives the last, so it is cheap enough to run.
fn prints(program: &ProgramModel, start: &Grid, generations: u64, printed: &[&Grid]) -> bool {
    if printed.len() == 1 {
        return true;
    }
    let asked: Vec<u64> = (generations + 1 - printed.len() as u64..=generations).collect();
    let mut budget = Budget::UNLIMITED;
    let boards = program.boards(start, &asked, &mut budget);
    boards.is_some_and(|boards| boards.iter().eq(printed.iter().copied()))
}

/// The rule nearest to `right` that takes each board to the one beside it, if any does.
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
