//! The compiler, which checks a tree's names and types, and turns the tree into instructions.
//!
//! `declarations` enters every class and member in `symbols`. `bodies` then compiles each method of the
//! program, and those methods of the library that the program needs. `link` lays the code out.
//!
//! A mistake does not stop the compiler. The faulty code gets the type `Refused`, which fits everywhere,
//! so that all of a file's mistakes are reported at once.

mod asserts;
mod bodies;
mod calls;
mod conditions;
mod conversions;
mod creation;
mod declarations;
mod dispatch;
mod drafts;
mod effects;
mod entries;
mod exits;
mod expressions;
mod facts;
mod fields;
mod for_a_while;
mod inference;
mod lambdas;
mod link;
mod loops;
mod members;
mod names;
mod natives;
mod notices;
mod operators;
mod overloads;
mod repairs;
mod scope;
mod statements;
mod statics;
mod subtypes;
mod switches;
mod symbols;
#[cfg(test)]
mod tests;
mod tries;
mod type_names;
mod types;
mod unknown;
mod variables;

use std::collections::{HashSet, VecDeque};

use self::dispatch::Dispatch;
use self::effects::Effects;
use self::facts::Facts;
use self::scope::Scope;
use self::statics::EarlyClasses;
use self::symbols::{MethodId, Origin, Symbols};
use self::types::Type;
use super::error::{SourceError, SourceErrors, SourceSpan};
use super::program::Program;
use super::syntax::{self, SourceFile};
use super::value::{ClassId, Value};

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

pub(crate) fn compile(input: &CompilerInput) -> Result<Program, SourceErrors> {
    let own = SourceFile::parse(input.text)?;
    let lab = input.lab.map(SourceFile::parse).transpose()?;
    let goal = input
        .goal
        .clone()
        .map(|part| syntax::parse_expression(input.text, part));
    let goal = goal.transpose()?;

    let mut compiler = Compiler::new(&own, input.marked_call);
    compiler.declare_files(&own, lab.as_ref());
    compiler.compile_entries(goal.as_ref());
    compiler.compile_own_methods();
    compiler.compile_needed_methods();
    compiler.find_early_classes();
    compiler.note_what_threads_notice();
    compiler.check_inspections();
    compiler.errors_so_far()?;
    Ok(compiler.link())
}

type Compiled<T = ()> = Result<T, SourceError>;

#[derive(Default)]
struct Compiler<'a> {
    symbols: Symbols<'a>,
    /// The class of the object `STATICS`. In an ordinary source file, this class is empty.
    root: ClassId,
    /// The class that has `main` or `work`.
    main_class: ClassId,
    /// In a repair, the class that has the lab's `check`.
    lab_class: Option<ClassId>,
    marked_call: Option<&'a str>,
    facts: Facts,
    /// The method that is being compiled.
    scope: Scope<'a>,
    /// The methods around a lambda or an anonymous class, from the outermost.
    outer_scopes: Vec<Scope<'a>>,
    needed: VecDeque<MethodId>,
    dispatch: Dispatch,
    early_classes: EarlyClasses,
    effects: Effects,
    /// The number of labels so far. Until `link` has run, `program` holds labels in place of the numbers
    /// of instructions.
    labels: usize,
    /// The number of statements and expressions that have been compiled.
    work: usize,
    /// The number of expressions that are being compiled inside one another.
    depth: usize,
    program: Program,
    errors: Vec<SourceError>,
}

/// The facts that the compiler knows about an expression.
#[derive(Clone)]
struct Typed {
    value_type: Type,
    /// The value, if Java counts the expression as a constant.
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
    fn new(own: &SourceFile, marked_call: Option<&'a str>) -> Compiler<'a> {
        Compiler {
            marked_call,
            facts: Facts::of(own),
            errors: own.refusals.clone(),
            program: Program {
                text: own.text.to_owned(),
                runs_for_a_while: for_a_while::runs_for_a_while(own),
                ..Program::default()
            },
            ..Compiler::default()
        }
    }

    /// Returns the origin of the code that is being compiled.
    fn origin(&self) -> Origin {
        self.symbols[self.scope.class].origin
    }

    fn file(&self) -> &'a SourceFile<'a> {
        self.symbols[self.scope.class].file
    }

    fn text(&self, span: &SourceSpan) -> &'a str {
        &self.file().text[span.clone()]
    }

    fn report(&mut self, mut error: SourceError) {
        // The student cannot see the lab's text, so a place in that text is left out.
        if self.origin() != Origin::Own {
            error.span = 0..0;
        }
        if !self.file().refused_names.contains(&self.text(&error.span)) {
            self.errors.push(error);
        }
    }

    fn complain(
        &mut self,
        span: &SourceSpan,
        problem: impl Into<String>,
        advice: impl Into<String>,
    ) {
        self.report(SourceError::new(span, problem, advice));
    }

    /// Reports the error, if `result` is an error, and goes on with the type `Refused`.
    fn or_refused<T: From<Type>>(&mut self, result: Compiled<T>) -> T {
        result.unwrap_or_else(|error| {
            self.report(error);
            Type::Refused.into()
        })
    }

    /// Returns the errors in order, if there are any. Java that labs do not take is named only once.
    fn errors_so_far(&mut self) -> Result<(), SourceErrors> {
        let mut errors = std::mem::take(&mut self.errors);
        errors.sort_by_key(|error| (error.span == (0..0), error.span.start));
        let mut seen = HashSet::new();
        errors.retain(|error| {
            let place = (!error.is_not_taken).then_some(error.span.start);
            seen.insert((place, error.problem.clone()))
        });
        if errors.is_empty() {
            Ok(())
        } else {
            Err(SourceErrors(errors))
        }
    }
}
