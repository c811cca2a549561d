//! `--all`: a search of every schedule, and its result in words.

use std::collections::BTreeSet;

use super::exploration::Exploration;
use super::findings::SearchFindings;
use super::{Playable, paragraph, seeds};
use crate::labs::schedule::{SearchBudget, SearchLimit};
use crate::words::{as_text, clipped, plural, with_commas};

const MOST_OUTPUTS_SHOWN: usize = 12;
/// A search of its own for the outputs gets this share of the budget, since it cannot change the verdict.
const SHARE_FOR_OUTPUTS: usize = 5;

pub(crate) struct Searched {
    pub states: usize,
    /// The limit that stopped the search, if any.
    pub limit: Option<SearchLimit>,
    /// The number of seeds that were tried after the search met its limit.
    seeds_tried: u64,
    /// `true` if the schedule that was found leaves a thread stuck, though other threads can still move.
    pub is_endless: bool,
    is_quick: bool,
    /// `true` if the first schedule found needed a slow thread, and was replaced by one that needs none.
    needs_no_slow_thread: bool,
    remark: Option<String>,
    pub findings: SearchFindings,
}

/// Searches every schedule from `start`. Returns a failing schedule, if any was found, and a summary.
pub(super) fn search_all<S: Playable>(
    start: &S,
    budget: SearchBudget,
) -> (Option<Vec<usize>>, Searched) {
    let found = Exploration::of(start, budget);
    let mut schedule = found.failing_schedule().map(Vec::from);
    let mut searched = Searched {
        states: found.search.states,
        limit: found.limit(),
        seeds_tried: 0,
        is_endless: found.is_endless(),
        is_quick: found.is_quick,
        needs_no_slow_thread: false,
        remark: None,
        findings: found.findings,
    };
    searched.findings.may_never_end = found.search.may_never_end;
    let was_interrupted = searched.limit == Some(SearchLimit::Interrupted);
    // The search has seen only short schedules. A seeded run goes on to the end, so may still fail.
    if searched.limit.is_some() && !was_interrupted {
        let tried = seeds::try_some(start, &S::has_failed);
        (schedule, searched.seeds_tried) = (tried.shortest, tried.seeds);
        start.note_races_of_some_runs(&mut searched.findings);
    }
    if let Some(likelier) = schedule
        .as_ref()
        .and_then(|it| start.failure_with_no_slow_thread(it))
    {
        schedule = Some(likelier);
        searched.is_endless = false;
        searched.needs_no_slow_thread = true;
    }
    if schedule.is_none() && !was_interrupted {
        let furthest = searched.limit.map(|_| &found.search.furthest[..]);
        searched.remark = start.remark_on_search(furthest, &searched.findings);
    }
    let outputs_are_known = schedule.is_none() && searched.limit.is_none();
    searched.findings.outputs.retain(|_| outputs_are_known);
    if let Some(start) = start
        .start_for_outputs()
        .filter(|_| outputs_are_known && searched.findings.can_end)
    {
        searched.findings.outputs = outputs_from(&start, budget).unwrap_or_default();
    }
    (schedule, searched)
}

/// Returns `None` if there are too many outputs to find them all.
fn outputs_from<S: Playable>(start: &S, budget: SearchBudget) -> Option<BTreeSet<String>> {
    let budget = SearchBudget {
        states: budget.states.div_ceil(SHARE_FOR_OUTPUTS),
        nanoseconds: budget.nanoseconds / SHARE_FOR_OUTPUTS,
        ..budget
    };
    let found = Exploration::quick_first(start, budget, budget);
    found.limit().is_none().then_some(found.findings.outputs)
}

