//! Short and long time limits. Each expected result was worked out from Java's rules.

use serde_json::{Value, json};

use super::programs::{page, result};
use super::whole_files::in_a_main;
use crate::harness::assert_matches;

fn with_a_pool(task: &str, afterwards: &str) -> String {
    let statements = format!(
        "ExecutorService pool = Executors.newFixedThreadPool(1);
        pool.submit(() -> {{ {task} }});
        pool.shutdown();
        {afterwards}"
    );
    in_a_main("static int sum;", &statements)
}

#[test]
fn a_long_limit_passes_if_the_program_relies_on_it() {
    let stop =
        "if (!pool.awaitTermination(1, TimeUnit.SECONDS)) pool.shutdownNow(); System.out.print(1);";
    let right = [
        with_a_pool("while (!Thread.interrupted()) { }", stop),
        with_a_pool("while (true) Thread.sleep(200);", stop),
        in_a_main(
            "static volatile boolean stop;",
            "Thread t = new Thread(() -> { while (!stop) { } });
            t.start(); t.join(60_000); stop = true; System.out.print(1);",
        ),
        in_a_main(
            "static volatile boolean stop;",
            "Thread t = new Thread(() -> { while (!stop) { } });
            t.start(); Thread.sleep(100); stop = false; t.join(60_000); stop = true; System.out.print(1);",
        ),
    ];
    for text in right {
        let found = result(&text, "--all");
        assert_eq!(
            [&found["failure"], &found["outputs"]],
            [&Value::Null, &json!(["1"])],
            "{text}"
        );
        assert_eq!(result(&text, "--seed 1")["failure"], Value::Null, "{text}");
    }
    let for_ever = stop.replace(
        "1, TimeUnit.SECONDS",
        "Long.MAX_VALUE, TimeUnit.NANOSECONDS",
    );
    let never_stopped = with_a_pool("while (!Thread.interrupted()) { }", &for_ever);
    assert_eq!(result(&never_stopped, "--all")["failure"], "endless");
}

#[test]
fn a_wait_for_a_pool_is_long_enough_unless_it_is_tiny_or_a_sleep_is_longer() {
    let program = |sleep, limit| {
        with_a_pool(
            &format!("Thread.sleep({sleep}); sum = 42; return null;"),
            &format!("pool.awaitTermination({limit}, TimeUnit.MILLISECONDS); assert sum == 42;"),
        )
    };
    assert_eq!(result(&program(0, 1), "--all")["failure"], "wrong");
    assert_eq!(result(&program(2000, 500), "--all")["failure"], "wrong");
    assert_eq!(result(&program(500, 500), "--all")["failure"], "wrong");
    assert_matches(
        &page(&program(100, 500), "--all"),
        "No schedule fails.*assumes that the time limit at line 8 does not run out",
    );
}

#[test]
fn a_sleep_of_years_lasts_until_an_interrupt() {
    let text = in_a_main(
        "",
        "Thread t = new Thread(() -> {
          try { Thread.sleep(Long.MAX_VALUE); } catch (InterruptedException e) { System.out.print(e.getMessage()); }
        });
        t.start(); t.interrupt();",
    );
    assert_eq!(
        result(&text, "--all")["outputs"],
        json!(["sleep interrupted"])
    );
    let never_woken = text.replace("t.interrupt();", "");
    assert_eq!(result(&never_woken, "--all")["failure"], "deadlock");
}

#[test]
fn sleeps_and_waits_add_up_against_a_long_limit() {
    let failure = |task: &str| {
        let afterwards = "pool.awaitTermination(1, TimeUnit.SECONDS); assert sum == 42;";
        let found = result(
            &with_a_pool(&format!("{task} sum = 42; return null;"), afterwards),
            "--all",
        );
        [found["failure"].clone(), found["long_limit"].clone()]
    };
    let sleeps = |count| format!("for (int n = 0; n < {count}; n++) Thread.sleep(400);");
    assert_eq!(failure(&sleeps(2)), [Value::Null, json!(8)]);
    assert_eq!(failure(&sleeps(3))[0], "wrong");
    assert_eq!(
        failure("new Semaphore(0).tryAcquire(2, TimeUnit.SECONDS);")[0],
        "wrong"
    );
    assert_eq!(
        failure("Thread.sleep((long) (Math.random() * 3000));")[0],
        "wrong"
    );
}

#[test]
fn of_two_long_limits_the_shorter_passes_first() {
    let text = in_a_main(
        "static volatile boolean done; static void work() throws Exception { new CountDownLatch(1).await(1, TimeUnit.MINUTES); }",
        "Thread t = new Thread(() -> { try { work(); } catch (Exception e) { } done = true; });
        t.start(); t.join(120_000); assert done;",
    );
    assert_eq!(result(&text, "--all")["failure"], Value::Null);
}

