//! A parsed file, and the types and modifiers that are written in it.

use strum::VariantNames;

use super::Compiled;
use crate::labs::language::error::{SourceError, suggestion};
use crate::labs::language::syntax::tree::{
    Declaration, Member, MethodDeclaration, Name, TypeName, Variable,
};
use crate::labs::language::syntax::{self};
use crate::labs::language::types::{Base, Class, Type};

const MOST_DIMENSIONS: usize = 8;

pub(super) struct SourceFile<'a> {
    pub text: &'a str,
    members: Vec<Member>,
    line_ends: Vec<usize>,
}

impl<'a> SourceFile<'a> {
    pub fn parse(text: &'a str) -> Compiled<SourceFile<'a>> {
        Ok(SourceFile {
            text,
            members: syntax::parse(text)?,
            line_ends: text.match_indices('\n').map(|(place, _)| place).collect(),
        })
    }

    pub fn line_at(&self, place: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < place)
    }

    pub fn fields(&self) -> Vec<(&Declaration, &Variable)> {
        let mut fields = Vec::new();
        for member in &self.members {
            if let Member::Fields(declaration) = member {
                fields.extend(declaration.variables.iter().map(|it| (declaration, it)));
            }
        }
        fields
    }

    pub fn methods(&self) -> impl Iterator<Item = &MethodDeclaration> {
        self.members.iter().filter_map(|member| match member {
            Member::Method(method) => Some(method),
            Member::Fields(_) => None,
        })
    }

    /// Returns `true` if the word `name` appears in any method other than `check`.
    pub fn is_mentioned_outside_check(&self, name: &str) -> bool {
        let mut others = self.methods().filter(|method| method.name.text != "check");
        others.any(|method| {
            let body = &self.text[method.end_of_heading..method.body.end.end];
            let mut words = body.split(|it: char| !it.is_alphanumeric() && it != '_');
            words.any(|word| word == name)
        })
    }

    pub fn method(&self, name: &str) -> Option<&MethodDeclaration> {
        self.methods().find(|method| method.name.text == name)
    }
}

pub(super) fn has(modifiers: &[Name], word: &str) -> bool {
    modifiers.iter().any(|modifier| modifier.text == word)
}

/// Refuses modifiers that are not `allowed`. `what` names the declaration in the message, for example "a
/// field".
pub(super) fn check_modifiers(modifiers: &[Name], allowed: &[&str], what: &str) -> Compiled {
    for (place, modifier) in modifiers.iter().enumerate() {
        let problem = if !allowed.contains(&modifier.text.as_str()) {
            format!("{what} cannot be `{}`", modifier.text)
        } else if place > 0 {
            format!(
                "{what} cannot be both `{}` and `{}`",
                modifiers[0].text, modifier.text
            )
        } else {
            continue;
        };
        return Err(SourceError::new(
            &modifier.span,
            problem,
            "leave this word out",
        ));
    }
    Ok(())
}

/// Returns the type of a variable that is declared as `written`.
pub(super) fn declared_type(written: &TypeName) -> Compiled<Type> {
    let found = named_type(written)?;
    let is_queue = found.base == Base::Class(Class::ArrayBlockingQueue);
    if is_queue && written.argument.as_deref() != Some("Integer") {
        let advice = "write `ArrayBlockingQueue<Integer>`";
        return Err(SourceError::new(
            &written.name.span,
            "a queue holds Integers",
            advice,
        ));
    }
    Ok(found)
}

pub(super) fn result_type(written: &TypeName) -> Compiled<Type> {
    let is_bare = written.dimensions == 0 && written.argument.is_none();
    match written.name.text.as_str() {
        "void" if is_bare => Ok(Type::VOID),
        _ => declared_type(written),
    }
}

/// Returns the type that `written` names. The caller must check the text inside a queue's `<>`.
pub(super) fn named_type(written: &TypeName) -> Compiled<Type> {
    let name = &written.name;
    let refuse = |problem: String, advice: &str| Err(SourceError::new(&name.span, problem, advice));
    let base = match (name.text.as_str(), name.text.parse()) {
        ("int", _) => Base::Int,
        ("boolean", _) => Base::Boolean,
        (_, Ok(class)) => Base::Class(class),
        (other, Err(_)) => {
            let known = [&["int", "boolean"], Class::VARIANTS].concat();
            let advice = match suggestion(other, known.iter().copied()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("use one of {}", known.join(", ")),
            };
            return refuse(format!("a lab has no variables of type `{other}`"), &advice);
        }
    };
    if written.argument.is_some() && base != Base::Class(Class::ArrayBlockingQueue) {
        return refuse(
            format!("`{}` takes no `<...>`", name.text),
            "leave that out",
        );
    }
    let dimensions = written.dimensions;
    if dimensions > MOST_DIMENSIONS {
        return refuse(
            format!("an array's limit is {MOST_DIMENSIONS} dimensions"),
            "use fewer",
        );
    }
    Ok(Type { base, dimensions })
}
