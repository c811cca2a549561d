//! Lambdas and method references. Each becomes a class with one method, and a field for each local that
//! the method uses.

use super::drafts::{Draft, DraftKind};
use super::overloads::{Argument, Arguments, Invocation, Receiver};
use super::symbols::{CONSTRUCTOR, ClassKind, ClassSymbol, MethodId, MethodSymbol, Origin};
use super::types::Type;
use super::{Compiled, Compiler, Typed};
use crate::labs::language::class::ThreadName;
use crate::labs::language::code::Instruction;
use crate::labs::language::error::{SourceError, SourceSpan};
use crate::labs::language::syntax::tree::{Expression, ExpressionKind, Lambda, LambdaBody, Name};
use crate::labs::language::value::{ClassId, Value};

impl<'a> Compiler<'a> {
    /// Returns `true` if a lambda or a method reference has the right shape for the type `wanted`.
    pub(super) fn can_implement(&self, function: &Expression, wanted: &Type) -> bool {
        match (self.symbols.function_of(wanted), &*function.kind) {
            (Some(method), ExpressionKind::Lambda(lambda)) => {
                self.symbols[method].parameters.len() == lambda.parameters.len()
            }
            (Some(_), _) => true,
            (None, _) => *wanted == Type::Refused,
        }
    }

    pub(super) fn function_value(
        &mut self,
        function: &'a Expression<'a>,
        wanted: Option<&Type>,
    ) -> Compiled<Typed> {
        let Some(wanted) = wanted.filter(|it| self.can_implement(function, it)) else {
            let advice = "give it to a variable or a parameter whose type is an interface with one such method, as `Runnable` is";
            return Err(SourceError::new(
                &function.span,
                "this lambda does not fit the type that is wanted here",
                advice,
            ));
        };
        self.function(function, wanted)?;
        Ok(wanted.clone().into())
    }

    /// Emits code that makes an object of the interface `wanted`. Returns the type that the function gives.
    pub(super) fn function(
        &mut self,
        function: &'a Expression<'a>,
        wanted: &Type,
    ) -> Compiled<Type> {
        let span = &function.span;
        let class = self.add_local_class(ClassKind::Lambda, wanted.clone(), span);
        let mut symbol = MethodSymbol {
            class,
            result: Type::Refused,
            ..MethodSymbol::default()
        };
        if let Some(implemented) = self.symbols.function_of(wanted).map(|it| &self.symbols[it]) {
            let bindings = self.symbols.bindings(wanted, implemented.class);
            symbol.name = implemented.name;
            symbol.parameters = implemented
                .parameters
                .iter()
                .map(|it| it.with(&bindings).when_written())
                .collect();
            symbol.result = implemented.result.with(&bindings).when_written();
        }
        let method = self.symbols.add_method(symbol);
        self.symbols[class].methods.push(method);
        match &*function.kind {
            ExpressionKind::MethodReference { object, name } => {
                self.method_reference(method, object, name)
            }
            ExpressionKind::Lambda(lambda) => {
                let returned = self.compile_body(method, |it| it.lambda_body(lambda, span));
                self.allocate_with_captures(class, span)?;
                Ok(returned)
            }
            _ => unreachable!("the callers pass only these two"),
        }
    }

    /// Adds a lambda's class or an anonymous class, which stands in the method that is being compiled.
    pub(super) fn add_local_class(
        &mut self,
        kind: ClassKind,
        parent: Type,
        span: &SourceSpan,
    ) -> ClassId {
        // A class counts as several parts, so that the limit on parts also limits the classes.
        self.work += 4;
        let named = self.class_of_this();
        let is_a_sibling = |it: &&ClassSymbol| it.kind == kind && it.outer == Some(named);
        let number = 1 + self.symbols.classes.iter().filter(is_a_sibling).count();
        let is_a_lambda = kind == ClassKind::Lambda;
        let class = self.symbols.add_class(kind, self.origin(), self.file());
        self.symbols[class].name = self.symbols.written(&parent.erased());
        self.symbols[class].full_name = match is_a_lambda {
            true => format!("{}$$Lambda", self.symbols[named].full_name),
            false => format!("{}${number}", self.symbols[named].full_name),
        };
        self.symbols[class].span = span.clone();
        self.symbols[class].outer = Some(self.scope.class);
        self.symbols[class].outer_method = self.scope.method;
        self.symbols[class].has_outer_object = !self.is_in_static_code();
        self.set_supertypes(class, vec![parent]);
        class
    }

    /// Emits code that makes an object of a local class, with its copies of the locals that it uses.
    pub(super) fn allocate_with_captures(&mut self, class: ClassId, span: &SourceSpan) -> Compiled {
        self.allocate(class);
        if let Some(field) = self.symbols[class].outer_field {
            self.set_hidden_field(field, |it| it.push_this(it.scope.class, span))?;
        }
        for (slot, field) in self.symbols[class].captures.clone() {
            self.set_hidden_field(field, |compiler| {
                compiler.emit(Instruction::GetLocal(slot));
                Ok(())
            })?;
        }
        Ok(())
    }

