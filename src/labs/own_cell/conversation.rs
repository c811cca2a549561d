//! One schedule, in which the student's program is told each letter that a real cell takes.

use super::judge::Exchange;
use super::lines::{self, Reply};
use super::process::{Process, ProtocolViolation};
use crate::host::signals;
use crate::labs::Experiment;
use crate::labs::messages::{Network, NetworkStep};
use crate::labs::schedule::Scheduler;
use crate::simulator::observe::Actor;
use crate::simulator::protocol::{Address, Message};

/// The record of one schedule, up to the first wrong reply or the end.
pub(super) struct CellCase {
    pub experiment: Experiment,
    pub schedule: Vec<usize>,
    /// The cell that gave the wrong reply. `exchanges` holds that cell's lines, and is empty if every
    /// reply was right.
    pub cell: usize,
    pub exchanges: Vec<Exchange>,
    /// `true` if the program's tallies are right when `count` is moved before the states.
    pub is_right_if_count_is_first: bool,
}

impl CellCase {
    pub fn has_failed(&self) -> bool {
        !self.exchanges.is_empty()
    }

    pub fn size(&self) -> (usize, usize) {
        (self.exchanges.len(), self.schedule.len())
    }
}

pub(super) fn try_schedule(
    process: &mut Process,
    experiment: Experiment,
    count_line: &mut dyn FnMut(),
) -> Result<CellCase, ProtocolViolation> {
    let mut run = Scheduler::new(Network::new(&experiment), experiment.picker());
    let mut conversation = Conversation {
        process,
        count_line,
        by_cell: vec![Vec::new(); run.system.cells.len()],
    };
    let wrong = conversation.first_wrong_cell(&mut run)?;
    Ok(CellCase {
        experiment,
        schedule: run.schedule(),
        cell: wrong.unwrap_or_default(),
        exchanges: wrong.map_or(Vec::new(), |cell| conversation.by_cell.swap_remove(cell)),
        is_right_if_count_is_first: false,
    })
}

struct Conversation<'a> {
    process: &'a mut Process,
    count_line: &'a mut dyn FnMut(),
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

    /// Sends `line` to the program, and returns `true` if the reply matches `owed`.
    fn tell(
        &mut self,
        cell: usize,
        line: String,
        heard: Option<Message>,
        owed: Vec<Reply>,
    ) -> Result<bool, ProtocolViolation> {
        if signals::stop_is_requested() {
            return Err(ProtocolViolation("It was interrupted.".to_owned()));
        }
        let said = self.process.ask(&line)?;
        (self.count_line)();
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
