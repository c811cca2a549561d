//! A running program as one value, which moves on by one thread's step at a time.
//!
//! Between steps, a thread always rests just before an action that other threads could notice. `waiting`
//! decides whether the thread can go on, `turn` decides how far its step goes, and `instructions`
//! carries the step out. The machine only records what happens, and `words` puts that into English.

mod board_reads;
mod ending;
mod exceptions;
mod failure;
mod formats;
mod garbage;
mod guards;
mod heap;
mod instructions;
mod interrupts;
mod life;
mod locks;
mod long_limits;
mod natives;
mod objects;
mod part;
mod pause;
mod printing;
mod private_loops;
mod start;
mod step;
mod stretches;
mod synchronising;
mod system;
mod texts;
mod thread;
mod touches;
mod turn;
mod updates;
mod waiting;
mod wakes;

use std::hash::Hash;
use std::rc::Rc;

pub(crate) use self::board_reads::CountedArrays;
pub(super) use self::failure::Fault;
pub(crate) use self::failure::{Cause, FailedAssertion, ProgramFailure};
pub(super) use self::heap::Heap;
use self::locks::Hold;
pub(super) use self::locks::Lock;
pub(crate) use self::long_limits::CallSite;
use self::part::SharedPart;
pub(crate) use self::step::{Access, StepEvent, ThreadStep};
pub(super) use self::texts::text_in;
pub(super) use self::thread::{Thread, ThreadState};
use self::turn::ThreadTurn;
pub(super) use self::waiting::Obstacle;
use super::class::Known;
use super::program::Program;
use super::value::{ClassId, Value};
use super::{LabGame, SpuriousWakes};

#[derive(Clone)]
pub(crate) struct Machine {
    program: Rc<Program>,
    game: Rc<LabGame>,
    spurious_wakes: SpuriousWakes,
    /// If this is `false`, a thread cannot wake spuriously or skip a queue. Such a step needs luck.
    pub(super) has_luck: bool,
    /// If this is `true`, the output so far is part of the state, so that a search can list the outputs.
    keeps_output: bool,
    /// A long time limit at one of these calls can pass whenever its thread waits. See `long_limits`.
    pub needed_limits: Rc<[CallSite]>,
    /// `true` if the other threads can keep going for as long as `main` pauses. See `pause`.
    pub can_go_on_during_the_pause: bool,
    /// `None` unless reads of the board are being counted.
    counted_arrays: Option<CountedArrays>,
    pub(super) heap: Heap,
    threads: Vec<SharedPart<Thread>>,
    names: Rc<Vec<Rc<str>>>,
    /// The locks that are held, in the order of their threads.
    holds: Vec<Hold>,
    printed: SharedPart<String>,
    failure: Option<Rc<ProgramFailure>>,
    /// `true` once a thread has called `System.exit`.
    has_exited: bool,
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

    pub fn keeps_output(&self) -> bool {
        self.keeps_output
    }

    pub(super) fn thread(&self, number: usize) -> &Thread {
        &self.threads[number]
    }

    /// Returns the thread's place in the code, with its local variables.
    pub fn own_state(&self, thread: usize) -> impl Hash {
        &self.threads[thread]
    }

    pub fn thread_name(&self, thread: usize) -> &str {
        &self.names[thread]
    }

    /// Returns the failure that stopped the program, if any. A deadlock does not count: see
    /// `is_deadlocked`.
    pub fn failure(&self) -> Option<&ProgramFailure> {
        self.failure.as_deref()
    }

    pub fn has_finished(&self, thread: usize) -> bool {
        matches!(self.threads[thread].state, ThreadState::Finished)
    }

    pub fn unfinished_threads(&self) -> Vec<usize> {
        let threads = 0..self.threads.len();
        threads.filter(|&it| !self.has_finished(it)).collect()
    }

    pub fn all_have_finished(&self) -> bool {
        (0..self.threads.len()).all(|thread| self.has_finished(thread))
    }

    /// Returns a copy in which no thread wakes spuriously, and no thread skips a queue.
    pub fn without_luck(&self) -> Machine {
        let has_luck = false;
        Machine {
            has_luck,
            ..self.clone()
        }
    }

    /// Returns a copy whose search can list the outputs.
    pub fn keeping_output(&self) -> Machine {
        let keeps_output = true;
        Machine {
            keeps_output,
            ..self.clone()
        }
    }

    /// Makes each later step record the number of board cells that the step read.
    pub fn count_board_reads(&mut self, arrays: CountedArrays) {
        self.counted_arrays = Some(arrays);
    }

    /// Returns `true` if the thread's last step made the call that `parallel` names. Such a thread
    /// counts as still being at that call.
    pub fn has_just_made_marked_call(&self, thread: usize) -> bool {
        self.threads[thread].has_just_made_marked_call
    }

    /// Returns `true` if the thread's next step reads or writes plain memory, or prints.
    pub fn is_before_a_plain_step(&self, thread: usize) -> bool {
        let thread = &self.threads[thread];
        matches!(thread.state, ThreadState::Running)
            && !self.program.code[thread.frame.next].synchronises()
    }

    /// Returns the class of any value but null.
    pub(super) fn class_of(&self, value: Value) -> Option<ClassId> {
        let known = match value {
            Value::Text(_) => Known::String,
            Value::Class(_) => Known::Class,
            Value::Object(_) => return Some(self.heap.header(value)?.class),
            _ => Known::box_of(value.primitive()?),
        };
        Some(self.program.known(known))
    }

    pub(super) fn is_a(&self, value: Value, class: Known) -> bool {
        let ancestor = self.program.known(class);
        self.class_of(value)
            .is_some_and(|it| self.program.is_subclass(it, ancestor))
    }

    /// Returns the number of the thread that a `Thread` object stands for, once the thread has started.
    pub(super) fn number_of_thread(&self, object: Value) -> Option<usize> {
        usize::try_from(self.heap.contents(object).first()?.number()?).ok()
    }

    /// Returns `true` if every thread has ended and the lab's goal is true.
    pub fn meets_goal(&self) -> bool {
        let Some(goal) = self
            .program
            .entries
            .goal
            .filter(|_| self.all_have_finished())
        else {
            return false;
        };
        self.clone().run_alone(goal).is_some_and(Value::is_true)
    }

    /// Runs a method that belongs to no thread: the setting up, `check`, or the goal.
    fn run_alone(&mut self, method: usize) -> Option<Value> {
        let program = self.program.clone();
        ThreadTurn::alone(self, &program, method).run_to_the_end()
    }
}
