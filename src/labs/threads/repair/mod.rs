//! Judging a student's repair of a lab.
//!
//! `fault_search` looks for a failure or a data race on each of the `boards`. If no fault is found,
//! `parallel` tests whether the threads can still work at once.

mod boards;
mod chains;
mod fault_search;
mod judgement;
mod parallel;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use self::boards::{RepairBoard, boards_for};
use self::fault_search::{FaultSearch, where_it_ran};
use self::judgement::Parallelism;
pub(crate) use self::judgement::{RepairJudgement, RepairVerdict};
use self::parallel::{ParallelTest, Reference};
use super::file::{BadProgram, ProgramLab, lines_of};
use super::fix;
use super::run::{ProgramRun, RunEnding};
use crate::labs::language::{CompilerInput, Program, SpuriousWakes, ThreadStep, compile};
use crate::labs::names::read_schedule;
use crate::labs::schedule::SearchBudget;
use crate::labs::{Detail, Experiment, FailureKind, Report, paragraph};
use crate::life::Named;
use crate::words::{plural, with_commas};

const ADVICE_IF_TOO_BIG: &str = "So we cannot say whether it is right. Look for a count that grows for \
    ever, or for more threads or steps than the job needs. --max-states lets a search go further.";
const ADVICE_IF_SERIAL: &str = "So it is no faster than one thread. Give each thread its own part of the \
    work, keep that work out of the critical section, and start all the threads before you join any.";

/// The boards and tests that every repair of one lab is judged by.
pub(crate) struct RepairJudge<'a> {
    lab: &'a ProgramLab,
    boards: Vec<RepairBoard>,
    boards_left_out: usize,
    parallel_test: Option<ParallelTest>,
    /// The search budget for one repair.
    budget: SearchBudget,
    /// If `true`, the report of a failure lists every step.
    pub shows_every_step: bool,
}

impl RepairJudge<'_> {
    /// Prepares the boards and tests. The error says why repairs of this lab cannot be judged.
    pub fn new(lab: &ProgramLab, budget: SearchBudget) -> Result<RepairJudge<'_>, String> {
        let call = lab.settings.parallel.as_deref();
        if let Some(call) = call.filter(|_| lab.program.marked_call.is_none()) {
            return Err(format!(
                "its `parallel` setting names `{call}`, which it never calls; name a method that its threads call"
            ));
        }
        let (own, reference) = (lab.settings.board, reference_of(lab));
        let mut boards = boards_for(own, &lab.program);
        let planned = boards.len();
        boards.retain(|board| {
            let size = board.experiment.board.size();
            let is_near_its_own =
                size.width == own.size.width && size.height <= own.size.height + 1;
            is_near_its_own || is_made_for(&reference, &board.experiment)
        });
        let choose = |call| ParallelTest::choose(call, &reference, own, &boards, budget);
        Ok(RepairJudge {
            lab,
            parallel_test: call.map(choose),
            boards_left_out: planned - boards.len(),
            boards,
            budget,
            shows_every_step: false,
        })
    }

    /// Returns warnings that the author of a lab should read before using the verdicts.
    pub fn doubts(&self) -> Vec<String> {
        let mut doubts = Vec::new();
        if self.boards_left_out > 0 {
            let boards = plural(self.boards_left_out as u64, "board");
            doubts.push(format!(
                "the lab itself does not work at every size, so repairs are not tried on {boards}"
            ));
        }
        if !self.lab.is_built_in && self.lab.has_fix() {
            let fix = self.judge("", &self.lab.best_source());
            if fix.verdict != RepairVerdict::Mended {
                doubts.push(format!(
                    "the lab's own fix is `{}`: {}",
                    fix.verdict.name(),
                    fix.detail
                ));
            }
        }
        doubts
    }

    pub fn judge(&self, file_name: &str, written: &str) -> RepairJudgement {
        let program = match self.compile(written) {
            Ok(program) => Rc::new(program),
            Err(bad) => return invalid(file_name, &bad),
        };
        let mut search = FaultSearch::new(program.clone(), self.budget);
        let mut boards = self.boards.iter();
        let judgement = match boards.find_map(|it| Some((it, search.try_board(it)?))) {
            Some((board, run)) => self.failing(written, board, run),
            None => self.without_a_failure(&program, &search),
        };
        RepairJudgement {
            states: search.states,
            findings: search.findings,
            ..judgement
        }
    }

    fn compile(&self, written: &str) -> Result<Program, BadProgram> {
        let text = fix::version_in_place(&lines_of(written)?, false);
        let compiled = compile(&CompilerInput {
            text: &text,
            lab: Some(self.lab.program.text()),
            marked_call: self.parallel_test.as_ref().and_then(|it| it.call_to_mark()),
            goal: None,
        });
        compiled.map_err(|errors| BadProgram { errors, text })
    }

    fn failing(&self, written: &str, board: &RepairBoard, mut run: ProgramRun) -> RepairJudgement {
        run.shows_every_step = self.shows_every_step;
        let report = run.report(None);
        let mut experiment = Experiment {
            schedule: Some(run.schedule()),
            ..board.experiment.clone()
        };
        let mut options = board.options.clone();
        if run.steps.iter().any(ThreadStep::is_a_spurious_wake) {
            experiment.spurious_wakes = Some(SpuriousWakes::Any);
            options = format!("{options} --spurious any").trim_start().to_owned();
        }
        let detail = format!(
            "a schedule of {} {}{}",
            plural(report.steps_taken as u64, "step"),
            report.failure.map_or("fails", FailureKind::in_words),
            where_it_ran(&experiment, run.end.program())
        );
        let page = report.lay_out(experiment.board.size(), Detail::Whole);
        RepairJudgement {
            options_to_replay: replays(written, &experiment, &report).then_some(options),
            failure: Some(report),
            ..RepairJudgement::new(RepairVerdict::Fails, detail, page.trim_end().to_owned())
        }
    }

    fn without_a_failure(&self, program: &Rc<Program>, search: &FaultSearch) -> RepairJudgement {
        let too_big = |limit| {
            RepairJudgement::new(RepairVerdict::TooBig, limit, paragraph(ADVICE_IF_TOO_BIG))
        };
        if let Some(race) = search.findings.races.keys().next() {
            let lines = match race.lines {
                [one, other] if one == other => format!("two threads at line {one}"),
                [one, other] => format!("line {one} and line {other}"),
            };
            let detail = format!(
                "no schedule was seen to fail, but {lines} race on {}",
                race.variable
            );
            let evidence = search.findings.races_in_words().join("\n\n");
            return RepairJudgement::new(RepairVerdict::Racy, detail, evidence);
        }
        if let Some(limit) = &search.limit {
            return too_big(limit.clone());
        }
        let mut detail = what_was_tried(search);
        let judge = |test: &ParallelTest| test.judge(program, &self.boards, self.budget);
        match self.parallel_test.as_ref().map(judge) {
            Some(Parallelism::Unknown(limit)) => return too_big(limit),
            Some(Parallelism::Serial(why)) => {
                let detail = format!("no schedule fails, but {why}");
                return RepairJudgement::new(
                    RepairVerdict::Serial,
                    detail,
                    paragraph(ADVICE_IF_SERIAL),
                );
            }
            Some(Parallelism::Parallel(how)) => detail += &format!(", and {how}"),
            None => {}
        }
        if let Some(line) = search.findings.long_limit {
            detail +=
                &format!(". This assumes that the time limit at line {line} does not run out");
        }
        RepairJudgement::new(RepairVerdict::Mended, detail, String::new())
    }
}

