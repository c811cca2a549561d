//! The primitives that are part of a step. `library/Primitives.java` says what each does.

use std::mem;

use super::failure::{Cause, Executed, not_null};
use super::formats;
use super::locks::Lock;
use super::step::{Access, StepEvent};
use super::texts::text_in;
use super::turn::ThreadTurn;
use crate::labs::language::primitives::Native;
use crate::labs::language::value::Value;
use crate::life::Edges;

impl ThreadTurn<'_> {
    /// Returns the thread's number as the library sees it. Code outside any thread has -1.
    pub(super) fn own_number(&self) -> Value {
        Value::Int(self.number.map_or(-1, |it| it as i32))
    }

    /// Pops the arguments, and returns the result.
    pub(super) fn call_native(&mut self, native: Native) -> Executed<Value> {
        let int = |number: usize| Value::Int(number as i32);
        let game = &self.machine.game;
        Ok(match native {
            Native::Rows => int(game.size().height),
            Native::Columns => int(game.size().width),
            Native::Generations => int(game.generations()),
            Native::IsTorus => Value::Boolean(game.world.edges == Edges::Torus),
            Native::NoticesNumbering => Value::Boolean(self.program.notices.numbering),
            Native::OwnNumber => self.own_number(),
            Native::OwnThread => self.thread.object,
            Native::ClearInterrupt => Value::Boolean(mem::take(&mut self.thread.is_interrupted)),
            Native::LineOfCaller => int(self.thread.line(self.program).unwrap_or_default()),
            Native::Spawn => self.spawn()?,
            Native::Park => self.park(),
            Native::Tell => {
                let [on, words, it] = self.thread.pop_several();
                if let (Value::Text(words), Some(_)) = (words, self.number) {
                    self.events.push(StepEvent::Told { words, on, it });
                }
                Value::Null
            }
            Native::PrintText => {
                let [text, ends_line] = self.thread.pop_several();
                let end = if ends_line.is_true() { "\n" } else { "" };
                self.print(&(text_in(self.machine, text) + end))?
            }
            Native::FreeAll => {
                let [at, is_broken] = self.thread.pop_several();
                self.free_all(at, is_broken.is_true())
            }
            Native::UnitAt => {
                let [text, index] = self.thread.pop_several();
                self.unit_at(text, index.int() as usize)
            }
            Native::FormatValues => {
                let [format, values] = self.thread.pop_several();
                let format = text_in(self.machine, not_null(format, "a format")?);
                let text =
                    formats::format(self.machine, &format, self.machine.heap.contents(values))?;
                self.new_text(&Vec::from_iter(text.encode_utf16()))?
            }
            Native::CopyElements => self.copy_elements(),
            _ => {
                let argument = not_null(self.thread.pop(), "an object")?;
                self.call_with_one_argument(native, argument)?
            }
        })
    }

    fn call_with_one_argument(&mut self, native: Native, argument: Value) -> Executed<Value> {
        let thread = argument.number().unwrap_or_default() as usize;
        match (native, argument) {
            (Native::Reads | Native::Writes, _) => {
                self.use_plain_object(argument, native == Native::Writes)
            }
            (Native::Unsupported, _) => {
                return Err(Cause::Unsupported(text_in(self.machine, argument)));
            }
            (Native::SetOwnThread, _) => self.thread.object = argument,
            (Native::InterruptThread, _) => self.interrupt(thread),
            (Native::NoteTurn, _) => self.note_turn(),
            (Native::NoteNewTask, _) => self.thread.is_asked_to_stop = false,
            (Native::NoteSleep, _) => self.note_sleep(argument),
            (Native::EndAllThreads, Value::Int(0)) => self.end_all_threads(),
            (Native::EndAllThreads, code) => {
                return Err(Cause::Error(format!(
                    "it ended the program with exit code {}",
                    code.int()
                )));
            }
            (Native::Hold, _) => self.hold(Lock::explicit(argument), 1),
            (Native::GiveUp, _) => self.unlock(Lock::explicit(argument))?,
            (Native::KeepParked, _) => self.keep_parked(argument),
            _ => return self.answer(native, argument),
        }
        Ok(Value::Null)
    }

    /// Carries out a primitive that has one argument and a result.
    fn answer(&mut self, native: Native, argument: Value) -> Executed<Value> {
        let (machine, thread) = (
            &*self.machine,
            argument.number().unwrap_or_default() as usize,
        );
        let class = machine.class_of(argument).unwrap_or_default();
        Ok(match (native, argument) {
            (Native::HasEnded, _) => {
                let has_ended = machine
                    .threads
                    .get(thread)
                    .is_some_and(|_| machine.has_finished(thread));
                self.events
                    .extend(has_ended.then_some(StepEvent::Joined(thread)));
                Value::Boolean(has_ended)
            }
            (Native::IsThreadInterrupted, _) if Some(thread) == self.number => {
                Value::Boolean(self.thread.is_interrupted)
            }
            (Native::IsThreadInterrupted, _) => Value::Boolean(
                machine
                    .threads
                    .get(thread)
                    .is_some_and(|it| it.is_interrupted),
            ),
            (Native::HoldsMonitor, _) => {
                Value::Boolean(machine.times_held(Lock::monitor(argument), self.number) > 0)
            }
            (Native::HoldCount | Native::IsHeldByOthers, _) => {
                machine.fact_about_lock(native, argument, self.number)
            }
            (Native::ParkedAt, _) => Value::Int(machine.parked_at(argument).len() as i32),
            (Native::Length, _) => self.length_of_text(argument),
            (Native::GetClass, _) => Value::Class(class),
            (Native::CloneArray, _) => {
                let elements = self.read_all(argument)?;
                self.machine.heap.allocate(class, elements.into_iter())?
            }
            (Native::GetName | Native::GetSimpleName, Value::Class(class)) => {
                let class = self.program.class(class);
                let name = match native {
                    Native::GetName => &class.full_name,
                    _ if class.is_anonymous => "",
                    _ => &class.name,
                };
                self.new_text(&Vec::from_iter(name.encode_utf16()))?
            }
            _ => unreachable!("the callers have done the others"),
        })
    }

    /// Records a use of a collection that is not thread-safe, as an access to the collection's first field.
    fn use_plain_object(&mut self, object: Value, is_write: bool) {
        if self.machine.heap.is_shared(object) {
            let first = self.machine.heap.places(object).start;
            self.note_access(Access {
                places: first..first + 1,
                is_write,
                is_volatile: false,
                value: None,
            });
            self.events.push(StepEvent::UsedPlain { object, is_write });
        }
    }

    fn note_sleep(&mut self, time: Value) {
        let milliseconds = u32::try_from(time.number().unwrap_or_default()).unwrap_or(u32::MAX);
        self.open_line = None;
        let line = self.thread.line(self.program).unwrap_or_default();
        self.events
            .extend(self.number.map(|thread| StepEvent::Slept {
                thread,
                milliseconds,
                line,
            }));
    }

    pub(super) fn note_turn(&mut self) {
        let is_progress = !self.thread.is_asked_to_stop;
        let turn = |thread| StepEvent::FinishedTurn {
            thread,
            is_progress,
        };
        self.events.extend(self.number.map(turn));
    }

    fn end_all_threads(&mut self) {
        self.machine.has_exited = true;
        self.thread.finish();
    }

    fn copy_elements(&mut self) -> Value {
        let [from, from_index, to, to_index, count] = self.thread.pop_several();
        let heap = &mut self.machine.heap;
        let copied =
            heap.contents(from)[from_index.int() as usize..][..count.int() as usize].to_vec();
        self.work += copied.len();
        for (place, value) in heap.places(to).skip(to_index.int() as usize).zip(copied) {
            heap.set(to, place, value);
        }
        Value::Null
    }
}
