//! One test: a starting board, a number of generations, and the right answer.

use strum::{IntoStaticStr, VariantArray};

use super::course::Course;
use crate::format::layout::Task;
use crate::life::{Grid, Named, Position, Size, State};
use crate::marking::mistakes::Output;

#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Group {
    Rule,
    Edges,
    Generations,
    Soups,
    Sizes,
    Threads,
    /// The cases of this group are run many times.
    Races,
}

impl Group {
    pub fn description(self) -> &'static str {
        match self {
            Group::Rule => "every count of neighbours",
            Group::Edges => "life on the edges and in the corners",
            Group::Generations => "0, 1, 2 and many generations",
            Group::Soups => "dense boards that do not settle",
            Group::Sizes => "wide, tall and prime boards",
            Group::Threads => "each number of threads",
            Group::Races => "the same input, again and again",
        }
    }
}

#[derive(Clone)]
pub(super) struct Case {
    /// The name to give to `--case`.
    pub name: String,
    pub group: Group,
    pub start: Grid,
    pub generations: u64,
    pub threads: usize,
    pub right: Grid,
}

impl Case {
    /// Makes a case that is in no suite. Its name spells the case out, as
    /// `GENERATIONS:ROW,COLUMN:ROW,COLUMN`. An unusual size or number of threads follows the count, as
    /// in `2,20x12,7-threads:0,0`.
    pub fn spelled_out(start: Grid, generations: u64, threads: usize, course: &Course) -> Case {
        let mut name = generations.to_string();
        if start.size() != course.size() {
            name += &format!(",{}", start.size());
        }
        if threads != course.usual_threads() {
            name += &format!(",{threads}-threads");
        }
        name.extend(start.living().map(|at| format!(":{at}")));
        Case {
            name,
            group: Group::Races,
            right: course.right_board(&start, generations),
            start,
            generations,
            threads,
        }
    }

    /// Reads a name that `spelled_out` made.
    pub fn parse(name: &str, course: &Course) -> Option<Case> {
        let mut parts = name.split(':');
        let mut settings = parts.next()?.split(',');
        let generations = settings.next()?.parse().ok()?;
        let mut size = course.size();
        let mut threads = course.usual_threads();
        for setting in settings {
            match Size::from_text(setting).filter(|_| course.tells_size()) {
                Some(given) => size = given,
                None => threads = setting.strip_suffix("-threads")?.parse().ok()?,
            }
        }
        let most_cells = course.size().cells().max(Size::DEFAULT.cells());
        if threads == 0 || !(1..=most_cells).contains(&size.cells()) {
            return None;
        }
        let mut start = Grid::dead(size);
        for part in parts {
            let (row, column) = part.split_once(',')?;
            let row = row.parse().ok()?;
            let column = column.parse().ok()?;
            let at = Some(Position { row, column }).filter(|&at| size.contains(at))?;
            start.set(at, State::Live);
        }
        Some(Case::spelled_out(start, generations, threads, course))
    }

    pub fn for_repeating(&self) -> Case {
        Case {
            group: Group::Races,
            ..self.clone()
        }
    }

    /// Returns the name with which `--skip` leaves this case out, if the case tests something that a
    /// course may well not ask for.
    pub fn optional_as(&self) -> Option<&str> {
        match self.group {
            Group::Sizes | Group::Threads => Some(self.group.name()),
            Group::Generations if self.generations == 0 => Some(&self.name),
            _ => None,
        }
    }

    pub fn task(&self) -> Task<'_> {
        Task {
            board: &self.start,
            generations: self.generations,
            threads: self.threads,
        }
    }

    /// Pairs this case with the `board` that a program printed, for the search for mistakes.
    pub fn output<'a>(&'a self, board: &'a Grid) -> Output<'a> {
        Output {
            start: &self.start,
            generations: self.generations,
            threads: self.threads,
            board,
        }
    }
}
