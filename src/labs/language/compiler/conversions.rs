//! Turning a value of one type into another: widening, boxing, casts and text.

use super::types::Type;
use super::{Compiled, Compiler, Typed};
use crate::labs::language::class::Known;
use crate::labs::language::code::Instruction;
use crate::labs::language::error::{SourceError, SourceSpan};
use crate::labs::language::syntax::tree::{Expression, TypeName};
use crate::labs::language::value::{Primitive, Value};

impl Typed {
    /// Returns `true` for an `int` constant that Java lets a `char` variable take with no cast.
    pub fn fits_a_char(&self) -> bool {
        matches!(self.constant, Some(Value::Int(0..=0xffff)))
    }
}

impl<'a> Compiler<'a> {
    /// Returns `true` if a method whose parameter is `wanted` can be passed a value of the type `found`.
    pub(super) fn can_convert(&self, found: &Type, wanted: &Type) -> bool {
        let found = match wanted.primitive() {
            Some(_) => self
                .symbols
                .unboxed(found)
                .map_or(found.clone(), Type::Primitive),
            None => self.symbols.boxed(found),
        };
        self.symbols.is_subtype(&found, wanted)
    }

    /// Emits code that makes the value on the stack fit a variable of the type `wanted`.
    pub(super) fn convert(
        &mut self,
        mut found: Typed,
        wanted: &Type,
        span: &SourceSpan,
    ) -> Compiled<Typed> {
        if found.value_type == Type::Refused || *wanted == Type::Refused {
            return Ok(Type::Refused.into());
        }
        if found.fits_a_char() && self.symbols.unboxed(wanted) == Some(Primitive::Char) {
            found = self.convert_to_primitive(found, Primitive::Char);
        }
        if !self.can_convert(&found.value_type, wanted) {
            return Err(self.mismatch(span, wanted, &found.value_type));
        }
        if let Some(primitive) = wanted.primitive() {
            return Ok(self.convert_to_primitive(found, primitive));
        }
        match found.value_type.primitive() {
            Some(_) => self.emit(Instruction::Box),
            None => self.cast_if_needed(&found.value_type, wanted),
        }
        Ok(Typed {
            constant: found.constant.filter(|_| found.value_type == *wanted),
            value_type: wanted.clone(),
        })
    }

    pub(super) fn convert_or_complain(
        &mut self,
        found: Typed,
        wanted: &Type,
        span: &SourceSpan,
    ) -> Typed {
        let converted = self.convert(found, wanted, span);
        self.or_refused(converted)
    }

    /// Emits code that unboxes the value on the stack if need be, and then widens or narrows the value.
    pub(super) fn convert_to_primitive(&mut self, found: Typed, wanted: Primitive) -> Typed {
        let own = self.symbols.unboxed(&found.value_type).unwrap_or(wanted);
        if found.value_type.is_reference() {
            self.cast_if_needed(&found.value_type, &self.symbols.type_of(Known::box_of(own)));
            self.emit(Instruction::Unbox);
        }
        if own != wanted {
            self.emit(Instruction::Convert(wanted));
        }
        Typed {
            value_type: Type::Primitive(wanted),
            constant: found.constant.map(|it| it.converted_to(wanted)),
        }
    }

    /// Emits a check of the object on the stack, unless its type makes sure of its class. Type arguments
    /// are erased, so the machine relies on these checks.
    pub(super) fn cast_if_needed(&mut self, found: &Type, wanted: &Type) {
        if wanted.is_reference() && !self.symbols.is_subtype(&found.erased(), &wanted.erased()) {
            let class = self.symbols.run_time_class(wanted);
            self.emit(Instruction::Cast(class));
        }
    }

    pub(super) fn cast(
        &mut self,
        written: &TypeName<'a>,
        operand: &'a Expression<'a>,
    ) -> Compiled<Typed> {
        // The time of a sleep orders nothing, so a whole number can stand in for a fraction.
        let wanted =
            match self.scope.is_in_a_sleep && ["double", "float"].contains(&written.path[0].text) {
                true => Type::LONG,
                false => self.resolve(written),
            };
        let found = self.expression(operand, Some(&wanted));
        let from = &found.value_type;
        let can_cast = match (wanted.primitive(), self.symbols.unboxed(from)) {
            _ if *from == Type::Refused => return Ok(wanted.into()),
            (Some(to), Some(own)) => (to == Primitive::Boolean) == (own == Primitive::Boolean),
            (Some(_), None) => {
                from.is_reference()
                    && self
                        .symbols
                        .is_subtype(&self.symbols.boxed(&wanted), &from.erased())
            }
            (None, _) if from.is_reference() => {
                self.cast_if_needed(from, &wanted);
                let constant = found.constant.filter(|_| *from == wanted);
                return Ok(Typed {
                    value_type: wanted,
                    constant,
                });
            }
            (None, _) => false,
        };
        match wanted.primitive().filter(|_| can_cast) {
            Some(primitive) => Ok(self.convert_to_primitive(found, primitive)),
            None => self.convert(found, &wanted, &operand.span),
        }
    }

    /// Emits code that turns an object into text. `JoinText` itself can take a primitive value, or null.
    pub(super) fn make_text(&mut self, found: &Type) {
        if found.is_reference() && *found != self.symbols.type_of(Known::String) {
            self.call_directly(self.symbols.known_method(Known::String, "valueOf"));
        }
    }

    pub(super) fn mismatch(&self, span: &SourceSpan, wanted: &Type, found: &Type) -> SourceError {
        let [wanted_name, found_name] = [wanted, found].map(|it| self.symbols.written(it));
        let problem = match found {
            Type::Void => "this gives no value".to_owned(),
            _ => format!("this has type {found_name}, and the type here must be {wanted_name}"),
        };
        SourceError::new(span, problem, self.how_to_convert(wanted, found))
    }

    pub(super) fn how_to_convert(&self, wanted: &Type, found: &Type) -> &'static str {
        use Primitive::{Boolean, Int, Long};
        match (wanted.primitive(), self.symbols.unboxed(found)) {
            _ if *found == Type::Void => "make the call a statement of its own",
            (Some(_), _) if self.is_an_atomic(found) => {
                "use its methods, such as `get()` and `addAndGet(n)`"
            }
            (_, Some(_)) if self.is_an_atomic(wanted) => {
                "make one with `new`, or change its value with `set`"
            }
            (Some(Boolean), Some(_)) => {
                "compare it with something, as in `n != 0`; one `=` assigns, and `==` compares"
            }
            (Some(_), Some(Boolean)) => "to count a boolean, write `(b ? 1 : 0)`",
            (Some(Int), Some(Long)) => {
                "use a `long` variable, or cast with `(int)`, which gives a wrong value if the number does not fit"
            }
            _ if found.element().is_some() && wanted.size() < found.size() => {
                "take one element of the array, with `[index]`"
            }
            _ => "change the value, or the type of its variable",
        }
    }

    pub(super) fn is_an_atomic(&self, of: &Type) -> bool {
        of.class().is_some_and(|it| {
            self.symbols[it]
                .full_name
                .starts_with("java.util.concurrent.atomic.")
        })
    }
}
