//! Judging a student's repair of a lab.

use std::rc::Rc;

use strum::{IntoStaticStr, VariantArray};

use super::file::{BadProgram, ProgramLab, lines_of};
use super::fix;
use super::run::ProgramRun;
use super::screen::CALLS_OVERLAP;
use super::trials::{RepairBoard, trials};
use crate::lab::findings::{SearchFindings, search_all};
use crate::lab::names::read_schedule;
use crate::lab::{Detail, Experiment, Report, paragraph};
use crate::language::{CompilerInput, Machine, Program, compile};
use crate::schedule::SearchBudget;
use crate::words::{plural, with_commas};

/// In the order in which they apply.
#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum RepairVerdict {
    Invalid,
    Fails,
    Racy,
    TooBig,
    Serial,
    Mended,
}

pub(crate) struct RepairJudgement {
    pub verdict: RepairVerdict,
    /// On all the boards together.
    pub states: usize,
    /// On one line.
    pub detail: String,
    /// What a student needs beyond that. It may be empty.
    pub evidence: String,
    pub failure: Option<Report>,
    /// The options with which the student's own file shows the failure, but for its schedule.
    pub options_to_replay: Option<String>,
    pub findings: SearchFindings,
}

impl RepairJudgement {
    fn new(verdict: RepairVerdict, detail: String, evidence: String) -> RepairJudgement {
        RepairJudgement {
            verdict,
            states: 0,
            detail,
            evidence,
            failure: None,
            options_to_replay: None,
            findings: SearchFindings::default(),
        }
    }

    pub fn invalid(why: String) -> RepairJudgement {
        RepairJudgement::new(RepairVerdict::Invalid, why, String::new())
    }
}

impl ProgramLab {
    /// Why repairs of this lab cannot be judged, if they cannot.
    pub fn obstacle_to_repairs(&self) -> Option<String> {
        let call = self
            .settings
            .parallel
            .as_ref()
            .filter(|_| !self.program.has_marked_call())?;
        Some(format!(
            "its `parallel` setting names `{call}`, which it never calls; name a method that its threads call"
        ))
    }

    /// `budget` is for each board.
    pub fn judge_repair(
        &self,
        file_name: &str,
        written: &str,
        budget: SearchBudget,
    ) -> RepairJudgement {
        let program = match self.compile_repair(written) {
            Ok(program) => Rc::new(program),
            Err(BadProgram { error, text }) => {
                let evidence = if error.span == (0..0) {
                    String::new()
                } else {
                    error.with_source(file_name, &text)
                };
                return RepairJudgement::new(
                    RepairVerdict::Invalid,
                    error.on_one_line(&text),
                    evidence,
                );
            }
        };
        let trials = trials(self.settings.board, &program);
        let boards = trials.len();
        let (mut states, mut can_overlap) = (0, false);
        let mut findings = SearchFindings::default();
        let mut limit = None;
        for RepairBoard {
            mut experiment,
            options,
        } in trials
        {
            let start = Machine::new(
                program.clone(),
                Rc::new(experiment.game()),
                self.settings.spurious_wakes,
            );
            // The later boards are larger, so after one limit they get only seeds.
            let budget = if limit.is_some() {
                SearchBudget {
                    states: 1,
                    ..budget
                }
            } else {
                budget
            };
            let (schedule, searched) = search_all(&start, budget);
            states += searched.states;
            can_overlap |= searched.findings.remarks.contains_key(CALLS_OVERLAP);
            let place = place_of(&experiment, &program);
            if searched.limit.is_some() {
                limit.get_or_insert(format!(
                    "the search met its limit after {} states{place}",
                    with_commas(searched.states as u64)
                ));
            }
            for (lines, words) in searched.findings.races {
                findings.races.entry(lines).or_insert(words);
            }
            if schedule.is_some() {
                experiment.schedule = schedule;
                let report = ProgramRun::of(start, &experiment).report(None);
                match &report.limit {
                    Some(met) => limit = Some(format!("it met {met}{place}")),
                    None => {
                        let options_to_replay =
                            replays(written, &experiment, &report).then_some(options);
                        return RepairJudgement {
                            states,
                            findings,
                            options_to_replay,
                            ..failing(report, &experiment, &place)
                        };
                    }
                }
            }
        }
        let judgement = self.without_a_failure(&findings, limit, can_overlap, boards, states);
        RepairJudgement {
            states,
            findings,
            ..judgement
        }
    }

