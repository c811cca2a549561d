//! A compiled program: instructions for a machine with a stack.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::library::{LifeFunction, LifeVariable, Operation};
use super::operator::Operator;
use super::types::{Class, Type};

#[derive(Default)]
pub(crate) struct Program {
    pub(super) text: String,
    pub(super) code: Vec<Instruction>,
    /// The line number of each instruction, from 1. Code that a lab adds to a repair has `LAB_LINE`.
    pub(super) lines: Vec<usize>,
    pub(super) fields: Vec<ProgramField>,
    pub(super) methods: Vec<Method>,
    pub(super) locals: Vec<LocalName>,
    pub(super) lambdas: Vec<Lambda>,
    pub(super) assertions: Vec<Assertion>,
    pub(super) texts: Vec<String>,
    // The code from instruction 0 initialises the fields. `main`, `work` and `check` index `methods`.
    pub(super) main: Option<usize>,
    pub(super) work: Option<usize>,
    pub(super) check: Option<usize>,
    /// The first instruction of the lab's goal.
    pub(super) goal: Option<usize>,
    /// `true` if some call is like `acquire(2)`, so that the order of a semaphore's queue can matter.
    pub(super) acquires_with_a_count: bool,
    /// `true` if some call is `signal()`, so that the order in which threads began to `await` can
    /// matter.
    pub(super) signals_one_thread: bool,
    /// `true` if some loop ends in `NextTurn`.
    pub(super) goes_on_for_ever: bool,
    pub(super) is_a_repair: bool,
    /// The instructions of each `assert` condition and `print` argument that has no side effects.
    pub(super) harmless_looks: Vec<Range<usize>>,
    /// `None` if no call is marked.
    pub marked_call: Option<MarkedCall>,
}

