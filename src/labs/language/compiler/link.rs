//! Laying the drafts out as one list of instructions, and filling in the program's tables.

use std::ops::Range;

use strum::VariantArray;

use super::Compiler;
use super::drafts::{Draft, DraftKind};
use super::symbols::{ClassKind, Declared, FieldId, MethodId, Origin};
use super::types::Type;
use crate::labs::language::class::{Class, Element, Field, Known, SetUp};
use crate::labs::language::code::{Instruction, LIBRARY_LINE, Sharing};
use crate::labs::language::primitives::{LifeFunction, LockKind, Operation};
use crate::labs::language::program::{Method, Program};
use crate::labs::language::value::{ClassId, Value};

impl Compiler<'_> {
    pub(super) fn link(mut self) -> Program {
        self.compile_set_up();
        self.program.marked_call = self.kind_of_marked_call();
        self.add_known_classes();
        let set_ups = Vec::from_iter(self.symbols.class_ids().map(|it| self.late_set_up(it)));
        let statics = self.symbols.statics.clone();
        self.symbols[self.root].layout.extend(statics);

        let mut addresses = vec![0; self.labels];
        for method in (0..self.symbols.methods.len()).map(MethodId) {
            let first = self.program.code.len();
            for draft in self.symbols[method].code.take().unwrap_or_default() {
                self.lay_out(&draft, &set_ups, &mut addresses);
            }
            let linked = self.linked_method(method, first..self.program.code.len());
            self.program.methods.push(linked);
        }
        for (class, set_up) in self.symbols.class_ids().zip(set_ups) {
            let set_up = set_up.map(|(method, field)| SetUp {
                method: method.0,
                progress: self.index_of(field),
            });
            let linked = self.linked_class(class, set_up);
            self.program.classes.push(linked);
        }
        self.note_what_is_used();
        replace_labels(&mut self.program, &addresses);
        self.program.loops_for_ever = loops_for_ever(&self.program.code);
        self.program
    }

    fn add_known_classes(&mut self) {
        for &known in Known::VARIANTS {
            let class = match known {
                Known::Statics => self.root,
                Known::Row => self.symbols.run_time_class(&Type::BOOLEAN.array()),
                Known::Board => self.symbols.run_time_class(&Type::BOOLEAN.array().array()),
                Known::Ints => self.symbols.run_time_class(&Type::INT.array()),
                _ => self.symbols.known(known),
            };
            self.program.known.push(class);
        }
    }

    /// If `class` is set up at its first use, returns its initialisers, and a new field for their progress.
    fn late_set_up(&mut self, class: ClassId) -> Option<(MethodId, FieldId)> {
        let method = self.symbols[class]
            .set_up
            .filter(|_| !self.is_set_up_early(class))?;
        let progress = self.symbols.add_field(class, Type::OBJECT, true);
        self.symbols.statics.push(progress);
        Some((method, progress))
    }

    fn lay_out(
        &mut self,
        draft: &Draft,
        set_ups: &[Option<(MethodId, FieldId)>],
        addresses: &mut [usize],
    ) {
        use Instruction::*;
        let is_late = |class: &ClassId| set_ups[usize::from(class.0)].is_some();
        let is_in_the_library = draft.line == LIBRARY_LINE;
        let instructions = match &draft.kind {
            DraftKind::Label(label) => {
                addresses[*label] = self.program.code.len();
                Vec::new()
            }
            DraftKind::UseClass(class) if is_late(class) => vec![SetUpClass(*class), Pop(1)],
            DraftKind::Ready(EndSetUp(class)) if is_late(class) => vec![EndSetUp(*class)],
            DraftKind::UseClass(_) | DraftKind::Ready(EndSetUp(_) | Copy(0)) => Vec::new(),
            DraftKind::Ready(instruction) => vec![*instruction],
            DraftKind::GetField(field) => vec![GetField(
                self.index_of(*field),
                self.sharing_of(*field, is_in_the_library),
            )],
            DraftKind::SetField { field, .. } => vec![SetField(
                self.index_of(*field),
                self.sharing_of(*field, is_in_the_library),
            )],
            DraftKind::GetElement(element) if is_in_the_library || self.never_changes(element) => {
                vec![GetElement(Sharing::Silent)]
            }
            DraftKind::GetElement(_) => vec![GetElement(Sharing::Plain)],
            DraftKind::SetElement { .. } if is_in_the_library => vec![SetElement(Sharing::Silent)],
            DraftKind::SetElement { .. } => vec![SetElement(Sharing::Plain)],
            DraftKind::Amount(counter, _)
                if self.program.is_a_repair && !self.effects.read_counters.contains(counter) =>
            {
                vec![Push(Value::Int(0))]
            }
            DraftKind::Amount(_, amount) => vec![Push(*amount)],
        };
        for instruction in instructions {
            self.program.code.push(instruction);
            self.program.lines.push(draft.line);
            self.program.handler_at.push(draft.handler);
        }
    }

    /// Returns the place of `field` in its object.
    fn index_of(&self, field: FieldId) -> usize {
        let symbol = &self.symbols[field];
        let class = if symbol.is_static {
            self.root
        } else {
            symbol.class
        };
        let index = self.symbols[class]
            .layout
            .iter()
            .position(|&it| it == field);
        index.expect("every field that code uses has a place")
    }

    fn sharing_of(&self, field: FieldId, is_in_the_library: bool) -> Sharing {
        let symbol = &self.symbols[field];
        // A constructor of a superclass runs first, and may have let other threads see the object.
        let mut superclasses = self
            .symbols
            .ancestors(symbol.class)
            .filter(|&it| it != symbol.class);
        let is_seen_early = !symbol.is_static
            && superclasses
                .any(|it| self.symbols[it].leaks_this && self.symbols[it].origin == Origin::Own);
        // In a lab, a line that reads a number is a step even if the number never changes.
        let is_a_labs_number =
            symbol.class == self.root && !symbol.is_final && !symbol.value_type.is_reference();
        match symbol.has("volatile") {
            true if is_in_the_library => Sharing::Noted,
            true => Sharing::Volatile,
            false if is_in_the_library || symbol.declaration.is_none() => Sharing::Silent,
            false
                if symbol.is_assigned_late
                    || is_a_labs_number
                    || (is_seen_early && symbol.is_assigned) =>
            {
                Sharing::Plain
            }
            false => Sharing::Silent,
        }
    }

    /// Returns `true` if the program can never put another object in an array of such elements. Reading
    /// `locks[row]` is then not a step.
    fn never_changes(&self, element: &Type) -> bool {
        let innermost = std::iter::successors(Some(element), |it| it.element())
            .take(10)
            .last();
        let element = element.erased();
        let may_be_it = |other: &Type| {
            self.symbols.is_subtype(&element, other)
                || self.symbols.is_subtype(other, &element)
                || self.is_an_interface(other)
                || self.is_an_interface(&element)
        };
        let mut assigned = self
            .effects
            .assigned_elements
            .iter()
            .filter(|it| it.is_reference());
        innermost.is_some_and(Type::is_reference) && !assigned.any(may_be_it)
    }

    fn is_an_interface(&self, of: &Type) -> bool {
        of.class()
            .is_some_and(|it| self.symbols[it].kind == ClassKind::Interface)
    }

    fn linked_method(&self, method: MethodId, code: std::ops::Range<usize>) -> Method {
        let symbol = &self.symbols[method];
        let class = &self.symbols[symbol.class];
        let written = symbol
            .declaration
            .and_then(|it| Some(it.name.span.start..it.body.as_ref()?.span.end));
        let written = written.or((class.kind == ClassKind::Lambda).then(|| class.span.clone()));
        let is_the_check = symbol.name == "check" && symbol.class == self.root;
        let lines = written.filter(|_| class.origin == Origin::Own && !is_the_check);
        Method {
            code,
            parameters: symbol.parameters.len() + usize::from(!symbol.is_static),
            has_this: !symbol.is_static,
            lines: lines.map_or(0..0, |it| {
                class.file.line_at(it.start)..class.file.line_at(it.end - 1) + 1
            }),
        }
    }

    fn linked_class(&mut self, class: ClassId, set_up: Option<SetUp>) -> Class {
        let element = match self.symbols[class].kind.clone() {
            ClassKind::Array(Type::Primitive(primitive)) => {
                Some(Element::Primitive(primitive.zero()))
            }
            ClassKind::Array(element) => {
                Some(Element::Reference(self.symbols.run_time_class(&element)))
            }
            _ => None,
        };
        let symbol = &self.symbols[class];
        let mut patterns = self
            .symbols
            .ancestors(class)
            .filter_map(|it| self.symbols[it].modifiers()?.shown);
        Class {
            name: symbol.name.clone(),
            full_name: symbol.full_name.clone(),
            ancestors: self.symbols.ancestors(class).collect(),
            fields: symbol
                .layout
                .iter()
                .map(|&it| self.linked_field(it))
                .collect(),
            element,
            is_of_the_library: symbol.origin == Origin::Library,
            is_anonymous: symbol.outer_method.is_some(),
            shown: patterns.next().map(str::to_owned),
            set_up,
            thread_name: symbol.thread_name.clone(),
        }
    }

    fn linked_field(&self, field: FieldId) -> Field {
        let symbol = &self.symbols[field];
        let class = &self.symbols[symbol.class];
        let is_for_life = symbol.class == self.symbols.known(Known::Life);
        let needs_its_class = symbol.is_static && symbol.class != self.main_class && !is_for_life;
        let is_ours = class.origin != Origin::Own
            && !is_for_life
            && (symbol.is_static || !symbol.has("public"));
        let holds_no_state = !symbol.value_type.is_reference()
            || symbol.value_type == self.symbols.type_of(Known::String)
            || class.kind == ClassKind::Enum;
        Field {
            name: if needs_its_class {
                format!("{}.{}", class.name, symbol.name)
            } else {
                symbol.name.to_owned()
            },
            first_value: symbol
                .constant
                .flatten()
                .unwrap_or(symbol.value_type.first_value()),
            is_visible: symbol.declaration.is_some() && !is_ours,
            is_volatile: symbol.has("volatile"),
            is_constant: symbol.is_final
                && (holds_no_state || (is_for_life && symbol.name == "cells")),
        }
    }

    fn note_what_is_used(&mut self) {
        let life = self.symbols.known(Known::Life);
        let statics = self.symbols.statics.iter().map(|&it| &self.symbols[it]);
        let names = Vec::from_iter(statics.filter(|it| it.class == life).map(|it| it.name));
        let code = &self.program.code;
        self.program.uses_generations = names.contains(&"GENERATIONS");
        self.program.uses_the_board =
            !names.is_empty() || code.contains(&Instruction::Life(LifeFunction::RightBoard));
        self.program.signals_one_thread = code.contains(&Instruction::Synchronise(
            Operation::Notify(LockKind::Explicit),
        ));
        let path = self
            .symbols
            .outwards(self.main_class)
            .filter_map(|it| self.symbols[it].declaration);
        self.program.main_class = Vec::from_iter(path.map(|it| it.name.text.to_owned()));
        self.program.main_class.reverse();
        self.program.main_is_static = self.main_class != self.root;
    }
}

