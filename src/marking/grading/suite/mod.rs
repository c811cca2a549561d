//! The cases that every program is given. A seed decides them.

mod area;
mod corners;
mod maker;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::case::{Case, Group};
use super::course::Course;
use super::probe::Probe;
use crate::life::Named;
use crate::marking::mistakes::Variety;
use crate::words::plural;

pub(crate) struct Suite {
    /// Sorted by group.
    pub(super) cases: Vec<Arc<Case>>,
    /// Notes on the things that these cases do not test, each with its reason.
    pub(super) left_out: Vec<String>,
}

impl Suite {
    pub fn new(course: &Course, seed: u64) -> Suite {
        let only_count = course.only_count.map(|count| plural(count, "generation"));
        let left_out =
            only_count.map(|it| format!("every run was of {it}, so no other count was tested"));
        Suite {
            cases: maker::cases(course, seed)
                .into_iter()
                .map(Arc::new)
                .collect(),
            left_out: Vec::from_iter(left_out),
        }
    }

    /// Returns a suite with only the case of this `name`. That case is also the repeated case.
    pub fn narrow(&self, name: &str, course: &Course) -> Result<Suite, String> {
        let case = match self.cases.iter().find(|case| case.name == name) {
            Some(case) => Some(case.for_repeating()),
            None => Case::parse(name, course),
        };
        let Some(case) = case else {
            return Err(format!(
                "there is no case {name}; give one of {}, or a count and the live cells of a {} \
                 board, such as 1:0,0:0,1",
                self.names(),
                course.size()
            ));
        };
        if let Some(count) = course.only_count.filter(|&count| count != case.generations) {
            return Err(format!("the count is {count}; begin --case with that"));
        }
        Ok(Suite {
            cases: vec![Arc::new(case)],
            left_out: vec!["only the case that --case names was run".to_owned()],
        })
    }

    /// Removes the groups and the cases of those names.
    pub fn without(mut self, names: &[String]) -> Result<Suite, String> {
        // Any case number is accepted, since the number of cases in a group can depend on the seed and
        // the course.
        let is_known = |name: &&String| {
            let group = name
                .rsplit_once('-')
                .filter(|(_, number)| number.parse::<u8>().is_ok());
            let group = group.map_or(name.as_str(), |(group, _)| group);
            Group::ALL.iter().any(|it| it.name() == group)
        };
        if let Some(unknown) = names.iter().find(|name| !is_known(name)) {
            let groups: Vec<&str> = Group::ALL.iter().map(|group| group.name()).collect();
            return Err(format!(
                "there is no {unknown} to skip; give a group ({}) or a case ({})",
                groups.join(", "),
                self.names()
            ));
        }
        let is_named = |case: &Case| {
            names
                .iter()
                .any(|it| *it == case.name || it == case.group.name())
        };
        self.cases.retain(|case| !is_named(case));
        if self.cases.is_empty() {
            return Err("--skip leaves no case to run; name fewer".to_owned());
        }
        if !names.is_empty() {
            self.left_out
                .push(format!("{}, as --skip asks", names.join(", ")));
        }
        Ok(self)
    }

    fn names(&self) -> String {
        let names: Vec<&str> = self.cases.iter().map(|case| case.name.as_str()).collect();
        names.join(", ")
    }

    pub fn len(&self) -> usize {
        self.cases.len()
    }

    /// Returns the number of runs that a right program gets.
    pub fn planned_runs(&self, course: &Course) -> usize {
        let repeats = course.repeats.saturating_mul(Probe::ALL.len());
        let repeats = self.repeated().map_or(0, |_| repeats - 1);
        repeats.saturating_add(self.len())
    }

    /// Returns the case that is run many times to bring out races, unless `--skip` removed it.
    pub(super) fn repeated(&self) -> Option<&Arc<Case>> {
        self.cases.last().filter(|case| case.group == Group::Races)
    }

    /// Returns the case with the most generations, moved into the group of repeats.
    pub(super) fn longest(&self) -> Arc<Case> {
        let longest = self.cases.iter().max_by_key(|case| case.generations);
        Arc::new(longest.expect("there is a case").for_repeating())
    }

    pub(super) fn asks_for_no_generations(&self) -> bool {
        self.cases.iter().any(|case| case.generations == 0)
    }

    pub(super) fn variety(&self) -> Variety {
        let first = &self.cases[0];
        Variety {
            threads: self.cases.iter().any(|case| case.threads != first.threads),
            sizes: self
                .cases
                .iter()
                .any(|it| it.start.size() != first.start.size()),
        }
    }
}
