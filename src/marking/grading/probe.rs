//! The conditions under which a case is run. Each may bring out a race that the others hide.

use std::time::Duration;

use crate::marking::sandbox::cores;
use crate::marking::sandbox::supervisor::RunCondition;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Probe {
    pub condition: RunCondition,
    pub description: &'static str,
}

impl Probe {
    pub const PLAIN: Probe = Probe {
        condition: RunCondition::Alone,
        description: "left alone",
    };
    const ONE_CORE: Probe = Probe {
        condition: RunCondition::OnOneCore,
        description: "held to one core",
    };
    const UNDER_LOAD: Probe = Probe {
        condition: RunCondition::BesideLoad,
        description: "beside busy threads",
    };
    /// The probe for a failed case that is run again, to tell bad luck from a steady mistake.
    pub const SECOND_LOOK: Probe = Probe {
        condition: RunCondition::Alone,
        description: "at a second look",
    };
    pub const WITH_DELAYS: Probe = Probe {
        condition: RunCondition::Alone,
        description: "with its threads held up",
    };
    pub const ALL: [Probe; 3] = [Probe::PLAIN, Probe::ONE_CORE, Probe::UNDER_LOAD];

    /// Returns the probes for a program whose plain run took `time`, and a note on any probe that is
    /// left out. A probe that cannot be used is replaced by `PLAIN`.
    pub fn usable(time: Duration, timeout: Duration) -> ([Probe; 3], Option<&'static str>) {
        if time > timeout.mul_f64(0.8) {
            let why = "no run had background load, since a plain one uses most of --timeout";
            ([Probe::PLAIN; 3], Some(why))
        } else if cores::allowed() == 1 {
            let why = "no threads ran at the same moment, since there is only one core";
            (Probe::ALL, Some(why))
        } else if !cores::can_hold() {
            let why = "no run was held to one core, which this system does not offer";
            ([Probe::PLAIN, Probe::UNDER_LOAD, Probe::PLAIN], Some(why))
        } else {
            (Probe::ALL, None)
        }
    }
}
