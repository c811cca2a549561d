//! Fields and methods.

use super::exits::Enclosing;
use super::file::{SourceFile, check_modifiers, declared_type, has, result_type};
use super::scope::Scope;
use super::{Compiled, Compiler, Origin};
use crate::labs::language::code::{Instruction, Method, ProgramField, Value};
use crate::labs::language::error::SourceError;
use crate::labs::language::machine::THIS;
use crate::labs::language::syntax::tree::{
    Declaration, Expression, ExpressionKind, MethodDeclaration, Variable,
};
use crate::labs::language::types::Type;

const METHODS_OF_OBJECT: [&str; 9] = [
    "wait",
    "notify",
    "notifyAll",
    "equals",
    "hashCode",
    "toString",
    "getClass",
    "clone",
    "finalize",
];

impl<'a> Compiler<'a> {
    pub(super) fn whole_program(&mut self, goal: Option<&'a Expression>) -> Compiled {
        self.check_method_names()?;
        self.fields(self.own.fields())?;
        if let Some(lab) = self.lab {
            self.origin = Origin::Lab;
            let mut constants = lab.fields();
            constants.retain(|(declaration, variable)| is_a_constant(declaration, variable, lab));
            self.fields(constants)?;
        }
        self.return_nothing();
        self.fields_with_values = usize::MAX;

        self.program.check = self.entry_point("check", "void check()", &[])?;
        self.origin = Origin::Own;
        self.program.main = self.entry_point("main", "void main()", &[])?;
        if self.program.main.is_none() {
            self.program.work = self.entry_point("work", "void work(int row)", &[Type::INT])?;
        }
        for method in self.own.methods() {
            // A repair's own `check` is never run, so it is skipped and may be out of date.
            if method.name.text != "check" {
                self.method_number(method);
            }
        }
        if let Some(goal) = goal {
            self.program.goal = Some(self.here());
            self.scope.is_judging = true;
            self.value(goal, Type::BOOLEAN)?;
            self.emit(Instruction::Return, &goal.span);
        }
        while let Some((origin, method)) = self.methods_to_compile.pop_front() {
            self.origin = origin;
            self.method(method)?;
        }
        if self.program.main.or(self.program.work).is_none() {
            let advice = "write `void main()`, or `void work(int row)` for a thread for each row";
            return Err(SourceError::new(
                &(0..0),
                "the program has nothing to run",
                advice,
            ));
        }
        Ok(())
    }

    fn return_nothing(&mut self) {
        self.push(Value::Null, &(0..0));
        self.emit(Instruction::Return, &(0..0));
    }

    fn fields(&mut self, fields: Vec<(&'a Declaration, &'a Variable)>) -> Compiled {
        let first = self.program.fields.len();
        for &(declaration, variable) in &fields {
            self.declare_field(declaration, variable)?;
        }
        for (number, (_, variable)) in (first..).zip(fields) {
            self.fields_with_values = number;
            let Some(value) = &variable.value else {
                continue;
            };
            let given = self.initial_value(value, self.program.fields[number].value_type)?;
            self.emit(Instruction::SetField(number), &value.span);
            self.emit(Instruction::Pop(1), &value.span);
            let field = &mut self.program.fields[number];
            field.constant = given.constant.filter(|_| field.is_final);
        }
        Ok(())
    }

    fn declare_field(&mut self, declaration: &Declaration, variable: &'a Variable) -> Compiled {
        let name = &variable.name;
        check_modifiers(&declaration.modifiers, &["final", "volatile"], "a field")?;
        check_final_has_value(declaration, variable)?;
        let number = self.program.fields.len();
        if self
            .field_numbers
            .insert((self.origin, &name.text), number)
            .is_some()
        {
            let problem = format!("there is already a field called `{}`", name.text);
            return Err(SourceError::new(
                &name.span,
                problem,
                "delete one, or rename it",
            ));
        }
        self.program.fields.push(ProgramField {
            name: name.text.clone(),
            value_type: declared_type(&declaration.type_name)?,
            is_final: has(&declaration.modifiers, "final"),
            is_volatile: has(&declaration.modifiers, "volatile"),
            is_assigned: false,
            constant: None,
            built_in: None,
        });
        Ok(())
    }

