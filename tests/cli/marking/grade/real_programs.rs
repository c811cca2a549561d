//! The programs of `tests/submissions/told`, as students hand them in: with no command to build or
//! run them, and with the slips that gave false verdicts.

use super::*;

const TOLD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/submissions/told");
pub(super) const ARGS: &str =
    "--args '{board} {generations} {rows} {columns} {threads}' --repeat 1 --seed 1";

/// Each is the right text, and what replaces it.
pub(super) type Edits<'a> = &'a [(&'a str, &'a str)];

fn hand_in(folder: &Folder, file: &str, edits: Edits) {
    hand_in_as("work", folder, file, edits);
}

pub(super) fn hand_in_as(student: &str, folder: &Folder, file: &str, edits: Edits) {
    let mut text = fs::read_to_string(format!("{TOLD}/{file}")).unwrap();
    for (right, wrong) in edits {
        assert!(text.contains(right), "{file} has no {right}");
        text = text.replace(right, wrong);
    }
    fs::create_dir_all(folder.path(&format!("{student}/src"))).unwrap();
    folder.write(&format!("{student}/README.md"), "Life");
    folder.write(&format!("{student}/src/{file}"), text);
}

pub(super) fn page(file: &str, edits: Edits, flags: &str) -> String {
    let folder = Folder::new();
    hand_in(&folder, file, edits);
    let out = folder.run(&format!("grade work {ARGS} {flags}")).out;
    out.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn check_every_kind(file: &str) {
    let divide = if file.ends_with(".py") { "//" } else { "/" };
    let evenly = format!("rows {divide} threads");
    let rounded = format!("({evenly})");
    let cases: [(Edits, &str); 4] = [
        (&[], "^right: .*sizes 3 of 3.*threads 5 of 5.*run as"),
        (
            &[
                ("\"X\"", "\" & \""),
                ("\"O\"", "\" - \""),
                ("== \" & \"", "== \"X\""),
            ][..if divide == "//" { 3 } else { 2 }],
            "^right: ",
        ),
        (
            &[(&evenly, &rounded)],
            "^wrong: .*rows-skipped.*soups 2 of 2.*threads-3",
        ),
        (&[("row >= 0 ", "row > 0 ")], "^wrong: .*edges [0-2] of"),
    ];
    for (edits, expected) in cases {
        assert_matches(&page(file, edits, ""), expected);
    }
    // With this index two rows share cells, so several threads would also race.
    let index = [("row * columns + column]", "row * rows + column]")];
    assert_matches(
        &page(file, &index, "--threads 1"),
        "^wrong: .*rule 3 of 3.*sizes 0 of",
    );
}

#[test]
#[ignore = "needs a C compiler"]
fn c() {
    check_every_kind("bands.c");
}

#[test]
#[ignore = "needs a C compiler with OpenMP"]
fn openmp() {
    check_every_kind("openmp.c");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp() {
    check_every_kind("bands.cpp");
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    check_every_kind("Bands.java");
}

#[test]
#[ignore = "needs Python"]
fn python() {
    check_every_kind("bands.py");
}

#[test]
#[ignore = "needs a C compiler, a JDK and Python"]
fn a_failure_gets_its_true_cause() {
    let log = r#"printf("id %d: rows: %d:%d (6)\n", number, number, rows); return NULL;"#;
    let scanners =
        "new java.util.Scanner(System.in).next(); new java.util.Scanner(System.in).next();";
    let spin =
        "pthread_t t; pthread_create(&t, NULL, spin, NULL); pthread_exit(NULL); return 0;\n}";
    let spinner = "static void *spin(void *a) { for (;;); return a; }\nint main(";
    let cases: [(&str, Edits, &str); 9] = [
        ("bands.c", &[("return NULL;", log)], "^right: "),
        (
            "bands.c",
            &[
                ("return NULL;", log),
                ("printf(\"%s%s\"", "if (0) printf(\"%s%s\""),
            ],
            r"^unreadable: .*\| id \d: rows",
        ),
        (
            "bands.c",
            &[("return 0;", "return 139;")],
            "^crashed: .*exit code 139",
        ),
        (
            "bands.c",
            &[("argv[1],", r#""C:\\Users\\me\\in.txt","#)],
            r"^crashed: .*C:\\Users\\me\\in.txt, a path on the student's",
        ),
        (
            "bands.c",
            &[("return 0;", "while (getchar() != 'q'); return 0;")],
            "^hung: .*wait for a key",
        ),
        (
            "bands.c",
            &[("return 0;\n}", spin), ("int main(", spinner)],
            "^hung: .*was busy",
        ),
        (
            "Bands.java",
            &[(
                "int generations =",
                &format!("{scanners} int generations ="),
            )],
            "^crashed: .*two Scanners",
        ),
        (
            "bands.py",
            &[("Path(sys.argv[1])", "Path('input.txt')")],
            "^crashed: .*open input.txt.*--board-file",
        ),
        (
            "bands.py",
            &[(
                "    grid, following =",
                "    import time; time.sleep(0.3)\n    grid, following =",
            )],
            "^hung: .*no deadlock",
        ),
    ];
    for (file, edits, expected) in cases {
        let timeout = if expected.starts_with("^hung") { 2 } else { 10 };
        assert_matches(
            &page(file, edits, &format!("--timeout {timeout}")),
            expected,
        );
    }
}

#[test]
#[ignore = "needs a C compiler and make"]
fn a_program_that_was_handed_in_never_runs_in_place_of_its_source() {
    let folder = Folder::new();
    hand_in(&folder, "bands.c", &[]);
    folder.write(
        "work/Makefile",
        "life: src/bands.c\n\tcc -pthread -o life src/bands.c\n",
    );
    folder.shell("make -C work").finish().ok();
    assert_matches(
        &folder.run(&format!("grade work {ARGS}")).ok(),
        "built with `make`.*`./life ",
    );
    hand_in(&folder, "bands.c", &[("count == 3", "count == 4")]);
    folder
        .shell("touch -t 200001010000 work/src/bands.c")
        .finish()
        .ok();
    let run = "--build make --run './life {board} {generations} {rows} {columns} {threads}'";
    for flags in ["", run] {
        assert_matches(
            &folder.run(&format!("grade work {ARGS} {flags}")).out,
            "^wrong: ",
        );
    }
    folder.write("work/Makefile", "all:\n");
    assert_matches(
        &folder.run(&format!("grade work {ARGS}")).out,
        "^unbuilt: the build made no",
    );
}

#[test]
#[ignore = "needs a JDK and make"]
fn of_two_programs_the_course_file_chooses_and_a_makefile_can_build_classes() {
    let folder = Folder::new();
    hand_in(&folder, "Bands.java", &[]);
    folder.write(
        "work/Other.java",
        "class Demo { public static void main(String[] a) {} }",
    );
    let page = prose(folder.run(&format!("grade work {ARGS}")), 1);
    assert_matches(
        &page,
        "^unbuilt: .*Other.java and src/Bands.java.*--run 'java -cp . Demo .*--run 'java -cp . life.Bands ",
    );
    let run = "java life.Bands {board} {generations} {rows} {columns} {threads}";
    folder.write(
        "c.toml",
        format!("skip = 'sizes,threads'\n[submission.work]\nrun = '{run}'"),
    );
    folder
        .run(&format!("grade work {ARGS} --course c.toml"))
        .ok();
    folder.write("work/makefile", "all:\n\tjavac -d out src/Bands.java\n");
    assert_matches(
        &folder.run(&format!("grade work {ARGS} --case rule-1")).ok(),
        "out life.Bands",
    );
}

#[test]
#[ignore = "runs cargo inside the sandbox"]
fn a_cargo_project_is_built_and_found() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("work/src")).unwrap();
    folder.write(
        "work/Cargo.toml",
        "[package]\nname = 'mine'\nedition = '2021'\n",
    );
    folder.write(
        "work/src/main.rs",
        "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }",
    );
    let page = prose(folder.run("grade work --repeat 1"), 1);
    assert_matches(&page, "^wrong: .*unchanged.*target/release/mine");
}
