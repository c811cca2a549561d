//! Deciding whether a grade may have been spoilt by the submissions that were graded beside it.
//!
//! Such a submission is graded again, alone. Other failed submissions are not, since a rare race or
//! deadlock might not show a second time.

use super::grade::{Grade, Judgement};
use super::grader::{Grader, ProgressSink};
use super::run::TestRun;
use crate::marking::findings::Races;
use crate::marking::report::GradeVerdict;
use crate::marking::sandbox::supervisor::Hang;
use crate::marking::stop::NotGraded;
use crate::marking::submission::Submission;
use crate::marking::workspace::Machine;

/// One grading of a submission.
pub(crate) struct Attempt {
    pub outcome: Result<Grade, NotGraded>,
    pub may_depend_on_neighbours: bool,
}

impl Grader {
    pub fn attempt(
        &self,
        submission: &Submission,
        machine: &Machine,
        progress: &ProgressSink,
    ) -> Attempt {
        let grade = || self.grade(submission, machine, progress);
        let (outcome, was_crowded) = machine.crowding.during(grade);
        let may_depend_on_neighbours = match &outcome {
            Err(NotGraded::Interrupted) => false,
            Err(NotGraded::OurFailure(_)) => true,
            Ok(grade) if was_crowded && !is_flawless(grade) => true,
            Ok(grade) => lacked_something(grade, machine),
        };
        Attempt {
            outcome,
            may_depend_on_neighbours,
        }
    }
}

fn is_flawless(grade: &Grade) -> bool {
    grade.verdict() == GradeVerdict::Right
        && matches!(grade.findings.races, Races::NoneFound(_))
        && !grade.findings.is_serial()
}

/// Returns `true` if time, threads, memory or disk ran out.
fn lacked_something(grade: &Grade, machine: &Machine) -> bool {
    let in_a_run = |run: &TestRun| match run.hang() {
        None | Some(Hang::Flooding) => run.was_refused_something(),
        // Other submissions cannot have caused this hang. Sleeping threads need no core, and namespaces
        // keep the program's semaphores private.
        Some(Hang::Asleep) if machine.policy.confinement.has_namespaces() => {
            run.was_refused_something()
        }
        Some(_) => true,
    };
    let in_the_build = matches!(&grade.judgement, Judgement::Unbuilt(it) if it.has_timed_out);
    in_the_build || grade.is_over_budget || grade.runs.iter().any(in_a_run)
}
