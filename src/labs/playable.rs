//! What a system must be able to say of itself, for a student to be its scheduler.

use std::hash::Hash;

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::findings::SearchFindings;
use super::layout::SCREEN_WIDTH;
use crate::labs::schedule::{Status, System};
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
    /// It follows "a schedule".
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

    /// Why an actor cannot step. It follows the actor's name.
    fn obstacle(&self, actor: usize) -> String;

    /// What a step did. It follows the actor's name.
    fn describe(&self, step: &Self::Step) -> String;

    /// The lines to show. There are at most `SCREEN_LINES`.
    fn screen(&self) -> Vec<String>;

    fn failure_kind(&self) -> Option<FailureKind>;

    fn has_failed(&self) -> bool {
        self.failure_kind().is_some()
    }

    /// Whether it has come to a place where it would wait. A step may still force it on.
    fn is_waiting(&self, actor: usize) -> bool {
        !self.can_step(actor)
    }

    /// What a search should know of this state, short of a failure.
    fn note_state(&self, _findings: &mut SearchFindings) {}

    /// The same, for all the steps that can be taken from it.
    fn note_steps(&self, _steps: &[Self::Step], _findings: &mut SearchFindings) {}

    /// A sentence to add, when a search from this state has found no failure. If the search met a limit,
    /// `furthest` is a schedule to the last state that it reached.
    fn remark_on_search(&self, _furthest: Option<&[usize]>) -> Option<String> {
        None
    }

    /// Returns `true` if the failure is one that may not have happened, and this actor's step shows so.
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
        let names: Vec<String> = schedule.iter().map(|&actor| self.name(actor)).collect();
        names.join(",")
    }

    /// A line for each actor. If they are too many, those that can step come first.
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
