//! A course file, and the ways of telling a program its task.

use super::*;

#[test]
fn a_course_file_holds_the_options_and_the_command_line_wins() {
    let folder = Folder::new();
    submission(
        &folder,
        "class/a",
        "read count; life Grid.txt $count --edges torus",
    );
    submission(&folder, "class/group-7", "life Grid.txt $1 --edges torus");
    fs::create_dir(folder.path("course")).unwrap();
    folder.write("course/Grid.txt", "0,1,0,0,1,0,0,0\n".repeat(9));
    let keys = "like = 'Grid.txt'\nrun = 'sh life.sh'\nstdin = '{generations}'\nedges = 'torus'\n\
        repeat = 1\nskip = ['soups', 'rule-1']\n[submission.group-7]\nrun = 'sh life.sh {generations}'";
    folder.write("course/course.toml", keys);
    let words = format!("grade {ALLOW} --course course/course.toml --class class");
    assert_matches(&folder.run(&words).ok(), "Left out: soups, rule-1.*2 right");
    assert_matches(
        &folder.run(&format!("{words} --edges dead")).out,
        "0 right, 2 wrong",
    );

    for (keys, error) in [
        ("stdni = 'x'", "unknown key stdni; did you mean stdin"),
        ("timeout = 'soon'", "course.toml: .*--timeout"),
        ("like = ", "course.toml: .*line 1"),
        ("[submission.a]\nseed = 3", "same for everyone"),
    ] {
        folder.write("course/course.toml", keys);
        folder.run(&words).refused(error);
    }
}

#[test]
fn a_layout_is_written_for_grade_and_read_by_run_and_check() {
    let layout = r"--layout '{rows}\n{columns}\n{population}\n{pairs:column row}'";
    let page = prose(
        grade(
            &format!("{RIGHT} {layout}"),
            &format!("{layout} --board-file in.dat"),
        ),
        0,
    );
    assert_matches(&page, "sizes 3 of 3");

    let folder = Folder::new();
    folder.write("in.dat", "1\n3\n1\n2 0\n");
    folder.write("out.txt", "OOX\n");
    folder.run("in.dat").refused("--layout");
    assert_eq!(
        rows(&folder.run(&format!("in.dat -g 0 {layout}")).ok()),
        ["OOX"]
    );
    folder
        .run(&format!("check in.dat out.txt -g 0 {layout}"))
        .ok();
}

#[test]
fn a_near_miss_of_a_placeholder_is_refused_and_the_shells_own_braces_pass() {
    for (slip, meant) in [
        ("cols", "columns"),
        ("Board", "board"),
        ("generation", "generations"),
    ] {
        run(&format!("grade --args '{{{slip}}} {{generations}}'"))
            .refused(&format!(r"write \{{{meant}\}}"));
    }
    let folder = Folder::new();
    submission(
        &folder,
        "work",
        r#"read a; read b; [ "$a/$b" = 20/4 ] && life board.txt $1"#,
    );
    let run =
        r#"--run 'sh life.sh {generations} ${HOME} | awk "{print}"' --stdin '{rows}\n{threads}'"#;
    folder
        .run(&format!("grade work {ALLOW} {run} --case rule-1"))
        .ok();
}

#[test]
fn a_square_samples_sides_are_given_in_the_order_that_the_program_takes() {
    for (height, order) in [
        ("$a", "read as a grid. Left out"),
        ("$b", "columns before the rows"),
    ] {
        let folder = Folder::new();
        folder.write("in.txt", format!("8 8\n{}", "OXOOXXOO\n".repeat(8)));
        submission(
            &folder,
            "work",
            &format!("read a b; head -n {height} > rows.txt; life rows.txt $2"),
        );
        let page = prose(
            folder.run(&format!("{GRADE} work --repeat 1 --like in.txt")),
            0,
        );
        assert_matches(&page, &format!("sizes 3 of 3.*({order}|only one core)"));
    }
}

#[test]
fn an_empty_border_stays_empty() {
    let inner = r#"sed '1d;$d;s/^.//;s/.$//' "$1" > inner.txt; row=OOOOOOOOOOOOOOOOOOOO
        echo $row; life inner.txt $2 | sed '1d;s/.*/O&O/'; echo $row"#;
    grade(inner, "--empty-border").ok();
    assert_matches(
        &prose(grade(RIGHT, "--empty-border"), 1),
        "^wrong: .*live-padding",
    );
}

#[test]
fn the_seed_is_chosen_reported_and_the_same_for_the_whole_class() {
    let folder = Folder::new();
    submission(&folder, "work", r#"cksum < "$1" >&2; exit 1"#);
    let class = |flags: &str| {
        let run = "--run 'sh life.sh {board} {generations}'";
        folder
            .run(&format!(
                "grade {run} work work --case rule-1 --repeat 1 {flags}"
            ))
            .exits(1)
    };
    let first = class("");
    let lines: Vec<&str> = first.out.lines().collect();
    assert_eq!(lines[0], lines[1]);
    let seed = first
        .err
        .split_once("--seed ")
        .unwrap()
        .1
        .split(' ')
        .next()
        .unwrap();
    assert_eq!(class(&format!("--seed {seed}")).out, first.out);
    assert!(class("").out != first.out || class("").out != first.out);
}
