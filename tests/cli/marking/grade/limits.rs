//! A run that passes a limit on memory, threads or writing has crashed, and harms no other.

use super::apart::with_and_without_namespaces;
use super::real_programs::{self, ARGS, hand_in_as};
use super::*;

#[test]
fn a_run_past_the_limit_on_memory_has_crashed_and_the_page_names_the_limit() {
    with_and_without_namespaces(|| {
        // `tail` keeps a whole line in memory.
        let page = prose(
            grade("head -c 1G /dev/zero | tail -n 1", "--memory 100M"),
            1,
        );
        assert_matches(
            &page,
            "^crashed: 1 of 1 run .*limit of 100 MiB on memory.*--memory",
        );
    });
    for size in ["1G", "1gb", "1.5GiB", "900m"] {
        grade(RIGHT, &format!("--case rule-1 --memory {size}")).ok();
    }
    for size in ["512", "lots", "1K", "-1G"] {
        grade(RIGHT, &format!("--memory={size}")).refused("such as 512M");
    }
}

#[test]
fn a_run_with_too_many_processes_has_crashed() {
    let page = prose(
        grade("for i in $(seq 550); do sleep 600 & done; wait", ""),
        1,
    );
    assert_matches(&page, "^crashed: .*limit of 500 processes");
}

#[test]
fn a_log_past_the_limit_has_crashed_and_logs_below_it_never_add_up() {
    with_and_without_namespaces(|| {
        let one_file = "exec cat /dev/zero > debug.log";
        let many_files = "for i in 1 2 3; do truncate -s 100M $TMPDIR/$i; done";
        for log in [one_file, many_files] {
            let page = prose(grade(&format!("{log}; {RIGHT}"), "--case rule-1"), 1);
            assert_matches(
                &page,
                "^crashed: .*limit of 256 MiB on the files that it writes",
            );
        }
    });
    grade(&format!("truncate -s +100M debug.log && {RIGHT}"), "").ok();
}

#[test]
#[ignore = "needs a C compiler"]
fn a_leak_of_threads_has_crashed_and_its_neighbour_is_right() {
    let leak = "#include <unistd.h>
        static void *stay(void *unused) { for (;;) pause(); return unused; }
        __attribute__((constructor)) static void leak(void) {
            pthread_t thread;
            for (int i = 0; i < 6000; i++) pthread_create(&thread, NULL, stay, NULL);
            stay(NULL);
        }
        int main(";
    with_and_without_namespaces(|| {
        let folder = Folder::new();
        hand_in_as("a", &folder, "bands.c", &[("int main(", leak)]);
        hand_in_as("b", &folder, "bands.c", &[]);
        let words = format!("grade a b {ARGS} --jobs 2");
        let out = folder.run(&words).exits(1).out;
        assert_matches(&out, r"a: crashed: [^\n]*limit of \d+ threads");
        assert_matches(&out, "b: right");
    });
}

#[test]
#[ignore = "needs a C compiler"]
fn pages_that_forked_processes_share_count_once_and_a_watchers_not_at_all() {
    let forks = "#include <string.h>
        #include <sys/wait.h>
        #include <unistd.h>
        __attribute__((constructor)) static void share(void) {
            static char large[40 << 20];
            memset(large, 1, sizeof large);
            for (int i = 0; i < 6; i++) if (fork() == 0) _exit(usleep(300000));
            while (wait(NULL) > 0) {}
        }
        int main(";
    let flags = "--memory 100M --case races-1 --require race-free";
    let page = real_programs::page("bands.c", &[("int main(", forks)], flags);
    assert_matches(&page, "^right: ");
}

#[test]
#[ignore = "needs a JDK"]
fn javas_garbage_never_passes_the_limit_and_its_leak_does() {
    for (keep, expected) in [
        ("kept.clear();", "^right: "),
        ("", "^crashed: .*Java's heap.*limit of 200 MiB"),
    ] {
        let garbage = format!(
            "var kept = new java.util.ArrayList<int[]>();
             for (int i = 0; i < 20_000; i++) {{ {keep} kept.add(new int[10_000]); }}
             int generations ="
        );
        let edits = [("int generations =", garbage.as_str())];
        let page = real_programs::page("Bands.java", &edits, "--memory 200M --case rule-1");
        assert_matches(&page, expected);
    }
}
