//! `threadlife patterns`

use super::{Exit, Failure, console};
use crate::format::patterns;

pub(super) fn list() -> Result<Exit, Failure> {
    for pattern in patterns::ALL {
        console::print(format_args!(
            "{:<16}{:<7}{}",
            pattern.name,
            pattern.extent().to_string(),
            pattern.about
        ))?;
    }
    Ok(Exit::Done)
}
