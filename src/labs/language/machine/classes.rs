//! The classes of `java.util.concurrent`. A call that would block is not made until the call can
//! succeed.

use std::iter::repeat_n;

use super::failure::{Cause, Executed, error};
use super::heap::Heap;
use super::locks::Lock;
use super::step::StepEvent;
use super::thread::ThreadState;
use super::turn::ThreadTurn;
use crate::labs::language::code::{Instruction, Shape, Value};
use crate::labs::language::library::{LockKind, Operation};
use crate::labs::language::types::Class;

impl Heap {
    /// Creates an object. Its first value is `number`: the permits, parties, count or value. A queue
    /// holds its size there, and then a place for each item. A condition holds its lock.
    pub(super) fn new_object(&mut self, class: Class, number: i32) -> Executed<Value> {
        let shape = Shape::Instance(class);
        match (class, number) {
            (Class::CyclicBarrier | Class::ArrayBlockingQueue, ..=0)
            | (Class::CountDownLatch, ..0) => error(format!(
                "it called `new {class}({number})`, and that number is too small"
            )),
            (Class::ArrayBlockingQueue, _) => {
                self.allocate(shape, repeat_n(Value::Int(0), 1 + number as usize))
            }
            _ => self.allocate(shape, [Value::Int(number)].into_iter()),
        }
    }

    pub(super) fn number_in(&self, object: Value) -> i32 {
        self.contents(object)[0].int()
    }

    fn set_number_in(&mut self, object: Value, number: i32) {
        self.contents_mut(object)[0] = Value::Int(number);
    }

    pub(super) fn items_in(&self, queue: Value) -> &[Value] {
        &self.contents(queue)[1..][..self.number_in(queue) as usize]
    }

    pub(super) fn is_full(&self, queue: Value) -> bool {
        self.items_in(queue).len() == self.contents(queue).len() - 1
    }
}

impl ThreadTurn<'_> {
    pub(super) fn call_library(&mut self, operation: Operation) -> Executed {
        let mut arguments = [Value::Null; 2];
        for argument in arguments[..operation.arguments()].iter_mut().rev() {
            *argument = self.thread.pop();
        }
        let object = self.thread.pop();
        if object == Value::Null {
            return error(
                "it used a thread, a lock or another object that is null. Give the variable a value first",
            );
        }
        // The compiler refuses this, unless the thread is in a variable of type Object.
        if matches!(object, Value::Thread(_)) && operation != Operation::Join {
            return Err(Cause::MonitorOfAThread);
        }
        let result = self.operate(operation, object, arguments)?;
        self.thread.push(result);
        if self.number.is_some() {
            self.events.push(StepEvent::Library {
                operation,
                object,
                argument: arguments[0],
                result,
            });
        }
        Ok(())
    }

    /// Carries out `operation`. The result of a `void` call is used only to describe the step.
    fn operate(
        &mut self,
        operation: Operation,
        object: Value,
        [first, second]: [Value; 2],
    ) -> Executed<Value> {
        use Operation::*;
        let heap = &mut self.machine.heap;
        let atomic = heap.places(object).start;
        let lock = |kind| self::Lock { object, kind };
        match operation {
            Lock(kind) => return Ok(Value::Boolean(self.try_lock(lock(kind), 1))),
            TryLock => return Ok(Value::Boolean(self.try_lock(lock(LockKind::Explicit), 1))),
            Unlock(kind) => self.unlock(lock(kind))?,
            Wait(kind) => self.wait(object, kind)?,
            Notify(LockKind::Monitor) => return Ok(Value::Int(self.notify(object)? as i32)),
            Notify(LockKind::Explicit) => return self.signal(object),
            NotifyAll(kind) => return Ok(Value::Int(self.notify_all(object, kind)? as i32)),
            NewCondition => {
                return heap.allocate(Shape::Instance(Class::Condition), [object].into_iter());
            }
            Join => self.join(object),
            Acquire | Release if first.int() < 0 => {
                return error(format!("it gave a semaphore a count of {}", first.int()));
            }
            Acquire => heap.set_number_in(object, heap.number_in(object) - first.int()),
            Release => match heap.number_in(object).checked_add(first.int()) {
                Some(permits) => heap.set_number_in(object, permits),
                None => return error("it released more permits than an int can count"),
            },
            AwaitBarrier => return Ok(self.arrive(object)),
            CountDown => heap.set_number_in(object, 0.max(heap.number_in(object) - 1)),
            AwaitLatch => {}
            Get => return Ok(self.load(atomic, true)),
            Set => {
                self.store(atomic, first, true);
            }
            AddAndGet => {
                let sum = self.load(atomic, true).int().wrapping_add(first.int());
                return Ok(self.store(atomic, Value::Int(sum), true));
            }
            GetAndSet => {
                let old = self.load(atomic, true);
                self.store(atomic, first, true);
                return Ok(old);
            }
            CompareAndSet => {
                let is_as_expected = self.load(atomic, true) == first;
                if is_as_expected {
                    self.store(atomic, second, true);
                }
                return Ok(Value::Boolean(is_as_expected));
            }
            Put => {
                let size = heap.number_in(object) + 1;
                heap.set_number_in(object, size);
                heap.contents_mut(object)[size as usize] = first;
            }
            Take => {
                let size = heap.number_in(object);
                heap.set_number_in(object, size - 1);
                let items = &mut heap.contents_mut(object)[1..=size as usize];
                let item = std::mem::replace(&mut items[0], Value::Int(0));
                items.rotate_left(1);
                return Ok(item);
            }
        }
        Ok(Value::Null)
    }

    /// Records that `thread` has left the marked call, since code after a join cannot overlap with that
    /// call.
    fn join(&mut self, thread: Value) {
        if let Value::Thread(number) = thread {
            self.machine.threads[number as usize]
                .edit()
                .has_just_made_marked_call = false;
        }
    }

    /// Arrives at a barrier. Returns the number of threads still to come, as Java's `await` does.
    fn arrive(&mut self, barrier: Value) -> Value {
        let waiting = self.machine.waiting_at(barrier);
        let to_come = self.machine.heap.number_in(barrier) - 1 - waiting.len() as i32;
        if to_come > 0 {
            self.thread.state = ThreadState::AtBarrier(barrier);
            // If the program ignores the result, return a constant, so that the order of arrival adds no
            // states.
            let is_used = self.program.code[self.thread.frame.next] != Instruction::Pop(1);
            return Value::Int(if is_used { to_come } else { 1 });
        }
        for thread in waiting {
            self.machine.threads[thread].edit().state = ThreadState::Running;
            self.events.push(StepEvent::Freed(thread));
            self.set_going.push((thread, None));
        }
        Value::Int(0)
    }
}
