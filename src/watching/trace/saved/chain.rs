//! Messages that each led to the next.

use std::rc::Rc;

use crate::life::Named;
use crate::simulator::observe::MessageEvent;

/// A send, with the chain of the message that its sender had received.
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
    /// The chain, from its first message to this one.
    pub fn in_order(&self) -> Vec<&Received> {
        let back = std::iter::successors(Some(self), |it| it.chain.cause.as_ref());
        let mut links: Vec<&Received> = back.collect();
        links.reverse();
        links
    }
}

/// A loop and not recursion, since a file can make a chain of any length.
impl Drop for Chain {
    fn drop(&mut self) {
        let mut next = self.cause.take();
        while let Some(received) = next {
            next = Rc::into_inner(received.chain).and_then(|mut chain| chain.cause.take());
        }
    }
}

/// A line such as `#17 g1 cell-0-0 > cell-0-1 state`, in columns.
pub(super) fn line(send: &MessageEvent) -> String {
    let MessageEvent { from, to, .. } = send;
    let id = format!("#{}", send.id);
    let kind = send.message.kind().name();
    format!(
        "{id:<8} g{} {from:<11} > {to:<11} {kind}",
        send.moment.generation
    )
}
