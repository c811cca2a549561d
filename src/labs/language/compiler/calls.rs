//! Calls of the file's own methods, of the classes' methods, and of the functions for Life.

use super::effects::Inspection;
use super::exits::refuse_monitor_of_thread;
use super::file::result_type;
use super::members::parameter_types;
use super::{Compiled, Compiler, Origin};
use crate::labs::language::code::{Instruction, Value};
use crate::labs::language::error::{SourceError, suggestion};
use crate::labs::language::library::{
    Argument, FUNCTIONS, LibraryMethod, LifeFunction, LockKind, METHODS, Operation, Signature,
};
use crate::labs::language::machine::THIS;
use crate::labs::language::operator::Operator;
use crate::labs::language::syntax::tree::{Call, ExpressionKind, MethodDeclaration};
use crate::labs::language::types::{Class, Type};
use crate::words::plural;

impl<'a> Compiler<'a> {
    pub(super) fn call(&mut self, call: &'a Call) -> Compiled<Type> {
        let name = call.name.text.as_str();
        let own_method = self.file().method(name);
        if let Some(object) = &call.object {
            if let (ExpressionKind::This, Some(method)) = (&*object.kind, own_method) {
                return self.call_own(method, call);
            }
            let object_type = self.expression(object)?.value_type;
            return self.call_library(object_type, call);
        }
        match (own_method, name) {
            (Some(method), _) => self.call_own(method, call),
            (_, "start") => self.start(call),
            (_, "wait" | "notify" | "notifyAll") => {
                self.push(THIS, &call.name.span);
                self.call_library(Type::OBJECT, call)
            }
            (_, "min") => self.of_two_ints(Operator::Min, call),
            (_, "max") => self.of_two_ints(Operator::Max, call),
            _ => self.call_function(call),
        }
    }

    fn arguments(&mut self, call: &'a Call, parameters: &[Type]) -> Compiled {
        if call.arguments.len() != parameters.len() {
            let name = &call.name.text;
            let wanted = plural(parameters.len() as u64, "argument");
            let problem = format!(
                "here `{name}` takes {wanted}, and not {}",
                call.arguments.len()
            );
            let advice = format!("call it as {}", heading(name, parameters));
            return Err(SourceError::new(&call.name.span, problem, advice));
        }
        for (argument, &parameter) in call.arguments.iter().zip(parameters) {
            self.value(argument, parameter)?;
        }
        Ok(())
    }

    fn call_own(&mut self, method: &'a MethodDeclaration, call: &'a Call) -> Compiled<Type> {
        self.arguments(call, &parameter_types(method)?)?;
        let number = self.method_number(method);
        self.emit(Instruction::Call(number), &call.name.span);
        result_type(&method.result)
    }

    fn of_two_ints(&mut self, operator: Operator, call: &'a Call) -> Compiled<Type> {
        self.arguments(call, &[Type::INT; 2])?;
        self.emit(Instruction::Apply(operator), &call.name.span);
        Ok(Type::INT)
    }

    /// Compiles a call of a library method. The call's object is already on the stack.
    fn call_library(&mut self, object: Type, call: &'a Call) -> Compiled<Type> {
        let span = &call.name.span;
        let is_its = |method: &&LibraryMethod| {
            object != Type::NULL && Type::class(method.class).accepts(object)
        };
        let methods: Vec<&LibraryMethod> = METHODS.iter().filter(is_its).collect();
        let Some(method) = methods.iter().find(|it| it.name == call.name.text) else {
            return Err(unknown_method(object, &methods, call));
        };
        let unwritten = match method.argument {
            Argument::Optional if call.arguments.is_empty() => Some(1),
            Argument::Always(number) => Some(number),
            Argument::Written | Argument::Optional => None,
        };
        let written = method.operation.arguments() - usize::from(unwritten.is_some());
        self.arguments(call, &vec![Type::INT; written])?;
        if let Some(number) = unwritten {
            self.push(Value::Int(number), span);
        }
        match method.operation {
            Operation::Acquire if written > 0 => self.program.acquires_with_a_count = true,
            Operation::Notify(LockKind::Explicit) => self.program.signals_one_thread = true,
            _ if method.class == Class::Object => refuse_monitor_of_thread(object, span)?,
            _ => {}
        }
        self.emit(Instruction::Library(method.operation), span);
        Ok(method.result)
    }

