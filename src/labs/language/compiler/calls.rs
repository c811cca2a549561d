//! Calls: finding the object and the methods that a call names.

use super::drafts::DraftKind;
use super::fields::needs_an_object;
use super::overloads::{Arguments, Invocation, Receiver};
use super::symbols::{CONSTRUCTOR, ClassKind, MethodId};
use super::types::{OBJECT, Type};
use super::{Compiled, Compiler, Typed};
use crate::labs::language::class::Known;
use crate::labs::language::code::Instruction;
use crate::labs::language::error::{SourceError, SourceSpan};
use crate::labs::language::syntax::tree::{Call, Expression, ExpressionKind, Name};
use crate::labs::language::value::ClassId;

impl<'a> Compiler<'a> {
    pub(super) fn call(&mut self, call: &'a Call<'a>, wanted: Option<&Type>) -> Compiled<Typed> {
        let name = &call.name;
        let arguments = Arguments::Written(&call.arguments);
        let found = match &call.object {
            _ if ["this", "super"].contains(&name.text) => {
                let problem = format!(
                    "`{}(...)` must be the first statement of a constructor",
                    name.text
                );
                Err(SourceError::new(&name.span, problem, "move it there"))
            }
            Some(object) => self.receiver_before_dot(object),
            None => self.receiver_with_no_dot(name),
        };
        let (owner, receiver) =
            found.unwrap_or_else(|error| (self.or_refused(Err(error)), Receiver::Class));
        if let Some(result) = self.call_built_in(&owner, receiver, call) {
            return Ok(result.into());
        }
        self.call_method(
            Invocation {
                name,
                owner,
                receiver,
                wanted,
            },
            arguments,
        )
    }

    pub(super) fn receiver_before_dot(
        &mut self,
        object: &'a Expression<'a>,
    ) -> Compiled<(Type, Receiver)> {
        if let Some(class) = self.class_before_dot(object)? {
            return Ok((Type::raw(class), Receiver::Class));
        }
        if let ExpressionKind::Super = *object.kind {
            self.push_this(self.class_of_this(), &object.span)?;
            return Ok((self.type_of_this_or_super(object), Receiver::Super));
        }
        let was_in_a_sleep = std::mem::take(&mut self.scope.is_in_a_sleep);
        let owner = self.any_value(object).value_type;
        self.scope.is_in_a_sleep = was_in_a_sleep;
        Ok((owner, Receiver::OnTheStack))
    }

    /// Finds the innermost class that has a method with this name.
    fn receiver_with_no_dot(&mut self, name: &Name) -> Compiled<(Type, Receiver)> {
        let has_it = |&class: &ClassId| match self.symbols[class].kind {
            ClassKind::Lambda => false,
            ClassKind::Enum if name.text == "values" => true,
            _ => [name.text, &format!("{}ForSleep", name.text)]
                .iter()
                .any(|it| !self.candidates(&Type::raw(class), it).is_empty()),
        };
        if let Some(class) = self.symbols.outwards(self.scope.class).find(has_it) {
            return Ok((self.symbols.own_type(class), Receiver::Enclosing(class)));
        }
        match self.imported_classes(name.text).into_iter().find(has_it) {
            Some(class) => Ok((Type::raw(class), Receiver::Class)),
            None if self.may_inherit_anything() => Ok((Type::Refused, Receiver::Class)),
            None if self
                .symbols
                .is_subclass(self.class_of_this(), self.symbols.known(Known::Thread)) =>
            {
                Err(self.unknown_member(&Type::raw(self.class_of_this()), name, "method"))
            }
            None => Err(self.unknown_name(name, "method")),
        }
    }

    /// Returns the methods of `owner` that a call with this name may mean.
    pub(super) fn candidates(&self, owner: &Type, name: &str) -> Vec<MethodId> {
        let Some(class) = self.symbols.class_type(owner) else {
            return Vec::new();
        };
        self.symbols
            .methods_of(&class, self.origin(), |it| it == name)
    }

    /// Compiles `clone` of an array, or `values` of an enum. Returns `None` for any other call.
    fn call_built_in(&mut self, owner: &Type, receiver: Receiver, call: &Call) -> Option<Type> {
        match (call.name.text, owner) {
            _ if !call.arguments.is_empty() => None,
            ("clone", Type::Array(_)) => {
                self.call_directly(self.symbols.known_method(Known::Primitives, "cloneArray"));
                Some(owner.clone())
            }
            ("values", &Type::Class(class, _))
                if self.symbols[class].kind == ClassKind::Enum
                    && receiver != Receiver::OnTheStack =>
            {
                let constants = self.enum_constants(class);
                for &constant in &constants {
                    self.push_statics_for(constant);
                    self.draft(DraftKind::GetField(constant));
                }
                let array = Type::raw(class).array();
                let array_class = self.symbols.run_time_class(&array);
                self.emit(Instruction::ArrayOf(array_class, constants.len()));
                Some(array)
            }
            _ => None,
        }
    }

