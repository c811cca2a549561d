//! Explaining a deadlock: which thread waits for which, and why.

use std::collections::BTreeSet;
use std::iter;

use super::explanation::Explanation;
use super::interrupts::ignored_interrupt;
use super::run::ProgramRun;
use crate::labs::Report;
use crate::labs::language::{
    LockKind, Machine, Meeting, Narrator, Operation, StepEvent, ThreadStep,
};
use crate::labs::schedule::System;
use crate::life::cycle;
use crate::words::plural;

const MOST_THREADS_LISTED: usize = 6;

struct WaitCause {
    words: String,
    /// The steps that the words mention.
    steps: Vec<usize>,
}

fn is_a_notify(step: &ThreadStep) -> bool {
    matches!(
        step.call(),
        Some((Operation::Notify(_) | Operation::NotifyAll(_), _))
    )
}

impl ProgramRun {
    pub(super) fn explain_deadlock(&self, explanation: &mut Explanation) {
        let mut stuck = self.end.unfinished_threads();
        let has_stalled = self.end.has_stalled_during_the_pause();
        stuck.retain(|&thread| !(has_stalled && self.end.is_at_a_pause(thread)));
        let report = &mut explanation.report;
        report.say(format!(
            "A deadlock after {}: {} of {} will wait for ever.",
            plural(self.steps.len() as u64, "step"),
            stuck.len(),
            plural(self.end.actors() as u64, "thread")
        ));
        for entry in list(&stuck, |it| self.narrator().place_and_situation(it)) {
            report.say(entry);
        }
        if has_stalled {
            report.say(
                "That is, unless main stops them later, which would only hide the deadlock. On other schedules they \
                 keep working until main stops them.",
            );
        } else if self.end.would_end() {
            report.say(
                "Java still ends the program here, but these threads were stuck before it ended.",
            );
        }
        let pools =
            Option::<Vec<_>>::from_iter(stuck.iter().map(|&it| self.end.pool_of_idle_thread(it)));
        if let Some(&[pool, ..]) = pools.as_deref() {
            let pool = self.narrator().object_name(pool);
            return report.explain(format!(
                "The pool {pool} is never shut down. Its threads wait for more tasks, so the program never ends. \
                 Call shutdown() after the last task has been handed in."
            ));
        }
        explain_who_holds_whom_up(&self.end, &stuck, report);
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
            let hint = ignored_interrupt(&self.end, &stuck, self.steps.iter());
            explanation.report.explain(hint.unwrap_or_else(|| {
                "Each waits for something that only another thread could do, and every other thread has finished or waits too.".to_owned()
            }));
        }
        for &thread in stuck.iter().take(MOST_THREADS_LISTED) {
            let last = self.steps.iter().rposition(|step| step.thread == thread);
            explanation.steps.extend(last);
            explanation.steps.extend(self.steps_behind_the_wait(thread));
        }
    }

    /// For a thread inside `wait`, returns the step in which the thread tested its condition, and the
    /// last earlier step that wrote a variable of that condition.
    fn steps_behind_the_wait(&self, thread: usize) -> Vec<usize> {
        let mut own = (0..self.steps.len())
            .rev()
            .filter(|&it| self.steps[it].thread == thread);
        let waits = own.next().is_some_and(|it| self.steps[it].begins_to_wait());
        let Some(test) = own.next().filter(|_| waits) else {
            return Vec::new();
        };
        let read: Vec<usize> = self.steps[test]
            .accesses()
            .map(|it| it.places.start)
            .collect();
        let writes_it = |step: &ThreadStep| {
            step.accesses()
                .any(|it| it.is_write && read.contains(&it.places.start))
        };
        let write = self.steps[..test].iter().rposition(writes_it);
        write.into_iter().chain([test]).collect()
    }

    fn notify_or_signal(&self, step: usize) -> &'static str {
        match self.steps[step].call() {
            Some((
                Operation::Notify(LockKind::Explicit) | Operation::NotifyAll(LockKind::Explicit),
                _,
            )) => "signal",
            _ => "notify",
        }
    }

    /// Returns the latest step before `before` that made a wanted call on the object that `thread` waits
    /// for.
    fn last_call(
        &self,
        thread: usize,
        is_wanted: impl Fn(&ThreadStep) -> bool,
        before: usize,
    ) -> Option<usize> {
        let awaited = Meeting::awaited_by(thread, &self.end)?;
        let is_it = |step: &ThreadStep| {
            step.call()
                .is_some_and(|(_, on)| Meeting::Object(on) == awaited)
                && is_wanted(step)
        };
        self.steps[..before].iter().rposition(is_it)
    }

    /// Explains the wait of a thread that was notified, found its condition false, and waited again.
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

    /// Explains where the last notify or permit went that could have let `thread` go on.
    fn missed_its_turn(&self, thread: usize) -> Option<WaitCause> {
        let name = self.end.thread_name(thread);
        let last_with_permits = |sign: i64| {
            let has_that_sign = |step: &ThreadStep| {
                step.change_of_permits(&self.end)
                    .is_some_and(|it| it.signum() == sign)
            };
            self.last_call(thread, has_that_sign, self.steps.len())
        };
        if let Some(notify) = self.last_call(thread, is_a_notify, self.steps.len()) {
            let fate = match self.steps[notify..]
                .iter()
                .any(|step| step.thread == thread)
            {
                true => format!("came before {name} began to wait"),
                false => format!("woke another thread, and not {name}"),
            };
            let words = format!(
                "The last {}, by {} at step {}, {fate}.",
                self.notify_or_signal(notify),
                self.taker(notify),
                notify + 1
            );
            return Some(WaitCause {
                words,
                steps: vec![notify],
            });
        }
        let acquire = last_with_permits(-1).filter(|&it| self.steps[it].thread != thread)?;
        let mut words = format!(
            "{} took the last of the permits that {name} waits for, at step {}.",
            self.taker(acquire),
            acquire + 1
        );
        let release = last_with_permits(1);
        let is_the_same_call = |&step: &usize| {
            let (earlier, later) = (&self.steps[step], &self.steps[acquire]);
            earlier.thread == later.thread && earlier.call() == later.call()
        };
        let earlier = (release.unwrap_or(0)..acquire).rfind(is_the_same_call);
        words.extend(earlier.map(|it| format!(" It had already taken one, at step {}.", it + 1)));
        let steps = release.into_iter().chain([acquire]).collect();
        Some(WaitCause { words, steps })
    }

    /// Returns a sentence on why the notify did not help. `look` is the range of steps in which the
    /// woken thread tested its condition.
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
                let variable = self.narrator().name_of_place(write.places.start);
                return format!(
                    " Between the {} and that look, {} had changed {variable} again, at step {}.",
                    self.notify_or_signal(notify),
                    self.taker(step),
                    step + 1
                );
            }
        }
        format!(
            " So the {} at step {} was spent on a thread that could not go on.",
            self.notify_or_signal(notify),
            notify + 1
        )
    }
}

