//! Gradescope's `results.json`, for one submission: a point for each group, and a point for each
//! requirement.

use serde_json::{Value, json};

use crate::life::Named;
use crate::marking::grading::case::Group;
use crate::marking::grading::grade::{Grade, Score};
use crate::marking::grading::requirement::Standing;
use crate::marking::grading::run::TestRun;
use crate::marking::grading::{Course, Requirement, Suite};
use crate::marking::report::GradeVerdict;

const CUT_SHORT: &str = "Grading did not finish, so a group that it did not reach has no point. \
    Most likely the grader ran out of time.";

pub(crate) struct Gradescope<'a> {
    pub course: &'a Course,
    pub suite: &'a Suite,
}

impl Gradescope<'_> {
    /// Returns the final results. `page` is the text that Gradescope shows above the tests.
    pub fn results(&self, grade: &Grade, page: &str) -> String {
        self.document(&grade.runs, page, Some(grade))
    }

    /// Returns results to save now, in case the grader is killed before it is done.
    pub(in crate::marking::grading) fn results_so_far(&self, runs: &[TestRun]) -> String {
        self.document(runs, CUT_SHORT, None)
    }

    /// Returns results with no runs, to save before the first run or after a `problem` of the grader.
    pub fn no_results(&self, problem: Option<&str>) -> String {
        self.document(&[], problem.unwrap_or(CUT_SHORT), None)
    }

    /// Returns the JSON text. `grade` is `None` until the grading is over.
    fn document(&self, runs: &[TestRun], output: &str, grade: Option<&Grade>) -> String {
        let is_flaky = grade.is_some_and(|it| it.verdict() == GradeVerdict::Flaky);
        let is_used = |group: &Group| self.suite.cases.iter().any(|case| case.group == *group);
        let groups = Group::ALL.iter().copied().filter(is_used);
        let mut tests: Vec<Value> = groups
            .map(|group| self.test(runs, group, is_flaky))
            .collect();
        tests.extend(self.course.required.iter().map(|&it| test_of(it, grade)));
        let results = json!({ "output": output, "output_format": "text", "tests": tests });
        format!("{results:#}\n")
    }

    fn test(&self, runs: &[TestRun], group: Group, is_flaky: bool) -> Value {
        let score = Score::of_group(runs, group);
        let mut output = format!("{}: {score}", group.description());
        let mut own = runs.iter().filter(|run| run.case.group == group);
        if let Some(run) = own.find(|run| !run.passed()) {
            let evidence = run.evidence("The first that failed", &self.course.world);
            output += &format!("\n\n{evidence}");
        }
        let mut cases = self.suite.cases.iter().filter(|case| case.group == group);
        let objection = if cases.any(|case| !runs.iter().any(|run| run.is_of(case))) {
            Some(", but its other cases were not run")
        } else {
            let raced_elsewhere = group == Group::Races && is_flaky;
            raced_elsewhere.then_some(", but a case of another group gave different boards")
        };
        output.extend(objection.filter(|_| score.is_perfect()));
        one_test(
            group.name(),
            score.is_perfect() && objection.is_none(),
            &output,
        )
    }
}

fn test_of(requirement: Requirement, grade: Option<&Grade>) -> Value {
    let name = requirement.name();
    let Some(grade) = grade.filter(|grade| grade.runs.iter().any(|run| run.board.is_ok())) else {
        return one_test(name, false, "No run has given a board.");
    };
    let standing = grade.findings.standing(requirement);
    let is_flaky = grade.verdict() == GradeVerdict::Flaky;
    if requirement == Requirement::RaceFree && is_flaky && standing != Standing::Failed {
        return one_test(name, false, "The same input gave different boards.");
    }
    one_test(
        name,
        standing == Standing::Met,
        &grade.findings.verdict_on(requirement, grade.race_advice),
    )
}

fn one_test(name: &str, is_passed: bool, output: &str) -> Value {
    json!({
        "name": name,
        "score": u8::from(is_passed),
        "max_score": 1,
        "output": output,
        "output_format": "text",
    })
}
