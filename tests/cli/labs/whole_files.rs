//! Ordinary Java files, unedited. Each expected result was worked out from Java's rules.

use regex::Regex;
use serde_json::{Value, json};

use super::programs::{page, result};
use super::*;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs");

#[derive(Clone, Copy)]
enum Expected {
    /// No schedule fails, and no lines race. A run prints one of these texts, with `/` for each line's end.
    Prints(&'static [&'static str]),
    /// The same, for a program that goes on for ever.
    GoesOn,
    /// No schedule fails, but two lines race on this variable.
    Races(&'static str),
    /// A schedule has this kind of failure, and its page matches the pattern.
    Fails(&'static str, &'static str),
}

use Expected::*;

#[rustfmt::skip]
const PROGRAMS: &[(&str, Expected)] = &[
    ("Bakery", Fails("error", r"NoSuchElementException.*shelf\.loaves")),
    ("BoxedLock", Fails("wrong", "count is [23]")),
    ("Corners", Prints(&[concat!(
        "intlongObjectmany0many2/Square16y3/1122?/99 cbc4/true false true/true false true/[0]/a74[]/",
        "1 java.lang.ClassCastException java.lang.ClassCastException java.lang.ArrayIndexOutOfBoundsException: ",
        "Index 0 out of bounds for length 0 java.lang.NullPointerException/[   ab|7  |-04|z|false]/30 2 2/late/",
    )])),
    ("Dice", Fails("error", "Index 3 out of bounds for length 3.*index 3 of bins.*main=2,main=1")),
    ("Diners", GoesOn),
    ("EagerStart", Fails("deadlock", "static initialisers of EagerStart")),
    ("EarlyTotal", Prints(&["0/", "1/", "2/"])),
    ("EscapingThis", Fails("error", "ArithmeticException at line 10.*message: / by zero")),
    ("ForgottenPool", Fails("deadlock", "The pool pool is never shut down")),
    ("GenericBuffer", Prints(&["a1 a2 b1 b2/", "a1 b1 a2 b2/", "a1 b1 b2 a2/", "b1 a1 a2 b2/", "b1 a1 b2 a2/", "b1 b2 a1 a2/"])),
    ("Hatch", Fails("deadlock", r"Nested monitors.*the monitor of h\.plateReady")),
    ("Heartbeat", Prints(&["true true/"])),
    ("Impatient", Fails("error", "NullPointerException.*time limit of main passed.*depends on time")),
    ("Kettle", Races("boiled")),
    ("LazyHolder", Prints(&["made by main/42/42/", "made by other/42/42/"])),
    ("Listeners", Fails("error", r"ConcurrentModificationException.*data race on listeners\.names")),
    ("LockFreeStack", Prints(&["1002 null/"])),
    ("MissedSignal", Fails("deadlock", "came before main began to wait")),
    ("OrderedBank", Prints(&["0 6000000000/", "account 1 is too poor/4000000000 2000000000/"])),
    ("OwnLocks", Fails("wrong", "visits = 1.*The locks differ")),
    ("PingPong", Prints(&["ping-PONG/ping-PONG/"])),
    ("PoliteLocks", Prints(&["left/right/", "right/left/"])),
    ("PoolSum", Prints(&["java.lang.ArithmeticException: / by zero true/30000000002 true/"])),
    ("PrintedAccount", Fails("deadlock", r"the monitor of System\.out.*A circular wait")),
    ("Purses", Fails("deadlock", "the monitor of Purse#2.*A circular wait")),
    ("QueuedReader", Prints(&["false/", "true/"])),
    ("ResetBarrier", Prints(&["broken/false/"])),
    ("Rounds", Prints(&["total 3/total 9/"])),
    ("SharedList", Races("squares")),
    ("SharedPrice", Prints(&["1.10/", "2.05/"])),
    ("Singleton", Fails("wrong", "data race on instance")),
    ("SleepToWait", Fails("error", "NullPointerException.*depends on time.*sleep at line 6")),
    ("StartTwice", Fails("error", "IllegalThreadStateException at line 6.*hello from main")),
    ("StarvedPool", Fails("deadlock", "pool-1-thread-1 waits for the result of header")),
    ("StopByInterrupt", Prints(&["", "Thread-0 does one/", "Thread-0 does one/interrupted: false/", "interrupted: false/"])),
    ("SwallowedInterrupt", Fails("endless", "Thread-0 goes round and round")),
    ("Tickets", Fails("error", r"IllegalStateException.*message: sold [23].*data race on counter\.sold")),
    ("TimeLimits", Prints(&[
        "false/false/true false/false/true/java.util.concurrent.TimeoutException/true/",
        "false/false/true false/false/true/true/java.util.concurrent.TimeoutException/",
    ])),
    ("UpgradeLock", Fails("deadlock", "its own read lock")),
    ("WaitOnAThread", Prints(&["alive: false/"])),
    ("Workshop", Prints(&["the packer: false true/"])),
    ("WrongMonitor", Fails("error", "IllegalMonitorStateException.*without holding the monitor of WrongMonitor#1")),
];

