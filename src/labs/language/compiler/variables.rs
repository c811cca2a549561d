//! Reading and assigning locals, fields and elements.

use strum::VariantNames;

use super::expressions::mismatch;
use super::file::declared_type;
use super::{Compiled, Compiler, Origin, Typed};
use crate::labs::language::code::{Instruction, ProgramField, Value};
use crate::labs::language::error::{SourceError, SourceSpan, suggestion};
use crate::labs::language::library::{LifeVariable, Operation};
use crate::labs::language::operator::Operator;
use crate::labs::language::syntax::tree::{Expression, ExpressionKind, Name};
use crate::labs::language::types::{Class, Type};

const ATOMIC: Type = Type::class(Class::AtomicInteger);
const CELL: Type = Type::class(Class::Cell);

/// The storage that a name or an index refers to. For `Element`, `FixedElement` and `Length`, the object
/// is already on the stack.
#[derive(Clone, Copy)]
enum VariablePlace {
    Local(usize),
    Field(usize),
    Element(Type),
    /// A cell's row or column.
    FixedElement,
    Length,
}

impl<'a> Compiler<'a> {
    pub(super) fn read(&mut self, expression: &'a Expression) -> Compiled<Typed> {
        let span = &expression.span;
        let place = self.place(expression)?;
        let mut typed = self.get(place, span)?;
        if let ExpressionKind::Member { .. } = *expression.kind {
            // To Java, `this.N` is no constant.
            typed.constant = None;
        }
        match place {
            VariablePlace::Field(number) if self.origin == Origin::Lab => {
                self.as_the_lab_declares(number, typed, span)
            }
            _ => Ok(typed),
        }
    }

    pub(super) fn assign(
        &mut self,
        target: &'a Expression,
        operator: Option<Operator>,
        value: &'a Expression,
    ) -> Compiled<Typed> {
        let span = &target.span;
        let place = self.place(target)?;
        let wanted = self.type_of(place);
        let given = match operator {
            None => self.expression(value)?,
            Some(operator) => {
                let old = self.get_and_keep(place, span)?;
                let operand = self.expression(value)?;
                self.apply(operator, old, operand, &(span.start..value.span.end))?
            }
        };
        if !wanted.accepts(given.value_type) {
            return Err(mismatch(&value.span, wanted, given.value_type));
        }
        self.set(place, target)?;
        Ok(wanted.into())
    }

    pub(super) fn increment(
        &mut self,
        target: &'a Expression,
        by: i32,
        gives_old_value: bool,
    ) -> Compiled<Typed> {
        let span = &target.span;
        let place = self.place(target)?;
        let found = self.get_and_keep(place, span)?.value_type;
        if found != Type::INT {
            return Err(mismatch(span, Type::INT, found));
        }
        self.push(Value::Int(by), span);
        self.emit(Instruction::Apply(Operator::Add), span);
        self.set(place, target)?;
        if gives_old_value {
            self.push(Value::Int(by), span);
            self.emit(Instruction::Apply(Operator::Subtract), span);
        }
        Ok(Type::INT.into())
    }

    /// Compiles an expression that must be an array. Returns the type of the elements.
    pub(super) fn array(&mut self, array: &'a Expression) -> Compiled<Type> {
        let found = self.expression(array)?.value_type;
        let problem = format!("this has type {found}, and is not an array");
        let error = || {
            SourceError::new(
                &array.span,
                problem,
                "check its declaration, and count the `[]`",
            )
        };
        found.element().ok_or_else(error)
    }

    pub(super) fn get_element(&mut self, element: Type, span: &SourceSpan) {
        let read = self.emit(Instruction::GetElement, span);
        self.element_reads.push((read, element));
    }

    fn place(&mut self, expression: &'a Expression) -> Compiled<VariablePlace> {
        match &*expression.kind {
            ExpressionKind::InBrackets(inner) => self.place(inner),
            ExpressionKind::Name(name) => self.named(name),
            ExpressionKind::Member { object, name } => self.member(object, name),
            ExpressionKind::Element { array, index } => {
                let element = self.array(array)?;
                self.value(index, Type::INT)?;
                Ok(VariablePlace::Element(element))
            }
            _ => Err(SourceError::new(
                &expression.span,
                "only a variable can be changed",
                "to compare, write `==`",
            )),
        }
    }

