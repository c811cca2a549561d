use std::rc::Rc;

use super::*;
use crate::labs::schedule::{Status, System};
use crate::life::{Grid, Size, World};

fn compiled(text: &str) -> Result<Program, SourceError> {
    compile(&CompilerInput {
        text,
        ..CompilerInput::default()
    })
}

fn machine(text: &str) -> Machine {
    let program = compiled(text).unwrap_or_else(|error| panic!("{}", error.on_one_line(text)));
    let game = LabGame::new(&Grid::dead(Size::new(3, 3)), World::default(), 0, 1);
    Machine::new(Rc::new(program), Rc::new(game), SpuriousWakes::NONE)
}

/// Runs a program, always stepping the first thread that can step. Returns the final machine and the
/// number of steps.
fn finished(text: &str) -> (Machine, usize) {
    let mut machine = machine(text);
    let mut steps = 0;
    while machine.status() == Status::Unfinished {
        let first = machine.ready().next().unwrap();
        machine.step(first);
        steps += 1;
        assert!(steps < 10_000, "{text}");
    }
    (machine, steps)
}

/// The counts follow from the rules in `docs/lab-language.md`.
#[test]
fn a_step_is_a_line_with_two_exceptions() {
    let fields = "int n, m; volatile int v; final int N = 1; int[] a = new int[2]; \
                  ReentrantLock[] ls = {new ReentrantLock()}; void bump() { n++; }\n";
    for (body, steps) in [
        ("int x = N; int[] own = {1}; own[0]++;", 0),
        ("n = 1; m = 2;", 1),
        ("n = 1;\nm = 2;", 2),
        ("n = m + 1;", 1),
        ("n++;", 2),
        ("if (n == 0) n = 1;", 2),
        ("a[1] += 2;", 2),
        ("a[1] = a[0];", 1),
        ("v = v + v;", 3),
        ("ls[0].lock(); n++; ls[0].unlock();", 3),
        ("synchronized (this) {\nn++;\n}", 3),
        ("bump(); bump();", 4),
        ("for (int i = 0; i < 3; i++) n = i;", 3),
        ("print(n);", 1),
    ] {
        let (end, taken) = finished(&format!("{fields}void main() {{\n{body}\n}}"));
        assert_eq!((end.status(), taken), (Status::Finished, steps), "{body}");
    }
}

/// The expected results come from the Java Language Specification.
#[test]
fn expressions_mean_what_they_mean_in_java() {
    for (body, printed) in [
        ("print(2147483647 + 1);", "-2147483648"),
        ("print(-2147483648 / -1);", "-2147483648"),
        ("print(-7 / 2 + \" \" + -7 % 2);", "-3 -1"),
        (
            "print((1 << 33) + \" \" + (-8 >> 1) + \" \" + (-8 >>> 28));",
            "2 -4 15",
        ),
        ("print(1 + 2 + \"x\" + 1 + 2);", "3x12"),
        ("print(010 + 0x10 + 0b10 + 1_0);", "36"),
        ("int i = 1; i += i++ + ++i; print(i);", "5"),
        (
            "int[] a = {0, 0}; int i = 0; a[i++] = i; print(a);",
            "[1, 0]",
        ),
        ("print(true || 1 / 0 == 0 ? \"a\" : \"b\");", "a"),
        (
            "for (int i = 0; ; i++) try { if (i == 0) continue; break; } finally { print(i); }",
            "0\n1",
        ),
    ] {
        let (end, _) = finished(&format!("void main() {{ {body} }}"));
        assert_eq!(end.printed().trim_end(), printed, "{body}");
    }
}

