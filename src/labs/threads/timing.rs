//! Telling whether a failure depends on time.

use super::clock::OnAClock;
use super::explanation::Explanation;
use super::run::ProgramRun;
use super::waits::{explain_who_holds_whom_up, list};
use crate::labs::language::{Machine, Narrator, StepEvent, ThreadStep};
use crate::labs::schedule::{SearchBudget, SearchResult, System, search};
use crate::labs::{FailureKind, Playable, Report};

const AFTER_A_SEARCH: SearchBudget = SearchBudget::new(200_000, 500_000_000);
/// `--runs` may make thousands of seeded runs.
const AFTER_A_SEED: SearchBudget = SearchBudget::new(2_000, 5_000_000);

/// If the failing `schedule` has a time limit that passes only because a thread is slow, looks for a failure that
/// can happen on a clock. That shows a fault which a longer limit would not mend.
pub(super) fn failure_with_no_slow_thread(
    start: &Machine,
    schedule: &[usize],
) -> Option<Vec<usize>> {
    if !start.program().has_time_limits {
        return None;
    }
    let mut timed = OnAClock::new(start.clone());
    let mut passes_early = false;
    for &picked in schedule {
        let is_on_time = timed.can_step(picked);
        passes_early |= timed.step(picked).times_out() && !is_on_time;
    }
    let mut fails = |state: &OnAClock| state.machine.has_failed();
    let found =
        passes_early.then(|| search(&OnAClock::new(start.clone()), AFTER_A_SEARCH, &mut fails))?;
    match found.outcome {
        SearchResult::Found(schedule) => Some(schedule),
        _ => None,
    }
}

impl ProgramRun {
    /// Says which time limit passed, and says so if the failure could not happen on a clock.
    pub(super) fn explain_timing(&self, kind: FailureKind, explanation: &mut Explanation) {
        let timed_out = self.steps.iter().rposition(ThreadStep::times_out);
        if let Some(step) = timed_out {
            self.explain_time_out(step, &mut explanation.report);
            explanation.steps.insert(step);
        }
        let line_of_sleep = |event: &StepEvent| match *event {
            StepEvent::Slept { line, .. } => Some(line),
            _ => None,
        };
        let sleep = self
            .steps
            .iter()
            .flat_map(|step| &step.events)
            .filter_map(line_of_sleep)
            .next_back();
        if (sleep.is_none() && timed_out.is_none()) || self.can_happen_on_a_clock(kind) {
            return;
        }
        let mut words = "This failure depends on time. It cannot happen while every other step is much quicker than a sleep or a time limit, so a real run will seldom show it.".to_owned();
        words.extend(sleep.map(|line| format!(" But the sleep at line {line} orders nothing: any thread can be held up for longer.")));
        explanation.report.explain(words);
    }

    fn explain_time_out(&self, step: usize, report: &mut Report) {
        let ThreadStep { thread, line, .. } = self.steps[step];
        let before = self.before(step);
        let mut others = before.unfinished_threads();
        others.retain(|&it| it != thread);
        let had_to_pass = others.iter().all(|&it| before.is_blocked(it));
        let reason = if had_to_pass {
            "By then, no other thread could move."
        } else if before.needed_limits.contains(&before.call_site_of(thread)) {
            "It is a long limit, but in this program it can really run out. Look for a thread that never ends, or \
             that sleeps for at least as long as the limit."
        } else {
            "A limit can pass whenever its thread waits, since any other thread can be slow."
        };
        report.explain(format!(
            "At step {}, the time limit of {} passed, at line {line}. {reason}",
            step + 1,
            self.taker(step)
        ));
        if had_to_pass {
            for entry in list(&others, |it| Narrator::of(&before).place_and_situation(it)) {
                report.explain(entry);
            }
            explain_who_holds_whom_up(&before, &others, report);
        }
    }

    /// Returns `true` unless a complete search on a clock finds no such failure.
    fn can_happen_on_a_clock(&self, kind: FailureKind) -> bool {
        if self.start.program().has_random_sleeps() {
            return true;
        }
        let start = OnAClock::new(self.start.clone());
        let budget = if self.is_seeded {
            AFTER_A_SEED
        } else {
            AFTER_A_SEARCH
        };
        let mut fails = |state: &OnAClock| state.machine.failure_kind() == Some(kind);
        search(&start, budget, &mut fails).outcome != SearchResult::NoneExists
    }
}
