//! Who waits for whom, in a run that will never end.

use std::collections::BTreeSet;
use std::iter;

use super::outcome::Explanation;
use super::run::ProgramRun;
use crate::lab::Report;
use crate::language::{Operation, StepEvent, ThreadStep};
use crate::life::cycle;
use crate::schedule::{Lottery, Scheduler, System};
use crate::words::plural;

const MOST_THREADS_LISTED: usize = 6;
/// Enough steps to come to the loops, and to go round them.
const STEPS_TO_SEE_THE_LOOPS: usize = 2_000;

struct WaitCause {
    words: String,
    /// The steps that the words mention.
    steps: Vec<usize>,
}

fn is_a_notify(operation: Operation) -> bool {
    matches!(operation, Operation::Notify(_) | Operation::NotifyAll(_))
}

impl ProgramRun {
    pub(super) fn explain_deadlock(&self, explanation: &mut Explanation) {
        let stuck: Vec<usize> = (0..self.end.actors())
            .filter(|&it| !self.end.has_finished(it))
            .collect();
        let report = &mut explanation.report;
        report.say(format!(
            "A deadlock after {}: {} of {} will wait for ever.",
            plural(self.steps.len() as u64, "step"),
            stuck.len(),
            plural(self.end.actors() as u64, "thread")
        ));
        list(&stuck, report, |thread| {
            self.end.place_and_situation(thread)
        });
        self.explain_cycle(&stuck, explanation);
        self.explain_spurious_wake(explanation);
        if !explanation.report.has_explanation() {
            let some = || stuck.iter().take(MOST_THREADS_LISTED);
            let cause = some().find_map(|&thread| self.waited_again(thread));
            if let Some(WaitCause { words, steps }) =
                cause.or_else(|| some().find_map(|&thread| self.missed_its_turn(thread)))
            {
                explanation.report.explain(words);
                explanation.steps.extend(steps);
            }
        }
        self.explain_wrong_board(explanation);
        self.explain_races(explanation);
        if !explanation.report.has_explanation() {
            explanation.report.explain("Each waits for something that only another thread could do, and no other can move.");
        }
        let last_of = |&thread: &usize| self.steps.iter().rposition(|step| step.thread == thread);
        explanation
            .steps
            .extend(stuck.iter().take(MOST_THREADS_LISTED).filter_map(last_of));
    }

    fn explain_cycle(&self, stuck: &[usize], explanation: &mut Explanation) {
        let waits_for = |&thread: &usize| self.end.waits_for(thread);
        let Some(cycle) = stuck
            .iter()
            .find_map(|&thread| cycle::find(thread, waits_for))
        else {
            return;
        };
        let round_trip =
            iter::successors(Some(cycle.entry), waits_for).take(cycle.period as usize + 1);
        let names: Vec<&str> = round_trip
            .map(|thread| self.end.thread_name(thread))
            .collect();
        explanation
            .report
            .explain("A circular wait. Each of these waits for the next:");
        explanation.report.explain(names.join(" -> "));
    }

    /// The latest call of that kind, before that step, on the object for which `thread` waits.
    fn last_call(
        &self,
        thread: usize,
        is_wanted: fn(Operation) -> bool,
        before: usize,
    ) -> Option<usize> {
        let object = self.end.awaited_object(thread)?;
        let is_it = |step: &ThreadStep| {
            step.call()
                .is_some_and(|(it, on)| on == object && is_wanted(it))
        };
        self.steps[..before].iter().rposition(is_it)
    }

    /// For a thread that was notified, and found that it could not go on.
    fn waited_again(&self, thread: usize) -> Option<WaitCause> {
        let is_its_wake = |step: &ThreadStep| {
            step.thread == thread && matches!(step.events[..], [StepEvent::Resumed { .. }, ..])
        };
        let wake = self.steps.iter().rposition(is_its_wake)?;
        let wait = self
            .next_call_after(wake)
            .filter(|&it| self.steps[it].begins_to_wait())?;
        let notify = self.last_call(thread, is_a_notify, wake)?;
        let mut steps = vec![notify, wake, wait];
        let words = format!(
            "{} was woken at step {}, looked again, and went back to waiting.{}",
            self.taker(wake),
            wake + 1,
            self.what_undid_the_notify(notify, wake..wait, &mut steps)
        );
        Some(WaitCause { words, steps })
    }

