//! Runs the binary in a folder of its own, under a watchdog.

use std::fs;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::Duration;

use tempfile::TempDir;
use wait_timeout::ChildExt;

pub const BINARY: &str = env!("CARGO_BIN_EXE_threadlife");
pub const BOARDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/boards");

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Finished {
    pub code: Option<i32>,
    pub out: String,
    /// Without `totals`, which a short run prints too on a slow machine.
    pub err: String,
    /// The last line of a run that took over a second.
    pub totals: Option<String>,
}

/// Killed when dropped, so that a failed test leaves nothing running.
pub struct Running(pub Child);

impl Folder {
    pub fn new() -> Folder {
        let_signals_reach_children();
        Folder(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn files(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }

    /// `words` are split as a shell would.
    pub fn command(&self, program: &str, words: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(shlex::split(words).unwrap())
            .current_dir(self.0.path());
        for name in ["RUST_LOG", "RUST_BACKTRACE", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn start(&self, words: &str) -> Running {
        Running::of(&mut self.command(BINARY, words))
    }

    pub fn run(&self, words: &str) -> Finished {
        self.start(words).finish()
    }

    pub fn feed(&self, words: &str, input: &str) -> Finished {
        let mut running = self.start(words);
        running
            .0
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        running.finish()
    }

    /// Runs a line of `sh`, in which `$0` is the binary.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Running {
        Running::of(self.command("sh", "-c").args([line, BINARY]))
    }
}

/// A child inherits an ignored signal, as in a script's background, but not a caught one.
fn let_signals_reach_children() {
    #[cfg(unix)]
    {
        use std::sync::{Arc, Once};

        use signal_hook::consts::{SIGHUP, SIGINT};

        static ONCE: Once = Once::new();
        ONCE.call_once(|| {
            for signal in [SIGINT, SIGHUP] {
                let always = Arc::new(true.into());
                signal_hook::flag::register_conditional_default(signal, always).unwrap();
            }
        });
    }
}

pub fn run(words: &str) -> Finished {
    Folder::new().run(words)
}

impl Running {
    pub fn of(command: &mut Command) -> Running {
        Running(
            command
                .spawn()
                .unwrap_or_else(|error| panic!("cannot run {command:?}: {error}")),
        )
    }

    pub fn finish(mut self) -> Finished {
        fn drain(stream: Option<impl Read + Send + 'static>) -> thread::JoinHandle<String> {
            thread::spawn(|| {
                stream.map_or(String::new(), |stream| {
                    std::io::read_to_string(stream).unwrap()
                })
            })
        }
        drop(self.0.stdin.take());
        let out = drain(self.0.stdout.take());
        let err = drain(self.0.stderr.take());
        let status = self
            .0
            .wait_timeout(Duration::from_secs(90))
            .unwrap()
            .expect("the command hung");
        let mut err: String = err.join().unwrap();
        let totals = regex::Regex::new(r"(?m)^ran [\d,]+ generation.*\n\z").unwrap();
        let totals = totals.find(&err).map(|line| line.start());
        Finished {
            code: shell_code(status),
            out: out.join().unwrap(),
            totals: totals.map(|start| err.split_off(start)),
            err,
        }
    }
}

/// As a shell shows it: 128 more than the number of a signal that ended it.
fn shell_code(status: ExitStatus) -> Option<i32> {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return Some(128 + signal);
    }
    status.code()
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Finished {
    #[track_caller]
    pub fn exits(self, code: i32) -> Finished {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn ok(self) -> String {
        self.exits(0).out
    }

    /// Exit 2 with nothing printed, and an error that matches.
    #[track_caller]
    pub fn refused(self, pattern: &str) {
        let Finished { out, err, .. } = self.exits(2);
        assert_eq!(out, "");
        assert_matches(&err, pattern);
    }
}

#[track_caller]
pub fn assert_matches(text: &str, pattern: &str) {
    assert!(
        regex::Regex::new(&format!("(?is){pattern}"))
            .unwrap()
            .is_match(text),
        "no /{pattern}/ in:\n{text}"
    );
}

/// The rows under a heading.
pub fn rows(printed: &str) -> Vec<&str> {
    printed.lines().skip(1).collect()
}

/// The live cells of a printed board, from the corner of the box around them.
pub fn shape(printed: &str) -> Vec<(usize, usize)> {
    let rows = rows(printed).into_iter().enumerate();
    let cells: Vec<_> = rows
        .flat_map(|(row, text)| {
            text.match_indices('X')
                .map(move |(column, _)| (row, column))
        })
        .collect();
    let left = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
    cells
        .iter()
        .map(|&(row, column)| (row - cells[0].0, column - left))
        .collect()
}

/// The rows of a `--stats` file, without the time and the memory.
pub fn counts(csv: &str) -> Vec<&str> {
    let rows = csv.lines().skip(1);
    rows.map(|row| row.rsplitn(3, ',').last().unwrap())
        .collect()
}
