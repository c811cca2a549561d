//! The programs of `tests/submissions`, each right and with the bugs of `bugs.tsv` put in.

use super::*;

const SUBMISSIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/submissions");

/// Bugs that no schedule hides, and the verdicts that they may get.
const CERTAIN: [(&str, &str); 4] = [
    ("right", "right"),
    ("aliased", "wrong|flaky"),
    ("large-barrier", "hung"),
    ("border-exception", "wrong|crashed"),
];

/// Each of that file's bugs, with its page. `run` is followed by the design's name.
fn graded(extension: &str, build: &str, run: &str) -> Vec<(String, String)> {
    let table = fs::read_to_string(format!("{SUBMISSIONS}/bugs.tsv")).unwrap();
    let every_bug = std::env::var_os("EVERY_BUG").is_some();
    let mut pages = Vec::new();
    for line in table.lines().skip(1) {
        let [file, design, bug, edits @ ..] = &line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}");
        };
        if !file.ends_with(extension) || !(every_bug || CERTAIN.iter().any(|it| it.0 == *bug)) {
            continue;
        }
        let folder = Folder::new();
        for entry in fs::read_dir(SUBMISSIONS)
            .unwrap()
            .flatten()
            .filter(|it| it.path().is_file())
        {
            fs::copy(
                entry.path(),
                folder.path(entry.file_name().to_str().unwrap()),
            )
            .unwrap();
        }
        for edit in edits.chunks(2) {
            let text = folder.read(file);
            assert!(text.contains(edit[0]), "{line}");
            folder.write(file, text.replace(edit[0], &edit[1].replace("\\n", "\n")));
        }
        let run = format!("--run '{run} {design} {{board}} {{generations}}'");
        let timeout = if *bug == "large-barrier" { 1 } else { 20 };
        let repeat = if every_bug { 12 } else { 1 };
        let words = format!("grade --build '{build}' {run} --timeout {timeout} --repeat {repeat}");
        pages.push((bug.to_string(), folder.run(&words).out));
    }
    pages
}

fn check(extension: &str, build: &str, run: &str) {
    let pages = graded(extension, build, run);
    assert!(pages.len() > CERTAIN.len());
    for (bug, page) in pages {
        println!("{extension} {bug}: {}", page.lines().next().unwrap());
        if let Some((_, verdicts)) = CERTAIN.iter().find(|it| it.0 == bug) {
            assert_matches(&page, &format!("^({verdicts}): "));
        }
    }
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    check(".java", "javac *.java", "java");
}

#[test]
#[ignore = "needs a C compiler"]
fn c() {
    check(".c", "cc -O2 -pthread life.c -o life", "./life");
}

#[test]
#[ignore = "needs Python"]
fn python() {
    check(".py", "true", "python3 life.py");
}
