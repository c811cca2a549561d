//! Inferring the type arguments of a generic method, or of `<>`.
//!
//! Java infers them from all the surrounding code at once. We look only at the call itself. So a type
//! argument that is guessed from a value becomes a wildcard, which fits any other argument.

use super::symbols::{Symbols, VariableId};
use super::types::{Bindings, Type};

pub(super) struct Inference {
    pub variables: Vec<VariableId>,
    pub found: Bindings,
}

impl Inference {
    /// Returns `true` if `variable` is to be inferred, and nothing is known of it yet.
    pub fn is_open(&self, variable: VariableId) -> bool {
        self.variables.contains(&variable) && self.found.iter().all(|(it, _)| *it != variable)
    }

    /// Learns from the type that is `wanted` of a call whose result is `declared`.
    pub fn learn_from_result(&mut self, symbols: &Symbols, declared: &Type, wanted: &Type) {
        let Some(as_wanted) = wanted
            .class()
            .and_then(|it| symbols.as_ancestor(declared, it))
        else {
            return;
        };
        for (own, wanted) in as_wanted.arguments().iter().zip(wanted.arguments()) {
            match (own, wanted) {
                (_, Type::Wildcard { .. }) => {}
                (&Type::Variable(variable), _) if self.is_open(variable) => {
                    self.found.push((variable, wanted.clone()))
                }
                _ => {}
            }
        }
    }

    /// Learns from a value of the type `given`, which is passed to a parameter of the type `declared`.
    pub fn learn(&mut self, symbols: &Symbols, declared: &Type, given: &Type) {
        let given = symbols.boxed(given).when_read();
        match (declared, &given) {
            (_, Type::Null | Type::Void | Type::Refused) => {}
            (&Type::Variable(variable), _) if self.is_open(variable) => {
                self.found.push((variable, given.or_a_subtype()))
            }
            (Type::Variable(variable), _) => {
                if let Some((_, Type::Wildcard { bound, .. })) =
                    self.found.iter_mut().find(|(it, _)| it == variable)
                {
                    **bound = symbols.common_type(bound, &given);
                }
            }
            (
                Type::Wildcard {
                    bound,
                    is_super: false,
                },
                _,
            ) => self.learn(symbols, bound, &given),
            (Type::Array(declared), Type::Array(given)) => self.learn(symbols, declared, given),
            (Type::Class(class, arguments), _) => {
                let given = symbols.as_ancestor(&given, *class).unwrap_or_default();
                for (declared, given) in arguments.iter().zip(given.arguments()) {
                    self.learn(symbols, declared, given);
                }
            }
            _ => {}
        }
    }

    /// Learns from the type that a lambda has `returned`. The lambda was passed to `parameter`.
    pub fn learn_from_function(&mut self, symbols: &Symbols, parameter: &Type, returned: &Type) {
        if let Some(function) = symbols.function_of(parameter) {
            let bindings = symbols.bindings(parameter, symbols[function].class);
            self.learn(symbols, &symbols[function].result.with(&bindings), returned);
        }
    }
}