pub fn program(name: &str) -> String {
    std::fs::read_to_string(format!("{FOLDER}/{name}.java")).unwrap()
}

fn with_line_ends(outputs: &[&str]) -> Vec<String> {
    // A message about a division has a `/` of its own.
    outputs
        .iter()
        .map(|it| it.replace('/', "\n").replace(": \n by", ": / by"))
        .collect()
}

#[test]
fn each_program_gets_javas_result() {
    assert_eq!(std::fs::read_dir(FOLDER).unwrap().count(), PROGRAMS.len());
    for &(name, expected) in PROGRAMS {
        let text = program(name);
        let found = result(&text, "--all");
        let verdict = [&found["failure"], &found["complete"], &found["outputs"]];
        let races = found["races"].as_array().unwrap();
        match expected {
            Prints(outputs) => assert_eq!(
                verdict,
                [&Value::Null, &json!(true), &json!(with_line_ends(outputs))],
                "{name}"
            ),
            GoesOn => assert_eq!(
                verdict,
                [&Value::Null, &json!(true), &Value::Null],
                "{name}"
            ),
            Races(variable) => assert_eq!(
                [verdict[0], &races[0]["variable"]],
                [&Value::Null, &json!(variable)],
                "{name}"
            ),
            Fails(kind, pattern) => {
                assert_eq!(verdict[0], kind, "{name}");
                assert_matches(&page(&text, "--all"), pattern);
                let replay = format!("--schedule '{}'", found["schedule"].as_str().unwrap());
                assert_eq!(result(&text, &replay)["failure"], kind, "{name}");
            }
        }
        assert!(
            races.is_empty() || matches!(expected, Races(_) | Fails(..)),
            "{name}"
        );
    }
}

/// A program that can hang is only compiled. A real run of any other broken program may fail or pass.
#[test]
#[ignore = "needs a JDK"]
fn a_real_jvm_prints_one_of_our_outputs_or_fails_as_we_say() {
    let folder = Folder::new();
    let files = String::from_iter(
        PROGRAMS
            .iter()
            .map(|(name, _)| format!(" '{FOLDER}/{name}.java'")),
    );
    Running::of(&mut folder.command("javac", &format!("-d .{files}")))
        .finish()
        .ok();
    let thrown = Regex::new(r"\w+(Exception|Error)\b").unwrap();
    let mut can_hang = Vec::new();
    for &(name, expected) in PROGRAMS {
        let class = if name == "OrderedBank" {
            "bank.transfers.OrderedBank"
        } else {
            name
        };
        let java = Running::of(&mut folder.command("java", &format!("-ea -cp . {class}")));
        match expected {
            Prints(outputs) => {
                let printed = java.finish().ok().replace("\r\n", "\n");
                assert!(
                    with_line_ends(outputs).contains(&printed),
                    "{name}: {printed}"
                );
            }
            Fails("error" | "wrong", _) if name != "Bakery" => {
                let errors = java.finish().err;
                let class = thrown.find(&errors).map(|it| it.as_str());
                let ours =
                    page(&program(name), "--all").replace("An assert failed", "AssertionError");
                assert!(
                    class.is_none_or(|class| ours.contains(class)),
                    "{name}: {errors}"
                );
            }
            _ => can_hang.push((name, java)),
        }
    }
    // These fail on every schedule. All the later programs have run since they began.
    for (name, mut java) in can_hang {
        if ["ForgottenPool", "Diners", "EagerStart"].contains(&name) {
            assert!(java.0.try_wait().unwrap().is_none(), "{name}");
        }
    }
}

#[test]
fn a_bakery_that_waits_in_a_loop_is_right_though_it_never_ends() {
    let found = result(
        &program("Bakery").replace("if (loaves", "while (loaves"),
        "--all",
    );
    assert_eq!(
        [&found["failure"], &found["complete"], &found["races"]],
        [&Value::Null, &json!(true), &json!([])]
    );
    assert_matches(
        &page(&program("Bakery"), "--all --spurious 0"),
        "did not test the condition again",
    );
}

