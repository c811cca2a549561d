//! The instructions of a machine with a stack.

use super::operator::Operator;
use super::primitives::{LifeFunction, Native, Operation};
use super::value::{ClassId, Primitive, Value};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Instruction {
    Push(Value),
    /// Drops the given number of values from the stack.
    Pop(usize),
    /// Pushes the given number of values again.
    Copy(usize),
    /// Puts a copy of the top value under the top value and the given number of values below it.
    CopyUnder(usize),
    // Each `Set` leaves its value on the stack, since an assignment has a value.
    GetLocal(usize),
    SetLocal(usize),
    /// Reads the field at the given index of the object on the stack.
    GetField(usize, Sharing),
    SetField(usize, Sharing),
    GetElement(Sharing),
    SetElement(Sharing),
    Length,
    /// Makes an object whose fields have their default values.
    New(ClassId),
    /// Makes an array from the given number of lengths on the stack.
    NewArray(ClassId, usize),
    /// Makes an array from the given number of elements on the stack.
    ArrayOf(ClassId, usize),
    /// Notes that the object on the stack is put in the given variable, so that a report can name it.
    NameObject(u8),
    Apply(Operator),
    Convert(Primitive),
    Box,
    Unbox,
    /// Throws unless the value on the stack is null, or is of this class.
    Cast(ClassId),
    IsInstance(ClassId),
    /// Joins two strings or primitive values into a new string.
    JoinText,
    Jump(usize),
    JumpIf(usize),
    JumpUnless(usize),
    /// The jump back in a loop that is meant to go on for ever.
    NextTurn(usize),
    Call(usize),
    /// Calls the method that overrides the given method in the object's class.
    CallVirtual(usize),
    /// Returns the value on top of the stack. A `void` method returns null.
    Return,
    Throw,
    /// Runs the static initialisers of a class, if no thread has done so. Pushes null.
    SetUpClass(ClassId),
    /// The last instruction of those initialisers.
    EndSetUp(ClassId),
    Synchronise(Operation),
    Native(Native),
    Life(LifeFunction),
    /// Records that the thread has made the call that the lab wants to be parallel.
    MarkCall,
    /// Fails the run, blaming the assertion with the given number.
    Fail(usize),
}

impl Instruction {
    /// Returns `true` if a step that begins with this instruction is a step of synchronisation.
    pub fn synchronises(self) -> bool {
        use Instruction::{GetField, SetField, SetUpClass, Synchronise};
        matches!(
            self,
            Synchronise(_)
                | SetUpClass(_)
                | GetField(_, Sharing::Volatile)
                | SetField(_, Sharing::Volatile)
        )
    }
}

/// How an access to a field or an element counts, if another thread can reach its object.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sharing {
    /// The access is no step, since the place never changes, or belongs to a class of the library.
    Silent,
    /// The access is part of a step that the library has begun, and an explanation may mention it.
    Noted,
    Plain,
    Volatile,
}

/// The line number of code that a lab adds to a repair.
pub(super) const LAB_LINE: usize = 0;
/// The line number of the library's code, which counts as part of the line that called it.
pub(super) const LIBRARY_LINE: usize = usize::MAX;
