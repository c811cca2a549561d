//! Runs a network on one thread. The seed decides who goes next, and every step goes through the tap.

use std::collections::VecDeque;

use super::Experiment;
use super::network::{Network, Step};
use crate::life::chance::Dice;
use crate::life::{Grid, Named, Position, Size};
use crate::observe::{Actor, Clock, Envelope, Observer, Stopwatch, Tracer, Trouble};
use crate::protocol::{Address, Letter, Message, Phase};

/// A step takes a microsecond of simulated time.
const STEP_NS: u64 = 1000;

pub(super) struct Scheduler {
    pub network: Network,
    /// Every step so far, with its time.
    pub history: Vec<(u64, Step)>,
    /// The most letters that ever waited for one cell.
    pub deepest_inbox: usize,
    pub dice: Dice,
    pace: Pace,
    now: u64,
    size: Size,
    recorder: Recorder,
}

enum Pace {
    /// One core: an actor runs for a turn of random length, as under an OS.
    /// Under some seeds the coordinator is starved, which is how a race can hide.
    Turns {
        actor: usize,
        steps_left: usize,
        starves_coordinator: bool,
    },
    /// A core for each actor, with the time that each takes for a step, and when each is next free.
    Parallel { costs: Vec<u64>, free_at: Vec<u64> },
}

impl Scheduler {
    pub fn new(
        experiment: &Experiment,
        missing_barrier: Option<Phase>,
        capacity: usize,
    ) -> Scheduler {
        let (network, size) = (
            Network::new(experiment, missing_barrier, capacity),
            experiment.board.size(),
        );
        let recorder = Recorder {
            tap: Observer::new(
                Tracer::new(size, experiment.tap.clone()).in_simulated_time(),
                Trouble::default(),
            ),
            clocks: vec![Clock::default(); network.actors()],
            envelopes: vec![VecDeque::new(); network.actors()],
            watches: Vec::new(),
            board: experiment.board.clone(),
        };
        let mut dice = Dice::new(experiment.seed);
        let pace = Pace::Turns {
            actor: 0,
            steps_left: 0,
            starves_coordinator: dice.below(8) == 0,
        };
        Scheduler {
            network,
            history: Vec::new(),
            deepest_inbox: 0,
            dice,
            pace,
            now: 0,
            size,
            recorder,
        }
    }

    pub fn give_each_actor_a_core(&mut self, cost_of: impl Fn(usize) -> u64) {
        let actors = self.network.actors();
        self.pace = Pace::Parallel {
            costs: (0..actors).map(cost_of).collect(),
            free_at: vec![0; actors],
        };
    }

    /// `None` when no one can move, or a message has been rejected. Every run ends: the messages are finite.
    pub fn step(&mut self) -> Option<Step> {
        if matches!(self.history.last(), Some((_, Step::Rejected(..)))) {
            return None;
        }
        let actor = self.pick()?;
        let step = self.network.step(actor);
        if let Step::Sent(Letter {
            to: Address::Cell(cell),
            ..
        }) = step
        {
            self.deepest_inbox = self
                .deepest_inbox
                .max(self.network.inboxes[cell.index()].len());
        }
        self.recorder
            .tap
            .tracer
            .set_simulated_time(self.now * STEP_NS);
        self.recorder.record(&self.network, actor, step);
        self.history.push((self.now, step));
        Some(step)
    }

    pub fn run_to_the_end(&mut self) {
        while self.step().is_some() {}
    }

    fn pick(&mut self) -> Option<usize> {
        let Scheduler {
            network, dice, now, ..
        } = self;
        let ready = |from: usize| {
            (from..network.actors())
                .chain(0..from)
                .filter(|&actor| network.can_step(actor))
        };
        match &mut self.pace {
            Pace::Turns {
                actor,
                steps_left,
                starves_coordinator,
            } => {
                let coordinator = network.cells.len();
                if *steps_left == 0
                    || !network.can_step(*actor)
                    || (*starves_coordinator && *actor == coordinator)
                {
                    // The coordinator is the last of those that are ready.
                    let passed_over =
                        *starves_coordinator && network.can_step(coordinator) && dice.below(16) > 0;
                    *actor = ready(0)
                        .nth(dice.below((ready(0).count() - usize::from(passed_over)).max(1)))?;
                    // Short turns mix the cells finely. Long ones let an actor get ahead.
                    let longest = [3, 4 * network.actors()][dice.below(2)];
                    *steps_left = 1 + dice.below(longest);
                }
                (*steps_left, *now) = (*steps_left - 1, *now + 1);
                Some(*actor)
            }
            Pace::Parallel { costs, free_at } => {
                // A letter takes a moment to travel, so its receive is later than its send.
                let actor = ready(dice.below(network.actors()))
                    .min_by_key(|&actor| free_at[actor].max(*now))?;
                *now = free_at[actor].max(*now);
                free_at[actor] = *now + costs[actor];
                if let Some(letter) = network.outboxes[actor].front() {
                    let receiver = network.number(letter.to);
                    if !network.can_step(receiver) {
                        free_at[receiver] = free_at[receiver].max(*now + 1);
                    }
                }
                Some(actor)
            }
        }
    }

