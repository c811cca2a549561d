//! Tells the observer of each step, as the threads' mailboxes do.

use std::collections::VecDeque;

use super::network::{Network, Step};
use crate::lab::Experiment;
use crate::life::Grid;
use crate::observe::{Actor, Clock, Envelope, Observer, Stopwatch, Tracer, Trouble};
use crate::protocol::{Address, Letter, Phase, Stage};
use crate::schedule::Entry;

pub(super) struct Recorder {
    observer: Observer,
    /// By actor.
    clocks: Vec<Clock>,
    /// By actor: the letters in its inbox, with their senders' clocks.
    envelopes: Vec<VecDeque<Envelope>>,
    /// Of the phases that some cell has yet to answer.
    stopwatches: Vec<Stopwatch>,
    /// The last board that was collected.
    board: Grid,
}

impl Recorder {
    pub fn new(experiment: &Experiment) -> Recorder {
        let size = experiment.board.size();
        let tracer = Tracer::new(size, experiment.trace.clone()).in_simulated_time();
        let actors = size.cells() + 1;
        Recorder {
            observer: Observer::new(tracer, Trouble::default()),
            clocks: vec![Clock::default(); actors],
            envelopes: vec![VecDeque::new(); actors],
            stopwatches: Vec::new(),
            board: experiment.board.clone(),
        }
    }

    /// `network` has just taken the step.
    pub fn record(&mut self, network: &Network, entry: Entry<Step>) {
        self.observer.tracer.set_simulated_time(entry.time * 1000);
        match entry.step {
            Step::Began(stage) => self.phase_begins(network, entry.actor, stage),
            Step::Sent(letter) => {
                let envelope = self.sent(entry.actor, letter);
                self.envelopes[network.number(letter.to)].push_back(envelope);
            }
            Step::Lost(letter) => {
                self.sent(entry.actor, letter);
                let [from, to] = [letter.from, letter.to].map(|it| Actor::at(it, network.size()));
                self.note(
                    letter.generation,
                    format!("lost: the state from {from} to {to}"),
                );
            }
            Step::Rejected(_) => self.received(entry.actor),
            Step::Received { letter, completes } => {
                self.received(entry.actor);
                if let Some(phase) = completes {
                    self.phase_ends(network, phase, letter);
                }
            }
        }
    }

    pub fn note(&mut self, generation: u64, text: String) {
        let clock = self.clocks.last_mut().expect("the coordinator has one");
        self.observer.tracer.note(clock, generation, text);
    }

    fn phase_begins(&mut self, network: &Network, coordinator: usize, stage: Stage) {
        let unfinished = self.stopwatches.last().map(|watch| watch.stage.phase);
        if unfinished == Some(Phase::Commit) {
            self.foresee_board(network);
        }
        let clock = &mut self.clocks[coordinator];
        let stopwatch = self.observer.tracer.phase_begins(clock, stage, &self.board);
        self.stopwatches.push(stopwatch);
    }

    /// No barrier has collected this board. But each cell has counted, so its verdict is sure.
    fn foresee_board(&mut self, network: &Network) {
        for (number, cell) in network.cells.iter().enumerate() {
            let verdict = cell.verdict();
            self.board.cells_mut()[number] = if network.owes_commit(number) {
                verdict.state
            } else {
                verdict.was
            };
        }
    }

    fn sent(&mut self, sender: usize, letter: Letter) -> Envelope {
        let mut envelope = Envelope::new(letter);
        self.observer
            .sending(&mut self.clocks[sender], &mut envelope);
        if letter.from == Address::Coordinator
            && let Some(stopwatch) = self.stopwatches.last_mut()
        {
            self.observer.tracer.orders_sent(stopwatch);
        }
        envelope
    }

    fn received(&mut self, actor: usize) {
        let envelope = self.envelopes[actor].pop_front();
        let envelope = envelope.expect("each letter has its envelope");
        self.observer.received(&mut self.clocks[actor], &envelope);
    }

    fn phase_ends(&mut self, network: &Network, phase: Phase, last_answer: Letter) {
        let generation = last_answer.generation;
        let stage = Stage { generation, phase };
        let place = self
            .stopwatches
            .iter()
            .position(|watch| watch.stage == stage);
        let mut stopwatch = self.stopwatches.remove(place.expect("the phase began"));
        stopwatch.last = last_answer.from;
        if let Some(board) = network.coordinator.collected().last() {
            self.board = board.clone();
        }
        if network.coordinator.missing_barrier != Some(phase) {
            let clock = &mut self.clocks[network.number(Address::Coordinator)];
            self.observer
                .tracer
                .barrier_opens(clock, &stopwatch, &self.board);
        }
    }
}
