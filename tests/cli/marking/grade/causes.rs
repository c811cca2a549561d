//! The source is what runs, and the page gives the true cause and advice that fits.

use super::languages::folder_with;
use super::real_programs::{ARGS, Edits, hand_in_as, page};
use super::*;

const TOLD: &str = "{board} {generations} {rows} {columns} {threads}";
const MAIN_OF_C: &str = "int main(";
const JOIN_IN_C: &str = "for (int i = 0; i < threads; i++) pthread_join(workers[i], NULL);";

/// Builds the right program with `build`, then spoils its source, and grades it with each `--run`.
fn check_that_the_source_runs(file: &str, build: &str, runs: &[&str]) {
    for run in runs {
        let folder = Folder::new();
        hand_in_as("work", &folder, file, &[]);
        folder.shell(&format!("cd work; {build}")).finish().ok();
        let words = format!("grade work --run '{run} {TOLD}' --case rule-1 --repeat 1");
        assert_matches(&folder.run(&words).out, "^right: ");
        hand_in_as("work", &folder, file, &[("count == 3", "count == 4")]);
        assert_matches(&folder.run(&words).out, "^wrong: ");
    }
}

#[test]
#[ignore = "needs a C compiler and make"]
fn a_binary_never_runs_in_place_of_its_source_with_run_alone() {
    let script = r#"echo './life "$@"' > run.sh"#;
    let build = format!("mkdir bin; cc -pthread src/bands.c -o life; cp life bin/gol; {script}");
    check_that_the_source_runs("bands.c", &build, &["./life", "bin/gol", "sh run.sh"]);
    let make = r"printf 'life: src/bands.c\n\tcc -pthread src/bands.c -o life\n' > Makefile; make";
    check_that_the_source_runs("bands.c", make, &["./life", "timeout 60 ./life"]);
}

#[test]
#[ignore = "needs a JDK"]
fn classes_and_jars_never_run_in_place_of_their_source() {
    let build = r#"javac -d out src/Bands.java; jar cfe life.jar life.Bands -C out .
        echo 'java -cp out life.Bands "$@"' > run.sh"#;
    let runs = ["java -cp out life.Bands", "java -jar life.jar", "sh run.sh"];
    check_that_the_source_runs("Bands.java", build, &runs);
}

#[test]
#[ignore = "needs a C compiler"]
fn a_binary_with_no_source_runs_as_it_is() {
    let folder = Folder::new();
    hand_in_as("work", &folder, "bands.c", &[]);
    let build = "cd work; cc -pthread src/bands.c -o life; rm -r src";
    folder.shell(build).finish().ok();
    folder
        .run(&format!("grade work --run './life {TOLD}' --case rule-1"))
        .ok();
}

#[test]
#[ignore = "needs Python"]
fn tests_and_scratch_files_are_not_taken_for_the_program_and_a_tar_is_named() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("build/CMakeFiles")).unwrap();
    folder.write("build/CMakeFiles/id.c", "int main() {}");
    folder.write("life.tar.gz", "");
    assert_matches(
        &prose(folder.run("grade"), 1),
        "^unbuilt: .*only a .zip is unpacked",
    );

    folder.write("life.py", "print(open(0).read())");
    folder.write(
        "test_life.py",
        "import unittest\nif __name__ == '__main__': unittest.main()",
    );
    folder.run("grade --case generations-1 --repeat 1").ok();
}

#[test]
#[ignore = "needs a C compiler and curses"]
fn a_program_that_draws_with_curses_is_unreadable() {
    let folder = Folder::new();
    let draws = [
        ("#include <stdio.h>", "#include <curses.h>"),
        (
            "for (int i = 0; i < rows * columns; i++) {\n        printf(",
            "initscr(); for (int i = 0; i < rows * columns; i++) { printw(",
        ),
        ("return 0;", "refresh(); endwin(); return 0;"),
    ];
    hand_in_as("work", &folder, "bands.c", &draws);
    let build = "--build 'cc src/bands.c -pthread -lncurses -o life'";
    let page = prose(folder.run(&format!("grade work {ARGS} {build}")), 1);
    assert_matches(&page, "^unreadable: .*as curses does");
}

#[test]
#[ignore = "needs a JDK"]
fn a_byte_order_mark_in_java_is_named() {
    let folder = Folder::new();
    folder.write(
        "Life.java",
        "\u{feff}class Life { public static void main(String[] a) {} }",
    );
    assert_matches(
        &prose(folder.run("grade"), 1),
        "^unbuilt: .*Life.java begins with a byte-order mark",
    );
}

