//! A running program as one value, which moves on by one thread's step at a time.
//!
//! Between steps, a thread always rests just before an action that other threads could notice. `turn`
//! decides how far a step goes from there, and `instructions`, `locks`, `classes` and `life` carry out
//! the step.

mod board_reads;
mod classes;
mod counters;
mod failure;
mod heap;
mod instructions;
mod life;
mod locks;
mod naming;
mod part;
mod printing;
mod private_loops;
mod semaphores;
mod start;
mod step;
mod step_words;
mod thread;
mod thread_words;
mod turn;
mod updates;
mod waiting;

use std::hash::{Hash, Hasher};
use std::rc::Rc;

pub(crate) use self::board_reads::CountedArrays;
pub(crate) use self::failure::{Cause, FailedAssertion, ProgramFailure};
use self::heap::Heap;
pub(super) use self::heap::THIS;
use self::locks::Hold;
pub(crate) use self::naming::Shown;
use self::part::SharedPart;
pub(crate) use self::step::{Access, StepEvent, ThreadStep};
use self::thread::{Thread, ThreadState};
use self::turn::ThreadTurn;
use self::waiting::Obstacle;
use super::code::{Program, Value};
use super::{LabGame, SpuriousWakes, limits};
use crate::labs::schedule::{Status, System};

#[derive(Clone)]
pub(crate) struct Machine {
    program: Rc<Program>,
    game: Rc<LabGame>,
    spurious_wakes: SpuriousWakes,
    /// If this is `false`, a step that needs luck cannot be taken.
    has_luck: bool,
    /// `None` unless reads of the board are being counted.
    counted_arrays: Option<CountedArrays>,
    heap: Heap,
    threads: Vec<SharedPart<Thread>>,
    names: Rc<Vec<Rc<str>>>,
    /// The locks that are held, in the order of their threads.
    holds: Vec<Hold>,
    printed: SharedPart<String>,
    failure: Option<Rc<ProgramFailure>>,
}

impl Machine {
    pub fn program(&self) -> &Program {
        &self.program
    }

    pub fn game(&self) -> &LabGame {
        &self.game
    }

    pub fn printed(&self) -> &str {
        &self.printed
    }

    /// Returns the failure that stopped the program, if any. A deadlock does not count: see
    /// `is_deadlocked`.
    pub fn failure(&self) -> Option<&ProgramFailure> {
        self.failure.as_deref()
    }

    pub(super) fn has_place(&self, place: usize) -> bool {
        place < self.heap.len()
    }

    pub fn has_finished(&self, thread: usize) -> bool {
        self.threads[thread].state == ThreadState::Finished
    }

    pub fn unfinished_threads(&self) -> Vec<usize> {
        let threads = 0..self.actors();
        threads.filter(|&it| !self.has_finished(it)).collect()
    }

    fn all_have_finished(&self) -> bool {
        (0..self.actors()).all(|thread| self.has_finished(thread))
    }

    /// Returns a copy in which no thread wakes spuriously, and no thread skips a semaphore's queue.
    pub fn without_luck(&self) -> Machine {
        let has_luck = false;
        Machine {
            has_luck,
            ..self.clone()
        }
    }

    /// Returns `true` if every unfinished thread is blocked. A program must not rely on luck, so a step
    /// that needs luck does not end a deadlock.
    pub fn is_deadlocked(&self) -> bool {
        let all_are_blocked = (0..self.actors()).all(|thread| self.is_blocked(thread));
        all_are_blocked && self.failure.is_none() && !self.all_have_finished()
    }

    /// Returns `true` if the thread's last step made the call that `parallel` names. Such a thread
    /// counts as still being at that call.
    pub fn has_just_made_marked_call(&self, thread: usize) -> bool {
        self.threads[thread].has_just_made_marked_call
    }

