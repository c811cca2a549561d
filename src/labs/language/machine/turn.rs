//! How far one step goes.
//!
//! A step is one line that touches something shared, and all the private work that follows. There are
//! three exceptions. A `volatile` access or a call on a class is a step by itself. A write to a place
//! that the line has just read may begin a new step, as `updates` explains. And a line's second `print`
//! begins a new step.

use std::rc::Rc;

use super::Machine;
use super::failure::{Cause, Executed, ProgramFailure, error};
use super::heap::place_of_field;
use super::part::SharedPart;
use super::private_loops::Look;
use super::step::{StepEvent, ThreadStep};
use super::thread::{Thread, ThreadState};
use crate::labs::language::code::{Instruction, LAB_LINE, Lambda, Program, Value};
use crate::labs::language::library::LifeFunction;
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
    pub events: Vec<StepEvent>,
    pub work: usize,
    /// The threads that this turn has started or freed. Each of them must run up to its next step.
    pub set_going: Vec<(usize, Option<&'a Lambda>)>,
    /// The value that the thread's outermost method returned.
    pub result: Value,
    /// This is `false` only in a trial step, which must not start further trials.
    pub splits_updates: bool,
    /// The line whose further accesses are part of this step.
    open_line: Option<LineInCall>,
    pub last_look: Option<Box<Look>>,
}

#[derive(Clone, Copy, PartialEq)]
struct LineInCall {
    line: usize,
    depth: usize,
}

/// The kind of shared state that an instruction touches.
enum Touch {
    NothingShared,
    /// A read of plain memory.
    Read,
    /// A write to the given place in plain memory.
    Write(usize),
    Output,
    /// An instruction that is a step by itself.
    Synchronisation,
}

