//! A real JVM is the second opinion on what a program means.

use serde_json::Value;

use super::programs::EXAMPLES;
use super::random_programs::Writer;
use super::repairs::PROGRAMS;
use super::*;

const RUNNER: &str = r#"
public class Runner {
  public static void main(String[] packages) throws Exception {
    for (String name : packages) {
      Class.forName(name + ".Lab").getMethod("main", String[].class).invoke(null, (Object) packages);
      System.out.print("<end>");
    }
    // A lab that failed may have left threads behind.
    System.exit(0);
  }
}"#;

/// A lab in a batch prints this in place of exiting, so that the later labs still run.
const FAILED: &str = "<failed>";

/// Many labs, compiled together. Each is in a package of its own.
struct Batch {
    folder: Folder,
    /// For each, what it is, and what we say that it can print. That is null if a schedule fails.
    labs: Vec<(String, Value)>,
}

impl Batch {
    fn new() -> Batch {
        Batch {
            folder: Folder::new(),
            labs: Vec::new(),
        }
    }

    fn add(&mut self, words: &str, description: &str) {
        let java = self.folder.run(&format!("lab {words} --java")).ok();
        let java = java.replace("System.exit(1);", &format!("System.out.print({FAILED:?});"));
        let package = format!("p{}", self.labs.len());
        std::fs::create_dir(self.folder.path(&package)).unwrap();
        self.folder.write(
            &format!("{package}/Lab.java"),
            format!("package {package}; {java}"),
        );
        let found = self.folder.run(&format!("lab {words} --all --json")).ok();
        let found: Value = serde_json::from_str(&found).unwrap();
        let is_certain = found["races"].as_array().unwrap().is_empty();
        let outputs = if is_certain {
            found["outputs"].clone()
        } else {
            Value::Null
        };
        self.labs.push((description.to_owned(), outputs));
    }

    /// Returns whether we accept it.
    fn add_text(&mut self, text: &str, options: &str) -> bool {
        self.folder.write("p.java", text);
        let is_accepted = self.folder.run("lab p.java --source").err.is_empty();
        if is_accepted {
            self.add(&format!("p.java {options}"), text);
        }
        is_accepted
    }

    fn tool(&self, name: &str, words: &str) -> String {
        Running::of(&mut self.folder.command(name, words))
            .finish()
            .ok()
    }

    fn compile(&self) {
        self.folder.write("Runner.java", RUNNER);
        let files: String = (0..self.labs.len())
            .map(|it| format!(" p{it}/Lab.java"))
            .collect();
        self.tool("javac", &format!("Runner.java{files}"));
    }

    /// Runs the labs with these numbers in one JVM, and returns each lab's output.
    fn run(&self, labs: &[usize]) -> Vec<String> {
        let packages: String = labs.iter().map(|it| format!(" p{it}")).collect();
        let printed = self
            .tool("java", &format!("-ea Runner{packages}"))
            .replace("\r\n", "\n");
        assert_eq!(printed.matches("<end>").count(), labs.len());
        printed
            .split_terminator("<end>")
            .map(str::to_owned)
            .collect()
    }

    /// Compiles them all, and runs those that cannot fail. Returns how many that was.
    fn compare(&self, times: usize) -> usize {
        self.compile();
        let safe: Vec<usize> = (0..self.labs.len())
            .filter(|&it| !self.labs[it].1.is_null())
            .collect();
        for _ in 0..times {
            for (&lab, output) in safe.iter().zip(self.run(&safe)) {
                let (description, outputs) = &self.labs[lab];
                assert!(
                    outputs
                        .as_array()
                        .unwrap()
                        .contains(&output.as_str().into()),
                    "{description}\nJava: {output:?}\nours: {outputs}"
                );
            }
        }
        safe.len()
    }
}

#[test]
#[ignore = "needs a JDK"]
fn every_lab_compiles_and_every_fix_prints_one_of_our_outputs() {
    let mut batch = Batch::new();
    let examples = std::fs::read_dir(EXAMPLES).unwrap();
    let examples = examples.map(|entry| format!("'{}'", entry.unwrap().path().display()));
    for name in PROGRAMS.map(str::to_owned).into_iter().chain(examples) {
        batch.add(&name, &name);
        batch.add(&format!("{name} --fixed"), &name);
    }
    // The fixes, and `join-in-loop`, which is only slow.
    assert_eq!(batch.compare(5), 21);
}

