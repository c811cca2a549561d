//! Finding out how much a program's threads can notice about one another.

use super::Compiler;
use super::drafts::DraftKind;
use super::symbols::{CONSTRUCTOR, MethodId, Origin};
use crate::labs::language::code::Instruction;
use crate::labs::language::primitives::Native;
use crate::labs::language::program::Notices;

// These methods never let a thread see that a lock or a permit is taken and carry on, as `tryLock` does. Each
// is listed with its number of parameters. A method that is not listed is treated like `tryLock`, so leaving
// one out only slows the search.

#[rustfmt::skip]
const PATIENT_WITH_LOCKS: &[(&str, &[(&str, usize)])] = &[
    ("Object", &[("wait", 0), ("notify", 0), ("notifyAll", 0), ("equals", 1), ("toString", 0), ("getClass", 0)]),
    ("ReentrantLock", &[("lock", 0), ("unlock", 0), ("newCondition", 0), ("getHoldCount", 0), ("isHeldByCurrentThread", 0)]),
    ("Condition", &[("await", 0), ("awaitUninterruptibly", 0), ("signal", 0), ("signalAll", 0)]),
];

#[rustfmt::skip]
const PATIENT_WITH_COUNTERS: &[(&str, &[(&str, usize)])] = &[
    ("Semaphore", &[("acquire", 0), ("acquireUninterruptibly", 0), ("take", 2), ("release", 0), ("release", 1)]),
    ("CountDownLatch", &[("await", 0), ("passWithin", 1), ("countDown", 0)]),
];

impl Compiler<'_> {
    /// Call this after every method that the program needs has been compiled.
    pub(super) fn note_what_threads_notice(&mut self) {
        let stops_threads = self.facts.has_daemons || self.has_compiled("System", "exit");
        self.program.notices = Notices {
            // If the program uses a thread's monitor, `join(ms)` is a timed wait on that monitor.
            locks: self.program.uses_thread_monitors || self.needs_more_than(PATIENT_WITH_LOCKS),
            counters: self.needs_more_than(PATIENT_WITH_COUNTERS),
            interrupts: self.facts.uses_interrupts,
            early_end: stops_threads,
            numbering: self.has_compiled("Thread", "getName")
                && self.numbers_threads_outside_main(),
        };
    }

    fn numbers_threads_outside_main(&self) -> bool {
        let entries = &self.program.entries;
        let bodies = entries
            .work
            .into_iter()
            .chain([entries.thread])
            .map(MethodId);
        // Any thread may be the first to use a class, and so run its static initialisers.
        let other_classes = self.symbols.class_ids().filter(|&it| it != self.main_class);
        let set_ups = other_classes.filter_map(|it| self.symbols[it].set_up);
        let numbering = DraftKind::Ready(Instruction::Native(Native::NoticesNumbering));
        bodies
            .chain(set_ups)
            .filter_map(|it| self.symbols[it].code.as_ref())
            .any(|code| self.code_called_by(code).any(|it| it.kind == numbering))
    }

    /// Returns the name and the number of parameters of each compiled method of the library's `class`.
    fn compiled_methods_of(&self, class: &str) -> impl Iterator<Item = (&str, usize)> {
        let compiled = self.symbols.methods.iter().filter(|it| it.code.is_some());
        let of_the_class = compiled.filter(move |method| {
            let owner = &self.symbols[method.class];
            owner.origin == Origin::Library && owner.name == class && method.declaration.is_some()
        });
        of_the_class.map(|method| (method.name, method.parameters.len()))
    }

    fn has_compiled(&self, class: &str, method: &str) -> bool {
        self.compiled_methods_of(class)
            .any(|(name, _)| name == method)
    }

    fn needs_more_than(&self, table: &[(&str, &[(&str, usize)])]) -> bool {
        table.iter().any(|(class, listed)| {
            let mut compiled = self.compiled_methods_of(class);
            compiled.any(|method| method.0 != CONSTRUCTOR && !listed.contains(&method))
        })
    }
}
