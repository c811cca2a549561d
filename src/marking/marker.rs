//! Marks the answers to one start: first each verdict, which is quick, and then the reasons.

use std::collections::HashMap;

use super::answer::{Answer, Reading};
use super::budget::Budget;
use super::diagnosis::{Diagnosis, Search};
use super::program::Program;
use super::symptoms::WrongStep;
use crate::life::{Grid, Numbered, World, step};

/// For a count that only an answer's heading asks for: about a second, and a few for all.
const FOR_ONE_HEADING: u64 = 200_000_000;
const FOR_ALL_HEADINGS: u64 = 1_000_000_000;

pub(crate) struct Marker {
    start: Numbered,
    world: World,
    /// The count that the marker gave, if any.
    asked: Option<u64>,
    /// By count. `None` was too costly.
    right_boards: HashMap<u64, Option<Grid>>,
    budget: Budget,
    search: Search,
}

/// An answer that could be read, and its verdict.
pub(crate) struct Marked {
    pub(super) given: Grid,
    pub(super) right: Grid,
    pub generations: u64,
    /// Boards 1 to `generations`, if it printed them all.
    pub(super) sequence: Option<Vec<Grid>>,
    /// Things to say that do not change the verdict.
    pub(super) remarks: Vec<String>,
}

/// Why an answer is wrong, or how little it shows that it is right.
#[derive(Default)]
pub(crate) struct Reasons {
    pub(super) diagnosis: Diagnosis,
    /// In a sequence.
    pub(super) first_wrong: Option<u64>,
    /// Of that generation alone, from the right board before it.
    pub(super) of_that_step: Diagnosis,
    pub(super) symptoms: Vec<String>,
    pub(super) neighbourhood: Option<String>,
}

impl Marker {
    pub fn new(start: Numbered, world: World, asked: Option<u64>) -> Marker {
        Marker {
            search: Search::new(Program::right(&world), start.board.size()),
            start,
            world,
            asked,
            right_boards: HashMap::new(),
            budget: Budget::new(FOR_ALL_HEADINGS),
        }
    }

    pub fn count_for(&self, answer: &Answer) -> Option<u64> {
        let headed = answer
            .heading
            .map(|last| last.saturating_sub(self.start.generation));
        self.asked.or(headed)
    }

    /// The error says why the answer is unreadable.
    pub fn mark(&mut self, mut answer: Answer) -> Result<Marked, String> {
        let generations = self.count_for(&answer).ok_or(Marker::NO_COUNT)?;
        let right = self.right_board(generations).ok_or_else(|| {
            format!(
                "its heading asks for {generations} generations, too many to compute; give -g N"
            )
        })?;
        let mut remarks = Vec::new();
        let expected = self.start.generation.saturating_add(generations);
        if let Some(heading) = answer.heading.filter(|&heading| heading != expected) {
            remarks.push(format!(
                "its heading says generation {heading}, not {expected}"
            ));
        }
        let reading = Reading::choose(&[(&answer, &right)]);
        let given = answer.board(&reading, &right)?;
        let is_likeliest = reading == *answer.likeliest_reading();
        if !is_likeliest {
            answer.earlier.clear();
        }
        if !is_likeliest || matches!(reading, Reading::Live(_)) {
            remarks.push(format!("it was read {reading}"));
        }
        let sequence = self.sequence(answer.earlier, &given, generations);
        Ok(Marked {
            given,
            right,
            generations,
            sequence,
            remarks,
        })
    }

    pub const NO_COUNT: &str = "no generation count in the start or the answer; give -g N";

    fn right_board(&mut self, generations: u64) -> Option<Grid> {
        let program = Program::right(&self.world);
        let compute = |budget: &mut Budget| program.board(&self.start.board, generations, budget);
        let mut unlimited = Budget::UNLIMITED;
        let board = self
            .right_boards
            .entry(generations)
            .or_insert_with(|| match self.asked {
                Some(_) => compute(&mut unlimited),
                None => self.budget.share(FOR_ONE_HEADING, compute),
            });
        board.clone()
    }

    /// The start may come first, and the last board may be printed twice.
    fn sequence(&self, mut boards: Vec<Grid>, last: &Grid, generations: u64) -> Option<Vec<Grid>> {
        let count = usize::try_from(generations)
            .ok()
            .filter(|&count| count > 1)?;
        boards.push(last.clone());
        if boards[0] == self.start.board {
            boards.remove(0);
        }
        if boards.len() > count && boards[count - 1] == *last {
            boards.pop();
        }
        (boards.len() == count && last.size() == self.start.board.size()).then_some(boards)
    }

    pub fn explain(&mut self, marked: &Marked) -> Reasons {
        let start = &self.start.board;
        let printed: Vec<&Grid> = match &marked.sequence {
            Some(boards) => boards.iter().collect(),
            None => vec![&marked.given],
        };
        let diagnosis = self.search.diagnose(start, marked.generations, &printed);
        let mut reasons = Reasons {
            diagnosis,
            ..Reasons::default()
        };
        match &marked.sequence {
            Some(boards) => self.explain_sequence(boards, &mut reasons),
            None if !marked.is_right() && reasons.diagnosis.fits.is_empty() => {
                self.explain_last_step(marked, &mut reasons)
            }
            None => {}
        }
        reasons
    }

    fn explain_sequence(&mut self, boards: &[Grid], reasons: &mut Reasons) {
        let mut before = &self.start.board;
        for (generation, given) in (1..).zip(boards) {
            let right = step::next_board(before, &self.world, generation);
            if *given != right {
                reasons.first_wrong = Some(generation);
                if reasons.diagnosis.fits.is_empty() {
                    reasons.of_that_step = self.search.diagnose(before, 1, &[given]);
                    let world = self.world;
                    reasons.describe(
                        &WrongStep {
                            world,
                            before,
                            right: &right,
                            given,
                        },
                        generation,
                    );
                }
                return;
            }
            before = given;
        }
    }

    fn explain_last_step(&mut self, marked: &Marked, reasons: &mut Reasons) {
        let before = marked
            .generations
            .checked_sub(1)
            .and_then(|count| self.right_board(count));
        if let Some(before) = &before
            && marked.wrong_cells().is_some()
        {
            let step = WrongStep {
                world: self.world,
                before,
                right: &marked.right,
                given: &marked.given,
            };
            reasons.describe(&step, marked.generations);
        }
    }
}

impl Reasons {
    fn describe(&mut self, step: &WrongStep, generation: u64) {
        self.symptoms = step.symptoms();
        self.neighbourhood = step.neighbourhood(generation - 1);
    }
}

impl Marked {
    pub fn is_right(&self) -> bool {
        self.given == self.right
    }

    /// `None` if the board is of another size.
    pub fn wrong_cells(&self) -> Option<usize> {
        let is_same_size = self.given.size() == self.right.size();
        is_same_size.then(|| self.given.differences(&self.right).count())
    }
}
