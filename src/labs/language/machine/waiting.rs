//! Why a thread cannot step.
//!
//! In a semaphore's line, a waiting `acquire(2)` holds up an `acquire(1)` behind it, though a newcomer may
//! take a free permit. Joining a line is not a step, so a schedule does not fix the order of the line. A
//! thread that may be held up can still step, as a newcomer would, but the program must not rely on that.
//! If that thread has a time limit, then with choice 0 it times out, and with choice 1 it skips the line.

use super::locks::Lock;
use super::thread::{Thread, ThreadState};
use super::{Machine, guards};
use crate::labs::language::SpuriousWakes;
use crate::labs::language::class::Known;
use crate::labs::language::code::Instruction;
use crate::labs::language::primitives::{LockKind, Operation, Patience};
use crate::labs::language::program::GuardKind;
use crate::labs::language::value::{ClassId, Value};
use crate::life::cycle;

#[derive(Clone, Copy)]
pub(crate) enum Obstacle {
    HasEnded,
    Lock {
        lock: Lock,
        holder: Option<usize>,
    },
    Thread(usize),
    Notify(Value, LockKind),
    /// The condition of a `waitUntil` is false. The field `it` replaces `{it}` in the call's description.
    Guard {
        guard: usize,
        on: Value,
        it: Value,
    },
    /// The condition is true, but the thread `ahead` may be first in the line, and must still wait.
    Line {
        on: Value,
        ahead: usize,
    },
    Barrier(Value),
    /// The thread `by` is running the static initialisers of a class.
    SetUp {
        class: ClassId,
        by: usize,
    },
}

impl Machine {
    pub(in crate::labs::language) fn obstacle(&self, number: usize) -> Option<Obstacle> {
        let thread = &self.threads[number];
        if matches!(thread.state, ThreadState::Finished) {
            return Some(Obstacle::HasEnded);
        }
        let obstacle = self.obstacle_of(thread, Some(number))?;
        (!self.is_first_to_give_up(thread)).then_some(obstacle)
    }

    /// Like `obstacle`, as if a long time limit never passed.
    pub(super) fn obstacle_of(&self, thread: &Thread, number: Option<usize>) -> Option<Obstacle> {
        let obstacle = self.hindrance(thread, number)?;
        match self.patience_of(thread) {
            Patience::None | Patience::Milliseconds(_) => None,
            patience if patience.is_interruptible() && thread.is_interrupted => None,
            _ => Some(obstacle),
        }
    }

