//! Explaining the mistake in a wrong reply.

use super::lines::Reply;
use crate::life::{Direction, Named, Rule};
use crate::simulator::protocol::{Cell, Message};
use crate::words::plural;

/// One line that was sent to a cell, and the replies to that line.
#[derive(Clone)]
pub(super) struct Exchange {
    pub line: String,
    /// The message that `line` stands for, or `None` for a `new` line.
    pub heard: Option<Message>,
    pub said: Vec<Reply>,
    /// The replies of the real cell.
    pub owed: Vec<Reply>,
}

impl Exchange {
    /// Returns `true` if the program gave the same replies as the real cell, in any order.
    pub fn is_right(&self) -> bool {
        self.said.len() == self.owed.len() && self.owed.iter().all(|it| self.said.contains(it))
    }

    pub fn missing(&self) -> Option<Reply> {
        let is_unsaid = |owed: &&Reply| !self.said.iter().any(|said| said.is_like(**owed));
        self.owed.iter().find(is_unsaid).copied()
    }

    pub fn is_count(&self) -> bool {
        matches!(self.heard, Some(Message::Count { .. }))
    }
}

pub(super) struct CellMistake {
    /// A short name, such as "a wrong tally".
    pub kind: &'static str,
    pub why: String,
}

/// Explains one cell's mistake. Only the last of the `exchanges` is wrong.
pub(super) struct Judge<'a> {
    pub exchanges: &'a [Exchange],
    /// The real cell, before receiving any message.
    pub fresh: &'a Cell,
    pub rule: Rule,
    pub is_right_if_count_is_first: bool,
}

impl Judge<'_> {
    pub fn fault(&self) -> CellMistake {
        let last = self.last();
        let mut unanswered = last.owed.clone();
        for &said in &last.said {
            let Some(place) = unanswered.iter().position(|owed| owed.is_like(said)) else {
                return self.unwanted(said);
            };
            let owed = unanswered.remove(place);
            if owed != said {
                return self.wrong(said, owed);
            }
        }
        self.missing(unanswered[0])
    }

    fn last(&self) -> &Exchange {
        &self.exchanges[self.exchanges.len() - 1]
    }

    /// Returns the exchanges since `new`, or since the commit that ended the previous generation.
    fn this_generation(&self) -> &[Exchange] {
        let earlier = &self.exchanges[..self.exchanges.len() - 1];
        let ends_one = |it: &Exchange| matches!(it.heard, None | Some(Message::Commit));
        &self.exchanges[earlier
            .iter()
            .rposition(ends_one)
            .map_or(0, |place| place + 1)..]
    }

    fn directions(&self) -> Vec<Direction> {
        let neighbours = self.fresh.waiting_for();
        neighbours.iter().map(|it| it.direction).collect()
    }

    fn states_heard(&self) -> impl Iterator<Item = (Direction, bool)> {
        self.this_generation()
            .iter()
            .filter_map(|it| match it.heard? {
                Message::State { direction, state } => Some((direction, state.is_alive())),
                _ => None,
            })
    }

    fn live_heard(&self) -> usize {
        self.states_heard()
            .filter(|&(_, is_alive)| is_alive)
            .count()
    }

    /// Returns a hint for a mistake that only some schedules show.
    fn clue(&self) -> &'static str {
        let generation = self.this_generation();
        if self.is_right_if_count_is_first && generation.iter().skip(1).any(Exchange::is_count) {
            " A state can come before the cell's own `count`, and must be kept. So clear the tally \
             at `commit`, and not at `count`."
        } else if generation.len() + 1 < self.exchanges.len() {
            " Its first generation was right. Does `commit` leave something from it behind?"
        } else {
            " It goes wrong whichever of `count` and the states comes first, so look at what the \
             `state` handler does with each state."
        }
    }

    fn unwanted(&self, said: Reply) -> CellMistake {
        let last = self.last();
        let mut so_far = self.this_generation().iter().flat_map(|it| &it.owed);
        let early = |why: &str| CellMistake {
            kind: "an early message",
            why: why.to_owned(),
        };
        match said {
            Reply::State(to, _) if !self.directions().contains(&to) => CellMistake {
                kind: "a state sent off the board",
                why: format!(
                    "It has no neighbour to the {}. Send only in the directions that `new` gave.",
                    to.name()
                ),
            },
            _ if so_far.any(|owed| owed.is_like(said)) => CellMistake {
                kind: "an extra message",
                why: format!(
                    "`{said}` is one too many: each message is sent once in a generation."
                ),
            },
            _ if last.heard.is_none() => early("`new` is answered with `done` alone."),
            Reply::State(..) => early("A cell sends its state only when it is told to count."),
            Reply::Counted(_) => early(&self.too_soon_to_count()),
            Reply::Committed(_) => {
                early("A cell may change only at `commit`, when every cell has counted.")
            }
        }
    }

    fn too_soon_to_count(&self) -> String {
        let mut silent = self.directions();
        silent.retain(|&it| self.states_heard().all(|(from, _)| from != it));
        let names: Vec<&str> = silent.iter().map(|it| it.name()).collect();
        if names.is_empty() {
            return "It has every state, but has not been told to count, and so has not sent its own \
                    state. `counted` must wait for both."
                .to_owned();
        }
        format!(
            "It has no state yet from {}. `counted` must wait for every neighbour.",
            names.join(", ")
        )
    }

    fn wrong(&self, said: Reply, owed: Reply) -> CellMistake {
        let instead = format!("It said `{said}`, and not `{owed}`.");
        let live = plural(self.live_heard() as u64, "live neighbour");
        let (kind, why) = match owed {
            Reply::State(..) => (
                "a wrong state",
                "A cell sends the state that it last committed, or that `new` gave it.".to_owned(),
            ),
            Reply::Counted(_) => (
                "a wrong tally",
                format!("In this generation it has heard of {live}.{}", self.clue()),
            ),
            Reply::Committed(_) => {
                let rule = rule_in_words(self.rule);
                let why = format!("It had {live}, and the rule is {rule}.");
                ("a wrong state", why)
            }
        };
        CellMistake {
            kind,
            why: format!("{instead} {why}"),
        }
    }

    fn missing(&self, owed: Reply) -> CellMistake {
        let why = match owed {
            Reply::State(..) => "At `count`, a cell sends its state to every neighbour. That one would wait for ever.".to_owned(),
            Reply::Counted(_) if self.last().is_count() => {
                let reason = match self.directions().is_empty() {
                    true => "It has no neighbours to wait for",
                    false => "States that come before `count` must be kept. It had them all",
                };
                format!(
                    "{reason}, so nothing more will come, and the coordinator would wait for ever. \
                     Check whether the tally is complete after `count`, as well as after a state."
                )
            }
            Reply::Counted(_) => format!(
                "It has been told to count and has every state, so the coordinator would wait for \
                 ever.{}",
                self.clue()
            ),
            Reply::Committed(_) => "The coordinator would wait for it for ever.".to_owned(),
        };
        CellMistake {
            kind: "a missing message, and so a stall",
            why: format!("It did not say `{owed}`. {why}"),
        }
    }
}

fn rule_in_words(rule: Rule) -> String {
    match rule == Rule::CONWAY {
        true => "that a live cell survives with 2 or 3, and a dead one is born with 3".to_owned(),
        false => rule.to_string(),
    }
}
