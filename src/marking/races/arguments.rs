//! Giving a program the files that its arguments name. The program runs in a private copy, so it gets a
//! copy of each file, and cannot change the user's own.

use std::path::{Path, PathBuf};

use crate::host::shell::quote;
use crate::marking::sandbox::copying::{Copier, stays_inside};
use crate::marking::stop::Stop;
use crate::marking::workspace::Workspace;

/// Returns the `arguments` as words for the shell. A path that leads out of the current folder is
/// replaced by the path of its copy.
pub(super) fn with_files_copied(
    arguments: &[String],
    workspace: &Workspace,
) -> Result<String, Stop> {
    let mut copier = Copier::default();
    let mut words = Vec::new();
    for (number, argument) in arguments.iter().enumerate() {
        let path = Path::new(argument);
        let place = match path.file_name() {
            Some(_) if stays_inside(path) && path.exists() => path.to_owned(),
            Some(name) if path.is_file() => {
                PathBuf::from(format!("argument-{}", number + 1)).join(name)
            }
            _ => {
                words.push(quote(argument));
                continue;
            }
        };
        // The program has not run yet, so it cannot have made a symbolic link that leads out of the copy.
        let copy = workspace.folder.join(&place);
        if copy.symlink_metadata().is_err() {
            copier.copy(path, &copy, |_| false)?;
        }
        words.push(quote(&place.to_string_lossy()));
    }
    Ok(words.join(" "))
}
