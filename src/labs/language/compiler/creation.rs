//! `new`, for objects, anonymous classes and arrays.

use super::drafts::{Code, DraftKind};
use super::overloads::{Arguments, Invocation, Receiver};
use super::symbols::{CONSTRUCTOR, ClassKind, Declared, FieldId, Origin};
use super::types::Type;
use super::{Compiled, Compiler, Typed};
use crate::labs::language::class::Known;
use crate::labs::language::code::Instruction;
use crate::labs::language::error::{SourceError, SourceSpan};
use crate::labs::language::syntax::tree::{
    Expression, ExpressionKind, Member, Name, New, TypeName,
};
use crate::labs::language::value::{ClassId, Value};

impl<'a> Compiler<'a> {
    pub(super) fn new_object(
        &mut self,
        new: &'a New<'a>,
        wanted: Option<&Type>,
    ) -> Compiled<Typed> {
        let span = &new.class.span;
        let (outer_code, outer) = self.aside(|it| {
            new.outer
                .as_ref()
                .map(|outer| it.any_value(outer).value_type)
        });
        let made = match outer.as_ref().map(Type::class) {
            Some(Some(outer)) => {
                let class = self.inner_class(outer, &new.class.path[0])?;
                self.with_arguments(class, &new.class)
            }
            Some(None) => {
                return Err(SourceError::new(
                    span,
                    "the value before `.new` is not an object",
                    "delete the value and the dot before `new`",
                ));
            }
            None => self.resolve(&new.class),
        };
        if let Some(body) = &new.body {
            return self.new_anonymous(new, body, made, wanted);
        }
        let outer = outer.map(|_| outer_code);
        let is_inferred = new.class.arguments.as_ref().is_some_and(Vec::is_empty);
        self.make(
            made,
            outer,
            is_inferred,
            Arguments::Written(&new.arguments),
            wanted,
            span,
        )
    }

    /// Emits code that makes an object, and calls its constructor. `outer` pushes its outer object.
    pub(super) fn make(
        &mut self,
        made: Type,
        outer: Option<Code>,
        is_inferred: bool,
        arguments: Arguments<'a>,
        wanted: Option<&Type>,
        span: &SourceSpan,
    ) -> Compiled<Typed> {
        if let (true, Arguments::Written([text])) =
            (made == self.symbols.type_of(Known::String), &arguments)
        {
            // Joining always gives a new string.
            let given = self.any_value(text).value_type;
            self.make_text_of_letters(&given, &text.span)?;
            self.text_literal(&[]);
            self.emit(Instruction::JoinText);
            return Ok(made.into());
        }
        let can_be_made = |&class: &ClassId| {
            let symbol = &self.symbols[class];
            symbol.kind == ClassKind::Class
                && !symbol.has("abstract")
                && !self.is_a_singleton(class)
        };
        let Some(class) = made.class().filter(can_be_made) else {
            self.look_for_refusals(arguments);
            return if made == Type::Refused {
                Ok(made.into())
            } else {
                Err(self.cannot_be_made(&made, span))
            };
        };
        self.use_class(class);
        self.allocate(class);
        self.give_outer_object(class, outer, self.scope.class, span)?;
        self.construct(made, is_inferred, arguments, wanted, span)
    }

    fn make_text_of_letters(&mut self, given: &Type, span: &SourceSpan) -> Compiled {
        let text = self.symbols.type_of(Known::String);
        if *given == Type::CHAR.array() {
            self.call_directly(self.symbols.known_method(Known::String, "copyValueOf"));
            return Ok(());
        }
        self.convert(given.clone().into(), &text, span).map(drop)
    }

    pub(super) fn cannot_be_made(&self, made: &Type, span: &SourceSpan) -> SourceError {
        let name = self.symbols.written(&made.erased());
        match made.class().map(|class| (class, &self.symbols[class])) {
            Some((class, _)) if self.is_a_singleton(class) => SourceError::new(
                span,
                format!("a lab itself makes the one object of {name}"),
                "use `this`, or start from `public static void main(String[] args)`",
            ),
            Some((_, symbol))
                if symbol.origin == Origin::Library && symbol.kind == ClassKind::Class =>
            {
                SourceError::not_taken(
                    span,
                    &format!("`new {name}`"),
                    "get one from the method that makes it",
                )
            }
            _ => SourceError::new(
                span,
                format!("`new` cannot make an object of type {name}"),
                "name a class that is not abstract, an interface or an enum",
            ),
        }
    }

    /// Emits the call of a constructor, and leaves the constructor's object on the stack.
    pub(super) fn construct(
        &mut self,
        owner: Type,
        is_inferred: bool,
        arguments: Arguments<'a>,
        wanted: Option<&Type>,
        span: &SourceSpan,
    ) -> Compiled<Typed> {
        self.emit(Instruction::Copy(1));
        let call = Invocation {
            name: &Name {
                text: CONSTRUCTOR,
                span: span.clone(),
            },
            owner: owner.clone(),
            receiver: Receiver::NewObject { is_inferred },
            wanted,
        };
        let made = self.call_method(call, arguments)?;
        self.pop(1);
        Ok(if is_inferred { made } else { owner.into() })
    }

