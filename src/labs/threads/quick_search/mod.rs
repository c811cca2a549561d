//! Searching a program in stretches, which is exact until two threads race.

#[cfg(test)]
mod random_programs;
#[cfg(test)]
mod tests;

use super::races::note_races;
use crate::labs::findings::{QuickSearch, SearchFindings};
use crate::labs::language::{Machine, ThreadStep};
use crate::labs::schedule::{
    InStretches, Nesting, Reach, SearchBudget, SearchResult, Searcher, Stretch, System, search,
};

/// Like `search`, with far fewer states. The schedules are in ordinary steps, but need not be shortest.
/// `searcher` is shown the steps of one stretch at a time.
pub(super) fn search_quickly(
    start: &Machine,
    budget: SearchBudget,
    searcher: &mut impl Searcher<Machine>,
) -> QuickSearch {
    search_with(Reach::TwoTakes, start, budget, searcher)
}

fn search_with(
    reach: Reach,
    machine: &Machine,
    budget: SearchBudget,
    searcher: &mut impl Searcher<Machine>,
) -> QuickSearch {
    let system = machine.clone();
    let start = InStretches { system, reach };
    let mut checked = WhileExact {
        searcher,
        race: None,
        nesting: Nesting::default(),
    };
    let mut found = search(&start, budget, &mut checked);
    if !checked.nesting.is_simple() {
        return search_with(Reach::OneTake, machine, budget, searcher);
    }
    if let Some(findings) = checked.race {
        return QuickSearch::Racy(findings);
    }
    if let SearchResult::Found(schedule) | SearchResult::Endless(schedule) = &mut found.outcome {
        *schedule = start.clone().in_ordinary_steps(schedule);
    }
    found.furthest = start.in_ordinary_steps(&found.furthest);
    QuickSearch::Exact(found)
}

/// Stops `searcher` as soon as the stretches might miss something.
struct WhileExact<'a, Inner> {
    searcher: &'a mut Inner,
    race: Option<SearchFindings>,
    nesting: Nesting,
}

impl<Inner: Searcher<Machine>> Searcher<InStretches<Machine>> for WhileExact<'_, Inner> {
    fn is_wanted(&mut self, state: &InStretches<Machine>) -> bool {
        self.race.is_some() || !self.nesting.is_simple() || self.searcher.is_wanted(&state.system)
    }

    fn see_steps(&mut self, state: &InStretches<Machine>, stretches: Vec<Stretch<ThreadStep>>) {
        let machine = &state.system;
        for (number, one) in stretches.iter().enumerate() {
            for other in stretches[..number]
                .iter()
                .filter(|it| it.actor != one.actor)
            {
                if let Some(racing) = first_race(machine, one, other) {
                    describe_race(machine, racing, self.race.get_or_insert_default());
                }
            }
        }
        for stretch in stretches {
            if state.reach == Reach::TwoTakes {
                self.nesting.note(&stretch);
            }
            self.searcher.see_steps(machine, stretch.steps);
        }
    }
}

/// If two stretches from `machine` race, returns the steps of each, up to and with its racing step.
fn first_race<'a>(
    machine: &Machine,
    one: &'a Stretch<ThreadStep>,
    other: &'a Stretch<ThreadStep>,
) -> Option<[&'a [ThreadStep]; 2]> {
    let mut unguarded = &other.steps[..];
    for (index, step) in one.steps.iter().enumerate() {
        // If both stretches take the same lock, the steps that follow the two takes cannot race with each other.
        for &take in other.takes.iter().filter(|_| one.takes.contains(&index)) {
            if take < unguarded.len() && machine.takes_exclude_each_other(step, &other.steps[take])
            {
                unguarded = &unguarded[..take];
            }
        }
        if let Some(last) = unguarded
            .iter()
            .position(|it| step.conflicts_with(it, machine))
        {
            return Some([&one.steps[..=index], &other.steps[..=last]]);
        }
    }
    None
}

/// Brings both threads up to their racing steps, so that the race gets the same words as in an ordinary search.
fn describe_race(
    machine: &Machine,
    racing: [&[ThreadStep]; 2],
    findings: &mut SearchFindings,
) -> Option<()> {
    let mut machine = machine.clone();
    let [(one, before_one), (other, before_other)] =
        [racing[0].split_last()?, racing[1].split_last()?];
    for step in before_one.iter().chain(before_other) {
        machine
            .can_step(step.picked())
            .then(|| machine.step(step.picked()))?;
    }
    let take = |step: &ThreadStep| {
        machine
            .can_step(step.picked())
            .then(|| machine.clone().step(step.picked()))
    };
    note_races(&machine, &[take(one)?, take(other)?], findings);
    Some(())
}
