//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

#[path = "../tests/common/exits.rs"]
mod exits;
#[path = "../tests/common/watchdog.rs"]
mod watchdog;

pub(crate) use exits::Exits;
pub(crate) use watchdog::within_a_minute;

pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
