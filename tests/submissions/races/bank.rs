//! Small programs with no board. The argument names the one to run.

use std::sync::Barrier;
use std::thread;

fn main() {
    let name = std::env::args().nth(1).unwrap_or_default();
    let barrier = Barrier::new(if name == "large-barrier" { 3 } else { 2 });
    let work = || {
        barrier.wait();
        assert!(name != "panics", "overdrawn");
    };
    thread::scope(|scope| {
        let threads = [scope.spawn(work), scope.spawn(work)];
        let failures = threads.map(|thread| thread.join().is_err());
        println!("{failures:?}");
    });
}
