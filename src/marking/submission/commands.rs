//! The commands that the user gave for building and running every submission.

/// What is `None` is worked out for each submission.
pub(crate) struct Commands {
    pub build: Option<String>,
    pub run: Option<String>,
    /// The arguments for a program that the grader finds itself.
    pub arguments: String,
}
