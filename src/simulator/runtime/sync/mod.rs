//! All that the engines ask of the OS: channels, parking, spawning and time.
//!
//! The engines take these only from here, so that a checker can put its own versions in their place.

#[cfg(all(test, shuttle))]
mod checked;
#[cfg(not(all(test, shuttle)))]
mod real;

#[cfg(all(test, shuttle))]
pub(crate) use checked::*;
#[cfg(not(all(test, shuttle)))]
pub(crate) use real::*;
