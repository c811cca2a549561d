//! Assigning each event a column. An event takes the first column after its actor's previous event,
//! after the last barrier and, for a receive, after the matching send. So the horizontal position
//! shows which events had to come first, and not the time.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::life::Named;
use crate::simulator::observe::{Actor, Event, MessageEvent};

/// The columns that a barrier leaves free on each side.
const BARRIER_GAP: usize = 2;

#[derive(Default)]
pub(super) struct DiagramLayout {
    pub title: String,
    pub actors: BTreeSet<Actor>,
    /// The strips, drawn from top to bottom. A generation starts a new strip if the previous
    /// generation ended at a barrier with no message in flight.
    pub strips: Vec<DiagramStrip>,
    pub notes: Vec<String>,
    /// For each message in flight, by id, the index of its arrow in the last strip.
    in_flight: HashMap<u64, usize>,
    /// The column of each actor's last event.
    reached: BTreeMap<Actor, usize>,
    last_barrier: usize,
}

#[derive(Default)]
pub(super) struct DiagramStrip {
    pub arrows: Vec<Arrow>,
    pub barriers: Vec<BarrierMark>,
    pub columns: usize,
}

pub(super) struct Arrow {
    pub send: MessageEvent,
    pub sent_in: usize,
    /// The column of the receive, or `None` if the message was never received.
    pub received_in: Option<usize>,
}

pub(super) struct BarrierMark {
    pub column: usize,
    pub label: String,
}

impl DiagramLayout {
    pub fn add(&mut self, event: &Event) {
        match event {
            Event::Start(heading) => {
                self.title = format!("{}: {}", heading.engine, heading.title());
                self.actors.insert(Actor::Coordinator);
                if heading.is_of_some_cells() {
                    self.notes
                        .push("Only the messages of the traced cells are drawn.".to_owned());
                }
            }
            Event::Board { .. } => self.begin_strip(),
            Event::Send(send) => self.add_send(send),
            Event::Receive(receive) => self.add_receive(receive),
            Event::Barrier(opening) => {
                self.add_barrier(format!("{} barrier", opening.phase.name()))
            }
            Event::Note { text, .. } => self.notes.push(text.clone()),
            Event::End {
                complete: false, ..
            } => self.notes.push("The run was cut short.".to_owned()),
            _ => {}
        }
    }

    fn strip(&mut self) -> &mut DiagramStrip {
        if self.strips.is_empty() {
            self.strips.push(DiagramStrip::default());
        }
        self.strips.last_mut().expect("there is one")
    }

    fn begin_strip(&mut self) {
        let ended_at_a_barrier = self
            .strips
            .last()
            .is_some_and(|it| it.columns == self.last_barrier);
        if ended_at_a_barrier && self.in_flight.is_empty() {
            self.strips.push(DiagramStrip::default());
            self.reached.clear();
            self.last_barrier = 0;
        }
    }

    fn take_column(&mut self, actor: Actor, after: usize) -> usize {
        self.actors.insert(actor);
        let own = self.reached.entry(actor).or_default();
        *own = 1 + after.max(*own).max(self.last_barrier);
        let column = *own;
        self.strip().columns = self.strip().columns.max(column);
        column
    }

    fn add_send(&mut self, send: &MessageEvent) {
        self.actors.insert(send.to);
        let arrow = Arrow {
            send: *send,
            sent_in: self.take_column(send.from, 0),
            received_in: None,
        };
        let place = self.strip().arrows.len();
        self.in_flight.insert(send.id, place);
        self.strip().arrows.push(arrow);
    }

    fn add_receive(&mut self, receive: &MessageEvent) {
        if let Some(place) = self.in_flight.remove(&receive.id) {
            let sent_in = self.strip().arrows[place].sent_in;
            let column = self.take_column(receive.to, sent_in);
            self.strip().arrows[place].received_in = Some(column);
        }
    }

    fn add_barrier(&mut self, label: String) {
        let column = self.strip().columns + BARRIER_GAP;
        self.last_barrier = column + BARRIER_GAP - 1;
        self.strip().columns = self.last_barrier;
        self.strip().barriers.push(BarrierMark { column, label });
    }
}