#[test]
#[ignore = "needs a C compiler, gdb and Python"]
fn a_hang_gets_its_true_reason_and_its_caller() {
    let sleeps = [
        (MAIN_OF_C, "#include <unistd.h>\nint main("),
        (JOIN_IN_C, "for (;;) sleep(1);"),
    ];
    let text = page("bands.c", &sleeps, "--timeout 2");
    assert_matches(
        &text,
        r"^hung: .*no deadlock.* main is at src/bands.c:\d+\.",
    );

    let own_semaphore = "#include <semaphore.h>\nstatic sem_t never;
        static void down(void) { sem_wait(&never); }\nstatic void *work(";
    let waits: Edits = &[
        ("static void *work(", own_semaphore),
        ("return NULL;", "down(); return NULL;"),
        (JOIN_IN_C, "pthread_exit(NULL);"),
    ];
    assert_matches(
        &page("bands.c", waits, "--timeout 2"),
        r"wait at src/bands.c:19 \(called from src/bands.c:29\), for a semaphore.*main has already ended",
    );

    let folder = Folder::new();
    folder.write(
        "life.py",
        "import threading\nclass Gate:\n  def wait(self): self.sleep()\n  def sleep(self): threading.Event().wait()\n\
         def work(): Gate().wait()\nthreading.Thread(target=work).start()\n",
    );
    assert_matches(
        &prose(folder.run("grade --timeout 2"), 1),
        r"waits at life.py:4 \(called from life.py:5\), for an event.*main has already ended",
    );
}

#[test]
#[ignore = "needs a C compiler"]
fn advice_fits_the_race() {
    let globals =
        "static int generations; static int done, total; static pthread_mutex_t locks[WORKERS];";
    let in_worker = "pthread_barrier_wait(&barrier); // copied";
    let join = "for (int i = 0; i < WORKERS; i++) pthread_join(threads[i], NULL);";
    let under_own_lock = "pthread_barrier_wait(&barrier); pthread_mutex_t *own = &locks[(long)number]; \
        pthread_mutex_lock(own); total++; pthread_mutex_unlock(own);";
    let cases: [(&[&str], &str); 5] = [
        (&[join, "usleep(300000);"], "Join every thread"),
        (&[in_worker, under_own_lock], "different locks"),
        (
            &[in_worker, "pthread_barrier_wait(&barrier); total++;"],
            "Give each thread its own",
        ),
        (
            &[
                "int end =",
                "while (!done) usleep(100);\\nint end =",
                join,
                &format!("done = 1; {join}"),
            ],
            "flag atomic",
        ),
        // With both a barrier and a semaphore in the program, either could be at fault.
        (
            &[in_worker, "if (total) sem_wait(&finished);"],
            "No thread may write a variable while",
        ),
    ];
    for (edits, advice) in cases {
        let always = [
            "static int generations;",
            globals,
            "#include <stdio.h>",
            "#include <stdio.h>\\n#include <unistd.h>",
        ];
        let folder = folder_with("life.c", &[&always, edits].concat());
        let words = "grade --args 'rows {board} {generations}' --case races-1 --repeat 1 --require race-free";
        assert_matches(
            &prose(folder.run(words), 1),
            &format!("Nothing orders the two.*{advice}"),
        );
    }
}

/// The page for a program that has these members, and runs `body` before it prints its start.
fn page_of_java(members: &str, body: &str) -> String {
    let folder = Folder::new();
    let source = format!(
        "class Life {{
         {members}
         static void start(Runnable work) {{ new Thread(work).start(); }}
         public static void main(String[] args) throws Exception {{
         {body}
         System.in.transferTo(System.out); }} }}"
    );
    folder.write("Life.java", source);
    prose(folder.run("grade --case rule-1 --repeat 1 --timeout 3"), 1)
}

#[test]
#[ignore = "needs a JDK"]
fn in_java_too_the_advice_fits_and_a_hang_is_told_truly() {
    let flag = "static boolean done; static void set() { done = true; }";
    let page = page_of_java(flag, "start(Life::set); while (!done) Thread.sleep(1);");
    assert_matches(&page, "Make the flag volatile");

    let cells =
        "static int[] cells = {0, 0}; static void write(int i) { cells[i] = cells[1 - i]; }";
    let body =
        "start(() -> write(0)); start(() -> write(1)); Thread.sleep(200); int seen = cells[0];";
    assert_matches(&page_of_java(cells, body), "Join every thread");

    let locks = "static int total; synchronized void add() { total++; }";
    let page = page_of_java(locks, "start(new Life()::add); start(new Life()::add);");
    assert_matches(&page, "different locks");

    let gate =
        "static class Gate { synchronized void pass() { try { wait(); } catch (Exception e) {} } }";
    assert_matches(
        &page_of_java(gate, "start(() -> new Gate().pass());"),
        r"^hung: .*waits at Life.java:2 \(called from Life.java:5\), for a notify.*main has already ended",
    );

    let barrier = "static java.util.concurrent.CyclicBarrier three = new java.util.concurrent.CyclicBarrier(3);
        static void meet() { try { three.await(); } catch (Exception broken) {} }";
    let body = "start(Life::meet); while (three.getNumberWaiting() < 1) Thread.yield();
        three.reset(); start(Life::meet); meet();";
    assert_matches(
        &page_of_java(barrier, body),
        "a barrier for 3 that 2 have reached",
    );
}

#[test]
#[ignore = "needs a C compiler"]
fn a_long_path_leaves_the_source_line_on_the_page() {
    let folder = Folder::new();
    let deep = format!("work/{}", "a-folder-with-a-long-name/".repeat(4));
    let edits = [
        (MAIN_OF_C, "#include <unistd.h>\nint main("),
        (JOIN_IN_C, "usleep(50000);"),
    ];
    hand_in_as(&deep, &folder, "bands.c", &edits);
    folder.write("work/README.md", "Life");
    let page = folder.run(&format!("grade work {ARGS} --case races-1")).out;
    assert_matches(
        &page,
        r"bands.c:\d+  [^\n]*\n      next\[row \* columns \+ column\] = count == 3",
    );
}