#[test]
fn threads_and_pools_are_numbered_in_any_order_in_which_they_can_be_made() {
    let outputs = |text: &str| result(text, "--all")["outputs"].clone();
    let threads =
        "void main() { new Thread(() -> print(new Thread().getName())).start(); new Thread(); }";
    assert_eq!(outputs(threads), json!(["Thread-1\n", "Thread-2\n"]));
    let pools = "void main() {
        start(() -> Executors.newFixedThreadPool(1).shutdown());
        ExecutorService pool = Executors.newFixedThreadPool(1);
        pool.execute(() -> print(Thread.currentThread().getName()));
        pool.shutdown();
    }";
    assert_eq!(
        outputs(pools),
        json!(["pool-1-thread-1\n", "pool-2-thread-1\n"])
    );
    let only_main = "void main() { new Thread(() -> print(Thread.currentThread().getName())).start(); new Thread(); }";
    assert!(!page(only_main, "--seed 1 -v").contains("default name"));
    assert!(page(threads, "--seed 1 -v").contains("default name"));
}

#[test]
fn only_printf_holds_the_output_while_it_calls_to_string() {
    for safe in [
        "println(account)",
        "print(String.format(\"%s%n\", account))",
    ] {
        let text = program("PrintedAccount").replace("printf(\"%s%n\", account)", safe);
        assert_eq!(result(&text, "--all")["failed"], false, "{safe}");
    }
    let with_format = program("PrintedAccount").replace("printf", "format");
    assert_eq!(result(&with_format, "--all")["failure"], "deadlock");
}

#[test]
fn only_a_lambda_that_does_not_use_this_waits_for_its_class() {
    let failure = |body: &str| {
        let text = format!(
            "class Early {{
               static Early only = new Early();
               int n;
               Early() {{ Thread t = new Thread(() -> {body}); t.start(); try {{ t.join(); }} catch (Exception e) {{ }} }}
               public static void main(String[] args) {{ }}
             }}"
        );
        result(&text, "--all")["failure"].clone()
    };
    assert_eq!(failure("{ }"), "deadlock");
    assert_eq!(failure("n++"), Value::Null);
}

#[test]
fn start_and_set_name_take_the_threads_monitor() {
    for call in ["start()", "setName(\"x\")"] {
        let text = format!(
            "void main() {{
               Thread idle = new Thread();
               start(() -> {{ synchronized (idle) {{ synchronized (this) {{ }} }} }});
               synchronized (this) {{ idle.{call}; }}
             }}"
        );
        assert_eq!(result(&text, "--all")["failure"], "deadlock", "{call}");
    }
}

#[test]
fn a_queue_that_is_used_during_an_items_equals_gets_no_verdict() {
    let is_complete = |modifier: &str| {
        let text = format!(
            "class Job {{ public {modifier} boolean equals(Object other) {{ return other == this; }} }}
             BlockingQueue<Job> queue = new LinkedBlockingQueue<>();
             void main() {{ Job job = new Job(); queue.add(job); start(() -> queue.poll()); queue.remove(job); }}"
        );
        let found = result(&text, "--all");
        assert_eq!(found["failed"], false);
        found["complete"] == true
    };
    assert!(is_complete(""));
    assert!(!is_complete("synchronized"));
}

#[test]
fn a_barriers_action_can_ask_its_own_barrier() {
    let with = |action: &str| {
        format!(
            "CyclicBarrier pair = new CyclicBarrier(2, () -> {action});
         void main() {{ start(() -> pair.await()); pair.await(); }}"
        )
    };
    let asks = with("print(this.pair.getNumberWaiting() + \" \" + this.pair.isBroken())");
    assert_eq!(result(&asks, "--all")["outputs"], json!(["2 false\n"]));
    assert_matches(
        &page(&with("this.pair.reset()"), "--all"),
        "cannot simulate a reset",
    );
}

#[test]
fn a_class_whose_superclass_is_refused_gets_no_further_errors() {
    let folder = Folder::new();
    folder.write(
        "p.java",
        "class S extends Semaphore { void release(int n) { } } void main() { new S().release(); }",
    );
    let errors = folder.run("lab p.java --all").err;
    assert!(
        errors.contains("is a `Semaphore`") && !errors.contains("release()`"),
        "{errors}"
    );
}

#[test]
fn a_failure_that_a_sleep_cannot_prevent_is_not_blamed_on_time() {
    assert!(!page(&program("Hatch"), "--all").contains("depends on time"));
}

#[test]
fn a_whole_file_can_be_seeded_counted_and_stepped() {
    let dice = program("Dice");
    // One of the six pairs of results fails.
    let failures = result(&dice, "--runs 600 --seed 1")["failures"]
        .as_u64()
        .unwrap();
    assert!((70..130).contains(&failures), "{failures}");
    assert_eq!(result(&dice, "--schedule 0=2,0")["failed"], false);
    let folder = Folder::new();
    folder.write("p.java", &dice);
    folder.run("lab p.java --schedule main=3").refused("step 1");
    folder.write("p.java", program("Tickets"));
    let screens = folder.feed("lab p.java --step", "0\nClerk-1\nquit\n").ok();
    assert_matches(
        &screens,
        r"counter\.sold: 0.*Clerk-1 reads counter\.sold: 0 \(line 6\)",
    );
}

