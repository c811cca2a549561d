//! Programs whose `main` lets its threads run for a while, and then stops them.

use serde_json::{Value, json};

use super::programs::{page, result};
use super::whole_files::in_a_main;
use crate::harness::assert_matches;

const STUBBORN: &str = "static void work() {
    while (true) try { Thread.sleep(100); } catch (InterruptedException e) { }
}";
const THREAD: &str = "Thread t = new Thread(() -> work()); t.start();";
const POOL: &str = "ExecutorService pool = Executors.newFixedThreadPool(1); Future<?> f = pool.submit(() -> work());";

/// Returns the failure of a complete search, after checking that a replay fails in the same way.
fn failure(text: &str) -> Value {
    let found = result(text, "--all");
    assert_eq!(found["complete"], true, "{text}");
    if let Some(schedule) = found["schedule"].as_str() {
        let replay = result(text, &format!("--schedule '{schedule}'"));
        assert_eq!(replay["failure"], found["failure"], "{text}");
    }
    found["failure"].clone()
}

#[test]
fn a_thread_that_main_interrupts_must_end() {
    for statements in [
        format!("{THREAD} t.interrupt();"),
        format!("{THREAD} t.interrupt(); while (t.isAlive()) {{ }}"),
        format!("{POOL} pool.shutdownNow();"),
        format!("{POOL} f.cancel(true); pool.shutdown();"),
    ] {
        let text = in_a_main(STUBBORN, &statements);
        assert_eq!(failure(&text), "endless", "{statements}");
        assert_matches(
            &page(&text, "--all"),
            "main has sent an interrupt, but 1 thread can never end",
        );
    }
    let text = in_a_main(STUBBORN, &format!("{THREAD} t.interrupt();"));
    assert_eq!(result(&text, "--seed 1")["failure"], "endless");
}

#[test]
fn a_forgotten_interrupt_is_a_failure_if_main_lets_the_thread_run_for_a_while() {
    let willing = "static void work() { while (!Thread.interrupted()) { } }";
    for statements in [
        format!("{THREAD} Thread.sleep(300); t.isInterrupted(); t.join();"),
        format!("try {{ {POOL} Thread.sleep(300); pool.shutdown(); }} finally {{ }}"),
        format!(
            "{POOL} try {{ f.get(1, TimeUnit.SECONDS); }} catch (TimeoutException e) {{ }} pool.shutdown();"
        ),
    ] {
        let text = in_a_main(willing, &statements);
        assert_eq!(failure(&text), "endless", "{statements}");
        assert_matches(&page(&text, "--all"), "never interrupts a thread");
    }
    let spaced_out = format!(
        "{THREAD} for (int n = 0; n < 2; n++) {{ new Thread(() -> {{ }}).start(); Thread.sleep(10); }} t.join();"
    );
    assert_eq!(failure(&in_a_main(willing, &spaced_out)), Value::Null);
}

#[test]
fn a_loop_that_main_does_not_try_to_stop_is_meant_to_go_on() {
    for statements in [
        format!("{THREAD} Thread.sleep(100); t.join();"),
        format!("{THREAD} while (t.isAlive()) Thread.sleep(100);"),
        format!("{THREAD} while (true) {{ Thread.sleep(100); t.interrupt(); }}"),
        format!("{THREAD} new Thread(() -> t.interrupt()).start();"),
        format!(
            "{THREAD} Thread other = new Thread(() -> {{ }}); other.start(); other.interrupt();"
        ),
        format!("{POOL} pool.shutdown(); while (!pool.isTerminated()) {{ }}"),
        format!("{POOL} while (!f.isDone()) {{ }}"),
        format!("{POOL} try {{ f.get(); }} finally {{ pool.shutdownNow(); }}"),
        "ExecutorService pool = Executors.newFixedThreadPool(1);
        pool.submit(() -> { }).cancel(true); pool.submit(() -> work());"
            .to_owned(),
    ] {
        let found = result(&in_a_main(STUBBORN, &statements), "--all");
        assert_eq!(
            [&found["failure"], &found["may_never_end"]],
            [&Value::Null, &json!(true)],
            "{statements}"
        );
    }
}

#[test]
fn a_main_that_waits_for_nothing_is_told_to_join() {
    let text = in_a_main(
        STUBBORN,
        &format!("{THREAD} new CountDownLatch(1).await();"),
    );
    assert_matches(
        &page(&text, "--all"),
        "let it `join` one of the other threads",
    );
}

#[test]
fn the_page_says_when_only_some_schedules_end() {
    let sometimes = in_a_main(
        STUBBORN,
        "if (new java.util.Random().nextBoolean()) work();",
    );
    assert_matches(
        &page(&sometimes, "--all"),
        "On some schedules, the program never ends",
    );
    let daemon = in_a_main(
        STUBBORN,
        "Thread t = new Thread(() -> work()); t.setDaemon(true); t.start();",
    );
    assert_eq!(result(&daemon, "--all")["may_never_end"], false);
}

