//! The parser's place in the tokens, and its errors in a student's words.

use super::tokens::{self, Token, TokenKind};
use super::tree::{Expression, ExpressionKind, Name};
use crate::labs::language::error::{SourceError, SourceSpan};
use crate::labs::language::limits;

pub(super) type Parsed<T> = Result<T, SourceError>;

pub(super) struct Parser<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
    /// The index of the next token.
    pub at: usize,
    /// How deep in the tree the next token lies.
    pub depth: usize,
    /// The greatest `depth` in the part of the tree that is being parsed.
    pub deepest: usize,
    pub refusals: Vec<SourceError>,
    pub refused_names: Vec<&'a str>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, part: SourceSpan) -> Parsed<Parser<'a>> {
        Ok(Parser {
            text,
            tokens: tokens::split(text, part)?,
            at: 0,
            depth: 0,
            deepest: 0,
            refusals: Vec::new(),
            refused_names: Vec::new(),
        })
    }

    pub fn token(&self, index: usize) -> Token<'a> {
        self.tokens[index.min(self.tokens.len() - 1)]
    }

    pub fn next(&self) -> Token<'a> {
        self.token(self.at)
    }

    /// Returns the text of the token that comes `count` places after the next token.
    pub fn ahead(&self, count: usize) -> &'a str {
        self.token(self.at + count).text
    }

    pub fn is_at(&self, text: &str) -> bool {
        self.next().text == text
    }

    pub fn is_at_a_name(&self) -> bool {
        self.next().kind == TokenKind::Name
    }

    /// Moves past the next token, and returns that token as a name.
    pub fn take(&mut self) -> Name<'a> {
        let token = self.next();
        self.at += usize::from(token.kind != TokenKind::End);
        Name {
            text: token.text,
            span: token.span(),
        }
    }

    /// Moves past the next token and returns `true`, if that token is `text`.
    pub fn skip(&mut self, text: &str) -> bool {
        let is_there = self.is_at(text);
        self.at += usize::from(is_there);
        is_there
    }

    pub fn expect(&mut self, symbol: &str) -> Parsed<()> {
        if self.skip(symbol) {
            return Ok(());
        }
        let gap = self.end_of_last()..self.end_of_last();
        if symbol == "}" && self.next().kind == TokenKind::End {
            let advice = "close every `{`; the indents may show which is open";
            return Err(SourceError::new(&gap, "a `}` is missing", advice));
        }
        let problem = format!("expected `{symbol}` before {}", self.found());
        Err(SourceError::new(
            &gap,
            problem,
            format!("write `{symbol}` here"),
        ))
    }

    pub fn name(&mut self) -> Parsed<Name<'a>> {
        if self.is_at_a_name() {
            return Ok(self.take());
        }
        let advice = "a declaration is a type and then a name, as in `int count`, and a statement \
                      belongs inside a method";
        Err(self.expected("a name", advice))
    }

    pub fn expected(&self, what: &str, advice: &str) -> SourceError {
        let problem = format!("expected {what}, and found {}", self.found());
        SourceError::new(&self.next().span(), problem, advice)
    }

    fn found(&self) -> String {
        match self.next().kind {
            TokenKind::End => "the end of the file".to_owned(),
            _ => format!("`{}`", self.next().text),
        }
    }

    pub fn end_of_last(&self) -> usize {
        self.token(self.at.saturating_sub(1)).span().end
    }

    pub fn span_from(&self, start: usize) -> SourceSpan {
        start..self.end_of_last().max(start)
    }

    pub fn expression_from(&self, start: usize, kind: ExpressionKind<'a>) -> Expression<'a> {
        Expression {
            kind: Box::new(kind),
            span: self.span_from(start),
        }
    }

    /// Notes Java that labs do not take. Parsing goes on, so that every refusal is reported at once.
    pub fn refuse(&mut self, span: &SourceSpan, what: &str, advice: &str) {
        self.refusals
            .push(SourceError::not_taken(span, what, advice));
    }

    /// Parses items with commas between them, and then the symbol `end`.
    pub fn list<T>(
        &mut self,
        end: &str,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.is_at(end) || (end != "}" && self.token(self.at - 1).text == ",") {
            items.push(item(self)?);
            if !self.skip(",") {
                break;
            }
        }
        self.expect(end)?;
        Ok(items)
    }

    /// Returns the index of the token after the bracket that closes the bracket at index `open`.
    pub fn after_brackets(&self, open: usize) -> usize {
        let mut depth = 0;
        for (index, token) in self.tokens.iter().enumerate().skip(open) {
            match token.text {
                "(" | "{" | "[" => depth += 1,
                ")" | "}" | "]" if depth <= 1 => return index + 1,
                ")" | "}" | "]" => depth -= 1,
                _ => {}
            }
        }
        self.tokens.len() - 1
    }

    /// Parses a part of the tree that lies one level deeper. The limit on depth keeps the parser and the
    /// compiler, which both recurse, within an ordinary stack.
    pub fn deeper<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.depth += 1;
        let outside = std::mem::replace(&mut self.deepest, self.depth);
        self.check_depth()?;
        let parsed = parse(self);
        self.deepest = self.deepest.max(outside);
        self.depth -= 1;
        parsed
    }

    /// Notes that the tree parsed so far moves down a level, as `a + b` does in `a + b + c`.
    pub fn wrap_what_was_parsed(&mut self) -> Parsed<()> {
        self.deepest += 1;
        self.check_depth()
    }

    fn check_depth(&self) -> Parsed<()> {
        if self.deepest > limits::NESTING {
            let problem = format!(
                "the code passes the limit of {} levels of nesting",
                limits::NESTING
            );
            let advice = "move a part of it into a variable or a method";
            return Err(SourceError::new(&self.next().span(), problem, advice));
        }
        Ok(())
    }
}
