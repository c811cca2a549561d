//! `--java` and `--java --runs`: how a real run fails, and how the failures are counted.

use super::*;

/// Saves `lab WORDS --java` as `Lab.java` in the folder, and runs that file.
pub fn run_on_a_jvm(folder: &Folder, words: &str) -> Finished {
    let java = folder.run(&format!("lab {words} --java")).ok();
    folder.write("Lab.java", java);
    Running::of(&mut folder.command("java", "-ea Lab.java")).finish()
}

fn run_text(text: &str, options: &str) -> Finished {
    let folder = Folder::new();
    folder.write("p.java", text);
    run_on_a_jvm(&folder, &format!("p.java {options}"))
}

#[test]
fn real_runs_have_no_limit_and_runs_is_not_for_source_or_repair() {
    let java = run("lab one-barrier --java --runs 1e10 -g 1e9").ok();
    assert!(java.contains("RUNS = 10000000000L;"));
    run("lab one-barrier --source --runs 2").refused("cannot be used with");
    run("lab one-barrier --repair a.java --runs 2").refused("cannot be used with");
}

#[test]
#[ignore = "needs a JDK"]
fn a_failed_assert_is_shown_once_and_only_a_single_run_prints() {
    let text = "void main() { print(7); assert false : \"oh\"; }";
    for (options, out) in [
        ("", "7"),
        ("--runs 1", "failed 1 of 1"),
        ("--runs 9", "failed 9 of 9"),
    ] {
        let done = run_text(text, options).exits(1);
        assert_eq!(done.out.trim_end(), out);
        assert_matches(
            &done.err,
            r"^(The run|Run 1) failed:.*Program.main\(Lab.java:\d+",
        );
        assert_eq!(done.err.matches("AssertionError: oh").count(), 1);
    }
}

#[test]
#[ignore = "needs a JDK"]
fn every_run_starts_afresh() {
    let text = "int n;
        void main() {
          assert n++ == 0 && tally[0][0]++ == 0 && countLive(next) == 0 && cells[0].thread == null;
          assert lock.tryLock() && locks[0].tryLock() && same(grid, rightBoard(0));
          swap(grid, next);
          cells[0].thread = start(() -> print(1));
        }";
    assert_eq!(
        run_text(text, "--runs 20").ok().trim_end(),
        "failed 0 of 20"
    );
}

#[test]
#[ignore = "needs a JDK"]
fn deadlocks_are_counted_quickly_until_too_many_threads_are_stuck() {
    let text = "void work(int row) { lock.lock(); barrier.await(); }";
    let done = run_text(text, "--size 10x10 --runs 1000").exits(1);
    assert_matches(
        &done.err,
        r"^Run 1 ended in a deadlock.*worker-9 is WAITING in work, at Lab.java:\d+.*Stopping early",
    );
    // Each run leaves ten workers, and the thread that waits for them.
    assert_eq!(done.out.trim_end(), "failed 182 of 182");
}

#[test]
#[ignore = "needs a JDK"]
fn a_failed_run_that_leaves_a_thread_running_is_the_last() {
    let text = "volatile boolean go;
        void spin() { while (!go) { } }
        void main() { start(() -> spin()); assert false; }";
    let done = run_text(text, "--runs 5").exits(1);
    assert_matches(
        &done.err,
        "AssertionError.*Stopping early: run 1 left some threads",
    );
    assert_eq!(done.out.trim_end(), "failed 1 of 1");
}

#[test]
#[ignore = "needs a JDK"]
fn a_slow_run_is_no_hang() {
    // The helper spins with no change to any field, while main computes in a local variable.
    let text = "volatile boolean done;
        void helper() { while (!done) { } }
        void main() {
          start(() -> helper());
          boolean[] row = grid[0];
          for (int g = 0; g < GENERATIONS; g++) row = nextRow(grid, 0);
          done = true;
        }";
    let folder = Folder::new();
    folder.write("p.java", text);
    let java = folder.run("lab p.java --java -g 2e9 --size 300x3").ok();
    // With this limit, a false alarm would come before the note at five seconds.
    let impatient = java.replace("SPIN_SECONDS = 10;", "SPIN_SECONDS = 1;");
    assert_ne!(impatient, java);
    folder.write("Lab.java", impatient);
    let mut java = Running::of(&mut folder.command("java", "-ea Lab.java"));
    let mut first_line = String::new();
    let mut errors = std::io::BufReader::new(java.0.stderr.take().unwrap());
    std::io::BufRead::read_line(&mut errors, &mut first_line).unwrap();
    assert_matches(&first_line, "^Still running after 5 s");
}

const GOES_ON: &str = "Semaphore s = new Semaphore(3); void main() { while (true) s.acquire(); }";

#[test]
fn a_program_that_goes_on_for_ever_cannot_be_repeated() {
    let folder = Folder::new();
    folder.write("p.java", GOES_ON);
    folder
        .run("lab p.java --java --runs 2")
        .refused("leave out --runs");
}

#[test]
#[ignore = "needs a JDK"]
fn a_program_that_goes_on_for_ever_is_still_seen_to_deadlock() {
    assert_matches(
        &run_text(GOES_ON, "").exits(1).err,
        "^The run ended in a deadlock",
    );
}
