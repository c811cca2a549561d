//! Choosing the detectors that fit a submission.

use super::detector::RaceDetector;
use super::{c, go, java, python, rust};
use crate::marking::stop::{NotGraded, Stop};
use crate::marking::workspace::Workspace;

const NO_DETECTOR: &str = "there is a watcher only for Java, C, C++, Go, Rust and Python, and no such source was handed in";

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

/// The reason why no detector could watch a program.
pub(in crate::marking) struct Unwatched(pub String);

/// Calls `watch` with each candidate until one can be used, and returns that result.
///
/// A program with one thread may be only a script that starts the real program, in another language. So
/// after a result for which `has_one_thread` is `true`, the next candidate is tried too.
pub(in crate::marking) fn with_each<T>(
    workspace: &Workspace,
    mut watch: impl FnMut(&'static RaceDetector) -> Result<T, Stop>,
    has_one_thread: impl Fn(&T) -> bool,
) -> Result<Result<T, Unwatched>, Stop> {
    let mut first_excuse = None;
    let mut threadless = None;
    for detector in candidates(workspace) {
        let why = match watch(detector) {
            Ok(result) if has_one_thread(&result) => {
                threadless.get_or_insert(result);
                continue;
            }
            Ok(result) => return Ok(Ok(result)),
            Err(Stop::Unbuilt(unbuilt)) => {
                let error = unbuilt.errors.headline().map(|line| format!(" ({line})"));
                unbuilt.why + &error.unwrap_or_default()
            }
            Err(stop @ Stop::NotGraded(NotGraded::Interrupted)) => return Err(stop),
            Err(Stop::NotGraded(_)) => "a file or a process could not be made".to_owned(),
        };
        let language = detector.language;
        first_excuse.get_or_insert(format!(
            "the watcher for {language} could not be used: {why}"
        ));
    }
    Ok(threadless.ok_or(Unwatched(first_excuse.unwrap_or(NO_DETECTOR.to_owned()))))
}
