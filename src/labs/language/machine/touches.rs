//! The shared state that a thread's next instruction will touch. This decides where a step ends.

use super::step::StepEvent;
use super::turn::ThreadTurn;
use crate::labs::language::code::{Instruction, Sharing};
use crate::labs::language::primitives::{LifeFunction, Native};
use crate::labs::language::value::STATICS;

pub(super) enum Touch {
    NothingShared,
    /// A read of plain memory.
    Read,
    /// A write to the given place in plain memory.
    Write {
        place: usize,
        is_an_element: bool,
    },
    Output,
    /// An instruction that is a step by itself.
    Synchronisation,
}

impl ThreadTurn<'_> {
    #[inline(always)]
    pub(super) fn touch(&self) -> Touch {
        use Instruction::*;
        let heap = &self.machine.heap;
        let peek = |depth| self.thread.peek(depth);
        let is_shared = |depth| heap.is_shared(peek(depth));
        let write = |depth, index: isize, is_an_element| Touch::Write {
            place: heap.places(peek(depth)).start.wrapping_add_signed(index),
            is_an_element,
        };
        match self.program.code[self.thread.frame.next] {
            Synchronise(_) => Touch::Synchronisation,
            GetField(_, Sharing::Volatile) if is_shared(0) => Touch::Synchronisation,
            SetField(_, Sharing::Volatile) if is_shared(1) => Touch::Synchronisation,
            GetField(_, Sharing::Plain) | Native(self::Native::Reads) if is_shared(0) => {
                Touch::Read
            }
            SetField(index, Sharing::Plain) if is_shared(1) => write(1, index as isize, false),
            Native(self::Native::Writes) if is_shared(0) => write(0, 0, false),
            // Reads of the board are counted for each thread. So a private copy is treated as shared.
            // Otherwise its reads could run in the step of the thread that starts or wakes the reader.
            GetElement(Sharing::Plain) if is_shared(1) || self.counts_reads_of(peek(1)) => {
                Touch::Read
            }
            SetElement(Sharing::Plain) if is_shared(2) => write(2, peek(1).int() as isize, true),
            Life(LifeFunction::StoreSum) => write(1, 0, true),
            Life(function) if !function.prints() => Touch::Read,
            Life(_) | Native(self::Native::PrintText) => Touch::Output,
            SetUpClass(class)
                if heap.is_shared(STATICS) && !self.machine.is_set_up_for(class, self.number) =>
            {
                Touch::Synchronisation
            }
            // A loop that touches nothing shared must still let the step end.
            NextTurn(_)
                if self
                    .events
                    .iter()
                    .any(|it| matches!(it, StepEvent::FinishedTurn { .. })) =>
            {
                Touch::Synchronisation
            }
            _ => Touch::NothingShared,
        }
    }
}
