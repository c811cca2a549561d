//! Static fields, and the moment at which a class's static initialisers run.
//!
//! Java runs them at the class's first use, in whichever thread comes first. That is a step, and adds
//! states. So initialisers that no other code can notice are run before the program begins.

use std::collections::{HashMap, HashSet};

use super::Compiler;
use super::drafts::DraftKind;
use super::symbols::{FieldId, MethodId, Origin};
use super::types::Type;
use crate::labs::language::code::Instruction;
use crate::labs::language::primitives::Native;
use crate::labs::language::program::HandlerKind;
use crate::labs::language::value::{ClassId, STATICS};

/// The longest chain of classes whose initialisers use one another, and still run early.
const MOST_DEPTH: usize = 20;

/// The classes whose static initialisers can run before the program begins.
#[derive(Default)]
pub(super) struct EarlyClasses {
    /// Each class comes after the classes that its initialisers use.
    pub in_order: Vec<ClassId>,
    is_early: HashMap<ClassId, bool>,
}

impl Compiler<'_> {
    /// Returns `true` if each static field of `class` gets its value by itself, and only if it is used.
    fn is_set_up_by_field(&self, class: ClassId) -> bool {
        self.symbols[class].origin == Origin::Library || self.lab_class == Some(class)
    }

    /// Emits code that pushes the object which holds the static field `field`.
    pub(super) fn push_statics_for(&mut self, field: FieldId) {
        let class = self.symbols[field].class;
        self.keep_static(field);
        if self.is_set_up_by_field(class) && self.symbols[field].initialiser.is_none() {
            let method = self.symbols.add_hidden_method(class, Vec::new());
            self.symbols[field].initialiser = Some(method);
            self.need(method);
        }
        self.use_class(class);
        self.push(STATICS);
    }

    /// Gives a static field a place in the object `STATICS`.
    fn keep_static(&mut self, field: FieldId) {
        if !self.symbols.statics.contains(&field) {
            self.symbols.statics.push(field);
        }
    }

    pub(super) fn use_class(&mut self, class: ClassId) {
        let is_known_to_be_set_up = class == self.scope.class && self.is_in_static_code();
        if !self.is_set_up_by_field(class) && !is_known_to_be_set_up {
            let set_up = self.set_up_of(class);
            self.need(set_up);
            self.draft(DraftKind::UseClass(class));
        }
    }

    pub(super) fn set_up_of(&mut self, class: ClassId) -> MethodId {
        let known = self.symbols[class].set_up;
        let method = known.unwrap_or_else(|| self.symbols.add_hidden_method(class, Vec::new()));
        *self.symbols[class].set_up.insert(method)
    }

    /// Compiles the body of a class's `set_up`, or of one field's `initialiser`.
    pub(super) fn static_initialisers(&mut self) {
        let class = self.scope.class;
        let nowhere = self.label_here();
        self.add_handler(HandlerKind::StaticInitialiser, nowhere);
        if self.is_set_up_by_field(class) {
            let mut fields = self.symbols[class].fields.iter().copied();
            let field = fields.find(|&it| self.symbols[it].initialiser == self.scope.method);
            field.into_iter().for_each(|it| self.initial_value(it));
        } else {
            self.symbols[class]
                .superclass
                .into_iter()
                .for_each(|it| self.use_class(it));
            for field in self.symbols[class].fields.clone() {
                if self.symbols[field].is_static && self.constant_of(field).is_none() {
                    self.keep_static(field);
                }
            }
            self.initialisers(true);
            self.emit(Instruction::EndSetUp(class));
        }
        self.end_body("", &(0..0));
    }

    pub(super) fn find_early_classes(&mut self) {
        let mut early = EarlyClasses::default();
        // A program that catches an Error can tell when an initialiser throws.
        let classes = self.symbols.class_ids();
        for class in classes.filter(|_| !self.facts.catches_errors) {
            self.can_be_set_up_early(class, &mut early, 0);
        }
        self.early_classes = early;
    }

    pub(super) fn is_set_up_early(&self, class: ClassId) -> bool {
        self.early_classes.is_early.get(&class) == Some(&true)
    }

    /// Returns `true` if the static initialisers of `class` only give its own fields new values.
    fn can_be_set_up_early(&self, class: ClassId, early: &mut EarlyClasses, depth: usize) -> bool {
        if let Some(&known) = early.is_early.get(&class) {
            return known;
        }
        // Classes that use one another are left for later.
        early.is_early.insert(class, false);
        let mut unread = Vec::from_iter(self.symbols[class].set_up);
        let mut seen: HashSet<MethodId> = HashSet::new();
        while let Some(method) = unread.pop() {
            for draft in self.symbols[method].code.iter().flatten() {
                let is_harmless = match draft.kind {
                    DraftKind::Ready(Instruction::Call(callee)) => {
                        unread.extend(seen.insert(MethodId(callee)).then_some(MethodId(callee)));
                        true
                    }
                    DraftKind::UseClass(other) => {
                        other == class
                            || (depth < MOST_DEPTH
                                && self.can_be_set_up_early(other, early, depth + 1))
                    }
                    DraftKind::GetField(field) | DraftKind::SetField { field, .. } => {
                        self.is_private_to_set_up(field, class)
                    }
                    DraftKind::Ready(Instruction::Native(native)) => {
                        matches!(native, Native::LineOfCaller | Native::Length)
                    }
                    DraftKind::Ready(
                        Instruction::CallVirtual(_)
                        | Instruction::Synchronise(_)
                        | Instruction::Life(_)
                        | Instruction::NextTurn(_),
                    ) => false,
                    _ => true,
                };
                if !is_harmless {
                    return false;
                }
            }
        }
        early.is_early.insert(class, true);
        early.in_order.push(class);
        true
    }

    /// Returns `true` if no other code can tell when the initialisers of `class` use `field`.
    fn is_private_to_set_up(&self, field: FieldId, class: ClassId) -> bool {
        let symbol = &self.symbols[field];
        let never_changes = symbol.is_final && matches!(symbol.value_type, Type::Primitive(_));
        (!symbol.is_static && symbol.class != self.root)
            || (symbol.is_static && (symbol.class == class || never_changes))
    }
}
