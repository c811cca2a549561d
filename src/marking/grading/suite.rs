//! The cases that every program is given. A seed decides them.

use std::collections::HashSet;
use std::sync::Arc;

use super::assignment::Assignment;
use super::case::{Case, Group, right_board};
use crate::life::chance::{Chance, Purpose, hash, soup};
use crate::life::{Grid, Named, Position, Size, State, World, step};

/// Few, since a program that starts a thread for each cell takes a tenth of a second for each.
const MANY_GENERATIONS: u64 = 16;
const RACE_GENERATIONS: u64 = 2;
/// Live or dead, with 0 to 8 live neighbours.
const SITUATIONS: usize = 18;

pub(crate) struct Suite {
    pub(super) cases: Vec<Arc<Case>>,
}

/// Where a start may have live cells.
#[derive(Clone, Copy)]
enum Area {
    /// So far from the border that a mistake there does not show.
    Inside,
    Rim,
    Corners,
    Whole,
}

impl Suite {
    pub fn new(size: Size, world: World, seed: u64, only_count: Option<u64>) -> Suite {
        let mut maker = Maker {
            size,
            world,
            seed,
            only_count,
            cases: Vec::new(),
        };
        maker.add_rule_cases();
        maker.add(Group::Edges, Area::Corners, 0.75, 1);
        maker.add(Group::Edges, Area::Rim, 0.35, 1);
        maker.add(Group::Edges, Area::Rim, 0.55, 1);
        if only_count.is_none() {
            for generations in [0, 1, 2, MANY_GENERATIONS] {
                maker.add(Group::Generations, Area::Whole, 0.35, generations);
            }
        }
        maker.add(Group::Soups, Area::Whole, 0.5, 3);
        maker.add(Group::Soups, Area::Whole, 0.45, 4);
        maker.add_race_case();
        Suite {
            cases: maker.cases.into_iter().map(Arc::new).collect(),
        }
    }

    /// Only the case of this name, which is then the one that is repeated.
    pub fn narrow(&self, name: &str, assignment: &Assignment) -> Result<Suite, String> {
        let size = assignment.size();
        let case = match self.cases.iter().find(|case| case.name == name) {
            Some(case) => Some(case.for_repeating()),
            None => Case::parse(name, size, &assignment.world),
        };
        let Some(case) = case else {
            let names: Vec<&str> = self.cases.iter().map(|case| case.name.as_str()).collect();
            return Err(format!(
                "there is no case {name}; give one of {}, or a count and the live cells of a \
                 {size} board, such as 1:0,0:0,1",
                names.join(", ")
            ));
        };
        if let Some(count) = assignment
            .only_count
            .filter(|&count| count != case.generations)
        {
            return Err(format!("the count is {count}; begin --case with that"));
        }
        Ok(Suite {
            cases: vec![Arc::new(case)],
        })
    }

    pub fn len(&self) -> usize {
        self.cases.len()
    }

    pub(super) fn repeated(&self) -> &Arc<Case> {
        self.cases.last().expect("a suite ends with it")
    }

    /// The case of the most generations, as one to repeat.
    pub(super) fn longest(&self) -> Arc<Case> {
        let longest = self.cases.iter().max_by_key(|case| case.generations);
        Arc::new(longest.expect("there is a case").for_repeating())
    }
}

struct Maker {
    size: Size,
    world: World,
    seed: u64,
    only_count: Option<u64>,
    cases: Vec<Case>,
}

impl Maker {
    /// Soups from thin to thick, and on a small board more, until every situation has been met.
    fn add_rule_cases(&mut self) {
        const DENSITIES: [f64; 3] = [0.25, 0.55, 0.85];
        const MOST_CASES: usize = 12;
        let mut met = HashSet::new();
        for (number, &density) in DENSITIES.iter().cycle().take(MOST_CASES).enumerate() {
            if number >= DENSITIES.len() && met.len() == SITUATIONS {
                return;
            }
            let edges = self.world.edges;
            let start = &self.add(Group::Rule, Area::Inside, density, 1).start;
            let situation = |at| (start.at(at), step::tally(start, at, edges).live);
            met.extend(start.size().positions().map(situation));
        }
    }

