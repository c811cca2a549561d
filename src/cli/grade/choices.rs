//! The lines of a course file that choose one program, for a student who handed in several.

use crate::marking::Choice;
use crate::marking::grading::Course;
use crate::words::as_text;

/// Returns a table for each choice. `name` is the submission's name in the course file.
pub(super) fn as_tables(name: &str, choices: &[Choice], course: &Course) -> String {
    // A JSON string is also a TOML string.
    let quoted = |text: &str| serde_json::json!(as_text(text)).to_string();
    let mut text = format!(
        "to choose a program of {}, put one of these tables in the course file:",
        as_text(name)
    );
    for choice in choices {
        text += &format!(
            "\n  [submission.{}]  # {}",
            quoted(name),
            as_text(&choice.name)
        );
        if let Some(build) = &choice.build {
            text += &format!("\n  build = {}", quoted(build));
        }
        if let Some(run) = &choice.run {
            let arguments = &course.commands.arguments;
            text += &format!(
                "\n  run = {}",
                quoted(format!("{run} {arguments}").trim_end())
            );
        }
    }
    text
}
