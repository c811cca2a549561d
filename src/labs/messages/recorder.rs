//! Reports each step of a network to the `MessageTap`, as the real threads' mailboxes do.

use std::collections::VecDeque;

use super::{Network, NetworkStep, Protocol};
use crate::labs::Experiment;
use crate::labs::schedule::HistoryEntry;
use crate::simulator::observe::{
    Actor, AnyLetter, Clock, Envelope, FaultInjector, Mail, MessageTap, Stopwatch, Tracer,
};
use crate::simulator::protocol::{Address, Phase, Stage};

pub(super) struct Recorder<'a, P: Protocol> {
    experiment: &'a Experiment,
    tap: MessageTap,
    /// A logical clock for each actor.
    clocks: Vec<Clock>,
    /// For each actor, the letters in its inbox, with their senders' clocks.
    envelopes: Vec<VecDeque<Envelope<P::Letter>>>,
    /// A stopwatch for each phase that some cell has yet to answer.
    stopwatches: Vec<Stopwatch>,
}

impl<'a, P: Protocol> Recorder<'a, P> {
    pub fn new(experiment: &'a Experiment) -> Self {
        let size = experiment.board.size();
        let tracer = Tracer::new(size, experiment.trace.clone()).in_simulated_time();
        let actors = size.cells() + 1;
        let mut recorder = Recorder {
            experiment,
            tap: MessageTap::new(tracer, FaultInjector::default()),
            clocks: vec![Clock::default(); actors],
            envelopes: vec![VecDeque::new(); actors],
            stopwatches: Vec::new(),
        };
        if !P::HAS_PHASES {
            recorder.show_first_board();
        }
        recorder
    }

    /// Records the step in `entry`, which `network` has just taken.
    pub fn record(&mut self, network: &Network<P>, entry: &HistoryEntry<NetworkStep<P::Letter>>) {
        self.tap.tracer.set_simulated_time(entry.time * 1000);
        match &entry.step {
            NetworkStep::Began(stage) => self.phase_begins(network, *stage),
            NetworkStep::Sent(letter) => {
                let envelope = self.sent(entry.actor, letter.clone());
                self.envelopes[network.number(letter.receiver())].push_back(envelope);
            }
            NetworkStep::Lost(letter) => {
                self.sent(entry.actor, letter.clone());
                let letter = letter.as_any();
                let [from, to] = [letter.from, letter.to].map(|it| Actor::at(it, network.size()));
                self.note(
                    letter.generation,
                    format!("lost: the state from {from} to {to}"),
                );
            }
            NetworkStep::Rejected(_) => self.received(entry.actor),
            NetworkStep::Received { letter, completes } => {
                self.received(entry.actor);
                if let Some(phase) = *completes {
                    self.phase_ends(network, phase, letter.as_any());
                } else if !P::HAS_PHASES
                    && let Some(board) = network.coordinator.collected().last()
                {
                    let last = self.experiment.last();
                    let (tracer, clock) = self.coordinators_tracer();
                    tracer.collected(clock, last, board);
                }
            }
        }
    }

    pub fn note(&mut self, generation: u64, text: String) {
        let (tracer, clock) = self.coordinators_tracer();
        tracer.note(clock, generation, text);
    }

    fn coordinators_tracer(&mut self) -> (&Tracer, &mut Clock) {
        let clock = self.clocks.last_mut().expect("the coordinator has one");
        (&self.tap.tracer, clock)
    }

    /// Puts the first traced board into the trace. Without phases, a single order covers every
    /// generation, and the traced range may begin at any of those generations.
    fn show_first_board(&mut self) {
        let experiment = self.experiment;
        let traced = experiment
            .trace
            .as_ref()
            .and_then(|it| it.filter.generations.as_ref());
        let first = traced.map_or(0, |range| *range.start());
        let first = first.clamp(experiment.first + 1, experiment.last());
        let (tracer, clock) = self.coordinators_tracer();
        tracer.starts_from(clock, first, &experiment.right_board(first - 1));
    }

    fn phase_begins(&mut self, network: &Network<P>, stage: Stage) {
        // Without the commit barrier, the board before this generation is not collected yet.
        let board = match (stage.generation - self.experiment.first) as usize {
            1 => &self.experiment.board,
            number => &network.right_boards[number - 2],
        };
        let (tracer, clock) = self.coordinators_tracer();
        let stopwatch = tracer.phase_begins(clock, stage, board);
        self.stopwatches.push(stopwatch);
    }

    fn sent(&mut self, sender: usize, letter: P::Letter) -> Envelope<P::Letter> {
        let is_order = letter.as_any().from == Address::Coordinator;
        let envelope = self.tap.seal(&mut self.clocks[sender], letter);
        if is_order && let Some(stopwatch) = self.stopwatches.last_mut() {
            self.tap.tracer.orders_sent(stopwatch);
        }
        envelope
    }

    fn received(&mut self, actor: usize) {
        let envelope = self.envelopes[actor].pop_front();
        let envelope = envelope.expect("each letter has its envelope");
        self.tap.received(&mut self.clocks[actor], &envelope);
    }

    fn phase_ends(&mut self, network: &Network<P>, phase: Phase, last_answer: AnyLetter) {
        let generation = last_answer.generation;
        let stage = Stage { generation, phase };
        let place = self
            .stopwatches
            .iter()
            .position(|watch| watch.stage == stage);
        let mut stopwatch = self.stopwatches.remove(place.expect("the phase began"));
        stopwatch.last = last_answer.from;
        if network.coordinator.has_barrier_after(phase) {
            let collected = network.coordinator.collected();
            let board = collected.last().unwrap_or(&self.experiment.board);
            let (tracer, clock) = self.coordinators_tracer();
            tracer.barrier_opens(clock, &stopwatch, board);
        }
    }
}
