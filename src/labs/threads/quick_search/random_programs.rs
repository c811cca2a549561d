//! Seeded random programs with threads. Each thread sums up all that it sees in `seen`, so that a missed
//! schedule is likely to be a missed result.

use crate::life::chance::Dice;

const FIELDS: &str = "
int a, b, c; volatile int flag; int[] results = new int[4]; Thread[] threads = new Thread[3];
final Object one = new Object(), two = new Object();
final ReentrantLock guard = new ReentrantLock(); final Condition changed = guard.newCondition();
final Semaphore mutex = new Semaphore(1), seats = new Semaphore(2), signal = new Semaphore(0);
final CountDownLatch latch = new CountDownLatch(1); final CyclicBarrier pair = new CyclicBarrier(2);
final AtomicInteger atom = new AtomicInteger(); final BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(1);
static int mix(int seen, int more) { return (seen * 3 + more + 1) % 11; }
";

/// A program uses a few of these groups. In a statement, `$` is another statement, `#` is the thread's
/// number, and `<x>` reads and changes the variable x.
#[rustfmt::skip]
const GROUPS: &[&[&str]] = &[
    &["synchronized (one) { <a> }", "synchronized (one) { <a> $ }", "synchronized (two) { $ <b> }", "synchronized (two) { <b> }"],
    &["synchronized (one) { synchronized (two) { <a> <b> } }", "synchronized (two) { <b> synchronized (one) { <a> } <b> }"],
    &[
        "synchronized (one) { while (a == 0) one.wait(); <a> }", "synchronized (one) { if (a == 0) one.wait(); <a> }",
        "synchronized (one) { <a> one.notify(); }", "synchronized (one) { one.notifyAll(); <a> }",
    ],
    &["synchronized (one) { one.wait(5); <a> }", "synchronized (one) { <a> one.notify(); }"],
    &["guard.lock(); try { <c> } finally { guard.unlock(); }", "guard.lock(); try { $ <c> } finally { guard.unlock(); }"],
    &[
        "guard.lock(); try { while (c == 0) changed.await(); <c> } finally { guard.unlock(); }",
        "guard.lock(); <c> changed.signal(); guard.unlock();", "guard.lock(); changed.signalAll(); <c> guard.unlock();",
    ],
    &[
        "guard.lock(); try { seen = mix(seen, changed.await(5, TimeUnit.SECONDS) ? 1 : 0); <c> } finally { guard.unlock(); }",
        "guard.lock(); <c> changed.signal(); guard.unlock();",
    ],
    &["if (guard.tryLock()) { <c> guard.unlock(); }", "guard.lock(); <c> guard.unlock();", "if (guard.isLocked()) seen++;"],
    &["mutex.acquire(); <b> mutex.release();", "mutex.acquire(); $ mutex.release();"],
    &["seats.acquire(); <b> seats.release();", "seats.acquire(); $ seats.release();", "seats.acquire();"],
    &["signal.acquire(); synchronized (one) { <a> } seats.release();", "seats.acquire(); synchronized (one) { <a> $ } signal.release();"],
    &["signal.release();", "<b> signal.release();", "signal.acquire();", "signal.acquire(); <b>"],
    &["if (mutex.tryAcquire()) { <b> mutex.release(); }", "mutex.acquire(); <b> mutex.release();", "seen = mix(seen, mutex.availablePermits());"],
    &["seats.acquire(2); $ seats.release(2);", "seats.acquire(); $ seats.release();", "signal.acquire(2);", "signal.acquire(); signal.release(2);", "signal.release();"],
    &["latch.countDown();", "<b> latch.countDown();", "latch.await();", "latch.await(); <b>"],
    &["latch.countDown();", "seen = mix(seen, (int) latch.getCount());", "if (latch.await(2, TimeUnit.MINUTES)) seen++; else latch.countDown();"],
    &["if (latch.await(1, TimeUnit.DAYS)) seen++;", "synchronized (one) { <a> latch.await(1, TimeUnit.DAYS); }", "synchronized (one) { <a> }"],
    &["flag = # + 1;", "seen = mix(seen, flag);", "while (flag == 0) { }", "<a> flag = 1;", "if (flag == 1) { <a> }"],
    &["seen = mix(seen, atom.getAndSet(# + 1));", "while (!atom.compareAndSet(0, 1)) { } <c> atom.set(0);"],
    &["queue.put(#);", "seen = mix(seen, queue.take());", "if (queue.offer(#)) seen++;"],
    &["pair.await();", "<a> pair.await();", "pair.await(); <a>"],
    &["if (# > 0) threads[# - 1].join();", "if (# > 0) { threads[# - 1].join(); <a> }", "<a>"],
    &["if (# == 1) { threads[0].join(); <c> }", "if (# == 2) { guard.lock(); <c> guard.unlock(); }", "if (# == 2) { atom.get(); synchronized (one) { synchronized (two) { <c> } } }"],
    &["if (# > 0 && threads[# - 1].isAlive()) seen++;", "if (# > 0) threads[# - 1].join(5);"],
    &["if (# > 0) threads[# - 1].interrupt();", "Thread.sleep(1);", "if (Thread.interrupted()) seen++;"],
    &["if (# > 0) { threads[# - 1].interrupt(); seen = mix(seen, queue.size()); }", "queue.put(#);", "results[#] = 1; seen = mix(seen, queue.take());"],
    &["if (# > 0) { threads[# - 1].interrupt(); signal.release(); }", "synchronized (one) { <a> signal.acquire(); }", "synchronized (one) { one.wait(); <a> }", "synchronized (one) { one.notify(); }"],
    &["crew.execute(() -> { synchronized (one) { a = mix(a, Thread.interrupted() ? 5 : #); } });", "seen = mix(seen, crew.shutdownNow().size());"],
    &["job.run();", "seen = mix(seen, job.cancel(true) ? 1 : 0);", "seen = mix(seen, job.get());", "if (job.isCancelled()) { $ }"],
    &["print(#);", "print(seen); $", "synchronized (one) { print(a); <a> }"],
    &["if (new Random().nextBoolean()) { $ }", "seen = mix(seen, new Random().nextInt(2));"],
    &["for (int n = 0; n < 2; n++) { if (n == #) continue; seen = mix(seen, results[3]); }", "if (seen % 2 == 0) { $ }"],
    &["seen = mix(seen, Late.value);", "synchronized (one) { seen = mix(seen, Late.value); }"],
    &["both.readLock().lock(); seen = mix(seen, c); both.readLock().unlock();", "both.writeLock().lock(); <c> both.writeLock().unlock();"],
    &["seats.acquire(2); $ seats.release(2);", "if (seats.tryAcquire(5, TimeUnit.SECONDS)) { seen++; $ seats.release(); }"],
    &["synchronized (one) { box = new int[] {#}; }", "{ int[] own; synchronized (one) { own = box; } synchronized (own) { own[0] = mix(own[0], #); seen = mix(seen, own[0]); } }"],
    &["synchronized (new Object()) { <a> }", "synchronized (one) { <a> }", "assert seen != 7;"],
    &["seen = mix(seen, new Thread().getName().charAt(7));", "synchronized (one) { <a> $ }"],
    &["{ Thread helper = start(() -> { synchronized (two) { b = mix(b, #); } }); if (# == 0) helper.join(); }", "synchronized (two) { <b> }"],
];

