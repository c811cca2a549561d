//! The `--step` screen for a network: a line for each actor, with its next step and its inbox.

use super::{Network, NetworkStep, Protocol};
use crate::labs::findings::SearchFindings;
use crate::labs::layout::SCREEN_LINES;
use crate::labs::schedule::{Status, System};
use crate::labs::{FailureKind, Playable};
use crate::life::Named;
use crate::simulator::observe::{Actor, AnyMessage, Mail};
use crate::simulator::protocol::{Address, Message};
use crate::words::plural;

impl<P: Protocol> Playable for Network<P> {
    fn name(&self, actor: usize) -> String {
        match self.cells.get(actor) {
            Some(_) => self.name_at(Address::cell(actor)),
            None => self.name_at(Address::Coordinator),
        }
    }

    fn obstacle(&self, actor: usize) -> String {
        match self.blocked_send(actor) {
            Some(letter) => format!("waits for room at {}", self.name_at(letter.receiver())),
            None if self.status() == Status::Finished => "has finished".to_owned(),
            None if actor == self.cells.len() => "waits for answers".to_owned(),
            None => "waits for a message".to_owned(),
        }
    }

    fn describe(&self, step: &Self::Step) -> String {
        let received = |letter: &P::Letter| {
            let sender = self.name_at(letter.as_any().from);
            format!("{} from {sender}", word(letter))
        };
        match step {
            NetworkStep::Began(stage) => {
                let phase = stage.phase.name();
                format!("began the {phase} phase of generation {}", stage.generation)
            }
            NetworkStep::Sent(letter) => format!("sent {}", self.addressed(letter)),
            NetworkStep::Lost(letter) => {
                format!("sent {}, and it was lost", self.addressed(letter))
            }
            NetworkStep::Received { letter, .. } => format!("took {}", received(letter)),
            NetworkStep::Rejected(letter) => {
                format!("took {}, and had to refuse it", received(letter))
            }
        }
    }

    fn screen(&self) -> Vec<String> {
        let inbox = format!("inbox (holds {})", self.capacity);
        let mut lines = vec![row("", "actor", "lacks", "next (> can step)", &inbox)];
        lines.extend(self.roll_call(SCREEN_LINES - 2, |actor| self.line(actor)));
        lines.push(
            "lacks: states still to be heard. In an inbox, NW is the state from there.".to_owned(),
        );
        lines
    }

    fn failure_kind(&self) -> Option<FailureKind> {
        if self.status() == Status::Failed {
            Some(FailureKind::Error)
        } else if self.has_wrong_board() {
            Some(FailureKind::Wrong)
        } else {
            (self.is_stuck() || self.circular_wait().is_some()).then_some(FailureKind::Deadlock)
        }
    }

    fn note_state(&self, findings: &mut SearchFindings) {
        if self.blocked_sends().next().is_some() {
            findings.remark("a send is blocked");
        }
    }
}

impl<P: Protocol> Network<P> {
    fn name_at(&self, actor: Address) -> String {
        Actor::at(actor, self.size()).to_string()
    }

    fn addressed(&self, letter: &P::Letter) -> String {
        format!("{} to {}", word(letter), self.name_at(letter.receiver()))
    }

    /// Describes a cell's blocked send, and the cell's own inbox. Returns `None` if the cell is not
    /// blocked.
    pub(super) fn blocked_in_words(&self, cell: usize) -> Option<String> {
        let send = self.addressed(self.blocked_send(cell)?);
        let mut inbox: Vec<&str> = self.inboxes[cell].iter().map(short_word).collect();
        inbox.extend(inbox.is_empty().then_some("empty"));
        Some(format!(
            "{:<11} cannot send {send:<22} own inbox: {}",
            self.name(cell),
            inbox.join(" ")
        ))
    }

    fn line(&self, actor: usize) -> String {
        let next = match (self.outboxes[actor].front(), self.inboxes[actor].front()) {
            _ if !self.can_step(actor) => format!("  {}", self.obstacle(actor)),
            (Some(letter), _) => format!("> send {}", self.addressed(letter)),
            (None, Some(letter)) if self.phase_to_begin(actor).is_none() => {
                format!("> take {}", word(letter))
            }
            (None, _) => "> begin the next phase".to_owned(),
        };
        let inbox = &self.inboxes[actor];
        let (lacks, inbox) = match self.cells.get(actor) {
            Some(cell) => {
                let letters: Vec<&str> = inbox.iter().map(short_word).collect();
                (P::states_awaited(cell).to_string(), letters.join(" "))
            }
            None => (String::new(), plural(inbox.len() as u64, "answer")),
        };
        row(&actor.to_string(), &self.name(actor), &lacks, &next, &inbox)
    }
}

fn row(number: &str, name: &str, lacks: &str, next: &str, inbox: &str) -> String {
    format!("{number:>3} {name:<11} {lacks:<5} {next:<31} {inbox}")
}

fn word(letter: &impl Mail) -> &'static str {
    letter.as_any().message.kind().name()
}

fn short_word(letter: &impl Mail) -> &'static str {
    match letter.as_any().message {
        AnyMessage::Message(Message::State { direction, .. }) => direction.name(),
        _ => word(letter),
    }
}
