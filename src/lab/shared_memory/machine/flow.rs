//! The lines that are no steps: calls, loops and closing braces.

use super::{Machine, ThreadState};
use crate::lab::shared_memory::program::{Action, Counter};

impl Machine {
    /// Runs from `line` until the thread is about to take a step, or has finished.
    pub(super) fn go_on(&mut self, thread: usize, mut line: usize) {
        self.threads[thread].state = ThreadState::Running;
        loop {
            self.threads[thread].line = line;
            line = match self.code.action(line) {
                Action::Private | Action::Routine => line + 1,
                Action::Call(name) => {
                    self.threads[thread].caller = Some(line);
                    self.code.routine(name)
                }
                Action::For(counter) => {
                    *self.counter(thread, counter) = 0;
                    line + 1
                }
                Action::End => match self.after_block(thread, line) {
                    Some(next) => next,
                    None => return,
                },
                Action::Lock(which) | Action::Unlock(which) => {
                    self.threads[thread].lock = which(&self.scope(thread));
                    return;
                }
                _ => return,
            };
        }
    }

    /// `None` if the thread stays at this closing brace.
    fn after_block(&mut self, thread: usize, end: usize) -> Option<usize> {
        let start = self.code.start_of_block(end);
        match self.code.action(start) {
            Action::For(counter) => {
                let limit = match counter {
                    Counter::Generations => self.setting.generations(),
                    Counter::Cells => self.setting.size().cells(),
                };
                let passes = self.counter(thread, counter);
                if *passes + 1 == limit {
                    return Some(end + 1);
                }
                *passes += 1;
                Some(start + 1)
            }
            Action::While(_) => Some(start),
            Action::Synchronized => None,
            Action::Routine => {
                self.threads[thread].state = ThreadState::Finished;
                None
            }
            _ => Some(end + 1),
        }
    }

    fn counter(&mut self, thread: usize, counter: Counter) -> &mut usize {
        match counter {
            Counter::Generations => &mut self.threads[thread].own.generation,
            Counter::Cells => &mut self.threads[thread].own.index,
        }
    }
}
