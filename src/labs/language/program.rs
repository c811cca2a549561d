//! A compiled program: its instructions, and the tables that they refer to.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use foldhash::HashMap;
use strum::EnumString;

use super::CallSite;
use super::class::{Class, Element, Known};
use super::code::{Instruction, LIBRARY_LINE};
use super::primitives::Native;
use super::value::{ClassId, Value};

#[derive(Default)]
pub(crate) struct Program {
    pub(super) text: String,
    pub(super) code: Vec<Instruction>,
    /// The line number of each instruction, from 1, or else `LAB_LINE` or `LIBRARY_LINE`.
    pub(super) lines: Vec<usize>,
    /// The innermost handler around each instruction, as an index into `handlers`.
    pub(super) handler_at: Vec<Option<usize>>,
    pub(super) handlers: Vec<Handler>,
    pub(super) classes: Vec<Class>,
    /// The class for each `Known`.
    pub(super) known: Vec<ClassId>,
    pub(super) methods: Vec<Method>,
    /// The method to run, for a class and the method that a `CallVirtual` names.
    pub(super) overrides: HashMap<(ClassId, usize), usize>,
    pub(super) guards: Vec<Guard>,
    pub(super) locals: Vec<LocalName>,
    pub(super) variable_names: Vec<String>,
    pub(super) assertions: Vec<Assertion>,
    pub(super) texts: Vec<Vec<u16>>,
    pub(super) entries: Entries,
    /// `true` for a file with an ordinary `main(String[])`.
    pub(super) is_whole_file: bool,
    pub(super) is_a_repair: bool,
    /// The code of each loop that ends in `NextTurn`.
    pub(super) loops_for_ever: Vec<Range<usize>>,
    /// `true` if `main` sleeps after it has started its threads, and then waits for them to end.
    pub runs_for_a_while: bool,
    /// `true` if the program has interrupts, daemons or `System.exit`.
    pub can_stop_blocked_threads: bool,
    /// Set by the first trial runs of a program that can stop blocked threads.
    pub can_go_on_during_the_pause: OnceCell<bool>,
    /// `true` if threads can wait in one line for different things, as with `acquire(1)` and `acquire(2)`.
    pub(super) has_lines: bool,
    pub(super) has_random_sleeps: bool,
    pub(super) notices: Notices,
    /// `true` if some wait may have a time limit.
    pub has_time_limits: bool,
    /// Set by the first trial runs of a program that has time limits.
    pub needed_limits: OnceCell<Rc<[CallSite]>>,
    /// The names of the class that has `main` or `work`, and of the classes around it, from the outermost.
    pub(super) main_class: Vec<String>,
    pub(super) main_is_static: bool,
    /// `true` if some call is `signal()`, so that the order in which threads began to `await` can
    /// matter.
    pub(super) signals_one_thread: bool,
    pub(super) uses_thread_monitors: bool,
    pub(super) uses_the_board: bool,
    pub(super) uses_generations: bool,
    /// The instructions of each `assert` condition and `print` argument that has no side effects.
    pub(super) harmless_looks: Vec<Range<usize>>,
    /// `None` if no call is marked.
    pub marked_call: Option<MarkedCall>,
}

/// The things that a program's threads can notice about one another. The fewer there are, the more steps a
/// search can take at a time.
#[derive(Default)]
pub(super) struct Notices {
    /// A thread can find that a lock is held, and go on, as with `tryLock`.
    pub locks: bool,
    /// The same for the count of a semaphore or a latch.
    pub counters: bool,
    pub interrupts: bool,
    /// The program can end while some threads are unfinished, since it has daemons or calls `System.exit`.
    pub early_end: bool,
    /// A thread other than `main` might create a pool or an unnamed thread, and the program uses `getName`.
    pub numbering: bool,
}

/// The methods that the machine itself calls, as indexes into `Program::methods`.
#[derive(Default)]
pub(super) struct Entries {
    /// Gives the fields their first values, before any thread begins.
    pub set_up: usize,
    pub main: Option<usize>,
    pub work: Option<usize>,
    pub check: Option<usize>,
    /// Works out whether the lab's goal is met.
    pub goal: Option<usize>,
    /// The whole life of a thread that the program starts.
    pub thread: usize,
}

#[derive(Default)]
pub(super) struct Method {
    pub code: Range<usize>,
    /// The number of values that a call takes from the stack, including `this`.
    pub parameters: usize,
    pub has_this: bool,
    /// The method's lines in the program's own text. Empty for `check`, and for any other method.
    pub lines: Range<usize>,
}

/// The place at which a thread goes on after an exception.
#[derive(Clone)]
pub(super) struct Handler {
    pub kind: HandlerKind,
    pub target: usize,
    /// The number of locals that are still in scope at `target`.
    pub locals: usize,
    pub outer: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum HandlerKind {
    Catch(ClassId),
    /// A `finally`, or the release of a monitor. The exception is then thrown again.
    CleanUp,
    /// An exception that gets this far fails the run.
    Wall,
    /// Java turns an exception that leaves a static initialiser into an `Error`.
    StaticInitialiser,
}

/// The condition of a `waitUntil` in the library.
pub(super) struct Guard {
    /// The first instruction of the condition, which ends in `Return` and changes nothing.
    pub entry: usize,
    pub kind: GuardKind,
    /// The pattern of the words for a thread that waits here, such as `waits for room in {this}`.
    pub words: String,
}

#[derive(Clone, Copy, PartialEq, Eq, EnumString)]
pub(super) enum GuardKind {
    #[strum(serialize = "waitUntil")]
    Plain,
    /// A thread that has had to wait may be held up by another thread that still waits.
    #[strum(serialize = "waitInLine")]
    InLine,
    /// Even a newcomer may be held up by a thread that waits.
    #[strum(serialize = "waitInStrictLine")]
    InStrictLine,
    /// A thread waits for a task or a pool to end, and looks for an interrupt only if it must wait.
    #[strum(serialize = "waitForAnEnd")]
    ForAnEnd,
    /// A pool's thread waits for a task.
    #[strum(serialize = "waitIdly")]
    Idle,
}

/// The kind of method that a lab's `parallel` setting names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MarkedCall {
    OnlyReadsBoards,
    /// The call is `add` or `swap`.
    ChangesArrays,
    Other,
}

