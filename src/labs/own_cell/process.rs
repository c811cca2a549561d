//! Running the student's program: we write one line to the program, and read lines until `done`.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded};

use super::lines::{REPLIES, Reply};
use crate::host::child::{Child, describe_exit};
use crate::host::{shell, signals};
use crate::words::{as_text, clipped};

/// The limit on the lines in one reply. A right reply has at most nine messages.
const MOST_LINES: usize = 100;
const LONGEST_LINE: u64 = 1000;
const ERROR_BYTES_KEPT: usize = 8 << 10;
/// How long a program may take to exit after its input has ended.
const GRACE: Duration = Duration::from_secs(1);
const NAP: Duration = Duration::from_millis(20);

pub(super) struct Process {
    child: Child,
    input: Option<ChildStdin>,
    output: Receiver<String>,
    /// The last bytes of the program's standard error.
    errors: Arc<Mutex<VecDeque<u8>>>,
    /// Disconnects when the program's standard error ends.
    errors_end: Receiver<()>,
    timeout: Duration,
}

/// A message that says how the program broke the line protocol.
pub(super) struct ProtocolViolation(pub String);

enum Silence {
    Ended,
    TimedOut,
}

/// The output that is collected when the program ends.
#[derive(Default)]
pub(super) struct FinalOutput {
    /// The lines that the program wrote after the last `done` that we read.
    pub unread: Vec<String>,
    pub errors: String,
}

impl Process {
    pub fn start(command: &str, timeout: Duration) -> Result<Process, ProtocolViolation> {
        Process::spawn(command, timeout).map_err(|cause| {
            ProtocolViolation(format!(
                "It could not be started ({cause}). Check the process limits."
            ))
        })
    }

    fn spawn(command: &str, timeout: Duration) -> io::Result<Process> {
        let mut command = shell::command(command);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = Child::spawn(&mut command)?;
        let stdout = child.process.stdout.take().expect("it is piped");
        let stderr = child.process.stderr.take().expect("it is piped");

        let (lines, output) = bounded(MOST_LINES);
        thread::Builder::new().spawn(move || forward_lines(stdout, &lines))?;
        let errors = Arc::default();
        let kept = Arc::clone(&errors);
        let (until_the_end, errors_end) = bounded(0);
        thread::Builder::new().spawn(move || {
            keep_the_end(stderr, &kept);
            drop(until_the_end);
        })?;
        Ok(Process {
            input: child.process.stdin.take(),
            child,
            output,
            errors,
            errors_end,
            timeout,
        })
    }

    pub fn ask(&mut self, line: &str) -> Result<Vec<Reply>, ProtocolViolation> {
        if let Some(input) = &mut self.input {
            // If the program has ended, the read below reports that.
            let _ = input.write_all(format!("{line}\n").as_bytes());
        }
        let asked = Instant::now();
        let mut replies = Vec::new();
        for _ in 0..MOST_LINES {
            match self.next_line(asked, self.timeout) {
                Ok(text) if text.trim() == "done" => return Ok(replies),
                Ok(text) if text.trim().is_empty() => {}
                Ok(text) => replies.push(Reply::parse(&text).ok_or_else(|| nonsense(line, &text))?),
                Err(Silence::Ended) => return Err(self.ended(line)),
                Err(Silence::TimedOut) => return Err(self.fell_silent(line, &replies)),
            }
        }
        Err(ProtocolViolation(format!(
            "It does not stop writing: after `{line}` it wrote {MOST_LINES} lines, and no `done`. A cell sends at \
             most nine messages at a time, so look for a loop that never ends."
        )))
    }

    /// Waits for a line until `limit` after `since`. Ctrl-C is treated as the end of the output.
    fn next_line(&self, since: Instant, limit: Duration) -> Result<String, Silence> {
        loop {
            match self.output.recv_timeout(NAP) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Ended),
                Err(_) if signals::stop_is_requested() => return Err(Silence::Ended),
                Err(_) if since.elapsed() > limit => return Err(Silence::TimedOut),
                Err(_) => {}
            }
        }
    }

    fn ended(&mut self, line: &str) -> ProtocolViolation {
        let began = Instant::now();
        let how = loop {
            match self.child.process.try_wait() {
                Ok(Some(status)) => break format!("exited with {}", describe_exit(status, "")),
                _ if began.elapsed() > GRACE => break "closed its standard output".to_owned(),
                _ => thread::sleep(NAP),
            }
        };
        ProtocolViolation(format!(
            "It {how} before it had answered `{line}`. It must go on reading until its input ends."
        ))
    }

    /// Explains a timeout. We close the program's input, and any output that follows shows the cause.
    fn fell_silent(&mut self, line: &str, replies: &[Reply]) -> ProtocolViolation {
        let late = self.rest_of_output();
        let advice = if late.iter().any(|line| line.trim() == "done") {
            "It came once its input was closed, so flush standard output after each `done`, and \
             read one line at a time."
        } else if replies.is_empty() && late.is_empty() {
            "Does it write `done` after every line, and flush? If it is only slow to start, raise \
             --timeout."
        } else {
            "End every reply with `done`, and flush."
        };
        ProtocolViolation(format!(
            "It wrote no `done` within {:?} of `{line}`. {advice}",
            self.timeout
        ))
    }

    fn rest_of_output(&mut self) -> Vec<String> {
        self.input = None;
        let closed = Instant::now();
        let lines = std::iter::from_fn(|| self.next_line(closed, GRACE).ok());
        lines
            .take(MOST_LINES)
            .filter(|line| !line.trim().is_empty())
            .collect()
    }

    /// Ends the program, and every process that the program started.
    pub fn finish(mut self) -> FinalOutput {
        let unread = self.rest_of_output();
        drop(self.child);
        let _ = self.errors_end.recv_timeout(GRACE);
        let mut errors = self.errors.lock().unwrap_or_else(PoisonError::into_inner);
        let errors = String::from_utf8_lossy(errors.make_contiguous()).into_owned();
        FinalOutput { unread, errors }
    }
}

fn nonsense(line: &str, text: &str) -> ProtocolViolation {
    ProtocolViolation(format!(
        "After `{line}` it wrote `{}`, which is not in the protocol. Expected {REPLIES}, where a \
         STATE is `live` or `dead`. Print your own notes to standard error.",
        clipped(&as_text(text.trim()), 60)
    ))
}

/// Sends each line of `output` to `lines`, until the output ends or the receiver is dropped. A very long
/// line is sent in pieces.
fn forward_lines(output: impl Read, lines: &Sender<String>) {
    let mut output = BufReader::new(output);
    loop {
        let mut line = Vec::new();
        let Ok(1..) = output
            .by_ref()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line)
        else {
            return;
        };
        if lines
            .send(String::from_utf8_lossy(&line).into_owned())
            .is_err()
        {
            return;
        }
    }
}

fn keep_the_end(mut stream: impl Read, kept: &Mutex<VecDeque<u8>>) {
    let mut buffer = [0; 4096];
    while let Ok(length @ 1..) = stream.read(&mut buffer) {
        let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
        kept.extend(&buffer[..length]);
        let excess = kept.len().saturating_sub(ERROR_BYTES_KEPT);
        kept.drain(..excess);
    }
}
