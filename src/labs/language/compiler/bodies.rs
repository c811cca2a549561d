//! The bodies of methods and constructors.

use std::mem;

use super::Compiler;
use super::overloads::Arguments;
use super::symbols::{CONSTRUCTOR, ClassKind, FieldId, MethodId, Origin};
use super::types::{OBJECT, Type};
use crate::labs::language::code::Instruction;
use crate::labs::language::error::SourceSpan;
use crate::labs::language::syntax::tree::{
    CodeBlock, ExpressionKind, Member, MethodDeclaration, Statement, StatementKind,
};
use crate::labs::language::value::{ClassId, STATICS, Value};

impl<'a> Compiler<'a> {
    /// Checks and compiles all of a class of the program, whether or not any of it is used.
    pub(super) fn compile_class(&mut self, class: ClassId) {
        self.check_members(class);
        for field in self.symbols[class].fields.clone() {
            self.constant_of(field);
        }
        let set_up = self.set_up_of(class);
        self.compile_method(set_up);
        for method in self.symbols[class].methods.clone() {
            // A repair's own `check` is never run, so it is skipped and may be out of date.
            let symbol = &self.symbols[method];
            if !(self.program.is_a_repair
                && class == self.main_class
                && symbol.name == "check"
                && symbol.parameters.is_empty())
            {
                self.compile_method(method);
            }
        }
        self.inside(class, None, |compiler| {
            for field in compiler.symbols[class].fields.clone() {
                let symbol = &compiler.symbols[field];
                if let Some(variable) = symbol
                    .declaration
                    .filter(|it| symbol.is_final && !symbol.is_assigned && it.value.is_none())
                {
                    let problem = format!("`{}` is final, and has no value", symbol.name);
                    compiler.complain(
                        &variable.name.span,
                        problem,
                        "give the field a value here or in a constructor",
                    );
                }
            }
        });
    }

    /// Compiles `method`, unless that has already been begun.
    pub(super) fn compile_method(&mut self, method: MethodId) {
        let symbol = &self.symbols[method];
        if symbol.code.is_some() || symbol.is_abstract {
            return;
        }
        let (declaration, class) = (symbol.declaration, symbol.class);
        self.compile_body(method, |compiler| match declaration {
            Some(declaration) => compiler.written_method(method, declaration),
            None if compiler.symbols[method].is_static => compiler.static_initialisers(),
            None => {
                let span = compiler.symbols[class].span.clone();
                compiler.move_to(&span);
                compiler.begin_constructor(None, &span);
                compiler.end_body("", &span);
            }
        });
    }

    /// Runs `compile` in the scope of `method`, and keeps the code. Returns the type that was returned.
    pub(super) fn compile_body(
        &mut self,
        method: MethodId,
        compile: impl FnOnce(&mut Self),
    ) -> Type {
        self.symbols[method].code = Some(Vec::new());
        self.inside(self.symbols[method].class, Some(method), |compiler| {
            if !compiler.symbols[method].is_static {
                compiler.hidden_local();
            }
            compile(compiler);
            compiler.forget_locals(0);
            compiler.symbols[method].code = Some(mem::take(&mut compiler.scope.code));
            compiler.scope.returned.take().unwrap_or_default()
        })
    }

    fn written_method(&mut self, method: MethodId, declaration: &'a MethodDeclaration<'a>) {
        let (class, name) = (self.scope.class, &declaration.name);
        self.move_to(&name.span);
        for (parameter, declared) in declaration
            .parameters
            .iter()
            .zip(self.symbols[method].parameters.clone())
        {
            self.declare(&parameter.name, declared, parameter.modifiers.has("final"));
        }
        let Some(body) = &declaration.body else {
            // A native method needs a body too, for a call through an interface.
            self.emit_all((0..self.scope.locals.len()).map(Instruction::GetLocal));
            return self.emit_all([self.native(method), Instruction::Return]);
        };
        if self.symbols[method].name == CONSTRUCTOR {
            let has_a_call = self.begin_constructor(body.statements.first(), &name.span);
            let outer_locals = self.scope.locals.len();
            body.statements
                .iter()
                .skip(has_a_call.into())
                .for_each(|it| self.statement(it));
            self.end_locals(outer_locals);
        } else if declaration.modifiers.has("synchronized") {
            let owner = if declaration.modifiers.has("static") {
                self.push(Value::Class(class));
                Type::OBJECT
            } else {
                let this = self.this(None, &name.span);
                self.or_refused(this).value_type
            };
            self.with_monitor(&owner, &body.end(), |compiler| {
                compiler.marked_block(method, body)
            });
        } else {
            self.marked_block(method, body);
        }
        self.end_body(&format!("`{}`", name.text), &body.end());
    }

