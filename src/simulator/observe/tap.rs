//! The one place that every send and every receive passes, so that it can be traced or disturbed.

use super::{AnyLetter, Clock, Envelope, FaultInjector, Mail, Tracer};
use crate::simulator::protocol::Address;

pub(crate) struct MessageTap {
    pub tracer: Tracer,
    pub injector: FaultInjector,
    /// `false` in most runs, in which no message is ever traced or disturbed.
    may_be_active: bool,
}

impl MessageTap {
    pub fn new(tracer: Tracer, injector: FaultInjector) -> MessageTap {
        MessageTap {
            may_be_active: tracer.traces_messages() || !injector.is_none(),
            tracer,
            injector,
        }
    }

    /// Returns `true` if messages are being traced or disturbed now.
    #[inline]
    pub fn is_active(&self) -> bool {
        self.may_be_active && !(self.tracer.pause.is_set() && self.injector.is_none())
    }

    /// Call this before the send, so that no receive is ever logged before its send.
    #[inline]
    pub fn seal<L: Mail>(&self, clock: &mut Clock, mut letter: L) -> Envelope<L> {
        let mut sent_at = 0;
        if self.is_active() {
            sent_at = self.see_send(clock, &mut letter);
        }
        Envelope { letter, sent_at }
    }

    /// Call this after the receive.
    #[inline]
    pub fn received(&self, clock: &mut Clock, envelope: &Envelope<impl Mail>) {
        if self.is_active() {
            self.see_receive(clock, &envelope.letter, envelope.sent_at);
        }
    }

    /// Returns the Lamport time of the send.
    #[inline]
    pub fn see_send(&self, clock: &mut Clock, letter: &mut impl Mail) -> u64 {
        let now = clock.tick();
        if self.cares_about(letter.as_any()) {
            self.inspect_send(letter, now);
        }
        now
    }

    #[inline]
    pub fn see_receive(&self, clock: &mut Clock, letter: &impl Mail, sent_at: u64) {
        let now = clock.tick_past(sent_at);
        if self.cares_about(letter.as_any()) {
            self.inspect_receive(letter, now);
        }
    }

    /// Returns `true` if the letter is traced or disturbed. Any other letter only moves a clock.
    #[inline]
    fn cares_about(&self, letter: AnyLetter) -> bool {
        self.tracer.traces_an_end_of(letter) || !self.injector.is_none()
    }

    #[inline(never)]
    fn inspect_send(&self, letter: &mut impl Mail, now: u64) {
        let AnyLetter {
            from, generation, ..
        } = letter.as_any();
        let sender = self.number(from);
        letter.change_reported_states(|generation, state| {
            self.injector.reported(sender, generation, state)
        });
        self.tracer.send(letter.as_any(), now);
        self.injector.disturb(sender..sender + 1, generation, now);
    }

    #[inline(never)]
    fn inspect_receive(&self, letter: &impl Mail, now: u64) {
        let letter = letter.as_any();
        let receiver = self.number(letter.to);
        self.tracer.receive(letter, now);
        self.injector
            .disturb(receiver..receiver + 1, letter.generation, now);
    }

    fn number(&self, actor: Address) -> usize {
        actor.number(self.tracer.size().cells())
    }
}
