//! One run of a program, and the questions that the labs ask of it.

use super::machine::{Kind, Machine, Step, ThreadState};
use super::program::Program;
use crate::lab::{Experiment, Playable, Report};
use crate::schedule::{Lottery, Scheduler, System};

pub(super) type Run = Scheduler<Machine>;

pub(super) fn run(program: &'static Program, experiment: &Experiment) -> Run {
    // In turns, programs as short as these would seldom be mixed.
    let picker = experiment.picker_or(Lottery::new(experiment.seed));
    Scheduler::new(Machine::new(program, experiment), picker).finish()
}

/// `explain_failure` is for a run that failed. `success` is what is said of one that did not.
pub(super) fn report(
    program: &'static Program,
    experiment: &Experiment,
    explain_failure: fn(&Run, &mut Report),
    success: &str,
) -> Report {
    let run = run(program, experiment);
    let mut report = Report::of(&run);
    if report.failed {
        explain_failure(&run, &mut report);
    } else if !report.is_cut_short() {
        report.say(format!("Nothing failed: {success}."));
        report.say(match experiment.is_fixed {
            true => "That is one schedule. --all tries every one.",
            false => "That is one schedule. Try another --seed, your own with --step, or --all.",
        });
    }
    report
}

impl Run {
    /// The places in the history of those steps of `thread` that are wanted.
    pub(super) fn steps_of(&self, thread: usize, is_wanted: impl Fn(&Step) -> bool) -> Vec<usize> {
        let places = 0..self.history.len();
        let is_its = |&place: &usize| self.history[place].actor == thread;
        places
            .filter(is_its)
            .filter(|&place| is_wanted(&self.history[place].step))
            .collect()
    }

    /// Without the taking and giving up of locks.
    pub(super) fn last_steps_of(&self, thread: usize, most: usize) -> Vec<usize> {
        let mut steps = self.steps_of(thread, |step| {
            !matches!(step.kind, Kind::Lock | Kind::Unlock)
        });
        steps.split_off(steps.len().saturating_sub(most))
    }

    pub(super) fn say_deadlock(&self, report: &mut Report) {
        let threads = self.system.actors();
        let blocked = threads - self.system.threads_in(ThreadState::Finished).len();
        report.say(format!(
            "A deadlock after {} steps: {blocked} of the {threads} workers will wait for ever.",
            self.history.len()
        ));
    }

    pub(super) fn name(&self, thread: usize) -> String {
        self.system.name(thread)
    }
}