    /// Takes the letter that was just sent out of its receiver's inbox.
    pub fn lose(&mut self, letter: Letter) {
        let receiver = self.network.number(letter.to);
        self.network.inboxes[receiver].pop_back();
        self.recorder.envelopes[receiver].pop_back();
    }

    /// Puts a remark into the trace.
    pub fn note(&mut self, generation: u64, text: &str) {
        let Recorder { tap, clocks, .. } = &mut self.recorder;
        tap.tracer.note(
            &mut clocks[self.network.cells.len()],
            generation,
            text.to_owned(),
        );
    }

    pub fn now(&self) -> u64 {
        self.now
    }

    pub fn name(&self, actor: Address) -> String {
        Actor::at(actor, self.size).to_string()
    }

    pub fn position(&self, actor: Address) -> Position {
        self.size.position(self.network.number(actor))
    }

    /// The first step that is `wanted`, as a line for a report.
    pub fn line_of(&self, wanted: impl Fn(Step) -> bool) -> Option<(u64, String)> {
        let &(time, step) = self.history.iter().find(|&&(_, step)| wanted(step))?;
        let (verb, letter) = match step {
            Step::Began(..) => return None,
            Step::Sent(letter) => ("send", letter),
            Step::Received(letter, _) | Step::Rejected(letter, _) => ("recv", letter),
        };
        let says = match letter.message {
            Message::State { state, direction } => {
                format!("state {}, from {}", state.name(), direction.name())
            }
            other => other.kind().name().to_owned(),
        };
        let (from, to) = (self.name(letter.from), self.name(letter.to));
        Some((
            time,
            format!("g{} {verb} {from:<11} > {to:<11} {says}", letter.generation),
        ))
    }
}

/// Tells the tap of each step, as the threads' drivers do.
struct Recorder {
    tap: Observer,
    /// By actor.
    clocks: Vec<Clock>,
    /// The tap's marks on the letters in each inbox.
    envelopes: Vec<VecDeque<Envelope>>,
    /// The phases that some cell has yet to answer.
    watches: Vec<Stopwatch>,
    /// The last board that was collected.
    board: Grid,
}

impl Recorder {
    fn record(&mut self, network: &Network, actor: usize, step: Step) {
        let (tap, clock) = (&self.tap, &mut self.clocks[actor]);
        match step {
            Step::Began(phase, generation) => {
                if self
                    .watches
                    .last()
                    .is_some_and(|unfinished| unfinished.stage.phase == Phase::Commit)
                {
                    // No barrier has collected this board. Each cell has counted, so its verdict is sure.
                    let states = network.cells.iter().enumerate().map(|(index, cell)| {
                        let verdict = cell.verdict();
                        if network.owes_commit(index) {
                            verdict.state
                        } else {
                            verdict.was
                        }
                    });
                    self.board
                        .cells_mut()
                        .iter_mut()
                        .zip(states)
                        .for_each(|(cell, state)| *cell = state);
                }
                self.watches.push(tap.tracer.phase_begins(
                    clock,
                    crate::protocol::Stage { phase, generation },
                    &self.board,
                ));
            }
            Step::Sent(letter) => {
                let mut envelope = Envelope::new(letter);
                tap.sending(clock, &mut envelope);
                self.envelopes[network.number(letter.to)].push_back(envelope);
                if let Some(watch) = self
                    .watches
                    .last_mut()
                    .filter(|_| letter.from == Address::Coordinator)
                {
                    tap.tracer.orders_sent(watch);
                }
            }
            Step::Received(letter, _) | Step::Rejected(letter, _) => {
                tap.received(
                    clock,
                    &self.envelopes[actor]
                        .pop_front()
                        .expect("each letter has its envelope"),
                );
                let Step::Received(_, Some(phase)) = step else {
                    return;
                };
                let is_done = |watch: &Stopwatch| {
                    (watch.stage.phase, watch.stage.generation) == (phase, letter.generation)
                };
                let mut watch = self.watches.remove(
                    self.watches
                        .iter()
                        .position(is_done)
                        .expect("the phase began"),
                );
                watch.last = letter.from;
                if let Some(board) = network.coordinator.collected().last() {
                    self.board = board.clone();
                }
                if !network.coordinator.skips_barrier(phase) {
                    tap.tracer.barrier_opens(clock, &watch, &self.board);
                }
            }
        }
    }
}
