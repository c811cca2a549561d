//! Copying a folder, so that nothing done to the copy reaches the original.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::signals;

pub const MOST_BYTES: u64 = 256 << 20;
pub const MOST_ENTRIES: usize = 20_000;

/// `copy` must not exist. The error names the file that was the cause.
pub fn copy_folder(original: &Path, copy: &Path) -> Result<(), String> {
    let whole = |cause| format!("cannot copy the folder ({cause})");
    fs::create_dir(copy).map_err(whole)?;
    let mut copying = Copying {
        original: original.canonicalize().map_err(whole)?,
        copy: copy.canonicalize().map_err(whole)?,
        bytes: 0,
        entries: 0,
    };
    let mut waiting = copying.list(Path::new("")).map_err(whole)?;
    while let Some(name) = waiting.pop().filter(|_| !signals::stop_is_requested()) {
        let inside = copying.copy_entry(&name);
        waiting.extend(
            inside
                .map_err(|cause| format!("cannot copy {}: {cause}", super::files::shown(&name)))?,
        );
    }
    Ok(())
}

struct Copying {
    original: PathBuf,
    copy: PathBuf,
    bytes: u64,
    entries: usize,
}

impl Copying {
    /// `name` is the path from the top. For a folder, the result is what it holds.
    fn copy_entry(&mut self, name: &Path) -> io::Result<Vec<PathBuf>> {
        let from = self.original.join(name);
        // A link may lead nowhere, or round to a folder that we are already in.
        let real = from.canonicalize().ok();
        let Some(real) = real.filter(|real| *real != self.copy && !self.is_above(name, real))
        else {
            return Ok(Vec::new());
        };
        #[cfg(unix)]
        if let Ok(target) = real.strip_prefix(&self.original)
            && from.is_symlink()
        {
            let to_the_top: PathBuf = name.iter().skip(1).map(|_| "..").collect();
            std::os::unix::fs::symlink(to_the_top.join(target), self.copy.join(name))?;
            return Ok(Vec::new());
        }
        let data = real.metadata()?;
        if data.is_dir() {
            fs::create_dir(self.copy.join(name))?;
            return self.list(name);
        }
        if data.is_file() {
            self.bytes += data.len();
            self.check_limits()?;
            copy_file(&real, &self.copy.join(name), &data)?;
        }
        Ok(Vec::new())
    }

    fn is_above(&self, name: &Path, real: &Path) -> bool {
        let parent = self.original.join(name.parent().unwrap_or(name));
        parent
            .canonicalize()
            .is_ok_and(|parent| parent.starts_with(real))
    }

    fn list(&mut self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let mut names = Vec::new();
        for entry in fs::read_dir(self.original.join(folder))? {
            self.entries += 1;
            self.check_limits()?;
            names.push(folder.join(entry?.file_name()));
        }
        Ok(names)
    }

    fn check_limits(&self) -> io::Result<()> {
        if self.bytes > MOST_BYTES || self.entries > MOST_ENTRIES {
            return Err(io::Error::other(format!(
                "the folder is past the limit of {} MiB or {MOST_ENTRIES} files; remove what the \
                 program does not need",
                MOST_BYTES >> 20
            )));
        }
        Ok(())
    }
}

/// It keeps its date, by which `make` tells what is stale, and is writable.
fn copy_file(from: &Path, to: &Path, data: &Metadata) -> io::Result<()> {
    let _no_child_starts = super::child::hold_spawns();
    let mut copy = File::create_new(to)?;
    io::copy(&mut File::open(from)?.take(data.len()), &mut copy)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let mode = data.permissions().mode() & 0o777 | 0o600;
        copy.set_permissions(fs::Permissions::from_mode(mode))?;
    }
    copy.set_modified(data.modified()?)
}
