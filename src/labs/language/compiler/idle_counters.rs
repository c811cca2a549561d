//! A counter that a repair only adds to and prints, such as a count of retries, cannot change the
//! verdict. But such a counter would give the search new states without end. So the compiler makes each
//! addition add 0.

use std::ops::Range;

use crate::labs::language::code::{Instruction, Program, Value};
use crate::labs::language::library::LifeFunction;
use crate::labs::language::operator::Operator;

pub(super) fn stop_idle_counters(program: &mut Program) {
    use Instruction::{GetField, GetLocal, SetField, SetLocal};
    for number in 0..program.fields.len() {
        let everywhere = 0..program.code.len();
        stop_if_idle(
            &mut program.code,
            everywhere,
            GetField(number),
            SetField(number),
        );
    }
    for local in &program.locals {
        let slot = local.slot;
        stop_if_idle(
            &mut program.code,
            local.code.clone(),
            GetLocal(slot),
            SetLocal(slot),
        );
    }
}

/// Makes a variable's additions add 0, if the variable is only added to and printed. `get` and `set` are
/// the variable's instructions, and the variable exists during `scope`.
fn stop_if_idle(code: &mut [Instruction], scope: Range<usize>, get: Instruction, set: Instruction) {
    use Instruction::{Apply, JoinText, Life, Pop, Push};
    let mut amounts = Vec::new();
    for read in scope.filter(|&at| code[at] == get) {
        match code[read + 1..] {
            // The first pattern is `++n;` or `n += 2;`. The second is `n++;`, which also computes the
            // old value.
            [Push(Value::Int(_)), Apply(Operator::Add), write, Pop(1), ..]
            | [
                Push(Value::Int(_)),
                Apply(Operator::Add),
                write,
                Push(_),
                Apply(Operator::Subtract),
                Pop(1),
                ..,
            ] if write == set => amounts.push(read + 1),
            // Joining the counter to a text is harmless, since a text can only be printed.
            [Life(LifeFunction::Print) | JoinText, ..] | [Push(Value::Text(_)), JoinText, ..] => {}
            _ => return,
        }
    }
    for amount in amounts {
        code[amount] = Push(Value::Int(0));
    }
}