    /// Returns `true` if the thread's next step reads or writes plain memory, or prints.
    pub fn is_before_a_plain_step(&self, thread: usize) -> bool {
        let thread = &self.threads[thread];
        thread.state == ThreadState::Running && !self.program.synchronises_at(thread.frame.next)
    }

    /// Returns `true` if every thread has ended and the lab's goal is true.
    pub fn meets_goal(&self) -> bool {
        let Some(goal) = self.program.goal.filter(|_| self.all_have_finished()) else {
            return false;
        };
        self.clone().run_alone(goal).is_some_and(Value::is_true)
    }

    /// Runs code that belongs to no thread: the fields' initial values, `check`, or the goal.
    fn run_alone(&mut self, entry: usize) -> Option<Value> {
        let program = self.program.clone();
        ThreadTurn::alone(self, &program, entry).run_to_the_end()
    }

    fn check_if_ended(&mut self) {
        if let Some(check) = self.program.check
            && self.failure.is_none()
            && self.all_have_finished()
        {
            self.run_alone(self.program.methods[check].entry);
        }
    }
}

impl System for Machine {
    type Step = ThreadStep;

    fn actors(&self) -> usize {
        self.threads.len()
    }

    fn can_step(&self, thread: usize) -> bool {
        match self.obstacle(thread) {
            None => true,
            Some(Obstacle::Queue { .. }) => self.has_luck,
            Some(_) => self.can_wake_spuriously(thread),
        }
    }

    fn needs_luck(&self, thread: usize) -> bool {
        self.is_blocked(thread)
    }

    fn step(&mut self, thread: usize) -> ThreadStep {
        let program = self.program.clone();
        // A search collects garbage at every step. A single run waits until memory fills up, since
        // collection moves the addresses that explanations follow.
        let size = self.heap.len();
        let is_filling_up = size > limits::MEMORY / 2;
        if is_filling_up {
            self.collect_garbage();
        }
        let mut step = ThreadTurn::of(self, &program, thread).take_step();
        if is_filling_up {
            step.follows_a_collection = true;
            step.work += size;
        }
        self.note_who_may_be_queued();
        if self.has_finished(thread) {
            self.check_if_ended();
        }
        step
    }

    fn status(&self) -> Status {
        if self.failure.is_some() || self.is_deadlocked() {
            Status::Failed
        } else if self.all_have_finished() {
            Status::Finished
        } else {
            Status::Unfinished
        }
    }

    fn goes_on_for_ever(&self) -> bool {
        self.program.goes_on_for_ever
    }

    fn is_at_rest(&self, thread: usize) -> bool {
        self.has_finished(thread) || self.only_joins(thread)
    }

    fn turns_finished(step: &ThreadStep) -> Vec<usize> {
        let thread_of = |event: &StepEvent| match *event {
            StepEvent::FinishedTurn(thread) => Some(thread),
            _ => None,
        };
        step.events.iter().filter_map(thread_of).collect()
    }

    /// A program that is meant to go on for ever is not at fault if it meets one of our limits.
    fn has_outgrown_a_limit(&self) -> bool {
        let cause = self.failure().map(|failure| &failure.cause);
        self.goes_on_for_ever() && matches!(cause, Some(Cause::Limit(_)))
    }

    fn bytes(&self) -> usize {
        // A state shares most of its threads with other states, so count only two threads.
        let largest = self.threads.iter().map(|thread| thread.bytes()).max();
        let threads = size_of_val(&self.threads[..]) + 2 * largest.unwrap_or(0);
        size_of::<Machine>() + self.heap.bytes() + threads + self.printed.len()
    }

    fn nanoseconds(step: &ThreadStep) -> usize {
        5 * step.work
    }

    fn tidy(&mut self) {
        self.collect_garbage();
        if !self.program.has_outputs() && !self.printed.is_empty() {
            self.printed = SharedPart::default();
        }
    }
}

impl Hash for Machine {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.heap, &self.threads, &self.holds).hash(hasher);
        (&self.printed, self.failure.is_some()).hash(hasher);
    }
}
