//! The one place that every send and every receive passes.

use super::{Clock, Envelope, Passage, Tracer, Trouble};
use crate::protocol::{Address, Message};

pub(crate) struct Observer {
    pub tracer: Tracer,
    pub trouble: Trouble,
    /// Whether there is anything to do for a message. In most runs there is not.
    is_watching: bool,
}

impl Observer {
    pub fn new(tracer: Tracer, trouble: Trouble) -> Observer {
        Observer {
            is_watching: tracer.traces_messages() || !trouble.is_none(),
            tracer,
            trouble,
        }
    }

    pub fn is_watching(&self) -> bool {
        self.is_watching
    }

    /// Call this before the send, so that no receive is ever logged before its send.
    #[inline]
    pub fn sending(&self, clock: &mut Clock, envelope: &mut Envelope) {
        if self.is_watching {
            self.watch_send(clock, envelope);
        }
    }

    #[inline]
    pub fn received(&self, clock: &mut Clock, envelope: &Envelope) {
        if self.is_watching {
            self.watch_receive(clock, envelope);
        }
    }

    #[cold]
    fn watch_send(&self, clock: &mut Clock, envelope: &mut Envelope) {
        let sender = self.number(envelope.letter.from);
        let generation = envelope.letter.generation;
        if let Message::Committed { verdict } = &mut envelope.letter.message {
            verdict.state = self.trouble.reported(sender, generation, verdict.state);
        }
        envelope.sent_at = self.see_send(clock, envelope.letter.into());
    }

    #[cold]
    fn watch_receive(&self, clock: &mut Clock, envelope: &Envelope) {
        self.see_receive(clock, envelope.letter.into(), envelope.sent_at);
    }

    /// Gives the time that must travel with it.
    pub fn see_send(&self, clock: &mut Clock, passage: Passage) -> u64 {
        let sender = self.number(passage.from);
        let now = clock.tick();
        self.tracer.send(passage, now);
        self.trouble
            .disturb(sender..sender + 1, passage.generation, now);
        now
    }

    pub fn see_receive(&self, clock: &mut Clock, passage: Passage, sent_at: u64) {
        let receiver = self.number(passage.to);
        let now = clock.tick_past(sent_at);
        self.tracer.receive(passage, now);
        self.trouble
            .disturb(receiver..receiver + 1, passage.generation, now);
    }

    fn number(&self, actor: Address) -> usize {
        actor.number(self.tracer.size().cells())
    }
}