    fn named(&mut self, name: &Name) -> Compiled<VariablePlace> {
        if let Some(slot) = self.scope.slot_of(&name.text) {
            self.scope.uses.push((slot, name.span.clone()));
            return Ok(VariablePlace::Local(slot));
        }
        match self.field(name)? {
            Some(number) if number < self.fields_with_values => Ok(VariablePlace::Field(number)),
            Some(_) => {
                let problem = format!("`{}` is used above its declaration", name.text);
                Err(SourceError::new(
                    &name.span,
                    problem,
                    "move its declaration up",
                ))
            }
            None => match name.text.parse() {
                Ok(variable) => Ok(VariablePlace::Field(self.built_in_field(variable, name))),
                Err(_) => Err(self.unknown_variable(name)),
            },
        }
    }

    /// Returns the number of a field that the file declares. The lab's code reads the repair's fields,
    /// but has its own constants.
    fn field(&self, name: &Name) -> Compiled<Option<usize>> {
        let number_in = |origin| {
            self.field_numbers
                .get(&(origin, name.text.as_str()))
                .copied()
        };
        let is_the_repairs =
            self.origin == Origin::Lab && self.type_in_the_lab(&name.text).is_some();
        match number_in(self.origin) {
            None if is_the_repairs => number_in(Origin::Own).map(Some).ok_or_else(|| {
                let problem = format!(
                    "the lab's `check` reads `{}`, and your file has no such field",
                    name.text
                );
                SourceError::new(&name.span, problem, "keep that field, with its name")
            }),
            number => Ok(number),
        }
    }

    fn type_in_the_lab(&self, name: &str) -> Option<Type> {
        let mut fields = self.lab?.fields().into_iter();
        let (declaration, _) = fields.find(|(_, variable)| variable.name.text == name)?;
        declared_type(&declaration.type_name).ok()
    }

    /// Converts a field's value to the type that the lab declares. A repair may turn an `int` into an
    /// `AtomicInteger`, or the reverse.
    fn as_the_lab_declares(
        &mut self,
        number: usize,
        found: Typed,
        span: &SourceSpan,
    ) -> Compiled<Typed> {
        let name = &self.program.fields[number].name;
        let wanted = self.type_in_the_lab(name).unwrap_or(found.value_type);
        match (wanted, found.value_type) {
            (wanted, given) if wanted == given => return Ok(found),
            (Type::INT, ATOMIC) => self.emit(Instruction::Library(Operation::Get), span),
            (ATOMIC, Type::INT) => self.emit(Instruction::New(Class::AtomicInteger), span),
            (wanted, given) => {
                let problem =
                    format!("the lab's `check` reads `{name}` as {wanted}, and yours is {given}");
                return Err(SourceError::new(span, problem, "keep that field's type"));
            }
        };
        Ok(wanted.into())
    }

    /// Returns the number of a built-in field, which is created when the program first uses it.
    fn built_in_field(&mut self, variable: LifeVariable, name: &Name) -> usize {
        let fields = &mut self.program.fields;
        let known = fields
            .iter()
            .position(|field| field.built_in == Some(variable));
        known.unwrap_or_else(|| {
            fields.push(ProgramField {
                name: name.text.clone(),
                value_type: variable.value_type(),
                is_final: variable.value_type() != Type::BOARD,
                is_volatile: false,
                is_assigned: false,
                constant: None,
                built_in: Some(variable),
            });
            fields.len() - 1
        })
    }

