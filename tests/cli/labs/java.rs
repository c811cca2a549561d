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
  }
}"#;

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

    /// Compiles them all, and runs those that cannot fail. Returns how many that was.
    fn compare(&self, times: usize) -> usize {
        let tool = |name, words: String| {
            Running::of(&mut self.folder.command(name, &words))
                .finish()
                .exits(0)
                .out
        };
        self.folder.write("Runner.java", RUNNER);
        let files: String = (0..self.labs.len())
            .map(|it| format!(" p{it}/Lab.java"))
            .collect();
        tool("javac", format!("Runner.java{files}"));
        let safe: Vec<usize> = (0..self.labs.len())
            .filter(|&it| !self.labs[it].1.is_null())
            .collect();
        let packages: String = safe.iter().map(|it| format!(" p{it}")).collect();
        for _ in 0..times {
            let printed = tool("java", format!("-ea Runner{packages}")).replace("\r\n", "\n");
            assert_eq!(printed.matches("<end>").count(), safe.len());
            for (&lab, output) in safe.iter().zip(printed.split("<end>")) {
                let (description, outputs) = &self.labs[lab];
                assert!(
                    outputs.as_array().unwrap().contains(&output.into()),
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
fn each_broken_lab_runs_on_real_threads() {
    for name in PROGRAMS {
        let folder = Folder::new();
        folder.run(&format!("lab {name} --java -o Lab.java")).ok();
        let mut java = Running::of(&mut folder.command("java", "-ea Lab.java"));
        // It may hang, and then says so. Otherwise it ends with no word, or with a failed assert.
        let mut first_error = String::new();
        let mut errors = std::io::BufReader::new(java.0.stderr.take().unwrap());
        std::io::BufRead::read_line(&mut errors, &mut first_error).unwrap();
        java.0.kill().unwrap();
        assert_matches(&first_error, "^$|java.lang.AssertionError|^Still running");
    }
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
