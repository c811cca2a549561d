//! Choosing the starting boards of each group.

use std::collections::HashSet;

use super::area::Area;
use super::corners::Unseen;
use crate::format::layout::Number;
use crate::life::chance::{Chance, Purpose, hash, soup};
use crate::life::{Edges, Grid, Named, Position, Size, State, World, step};
use crate::marking::grading::case::{Case, Group};
use crate::marking::grading::course::Course;

/// The count of the longest case. The count is low, since a program that starts a thread for each cell
/// takes a tenth of a second for each generation.
const MANY_GENERATIONS: u64 = 16;
const RACE_GENERATIONS: u64 = 2;
/// The number of situations that a cell can be in: live or dead, with 0 to 8 live neighbours.
const SITUATIONS: usize = 18;

pub(super) fn cases(course: &Course, seed: u64) -> Vec<Case> {
    let mut maker = Maker {
        course,
        seed,
        size: course.size(),
        threads: course.usual_threads(),
        cases: Vec::new(),
    };
    maker.add_rule_cases();
    maker.add_edge_cases();
    if course.only_count.is_none() {
        for generations in [0, 1, 2, MANY_GENERATIONS] {
            maker.add(Group::Generations, Area::Whole, 0.35, generations);
        }
    }
    maker.add(Group::Soups, Area::Whole, 0.5, 3);
    maker.add(Group::Soups, Area::Whole, 0.45, 4);
    maker.add_size_cases();
    maker.add_thread_cases();
    maker.add_race_case();
    maker.cases
}

struct Maker<'a> {
    course: &'a Course,
    seed: u64,
    /// `size` and `threads` are used for the cases that are being made now.
    size: Size,
    threads: usize,
    cases: Vec<Case>,
}

