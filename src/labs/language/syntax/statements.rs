//! The grammar of statements.

use super::parser::{Parsed, Parser};
use super::tokens::TokenKind;
use super::tree::{Case, Catch, CodeBlock, Expression, Statement, StatementKind, Switch, Try};

impl<'a> Parser<'a> {
    pub fn block(&mut self) -> Parsed<CodeBlock<'a>> {
        let start = self.next().start;
        self.expect("{")?;
        let statements = self.statements_until(&["}"])?;
        self.expect("}")?;
        let span = self.span_from(start);
        Ok(CodeBlock { statements, span })
    }

    fn statements_until(&mut self, ends: &[&str]) -> Parsed<Vec<Statement<'a>>> {
        let mut statements = Vec::new();
        while !ends.contains(&self.next().text) && self.next().kind != TokenKind::End {
            statements.push(self.statement()?);
        }
        Ok(statements)
    }

    fn statement(&mut self) -> Parsed<Statement<'a>> {
        self.placed(|parser| parser.deeper(Self::statement_kind))
    }

    fn placed(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Parsed<StatementKind<'a>>,
    ) -> Parsed<Statement<'a>> {
        let start = self.next().start;
        let kind = Box::new(parse(self)?);
        let span = self.span_from(start);
        Ok(Statement { kind, span })
    }

    fn statement_kind(&mut self) -> Parsed<StatementKind<'a>> {
        let after_keyword: fn(&mut Self) -> Parsed<StatementKind<'a>> = match self.next().text {
            "{" => return self.block().map(StatementKind::Block),
            "else" | "catch" | "finally" | "case" | "default" | ")" | "]" => {
                return Err(
                    self.expected("a statement", "check the braces and semicolons before it")
                );
            }
            ";" => |_| Ok(StatementKind::Empty),
            "if" => Self::if_statement,
            "while" => Self::while_loop,
            "do" => Self::do_loop,
            "for" => Self::for_loop,
            "switch" => |it| it.switch().map(StatementKind::Switch),
            "try" => Self::try_statement,
            "synchronized" => Self::synchronized,
            _ if self.is_at_a_name() && self.ahead(1) == ":" => return self.labelled(),
            _ => return self.simple_statement(),
        };
        self.take();
        after_keyword(self)
    }

    fn labelled(&mut self) -> Parsed<StatementKind<'a>> {
        let label = self.take();
        self.take();
        Ok(StatementKind::Labelled(label, self.statement()?))
    }

    /// Parses a statement that ends with a semicolon.
    fn simple_statement(&mut self) -> Parsed<StatementKind<'a>> {
        let kind = if self.skip("break") {
            StatementKind::Break(self.is_at_a_name().then(|| self.take()))
        } else if self.skip("continue") {
            StatementKind::Continue(self.is_at_a_name().then(|| self.take()))
        } else if self.skip("return") {
            StatementKind::Return((!self.is_at(";")).then(|| self.expression()).transpose()?)
        } else if self.skip("throw") {
            StatementKind::Throw(self.expression()?)
        } else if self.skip("assert") {
            let condition = self.expression()?;
            let message = self.skip(":").then(|| self.expression()).transpose()?;
            StatementKind::Assert { condition, message }
        } else if self.is_at("yield") && !["(", "=", "."].contains(&self.ahead(1)) {
            let word = self.take();
            self.refuse(
                &word.span,
                "`yield` in a switch",
                "use a `switch` statement that sets a variable",
            );
            self.expression()?;
            StatementKind::Refused
        } else {
            self.declaration_or_expression()?
        };
        if !matches!(kind, StatementKind::Refused) || self.is_at(";") {
            self.expect(";")?;
        }
        Ok(kind)
    }

    fn declaration_or_expression(&mut self) -> Parsed<StatementKind<'a>> {
        let modifiers = self.modifiers();
        if self.is_at_a_class() {
            let advice = "move it out of the method, and pass it any local variables that it uses";
            self.refuse(&self.next().span(), "a class inside a method", advice);
            self.class(modifiers, 0)?;
            Ok(StatementKind::Refused)
        } else if self.is_at_a_variable() || !modifiers.words.is_empty() {
            let type_name = self.type_name()?;
            if self.ahead(1) == "(" {
                return Err(self.expected(
                    "a statement",
                    "a method cannot stand inside another; is a `}` missing above?",
                ));
            }
            self.variables(&modifiers, &type_name)
                .map(StatementKind::Declaration)
        } else {
            self.expression().map(StatementKind::Expression)
        }
    }

    pub fn in_brackets(&mut self) -> Parsed<Expression<'a>> {
        self.expect("(")?;
        let expression = self.expression()?;
        self.expect(")")?;
        Ok(expression)
    }

    fn if_statement(&mut self) -> Parsed<StatementKind<'a>> {
        Ok(StatementKind::If {
            condition: self.in_brackets()?,
            then: self.statement()?,
            otherwise: self.skip("else").then(|| self.statement()).transpose()?,
        })
    }

    fn while_loop(&mut self) -> Parsed<StatementKind<'a>> {
        Ok(StatementKind::Loop {
            first: Vec::new(),
            condition: Some(self.in_brackets()?),
            updates: Vec::new(),
            body: self.statement()?,
        })
    }

    fn do_loop(&mut self) -> Parsed<StatementKind<'a>> {
        let body = self.statement()?;
        self.expect("while")?;
        let condition = self.in_brackets()?;
        self.expect(";")?;
        Ok(StatementKind::DoWhile { body, condition })
    }

    fn for_loop(&mut self) -> Parsed<StatementKind<'a>> {
        self.expect("(")?;
        let after_type = self.after_type(self.at + usize::from(self.is_at("final")));
        if after_type.is_some_and(|name| self.token(name + 1).text == ":") {
            let variable = self.parameter(&mut false)?;
            self.expect(":")?;
            let items = self.expression()?;
            self.expect(")")?;
            let body = self.statement()?;
            return Ok(StatementKind::ForEach {
                variable,
                items,
                body,
            });
        }
        let first = self.list(";", |it| it.placed(Self::declaration_or_expression))?;
        let condition = (!self.is_at(";")).then(|| self.expression()).transpose()?;
        self.expect(";")?;
        let update = |parser: &mut Self| parser.expression().map(StatementKind::Expression);
        Ok(StatementKind::Loop {
            first,
            condition,
            updates: self.list(")", |it| it.placed(update))?,
            body: self.statement()?,
        })
    }

    /// Parses the rest of a `switch`, after that word.
    pub fn switch(&mut self) -> Parsed<Switch<'a>> {
        let value = self.in_brackets()?;
        self.expect("{")?;
        let mut cases = Vec::new();
        while self.is_at("case") || self.is_at("default") {
            let mut labels = Vec::new();
            let has_labels = self.take().text == "case";
            while has_labels && (labels.is_empty() || self.skip(",")) {
                labels.push(self.deeper(Self::conditional)?);
            }
            let has_arrow = self.skip("->");
            let statements = if has_arrow {
                vec![self.statement()?]
            } else {
                self.expect(":")?;
                self.statements_until(&["case", "default", "}"])?
            };
            cases.push(Case {
                labels,
                has_arrow,
                statements,
            });
        }
        self.expect("}")?;
        Ok(Switch { value, cases })
    }

    fn try_statement(&mut self) -> Parsed<StatementKind<'a>> {
        let has_resources = self.is_at("(");
        if has_resources {
            let advice = "close the resource yourself, in a `finally`";
            self.refuse(
                &self.token(self.at - 1).span(),
                "`try` with a resource",
                advice,
            );
            self.at = self.after_brackets(self.at);
        }
        let body = self.block()?;
        let mut catches = Vec::new();
        while self.skip("catch") {
            self.expect("(")?;
            self.modifiers();
            let (classes, name) = (self.type_names("|")?, self.name()?);
            self.expect(")")?;
            let body = self.block()?;
            catches.push(Catch {
                classes,
                name,
                body,
            });
        }
        let finally = self.skip("finally").then(|| self.block()).transpose()?;
        if has_resources {
            return Ok(StatementKind::Refused);
        } else if catches.is_empty() && finally.is_none() {
            return Err(self.expected("`catch` or `finally`", "a `try` needs one of them"));
        }
        Ok(StatementKind::Try(Try {
            body,
            catches,
            finally,
        }))
    }

    fn synchronized(&mut self) -> Parsed<StatementKind<'a>> {
        Ok(StatementKind::Synchronized {
            monitor: self.in_brackets()?,
            body: self.block()?,
        })
    }
}
