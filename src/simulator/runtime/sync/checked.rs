//! shuttle's threads and channels, in the shape of the real ones. No timeout ever ends here, so
//! none can hide a lost wake-up.

use std::cell::Cell;
use std::io;
use std::sync::LazyLock;
use std::sync::mpsc::SendError;
use std::time::{Duration, Instant};

pub use shuttle::sync::atomic::{AtomicBool, AtomicU64};
use shuttle::sync::mpsc;
pub use shuttle::sync::mpsc::Receiver;
use shuttle::thread::Builder;
pub use shuttle::thread::{JoinHandle, current as current_thread, yield_now};

/// One poll is enough to test polling, and leaves most schedules to test the sleep that follows.
pub const MOST_POLLS: u32 = 1;

/// Time stands still, so that a schedule can be replayed.
pub fn now() -> Instant {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    *START
}

pub enum Sender<T> {
    Bounded(mpsc::SyncSender<T>),
    Unbounded(mpsc::Sender<T>),
}

impl<T> Sender<T> {
    pub fn send(&self, message: T) -> Result<(), SendError<T>> {
        match self {
            Sender::Bounded(sender) => sender.send(message),
            Sender::Unbounded(sender) => sender.send(message),
        }
    }
}

pub fn bounded<T>(capacity: usize) -> (Sender<T>, Receiver<T>) {
    let (sender, receiver) = mpsc::sync_channel(capacity);
    (Sender::Bounded(sender), receiver)
}

pub fn unbounded<T>() -> (Sender<T>, Receiver<T>) {
    let (sender, receiver) = mpsc::channel();
    (Sender::Unbounded(sender), receiver)
}

pub fn sleep_on<T>(inbox: &Receiver<T>) -> Option<T> {
    inbox.recv().ok()
}

pub fn sleep_on_for<T>(inbox: &Receiver<T>, _: Duration) -> Option<T> {
    sleep_on(inbox)
}

/// A channel with room for one token. shuttle's own `park` can wake for no reason, which would
/// hide a lost wake-up too.
pub struct Parker {
    tokens: Receiver<()>,
    unparker: Unparker,
}

#[derive(Clone)]
pub struct Unparker(mpsc::SyncSender<()>);

impl Parker {
    pub fn new() -> Parker {
        let (sender, tokens) = mpsc::sync_channel(1);
        let unparker = Unparker(sender);
        Parker { tokens, unparker }
    }

    pub fn unparker(&self) -> &Unparker {
        &self.unparker
    }

    pub fn park(&self) {
        self.tokens.recv().expect("it holds a sender itself");
    }

    pub fn park_timeout(&self, _: Duration) {
        self.park();
    }
}

impl Unparker {
    pub fn unpark(&self) {
        // If the channel already holds a token, the sleeper will wake anyway.
        let _ = self.0.try_send(());
    }
}

// All of shuttle's threads run on one real thread, so they share this variable.
thread_local!(static RUNNING: Cell<usize> = const { Cell::new(0) });

pub fn threads_running() -> usize {
    RUNNING.get()
}

pub fn spawn(
    name: &str,
    stack_bytes: usize,
    work: impl FnOnce() + Send + 'static,
) -> io::Result<JoinHandle<()>> {
    if stack_bytes > 1 << 30 {
        return Err(io::ErrorKind::OutOfMemory.into());
    }
    RUNNING.set(RUNNING.get() + 1);
    Builder::new().name(name.to_owned()).spawn(|| {
        work();
        RUNNING.set(RUNNING.get() - 1);
    })
}