#[test]
fn a_circular_wait_is_a_deadlock_though_the_program_ends() {
    let members = "static final Object a = new Object(), b = new Object();
        static void begin(Object first, Object second, boolean isDaemon) {
          Thread t = new Thread(() -> { synchronized (first) { synchronized (second) { } } });
          t.setDaemon(isDaemon); t.start();
        }";
    for statements in [
        "begin(a, b, true); begin(b, a, true);",
        "begin(a, b, false); begin(b, a, false); System.exit(0);",
    ] {
        let text = in_a_main(members, statements);
        assert_eq!(failure(&text), "deadlock", "{statements}");
        assert_matches(
            &page(&text, "--all"),
            "Java still ends the program.*A circular wait",
        );
        assert_eq!(
            failure(&text.replace("begin(b, a", "begin(a, b")),
            Value::Null
        );
    }
}

/// `first` and `second` are the numbers of the forks that philosopher `n` takes.
fn dinner(diners: usize, [first, second]: [&str; 2], ending: &str) -> String {
    let members = "static void dine(Semaphore first, Semaphore second) {
        try {
          while (true) { first.acquire(); second.acquire(); second.release(); first.release(); }
        } catch (InterruptedException e) { }
    }";
    let statements = format!(
        "Semaphore[] forks = new Semaphore[{diners}];
        for (int n = 0; n < forks.length; n++) forks[n] = new Semaphore(1);
        ExecutorService pool = Executors.newFixedThreadPool(forks.length);
        for (int n = 0; n < forks.length; n++) {{
          int next = (n + 1) % forks.length;
          Semaphore first = forks[{first}], second = forks[{second}];
          pool.execute(() -> dine(first, second));
        }}
        {ending}"
    );
    in_a_main(members, &statements)
}

#[test]
fn philosophers_deadlock_though_main_stops_them_later() {
    for ending in [
        "Thread.sleep(1000); pool.shutdownNow();",
        "int n = 0; while (n++ < 3) Thread.sleep(1000); System.exit(0);",
        "pool.shutdown(); if (!pool.awaitTermination(5, TimeUnit.SECONDS)) pool.shutdownNow();",
    ] {
        let naive = dinner(2, ["n", "next"], ending);
        assert_eq!(failure(&naive), "deadlock", "{ending}");
        assert_matches(
            &page(&naive, "--all"),
            "2 of 3 threads.*unless main stops them later",
        );
        let ordered = dinner(2, ["Math.min(n, next)", "Math.max(n, next)"], ending);
        assert_eq!(failure(&ordered), Value::Null, "{ending}");
    }
}

#[test]
fn the_seeds_after_an_incomplete_search_let_main_pause() {
    let text = dinner(6, ["n", "next"], "Thread.sleep(1000); pool.shutdownNow();");
    let found = result(&text, "--all --max-states 100");
    assert_eq!(
        [&found["failure"], &found["complete"]],
        [&json!("deadlock"), &json!(false)]
    );
}

#[test]
fn consumers_that_have_run_out_of_work_are_no_deadlock() {
    let members = "static final BlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
        static final Semaphore printer = new Semaphore(1); static volatile boolean isPaused;";
    for turn in [
        "queue.take();",
        "queue.take(); while (!printer.tryAcquire()) Thread.sleep(10); printer.release();",
        "int job = queue.take(); if (printer.tryAcquire()) printer.release(); else queue.put(job);",
        "while (isPaused) Thread.sleep(10); queue.take();",
        "int job = queue.take(); if (!ThreadLocalRandom.current().nextBoolean()) queue.put(job);",
    ] {
        let statements = format!(
            "ExecutorService pool = Executors.newFixedThreadPool(2);
            for (int n = 0; n < 2; n++) pool.submit(() -> {{ while (true) {{ {turn} }} }});
            queue.put(1); queue.put(2); isPaused = true; Thread.sleep(1000); pool.shutdownNow();"
        );
        assert_matches(
            &page(&in_a_main(members, &statements), "--all"),
            "No schedule fails.*all the other threads are blocked while main pauses",
        );
    }
}

#[test]
fn cars_that_wait_for_mains_traffic_light_are_no_deadlock() {
    let members = "static boolean isGreen;
        static synchronized void toggle() { isGreen = !isGreen; Main.class.notifyAll(); }
        static synchronized void pass() throws InterruptedException { while (!isGreen) Main.class.wait(); }
        static void drive() { try { while (!Thread.interrupted()) pass(); } catch (InterruptedException e) { } }";
    for toggles in [3, 4] {
        let statements = format!(
            "Thread a = new Thread(() -> drive()), b = new Thread(() -> drive()); a.start(); b.start();
            for (int n = 0; n < {toggles}; n++) {{ toggle(); Thread.sleep(200); }}
            a.interrupt(); b.interrupt();"
        );
        assert_eq!(
            failure(&in_a_main(members, &statements)),
            Value::Null,
            "{toggles}"
        );
    }
}

#[test]
fn a_counter_in_a_loop_that_main_stops_is_named() {
    let text = in_a_main(
        "static volatile boolean stop;",
        "Thread t = new Thread(() -> { int ticks = 0; while (!stop) ticks++; });
        t.start(); Thread.sleep(100); stop = true; t.join();",
    );
    assert_matches(
        &page(&text, "--all --max-states 1000"),
        "ticks keeps growing",
    );
}
