//! Copes with standard streams that another program has redirected, closed or made non-blocking.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::thread;
use std::time::Duration;

use same_file::Handle;

/// Opens a device or a pipe for writing. If `path` is our own standard output or standard error, the
/// open stream is shared, so that printed text and saved text stay in order.
pub(super) fn open(path: &Path) -> io::Result<File> {
    let named = super::files::handle(path);
    let mut own = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
    match own.find(|stream| Some(stream) == named.as_ref()) {
        Some(stream) => stream.as_file().try_clone(),
        None => File::options().append(true).open(path),
    }
}

/// Makes a non-blocking stream behave like a blocking stream, by retrying until the stream is ready.
pub struct Blocking<S>(pub S);

impl<S> Blocking<S> {
    fn retry<T>(&mut self, mut attempt: impl FnMut(&mut S) -> io::Result<T>) -> io::Result<T> {
        loop {
            match attempt(&mut self.0) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    thread::sleep(Duration::from_millis(1));
                }
                result => return result,
            }
        }
    }
}

impl<S: Write> Write for Blocking<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.retry(|stream| stream.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.retry(S::flush)
    }
}

impl<S: Read> Read for Blocking<S> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.retry(|stream| stream.read(bytes))
    }
}

/// Returns `true` if standard output is a file, or a pipe that still has a reader.
#[cfg(unix)]
pub fn output_is_awaited() -> bool {
    use std::os::fd::AsFd;
    use std::os::unix::fs::FileTypeExt;

    use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

    let out = io::stdout();
    let file = out.as_fd().try_clone_to_owned().map(File::from);
    let Ok(data) = file.and_then(|file| file.metadata()) else {
        return false;
    };
    let mut watched = [PollFd::new(out.as_fd(), PollFlags::POLLOUT)];
    // If `poll` fails, no events are set, so the pipe counts as open and the run goes on.
    let _ = poll(&mut watched, PollTimeout::ZERO);
    let events = watched[0].revents().unwrap_or(PollFlags::empty());
    let is_closed = events.intersects(PollFlags::POLLERR | PollFlags::POLLHUP);
    !data.file_type().is_char_device() && !is_closed
}

#[cfg(not(unix))]
pub fn output_is_awaited() -> bool {
    use std::io::IsTerminal;

    !io::stdout().is_terminal() && Handle::stdout().ok() != Handle::stderr().ok()
}
