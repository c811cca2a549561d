//! The one place that every send and every receive passes.

use super::{Clock, Envelope, Tracer, Trouble};
use crate::protocol::{Address, Letter, Message};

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

    /// Call this before the send, so that no receive is ever logged before its send.
    #[inline]
    pub fn sending(&self, clock: &mut Clock, letter: &Letter) -> Envelope {
        if self.is_watching {
            return self.watch_send(clock, letter);
        }
        Envelope {
            letter: *letter,
            sent_at: 0,
        }
    }

    #[inline]
    pub fn received(&self, clock: &mut Clock, envelope: &Envelope) -> Letter {
        if self.is_watching {
            self.watch_receive(clock, envelope);
        }
        envelope.letter
    }

    #[cold]
    fn watch_send(&self, clock: &mut Clock, letter: &Letter) -> Envelope {
        let mut letter = *letter;
        let sender = self.number(letter.from);
        if let Message::Committed { verdict } = &mut letter.message {
            verdict.state = self
                .trouble
                .reported(sender, letter.generation, verdict.state);
        }
        let sent_at = clock.tick();
        self.tracer.send(letter, sent_at);
        self.trouble
            .disturb(sender..sender + 1, letter.generation, sent_at);
        Envelope { letter, sent_at }
    }

    #[cold]
    fn watch_receive(&self, clock: &mut Clock, envelope: &Envelope) {
        let letter = envelope.letter;
        let receiver = self.number(letter.to);
        let now = clock.tick_past(envelope.sent_at);
        self.tracer.receive(letter, now);
        self.trouble
            .disturb(receiver..receiver + 1, letter.generation, now);
    }

    fn number(&self, actor: Address) -> usize {
        actor.number(self.tracer.size().cells())
    }
}
