//! The threads of a program as one value, which moves on by one line of one thread at a time.
//!
//! Memory is sequentially consistent: every thread sees each write at once.

mod flow;
mod steps;

use std::hash::{Hash, Hasher};
use std::rc::Rc;

pub(super) use self::steps::{Kind, Step};
use super::memory::{Locals, Memory, Scope, Setting};
use super::program::{Action, Code, Program, Threads};
use crate::lab::Experiment;
use crate::life::Edges;
use crate::schedule::{Status, System};

pub(super) const MONITOR: usize = 0;

#[derive(Clone)]
pub(in crate::lab) struct Machine {
    pub(super) program: &'static Program,
    pub(super) code: Rc<Code>,
    pub(super) setting: Rc<Setting>,
    pub(super) memory: Memory,
    pub(super) threads: Vec<Thread>,
    /// By lock: the thread that has it.
    pub(super) holders: Vec<Option<usize>>,
}

#[derive(Clone, Default, Hash)]
pub(super) struct Thread {
    pub state: ThreadState,
    /// Of its next step.
    pub line: usize,
    /// The line that called the routine that it is in.
    pub caller: Option<usize>,
    pub own: Locals,
    /// The lock that its next step takes or gives up.
    pub lock: usize,
    pub may_wake_spuriously: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum ThreadState {
    #[default]
    Unstarted,
    Running,
    AtBarrier,
    /// In `wait`, to be notified.
    Waiting,
    /// In `wait` still, until it has the monitor again.
    Woken,
    Finished,
}

impl Machine {
    pub fn new(program: &'static Program, experiment: &Experiment) -> Machine {
        let size = experiment.board.size();
        let count = program.threads.count(size, experiment.generations) as usize;
        let thread = |number: usize| Thread {
            own: Locals {
                generation: number / size.cells(),
                index: number % size.cells(),
                ..Locals::default()
            },
            may_wake_spuriously: program.wakes_spuriously,
            ..Thread::default()
        };
        let mut machine = Machine {
            program,
            code: Rc::new(program.code(experiment.is_fixed)),
            setting: Rc::new(Setting::new(experiment)),
            memory: Memory::new(&experiment.board),
            threads: (0..count).map(thread).collect(),
            holders: vec![None; size.height],
        };
        machine.start_first_threads();
        machine
    }

    fn start_first_threads(&mut self) {
        let last = self.threads.len() - 1;
        if self.program.threads == Threads::Cells {
            self.threads.push(Thread::default());
            return self.go_on(last + 1, self.code.routine("main"));
        }
        for thread in 0..=last {
            self.go_on(thread, 0);
        }
        if self.program.threads == Threads::Borders && self.setting.world.edges == Edges::Dead {
            self.threads[last].state = ThreadState::Finished;
        }
    }

    /// The thread that `main` starts or joins next.
    pub(super) fn target(&self, main: usize) -> usize {
        let own = &self.threads[main].own;
        own.generation * self.setting.size().cells() + own.index
    }

    /// Locks are re-entrant, as Java's are.
    fn may_lock(&self, thread: usize) -> bool {
        self.holders[self.threads[thread].lock].is_none_or(|holder| holder == thread)
    }

    fn scope(&mut self, thread: usize) -> Scope<'_> {
        Scope {
            shared: &mut self.memory,
            own: &mut self.threads[thread].own,
            setting: &self.setting,
        }
    }

    pub(super) fn threads_in(&self, state: ThreadState) -> Vec<usize> {
        let numbers = 0..self.threads.len();
        numbers
            .filter(|&thread| self.threads[thread].state == state)
            .collect()
    }
}

impl System for Machine {
    type Step = Step;

    fn actors(&self) -> usize {
        self.threads.len()
    }

    fn can_step(&self, number: usize) -> bool {
        let thread = &self.threads[number];
        match thread.state {
            ThreadState::Running => match self.code.action(thread.line) {
                Action::Lock(_) | Action::Synchronized => self.may_lock(number),
                Action::Join => self.threads[self.target(number)].state == ThreadState::Finished,
                _ => true,
            },
            ThreadState::Waiting => thread.may_wake_spuriously,
            ThreadState::Woken => self.may_lock(number),
            ThreadState::Unstarted | ThreadState::AtBarrier | ThreadState::Finished => false,
        }
    }

    fn step(&mut self, thread: usize) -> Step {
        self.take_step(thread)
    }

    fn status(&self) -> Status {
        let is_finished = |thread: &Thread| thread.state == ThreadState::Finished;
        if self.memory.has_gone_wrong {
            Status::Failed
        } else if !self.threads.iter().rev().all(is_finished) {
            Status::Unfinished
        } else if (self.program.is_right)(&self.memory, &self.setting) {
            Status::Finished
        } else {
            Status::Failed
        }
    }
}

/// The rest never changes.
impl Hash for Machine {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.memory, &self.threads, &self.holders).hash(hasher);
    }
}
