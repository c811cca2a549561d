//! Corners of Java's classes. Each expected result is from the javadoc or the JDK's source.

use serde_json::{Value, json};

use super::programs::result;

const SEMAPHORE: &str = "Semaphore s = new Semaphore(0);
    void big() { s.acquire(2); }
    void small() { s.acquire(1); s.release(2); }\n";

#[test]
fn a_waiting_acquire_holds_up_a_smaller_one_behind_it() {
    for starts in [
        "start(() -> big()); start(() -> small());",
        "start(() -> small()); start(() -> big());",
    ] {
        let text = format!("{SEMAPHORE}void main() {{ {starts} s.release(1); }}");
        let found = result(&text, "--all");
        assert_eq!(found["failure"], "deadlock");
        // Queueing adds no step.
        assert_eq!(found["schedule"], "main,main,main");
        // The smaller call may also have been slow, and come as a newcomer.
        let newcomer = "--schedule 'main,main,main,small(),small(),big()'";
        assert_eq!(result(&text, newcomer)["failed"], false);
    }
}

#[test]
fn a_newcomer_takes_a_free_permit_without_queueing() {
    let main = "void main() { start(() -> big()); s.release(1); start(() -> small()); }";
    let found = result(&format!("{SEMAPHORE}{main}"), "--all");
    assert_eq!(
        [&found["failure"], &found["complete"]],
        [&Value::Null, &json!(true)]
    );
}

#[test]
fn signal_wakes_the_thread_that_has_waited_longest_and_notify_any() {
    let text = "Condition turn = lock.newCondition();
        Semaphore done = new Semaphore(0), waits = new Semaphore(0);
        void sleep(int n) { lock.lock(); waits.release(); turn.await(); print(n); lock.unlock(); done.release(); }
        void wakeOne() { lock.lock(); turn.signal(); lock.unlock(); done.acquire(); }
        void main() {
          for (int i = 0; i < 3; i++) { int n = i; start(() -> sleep(n)); waits.acquire(); }
          wakeOne(); wakeOne(); wakeOne();
        }";
    assert_eq!(result(text, "--all")["outputs"], json!(["0\n1\n2\n"]));
    let with_a_monitor = text
        .replace("lock.lock();", "synchronized (this) {")
        .replace("lock.unlock();", "}")
        .replace("turn.await", "wait")
        .replace("turn.signal", "notify");
    let outputs = &result(&with_a_monitor, "--all")["outputs"];
    assert_eq!(outputs.as_array().unwrap().len(), 6);
}

#[test]
fn an_update_under_two_different_locks_can_be_lost() {
    let text = "int n; int[] a = new int[1];
        Object one = new Object(), other = new Object();
        void bump(Object monitor) { synchronized (monitor) {
          n += 1;
          a[0]++;
        } }
        void main() { Thread t = start(() -> bump(one)); bump(other); t.join(); print(n + \" \" + a[0]); }";
    assert_eq!(
        result(text, "--all")["outputs"],
        json!(["1 1\n", "1 2\n", "2 1\n", "2 2\n"])
    );
    let one_lock = text.replace("bump(other)", "bump(one)");
    assert_eq!(result(&one_lock, "--all")["outputs"], json!(["2 2\n"]));
}

#[test]
fn another_threads_line_can_come_between_two_prints_on_one_line() {
    let text = "void main() { start(() -> print(0)); print(1); print(2); }";
    assert_eq!(
        result(text, "--all")["outputs"],
        json!(["0\n1\n2\n", "1\n0\n2\n", "1\n2\n0\n"])
    );
}

#[test]
fn a_constant_has_its_value_above_its_declaration_and_no_other_field_does() {
    let text =
        "int a = this.N, b = this.m, c = this.R; final int N = 3; int m = 4; final int R = ROWS;
        void main() { print(a + \" \" + b + \" \" + c); }";
    assert_eq!(result(text, "--all")["outputs"], json!(["3 0 0\n"]));
}

#[test]
fn join_needs_the_monitor_of_its_thread() {
    let text = "void main() {
          Thread t = start(() -> print(1));
          synchronized (t) { start(() -> t.join()).join(); }
        }";
    assert_eq!(result(text, "--all")["failure"], "deadlock");
}

#[test]
fn a_waiting_writer_holds_up_a_new_reader() {
    let text = "ReadWriteLock both = new ReentrantReadWriteLock();
        void use(Lock side) { side.lock(); side.unlock(); }
        void main() {
          both.readLock().lock();
          start(() -> use(both.writeLock()));
          start(() -> use(both.readLock())).join();
          both.readLock().unlock();
        }";
    assert_eq!(result(text, "--all")["failure"], "deadlock");
}

#[test]
fn a_time_limit_can_pass_while_the_signalling_thread_holds_the_lock() {
    let text = "boolean isReady; Condition ready = lock.newCondition();
        void make() { lock.lock(); isReady = true; ready.signal(); lock.unlock(); }
        void main() { lock.lock(); start(() -> make()); print(ready.await(1, TimeUnit.SECONDS) + \" \" + isReady); lock.unlock(); }";
    assert_eq!(
        result(text, "--all")["outputs"],
        json!(["false false\n", "false true\n", "true true\n"])
    );
}

#[test]
fn an_interrupted_waiter_takes_the_notify_or_leaves_it_for_another_thread() {
    let text = "int waiting;
        synchronized void sleep() { waiting++; try { wait(); wake(); } catch (InterruptedException e) { } }
        void wake() { if (Thread.interrupted()) { print(\"passed on\"); notify(); } else print(\"woken\"); }
        synchronized boolean allWait() { return waiting == 2; }
        void main() {
          Thread first = start(() -> sleep()); start(() -> sleep());
          while (!allWait()) { }
          synchronized (this) { first.interrupt(); notify(); }
        }";
    assert_eq!(
        result(text, "--all")["outputs"],
        json!(["passed on\nwoken\n", "woken\n"])
    );
}

#[test]
fn static_initialisers_that_need_each_other_can_deadlock() {
    let text =
        "static class A { static int x = B.y + 1; } static class B { static int y = A.x + 1; }
        void main() { start(() -> print(A.x)); print(B.y); }";
    assert_eq!(result(text, "--all")["failure"], "deadlock");
}
