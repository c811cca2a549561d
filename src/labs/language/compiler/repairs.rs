//! The parts of the compiler that only a repair needs: the lab's `check`, and counters that never matter.

use super::drafts::Code;
use super::overloads::{Argument, Arguments};
use super::symbols::{FieldId, MethodId, Origin};
use super::types::Type;
use super::{Compiled, Compiler, Typed};
use crate::labs::language::class::Known;
use crate::labs::language::error::{SourceError, SourceSpan};
use crate::labs::language::operator::Operator;
use crate::labs::language::syntax::tree::{Expression, ExpressionKind, Member};
use crate::labs::language::value::Primitive;

/// A variable that may be a counter. A counter that a repair only adds to and prints, such as a count
/// of retries, cannot change the verdict. But it would give the search new states without end. So
/// `link` makes each addition add 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Counter {
    Field(FieldId),
    /// The `id` of a local.
    Local(usize),
}

impl<'a> Compiler<'a> {
    /// Notes a statement such as `n++;` or `n += 2;`, which makes no use of the value that it reads.
    pub(super) fn note_idle_update(&mut self, statement: &Expression) {
        if let ExpressionKind::Increment { target, .. } | ExpressionKind::Assign { target, .. } =
            &*statement.kind
        {
            self.effects
                .idle_reads
                .insert((self.scope.class, target.span.clone()));
        }
    }

    /// Notes the variables that an argument of `print` only shows.
    pub(super) fn note_printed(&mut self, argument: &Expression) {
        match &*argument.without_brackets().kind {
            ExpressionKind::Binary {
                operator: Operator::Add,
                left,
                right,
            } => [left, right]
                .into_iter()
                .for_each(|it| self.note_printed(it)),
            _ => {
                _ = self
                    .effects
                    .idle_reads
                    .insert((self.scope.class, argument.without_brackets().span.clone()))
            }
        }
    }

    pub(super) fn is_an_idle_read(&self, span: &SourceSpan) -> bool {
        self.effects
            .idle_reads
            .contains(&(self.scope.class, span.clone()))
    }

    pub(super) fn note_read(&mut self, counter: Option<Counter>, span: &SourceSpan) {
        if self.origin() != Origin::Own || !self.is_an_idle_read(span) {
            self.effects.read_counters.extend(counter);
        }
    }

    pub(super) fn check_use_of_the_answer(&self, method: MethodId, span: &SourceSpan) -> Compiled {
        if self.program.is_a_repair
            && !self.scope.is_judging
            && method == self.symbols.known_method(Known::Life, "rightBoard")
        {
            let problem = "a repair may call `rightBoard` only in `check` or in an `assert`";
            return Err(SourceError::new(
                span,
                problem,
                "let the threads compute the board",
            ));
        }
        Ok(())
    }

    /// Returns the field that code means by `written`. The lab's code reads the repair's fields, but has
    /// its own constants.
    pub(super) fn field_for_the_lab(&self, written: FieldId) -> Compiled<FieldId> {
        let symbol = &self.symbols[written];
        if self.lab_class != Some(symbol.class) || self.is_a_constant_of_the_lab(written) {
            return Ok(written);
        }
        let refuse = |problem: &str, advice| {
            SourceError::new(
                &(0..0),
                format!("the lab's `check` reads `{}`, and {problem}", symbol.name),
                advice,
            )
        };
        match self
            .symbols
            .field_named(self.main_class, symbol.name, Origin::Own)
        {
            Some(field) if self.symbols[field].is_static || self.main_class == self.root => {
                Ok(field)
            }
            Some(_) => Err(refuse(
                "yours belongs to an object",
                "make that field static",
            )),
            None => Err(refuse(
                "your file has no such field",
                "keep that field, with its name",
            )),
        }
    }

    /// Returns `true` for a `final` number or boolean, or a `final` table of expected values that only
    /// `check` uses.
    fn is_a_constant_of_the_lab(&self, field: FieldId) -> bool {
        let symbol = &self.symbols[field];
        let class = &self.symbols[symbol.class];
        let value = symbol
            .declaration
            .and_then(|it| it.value.as_ref())
            .map(|it| &*it.kind);
        let is_filled_in = symbol.value_type.element().is_some()
            && matches!(
                value,
                Some(ExpressionKind::Call(_) | ExpressionKind::ArrayOf { .. })
            );
        let is_used_outside_check = class.members.iter().any(|member| match member {
            Member::Method(method) if method.name.text != "check" => {
                let mut tokens = method
                    .body
                    .iter()
                    .flat_map(|it| class.file.tokens_in(&it.span));
                tokens.any(|token| token.text == symbol.name)
            }
            _ => false,
        });
        let is_plain = !symbol.value_type.is_reference() && value.is_some();
        symbol.is_final && (is_plain || (is_filled_in && !is_used_outside_check))
    }

    /// Converts the value of a repair's field to the type that the lab declares. A repair may change a
    /// number into an atomic, or the reverse.
    pub(super) fn as_the_lab_declares(
        &mut self,
        field: FieldId,
        code: Code,
        found: Typed,
    ) -> Compiled<Typed> {
        let (name, declared) = (
            self.symbols[field].name,
            self.symbols[field].value_type.clone(),
        );
        let [wanted, given] = [&declared, &found.value_type].map(|it| self.symbols.written(it));
        let nowhere = 0..0;
        let error = SourceError::new(
            &nowhere,
            format!("the lab's `check` reads `{name}` as {wanted}, and yours is {given}"),
            "keep that field's type",
        );
        let fits = self.can_convert(&found.value_type, &declared);
        let (code, typed) = self.aside(|compiler| {
            compiler.scope.code.extend(code);
            let mut typed = found;
            if !fits && compiler.is_an_atomic(&typed.value_type) {
                typed = compiler
                    .call_with_no_arguments(&typed.value_type, "get", &nowhere)
                    .into();
            }
            let wants_an_int = declared == Type::INT || wanted == "AtomicInteger";
            match compiler.symbols.unboxed(&typed.value_type) == Type::LONG.primitive()
                && wants_an_int
            {
                true => compiler.convert_to_primitive(typed, Primitive::Int),
                false => typed,
            }
        });
        let converted = if !fits && self.is_an_atomic(&declared) {
            let arguments = Arguments::Compiled(vec![Argument::Value {
                code,
                typed,
                span: 0..0,
            }]);
            self.make(declared, None, false, arguments, None, &nowhere)
        } else {
            self.scope.code.extend(code);
            self.convert(typed, &declared, &nowhere)
        };
        converted.map_err(|_| error)
    }
}