    fn marked_block(&mut self, method: MethodId, body: &'a CodeBlock<'a>) {
        if self.origin() == Origin::Own {
            self.mark_if_parallel(method);
        }
        self.block(body);
    }

    /// Emits the return at the closing brace `end`. `what` names the method in an error.
    pub(super) fn end_body(&mut self, what: &str, end: &SourceSpan) {
        if self.scope.is_reachable && !matches!(self.result_type(), Type::Void | Type::Refused) {
            self.complain(
                end,
                format!("{what} can reach its end without returning a value"),
                "add a `return` here",
            );
        }
        self.push(Value::Null);
        self.return_top();
    }

    /// Emits the call of another constructor, and the initialisers. Returns `true` if `first`, which is
    /// the constructor's first statement, is that call.
    fn begin_constructor(&mut self, first: Option<&'a Statement<'a>>, span: &SourceSpan) -> bool {
        let class = self.scope.class;
        let written = match first.map(|it| &*it.kind) {
            Some(StatementKind::Expression(expression)) => match &*expression.kind {
                ExpressionKind::Call(call) if ["this", "super"].contains(&call.name.text) => {
                    Some(call)
                }
                _ => None,
            },
            _ => None,
        };
        let span = written.map_or(span, |call| &call.name.span);
        let arguments = Arguments::Written(written.map_or(&[], |call| &call.arguments));
        let symbol = &self.symbols[class];
        let calls_this = written.is_some_and(|call| call.name.text == "this");
        let superclass = symbol
            .superclass
            .filter(|_| symbol.kind == ClassKind::Class);
        let callee = match superclass {
            _ if calls_this => Some(self.symbols.own_type(class)),
            Some(_) if symbol.is_incomplete => Some(Type::Refused),
            Some(OBJECT) if written.is_none() => None,
            _ => superclass
                .and_then(|it| self.symbols.as_ancestor(&self.symbols.own_type(class), it)),
        };
        if let Some(callee) = callee {
            self.emit(Instruction::GetLocal(0));
            if let Some(superclass) = superclass.filter(|_| !calls_this) {
                let given = self.give_outer_object(
                    superclass,
                    None,
                    self.symbols[class].outer.unwrap_or(self.root),
                    span,
                );
                self.or_refused(given.map(|()| Type::Void));
            }
            let called = self.construct(callee, false, arguments, None, span);
            self.or_refused(called);
            self.pop(1);
        }
        match calls_this {
            true => self.scope.has_leaked_this = true,
            // The initialisers cannot see the constructor's parameters.
            false => self.hiding_locals(0, |it| it.initialisers(false)),
        }
        written.is_some()
    }

    /// Emits the initial values and the initialiser blocks of the current class, in order.
    pub(super) fn initialisers(&mut self, are_static: bool) {
        let class = &self.symbols[self.scope.class];
        let (members, mut fields) = (class.members, class.fields.clone().into_iter());
        for member in members {
            match member {
                Member::Fields(variables) => {
                    for field in fields.by_ref().take(variables.len()) {
                        if self.symbols[field].is_static == are_static {
                            self.initial_value(field);
                        }
                    }
                }
                Member::Initialiser { is_static, block } if *is_static == are_static => {
                    self.block(block)
                }
                _ => {}
            }
        }
    }

    pub(super) fn initial_value(&mut self, field: FieldId) {
        let symbol = &self.symbols[field];
        let (is_static, declared) = (symbol.is_static, symbol.value_type.clone());
        let Some(value) = symbol.declaration.and_then(|it| it.value.as_ref()) else {
            return;
        };
        let is_only_in_the_code = is_static && self.constant_of(field).is_some();
        self.move_to(&value.span);
        self.emit(if is_static {
            Instruction::Push(STATICS)
        } else {
            Instruction::GetLocal(0)
        });
        self.scope.initialising = Some(field);
        self.value(value, &declared);
        self.scope.initialising = None;
        match is_only_in_the_code {
            true => self.pop(1),
            false => self.store_field(field, true),
        }
        self.pop(1);
    }
}
