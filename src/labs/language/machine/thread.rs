//! One thread's own part of the machine.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::FixedState;

use super::wakes::Waiting;
use crate::labs::language::code::{Instruction, LIBRARY_LINE};
use crate::labs::language::primitives::{Operation, Patience};
use crate::labs::language::program::Program;
use crate::labs::language::value::Value;
use crate::labs::language::{SpuriousWakes, limits};

#[derive(Clone, PartialEq, Hash)]
pub(crate) struct Thread {
    pub state: ThreadState,
    pub frame: CallFrame,
    /// The frames of the callers, which say where to continue after each return.
    pub callers: Vec<CallFrame>,
    /// The locals of all the calls, and the operands that the thread is working on.
    pub stack: Vec<Value>,
    /// The thread's own `Thread`, or null if the program has no use for that object.
    pub object: Value,
    pub spurious_wakes_left: SpuriousWakes,
    pub is_daemon: bool,
    pub is_interrupted: bool,
    /// `true` if the interrupt came after the thread had reached the call that is its next step.
    pub was_interrupted_in_a_call: bool,
    /// `true` if `main` has interrupted the thread to stop it. Going round a loop is then no progress.
    pub is_asked_to_stop: bool,
    /// `true` if the thread has had to wait at some moment since it reached its `waitInLine`.
    pub may_be_in_line: bool,
    /// Cleared by the thread's next step, or when the thread is joined.
    pub has_just_made_marked_call: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Hash)]
pub(crate) struct CallFrame {
    /// The instruction to run next.
    pub next: usize,
    /// The index in the stack at which this call's locals begin.
    pub base: usize,
}

/// A thread that cannot yet take a lock, a permit or an item is `Running`: it has not begun that step.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(crate) enum ThreadState {
    Running,
    Waiting(Waiting),
    /// The thread waits at a barrier.
    Parked {
        at: Value,
        patience: Patience,
    },
    Finished,
    Failed,
}

impl Thread {
    pub(super) fn new(entry: usize, locals: Vec<Value>, spurious_wakes: SpuriousWakes) -> Thread {
        Thread {
            state: ThreadState::Running,
            frame: CallFrame {
                next: entry,
                base: 0,
            },
            callers: Vec::new(),
            stack: locals,
            object: Value::Null,
            spurious_wakes_left: spurious_wakes,
            is_daemon: false,
            is_interrupted: false,
            was_interrupted_in_a_call: false,
            is_asked_to_stop: false,
            may_be_in_line: false,
            has_just_made_marked_call: false,
        }
    }

    pub(super) fn push(&mut self, value: Value) {
        self.stack.push(value);
    }

    pub(super) fn pop(&mut self) -> Value {
        self.stack
            .pop()
            .expect("the compiler pushes before it pops")
    }

    /// Pops several values, and returns them in the order in which they were pushed.
    pub(super) fn pop_several<const COUNT: usize>(&mut self) -> [Value; COUNT] {
        let first = self.stack.len() - COUNT;
        let values = std::array::from_fn(|place| self.stack[first + place]);
        self.stack.truncate(first);
        values
    }

    /// Returns the value that lies `depth` places below the top of the stack.
    pub(super) fn peek(&self, depth: usize) -> Value {
        self.stack[self.stack.len() - 1 - depth]
    }

    /// Ends the thread and clears its data, so that more states of a search are equal.
    pub(super) fn finish(&mut self) {
        *self = Thread {
            state: ThreadState::Finished,
            is_interrupted: self.is_interrupted,
            has_just_made_marked_call: self.has_just_made_marked_call,
            ..Thread::new(0, Vec::new(), SpuriousWakes::NONE)
        };
    }

    /// Returns the frames of all the calls, the innermost first.
    pub fn frames(&self) -> impl Iterator<Item = &CallFrame> {
        [&self.frame].into_iter().chain(self.callers.iter().rev())
    }

    /// Returns the instruction that the thread is at, and then each call that the thread is inside.
    pub fn positions(&self) -> impl Iterator<Item = usize> {
        let has_begun_it = !matches!(self.state, ThreadState::Running);
        let own = self.frame.next.saturating_sub(has_begun_it.into());
        let callers = self.callers.iter().rev().map(|frame| frame.next - 1);
        [own]
            .into_iter()
            .chain(callers)
            .filter(|_| !matches!(self.state, ThreadState::Finished))
    }