    fn check_method_names(&self) -> Compiled {
        for (place, method) in self.own.methods().enumerate() {
            let name = &method.name;
            let mut earlier = self.own.methods().take(place);
            let problem = if METHODS_OF_OBJECT.contains(&name.text.as_str()) {
                format!(
                    "every Java object already has a method called `{}`",
                    name.text
                )
            } else if earlier.any(|other| other.name.text == name.text) {
                format!(
                    "there is already a method called `{}`, and in a lab each has its own name",
                    name.text
                )
            } else {
                continue;
            };
            return Err(SourceError::new(
                &name.span,
                problem,
                "give this one another name",
            ));
        }
        Ok(())
    }

    /// Returns the number of a method that the machine calls, such as `main`, and checks the method's
    /// heading.
    fn entry_point(
        &mut self,
        name: &str,
        heading: &str,
        parameters: &[Type],
    ) -> Compiled<Option<usize>> {
        let Some(method) = self.file().method(name) else {
            return Ok(None);
        };
        if result_type(&method.result)? != Type::VOID || parameter_types(method)? != parameters {
            let problem = format!("`{name}` has the wrong parameters or result");
            return Err(SourceError::new(
                &method.name.span,
                problem,
                format!("write `{heading}`"),
            ));
        }
        Ok(Some(self.method_number(method)))
    }

    /// Returns the number of `method`. The first request also queues the method to be compiled.
    pub(super) fn method_number(&mut self, method: &'a MethodDeclaration) -> usize {
        let key = (self.origin, method.name.text.as_str());
        if let Some(&number) = self.method_numbers.get(&key) {
            return number;
        }
        let number = self.program.methods.len();
        let line = |place| self.file().line_at(place);
        self.program.methods.push(Method {
            entry: 0,
            end: 0,
            parameters: method.parameters.len(),
            end_of_heading: method.end_of_heading,
            lines: line(method.name.span.start)..line(method.body.end.start) + 1,
        });
        self.method_numbers.insert(key, number);
        self.methods_to_compile.push_back((self.origin, method));
        number
    }

    fn method(&mut self, method: &'a MethodDeclaration) -> Compiled {
        let name = &method.name;
        let number = self.method_number(method);
        self.program.methods[number].entry = self.here();
        check_modifiers(&method.modifiers, &["synchronized"], "a method")?;
        self.scope = Scope::new(result_type(&method.result)?);
        self.scope.is_judging = self.origin == Origin::Lab;
        for parameter in &method.parameters {
            self.declare_given(parameter)?;
        }
        if has(&method.modifiers, "synchronized") {
            self.push(THIS, &name.span);
            let slot = self.enter_monitor(&name.span);
            self.scope.enclosing.push(Enclosing::Monitor { slot });
        }
        if self.origin == Origin::Own && self.marked_call == Some(&name.text) {
            self.emit(Instruction::MarkCall, &name.span);
        }
        self.block(&method.body)?;
        if self.scope.is_reachable && self.scope.result != Type::VOID {
            let problem = format!(
                "`{}` can reach its end without returning a value",
                name.text
            );
            return Err(SourceError::new(
                &method.body.end,
                problem,
                "add a `return` here",
            ));
        }
        self.push(Value::Null, &method.body.end);
        self.return_top(&method.body.end)?;
        self.forget_locals(0);
        self.program.methods[number].end = self.here();
        Ok(())
    }
}

pub(super) fn parameter_types(method: &MethodDeclaration) -> Compiled<Vec<Type>> {
    let parameters = method.parameters.iter();
    parameters
        .map(|parameter| declared_type(&parameter.type_name))
        .collect()
}

pub(super) fn check_final_has_value(declaration: &Declaration, variable: &Variable) -> Compiled {
    let name = &variable.name;
    if has(&declaration.modifiers, "final") && variable.value.is_none() {
        let problem = format!("`{}` is final, and has no value", name.text);
        return Err(SourceError::new(
            &name.span,
            problem,
            "give it one here, or leave out `final`",
        ));
    }
    Ok(())
}

/// Returns `true` for a field whose value the lab's `check` takes from the lab, and not from a repair: a
/// `final` number or boolean, or a `final` table of expected values that only `check` uses.
fn is_a_constant(declaration: &Declaration, variable: &Variable, lab: &SourceFile) -> bool {
    let is_plain = declared_type(&declaration.type_name).is_ok_and(|it| !it.is_reference());
    let value = variable.value.as_ref().map(|value| &*value.kind);
    let is_filled_in = declaration.type_name.dimensions > 0
        && matches!(
            value,
            Some(ExpressionKind::Call(_) | ExpressionKind::ArrayOf { .. })
        );
    let is_a_table = is_filled_in && !lab.is_mentioned_outside_check(&variable.name.text);
    has(&declaration.modifiers, "final") && (is_plain || is_a_table)
}
