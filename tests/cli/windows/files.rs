//! Paths, line ends, saving and locks.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::windows::fs::OpenOptionsExt;

use crate::harness::*;
use crate::watchdog::within_a_minute;

const BLINKER: &str = "OXO\r\nOXO\r\nOXO\r\n";
const BLINKER_TURNED: &str = "OOO\nXXX\nOOO\n";

/// Starts a run that stalls, and returns once its log shows that its files are open.
fn start_stalled_run(folder: &Folder, flags: &str) -> Running {
    let stalled = "--size 3x3 -g 9 -v --inject-fault stall:0:1";
    let mut running = folder.start(&format!("{stalled} {flags}"));
    within_a_minute(|| {
        let mut lines = BufReader::with_capacity(1, running.0.stderr.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().starts_with("g1 ")));
        running
    })
}

#[test]
fn a_path_may_have_a_drive_backslashes_spaces_and_accents() {
    let folder = Folder::new();
    fs::create_dir(folder.path("Zoë's Life")).unwrap();
    folder.write(r"Zoë's Life\my board.txt", BLINKER);
    let output = folder.path(r"Zoë's Life\next board.txt");
    let words = r#"run ".\\Zoë's Life\\my board.txt" -g 1 -o"#;
    let running = Running::of(folder.command(BINARY, words).arg(&output));
    running.finish().ok();
    let saved = fs::read_to_string(output).unwrap();
    assert_eq!(saved.replace('\r', ""), BLINKER_TURNED);
}

#[test]
fn check_reads_what_notepad_and_powershell_write() {
    let folder = Folder::new();
    let answer = format!("\u{feff}{}", BLINKER_TURNED.replace('\n', "\r\n"));
    let utf16: Vec<u8> = answer.encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.write("start.txt", BLINKER);
    folder.write("notepad.txt", answer);
    folder.write("powershell.txt", utf16);
    for name in ["notepad.txt", "powershell.txt"] {
        folder.run(&format!("check start.txt {name} -g 1")).ok();
        folder.run(&format!("check start.txt {name} -g 2")).exits(1);
    }
}

#[test]
fn a_save_replaces_its_own_input_and_keeps_earlier_statistics() {
    let folder = Folder::new();
    folder.write("board.txt", BLINKER);
    folder.write("s.csv", "name,mark\r\nA,7\r\n");
    folder.run("board.txt -g 1 -o board.txt --stats s.csv").ok();
    assert_eq!(folder.read("board.txt").replace('\r', ""), BLINKER_TURNED);
    assert_eq!(folder.read("s.csv.bak"), "name,mark\r\nA,7\r\n");
    assert_eq!(folder.files(), 3);
}

#[test]
fn a_file_that_a_spreadsheet_holds_open_is_refused_and_kept() {
    const FILE_SHARE_READ: u32 = 1;
    let folder = Folder::new();
    folder.write("s.csv", "old");
    let mut options = File::options();
    options.read(true).write(true).share_mode(FILE_SHARE_READ);
    let _held = options.open(folder.path("s.csv")).unwrap();
    folder.run("--stats s.csv").refused("s.csv.*cannot write");
    assert_eq!((folder.read("s.csv").as_str(), folder.files()), ("old", 1));
}

#[test]
fn a_second_run_on_a_checkpoint_is_refused_until_the_first_is_killed() {
    let folder = Folder::new();
    let first = start_stalled_run(&folder, "--checkpoint c.rle");
    for name in ["c.rle", r"'.\C.RLE'"] {
        let second = folder.run(&format!("--checkpoint {name}"));
        second.refused("another run is writing it");
    }
    drop(first);
    folder.run("--checkpoint c.rle").ok();
    assert!(!folder.path(".threadlife-c.rle.lock").exists());
}

#[test]
fn the_temporary_file_of_a_save_is_removed_only_after_its_run_is_killed() {
    let folder = Folder::new();
    let stuck = start_stalled_run(&folder, "-o a.gif");
    folder.run("-o b.txt").ok();
    assert_eq!(folder.files(), 2);
    drop(stuck);
    folder.run("-o b.txt").ok();
    assert_eq!(folder.files(), 1);
}