    fn compile_repair(&self, written: &str) -> Result<Program, BadProgram> {
        let text = fix::version_in_place(&lines_of(written)?, false);
        let compiled = compile(&CompilerInput {
            text: &text,
            lab: Some(self.program.text()),
            marked_call: self.settings.parallel.as_deref(),
            goal: None,
        });
        compiled.map_err(|error| BadProgram { error, text })
    }

    fn without_a_failure(
        &self,
        findings: &SearchFindings,
        limit: Option<String>,
        can_overlap: bool,
        boards: usize,
        states: usize,
    ) -> RepairJudgement {
        if let Some(race) = findings.races.keys().next() {
            let [one, other] = race.lines;
            let detail = format!(
                "no schedule was seen to fail, but line {one} and line {other} race on {}",
                race.variable
            );
            let evidence = findings.races_in_words();
            return RepairJudgement::new(RepairVerdict::Racy, detail, evidence.join("\n\n"));
        }
        if let Some(limit) = limit {
            let advice = "So we cannot say whether it is right. Look for a count that grows for ever, or for more \
                          threads or steps than the job needs. --max-states lets a search go further.";
            return RepairJudgement::new(RepairVerdict::TooBig, limit, paragraph(advice));
        }
        let call = self.settings.parallel.as_ref();
        if let Some(call) = call.filter(|_| !can_overlap) {
            let detail =
                format!("no schedule fails, but no two threads can ever call {call} at once");
            let advice = "So it is no faster than one thread. Move that call out of the critical section, and start all the threads before you join any.";
            return RepairJudgement::new(RepairVerdict::Serial, detail, paragraph(advice));
        }
        let mut detail = format!(
            "no schedule fails and no lines race, in {} states",
            with_commas(states as u64)
        );
        detail.extend((boards > 1).then(|| format!(" on {boards} boards")));
        detail.extend(call.map(|call| format!(", and two threads can call {call} at once")));
        RepairJudgement::new(RepairVerdict::Mended, detail, String::new())
    }
}

/// Such as ", on 3x3 for 2 generations".
fn place_of(experiment: &Experiment, program: &Program) -> String {
    let mut place = String::new();
    place.extend(
        program
            .uses_the_board()
            .then(|| format!(", on {}", experiment.board.size())),
    );
    place.extend(
        program
            .has_generations()
            .then(|| format!(" for {}", plural(experiment.generations, "generation"))),
    );
    place
}

fn failing(report: Report, experiment: &Experiment, place: &str) -> RepairJudgement {
    let what = report.failure.map_or("fails", |kind| kind.in_words());
    let detail = format!(
        "a schedule of {} {what}{place}",
        plural(report.steps_taken as u64, "step")
    );
    let evidence = report
        .lay_out(experiment.board.size(), Detail::Whole)
        .trim_end()
        .to_owned();
    RepairJudgement {
        failure: Some(report),
        ..RepairJudgement::new(RepairVerdict::Fails, detail, evidence)
    }
}

/// It may not, if the student has changed its settings or its `check`.
fn replays(written: &str, experiment: &Experiment, report: &Report) -> bool {
    let Ok(copy) = ProgramLab::from_file("", written, false) else {
        return false;
    };
    let can_follow =
        read_schedule(&copy.machine(experiment), &report.schedule).ok() == experiment.schedule;
    can_follow && copy.report(experiment).failure == report.failure
}
