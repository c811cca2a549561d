//! Choosing among the methods of one name, inferring type arguments, and passing the arguments.

use super::drafts::Code;
use super::inference::Inference;
use super::symbols::{CONSTRUCTOR, MethodId, Origin, VariableId};
use super::types::{Bindings, Type};
use super::{Compiled, Compiler, Typed};
use crate::labs::language::code::Instruction;
use crate::labs::language::error::{SourceError, SourceSpan};
use crate::labs::language::syntax::tree::{Expression, ExpressionKind, Name};
use crate::labs::language::value::ClassId;

pub(super) struct Invocation<'b, 'a> {
    pub name: &'b Name<'a>,
    /// The type whose method is called.
    pub owner: Type,
    pub receiver: Receiver,
    /// The type that the result should have.
    pub wanted: Option<&'b Type>,
}

/// The source of a call's `this`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Receiver {
    Class,
    OnTheStack,
    /// The object is on the stack, and the method is that of the superclass.
    Super,
    /// The current object, or an outer object of this class. It is not yet on the stack.
    Enclosing(ClassId),
    /// A constructor's object, which is on the stack. `is_inferred` is `true` after `<>`.
    NewObject {
        is_inferred: bool,
    },
}

pub(super) enum Arguments<'a> {
    Written(&'a [Expression<'a>]),
    /// The parameters of a method reference.
    Compiled(Vec<Argument<'a>>),
}

#[derive(Clone)]
pub(super) enum Argument<'a> {
    Value {
        code: Code,
        typed: Typed,
        span: SourceSpan,
    },
    /// A lambda or a method reference, which can be compiled only once its parameter is known.
    Function(&'a Expression<'a>),
}

/// Java tries these ways to fit the arguments, in this order.
#[derive(Clone, Copy, PartialEq)]
enum Phase {
    NoBoxing,
    Boxing,
    AnyNumber,
}

impl<'a> Compiler<'a> {
    /// Compiles the arguments of a call that was refused, since they may hold more that is refused.
    pub(super) fn look_for_refusals(&mut self, arguments: Arguments<'a>) {
        if let Arguments::Written(written) = arguments {
            written
                .iter()
                .for_each(|it| _ = self.expression(it, Some(&Type::Refused)));
        }
    }

    pub(super) fn choose_and_call(
        &mut self,
        call: &Invocation<'_, 'a>,
        candidates: &[MethodId],
        arguments: Arguments<'a>,
    ) -> Compiled<Typed> {
        let arguments = match arguments {
            Arguments::Written(written) => self.compile_arguments(candidates, written),
            Arguments::Compiled(arguments) => arguments,
        };
        self.note_formatted_values(candidates[0], &arguments);
        let (phase, best) = self.best_candidates(call, candidates, &arguments)?;
        // A lambda may fit several methods, such as both kinds of `submit`. The first that compiles is taken.
        let earlier_errors = self.errors.len();
        let mut fewest_errors: Option<Vec<SourceError>> = None;
        for method in best {
            let (code, result) =
                self.aside(|it| it.pass_and_call(call, method, phase, arguments.clone()));
            let result = self.or_refused(result);
            let errors = self.errors.split_off(earlier_errors);
            if errors.is_empty() {
                self.scope.code.extend(code);
                return Ok(result);
            }
            fewest_errors = fewest_errors
                .filter(|it| it.len() < errors.len())
                .or(Some(errors));
        }
        self.errors.extend(fewest_errors.into_iter().flatten());
        Ok(Type::Refused.into())
    }

