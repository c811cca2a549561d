//! A class's download, and unpacking one hand-in.

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use super::*;

/// Each file's name and content. A name that ends in `/` is an empty folder.
type Files<'a> = [(&'a str, &'a [u8])];

const ONE_CASE: &str = "--case rule-1 --repeat 1";

fn zipped(entries: &Files) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default();
    for (name, content) in entries {
        if name.ends_with('/') {
            zip.add_directory(*name, options).unwrap();
        } else {
            zip.start_file(*name, options).unwrap();
            zip.write_all(content).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

fn write_all(folder: &Folder, top: &str, files: &Files) {
    for (name, content) in files {
        let path = folder.path(&format!("{top}/{name}"));
        if name.ends_with('/') {
            fs::create_dir_all(path).unwrap();
        } else {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content).unwrap();
        }
    }
}

/// The same download in each way that a marker may have it. Returns the paths.
fn in_every_wrapping(folder: &Folder, files: &Files) -> [&'static str; 6] {
    let beside: &Files = &[("README.md", b""), ("index.html", b"")];
    let zip = zipped(files);
    let names = Vec::from_iter(files.iter().map(|(name, _)| format!("export/{name}")));
    let deeper = names
        .iter()
        .zip(files)
        .map(|(name, file)| (&**name, file.1));
    let wrapped = [&Vec::from_iter(deeper), beside].concat();
    let with_zip = [&[("download.zip", &zip[..])], beside].concat();
    write_all(folder, "bare", files);
    write_all(folder, "wrapped", &wrapped);
    write_all(folder, "with-zip", &with_zip);
    folder.write("bare.zip", &zip);
    folder.write("wrapped.zip", zipped(&wrapped));
    folder.write("with-zip.zip", zipped(&with_zip));
    [
        "bare",
        "bare.zip",
        "wrapped",
        "wrapped.zip",
        "with-zip",
        "with-zip.zip",
    ]
}

/// Grades `class`, and returns each row of the marks as `NAME: VERDICT`, with the run itself.
fn marks(folder: &Folder, class: &str) -> (Vec<String>, Finished) {
    let finished = folder.run(&format!("{GRADE} {ONE_CASE} --class {class} -o marks.csv"));
    assert_ne!(finished.code, Some(2), "{finished:#?}");
    let marks = folder.read("marks.csv");
    let mut rows = Vec::new();
    for row in csv::Reader::from_reader(marks.as_bytes()).records() {
        let row = row.unwrap();
        rows.push(format!("{}: {}", &row[0], &row[1]));
    }
    (rows, finished)
}

/// Checks the rows and the notes in every wrapping, and returns the marks.
#[track_caller]
fn check_class(files: &Files, notes: &str, expected: &[&str]) -> String {
    let folder = Folder::new();
    for class in in_every_wrapping(&folder, files) {
        let (rows, finished) = marks(&folder, class);
        assert_eq!(rows, expected, "{class}");
        assert_matches(&finished.err, &format!("^note: found {notes}"));
    }
    folder.read("marks.csv")
}

/// A right program, and one that gives back the board that it was given.
fn right_and_wrong() -> (Vec<u8>, Vec<u8>) {
    (script(RIGHT).into(), script(r#"cat "$1""#).into())
}

#[test]
fn canvas_groups_late_and_anonymous_files_and_text() {
    let (right, wrong) = right_and_wrong();
    let zip = zipped(&[("life.sh", &right), ("README.txt", b"")]);
    let files: &Files = &[
        ("LATE_anon_Qw9rT_907_life.sh", &wrong),
        ("LATE_anon_Qw9rT_908_notes.txt", b""),
        ("anon_aB3xZ_905_notes.txt", b""),
        ("anon_aB3xZ_906_life.sh", &right),
        ("name_11_901_hw.zip", &zip),
        ("name_11_902_README.txt", b""),
        ("name_11_903_screen.png", b""),
        ("name_12_904_life-1.sh", &wrong),
        ("name_LATE_13_text.html", b""),
        ("task.pdf", b""),
    ];
    let rows = [
        "anon_Qw9rT: wrong",
        "anon_aB3xZ: right",
        "name_11: right",
        "name_12_904_life-1.sh: wrong",
        "name_LATE_13_text.html: unbuilt",
    ];
    let marks = check_class(files, "5 students, by Canvas's.*aside.*task.pdf", &rows);
    assert_matches(&marks, "text.html[^\n]*no program was handed in");
}

#[test]
fn moodle_has_one_row_with_or_without_folders() {
    let (right, wrong) = right_and_wrong();
    let files: &Files = &[
        ("Name_21_assignsubmission_file_life.sh", &right),
        ("Name_21_assignsubmission_file_grid_20_20_a.txt", b""),
        ("Name_21_assignsubmission_onlinetext_onlinetext.html", b""),
        ("Name_22_assignsubmission_file/life.sh", &wrong),
        ("Name_22_assignsubmission_onlinetext/onlinetext.html", b""),
        ("Name_23_assignsubmission_file_/life.sh", &right),
        ("Name_24_assignsubmission_onlinetext_/onlinetext.html", b""),
        ("Name_25_assignsubmission_file/report.pdf", b""),
    ];
    let rows = [
        "Name_21: right",
        "Name_22_assignsubmission_file: wrong",
        "Name_23_assignsubmission_file_: right",
        "Name_24_assignsubmission_onlinetext_: unbuilt",
        "Name_25_assignsubmission_file: unbuilt",
    ];
    check_class(files, "5 students, by Moodle's", &rows);
}

#[test]
fn blackboard_grades_the_last_attempt_that_has_a_program() {
    let (right, wrong) = right_and_wrong();
    let files: &Files = &[
        ("HW_5_1001_attempt_2026-11-02-10-15-01.txt", b""),
        ("HW_5_1001_attempt_2026-11-02-10-15-01_life.sh", &wrong),
        ("HW_5_1001_attempt_2026-11-03-09-00-00_life.sh", &right),
        ("HW_5_1001_attempt_2026-11-03-09-00-00_notes.txt", b""),
        ("HW_5_1001_attempt_2026-11-04-09-00-00_report.pdf", b""),
        ("HW_5_1001_attempt_2026-11-05-09-00-00_Makefile", b""),
        ("HW_5_1001_b_attempt_2026-11-02-10-15-01.txt", b""),
        ("HW_5_1001_b_attempt_2026-11-02-10-15-01_life.sh", &wrong),
        ("HW_5_student_c_attempt_2026-11-02-10-15-01.txt", b""),
        ("HW_5_student_c_attempt_2026-11-02-10-16-01.txt", b""),
    ];
    let rows = [
        "HW_5_1001: right",
        "HW_5_1001_b_attempt_2026-11-02-10-15-01_life.sh: wrong",
        "HW_5_student_c: unbuilt",
    ];
    let marks = check_class(files, "3 students, by Blackboard's.*aside.*01.txt", &rows);
    assert_matches(
        &marks,
        "other attempts of HW_5_1001, since the one at 2026-11-03",
    );
}

#[test]
fn gradescope_and_github_classroom_set_their_own_files_aside() {
    let (right, wrong) = right_and_wrong();
    let export: &Files = &[
        ("submission_11/life.sh", &right),
        ("submission_12/life.sh", &wrong),
        ("submission_13/", b""),
        ("submission_metadata.yml", b""),
    ];
    let rows = [
        "submission_11: right",
        "submission_12: wrong",
        "submission_13: unbuilt",
    ];
    check_class(export, "3 students, by Gradescope's.*metadata.yml", &rows);

    let rows = ["hw-a: right", "hw-b: wrong"];
    for (a, b) in [
        ("hw-a/life.sh", "hw-b/life.sh"),
        ("hw-submissions/hw-a/life.sh", "hw-submissions/hw-b/life.sh"),
    ] {
        let files: &Files = &[(a, &right), (b, &wrong), ("roster.csv", b"")];
        check_class(files, "2 students, by GitHub Classroom's.*roster", &rows);
    }
}

#[test]
fn plain_entries_are_a_student_each_even_if_they_look_like_canvas() {
    let (right, wrong) = right_and_wrong();
    let [right_zip, wrong_zip] = [&right, &wrong].map(|it| zipped(&[("life.sh", it)]));
    let files: &Files = &[
        ("a/life.sh", &right),
        ("b.zip", &wrong_zip),
        ("b.pdf", b""),
        ("c.pdf", b""),
        ("marks.xlsx", b""),
    ];
    let rows = ["a: right", "b.zip: wrong", "c.pdf: unbuilt"];
    check_class(files, "3 students, by plain.*b.pdf, marks.xlsx", &rows);

    let files: &Files = &[
        ("hw_5_1001_a.zip", &right_zip),
        ("hw_5_1002_b.zip", &wrong_zip),
    ];
    let rows = ["hw_5_1001_a.zip: right", "hw_5_1002_b.zip: wrong"];
    check_class(files, "2 students, by plain", &rows);
}

#[test]
fn a_class_of_one_is_not_split() {
    let (right, _) = right_and_wrong();
    for student in ["submission_11", "Name_21_assignsubmission_file"] {
        let names = ["life.sh", "old/a.sh", "new/a.sh"].map(|it| format!("{student}/{it}"));
        let files = names.each_ref().map(|name| (name.as_str(), &right[..]));
        check_class(&files, "1 student,", &[&format!("{student}: right")]);
    }
    let folder = Folder::new();
    let project: &Files = &[("src/life.sh", &right), ("tests/all.sh", b"")];
    write_all(&folder, "class/student-a", project);
    assert_eq!(marks(&folder, "class").0.len(), 1);

    let unclear: &Files = &[("life.sh", b""), ("a/a.sh", b""), ("b/b.sh", b"")];
    write_all(&folder, "unclear/all", unclear);
    folder
        .run(&format!("{GRADE} --class unclear"))
        .refused("all could be one student's work, or hold the whole class");
}

#[test]
fn a_download_is_never_graded_as_one_submission() {
    let (right, _) = right_and_wrong();
    for (a, b) in [
        ("submission_11/life.sh", "submission_12/life.sh"),
        ("name_11_901_life.sh", "name_12_902_life.sh"),
        ("hw-a/life.sh", "hw-b/life.sh"),
    ] {
        let folder = Folder::new();
        let files: &Files = &[(a, &right), (b, &right), ("roster.csv", b"")];
        for download in in_every_wrapping(&folder, files) {
            folder
                .run(&format!("{GRADE} {download}"))
                .refused("a download of 2 students.*give it to --class");
        }
        submission(&folder, "work", RIGHT);
        let several = folder.run(&format!("{GRADE} {ONE_CASE} bare.zip work"));
        assert_matches(
            &several.out,
            "^bare.zip: unbuilt: [^\n]*--class\nwork: right",
        );
    }
}

#[test]
fn data_files_with_numbers_do_not_make_a_download() {
    let folder = Folder::new();
    submission(&folder, "work", RIGHT);
    for side in [10, 20, 30] {
        folder.write(&format!("work/grid_{side}_{side}_glider.dat"), "");
    }
    folder.run(&format!("{GRADE} {ONE_CASE} work")).ok();
}

/// The names that one student's uploads to Canvas have in the copy.
fn restored_names(uploads: &[(&str, &str)]) -> String {
    let folder = Folder::new();
    for (number, (name, text)) in uploads.iter().enumerate() {
        let name = format!("name_11_90{number}_{name}");
        write_all(&folder, "class", &[(&name, text.as_bytes())]);
    }
    let run = "--run 'echo [ $(LC_ALL=C ls | grep -v board.txt) ] >&2; exit 1 # {generations}'";
    let words = format!("grade {ALLOW} {ONE_CASE} {run} --class class");
    let page = prose(folder.run(&words), 1);
    let names = regex::Regex::new(r"\[ ([^$]*?) \]").unwrap();
    names.captures(&page).expect(&page)[1].to_owned()
}

#[test]
fn a_number_is_removed_from_a_name_only_if_canvas_added_it() {
    let main = "int main() { return size-1; }";
    let cases: [(&[(&str, &str)], &str); 9] = [
        (&[("Life-1.java", "// Life-1.java")], "Life.java"),
        (
            &[("lab-5.c", main), ("Makefile-1", "lab: lab-5.o")],
            "Makefile lab-5.c",
        ),
        (
            &[("lab-5-1.c", main), ("Makefile", "cc lab-5.c")],
            "Makefile lab-5.c",
        ),
        (
            &[("life-1.c", main), ("Makefile", "life-1: life.c")],
            "Makefile life.c",
        ),
        (
            &[("a.c", "#include \"lab-5.h\""), ("lab-5.h", "")],
            "a.c lab-5.h",
        ),
        (&[("a.c", main), ("size-1.h", "")], "a.c size.h"),
        (
            &[("life-1.c", main), ("life-2.c", "int main() {}")],
            "life.c",
        ),
        (&[("life-1.c", main), ("life-1.c", main)], "life.c"),
        (
            &[("part-1.c", main), ("part-2.c", "int size;")],
            "part-1.c part-2.c",
        ),
    ];
    for (uploads, names) in cases {
        assert_eq!(restored_names(uploads), names, "{uploads:?}");
    }
}

#[test]
fn the_last_upload_of_a_file_is_graded_and_named() {
    let (right, wrong) = right_and_wrong();
    let folder = Folder::new();
    let files: &Files = &[
        ("name_11_901_life.sh", &wrong),
        ("name_11_902_life-9.sh", &wrong),
        ("name_11_903_life-10.sh", &right),
    ];
    write_all(&folder, "class", files);
    assert_eq!(marks(&folder, "class").0, ["name_11: right"]);
    assert_matches(
        &folder.read("marks.csv"),
        "902_life-9.sh, since the later upload name_11_903_life-10.sh was used",
    );
}

#[test]
fn a_zip_is_unpacked_unless_the_program_lies_beside_it() {
    let (right, wrong) = right_and_wrong();
    let reads_data = script(&format!("[ -f data.bin ] && {RIGHT}"));
    let reads_data = zipped(&[("hw/life.sh", reads_data.as_bytes())]);
    let old = zipped(&[("life.sh", &wrong)]);
    let pictures = zipped(&[("screen.png", b"")]);
    let cases: [(&Files, &str); 4] = [
        (&[("hw.zip", &reads_data), ("data.bin", b"")], "^right"),
        (&[("hw.zip", &old), ("pictures.zip", &pictures)], "^wrong"),
        (&[("old.zip", &old), ("life.sh", &right)], "^right"),
        (
            &[("a.zip", &old), ("b.zip", &old)],
            "^unbuilt.*a.zip and b.zip",
        ),
    ];
    for (files, verdict) in cases {
        let folder = Folder::new();
        write_all(&folder, "work", files);
        assert_matches(
            &folder.run(&format!("{GRADE} {ONE_CASE} work")).out,
            verdict,
        );
    }
}

#[test]
fn a_zip_keeps_its_empty_folders() {
    let needs_bin = script(&format!("touch bin/made && {RIGHT}"));
    let folder = Folder::new();
    let files: &Files = &[("a/life.sh", needs_bin.as_bytes()), ("a/bin/", b"")];
    folder.write("a.zip", zipped(files));
    folder.run(&format!("{GRADE} {ONE_CASE} a.zip")).ok();
    assert_eq!(marks(&folder, "a.zip").0, ["a: right"]);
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
        "Left out for a_11_901_hw3.zip and 2 others: no run was watched",
        ".*only for Java.*",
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
