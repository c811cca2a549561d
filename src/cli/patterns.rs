//! `threadlife patterns`: lists the built-in patterns.

use super::{Exit, Failure, console};
use crate::format::Pattern;

pub(super) fn list() -> Result<Exit, Failure> {
    for pattern in Pattern::all() {
        console::print(pattern.summary())?;
    }
    Ok(Exit::Done)
}
