//! The detector for Python is `sitecustomize.py`, which holds threads up until a race shows.

use super::detector::{RaceDetector, RaceSearch};
use super::kit::Kit;
use crate::marking::workspace::Workspace;

pub(super) static DETECTOR: RaceDetector = RaceDetector {
    language: "Python",
    needs_own_build: false,
    install,
    // Seed 0 means no delays.
    prepare_run: |plan, kit| kit.set("THREADLIFE_SEED", plan.number.to_string()),
    read: |evidence| evidence.own_report(),
    search: RaceSearch::Delays,
    most_runs: 7,
};

const MODULES: [(&str, &str); 5] = [
    ("sitecustomize.py", include_str!("sitecustomize.py")),
    ("watcher_base.py", include_str!("watcher_base.py")),
    ("watcher_crashes.py", include_str!("watcher_crashes.py")),
    ("watcher_updates.py", include_str!("watcher_updates.py")),
    ("watcher_waits.py", include_str!("watcher_waits.py")),
];

fn install(workspace: &Workspace, kit: &mut Kit) -> Result<(), String> {
    for (name, text) in MODULES {
        kit.write(name, text)?;
    }
    kit.set(
        "THREADLIFE_FOLDER",
        workspace
            .copy
            .canonicalize()
            .map_err(|cause| cause.to_string())?,
    );
    kit.put_first("PYTHONPATH", workspace)
}
