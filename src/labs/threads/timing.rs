//! Telling whether a failure depends on time.
//!
//! In an ordinary search, time orders nothing. Here the search is repeated on a clock: each sleep and
//! each time limit takes just as long as it says, and every other step takes no time.

use super::explanation::Explanation;
use super::run::ProgramRun;
use crate::labs::language::{Machine, StepEvent, ThreadStep};
use crate::labs::schedule::{Move, SearchBudget, SearchResult, Status, System, search};
use crate::labs::{FailureKind, Playable};

const AFTER_A_SEARCH: SearchBudget = SearchBudget::new(200_000, 500_000_000);
/// `--runs` may make thousands of seeded runs.
const AFTER_A_SEED: SearchBudget = SearchBudget::new(2_000, 5_000_000);

#[derive(Clone, Hash)]
struct OnAClock {
    machine: Machine,
    timers: Vec<Timer>,
}

/// One thread's times, in milliseconds.
#[derive(Clone, Copy, Default, Hash)]
struct Timer {
    left_to_sleep: u32,
    /// The part of its time limit that the thread has already waited.
    waited: u32,
}

impl OnAClock {
    /// Returns the time that must pass before the thread's next step.
    fn delay_of(&self, thread: usize) -> u32 {
        let Timer {
            left_to_sleep,
            waited,
        } = self.timers[thread];
        let limit = self.machine.time_limit_of(thread).unwrap_or(0);
        left_to_sleep.saturating_add(limit.saturating_sub(waited))
    }

    fn let_time_pass(&mut self, time: u32) {
        for (thread, timer) in self.timers.iter_mut().enumerate() {
            let slept = timer.left_to_sleep.min(time);
            timer.left_to_sleep -= slept;
            timer.waited = match self.machine.time_limit_of(thread) {
                Some(limit) => limit.min(timer.waited.saturating_add(time - slept)),
                None => 0,
            };
        }
    }
}

impl System for OnAClock {
    type Step = ThreadStep;

    fn actors(&self) -> usize {
        self.machine.actors()
    }

    fn choices(&self, thread: usize) -> usize {
        self.machine.choices(thread)
    }

    fn can_step(&self, picked: usize) -> bool {
        let own = self.delay_of(Move::of(picked).actor);
        let mut others = (0..self.actors()).filter(|&it| !self.machine.is_blocked(it));
        self.machine.can_step(picked) && others.all(|other| own <= self.delay_of(other))
    }

    fn needs_luck(&self, picked: usize) -> bool {
        self.machine.needs_luck(picked)
    }

    fn step(&mut self, picked: usize) -> ThreadStep {
        let own = Move::of(picked).actor;
        self.let_time_pass(self.delay_of(own));
        let step = self.machine.step(picked);
        self.timers.resize(self.machine.actors(), Timer::default());
        self.timers[own] = Timer::default();
        for event in &step.events {
            let (thread, time) = match *event {
                StepEvent::Slept {
                    thread,
                    milliseconds,
                    ..
                } => (thread, milliseconds),
                // A thread whose last act is a sleep counts as ended before that sleep is over.
                StepEvent::Joined(other) => (own, self.timers[other].left_to_sleep),
                _ => continue,
            };
            let left = &mut self.timers[thread].left_to_sleep;
            *left = left.saturating_add(time);
        }
        step
    }

    fn status(&self) -> Status {
        self.machine.status()
    }

    fn goes_on_for_ever(&self) -> bool {
        self.machine.goes_on_for_ever()
    }

    fn is_at_rest(&self, thread: usize) -> bool {
        self.machine.is_at_rest(thread)
    }

    fn turns_finished(step: &ThreadStep) -> Vec<usize> {
        Machine::turns_finished(step)
    }

    fn bytes(&self) -> usize {
        self.machine.bytes()
    }

    fn nanoseconds(step: &ThreadStep) -> usize {
        Machine::nanoseconds(step)
    }

    fn tidy(&mut self) {
        self.machine.tidy();
    }
}

impl ProgramRun {
    /// Says which time limit passed, and says so if the failure could not happen on a clock.
    pub(super) fn explain_timing(&self, kind: FailureKind, explanation: &mut Explanation) {
        let timed_out = self.steps.iter().rposition(ThreadStep::times_out);
        if let Some(step) = timed_out {
            explanation.report.explain(format!(
                "At step {}, the time limit of {} passed, at line {}. A limit can pass whenever its thread waits, since any other thread can be slow.",
                step + 1,
                self.taker(step),
                self.steps[step].line
            ));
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

    /// Returns `true` unless a complete search on a clock finds no such failure.
    fn can_happen_on_a_clock(&self, kind: FailureKind) -> bool {
        if kind == FailureKind::Endless || self.start.program().has_random_sleeps() {
            return true;
        }
        let start = OnAClock {
            machine: self.start.clone(),
            timers: vec![Timer::default(); self.start.actors()],
        };
        let budget = if self.is_seeded {
            AFTER_A_SEED
        } else {
            AFTER_A_SEARCH
        };
        let mut fails = |state: &OnAClock| state.machine.failure_kind() == Some(kind);
        search(&start, budget, &mut fails).outcome != SearchResult::NoneExists
    }
}
