//! A submission that is one source file. Its folder may hold many programs and private files, so we
//! copy only the files that the program may need. `needs.rs` chooses the sources.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::entry::FolderEntry;
use super::sources::{Source, tokens};
use super::{Part, Sources, Submission, needs};
use crate::marking::sandbox::copying::stays_inside;

impl Submission {
    pub fn of_file(file: &Path) -> Submission {
        let folder = file.with_file_name(".");
        let main = PathBuf::from(file.file_name().unwrap_or_default());
        let needed = needs::of_file(&main, &Sources::read_to_depth(&folder, 1));
        let mut names = BTreeSet::from([main.clone()]);
        for source in &needed.files {
            names.insert(source.path.clone());
            names.extend(files_named_in(source, &folder));
            names.extend(packages_of(source, &folder));
        }
        let is_in_a_package = |name: &Path| name.ancestors().skip(1).any(|it| names.contains(it));
        let part = |name: &PathBuf| Part {
            entry: FolderEntry::at(&folder.join(name)),
            name: name.to_string_lossy().into_owned(),
            may_be_numbered: false,
        };
        Submission {
            name: file.to_string_lossy().into_owned(),
            parts: names
                .iter()
                .filter(|it| !is_in_a_package(it))
                .map(part)
                .collect(),
            main_file: Some(main),
            refusal: None,
            left_out: Vec::new(),
        }
    }
}

/// Returns the files in or below `folder` whose names are strings in the source, such as `"words.txt"`.
/// Hidden files are left out, since they may hold passwords.
fn files_named_in(source: &Source, folder: &Path) -> Vec<PathBuf> {
    let strings = source.strings();
    let names = strings
        .iter()
        .map(|it| PathBuf::from(it.trim_start_matches("./")));
    let is_hidden = |name: &Path| {
        name.iter()
            .any(|it| it.as_encoded_bytes().starts_with(b"."))
    };
    let is_data = |name: &PathBuf| {
        let data = folder.join(name).symlink_metadata();
        stays_inside(name) && !is_hidden(name) && data.is_ok_and(|it| it.is_file())
    };
    names.filter(is_data).collect()
}

/// Returns the folders in `folder` that a Python or Java file imports from.
fn packages_of(source: &Source, folder: &Path) -> Vec<PathBuf> {
    let code = source.code();
    let package = |line| match tokens(line)[..] {
        // `import java.util.List` means the JDK, even beside a folder named `java`.
        ["import" | "from", name, ..] if name != "." && name != "java" => Some(PathBuf::from(name)),
        _ => None,
    };
    let is_folder = |name: &PathBuf| {
        folder
            .join(name)
            .symlink_metadata()
            .is_ok_and(|it| it.is_dir())
    };
    let names = code.lines().filter_map(package);
    names
        .filter(|name| stays_inside(name) && is_folder(name))
        .collect()
}
