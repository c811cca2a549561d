//! Finding, reading and assigning fields.

use super::drafts::DraftKind;
use super::symbols::{Declared, FieldId, Origin};
use super::types::Type;
use super::variables::Place;
use super::{Compiled, Compiler, Typed};
use crate::labs::language::class::Known;
use crate::labs::language::code::Instruction;
use crate::labs::language::error::{SourceError, SourceSpan};
use crate::labs::language::limits;
use crate::labs::language::syntax::tree::{Expression, ExpressionKind, Name};
use crate::labs::language::value::{ClassId, STATICS, Value};

/// A field, whose object is on the stack.
pub(super) struct FieldPlace {
    pub field: FieldId,
    /// The field's type, with the type arguments of its object filled in.
    pub value_type: Type,
    route: Route,
    /// The lab's original field, when `check` uses the repair's field of the same name instead.
    pub in_the_lab: Option<FieldId>,
}

/// The way in which code names a field.
#[derive(Clone, Copy, PartialEq)]
enum Route {
    NoDot,
    Class,
    This,
    Object,
}

impl<'a> Compiler<'a> {
    pub(super) fn field_with_no_dot(
        &mut self,
        field: FieldId,
        of: ClassId,
        span: &SourceSpan,
    ) -> Compiled<Place> {
        if !self.symbols[field].is_static {
            self.push_enclosing(of, span)?;
        }
        self.field_place(field, &self.symbols.own_type(of), Route::NoDot, span)
    }

    /// Returns the place that `object.name` refers to.
    pub(super) fn member(&mut self, object: &'a Expression<'a>, name: &Name) -> Compiled<Place> {
        let (owner, route) = match (self.class_before_dot(object)?, &*object.kind) {
            (Some(class), _) => (Type::raw(class), Route::Class),
            (None, ExpressionKind::This | ExpressionKind::Super) => {
                self.push_enclosing(self.class_of_this(), &object.span)?;
                (self.type_of_this_or_super(object), Route::This)
            }
            (None, _) => (self.any_value(object).value_type, Route::Object),
        };
        if owner == Type::Refused {
            return Ok(Place::Value(owner.into()));
        } else if owner.element().is_some() && name.text == "length" {
            self.emit(Instruction::Length);
            return Ok(Place::Value(Type::INT.into()));
        }
        let class = self.symbols.class_type(&owner).and_then(|it| it.class());
        let Some(field) =
            class.and_then(|it| self.symbols.field_named(it, name.text, self.origin()))
        else {
            return match class.is_some_and(|it| self.symbols[it].is_incomplete) {
                true => Ok(Place::Value(Type::Refused.into())),
                false => Err(self.unknown_member(&owner, name, "field")),
            };
        };
        let symbol = &self.symbols[field];
        self.check_access(symbol, symbol.class, name)?;
        match (route, symbol.is_static) {
            (Route::Class, true) => {}
            (Route::Class, false) => return Err(needs_an_object(name)),
            (_, true) => self.pop(1),
            (_, false) => self.cast_if_needed(&owner, &Type::raw(symbol.class)),
        }
        self.field_place(field, &owner, route, &name.span)
    }

    pub(super) fn type_of_this_or_super(&self, word: &Expression) -> Type {
        let class = self.class_of_this();
        let own = self.symbols.own_type(class);
        let superclass = self.symbols[class]
            .superclass
            .filter(|_| matches!(*word.kind, ExpressionKind::Super));
        match superclass {
            Some(_) if self.symbols[class].is_incomplete => Type::Refused,
            Some(superclass) => self.symbols.as_ancestor(&own, superclass).unwrap_or(own),
            None => own,
        }
    }

    /// Returns `false` for a private member of `declarer`, outside the top-level class around `declarer`.
    pub(super) fn has_access(&self, member: &impl Declared, declarer: ClassId) -> bool {
        let top = |class| self.symbols.outwards(class).last();
        !member.has("private")
            || self.origin() != Origin::Own
            || top(declarer) == top(self.scope.class)
    }

    pub(super) fn check_access(
        &self,
        member: &impl Declared,
        declarer: ClassId,
        name: &Name,
    ) -> Compiled {
        if self.has_access(member, declarer) {
            return Ok(());
        }
        let problem = format!(
            "`{}` is private in {}",
            name.text, self.symbols[declarer].name
        );
        Err(SourceError::new(
            &name.span,
            problem,
            "use another member of that class, or leave out `private`",
        ))
    }

