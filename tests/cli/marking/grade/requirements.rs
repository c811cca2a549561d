//! `--require`: a requirement is met only when a watcher has seen that it is.

use super::languages::folder_with;
use super::*;

const SLEEP_FOR_JOIN: [&str; 2] = [
    "joinAll(startAll(Idioms::band));",
    "{ startAll(Idioms::band); Thread.sleep(300); }",
];
const JOIN_AT_ONCE: [&str; 4] = [
    "threads.forEach(Thread::start);",
    "",
    "thread.join();",
    "thread.start(); thread.join();",
];
const REQUIRING: &str = "grade --args 'join {board} {generations}' --skip rule,edges,generations,soups --require race-free,parallel";

fn points(folder: &Folder) -> Vec<(String, u64)> {
    let results: serde_json::Value = serde_json::from_str(&folder.read("results.json")).unwrap();
    let tests = results["tests"].as_array().unwrap().iter();
    tests
        .map(|test| {
            (
                test["name"].as_str().unwrap().to_owned(),
                test["score"].as_u64().unwrap(),
            )
        })
        .collect()
}

#[test]
#[ignore = "needs a JDK"]
fn a_requirement_is_a_verdict_and_a_test_of_its_own() {
    for (edits, verdict, race_free, parallel) in [
        (&SLEEP_FOR_JOIN[..], "racy: all 1 run", 0, 1),
        (&JOIN_AT_ONCE[..], "serial: all 6 runs", 1, 0),
    ] {
        let folder = folder_with("Idioms.java", edits);
        let page = folder
            .run(&format!("{REQUIRING} --repeat 2 -o results.json"))
            .exits(1)
            .out;
        assert!(page.starts_with(verdict), "{page}");
        let expected = [
            ("races", 1),
            ("race-free", race_free),
            ("parallel", parallel),
        ];
        assert_eq!(
            points(&folder),
            expected.map(|(name, score)| (name.to_owned(), score))
        );
    }
}

/// Grades with both requirements. `start` is a command that the grader is run under, or nothing.
fn required(folder: &Folder, start: &str, flags: &str) -> String {
    let line = format!(
        "{start} $0 grade {flags} --skip rule,edges,generations,soups --repeat 1 \
         --require race-free,parallel"
    );
    let out = folder.shell(&line).finish().out;
    out.split_whitespace().collect::<Vec<_>>().join(" ")
}

const ON_ONE_CORE: &str = "taskset -c $(taskset -cp $$ | grep -o '[0-9]*$')";
const CELLS: &str = "--args 'cells {board} {generations}'";
const ROWS: &str = "--args 'rows {board} {generations}'";
const JOIN_CELLS: &str = "for (int i = 0; i < CELLS; i++) pthread_join(threads[i], NULL);";
const SLEEP: &str = "usleep(200000);";
const MORE_HEADERS: [&str; 2] = [
    "#include <assert.h>",
    "#define _GNU_SOURCE\n#include <assert.h>\n#include <threads.h>\n#include <unistd.h>",
];

fn c_with(edits: &[&str]) -> Folder {
    folder_with("life.c", &[&MORE_HEADERS, edits].concat())
}

#[test]
#[ignore = "needs a C compiler and make"]
fn a_race_in_c_is_seen_under_any_makefile() {
    let compiler = Folder::new().shell("command -v gcc").finish().ok();
    let compiler = compiler.trim();
    let makefiles = [
        "CFLAGS = -O2 -Wall -Werror\nlife: life.o\n\t$(CC) -s life.o -lpthread -o life\n",
        &format!("CC={compiler}\nlife: life.c\n\t$(CC) life.c -pthread -o life\n"),
        &format!("all:\n\t@{compiler} life.c -pthread -o life\n\tstrip life\n"),
        "all:\n\tcc -fsanitize=address,undefined life.c -pthread -o life\n",
        "all:\n\tcc -static -flto life.c -pthread -o life\n",
    ];
    for makefile in makefiles {
        let folder = c_with(&[JOIN_CELLS, SLEEP]);
        folder.write("Makefile", makefile);
        assert_matches(
            &required(&folder, "", CELLS),
            r"has a data race. life.c:\d+ ",
        );
    }
}

#[test]
#[ignore = "needs a C compiler and make"]
fn a_build_that_escapes_the_watcher_is_unsure() {
    let folder = c_with(&[]);
    folder.write(
        "Makefile",
        "all:\n\tPATH=/usr/bin cc life.c -pthread -o life\n",
    );
    let said = "^unsure: .*race-free and parallel could not be checked.*did not use the compiler";
    assert_matches(&required(&folder, "", CELLS), said);
}

