//! Which of a thread's steps can change places with other threads' steps. `schedule::stretches` uses this.

use super::Machine;
use super::locks::Lock;
use super::step::{StepEvent, ThreadStep};
use super::thread::{Thread, ThreadState};
use crate::labs::language::class::Known;
use crate::labs::language::limits;
use crate::labs::language::primitives::Operation;
use crate::labs::language::value::Value;
use crate::labs::schedule::{StepKind, Stretchable, System};

impl Stretchable for Machine {
    fn kind_of_next_step(&self, number: usize) -> StepKind {
        // `check` can see the work of a thread that was stopped halfway, such as a daemon.
        let sees_partial_work = self.program.notices.early_end && self.program.has_check();
        // In a heap this full, garbage is collected at each step, which moves the addresses.
        if sees_partial_work || self.heap.len() > limits::MEMORY / 2 {
            return StepKind::Other;
        }
        if self.is_before_a_plain_step(number) {
            return StepKind::Plain;
        }
        // Threads queue for a read-write lock or for `acquire(n)` in order of arrival, so every arrival matters.
        if self.program.has_lines {
            return StepKind::Other;
        }
        let kind = self.kind_of_synchronisation(&self.threads[number], number);
        kind.unwrap_or(StepKind::Other)
    }

    fn thing_to_take(&self, number: usize) -> Option<usize> {
        let thread = &self.threads[number];
        let object = match thread.state {
            ThreadState::Waiting(waiting) => waiting.lock.object,
            _ => thread.peek(thread.next_operation(&self.program)?.arguments()),
        };
        match object {
            Value::Object(address) => {
                Some(address as usize).filter(|&it| it < self.heap.fixed_part)
            }
            _ => None,
        }
    }

    fn is_sure_to_step(&self, thread: usize) -> bool {
        // A thread with a long limit must be seen to wait, since that may let another thread's limit pass.
        let is_free = self
            .obstacle_of(&self.threads[thread], Some(thread))
            .is_none();
        is_free
            && self.failure.is_none()
            && self.choices(thread) == 1
            && !self.must_stop_at_its_call(thread)
            && !self.lets_the_others_run(thread)
    }

    fn has_a_side_effect(&self, step: &ThreadStep) -> bool {
        step.events.iter().any(|event| match event {
            StepEvent::Printed(_) => self.keeps_output,
            StepEvent::EndedSetUp | StepEvent::FinishedTurn { .. } => true,
            _ => false,
        })
    }

    fn has_stopped_unnoticed(&self, thread: usize) -> bool {
        if self.failure.is_some() || self.program.has_lines || self.must_stop_at_its_call(thread) {
            return false;
        }
        // A deadlock must be seen before `main` stops the threads, or before the program ends.
        let is_held_up = self.program.notices.early_end && self.waits_for(thread).is_some();
        if is_held_up || self.can_go_on_during_the_pause {
            return false;
        }
        if !self.has_finished(thread) {
            // A thread must be seen to wait in `join`, or `is_joined` below would never be true.
            return self.is_blocked(thread) && !self.may_wait_for_ever(thread);
        }
        let is_joined = self
            .threads
            .iter()
            .any(|other| self.joined_by(other) == Some(thread));
        !is_joined && !self.goes_on_for_ever()
    }
}

impl Machine {
    /// Returns `true` if a stretch must end with the thread at this call. A thread that is interrupted before
    /// the call must throw, but one that is interrupted during the call may also succeed.
    fn must_stop_at_its_call(&self, thread: usize) -> bool {
        self.program.notices.interrupts
            && self.threads[thread].could_miss_an_interrupt(&self.program)
    }

    /// Returns the thread that `joiner` will join in its next step.
    fn joined_by(&self, joiner: &Thread) -> Option<usize> {
        let join = joiner
            .next_operation(&self.program)
            .filter(|&it| it == Operation::Join)?;
        self.number_of_thread(joiner.peek(join.arguments()))
    }

    /// Returns the kind of the thread's next step, or `None` if taking that step earlier or later could change
    /// what another thread sees.
    fn kind_of_synchronisation(&self, thread: &Thread, number: usize) -> Option<StepKind> {
        use StepKind::{Give, Take, Unnoticed};
        let notices = &self.program.notices;
        // An interrupt can end a wait, and so it matters whether the interrupt comes first.
        let waits_are_simple = !notices.locks && !notices.interrupts;
        if let ThreadState::Waiting(_) = thread.state {
            return waits_are_simple.then_some(Take);
        }
        let operation = thread.next_operation(&self.program)?;
        let object = thread.peek(operation.arguments());
        let is_a_counter = |class| !notices.counters && self.is_a(object, class);
        match operation {
            Operation::Lock(_) | Operation::Unlock(_) if notices.locks => None,
            Operation::Lock(kind) => match self.times_held(Lock { object, kind }, Some(number)) {
                0 => Some(Take),
                _ => Some(Unnoticed),
            },
            Operation::Unlock(_) => Some(Give),
            Operation::Wait(_) if waits_are_simple => Some(Give),
            // A thread that is woken can do nothing until it gets the lock.
            Operation::Notify(_) | Operation::NotifyAll(_) if waits_are_simple => Some(Unnoticed),
            _ if notices.interrupts => None,
            Operation::Draw => Some(Unnoticed),
            Operation::Join => self
                .has_finished(self.joined_by(thread)?)
                .then_some(Unnoticed),
            Operation::WaitUntil(_) if is_a_counter(Known::Semaphore) => Some(Take),
            Operation::WaitUntil(_) if is_a_counter(Known::CountDownLatch) => Some(Unnoticed),
            Operation::Step if is_a_counter(Known::Semaphore) => Some(Give),
            Operation::Step if is_a_counter(Known::CountDownLatch) => Some(Give),
            _ => None,
        }
    }

    /// Returns `true` if only one of two takes can happen, since both want the same lock or the same last
    /// permit. Each take was made in a copy of this machine.
    pub fn takes_exclude_each_other(&self, one: &ThreadStep, other: &ThreadStep) -> bool {
        // Two objects that the copies have only just made can have the same address.
        let is_new = |object| matches!(object, Value::Object(address) if address as usize >= self.heap.len());
        let taken = sole_right_taken_by(one).filter(|lock| !is_new(lock.object));
        taken.is_some() && taken == sole_right_taken_by(other)
    }
}

/// Returns the lock that `take` took. A semaphore with no permit left counts as a lock.
fn sole_right_taken_by(take: &ThreadStep) -> Option<Lock> {
    let leaves_no_permit = || {
        take.accesses()
            .any(|it| it.is_write && it.number() == Some(0))
    };
    take.events.iter().find_map(|event| match *event {
        StepEvent::Resumed { lock, .. } => Some(lock),
        StepEvent::Synchronised {
            operation, object, ..
        } => match operation {
            Operation::Lock(kind) => Some(Lock { object, kind }),
            _ => leaves_no_permit().then_some(Lock::explicit(object)),
        },
        _ => None,
    })
}
