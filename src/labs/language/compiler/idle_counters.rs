//! A counter that a repair only adds to and prints, such as a count of retries, cannot change its
//! verdict. But the counter would give the search new states without end. So it is made to add 0.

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

/// `get` and `set` are the instructions of one variable, which exists during `scope`.
fn stop_if_idle(code: &mut [Instruction], scope: Range<usize>, get: Instruction, set: Instruction) {
    use Instruction::{Apply, JoinText, Life, Pop, Push};
    let mut amounts = Vec::new();
    for read in scope.filter(|&at| code[at] == get) {
        match code[read + 1..] {
            // `++n;` and `n += 2;`, and then `n++;`, which also works out the old value.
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
            // Text can only be printed.
            [Life(LifeFunction::Print) | JoinText, ..] | [Push(Value::Text(_)), JoinText, ..] => {}
            _ => return,
        }
    }
    for amount in amounts {
        code[amount] = Push(Value::Int(0));
    }
}
