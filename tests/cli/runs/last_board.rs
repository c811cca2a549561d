//! However a run ends, its last whole board is kept.

use std::fs;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;

use nix::fcntl::{FcntlArg, OFlag, fcntl};

use crate::harness::*;

/// Both files must hold the default glider after that many generations.
fn assert_kept(folder: &Folder, generation: u64) {
    let right = run(&format!("-g {generation} --engine bands")).ok();
    for name in ["a.rle", "b.rle"] {
        assert_eq!(
            folder.run(&format!("{name} -g 0 --engine bands")).ok(),
            right,
            "{name}"
        );
    }
}

const FILES: &str = "-o a.rle --checkpoint b.rle";

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_output_is_exit_1_and_keeps_the_board() {
    let folder = Folder::new();
    let line = format!("$0 -g 1e5 --every 1 --engine bands {FILES} >/dev/full");
    assert_matches(
        &folder.shell(&line).finish().exits(1).err,
        "cannot write to standard output",
    );
    assert_kept(&folder, 0);
}

#[test]
fn a_panic_in_a_cell_or_the_coordinator_keeps_the_board_and_the_traces() {
    for (cell, name) in [(7, "cell-0-7"), (400, "coordinator")] {
        for command in ["run", "stress --pattern glider"] {
            let folder = Folder::new();
            let trace = "--trace-file t.json --trace-generations 40";
            let words = format!("{command} -g 60 --inject-fault panic:{cell}:40 {FILES} {trace}");
            assert_matches(
                &folder.run(&words).exits(1).err,
                &format!("error: {name} panicked"),
            );
            assert_kept(&folder, 39);
            let trace: serde_json::Value = serde_json::from_str(&folder.read("t.json")).unwrap();
            assert_eq!(trace["complete"], false);
        }
    }
    assert_eq!(
        run("--inject-fault panic:7:4").exits(1).out,
        run("-g 3").ok()
    );
}

#[test]
fn a_closed_log_does_not_end_a_run_whose_result_is_awaited() {
    let folder = Folder::new();
    let stress = "$0 stress -g 3000 --size 3x3 --engine pool -v --json";
    for line in [
        format!("{stress} 2>&1 >report.txt | head -1"),
        format!("(({stress} | cat >report.txt) 2>&1) | head -1"),
    ] {
        folder.shell(&line).finish().ok();
        assert_matches(&folder.read("report.txt"), r#""generations":3000,"#);
    }
}

#[test]
fn a_checkpointed_run_outlives_its_reader() {
    let folder = Folder::new();
    folder
        .shell("$0 -g 1e4 --every 1 --engine bands --checkpoint c.rle | head -1")
        .finish()
        .ok();
    assert_matches(&folder.read("c.rle"), "Gen=10000\n");
}

#[test]
fn a_non_blocking_pipe_is_waited_for() {
    let words = "--size 1000x1000 --engine bands -g 0";
    let (mut reader, writer) = std::io::pipe().unwrap();
    fcntl(&writer, FcntlArg::F_SETFL(OFlag::O_NONBLOCK)).unwrap();
    let folder = Folder::new();
    let running = Running::of(folder.command(BINARY, words).stdout(writer));
    // A byte at a time, so that the pipe fills.
    let length = crate::watchdog::within_a_minute(move || {
        std::iter::repeat_with(|| reader.read(&mut [0]).unwrap())
            .take_while(|&read| read > 0)
            .count()
    });
    running.finish().exits(0);
    assert_eq!(length, "The final configuration (0):\n".len() + 1000 * 1001);
}

#[test]
fn a_failed_save_leaves_standard_output_to_the_json() {
    let line = "ulimit -f 1; exec $0 stress --size 60x60 --engine bands -g 1 --json -o a.txt";
    let done = Folder::new().shell(line).finish().exits(1);
    assert!(
        serde_json::from_str::<serde_json::Value>(&done.out).is_ok(),
        "{}",
        done.out
    );
    assert_matches(&done.err, r"final configuration \(1\):\n[XO]{60}\n");
}

#[test]
fn the_line_to_repeat_a_failure_works_when_the_input_was_replaced_or_looks_like_a_flag() {
    let folder = Folder::new();
    for (name, words) in [
        ("c.rle", "c.rle --checkpoint c.rle"),
        ("./-c.rle", "-- -c.rle"),
    ] {
        folder
            .run(&format!("--size 5x5 --edges torus -g 2 -o {name}"))
            .ok();
        let fault = "stress --inject-fault lie:0:7";
        let first = folder.run(&format!("{fault} -g 50 {words}")).exits(1).err;
        let repeat = first
            .lines()
            .last()
            .unwrap()
            .replace("threadlife stress", "");
        assert_eq!(repeat.contains("-g 1"), name == "c.rle", "{repeat}");
        assert_matches(
            &folder.run(&format!("{fault} {repeat}")).exits(1).err,
            "generation 7 differs",
        );
    }
}

#[test]
fn a_file_that_cannot_be_replaced_safely_is_refused_before_the_run() {
    let set_mode =
        |path, mode| fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    let is_root = nix::unistd::getuid().is_root();
    let mut cases = vec![
        (0o555, 0o666, "Permission denied"),
        (0o777, 0o444, "Permission denied"),
    ];
    if is_root {
        cases.push((0o777, 0o666, "belongs to another user"));
    }
    for (folder_mode, file_mode, cause) in cases {
        let folder = Folder::new();
        folder.write("a.txt", "old");
        set_mode(folder.path("a.txt"), file_mode);
        // Nothing is forbidden to root, and no other user may reach the binary where it is.
        folder.shell("cp $0 binary").finish().ok();
        set_mode(folder.path(""), folder_mode);
        let mut command = folder.command("./binary", "-g 1e12 -o a.txt");
        if is_root {
            command.uid(65534);
        }
        let done = Running::of(&mut command).finish();
        set_mode(folder.path(""), 0o700);
        done.refused(cause);
        assert_eq!(folder.read("a.txt"), "old");
        assert_eq!(folder.files(), 2);
    }
}

#[test]
fn without_the_threads_pool_stands_in_and_says_why() {
    let folder = Folder::new();
    let refused = folder
        .run("--inject-fault huge-stack:137:0 --trace-file t.jsonl -g 1")
        .exits(0);
    assert_matches(
        &refused.err,
        "^note: the OS refused 400 threads.* pool engine\n$",
    );
    assert_matches(&folder.read("t.jsonl"), r#"^[^\n]*"engine":"pool""#);

    if cfg!(target_os = "linux") {
        let limited = folder.shell("ulimit -v 700000; exec $0").finish().exits(0);
        assert_matches(&limited.err, "ulimit -v.* pool engine");
        assert_eq!(limited.out, run("").ok());
    }
}