#[test]
#[ignore = "needs a JDK"]
fn the_functions_for_life_throw_in_java_exactly_where_they_give_an_error() {
    // Each of these makes an odd board from a copy `b` of the 3x4 grid.
    let odd_boards = [
        "",
        "b = null;",
        "b = new boolean[0][0];",
        "b = new boolean[5][0];",
        "b[3] = null;",
        "b[3] = new boolean[2];",
        "b[3] = new boolean[4];",
    ];
    let mut cases = Vec::new();
    for first in odd_boards {
        let board = format!("boolean[][] b = copy(grid); {first}");
        for call in [
            "willLive(b, 0, 1)",
            "willLive(b, 2, 0)",
            "willLive(b, 3, 3)",
            "nextRow(b, 3)",
        ] {
            for edges in ["dead", "torus"] {
                cases.push((format!("{board} print({call});"), edges));
            }
        }
        for call in ["b", "b[3]", "copy(b)", "countLive(b)", "counts(b[3])"] {
            cases.push((format!("{board} print({call});"), "torus"));
        }
        cases.push((format!("{board} swap(b, b); print(same(b, grid));"), "dead"));
        for second in odd_boards {
            for calls in [
                "swap(a, b); print(same(a, grid) + \" \" + same(b, grid));",
                "print(differences(a, b));",
                "print(same(a, b));",
            ] {
                let boards = format!("{board} boolean[][] a = b; b = copy(grid); {second}");
                cases.push((format!("{boards} {calls}"), "dead"));
            }
        }
    }
    for first in ["counts(grid[1])", "null", "new int[0]", "new int[4]"] {
        cases.push((format!("int[] a = {first}; print(a);"), "dead"));
        for second in ["a", "counts(grid[2])", "null"] {
            for calls in ["add(a, b); print(a);", "print(same(a, b));"] {
                cases.push((
                    format!("int[] a = {first}; int[] b = {second}; {calls}"),
                    "dead",
                ));
            }
        }
    }
    for index in [-1, 2, 3, 4] {
        for call in [
            "rightBoard(#)",
            "nextRow(grid, #)",
            "willLive(grid, #, 0)",
            "willLive(grid, 0, #)",
        ] {
            cases.push((
                format!("print({});", call.replace('#', &index.to_string())),
                "torus",
            ));
        }
    }
    cases.push((
        "Cell c = null; print(willLive(grid, c));".to_owned(),
        "dead",
    ));

    let mut batch = Batch::new();
    for (body, edges) in cases {
        let text = format!("void main() {{ {body} }} int last = GENERATIONS;");
        let options = format!("--random 0.5 --seed 3 --size 3x4 -g 2 --edges {edges}");
        assert!(batch.add_text(&text, &options), "{text}");
    }
    let all: Vec<usize> = (0..batch.labs.len()).collect();
    batch.compile();
    let mut disagreements = Vec::new();
    for ((description, outputs), output) in batch.labs.iter().zip(batch.run(&all)) {
        let agrees = match outputs.as_array() {
            Some(outputs) => outputs[0] == output,
            None => output.ends_with(FAILED),
        };
        if !agrees {
            disagreements.push(format!("{description}\nJava: {output:?}\nours: {outputs}"));
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
}

#[test]
#[ignore = "needs a JDK"]
fn the_functions_for_life_agree_with_their_java_twins() {
    let text = "// é
        void main() {
          for (int row = 0; row < ROWS; row++) { next[row] = nextRow(grid, row); add(tally[0], counts(grid[row])); }
          for (Cell c : cells) assert willLive(grid, c) == next[c.row][c.column] && willLive(grid, c.row, c.column) == next[c.row][c.column];
          print(differences(grid, next) + \" \" + same(next, rightBoard(1)) + min(WORKERS, COLUMNS) + max(1, GENERATIONS) + TORUS);
          boolean[][] kept = copy(grid);
          swap(grid, next);
          print(grid); print(kept[0]); print(tally[0]); print(countLive(grid) + countLive(kept[0]));
        }
        int count(int grid) { return grid; }";
    let mut batch = Batch::new();
    for size in ["1x1", "2x1", "1x3", "2x2", "5x4"] {
        for world in [
            "--edges dead",
            "--edges torus",
            "--edges torus --rule B036/S125",
        ] {
            assert!(batch.add_text(
                text,
                &format!("--random 0.5 --seed 3 --size {size} {world}")
            ));
        }
    }
    assert_eq!(batch.compare(1), 15);
}

/// Some of them break a rule of Java's on purpose. `javac` must accept all that we do.
#[test]
#[ignore = "needs a JDK"]
fn random_programs_of_one_thread_print_what_java_prints() {
    let mut batch = Batch::new();
    let accepted = (0..300)
        .filter(|&seed| batch.add_text(&Writer::new(seed).one_thread(), ""))
        .count();
    assert!((100..300).contains(&accepted), "{accepted}");
    assert_eq!(batch.compare(1), accepted);
}

#[test]
#[ignore = "needs a JDK"]
fn random_programs_with_no_race_print_one_of_our_outputs() {
    let mut batch = Batch::new();
    for seed in 0..40 {
        assert!(batch.add_text(&Writer::new(seed).three_threads(), ""));
    }
    assert_eq!(batch.compare(5), 40);
}