fn replace_labels(program: &mut Program, addresses: &[usize]) {
    use Instruction::{Jump, JumpIf, JumpUnless, NextTurn};
    let jumps = program
        .code
        .iter_mut()
        .filter_map(|instruction| match instruction {
            Jump(label) | JumpIf(label) | JumpUnless(label) | NextTurn(label) => Some(label),
            _ => None,
        });
    let ranges = program
        .locals
        .iter_mut()
        .map(|it| &mut it.code)
        .chain(&mut program.harmless_looks);
    let labels = jumps
        .chain(ranges.flat_map(|range| [&mut range.start, &mut range.end]))
        .chain(program.handlers.iter_mut().map(|it| &mut it.target))
        .chain(program.guards.iter_mut().map(|it| &mut it.entry))
        .chain(
            program
                .classes
                .iter_mut()
                .filter_map(|it| it.thread_name.as_mut()?.call.as_mut()),
        );
    labels.for_each(|label| *label = addresses[*label]);
}

fn loops_for_ever(code: &[Instruction]) -> Vec<Range<usize>> {
    let loop_that_ends_at = |end: usize| match code[end] {
        Instruction::NextTurn(top) => Some(top..end + 1),
        _ => None,
    };
    (0..code.len()).filter_map(loop_that_ends_at).collect()
}
