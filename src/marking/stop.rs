//! The errors that end the work on a submission. Each is either the student's fault or ours.

use std::io;

use super::excerpt::Excerpt;
use super::sandbox::copying::CopyError;

/// The reason why a submission could not be built or run. The fault is the student's.
pub(super) struct Unbuilt {
    pub why: String,
    pub errors: Excerpt,
    pub has_timed_out: bool,
    /// The programs to choose from, if the submission holds more than one.
    pub choices: Vec<Choice>,
}

/// The values of `--build` and `--run` that choose one of a submission's programs.
pub(crate) struct Choice {
    /// A name such as `hw1/life.c`.
    pub name: String,
    pub build: Option<String>,
    /// The command, without arguments. With `None`, we run the program that the build makes.
    pub run: Option<String>,
    /// True if `name` is a source file, and all the sources that it needs lie in its own folder.
    pub is_in_one_folder: bool,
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
            choices: Vec::new(),
        })
    }

    /// Several programs are an error, since a guess could run the wrong program.
    pub fn must_choose(choices: Vec<Choice>) -> Stop {
        const MOST_NAMES: usize = 5;
        let names = Vec::from_iter(choices.iter().take(MOST_NAMES).map(|it| it.name.as_str()));
        Stop::Unbuilt(Unbuilt {
            why: format!(
                "more than one program fits: {}; choose with --run, and --build if it needs one",
                names.join(" and ")
            ),
            errors: Excerpt::default(),
            has_timed_out: false,
            choices,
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
