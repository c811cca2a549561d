//! A hand-in with several programs, and a program that has no use for a board.

use super::*;
use crate::marking::races::paste_each_choice;

/// Two homeworks, each with a makefile. Only the second plays Life on the board that it is given.
fn homeworks(folder: &Folder, name: &str) {
    for (homework, body) in [("hw1", "echo hello"), ("hw2", RIGHT)] {
        let place = format!("{name}/{homework}");
        fs::create_dir_all(folder.path(&place)).unwrap();
        folder.write(
            &format!("{place}/source"),
            format!("#!/bin/sh\n{}", script(body)),
        );
        folder.write(
            &format!("{place}/Makefile"),
            "all:\n\tcp source life; chmod +x life\n",
        );
    }
}

#[test]
#[ignore = "needs make"]
fn each_printed_line_grades_its_own_program() {
    let folder = Folder::new();
    homeworks(&folder, "work");
    let page = folder
        .run(&format!("grade work --repeat 1 {ALLOW}"))
        .exits(1)
        .out;
    assert_matches(&page, "^unbuilt: more than one program fits");
    let pages = paste_each_choice(&folder, &page);
    assert_eq!(pages.len(), 2);
    assert_matches(&pages[0], "^unreadable: ");
    assert_matches(&pages[1], "^right: ");
}

#[test]
#[ignore = "needs make"]
fn in_a_class_a_printed_table_goes_into_the_course_file() {
    let folder = Folder::new();
    homeworks(&folder, "one");
    homeworks(&folder, "two");
    let grade = format!("grade one two --repeat 1 {ALLOW}");
    let notes = folder.run(&grade).exits(1).err;
    let table = notes
        .split("  [")
        .find(|it| it.starts_with("submission.\"two\"]  # hw2"));
    folder.write("course.toml", format!("[{}", table.expect(&notes)));
    let lines = folder
        .run(&format!("{grade} --course course.toml"))
        .exits(1)
        .out;
    assert_matches(&lines, "^one: unbuilt: .*\ntwo: right: ");
}

#[test]
fn a_program_that_ignores_its_board_or_prints_none_is_sent_to_races() {
    let own_board = format!("'{BINARY}' --pattern glider -g $2 --engine sequential");
    for (body, is_sent) in [(&*own_board, true), ("echo hello", true), (WRAPS, false)] {
        let page = prose(grade(body, ""), 1);
        assert_eq!(page.contains("run `threadlife races`"), is_sent, "{page}");
    }
}
