//! Telling programs, documents and zips apart by their names.

use std::path::Path;

use super::sources::{EXTENSIONS, MAKEFILES};
use crate::format::reader::extension;

const REPORTS: [&str; 6] = ["pdf", "doc", "docx", "odt", "rtf", "pages"];
const NOTES: [&str; 7] = ["txt", "md", "html", "htm", "log", "bak", "pptx"];
const PICTURES: [&str; 8] = ["png", "jpg", "jpeg", "gif", "svg", "heic", "mp4", "mov"];
const TABLES: [&str; 10] = [
    "csv", "tsv", "xls", "xlsx", "ods", "json", "toml", "xml", "yaml", "yml",
];

/// Folders that are part of one program's layout. No student has such a name.
const PROJECT_FOLDERS: &str = "app bin boards build cmd com data dist doc docs edu examples \
    gradle images include input inputs internal lib libs main obj org out output pkg report \
    resources results screenshots scripts source src target test tests vendor";

pub(crate) fn is_zip(path: &Path) -> bool {
    extension(path) == "zip" && !path.is_dir()
}

/// Returns `true` for an archive that we cannot unpack.
pub(super) fn is_other_archive(file: &Path) -> bool {
    ["tar", "gz", "tgz", "bz2", "xz", "rar", "7z"].contains(&extension(file).as_str())
}

/// Returns `true` for source code in a language that we know, and for a makefile.
pub(crate) fn is_source(file: &Path) -> bool {
    EXTENSIONS.contains(&extension(file).as_str()) || is_makefile(file)
}

pub(super) fn is_makefile(file: &Path) -> bool {
    MAKEFILES.iter().any(|name| file.ends_with(name))
}

/// Returns `true` for a file that is surely no program. A file of an unknown kind may be a
/// program, since `--run` can run any language.
pub(super) fn is_document(file: &Path) -> bool {
    let kinds = [&REPORTS[..], &NOTES, &PICTURES, &TABLES].concat();
    kinds.contains(&extension(file).as_str()) || is_readme(file)
}

/// Returns `true` for a written report, which a student may hand in with no program.
pub(super) fn is_report(file: &Path) -> bool {
    REPORTS.contains(&extension(file).as_str()) && !is_readme(file)
}

fn is_readme(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default();
    stem.eq_ignore_ascii_case("readme") || stem.eq_ignore_ascii_case("license")
}

pub(super) fn is_project_folder(name: &str) -> bool {
    let mut usual = PROJECT_FOLDERS.split_whitespace();
    usual.any(|folder| folder.eq_ignore_ascii_case(name))
}
