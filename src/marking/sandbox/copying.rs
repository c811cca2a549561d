//! Makes a private copy of someone else's files, from a folder or a zip. No change to the copy can reach
//! the original, and no file from outside the original can get into the copy.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::host::files::shown;
use crate::host::signals;

const MOST_BYTES: u64 = 256 << 20;
const MOST_ENTRIES: usize = 20_000;

/// The files and folders that editors, operating systems and version control leave behind.
const CLUTTER: [&str; 8] = [
    "__MACOSX",
    ".DS_Store",
    "Thumbs.db",
    "desktop.ini",
    "__pycache__",
    ".git",
    ".idea",
    ".vscode",
];

pub fn is_clutter(path: &Path) -> bool {
    let mut names = path.iter().map(|name| name.to_string_lossy());
    names.any(|name| CLUTTER.contains(&&*name) || name.starts_with("._"))
}

pub enum CopyError {
    /// The files are damaged or past a limit. The text names the cause.
    Theirs(String),
    /// The grader's own problem, such as a full disk or Ctrl-C.
    Ours(io::Error),
}

impl From<CopyError> for io::Error {
    fn from(error: CopyError) -> io::Error {
        match error {
            CopyError::Theirs(cause) => io::Error::other(cause),
            CopyError::Ours(cause) => cause,
        }
    }
}

/// A temporary folder that only its owner can enter. Dropping this value removes the folder.
pub struct PrivateFolder {
    _temporary: TempDir,
    /// The real path, which contains no symbolic link.
    pub path: PathBuf,
}

impl PrivateFolder {
    pub fn new() -> io::Result<PrivateFolder> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let temporary = builder.prefix("threadlife-").tempdir()?;
        let path = match cfg!(windows) {
            // On Windows, `cmd` cannot start in a canonical path, which begins with `\\?\`.
            true => temporary.path().to_owned(),
            false => temporary.path().canonicalize()?,
        };
        Ok(PrivateFolder {
            _temporary: temporary,
            path,
        })
    }
}

impl Drop for PrivateFolder {
    fn drop(&mut self) {
        // A program may have taken away a folder's permissions. Restore them, so that `TempDir` can
        // delete everything.
        let mut folders = vec![self.path.clone()];
        while let Some(folder) = folders.pop() {
            let _ = set_mode(&folder, 0o700);
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            let inside = entries.filter(|entry| entry.file_type().is_ok_and(|it| it.is_dir()));
            folders.extend(inside.map(|entry| entry.path()));
        }
    }
}

/// Copies files. `MOST_BYTES` and `MOST_ENTRIES` limit the total of all copies made by one `Copier`.
#[derive(Default)]
pub struct Copier {
    bytes: u64,
    entries: usize,
    /// The symbolic links that were not copied: links that lead out of the original, and all links in a
    /// zip.
    pub links_left_out: Vec<PathBuf>,
}

impl Copier {
    /// Copies a file or a folder to `to`, except for the folders that `skips` picks.
    pub fn copy(
        &mut self,
        from: &Path,
        to: &Path,
        skips: impl Fn(&Path) -> bool,
    ) -> Result<(), CopyError> {
        let from = from.canonicalize().map_err(|cause| theirs(from, cause))?;
        let name_of = |path: &Path| path.strip_prefix(&from).unwrap_or(path).to_owned();
        // The destination may lie inside the original, and must not be copied into itself.
        let is_wanted = |path: &Path| {
            path == from
                || !(is_clutter(&name_of(path)) || skips(path) || to.parent() == Some(path))
        };
        let entries = WalkDir::new(&from).into_iter();
        for entry in entries.filter_entry(|entry| is_wanted(entry.path())) {
            let entry =
                entry.map_err(|cause| CopyError::Theirs(format!("cannot copy it: {cause}")))?;
            let name = name_of(entry.path());
            let copy: PathBuf = to.join(&name).components().collect();
            let unreadable = |cause| theirs(entry.path(), cause);
            self.count_entry()?;
            if entry.file_type().is_dir() {
                fs::create_dir_all(&copy).map_err(|cause| blame(&name, cause))?;
            } else if entry.file_type().is_file() {
                let file = File::open(entry.path()).map_err(unreadable)?;
                let data = file.metadata().map_err(unreadable)?;
                self.check_limits(data.len())?;
                self.write(file, &copy, is_executable(&data))?;
            } else if entry.file_type().is_symlink() {
                let real = entry.path().canonicalize().ok();
                match real.as_ref().and_then(|it| it.strip_prefix(&from).ok()) {
                    Some(target) => link(&to.join(target), &copy).map_err(CopyError::Ours)?,
                    None => self.links_left_out.push(name),
                }
            }
        }
        Ok(())
    }

