//! A picker that follows a list of actors.

use std::vec;

use super::{Pick, Picker, System};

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
    fn pick(&mut self, _system: &S) -> Option<Pick> {
        self.now += 1;
        Some(Pick {
            actor: self.actors.next()?,
            time: self.now,
        })
    }
}
