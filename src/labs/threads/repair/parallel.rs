//! Telling whether a repair still lets its threads work at once.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::boards::RepairBoard;
use super::chains::Yardsticks;
use super::judgement::Parallelism;
use crate::labs::language::{Machine, MarkedCall, Narrator, Program, SpuriousWakes, ThreadStep};
use crate::labs::schedule::{
    InStretches, Reach, SearchBudget, SearchResult, Searcher, Stretch, System, search,
};
use crate::labs::threads::races::variable_of;
use crate::labs::threads::run::ProgramRun;
use crate::labs::{DefaultBoard, Experiment};

/// The lab's own board, a wider board and a taller board.
const BOARDS_FOR_AN_OVERLAP: usize = 3;

/// The way to judge a lab's `parallel` setting, which depends on the work that the named call does.
pub(super) enum ParallelTest {
    /// The call only reads the board, so the repair's reads must not all lie in one chain.
    Chains(Yardsticks),
    /// The call changes these variables, so two threads must be able to write to them at once.
    Writes(BTreeSet<String>),
    /// Two threads must be able to make the call with this name at once.
    Calls(String),
}

/// The program that shows what a repair should achieve.
pub(super) struct Reference {
    pub program: Rc<Program>,
    /// `false` if the lab has no fix, so that `program` is the broken lab itself.
    pub is_a_fix: bool,
}

impl ParallelTest {
    /// Chooses `Chains` or `Writes` if that test suits the call, and the lab's fix passes it. Otherwise
    /// chooses `Calls`.
    pub fn choose(
        call: &str,
        reference: &Reference,
        own: DefaultBoard,
        boards: &[RepairBoard],
        budget: SearchBudget,
    ) -> ParallelTest {
        let program = &reference.program;
        let of_the_work = match program.marked_call {
            Some(MarkedCall::OnlyReadsBoards) => {
                Yardsticks::of(program, own).map(ParallelTest::Chains)
            }
            Some(MarkedCall::ChangesArrays) => {
                variables_changed_by_marked_calls(program, &own.experiment())
                    .map(ParallelTest::Writes)
            }
            _ => None,
        };
        let suits_the_lab = |test: &ParallelTest| {
            !reference.is_a_fix
                || matches!(
                    test.judge(program, boards, budget),
                    Parallelism::Parallel(_)
                )
        };
        of_the_work
            .filter(suits_the_lab)
            .unwrap_or(ParallelTest::Calls(call.to_owned()))
    }

    /// Returns the name of the call that the compiler must mark in a repair.
    pub fn call_to_mark(&self) -> Option<&str> {
        match self {
            ParallelTest::Calls(call) => Some(call),
            _ => None,
        }
    }

    pub fn judge(
        &self,
        program: &Rc<Program>,
        boards: &[RepairBoard],
        budget: SearchBudget,
    ) -> Parallelism {
        let (action, variables) = match self {
            ParallelTest::Chains(yardsticks) => return yardsticks.judge(program),
            ParallelTest::Calls(call) => (format!("call {call}"), None),
            ParallelTest::Writes(variables) => {
                let names = Vec::from_iter(variables.iter().cloned());
                (format!("change {}", names.join(" or ")), Some(variables))
            }
        };
        let mut found = Parallelism::Serial(format!("no two threads can ever {action} at once"));
        for board in boards.iter().take(BOARDS_FOR_AN_OVERLAP) {
            let mut overlap = OverlapFinder {
                variables,
                is_found: false,
            };
            let start = InStretches {
                system: board.experiment.machine(program, SpuriousWakes::NONE),
                reach: Reach::PlainSteps,
            };
            let outcome = search(&start, budget, &mut overlap).outcome;
            if overlap.is_found {
                return Parallelism::Parallel(format!("two threads can {action} at once"));
            }
            if let SearchResult::LimitMet(_) = outcome {
                found = Parallelism::Unknown(format!(
                    "the search met its limit before it saw two threads {action} at once"
                ));
            }
        }
        found
    }
}

fn variables_changed_by_marked_calls(
    program: &Rc<Program>,
    experiment: &Experiment,
) -> Option<BTreeSet<String>> {
    const SEEDS: u64 = 5;
    let mut variables = BTreeSet::new();
    for seed in 0..SEEDS {
        let run = ProgramRun::by_lot(experiment.machine(program, SpuriousWakes::NONE), seed);
        let marked = run.steps.iter().filter(|step| step.makes_marked_call());
        let places: BTreeSet<usize> = marked.flat_map(places_written).collect();
        variables.extend(
            places
                .into_iter()
                .map(|it| variable_of(&run.narrator().name_of_place(it))),
        );
    }
    (!variables.is_empty()).then_some(variables)
}

fn places_written(step: &ThreadStep) -> impl Iterator<Item = usize> {
    let writes = step.accesses().filter(|access| access.is_write);
    writes.map(|write| write.places.start)
}

/// Looks for a state in which two threads are doing the lab's parallel work at once.
struct OverlapFinder<'a> {
    /// The variables that two threads must be able to write at once. With `None`, we look for two
    /// threads at the marked call.
    variables: Option<&'a BTreeSet<String>>,
    is_found: bool,
}

impl OverlapFinder<'_> {
    fn does_the_work(&self, before: &InStretches<Machine>, stretch: &[ThreadStep]) -> bool {
        let Some(variables) = self.variables else {
            return stretch.iter().any(ThreadStep::makes_marked_call);
        };
        if stretch.iter().flat_map(places_written).next().is_none() {
            return false;
        }
        // A write that changes nothing, such as clearing a tally that is still 0, is not the work.
        let after = before.after(&[stretch[0].thread]);
        let has_changed = |name: &String| {
            Narrator::of(&before.system).all_in_field(name)
                != Narrator::of(&after.system).all_in_field(name)
        };
        variables.iter().any(has_changed)
    }
}

impl Searcher<InStretches<Machine>> for OverlapFinder<'_> {
    fn is_wanted(&mut self, _state: &InStretches<Machine>) -> bool {
        self.is_found
    }

    fn see_steps(&mut self, state: &InStretches<Machine>, stretches: Vec<Stretch<ThreadStep>>) {
        let machine = &state.system;
        let mut at_work = BTreeSet::new();
        if self.variables.is_none() {
            at_work
                .extend((0..machine.actors()).filter(|&it| machine.has_just_made_marked_call(it)));
        }
        for stretch in &stretches {
            let thread = stretch.actor;
            // Two threads may both be about to take the same lock, and only one thread will get the
            // lock.
            if machine.is_before_a_plain_step(thread) && self.does_the_work(state, &stretch.steps) {
                at_work.insert(thread);
            }
        }
        self.is_found |= at_work.len() > 1;
    }
}