    fn unknown_variable(&self, name: &Name) -> SourceError {
        let locals = self.scope.locals.iter().filter_map(|local| local.name);
        let fields = self.program.fields.iter().map(|field| field.name.as_str());
        let known = locals
            .chain(fields)
            .chain(LifeVariable::VARIANTS.iter().copied());
        let advice = match suggestion(&name.text, known) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "declare it first, with its type".to_owned(),
        };
        SourceError::new(
            &name.span,
            format!("there is no variable called `{}` here", name.text),
            advice,
        )
    }

    fn member(&mut self, object: &'a Expression, name: &Name) -> Compiled<VariablePlace> {
        if let ExpressionKind::This = *object.kind {
            let number = self
                .field(name)?
                .ok_or_else(|| self.unknown_variable(name))?;
            return Ok(VariablePlace::Field(number));
        }
        let found = self.expression(object)?.value_type;
        let (index, place) = match (found, name.text.as_str()) {
            (_, "length") if found.dimensions > 0 => return Ok(VariablePlace::Length),
            (CELL, "row") => (0, VariablePlace::FixedElement),
            (CELL, "column") => (1, VariablePlace::FixedElement),
            (CELL, "thread") => (2, VariablePlace::Element(Type::class(Class::Thread))),
            _ => {
                let problem = format!("{found} has no field called `{}`", name.text);
                let advice = "an array has `length`, a Cell has `row`, `column` and `thread`, and a call needs its `()`";
                return Err(SourceError::new(&name.span, problem, advice));
            }
        };
        self.push(Value::Int(index), &name.span);
        Ok(place)
    }

    fn type_of(&self, place: VariablePlace) -> Type {
        match place {
            VariablePlace::Local(slot) => self.scope.locals[slot].typed.value_type,
            VariablePlace::Field(number) => self.program.fields[number].value_type,
            VariablePlace::Element(element) => element,
            VariablePlace::FixedElement | VariablePlace::Length => Type::INT,
        }
    }

    fn get(&mut self, place: VariablePlace, span: &SourceSpan) -> Compiled<Typed> {
        match place {
            VariablePlace::Local(slot) if self.scope.unset.contains(&slot) => {
                let problem = format!("`{}` may have no value yet", self.text(span));
                return Err(SourceError::new(
                    span,
                    problem,
                    "give it one where it is declared",
                ));
            }
            VariablePlace::Local(slot) => {
                self.emit(Instruction::GetLocal(slot), span);
                return Ok(self.scope.locals[slot].typed);
            }
            VariablePlace::Field(number) => match self.program.fields[number].constant {
                Some(value) => return Ok(self.constant(value, span)),
                None => self.emit(Instruction::GetField(number), span),
            },
            VariablePlace::Element(element) => {
                self.get_element(element, span);
                return Ok(element.into());
            }
            VariablePlace::FixedElement => self.emit(Instruction::GetFixedElement, span),
            VariablePlace::Length => self.emit(Instruction::Length, span),
        };
        Ok(self.type_of(place).into())
    }

    /// Like `get`, but leaves an element's array and index on the stack for a later `set`.
    fn get_and_keep(&mut self, place: VariablePlace, span: &SourceSpan) -> Compiled<Typed> {
        if let VariablePlace::Element(_) = place {
            self.emit(Instruction::CopyPair, span);
        }
        self.get(place, span)
    }

    fn set(&mut self, place: VariablePlace, target: &Expression) -> Compiled {
        let span = &target.span;
        let instruction = match place {
            VariablePlace::Local(slot) if !self.scope.locals[slot].is_final => {
                self.scope.unset.remove(&slot);
                self.scope.locals[slot].is_changed = true;
                self.check_capture(slot)?;
                Instruction::SetLocal(slot)
            }
            VariablePlace::Field(number) if !self.program.fields[number].is_final => {
                self.program.fields[number].is_assigned = true;
                Instruction::SetField(number)
            }
            VariablePlace::Element(element) => {
                self.assigned_elements.insert(element);
                self.note_write_to_element(target);
                Instruction::SetElement
            }
            _ => {
                let problem = format!("`{}` is final, so it cannot be changed", self.text(span));
                return Err(SourceError::new(
                    span,
                    problem,
                    "use a variable that is not final",
                ));
            }
        };
        self.emit(instruction, span);
        Ok(())
    }
}
