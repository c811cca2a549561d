//! Chains of messages, in which each message led to the next message.

use std::rc::Rc;

use crate::life::Named;
use crate::simulator::observe::MessageEvent;

/// A send, linked to an earlier message that the sender had received.
pub(super) struct Chain {
    pub send: MessageEvent,
    pub cause: Option<Received>,
}

#[derive(Clone)]
pub(super) struct Received {
    pub chain: Rc<Chain>,
    pub time_ns: u64,
}

impl Received {
    /// Returns the messages of the chain, from the first message to `self`.
    pub fn in_order(&self) -> Vec<&Received> {
        let back = std::iter::successors(Some(self), |it| it.chain.cause.as_ref());
        let mut links: Vec<&Received> = back.collect();
        links.reverse();
        links
    }
}

/// Frees the chain in a loop. A file can describe a chain of any length, so the default recursive drop
/// could overflow the stack.
impl Drop for Chain {
    fn drop(&mut self) {
        let mut next = self.cause.take();
        while let Some(received) = next {
            next = Rc::into_inner(received.chain).and_then(|mut chain| chain.cause.take());
        }
    }
}

/// Formats a send as a line in columns, such as `#17 g1 cell-0-0 > cell-0-1 state`.
pub(super) fn line(send: &MessageEvent) -> String {
    let MessageEvent { from, to, .. } = send;
    let id = format!("#{}", send.id);
    let kind = send.message.kind().name();
    format!(
        "{id:<8} g{} {from:<11} > {to:<11} {kind}",
        send.moment.generation
    )
}