impl<'a> ThreadTurn<'a> {
    pub fn of(machine: &'a mut Machine, program: &'a Program, number: usize) -> ThreadTurn<'a> {
        let thread = Thread::clone(&machine.threads[number]);
        ThreadTurn::new(machine, program, Some(number), thread)
    }

    pub fn alone(machine: &'a mut Machine, program: &'a Program, entry: usize) -> ThreadTurn<'a> {
        let thread = Thread::new(entry, Vec::new(), SpuriousWakes::NONE);
        ThreadTurn::new(machine, program, None, thread)
    }

    fn new(
        machine: &'a mut Machine,
        program: &'a Program,
        number: Option<usize>,
        thread: Thread,
    ) -> ThreadTurn<'a> {
        ThreadTurn {
            machine,
            program,
            number,
            thread,
            events: Vec::new(),
            work: 0,
            set_going: Vec::new(),
            result: Value::Null,
            splits_updates: true,
            open_line: None,
            last_look: None,
        }
    }

    pub fn take_step(mut self) -> ThreadStep {
        let line = self.machine.line_of(&self.thread);
        self.thread.has_just_made_marked_call = false;
        self.thread.may_be_queued = false;
        let begun = match self.thread.state {
            ThreadState::Waiting(waiting) => {
                self.resume(waiting);
                Ok(())
            }
            _ => {
                if let Touch::Read | Touch::Write(_) | Touch::Output = self.touch() {
                    self.open_line = Some(self.line_in_call());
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
            line,
            events,
            follows_a_collection: false,
            work,
        }
    }

    /// Runs the thread's private work up to its next step. A new thread is named on the way, once the
    /// arguments of its call are known. Returns the events, and the work done.
    pub fn run_up_to_first_step(mut self, lambda: Option<&Lambda>) -> (Vec<StepEvent>, usize) {
        let mut outcome = Ok(());
        if let (Some(lambda), Some(number)) = (lambda, self.number) {
            outcome = self.go_on(lambda.call);
            let is_at_the_call = outcome.is_ok() && Some(self.thread.frame.next) == lambda.call;
            let arguments = match is_at_the_call {
                true => &self.thread.stack[lambda.is_captured.len()..],
                false => &[],
            };
            self.machine.name_after_call(number, lambda, arguments);
        }
        let outcome = outcome.and_then(|()| self.go_on(None));
        self.note(outcome);
        self.put_back()
    }

    /// Runs code outside any thread to its end. Returns the result, or `None` if the code failed.
    pub fn run_to_the_end(mut self) -> Option<Value> {
        let mut outcome = Ok(());
        while outcome.is_ok() && self.thread.state != ThreadState::Finished {
            let is_blocked = self.thread.state != ThreadState::Running
                || self.machine.obstacle_of(&self.thread, None).is_some();
            if is_blocked {
                self.thread.frame.next += usize::from(self.thread.state == ThreadState::Running);
                outcome = error("it has to wait, and no thread is running that could end the wait");
            } else {
                outcome = self.advance();
            }
        }
        let result = outcome.is_ok().then_some(self.result);
        self.note(outcome);
        result
    }

    /// Runs until the next step would begin, or until the instruction `stop_at`.
    fn go_on(&mut self, stop_at: Option<usize>) -> Executed {
        while self.thread.state == ThreadState::Running && Some(self.thread.frame.next) != stop_at {
            let is_on_the_open_line = self.open_line == Some(self.line_in_call());
            let is_in_this_step = match self.touch() {
                Touch::NothingShared => true,
                Touch::Synchronisation => false,
                _ if !is_on_the_open_line => false,
                Touch::Write(place) if self.is_unsafe_update(place) => {
                    self.events.push(StepEvent::StoppedBeforeWriting(place));
                    false
                }
                Touch::Read | Touch::Write(_) => true,
                Touch::Output => !self.has_printed(),
            };
            if !is_in_this_step {
                break;
            }
            self.advance()?;
        }
        Ok(())
    }

    fn advance(&mut self) -> Executed {
        let here = self.thread.frame.next;
        let instruction = self.program.code[here];
        self.thread.frame.next += 1;
        self.work += 1;
        self.check_work()?;
        match instruction {
            // The same line in the next pass, or in the next call, is another step.
            Instruction::Jump(target) | Instruction::NextTurn(target) if target <= here => {
                self.open_line = None;
                self.watch_loop()?;
            }
            Instruction::Return => {
                let depth = self.thread.callers.len();
                self.open_line.take_if(|open| open.depth == depth);
            }
            _ => {}
        }
        self.execute(instruction)
    }

    pub fn check_work(&self) -> Executed {
        if self.work > limits::WORK_IN_A_STEP {
            let most = with_commas(limits::WORK_IN_A_STEP as u64);
            return Err(Cause::LongLoop(format!(
                "{most} instructions between two steps"
            )));
        }
        Ok(())
    }

    fn line_in_call(&self) -> LineInCall {
        LineInCall {
            line: self.program.lines[self.thread.frame.next],
            depth: self.thread.callers.len(),
        }
    }

    fn touch(&self) -> Touch {
        let heap = &self.machine.heap;
        let peek = |depth| self.thread.peek(depth);
        let next = self.thread.frame.next;
        match self.program.code[next] {
            _ if self.program.synchronises_at(next) => Touch::Synchronisation,
            Instruction::GetField(number) if self.program.fields[number].is_variable() => {
                Touch::Read
            }
            Instruction::SetField(number) => Touch::Write(place_of_field(number)),
            Instruction::GetElement if heap.is_shared(peek(1)) => Touch::Read,
            // Treat a read of a private copy as shared, so that the read is counted for the right
            // thread.
            Instruction::GetElement if self.machine.counts_reads_of(peek(1)) => Touch::Read,
            Instruction::SetElement if heap.is_shared(peek(2)) => {
                let first = heap.places(peek(2)).start;
                Touch::Write(first.wrapping_add_signed(peek(1).int() as isize))
            }
            Instruction::Life(LifeFunction::StoreSum) => Touch::Write(heap.places(peek(1)).start),
            Instruction::Life(function) if function.prints() => Touch::Output,
            Instruction::Life(_) => Touch::Read,
            // A loop that touches nothing shared must still let the step end.
            Instruction::NextTurn(_) if self.has_finished_a_turn() => Touch::Synchronisation,
            _ => Touch::NothingShared,
        }
    }

    fn has_finished_a_turn(&self) -> bool {
        self.events.iter().any(is_a_finished_turn)
    }

    fn has_printed(&self) -> bool {
        let mut events = self.events.iter();
        events.any(|event| matches!(event, StepEvent::Printed(_)))
    }

    fn note(&mut self, outcome: Executed) {
        if let Err(cause) = outcome {
            let line = self.program.lines[self.thread.frame.next - 1];
            let line = (line != LAB_LINE).then_some(line);
            let failure = ProgramFailure {
                cause,
                thread: self.number,
                line,
            };
            self.machine.failure.get_or_insert(Rc::new(failure));
            self.thread.state = ThreadState::Failed;
        }
    }

    /// Stores the thread in the machine, and advances the threads in `set_going`. Returns the events,
    /// and the work done.
    fn put_back(mut self) -> (Vec<StepEvent>, usize) {
        if let Some(number) = self.number {
            self.machine.threads[number] = SharedPart::new(self.thread);
        }
        for (other, lambda) in self.set_going {
            let turn = ThreadTurn::of(self.machine, self.program, other);
            let (events, work) = turn.run_up_to_first_step(lambda);
            self.events
                .extend(events.into_iter().filter(is_a_finished_turn));
            self.work += work;
        }
        (self.events, self.work)
    }
}

fn is_a_finished_turn(event: &StepEvent) -> bool {
    matches!(event, StepEvent::FinishedTurn(_))
}
