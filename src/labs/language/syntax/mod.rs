//! The parser, which turns a program's text into a tree. It descends recursively, with one method for
//! each rule of Java's grammar.

mod classes;
mod expressions;
mod literals;
mod parser;
mod primaries;
mod statements;
mod tokens;
pub(super) mod tree;
mod type_names;

use self::parser::Parser;
pub(super) use self::tokens::{Token, TokenKind};
use self::tree::{Expression, Member, StaticImport};
use super::error::{SourceError, SourceSpan};

/// A parsed file.
pub(super) struct SourceFile<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
    pub static_imports: Vec<StaticImport<'a>>,
    /// The `package` line, or an empty span.
    pub package: SourceSpan,
    /// The `import` lines, which follow the `package` line.
    pub imports: SourceSpan,
    /// The classes and, in a file that is the inside of a class, the fields and methods.
    pub members: Vec<Member<'a>>,
    /// Java that was parsed, but that labs do not take.
    pub refusals: Vec<SourceError>,
    /// The names that the refused parts declare. A use of such a name is no further error.
    pub refused_names: Vec<&'a str>,
    line_ends: Vec<usize>,
}

impl<'a> SourceFile<'a> {
    /// The error is the first mistake in the file's syntax.
    pub fn parse(text: &'a str) -> Result<SourceFile<'a>, SourceError> {
        let mut parser = Parser::new(text, 0..text.len())?;
        let package = parser.package()?;
        let mut static_imports = Vec::new();
        let imports = parser.imports(&mut static_imports)?;
        let members = parser.members_of_file()?;
        Ok(SourceFile {
            text,
            static_imports,
            package,
            imports,
            members,
            refusals: parser.refusals,
            refused_names: parser.refused_names,
            tokens: parser.tokens,
            line_ends: text.match_indices('\n').map(|(place, _)| place).collect(),
        })
    }

    /// Returns `true` if a field or a method stands outside every class.
    pub fn is_the_inside_of_a_class(&self) -> bool {
        self.members
            .iter()
            .any(|member| !matches!(member, Member::Class(_)))
    }

    pub fn line_at(&self, place: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < place)
    }

    pub fn tokens_in(&self, span: &SourceSpan) -> &[Token<'a>] {
        let index_of = |place| self.tokens.partition_point(|token| token.start < place);
        &self.tokens[index_of(span.start)..index_of(span.end)]
    }

    /// Returns `true` if one of the `words` appears in the code, outside comments and strings.
    pub fn mentions(&self, words: &[&str]) -> bool {
        self.tokens.iter().any(|token| words.contains(&token.text))
    }
}

/// Parses the expression that fills `part` of `text`.
pub(super) fn parse_expression(
    text: &str,
    part: SourceSpan,
) -> Result<Expression<'_>, SourceError> {
    let mut parser = Parser::new(text, part)?;
    let expression = parser.expression()?;
    if parser.next().kind != TokenKind::End {
        return Err(parser.expected("the end of the line", "write one expression"));
    }
    parser.refusals.pop().map_or(Ok(expression), Err)
}
