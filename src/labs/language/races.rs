//! Data races: two accesses to one place, at least one of them a write, with no happens-before order.

use std::collections::HashMap;

use super::machine::{Access, Machine, ThreadStep};
use super::order::{HappensBefore, LogicalClock};

pub(crate) struct Race {
    pub place: usize,
    pub sides: [RaceSide; 2],
}

#[derive(Clone, Copy)]
pub(crate) struct RaceSide {
    /// The index of the step in the slice that was searched for races.
    pub step: usize,
    pub is_write: bool,
}

/// Returns the races among `steps`, which different threads could each take next from `state`. Nothing
/// can order two such steps, so any conflict is a race. A search can thus find races without keeping
/// clocks in its states.
pub(crate) fn races_between(state: &Machine, steps: &[ThreadStep]) -> Vec<Race> {
    let mut races = Vec::new();
    for (writer, step) in steps.iter().enumerate() {
        for write in step
            .accesses()
            .filter(|it| it.is_write && can_race(it, state))
        {
            for (other, other_step) in steps
                .iter()
                .enumerate()
                .filter(|(_, other)| other.thread != step.thread)
            {
                for access in other_step.accesses() {
                    let place = write.places.start.max(access.places.start);
                    if write.places.contains(&place) && access.places.contains(&place) {
                        let sides = [
                            RaceSide {
                                step: writer,
                                is_write: true,
                            },
                            RaceSide {
                                step: other,
                                is_write: access.is_write,
                            },
                        ];
                        races.push(Race { place, sides });
                    }
                }
            }
        }
    }
    races
}

impl ThreadStep {
    /// Returns `true` if one of the two steps writes a plain place that the other step uses. Each was
    /// taken in a copy of `state`.
    pub fn conflicts_with(&self, other: &ThreadStep, state: &Machine) -> bool {
        self.accesses().filter(|it| can_race(it, state)).any(|own| {
            let overlaps = |it: &Access| {
                it.places.start.max(own.places.start) < it.places.end.min(own.places.end)
            };
            other
                .accesses()
                .any(|it| (it.is_write || own.is_write) && overlaps(it))
        })
    }
}

/// Returns `true` if the access is not volatile, and its object already exists in `state`. Each step ran in
/// its own copy of `state`, so two new objects can have the same address without being shared.
fn can_race(access: &Access, state: &Machine) -> bool {
    !access.is_volatile && access.places.start < state.heap.len()
}

/// For each thread, the position in the run (from 1) of that thread's latest step that is known to have
/// happened.
#[derive(Clone, Default)]
struct VectorClock(Vec<usize>);

impl LogicalClock for VectorClock {
    fn merge(&mut self, other: &VectorClock) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            *own = (*own).max(*other);
        }
    }
}

/// Returns the wanted races in one whole run, where the two accesses may lie far apart. Only the first
/// race of each pair of lines is returned.
pub(crate) fn races_in(steps: &[ThreadStep], is_wanted: impl Fn(&Race) -> bool) -> Vec<Race> {
    let mut order = HappensBefore::<VectorClock>::default();
    // For each place: the last write, and each thread's last read since that write.
    let mut latest: HashMap<usize, Vec<RaceSide>> = HashMap::new();
    let mut races: Vec<Race> = Vec::new();
    for (number, step) in steps.iter().enumerate() {
        if step.follows_a_collection {
            latest.clear();
        }
        order.follow(step, |VectorClock(known)| {
            known.resize(known.len().max(step.thread + 1), 0);
            known[step.thread] = number + 1;
            let is_ordered = |side: &RaceSide| {
                known
                    .get(steps[side.step].thread)
                    .is_some_and(|&it| it > side.step)
            };
            for access in step.accesses().filter(|access| !access.is_volatile) {
                let now = RaceSide {
                    step: number,
                    is_write: access.is_write,
                };
                for place in access.places.clone() {
                    let earlier = latest.entry(place).or_default();
                    let conflicts =
                        |it: &&RaceSide| (it.is_write || now.is_write) && !is_ordered(it);
                    for &before in earlier.iter().filter(conflicts) {
                        let race = Race {
                            place,
                            sides: [before, now],
                        };
                        let is_new = races.iter().all(|it| it.lines(steps) != race.lines(steps));
                        if is_new && is_wanted(&race) {
                            races.push(race);
                        }
                    }
                    earlier.retain(|it| {
                        !now.is_write && (it.is_write || steps[it.step].thread != step.thread)
                    });
                    earlier.push(now);
                }
            }
        });
    }
    races
}

impl Race {
    /// If one side is the read of a line such as `n++`, returns that side's step. The write on the
    /// other side can then be lost.
    pub fn interrupted_update<'a>(&self, steps: &'a [ThreadStep]) -> Option<&'a ThreadStep> {
        let reads = self.sides.iter().filter(|side| !side.is_write);
        let mut reading_steps = reads.map(|side| &steps[side.step]);
        reading_steps.find(|step| step.begins_update_of(self.place))
    }

    /// Returns the line numbers of the two accesses, the smaller first.
    pub fn lines(&self, steps: &[ThreadStep]) -> [usize; 2] {
        let mut lines = self.sides.map(|side| steps[side.step].line);
        lines.sort();
        lines
    }
}
