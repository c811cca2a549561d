//! Who steps is written down beforehand.

use std::vec;

use super::{Picker, System, Turn};

/// Each actor must be able to step when its turn comes.
pub(crate) struct Script {
    actors: vec::IntoIter<usize>,
    now: u64,
}

impl Script {
    pub fn new(actors: &[usize]) -> Script {
        Script {
            actors: Vec::from(actors).into_iter(),
            now: 0,
        }
    }
}

impl<S: System> Picker<S> for Script {
    fn pick(&mut self, _system: &S) -> Option<Turn> {
        self.now += 1;
        Some(Turn {
            actor: self.actors.next()?,
            time: self.now,
        })
    }
}
