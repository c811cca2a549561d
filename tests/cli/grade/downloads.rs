//! A class's download, and unpacking one hand-in.

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use super::*;

fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_download_is_marked_as_canvas_or_moodle_made_it() {
    let (right, wraps) = (script(RIGHT), script(WRAPS));
    let (right, wraps) = (right.as_bytes(), wraps.as_bytes());
    let wrapped = zipped(&[("hw3/hw3/life.sh", right), ("__MACOSX/hw3/._life.sh", b"")]);
    let escapes = zipped(&[("life.sh", right), ("../escaped", b"")]);
    let download = zipped(&[
        ("all/a_11_901_hw3.zip", &wrapped),
        ("all/b_LATE_12_902_life-1.sh", wraps),
        ("all/b_LATE_12_903_notes.txt", b""),
        ("all/c_13_assignsubmission_file/hw3.zip", &wrapped),
        ("all/d.zip", &escapes),
        ("all/e.zip", b"not a zip"),
        ("all/.DS_Store", b""),
    ]);
    let folder = Folder::new();
    folder.write("download.zip", download);
    let out = folder
        .run(&format!("{GRADE} --repeat 1 --class download.zip"))
        .exits(1)
        .out;
    let lines = [
        "^a_11_901_hw3.zip: right",
        "b_12: wrong: .*edges-wrap",
        "c_13_assignsubmission_file: right",
        "d.zip: unbuilt: .*leads out",
        "e.zip: unbuilt: cannot unpack",
        "Left out: no run was watched",
        "only for Java",
        "`right` is about the boards",
        "5 submissions",
    ];
    assert_matches(&out, &lines.join("[^\n]*\n"));
}

#[test]
fn the_limit_holds_for_what_a_zip_unpacks_to() {
    let names: Vec<String> = (0..20_001).map(|number| number.to_string()).collect();
    let entries: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), &b""[..])).collect();
    let folder = Folder::new();
    folder.write("many.zip", zipped(&entries));
    assert_matches(
        &folder.run(&format!("{GRADE} many.zip")).exits(1).out,
        "^unbuilt: .*limit",
    );
}

#[test]
fn a_folder_that_a_command_names_is_not_passed_through() {
    let folder = Folder::new();
    submission(&folder, "work/src", RIGHT);
    for run in ["sh src/life.sh", "sh life.sh"] {
        let words =
            format!("grade work {ALLOW} --case rule-1 --run '{run} {{board}} {{generations}}'");
        folder.run(&words).ok();
    }
}