/// Returns the lab's fix, if the lab has a fix that compiles. Otherwise returns the broken lab.
fn reference_of(lab: &ProgramLab) -> Reference {
    let fix = lab
        .has_fix()
        .then(|| ProgramLab::from_file("", &lab.best_source(), false).ok());
    let fix = fix.flatten().map(|fix| fix.program);
    Reference {
        is_a_fix: fix.is_some(),
        program: fix.unwrap_or(lab.program.clone()),
    }
}

/// Returns `true` if the reference program works on this board. A lecturer's lab may work only at some
/// sizes, and a repair is not blamed for that.
fn is_made_for(reference: &Reference, experiment: &Experiment) -> bool {
    let run = ProgramRun::by_lot(
        experiment.machine(&reference.program, SpuriousWakes::NONE),
        0,
    );
    match run.failure() {
        None => run.ending != RunEnding::LimitMet,
        Some(kind) => !reference.is_a_fix && kind != FailureKind::Error,
    }
}

fn invalid(file_name: &str, BadProgram { errors, text }: &BadProgram) -> RepairJudgement {
    let mut judgement = RepairJudgement::invalid(errors.on_one_line(text));
    if errors.has_a_place() {
        judgement.evidence = errors.with_source(file_name, text);
    }
    judgement
}

fn what_was_tried(search: &FaultSearch) -> String {
    let states = with_commas(search.states as u64);
    let mut words = format!("no schedule fails and no lines race, in {states} states");
    if search.searched + search.sampled > 1 {
        words += &format!(" on {}", plural(search.searched as u64, "board"));
    }
    if search.sampled > 0 {
        words += &format!(" and in seeded runs on {} more", search.sampled);
    }
    words
}

/// Returns `true` if the student's own file shows the same failure. The failure may differ if the
/// student has changed the file's settings or its `check`.
fn replays(written: &str, experiment: &Experiment, report: &Report) -> bool {
    let Ok(copy) = ProgramLab::from_file("", written, false) else {
        return false;
    };
    let can_follow =
        read_schedule(&copy.machine(experiment), &report.schedule).ok() == experiment.schedule;
    let experiment = Experiment {
        // The student's file runs the same threads, so there is no need to search again.
        is_endless: report.failure == Some(FailureKind::Endless),
        ..experiment.clone()
    };
    can_follow
        && !copy.program.goes_on_for_ever()
        && ProgramRun::of(copy.machine(&experiment), &experiment).failure() == report.failure
}
