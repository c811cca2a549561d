//! The errors that end the work on a submission. Each is either the student's fault or ours.

use std::io;

use super::excerpt::Excerpt;
use super::sandbox::copying::CopyError;

/// The reason why a submission could not be built or run. The fault is the student's.
pub(super) struct Unbuilt {
    pub why: String,
    pub errors: Excerpt,
    pub has_timed_out: bool,
}

/// The reason why a submission gets no verdict at all.
pub(crate) enum NotGraded {
    Interrupted,
    /// A failure of ours, such as a full disk. The text names the cause and the next step.
    OurFailure(String),
}

/// An error that ends the work on a submission before its runs are judged.
pub(super) enum Stop {
    Unbuilt(Unbuilt),
    NotGraded(NotGraded),
}

impl Stop {
    pub fn unbuilt(why: impl Into<String>) -> Stop {
        Stop::Unbuilt(Unbuilt {
            why: why.into(),
            errors: Excerpt::default(),
            has_timed_out: false,
        })
    }

    /// `problem` names the cause and the next step.
    pub fn our_failure(problem: impl Into<String>) -> Stop {
        Stop::NotGraded(NotGraded::OurFailure(problem.into()))
    }
}

/// An I/O error counts as our failure. Code that knows the student to be at fault uses `Stop::unbuilt`.
impl From<io::Error> for Stop {
    fn from(cause: io::Error) -> Stop {
        Stop::NotGraded(match cause.kind() {
            io::ErrorKind::Interrupted => NotGraded::Interrupted,
            _ => NotGraded::OurFailure(format!(
                "{cause}; check that the temporary folder has room, and the limits on processes"
            )),
        })
    }
}

impl From<CopyError> for Stop {
    fn from(error: CopyError) -> Stop {
        match error {
            CopyError::Theirs(why) => Stop::unbuilt(why),
            CopyError::Ours(cause) => cause.into(),
        }
    }
}
