//! Facts about the whole program. They let a program that has no use for some steps or states go without them.

use super::Compiler;
use super::drafts::DraftKind;
use super::overloads::{Argument, Invocation};
use super::symbols::{MethodId, Origin};
use super::types::Type;
use crate::labs::language::class::Known;
use crate::labs::language::code::Instruction;
use crate::labs::language::syntax::tree::Name;
use crate::labs::language::syntax::{SourceFile, Token};
use crate::labs::language::value::Value;

/// `Primitives.java` has a method for each of these.
#[derive(Default)]
pub(super) struct Facts {
    pub uses_interrupts: bool,
    pub has_time_limits: bool,
    pub catches_errors: bool,
    pub has_daemons: bool,
    uses_current_thread: bool,
    renames_threads: bool,
    stops_pools: bool,
    can_stop_blocked_threads: bool,
    sees_threads_end: bool,
    uses_thread_monitors: bool,
    uses_output_monitor: bool,
    uses_arrival_order: bool,
}

impl Facts {
    pub fn of(file: &SourceFile) -> Facts {
        let outside = outside_catches_of_interrupts(&file.tokens);
        let has = |words: &[&str]| outside.windows(words.len()).any(|it| it == words);
        let uses_interrupts = ["interrupt", "shutdownNow", "cancel"]
            .iter()
            .any(|&it| has(&[it]))
            || has(&["new", "InterruptedException"]);
        let has_an_argument = |method| {
            let mut calls = outside.windows(3).filter(|it| it[..2] == [method, "("]);
            calls.any(|it| it[2] != ")")
        };
        let has_a_timed_join = has_an_argument("join");
        Facts {
            uses_interrupts,
            has_time_limits: has_a_timed_join || has_an_argument("wait") || has(&["TimeUnit"]),
            // The program may lock `System.out` through a variable of another type.
            uses_output_monitor: has(&["synchronized"]) && has(&["System", ".", "out", ";"]),
            renames_threads: has(&["setName"]),
            stops_pools: has(&["shutdownNow"]),
            can_stop_blocked_threads: uses_interrupts || has(&["setDaemon"]) || has(&["exit"]),
            has_daemons: has(&["setDaemon"]),
            catches_errors: has(&["catch"]) && (has(&["Throwable"]) || has(&["Error"])),
            uses_current_thread: has(&["currentThread"])
                || has(&["setDaemon"])
                || (uses_interrupts && file.mentions(&["currentThread"])),
            // An interrupted `join` throws only if the other thread has not yet ended.
            sees_threads_end: has(&["isAlive"])
                || has(&["setDaemon"])
                || has_a_timed_join
                || (uses_interrupts && has(&["join"])),
            ..Facts::default()
        }
    }
}

/// Returns the words outside each `catch (InterruptedException e)`. Such a block often interrupts its own
/// thread again, but only runs if some other code has interrupted first.
fn outside_catches_of_interrupts<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let mut words = Vec::new();
    let mut depth_in_a_catch = 0;
    for token in tokens {
        match (token.text, &words[..]) {
            ("{", [.., "catch", "(", "InterruptedException", _, ")"]) => depth_in_a_catch += 1,
            ("}", _) if depth_in_a_catch > 1 => depth_in_a_catch -= 1,
            ("}", _) if depth_in_a_catch == 1 => {
                depth_in_a_catch = 0;
                words.push(token.text);
            }
            _ if depth_in_a_catch > 0 => {}
            _ => words.push(token.text),
        }
    }
    words
}

impl<'a> Compiler<'a> {
    /// If `method` asks for one of the `Facts`, as `usesInterrupts` does, returns the answer.
    pub(super) fn fact_called_by(&self, method: MethodId) -> Option<Value> {
        let fact = match self.symbols[method].name {
            _ if !self.is_native(method) => return None,
            "usesInterrupts" => self.facts.uses_interrupts,
            "usesCurrentThread" => self.facts.uses_current_thread,
            "renamesThreads" => self.facts.renames_threads,
            "canStopBlockedThreads" => self.facts.can_stop_blocked_threads,
            "stopsPools" => self.facts.stops_pools,
            "seesThreadsEnd" => self.facts.sees_threads_end,
            "usesThreadMonitors" => self.facts.uses_thread_monitors,
            "usesOutputMonitor" => self.facts.uses_output_monitor,
            "usesArrivalOrder" => self.facts.uses_arrival_order,
            _ => return None,
        };
        Some(Value::Boolean(fact))
    }

