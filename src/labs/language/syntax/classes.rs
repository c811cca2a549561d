//! The grammar of files, classes, fields and methods.

use super::parser::{Parsed, Parser};
use super::tokens::TokenKind;
use super::tree::{
    ClassDeclaration, ClassKeyword, Declaration, ExpressionKind, Member, MethodDeclaration,
    Modifiers, Name, StaticImport, TypeName, Variable,
};
use crate::labs::language::error::{SourceError, SourceSpan};

#[rustfmt::skip]
const MODIFIERS: [&str; 12] = [
    "public", "protected", "private", "static", "final", "abstract", "synchronized", "volatile", "transient",
    "native", "strictfp", "default",
];

impl<'a> Parser<'a> {
    pub fn package(&mut self) -> Parsed<SourceSpan> {
        let start = self.next().start;
        if self.skip("package") {
            self.dotted_names()?;
            return Ok(self.span_from(start));
        }
        Ok(0..0)
    }

    pub fn imports(&mut self, static_imports: &mut Vec<StaticImport<'a>>) -> Parsed<SourceSpan> {
        let mut span = self.next().start..self.next().start;
        while self.skip("import") {
            let is_static = self.skip("static");
            if let [.., class, member] = self.dotted_names()?[..]
                && is_static
            {
                static_imports.push(StaticImport { class, member });
            }
            span.end = self.end_of_last();
        }
        Ok(span)
    }

