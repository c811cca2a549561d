//! The programs of `tests/submissions`, each right and with the bugs of `bugs.tsv` put in.

use super::*;

const SUBMISSIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/submissions");

/// What the page must say of a bug, and the findings. Any bug that is not here is a race.
#[rustfmt::skip]
const NOT_RACES: [(&str, &str, &str); 10] = [
    ("right", "^right: ", ""),
    ("serial", "^right: .*joined before the next began", "serial"),
    ("unsure", "^right: .*we are not sure whether it has a data race", ""),
    ("border-exception", "^(wrong|crashed): ", ""),
    ("large-barrier", r"^hung: .* wait at \w+\.\w+:\d+, at a barrier for 5 that 4 have reached", ""),
    ("reset-barrier", r"^hung: .* wait at \w+\.\w+:\d+, at a barrier for 4 that 3 have reached", ""),
    ("lock-cycle", "^hung: .*the locks form a cycle", ""),
    ("no-shutdown", "^hung: .*a pool was never shut down", ""),
    ("go-deadlock", r"^crashed: .*goroutine 1 waits at life.go:\d+", ""),
    ("go-spin", r"^hung: .*goroutine 1 is at life.go:\d+", ""),
];

/// A folder with that program, and the bug put in.
pub(super) fn folder_with(file: &str, edits: &[&str]) -> Folder {
    let folder = Folder::new();
    let uses_cells = ["Rows.java", "Pools.java", "Sharing.java"].contains(&file);
    for name in [file].into_iter().chain(uses_cells.then_some("Cells.java")) {
        fs::copy(format!("{SUBMISSIONS}/{name}"), folder.path(name)).unwrap();
    }
    for edit in edits.chunks(2) {
        let [right, wrong] = [edit[0], edit[1]].map(|text| text.replace("\\n", "\n"));
        let text = folder.read(file);
        assert!(text.contains(&right), "{file}: {right}");
        folder.write(file, text.replace(&right, &wrong));
    }
    folder
}

/// `run` is followed by the design's name. Set `GRADINGS` to grade each program that many times.
fn check(files: &[&str], build: &str, run: &str) {
    let table = fs::read_to_string(format!("{SUBMISSIONS}/bugs.tsv")).unwrap();
    let gradings = std::env::var("GRADINGS").map_or(1, |it| it.parse().unwrap());
    let rows = table
        .lines()
        .map(|line| line.split('\t').collect::<Vec<_>>());
    let rows: Vec<Vec<&str>> = rows.filter(|row| files.contains(&row[0])).collect();
    assert!(rows.len() > 3);
    for row in rows
        .iter()
        .flat_map(|row| std::iter::repeat_n(row, gradings))
    {
        let (file, design, bug) = (row[0], row[1], row[2]);
        let folder = folder_with(file, &row[3..]);
        let race = match file.ends_with(".py") {
            true => "^flaky: .*held up",
            false => r"has a data race. \S+:\d+ .* \S+:\d+ .*Nothing orders the two",
        };
        let known = NOT_RACES.iter().find(|it| it.0 == bug);
        let (said, findings) = known.map_or((race, "data-race"), |it| (it.1, it.2));
        let timeout = if said.starts_with("^hung") { 2 } else { 20 };
        let words = format!(
            "grade --build '{build}' --run '{run} {design} {{board}} {{generations}}' --timeout {timeout} \
             --skip rule,edges,generations,soups --repeat 1 -o marks.csv"
        );
        let page = folder
            .run(&words)
            .out
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        println!("{file} {design} {bug}");
        assert_matches(&page, said);
        assert!(
            bug != "right" || !page.contains("not sure") && !page.contains("no run was watched"),
            "{page}"
        );
        assert_matches(
            &folder.read("marks.csv"),
            &format!(r#"","{findings}",\d*,"[^"]*","[^"]*"\n$"#),
        );
    }
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    check(&["Cells.java", "Rows.java"], "javac *.java", "java");
}

#[test]
#[ignore = "needs a JDK"]
fn java_in_each_idiom() {
    check(&["Idioms.java"], "javac Idioms.java", "java Idioms");
}

#[test]
#[ignore = "needs a JDK"]
fn java_with_pools() {
    check(&["Pools.java"], "javac *.java", "java Pools");
}

#[test]
#[ignore = "needs a JDK"]
fn java_with_shared_collections() {
    check(&["Sharing.java"], "javac *.java", "java Sharing");
}

#[test]
#[ignore = "needs a C compiler and gdb"]
fn c() {
    check(&["life.c"], "cc -O2 -pthread life.c -o life", "./life");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp_and_openmp() {
    check(
        &["idioms.cpp"],
        "c++ -std=c++20 -fopenmp idioms.cpp -o life",
        "./life",
    );
}

#[test]
#[ignore = "needs Python"]
fn python() {
    check(&["life.py"], "true", "python3 life.py");
}

#[test]
#[ignore = "needs Go"]
fn go() {
    check(&["life.go"], "go build -o life life.go", "./life");
}
