//! Calls of the library's `native` methods, which become single instructions.

use super::Compiler;
use super::symbols::{Declared, MethodId, Origin};
use super::types::Type;
use crate::labs::language::class::Known;
use crate::labs::language::code::Instruction;
use crate::labs::language::primitives::Operation;
use crate::labs::language::program::{Guard, GuardKind};
use crate::labs::language::syntax::tree::{Expression, ExpressionKind};

impl<'a> Compiler<'a> {
    pub(super) fn is_native(&self, method: MethodId) -> bool {
        let symbol = &self.symbols[method];
        symbol.has("native") && self.symbols[symbol.class].origin == Origin::Library
    }

    /// Returns the instruction that carries out a native method.
    pub(super) fn native(&self, method: MethodId) -> Instruction {
        let name = self.symbols[method].name;
        let operation = Operation::named(name).map(Instruction::Synchronise);
        let found = operation
            .or(name.parse().ok().map(Instruction::Native))
            .or(name.parse().ok().map(Instruction::Life));
        found.expect("a test compiles every method of the library")
    }

    /// Returns `None` unless `method` is `waitUntil`, or a method like it.
    pub(super) fn kind_of_guard(&self, method: MethodId) -> Option<GuardKind> {
        let symbol = &self.symbols[method];
        symbol
            .name
            .parse()
            .ok()
            .filter(|_| symbol.class == self.symbols.known(Known::Primitives))
    }

    /// Compiles a call of `waitUntil`. The condition lies inside the method's code, and the thread jumps
    /// over it. The machine works the condition out whenever it needs to know.
    pub(super) fn wait_until(&mut self, kind: GuardKind, arguments: &'a [Expression<'a>]) -> Type {
        let [condition, words, operands @ ..] = arguments else {
            unreachable!("a test compiles every method of the library");
        };
        let mut over = self.new_jumps();
        self.jump(Instruction::Jump, &mut over);
        let entry = self.label_here();
        self.value(condition, &Type::BOOLEAN);
        self.emit(Instruction::Return);
        self.land(over);
        operands.iter().for_each(|it| _ = self.any_value(it));
        self.emit(Instruction::Synchronise(Operation::WaitUntil(
            self.program.guards.len(),
        )));
        let words = match &*words.kind {
            ExpressionKind::Text(units) => String::from_utf16_lossy(units),
            _ => String::new(),
        };
        self.program.guards.push(Guard { entry, kind, words });
        Type::BOOLEAN
    }
}
