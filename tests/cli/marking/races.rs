//! `races`, on the programs of `tests/submissions/races`.

use std::fs;

use serde_json::{Value, json};

use crate::harness::*;

const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/submissions/races");
const NOTHING: &str =
    r"^No data race, hang or crash was seen in \d+ watched runs?\. That proves nothing";
const GOES_ON: &str = r"^No data race, .* still running after 2 s, so we stopped it";
const ASLEEP: &str = "^We are not sure: no thread had run for the last";

fn prose(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Each row has the program's argument, the exit code, and what the page must say.
fn check(file: &str, rows: &[(&str, i32, &str)]) {
    for (name, code, said) in rows {
        // A short time is for the programs that never end. The others must end on a busy machine too.
        let never_ends =
            [GOES_ON, ASLEEP].contains(said) || said.contains("deadlock") || said.contains("hang:");
        let timeout = if never_ends { 2 } else { 8 };
        let finished = run(&format!(
            "races '{PROGRAMS}/{file}' --timeout {timeout} -- {name}"
        ));
        println!("{file} {name}\n{}", finished.out);
        assert_matches(&prose(&finished.exits(*code).out), said);
    }
}

fn folder_with(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    for (name, text) in files {
        fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
        folder.write(name, text);
    }
    folder
}

/// Runs each command after "To choose one:", and returns what each prints.
pub fn paste_each_choice(folder: &Folder, page: &str) -> Vec<String> {
    let (_, choices) = page.split_once("To choose one:\n").expect(page);
    let paste = |line: &str| {
        folder
            .shell(&line.replacen("threadlife", "\"$0\"", 1))
            .finish()
            .out
    };
    choices.lines().map(paste).collect()
}

#[test]
#[ignore = "needs a JDK"]
#[rustfmt::skip]
fn java_programs() {
    check("Bank.java", &[
        ("right", 0, &format!("{NOTHING}.*up to 2 threads shared the work")),
        ("race", 1, r"^A data race on balance\. Bank.java:57 Thread-\d wrote it balance \+= 1; Bank.java:57 "),
        ("flag", 1, r"^A data race on isOpen\. Bank.java:76 main wrote it .* Bank.java:72 Thread-0 read it .*volatile"),
        ("cycle", 1, r"^A hang: .*Thread-1 waits at Bank.java:\d+, for a lock that Thread-0 holds.*the locks form a cycle"),
        ("cycle-beside-a-clock", 1, "^A deadlock: .*the locks form a cycle"),
        ("no-notify", 1, "^A hang: .*Thread-0 waits at Bank.java:97, for a notify"),
        ("for-ever", 0, GOES_ON),
        ("polite-locks", 0, GOES_ON),
        ("asleep", 2, ASLEEP),
        ("throws", 1, r"^An uncaught exception in Thread-0\. java.lang.IllegalStateException: overdrawn Bank.java:67 throw"),
        ("unseen", 1, r"^An exception in a task on pool-1-thread-1\..* Bank.java:67 throw"),
        ("seen", 0, NOTHING),
        ("child", 0, NOTHING),
        ("", 1, "^An uncaught exception in main.*If it needs arguments, give them after --"),
    ]);
}

#[test]
#[ignore = "needs a JDK and xvfb-run"]
#[cfg(target_os = "linux")]
fn java_with_a_window_is_watched_only_where_there_is_a_display() {
    let races = format!("\"$0\" races '{PROGRAMS}/Window.java' --timeout 4");
    let folder = Folder::new();
    let without = folder.shell(&format!("unset DISPLAY; {races}"));
    assert_matches(&prose(&without.finish().exits(2).out), "it needs a display");
    let with = folder.shell(&format!("xvfb-run -a {races}"));
    assert_matches(
        &prose(&with.finish().exits(0).out),
        "^No data race, .* still running after 4 s",
    );
}

#[test]
#[ignore = "needs a C compiler and gdb"]
#[cfg(target_os = "linux")]
#[rustfmt::skip]
fn c_and_cpp() {
    check("bank.c", &[
        ("right", 0, &format!("{NOTHING}.*up to 2 threads shared the work")),
        ("main-exits", 0, "^No data race, hang or crash was seen in 10 watched runs"),
        ("race", 1, r"^A data race on balance\. bank.c:30 thread [12] wrote it .* bank.c:30 thread [12] "),
        ("segfault", 1, r"^A crash in a thread\. signal SIGSEGV.* bank.c:31 "),
        ("assert", 1, r"^A crash in a thread\. signal SIGABRT.* bank.c:32 .*own != locks' failed"),
        ("for-ever", 0, GOES_ON),
        ("no-signal", 1, "^A hang: .*thread 1 and thread 2 wait at bank.c:36, for a signal"),
        ("asleep", 2, ASLEEP),
        ("cycle", 1, "^A hang: .*thread 2 waits at bank.c:40, for a lock that thread 1 holds.*the locks form a cycle"),
        ("cycle-beside-a-clock", 1, "^A deadlock: .*the locks form a cycle"),
        ("", 2, r"^We are not sure: it ended with exit code 1\..*usage: bank NAME If it needs arguments"),
    ]);
    check("bank.cpp", &[
        ("right", 0, NOTHING),
        ("race", 1, r"^A data race on balance\. bank.cpp:11 "),
        ("throws", 1, r"^A crash in a thread\..* bank.cpp:12 .*overdrawn"),
        ("tries", 0, NOTHING),
        ("locks-twice", 1, "^A hang: .*tries to take a lock that it already holds"),
    ]);
}

#[test]
#[ignore = "needs a C compiler"]
#[cfg(target_os = "linux")]
fn the_name_of_a_second_download_keeps_its_lines() {
    let text = fs::read_to_string(format!("{PROGRAMS}/bank.c")).unwrap();
    let page = folder_with(&[("bank (1).c", &text)])
        .run("races -- race")
        .exits(1)
        .out;
    assert_matches(&page, r"bank \(1\).c:30 ");
}

#[test]
#[ignore = "needs Go"]
#[cfg(target_os = "linux")]
#[rustfmt::skip]
fn go() {
    check("bank.go", &[
        ("right", 0, NOTHING),
        ("race", 1, r"^A data race on .* bank.go:20 goroutine \d+ wrote it balance \+= 1"),
        ("no-sender", 1, r"^A hang: .*waits at bank.go:22.*in a chan receive.*goroutine 1 waits at bank.go:41"),
        ("panics", 1, r"^A crash in goroutine \d+\. panic: overdrawn bank.go:24 "),
        ("for-ever", 0, GOES_ON),
    ]);
}

#[test]
#[ignore = "needs rustc and a C compiler"]
#[cfg(target_os = "linux")]
#[rustfmt::skip]
fn rust() {
    check("bank.rs", &[
        ("right", 0, NOTHING),
        ("panics", 1, r"^A crash in a thread\. panic: overdrawn bank.rs:11 "),
        ("large-barrier", 2, ASLEEP),
    ]);
}

#[test]
#[ignore = "needs Python"]
#[rustfmt::skip]
fn python() {
    check("bank.py", &[
        ("right", 0, NOTHING),
        ("race", 1, r"^A data race on balance\. bank.py:47 teller-\d wrote it balance \+= 1 bank.py:47 "),
        ("read-then-write", 1, r"^A data race on shared.balance\. bank.py:53 "),
        ("count-words", 1, r"^A data race on counts\['a'\]\."),
        ("until-ctrl-c", 2, ASLEEP),
        ("cycle", 1, "^A hang: .*for a lock that teller-0 holds.*the locks form a cycle"),
        ("no-set", 1, "^A hang: .*teller-0 and teller-1 wait at bank.py:64, for an event"),
        ("asleep", 2, ASLEEP),
        ("for-ever", 0, GOES_ON),
        ("throws", 1, r"^An uncaught exception in teller-\d\. ValueError: overdrawn bank.py:78 "),
        ("unseen", 1, "^An exception in a task on .* bank.py:78 "),
        ("seen", 0, NOTHING),
    ]);
}

#[test]
#[ignore = "needs Python"]
fn json_has_the_same_findings_as_the_page() {
    let words = format!("races '{PROGRAMS}/bank.py' --json -- race");
    let report: Value = serde_json::from_str(&run(&words).exits(1).out).unwrap();
    let at = json!({"file": "bank.py", "line": 47, "code": "balance += 1"});
    assert_eq!(report["verdict"], "found");
    assert_eq!(report["races"][0]["variable"], "balance");
    assert_eq!(report["races"][0]["accesses"][1]["at"], at);
    assert_eq!(
        (&report["threads"], &report["hang"]),
        (&json!(2), &json!(false))
    );
    assert_matches(report["text"].as_str().unwrap(), "^A data race on balance");
}

#[test]
#[ignore = "needs Python"]
fn a_file_gets_its_modules_its_data_and_its_input_and_nothing_else() {
    let program = "import os, sys, helper\n\
        texts = [open(name).read() for name in ['words.txt', *sys.argv[1:]]] + [input(), input()]\n\
        open(sys.argv[1], 'w').write('changed')\n\
        raise Exception(helper.join(texts + sorted(it for it in os.listdir() if it.endswith('py'))))\n";
    let folder = folder_with(&[
        ("work/main.py", program),
        (
            "work/helper.py",
            "join = ' '.join\nif __name__ == '__main__': pass\n",
        ),
        ("work/other.py", "not Python"),
        ("work/words.txt", "a"),
        ("data/b.txt", "b"),
        ("c c.txt", "c"),
    ]);
    let outside = folder.path("c c.txt");
    let words = format!(
        r"races work/main.py --stdin 'd\ne' -- data/b.txt '{}'",
        outside.display()
    );
    let page = folder.run(&words).exits(1).out;
    assert_matches(&page, "Exception: a b c d e helper.py main.py\n");
    assert_eq!(folder.read("data/b.txt"), "b");
}

#[test]
#[ignore = "needs Python"]
fn a_program_that_lacks_something_has_no_finding() {
    for (program, cause) in [
        (
            "print(input())",
            "more input than it was given; give .* --stdin",
        ),
        ("def f(:", "SyntaxError"),
        ("import no_such_module", "ModuleNotFoundError"),
    ] {
        let page = folder_with(&[("a.py", program)]).run("races").exits(2).out;
        assert_matches(
            &prose(&page),
            &format!("^It could not be watched: .*{cause}"),
        );
    }
}

#[test]
#[ignore = "needs a JDK and a C compiler"]
#[cfg(target_os = "linux")]
fn each_printed_line_chooses_its_own_program() {
    let java =
        |number| format!("class Worker {{ void run() {{ throw new Error(\"hw{number}\"); }} }}");
    let main = "public class Main { public static void main(String[] a) { new Worker().run(); } }";
    let folder = folder_with(&[
        ("hw1/Main.java", main),
        ("hw1/Helpers.java", &java(1)),
        ("hw2/Main.java", main),
        ("hw2/lib/Worker.java", &java(2)),
        ("hw3/a.c", "#include \"util.h\"\nint main(void) { fail(); }"),
        (
            "hw3/b.c",
            "#include <assert.h>\nint main(void) { assert(!\"hw4\"); }",
        ),
        ("hw3/util.h", "void fail(void);"),
        (
            "hw3/util.c",
            "#include <assert.h>\n#include \"util.h\"\nvoid fail(void) { assert(!\"hw3\"); }",
        ),
    ]);
    let page = folder.run("races").exits(2).out;
    assert_matches(
        &page,
        "\n  threadlife races hw1/Main.java\n  threadlife races --build ",
    );
    let pages = paste_each_choice(&folder, &page);
    assert_eq!(pages.len(), 4);
    for (page, mark) in pages
        .iter()
        .zip(["Error: hw1", "Error: hw2", "\"hw3\"", "\"hw4\""])
    {
        assert_matches(page, mark);
    }
}

#[test]
fn what_cannot_be_built_or_watched_is_exit_2() {
    let folder = folder_with(&[("notes.txt", ""), ("work/run.sh", "true"), ("empty.c", "")]);
    folder
        .run("races missing.c")
        .refused("no such folder or file");
    folder.run("races empty.c 4").refused("write -- before it");
    folder.run("races notes.txt").refused("not source code");
    for (words, said) in [
        ("empty.c", "^It could not be built: that file has no main"),
        (
            "work --no-sandbox --build 'echo bad >&2; false'",
            r"^It could not be built: .* \| bad",
        ),
        (
            "work --no-sandbox --run 'sh run.sh'",
            "^It could not be watched, since there is a watcher only for",
        ),
    ] {
        let page = folder.run(&format!("races {words}")).exits(2).out;
        assert_matches(&prose(&page), said);
    }
    let report: Value =
        serde_json::from_str(&folder.run("races empty.c --json").exits(2).out).unwrap();
    assert_eq!(
        (&report["verdict"], &report["runs"]),
        (&json!("unbuilt"), &json!(0))
    );
}
