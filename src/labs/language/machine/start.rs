//! A machine before its first step, and how a thread begins.

use std::iter::repeat_n;
use std::rc::Rc;

use super::Machine;
use super::failure::{Executed, ProgramFailure, check_limit, error};
use super::heap::{Heap, THIS, place_of_field};
use super::part::SharedPart;
use super::step::StepEvent;
use super::thread::Thread;
use super::turn::ThreadTurn;
use crate::labs::language::code::{Lambda, Program, ProgramField, Shape, Value};
use crate::labs::language::library::LifeVariable;
use crate::labs::language::types::Class;
use crate::labs::language::{LabGame, SpuriousWakes, limits};
use crate::life::{Edges, Grid};
use crate::words::clipped;

const LONGEST_NAME: usize = 40;

impl Machine {
    pub fn new(program: Rc<Program>, game: Rc<LabGame>, spurious_wakes: SpuriousWakes) -> Machine {
        let mut machine = Machine {
            program,
            game,
            spurious_wakes,
            has_luck: true,
            counted_arrays: None,
            heap: Heap::default(),
            threads: Vec::new(),
            names: Rc::default(),
            holds: Vec::new(),
            printed: SharedPart::default(),
            failure: None,
        };
        if let Err(cause) = machine.make_fields() {
            machine.failure = Some(Rc::new(ProgramFailure {
                cause,
                thread: None,
                line: None,
            }));
        } else if machine.run_alone(0).is_some() {
            machine.begin_first_threads();
            machine.note_who_may_be_queued();
            machine.check_if_ended();
        }
        machine.heap.fix_what_exists();
        machine
    }

    fn make_fields(&mut self) -> Executed {
        let program = self.program.clone();
        let defaults = program.fields.iter().map(ProgramField::first_value);
        self.heap
            .allocate(Shape::Instance(Class::Object), defaults)?;
        for (number, field) in program.fields.iter().enumerate() {
            if let Some(variable) = field.built_in {
                self.heap[place_of_field(number)] = make(variable, &self.game, &mut self.heap)?;
            }
        }
        self.heap.share(THIS);
        Ok(())
    }

    fn begin_first_threads(&mut self) {
        let program = self.program.clone();
        if let Some(main) = program.main {
            self.add_thread(program.methods[main].entry, Vec::new(), "main");
        }
        if let Some(work) = program.work {
            for row in 0..self.game.size().height {
                let locals = vec![Value::Int(row as i32)];
                self.add_thread(
                    program.methods[work].entry,
                    locals,
                    &format!("worker-{row}"),
                );
            }
        }
        for thread in 0..self.threads.len() {
            ThreadTurn::of(self, &program, thread).run_up_to_first_step(None);
        }
    }

    fn add_thread(&mut self, entry: usize, locals: Vec<Value>, name: &str) -> usize {
        self.threads.push(SharedPart::new(Thread::new(
            entry,
            locals,
            self.spurious_wakes,
        )));
        Rc::make_mut(&mut self.names).push(name.into());
        self.threads.len() - 1
    }

    /// Names a thread after its call, such as `work(2)`. The next thread with the same call is
    /// `work(2)#2`.
    pub(super) fn name_after_call(&mut self, thread: usize, lambda: &Lambda, values: &[Value]) {
        let argument = |(place, written): (usize, &String)| {
            let value = values.get(place).and_then(|&value| self.short_text(value));
            value.unwrap_or_else(|| clipped(written, LONGEST_NAME))
        };
        let arguments: Vec<String> = lambda.arguments.iter().enumerate().map(argument).collect();
        let mut name = format!("{}({})", lambda.callee, arguments.join(","));
        let is_the_same_call = |other: &&Rc<str>| {
            other
                .strip_prefix(&name)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('#'))
        };
        let earlier = self.names.iter().filter(is_the_same_call).count();
        if earlier > 0 {
            name += &format!("#{}", earlier + 1);
        }
        Rc::make_mut(&mut self.names)[thread] = name.into();
    }
}

impl ThreadTurn<'_> {
    /// Starts a thread on lambda `number`. The new thread runs up to its first step when this turn is
    /// over.
    pub(super) fn start_thread(&mut self, number: usize) -> Executed<Value> {
        if self.number.is_none() {
            return error(
                "it started a thread, which only `main`, `work` and their threads may do",
            );
        }
        check_limit(self.machine.threads.len(), limits::THREADS, "threads")?;
        let lambda = &self.program.lambdas[number];
        let own_locals = &self.thread.stack[self.thread.frame.base..];
        let copy = |(&value, &is_captured)| if is_captured { value } else { Value::Null };
        let locals: Vec<Value> = own_locals
            .iter()
            .zip(&lambda.is_captured)
            .map(copy)
            .collect();
        for &value in &locals {
            self.machine.heap.share(value);
        }
        let thread = self.machine.add_thread(lambda.entry, locals, "");
        self.events.push(StepEvent::Started(thread));
        self.set_going.push((thread, Some(lambda)));
        Ok(Value::Thread(thread as u32))
    }
}

fn make(variable: LifeVariable, game: &LabGame, heap: &mut Heap) -> Executed<Value> {
    let size = game.size();
    let int = |number: usize| Value::Int(number as i32);
    let lock = |heap: &mut Heap| heap.new_object(Class::ReentrantLock, 0);
    match variable {
        LifeVariable::Grid => heap.new_board(&game.boards[0]),
        LifeVariable::Next => heap.new_board(&Grid::dead(size)),
        LifeVariable::Cells => heap.new_array_with(size.cells(), |heap, index| {
            let at = size.position(index);
            let contents = [int(at.row), int(at.column), Value::Null];
            heap.allocate(Shape::Instance(Class::Cell), contents.into_iter())
        }),
        LifeVariable::Tally => heap.new_array_with(size.height, |heap, _| {
            heap.allocate(Shape::Array, repeat_n(int(0), size.width))
        }),
        LifeVariable::Barrier => heap.new_object(Class::CyclicBarrier, size.height as i32),
        LifeVariable::Lock => lock(heap),
        LifeVariable::Locks => heap.new_array_with(size.height, |heap, _| lock(heap)),
        LifeVariable::Rows | LifeVariable::Workers => Ok(int(size.height)),
        LifeVariable::Columns => Ok(int(size.width)),
        LifeVariable::Generations => Ok(int(game.generations())),
        LifeVariable::Torus => Ok(Value::Boolean(game.world.edges == Edges::Torus)),
    }
}

impl Heap {
    pub(super) fn new_array_with(
        &mut self,
        length: usize,
        mut element: impl FnMut(&mut Heap, usize) -> Executed<Value>,
    ) -> Executed<Value> {
        let array = self.allocate(Shape::Array, repeat_n(Value::Null, length))?;
        for (index, place) in self.places(array).enumerate() {
            self[place] = element(self, index)?;
        }
        Ok(array)
    }

    pub(super) fn new_board(&mut self, board: &Grid) -> Executed<Value> {
        self.new_array_with(board.height(), |heap, row| {
            let states = &board.cells()[row * board.width()..][..board.width()];
            heap.allocate(
                Shape::Array,
                states.iter().map(|state| Value::Boolean(state.is_alive())),
            )
        })
    }
}