    /// Returns the obstacle that a thread would have if its patience never ran out.
    fn hindrance(&self, thread: &Thread, number: Option<usize>) -> Option<Obstacle> {
        match thread.state {
            ThreadState::Finished | ThreadState::Failed => Some(Obstacle::HasEnded),
            ThreadState::Parked { at, .. } => Some(Obstacle::Barrier(at)),
            ThreadState::Waiting(waiting) if waiting.is_woken() => self.taken(waiting.lock, number),
            ThreadState::Waiting(waiting) => Some(Obstacle::Notify(waiting.on, waiting.lock.kind)),
            ThreadState::Running => match self.program.code[thread.frame.next] {
                Instruction::Synchronise(operation) => self
                    .obstacle_to(operation, thread, number)
                    .or_else(|| self.line_before(thread)),
                Instruction::SetUpClass(class) => {
                    let by =
                        usize::try_from(self.heap[self.program.place_of_progress(class)].number()?)
                            .ok()?;
                    (Some(by) != number).then_some(Obstacle::SetUp { class, by })
                }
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
        match (operation, thread.peek(operation.arguments())) {
            // A call on null never blocks: the step is taken, and throws.
            (_, Value::Null) => None,
            (Operation::Lock(kind), object) => self.taken(Lock { object, kind }, number),
            (Operation::TryLock, object) => self.taken(Lock::explicit(object), number),
            (Operation::Join, object) => self
                .number_of_thread(object)
                .filter(|&it| !self.has_finished(it))
                .map(Obstacle::Thread),
            (Operation::WaitUntil(guard), on) if !guards::is_open(self, guard, thread, number) => {
                Some(Obstacle::Guard {
                    guard,
                    on,
                    it: thread.peek(1),
                })
            }
            _ => None,
        }
    }

    pub(super) fn can_succeed(
        &self,
        operation: Operation,
        thread: &Thread,
        number: Option<usize>,
    ) -> bool {
        self.obstacle_to(operation, thread, number).is_none()
    }

    fn taken(&self, lock: Lock, by_other_than: Option<usize>) -> Option<Obstacle> {
        let holder = self
            .holders_of(lock)
            .find(|&holder| holder != by_other_than)?;
        Some(Obstacle::Lock { lock, holder })
    }

    /// Returns `true` if `class` has been set up, or if `thread` itself is setting the class up.
    pub(super) fn is_set_up_for(&self, class: ClassId, thread: Option<usize>) -> bool {
        let progress = self.heap[self.program.place_of_progress(class)];
        progress.is_true()
            || (progress.number().is_some() && progress.number() == thread.map(|it| it as i64))
    }

    /// Returns the kind of line that `thread` is about to wait in, and the line's object.
    fn line_of(&self, thread: &Thread) -> Option<(GuardKind, Value)> {
        let Operation::WaitUntil(guard) = thread.next_operation(&self.program)? else {
            return None;
        };
        let kind = self.program.guards[guard].kind;
        let joins_it = thread.patience(&self.program) != Patience::None;
        (joins_it && matches!(kind, GuardKind::InLine | GuardKind::InStrictLine))
            .then(|| (kind, thread.peek(2)))
    }

    /// Returns the object in whose line the thread with this number must wait.
    fn line_that_holds(&self, number: usize) -> Option<Value> {
        let thread = &self.threads[number];
        let (_, on) = self.line_of(thread)?;
        self.obstacle_to(thread.next_operation(&self.program)?, thread, Some(number))
            .map(|_| on)
    }

    fn line_before(&self, thread: &Thread) -> Option<Obstacle> {
        // If all threads wait for the same thing, a line delays no thread, and would only add states.
        if !self.program.has_lines {
            return None;
        }
        let (_, on) = self
            .line_of(thread)
            .filter(|&(kind, _)| thread.may_be_in_line || kind == GuardKind::InStrictLine)?;
        // Java tests the condition first and joins the line later, so any order is possible.
        let ahead =
            (0..self.threads.len()).find(|&other| self.line_that_holds(other) == Some(on))?;
        Some(Obstacle::Line { on, ahead })
    }

    pub(super) fn note_who_may_be_in_line(&mut self) {
        if !self.program.has_lines {
            return;
        }
        for number in 0..self.threads.len() {
            if !self.threads[number].may_be_in_line && self.line_that_holds(number).is_some() {
                self.threads[number].edit().may_be_in_line = true;
            }
        }
    }

    pub fn may_be_held_up_in_a_line(&self, thread: usize) -> bool {
        matches!(self.obstacle(thread), Some(Obstacle::Line { .. }))
    }

    /// Returns `true` if the thread may be held up in a line, and could time out now.
    pub fn can_time_out_in_a_line(&self, number: usize) -> bool {
        let thread = &self.threads[number];
        self.program.has_lines
            && !thread.is_interrupted
            && matches!(
                self.hindrance(thread, Some(number)),
                Some(Obstacle::Line { .. })
            )
            && !self.is_blocked(number)
    }

    pub(in crate::labs::language) fn can_wake_spuriously(&self, number: usize) -> bool {
        let thread = &self.threads[number];
        self.has_luck
            && thread.spurious_wakes_left != SpuriousWakes::NONE
            && matches!(thread.state, ThreadState::Waiting(it) if self.holders_of(it.lock).next().is_none())
    }

    pub(in crate::labs::language) fn parked_at(&self, barrier: Value) -> Vec<usize> {
        let is_there = |&thread: &usize| matches!(self.threads[thread].state, ThreadState::Parked { at, .. } if at == barrier);
        (0..self.threads.len()).filter(is_there).collect()
    }

    /// Returns the one thread that must act before `thread` can step, if there is such a thread.
    pub fn waits_for(&self, thread: usize) -> Option<usize> {
        match self.obstacle(thread)? {
            Obstacle::Lock { holder, .. } => holder,
            Obstacle::Thread(other)
            | Obstacle::Line { ahead: other, .. }
            | Obstacle::SetUp { by: other, .. } => Some(other),
            _ => None,
        }
    }

    /// Returns `true` if the thread cannot step, or needs luck to step.
    pub fn is_blocked(&self, thread: usize) -> bool {
        self.obstacle(thread).is_some()
    }

    /// Returns `true` if every unfinished thread is blocked, or if there is a deadlock of the kind that `pause`
    /// describes. A program must not rely on luck, so a step that needs luck does not end a deadlock.
    pub fn is_deadlocked(&self) -> bool {
        let all_are_blocked = (0..self.threads.len()).all(|thread| self.is_blocked(thread));
        let has_stalled = self.can_go_on_during_the_pause && self.has_stalled_during_the_pause();
        (all_are_blocked || has_stalled) && self.failure.is_none() && !self.all_have_finished()
    }

    /// Returns the time limit in milliseconds, if the thread's next step would be to stop waiting.
    pub fn time_limit_of(&self, number: usize) -> Option<u32> {
        let thread = &self.threads[number];
        match self.patience_of(thread) {
            Patience::Milliseconds(limit) if !thread.is_interrupted => {
                self.hindrance(thread, Some(number)).map(|_| limit)
            }
            _ => None,
        }
    }

    /// Returns the pool, if the thread is a pool's thread that has no task.
    pub fn pool_of_idle_thread(&self, thread: usize) -> Option<Value> {
        match self.obstacle(thread)? {
            Obstacle::Guard { guard, on, .. }
                if self.program.guards[guard].kind == GuardKind::Idle =>
            {
                Some(on)
            }
            _ => None,
        }
    }

    /// Returns `true` if the thread is not at fault for waiting while other threads go on for ever. A
    /// thread in `join` is not, unless the joins form a circle. Also returns `true` for a `main` that waits
    /// for a task or a pool to end.
    pub(super) fn may_wait_for_ever(&self, thread: usize) -> bool {
        let joined_by = |&joiner: &usize| match self.obstacle(joiner)? {
            Obstacle::Thread(joined) => Some(joined),
            // In a program that uses the monitor of a thread, `join` waits on that monitor.
            Obstacle::Notify(on, _) if self.is_a(on, Known::Thread) => self.number_of_thread(on),
            _ => None,
        };
        let only_joins = joined_by(&thread).is_some() && cycle::find(thread, joined_by).is_none();
        let waits_for_a_task = matches!(
            self.obstacle(thread),
            Some(Obstacle::Guard { guard, .. }) if self.program.guards[guard].kind == GuardKind::ForAnEnd
        );
        only_joins
            || (thread == 0 && waits_for_a_task)
            || self.long_limit_of(thread).is_some()
            || self.pool_of_idle_thread(thread).is_some()
    }
}
