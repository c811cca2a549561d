//! The tap at the coordinator: phases, barriers and boards.

use std::time::Instant;

use super::{Clock, Tap};
use crate::engine::Engine;
use crate::life::Named;
use crate::life::{Grid, World};
use crate::observe::{Actor, Event, Opening};
use crate::protocol::{Address, Phase};

/// The stopwatch of one phase.
pub(crate) struct PhaseWatch {
    pub phase: Phase,
    pub generation: u64,
    /// Who answered last.
    pub last: Address,
    pub(in crate::engine) began_ns: u64,
    pub(in crate::engine) orders_sent_ns: u64,
}

impl Tap {
    pub(in crate::engine) fn started(&self, engine: Engine, threads: usize, world: &World) {
        if !self.options.silent {
            let text = format!(
                "{} board, {} edges, {}, {engine} engine, {}",
                self.size,
                world.edges.name(),
                world.laws.rule,
                crate::words::plural(threads as u64, "thread")
            );
            Event::EngineStarted { text }.emit();
        }
    }

    fn traces(&self, generation: u64) -> bool {
        self.traces_phases && self.options.filter.has_generation(generation)
    }

    /// How many of the `most` generations from `generation` can run unseen, or 1 if it is traced.
    pub(in crate::engine) fn batch(&self, generation: u64, most: u64) -> u64 {
        match &self.options.filter.generations {
            _ if self.traces(generation) => 1,
            Some(range) if self.traces_phases && generation < *range.start() => {
                most.min(range.start() - generation)
            }
            _ => most,
        }
    }

    pub fn phase_begins(
        &self,
        clock: &mut Clock,
        phase: Phase,
        generation: u64,
        board: &Grid,
    ) -> PhaseWatch {
        let mut began_ns = 0;
        if self.traces(generation) {
            if phase == Phase::Count {
                Event::Board {
                    moment: self.moment(generation, clock.tick()),
                    board: board.clone(),
                }
                .emit();
            }
            let moment = self.moment(generation, clock.tick());
            Event::Phase { moment, phase }.emit();
            began_ns = moment.time_ns;
        }
        PhaseWatch {
            phase,
            generation,
            last: Address::Coordinator,
            began_ns,
            orders_sent_ns: began_ns,
        }
    }

    pub fn orders_sent(&self, watch: &mut PhaseWatch) {
        if self.traces(watch.generation) {
            watch.orders_sent_ns = self.now_ns();
        }
    }

    pub fn barrier_opens(&self, clock: &mut Clock, watch: &PhaseWatch, board: &Grid) {
        if self.traces(watch.generation) {
            let moment = self.moment(watch.generation, clock.tick());
            Event::Barrier(Opening {
                moment,
                phase: watch.phase,
                last: Actor::at(watch.last, self.size),
                phase_ns: moment.time_ns.saturating_sub(watch.began_ns),
                waited_ns: moment.time_ns.saturating_sub(watch.orders_sent_ns),
            })
            .emit();
            if watch.phase == Phase::Commit {
                Event::Collected {
                    moment: self.moment(watch.generation, clock.tick()),
                    board: board.clone(),
                }
                .emit();
            }
        }
    }

    /// Times a generation on an engine that has no phases.
    pub(in crate::engine) fn timed<T>(&self, generation: u64, work: impl FnOnce() -> T) -> T {
        let began = self.traces(generation).then(Instant::now);
        let result = work();
        if let Some(began) = began {
            Event::Computed {
                generation,
                phase_ns: began.elapsed().as_nanos() as u64,
            }
            .emit();
        }
        result
    }

    /// A lab's remark on what it has just done or found.
    pub fn note(&self, clock: &mut Clock, generation: u64, text: &str) {
        if self.traces(generation) {
            Event::Note {
                moment: self.moment(generation, clock.tick()),
                text: text.to_owned(),
            }
            .emit();
        }
    }
}
