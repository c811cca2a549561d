//! Trying a program on each stage in turn, and finding its smallest failing case.

use std::time::Duration;

use super::judge::Exchange;
use super::lines::{self, Reply};
use super::process::{Breach, Process, Remains};
use super::stages::{STAGES, Stage};
use crate::host::signals;
use crate::lab::messages::{Network, Step};
use crate::lab::{Experiment, Playable};
use crate::life::Rule;
use crate::observe::Actor;
use crate::protocol::{Address, Message};
use crate::schedule::Scheduler;

const SAYS_MORE: &str = "It goes on after its `done`, so every later reply is out of step. Write \
    `done` once for each line that it reads, after everything else.";

pub(crate) struct Examiner {
    pub command: String,
    /// For each reply.
    pub timeout: Duration,
    pub rule: Rule,
    pub seed: u64,
    /// In place of each stage's own number.
    pub schedules: Option<u64>,
}

pub(crate) struct Examination {
    /// By stage, as far as it went.
    pub(super) scores: Vec<Score>,
    pub(super) outcome: Outcome,
    /// The end of the program's standard error.
    pub(super) errors: String,
}

#[derive(Default)]
pub(super) struct Score {
    pub tried: u64,
    pub failed: u64,
}

pub(super) enum Outcome {
    /// With the last case that it passed.
    Right(Case),
    Wrong {
        case: Case,
        is_right_alone: bool,
    },
    Breach(Breach),
}

/// One schedule, as far as the first wrong reply or the end.
pub(super) struct Case {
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

impl Case {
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
        let (last_case, remains) =
            self.with_process(|process| self.try_stages(process, &mut scores));
        let (outcome, errors) = match last_case {
            Err(breach) => (Outcome::Breach(breach), remains.errors),
            Ok(case) if case.has_failed() => {
                let alone = self.try_alone(&case);
                let is_right_alone = alone.is_right;
                // These errors are about those few lines.
                (
                    Outcome::Wrong {
                        case,
                        is_right_alone,
                    },
                    alone.errors,
                )
            }
            Ok(case) => (Outcome::Right(case), remains.errors),
        };
        Examination {
            scores,
            outcome,
            errors,
        }
    }

    fn with_process<T>(
        &self,
        work: impl FnOnce(&mut Process) -> Result<T, Breach>,
    ) -> (Result<T, Breach>, Remains) {
        match Process::start(&self.command, self.timeout) {
            Ok(mut process) => (work(&mut process), process.finish()),
            Err(breach) => (Err(breach), Remains::default()),
        }
    }

    /// The smallest failing case of the first stage that has one, or else the very last case.
    fn try_stages(&self, process: &mut Process, scores: &mut Vec<Score>) -> Result<Case, Breach> {
        let mut last = None;
        for stage in &STAGES {
            let mut score = Score::default();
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
        stage: &Stage,
        score: &mut Score,
    ) -> Result<Case, Breach> {
        let mut smallest: Option<Case> = None;
        let mut passed = None;
        for number in 0..self.schedules.unwrap_or(stage.schedules) {
            let case = match try_schedule(process, stage.experiment(self.rule, self.seed, number)) {
                Ok(case) => case,
                // It may only be what came of the fault that was found.
                Err(breach) => return smallest.ok_or(breach),
            };
            score.tried += 1;
            score.failed += u64::from(case.has_failed());
            if !case.has_failed() {
                passed = Some(case);
            } else if smallest.is_none() && self.try_alone(&case).says_more {
                return Err(Breach(SAYS_MORE.to_owned()));
            } else if smallest.as_ref().is_none_or(|it| case.size() < it.size()) {
                smallest = Some(case);
            }
        }
        Ok(smallest.or(passed).expect("a stage has a schedule"))
    }

    fn try_alone(&self, case: &Case) -> Alone {
        let (is_right, remains) = self.with_process(|process| {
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
            says_more: is_right.is_ok() && remains.unread.iter().any(is_of_a_reply),
            is_right: is_right.unwrap_or(false),
            errors: remains.errors,
        }
    }
}

fn try_schedule(process: &mut Process, experiment: Experiment) -> Result<Case, Breach> {
    if signals::stop_is_requested() {
        return Err(Breach("It was interrupted.".to_owned()));
    }
    let mut run = Scheduler::new(Network::new(&experiment), experiment.picker());
    let mut conversation = Conversation {
        process,
        by_cell: vec![Vec::new(); run.system.cells.len()],
    };
    let wrong = conversation.first_wrong_cell(&mut run)?;
    Ok(Case {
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
    fn first_wrong_cell(&mut self, run: &mut Scheduler<Network>) -> Result<Option<usize>, Breach> {
        let size = run.system.size();
        let name = |cell| Actor::at(Address::cell(cell), size);
        for (cell, fresh) in run.system.cells.iter().enumerate() {
            if !self.tell(cell, lines::new_cell(name(cell), fresh), None, Vec::new())? {
                return Ok(Some(cell));
            }
        }
        while let Some(&entry) = run.step() {
            if let Step::Received { letter, .. } = entry.step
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

    /// Says whether the reply was right.
    fn tell(
        &mut self,
        cell: usize,
        line: String,
        heard: Option<Message>,
        owed: Vec<Reply>,
    ) -> Result<bool, Breach> {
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
        matches!(self.outcome, Outcome::Right(_))
    }

    pub(super) fn case(&self) -> Option<&Case> {
        match &self.outcome {
            Outcome::Right(case) | Outcome::Wrong { case, .. } => Some(case),
            Outcome::Breach(_) => None,
        }
    }

    /// Of the failing case.
    pub fn schedule(&self) -> Option<String> {
        let case = self.case().filter(|case| case.has_failed())?;
        Some(Network::new(&case.experiment).spelled(&case.schedule))
    }
}