    pub(super) fn note_use_of_monitor(&mut self, object: &Type) {
        if self.origin() != Origin::Own {
            return;
        }
        let is_a = |class| {
            self.symbols
                .as_ancestor(object, self.symbols.known(class))
                .is_some()
        };
        self.facts.uses_thread_monitors |= is_a(Known::Thread);
        self.facts.uses_output_monitor |= is_a(Known::PrintStream);
        self.program.uses_thread_monitors = self.facts.uses_thread_monitors;
    }

    /// `printf` holds the monitor of `System.out` while it calls `toString`, and an object's `toString` may take steps.
    pub(super) fn note_formatted_values(&mut self, method: MethodId, arguments: &[Argument]) {
        let symbol = &self.symbols[method];
        let formats = symbol.class == self.symbols.known(Known::PrintStream)
            && ["printf", "format"].contains(&symbol.name);
        let string = self.symbols.type_of(Known::String);
        let is_an_object = |argument: &Argument| match argument {
            Argument::Value { typed, .. } => {
                typed.value_type != string && self.symbols.unboxed(&typed.value_type).is_none()
            }
            Argument::Function(_) => false,
        };
        self.facts.uses_output_monitor |=
            formats && self.origin() == Origin::Own && arguments.iter().any(is_an_object);
    }

    /// Call this after the program's own methods have been compiled, and before any of the library's.
    pub(super) fn note_facts_of_own_code(&mut self) {
        self.program.has_time_limits = self.facts.has_time_limits;
        self.program.can_stop_blocked_threads = self.facts.can_stop_blocked_threads;
        let bodies = self
            .symbols
            .methods
            .iter()
            .filter_map(|it| it.code.as_ref());
        for pair in bodies.flat_map(|code| code.windows(2)) {
            let DraftKind::Ready(Instruction::Call(callee)) = pair[0].kind else {
                continue;
            };
            let callee = &self.symbols.methods[callee];
            match (&*self.symbols[callee.class].full_name, callee.name) {
                ("java.util.concurrent.CyclicBarrier", "await") => {
                    self.facts.uses_arrival_order |=
                        pair[1].kind != DraftKind::Ready(Instruction::Pop(1));
                }
                ("java.util.concurrent.Semaphore", name)
                    if name.to_lowercase().contains("acquire") =>
                {
                    self.program.has_lines |= callee.parameters.first() == Some(&Type::INT);
                }
                ("java.util.concurrent.locks.ReentrantReadWriteLock", _) => {
                    self.program.has_lines = true
                }
                _ => {}
            }
        }
    }

    // The time of a sleep orders nothing. So a random time need not be searched, and may be a fraction.

    /// Returns `true` if the variable `name` of `method` is used only as the time of a sleep.
    pub(super) fn is_only_slept(&self, method: Option<MethodId>, name: &Name) -> bool {
        let Some(symbol) = method.map(|it| &self.symbols[it]) else {
            return false;
        };
        let class = &self.symbols[symbol.class];
        let body = symbol
            .declaration
            .and_then(|it| it.body.as_ref())
            .map_or(&class.span, |it| &it.span);
        let tokens = class.file.tokens_in(body);
        let uses = tokens.windows(4).filter(|it| {
            it[2].text == name.text && it[2].start != name.span.start && it[3].text != "="
        });
        let mut uses = uses
            .map(|it| [it[0].text, it[1].text] == ["sleep", "("])
            .peekable();
        class.origin == Origin::Own && uses.peek().is_some() && uses.all(|is_slept| is_slept)
    }

    /// Returns `true` if the argument at `place` in a call of `method` only goes into the time of a sleep.
    pub(super) fn only_sleeps_for(
        &self,
        method: MethodId,
        place: usize,
        is_in_a_sleep: bool,
    ) -> bool {
        let symbol = &self.symbols[method];
        let class = &self.symbols[symbol.class];
        if class.origin == Origin::Library {
            return symbol.name == "sleep" || (is_in_a_sleep && class.name == "Math");
        }
        let parameter = symbol.declaration.and_then(|it| it.parameters.get(place));
        parameter.is_some_and(|it| self.is_only_slept(Some(method), &it.name))
    }

    /// Returns the library's methods that stand in for a random number in the time of a sleep.
    pub(super) fn candidates_in_a_sleep(&mut self, call: &Invocation) -> Option<Vec<MethodId>> {
        let name = self
            .scope
            .is_in_a_sleep
            .then(|| format!("{}ForSleep", call.name.text))?;
        let candidates = Some(self.candidates(&call.owner, &name)).filter(|it| !it.is_empty())?;
        self.program.has_random_sleeps = true;
        Some(candidates)
    }
}