#[test]
#[ignore = "needs a C compiler"]
fn synchronisation_that_we_cannot_see_matters_only_when_a_race_is_seen() {
    let unseen = [
        (
            "sem_clockwait(&finished, CLOCK_MONOTONIC, &(struct timespec){0});",
            "sem_clockwait",
        ),
        // No list of bad calls has this one.
        ("flockfile(stdin); funlockfile(stdin);", "flockfile"),
        ("__sync_synchronize();", "a memory fence"),
        (r#"__asm__ __volatile__ ("" ::: "memory");"#, "assembly"),
    ];
    for (code, name) in unseen {
        let right = c_with(&[JOIN_CELLS, &format!("{JOIN_CELLS} {code}")]);
        assert_matches(
            &required(&right, "", CELLS),
            "^right: .*no data race was seen",
        );
        let racy = c_with(&[JOIN_CELLS, &format!("{SLEEP} {code}")]);
        let said = format!("^unsure: [^.]*race-free could not be checked, since it uses {name}");
        assert_matches(&required(&racy, "", CELLS), &said);
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
#[ignore = "needs a C compiler"]
fn a_timer_in_assembly_is_no_reason_for_doubt() {
    let timer =
        r#"unsigned low, high; __asm__ volatile("lfence\n\trdtsc" : "=a"(low), "=d"(high));"#;
    let timer = timer.replace("\\n", "; ");
    let folder = c_with(&[JOIN_CELLS, &format!("{SLEEP} {timer}")]);
    assert_matches(&required(&folder, "", CELLS), "^racy: ");
}

#[test]
#[ignore = "needs a C compiler"]
fn machine_code_that_was_built_without_the_sanitizer_accuses_no_one() {
    let edits = [
        "static sem_t finished;",
        "static sem_t finished; void give(void); void take(int count);",
        "sem_post(&finished);",
        "give();",
        JOIN_CELLS,
        "take(CELLS);",
    ];
    for (flags, file) in [("-shared -fPIC", "./libpermits.so"), ("-c", "permits.o")] {
        let folder = c_with(&edits);
        folder.write(
            "source.txt",
            "static _Atomic int permits;
             void give(void) { permits++; }
             void take(int count) { while (permits < count) {} permits -= count; }",
        );
        folder
            .shell(&format!("cc {flags} -x c source.txt -o {file}"))
            .finish()
            .ok();
        let build = format!("--build 'cc -pthread life.c {file} -o life' {CELLS}");
        assert_matches(
            &required(&folder, "", &build),
            "^unsure: .*it uses .*permits",
        );
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn a_doubt_about_races_is_no_doubt_about_threads() {
    let folder = c_with(&[
        "pthread_create(&threads[i], NULL, cell, (void *)i);",
        "{ cell((void *)i); __sync_synchronize(); }",
        JOIN_CELLS,
        "",
    ]);
    assert_matches(&required(&folder, "", CELLS), "^serial: ");
}

#[test]
#[ignore = "needs a C compiler"]
fn the_threads_of_c11_are_watched() {
    let start = [
        "pthread_create(&threads[i], NULL, cell, (void *)i);",
        "thrd_create(&threads[i], (thrd_start_t)(void *)cell, (void *)i);",
    ];
    let join = "for (int i = 0; i < CELLS; i++) thrd_join(threads[i], NULL);";
    for (wait, verdict) in [(join, "^right: "), (SLEEP, "^racy: ")] {
        let folder = c_with(&[&start[..], &[JOIN_CELLS, wait]].concat());
        assert_matches(&required(&folder, "", CELLS), verdict);
    }
}

#[test]
#[ignore = "needs Go and a C compiler"]
fn goroutines_are_counted_and_watched_on_one_core() {
    let start = "go func(row int) { compute(row); done.Done() }(row)";
    let one_at_a_time = "ended := make(chan bool); \
        go func(row int) { compute(row); done.Done(); ended <- true }(row); <-ended";
    let one_helper = "if row == 0 { go func() { compute(0); done.Done() }() } \
        else { compute(row); done.Done() }";
    let racy_with_cores = "if runtime.NumCPU() > 1 { go func(row int) { done.Done(); compute(row) }(row) } \
        else { compute(row); done.Done() }";
    let cases = [
        (start, "^right: "),
        (one_helper, "^right: "),
        (
            "compute(row); done.Done()",
            "^serial: .*no thread but the first",
        ),
        (one_at_a_time, "^serial: .*before the next began"),
        (racy_with_cores, "^racy: "),
    ];
    for (design, verdict) in cases {
        let imports = [
            "\"sync\"\n)",
            "\"sync\"\n\"runtime\"\n)\nvar _ = runtime.Gosched",
        ];
        let folder = folder_with("life.go", &[&imports[..], &[start, design]].concat());
        folder.write(
            "Makefile",
            "all:\n\tGOFLAGS= CGO_ENABLED=0 go build -ldflags '-s -w' life.go\n",
        );
        let start = format!("mkdir '.a b'; TMPDIR=\"$PWD/.a b\" {ON_ONE_CORE}");
        assert_matches(&required(&folder, &start, ROWS), verdict);
    }
}

#[test]
#[ignore = "runs rustc inside the sandbox"]
fn rusts_threads_are_counted_and_only_unsafe_code_can_race() {
    let spawn = "scope.spawn(work);";
    let cases = [
        (spawn, "^right: .*Rust with no `unsafe`"),
        (
            "let mut work = work; if number == 0 { scope.spawn(work); } else { work() }",
            "^right: ",
        ),
        (
            "let mut work = work; work();",
            "^serial: .*no thread but the first",
        ),
        (
            "scope.spawn(work).join().unwrap();",
            "^serial: .*before the next began",
        ),
        ("thread::scope(|own| { own.spawn(work); });", "^serial: "),
        (
            "fn f<'a>() { unsafe {} } scope.spawn(work);",
            "^unsure: .*race-free could not.*life.rs has `unsafe`",
        ),
    ];
    for (number, (design, verdict)) in cases.into_iter().enumerate() {
        let folder = folder_with("life.rs", &[spawn, design]);
        if number % 2 == 0 {
            let manifest = "[package]\nname = 'life'\nedition = '2021'\n[[bin]]\nname = 'life'\npath = 'life.rs'";
            folder.write("Cargo.toml", manifest);
        }
        assert_matches(&required(&folder, ON_ONE_CORE, ""), verdict);
    }
}

#[test]
#[ignore = "needs a C compiler and Python"]
fn a_script_that_starts_the_real_program_is_not_watched_in_its_place() {
    let folder = c_with(&[JOIN_CELLS, SLEEP]);
    folder.write(
        "start.py",
        "import subprocess, sys\nsubprocess.run(['./life', *sys.argv[1:]])",
    );
    let flags =
        "--build 'cc -pthread life.c -o life' --run 'python3 start.py cells {board} {generations}'";
    assert_matches(&required(&folder, "", flags), "^racy: ");
}

#[test]
#[ignore = "needs Python, a JDK and OpenMP"]
fn threads_that_are_given_no_work_do_not_make_a_program_parallel() {
    let slips: [(&str, &str, &[&str]); 4] = [
        (
            "life.py",
            "cells",
            &["target=cell, args=place", "target=cell(*place)"],
        ),
        (
            "life.py",
            "pool",
            &[
                "submit(compute, *place)",
                "submit(compute(*place))",
                "future.result()",
                "pass",
            ],
        ),
        (
            "Idioms.java",
            "join",
            &[
                "threads.add(new Thread(() -> {",
                "threads.add(new Thread()); ((Runnable) () -> {",
                "}));\n        }\n        threads.forEach",
                "}).run(); } threads.forEach",
            ],
        ),
        (
            "life.c",
            "cells",
            &[
                "for (long i = 0; i < CELLS; i++) pthread_create(&threads[i], NULL, cell, (void *)i);",
                "\n#pragma omp parallel num_threads(4)\n#pragma omp single\nfor (long i = 0; i < CELLS; i++) cell((void *)i);",
                JOIN_CELLS,
                "",
                "pthread_create(&threads[i], NULL, worker, (void *)i);",
                ";",
            ],
        ),
    ];
    for (file, design, edits) in slips {
        let flags = format!("--args '{design} {{board}} {{generations}}'");
        assert_matches(
            &required(&folder_with(file, edits), "", &flags),
            "^serial: ",
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn pythons_test_says_that_it_is_a_search_and_a_pool_can_be_serial() {
    let flags = "--args 'pool {board} {generations}' -o results.json";
    let folder = folder_with("life.py", &[]);
    assert_matches(&required(&folder, "", flags), "^right: ");
    assert_matches(
        &folder.read("results.json"),
        r#""race-free",\s*"score": 1.*search by delays"#,
    );

    let one_at_a_time = [
        "in [pool.submit(",
        "in (pool.submit(",
        "in places]:",
        "in places):",
    ];
    let folder = folder_with("life.py", &one_at_a_time);
    assert_matches(&required(&folder, "", flags), "^serial: ");
}

#[test]
fn a_requirement_that_cannot_be_checked_is_unsure_and_awaits_a_marker() {
    let folder = Folder::new();
    submission(&folder, "work", RIGHT);
    let words = format!("{GRADE} work --repeat 1 --require race-free,parallel -o results.json");
    assert_matches(
        &prose(folder.run(&words), 1),
        "^unsure: all 15 runs passed, but race-free and parallel could not be checked, since \
         there is a watcher only for.*A person must read",
    );
    let unchecked = [("race-free".to_owned(), 0), ("parallel".to_owned(), 0)];
    assert_eq!(points(&folder)[5..], unchecked);
    assert_eq!(
        folder
            .read("results.json")
            .matches("awaits a marker")
            .count(),
        2
    );

    assert_matches(&grade(WRAPS, "--require parallel").exits(1).out, "^wrong: ");
    grade(RIGHT, "--require fast").refused("race-free");
}
