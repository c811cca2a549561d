//! Trying a program on each stage in turn, and finding its smallest failing case.

use std::time::Duration;

use super::conversation::{CellCase, try_schedule};
use super::judge::Exchange;
use super::lines::Reply;
use super::process::{FinalOutput, Process, ProtocolViolation};
use super::stages::{STAGES, TestStage};
use crate::labs::messages::Network;
use crate::labs::names::read_schedule;
use crate::labs::{Experiment, FailureKind, Playable};
use crate::life::Rule;
use crate::simulator::protocol::Message;

const SAYS_MORE: &str = "It goes on after its `done`, so every later reply is out of step. Write \
    `done` once for each line that it reads, after everything else.";

pub(crate) struct Examiner {
    pub command: String,
    /// The time limit for one reply.
    pub timeout: Duration,
    pub rule: Rule,
    pub seed: u64,
    /// The number of schedules to try in each stage, in place of the stage's default.
    pub schedules: Option<u64>,
    /// The only schedule to try, in place of the seeded schedules.
    pub list: Option<String>,
}

pub(crate) struct Examination {
    /// A score for each stage that was tried.
    pub(super) scores: Vec<StageScore>,
    pub(super) outcome: ExamResult,
    /// The end of the program's standard error.
    pub(super) errors: String,
}

#[derive(Default)]
pub(super) struct StageScore {
    pub tried: u64,
    pub failed: u64,
}

pub(super) enum ExamResult {
    /// Every reply was right. Holds the last case that was tried.
    Right(CellCase),
    Wrong {
        case: CellCase,
        is_right_alone: bool,
    },
    BrokeProtocol(ProtocolViolation),
}

/// The behaviour of a new process that is sent only the failing cell's lines.
struct Alone {
    is_right: bool,
    /// `true` if the program writes more replies after `done`, which puts every later reply out of step.
    says_more: bool,
    errors: String,
}

impl Examiner {
    /// Returns an error message if the `--schedule` list fits no stage.
    pub fn check_list(&self) -> Result<(), String> {
        match STAGES.iter().any(|stage| self.schedule_in(stage).is_ok()) {
            true => Ok(()),
            false => Err(
                "that schedule fits no stage; copy the one that is printed after a failure"
                    .to_owned(),
            ),
        }
    }

    fn schedule_in(&self, stage: &TestStage) -> Result<Option<Vec<usize>>, String> {
        let network = Network::new(&stage.experiment(self.rule, self.seed, 0));
        self.list
            .as_ref()
            .map(|list| read_schedule(&network, list))
            .transpose()
    }

    /// Returns the number of cases to try in `stage`, which is 0 if the `--schedule` list does not fit.
    fn cases_in(&self, stage: &TestStage) -> u64 {
        self.schedule_in(stage)
            .map_or(0, |_| self.schedules.unwrap_or(stage.schedules))
    }

    /// Tries the program on each stage. `show_progress` is called after each line, with the fraction of
    /// all lines done.
    pub fn examine(&self, show_progress: &mut dyn FnMut(f64)) -> Examination {
        let all_lines: f64 = STAGES
            .iter()
            .map(|stage| self.cases_in(stage) as f64 * stage.lines() as f64)
            .sum();
        let mut lines = 0.0;
        let mut count_line = || {
            lines += 1.0;
            show_progress(lines / all_lines);
        };
        let mut scores = Vec::new();
        let (last_case, output) =
            self.with_process(|process| self.try_stages(process, &mut scores, &mut count_line));
        let (outcome, errors) = match last_case {
            Err(violation) => (ExamResult::BrokeProtocol(violation), output.errors),
            Ok(mut case) if case.has_failed() => {
                case.is_right_if_count_is_first = self.is_right_with_count_first(&case);
                let alone = self.try_alone(&case);
                let is_right_alone = alone.is_right;
                // Show the standard error of the short run, which concerns only the failing lines.
                let outcome = ExamResult::Wrong {
                    case,
                    is_right_alone,
                };
                (outcome, alone.errors)
            }
            Ok(case) => (ExamResult::Right(case), output.errors),
        };
        Examination {
            scores,
            outcome,
            errors,
        }
    }

    fn with_process<T>(
        &self,
        work: impl FnOnce(&mut Process) -> Result<T, ProtocolViolation>,
    ) -> (Result<T, ProtocolViolation>, FinalOutput) {
        match Process::start(&self.command, self.timeout) {
            Ok(mut process) => (work(&mut process), process.finish()),
            Err(violation) => (Err(violation), FinalOutput::default()),
        }
    }

