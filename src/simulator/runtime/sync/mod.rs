//! All that the engines ask of the OS: channels, parking, spawning and time.
//!
//! They take these from here and nowhere else, so that a checker can put its own in their place.

#[cfg(all(test, shuttle))]
mod checked;
#[cfg(not(all(test, shuttle)))]
mod real;

#[cfg(all(test, shuttle))]
pub(crate) use checked::*;
#[cfg(not(all(test, shuttle)))]
pub(crate) use real::*;
