//! Interrupts, and whether a call that waits sees one.
//!
//! A call such as `take` checks the interrupt flag only at its start, and when it wakes and finds no item.
//! So if the interrupt comes during the call, the call may still succeed, and leave the interrupt flag set.
//! The thread's step then has two choices: with choice 0 the call throws, and with choice 1 it succeeds.

use super::Machine;
use super::step::StepEvent;
use super::thread::Thread;
use super::turn::ThreadTurn;
use crate::labs::language::primitives::Operation;
use crate::labs::language::program::{GuardKind, Program};

impl Operation {
    /// Returns `true` for a call, such as `join`, that looks for an interrupt only if it must wait.
    pub(super) fn waits_for_an_end(self, program: &Program) -> bool {
        match self {
            Operation::WaitUntil(guard) => program.guards[guard].kind == GuardKind::ForAnEnd,
            _ => self == Operation::Join,
        }
    }
}

impl Thread {
    /// Returns `true` if the thread has come to a call that could miss an interrupt.
    pub(super) fn could_miss_an_interrupt(&self, program: &Program) -> bool {
        let Some(operation @ (Operation::WaitUntil(_) | Operation::TryLock)) =
            self.next_operation(program)
        else {
            return false;
        };
        self.patience(program).is_interruptible()
            && !self.is_asleep(program)
            && !operation.waits_for_an_end(program)
    }
}

impl Machine {
    pub fn is_asked_to_stop(&self, thread: usize) -> bool {
        self.threads[thread].is_asked_to_stop
    }

    /// Returns `true` if the thread was interrupted during a call that can now succeed.
    pub fn can_miss_its_interrupt(&self, number: usize) -> bool {
        let thread = &self.threads[number];
        let can_succeed = |operation| self.can_succeed(operation, thread, Some(number));
        thread.was_interrupted_in_a_call
            && thread
                .next_operation(&self.program)
                .is_some_and(can_succeed)
    }
}

impl ThreadTurn<'_> {
    /// Only sets the flag. A thread in `wait` or `await` can still be notified, until it takes a step.
    pub(super) fn interrupt(&mut self, number: usize) {
        if Some(number) == self.number || number >= self.machine.threads.len() {
            self.thread.is_interrupted = true;
            return;
        }
        self.events.push(StepEvent::Interrupted(number));
        let asks_to_stop = self.asks_to_stop();
        let thread = self.machine.threads[number].edit();
        thread.is_asked_to_stop |= asks_to_stop;
        if !thread.is_interrupted {
            thread.is_interrupted = true;
            thread.was_interrupted_in_a_call = thread.could_miss_an_interrupt(self.program);
        }
    }

    /// Returns `true` if an interrupt from this thread is meant to end a loop such as `while (true)`. An interrupt
    /// from a watchdog, or from a `main` that itself goes on for ever, may be only a signal.
    fn asks_to_stop(&self) -> bool {
        let loops = &self.program.loops_for_ever;
        let is_in_a_loop = |position| loops.iter().any(|it| it.contains(&position));
        self.number == Some(0) && !loops.is_empty() && !self.thread.positions().any(is_in_a_loop)
    }
}
