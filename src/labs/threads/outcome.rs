//! Describing the outcome of a program's run.

use std::collections::BTreeSet;

use super::columns;
use super::explanation::Explanation;
use super::key_steps::KeySteps;
use super::run::{ProgramRun, RunEnding};
use crate::labs::language::{
    Cause, FailedAssertion, Narrator, ProgramFailure, Shown, ThreadStep, time_with_a_core_each,
};
use crate::labs::layout::shown_line;
use crate::labs::schedule::System;
use crate::labs::{Picture, Report};
use crate::words::{as_text, clipped, plural, with_commas};

const MOST_LINES_PRINTED: usize = 8;
const MARKED_CALL_MICROSECONDS: u64 = 100;

impl ProgramRun {
    /// Writes the report of this run. `parallel` names the method that threads should be able to call at
    /// once.
    pub fn report(&self, parallel: Option<&str>) -> Report {
        let mut explanation = Explanation {
            report: Report::new(&self.end, &self.schedule(), self.failure()),
            steps: BTreeSet::new(),
            places: Vec::new(),
        };
        match (self.ending, self.end.failure()) {
            (RunEnding::ScheduleEnded, _) => explanation.report.cut_short(&self.end),
            (RunEnding::LimitMet, _) => self.say_limit(&mut explanation.report),
            (RunEnding::StillGoing, _) => self.explain_going_on(&mut explanation),
            (RunEnding::Endless, _) => self.explain_endless(&mut explanation),
            (RunEnding::Over, Some(failure)) => self.explain_failure(failure, &mut explanation),
            (RunEnding::Over, None) if self.end.is_deadlocked() => {
                self.explain_deadlock(&mut explanation)
            }
            (RunEnding::Over, None) => self.explain_success(parallel, &mut explanation),
        }
        if let Some(kind) = self.failure() {
            self.explain_interrupts(&mut explanation);
            self.explain_timing(kind, &mut explanation);
        }
        let Explanation {
            mut report, steps, ..
        } = explanation;
        if self.shows_every_step {
            report.table = columns::table(self, &KeySteps::all(self));
        } else if report.failed || !steps.is_empty() {
            report.table = columns::table(self, &KeySteps::around(self, steps));
        }
        report
    }

    fn say_limit(&self, report: &mut Report) {
        let steps = with_commas(self.steps.len() as u64);
        report.limit = Some(format!("the limit for one run, after {steps} steps"));
        report.say(format!(
            "It was stopped at the limit for one run, after {steps} steps. Nothing had failed so far. \
             If it should have ended by then, look for a loop that never does."
        ));
    }

    fn explain_success(&self, parallel: Option<&str>, explanation: &mut Explanation) {
        let report = &mut explanation.report;
        report.say(match self.end.program().has_check() {
            true => "Nothing failed: every thread finished, and check() passed.",
            false => "Nothing failed: every thread finished.",
        });
        self.say_output(report);
        if let Some(call) =
            parallel.filter(|_| self.steps.iter().any(ThreadStep::makes_marked_call))
        {
            self.say_time(call, report);
        }
        self.say_it_proves_little(explanation);
    }

    fn explain_going_on(&self, explanation: &mut Explanation) {
        explanation.report.say(format!(
            "Nothing failed in {} steps. The program is meant to go on for ever, so the run was stopped there.",
            with_commas(self.steps.len() as u64)
        ));
        self.say_output(&mut explanation.report);
        self.say_it_proves_little(explanation);
    }

    fn say_it_proves_little(&self, explanation: &mut Explanation) {
        let words = "That is one schedule. --all tries every one, and --step lets you choose.";
        explanation.report.say(words);
        if let Some(danger) = self.explain_races(explanation) {
            explanation.report.explain(danger);
        }
    }

    fn say_output(&self, report: &mut Report) {
        let lines: Vec<&str> = self.end.printed().lines().collect();
        let hidden = lines.len().saturating_sub(MOST_LINES_PRINTED);
        if !lines.is_empty() {
            report.say(if hidden > 0 {
                "The last lines that it printed:"
            } else {
                "It printed:"
            });
        }
        for line in &lines[hidden..] {
            report.say(format!("  {}", clipped(&as_text(line), 76)));
        }
    }

