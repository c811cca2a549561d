//! The errors that end the work on a submission. Each is either the student's fault or ours.

use std::io;

use super::excerpt::Excerpt;
use super::sandbox::copying::CopyError;

/// Why a submission could not be run.
pub(super) struct Unbuilt {
    pub why: String,
    pub errors: Excerpt,
    pub has_timed_out: bool,
}

/// Why there is no verdict at all.
pub(crate) enum NotGraded {
    Interrupted,
    /// A failure of ours, such as a full disk. The text names the cause and the next step.
    OurFailure(String),
}

/// What ends a grading before its runs are judged.
pub(super) enum Stop {
    Unbuilt(Unbuilt),
    NotGraded(NotGraded),
}

impl Stop {
    pub fn is_an_interruption(&self) -> bool {
        matches!(self, Stop::NotGraded(NotGraded::Interrupted))
    }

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

/// An error of the system is never the student's, unless the code that meets it says so.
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