pub(super) const LAB_LINE: usize = 0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Instruction {
    Push(Value),
    /// Drops the given number of values from the stack.
    Pop(usize),
    /// Pushes the top two values again.
    CopyPair,
    // Each `Set` leaves its value on the stack, since an assignment has a value.
    GetLocal(usize),
    SetLocal(usize),
    GetField(usize),
    SetField(usize),
    GetElement,
    /// Reads an element that the program can never change, such as `locks[0]`. Such a read is not a
    /// step.
    GetFixedElement,
    SetElement,
    Length,
    /// Makes an array from `lengths` sizes on the stack. The innermost elements are set to `fill`.
    NewArray {
        lengths: usize,
        fill: Value,
    },
    /// Makes an array from the given number of elements on the stack.
    ArrayOf(usize),
    New(Class),
    Apply(Operator),
    JoinText,
    Jump(usize),
    JumpUnless(usize),
    /// The jump back in a loop that is meant to go on for ever.
    NextTurn(usize),
    Call(usize),
    /// Returns the value on top of the stack. A `void` method returns null.
    Return,
    /// Starts a thread that runs the lambda with the given number.
    Start(usize),
    Library(Operation),
    Life(LifeFunction),
    /// Records that the thread has made the call that the lab wants to be parallel.
    MarkCall,
    /// Fails the run, blaming the assertion with the given number.
    Fail(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Null,
    Int(i32),
    Boolean(bool),
    /// An index into `Program::texts`.
    Text(u32),
    Thread(u32),
    /// The address of an array or an object.
    Object(u32),
    /// The first heap value of an array or an object, before its contents. A header is never on a stack.
    Header {
        shape: Shape,
        is_shared: bool,
        length: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Array,
    Instance(Class),
    /// Two values that `+` has joined.
    JoinedText,
}

pub(super) struct ProgramField {
    pub name: String,
    pub value_type: Type,
    pub is_final: bool,
    pub is_volatile: bool,
    /// `true` if the field is assigned anywhere other than in its declaration.
    pub is_assigned: bool,
    /// The value of a `final` field, if that value is known at compile time.
    pub constant: Option<Value>,
    pub built_in: Option<LifeVariable>,
}

pub(super) struct Method {
    pub entry: usize,
    /// The index just past the method's last instruction.
    pub end: usize,
    pub parameters: usize,
    /// The position in the text at which `throws` would go.
    pub end_of_heading: usize,
    pub lines: Range<usize>,
}

impl Method {
    pub fn code(&self) -> Range<usize> {
        self.entry..self.end
    }
}

/// The kind of method that a lab's `parallel` setting names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MarkedCall {
    OnlyReadsBoards,
    /// The call is `add` or `swap`.
    ChangesArrays,
    Other,
}

/// A local variable, for the screen.
pub(super) struct LocalName {
    pub name: String,
    pub slot: usize,
    /// The instructions during which the variable exists.
    pub code: Range<usize>,
}

/// The `() -> work(row)` of a `start`.
pub(super) struct Lambda {
    pub entry: usize,
    /// For each local of the starting thread, `true` if the new thread gets a copy.
    pub is_captured: Vec<bool>,
    /// The method's name as written, such as `work`. `arguments` holds the rest, such as `row`.
    pub callee: String,
    pub arguments: Vec<String>,
    /// The instruction that makes the call, if the callee is one of the program's own methods.
    pub call: Option<usize>,
}

pub(super) struct Assertion {
    pub condition: String,
    /// The parts of the condition. Their values lie on the stack, under the message (or under null).
    pub parts: Vec<String>,
}

impl Program {
    pub fn has_generations(&self) -> bool {
        let mut fields = self.fields.iter();
        fields.any(|field| field.built_in == Some(LifeVariable::Generations))
    }

    /// Returns `true` if the program's behaviour can depend on the board.
    pub fn uses_the_board(&self) -> bool {
        let right_board = Instruction::Life(LifeFunction::RightBoard);
        self.main.is_none()
            || self.code.contains(&right_board)
            || self.fields.iter().any(|field| field.built_in.is_some())
    }

    /// Returns `true` if that instruction is a `volatile` access, a `start` or a call on a class.
    pub(super) fn synchronises_at(&self, instruction: usize) -> bool {
        match self.code[instruction] {
            Instruction::GetField(number) | Instruction::SetField(number) => {
                self.fields[number].is_volatile
            }
            Instruction::Library(_) | Instruction::Start(_) => true,
            _ => false,
        }
    }

    /// Returns `true` if the step that begins at `first` might write a plain field (when `is_a_field`),
    /// or an element of an array (otherwise).
    pub(super) fn step_may_write(&self, first: usize, is_a_field: bool) -> bool {
        let writes = |at: usize| match self.code[at] {
            Instruction::SetField(_) => is_a_field,
            Instruction::SetElement => !is_a_field,
            Instruction::Life(function) => !is_a_field && function.changes_an_array(),
            _ => false,
        };
        let mut on_its_line =
            (first..self.code.len()).filter(|&at| self.lines[at] == self.lines[first]);
        !self.synchronises_at(first) && on_its_line.any(writes)
    }

    /// Returns `true` if the program has a loop such as `while (true)` with no way out, and need not end.
    pub fn goes_on_for_ever(&self) -> bool {
        self.goes_on_for_ever
    }

    /// Returns `true` if a search should list what a whole run can print.
    pub fn has_outputs(&self) -> bool {
        !self.goes_on_for_ever && !self.is_a_repair
    }

    pub fn has_check(&self) -> bool {
        self.check.is_some()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns the text of line `number`, counted from 1.
    pub fn line(&self, number: usize) -> &str {
        self.text
            .lines()
            .nth(number.wrapping_sub(1))
            .unwrap_or_default()
    }

    /// Returns the line numbers of every method except `check`.
    pub fn lines_of_threads(&self) -> Vec<usize> {
        let is_run_by_threads = |(number, _): &(usize, &Method)| Some(*number) != self.check;
        let methods = self.methods.iter().enumerate().filter(is_run_by_threads);
        let lines: BTreeSet<usize> = methods
            .flat_map(|(_, method)| method.lines.clone())
            .collect();
        lines.into_iter().collect()
    }
}

impl ProgramField {
    /// Returns the field's value before any code has run. In Java, a constant has its value even in the
    /// code above its declaration.
    pub fn first_value(&self) -> Value {
        self.constant.unwrap_or(Value::default_of(self.value_type))
    }

    /// Returns `true` if reading the field is a step. Reading a field that always holds the same lock or
    /// array is not a step.
    pub fn is_variable(&self) -> bool {
        let is_only_a_name = self.value_type.is_reference() && !self.is_assigned;
        self.is_volatile || !(self.is_final || is_only_a_name)
    }
}

impl Value {
    /// Returns Java's default value for `value_type`.
    pub(super) fn default_of(value_type: Type) -> Value {
        match value_type {
            Type::INT => Value::Int(0),
            Type::BOOLEAN => Value::Boolean(false),
            _ => Value::Null,
        }
    }

    pub(super) fn is_true(self) -> bool {
        self == Value::Boolean(true)
    }

    pub(super) fn int(self) -> i32 {
        match self {
            Value::Int(number) => number,
            _ => unreachable!("the compiler has checked the type"),
        }
    }
}

/// Hashes each value as a single `u64`, since a search spends much of its time here.
impl Hash for Value {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let (kind, content) = match *self {
            Value::Null => (0, 0),
            Value::Int(number) => (1, number as u32),
            Value::Boolean(is_true) => (2, is_true.into()),
            Value::Text(number) => (3, number),
            Value::Thread(number) => (4, number),
            Value::Object(address) => (5, address),
            Value::Header {
                is_shared, length, ..
            } => (6 + u64::from(is_shared), length),
        };
        hasher.write_u64(kind << 32 | u64::from(content));
    }
}
