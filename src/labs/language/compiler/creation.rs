//! `new`, and lists such as `{1, 2}`.

use super::file::named_type;
use super::{Compiled, Compiler, Typed};
use crate::labs::language::code::{Instruction, Value};
use crate::labs::language::error::{SourceError, SourceSpan};
use crate::labs::language::syntax::tree::{Expression, ExpressionKind, TypeName};
use crate::labs::language::types::{Base, Class, Type};

impl<'a> Compiler<'a> {
    /// Compiles `new` for a class. Every constructor is passed one `int`, which some classes ignore.
    pub(super) fn new_object(
        &mut self,
        written: &TypeName,
        arguments: &'a [Expression],
    ) -> Compiled<Type> {
        use Class::*;
        let span = &written.name.span;
        let made = named_type(written)?;
        let refuse = |advice| {
            let problem = format!("in a lab, this is not the way to make a value of type {made}");
            Err(SourceError::new(span, problem, advice))
        };
        let Base::Class(class) = made.base else {
            return refuse("leave out `new`, or for an array, write its length in `[]`");
        };
        let holds_integers = matches!(written.argument.as_deref(), Some("" | "Integer"));
        match (class, arguments) {
            (Object | ReentrantLock | AtomicInteger, []) => self.push(Value::Int(0), span),
            (Semaphore | CyclicBarrier | CountDownLatch | AtomicInteger, [number]) => {
                self.value(number, Type::INT)?;
            }
            (ArrayBlockingQueue, [capacity]) if holds_integers => {
                self.value(capacity, Type::INT)?;
            }
            _ => return refuse(how_to_make(class)),
        }
        self.emit(Instruction::New(class), span);
        Ok(made)
    }

    pub(super) fn new_array(
        &mut self,
        written: &TypeName,
        lengths: &'a [Expression],
    ) -> Compiled<Type> {
        let made = array_type(written)?;
        for length in lengths {
            self.value(length, Type::INT)?;
        }
        let dimensions = made.dimensions - lengths.len();
        let fill = Value::default_of(Type { dimensions, ..made });
        let lengths = lengths.len();
        self.emit(Instruction::NewArray { lengths, fill }, &written.name.span);
        Ok(made)
    }

    /// Compiles the value in a declaration, where a list needs no `new`.
    pub(super) fn initial_value(&mut self, value: &'a Expression, wanted: Type) -> Compiled<Typed> {
        match &*value.kind {
            ExpressionKind::ArrayOf {
                array_type: None,
                elements,
            } => self.list(wanted, elements, &value.span).map(Typed::from),
            _ => self.value(value, wanted),
        }
    }

    pub(super) fn typed_list(
        &mut self,
        written: Option<&TypeName>,
        elements: &'a [Expression],
        span: &SourceSpan,
    ) -> Compiled<Type> {
        let written = written.expect("only a declaration has a list with no type");
        self.list(array_type(written)?, elements, span)
    }

    fn list(
        &mut self,
        made: Type,
        elements: &'a [Expression],
        span: &SourceSpan,
    ) -> Compiled<Type> {
        let Some(element_type) = made.element() else {
            let problem = format!("a list makes an array, and {made} is not one");
            return Err(SourceError::new(span, problem, format!("write `{made}[]`")));
        };
        for element in elements {
            self.initial_value(element, element_type)?;
        }
        self.emit(Instruction::ArrayOf(elements.len()), span);
        Ok(made)
    }
}

fn array_type(written: &TypeName) -> Compiled<Type> {
    if written.argument.is_some() {
        let problem = "Java cannot make an array of a type with `<...>`";
        return Err(SourceError::new(
            &written.name.span,
            problem,
            "leave the `<...>` out here",
        ));
    }
    named_type(written)
}

fn how_to_make(class: Class) -> &'static str {
    match class {
        Class::Object => "write `new Object()`",
        Class::Thread => "write `start(() -> method(...))`",
        Class::Cell => "take one from the array `cells`",
        Class::ReentrantLock => "write `new ReentrantLock()`; no lock here is fair",
        Class::Condition => "write `lock.newCondition()`",
        Class::Semaphore => "write `new Semaphore(permits)`; no semaphore here is fair",
        Class::CyclicBarrier => {
            "write `new CyclicBarrier(threads)`; for an action, test `barrier.await() == 0`, and then wait again"
        }
        Class::CountDownLatch => "write `new CountDownLatch(count)`",
        Class::AtomicInteger => "write `new AtomicInteger(value)`",
        Class::ArrayBlockingQueue => "write `new ArrayBlockingQueue<>(capacity)`",
    }
}