    /// Emits code that sets a hidden field of the object on the stack, to the value that `push` pushes.
    pub(super) fn set_hidden_field(
        &mut self,
        field: FieldId,
        push: impl FnOnce(&mut Self) -> Compiled,
    ) -> Compiled {
        self.emit(Instruction::Copy(1));
        push(self)?;
        self.draft(DraftKind::SetField {
            field,
            is_early: true,
        });
        self.pop(1);
        Ok(())
    }

    /// Gives the object on the stack the outer object that `class` needs, if any. `written` is the code for
    /// `outer` in `outer.new Inner()`. Without it, the object is looked for from the class `nearest` outwards.
    pub(super) fn give_outer_object(
        &mut self,
        class: ClassId,
        written: Option<Code>,
        nearest: ClassId,
        span: &SourceSpan,
    ) -> Compiled {
        let symbol = &self.symbols[class];
        let (Some(field), Some(outer)) = (symbol.outer_field, symbol.outer) else {
            return Ok(());
        };
        self.set_hidden_field(field, |compiler| {
            if let Some(code) = written {
                compiler.scope.code.extend(code);
                compiler.throw_if_null();
                return Ok(());
            }
            let symbols = &compiler.symbols;
            let found = symbols.outwards(nearest).find(|&it| {
                symbols[it].kind != ClassKind::Lambda && symbols.is_subclass(it, outer)
            });
            compiler.push_this(found.unwrap_or(outer), span)
        })
    }

    fn new_anonymous(
        &mut self,
        new: &'a New<'a>,
        body: &'a [Member<'a>],
        mut parent: Type,
        wanted: Option<&Type>,
    ) -> Compiled<Typed> {
        let span = &new.class.span;
        if let Some(outer) = &new.outer {
            return Err(SourceError::not_taken(
                &outer.span,
                "an anonymous class after a dot",
                "give the class a name",
            ));
        }
        if let Some(wanted) = wanted.filter(|it| {
            it.class() == parent.class() && new.class.arguments.as_ref().is_some_and(Vec::is_empty)
        }) {
            parent = wanted.clone();
        }
        let parent = self.checked_supertype(parent, span, &mut Vec::new());
        let class = self.add_local_class(ClassKind::Anonymous, parent.clone(), span);
        self.symbols[class].members = body;
        self.declare_members(class);
        self.compile_class(class);

        let superclass = self.symbols[class].superclass.unwrap_or_default();
        self.use_class(class);
        self.allocate_with_captures(class, span)?;
        self.give_outer_object(superclass, None, self.scope.class, span)?;
        let owner = if parent == Type::Refused || parent.class() == Some(superclass) {
            parent
        } else {
            Type::OBJECT
        };
        self.construct(owner, false, Arguments::Written(&new.arguments), None, span)?;
        // The class's own constructor only runs its initialisers.
        self.construct(Type::raw(class), false, Arguments::Written(&[]), None, span)
    }

    pub(super) fn enum_constant(
        &mut self,
        name: &Name,
        ordinal: i32,
        arguments: &'a [Expression<'a>],
    ) -> Compiled<Typed> {
        let class = self.scope.class;
        self.allocate(class);
        self.text_literal(&Vec::from_iter(name.text.encode_utf16()));
        self.push(Value::Int(ordinal));
        self.call_directly(self.symbols.known_method(Known::Enum, "named"));
        self.construct(
            Type::raw(class),
            false,
            Arguments::Written(arguments),
            None,
            &name.span,
        )
    }

    pub(super) fn enum_constants(&self, class: ClassId) -> Vec<FieldId> {
        let is_a_constant = |&field: &FieldId| {
            let value = self.symbols[field]
                .declaration
                .and_then(|it| it.value.as_ref());
            value.is_some_and(|it| matches!(*it.kind, ExpressionKind::EnumConstant { .. }))
        };
        self.symbols[class]
            .fields
            .iter()
            .copied()
            .filter(is_a_constant)
            .collect()
    }

    pub(super) fn new_array(
        &mut self,
        written: &TypeName<'a>,
        lengths: &'a [Expression<'a>],
    ) -> Typed {
        let made = self.resolve(written);
        lengths.iter().for_each(|it| _ = self.value(it, &Type::INT));
        let class = self.symbols.run_time_class(&made);
        self.emit(Instruction::NewArray(class, lengths.len()));
        made.into()
    }

    /// Compiles a list such as `{1, 2}`. With no type `written`, the list is the value of a declaration.
    pub(super) fn array_of(
        &mut self,
        written: Option<&TypeName<'a>>,
        elements: &'a [Expression<'a>],
        wanted: Option<&Type>,
        span: &SourceSpan,
    ) -> Compiled<Typed> {
        let made = written
            .map(|it| self.resolve(it))
            .or(wanted.cloned())
            .unwrap_or_default();
        let Some(element) = made.element() else {
            return Err(SourceError::new(
                span,
                "a list makes an array, and this variable is not one",
                "write `[]` after its type",
            ));
        };
        elements.iter().for_each(|it| _ = self.value(it, element));
        let class = self.symbols.run_time_class(&made);
        self.emit(Instruction::ArrayOf(class, elements.len()));
        Ok(made.into())
    }
}
