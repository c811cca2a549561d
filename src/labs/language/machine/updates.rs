//! A line that reads a variable and then writes it, such as `n++`, is two steps where that matters.

use super::step::StepEvent;
use super::turn::ThreadTurn;

impl ThreadTurn<'_> {
    /// Returns `true` if the write to `place` must begin a new step, since this step has read `place`
    /// and another thread's write could come between the two.
    pub(super) fn is_unsafe_update(&self, place: usize, is_an_element: bool) -> bool {
        let Some(number) = self.number.filter(|_| self.splits_updates) else {
            return false;
        };
        let reads_it = |event: &StepEvent| match event {
            StepEvent::Access(access) => !access.is_write && access.places.contains(&place),
            _ => false,
        };
        if !self.events.iter().any(reads_it) {
            return false;
        }
        let holds_no_lock = self.machine.locks_held_by(number).next().is_none();
        let mut others = (0..self.machine.threads.len()).filter(|&other| other != number);
        holds_no_lock || others.any(|other| self.is_about_to_write(other, place, is_an_element))
    }

    /// Returns `true` if the next step of `other` writes to `place`. This matters even if our thread holds a lock, since
    /// a lock keeps out only the threads that take the same lock. Only the next step matters, since any
    /// steps before the write could just as well come before our read.
    fn is_about_to_write(&self, other: usize, place: usize, is_an_element: bool) -> bool {
        let next = self.machine.threads[other].frame.next;
        if !self.machine.is_before_a_plain_step(other)
            || !self.program.line_may_write(next, is_an_element)
        {
            return false;
        }
        let mut copy = self.machine.clone();
        let mut trial = ThreadTurn::of(&mut copy, self.program, other);
        trial.splits_updates = false;
        let step = trial.take_step(0);
        let mut writes = step.accesses().filter(|access| access.is_write);
        writes.any(|write| write.places.contains(&place))
    }
}
