//! Failures of liveness: some threads can still move, but others are stuck for good.

use std::collections::BTreeSet;

use super::explanation::Explanation;
use super::interrupts::ignored_interrupt;
use super::run::ProgramRun;
use super::waits::{explain_who_holds_whom_up, list};
use crate::labs::findings::SearchFindings;
use crate::labs::language::{Cause, Machine, Narrator, ProgramFailure};
use crate::labs::schedule::{Lottery, Scheduler, System};
use crate::words::{as_text, plural};

/// Enough steps for the threads to reach their loops, and to go round those loops.
const STEPS_TO_SEE_THE_LOOPS: usize = 2_000;
const MOST_LINES_LISTED: usize = 6;

/// Returns a sentence that says no thread can get stuck, or that says what kept the search from finishing.
pub(super) fn remark_on_search(
    start: &Machine,
    furthest: Option<&[usize]>,
    findings: &SearchFindings,
) -> Option<String> {
    let last = furthest.map(|schedule| start.after(schedule));
    if let Some(ProgramFailure {
        cause: Cause::Unsupported(what),
        line,
        ..
    }) = last.as_ref().and_then(Machine::failure)
    {
        let at = line
            .map(|line| format!(", at line {line}"))
            .unwrap_or_default();
        return Some(format!(
            "A lab cannot simulate {}{at}. `threadlife races` takes any Java.",
            as_text(what)
        ));
    }
    match furthest {
        Some(furthest) if start.goes_on_for_ever() => Some(why_there_are_always_new_states(start, furthest)),
        Some(furthest) if start.program().runs_for_a_while => growing_counter(start, furthest).map(|counter| {
            format!(
                "The number in {counter} keeps growing. The search ignores how long a sleep lasts, so a loop can repeat any \
                 number of times before main stops it. For a complete search, let the counter wrap round, as in `n = (n + 1) % 3`."
            )
        }),
        None if findings.may_never_end => Some(format!(
            "{} The lab assumes that it is meant to go on for ever. No thread gets stuck: each can always end, or go \
             round its loop again. A turn that gets nothing done counts too, so write a retry as an inner loop.",
            match findings.can_end {
                true => "On some schedules, the program never ends.",
                false => "The program never ends.",
            }
        )),
        _ => None,
    }
}

fn why_there_are_always_new_states(start: &Machine, furthest: &[usize]) -> String {
    let problem = match growing_counter(start, furthest) {
        Some(counter) => {
            format!("The number in {counter} keeps growing, so there may always be new states.")
        }
        None => "There may be too many threads, or a number that grows for ever.".to_owned(),
    };
    problem
        + " For a complete search, let each counter wrap round, as in `n = (n + 1) % 3`, or give the loops an end."
}

/// Returns the name of a number that grows along `schedule`.
fn growing_counter(start: &Machine, schedule: &[usize]) -> Option<String> {
    // `main` may stop the counting thread partway through, so also check the first half of the schedule.
    [schedule.len(), schedule.len() / 2]
        .into_iter()
        .find_map(|length| {
            let (first_half, second_half) = schedule[..length].split_at(length / 2);
            let earlier = start.after(first_half);
            Narrator::of(&earlier.after(second_half)).counter_grown_since(Narrator::of(&earlier))
        })
}

impl ProgramRun {
    pub(super) fn explain_endless(&self, explanation: &mut Explanation) {
        let mut later = Scheduler::new(self.end.without_luck(), Lottery::new(0));
        while later.history.len() < STEPS_TO_SEE_THE_LOOPS && later.step().is_some() {}
        let in_the_loops = &later.history[later.history.len() / 2..];
        let machine = &later.system;
        let describe = |thread| {
            let own = in_the_loops
                .iter()
                .filter(|entry| entry.step.thread == thread);
            let lines: BTreeSet<usize> = own
                .map(|entry| entry.step.line)
                .filter(|&line| line > 0)
                .collect();
            let name = machine.thread_name(thread);
            let mut numbers: Vec<String> = lines.iter().map(usize::to_string).collect();
            if numbers.len() > MOST_LINES_LISTED {
                numbers.splice(MOST_LINES_LISTED.., ["…".to_owned()]);
            }
            match &numbers[..] {
                [] => Narrator::of(machine).place_and_situation(thread),
                [line] => format!("{name} goes round and round at line {line}"),
                _ => format!(
                    "{name} goes round and round at lines {}",
                    numbers.join(", ")
                ),
            }
        };
        let report = &mut explanation.report;
        let steps = plural(self.steps.len() as u64, "step");
        let is_asked_to_stop = |&thread: &usize| machine.is_asked_to_stop(thread);
        let stuck = if machine.goes_on_for_ever() && self.stuck.iter().any(is_asked_to_stop) {
            report.say(format!(
                "After {steps}, main has sent an interrupt, but {} can never end:",
                plural(self.stuck.len() as u64, "thread")
            ));
            self.stuck.clone()
        } else if machine.goes_on_for_ever() {
            report.say(format!(
                "After {steps}, the program can go on, but {} can neither end nor ever finish another turn of a loop:",
                plural(self.stuck.len() as u64, "thread")
            ));
            self.stuck.clone()
        } else {
            report.say(format!(
                "It can never end. After {steps}, threads can still move, but no schedule lets them all finish."
            ));
            machine.unfinished_threads()
        };
        for entry in list(&stuck, describe) {
            report.say(entry);
        }
        report.explain(match stuck.iter().all(|&it| machine.is_blocked(it)) {
            true => "This is a failure of liveness: no thread will ever end that wait.",
            false => {
                "This is a failure of liveness: no schedule lets these threads leave their loops."
            }
        });
        if let Some(hint) = self.hint_on_going_on(machine, &stuck) {
            report.explain(hint);
        }
        if let Some(line) = machine.line_of_a_long_limit() {
            report.explain(format!(
                "In a real run, the time limit at line {line} would pass in the end, and the program might then stop. A lab \
                 lets a long limit pass only when no other thread can move."
            ));
        }
        let later_steps = later.history.iter().map(|entry| &entry.step);
        if let Some(hint) = ignored_interrupt(machine, &stuck, self.steps.iter().chain(later_steps))
        {
            report.explain(hint);
        }
        explain_who_holds_whom_up(machine, &stuck, report);
        self.explain_spurious_wake(explanation);
    }

    /// Returns a hint for a student who may have meant the program to go on for ever.
    fn hint_on_going_on(&self, later: &Machine, stuck: &[usize]) -> Option<&'static str> {
        let program = later.program();
        if program.is_a_repair() || program.has_check() {
            None
        } else if stuck.iter().any(|&it| later.is_asked_to_stop(it)) {
            Some(
                "The lab expects a thread to end once main has interrupted it, even if its loop is `while (true)`.",
            )
        } else if program.goes_on_for_ever() {
            (stuck == [0] && later.is_blocked(0)).then_some(
                "If main waits only to keep the program alive, let it `join` one of the other threads instead.",
            )
        } else if !self.steps.is_empty() || program.uses_interrupts() {
            None
        } else if program.runs_for_a_while {
            Some(
                "This program never interrupts a thread. `join` only waits, and `shutdown` lets running tasks go on.",
            )
        } else {
            Some(
                "If a loop is meant to go on for ever, write it as `while (true)`, with no `break` or `return`.",
            )
        }
    }
}
