//! The grammar of types.

use super::parser::{Parsed, Parser};
use super::tokens::TokenKind;
use super::tree::{Name, TypeName, TypeParameter, Wildcard};
use crate::labs::language::error::SourceError;

const MOST_DIMENSIONS: usize = 8;

pub(super) const PRIMITIVES: [&str; 9] = [
    "int", "long", "char", "boolean", "void", "double", "float", "byte", "short",
];

impl<'a> Parser<'a> {
    /// Returns the index of the token after a type that begins at index `first`, or `None` if no type
    /// begins there. Nothing is parsed.
    pub fn after_type(&self, first: usize) -> Option<usize> {
        let is_a_word = |index| {
            let token = self.token(index);
            token.kind == TokenKind::Name || PRIMITIVES.contains(&token.text)
        };
        let mut index = first;
        while is_a_word(index) && self.token(index + 1).text == "." {
            index += 2;
        }
        index = is_a_word(index).then_some(index + 1)?;
        let mut depth = 0;
        loop {
            match self.token(index).text {
                "<" => depth += 1,
                _ if depth == 0 => break,
                ">" => depth -= 1,
                "," | "." | "?" | "[" | "]" | "extends" | "super" => {}
                _ if is_a_word(index) => {}
                _ => return None,
            }
            index += 1;
        }
        while self.token(index).text == "[" && self.token(index + 1).text == "]" {
            index += 2;
        }
        Some(index)
    }

    /// Returns `true` before a type and a name, such as `List<Integer> numbers`.
    pub fn is_at_a_variable(&self) -> bool {
        let after = self.after_type(self.at);
        after.is_some_and(|index| self.token(index).kind == TokenKind::Name)
    }

    pub fn type_name(&mut self) -> Parsed<TypeName<'a>> {
        let start = self.next().start;
        let is_of_the_jdk = self.skip_package_of_the_jdk();
        let first = match PRIMITIVES.contains(&self.next().text) {
            true => self.take(),
            false => self.name()?,
        };
        let mut written = TypeName {
            is_of_the_jdk,
            ..TypeName::of(first)
        };
        while self.is_at(".") && self.token(self.at + 1).kind == TokenKind::Name {
            self.take();
            written.path.push(self.take());
        }
        if self.skip("<") {
            written.arguments = Some(self.deeper(|it| it.list(">", Self::type_argument))?);
        }
        self.add_dimensions(&mut written)?;
        written.span = self.span_from(start);
        Ok(written)
    }

    /// Moves past a package such as `java.util.`, and returns `true` if there was such a package.
    pub fn skip_package_of_the_jdk(&mut self) -> bool {
        let is_there = ["java", "javax"].contains(&self.next().text) && self.ahead(1) == ".";
        while is_there && self.next().text.starts_with(char::is_lowercase) && self.ahead(1) == "." {
            self.at += 2;
        }
        is_there
    }

    /// Parses any pairs of `[]`.
    pub fn add_dimensions(&mut self, written: &mut TypeName) -> Parsed<()> {
        while self.is_at("[") && self.ahead(1) == "]" {
            self.at += 2;
            written.dimensions += 1;
        }
        if written.dimensions > MOST_DIMENSIONS {
            let problem = format!("an array's limit is {MOST_DIMENSIONS} dimensions");
            return Err(SourceError::new(&written.span, problem, "use fewer"));
        }
        Ok(())
    }

    pub fn type_argument(&mut self) -> Parsed<TypeName<'a>> {
        if !self.is_at("?") {
            return self.type_name();
        }
        let object = Name {
            text: "Object",
            ..self.take()
        };
        let mut bound = TypeName::of(object);
        let is_super = self.skip("super");
        if is_super || self.skip("extends") {
            bound = self.type_name()?;
        }
        bound.wildcard = Some(if is_super {
            Wildcard::Super
        } else {
            Wildcard::Extends
        });
        Ok(bound)
    }

    /// Parses `<T, U extends Thread>`, if that comes next.
    pub fn type_parameters(&mut self) -> Parsed<Vec<TypeParameter<'a>>> {
        if !self.skip("<") {
            return Ok(Vec::new());
        }
        self.list(">", |parser| {
            let name = parser.name()?;
            let bound = parser
                .skip("extends")
                .then(|| parser.type_name())
                .transpose()?;
            while parser.skip("&") {
                parser.type_name()?;
            }
            Ok(TypeParameter { name, bound })
        })
    }

    /// Parses one or more types, with `separator` between them.
    pub fn type_names(&mut self, separator: &str) -> Parsed<Vec<TypeName<'a>>> {
        let mut types = vec![self.type_name()?];
        while self.skip(separator) {
            types.push(self.type_name()?);
        }
        Ok(types)
    }
}
