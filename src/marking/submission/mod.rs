//! One hand-in: where its files are, how they are unpacked, and how its program is built and run.

mod class;
mod commands;
mod entry;
mod java;
mod kinds;
mod languages;
mod needs;
mod one_file;
mod products;
mod program;
mod rebuild;
pub(super) mod sources;
mod uploads;
mod wrappers;

use std::fs;
use std::path::{Path, PathBuf};

pub(crate) use self::class::{Download, check_is_one_submission};
pub(crate) use self::commands::Commands;
use self::entry::FolderEntry;
pub(crate) use self::kinds::{is_source, is_zip};
pub(super) use self::products::Listing;
pub(super) use self::program::SubmittedProgram;
pub(super) use self::sources::Sources;
use super::stop::Stop;
use crate::host::files::shown;
use crate::marking::sandbox::copying::Copier;

/// The most folders and zips that are unwrapped. A limit is needed, since a zip can hold itself.
const MOST_WRAPPERS: usize = 10;

pub(crate) struct Submission {
    /// The name that the reports show.
    pub name: String,
    parts: Vec<Part>,
    /// The name of the source file to run, if the user named a file and not a folder.
    pub(super) main_file: Option<PathBuf>,
    /// The reason why this submission cannot be graded, if that is known before it is unpacked.
    refusal: Option<&'static str>,
    /// Notes on any work of the student that is not among the `parts`, such as an earlier attempt.
    left_out: Vec<String>,
}

/// A file or a folder that was handed in.
struct Part {
    entry: FolderEntry,
    /// The file's name as the student gave it. Empty for a folder that holds all the work.
    name: String,
    /// True if the download may have added a number to `name`, as in `life-1.c`.
    may_be_numbered: bool,
}

pub(super) struct Unpacked {
    /// The folder in the copy that holds the work.
    pub top: PathBuf,
    pub left_out: Vec<String>,
}

impl Submission {
    /// Returns the submission for a folder or a zip that the user named.
    pub fn named(path: &Path) -> Submission {
        let name = if is_zip(path) { "work.zip" } else { "" };
        let refusal = "it is not a folder or a .zip; put it in one";
        Submission {
            name: path.to_string_lossy().into_owned(),
            parts: vec![Part {
                entry: FolderEntry::at(path),
                name: name.to_owned(),
                may_be_numbered: false,
            }],
            main_file: None,
            refusal: (!path.is_dir() && !is_zip(path)).then_some(refusal),
            left_out: Vec::new(),
        }
    }

    /// Copies and unpacks the work into the folder `copy`, which must not exist yet.
    pub(super) fn unpack(&self, copy: &Path, commands: &Commands) -> Result<Unpacked, Stop> {
        if let Some(why) = self.refusal {
            return Err(Stop::unbuilt(why));
        }
        fs::create_dir(copy)?;
        // Cargo's `target` folder is not copied. It can be huge, and we always build from the source.
        let is_output =
            |path: &Path| path.ends_with("target") && path.with_file_name("Cargo.toml").exists();
        let mut copier = Copier::default();
        let mut numbered = Vec::new();
        for part in &self.parts {
            let mut name = &part.name;
            if part.may_be_numbered {
                // The file's own name is known only once the other files can be read.
                name = &part.entry.name;
                numbered.push(part);
            }
            let to: PathBuf = copy.join(name).components().collect();
            part.entry.copy(&mut copier, &to, is_output)?;
        }
        let mut left_out = self.left_out.clone();
        left_out.extend(uploads::restore_names(copy, &numbered, commands)?);
        check_is_one_submission(copy).map_err(Stop::unbuilt)?;
        let top = wrappers::unwrap(copy, &mut copier, commands)?;
        for link in copier.links_left_out.iter().take(3) {
            left_out.push(format!(
                "the link {}, which may lead out of it",
                shown(link)
            ));
        }
        Ok(Unpacked { top, left_out })
    }
}
