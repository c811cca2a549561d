//! Interrupts that race with the end of a wait. Each result follows from the JDK's rules.

use serde_json::json;

use super::programs::{page, result};
use crate::harness::assert_matches;

const FIELDS: &str = "
    BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(1); Semaphore permits = new Semaphore(0);
    CountDownLatch latch = new CountDownLatch(1); FutureTask<Integer> task = new FutureTask<>(() -> 1);
    Condition changed = lock.newCondition();";

/// A thread runs `waits`, while `main` runs `wakes`. `wakes` may name that thread as `t`.
fn program(waits: &str, wakes: &str) -> String {
    format!(
        "// spurious: 0
         {FIELDS}
         void waiter() {{
           try {{ {waits} print(\"flag \" + Thread.interrupted()); }} catch (InterruptedException e) {{ print(\"threw\"); }}
         }}
         void main() {{ Thread t = new Thread(() -> waiter()); {wakes} }}"
    )
}

#[test]
fn a_wait_can_succeed_if_its_result_comes_just_after_an_interrupt() {
    for (waits, wakes) in [
        ("queue.take();", "queue.put(1);"),
        ("queue.poll(1, TimeUnit.HOURS);", "queue.put(1);"),
        ("permits.acquire();", "permits.release();"),
        ("latch.await();", "latch.countDown();"),
        ("task.get();", "task.run();"),
        (
            "synchronized (this) { wait(); }",
            "synchronized (this) { notify(); }",
        ),
        (
            "lock.lock(); try { changed.await(); } finally { lock.unlock(); }",
            "lock.lock(); changed.signal(); lock.unlock();",
        ),
    ] {
        let text = program(waits, &format!("t.start(); t.interrupt(); {wakes}"));
        assert_eq!(
            result(&text, "--all")["outputs"],
            json!(["flag true\n", "threw\n"]),
            "{waits}"
        );
    }
}

#[test]
fn an_interrupt_before_the_call_is_missed_only_by_a_wait_for_an_end() {
    let outputs = |waits: &str, wakes: &str| {
        let waits = format!("Thread.currentThread().interrupt(); {waits}");
        result(&program(&waits, &format!("t.start(); {wakes}")), "--all")["outputs"].clone()
    };
    assert_eq!(
        outputs("queue.take();", "queue.put(1);"),
        json!(["threw\n"])
    );
    let either = json!(["flag true\n", "threw\n"]);
    assert_eq!(outputs("task.get();", "task.run();"), either);
    assert_eq!(outputs("start(() -> { }).join();", ""), either);
}

#[test]
fn a_missed_interrupt_is_shown_and_can_be_replayed() {
    let text = program(
        "queue.take();",
        "t.start(); t.interrupt(); queue.put(1); t.join(); assert queue.size() == 1;",
    );
    assert_matches(
        &page(&text, "--all"),
        "misses its interrupt.*Thread-0 had been interrupted, but its call succeeded",
    );
    let schedule = result(&text, "--all")["schedule"]
        .as_str()
        .unwrap()
        .to_owned();
    assert_eq!(
        result(&text, &format!("--schedule {schedule}"))["failure"],
        "wrong"
    );
}

#[test]
fn an_interrupted_thread_can_use_up_the_signal_that_another_needs() {
    let text = "// spurious: 0
        Condition changed = lock.newCondition(); Semaphore waiting = new Semaphore(0);
        void waiter() { lock.lock(); waiting.release(); try { changed.await(); } catch (InterruptedException e) { } lock.unlock(); }
        void main() {
          Thread first = start(() -> waiter()); waiting.acquire();
          start(() -> waiter()); waiting.acquire();
          lock.lock(); first.interrupt(); changed.signal(); lock.unlock();
        }";
    assert_eq!(result(text, "--all")["failure"], "deadlock");
}

#[test]
fn an_interrupted_invoke_all_cancels_its_tasks() {
    let waits = "ExecutorService pool = Executors.newFixedThreadPool(1);
        Callable<Integer> endless = () -> queue.take();
        try { pool.invokeAll(List.of(endless, endless)); } finally { pool.shutdown(); }";
    let text = program(waits, "t.start(); t.interrupt();");
    assert_eq!(result(&text, "--all")["outputs"], json!(["threw\n"]));
}

#[test]
fn wait_looks_for_its_monitor_before_an_interrupt() {
    let text = program("Thread.currentThread().interrupt(); wait();", "t.start();");
    assert_matches(&page(&text, "--all"), "IllegalMonitorStateException");
}

#[test]
fn shutdown_now_interrupts_one_thread_at_a_time() {
    // The first task reacts to its interrupt, and so frees the second before that one is interrupted.
    let text = "Semaphore begun = new Semaphore(0), never = new Semaphore(0), gate = new Semaphore(0);
        void first() { begun.release(); try { never.acquire(); } catch (InterruptedException e) { gate.release(); } }
        void second() { begun.release(); gate.acquireUninterruptibly(); print(Thread.interrupted()); }
        void main() {
          ExecutorService pool = Executors.newFixedThreadPool(2);
          pool.execute(() -> first()); pool.execute(() -> second());
          begun.acquire(2); pool.shutdownNow();
        }";
    assert_eq!(
        result(text, "--all")["outputs"],
        json!(["false\n", "true\n"])
    );
}

#[test]
fn a_task_that_begins_during_shutdown_now_can_be_interrupted_twice() {
    let text = "void task() { int seen = 0; for (int n = 0; n < 3; n++) if (Thread.interrupted()) seen++; print(seen); }
        void main() { ExecutorService pool = Executors.newFixedThreadPool(1); pool.execute(() -> task()); pool.shutdownNow(); }";
    assert_eq!(
        result(text, "--all")["outputs"],
        json!(["0\n", "1\n", "2\n"])
    );
}

#[test]
fn a_task_can_see_that_it_is_cancelled_before_its_interrupt_comes() {
    let text = "Semaphore begun = new Semaphore(0); FutureTask<Integer> future = new FutureTask<>(() -> task());
        int task() { begun.release(); while (!future.isCancelled()) { } print(Thread.interrupted()); return 0; }
        void main() { new Thread(future).start(); begun.acquire(); future.cancel(true); }";
    assert_eq!(
        result(text, "--all")["outputs"],
        json!(["false\n", "true\n"])
    );
}

#[test]
fn the_interrupt_of_a_cancel_never_reaches_the_next_task() {
    let text = "void main() {
          ExecutorService pool = Executors.newFixedThreadPool(1);
          Future<?> first = pool.submit(() -> { });
          pool.execute(() -> print(Thread.interrupted()));
          first.cancel(true); pool.shutdown();
        }";
    assert_eq!(result(text, "--all")["outputs"], json!(["false\n"]));
}

#[test]
fn await_termination_with_no_time_does_not_look_at_the_flag() {
    let waits = "ExecutorService pool = Executors.newFixedThreadPool(1);
        Thread.currentThread().interrupt(); pool.awaitTermination(0, TimeUnit.SECONDS);";
    assert_eq!(
        result(&program(waits, "t.start();"), "--all")["outputs"],
        json!(["flag true\n"])
    );
}

#[test]
fn a_deadlock_after_a_swallowed_interrupt_is_blamed_on_it() {
    let waits =
        "while (!Thread.interrupted()) try { queue.take(); } catch (InterruptedException e) { }
        Thread.sleep(0);";
    assert_matches(
        &page(&program(waits, "t.start(); t.interrupt();"), "--all"),
        "A deadlock.*Thread-0 gets an InterruptedException at line 7, which clears its interrupt flag",
    );
}
