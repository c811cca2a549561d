//! The error for a board file that cannot be read.

use std::fmt;

use super::Format;
use crate::life::Named;

/// The reason why a file could not be read as a board. The error prints as a sentence, with the line
/// and column if they are known, but without the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FormatError {
    place: Option<Place>,
    message: String,
    remedy: Option<Remedy>,
}

/// Lines and columns are counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub line: usize,
    pub column: usize,
}

/// A setting that would let the file be read. The library and the command line give this advice in
/// different words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Remedy {
    Format(Format),
    EitherFormat(Format, Format),
    Size,
    OrSize,
    LargerSize,
    Rule,
}

impl FormatError {
    pub(crate) fn new(message: impl fmt::Display) -> FormatError {
        FormatError {
            place: None,
            message: message.to_string(),
            remedy: None,
        }
    }

    pub(super) fn at(self, place: Place) -> FormatError {
        let place = Some(place);
        FormatError { place, ..self }
    }

    pub(crate) fn with(self, remedy: Remedy) -> FormatError {
        let remedy = Some(remedy);
        FormatError { remedy, ..self }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn has_place(&self) -> bool {
        self.place.is_some()
    }

    pub(crate) fn worded(&self, advise: fn(Remedy) -> String) -> String {
        let mut text = self.message.clone();
        if let Some(Place { line, column }) = self.place {
            text = format!("line {line}, column {column}: {text}");
        }
        if let Some(remedy) = self.remedy {
            text = format!("{text}; {}", advise(remedy));
        }
        text
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|remedy| match remedy {
            Remedy::Format(format) => format!("or read it in the {} format", format.name()),
            Remedy::EitherFormat(one, other) => {
                let [one, other] = [one, other].map(Format::name);
                format!("read it in the {one} or the {other} format")
            }
            Remedy::Size => "give the reader a size".to_owned(),
            Remedy::OrSize => "or give the reader a size".to_owned(),
            Remedy::LargerSize => "choose a larger size".to_owned(),
            Remedy::Rule => "the reader can be given one".to_owned(),
        }))
    }
}