impl Maker<'_> {
    /// Adds random boards, from sparse to dense, until every situation of a cell has occurred. A small
    /// board needs more cases for that.
    fn add_rule_cases(&mut self) {
        const DENSITIES: [f64; 3] = [0.25, 0.55, 0.85];
        const MOST_CASES: usize = 12;
        let mut met = HashSet::new();
        for (number, &density) in DENSITIES.iter().cycle().take(MOST_CASES).enumerate() {
            if number >= DENSITIES.len() && met.len() == SITUATIONS {
                return;
            }
            let edges = self.course.world.edges;
            let start = &self.add(Group::Rule, Area::Inside, density, 1).start;
            let situation = |at| (start.at(at), step::tally(start, at, edges).live);
            met.extend(start.size().positions().map(situation));
        }
    }

    /// Adds a case with life in the corners, and then cases with life on the whole rim, until every
    /// `CornerMistake` would show.
    fn add_edge_cases(&mut self) {
        const FIRST: [(Area, f64); 3] =
            [(Area::Corners, 0.75), (Area::Rim, 0.35), (Area::Rim, 0.55)];
        const MOST_CASES: usize = 20;
        const TRIES: u64 = 40;
        let mut world = self.course.world;
        if self.course.has_empty_border {
            world = World::new(Edges::Dead, world.laws.rule);
        }
        let mut unseen = Unseen::all(self.inner_size(), world);
        for number in 0..MOST_CASES {
            let (area, density) = *FIRST.get(number).unwrap_or(&(Area::Rim, 0.4));
            let tries = if self.size.cells() > 10_000 {
                TRIES / 8
            } else {
                TRIES
            };
            let starts = (0..tries).map(|attempt| {
                let mut start = self.inner_start(area, density, attempt);
                unseen.improve(&mut start);
                start
            });
            let best =
                starts.max_by_key(|start| (unseen.count_shown(start), start.population() > 0));
            let best = best.expect("there was a try");
            if number >= FIRST.len() && unseen.count_shown(&best) == 0 {
                return;
            }
            unseen.cross_off(&best);
            self.push(Group::Edges, self.framed(&best), 1);
        }
    }

    /// Adds a wide, a tall and a prime-sized board. No board is larger than the sample, or than 20x20 if
    /// that is more, since students' arrays often have a fixed size.
    fn add_size_cases(&mut self) {
        const LONGEST_SIDE: usize = 40;
        if !self.course.tells_size() {
            return;
        }
        let sample = self.course.size();
        let most = if sample.cells() > Size::DEFAULT.cells() {
            sample
        } else {
            Size::DEFAULT
        };
        let (width, height) = (most.width.min(LONGEST_SIDE), most.height.min(LONGEST_SIDE));
        let short = (width.min(height) * 3).div_ceil(5);
        let prime_width = prime_up_to(width);
        let prime_height = match prime_up_to(height) {
            same if same == prime_width => prime_up_to(same - 1),
            other => other,
        };
        for (width, height) in [(width, short), (short, height), (prime_width, prime_height)] {
            self.size = Size::new(width, height);
            self.add(Group::Sizes, Area::Whole, 0.4, 2);
        }
        self.size = sample;
    }

    fn add_thread_cases(&mut self) {
        let course = self.course;
        if !course.tells(Number::Threads) {
            return;
        }
        let divides_evenly = course
            .threads
            .iter()
            .all(|&it| self.size.height.is_multiple_of(it));
        if divides_evenly && course.tells_size() && self.size.height > 2 {
            self.size.height -= 1;
        }
        for &threads in &course.threads {
            self.threads = threads;
            let start = self.start_with_busy_end(3);
            self.push(Group::Threads, start, 3);
        }
        self.size = course.size();
        self.threads = course.usual_threads();
    }

    fn add(&mut self, group: Group, area: Area, density: f64, generations: u64) -> &Case {
        const MOST_TRIES: u64 = 30;
        let generations = self.course.only_count.unwrap_or(generations);
        let mut best = self.start(area, density, 0);
        let mut best_worth = self.worth(&best, generations);
        for attempt in 1..MOST_TRIES {
            if best_worth == Worth::Changing {
                break;
            }
            let start = self.start(area, density, attempt);
            let worth = self.worth(&start, generations);
            if worth > best_worth {
                best = start;
                best_worth = worth;
            }
        }
        self.push(group, best, generations)
    }

    fn add_race_case(&mut self) {
        let start = self.start_with_busy_end(RACE_GENERATIONS);
        self.push(Group::Races, start, RACE_GENERATIONS);
    }

    /// Returns a starting board whose last cells keep changing. Bugs show there most often: the threads
    /// that start last are the threads that come late, and the last rows are left over when the rows are
    /// shared out.
    fn start_with_busy_end(&self, generations: u64) -> Grid {
        const MOST_TRIES: u64 = 400;
        const MOST_WORK: u64 = 1_000_000;
        let generations = self.course.only_count.unwrap_or(generations);
        let work = (self.size.cells() as u64).saturating_mul(generations.max(1));
        let tries = (MOST_WORK / work).clamp(1, MOST_TRIES);
        let best = (0..tries)
            .map(|attempt| self.start(Area::Whole, 0.4, attempt))
            .max_by_key(|start| {
                let changes = self.changes_in_last_cells(start, generations);
                (self.worth(start, generations), changes)
            });
        best.expect("there was a try")
    }

    /// Counts, for each of the last cells, how often the cell would be wrong if it kept its state from
    /// one or two generations before, as in a second buffer. The count of the very last cell comes
    /// first.
    fn changes_in_last_cells(&self, start: &Grid, generations: u64) -> Vec<usize> {
        const CELLS: usize = 3;
        let mut boards = vec![start.clone(), start.clone()];
        for _ in 0..generations.min(RACE_GENERATIONS) {
            boards.push(self.course.right_board(&boards[boards.len() - 1], 1));
        }
        let changes = |at: Position| {
            let stale = |three: &[Grid]| {
                let earlier = three[..2].iter();
                earlier.filter(|old| old.at(at) != three[2].at(at)).count()
            };
            boards.windows(3).map(stale).sum()
        };
        let row = self.size.height - 1 - self.border();
        let columns = (0..self.size.width - self.border()).rev().take(CELLS);
        columns
            .map(|column| changes(Position { row, column }))
            .collect()
    }

    fn push(&mut self, group: Group, start: Grid, generations: u64) -> &Case {
        let generations = self.course.only_count.unwrap_or(generations);
        let earlier = self.cases.iter().filter(|case| case.group == group).count();
        self.cases.push(Case {
            name: format!("{}-{}", group.name(), earlier + 1),
            group,
            right: self.course.right_board(&start, generations),
            start,
            generations,
            threads: self.threads,
        });
        &self.cases[self.cases.len() - 1]
    }

    fn start(&self, area: Area, density: f64, attempt: u64) -> Grid {
        self.framed(&self.inner_start(area, density, attempt))
    }

    /// Returns the width of the border that stays empty.
    fn border(&self) -> usize {
        usize::from(self.course.has_empty_border && self.size.width.min(self.size.height) > 2)
    }

    fn inner_size(&self) -> Size {
        Size::new(
            self.size.width - 2 * self.border(),
            self.size.height - 2 * self.border(),
        )
    }

    fn framed(&self, inner: &Grid) -> Grid {
        inner.placed(self.size, self.border() as isize)
    }

    fn inner_start(&self, area: Area, density: f64, attempt: u64) -> Grid {
        let size = self.inner_size();
        let seed = hash(self.seed, Purpose::Suite, self.cases.len() as u64, attempt);
        let soup = soup(size, Chance::of(density), seed);
        Grid::from_fn(size, |at| match area.contains(size, at) {
            true => soup.at(at),
            false => State::Dead,
        })
    }

    fn worth(&self, start: &Grid, generations: u64) -> Worth {
        let end = self.course.right_board(start, generations);
        if start.population() == 0 {
            Worth::Empty
        } else if end.population() == 0 {
            Worth::DiesOut
        } else if self.course.right_board(&end, 2) == end {
            Worth::Settled
        } else {
            Worth::Changing
        }
    }
}

/// Returns the largest prime up to `most`, or 1 if there is no such prime.
fn prime_up_to(most: usize) -> usize {
    let is_prime = |&number: &usize| (2..number).all(|factor| !number.is_multiple_of(factor));
    (1..=most).rev().find(is_prime).unwrap_or(1)
}

/// The fate of a starting board, from the least useful for a test to the most useful.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    Empty,
    DiesOut,
    Settled,
    Changing,
}