    /// The object of a field that is not static must already be on the stack.
    fn field_place(
        &mut self,
        written: FieldId,
        owner: &Type,
        route: Route,
        span: &SourceSpan,
    ) -> Compiled<Place> {
        let field = self.field_for_the_lab(written)?;
        if self.symbols[written].is_static {
            // A constant is copied into the code, so it does not set its class up.
            match self.symbols[field].is_static && self.constant_of(field).is_none() {
                true => self.push_statics_for(field),
                false => self.push(STATICS),
            }
        }
        let symbol = &self.symbols[field];
        let is_too_early = |current: FieldId| {
            let other = &self.symbols[current];
            (other.class, other.is_static) == (symbol.class, symbol.is_static) && field >= current
        };
        if route == Route::NoDot && self.scope.initialising.is_some_and(is_too_early) {
            let problem = format!("`{}` is used above its declaration", symbol.name);
            return Err(SourceError::new(span, problem, "move its declaration up"));
        }
        Ok(Place::Field(FieldPlace {
            field,
            value_type: symbol
                .value_type
                .with(&self.symbols.bindings(owner, symbol.class)),
            route,
            in_the_lab: (field != written).then_some(written),
        }))
    }

    pub(super) fn get_field(&mut self, place: &FieldPlace) -> Typed {
        let value_type = place.value_type.clone().when_read();
        let constant = self.constant_of(place.field);
        if let Some(constant) = constant.filter(|_| self.symbols[place.field].is_static) {
            self.pop(1);
            self.push(constant);
        } else {
            self.draft(DraftKind::GetField(place.field));
            self.cast_if_needed(&self.symbols[place.field].value_type.clone(), &value_type);
        }
        // To Java, `this.N` is no constant expression.
        let constant = constant.filter(|_| matches!(place.route, Route::NoDot | Route::Class));
        Typed {
            value_type,
            constant,
        }
    }

    pub(super) fn set_field(&mut self, place: &FieldPlace, span: &SourceSpan) -> Compiled {
        let symbol = &self.symbols[place.field];
        let is_being_set_up = symbol.class == self.scope.class
            && match symbol.is_static {
                true => self.scope.method == self.symbols[symbol.class].set_up,
                false => self.is_in_a_constructor() && place.route != Route::Object,
            };
        let has_a_value = symbol.declaration.is_some_and(|it| it.value.is_some());
        if symbol.is_final && (has_a_value || !is_being_set_up) {
            return Err(self.cannot_be_changed(span));
        }
        self.store_field(place.field, is_being_set_up);
        Ok(())
    }

    /// Emits the write. `is_being_set_up` is `true` in the initialisers of the field's own object or class.
    pub(super) fn store_field(&mut self, field: FieldId, is_being_set_up: bool) {
        // No thread can see a class while it is set up, nor the object of a lab before the first step.
        let is_alone = self.symbols[field].is_static
            || (self.scope.class == self.root && !self.program.is_whole_file);
        let may_have_leaked = self.scope.has_leaked_this || self.scope.is_in_a_loop();
        let is_early = is_being_set_up && (is_alone || !may_have_leaked);
        let symbol = &mut self.symbols[field];
        symbol.is_assigned = true;
        symbol.is_assigned_late |= !is_early;
        self.draft(DraftKind::SetField { field, is_early });
    }

    /// Returns the value of a final field, if Java counts that value as a constant.
    pub(super) fn constant_of(&mut self, field: FieldId) -> Option<Value> {
        let symbol = &self.symbols[field];
        if let Some(known) = symbol.constant {
            return known;
        }
        let (class, own_type) = (symbol.class, symbol.value_type.clone());
        let can_be_constant =
            own_type.primitive().is_some() || own_type == self.symbols.type_of(Known::String);
        let value = symbol
            .declaration?
            .value
            .as_ref()
            .filter(|it| symbol.is_final && can_be_constant && may_be_constant(it));
        // This also ends a circle of constants that need one another.
        self.symbols[field].constant = Some(None);
        let value = value.filter(|it| {
            self.depth
                + self.symbols[class]
                    .file
                    .tokens_in(&it.span)
                    .len()
                    .min(limits::NESTING / 2)
                <= limits::NESTING
        })?;
        // Any mistake is reported when the initialiser is compiled in its own place.
        let errors = self.errors.len();
        let constant = self
            .inside(class, None, |it| it.value(value, &own_type))
            .constant;
        self.errors.truncate(errors);
        self.symbols[field].constant = Some(constant);
        constant
    }
}

pub(super) fn needs_an_object(name: &Name) -> SourceError {
    let problem = format!("`{}` is not static, so it needs an object", name.text);
    SourceError::new(
        &name.span,
        problem,
        "put an object before the dot, in place of the class",
    )
}

fn may_be_constant(expression: &Expression) -> bool {
    use ExpressionKind::*;
    match &*expression.kind {
        Literal(_) | Text(_) | Name(_) | JdkClass(_) => true,
        InBrackets(inner)
        | Cast(_, inner)
        | Unary { operand: inner, .. }
        | Member { object: inner, .. } => may_be_constant(inner),
        Binary { left, right, .. } => may_be_constant(left) && may_be_constant(right),
        Conditional {
            condition,
            then,
            otherwise,
        } => [condition, then, otherwise]
            .into_iter()
            .all(may_be_constant),
        _ => false,
    }
}
