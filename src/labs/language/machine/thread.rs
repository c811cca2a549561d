//! One thread's own part of the machine.

use super::locks::Waiting;
use crate::labs::language::SpuriousWakes;
use crate::labs::language::code::Value;

#[derive(Clone, PartialEq, Hash)]
pub(super) struct Thread {
    pub state: ThreadState,
    pub frame: CallFrame,
    /// The frames of the callers, which say where to continue after each return.
    pub callers: Vec<CallFrame>,
    /// The locals of all the calls, and the operands that the thread is working on.
    pub stack: Vec<Value>,
    pub spurious_wakes_left: SpuriousWakes,
    /// `true` if the semaphore has had too few permits at some moment since this thread reached its
    /// `acquire`.
    pub may_be_queued: bool,
    /// Cleared by the thread's next step, or when the thread is joined.
    pub has_just_made_marked_call: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Hash)]
pub(super) struct CallFrame {
    /// The instruction to run next.
    pub next: usize,
    /// The index in the stack at which this call's locals begin.
    pub base: usize,
}

/// A thread that cannot yet take a lock, a permit or an item is `Running`: it has not begun that step.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) enum ThreadState {
    Running,
    Waiting(Waiting),
    AtBarrier(Value),
    Finished,
    Failed,
}

impl Thread {
    pub fn new(entry: usize, locals: Vec<Value>, spurious_wakes: SpuriousWakes) -> Thread {
        Thread {
            state: ThreadState::Running,
            frame: CallFrame {
                next: entry,
                base: 0,
            },
            callers: Vec::new(),
            stack: locals,
            spurious_wakes_left: spurious_wakes,
            may_be_queued: false,
            has_just_made_marked_call: false,
        }
    }

    pub fn push(&mut self, value: Value) {
        self.stack.push(value);
    }

    pub fn pop(&mut self) -> Value {
        self.stack
            .pop()
            .expect("the compiler pushes before it pops")
    }

    /// Returns the value that lies `depth` places below the top of the stack.
    pub fn peek(&self, depth: usize) -> Value {
        self.stack[self.stack.len() - 1 - depth]
    }

    /// Ends the thread and clears its data, so that more states of a search are equal.
    pub fn finish(&mut self) {
        self.state = ThreadState::Finished;
        self.frame = CallFrame::default();
        self.stack.clear();
        self.spurious_wakes_left = SpuriousWakes::NONE;
    }

    /// Calls `change` on each value that the thread holds.
    pub fn change_values(&mut self, mut change: impl FnMut(&mut Value)) {
        self.stack.iter_mut().for_each(&mut change);
        match &mut self.state {
            ThreadState::Waiting(waiting) => {
                change(&mut waiting.on);
                change(&mut waiting.lock.object);
            }
            ThreadState::AtBarrier(barrier) => change(barrier),
            ThreadState::Running | ThreadState::Finished | ThreadState::Failed => {}
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Thread>() + size_of_val(&self.stack[..]) + size_of_val(&self.callers[..])
    }
}
