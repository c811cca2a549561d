use std::sync::{Condvar, Mutex};
use std::time::Duration;

/// Tells threads that were joined from threads that soon end by themselves.
///
/// A thread's exit holds back until the exits have been counted, so one that no one joins is
/// missed. One that is being joined gives up holding back, and is counted.
pub struct Exits {
    state: Mutex<Tally>,
    counted: Condvar,
}

struct Tally {
    exits: usize,
    is_counted: bool,
}

impl Exits {
    pub const fn new() -> Exits {
        Exits {
            state: Mutex::new(Tally {
                exits: 0,
                is_counted: false,
            }),
            counted: Condvar::new(),
        }
    }

    pub fn exit_slowly(&self) {
        let patience = Duration::from_millis(500);
        let tally = self.state.lock().unwrap();
        let waited = self
            .counted
            .wait_timeout_while(tally, patience, |tally| !tally.is_counted);
        waited.unwrap().0.exits += 1;
    }

    pub fn count(&self) -> usize {
        let mut tally = self.state.lock().unwrap();
        tally.is_counted = true;
        self.counted.notify_all();
        tally.exits
    }
}
