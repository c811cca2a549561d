//! The cells of `barrier-free` as a system of steps, for `slow-cell --fixed` and the model check.

#[cfg(test)]
mod model_check;
mod network;
mod recorder;

pub(super) use network::{FreeNetwork, FreeStep};
pub(super) use recorder::record;
