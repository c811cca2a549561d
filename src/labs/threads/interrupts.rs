//! Explaining the part that interrupts have in a failure.

use super::explanation::Explanation;
use super::run::ProgramRun;
use crate::labs::language::{Machine, StepEvent, ThreadStep};

const MOST_STEPS_SHOWN: usize = 6;

impl ProgramRun {
    /// Shows the last steps that send or get an interrupt, and explains an interrupt that a call missed.
    pub(super) fn explain_interrupts(&self, explanation: &mut Explanation) {
        use StepEvent::{Interrupted, MissedInterrupt, WasInterrupted};
        let is_wanted =
            |event: &StepEvent| matches!(event, Interrupted(_) | WasInterrupted | MissedInterrupt);
        let steps = (0..self.steps.len()).filter(|&it| self.steps[it].has_event(is_wanted));
        explanation.steps.extend(steps.rev().take(MOST_STEPS_SHOWN));

        let misses_one = |step: &ThreadStep| step.has_event(|it| matches!(it, MissedInterrupt));
        if let Some(step) = self.steps.iter().rposition(misses_one) {
            explanation.report.explain(format!(
                "At step {}, {} had been interrupted, but its call succeeded. The thread got what it was waiting for \
                 before it noticed the interrupt. So the call did not throw, and the interrupt flag stayed set.",
                step + 1,
                self.taker(step)
            ));
            explanation.steps.insert(step);
        }
    }
}

/// Returns a hint, if one of the `stuck` threads got an `InterruptedException` in `steps`, and went on.
pub(super) fn ignored_interrupt<'a>(
    machine: &Machine,
    stuck: &[usize],
    mut steps: impl Iterator<Item = &'a ThreadStep>,
) -> Option<String> {
    let step = steps.find(|it| it.is_interrupted() && stuck.contains(&it.thread))?;
    Some(format!(
        "{} gets an InterruptedException at line {}, which clears its interrupt flag, and then goes on. If the thread \
         should stop there, leave its loop from the `catch`, with `break` or `return`.",
        machine.thread_name(step.thread),
        step.line
    ))
}
