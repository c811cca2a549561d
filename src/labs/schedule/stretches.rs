//! Fewer states for a search: each actor takes a whole stretch of steps at a time.
//!
//! Many steps can change places with another actor's step, and no actor can tell. A `Take`, such as taking
//! a lock, can always be put later. A `Give`, such as giving a lock up, can always be put earlier. A `Plain`
//! read or write can go either way. So any schedule can be sorted into one with the same result, in which
//! each actor's steps come in stretches of this shape (Lipton's reduction):
//!
//! ```text
//! Plain ...  one Take  Plain ...  one Other  Give ...
//! ```
//!
//! Each part may be missing. A stretch ends before a second `Take`, so that the search still sees an actor
//! that holds one lock and waits for another. With `Reach::TwoTakes`, a stretch may include a second `Take`.
//!
//! All this holds only if no two plain steps race. So the caller must look for races among the stretches
//! of each state, and search in ordinary steps if there is one.

use std::{iter, mem};

use arrayvec::ArrayVec;

use super::{Move, Status, System};

/// Without this limit, a loop on a plain field would never end its stretch. Ending a stretch early misses
/// no schedule.
const LONGEST_STRETCH: usize = 200;
const USUAL_STRETCH: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum StepKind {
    /// A read or a write of plain memory.
    Plain,
    /// A step that can only hold other actors up, such as taking a lock.
    Take,
    /// A step that can only let other actors go on, such as giving up a lock.
    Give,
    /// A step that makes no difference to any other actor yet, such as joining a thread that has ended.
    Unnoticed,
    Other,
}

/// A system that can say which of its steps may change places.
pub(crate) trait Stretchable: System {
    fn kind_of_next_step(&self, actor: usize) -> StepKind;

    /// Returns an ID for the lock or semaphore that the actor's next step will take, or `None` if its ID could
    /// differ between states.
    fn thing_to_take(&self, actor: usize) -> Option<usize>;

    /// Returns `true` if nothing has failed, and the actor's next step needs no luck and has one result.
    fn is_sure_to_step(&self, actor: usize) -> bool;

    /// Returns `true` if `step` did more than its kind says, as when a plain step prints.
    fn has_a_side_effect(&self, step: &Self::Step) -> bool;

    /// Returns `true` if the actor has stopped, and nothing depends on the moment at which it stopped.
    fn has_stopped_unnoticed(&self, actor: usize) -> bool;
}

/// How far a stretch goes.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(crate) enum Reach {
    /// Each step that is not plain is a stretch by itself.
    PlainSteps,
    /// A stretch ends before its second `Take`.
    OneTake,
    /// A stretch goes on through its second `Take`, if that lock is free. In a deadlock cycle, each lock is held
    /// by one actor (outer) and wanted by another (inner). So no deadlock is missed if no lock has both roles,
    /// which the caller must check with `Nesting`.
    TwoTakes,
}

#[derive(Clone, Hash)]
pub(crate) struct InStretches<S> {
    pub system: S,
    pub reach: Reach,
}

pub(crate) struct Stretch<Step> {
    pub actor: usize,
    pub steps: Vec<Step>,
    /// The index of each `Take` among the steps.
    pub takes: ArrayVec<usize, 2>,
    /// The `thing_to_take` of each `Take` that the stretch reached, including one that it stopped just before.
    pub(super) wanted: ArrayVec<Option<usize>, 3>,
    can_be_put_off: bool,
}

impl<S: Stretchable> InStretches<S> {
    /// Turns a schedule of stretches into the same schedule in ordinary steps.
    pub fn in_ordinary_steps(mut self, schedule: &[usize]) -> Vec<usize> {
        let mut ordinary = Vec::new();
        for &picked in schedule {
            // Call `tidy` as the search did, or a stretch could end at a different step.
            self.tidy();
            let stretch = self.step(picked);
            ordinary.push(picked);
            ordinary.extend(iter::repeat_n(stretch.actor, stretch.steps.len() - 1));
        }
        ordinary
    }
}

impl<S: Stretchable> System for InStretches<S> {
    type Step = Stretch<S::Step>;

    fn step(&mut self, mut picked: usize) -> Stretch<S::Step> {
        use StepKind::*;
        let actor = Move::of(picked).actor;
        let mut steps = Vec::with_capacity(USUAL_STRETCH);
        let (mut takes, mut wanted) = (ArrayVec::new(), ArrayVec::new());
        let mut is_all_plain = true;
        // Once another actor could notice the stretch, no `Take`, `Plain` or `Other` step may follow.
        let mut is_noticed = false;
        loop {
            let kind = self.system.kind_of_next_step(actor);
            if kind == Take && !is_noticed {
                wanted.push(self.system.thing_to_take(actor));
            }
            let fits = match kind {
                _ if self.reach == Reach::PlainSteps => is_all_plain && kind == Plain,
                Give | Unnoticed => true,
                _ if is_noticed => false,
                Plain | Other => true,
                Take if wanted.len() == 1 => true,
                Take => self.reach == Reach::TwoTakes && matches!(wanted[..], [_, Some(_)]),
            };
            let goes_on =
                || fits && steps.len() < LONGEST_STRETCH && self.system.is_sure_to_step(actor);
            if !steps.is_empty() && !goes_on() {
                break;
            }
            takes.extend((kind == Take).then_some(steps.len()));
            // Only the first step can have a choice.
            let step = self.system.step(mem::replace(&mut picked, actor));
            is_noticed |= matches!(kind, Give | Other) || self.system.has_a_side_effect(&step);
            is_all_plain &= kind == Plain;
            steps.push(step);
        }
        let is_private = is_all_plain && !is_noticed && self.reach != Reach::PlainSteps;
        Stretch {
            actor,
            steps,
            takes,
            wanted,
            can_be_put_off: is_private && self.system.has_stopped_unnoticed(actor),
        }
    }

    fn can_be_put_off(stretch: &Stretch<S::Step>) -> bool {
        stretch.can_be_put_off
    }

    fn turns_finished(stretch: &Stretch<S::Step>) -> Vec<usize> {
        stretch.steps.iter().flat_map(S::turns_finished).collect()
    }

    fn nanoseconds(stretch: &Stretch<S::Step>) -> usize {
        const FOR_EACH_STEP: usize = 300;
        let times = stretch.steps.iter().map(S::nanoseconds);
        times.map(|it| FOR_EACH_STEP + it).sum()
    }

    // The rest is the same as in the system itself.

    fn actors(&self) -> usize {
        self.system.actors()
    }

    fn choices(&self, actor: usize) -> usize {
        self.system.choices(actor)
    }

    fn can_step(&self, actor: usize) -> bool {
        self.system.can_step(actor)
    }

    fn needs_luck(&self, actor: usize) -> bool {
        self.system.needs_luck(actor)
    }

    fn status(&self) -> Status {
        self.system.status()
    }

    fn goes_on_for_ever(&self) -> bool {
        self.system.goes_on_for_ever()
    }

    fn is_at_rest(&self, actor: usize) -> bool {
        self.system.is_at_rest(actor)
    }

    fn has_outgrown_a_limit(&self) -> bool {
        self.system.has_outgrown_a_limit()
    }

    fn bytes(&self) -> usize {
        self.system.bytes()
    }

    fn tidy(&mut self) {
        self.system.tidy();
    }
}
