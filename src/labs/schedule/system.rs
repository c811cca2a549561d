//! A `System` says which steps are possible, and a `Picker` decides which step is taken.

use std::fmt::Display;

/// One entry of a schedule: an actor, and its choice if its step can have several results.
///
/// A schedule holds each move as one number. With the choice 0, that is just the actor's number.
#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub actor: usize,
    pub choice: usize,
}

impl Move {
    const MOST_ACTORS: usize = 1 << 16;

    pub fn of(number: usize) -> Move {
        Move {
            actor: number % Move::MOST_ACTORS,
            choice: number / Move::MOST_ACTORS,
        }
    }

    pub fn number(self) -> usize {
        self.actor + self.choice * Move::MOST_ACTORS
    }

    /// Returns the move as a student types it, such as `main` or `main=2`. `name` stands for the actor.
    pub fn spelled(self, name: impl Display) -> String {
        match self.choice {
            0 => name.to_string(),
            choice => format!("{name}={choice}"),
        }
    }
}

/// Some actors, as one value that moves on by one actor's step at a time.
pub(crate) trait System: Clone {
    /// The record of one step.
    type Step;

    /// Returns the number of actors. Actors are numbered from 0.
    fn actors(&self) -> usize;

    /// Returns the number of results that the actor's next step can have, as when it draws a random number.
    fn choices(&self, _actor: usize) -> usize {
        1
    }

    /// Here, in `needs_luck` and in `step`, `actor` may be the number of any `Move`.
    fn can_step(&self, actor: usize) -> bool;

    /// Returns `true` if the actor can step, but might never do so, as with a spurious wake-up. A
    /// system must be able to end without such steps.
    fn needs_luck(&self, _actor: usize) -> bool {
        false
    }

    /// Takes the next step of `actor`, which must be able to step.
    fn step(&mut self, actor: usize) -> Self::Step;

    fn status(&self) -> Status;

    /// Returns `true` if the system need not end. Then each actor must always be able to come to rest,
    /// or to finish another turn of its loop.
    fn goes_on_for_ever(&self) -> bool {
        false
    }

    /// Returns `true` if the actor has nothing more to do.
    fn is_at_rest(&self, _actor: usize) -> bool {
        false
    }

    /// Returns the actors that finished a turn of a never-ending loop in the given step.
    fn turns_finished(_step: &Self::Step) -> Vec<usize> {
        Vec::new()
    }

    /// Returns `true` if the step makes no difference to any other actor, and might as well be taken last.
    fn can_be_put_off(_step: &Self::Step) -> bool {
        false
    }

    /// Returns `true` if the system has not failed, but is too large to take more steps.
    fn has_outgrown_a_limit(&self) -> bool {
        false
    }

    /// Estimates the memory that a copy of the system takes.
    fn bytes(&self) -> usize {
        size_of::<Self>()
    }

    /// Estimates the time that a step took. Only a system with slow steps needs to override this.
    fn nanoseconds(_step: &Self::Step) -> usize {
        0
    }

    /// Removes details, such as garbage, that could make two equal states look different. Only a search
    /// calls this method.
    fn tidy(&mut self) {}

    /// Returns the number of each `Move` that can be made.
    fn ready(&self) -> impl Iterator<Item = usize> {
        let actors = (0..self.actors()).filter(|&actor| self.can_step(actor));
        actors.flat_map(|actor| {
            (0..self.choices(actor)).map(move |choice| Move { actor, choice }.number())
        })
    }

    /// Returns a copy of the system in which the actors in `schedule` have stepped, in order.
    fn after(&self, schedule: &[usize]) -> Self {
        let mut system = self.clone();
        for &actor in schedule {
            system.step(actor);
        }
        system
    }

    /// Returns `true` if the system is unfinished and no actor can step.
    fn is_stuck(&self) -> bool {
        self.status() == Status::Unfinished && self.ready().next().is_none()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Unfinished,
    Finished,
    /// The system has gone wrong, and takes no more steps.
    Failed,
}

pub(crate) trait Picker<S: System> {
    /// Picks one of the actors that can step. `None` ends the run.
    fn pick(&mut self, system: &S) -> Option<Pick>;
}

impl<S: System> Picker<S> for Box<dyn Picker<S>> {
    fn pick(&mut self, system: &S) -> Option<Pick> {
        self.as_mut().pick(system)
    }
}

pub(crate) struct Pick {
    pub actor: usize,
    /// The time of the step, in simulated microseconds. Times never decrease.
    pub time: u64,
}
