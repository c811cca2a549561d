//! Recognising the usual causes of a failure, where the program's own error message does not name the
//! cause.

use super::grade::Judgement;
use super::run::{RunFailure, TestRun};
use crate::marking::sandbox::supervisor::Hang;
use crate::marking::workspace::Workspace;
use crate::words::{as_text, clipped};

/// The facts about a failed build or run.
struct Evidence<'a> {
    workspace: &'a Workspace<'a>,
    board_name: &'a str,
    /// The errors of the build, or a run's standard error followed by its standard output.
    text: String,
    /// `None` for a build.
    run: Option<&'a TestRun>,
}

/// Each function recognises one cause. Only the first cause that fits is reported.
const CAUSES: [fn(&Evidence) -> Option<String>; 8] = [
    windows_line_ends,
    byte_order_mark,
    script_not_executable,
    sandbox,
    missing_file,
    two_readers,
    waits_for_a_key,
    input_ended,
];

pub(super) fn of(judgement: &Judgement, workspace: &Workspace, board_name: &str) -> Option<String> {
    let (text, run) = match judgement {
        Judgement::Unbuilt(unbuilt) => (unbuilt.errors.text(), None),
        Judgement::Right { .. } | Judgement::Flaky(_) | Judgement::IgnoresItsBoard(_) => {
            return None;
        }
        other => {
            let run = other.failed_run().filter(|run| !run.passed_a_limit())?;
            (run.errors.text() + &run.output.text(), Some(run))
        }
    };
    let evidence = Evidence {
        workspace,
        board_name,
        text,
        run,
    };
    CAUSES.iter().find_map(|cause| cause(&evidence))
}

impl Evidence<'_> {
    fn says(&self, phrases: &[&str]) -> bool {
        let text = self.text.to_lowercase();
        phrases.iter().any(|phrase| text.contains(phrase))
    }

    fn gave_no_board(&self) -> bool {
        self.run
            .is_none_or(|run| run.board.is_err() || run.failure.is_some())
    }

    fn count_in_source(&self, phrases: &[&str]) -> usize {
        let sources = self.workspace.sources.files.iter();
        let codes = sources.map(|source| source.code().replace(' ', ""));
        let count_in = |code: String| phrases.iter().flat_map(|it| code.matches(it)).count();
        codes.map(count_in).sum()
    }

    fn command(&self) -> String {
        let program = &self.workspace.program;
        match self.run {
            Some(_) => program.command(),
            None => program.build.clone().unwrap_or_default(),
        }
    }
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
    (is_refused && !crate::marking::sandbox::copying::is_executable(&data)).then(|| {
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
         network; to let it read a file or a folder, give --allow PATH"
            .to_owned()
    })
}

fn missing_file(evidence: &Evidence) -> Option<String> {
    evidence.run.filter(|_| evidence.gave_no_board())?;
    let board = evidence.board_name;
    let is_absent = |name: &str| {
        let path = evidence.workspace.folder.join(name);
        path.symlink_metadata().is_err()
    };
    let is_personal = |name: &str| {
        name.starts_with("/home/")
            || name.starts_with("/Users/")
            || name.get(1..3).is_some_and(|it| it == ":\\" || it == ":/")
    };
    // A C program often prints no error, and just uses the null pointer from `fopen`. So a path on the
    // student's own computer counts even if no error names that path.
    let is_named = |name: &str| {
        let phrases = [
            "filenotfound",
            "nosuchfile",
            "no such file",
            "not found",
            "open",
        ];
        name.contains('.')
            && name.len() > 4
            && evidence.text.contains(name)
            && evidence.says(&phrases)
    };
    let sources = evidence.workspace.sources.files.iter();
    let mut strings = sources.flat_map(|source| source.strings());
    let is_file_name = |it: &str| {
        it.rsplit_once('.').is_some_and(|(_, end)| {
            (1..5).contains(&end.len()) && end.chars().all(char::is_alphanumeric)
        })
    };
    let name = strings.find(|it| {
        is_file_name(it)
            && is_absent(it)
            && (is_personal(it) || (is_named(it) && !it.contains(' ')))
    })?;
    let shown = as_text(&clipped(&name, 80));
    Some(match name.contains(['/', '\\']) {
        true => format!(
            "it seems to open {shown}, a path on the student's own computer that is not found here; \
             it must open the board by its name alone, {board}, or take the name from {{board}}"
        ),
        false => format!(
            "it seems to open {shown}, which is not found, since the board is in {board}; give \
             --board-file or --like"
        ),
    })
}

fn two_readers(evidence: &Evidence) -> Option<String> {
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

fn waits_for_a_key(evidence: &Evidence) -> Option<String> {
    let run = evidence.run?;
    let reads_keys = [
        "getchar(",
        "getch(",
        "kbhit(",
        "cin.get(",
        "System.in.read(",
        "stdin.read(1",
    ];
    let loops = matches!(
        run.hang(),
        Some(Hang::Busy | Hang::Flooding | Hang::Pausing)
    );
    let asks = evidence.says(&["press ", "any key", "hit enter"]) && run.failure.is_some();
    (asks || (loops && evidence.count_in_source(&reads_keys) > 0)).then(|| {
        "it seems to wait for a key, but its input has ended; it must stop by itself after the last \
         generation, or be given the keys with --stdin"
            .to_owned()
    })
}

fn input_ended(evidence: &Evidence) -> Option<String> {
    let has_crashed = matches!(evidence.run?.failure, Some(RunFailure::Crashed(_)));
    let is_at_end = evidence.says(&["eoferror", "no line found"])
        || (evidence.says(&["nosuchelementexception"]) && evidence.says(&["java.util.scanner"]));
    (has_crashed && is_at_end).then(|| {
        "it waits for a key or for more input than it was given; give what it asks for with --stdin, \
         with \\n between the lines"
            .to_owned()
    })
}