#[test]
fn all_that_is_refused_is_named_at_once() {
    let folder = Folder::new();
    folder.write(
        "p.java",
        "import java.util.*;
        record Point(int x) { }
        public class Main {
          static Map<String, Double> prices = new HashMap<>();
          public static void main(String[] args) {
            long began = System.nanoTime();
            new Thread(() -> prices.put(\"tea\", Math.sqrt(2))).start();
            cuont++;
          }
        }",
    );
    let errors = folder.run("lab p.java --all").exits(2).err;
    assert_matches(
        &errors,
        "a record.*`Map`.*`Double`.*`HashMap`.*`nanoTime`.*`sqrt`.*`cuont`.*threadlife races FILE",
    );
    assert_eq!(errors.matches("--> p.java").count(), 7, "{errors}");
}

#[test]
fn what_we_cannot_simulate_is_no_failure() {
    let text = program("Dice").replace("nextInt(3)", "nextInt(1000)");
    let found = result(&text, "--all");
    assert_eq!(
        [&found["failure"], &found["complete"]],
        [&Value::Null, &json!(false)]
    );
    assert_matches(
        &page(&text, "--all"),
        "cannot simulate a random number with over 100 possible results, at line 7",
    );
}

#[test]
#[ignore = "needs a JDK"]
fn each_real_run_of_a_whole_file_has_fresh_statics() {
    let folder = Folder::new();
    // Its ids count up from 1, and only account 1 can be too poor.
    let text = program("OrderedBank").replace("var b =", "assert a.id == 1; var b =");
    folder.write("p.java", text);
    let printed = super::real_runs::run_on_a_jvm(&folder, "p.java --runs 20").ok();
    assert_eq!(printed.trim_end(), "failed 0 of 20");
    folder.write("p.java", program("ForgottenPool"));
    let done = super::real_runs::run_on_a_jvm(&folder, "p.java --runs 3").exits(1);
    assert_matches(&done.out, "failed 3 of 3");
}

/// Wraps `statements` in a `main`, beside the `members`.
pub fn in_a_main(members: &str, statements: &str) -> String {
    format!(
        "import java.util.concurrent.*;
        public class Main {{
          {members}
          public static void main(String[] args) throws Exception {{
            {statements}
          }}
        }}"
    )
}

#[test]
fn printing_takes_the_monitor_of_the_output() {
    let text = in_a_main(
        "",
        "new Thread(() -> { synchronized (System.out) { System.out.print(1); System.out.print(2); } }).start();
        System.out.print(0);",
    );
    assert_eq!(result(&text, "--all")["outputs"], json!(["012", "120"]));
}

#[test]
fn an_error_from_a_static_initialiser_is_never_called_uncaught_when_it_is_caught() {
    let catching = |class| {
        let statements = format!("try {{ int n = Settings.size; }} catch ({class} e) {{ }}");
        let members = "static class Settings { static int zero, size = 1 / zero; }";
        result(&in_a_main(members, &statements), "--all")
    };
    assert_eq!(catching("Exception")["failure"], "error");
    let found = catching("Throwable");
    assert_eq!(
        [&found["failure"], &found["complete"]],
        [&Value::Null, &json!(false)]
    );
}

#[test]
fn a_guard_that_does_not_work_is_explained() {
    let text = in_a_main(
        "static volatile int[] flags = new int[1];",
        "new Thread(() -> flags[0] = 1).start(); System.out.print(flags[0]);",
    );
    assert_matches(
        &page(&text, "--all"),
        "`volatile` covers only the variable flags",
    );
    assert_matches(
        &page(&program("BoxedLock"), "--all"),
        "lock different objects",
    );
    assert_matches(
        &page(&program("SwallowedInterrupt"), "--all"),
        "clears its interrupt flag",
    );
}

#[test]
fn valid_java_is_never_called_the_students_mistake() {
    let folder = Folder::new();
    let statements = r#"Object o = new Pair(1); if (o instanceof String s) s.length(); new Main().hashCode(); Side.valueOf("A");"#;
    folder.write(
        "p.java",
        in_a_main("record Pair(int n) { } enum Side { A }", statements),
    );
    let errors = folder.run("lab p.java --all").exits(2).err;
    assert_matches(
        &errors,
        "a record.*after `instanceof`.*no hash codes.*a loop over `values",
    );
    assert_eq!(errors.matches("--> p.java").count(), 4, "{errors}");
}

#[test]
fn a_running_thread_can_see_either_of_its_names() {
    let text = in_a_main(
        "",
        r#"Thread t = new Thread(() -> System.out.print(Thread.currentThread().getName()), "old");
        t.start(); t.setName("new");"#,
    );
    assert_eq!(result(&text, "--all")["outputs"], json!(["new", "old"]));
}
