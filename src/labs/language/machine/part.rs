//! Copy on write: copies of a machine share a part, until one copy changes that part.
//!
//! A search copies and hashes the machine at every step, and a step changes little. So each part also
//! remembers its hash.

use std::cell::OnceCell;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;

use foldhash::quality::FixedState;

#[derive(Clone, Default)]
pub(super) struct SharedPart<T>(Rc<(T, OnceCell<u64>)>);

impl<T: Clone> SharedPart<T> {
    pub fn new(value: T) -> SharedPart<T> {
        SharedPart(Rc::new((value, OnceCell::new())))
    }

    pub fn edit(&mut self) -> &mut T {
        let (value, hash) = Rc::make_mut(&mut self.0);
        hash.take();
        value
    }

    /// Like `edit`, but returns `None` in place of making a copy.
    pub fn edit_if_unshared(&mut self) -> Option<&mut T> {
        let (value, hash) = Rc::get_mut(&mut self.0)?;
        hash.take();
        Some(value)
    }

    pub fn replace(&mut self, value: T) {
        match self.edit_if_unshared() {
            Some(old) => *old = value,
            None => *self = SharedPart::new(value),
        }
    }
}

impl<T> Deref for SharedPart<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.0
    }
}

impl<T: Hash> Hash for SharedPart<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let (value, hash) = &*self.0;
        hasher.write_u64(*hash.get_or_init(|| FixedState::default().hash_one(value)));
    }
}

impl<T: PartialEq> PartialEq for SharedPart<T> {
    fn eq(&self, other: &SharedPart<T>) -> bool {
        **self == **other
    }
}
