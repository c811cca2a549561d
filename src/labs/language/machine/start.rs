//! A machine before its first step, and how a thread begins and gets its name.

use std::rc::Rc;

use super::failure::{Cause, Executed, check_limit};
use super::heap::Heap;
use super::part::SharedPart;
use super::step::StepEvent;
use super::texts::text_in;
use super::thread::Thread;
use super::turn::ThreadTurn;
use super::{Machine, garbage};
use crate::labs::language::class::{Known, ThreadName};
use crate::labs::language::program::Program;
use crate::labs::language::value::{STATICS, Value};
use crate::labs::language::{LabGame, SpuriousWakes, limits};
use crate::words::clipped;

const LONGEST_NAME: usize = 40;
/// A smaller heap is not collected before the first step, so that its objects stay in the order in which
/// they were made. A report numbers them in that order.
const LEAST_HEAP_TO_COLLECT: usize = 1_000;

impl Machine {
    pub fn new(program: Rc<Program>, game: Rc<LabGame>, spurious_wakes: SpuriousWakes) -> Machine {
        let mut machine = Machine {
            keeps_output: program.lists_outputs_at_once(),
            program: program.clone(),
            game,
            spurious_wakes,
            has_luck: true,
            needed_limits: Rc::default(),
            can_go_on_during_the_pause: false,
            counted_arrays: None,
            heap: Heap::default(),
            threads: Vec::new(),
            names: Rc::default(),
            holds: Vec::new(),
            printed: SharedPart::default(),
            failure: None,
            has_exited: false,
        };
        let class = program.known(Known::Statics);
        let fields = program
            .class(class)
            .fields
            .iter()
            .map(|field| field.first_value);
        let statics = machine
            .heap
            .allocate(class, fields)
            .ok()
            .filter(|_| !program.is_whole_file);
        // In an ordinary source file, nothing is shared until `main` starts a thread.
        statics.into_iter().for_each(|it| machine.heap.share(it));
        machine.heap.fixed_part = machine.heap.len();
        if machine.run_alone(program.entries.set_up).is_some() {
            machine.begin_first_threads();
            machine.note_who_may_be_in_line();
            machine.check_if_ended();
        }
        if machine.heap.len() > LEAST_HEAP_TO_COLLECT && machine.failure.is_none() {
            garbage::collect(&mut machine);
        }
        machine.heap.fixed_part = machine.heap.len();
        machine.heap.may_have_garbage = false;
        machine
    }

    fn begin_first_threads(&mut self) {
        let program = self.program.clone();
        if let Some(main) = program.entries.main {
            self.add_thread(main, Vec::new(), "main");
        }
        if let Some(work) = program.entries.work {
            for row in 0..self.game.size().height {
                self.add_thread(work, vec![Value::Int(row as i32)], &format!("worker-{row}"));
            }
        }
        for thread in 0..self.threads.len() {
            ThreadTurn::of(self, &program, thread).run_up_to_first_step(None);
        }
    }

    fn add_thread(&mut self, method: usize, locals: Vec<Value>, name: &str) -> usize {
        let entry = self.program.methods[method].code.start;
        self.threads.push(SharedPart::new(Thread::new(
            entry,
            locals,
            self.spurious_wakes,
        )));
        Rc::make_mut(&mut self.names).push(name.into());
        self.threads.len() - 1
    }

    /// Names a thread. The second thread with the name `work(2)` becomes `work(2)#2`.
    fn rename(&mut self, thread: usize, mut name: String) {
        let has_that_name = |other: &&Rc<str>| {
            other
                .strip_prefix(&name)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('#'))
        };
        let earlier = self.names.iter().filter(has_that_name).count();
        if earlier > 0 {
            name += &format!("#{}", earlier + 1);
        }
        Rc::make_mut(&mut self.names)[thread] = name.into();
    }
}

/// Returns a name that can be typed in a schedule, and cannot be taken for a thread's number.
fn as_a_word(name: &str) -> String {
    let safe = |letter: char| {
        if letter.is_alphanumeric() || "_.".contains(letter) {
            letter
        } else {
            '-'
        }
    };
    let word: String = name.trim().chars().take(LONGEST_NAME).map(safe).collect();
    if word.starts_with(char::is_alphabetic) {
        word
    } else {
        format!("thread-{word}")
    }
}

impl ThreadTurn<'_> {
    /// Starts a thread, and returns its number. The thread runs up to its first step when this turn is over.
    pub(super) fn spawn(&mut self) -> Executed<Value> {
        let [body, object, name, is_daemon] = self.thread.pop_several();
        if self.number.is_none() {
            return Err(Cause::Error(
                "it started a thread, which only `main`, `work` and their threads may do"
                    .to_owned(),
            ));
        }
        let machine = &mut *self.machine;
        check_limit(machine.threads.len(), limits::THREADS, "threads")?;
        [STATICS, body, object]
            .into_iter()
            .for_each(|it| machine.heap.share(it));
        let number = machine.add_thread(self.program.entries.thread, vec![body, object], "");
        let thread = machine.threads[number].edit();
        (thread.object, thread.is_daemon) = (object, is_daemon.is_true());
        machine.heap.may_have_garbage = true;

        let call = machine
            .class_of(body)
            .and_then(|it| self.program.class(it).thread_name.as_ref());
        let call = call.filter(|_| name == Value::Null);
        match name {
            Value::Null if call.is_some() => {}
            Value::Null => machine.rename(number, "thread".to_owned()),
            _ => machine.rename(number, as_a_word(&text_in(machine, name))),
        }
        self.events.push(StepEvent::Started(number));
        self.set_going.push((number, call));
        Ok(Value::Int(number as i32))
    }

    /// Names this thread after its call, such as `work(2)`. `is_running` is `false` if the thread has failed.
    pub(super) fn name_after_call(&mut self, name: &ThreadName, is_running: bool) {
        let is_at_the_call = is_running && Some(self.thread.frame.next) == name.call;
        let argument = |(place, written): (usize, &String)| {
            let value = is_at_the_call.then(|| self.thread.peek(name.arguments.len() - 1 - place));
            let shown = value.and_then(|value| match self.machine.heap.contents(value) {
                [row, column, ..] if self.machine.is_a(value, Known::Cell) => {
                    Some(format!("r{}c{}", row.int(), column.int()))
                }
                _ => value
                    .as_text()
                    .filter(|_| !matches!(value, Value::Char(_) | Value::Null)),
            });
            shown.unwrap_or_else(|| clipped(written, LONGEST_NAME))
        };
        let arguments = Vec::from_iter(name.arguments.iter().enumerate().map(argument));
        if let Some(number) = self.number {
            self.machine
                .rename(number, format!("{}({})", name.callee, arguments.join(",")));
        }
    }
}