    fn compile_arguments(
        &mut self,
        candidates: &[MethodId],
        written: &'a [Expression<'a>],
    ) -> Vec<Argument<'a>> {
        let was_in_a_sleep = self.scope.is_in_a_sleep;
        let mut arguments = Vec::new();
        for (place, argument) in written.iter().enumerate() {
            if let ExpressionKind::Lambda(_) | ExpressionKind::MethodReference { .. } =
                *argument.without_brackets().kind
            {
                arguments.push(Argument::Function(argument.without_brackets()));
                continue;
            }
            self.scope.is_in_a_sleep = candidates
                .iter()
                .all(|&it| self.only_sleeps_for(it, place, was_in_a_sleep));
            let (code, typed) = self.aside(|it| it.any_value(argument));
            let span = argument.span.clone();
            arguments.push(Argument::Value { code, typed, span });
        }
        self.scope.is_in_a_sleep = was_in_a_sleep;
        arguments
    }

    /// Returns the type variables whose arguments a call of `method` must infer.
    fn variables_to_infer(&self, call: &Invocation, method: MethodId) -> Vec<VariableId> {
        let symbol = &self.symbols[method];
        let mut variables = symbol.type_parameters.clone();
        if call.receiver == (Receiver::NewObject { is_inferred: true }) {
            variables.extend(&self.symbols[symbol.class].type_parameters);
        }
        variables
    }

    /// Returns `inferred`, with a binding for every other variable that `method` can mention.
    fn all_bindings(&self, call: &Invocation, method: MethodId, inferred: &Bindings) -> Bindings {
        let unknown = self
            .variables_to_infer(call, method)
            .into_iter()
            .map(|it| (it, self.symbols.unknown(it)));
        let of_the_owner = self
            .symbols
            .bindings(&call.owner, self.symbols[method].class);
        inferred
            .iter()
            .cloned()
            .chain(unknown)
            .chain(of_the_owner)
            .collect()
    }

    /// Returns the declared type of the parameter for each of `count` arguments.
    fn parameters_for(&self, method: MethodId, phase: Phase, count: usize) -> Option<Vec<Type>> {
        let mut parameters = self.symbols[method].parameters.clone();
        if phase == Phase::AnyNumber && self.symbols[method].declaration?.is_variadic {
            let element = parameters.pop()?.element()?.clone();
            parameters.resize(count.max(parameters.len()), element);
        }
        (parameters.len() == count).then_some(parameters)
    }

    /// Returns the methods that fit best, with the phase in which they fit.
    fn best_candidates(
        &mut self,
        call: &Invocation,
        candidates: &[MethodId],
        arguments: &[Argument<'a>],
    ) -> Compiled<(Phase, Vec<MethodId>)> {
        for phase in [Phase::NoBoxing, Phase::Boxing, Phase::AnyNumber] {
            let with_parameters = |&method: &MethodId| {
                let bindings = self.all_bindings(call, method, &Vec::new());
                let declared = self.parameters_for(method, phase, arguments.len())?;
                let parameters =
                    Vec::from_iter(declared.iter().map(|it| it.with(&bindings).when_written()));
                let all_fit = arguments
                    .iter()
                    .zip(&parameters)
                    .all(|(it, wanted)| self.fits(it, wanted, phase));
                all_fit.then_some((method, parameters))
            };
            let fitting = Vec::from_iter(candidates.iter().filter_map(with_parameters));
            let is_as_exact = |ones: &[Type], others: &[Type]| {
                let mut pairs = arguments.iter().zip(ones.iter().zip(others));
                pairs.all(|(it, (one, other))| {
                    matches!(it, Argument::Function(_))
                        || self.symbols.is_subtype(&one.erased(), &other.erased())
                })
            };
            let mut best = Vec::from_iter(
                fitting
                    .iter()
                    .filter(|(_, own)| fitting.iter().all(|(_, other)| is_as_exact(own, other))),
            );
            // Java prefers an interface whose method has a result.
            let gives_nothing = |it: &Type| {
                self.symbols
                    .function_of(it)
                    .is_some_and(|it| self.symbols[it].result == Type::Void)
            };
            best.sort_by_key(|(_, parameters)| parameters.iter().any(gives_nothing));
            if !best.is_empty() {
                return Ok((phase, best.iter().map(|(method, _)| *method).collect()));
            } else if !fitting.is_empty() {
                let headings = Vec::from_iter(fitting.iter().map(|(it, _)| self.heading(*it)));
                let problem = format!("this call fits {} equally well", headings.join(" and "));
                return self.unless_refused(
                    arguments,
                    SourceError::new(
                        &call.name.span,
                        problem,
                        "cast an argument to the type that you mean",
                    ),
                );
            }
        }
        // A class whose superclass was refused may have more methods than we know of.
        if call
            .owner
            .class()
            .is_some_and(|it| self.symbols[it].is_incomplete)
        {
            return Ok((Phase::Boxing, Vec::new()));
        }
        let error = self.nothing_fits(call, candidates, arguments);
        self.unless_refused(arguments, error)
    }

    /// Returns `error`, unless an argument's own mistake may be its cause.
    fn unless_refused(
        &mut self,
        arguments: &[Argument<'a>],
        error: SourceError,
    ) -> Compiled<(Phase, Vec<MethodId>)> {
        let mut is_refused = false;
        for argument in arguments {
            match argument {
                Argument::Function(function) => _ = self.expression(function, Some(&Type::Refused)),
                Argument::Value { typed, .. } => is_refused |= typed.value_type == Type::Refused,
            }
        }
        if is_refused {
            Ok((Phase::Boxing, Vec::new()))
        } else {
            Err(error)
        }
    }

    fn fits(&self, argument: &Argument, wanted: &Type, phase: Phase) -> bool {
        match argument {
            Argument::Function(function) => self.can_implement(function, wanted),
            Argument::Value { typed, .. } if phase == Phase::NoBoxing => {
                self.symbols.is_subtype(&typed.value_type, wanted)
            }
            Argument::Value { typed, .. } => self.can_convert(&typed.value_type, wanted),
        }
    }

    fn nothing_fits(
        &self,
        call: &Invocation,
        candidates: &[MethodId],
        arguments: &[Argument],
    ) -> SourceError {
        let given = arguments.iter().map(|argument| match argument {
            Argument::Value { typed, .. } => self.symbols.written(&typed.value_type),
            Argument::Function(_) => "a lambda".to_owned(),
        });
        let class = &self.symbols[self.symbols[candidates[0]].class];
        let name = if call.name.text == CONSTRUCTOR {
            &class.name
        } else {
            call.name.text
        };
        let is_not_taken = class.origin == Origin::Library;
        let limit = if is_not_taken {
            "in the part of Java that labs use, "
        } else {
            ""
        };
        let problem = format!(
            "{limit}there is no `{name}({})`",
            Vec::from_iter(given).join(", ")
        );
        let headings = Vec::from_iter(
            candidates
                .iter()
                .map(|&it| self.heading(it).replace("ForSleep", "")),
        );
        let advice = format!("there is only {}", headings.join(", "));
        SourceError {
            is_not_taken,
            ..SourceError::new(&call.name.span, problem, advice)
        }
    }

    fn pass_and_call(
        &mut self,
        call: &Invocation<'_, 'a>,
        method: MethodId,
        phase: Phase,
        arguments: Vec<Argument<'a>>,
    ) -> Compiled<Typed> {
        if let Some(fact) = self.fact_called_by(method) {
            return Ok(self.constant(fact));
        }
        self.prepare_receiver(call, method)?;
        let symbol = &self.symbols[method];
        let declared_result = match call.receiver {
            Receiver::NewObject { .. } => self.symbols.own_type(symbol.class),
            _ => symbol.result.clone(),
        };
        let parameters = self
            .parameters_for(method, phase, arguments.len())
            .unwrap_or_default();
        let mut inference = Inference {
            variables: self.variables_to_infer(call, method),
            found: Vec::new(),
        };
        if let Some(wanted) = call.wanted {
            inference.learn_from_result(&self.symbols, &declared_result, wanted);
        }
        for (argument, parameter) in arguments.iter().zip(&parameters) {
            if let Argument::Value { typed, .. } = argument {
                inference.learn(&self.symbols, parameter, &typed.value_type);
            }
        }
        for (argument, parameter) in arguments.into_iter().zip(&parameters) {
            let wanted = parameter
                .with(&self.all_bindings(call, method, &inference.found))
                .when_written();
            match argument {
                Argument::Value { code, typed, span } => {
                    self.scope.code.extend(code);
                    // A `native` method's `Object` parameter takes any value without boxing.
                    if !(self.is_native(method) && wanted == Type::OBJECT) {
                        self.convert_or_complain(typed, &wanted, &span);
                    }
                }
                Argument::Function(function) => {
                    let returned = self.function(function, &wanted)?;
                    inference.learn_from_function(&self.symbols, parameter, &returned);
                }
            }
        }
        let bindings = self.all_bindings(call, method, &inference.found);
        if let (Phase::AnyNumber, [fixed @ .., last]) =
            (phase, &self.symbols[method].parameters.clone()[..])
        {
            let class = self
                .symbols
                .run_time_class(&last.with(&bindings).when_written());
            self.emit(Instruction::ArrayOf(class, parameters.len() - fixed.len()));
        }
        self.emit_call(call, method)?;
        let result = match (&declared_result, call.wanted) {
            (Type::Variable(variable), Some(wanted)) if inference.is_open(*variable) => {
                self.symbols.boxed(wanted)
            }
            _ => declared_result.with(&bindings).when_read(),
        };
        if !matches!(call.receiver, Receiver::NewObject { .. }) {
            self.cast_if_needed(&declared_result, &result);
        }
        Ok(result.into())
    }
}
