//! The source files of a submission, as they were handed in.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::host::shell::quote;

pub(super) const EXTENSIONS: [&str; 15] = [
    "java", "c", "cpp", "cc", "cxx", "C", "h", "hpp", "hh", "hxx", "go", "rs", "py", "sh", "jar",
];
pub(super) const CPP: [&str; 4] = ["cpp", "cc", "cxx", "C"];
pub(super) const MAKEFILES: [&str; 3] = ["Makefile", "makefile", "GNUmakefile"];
/// The size limit for a source file. A larger file was not written by a student.
pub(in crate::marking) const MOST_BYTES: u64 = 1 << 20;

pub(in crate::marking) struct Sources {
    /// Sorted by depth, with the files of the top folder first.
    pub files: Vec<Source>,
}

#[derive(Clone)]
pub(in crate::marking) struct Source {
    /// Relative to the top folder of the submission.
    pub path: PathBuf,
    /// Empty for a jar, and for a file that is larger than `MOST_BYTES`.
    pub text: String,
}

/// Returns `false` for hidden files and folders, CMake's scratch files, and Python's installed packages.
pub(in crate::marking) fn is_own(entry: &DirEntry) -> bool {
    let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
    let is_of_cmake = entry.file_name() == "CMakeFiles";
    entry.depth() == 0 || !(is_hidden || is_of_cmake || entry.path().join("pyvenv.cfg").exists())
}

impl Sources {
    pub fn read(top: &Path) -> Sources {
        Sources::read_to_depth(top, usize::MAX)
    }

    /// With a `depth` of 1, the folders inside `top` are left out.
    pub(super) fn read_to_depth(top: &Path, depth: usize) -> Sources {
        let entries = WalkDir::new(top)
            .max_depth(depth)
            .sort_by_file_name()
            .into_iter();
        let entries = entries.filter_entry(is_own).flatten();
        let mut files = Vec::new();
        for entry in entries.filter(|entry| entry.file_type().is_file()) {
            let mut source = Source {
                path: entry.path().strip_prefix(top).expect("it is inside").into(),
                text: String::new(),
            };
            let is_small = entry.metadata().is_ok_and(|data| data.len() <= MOST_BYTES);
            let is_known = source.is(&EXTENSIONS)
                || source.is_named(&MAKEFILES)
                || source.is_named(&["Cargo.toml", "go.mod"]);
            if is_small && !source.is(&["jar"]) && (is_known || source.is(&[""])) {
                let bytes = std::fs::read(entry.path()).unwrap_or_default();
                source.text = String::from_utf8_lossy(&bytes).into_owned();
            }
            if is_known || source.text.starts_with("#!") {
                files.push(source);
            }
        }
        files.sort_by_key(|source| source.path.iter().count());
        Sources { files }
    }

    pub(super) fn only(&self, is_kept: impl Fn(&Source) -> bool) -> Sources {
        let files = self.files.iter().filter(|source| is_kept(source));
        Sources {
            files: files.cloned().collect(),
        }
    }

    pub fn with<'a>(&'a self, extensions: &'a [&str]) -> impl Iterator<Item = &'a Source> + Clone {
        self.files.iter().filter(|source| source.is(extensions))
    }
}

impl Source {
    /// Returns `true` if the file has one of these extensions. Case matters: `.C` is C++.
    pub fn is(&self, extensions: &[&str]) -> bool {
        let extension = self.path.extension().unwrap_or_default();
        extensions.iter().any(|it| extension == *it)
    }

    pub fn is_named(&self, names: &[&str]) -> bool {
        names.contains(&&*self.file_name())
    }

    pub fn file_name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default();
        name.to_string_lossy().into_owned()
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// Returns `true` if the file defines a function named `main`.
    pub(super) fn has_main(&self) -> bool {
        let code = self.code();
        let tokens = tokens(&code);
        let is_call = |before: &str| [".", ">", ":", "return"].contains(&before);
        let starts = tokens.starts_with(&["main", "("]);
        starts
            || tokens
                .windows(3)
                .any(|it| it[1..] == ["main", "("] && !is_call(it[0]))
    }

    /// Returns the text without its comments, and with its strings emptied.
    pub fn code(&self) -> String {
        self.split().0
    }

    pub fn strings(&self) -> Vec<String> {
        self.split().1
    }

    /// Returns the code and the strings apart. The split is rough, but is enough to find a `main` or a
    /// file's name.
    fn split(&self) -> (String, Vec<String>) {
        let comment = if self.is(&["py", "sh"]) { "#" } else { "//" };
        let (mut code, mut strings) = (String::new(), Vec::new());
        let mut rest = self.text.as_str();
        while let Some(first) = rest.chars().next() {
            let after = &rest[first.len_utf8()..];
            rest = if rest.starts_with(comment) {
                &rest[rest.find('\n').unwrap_or(rest.len())..]
            } else if rest.starts_with("/*") && comment == "//" {
                after[1..].split_once("*/").map_or("", |(_, rest)| rest)
            } else if first == '"' || (first == '\'' && (comment == "#" || is_character(after))) {
                let (string, rest) = string_until(first, after);
                code.extend([first, first]);
                strings.push(string);
                rest
            } else {
                code.push(first);
                after
            };
        }
        (code, strings)
    }
}

/// Returns `true` for a character such as `'x'`, and `false` for Rust's `'a` and C++'s `1'000`. `text`
/// is the code after the first apostrophe.
fn is_character(text: &str) -> bool {
    text.starts_with('\\') || text.chars().nth(1) == Some('\'')
}

/// Returns a string's contents, and the text after the string. A string ends at `quote`, or at the end
/// of its line.
fn string_until(quote: char, text: &str) -> (String, &str) {
    let mut string = String::new();
    let mut characters = text.chars();
    while let Some(character) = characters.next().filter(|&it| it != quote && it != '\n') {
        match (character, characters.clone().next()) {
            ('\\', Some(next)) if next == quote || next == '\\' => string.extend(characters.next()),
            _ => string.push(character),
        }
    }
    (string, characters.as_str())
}

/// Returns the path as one word of a shell command, in a form that cannot be taken for an option or a
/// placeholder.
pub(super) fn word(path: &Path) -> String {
    let text = path.to_string_lossy();
    let is_plain = text.starts_with(|it: char| it.is_alphanumeric() || it == '.');
    let text = if is_plain {
        text.into_owned()
    } else {
        format!("./{text}")
    };
    let parts: Vec<String> = text.split_inclusive('{').map(quote).collect();
    parts.join("''")
}

/// Splits code into names, numbers and single signs.
pub(in crate::marking) fn tokens(code: &str) -> Vec<&str> {
    let is_name = |it: char| it.is_alphanumeric() || it == '_' || it == '$';
    let mut tokens = Vec::new();
    let mut rest = code.trim_start();
    while let Some(first) = rest.chars().next() {
        let length = match is_name(first) {
            true => rest.find(|it| !is_name(it)).unwrap_or(rest.len()),
            false => first.len_utf8(),
        };
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    tokens
}
