use crate::format::{Reader, Snapshot};
use crate::life::{Edges, Grid, Rule};

const ROWS: &str = "OXOOO\nOOXOO\nXXXOO";
const PAIRS: &str = "0,1\n1,2\n2,0\n2,1\n2,2";

fn read(text: &str) -> Result<Snapshot, String> {
    Reader::new().parse(text).map_err(|error| error.to_string())
}

/// Returns four files of a glider: with `line` above its rows, below its rows, among its notes, and
/// above its pairs.
fn in_every_place(line: &str) -> [String; 4] {
    [
        format!("{line}\n{ROWS}"),
        format!("3 5\n{ROWS}\n{line}"),
        format!("3 5\n{ROWS}\nA glider.\n{line}"),
        format!("{line}\n3 5\n{PAIRS}"),
    ]
}

#[track_caller]
fn check(line: &str, count: Option<u64>, rule: &str, edges: Edges) {
    let glider: Grid = "OXOOO OOXOO XXXOO".parse().unwrap();
    let rule: Rule = rule.parse().unwrap();
    for text in in_every_place(line) {
        let read = read(&text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!(
            (&read.grid, read.generations_to_run, read.rule, read.edges),
            (&glider, count, rule, edges),
            "{text}"
        );
    }
}

#[test]
fn a_labelled_setting_is_used() {
    for line in [
        "Generations: 7",
        "Steps = 7",
        "Number of generations to run: 7",
        "maxSteps=7",
        "int num_steps = 7; // a few",
        "# iterations: 7",
        "\"generations\": 7,",
        "Generations 7",
        "Generations,7,,,",
        "Run for 7 generations.",
        "Name: glider, Steps: 7",
    ] {
        check(line, Some(7), "B3/S23", Edges::Dead);
    }
    for line in ["Rule: B36/S23", "rule 23/36", "B36/S23", "Rule: HighLife"] {
        check(line, None, "B36/S23", Edges::Dead);
    }
    for line in ["Edges: wrap", "Boundary,toroidal", "wrap_around = true"] {
        check(line, None, "B3/S23", Edges::Torus);
    }
    check(
        "steps=7 rule=B36/S23 wrap=yes",
        Some(7),
        "B36/S23",
        Edges::Torus,
    );
    let below = read(&format!("{ROWS}\nSteps: 7\nEdges: torus")).unwrap();
    assert_eq!(below.generations_to_run, Some(7));
}

#[test]
fn text_that_could_not_matter_is_skipped() {
    for line in [
        "The final configuration (9):",
        "Generation: 9",
        "After 9 generations:",
        "Population: 5, Threads: 4",
        "Exported on 2026-11-02 at 10:15",
        "Rules apply",
        "A glider in B3/S23",
        "Wrap: no",
        "Live: X, Dead: O",
        "# speed: 9",
    ] {
        check(line, None, "B3/S23", Edges::Dead);
    }
}

#[test]
fn a_labelled_size_is_a_stated_size() {
    let glider: Grid = "OXOOO OOXOO XXXOO".parse().unwrap();
    for text in [
        format!("Size: 5x3\n{ROWS}\nA note."),
        format!("Grid size: 3 by 5\n{ROWS}"),
        format!("Width: 5\nHeight: 3\n{PAIRS}"),
        "Rows: 3, Columns: 5\n x\n  x\nxxx".to_owned(),
    ] {
        assert_eq!(read(&text).map(|it| it.grid), Ok(glider.clone()), "{text}");
    }
}

#[test]
fn a_setting_that_cannot_be_used_is_refused_at_its_line() {
    for (line, cause) in [
        ("Generations: five", "expected a generation count"),
        ("Generations: 5 million", "expected a generation count"),
        ("Steps: 5, Ticks: 6", "6 here and 5 elsewhere"),
        ("Generationen: 5", "a setting that is known"),
        ("Steps per second: 5", "a setting that is known"),
        ("Glider (5 generations)", "a line of its own"),
        ("Toroidal", "'Edges: torus'"),
        ("Edges wrap around", "'Edges: torus'"),
        ("Rule: WireWorld", "'WireWorld'"),
        ("Rule: B3/S23:T5,3", "B3/S23:T5,3"),
        ("A glider in B36/S23", "add the line 'Rule: B36/S23'"),
        ("Edges: mirror", "expected dead or torus"),
        ("Edges: dead, Wrap: yes", "another value"),
        ("Rows: 5", "does not match"),
        ("Neighbourhood: von Neumann", "expected Moore"),
    ] {
        for text in in_every_place(line) {
            let error = read(&text).expect_err(&text);
            let number = 1 + text.lines().position(|it| it == line).unwrap();
            assert!(error.starts_with(&format!("line {number},")), "{error}");
            assert!(error.contains(cause), "{text}\n{error}");
        }
    }
    let too_large = read(&format!("Size: 20x20\n{ROWS}")).unwrap_err();
    assert!(too_large.contains("3 rows and 5 columns"), "{too_large}");
    assert!(read("Live: 0, Dead: 1\n010\n010").is_err());
    assert!(read(&format!("Rule:\n23/36\n{ROWS}")).is_err());
    let inverted = read(&format!("Live: O\n{ROWS}")).unwrap_err();
    assert!(
        inverted.contains("does not have this meaning"),
        "{inverted}"
    );
}

#[test]
fn the_readers_rule_replaces_one_that_is_not_supported() {
    let reader = Reader::new().rule(Rule::CONWAY);
    assert!(reader.parse(format!("Rule: WireWorld\n{ROWS}")).is_ok());
}
