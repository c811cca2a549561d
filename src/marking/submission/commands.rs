//! The commands that the user gave for building and running every submission.

/// A command that is `None` is worked out from each submission's files.
pub(crate) struct Commands {
    pub build: Option<String>,
    pub run: Option<String>,
    /// The arguments for a program that the grader finds itself.
    pub arguments: String,
}