    /// What became of the last notify or permit that could have let this thread go on.
    fn missed_its_turn(&self, thread: usize) -> Option<WaitCause> {
        let name = self.end.thread_name(thread);
        let last = |is_wanted| self.last_call(thread, is_wanted, self.steps.len());
        if let Some(notify) = last(is_a_notify) {
            let fate = match self.steps[notify..]
                .iter()
                .any(|step| step.thread == thread)
            {
                true => format!("came before {name} began to wait"),
                false => format!("woke another thread, and not {name}"),
            };
            let words = format!(
                "The last notify, by {} at step {}, {fate}.",
                self.taker(notify),
                notify + 1
            );
            return Some(WaitCause {
                words,
                steps: vec![notify],
            });
        }
        let acquire = last(|it| it == Operation::Acquire)?;
        let words = format!(
            "{} took the last of the permits that {name} waits for, at step {}.",
            self.taker(acquire),
            acquire + 1
        );
        let steps = last(|it| it == Operation::Release)
            .into_iter()
            .chain([acquire])
            .collect();
        Some(WaitCause { words, steps })
    }

    /// `look` holds the steps in which the woken thread tested its condition.
    fn what_undid_the_notify(
        &self,
        notify: usize,
        look: std::ops::Range<usize>,
        shown: &mut Vec<usize>,
    ) -> String {
        let thread = self.steps[look.start].thread;
        let own = self.steps[look.clone()]
            .iter()
            .filter(|step| step.thread == thread);
        let read: BTreeSet<usize> = own
            .flat_map(|step| step.accesses())
            .map(|it| it.places.start)
            .collect();
        for step in (notify..look.start).rev() {
            if let Some(write) = self.steps[step]
                .accesses()
                .find(|it| it.is_write && read.contains(&it.places.start))
            {
                shown.push(step);
                let variable = self.end.name_of_place(write.places.start);
                return format!(
                    " Between the notify and that look, {} had changed {variable} again, at step {}.",
                    self.taker(step),
                    step + 1
                );
            }
        }
        format!(
            " So the notify at step {} was spent on a thread that could not go on.",
            notify + 1
        )
    }

    pub(super) fn explain_endless(&self, explanation: &mut Explanation) {
        let mut later = Scheduler::new(self.end.clone(), Lottery::new(0));
        while later.history.len() < STEPS_TO_SEE_THE_LOOPS && later.step().is_some() {}
        let in_the_loops = &later.history[later.history.len() / 2..];
        let machine = &later.system;
        let describe = |thread| {
            let own = in_the_loops.iter().filter(|entry| entry.actor == thread);
            let lines: BTreeSet<usize> = own.map(|entry| entry.step.line).collect();
            let name = machine.thread_name(thread);
            match (lines.first(), lines.last()) {
                (Some(first), Some(last)) if first == last => {
                    format!("{name} goes round and round at line {first}")
                }
                (Some(first), Some(last)) => {
                    format!("{name} goes round and round in lines {first} to {last}")
                }
                _ => machine.place_and_situation(thread),
            }
        };
        let report = &mut explanation.report;
        report.say(format!(
            "It can never end. After {}, threads can still move, but no schedule lets them all finish.",
            plural(self.steps.len() as u64, "step")
        ));
        let unfinished: Vec<usize> = (0..machine.actors())
            .filter(|&it| !machine.has_finished(it))
            .collect();
        list(&unfinished, report, describe);
        report.explain(
            "This is a failure of liveness: no thread will ever change what those loops test.",
        );
    }
}

fn list(threads: &[usize], report: &mut Report, describe: impl Fn(usize) -> String) {
    for &thread in threads.iter().take(MOST_THREADS_LISTED) {
        report.say(format!("  {}", describe(thread)));
    }
    if threads.len() > MOST_THREADS_LISTED {
        report.say(format!(
            "  and {} more",
            threads.len() - MOST_THREADS_LISTED
        ));
    }
}
