//! Recognising the usual causes of a failure, where the program's own error message does not name the
//! cause. Each function recognises one cause.

use super::sandbox::copying::is_executable;
use super::stop::Unbuilt;
use super::workspace::Workspace;
use crate::words::as_text;

/// The facts about a failed build or run.
pub(super) struct Evidence<'a> {
    pub workspace: &'a Workspace<'a>,
    /// The errors of the build, or a run's standard error followed by its standard output.
    pub text: String,
    pub step: FailedStep,
}

#[derive(PartialEq, Eq)]
pub(super) enum FailedStep {
    Build,
    CrashedRun,
    OtherRun,
}

impl<'a> Evidence<'a> {
    pub fn of_build(unbuilt: &Unbuilt, workspace: &'a Workspace<'a>) -> Evidence<'a> {
        Evidence {
            workspace,
            text: unbuilt.errors.text(),
            step: FailedStep::Build,
        }
    }

    /// Returns the first cause that fits.
    pub fn cause(&self) -> Option<String> {
        in_files(self)
            .or_else(|| two_readers(self))
            .or_else(|| input_ended(self))
    }

    pub fn says(&self, phrases: &[&str]) -> bool {
        let text = self.text.to_lowercase();
        phrases.iter().any(|phrase| text.contains(phrase))
    }

    pub fn count_in_source(&self, phrases: &[&str]) -> usize {
        let sources = self.workspace.sources.files.iter();
        let codes = sources.map(|source| source.code().replace(' ', ""));
        let count_in = |code: String| phrases.iter().flat_map(|it| code.matches(it)).count();
        codes.map(count_in).sum()
    }

    fn command(&self) -> String {
        let program = &self.workspace.program;
        match self.step {
            FailedStep::Build => program.build.clone().unwrap_or_default(),
            _ => program.command(),
        }
    }
}

/// Returns a cause that lies in how a file was saved, or in the program's right to use a file.
pub(super) fn in_files(evidence: &Evidence) -> Option<String> {
    let causes = [
        windows_line_ends,
        byte_order_mark,
        script_not_executable,
        sandbox,
    ];
    causes.iter().find_map(|cause| cause(evidence))
}

fn windows_line_ends(evidence: &Evidence) -> Option<String> {
    let command = evidence.command();
    let mut sources = evidence.workspace.sources.files.iter();
    let script = sources.find(|source| {
        let name = source.file_name();
        // Python accepts Windows line ends. The shell does not, and nor does the OS in a `#!` line.
        let is_read_by_shell = name.ends_with(".sh") && command.contains(&name);
        let is_started = source.text.starts_with("#!") && command.contains(&format!("./{name}"));
        (is_read_by_shell || is_started) && source.text.contains("\r\n")
    })?;
    let name = as_text(&script.file_name());
    Some(format!(
        "{name} has Windows line ends (CRLF), which the shell cannot run; save it with LF"
    ))
}

fn byte_order_mark(evidence: &Evidence) -> Option<String> {
    let mut sources = evidence.workspace.sources.with(&["java"]);
    let source = sources.find(|source| {
        source.text.starts_with('\u{feff}')
            && evidence
                .text
                .contains(&format!("{}:1:", source.file_name()))
    })?;
    Some(format!(
        "{} begins with a byte-order mark (BOM), which javac refuses; save it as UTF-8 without BOM",
        as_text(&source.file_name())
    ))
}

fn script_not_executable(evidence: &Evidence) -> Option<String> {
    let command = evidence.command();
    let script = command.split_whitespace().next()?;
    let path = evidence.workspace.folder.join(script);
    let data = path.symlink_metadata().ok()?;
    let is_refused = evidence.says(&["permission denied"]) && script.contains('/');
    (is_refused && !is_executable(&data)).then(|| {
        format!(
            "{} is not executable; run it through its interpreter, such as sh",
            as_text(script)
        )
    })
}

fn sandbox(evidence: &Evidence) -> Option<String> {
    let refusals = [
        "permission denied",
        "not permitted",
        "accessdenied",
        "permissionerror",
        "read-only file system",
        "network is unreachable",
        "bwrap:",
    ];
    let is_confined = evidence
        .workspace
        .machine
        .policy
        .confinement
        .confines_files();
    (is_confined && evidence.says(&refusals)).then(|| {
        "the sandbox may be the cause, since a program can write only in its own copy, and has no \
         network; to let it read a file or a folder, give --allow PATH, and for a socket, --no-sandbox"
            .to_owned()
    })
}

pub(super) fn two_readers(evidence: &Evidence) -> Option<String> {
    let readers = [
        "newScanner(System.in",
        "newjava.util.Scanner(System.in",
        "InputStreamReader(System.in",
    ];
    let found_nothing = evidence.says(&[
        "nosuchelementexception",
        "numberformatexception",
        "nullpointerexception",
    ]);
    (found_nothing && evidence.count_in_source(&readers) > 1).then(|| {
        "it makes two Scanners or readers on System.in, and the first takes all the input that is \
         not typed by hand; make one, and share it"
            .to_owned()
    })
}

pub(super) fn input_ended(evidence: &Evidence) -> Option<String> {
    let has_crashed = evidence.step == FailedStep::CrashedRun;
    let is_at_end = evidence.says(&["eoferror", "no line found"])
        || (evidence.says(&["nosuchelementexception"]) && evidence.says(&["java.util.scanner"]));
    (has_crashed && is_at_end).then(|| {
        "it waits for a key or for more input than it was given; give what it asks for with --stdin, \
         with \\n between the lines"
            .to_owned()
    })
}
