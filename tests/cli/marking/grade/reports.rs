use serde_json::Value;

use super::*;

#[test]
fn a_class_gets_a_row_each_in_which_a_programs_output_stays_text() {
    let folder = Folder::new();
    submission(&folder, "good", RIGHT);
    submission(&folder, "wraps", WRAPS);
    submission(
        &folder,
        "=evil",
        r#"printf '\033[2J\007"a,b" \377\n' >&2; exit 1"#,
    );
    let words = format!("{GRADE} --repeat 1 --jobs 3 good wraps =evil -o marks.csv");
    let out = folder.run(&words).exits(1).out;
    assert_matches(
        &out,
        "3 submissions: 1 right, 1 wrong, 0 unreadable, 1 crashed\n$",
    );
    let text = folder.read("marks.csv");
    assert!(!(out + &text).contains(['\x1b', '\x07']));
    assert!(text.starts_with(r#""submission","verdict","runs","failed","mistake","detail""#));
    assert!(text.contains(r#""good","right",15,0,"","all 15 runs passed"#));
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let fields = |row: csv::StringRecord| row.iter().collect::<Vec<_>>().join("|");
    let mut rows: Vec<String> = reader.records().map(|row| fields(row.unwrap())).collect();
    rows.sort();
    assert_matches(&rows[0], r#"^'=evil\|crashed\|15\|15\|\|.*"a,b""#);

    assert_matches(&rows[2], r"^wraps\|wrong\|\d+\|\d+\|edges-wrap\|");
}

#[test]
fn gradescope_gets_a_point_for_each_group_that_passed() {
    let scores = |body: &str| {
        let folder = Folder::new();
        submission(&folder, "work", body);
        folder.run(&format!("{GRADE} work --repeat 1 -o results.json"));
        let results: Value = serde_json::from_str(&folder.read("results.json")).unwrap();
        assert!(results["output"].is_string() && results["score"].is_null());
        let score = |test: &Value| {
            assert!(test["output"].is_string());
            format!(
                "{} {}/{}",
                test["name"].as_str().unwrap(),
                test["score"],
                test["max_score"]
            )
        };
        let tests = results["tests"].as_array().unwrap();
        tests.iter().map(score).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(
        scores(RIGHT),
        "rule 1/1, edges 1/1, generations 1/1, soups 1/1, races 1/1"
    );
    assert_eq!(
        scores(WRAPS),
        "rule 1/1, edges 0/1, generations 0/1, soups 0/1, races 0/1"
    );
    assert_eq!(
        scores("exec yes"),
        "rule 0/1, edges 0/1, generations 0/1, soups 0/1, races 0/1"
    );
}

#[test]
fn a_kept_case_shows_the_mistake_to_check_too() {
    let folder = Folder::new();
    submission(&folder, "work", WRAPS);
    folder
        .run(&format!("{GRADE} work --repeat 1 --keep kept"))
        .exits(1);
    let check = |answer| {
        folder.run(&format!(
            "check kept/work-wrong/board.txt kept/work-wrong/{answer} -g 1"
        ))
    };
    check("right-after-1.txt").ok();
    assert_matches(&check("its-answer.txt").exits(1).out, "edges-wrap");
    let command = folder.read("kept/work-wrong/its-command.txt");
    assert_eq!(command, "(sh life.sh board.txt 1) < board.txt\n");
}

#[test]
fn the_written_cases_have_the_answers_that_the_threads_give_and_follow_the_seed() {
    let folder = Folder::new();
    folder.run("grade --cases a --edges torus --seed 1").ok();
    let index = folder.read("a/cases.csv");
    assert!(index.lines().count() >= 14);
    for line in index.lines().skip(1) {
        let [_, _, count, board, answer, ..] = line.split(',').collect::<Vec<_>>()[..] else {
            panic!("{line}");
        };
        let printed = folder
            .run(&format!("a/{board} -g {count} --edges torus"))
            .ok();
        assert_eq!(
            rows(&printed).join("\n") + "\n",
            folder.read(&format!("a/{answer}"))
        );
    }
    folder.run("grade --cases b --edges torus --seed 1").ok();
    folder.run("grade --cases c --edges torus --seed 2").ok();
    let [a, b, c] = ["a", "b", "c"].map(|name| folder.read(&format!("{name}/soups-1/board.txt")));
    assert!(a == b && a != c);
}

#[test]
fn a_board_file_in_a_folder_is_saved_and_cleared_like_any_other() {
    let folder = Folder::new();
    folder.run("grade --cases a --board-file data/in.txt").ok();
    let board = folder.read("a/generations-1/data/in.txt");
    assert_eq!(board, folder.read("a/generations-1/right-after-0.txt"));
    folder.run("grade --cases a -g 7").ok();
    assert!(!folder.path("a/generations-1").exists());
    assert!(!folder.path("a/rule-1/data").exists());
}

#[test]
fn a_second_set_of_cases_leaves_none_of_the_first() {
    let folder = Folder::new();
    folder.run("grade --cases a").ok();
    folder.write("a/notes.txt", "mine");
    folder.run("grade --cases a -g 7").ok();
    assert!(!folder.path("a/generations-1").exists());
    assert_eq!(fs::read_dir(folder.path("a/rule-1")).unwrap().count(), 2);
    assert_eq!(folder.read("a/notes.txt"), "mine");
}
