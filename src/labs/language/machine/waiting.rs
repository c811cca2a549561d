//! Why a thread cannot step.

use super::Machine;
use super::locks::Lock;
use super::thread::{Thread, ThreadState};
use crate::labs::language::SpuriousWakes;
use crate::labs::language::code::{Instruction, Value};
use crate::labs::language::library::{LockKind, Operation};
use crate::life::cycle;

pub(super) enum Obstacle {
    HasEnded,
    Lock {
        lock: Lock,
        holder: Option<usize>,
    },
    Thread(usize),
    Notify(Value, LockKind),
    Permits {
        semaphore: Value,
        wanted: i32,
    },
    /// The semaphore has enough permits, but the thread `ahead` may be first in its queue, and wants more.
    Queue {
        semaphore: Value,
        ahead: usize,
    },
    Barrier(Value),
    Latch(Value),
    FullQueue(Value),
    EmptyQueue(Value),
}

impl Machine {
    pub(super) fn obstacle(&self, number: usize) -> Option<Obstacle> {
        self.obstacle_of(&self.threads[number], Some(number))
    }

    pub(super) fn obstacle_of(&self, thread: &Thread, number: Option<usize>) -> Option<Obstacle> {
        match thread.state {
            ThreadState::Finished | ThreadState::Failed => Some(Obstacle::HasEnded),
            ThreadState::AtBarrier(barrier) => Some(Obstacle::Barrier(barrier)),
            ThreadState::Waiting(waiting) if waiting.is_notified() => {
                self.taken(waiting.lock, number)
            }
            ThreadState::Waiting(waiting) => Some(Obstacle::Notify(waiting.on, waiting.lock.kind)),
            ThreadState::Running => match self.program.code[thread.frame.next] {
                Instruction::Library(operation) => self.obstacle_to(operation, thread, number),
                _ => None,
            },
        }
    }

    fn obstacle_to(
        &self,
        operation: Operation,
        thread: &Thread,
        number: Option<usize>,
    ) -> Option<Obstacle> {
        let heap = &self.heap;
        match (operation, thread.peek(operation.arguments())) {
            // A call on null never blocks: the step is taken, and fails.
            (_, Value::Null) => None,
            (Operation::Lock(kind), object) => self.taken(Lock { object, kind }, number),
            (Operation::Join, Value::Thread(other)) if !self.has_finished(other as usize) => {
                Some(Obstacle::Thread(other as usize))
            }
            (Operation::Acquire, _) => self.obstacle_to_acquire(thread),
            (Operation::AwaitLatch, latch) if heap.number_in(latch) > 0 => {
                Some(Obstacle::Latch(latch))
            }
            (Operation::Put, queue) if heap.is_full(queue) => Some(Obstacle::FullQueue(queue)),
            (Operation::Take, queue) if heap.items_in(queue).is_empty() => {
                Some(Obstacle::EmptyQueue(queue))
            }
            _ => None,
        }
    }

    fn taken(&self, lock: Lock, by_other_than: Option<usize>) -> Option<Obstacle> {
        let holder = self.hold_on(lock)?.thread;
        (holder != by_other_than).then_some(Obstacle::Lock { lock, holder })
    }

    pub(super) fn can_wake_spuriously(&self, number: usize) -> bool {
        let thread = &self.threads[number];
        self.has_luck
            && thread.spurious_wakes_left != SpuriousWakes::NONE
            && matches!(thread.state, ThreadState::Waiting(it) if self.hold_on(it.lock).is_none())
    }

    pub(super) fn waiting_at(&self, barrier: Value) -> Vec<usize> {
        let is_there =
            |&thread: &usize| self.threads[thread].state == ThreadState::AtBarrier(barrier);
        (0..self.threads.len()).filter(is_there).collect()
    }

    /// Returns the one thread that must act before `thread` can step, if there is such a thread.
    pub fn waits_for(&self, thread: usize) -> Option<usize> {
        match self.obstacle(thread)? {
            Obstacle::Lock { holder, .. } => holder,
            Obstacle::Thread(other) | Obstacle::Queue { ahead: other, .. } => Some(other),
            _ => None,
        }
    }

    /// Returns `true` if the thread cannot step, or needs luck to step.
    pub fn is_blocked(&self, thread: usize) -> bool {
        self.obstacle(thread).is_some()
    }

    /// Returns `true` if the thread waits in `join`, and not in a circle of joins. Such a thread is not
    /// at fault if the joined thread goes on for ever.
    pub(super) fn only_joins(&self, thread: usize) -> bool {
        let joined_by = |&joiner: &usize| match self.obstacle(joiner)? {
            Obstacle::Thread(joined) => Some(joined),
            _ => None,
        };
        joined_by(&thread).is_some() && cycle::find(thread, joined_by).is_none()
    }

    /// Returns the lock, the thread or the other object for which `thread` waits.
    pub fn awaited_object(&self, thread: usize) -> Option<Value> {
        Some(match self.obstacle(thread)? {
            Obstacle::HasEnded => return None,
            Obstacle::Lock { lock, .. } => lock.object,
            Obstacle::Thread(other) => Value::Thread(other as u32),
            Obstacle::Permits { semaphore, .. } | Obstacle::Queue { semaphore, .. } => semaphore,
            Obstacle::Notify(object, _)
            | Obstacle::Barrier(object)
            | Obstacle::Latch(object)
            | Obstacle::FullQueue(object)
            | Obstacle::EmptyQueue(object) => object,
        })
    }

    /// Returns the line of the thread's next step, or of the call inside which the thread waits.
    pub(super) fn line_of(&self, thread: &Thread) -> usize {
        let is_inside_a_call = thread.state != ThreadState::Running;
        self.program.lines[thread.frame.next.saturating_sub(is_inside_a_call.into())]
    }
}
