//! The `Player` for `--step`, which reads the student's commands from a terminal or a pipe.

use std::io::{self, BufRead, IsTerminal, Read};

use crate::cli::{Failure, console};
use crate::labs::Player;
use crate::words::{as_text, clipped};

/// Long enough for a whole schedule on one line.
const LONGEST_LINE: u64 = 1 << 20;

#[derive(Default)]
pub(super) struct Terminal {
    pub failure: Option<Failure>,
}

impl Terminal {
    fn keep(&mut self, result: Result<(), Failure>) {
        self.failure = self.failure.take().or(result.err());
    }
}

impl Player for Terminal {
    fn show(&mut self, text: &str) {
        self.keep(console::print(text));
    }

    fn ask(&mut self, prompt: &str) -> Option<String> {
        let is_echoed = io::stdin().is_terminal() && io::stdout().is_terminal();
        if is_echoed {
            self.keep(console::print_unended(prompt));
        }
        let mut bytes = Vec::new();
        let read = io::stdin()
            .lock()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut bytes);
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{feff}');
        if is_echoed && !line.ends_with('\n') {
            self.show("");
        } else if !is_echoed && !line.is_empty() {
            self.show(&clipped(&format!("{prompt}{}", as_text(line.trim())), 80));
        }
        (matches!(read, Ok(1..)) && !console::output_is_closed()).then(|| line.to_owned())
    }
}