    fn say_time(&self, call: &str, report: &mut Report) {
        let cost = |step: &ThreadStep| {
            if step.makes_marked_call() {
                MARKED_CALL_MICROSECONDS
            } else {
                1
            }
        };
        let on_one_core: u64 = self.steps.iter().map(cost).sum();
        let with_a_core_each = time_with_a_core_each(&self.steps, cost);
        report.say(format!(
            "If {call} took {MARKED_CALL_MICROSECONDS} µs and any other step 1 µs, it would take {on_one_core} µs \
             on one core, and {with_a_core_each} µs with a core for each thread: a speed-up of {:.1}.",
            on_one_core as f64 / with_a_core_each as f64
        ));
    }

    fn explain_failure(&self, failure: &ProgramFailure, explanation: &mut Explanation) {
        let report = &mut explanation.report;
        let who = match failure.thread {
            Some(thread) => self.end.thread_name(thread),
            None if self.end.actors() > 0 => "check()",
            None => "A field's initial value",
        };
        let at = failure
            .line
            .map_or(", which is the lab's own".to_owned(), |line| {
                format!(" at line {line}")
            });
        match &failure.cause {
            Cause::Assertion(assertion) => {
                report.say(format!("An assert failed in {who}{at}:"));
                say_assertion(self.narrator(), assertion, report);
                self.explain_lost_writes(&assertion.read, explanation);
                self.explain_wrong_board(explanation);
            }
            Cause::Thrown(_) | Cause::Fault(_) => {
                let class = self.narrator().class_thrown(&failure.cause).unwrap_or_default();
                report.say(format!("{who} threw {class}{at}, and nothing caught it."));
            }
            Cause::Error(what) => report.say(format!("{who} failed{at}: {what}.")),
            Cause::EndlessLoop => report.say(format!(
                "{who} is in an endless loop{at}. The loop touches nothing shared, so no other thread can end it."
            )),
            Cause::Unsupported(what) => {
                report.limit = self.limit_met();
                report.say(format!("The run was stopped, since a lab cannot simulate {}. {who} needs that{at}. `threadlife races` takes any Java.", as_text(what)));
            }
            Cause::LongLoop(limit) | Cause::Limit(limit) => {
                report.limit = self.limit_met();
                report.say(format!("{who} met the limit of {limit}{at}. Look for a loop or a recursion that never ends, or make it smaller."));
            }
        }
        if let Some(line) = failure
            .line
            .filter(|_| !matches!(failure.cause, Cause::Assertion(_)))
        {
            let code = shown_line(self.end.program().line(line).trim());
            explanation.report.say(format!("  {}", clipped(&code, 76)));
        }
        let message = self
            .narrator()
            .message_of(&failure.cause)
            .map(|it| format!("Its message: {it}"));
        for words in message.into_iter().chain(
            self.narrator()
                .more_about_exception(&failure.cause, failure.line),
        ) {
            explanation.report.say(words);
        }
        self.say_output(&mut explanation.report);
        self.explain_spurious_wake(explanation);
        if failure.thread.is_some() && !explanation.report.has_explanation() {
            self.explain_stale_test(explanation);
        }
        self.explain_races(explanation);
        if failure.thread.is_some() && !explanation.steps.is_empty() {
            explanation.steps.insert(self.steps.len() - 1);
        }
    }
}

fn say_assertion(narrator: Narrator, assertion: &FailedAssertion, report: &mut Report) {
    report.say(format!("  assert {}", as_text(&assertion.condition)));
    if let Some(message) = &assertion.message {
        report.say(format!("Its message: {}", clipped(&as_text(message), 400)));
    }
    let mut boards = Vec::new();
    let mut values = Vec::new();
    for (part, value) in &assertion.values {
        let part = clipped(&as_text(part), 40);
        match narrator.show(*value) {
            Shown::Text(text) => values.push(format!("{part} is {text}")),
            Shown::Lines(lines) => values.push(format!("{part} is [{}]", lines.join(", "))),
            Shown::Board(board) => boards.push((part, board)),
        }
    }
    if !values.is_empty() {
        report.say(format!("Here {}.", values.join(", and ")));
    }
    boards.sort_by_key(|(part, _)| part.starts_with("rightBoard"));
    if let [(title, board), (right_title, right)] = &boards[..] {
        let wrong = plural(board.differences(right).count() as u64, "cell");
        report.say(format!("The boards differ in {wrong}."));
        return report.compare(right_title, right.clone(), title, board.clone());
    }
    for (title, board) in boards {
        report.show(title, Picture::Board(board));
    }
}
