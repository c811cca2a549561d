//! The compiler, which turns a tree into instructions. The compiler also makes the checks that `javac`
//! makes, so that a program which passes is valid Java.

mod asserts;
mod calls;
mod creation;
mod effects;
mod exits;
mod expressions;
mod file;
mod idle_counters;
mod loops;
mod members;
mod scope;
mod statements;
mod threads;
mod variables;

use std::collections::{HashMap, HashSet, VecDeque};
use std::{mem, panic, thread};

use self::effects::Inspection;
use self::file::SourceFile;
use self::scope::Scope;
use super::code::{Instruction, LAB_LINE, Program, Value};
use super::error::{SourceError, SourceSpan};
use super::syntax::{self, tree::MethodDeclaration};
use super::types::{Base, Type};

/// Enough for the deepest nesting that the limit on tokens allows.
const STACK_BYTES: usize = 256 << 20;

#[derive(Default)]
pub(crate) struct CompilerInput<'a> {
    pub text: &'a str,
    /// If `text` is a repair, the text of the lab. The lab's `check` is then used, with the lab's own
    /// constants and methods.
    pub lab: Option<&'a str>,
    /// The name of the method whose calls should be able to overlap.
    pub marked_call: Option<&'a str>,
    /// The part of `text` that is a boolean expression, to be worked out after a run.
    pub goal: Option<SourceSpan>,
}

type Compiled<T = ()> = Result<T, SourceError>;

pub(crate) fn compile(sources: &CompilerInput) -> Compiled<Program> {
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        match builder.spawn_scoped(scope, || compile_here(sources)) {
            Ok(compiling) => compiling
                .join()
                .unwrap_or_else(|it| panic::resume_unwind(it)),
            Err(_) => compile_here(sources),
        }
    })
}

fn compile_here(sources: &CompilerInput) -> Compiled<Program> {
    let own = SourceFile::parse(sources.text)?;
    let lab = sources.lab.map(SourceFile::parse).transpose()?;
    let goal = sources
        .goal
        .clone()
        .map(|part| syntax::parse_expression(sources.text, part));
    let goal = goal.transpose()?;
    let mut compiler = Compiler {
        own: &own,
        lab: lab.as_ref(),
        origin: Origin::Own,
        marked_call: sources.marked_call,
        program: Program {
            text: sources.text.to_owned(),
            is_a_repair: lab.is_some(),
            ..Program::default()
        },
        field_numbers: HashMap::new(),
        fields_with_values: 0,
        method_numbers: HashMap::new(),
        methods_to_compile: VecDeque::new(),
        scope: Scope::new(Type::VOID),
        element_reads: Vec::new(),
        assigned_elements: HashSet::new(),
        inspections: Vec::new(),
        writes_to_new_arrays: HashSet::new(),
    };
    match compiler.whole_program(goal.as_ref()) {
        Ok(()) => compiler.check_inspections().map(|()| compiler.finish()),
        // The span is in the lab's text, which the student cannot see, so leave the span out.
        Err(error) if compiler.origin == Origin::Lab => Err(SourceError {
            span: 0..0,
            ..error
        }),
        Err(error) => Err(error),
    }
}

/// The file that a piece of code comes from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Origin {
    Own,
    Lab,
}

struct Compiler<'a> {
    own: &'a SourceFile<'a>,
    lab: Option<&'a SourceFile<'a>>,
    /// The origin of the code that is being compiled.
    origin: Origin,
    marked_call: Option<&'a str>,
    program: Program,
    field_numbers: HashMap<(Origin, &'a str), usize>,
    /// The number of fields initialised so far. A field's initial value may use only the fields above
    /// it.
    fields_with_values: usize,
    method_numbers: HashMap<(Origin, &'a str), usize>,
    methods_to_compile: VecDeque<(Origin, &'a MethodDeclaration)>,
    scope: Scope<'a>,
    /// The index of each `GetElement`, with the type of the element.
    element_reads: Vec<(usize, Type)>,
    assigned_elements: HashSet<Type>,
    inspections: Vec<Inspection>,
    /// The index of each `SetElement` that can only write to an array which its own method has created.
    writes_to_new_arrays: HashSet<usize>,
}

/// The facts that the compiler knows about an expression.
#[derive(Clone, Copy)]
struct Typed {
    value_type: Type,
    /// The value, if Java counts the expression as a constant. Java uses this to see that `while (true)`
    /// never ends, for example.
    constant: Option<Value>,
}

impl From<Type> for Typed {
    fn from(value_type: Type) -> Typed {
        let constant = None;
        Typed {
            value_type,
            constant,
        }
    }
}

impl<'a> Compiler<'a> {
    fn file(&self) -> &'a SourceFile<'a> {
        match self.origin {
            Origin::Own => self.own,
            Origin::Lab => self.lab.expect("only a repair has a lab's code"),
        }
    }

    fn text(&self, span: &SourceSpan) -> &'a str {
        &self.file().text[span.clone()]
    }

    /// Returns the number that the next instruction will have.
    fn here(&self) -> usize {
        self.program.code.len()
    }

    /// Appends an instruction, and returns its number.
    fn emit(&mut self, instruction: Instruction, span: &SourceSpan) -> usize {
        self.program.lines.push(match self.origin {
            Origin::Own => self.own.line_at(span.start),
            Origin::Lab => LAB_LINE,
        });
        self.program.code.push(instruction);
        self.here() - 1
    }

    fn push(&mut self, value: Value, span: &SourceSpan) {
        self.emit(Instruction::Push(value), span);
    }

    /// Makes an earlier jump lead to the next instruction.
    fn land(&mut self, jump: usize) {
        let here = self.here();
        if let Instruction::Jump(target) | Instruction::JumpUnless(target) =
            &mut self.program.code[jump]
        {
            *target = here;
        }
    }

    fn finish(mut self) -> Program {
        self.program.marked_call = self.kind_of_marked_call();
        if self.program.is_a_repair {
            idle_counters::stop_idle_counters(&mut self.program);
        }
        // Reading `locks[row]` is not a step, if the program can never put another lock there.
        for (read, element) in mem::take(&mut self.element_reads) {
            let holds_objects = matches!(element.base, Base::Class(_));
            if holds_objects && !self.assigned_elements.contains(&element) {
                self.program.code[read] = Instruction::GetFixedElement;
            }
        }
        self.program
    }
}
