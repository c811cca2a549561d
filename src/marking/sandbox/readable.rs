//! Lists the paths that a confined program may read: the system's folders, and the toolchains on `PATH`.

use std::collections::BTreeSet;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::variables;

const SYSTEM: [&str; 14] = [
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/libx32",
    "/usr",
    "/opt",
    "/nix",
    "/gnu",
    "/snap",
    "/proc",
    "/sys",
    "/var/lib/alternatives",
];

/// The entries that a toolchain keeps beside its `bin` folder. Other entries there may be private, such
/// as the credentials in `~/.cargo`.
const BESIDE_PROGRAMS: [&str; 14] = [
    "bin",
    "sbin",
    "lib",
    "lib32",
    "lib64",
    "libexec",
    "include",
    "x86_64-conda-linux-gnu",
    "pyvenv.cfg",
    // The entries below belong to pyenv.
    "shims",
    "version",
    "versions",
    "pyenv.d",
    "plugins",
];

/// A folder that contains one of these paths is a JDK or a Go installation, so all of it may be read.
const WHOLE_TOOLCHAINS: [&str; 2] = ["lib/modules", "pkg/tool"];

pub(super) fn usually_readable(mut private: Vec<PathBuf>) -> Vec<PathBuf> {
    private.extend(env::home_dir());
    private.push(env::temp_dir());
    let private: Vec<PathBuf> = private.iter().flat_map(fs::canonicalize).collect();

    let mut wanted: BTreeSet<PathBuf> = SYSTEM.iter().map(PathBuf::from).collect();
    // Only files that every user may read are allowed. If the marker is root, the program could
    // otherwise read `/etc/shadow`.
    let is_public = |path: &PathBuf| {
        path.metadata()
            .is_ok_and(|it| it.permissions().mode() & 4 > 0)
    };
    wanted.extend(entries(Path::new("/etc")).filter(is_public));
    wanted.extend(variables::toolchain_folders());
    for folder in program_folders() {
        wanted.extend(toolchain_of(&folder));
        wanted.insert(folder);
    }
    let mut readable = Vec::new();
    let wanted: BTreeSet<PathBuf> = wanted.iter().flat_map(fs::canonicalize).collect();
    for path in wanted {
        add_without(&private, path, &mut readable);
    }
    readable
}

/// Adds `path` to `readable`, leaving out the `private` paths. Landlock has no rule that denies, so a
/// folder that contains a private path is allowed entry by entry.
fn add_without(private: &[PathBuf], path: PathBuf, readable: &mut Vec<PathBuf>) {
    let mut inside = private.iter().filter(|it| it.starts_with(&path)).peekable();
    if inside.peek().is_none() {
        readable.push(path);
    } else if inside.all(|it| *it != path) {
        for entry in entries(&path).filter(|entry| !entry.is_symlink()) {
            add_without(private, entry, readable);
        }
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}

/// Returns the folders on `PATH`, and the places that symbolic links in those folders lead to.
fn program_folders() -> BTreeSet<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let listed: Vec<PathBuf> = env::split_paths(&path)
        .filter(|it| it.is_absolute())
        .collect();
    let links = listed.iter().flat_map(|folder| entries(folder));
    let targets = links
        .filter(|it| it.is_symlink())
        .flat_map(fs::canonicalize);
    let mut folders: BTreeSet<PathBuf> = listed.iter().cloned().collect();
    for target in targets.filter(|target| target.is_file()) {
        match target.parent().filter(|folder| folder.ends_with("bin")) {
            Some(folder) => folders.insert(folder.to_owned()),
            None => folders.insert(target),
        };
    }
    folders
}

fn toolchain_of(programs: &Path) -> Vec<PathBuf> {
    let is_bin = programs.ends_with("bin") || programs.ends_with("shims");
    let Some(top) = programs
        .parent()
        .filter(|top| is_bin && top.parent().is_some())
    else {
        return Vec::new();
    };
    let is_home = env::home_dir().is_some_and(|home| home == top || home.join(".local") == top);
    if !is_home && WHOLE_TOOLCHAINS.iter().any(|it| top.join(it).exists()) {
        return vec![top.to_owned()];
    }
    let mut parts = Vec::from(BESIDE_PROGRAMS.map(|name| top.join(name)));
    // In a home folder, `share` holds private files such as the keyring.
    if !is_home {
        parts.push(top.join("share"));
    }
    parts
}
