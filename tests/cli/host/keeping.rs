//! Work that cannot be made again is never lost.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

use crate::harness::*;

const JOB: &str = "--random 0.4 --seed 3 --size 9x7 --edges torus --engine sequential";
const FILES: &str = "--checkpoint c.rle --stats s.csv --stats s.svg";

#[test]
fn a_run_that_forgets_to_resume_keeps_its_earlier_files() {
    let folder = Folder::new();
    folder.run(&format!("{JOB} -g 500 {FILES}")).ok();
    let names = ["c.rle", "s.csv", "s.svg"];
    let before = names.map(|name| folder.read(name));
    let again = folder.run(&format!("{JOB} -g 10 {FILES}")).exits(0);
    assert_matches(&again.err, "s.csv held .*, so it is kept as s.csv.bak");
    assert_eq!(
        names.map(|name| folder.read(&format!("{name}.bak"))),
        before
    );
    assert_eq!(folder.read("s.csv").lines().count(), 12);
}

#[test]
fn resuming_keeps_statistics_that_it_would_not_write_again() {
    let folder = Folder::new();
    folder
        .run("--pattern glider -g 30 --stats another.csv")
        .ok();
    folder.run(&format!("{JOB} -g 30 --stats longer.csv")).ok();
    folder.write("foreign.csv", "name,mark\nA,7\n");
    for name in ["another.csv", "longer.csv", "foreign.csv"] {
        let before = folder.read(name);
        folder.run(&format!("{JOB} -g 5 --checkpoint c.rle")).ok();
        folder
            .run(&format!(
                "{JOB} -g 9 --checkpoint c.rle --resume --stats {name}"
            ))
            .ok();
        assert_eq!(folder.read(&format!("{name}.bak")), before);
    }
}

#[test]
fn resuming_its_own_statistics_needs_no_backup() {
    let folder = Folder::new();
    for goal in [5, 9] {
        folder
            .run(&format!(
                "{JOB} -g {goal} --checkpoint c.rle --resume --stats s.csv"
            ))
            .ok();
    }
    assert_eq!(
        (folder.files(), folder.read("s.csv").lines().count()),
        (2, 11)
    );
}

#[test]
fn a_checkpoint_and_a_pattern_never_replace_each_other_unkept() {
    let folder = Folder::new();
    let pattern = "#C by hand\nx = 3, y = 1\n3o!\n";
    folder.write("mine.rle", pattern);
    folder.run("mine.rle --checkpoint mine.rle").ok();
    assert_eq!(folder.read("mine.rle.bak"), pattern);
    let checkpoint = folder.read("mine.rle");
    folder.run("-o mine.rle").ok();
    assert_eq!(folder.read("mine.rle.bak.2"), checkpoint);
    // It is now an ordinary board.
    folder.run("-g 3 -o mine.rle").ok();
    assert_eq!(folder.files(), 3);
}

#[test]
fn earlier_marks_are_kept_and_stay_private() {
    let commands = [
        "check start.txt start.txt -g 1",
        "grade --run './tpyo {generations}' --repeat 1",
    ];
    for command in commands {
        let folder = Folder::new();
        folder.write("start.txt", "XO\nOX\n");
        folder.write("marks.csv", "last week's");
        fs::set_permissions(folder.path("marks.csv"), fs::Permissions::from_mode(0o600)).unwrap();
        folder
            .run(&format!("{command} --size 0x0 -o marks.csv"))
            .exits(2);
        assert_eq!(folder.read("marks.csv"), "last week's");
        folder.run(&format!("{command} -o marks.csv")).exits(1);
        assert_eq!(folder.read("marks.csv.bak"), "last week's");
        assert_eq!(
            folder.path("marks.csv.bak").metadata().unwrap().mode() & 0o777,
            0o600
        );
    }
}

#[test]
fn a_link_to_standard_output_adds_to_a_log() {
    for (name, words) in [
        ("out.rle", "-o"),
        ("out.csv", "--stats"),
        ("out.jsonl", "--trace-file"),
    ] {
        let folder = Folder::new();
        symlink("/dev/stdout", folder.path(name)).unwrap();
        folder.write("log", "earlier\n");
        folder
            .shell(&format!("$0 --size 3x3 -g 1 {words} {name} >> log"))
            .finish()
            .ok();
        assert_matches(&folder.read("log"), "^earlier\n.*gen");
        assert_eq!(folder.files(), 2);
    }
}

#[test]
fn a_save_leaves_a_file_with_its_owner() {
    let folder = Folder::new();
    folder.write("a.txt", "old");
    // Only root can give it away. For anyone else, it stays theirs.
    let _ = chown(folder.path("a.txt"), Some(1234), Some(2345));
    let owner = || {
        folder
            .path("a.txt")
            .metadata()
            .map(|it| (it.uid(), it.gid()))
            .unwrap()
    };
    let before = owner();
    folder.feed("- -g 0 -o a.txt", "XO").ok();
    assert_eq!((folder.read("a.txt"), owner()), ("XO\n".to_owned(), before));
}