    fn lambda_body(&mut self, lambda: &'a Lambda<'a>, span: &SourceSpan) {
        let method = self.scope.method.expect("`compile_body` has set it");
        self.move_to(span);
        self.symbols[method]
            .parameters
            .resize(lambda.parameters.len(), Type::Refused);
        for (place, (name, written)) in lambda.parameters.iter().enumerate() {
            let mut parameter = self.symbols[method].parameters[place].clone();
            if let Some(written) = written.as_ref().map(|it| self.resolve(it)) {
                if written.primitive() != parameter.primitive() && parameter != Type::Refused {
                    self.report(self.mismatch(&name.span, &parameter, &written));
                }
                self.symbols[method].parameters[place] = written.clone();
                parameter = written;
            }
            self.declare(name, parameter, false);
        }
        match &lambda.body {
            LambdaBody::Block(block) => {
                self.block(block);
                self.end_body("this lambda", &block.end());
            }
            LambdaBody::Expression(value) => {
                if self.symbols[method].result == Type::Void {
                    self.expression_statement(value);
                    self.end_body("", span);
                } else {
                    self.return_statement(Some(value), span);
                }
                if let ExpressionKind::Call(call) = &*value.kind {
                    self.name_thread_after(call.object.as_ref(), call.name.text, &call.arguments);
                }
            }
        }
        // A lambda that does not use `this` is a static method of its class, and so waits for the class to be set up.
        if self.symbols[self.scope.class].outer_field.is_none() {
            self.move_to(span);
            let (code, ()) = self.aside(|it| it.use_class(it.class_of_this()));
            self.scope.code.splice(0..0, code);
        }
    }

    /// Records the name for a thread that `start` runs this function on. The function's body is a call of
    /// the method `name`.
    fn name_thread_after(
        &mut self,
        object: Option<&Expression>,
        name: &str,
        arguments: &[Expression],
    ) {
        let compact = |it: &Expression| String::from_iter(self.text(&it.span).split_whitespace());
        let callee = object.map_or(name.to_owned(), |it| format!("{}.{name}", compact(it)));
        let arguments = Vec::from_iter(arguments.iter().map(compact));
        let is_the_call = |draft: &Draft| match draft.kind {
            DraftKind::Ready(Instruction::Call(it) | Instruction::CallVirtual(it)) => {
                let symbol = &self.symbols[MethodId(it)];
                let is_own = self.symbols[symbol.class].origin == Origin::Own;
                is_own && symbol.name == name && symbol.parameters.len() == arguments.len()
            }
            _ => false,
        };
        let call = self.scope.code.iter().rposition(is_the_call).map(|place| {
            let label = self.new_label();
            let draft = self.scope.draft_of(DraftKind::Label(label));
            self.scope.code.insert(place, draft);
            label
        });
        self.symbols[self.scope.class].thread_name = Some(ThreadName {
            callee,
            arguments,
            call,
        });
    }

    fn method_reference(
        &mut self,
        method: MethodId,
        object: &'a Expression<'a>,
        name: &'a Name<'a>,
    ) -> Compiled<Type> {
        let class = self.symbols[method].class;
        let (code, found) = self.aside(|it| it.receiver_before_dot(object));
        let (owner, receiver) = found?;
        if self.symbols[method].result == Type::Refused {
            return Ok(Type::Refused);
        }
        let field = (receiver != Receiver::Class)
            .then(|| self.symbols.add_field(class, owner.clone(), false));
        let returned = self.compile_body(method, |compiler| {
            compiler.move_to(&name.span);
            if let Some(field) = field {
                compiler.emit(Instruction::GetLocal(0));
                compiler.draft(DraftKind::GetField(field));
            }
            let called = compiler.call_referred(Invocation {
                name,
                owner,
                receiver,
                wanted: None,
            });
            let found = compiler.or_refused(called);
            compiler.name_thread_after(None, name.text, &[]);
            if compiler.symbols[method].result == Type::Void {
                compiler.pop(1);
                compiler.push(Value::Null);
                compiler.return_top();
            } else {
                compiler.return_value(found, &name.span);
            }
        });
        self.allocate_with_captures(class, &name.span)?;
        if let Some(field) = field {
            self.set_hidden_field(field, |compiler| {
                compiler.scope.code.extend(code);
                compiler.throw_if_null();
                Ok(())
            })?;
        }
        Ok(returned)
    }

    /// Emits the call that a method reference stands for, with the current method's parameters.
    fn call_referred(&mut self, mut call: Invocation<'_, 'a>) -> Compiled<Typed> {
        let mut parameters = self
            .scope
            .method
            .map_or(Vec::new(), |it| self.symbols[it].parameters.clone());
        let span = &call.name.span;
        let is_static_and_fits = |&it: &MethodId| {
            self.symbols[it].is_static && self.symbols[it].parameters.len() == parameters.len()
        };
        let is_a_constructor = call.name.text == CONSTRUCTOR;
        let has_a_static = self
            .candidates(&call.owner, call.name.text)
            .iter()
            .any(is_static_and_fits);
        let mut first_slot = 1;
        // In `Thread::start`, the first parameter is the object.
        if call.receiver == Receiver::Class
            && !has_a_static
            && !is_a_constructor
            && !parameters.is_empty()
        {
            let object = parameters.remove(0);
            self.emit(Instruction::GetLocal(first_slot));
            let converted = self
                .convert(object.clone().into(), &call.owner, span)?
                .value_type;
            call.owner = if object.is_reference() {
                object
            } else {
                converted
            };
            call.receiver = Receiver::OnTheStack;
            first_slot += 1;
        }
        let argument = |(slot, parameter): (usize, Type)| Argument::Value {
            code: vec![
                self.scope
                    .draft_of(DraftKind::Ready(Instruction::GetLocal(slot))),
            ],
            typed: parameter.into(),
            span: span.clone(),
        };
        let arguments = Arguments::Compiled((first_slot..).zip(parameters).map(argument).collect());
        match is_a_constructor {
            true => self.make(call.owner, None, true, arguments, None, span),
            false => self.call_method(call, arguments),
        }
    }
}
