//! How far one step goes.
//!
//! A step is one line that touches something shared, and all the private work that follows. There are
//! three exceptions. A `volatile` access or a step of synchronisation is a step by itself. A write to a
//! place that the line has just read may begin a new step, as `updates` explains. And a line's second
//! `print` begins a new step.

use std::rc::Rc;

use super::Machine;
use super::failure::{Cause, Executed, ProgramFailure};
use super::private_loops::Look;
use super::step::{StepEvent, StepEvents, ThreadStep};
use super::thread::{Thread, ThreadState};
use super::touches::Touch;
use crate::labs::language::class::ThreadName;
use crate::labs::language::code::{Instruction, LAB_LINE, LIBRARY_LINE};
use crate::labs::language::program::Program;
use crate::labs::language::value::Value;
use crate::labs::language::{SpuriousWakes, limits};
use crate::words::with_commas;

/// One thread at work on the machine. The turn changes a copy of the thread, which is put back at the
/// end.
pub(super) struct ThreadTurn<'a> {
    pub machine: &'a mut Machine,
    pub program: &'a Program,
    /// The thread's number, or `None` for code outside any thread, such as `check`.
    pub number: Option<usize>,
    pub thread: Thread,
    /// The schedule's choice, if the step can have several results, as a random number can.
    pub choice: usize,
    pub times_out_in_a_line: bool,
    pub events: StepEvents,
    pub work: usize,
    /// The threads that this turn has started or freed. Each of them must run up to its next step.
    pub set_going: Vec<(usize, Option<&'a ThreadName>)>,
    /// The value that the thread's outermost method returned.
    pub result: Value,
    /// This is `false` only in a trial step, which must not start further trials.
    pub splits_updates: bool,
    /// The line whose further accesses are part of this step.
    pub open_line: Option<LineInCall>,
    pub last_look: Option<Box<Look>>,
    /// The thread's `hash_of_objects` before the turn. If that changes, there may be garbage.
    objects_before: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct LineInCall {
    line: usize,
    depth: usize,
}

impl<'a> ThreadTurn<'a> {
    #[inline]
    pub fn of(machine: &'a mut Machine, program: &'a Program, number: usize) -> ThreadTurn<'a> {
        let stored = &mut machine.threads[number];
        let thread = match stored.edit_if_unshared() {
            Some(thread) => thread.take_stacks(),
            None => stored.working_copy(),
        };
        ThreadTurn::new(machine, program, Some(number), thread)
    }

    pub fn alone(machine: &'a mut Machine, program: &'a Program, method: usize) -> ThreadTurn<'a> {
        let thread = Thread::new(
            program.methods[method].code.start,
            Vec::new(),
            SpuriousWakes::NONE,
        );
        ThreadTurn::new(machine, program, None, thread)
    }

    fn new(
        machine: &'a mut Machine,
        program: &'a Program,
        number: Option<usize>,
        thread: Thread,
    ) -> ThreadTurn<'a> {
        let unanchored = machine.heap.first_unanchored();
        ThreadTurn {
            objects_before: unanchored.map(|first| thread.hash_of_objects(first)),
            machine,
            program,
            number,
            thread,
            choice: 0,
            times_out_in_a_line: false,
            events: StepEvents::new(),
            work: 0,
            set_going: Vec::new(),
            result: Value::Null,
            splits_updates: true,
            open_line: None,
            last_look: None,
        }
    }

    #[inline]
    pub fn take_step(mut self, choice: usize) -> ThreadStep {
        let line = self.thread.line(self.program).unwrap_or_default();
        self.choice = choice;
        self.thread.has_just_made_marked_call = false;
        self.thread.may_be_in_line = false;
        self.thread.was_interrupted_in_a_call = false;
        let begun = match self.thread.state {
            ThreadState::Waiting(waiting) => {
                self.resume(waiting).or_else(|it| self.throw_if_caught(it))
            }
            ThreadState::Parked { at, .. } => {
                self.stop_parking(at);
                Ok(())
            }
            _ => {
                if let Touch::Read | Touch::Write { .. } | Touch::Output = self.touch() {
                    self.open_line = self.line_in_call();
                }
                self.advance()
            }
        };
        let outcome = begun.and_then(|()| self.go_on(None));
        self.note(outcome);
        let thread = self.number.expect("only a thread takes steps");
        let (events, work) = self.put_back();
        ThreadStep {
            thread,
            choice,
            line,
            events,
            follows_a_collection: false,
            work,
        }
    }

    /// Runs the thread's private work up to its next step. A thread that is named after a call gets its
    /// name on the way, once the call's arguments are known. Returns the events, and the work done.
    pub fn run_up_to_first_step(mut self, name: Option<&ThreadName>) -> (StepEvents, usize) {
        let mut outcome = Ok(());
        if let Some(name) = name {
            outcome = self.go_on(name.call);
            self.name_after_call(name, outcome.is_ok());
        }
        let outcome = outcome.and_then(|()| self.go_on(None));
        self.note(outcome);
        self.put_back()
    }

    /// Runs code outside any thread to its end. Returns the result, or `None` if the code failed.
    pub fn run_to_the_end(mut self) -> Option<Value> {
        let mut outcome = Ok(());
        while outcome.is_ok() && self.thread.state != ThreadState::Finished {
            let is_running = self.thread.state == ThreadState::Running;
            if is_running && self.machine.obstacle_of(&self.thread, None).is_none() {
                outcome = self.advance();
            } else {
                self.thread.frame.next += usize::from(is_running);
                outcome = Err(Cause::Error(
                    "it has to wait, and no thread is running that could end the wait".to_owned(),
                ));
            }
        }
        let result = outcome.is_ok().then_some(self.result);
        self.note(outcome);
        result
    }

    /// Runs until the next step would begin, or until the instruction `stop_at`.
    fn go_on(&mut self, stop_at: Option<usize>) -> Executed {
        while matches!(self.thread.state, ThreadState::Running)
            && Some(self.thread.frame.next) != stop_at
        {
            let is_in_this_step = match self.touch() {
                Touch::NothingShared => true,
                Touch::Synchronisation => false,
                _ if self.open_line.is_none() || self.open_line != self.line_in_call() => false,
                Touch::Write {
                    place,
                    is_an_element,
                } if self.is_unsafe_update(place, is_an_element) => {
                    self.events.push(StepEvent::StoppedBeforeWriting(place));
                    false
                }
                Touch::Read | Touch::Write { .. } => true,
                Touch::Output => !self
                    .events
                    .iter()
                    .any(|event| matches!(event, StepEvent::Printed(_))),
            };
            if !is_in_this_step {
                break;
            }
            self.advance()?;
        }
        Ok(())
    }

    #[inline(always)]
    fn advance(&mut self) -> Executed {
        let here = self.thread.frame.next;
        let instruction = self.program.code[here];
        self.thread.frame.next += 1;
        self.work += 1;
        self.check_work()?;
        if let Instruction::Jump(target) | Instruction::NextTurn(target) = instruction
            && target <= here
        {
            // The same line in the next pass is another step.
            self.open_line
                .take_if(|_| self.program.lines[here] != LIBRARY_LINE);
            self.watch_loop()?;
        }
        self.execute(instruction)
            .or_else(|cause| self.throw_if_caught(cause))
    }

    /// Goes back to the caller. Returns `false` if there is none.
    pub fn leave_call(&mut self) -> bool {
        // The same line in the next call is another step.
        let depth = self.thread.callers.len();
        self.open_line.take_if(|open| open.depth == depth);
        self.thread.stack.truncate(self.thread.frame.base);
        self.thread
            .callers
            .pop()
            .map(|caller| self.thread.frame = caller)
            .is_some()
    }

    #[inline]
    pub fn check_work(&self) -> Executed {
        match self.work > limits::WORK_IN_A_STEP {
            true => Err(too_much_work()),
            false => Ok(()),
        }
    }

    fn line_in_call(&self) -> Option<LineInCall> {
        let lines = self.thread.positions().map(|it| self.program.lines[it]);
        let (inside, line) = lines.enumerate().find(|&(_, line)| line != LIBRARY_LINE)?;
        let depth = self.thread.callers.len() - inside;
        Some(LineInCall { line, depth })
    }

    fn note(&mut self, outcome: Executed) {
        if let Err(cause) = outcome {
            self.thread.state = ThreadState::Failed;
            let line = self
                .thread
                .line(self.program)
                .filter(|&line| line != LAB_LINE);
            let thread = self.number;
            self.machine.failure.get_or_insert(Rc::new(ProgramFailure {
                cause,
                thread,
                line,
            }));
        }
    }

    /// Stores the thread in the machine, and advances the threads in `set_going`. Returns the events,
    /// and the work done.
    #[inline(always)]
    fn put_back(mut self) -> (StepEvents, usize) {
        if let Some(number) = self.number {
            let heap = &mut self.machine.heap;
            if let Some(first) = heap.first_unanchored() {
                heap.may_have_garbage =
                    self.objects_before != Some(self.thread.hash_of_objects(first));
            }
            self.machine.threads[number].replace(self.thread);
        }
        for (other, name) in self.set_going {
            let turn = ThreadTurn::of(self.machine, self.program, other);
            let (events, work) = turn.run_up_to_first_step(name);
            let names_its_thread = |it: &StepEvent| {
                matches!(it, StepEvent::FinishedTurn { .. } | StepEvent::Slept { .. })
            };
            self.events
                .extend(events.into_iter().filter(names_its_thread));
            self.work += work;
        }
        (self.events, self.work)
    }
}

#[cold]
fn too_much_work() -> Cause {
    let most = with_commas(limits::WORK_IN_A_STEP as u64);
    Cause::LongLoop(format!("{most} instructions between two steps"))
}
