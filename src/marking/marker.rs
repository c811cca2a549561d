//! Marks the answers for one starting board. `mark` gives the verdict quickly, and `explain` finds the
//! reasons.

use super::answer::{Answer, Reading};
use super::mistakes::{Budget, Diagnosis, MistakeSearch, ProgramModel, Variety};
use super::symptoms::WrongStep;
use crate::life::{Grid, Numbered, World, step};

/// The budget for the right board when the number of generations comes from the answers' own headings.
/// This much work takes about a second.
const FOR_HEADINGS: u64 = 200_000_000;

pub(crate) struct Marker {
    start: Numbered,
    world: World,
    generations: u64,
    right: Grid,
    search: MistakeSearch,
}

/// The number of generations, and where that number comes from.
#[derive(Clone, Copy)]
pub(crate) enum Count {
    Given(u64),
    FromHeadings(u64),
}

/// An answer that could be read, and its verdict.
pub(crate) struct Marked {
    pub(super) given: Grid,
    pub(super) right: Grid,
    pub generations: u64,
    /// Boards 1 to `generations`, if the program printed them all.
    pub(super) sequence: Option<Vec<Grid>>,
    /// Notes for the student that do not change the verdict.
    pub(super) remarks: Vec<String>,
}

/// For a wrong answer, the reasons why. For a right answer, the mistakes that would give the same board.
#[derive(Default)]
pub(crate) struct Reasons {
    pub(super) diagnosis: Diagnosis,
    /// The first wrong generation, if the answer has every board.
    pub(super) first_wrong: Option<u64>,
    /// The diagnosis of the `first_wrong` generation alone, starting from the right board before it.
    pub(super) of_that_step: Diagnosis,
    pub(super) symptoms: Vec<String>,
    pub(super) neighbourhood: Option<String>,
}

impl Marker {
    /// Returns `None` if the headings ask for more generations than the budget allows.
    pub fn new(start: Numbered, world: World, count: Count) -> Option<Marker> {
        let (generations, mut budget) = match count {
            Count::Given(generations) => (generations, Budget::UNLIMITED),
            Count::FromHeadings(generations) => (generations, Budget::new(FOR_HEADINGS)),
        };
        let program = ProgramModel::right(&world);
        Some(Marker {
            right: program.board(&start.board, generations, &mut budget)?,
            search: MistakeSearch::new(program, start.board.size(), Variety::default()),
            start,
            world,
            generations,
        })
    }

    /// Compares an answer with the right board. The error says why the answer is unreadable.
    pub fn mark(&self, mut answer: Answer) -> Result<Marked, String> {
        let generations = self.generations;
        let right = self.right.clone();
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

    /// Returns boards 1 to `generations`, if the answer has them all. The answer may also print the
    /// start first, and may print the last board twice.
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
                    let step = WrongStep {
                        world,
                        before,
                        right: &right,
                        given,
                    };
                    reasons.describe(&step, generation);
                }
                return;
            }
            before = given;
        }
    }

    fn explain_last_step(&mut self, marked: &Marked, reasons: &mut Reasons) {
        let mut unlimited = Budget::UNLIMITED;
        let before = marked.generations.checked_sub(1).and_then(|count| {
            ProgramModel::right(&self.world).board(&self.start.board, count, &mut unlimited)
        });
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

    /// Returns the number of wrong cells, or `None` if the answer's board has the wrong size.
    pub fn wrong_cells(&self) -> Option<usize> {
        let is_same_size = self.given.size() == self.right.size();
        is_same_size.then(|| self.given.differences(&self.right).count())
    }
}
