//! A semaphore's queue.
//!
//! A thread that finds too few permits joins the queue, and only the first thread in the queue can
//! take permits. So a waiting `acquire(2)` holds up an `acquire(1)` behind it. A newcomer may take a
//! free permit without queueing.
//!
//! Joining the queue is not a step, so a schedule does not fix the order of the queue. A thread that may
//! be held up can still step, as a newcomer would, but the program must not rely on that.

use super::Machine;
use super::thread::{Thread, ThreadState};
use super::waiting::Obstacle;
use crate::labs::language::code::{Instruction, Value};
use crate::labs::language::library::Operation;

/// The `acquire` that a thread is about to call.
struct PermitRequest {
    semaphore: Value,
    wanted: i32,
    has_too_few_permits: bool,
}

impl Machine {
    fn request_of(&self, thread: &Thread) -> Option<PermitRequest> {
        let is_at_acquire = thread.state == ThreadState::Running
            && self.program.code[thread.frame.next] == Instruction::Library(Operation::Acquire);
        if !is_at_acquire || thread.peek(1) == Value::Null {
            return None;
        }
        let (semaphore, wanted) = (thread.peek(1), thread.peek(0).int());
        Some(PermitRequest {
            semaphore,
            wanted,
            has_too_few_permits: wanted >= 0 && self.heap.number_in(semaphore) < wanted,
        })
    }

    pub(super) fn obstacle_to_acquire(&self, thread: &Thread) -> Option<Obstacle> {
        let request = self.request_of(thread)?;
        let (semaphore, wanted) = (request.semaphore, request.wanted);
        if request.has_too_few_permits {
            return Some(Obstacle::Permits { semaphore, wanted });
        }
        if !thread.may_be_queued {
            return None;
        }
        // Java looks at the permits first and joins the queue later, so any order is possible.
        let can_hold_up = |other: &Thread| {
            self.request_of(other)
                .is_some_and(|it| it.semaphore == semaphore && it.has_too_few_permits)
        };
        let ahead = self.threads.iter().position(|other| can_hold_up(other))?;
        Some(Obstacle::Queue { semaphore, ahead })
    }

    pub fn may_be_held_up_in_a_queue(&self, thread: usize) -> bool {
        matches!(self.obstacle(thread), Some(Obstacle::Queue { .. }))
    }

    pub(super) fn note_who_may_be_queued(&mut self) {
        // If every thread wants one permit, the queue delays no thread, and tracking the queue would
        // only add states.
        if !self.program.acquires_with_a_count {
            return;
        }
        for number in 0..self.threads.len() {
            let thread = &self.threads[number];
            let request = self.request_of(thread);
            if !thread.may_be_queued && request.is_some_and(|it| it.has_too_few_permits) {
                self.threads[number].edit().may_be_queued = true;
            }
        }
    }
}
