//! The descriptions that a system must provide, so that a student can be its scheduler.

use std::hash::Hash;

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::findings::{QuickSearch, SearchFindings};
use super::layout::SCREEN_WIDTH;
use crate::labs::schedule::{Move, SearchBudget, Status, System};
use crate::words::clipped;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum FailureKind {
    Wrong,
    Deadlock,
    Endless,
    Error,
}

impl FailureKind {
    /// Returns words that complete the sentence "A schedule ...".
    pub(super) fn in_words(self) -> &'static str {
        match self {
            FailureKind::Wrong => "gives a wrong result",
            FailureKind::Deadlock => "deadlocks",
            FailureKind::Endless => "can never end",
            FailureKind::Error => "ends in an error",
        }
    }
}

pub(super) trait Playable: System + Hash + 'static {
    fn name(&self, actor: usize) -> String;

    /// Says why `actor` cannot step, in words that follow the actor's name.
    fn obstacle(&self, actor: usize) -> String;

    /// Describes `step`, in words that follow the actor's name.
    fn describe(&self, step: &Self::Step) -> String;

    /// Returns at most `SCREEN_LINES` lines that show the current state.
    fn screen(&self) -> Vec<String>;

    fn failure_kind(&self) -> Option<FailureKind>;

    fn has_failed(&self) -> bool {
        self.failure_kind().is_some()
    }

    /// Returns `true` if `actor` is waiting. A waiting actor may still be able to step, for example by a
    /// spurious wake-up.
    fn is_waiting(&self, actor: usize) -> bool {
        !self.can_step(actor)
    }

    /// Returns `true` if `actor` can step, but means to let the other actors run for a while first.
    fn is_pausing(&self, _actor: usize) -> bool {
        false
    }

    /// Adds to `findings` any facts about this state, other than a failure.
    fn note_state(&self, _findings: &mut SearchFindings) {}

    /// Adds to `findings` any facts about `steps`, which are all the steps possible from this state.
    fn note_steps(&self, _steps: &[Self::Step], _findings: &mut SearchFindings) {}

    /// Adds to `findings` the races of a few whole runs, which a search that met its limit may not have reached.
    fn note_races_of_some_runs(&self, _findings: &mut SearchFindings) {}

    /// Returns an extra sentence for a search from this state that found no failure. If the search met a
    /// limit, `furthest` is a schedule to the last state reached.
    fn remark_on_search(
        &self,
        _furthest: Option<&[usize]>,
        _findings: &SearchFindings,
    ) -> Option<String> {
        None
    }

    /// Returns a failing schedule from this state that needs no slow thread, if the failing `schedule` needs one.
    fn failure_with_no_slow_thread(&self, _schedule: &[usize]) -> Option<Vec<usize>> {
        None
    }

    /// Searches from this state with fewer states than `search` needs, if the system has a way to do so.
    fn search_quickly(
        &self,
        _budget: SearchBudget,
        _is_wanted: &mut dyn FnMut(&Self) -> bool,
    ) -> Option<QuickSearch> {
        None
    }

    /// Returns the state from which a second search lists the outputs, if the first search does not.
    fn start_for_outputs(&self) -> Option<Self> {
        None
    }

    /// Returns `true` if the apparent failure is not certain, because `actor` may still be able to step.
    fn can_escape_failure(&self, _actor: usize) -> bool {
        false
    }

    fn is_over(&self) -> bool {
        self.status() != Status::Unfinished || self.has_failed()
    }

    fn drawn(&self) -> String {
        let lines = self.screen().into_iter();
        let lines = lines.map(|line| clipped(line.trim_end(), SCREEN_WIDTH));
        lines.collect::<Vec<_>>().join("\n")
    }

    fn spelled(&self, schedule: &[usize]) -> String {
        let names: Vec<String> = schedule
            .iter()
            .map(|&it| Move::of(it))
            .map(|it| it.spelled(self.name(it.actor)))
            .collect();
        names.join(",")
    }

    /// Returns a line for each actor, in at most `room` lines. If some actors must be left out, the
    /// actors that can step come first.
    fn roll_call(&self, room: usize, line: impl Fn(usize) -> String) -> Vec<String> {
        let mut actors: Vec<usize> = (0..self.actors()).collect();
        if actors.len() <= room {
            return actors.into_iter().map(line).collect();
        }
        actors.sort_by_key(|&actor| !self.can_step(actor));
        let hidden = actors.split_off(room - 1);
        let ready = hidden.iter().filter(|&&actor| self.can_step(actor)).count();
        let rest = format!("and {} more, of which {ready} can step", hidden.len());
        actors.into_iter().map(line).chain([rest]).collect()
    }
}
