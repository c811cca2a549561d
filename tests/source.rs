//! The shape of the source, which is part of the product.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

const THE_FIVE_FILES: [&str; 5] = [
    "life/rule.rs",
    "protocol/message.rs",
    "protocol/cell.rs",
    "protocol/coordinator.rs",
    "engine/actors.rs",
];
const LINES_ON_A_SLIDE: usize = 20;

/// Each may import only those before it.
const LAYERS: [&str; 20] = [
    "words", "life", "format", "protocol", "observe", "runtime", "engine", "schedule", "trace",
    "host", "language", "lab", "marking", "stats", "console", "session", "stress", "bench", "play",
    "cli",
];

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new(SOURCE).join(path)).unwrap()
}

#[test]
fn the_five_files_fit_on_slides_and_hold_only_the_idea() {
    let function = Regex::new(r"^( *)(pub\S* )?fn ").unwrap();
    let clutter = Regex::new(r"(?i)muta[nt]|cancer|macrophage|inline|repr\(|yield").unwrap();
    for name in THE_FIVE_FILES {
        let text = read(name);
        assert_eq!(clutter.find(&text), None, "{name}");
        let lines: Vec<&str> = text.lines().collect();
        for (number, line) in lines.iter().enumerate() {
            assert!(line.chars().count() <= 80, "{name} is too wide: {line}");
            if let Some(start) = function.captures(line) {
                let end = format!("{}}}", &start[1]);
                let length = 1 + lines[number..]
                    .iter()
                    .position(|line| *line == end)
                    .unwrap();
                assert!(length <= LINES_ON_A_SLIDE, "{name} is too long: {line}");
            }
        }
    }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| {
            if path.is_dir() {
                files_in(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

/// The modules that `text` names after `crate::`, also inside `crate::{...}`.
fn layers_named_in(text: &str) -> Vec<String> {
    let path = Regex::new(r"crate::(\{[^;]*|\w+)").unwrap();
    let token = Regex::new(r"\w+|[{},]").unwrap();
    let mut named = Vec::new();
    for found in path.captures_iter(text) {
        let mut depth = 0;
        let mut starts_a_path = true;
        for word in token.find_iter(&found[1]) {
            match word.as_str() {
                "{" => depth += 1,
                "}" => depth -= 1,
                "," => starts_a_path = depth == 1,
                name if std::mem::take(&mut starts_a_path) => named.push(name.to_owned()),
                _ => {}
            }
        }
    }
    named.retain(|name| LAYERS.contains(&name.as_str()));
    named
}

#[test]
fn a_grouped_import_is_seen() {
    let text = "use crate::{cli::{self, play}, Grid,\n lab};\nuse crate::host::{life, trace};";
    assert_eq!(layers_named_in(text), ["cli", "lab", "host"]);
}

#[test]
fn imports_point_one_way() {
    for (depth, layer) in LAYERS.iter().enumerate().skip(1) {
        for file in files_in(&Path::new(SOURCE).join(layer)) {
            for name in layers_named_in(&read(&file)) {
                assert!(
                    LAYERS[..=depth].contains(&name.as_str()),
                    "{} imports {name}",
                    file.display()
                );
            }
        }
    }
}

/// A reader who searches for a type should find one.
#[test]
fn a_types_name_means_one_thing() {
    let definition =
        Regex::new(r"(?m)^(?:pub\S*(?: crate\S*)? )?(?:struct|enum|trait|type) (\w+)").unwrap();
    let other_words = ["starters", "tests.rs", "checked.rs", "other_systems.rs"];
    let mut files_by_name = HashMap::new();
    for file in files_in(Path::new(SOURCE)) {
        let is_rust = file.extension().is_some_and(|it| it == "rs");
        if !is_rust
            || file
                .iter()
                .any(|part| other_words.iter().any(|it| part == *it))
        {
            continue;
        }
        for found in definition.captures_iter(&read(&file)) {
            let earlier = files_by_name.insert(found[1].to_owned(), file.clone());
            assert_eq!(earlier, None, "{} is also in {}", &found[1], file.display());
        }
    }
}