    /// Returns the smallest failing case of the first stage that fails. If no stage fails, returns the
    /// last case.
    fn try_stages(
        &self,
        process: &mut Process,
        scores: &mut Vec<StageScore>,
        count_line: &mut dyn FnMut(),
    ) -> Result<CellCase, ProtocolViolation> {
        let mut last = None;
        for stage in &STAGES {
            let mut score = StageScore::default();
            let case = self.try_stage(process, stage, &mut score, count_line);
            scores.push(score);
            last = case?.or(last);
            if last.as_ref().is_some_and(CellCase::has_failed) {
                break;
            }
        }
        Ok(last.expect("`check_list` has found a stage"))
    }

    fn try_stage(
        &self,
        process: &mut Process,
        stage: &TestStage,
        score: &mut StageScore,
        count_line: &mut dyn FnMut(),
    ) -> Result<Option<CellCase>, ProtocolViolation> {
        let mut smallest: Option<CellCase> = None;
        let mut passed = None;
        for number in 0..self.cases_in(stage) {
            let experiment = Experiment {
                schedule: self.schedule_in(stage).unwrap_or_default(),
                ..stage.experiment(self.rule, self.seed, number)
            };
            let case = match try_schedule(process, experiment, count_line) {
                Ok(case) => case,
                // The violation may be only a result of an earlier wrong reply, so prefer that reply.
                Err(violation) => return smallest.map(Some).ok_or(violation),
            };
            score.tried += 1;
            score.failed += u64::from(case.has_failed());
            if !case.has_failed() {
                passed = Some(case);
            } else if smallest.is_none() && self.try_alone(&case).says_more {
                return Err(ProtocolViolation(SAYS_MORE.to_owned()));
            } else if smallest.as_ref().is_none_or(|it| case.size() < it.size()) {
                smallest = Some(case);
            }
        }
        Ok(smallest.or(passed))
    }

    /// Tries `case` again with each `count` before the states. That separates a cell that forgets early
    /// states from a cell that never counts any state.
    fn is_right_with_count_first(&self, case: &CellCase) -> bool {
        let mut exchanges = case.exchanges.clone();
        for generation in exchanges[1..].split_inclusive_mut(|it| it.heard == Some(Message::Commit))
        {
            generation.sort_by_key(|it| !it.is_count());
        }
        let (said, _) = self.with_process(|process| {
            let replies = exchanges.iter().map(|exchange| process.ask(&exchange.line));
            Ok(replies.collect::<Result<Vec<_>, _>>()?.concat())
        });
        let tallies = |replies: Vec<Reply>| {
            Vec::from_iter(
                replies
                    .into_iter()
                    .filter(|it| matches!(it, Reply::Counted(_))),
            )
        };
        let owed = case
            .exchanges
            .iter()
            .flat_map(|it| it.owed.clone())
            .collect();
        said.is_ok_and(|said| tallies(said) == tallies(owed))
    }

    fn try_alone(&self, case: &CellCase) -> Alone {
        let (is_right, output) = self.with_process(|process| {
            let mut is_right = true;
            for exchange in &case.exchanges {
                let said = process.ask(&exchange.line)?;
                is_right &= Exchange {
                    said,
                    ..exchange.clone()
                }
                .is_right();
            }
            Ok(is_right)
        });
        let is_of_a_reply = |line: &String| line.trim() == "done" || Reply::parse(line).is_some();
        Alone {
            says_more: is_right.is_ok() && output.unread.iter().any(is_of_a_reply),
            is_right: is_right.unwrap_or(false),
            errors: output.errors,
        }
    }
}

impl Examination {
    pub fn is_right(&self) -> bool {
        matches!(self.outcome, ExamResult::Right(_))
    }

    pub fn failure(&self) -> Option<FailureKind> {
        match self.outcome {
            ExamResult::Right(_) => None,
            ExamResult::Wrong { .. } => Some(FailureKind::Wrong),
            ExamResult::BrokeProtocol(_) => Some(FailureKind::Error),
        }
    }

    pub(super) fn case(&self) -> Option<&CellCase> {
        match &self.outcome {
            ExamResult::Right(case) | ExamResult::Wrong { case, .. } => Some(case),
            ExamResult::BrokeProtocol(_) => None,
        }
    }

    /// Returns the schedule of the failing case, as a list of names.
    pub fn schedule(&self) -> Option<String> {
        let case = self.case().filter(|case| case.has_failed())?;
        Some(Network::new(&case.experiment).spelled(&case.schedule))
    }
}