    /// Compiles a call of a method or a constructor.
    pub(super) fn call_method(
        &mut self,
        call: Invocation<'_, 'a>,
        arguments: Arguments<'a>,
    ) -> Compiled<Typed> {
        let mut candidates = self.candidates(&call.owner, call.name.text);
        if let Some(for_a_sleep) = self.candidates_in_a_sleep(&call) {
            candidates = for_a_sleep;
        }
        let Some(&first) = candidates.first() else {
            self.look_for_refusals(arguments);
            let class = self
                .symbols
                .class_type(&call.owner)
                .and_then(|it| it.class());
            return match class.is_some_and(|it| self.symbols[it].is_incomplete)
                || call.owner == Type::Refused
            {
                true => Ok(Type::Refused.into()),
                false if call.name.text == CONSTRUCTOR => {
                    Err(self.cannot_be_made(&call.owner, &call.name.span))
                }
                false => Err(self.unknown_member(&call.owner, call.name, "method")),
            };
        };
        candidates.retain(|&it| self.has_access(&self.symbols[it], self.symbols[it].class));
        if candidates.is_empty() {
            self.check_access(&self.symbols[first], self.symbols[first].class, call.name)?;
        }
        if let (Some(kind), Arguments::Written(written)) = (self.kind_of_guard(first), &arguments) {
            return Ok(self.wait_until(kind, written).into());
        }
        let span = &call.name.span;
        match (self.is_a_print(first), &arguments) {
            (true, Arguments::Written(written)) => {
                written.iter().for_each(|it| self.note_printed(it));
                self.inspect(span, self.scope.locals.len(), |it| {
                    it.choose_and_call(&call, &candidates, arguments)
                })
            }
            _ => self.choose_and_call(&call, &candidates, arguments),
        }
    }

    /// Emits the code that a call of `method` needs before its arguments.
    pub(super) fn prepare_receiver(&mut self, call: &Invocation, method: MethodId) -> Compiled {
        let symbol = &self.symbols[method];
        let class = symbol.class;
        match (call.receiver, symbol.is_static) {
            (Receiver::Class | Receiver::Enclosing(_), true) | (Receiver::NewObject { .. }, _) => {}
            (Receiver::Class, false) => return Err(needs_an_object(call.name)),
            (Receiver::Enclosing(class), false) => self.push_this(class, &call.name.span)?,
            (Receiver::Super, false) if symbol.is_abstract => {
                let problem = format!("{} has no body in the superclass", self.heading(method));
                return Err(SourceError::new(
                    &call.name.span,
                    problem,
                    "leave out this call",
                ));
            }
            (Receiver::OnTheStack | Receiver::Super, true) => self.pop(1),
            (Receiver::OnTheStack | Receiver::Super, false) => {
                self.cast_if_needed(&call.owner, &Type::raw(class))
            }
        }
        if class == OBJECT && ["wait", "notify", "notifyAll"].contains(&call.name.text) {
            self.note_use_of_monitor(&call.owner);
        }
        Ok(())
    }

    /// Emits the call itself, whose object and arguments are on the stack.
    pub(super) fn emit_call(&mut self, call: &Invocation, method: MethodId) -> Compiled {
        let class = self.symbols[method].class;
        self.move_to(&call.name.span);
        self.check_use_of_the_answer(method, &call.name.span)?;
        if self.symbols[method].is_static {
            self.use_class(class);
        }
        match call.receiver == Receiver::Super || self.has_one_body(method, &call.owner) {
            true => self.call_directly(method),
            false => self.call_virtually(method),
        }
        if class == self.symbols.known(Known::Life) && !self.scope.is_judging {
            self.mark_if_parallel(method);
        }
        Ok(())
    }

    /// Calls a method of the object on the stack, for a statement that needs that method.
    pub(super) fn call_with_no_arguments(
        &mut self,
        owner: &Type,
        name: &'a str,
        span: &SourceSpan,
    ) -> Type {
        let call = Invocation {
            name: &Name {
                text: name,
                span: span.clone(),
            },
            owner: owner.clone(),
            receiver: Receiver::OnTheStack,
            wanted: None,
        };
        let result = self.call_method(call, Arguments::Written(&[]));
        self.or_refused::<Typed>(result).value_type
    }
}