    fn add(&mut self, group: Group, area: Area, density: f64, generations: u64) -> &Case {
        const MOST_TRIES: u64 = 30;
        let generations = self.only_count.unwrap_or(generations);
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

    /// The threads that start last are those that come late, so their cells must keep changing.
    fn add_race_case(&mut self) {
        const MOST_TRIES: u64 = 400;
        const MOST_WORK: u64 = 1_000_000;
        let generations = self.only_count.unwrap_or(RACE_GENERATIONS);
        let work = (self.size.cells() as u64).saturating_mul(generations.max(1));
        let tries = (MOST_WORK / work).clamp(1, MOST_TRIES);
        let best = (0..tries)
            .map(|attempt| self.start(Area::Whole, 0.4, attempt))
            .max_by_key(|start| {
                let changes = self.changes_in_last_cells(start, generations);
                (self.worth(start, generations), changes)
            });
        self.push(Group::Races, best.expect("there was a try"), generations);
    }

    /// How often a cell would be wrong if it were left as it was one or two generations before, as
    /// in a second buffer. The last cell comes first.
    fn changes_in_last_cells(&self, start: &Grid, generations: u64) -> Vec<usize> {
        const CELLS: usize = 3;
        let mut boards = vec![start.clone(), start.clone()];
        for _ in 0..generations.min(RACE_GENERATIONS) {
            boards.push(right_board(&boards[boards.len() - 1], 1, &self.world));
        }
        let changes = |at: Position| {
            let stale = |three: &[Grid]| {
                let earlier = three[..2].iter();
                earlier.filter(|old| old.at(at) != three[2].at(at)).count()
            };
            boards.windows(3).map(stale).sum()
        };
        let row = self.size.height - 1;
        let columns = (0..self.size.width).rev().take(CELLS);
        columns
            .map(|column| changes(Position { row, column }))
            .collect()
    }

    fn push(&mut self, group: Group, start: Grid, generations: u64) -> &Case {
        let earlier = self.cases.iter().filter(|case| case.group == group).count();
        self.cases.push(Case {
            name: format!("{}-{}", group.name(), earlier + 1),
            group,
            right: right_board(&start, generations, &self.world),
            start,
            generations,
        });
        &self.cases[self.cases.len() - 1]
    }

    fn start(&self, area: Area, density: f64, attempt: u64) -> Grid {
        let seed = hash(self.seed, Purpose::Suite, self.cases.len() as u64, attempt);
        let soup = soup(
            self.size,
            Chance::new(density).expect("it is a chance"),
            seed,
        );
        Grid::from_fn(self.size, |at| match area.contains(self.size, at) {
            true => soup.at(at),
            false => State::Dead,
        })
    }

    fn worth(&self, start: &Grid, generations: u64) -> Worth {
        let end = right_board(start, generations, &self.world);
        if start.population() == 0 {
            Worth::Empty
        } else if end.population() == 0 {
            Worth::DiesOut
        } else if right_board(&end, 2, &self.world) == end {
            Worth::Settled
        } else {
            Worth::Changing
        }
    }
}

/// How much a start can show, by what becomes of it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    Empty,
    DiesOut,
    Settled,
    Changing,
}

impl Area {
    fn contains(self, size: Size, at: Position) -> bool {
        const DEPTH: usize = 2;
        let is_near_end = |place: usize, side: usize| place < DEPTH || place + DEPTH >= side;
        let is_near_top_or_bottom = is_near_end(at.row, size.height);
        let is_near_a_side = is_near_end(at.column, size.width);
        let has_no_inside = size.width.min(size.height) < 5 * DEPTH;
        match self {
            Area::Inside => has_no_inside || !(is_near_top_or_bottom || is_near_a_side),
            Area::Rim => is_near_top_or_bottom || is_near_a_side,
            Area::Corners => is_near_top_or_bottom && is_near_a_side,
            Area::Whole => true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Edges, Rule};
    use crate::marking::diagnosis::Search;
    use crate::marking::program::Program;

    fn unseen(size: Size, world: World, seed: u64, only_count: Option<u64>) -> Vec<&'static str> {
        let suite = Suite::new(size, world, seed, only_count);
        let answers: Vec<_> = suite
            .cases
            .iter()
            .map(|case| case.output(&case.right))
            .collect();
        let diagnosis = Search::new(Program::right(&world), size).diagnose_all(&answers);
        assert!(diagnosis.untried.is_empty());
        diagnosis.names()
    }

    #[test]
    fn no_way_of_making_any_mistake_passes_the_suite() {
        for size in [Size::DEFAULT, Size::new(30, 11), Size::new(8, 8)] {
            for edges in [Edges::Dead, Edges::Torus] {
                for rule in [Rule::CONWAY, "B36/S23".parse().unwrap()] {
                    for seed in 1..=5 {
                        let unseen = unseen(size, World::new(edges, rule), seed, None);
                        assert_eq!(unseen, [""; 0], "{size} {edges} {rule} {seed}");
                    }
                }
            }
        }
    }

    #[test]
    fn one_generation_alone_cannot_show_an_aliased_board() {
        assert_eq!(
            unseen(Size::DEFAULT, World::default(), 1, Some(1)),
            ["aliased"]
        );
    }
}