#[test]
fn what_javac_or_a_lab_refuses_is_refused_at_its_place() {
    for (text, marked, words) in [
        ("void main() { int x = 1 + ; }", ";", "expected a value"),
        ("void main() { int x; print(x); }", "x", "may have no value"),
        (
            "void main() { int x; if (ROWS > 0) x = 1; x++; }",
            "x",
            "may have no value",
        ),
        (
            "void main() { while (true) { } print(1); }",
            "print(1);",
            "can never run",
        ),
        (
            "final int N = 0; void main() { while (N > 0) ; }",
            ";",
            "can never run",
        ),
        (
            "int f() { while (ROWS > 0) return 1; } void main() { }",
            "}",
            "without returning",
        ),
        (
            "void main() { int x = 0; { int x = 1; } }",
            "x",
            "already a variable",
        ),
        (
            "void main() { int i = 0; start(() -> print(i)); i++; }",
            "i",
            "effectively final",
        ),
        ("final int N = 1; void main() { N = 2; }", "N", "is final"),
        (
            "int a = b; int b; void main() { }",
            "b",
            "above its declaration",
        ),
        ("void main() { if (1) { } }", "1", "must be boolean"),
        ("void main() { ROWS == 1; }", "ROWS == 1", "not a statement"),
        (
            "void main() { print(2147483648); }",
            "2147483648",
            "too large",
        ),
        ("void main() { print(1.5); }", "1.5", "no other numbers"),
        (
            "int count; void main() { cuont++; }",
            "cuont",
            "did you mean `count`",
        ),
        ("AtomicInteger n; void main() { n++; }", "n", "get()"),
        (
            "Semaphore s = new Semaphore(1, true); void main() { }",
            "Semaphore",
            "fair",
        ),
        (
            "void main() { System.out.println(1); }",
            "System",
            "is Java, but",
        ),
        ("void main() throws Exception { }", "throws", "is Java, but"),
        ("void main() { Thread.sleep(1); }", "Thread", "is Java, but"),
        ("void wait() { } void main() { }", "wait", "already has"),
        ("void main() { } // C:\\users", "\\u", "even in a comment"),
        ("void main() { print(“x”); }", "“", "curly"),
        (
            "ArrayBlockingQueue<Integer> q; void main() { print(q.take() == q.take()); }",
            "q.take() == q.take()",
            "Integer",
        ),
    ] {
        let error = compiled(text).err().expect(text);
        assert_eq!(&text[error.span.clone()], marked, "{text}");
        assert!(error.on_one_line(text).contains(words), "{text}: {error:?}");
    }
}

#[test]
fn no_damage_to_a_program_panics() {
    let text = include_str!("../programs/bounded-buffer.java");
    for (place, letter) in text.char_indices() {
        let (before, after) = (&text[..place], &text[place + letter.len_utf8()..]);
        if let Err(error) = compiled(&format!("{before}{after}")) {
            assert!(
                error
                    .with_source("x.java", &format!("{before}{after}"))
                    .contains("x.java")
            );
        }
    }
}

#[test]
fn each_mistake_and_limit_stops_a_run_with_its_cause() {
    for (text, words) in [
        ("int[] a = {1}; void main() { a[1] = 0; }", "index 1 of a"),
        ("int z; void main() { print(1 % z); }", "by 0"),
        ("void main() { lock.unlock(); }", "without holding lock"),
        (
            "void main() { lock.lock(); lock.wait(); }",
            "the monitor of lock",
        ),
        ("Thread t; void main() { t.join(); }", "null"),
        (
            "void main() { } void check() { new Semaphore(0).acquire(); }",
            "has to wait",
        ),
        (
            "void main() { Object t = start(() -> print(1)); synchronized (t) { } }",
            "a thread's monitor",
        ),
        ("void main() { main(); }", "1,000 calls"),
        (
            "void main() { int[] a = new int[100001]; }",
            "100,000 elements",
        ),
        (
            "void f() { } void main() { while (true) start(() -> f()); }",
            "2,048 threads",
        ),
        (
            "void main() { for (int i = 0; ; i++) { } } void check() { }",
            "instructions",
        ),
        (
            "void main() { for (int i = 0; ; i = (i + 1) % 7) { } } void check() { }",
            "certainly endless",
        ),
    ] {
        let (end, _) = finished(text);
        let said = match &end.failure().expect(text).cause {
            Cause::Error(said) | Cause::Limit(said) | Cause::LongLoop(said) => said,
            Cause::EndlessLoop => "certainly endless",
            Cause::Assertion(_) => "an assert",
            Cause::MonitorOfAThread => "a thread's monitor",
        };
        assert!(said.contains(words), "{text}: {said}");
    }
}

#[test]
fn notify_can_wake_any_one_thread_that_was_waiting_and_no_other() {
    let text = "synchronized void sleep() { wait(); }
        void main() {
          start(() -> sleep()); start(() -> sleep()); start(() -> sleep());
          synchronized (this) { notify(); }
        }";
    // Two threads wait, `main` notifies, and then the third thread waits.
    let notified = machine(text).after(&[0, 0, 0, 1, 1, 2, 2, 0, 0, 0, 3, 3]);
    assert_eq!(Vec::from_iter(notified.ready()), [1, 2]);
    assert!(notified.after(&[2, 2]).is_deadlocked());
    assert_eq!(notified.thread_name(3), "sleep()#3");
}
