//! The grammar of names, calls, `new`, and whatever follows a dot.

use super::parser::{Parsed, Parser};
use super::tokens::TokenKind;
use super::tree::{Call, Expression, ExpressionKind, New};
use crate::labs::language::value::Value;

impl<'a> Parser<'a> {
    pub fn primary_with_suffixes(&mut self) -> Parsed<Expression<'a>> {
        let start = self.next().start;
        let mut kind = self.primary()?;
        loop {
            let expression = self.expression_from(start, kind);
            if ![".", "[", "::", "++", "--"].contains(&self.next().text) {
                return Ok(expression);
            }
            self.wrap_what_was_parsed()?;
            kind = self.suffix(expression)?;
        }
    }

    fn primary(&mut self) -> Parsed<ExpressionKind<'a>> {
        let token = self.next();
        let after_type = self.after_type(self.at).map(|index| self.token(index).text);
        let word = match (token.kind, token.text) {
            (TokenKind::Number, _) => return self.number(false),
            (TokenKind::Character | TokenKind::Text, _) => return self.quoted(),
            (_, "(") => {
                return self
                    .deeper(Self::in_brackets)
                    .map(ExpressionKind::InBrackets);
            }
            (_, "new") => return self.creation(None),
            (_, "switch") => {
                self.take();
                return self.switch().map(ExpressionKind::Switch);
            }
            (TokenKind::Name, _) | (_, "this" | "super") if self.ahead(1) == "(" => {
                return self.call(None);
            }
            (TokenKind::Name, _)
                if self.ahead(1) == "." && ["class", "this"].contains(&self.ahead(2)) =>
            {
                let class = self.type_name()?;
                self.take();
                return Ok(match self.take().text {
                    "class" => ExpressionKind::ClassLiteral(class),
                    _ => ExpressionKind::OuterThis(class),
                });
            }
            (TokenKind::Name, "java" | "javax") if self.ahead(1) == "." => {
                self.skip_package_of_the_jdk();
                return self.name().map(ExpressionKind::JdkClass);
            }
            // The type arguments in `ArrayList<E>::new` can be inferred.
            (TokenKind::Name, _) if self.ahead(1) == "<" && after_type == Some("::") => {
                return Ok(ExpressionKind::Name(self.type_name()?.path.remove(0)));
            }
            (TokenKind::Name, _) => return Ok(ExpressionKind::Name(self.take())),
            (_, "true" | "false") => ExpressionKind::Literal(Value::Boolean(token.text == "true")),
            (_, "null") => ExpressionKind::Literal(Value::Null),
            (_, "this") => ExpressionKind::This,
            (_, "super") => ExpressionKind::Super,
            _ => return Err(self.expected("a value", "write a number, a variable or a call here")),
        };
        self.take();
        Ok(word)
    }

    fn suffix(&mut self, object: Expression<'a>) -> Parsed<ExpressionKind<'a>> {
        Ok(match self.take().text {
            "[" => {
                let index = self.expression()?;
                self.expect("]")?;
                ExpressionKind::Element {
                    array: object,
                    index,
                }
            }
            "::" => {
                let name = if self.is_at("new") {
                    self.take()
                } else {
                    self.name()?
                };
                ExpressionKind::MethodReference { object, name }
            }
            "." if self.is_at("new") => self.creation(Some(object))?,
            "." if self.is_at("<") => {
                self.refuse(
                    &self.next().span(),
                    "`<...>` before a method's name",
                    "put the result in a variable of the type that you want",
                );
                self.take();
                self.list(">", Self::type_argument)?;
                self.call(None)?;
                ExpressionKind::Refused
            }
            "." if self.is_at_a_name() && self.ahead(1) == "(" => self.call(Some(object))?,
            "." => ExpressionKind::Member {
                object,
                name: self.name()?,
            },
            symbol => ExpressionKind::Increment {
                target: object,
                by: if symbol == "++" { 1 } else { -1 },
                gives_old_value: true,
            },
        })
    }

    fn call(&mut self, object: Option<Expression<'a>>) -> Parsed<ExpressionKind<'a>> {
        let (name, arguments) = (self.take(), self.arguments()?);
        Ok(ExpressionKind::Call(Call {
            object,
            name,
            arguments,
        }))
    }

    pub fn arguments(&mut self) -> Parsed<Vec<Expression<'a>>> {
        self.expect("(")?;
        self.deeper(|it| it.list(")", Self::expression))
    }

    fn creation(&mut self, outer: Option<Expression<'a>>) -> Parsed<ExpressionKind<'a>> {
        self.expect("new")?;
        let mut class = self.type_name()?;
        if class.dimensions > 0 {
            self.expect("{")?;
            let elements = self.deeper(|it| it.list("}", Self::initial_value))?;
            let array_type = Some(class);
            return Ok(ExpressionKind::ArrayOf {
                array_type,
                elements,
            });
        }
        let mut lengths = Vec::new();
        while self.is_at("[") && self.ahead(1) != "]" {
            self.take();
            lengths.push(self.expression()?);
            self.expect("]")?;
        }
        if !lengths.is_empty() {
            class.dimensions = lengths.len();
            self.add_dimensions(&mut class)?;
            return Ok(ExpressionKind::NewArray {
                array_type: class,
                lengths,
            });
        }
        let arguments = self.arguments()?;
        let mut body = None;
        if self.skip("{") {
            body = Some(self.deeper(|it| it.members(""))?);
            self.expect("}")?;
        }
        Ok(ExpressionKind::New(New {
            outer,
            class,
            arguments,
            body,
        }))
    }
}
