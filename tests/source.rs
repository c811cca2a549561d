//! The shape of the source, which is part of the product.

use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

const THE_FIVE_FILES: [&str; 5] = [
    "life/rule.rs",
    "simulator/protocol/message.rs",
    "simulator/protocol/cell.rs",
    "simulator/protocol/coordinator.rs",
    "simulator/engine/actors.rs",
];
const LINES_ON_A_SLIDE: usize = 20;

/// Each folder, with the others that it may import. The four uses do not import one another, except
/// that runs and labs write traces.
#[rustfmt::skip]
const MAY_IMPORT: [(&str, &[&str]); 9] = [
    ("life",      &[]),
    ("format",    &["life"]),
    ("simulator", &["life", "format"]),
    ("host",      &["life", "format", "simulator"]),
    ("watching",  &["life", "format", "simulator", "host"]),
    ("runs",      &["life", "format", "simulator", "host", "watching"]),
    ("labs",      &["life", "format", "simulator", "host", "watching"]),
    ("marking",   &["life", "format", "simulator", "host"]),
    ("cli",       &["life", "format", "simulator", "host", "watching", "runs", "labs", "marking"]),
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

/// The top-level folders that `text` names after `crate::`, also inside `crate::{...}`.
fn folders_named_in(text: &str) -> Vec<String> {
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
    named.retain(|name| MAY_IMPORT.iter().any(|(folder, _)| folder == name));
    named
}

#[test]
fn a_grouped_import_is_seen() {
    let text = "use crate::{cli::{self, play}, Grid,\n labs};\nuse crate::host::{life, trace};";
    assert_eq!(folders_named_in(text), ["cli", "labs", "host"]);
}

#[test]
fn there_are_nine_folders_and_imports_point_one_way() {
    let entries = fs::read_dir(SOURCE).unwrap().map(|it| it.unwrap().path());
    assert_eq!(
        entries.filter(|path| path.is_dir()).count(),
        MAY_IMPORT.len()
    );
    for (folder, allowed) in MAY_IMPORT {
        for file in files_in(&Path::new(SOURCE).join(folder)) {
            for name in folders_named_in(&read(&file)) {
                let is_allowed = name == folder || allowed.contains(&name.as_str());
                assert!(is_allowed, "{} imports {name}", file.display());
            }
        }
    }
}
