//! One hand-in: where it is, how it is unpacked, and how its program is built and run.

mod class;
mod java;
mod languages;
pub(super) mod products;
mod program;
pub(super) mod sources;

use std::fs;
use std::path::{Path, PathBuf};

pub(crate) use self::class::submissions_in;
pub(super) use self::program::SubmittedProgram;
pub(super) use self::sources::Sources;
use super::course::Commands;
use super::grade::Stop;
use crate::format::reader::extension;
use crate::host::copying::Copier;
use crate::host::files::shown;

pub(crate) struct Submission {
    /// The name that the reports show.
    pub name: String,
    /// The zip that its parts lie in, if they do.
    archive: Option<PathBuf>,
    parts: Vec<Part>,
    /// Why it cannot be one, if that is known already.
    refusal: Option<&'static str>,
}

/// A file or a folder that was handed in.
struct Part {
    path: PathBuf,
    /// What the student called it.
    name: PathBuf,
}

pub(super) struct Unpacked {
    /// The folder in the copy that holds the work.
    pub top: PathBuf,
    pub left_out: Vec<String>,
}

pub(crate) fn is_zip(path: &Path) -> bool {
    extension(path) == "zip" && !path.is_dir()
}

impl Submission {
    /// A folder or a zip that the user named.
    pub fn named(path: &Path) -> Submission {
        let name = if is_zip(path) { "work.zip" } else { "" };
        let refusal = "it is not a folder or a .zip; put it in one";
        Submission {
            name: path.to_string_lossy().into_owned(),
            archive: None,
            parts: vec![Part {
                path: path.to_owned(),
                name: name.into(),
            }],
            refusal: (!path.is_dir() && !is_zip(path)).then_some(refusal),
        }
    }

    /// `copy` must not exist.
    pub(super) fn unpack(&self, copy: &Path, commands: &Commands) -> Result<Unpacked, Stop> {
        if let Some(why) = self.refusal {
            return Err(Stop::unbuilt(why));
        }
        fs::create_dir(copy)?;
        let will_build = commands.build.is_some() || commands.run.is_none();
        // Cargo's output can be huge, and is never to be used.
        let is_output = |path: &Path| {
            will_build && path.ends_with("target") && path.with_file_name("Cargo.toml").exists()
        };
        let mut copier = Copier::default();
        for Part { path, name } in &self.parts {
            let to: PathBuf = copy.join(name).components().collect();
            match &self.archive {
                Some(archive) => copier.unzip(archive, path, &to)?,
                None => copier.copy(path, &to, is_output)?,
            }
        }
        let top = unwrap(copy, &mut copier, commands)?;
        let links = copier.links_left_out.iter().take(3);
        let left_out =
            links.map(|link| format!("the link {}, which may lead out of it", shown(link)));
        Ok(Unpacked {
            top,
            left_out: left_out.collect(),
        })
    }
}

/// Passes through each folder or zip that only wraps another.
fn unwrap(copy: &Path, copier: &mut Copier, commands: &Commands) -> Result<PathBuf, Stop> {
    // A zip can hold itself.
    const MOST_WRAPPERS: usize = 10;
    let mut top = copy.to_owned();
    for _ in 0..MOST_WRAPPERS {
        let entries = fs::read_dir(&top)?.collect::<Result<Vec<_>, _>>()?;
        // A report often comes beside the zip.
        let is_report =
            |entry: &&fs::DirEntry| ["pdf", "docx", "html"].contains(&&*extension(&entry.path()));
        let work: Vec<&fs::DirEntry> = entries.iter().filter(|entry| !is_report(entry)).collect();
        let [only] = work[..] else {
            break;
        };
        let (path, kind) = (only.path(), only.file_type()?);
        if kind.is_file() && is_zip(&path) {
            let archive = copy.with_file_name("unpacking.zip");
            fs::rename(&path, &archive)?;
            copier.unzip(&archive, Path::new(""), &top)?;
        } else if kind.is_dir() && !is_in_command(&only.file_name().to_string_lossy(), commands) {
            top = path;
        } else {
            break;
        }
    }
    Ok(top)
}

/// Whether a command names the folder, as in `javac src/*.java` or `java life.Main`. In `./life`
/// and `life.py`, it is not.
fn is_in_command(folder: &str, commands: &Commands) -> bool {
    let lines = commands.build.iter().chain(&commands.run);
    let mut words = vec![""];
    words.extend(lines.flat_map(|line| line.split([' ', '\'', '"', ';'])));
    words.windows(2).any(|two| {
        match two[1]
            .trim_start_matches("./")
            .strip_prefix(folder)
            .map(str::as_bytes)
        {
            Some([]) => ["cd", "-C", "-cp", "-classpath"].contains(&two[0]),
            Some([b'/', ..] | [b'.', b'A'..=b'Z', ..]) => true,
            _ => false,
        }
    })
}