    /// Unpacks the zip's entries that lie at or below the path `top`. The entry `top` becomes `to`.
    pub fn unzip(&mut self, archive: &Path, top: &Path, to: &Path) -> Result<(), CopyError> {
        let damaged = |cause: &dyn std::fmt::Display| {
            CopyError::Theirs(format!("cannot unpack it ({cause}); zip it again"))
        };
        let mut zip = open_zip(archive).map_err(|cause| damaged(&cause))?;
        for (number, name) in entry_names(&zip).into_iter().enumerate() {
            let Some(name) = name.strip_prefix(top).ok().filter(|it| !is_clutter(it)) else {
                continue;
            };
            if !stays_inside(name) {
                let problem = format!("the zip's entry {} leads out of its folder", shown(name));
                return Err(CopyError::Theirs(problem));
            }
            self.count_entry()?;
            let entry = zip.by_index(number).map_err(|cause| damaged(&cause))?;
            let copy: PathBuf = to.join(name).components().collect();
            if entry.is_symlink() {
                self.links_left_out.push(name.to_owned());
            } else if entry.is_dir() {
                // Empty folders are kept too, since a makefile may write into them.
                fs::create_dir_all(&copy).map_err(|cause| blame(name, cause))?;
            } else {
                let is_program = entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
                self.check_limits(entry.size())?;
                self.write(entry, &copy, is_program)?;
            }
        }
        Ok(())
    }

    fn write(&mut self, content: impl Read, to: &Path, is_program: bool) -> Result<(), CopyError> {
        let name = Path::new(to.file_name().unwrap_or_default());
        let _no_child_starts = crate::host::child::hold_spawns();
        // A zip can understate its sizes, so the limit also applies to the bytes that are really read.
        let mut content = content.take(MOST_BYTES + 1 - self.bytes);
        let mut write = || {
            fs::create_dir_all(to.parent().unwrap_or(to))?;
            let mut file = File::create_new(to)?;
            set_mode(to, if is_program { 0o700 } else { 0o600 })?;
            io::copy(&mut content, &mut file)
        };
        self.bytes += write().map_err(|cause| blame(name, cause))?;
        self.check_limits(0)
    }

    fn count_entry(&mut self) -> Result<(), CopyError> {
        self.entries += 1;
        if signals::stop_is_requested() {
            return Err(CopyError::Ours(io::ErrorKind::Interrupted.into()));
        }
        self.check_limits(0)
    }

    /// `coming` is the size of the file that is about to be copied.
    fn check_limits(&self, coming: u64) -> Result<(), CopyError> {
        if self.bytes.saturating_add(coming) > MOST_BYTES || self.entries > MOST_ENTRIES {
            return Err(CopyError::Theirs(format!(
                "it is past the limit of {} MiB or {MOST_ENTRIES} files; remove what the program \
                 does not need",
                MOST_BYTES >> 20
            )));
        }
        Ok(())
    }
}

pub fn stays_inside(name: &Path) -> bool {
    let mut parts = name.components();
    parts.all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

fn open_zip(path: &Path) -> io::Result<ZipArchive<BufReader<File>>> {
    Ok(ZipArchive::new(BufReader::new(File::open(path)?))?)
}

/// Returns the names of the zip's entries, with `/` for the backslashes that some Windows tools write.
fn entry_names(zip: &ZipArchive<BufReader<File>>) -> Vec<PathBuf> {
    let names = zip.file_names().map(|name| name.unwrap_or_default());
    let names = names.map(|name| name.replace('\\', "/"));
    names.map(|it| it.trim_start_matches("./").into()).collect()
}

pub fn names_in_zip(path: &Path) -> io::Result<Vec<PathBuf>> {
    open_zip(path).map(|zip| entry_names(&zip))
}

/// Returns `true` if `name`, which came from `names_in_zip`, names a folder.
pub fn is_folder_in_zip(name: &Path) -> bool {
    name.as_os_str().as_encoded_bytes().ends_with(b"/")
}

fn theirs(name: &Path, cause: io::Error) -> CopyError {
    let name = Path::new(name.file_name().unwrap_or_default());
    CopyError::Theirs(format!("cannot copy {}: {cause}", shown(name)))
}

/// Decides whose fault an error is. A doubled or overlong name and damaged data are faults of the
/// hand-in. Any other error, such as a full disk, is the grader's.
fn blame(name: &Path, cause: io::Error) -> CopyError {
    use io::ErrorKind::*;
    let is_of_name = matches!(
        cause.kind(),
        AlreadyExists | NotADirectory | InvalidFilename
    );
    match is_of_name || cause.raw_os_error().is_none() {
        true => theirs(name, cause),
        false => CopyError::Ours(cause),
    }
}

#[cfg(unix)]
pub fn is_executable(data: &fs::Metadata) -> bool {
    std::os::unix::fs::PermissionsExt::mode(&data.permissions()) & 0o100 != 0
}

#[cfg(unix)]
pub fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))
}

#[cfg(unix)]
fn link(target: &Path, name: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, name)
}

#[cfg(not(unix))]
pub fn is_executable(_data: &fs::Metadata) -> bool {
    false
}

#[cfg(not(unix))]
pub fn set_mode(_path: &Path, _mode: u32) -> io::Result<()> {
    Ok(())
}

/// Does nothing, since few Windows users are allowed to make a symbolic link.
#[cfg(not(unix))]
fn link(_target: &Path, _name: &Path) -> io::Result<()> {
    Ok(())
}
