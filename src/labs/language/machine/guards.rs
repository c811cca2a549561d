//! Working out the condition of a `waitUntil`, without changing the machine.

use arrayvec::ArrayVec;

use super::Machine;
use super::thread::Thread;
use crate::labs::language::code::Instruction;
use crate::labs::language::value::Value;

/// The library's conditions are short.
const MOST_OPERANDS: usize = 4;

/// Returns `true` if `thread`, whose number is `asker`, can pass the guard with this number.
pub(super) fn is_open(
    machine: &Machine,
    guard: usize,
    thread: &Thread,
    asker: Option<usize>,
) -> bool {
    let mut stack: ArrayVec<Value, MOST_OPERANDS> = ArrayVec::new();
    let mut next = machine.program.guards[guard].entry;
    loop {
        let instruction = machine.program.code[next];
        next += 1;
        let mut pop = || stack.pop().unwrap_or(Value::Null);
        let value = match instruction {
            Instruction::Push(value) => value,
            Instruction::GetLocal(slot) => thread.stack[thread.frame.base + slot],
            Instruction::GetField(index, _) => machine.heap.contents(pop())[index],
            Instruction::Native(native) => machine.fact_about_lock(native, pop(), asker),
            Instruction::Apply(operator) => {
                let (right, left) = (pop(), pop());
                operator.apply(left, right).unwrap_or(Value::Null)
            }
            Instruction::Jump(target) => {
                next = target;
                continue;
            }
            Instruction::JumpIf(target) | Instruction::JumpUnless(target) => {
                if pop().is_true() == matches!(instruction, Instruction::JumpIf(_)) {
                    next = target;
                }
                continue;
            }
            Instruction::Return => return pop().is_true(),
            _ => unreachable!("the library's conditions only read"),
        };
        stack.push(value);
    }
}
