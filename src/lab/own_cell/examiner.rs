//! Trying a program on each stage in turn, and finding its smallest failing case.

use std::time::Duration;

use super::judge::Exchange;
use super::lines::{self, Reply};
use super::process::{FinalOutput, Process, ProtocolViolation};
use super::stages::{STAGES, TestStage};
use crate::host::signals;
use crate::lab::messages::{Network, NetworkStep};
use crate::lab::{Experiment, Playable};
use crate::life::Rule;
use crate::observe::Actor;
use crate::protocol::{Address, Message};
use crate::schedule::Scheduler;

const SAYS_MORE: &str = "It goes on after its `done`, so every later reply is out of step. Write \
    `done` once for each line that it reads, after everything else.";

pub(crate) struct Examiner {
    pub command: String,
    /// The time limit for one reply.
    pub timeout: Duration,
    pub rule: Rule,
    pub seed: u64,
    /// How many schedules to try in each stage, in place of its own number.
    pub schedules: Option<u64>,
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
    /// It holds the last case that was passed.
    Right(CellCase),
    Wrong {
        case: CellCase,
        is_right_alone: bool,
    },
    BrokeProtocol(ProtocolViolation),
}

/// One schedule, as far as the first wrong reply or the end.
pub(super) struct CellCase {
    pub experiment: Experiment,
    pub schedule: Vec<usize>,
    /// The cell that gave the wrong reply, and all that it had heard and said.
    pub cell: usize,
    pub exchanges: Vec<Exchange>,
}

/// What a new process does when it is told only the failing cell's lines.
struct Alone {
    is_right: bool,
    /// Whether it goes on after `done`, which puts every later reply out of step.
    says_more: bool,
    errors: String,
}

impl CellCase {
    fn has_failed(&self) -> bool {
        !self.exchanges.is_empty()
    }

    fn size(&self) -> (usize, usize) {
        (self.exchanges.len(), self.schedule.len())
    }
}

impl Examiner {
    pub fn examine(&self) -> Examination {
        let mut scores = Vec::new();
        let (last_case, output) =
            self.with_process(|process| self.try_stages(process, &mut scores));
        let (outcome, errors) = match last_case {
            Err(violation) => (ExamResult::BrokeProtocol(violation), output.errors),
            Ok(case) if case.has_failed() => {
                let alone = self.try_alone(&case);
                let is_right_alone = alone.is_right;
                // These errors are about those few lines.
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

    /// The smallest failing case of the first stage that has one, or else the very last case.
    fn try_stages(
        &self,
        process: &mut Process,
        scores: &mut Vec<StageScore>,
    ) -> Result<CellCase, ProtocolViolation> {
        let mut last = None;
        for stage in &STAGES {
            let mut score = StageScore::default();
            let case = self.try_stage(process, stage, &mut score);
            scores.push(score);
            if last.insert(case?).has_failed() {
                break;
            }
        }
        Ok(last.expect("there is a stage"))
    }

    fn try_stage(
        &self,
        process: &mut Process,
        stage: &TestStage,
        score: &mut StageScore,
    ) -> Result<CellCase, ProtocolViolation> {
        let mut smallest: Option<CellCase> = None;
        let mut passed = None;
        for number in 0..self.schedules.unwrap_or(stage.schedules) {
            let case = match try_schedule(process, stage.experiment(self.rule, self.seed, number)) {
                Ok(case) => case,
                // It may only be what came of the fault that was found.
                Err(violation) => return smallest.ok_or(violation),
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
        Ok(smallest.or(passed).expect("a stage has a schedule"))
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

fn try_schedule(
    process: &mut Process,
    experiment: Experiment,
) -> Result<CellCase, ProtocolViolation> {
    if signals::stop_is_requested() {
        return Err(ProtocolViolation("It was interrupted.".to_owned()));
    }
    let mut run = Scheduler::new(Network::new(&experiment), experiment.picker());
    let mut conversation = Conversation {
        process,
        by_cell: vec![Vec::new(); run.system.cells.len()],
    };
    let wrong = conversation.first_wrong_cell(&mut run)?;
    Ok(CellCase {
        experiment,
        schedule: run.schedule(),
        cell: wrong.unwrap_or_default(),
        exchanges: wrong.map_or(Vec::new(), |cell| conversation.by_cell.swap_remove(cell)),
    })
}

struct Conversation<'a> {
    process: &'a mut Process,
    by_cell: Vec<Vec<Exchange>>,
}

impl Conversation<'_> {
    fn first_wrong_cell(
        &mut self,
        run: &mut Scheduler<Network>,
    ) -> Result<Option<usize>, ProtocolViolation> {
        let size = run.system.size();
        let name = |cell| Actor::at(Address::cell(cell), size);
        for (cell, fresh) in run.system.cells.iter().enumerate() {
            if !self.tell(cell, lines::new_cell(name(cell), fresh), None, Vec::new())? {
                return Ok(Some(cell));
            }
        }
        while let Some(&entry) = run.step() {
            if let NetworkStep::Received { letter, .. } = entry.step
                && letter.to != Address::Coordinator
            {
                let cell = entry.actor;
                let replies = run.system.outboxes[cell].iter();
                let owed = replies
                    .filter_map(|reply| Reply::of(reply.message))
                    .collect();
                let line = lines::delivery(name(cell), letter.message);
                if !self.tell(cell, line, Some(letter.message), owed)? {
                    return Ok(Some(cell));
                }
            }
        }
        Ok(None)
    }

    /// Returns whether the reply was right.
    fn tell(
        &mut self,
        cell: usize,
        line: String,
        heard: Option<Message>,
        owed: Vec<Reply>,
    ) -> Result<bool, ProtocolViolation> {
        let said = self.process.ask(&line)?;
        let exchange = Exchange {
            line,
            heard,
            said,
            owed,
        };
        let is_right = exchange.is_right();
        self.by_cell[cell].push(exchange);
        Ok(is_right)
    }
}

impl Examination {
    pub fn is_right(&self) -> bool {
        matches!(self.outcome, ExamResult::Right(_))
    }

    pub(super) fn case(&self) -> Option<&CellCase> {
        match &self.outcome {
            ExamResult::Right(case) | ExamResult::Wrong { case, .. } => Some(case),
            ExamResult::BrokeProtocol(_) => None,
        }
    }

    /// The schedule of the failing case.
    pub fn schedule(&self) -> Option<String> {
        let case = self.case().filter(|case| case.has_failed())?;
        Some(Network::new(&case.experiment).spelled(&case.schedule))
    }
}