/// A local variable, for the screen.
pub(super) struct LocalName {
    pub name: String,
    pub slot: usize,
    /// The instructions during which the variable exists.
    pub code: Range<usize>,
}

pub(super) struct Assertion {
    pub condition: String,
    /// The parts of the condition. Their values lie on the stack, under the message (or under null).
    pub parts: Vec<String>,
}

impl Program {
    pub(super) fn class(&self, class: ClassId) -> &Class {
        &self.classes[usize::from(class.0)]
    }

    pub(super) fn known(&self, class: Known) -> ClassId {
        self.known[class as usize]
    }

    pub(super) fn is_subclass(&self, class: ClassId, ancestor: ClassId) -> bool {
        match (self.class(class).element, self.class(ancestor).element) {
            (Some(Element::Reference(own)), Some(Element::Reference(other))) => {
                self.is_subclass(own, other)
            }
            _ => self.class(class).ancestors.contains(&ancestor),
        }
    }

    /// Returns the text that a string constant, a primitive value or null adds to a string.
    pub(super) fn units_of_constant(&self, value: Value) -> Vec<u16> {
        match value {
            Value::Text(number) => self.texts[number as usize].clone(),
            Value::Char(unit) => vec![unit],
            _ => value.as_text().unwrap_or_default().encode_utf16().collect(),
        }
    }

    /// Returns the place in the heap of the static field that says how far `class` has been set up.
    pub(super) fn place_of_progress(&self, class: ClassId) -> usize {
        1 + self.class(class).set_up.map_or(0, |set_up| set_up.progress)
    }

    /// Returns `false` if a plain step that begins at `first` cannot write an element of an array (when
    /// `is_an_element`), or any other place (otherwise).
    pub(super) fn line_may_write(&self, first: usize, is_an_element: bool) -> bool {
        let writes = |at: usize| match self.code[at] {
            Instruction::SetField(..) => !is_an_element,
            Instruction::SetElement(_) => is_an_element,
            Instruction::Life(function) => is_an_element && function.changes_an_array(),
            Instruction::Call(_) | Instruction::CallVirtual(_) => true,
            _ => false,
        };
        let method = self
            .methods
            .partition_point(|method| method.code.end <= first);
        let mut on_its_line = (first..self.methods[method].code.end)
            .filter(|&at| self.lines[at] == self.lines[first]);
        self.lines[first] == LIBRARY_LINE || on_its_line.any(writes)
    }

    /// Returns `true` if one search both looks for failures and lists the outputs. An ordinary source
    /// file often prints so much that its outputs need a search of their own.
    pub fn lists_outputs_at_once(&self) -> bool {
        let prints = |instruction: &Instruction| match instruction {
            Instruction::Life(function) => function.prints(),
            _ => *instruction == Instruction::Native(Native::PrintText),
        };
        let may_print_much = self.is_whole_file && self.code.iter().any(prints);
        let may_loop_for_long = self.goes_on_for_ever() || self.runs_for_a_while;
        !may_loop_for_long && !self.is_a_repair && !may_print_much
    }

    /// Returns `true` if the program has a call of `System.exit`.
    pub fn can_exit(&self) -> bool {
        self.code
            .contains(&Instruction::Native(Native::EndAllThreads))
    }

    pub fn has_random_sleeps(&self) -> bool {
        self.has_random_sleeps
    }

    pub fn has_generations(&self) -> bool {
        self.uses_generations
    }

    /// Returns `true` if the program's behaviour can depend on the board.
    pub fn uses_the_board(&self) -> bool {
        self.entries.main.is_none() || self.uses_the_board
    }

    /// Returns `true` if the program has a loop such as `while (true)` with no way out.
    pub fn goes_on_for_ever(&self) -> bool {
        !self.loops_for_ever.is_empty()
    }

    pub fn is_whole_file(&self) -> bool {
        self.is_whole_file
    }

    pub fn is_a_repair(&self) -> bool {
        self.is_a_repair
    }

    pub fn uses_interrupts(&self) -> bool {
        self.notices.interrupts
    }

    pub fn has_check(&self) -> bool {
        self.entries.check.is_some()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns the text of line `number`, counted from 1.
    pub fn line(&self, number: usize) -> &str {
        self.text
            .lines()
            .nth(number.wrapping_sub(1))
            .unwrap_or_default()
    }

    /// Returns the line numbers of every method except `check`.
    pub fn lines_of_threads(&self) -> Vec<usize> {
        let lines: BTreeSet<usize> = self
            .methods
            .iter()
            .flat_map(|method| method.lines.clone())
            .collect();
        lines.into_iter().collect()
    }
}