    /// Parses `java.util.*;`.
    fn dotted_names(&mut self) -> Parsed<Vec<&'a str>> {
        let mut names = vec![self.name()?.text];
        while self.skip(".") {
            names.push(if self.skip("*") {
                "*"
            } else {
                self.name()?.text
            });
        }
        self.expect(";")?;
        while self.skip(";") {}
        Ok(names)
    }

    pub fn members_of_file(&mut self) -> Parsed<Vec<Member<'a>>> {
        let members = self.members("")?;
        if self.is_at("}") {
            let advice = "delete it, or add the `{` that is missing above";
            return Err(SourceError::new(
                &self.next().span(),
                "this `}` closes nothing",
                advice,
            ));
        }
        Ok(members)
    }

    /// Parses members up to a `}` or the end of the file. `class` is the name that a constructor has.
    pub fn members(&mut self, class: &str) -> Parsed<Vec<Member<'a>>> {
        let mut members = Vec::new();
        while !self.is_at("}") && self.next().kind != TokenKind::End {
            if !self.skip(";") {
                members.extend(self.deeper(|it| it.member(class))?);
            }
        }
        Ok(members)
    }

    fn member(&mut self, class: &str) -> Parsed<Option<Member<'a>>> {
        let start = self.next().start;
        let modifiers = self.modifiers();
        if self.is_at_a_class() {
            return Ok(self.class(modifiers, start)?.map(Member::Class));
        }
        if self.is_at("{") {
            let (is_static, block) = (modifiers.has("static"), self.block()?);
            return Ok(Some(Member::Initialiser { is_static, block }));
        }
        let type_parameters = self.type_parameters()?;
        let is_a_constructor = self.is_at(class) && self.ahead(1) == "(";
        if !is_a_constructor && !self.is_at_a_variable() {
            let advice = "a field or a method begins with its type, and a statement belongs inside a \
                          method, such as `void main() { ... }`";
            return Err(self.expected("a field or a method", advice));
        }
        let result = (!is_a_constructor).then(|| self.type_name()).transpose()?;
        if let Some(type_name) = result.as_ref().filter(|_| self.ahead(1) != "(") {
            let fields = self.variables(&modifiers, type_name)?;
            self.expect(";")?;
            return Ok(Some(Member::Fields(fields)));
        }
        let name = self.name()?;
        self.expect("(")?;
        let mut is_variadic = false;
        let parameters = self.list(")", |it| it.parameter(&mut is_variadic))?;
        if self.skip("throws") {
            self.type_names(",")?;
        }
        Ok(Some(Member::Method(MethodDeclaration {
            body: (!self.skip(";")).then(|| self.block()).transpose()?,
            modifiers,
            type_parameters,
            result,
            name,
            parameters,
            is_variadic,
        })))
    }

    /// Parses any modifiers and annotations.
    pub fn modifiers(&mut self) -> Modifiers<'a> {
        let mut modifiers = Modifiers::default();
        loop {
            let is_sealed =
                self.is_at("sealed") && self.token(self.at + 1).kind == TokenKind::Keyword;
            if MODIFIERS.contains(&self.next().text) || is_sealed {
                modifiers.words.push(self.take());
            } else if self.is_at("@") && self.ahead(1) != "interface" {
                self.at += 1;
                if self.take().text == "Shown" {
                    modifiers.shown = Some(self.ahead(1).trim_matches('"'));
                }
                while self.skip(".") {
                    self.take();
                }
                if self.is_at("(") {
                    self.at = self.after_brackets(self.at);
                }
            } else {
                return modifiers;
            }
        }
    }

    pub fn is_at_a_class(&self) -> bool {
        let is_a_record = self.is_at("record") && ["(", "<"].contains(&self.ahead(2));
        is_a_record || ["class", "interface", "enum", "@"].contains(&self.next().text)
    }

    /// Returns `None` for a kind of class that labs do not take.
    pub fn class(
        &mut self,
        modifiers: Modifiers<'a>,
        start: usize,
    ) -> Parsed<Option<ClassDeclaration<'a>>> {
        let word = self.take();
        let keyword = match word.text {
            "class" => ClassKeyword::Class,
            "interface" => ClassKeyword::Interface,
            "enum" => ClassKeyword::Enum,
            _ => {
                self.skip_refused_class(&word);
                return Ok(None);
            }
        };
        let name = self.name()?;
        let type_parameters = self.type_parameters()?;
        let mut supertypes = Vec::new();
        while self.skip("extends") || self.skip("implements") {
            supertypes.extend(self.type_names(",")?);
        }
        if self.skip("permits") {
            self.type_names(",")?;
        }
        self.expect("{")?;
        let mut members = Vec::new();
        if keyword == ClassKeyword::Enum {
            members.push(Member::Fields(self.enum_constants(&name)?));
        }
        members.extend(self.members(name.text)?);
        self.expect("}")?;
        Ok(Some(ClassDeclaration {
            modifiers,
            keyword,
            name,
            type_parameters,
            supertypes,
            members,
            start,
        }))
    }

    fn skip_refused_class(&mut self, word: &Name) {
        if word.text == "record" {
            let advice = "write a class with final fields; its `equals` and `toString` will differ";
            self.refuse(&word.span, "a record", advice);
            self.refused_names.push(self.next().text);
        }
        // A new annotation changes nothing in a run, so it needs no refusal.
        while !self.is_at("{") && self.next().kind != TokenKind::End {
            self.take();
        }
        self.at = self.after_brackets(self.at);
    }

    fn enum_constants(&mut self, class: &Name<'a>) -> Parsed<Declaration<'a>> {
        let mut constants = Vec::new();
        while self.is_at_a_name() {
            let name = self.take();
            let arguments = if self.is_at("(") {
                self.arguments()?
            } else {
                Vec::new()
            };
            if self.is_at("{") {
                let advice = "use a `switch` in a method of the enum";
                self.refuse(&name.span, "an enum constant with a body", advice);
                self.at = self.after_brackets(self.at);
            }
            let words = ["public", "static", "final"].map(|text| Name {
                text,
                ..name.clone()
            });
            let constant = ExpressionKind::EnumConstant {
                name: name.clone(),
                ordinal: constants.len() as i32,
                arguments,
            };
            constants.push(Variable {
                modifiers: Modifiers {
                    words: words.into(),
                    shown: None,
                },
                type_name: TypeName::of(class.clone()),
                value: Some(self.expression_from(name.span.start, constant)),
                name,
            });
            if !self.skip(",") {
                break;
            }
        }
        Ok(constants)
    }

    pub fn parameter(&mut self, is_variadic: &mut bool) -> Parsed<Variable<'a>> {
        let modifiers = self.modifiers();
        let mut type_name = self.type_name()?;
        *is_variadic = self.skip("...");
        type_name.dimensions += usize::from(*is_variadic);
        self.variable(&modifiers, &type_name)
    }

    /// Parses a variable's name, and any `[]` after the name.
    fn variable(
        &mut self,
        modifiers: &Modifiers<'a>,
        type_name: &TypeName<'a>,
    ) -> Parsed<Variable<'a>> {
        let mut variable = Variable {
            modifiers: modifiers.clone(),
            type_name: type_name.clone(),
            name: self.name()?,
            value: None,
        };
        self.add_dimensions(&mut variable.type_name)?;
        Ok(variable)
    }

    /// Parses the `a = 1, b` of a declaration.
    pub fn variables(
        &mut self,
        modifiers: &Modifiers<'a>,
        type_name: &TypeName<'a>,
    ) -> Parsed<Declaration<'a>> {
        let mut variables = Vec::new();
        loop {
            let mut variable = self.variable(modifiers, type_name)?;
            variable.value = self.skip("=").then(|| self.initial_value()).transpose()?;
            variables.push(variable);
            if !self.skip(",") {
                return Ok(variables);
            }
        }
    }
}
