//! Failures of liveness: some threads can still move, but others are stuck for good.

use std::collections::BTreeSet;

use super::explanation::Explanation;
use super::interrupts::ignored_interrupt;
use super::run::ProgramRun;
use super::waits::{explain_who_holds_whom_up, list};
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
    can_end: bool,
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
        _ if !start.goes_on_for_ever() => None,
        Some(furthest) => Some(why_there_are_always_new_states(start, furthest)),
        None if can_end => None,
        None => Some(
            "The program is meant to go on for ever, and every thread can always end or finish \
             another turn of its loop. A turn that gets nothing done counts too, so write a retry \
             as an inner loop."
                .to_owned(),
        ),
    }
}

fn why_there_are_always_new_states(start: &Machine, furthest: &[usize]) -> String {
    let (first_half, second_half) = furthest.split_at(furthest.len() / 2);
    let earlier = start.after(first_half);
    let problem = match Narrator::of(&earlier.after(second_half))
        .counter_grown_since(Narrator::of(&earlier))
    {
        Some(counter) => {
            format!("The number in {counter} keeps growing, so there may always be new states.")
        }
        None => "There may be too many threads, or a number that grows for ever.".to_owned(),
    };
    problem
        + " For a complete search, let each counter wrap round, as in `n = (n + 1) % 3`, or give the loops an end."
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
        let stuck = if machine.goes_on_for_ever() {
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
        if self.steps.is_empty()
            && !machine.goes_on_for_ever()
            && !machine.program().is_a_repair()
            && !machine.program().has_check()
            && !machine.program().uses_interrupts()
        {
            report.explain("If a loop is meant to go on for ever, write it as `while (true)`, with no `break` or `return`.");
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
}
