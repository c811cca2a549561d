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

#[test]
#[ignore = "needs a C compiler"]
fn a_watcher_works_under_a_makefile_and_one_that_cannot_changes_no_verdict() {
    let words = "grade --args 'cells {board} {generations}' --skip rule,edges,generations,soups --repeat 1 --require race-free,parallel";
    let folder = folder_with("life.c", &[JOIN_CELLS, ""]);
    folder.write(
        "Makefile",
        "CC = gcc\nCFLAGS = -O2 -Wall -Werror\nlife: life.o\n\t$(CC) -s life.o -lpthread -o life\n",
    );
    assert_matches(&folder.run(words).exits(1).out, r"data race.\s+life.c:\d+ ");

    let folder = folder_with("life.c", &[]);
    folder.write(
        "Makefile",
        "life: life.c\n\tcc -static life.c -pthread -o life\n",
    );
    let said = "^right: .*no run was watched.*race-free could not be looked at.*parallel could not";
    assert_matches(&prose(folder.run(words), 0), said);
}

const JOIN_CELLS: &str = "for (int i = 0; i < CELLS; i++) pthread_join(threads[i], NULL);";

/// The page for a program that is graded `right`.
fn page_of_right(folder: &Folder, build: &str, design: &str) -> String {
    let words = format!(
        "grade --build '{build}' --run './life {design} {{board}} {{generations}}' \
         --skip rule,edges,generations,soups --repeat 1 --require race-free,parallel"
    );
    prose(folder.run(&words), 0)
}

#[test]
#[ignore = "needs a C compiler"]
fn a_wait_that_the_sanitizer_cannot_follow_accuses_no_one() {
    let waits = "struct timespec never = {.tv_sec = 2000000000};
        for (int i = 0; i < CELLS; i++) sem_clockwait(&finished, CLOCK_MONOTONIC, &never);";
    let folder = folder_with("life.c", &[JOIN_CELLS, waits]);
    let page = page_of_right(&folder, "cc -D_GNU_SOURCE -pthread life.c -o life", "cells");
    assert_matches(&page, "^right: .*not sure.*sem_clockwait");
}

#[test]
#[ignore = "needs a C compiler"]
fn a_library_that_was_built_without_the_sanitizer_accuses_no_one() {
    let edits = [
        "static sem_t finished;",
        "static sem_t finished; void give(void); void take(int count);",
        "sem_post(&finished);",
        "give();",
        JOIN_CELLS,
        "take(CELLS);",
    ];
    let folder = folder_with("life.c", &edits);
    folder.write(
        "permits.c",
        "static _Atomic int permits;
         void give(void) { permits++; }
         void take(int count) { while (permits < count) {} permits -= count; }",
    );
    let build = "/usr/bin/cc -shared -fPIC permits.c -o libpermits.so \
                 && cc -pthread life.c ./libpermits.so -o life";
    let page = page_of_right(&folder, build, "cells");
    assert_matches(&page, "^right: .*not sure.*libpermits.so");
}

#[test]
#[ignore = "needs a C compiler"]
fn a_program_that_we_are_not_sure_of_is_not_called_serial() {
    let edits = [
        "pthread_create(&threads[i], NULL, cell, (void *)i);",
        "{ cell((void *)i); __sync_synchronize(); }",
        JOIN_CELLS,
        "",
    ];
    let folder = folder_with("life.c", &edits);
    let page = page_of_right(&folder, "cc -pthread life.c -o life", "cells");
    assert_matches(&page, "^right: .*parallel could not be looked at");
}

#[test]
#[ignore = "needs Go"]
fn go_that_is_built_without_its_race_detector_is_not_called_race_free() {
    let folder = folder_with("life.go", &[]);
    let page = page_of_right(&folder, "GOFLAGS= go build -o life life.go", "rows");
    assert_matches(
        &page,
        "^right: .*no run was watched.*race-free could not be looked at",
    );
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