impl Searched {
    /// Describes the search. `failing_steps` is the length of the failing schedule, if any was found.
    pub fn in_words(&self, failing_steps: Option<usize>) -> String {
        let mut text = self.outcome(failing_steps);
        if failing_steps.is_some() {
            return paragraph(&text);
        }
        for (remark, count) in &self.findings.remarks {
            text += &format!(" In {} of them, {remark}.", with_commas(*count as u64));
        }
        text.extend(self.remark.iter().map(|remark| format!(" {remark}")));
        if let Some(line) = self.findings.long_limit {
            text += &format!(
                " This assumes that the time limit at line {line} does not run out while another thread can move."
            );
        }
        let mut blocks = vec![paragraph(&text)];
        blocks.extend(self.findings.races_in_words());
        blocks.extend(self.outputs_in_words());
        blocks.join("\n\n")
    }

    pub(super) fn outcome(&self, failing_steps: Option<usize>) -> String {
        let noun = if self.states == 1 { "state" } else { "states" };
        let states = format!("{} {noun}", with_commas(self.states as u64));
        let steps = failing_steps.map(|steps| plural(steps as u64, "step"));
        if let Some(steps) = steps.as_ref().filter(|_| self.needs_no_slow_thread) {
            return format!(
                "The schedule shown fails after {steps}. The search also found another failure, which happens only if a \
                 thread is so slow that a wait times out."
            );
        }
        let Some(limit) = self.limit else {
            return match steps {
                Some(steps) if self.is_quick => format!(
                    "A schedule of {steps} fails, and was found after {states}. It may not be the shortest, since \
                     the search for the shortest did not finish."
                ),
                None if self.is_quick => format!(
                    "No schedule fails. All {states} were searched. Where the order of some steps cannot matter, \
                     only one order was tried."
                ),
                Some(steps) => format!(
                    "A schedule fails. The shortest has {steps}, and was found after {states}."
                ),
                None => format!("No schedule fails. All {states} were searched."),
            };
        };
        let (stop, advice) = match limit {
            SearchLimit::Interrupted => {
                return format!(
                    "The search was interrupted after {states}. No failure was found in those states. A state that \
                     was not searched could still fail."
                );
            }
            SearchLimit::States => (
                format!("at its limit of {states}"),
                ", or raise --max-states",
            ),
            SearchLimit::Work => (
                format!("at its limit on work, after {states}"),
                ", or raise --max-states",
            ),
            SearchLimit::OfTheSystem => (
                format!("after {states}, because one schedule could not be simulated any further"),
                "",
            ),
            SearchLimit::Memory => (format!("at its limit on memory, after {states}"), ""),
        };
        let seeds = plural(self.seeds_tried, "seed");
        match steps {
            Some(steps) => format!(
                "The search stopped {stop}. But then {seeds} were tried, and a schedule \
                 of {steps} fails. There may be a shorter one."
            ),
            None if self.remark.is_some() => format!(
                "The search is incomplete: it stopped {stop}. No failure was found in those \
                 states, or with {seeds}. A state that was not searched could still fail."
            ),
            None => format!(
                "The search stopped {stop}. No failure was found in those states, or with {seeds}. \
                 A state that was not searched could still fail. Use fewer threads, shorter loops or a smaller board{advice}."
            ),
        }
    }

    fn outputs_in_words(&self) -> Option<String> {
        let outputs = &self.findings.outputs;
        if outputs.is_empty() && self.limit.is_none() && self.findings.can_end {
            return Some(paragraph(
                "A run can print too many different things to list them.",
            ));
        }
        if outputs.iter().all(String::is_empty) {
            return None;
        }
        let mut text = "What a whole run can print, with / between the lines".to_owned();
        for output in outputs.iter().take(MOST_OUTPUTS_SHOWN) {
            let on_one_line = match output.is_empty() {
                true => "(nothing)".to_owned(),
                false => output.lines().collect::<Vec<_>>().join(" / "),
            };
            text += &format!("\n  {}", clipped(&as_text(&on_one_line), 78));
        }
        if outputs.len() > MOST_OUTPUTS_SHOWN {
            text += &format!(
                "\n  and {} more, which --json lists",
                outputs.len() - MOST_OUTPUTS_SHOWN
            );
        }
        if !self.findings.races.is_empty() {
            text += "\n  With a data race, Java allows more outputs than are listed here.";
        }
        Some(text)
    }
}
