//! Choosing the detectors that fit a submission.

use super::detector::RaceDetector;
use super::{c, go, java, python, rust};
use crate::marking::workspace::Workspace;

/// Returns the detectors to try, in order. There may be several, since a hand-in may hold a script or a
/// viewer in another language beside its program.
pub(in crate::marking) fn candidates(workspace: &Workspace) -> Vec<&'static RaceDetector> {
    let command = workspace.program.command();
    let by_command = |word: &str| match word.rsplit('/').next()? {
        "java" => Some(&java::DETECTOR),
        name if name.starts_with("python") || name.ends_with(".py") => Some(&python::DETECTOR),
        _ => None,
    };
    let named = command.split_whitespace().find_map(by_command);
    let by_extension: [(&[&str], _); 5] = [
        (&["rs"], &rust::DETECTOR),
        (&["go"], &go::DETECTOR),
        (&c::EXTENSIONS, &c::DETECTOR),
        (&["java"], &java::DETECTOR),
        (&["py"], &python::DETECTOR),
    ];
    let has = |extensions| workspace.sources.with(extensions).next().is_some();
    let fitting = by_extension
        .into_iter()
        .filter(|(extensions, _)| has(extensions));
    let others = fitting.map(|(_, detector)| detector);
    let others = others.filter(|it| named.is_none_or(|named| named.language != it.language));
    named.into_iter().chain(others).collect()
}
