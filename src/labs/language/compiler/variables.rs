//! Reading and assigning locals, fields and elements.

use std::mem;

use super::drafts::{Code, DraftKind};
use super::fields::FieldPlace;
use super::names::Named;
use super::repairs::Counter;
use super::symbols::ClassKind;
use super::types::Type;
use super::{Compiled, Compiler, Typed};
use crate::labs::language::code::Instruction;
use crate::labs::language::error::{SourceError, SourceSpan};
use crate::labs::language::operator::Operator;
use crate::labs::language::syntax::tree::{Expression, ExpressionKind, Name};
use crate::labs::language::value::Value;

/// The storage that an expression refers to. Any object and index are already on the stack.
pub(super) enum Place {
    Local(usize),
    Field(FieldPlace),
    /// `local` is the `id` of the variable that holds the array, if there is such a variable.
    Element {
        element: Type,
        local: Option<usize>,
    },
    /// A value that cannot be assigned, and is already on the stack.
    Value(Typed),
}

impl Place {
    /// Returns the number of values on the stack that say where the place is.
    fn operands(&self) -> usize {
        match self {
            Place::Local(_) | Place::Value(_) => 0,
            Place::Field(_) => 1,
            Place::Element { .. } => 2,
        }
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn read(&mut self, expression: &'a Expression<'a>) -> Compiled<Typed> {
        let (code, found) = self.aside(|compiler| {
            let place = compiler.place(expression)?;
            Ok((compiler.get(&place, &expression.span)?, place))
        });
        match found? {
            (
                typed,
                Place::Field(FieldPlace {
                    in_the_lab: Some(declared),
                    ..
                }),
            ) => self.as_the_lab_declares(declared, code, typed),
            (typed, _) => {
                self.scope.code.extend(code);
                Ok(typed)
            }
        }
    }

    pub(super) fn assign(
        &mut self,
        target: &'a Expression<'a>,
        operator: Option<Operator>,
        value: &'a Expression<'a>,
    ) -> Compiled<Typed> {
        let was_in_a_sleep = mem::take(&mut self.scope.is_in_a_sleep);
        let place = self.place_or_complain(target);
        let own_type = self.type_of(&place);
        let assigned = if let Some(operator) = operator {
            let old = self.get_and_keep(&place, &target.span);
            let operand = self.aside(|it| it.any_value(value));
            self.update(
                &place,
                old,
                operator,
                operand,
                &(target.span.start..value.span.end),
            )
        } else {
            self.scope.is_in_a_sleep = matches!((&place, &*target.kind), (Place::Local(_), ExpressionKind::Name(name)) if self.is_only_slept(self.scope.method, name));
            self.value(value, &own_type);
            Ok(())
        };
        self.scope.is_in_a_sleep = was_in_a_sleep;
        assigned?;
        self.set(place, &target.span)?;
        Ok(own_type.into())
    }

    pub(super) fn increment(
        &mut self,
        target: &'a Expression<'a>,
        by: i32,
        gives_old_value: bool,
    ) -> Compiled<Typed> {
        let span = &target.span;
        let place = self.place(target)?;
        let own_type = self.type_of(&place);
        let old = self.get_and_keep(&place, span);
        if self.symbols.unboxed(&old.value_type).is_none() {
            self.convert(old.clone(), &Type::INT, span)?;
        }
        // An old value that no code uses would make states of a search differ.
        let keeps_old_value = gives_old_value && !self.is_an_idle_read(span);
        if keeps_old_value {
            self.emit(Instruction::CopyUnder(place.operands()));
        }
        let amount = self.aside(|it| it.constant(Value::Int(by)));
        self.update(&place, old, Operator::Add, amount, span)?;
        self.set(place, span)?;
        self.pop(usize::from(keeps_old_value));
        Ok(own_type.into())
    }

    /// Emits code that works out the new value of `place`, whose old value is on the stack.
    fn update(
        &mut self,
        place: &Place,
        old: Typed,
        operator: Operator,
        mut operand: (Code, Typed),
        span: &SourceSpan,
    ) -> Compiled {
        if let (Operator::Add, Some(counter), Some(amount @ Value::Int(_))) =
            (operator, self.counter(place), operand.1.constant)
        {
            operand.0[0].kind = DraftKind::Amount(counter, amount);
        }
        let own_type = self.type_of(place);
        let mut result = self.apply(operator, old.value_type.into(), operand, span)?;
        // Java adds a cast, so `letter += 1` and `count += aLong` are allowed.
        if let (Some(own), Some(_)) = (
            self.symbols.unboxed(&own_type),
            result.value_type.primitive(),
        ) {
            result = self.convert_to_primitive(result, own);
        }
        self.convert(result, &own_type, span).map(drop)
    }

    fn counter(&self, place: &Place) -> Option<Counter> {
        match place {
            Place::Local(slot) => Some(Counter::Local(self.scope.locals[*slot].id)),
            Place::Field(place) => Some(Counter::Field(place.field)),
            _ => None,
        }
    }

    fn place_or_complain(&mut self, expression: &'a Expression<'a>) -> Place {
        self.place(expression)
            .unwrap_or_else(|error| Place::Value(self.or_refused(Err(error))))
    }

    fn place(&mut self, expression: &'a Expression<'a>) -> Compiled<Place> {
        match &*expression.without_brackets().kind {
            ExpressionKind::Name(name) => self.place_named(name),
            ExpressionKind::Member { object, name } => self.member(object, name),
            ExpressionKind::Element { array, index } => {
                let found = self.any_value(array).value_type;
                self.value(index, &Type::INT);
                let local = match &*array.kind {
                    ExpressionKind::Name(name) => self
                        .scope
                        .slot_of(name.text)
                        .map(|it| self.scope.locals[it].id),
                    _ => None,
                };
                let element = self.element_type(&found, &array.span);
                Ok(Place::Element { element, local })
            }
            _ => Err(SourceError::new(
                &expression.span,
                "this is not a variable",
                "to compare, write `==`",
            )),
        }
    }

    fn place_named(&mut self, name: &Name) -> Compiled<Place> {
        match self.variable_named(name.text) {
            Some(Named::Local(slot)) => Ok(Place::Local(slot)),
            Some(Named::Field { field, of }) => self.field_with_no_dot(field, of, &name.span),
            Some(Named::Captured { scope, slot, by }) => {
                let maker = &mut self.outer_scopes[scope];
                if maker.unset.contains(&slot) {
                    return Err(may_have_no_value(name.text, &name.span));
                }
                let local = &mut maker.locals[slot];
                local.captured_at.get_or_insert(name.span.clone());
                let typed = local.typed.clone();
                if let Some(constant) = typed.constant {
                    self.push(constant);
                } else {
                    self.push_enclosing(by, &name.span)?;
                    let field = self.field_for_capture(by, slot);
                    self.draft(DraftKind::GetField(field));
                }
                Ok(Place::Value(typed))
            }
            None if self.may_inherit_anything() => Ok(Place::Value(Type::Refused.into())),
            None => Err(self.unknown_name(name, "variable")),
        }
    }

    fn type_of(&self, place: &Place) -> Type {
        match place {
            Place::Local(slot) => self.scope.locals[*slot].typed.value_type.clone(),
            Place::Field(place) => place.value_type.clone().when_written(),
            Place::Element { element, .. } => element.clone(),
            Place::Value(typed) => typed.value_type.clone(),
        }
    }

    fn get(&mut self, place: &Place, span: &SourceSpan) -> Compiled<Typed> {
        self.note_read(self.counter(place), span);
        match place {
            Place::Local(slot) if self.scope.unset.remove(slot) => {
                Err(may_have_no_value(self.text(span), span))
            }
            Place::Local(slot) => {
                self.emit(Instruction::GetLocal(*slot));
                Ok(self.scope.locals[*slot].typed.clone())
            }
            Place::Field(place) => Ok(self.get_field(place)),
            Place::Element { element, .. } => {
                self.draft(DraftKind::GetElement(element.clone()));
                Ok(element.clone().into())
            }
            Place::Value(typed) => Ok(typed.clone()),
        }
    }

    /// Like `get`, but leaves the place's operands on the stack for a later `set`.
    fn get_and_keep(&mut self, place: &Place, span: &SourceSpan) -> Typed {
        self.emit(Instruction::Copy(place.operands()));
        let old = self.get(place, span);
        self.or_refused(old)
    }

    fn set(&mut self, place: Place, span: &SourceSpan) -> Compiled {
        match place {
            Place::Local(slot) => {
                let had_a_value = !self.scope.unset.contains(&slot);
                let local = &mut self.scope.locals[slot];
                local.is_changed |= had_a_value;
                if local.is_final && had_a_value {
                    return Err(self.cannot_be_changed(span));
                }
                self.set_local(slot);
            }
            Place::Field(place) => self.set_field(&place, span)?,
            Place::Element { element, local } => {
                self.note_assigned_element(element);
                self.draft(DraftKind::SetElement { local });
            }
            Place::Value(typed) if typed.value_type == Type::Refused => {}
            Place::Value(_) if self.text(span).ends_with("length") => {
                return Err(self.cannot_be_changed(span));
            }
            Place::Value(_) => {
                let problem = format!(
                    "a lambda or an anonymous class cannot change the local variable `{}`",
                    self.text(span)
                );
                return Err(SourceError::new(
                    span,
                    problem,
                    "to share it, make it a field",
                ));
            }
        }
        Ok(())
    }

    pub(super) fn cannot_be_changed(&self, span: &SourceSpan) -> SourceError {
        let problem = format!("`{}` is final, so it cannot be changed", self.text(span));
        SourceError::new(span, problem, "use a variable that is not final")
    }

    pub(super) fn set_local(&mut self, slot: usize) {
        self.scope.unset.remove(&slot);
        self.emit(Instruction::SetLocal(slot));
        self.name_object(slot);
    }

    /// Emits code that names the object on the stack after the local in `slot`, if that local belongs
    /// to `main`. A variable in a loop holds many objects in turn, so gives no name.
    pub(super) fn name_object(&mut self, slot: usize) {
        let is_in_main = self
            .scope
            .method
            .is_some_and(|it| self.symbols[it].name == "main");
        let is_in_main = is_in_main && self.symbols[self.scope.class].kind != ClassKind::Lambda;
        let local = &self.scope.locals[slot];
        if let (Some(name), Ok(number)) = (
            local.name,
            u8::try_from(self.program.variable_names.len() + 1),
        ) && is_in_main
            && local.typed.value_type.is_reference()
            && !self.scope.is_in_a_loop()
        {
            self.program.variable_names.push(name.to_owned());
            self.emit(Instruction::NameObject(number));
        }
    }
}

fn may_have_no_value(name: &str, span: &SourceSpan) -> SourceError {
    SourceError::new(
        span,
        format!("`{name}` may have no value yet"),
        "give it one where it is declared",
    )
}
