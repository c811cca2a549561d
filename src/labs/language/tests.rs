use std::rc::Rc;

use super::*;
use crate::labs::schedule::{Status, System};
use crate::life::{Grid, Size, World};

fn compiled(text: &str) -> Result<Program, SourceErrors> {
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
        ("void main() { print(1.5); }", "1.5", "a fraction"),
        (
            "int count; void main() { cuont++; }",
            "cuont",
            "did you mean `count`",
        ),
        ("AtomicInteger n; void main() { n++; }", "n", "get()"),
        (
            "class A { int n; static void f() { n++; } } void main() { }",
            "n",
            "needs an object",
        ),
        (
            "List<String> l = new ArrayList<Integer>(); void main() { }",
            "new ArrayList<Integer>()",
            "must be List<String>",
        ),
        (
            "class A implements Runnable { } void main() { }",
            "A",
            "no body for the method `run()`",
        ),
        (
            "class A extends A { } void main() { }",
            "A",
            "extends itself",
        ),
        (
            "class A extends Semaphore { } void main() { }",
            "Semaphore",
            "is Java, but",
        ),
        (
            "void f(int a, long b) { } void f(long a, int b) { } void main() { f(1, 1); }",
            "f",
            "equally well",
        ),
        (
            "void main() { int n = 0; start(() -> n++); }",
            "n",
            "cannot change the local",
        ),
        ("void wait() { } void main() { }", "wait", "already has"),
        ("void main() { } // C:\\users", "\\u", "even in a comment"),
        ("void main() { print(“x”); }", "“", "curly"),
    ] {
        let errors = compiled(text).err().expect(text);
        assert_eq!(&text[errors.0[0].span.clone()], marked, "{text}");
        assert!(
            errors.on_one_line(text).contains(words),
            "{text}: {errors:?}"
        );
        assert_eq!(errors.0.len(), 1, "{text}: {errors:?}");
    }
}

/// A damaged program that still compiles is run too, since the machine trusts the compiler's types.
#[test]
fn no_damage_to_a_program_panics() {
    let texts = [
        include_str!("../programs/bounded-buffer.java"),
        include_str!("../../../tests/programs/Corners.java"),
        include_str!("../../../tests/programs/Workshop.java"),
    ];
    for text in texts {
        let tokens = syntax::SourceFile::parse(text).unwrap().tokens;
        for (number, token) in tokens.iter().enumerate() {
            let other = tokens[number * 37 % tokens.len()].text;
            let damaged = [
                &text[..token.start],
                ["", other][number % 2],
                &text[token.span().end..],
            ]
            .join(" ");
            match compiled(&damaged) {
                Err(errors) => assert!(errors.with_source("x.java", &damaged).contains("x.java")),
                Ok(_) => {
                    let mut machine = machine(&damaged);
                    for _ in 0..200 {
                        let first = machine.ready().next();
                        first
                            .filter(|_| machine.status() == Status::Unfinished)
                            .map(|it| machine.step(it));
                    }
                }
            }
        }
    }
}

/// Windows gives the main thread 1 MB of stack.
#[test]
fn the_deepest_nesting_fits_a_small_stack_and_any_deeper_is_refused() {
    let nested = |(open, close): (&str, &str), depth| {
        format!(
            "int f(int n) {{ return n; }} int n; void main() {{ n = {} 1 {}; }}",
            open.repeat(depth),
            close.repeat(depth)
        )
    };
    let compile_all = move || {
        for pair in [
            ("(", ")"),
            ("f(", ")"),
            ("", "+ n"),
            ("- ", ""),
            ("n > 0 ? 1 : ", ""),
            ("new Object() { int g() { return ", "; } }.g()"),
            (
                "((Supplier<Integer>) () -> { try { return ",
                "; } finally { } }).get()",
            ),
        ] {
            let refused = (1..200).find_map(|depth| compiled(&nested(pair, depth)).err());
            assert!(
                refused.unwrap().0[0].problem.contains("levels of nesting"),
                "{pair:?}"
            );
        }
    };
    std::thread::Builder::new()
        .stack_size(1 << 20)
        .spawn(compile_all)
        .unwrap()
        .join()
        .unwrap();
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
            "the monitor of a Thread",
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
        let cause = &end.failure().expect(text).cause;
        let said = match cause {
            Cause::Error(said)
            | Cause::Limit(said)
            | Cause::LongLoop(said)
            | Cause::Unsupported(said) => said.clone(),
            Cause::EndlessLoop => "certainly endless".to_owned(),
            _ => Narrator::of(&end)
                .more_about_exception(cause, None)
                .unwrap(),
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
