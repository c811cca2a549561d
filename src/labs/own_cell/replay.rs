//! Running a case again for the trace, with the student's wrong reply in place of the right reply.

use super::conversation::CellCase;
use super::examiner::Examination;
use super::lines::Reply;
use crate::labs::Experiment;
use crate::labs::messages::{Network, NetworkRun};
use crate::labs::schedule::{Script, Turns};
use crate::life::{Fate, Tally, Verdict};
use crate::simulator::observe::TraceSetup;
use crate::simulator::protocol::{Address, Cell, Letter, Message};

impl Examination {
    /// Returns the experiment of the failing case, or else of the last case. Returns `None` if the
    /// program broke the protocol.
    pub fn experiment(&self) -> Option<&Experiment> {
        Some(&self.case()?.experiment)
    }

    pub fn trace(&self, trace: TraceSetup) {
        let Some(case) = self.case() else {
            return;
        };
        let experiment = Experiment {
            trace: Some(trace),
            ..case.experiment.clone()
        };
        let network = Network::new(&experiment);
        let mut run = NetworkRun::new(&experiment, network, Script::new(&case.schedule)).finish();
        if !self.is_right() {
            case.show_fault(&mut run);
        }
    }
}

impl CellCase {
    fn show_fault(&self, run: &mut NetworkRun) {
        let last = self.exchanges.last().expect("it has failed");
        let from = Address::cell(self.cell);
        let heard = run.steps().next_back().and_then(|step| step.received());
        let generation = heard.map_or(1, |letter| letter.generation);
        let fresh = &Network::new(&self.experiment).cells[self.cell];
        let owed = run.outbox(from).front().map(|letter| letter.message);
        let mut letters: Vec<Letter> = Vec::new();
        for (place, &reply) in last.said.iter().enumerate() {
            // A trace has one id for each message of a generation, so cannot show a repeated message.
            let is_repeat = last.said[..place]
                .iter()
                .any(|earlier| earlier.is_like(reply));
            if let Some((to, message)) =
                real_form(reply, fresh, &run.network().cells[self.cell], owed)
                && !is_repeat
            {
                letters.push(Letter {
                    from,
                    to,
                    generation,
                    message,
                });
            }
        }
        let sends = vec![self.cell; letters.len()];
        *run.outbox(from) = letters.into();
        run.go_on_with(Script::new(&sends));
        let fault = self.fault();
        let note = format!(
            "fault: at {}, {}. {}",
            run.name(from),
            fault.kind,
            fault.why
        );
        run.note(generation, note);
        // Let the real cells run on, to show which actors are left waiting.
        if last.missing().is_some() {
            run.go_on_with(Turns::new(self.experiment.seed));
        }
    }
}

/// Returns the receiver and the message that `reply` stands for, or `None` if no real message matches.
fn real_form(
    reply: Reply,
    fresh: &Cell,
    now: &Cell,
    owed: Option<Message>,
) -> Option<(Address, Message)> {
    Some(match reply {
        Reply::State(to, state) => {
            let neighbour = fresh
                .waiting_for()
                .into_iter()
                .find(|it| it.direction == to)?;
            let direction = to.opposite();
            (
                Address::Cell(neighbour.id),
                Message::State { direction, state },
            )
        }
        Reply::Counted(live) => {
            let live = u8::try_from(live).ok().filter(|&live| live <= 8)?;
            let tally = Tally {
                live,
                ..Tally::default()
            };
            (Address::Coordinator, Message::Counted { tally })
        }
        Reply::Committed(state) => {
            let right = match owed {
                Some(Message::Committed { verdict }) => verdict,
                _ => now.verdict(),
            };
            let fate = match (right.was.is_alive(), state.is_alive()) {
                (true, true) => Fate::Survives,
                (true, false) => Fate::Dies,
                (false, true) => Fate::Born,
                (false, false) => Fate::StaysDead,
            };
            let verdict = Verdict::new(right.was, right.tally, fate);
            (Address::Coordinator, Message::Committed { verdict })
        }
    })
}
