//! Failures of liveness: some threads can still move, but others are stuck for good.

use std::collections::BTreeSet;

use super::explanation::Explanation;
use super::run::ProgramRun;
use super::waits::{explain_who_holds_whom_up, list};
use crate::language::{Machine, ThreadStep};
use crate::schedule::{
    Lottery, Scheduler, SearchBudget, SearchResult, Searcher, Status, System, search,
};
use crate::words::plural;

/// Enough steps to come to the loops, and to go round them.
const STEPS_TO_SEE_THE_LOOPS: usize = 2_000;
const STEPS_TO_SEE_A_COUNTER_GROW: usize = 5_000;

/// Returns the threads that are stuck for good, on every schedule that needs no luck. In a program that
/// must end but cannot, every unfinished thread is stuck. The list is empty if no thread is stuck, or if
/// the budget runs out.
pub(super) fn stuck_threads(machine: &Machine, budget: SearchBudget) -> Vec<usize> {
    let mut suspects = Suspects(machine.unfinished_threads());
    match search(&machine.without_luck(), budget, &mut suspects).outcome {
        SearchResult::Endless(_) | SearchResult::NoneExists => suspects.0,
        SearchResult::Found(_) | SearchResult::LimitMet(_) => Vec::new(),
    }
}

/// The threads that have not yet been seen to make progress.
struct Suspects(Vec<usize>);

impl Searcher<Machine> for Suspects {
    fn is_wanted(&mut self, state: &Machine) -> bool {
        if state.goes_on_for_ever() {
            self.0.retain(|&thread| !state.is_at_rest(thread));
        }
        self.0.is_empty() || state.status() != Status::Unfinished
    }

    fn see_steps(&mut self, _state: &Machine, steps: Vec<ThreadStep>) {
        let turns: Vec<usize> = steps.iter().flat_map(Machine::turns_finished).collect();
        self.0.retain(|thread| !turns.contains(thread));
    }
}

/// Returns a sentence that says no thread can get stuck, or that names the counter which kept the search
/// from finishing.
pub(super) fn remark_on_going_on(start: &Machine, is_complete: bool) -> Option<String> {
    if is_complete {
        let words = "The program is meant to go on for ever, and no thread can get stuck for good.";
        return Some(words.to_owned());
    }
    let earlier = after_some_steps(start, STEPS_TO_SEE_THE_LOOPS).system;
    let later = after_some_steps(&earlier, STEPS_TO_SEE_A_COUNTER_GROW).system;
    let counter = later.counter_grown_since(&earlier)?;
    Some(format!(
        "The number in {counter} keeps growing, so there are always new states. For a complete search, \
         delete that counter or let it wrap round, as in `n = (n + 1) % 3`."
    ))
}

fn after_some_steps(machine: &Machine, steps: usize) -> Scheduler<Machine> {
    let mut run = Scheduler::new(machine.without_luck(), Lottery::new(0));
    while run.history.len() < steps && run.step().is_some() {}
    run
}

impl ProgramRun {
    pub(super) fn explain_endless(&self, explanation: &mut Explanation) {
        let later = after_some_steps(&self.end, STEPS_TO_SEE_THE_LOOPS);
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
        list(&stuck, report, describe);
        report.explain(match stuck.iter().all(|&it| machine.is_blocked(it)) {
            true => "This is a failure of liveness: no thread will ever end that wait.",
            false => {
                "This is a failure of liveness: no schedule lets these threads leave their loops."
            }
        });
        explain_who_holds_whom_up(machine, &stuck, report);
        self.explain_spurious_wake(explanation);
    }
}