    fn call_function(&mut self, call: &'a Call) -> Compiled<Type> {
        let (name, span) = (call.name.text.as_str(), &call.name.span);
        let named: Vec<&Signature> = FUNCTIONS.iter().filter(|it| it.name == name).collect();
        if named.is_empty() {
            return Err(self.unknown_function(call));
        }
        let first = self.here();
        let mut given = Vec::new();
        for argument in &call.arguments {
            given.push(self.expression(argument)?.value_type.unboxed());
        }
        let Some(signature) = named.iter().find(|it| it.parameters == given) else {
            let headings: Vec<String> = named
                .iter()
                .map(|it| heading(name, it.parameters))
                .collect();
            let problem = format!("there is no {}", heading(name, &given));
            return Err(SourceError::new(
                span,
                problem,
                format!("call {}", headings.join(" or ")),
            ));
        };
        let is_copying_the_answer = self.lab.is_some() && !self.scope.is_judging;
        if signature.function == LifeFunction::RightBoard && is_copying_the_answer {
            let problem = "a repair may call `rightBoard` only in `check` or in an `assert`";
            return Err(SourceError::new(
                span,
                problem,
                "let the threads compute the board",
            ));
        }
        if signature.function.prints() && self.origin == Origin::Own {
            self.inspections.push(Inspection {
                code: first..self.here(),
                span: span.clone(),
                outer_locals: self.scope.locals.len(),
            });
        }
        self.emit(Instruction::Life(signature.function), span);
        if signature.function == LifeFunction::Sum {
            self.emit(Instruction::Life(LifeFunction::StoreSum), span);
        }
        if self.marked_call == Some(name) && !self.scope.is_judging {
            self.emit(Instruction::MarkCall, span);
        }
        Ok(signature.result)
    }

    fn unknown_function(&self, call: &Call) -> SourceError {
        let name = &call.name;
        let own = self
            .file()
            .methods()
            .map(|method| method.name.text.as_str());
        let built_in = FUNCTIONS.iter().map(|function| function.name);
        let known =
            own.chain(built_in)
                .chain(["start", "wait", "notify", "notifyAll", "min", "max"]);
        let advice = match suggestion(&name.text, known) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "write that method, or put an object and a dot before the name".to_owned(),
        };
        SourceError::new(
            &name.span,
            format!("there is no method called `{}`", name.text),
            advice,
        )
    }
}

/// Returns a method's heading for a message, such as `` `min(int, int)` ``.
fn heading(name: &str, parameters: &[Type]) -> String {
    let parameters: Vec<String> = parameters.iter().map(Type::to_string).collect();
    format!("`{name}({})`", parameters.join(", "))
}

fn unknown_method(object: Type, methods: &[&LibraryMethod], call: &Call) -> SourceError {
    let name = &call.name;
    let is_special =
        |method: &&&LibraryMethod| method.class != Class::Object || object == Type::OBJECT;
    let names: Vec<&str> = methods
        .iter()
        .filter(is_special)
        .map(|it| it.name)
        .collect();
    let advice = match name.text.as_str() {
        "start" | "run" => "`start(() -> method(...))` has already started the thread".to_owned(),
        "getAndIncrement" => "write `incrementAndGet() - 1`".to_owned(),
        _ if object.dimensions > 0 => "an array has only `length`, with no `()`".to_owned(),
        _ if names.is_empty() => {
            "it has none, so check the type of what is before the dot".to_owned()
        }
        _ => format!("use {}", names.join(", ")),
    };
    let problem = format!(
        "in the part of Java that labs use, {object} has no method `{}`",
        name.text
    );
    SourceError::new(&name.span, problem, advice)
}