#[test]
fn a_ticking_daemon_does_not_hide_a_lost_signal() {
    let text = in_a_main(
        "static volatile int phase; static final CountDownLatch ready = new CountDownLatch(1);",
        "Thread ticker = new Thread(() -> { while (true) Thread.yield(); });
        ticker.setDaemon(true); ticker.start();
        new Thread(() -> { if (phase != 1) ready.countDown(); }).start();
        phase = 1; phase = 2;
        assert ready.await(1, TimeUnit.MINUTES);",
    );
    assert_eq!(result(&text, "--all")["failure"], "wrong");
}

#[test]
fn a_time_limit_can_pass_in_a_queue_behind_a_thread_that_wants_more() {
    let with = |attempts: &str| {
        format!(
            "Semaphore permits = new Semaphore(1, true);
         void main() {{ start(() -> permits.acquire(2)); {attempts} permits.release(3); }}"
        )
    };
    for limit in ["5, TimeUnit.SECONDS", "5, TimeUnit.HOURS"] {
        let once = with(&format!("print(permits.tryAcquire({limit}));"));
        assert_eq!(
            result(&once, "--all")["outputs"],
            json!(["false\n", "true\n"])
        );
    }
    // Only a lucky thread gets past the queue, however often it tries.
    let again = with("while (!permits.tryAcquire(5, TimeUnit.SECONDS)) { }");
    assert_eq!(result(&again, "--all")["failure"], "endless");
}

/// This is how the Javadoc of `ExecutorService` says to stop a pool.
const STOP_IN_TWO_PHASES: &str = "if (!pool.awaitTermination(1, TimeUnit.SECONDS)) {
      pool.shutdownNow();
      assert pool.awaitTermination(60, TimeUnit.SECONDS);
    }";

#[test]
fn one_needed_limit_does_not_make_the_others_short() {
    for task in [
        "while (!Thread.interrupted()) { }",
        "Thread.sleep(100_000); return null;",
        "new Semaphore(0).acquire(); return null;",
    ] {
        let found = result(&with_a_pool(task, STOP_IN_TWO_PHASES), "--all");
        assert_eq!(
            [&found["failure"], &found["complete"]],
            [&Value::Null, &json!(true)],
            "{task}"
        );
    }
}

#[test]
fn a_long_limit_that_passes_is_not_blamed_on_a_slow_thread() {
    let why = |task| page(&with_a_pool(task, STOP_IN_TWO_PHASES), "--all");
    assert_matches(
        &why("new Semaphore(0).acquireUninterruptibly();"),
        "at line 10. By then, no other thread could move. \
         pool-1-thread-1 waits for .* at line 6",
    );
    assert_matches(
        &why("while (true) Thread.yield();"),
        "at line 10. It is a long limit, but in this program it can really run out",
    );
}

#[test]
fn a_limit_in_a_helper_is_needed_only_for_the_caller_that_needs_it() {
    let text = in_a_main(
        "static volatile boolean done;
        static void stop(ExecutorService pool) throws Exception {
          pool.shutdown();
          if (!pool.awaitTermination(1, TimeUnit.SECONDS)) pool.shutdownNow();
        }",
        "ExecutorService work = Executors.newFixedThreadPool(1), ticks = Executors.newFixedThreadPool(1);
        ticks.submit(() -> { while (true) Thread.sleep(100); });
        work.submit(() -> { done = true; });
        stop(work);
        stop(ticks);
        assert done;",
    );
    assert_eq!(result(&text, "--all")["failure"], Value::Null);
}

#[test]
fn a_harmless_time_limit_does_not_hide_the_real_fault() {
    let lost_update = in_a_main(
        "static int count;",
        "Thread a = new Thread(() -> count++), b = new Thread(() -> count++);
        a.start(); b.start(); a.join(5000); b.join(5000); assert count == 2;",
    );
    let said = page(&lost_update, "--all");
    assert_matches(&said, "count is 1.*That write was lost");
    assert!(!said.contains("runs out of time"), "{said}");

    let deadlock = in_a_main(
        "static void take(Object first, Object second) { synchronized (first) { synchronized (second) { } } }",
        "Object a = new Object(), b = new Object();
        Thread one = new Thread(() -> take(a, b)), other = new Thread(() -> take(b, a));
        one.start(); other.start(); one.join(5000); assert !one.isAlive();",
    );
    assert_matches(
        &page(&deadlock, "--all"),
        "no other thread could move.*A circular wait",
    );
}

#[test]
fn an_endless_run_can_depend_on_time() {
    let text = in_a_main(
        "static volatile boolean running;
        static void work() { running = true; while (running) try { Thread.sleep(50); } catch (InterruptedException e) { } }",
        "new Thread(() -> work()).start(); Thread.sleep(1000); running = false;",
    );
    assert_matches(&page(&text, "--all"), "It can never end.*depends on time");
    let forgotten = text.replace("running = false;", "");
    assert!(!page(&forgotten, "--all").contains("depends on time"));
}
