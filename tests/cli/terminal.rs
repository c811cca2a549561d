//! The binary on a pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::harness::{BINARY, Folder};

pub struct Session {
    pub folder: Folder,
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    pub keyboard: Box<dyn Write + Send>,
    pub output: Receiver<Vec<u8>>,
    pub terminal: vt100::Parser,
    /// The terminal's settings before the program ran.
    settings: String,
}

impl Session {
    pub fn start(words: &str, size: (u16, u16), no_color: &str) -> Session {
        Session::start_in(Folder::new(), words, size, no_color)
    }

    pub fn start_in(
        folder: Folder,
        words: &str,
        (cols, rows): (u16, u16),
        no_color: &str,
    ) -> Session {
        let pair = native_pty_system()
            .openpty(PtySize {
                rows,
                cols,
                ..PtySize::default()
            })
            .unwrap();
        let settings = format!("{:?}", pair.master.get_termios());
        let mut command = CommandBuilder::new(BINARY);
        command.args(words.split_whitespace());
        command.cwd(folder.path(""));
        for (name, value) in [
            ("TERM", "xterm-256color"),
            ("NO_COLOR", no_color),
            ("RUST_BACKTRACE", "0"),
            ("RUST_LOG", ""),
        ] {
            command.env(name, value);
        }
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = channel();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        let terminal = vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0);
        Session {
            folder,
            child,
            master: pair.master,
            keyboard,
            output,
            terminal,
            settings,
        }
    }

    pub fn text(&self) -> String {
        self.terminal
            .screen()
            .rows(0, 200)
            .map(|row| row.trim_end().to_owned() + "\n")
            .collect()
    }

    /// Until the screen matches, and a frame has ended, which it does by hiding the cursor.
    #[track_caller]
    pub fn wait_for(&mut self, pattern: &str) {
        let pattern = regex::Regex::new(pattern).unwrap();
        let deadline = Instant::now() + Duration::from_secs(60);
        let mut is_whole = true;
        while !(is_whole && pattern.is_match(&self.text())) {
            let bytes = self
                .output
                .recv_timeout(deadline.saturating_duration_since(Instant::now()));
            let bytes = bytes.unwrap_or_else(|_| panic!("no /{pattern}/ in:\n{}", self.text()));
            self.terminal.process(&bytes);
            is_whole = bytes.ends_with(b"25l") || !self.terminal.screen().alternate_screen();
        }
    }

    #[track_caller]
    pub fn press(&mut self, keys: &str, then: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.wait_for(then);
    }

    pub fn signal(&self, signal: Signal) {
        kill(
            Pid::from_raw(self.child.process_id().unwrap() as i32),
            signal,
        )
        .unwrap();
    }

    #[track_caller]
    pub fn assert_exits_restored(&mut self, code: u32) {
        while let Ok(bytes) = self.output.recv_timeout(Duration::from_secs(60)) {
            self.terminal.process(&bytes);
        }
        let deadline = Instant::now() + Duration::from_secs(10);
        while self.child.try_wait().unwrap().is_none() {
            assert!(Instant::now() < deadline, "it did not exit");
            thread::yield_now();
        }
        let status = self.child.wait().unwrap();
        let shown = match status.signal() {
            Some(name) if name.starts_with("Interrupt") => 130,
            _ => status.exit_code(),
        };
        assert_eq!(shown, code, "{}", self.text());
        let screen = self.terminal.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios()), self.settings);
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal(Signal::SIGKILL);
        }
    }
}