    /// Returns the thread's line. The library's code counts as part of the line that called it.
    pub fn line(&self, program: &Program) -> Option<usize> {
        self.lines(program).next()
    }

    /// Returns the thread's line, and then the line of each call that the thread is inside.
    pub(super) fn lines(&self, program: &Program) -> impl Iterator<Item = usize> {
        self.positions()
            .map(|it| program.lines[it])
            .filter(|&line| line != LIBRARY_LINE)
    }

    /// Returns the step of synchronisation that the thread is about to take.
    pub(super) fn next_operation(&self, program: &Program) -> Option<Operation> {
        match program.code[self.frame.next] {
            Instruction::Synchronise(operation) if matches!(self.state, ThreadState::Running) => {
                Some(operation)
            }
            _ => None,
        }
    }

    /// Our library writes a sleep as a wait whose object is `Thread.class`.
    pub(super) fn is_asleep(&self, program: &Program) -> bool {
        let Some(wait @ Operation::WaitUntil(_)) = self.next_operation(program) else {
            return false;
        };
        matches!(self.peek(wait.arguments()), Value::Class(_))
    }

    /// Returns how long the thread will wait, at its next step or in the wait that it has begun.
    pub fn patience(&self, program: &Program) -> Patience {
        match self.state {
            ThreadState::Waiting(waiting) if !waiting.is_woken() => waiting.patience,
            ThreadState::Parked { patience, .. } => patience,
            _ if self
                .next_operation(program)
                .is_some_and(Operation::has_patience) =>
            {
                Patience::of(self.peek(0).int())
            }
            _ => Patience::Uninterruptible,
        }
    }

    /// Returns the number of results, if the thread is about to draw a number that a search can try.
    pub(super) fn bound_of_next_draw(&self, program: &Program) -> Option<usize> {
        self.next_operation(program)
            .filter(|&it| it == Operation::Draw)?;
        usize::try_from(self.peek(0).int())
            .ok()
            .filter(|&bound| bound <= limits::RANDOM_RESULTS)
    }

    /// Returns the values that the thread holds outside its stack.
    pub(super) fn other_values(&self) -> [Value; 3] {
        match self.state {
            ThreadState::Waiting(waiting) => [waiting.on, waiting.lock.object, self.object],
            ThreadState::Parked { at, .. } => [at, Value::Null, self.object],
            _ => [Value::Null, Value::Null, self.object],
        }
    }

    /// Returns a hash of the objects that the thread holds from the address `first` on, in their order.
    pub(super) fn hash_of_objects(&self, first: usize) -> u64 {
        let mut hasher = FixedState::default().build_hasher();
        for value in self.stack.iter().chain(&self.other_values()) {
            match *value {
                Value::Object(address) if address as usize >= first => hasher.write_u32(address),
                _ => {}
            }
        }
        hasher.finish()
    }

    /// Returns a copy with room to grow, so that a step seldom needs more memory.
    pub(super) fn working_copy(&self) -> Thread {
        fn with_room<T: Copy>(items: &[T], room: usize) -> Vec<T> {
            let mut copy = Vec::with_capacity(items.len() + room);
            copy.extend_from_slice(items);
            copy
        }
        Thread {
            callers: with_room(&self.callers, 2),
            stack: with_room(&self.stack, 10),
            ..*self
        }
    }

    /// Like `working_copy`, but moves the stacks out. Nothing reads a stored thread's stacks during its own turn.
    pub(super) fn take_stacks(&mut self) -> Thread {
        Thread {
            callers: std::mem::take(&mut self.callers),
            stack: std::mem::take(&mut self.stack),
            ..*self
        }
    }

    /// Calls `change` on each value that the thread holds.
    pub(super) fn change_values(&mut self, mut change: impl FnMut(&mut Value)) {
        self.stack.iter_mut().for_each(&mut change);
        match &mut self.state {
            ThreadState::Waiting(waiting) => {
                change(&mut waiting.on);
                change(&mut waiting.lock.object);
            }
            ThreadState::Parked { at, .. } => change(at),
            ThreadState::Running | ThreadState::Finished | ThreadState::Failed => {}
        }
        change(&mut self.object);
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Thread>() + size_of_val(&self.stack[..]) + size_of_val(&self.callers[..])
    }
}