/// A declaration is added only if the program uses its name, since some of them slow the quick search.
const EXTRAS: [(&str, &str); 5] = [
    (
        "Late",
        "static class Late { static int value = first(); static int first() { print(9); return 2; } }",
    ),
    (
        "both",
        "final ReentrantReadWriteLock both = new ReentrantReadWriteLock();",
    ),
    ("box", "int[] box = {5};"),
    (
        "crew",
        "final ExecutorService crew = Executors.newFixedThreadPool(2);",
    ),
    (
        "job",
        "final FutureTask<Integer> job = new FutureTask<>(() -> { synchronized (two) { return ++b; } });",
    ),
];

struct Writer {
    dice: Dice,
    statements: Vec<&'static str>,
}

pub(super) fn random_program(seed: u64) -> String {
    let mut dice = Dice::new(seed);
    let groups = Vec::from_iter((0..=dice.below(3)).map(|_| GROUPS[dice.below(GROUPS.len())]));
    let mut writer = Writer {
        dice,
        statements: groups.concat(),
    };
    let threads = 2 + writer.dice.below(2);
    let mut code = String::from_iter((0..threads).map(|number| writer.thread(number)));
    code += &writer.main(threads);
    for (name, declaration) in EXTRAS {
        if code.contains(name) {
            code += declaration;
        }
    }
    let wakes = ["0", "1", "any"][writer.dice.below(3)];
    format!("// spurious: {wakes}\n{FIELDS}{code}")
}

impl Writer {
    fn one_in(&mut self, chances: usize) -> bool {
        self.dice.below(chances) == 0
    }

    fn statement(&mut self, depth: usize) -> String {
        let statement = self.statements[self.dice.below(self.statements.len())];
        let inner = match statement.contains('$') && depth < 2 {
            true => self.statement(depth + 1),
            false => String::new(),
        };
        let mut text = statement.replace('$', &inner);
        for name in ["a", "b", "c"] {
            let code = match self.dice.below(4) {
                0 => format!("seen = mix(seen, {name});"),
                1 => format!("{name} = # + 1;"),
                _ => format!("seen = mix(seen, {name});\n{name} = ({name} + # + 1) % 3;"),
            };
            text = text.replace(&format!("<{name}>"), &format!("\n{code}\n"));
        }
        text + "\n"
    }

    fn thread(&mut self, number: usize) -> String {
        let mut body = String::from_iter((0..=self.dice.below(3)).map(|_| self.statement(0)));
        if self.one_in(12) && !body.contains("helper") {
            body = format!("while (true) {{ seen = 0; {body} }}");
        }
        let last = if self.one_in(2) {
            "results[#] = seen;"
        } else {
            "atom.addAndGet(seen * 10);"
        };
        let method = format!(
            "void run#() {{ int seen = 0;\ntry {{ if (ROWS > 0) {{ {body} }} }} catch (Exception e) {{ seen += 5; }}\n{last} }}\n"
        );
        method.replace('#', &number.to_string())
    }

    fn main(&mut self, threads: usize) -> String {
        let mut body = String::new();
        let has_a_daemon = self.one_in(8);
        for number in 0..threads {
            body += &format!("threads[{number}] = new Thread(() -> run{number}());\n");
            if has_a_daemon && number == 0 {
                body += "threads[0].setDaemon(true);\n";
            }
        }
        body.extend((0..threads).map(|number| format!("threads[{number}].start();\n")));
        for number in 0..threads {
            if self.one_in(2) {
                body +=
                    &format!("threads[{number}].join(); int result{number} = results[{number}];\n");
            }
        }
        if self.one_in(10) {
            body += [
                "System.exit(0);",
                "Thread.sleep(9); System.exit(0);",
                "Thread.sleep(9); threads[0].interrupt();",
            ][self.dice.below(3)];
        }
        let check = if self.one_in(3) {
            "void check() { print(a + \" \" + b + \" \" + c); }"
        } else {
            ""
        };
        format!("void main() {{ {body} }}\n{check}\n")
    }
}