pub(super) fn explain_who_holds_whom_up(machine: &Machine, stuck: &[usize], report: &mut Report) {
    let waits_for = |&thread: &usize| machine.waits_for(thread);
    let in_a_circle = |&thread: &usize| cycle::find(thread, waits_for);
    if let Some(cycle) = stuck.iter().find_map(in_a_circle) {
        let round_trip =
            iter::successors(Some(cycle.entry), waits_for).take(cycle.period as usize + 1);
        let names: Vec<&str> = round_trip.map(|it| machine.thread_name(it)).collect();
        report.explain("A circular wait. Each of these waits for the next:");
        report.explain(names.join(" -> "));
    } else if let Some(words) = stuck
        .iter()
        .find_map(|&it| Narrator::of(machine).why_held_up(it))
    {
        report.explain(words);
    }
}

/// Returns the indented lines of a list of `threads`.
pub(super) fn list(threads: &[usize], describe: impl Fn(usize) -> String) -> Vec<String> {
    let listed = threads.iter().take(MOST_THREADS_LISTED);
    let mut lines = Vec::from_iter(listed.map(|&thread| format!("  {}", describe(thread))));
    if threads.len() > lines.len() {
        lines.push(format!("  and {} more", threads.len() - lines.len()));
    }
    lines
}
