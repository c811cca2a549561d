//! `grade`, `races` and `lab own-cell`, which start a student's program through `cmd`.

use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;
use std::{env, thread};

use crate::harness::*;
use crate::watchdog::within_a_minute;

const GRADE: &str = "grade 'my work' --no-sandbox --seed 1 --repeat 1";
const ONLY_THE_RULE: &str = "--skip edges,generations,soups,races";

/// Returns a folder that holds the submission `my work`, with a copy of `program` in it.
fn submission(program: &str) -> Folder {
    let built = env::var_os("WINDOWS_PROGRAMS").expect("WINDOWS_PROGRAMS names a folder");
    let folder = Folder::new();
    fs::create_dir(folder.path("my work")).unwrap();
    let copy = folder.path("my work").join(program);
    fs::copy(Path::new(&built).join(program), copy).unwrap();
    folder
}

#[test]
#[ignore = "needs life.exe"]
fn a_right_program_passes_and_leaves_no_copy_in_a_temporary_folder_with_a_space() {
    let folder = submission("life.exe");
    let temporary = folder.path("Local Temp");
    fs::create_dir(&temporary).unwrap();
    let words = format!("{GRADE} --run './life rows {{board}} {{generations}}' -o marks.csv");
    let running = Running::of(folder.command(BINARY, &words).env("TMP", &temporary));
    assert_matches(&running.finish().ok(), "^right: ");
    assert_matches(&folder.read("marks.csv"), r#""my work","right""#);
    assert_eq!(fs::read_dir(temporary).unwrap().count(), 0);
}

#[test]
#[ignore = "needs life.exe"]
fn a_build_a_board_with_a_space_and_an_answer_file_go_through_cmd() {
    let folder = submission("life.exe");
    let row = format!("{}\r\n", "OOOX".repeat(5));
    folder.write("Input Grid.txt", row.repeat(20));
    let flags = r"--like 'Input Grid.txt' --build 'mkdir out && copy life.exe built.exe' --answer 'out\end.txt'";
    let run = r"'.\built rows {board} {generations} > out\end.txt'";
    let words = format!("{GRADE} {ONLY_THE_RULE} {flags} --run {run}");
    assert_matches(&folder.run(&words).ok(), "^right: ");
}

#[test]
#[ignore = "needs life.exe"]
fn a_wrong_program_and_a_crash_get_their_verdicts() {
    let folder = submission("life.exe");
    for (run, verdict) in [
        ("life rows {board} 0{generations}0", "^wrong: "),
        (
            "life rows missing.txt {generations}",
            "^crashed: .*exit code 1",
        ),
    ] {
        let finished = folder.run(&format!("{GRADE} {ONLY_THE_RULE} --run '{run}'"));
        assert_matches(&finished.exits(1).out, verdict);
    }
}

/// Waits until the child of `parent.exe` has ended. Until then, `held` cannot be opened for writing.
fn assert_all_ended(folder: &Folder) {
    let held = folder.path("held");
    within_a_minute(move || {
        while File::options().append(true).open(&held).is_err() {
            thread::sleep(Duration::from_millis(50));
        }
    });
    assert_matches(&folder.read("held"), "child began");
}

/// Returns the flags that run `parent.exe`, which starts a child and then does `then`.
fn parent_flags(folder: &Folder, then: &str) -> String {
    let held = folder.path("held");
    let variable = format!("HELD={}", held.display());
    let variable = shlex::try_quote(&variable).unwrap();
    format!("{ONLY_THE_RULE} --env {variable} --run 'parent {then} {{generations}}'")
}

#[test]
#[ignore = "needs parent.exe"]
fn a_hung_program_is_killed_with_its_child() {
    let folder = submission("parent.exe");
    let flags = parent_flags(&folder, "hang");
    let finished = folder.run(&format!("{GRADE} {flags} --timeout 3"));
    assert_matches(&finished.exits(1).out, "^hung: ");
    assert_all_ended(&folder);
}

#[test]
#[ignore = "needs parent.exe"]
fn a_child_is_killed_even_after_its_parent_has_exited() {
    let folder = submission("parent.exe");
    let flags = parent_flags(&folder, "exit");
    let finished = folder.run(&format!("{GRADE} {flags}"));
    assert_matches(&finished.exits(1).out, "^crashed: .*exit code 3");
    assert_all_ended(&folder);
}

#[test]
#[ignore = "needs cell.exe"]
fn own_cell_passes_a_right_cell_that_writes_crlf() {
    let folder = submission("cell.exe");
    let page = folder.run(r#"lab own-cell --run '"my work\cell"'"#).ok();
    assert_matches(&page, r"right on all \d+ schedules");
}

#[test]
fn own_cell_reports_a_cell_that_exits() {
    let finished = run("lab own-cell --run 'exit 3'").exits(1);
    assert_matches(&finished.out, r"FAILED.*exit\s+code\s+3");
}

#[test]
#[ignore = "needs life.exe"]
fn races_says_that_it_cannot_watch_a_program_with_no_source() {
    let folder = submission("life.exe");
    let page = folder
        .run("races 'my work' --no-sandbox --run ./life")
        .exits(2)
        .out;
    assert_matches(
        &page,
        "^It could not be watched, since there is a watcher only for",
    );
}
