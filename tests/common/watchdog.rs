use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use std::{panic, thread};

/// Turns a deadlock in `test` into a failure.
pub fn within_a_minute<T: Send + 'static>(test: impl FnOnce() -> T + Send + 'static) -> T {
    let (running, finished) = channel::<()>();
    let thread = thread::spawn(move || {
        let _running = running;
        test()
    });
    assert_ne!(
        finished.recv_timeout(Duration::from_secs(60)),
        Err(RecvTimeoutError::Timeout),
        "the test hung"
    );
    thread
        .join()
        .unwrap_or_else(|cause| panic::resume_unwind(cause))
}
