//! A mistake in a program's text, and the ways to show that mistake.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::words::as_text;

/// The Jaro similarity above which a name is treated as a typo for another name.
const LEAST_LIKENESS: f64 = 0.85;

const MOST_ERRORS: usize = 50;

const USE_RACES: &str = "Labs take a part of Java, so that every schedule can be searched. `threadlife races FILE`\n\
    takes any Java. It runs the program on a real JVM, and names the races that it sees.";

/// A part of the text, in bytes.
pub(super) type SourceSpan = Range<usize>;

#[derive(Clone, Debug)]
pub(crate) struct SourceError {
    /// The place of the mistake, or `0..0` if the mistake has no single place.
    pub span: SourceSpan,
    pub problem: String,
    /// Tells the student how to correct the mistake.
    pub advice: String,
    /// `true` if the code may be right Java, which labs do not take.
    pub is_not_taken: bool,
}

/// All the mistakes that were found in one file, in the order of their places. There is at least one.
#[derive(Debug)]
pub(crate) struct SourceErrors(pub Vec<SourceError>);

impl From<SourceError> for SourceErrors {
    fn from(error: SourceError) -> SourceErrors {
        SourceErrors(vec![error])
    }
}

impl SourceErrors {
    /// Returns the errors in the form `line 3, column 7: ...`.
    pub fn on_one_line(&self, text: &str) -> String {
        let errors = self.0.iter().take(MOST_ERRORS);
        Vec::from_iter(errors.map(|error| error.on_one_line(text))).join(". Also, ")
    }

    pub fn has_a_place(&self) -> bool {
        self.0.iter().any(|error| error.span != (0..0))
    }

    /// Returns each error with its line of code, and a mark under the mistake.
    pub fn with_source(&self, file_name: &str, text: &str) -> String {
        let errors = self.0.iter().take(MOST_ERRORS);
        let mut parts = Vec::from_iter(errors.map(|error| error.with_source(file_name, text)));
        if let Some(more @ 1..) = self.0.len().checked_sub(MOST_ERRORS) {
            parts.push(format!("There are {more} more."));
        }
        if self.0.iter().any(|error| error.is_not_taken) {
            parts.push(USE_RACES.to_owned());
        }
        parts.join("\n\n")
    }
}

impl SourceError {
    pub fn new(
        span: &SourceSpan,
        problem: impl Into<String>,
        advice: impl Into<String>,
    ) -> SourceError {
        SourceError {
            span: span.clone(),
            problem: problem.into(),
            advice: advice.into(),
            is_not_taken: false,
        }
    }

    /// Returns the error for Java that labs do not take. `what` names that Java, such as "a record".
    pub(super) fn not_taken(
        span: &SourceSpan,
        what: &str,
        advice: impl Into<String>,
    ) -> SourceError {
        let problem = format!("{what} is Java, but not in the part of it that labs use");
        SourceError {
            is_not_taken: true,
            ..SourceError::new(span, problem, advice)
        }
    }

    /// Returns the error in the form `line 3, column 7: ...`.
    fn on_one_line(&self, text: &str) -> String {
        let whole = as_text(&format!("{}; {}", self.problem, self.advice));
        if self.span == (0..0) {
            return whole;
        }
        let before = &text[..self.span.start];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&it| it != '\n').count() + 1;
        format!("line {line}, column {column}: {whole}")
    }

    /// Returns the error with its line of code, and a mark under the mistake.
    fn with_source(&self, file_name: &str, text: &str) -> String {
        if self.span == (0..0) {
            return format!("{file_name}: {}", self.on_one_line(text));
        }
        let first_line = text[self.span.clone()].lines().next().unwrap_or_default();
        let marked = self.span.start..self.span.start + first_line.len();
        // Replace each control character with the same number of bytes, so that the span still fits.
        let steers = |it: char| it.is_control() && !matches!(it, '\n' | '\t');
        let safe = text.chars().map(|it| match steers(it) {
            true => "?".repeat(it.len_utf8()),
            false => it.to_string(),
        });
        let snippet = Snippet::source(safe.collect::<String>())
            .path(file_name)
            .annotation(AnnotationKind::Primary.span(marked));
        let group = Level::ERROR
            .no_name()
            .primary_title(as_text(&self.problem))
            .element(snippet)
            .element(Level::HELP.message(as_text(&self.advice)));
        Renderer::plain().term_width(100).render(&[group])
    }
}

/// Returns the name in `known` that `written` is most likely a typo for.
pub(crate) fn suggestion<'a>(
    written: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let likeness = |name: &str| strsim::jaro(&written.to_lowercase(), &name.to_lowercase());
    let close = known
        .into_iter()
        .filter(|name| likeness(name) > LEAST_LIKENESS);
    close.max_by(|one, other| likeness(one).total_cmp(&likeness(other)))
}
