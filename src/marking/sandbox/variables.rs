//! Chooses the environment variables of a confined program. Most of the marker's variables are left out,
//! since they can hold passwords.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::launch::Variables;

/// These variables are passed on, and so is every `LC_...` variable.
const GENERAL: [&str; 9] = [
    "PATH",
    "LANG",
    "LANGUAGE",
    "TZ",
    // Windows cannot start a program without the variables below.
    "SystemRoot",
    "SystemDrive",
    "windir",
    "ComSpec",
    "PATHEXT",
];

const FOR_TOOLCHAINS: [&str; 16] = [
    "JAVA_HOME",
    "GOROOT",
    "RUSTUP_TOOLCHAIN",
    "PYENV_ROOT",
    "PYENV_VERSION",
    "VIRTUAL_ENV",
    "CONDA_PREFIX",
    "LD_LIBRARY_PATH",
    "LIBRARY_PATH",
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "SDKROOT",
    "DEVELOPER_DIR",
    "INCLUDE",
    "LIB",
];

pub(super) fn value_of<'a>(name: &str, variables: &'a Variables) -> Option<&'a OsStr> {
    let (_, value) = variables.iter().rfind(|(other, _)| other == name)?;
    Some(value)
}

/// Puts `item` at the start of the list in the variable `name`.
pub(super) fn put_first(
    name: &str,
    item: impl Into<OsString>,
    separator: &str,
    variables: &mut Variables,
) {
    let mut value = item.into();
    if let Some(rest) = value_of(name, variables) {
        value.push(separator);
        value.push(rest);
    }
    variables.push((name.into(), value));
}

/// Returns the variables that every program gets. Each of `wished` is `NAME` or `NAME=VALUE`, and
/// overrides the usual value.
pub(super) fn passed_on(wished: &[String]) -> Variables {
    let ours = |name: &str| Some((name.into(), env::var_os(name)?));
    let usual = GENERAL.into_iter().chain(FOR_TOOLCHAINS);
    let mut variables: Variables = usual.filter_map(ours).collect();
    variables.extend(env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("LC_")));
    // Without `RUSTUP_HOME`, rustup would look for its toolchains in the sandbox's empty home folder.
    variables.extend(rustup_home().map(|folder| ("RUSTUP_HOME".into(), folder.into())));
    variables.extend(wished.iter().filter_map(|wish| match wish.split_once('=') {
        Some((name, value)) => Some((name.into(), value.into())),
        None => ours(wish),
    }));
    variables
}

fn rustup_home() -> Option<PathBuf> {
    let usual = || Some(env::home_dir()?.join(".rustup"));
    let folder = env::var_os("RUSTUP_HOME").map(PathBuf::from).or_else(usual);
    folder.filter(|folder| folder.is_dir())
}

/// Returns the folders of the toolchains that are found through a variable, and not through `PATH`.
#[cfg(target_os = "linux")]
pub(super) fn toolchain_folders() -> impl Iterator<Item = PathBuf> {
    let named = ["JAVA_HOME", "GOROOT"].into_iter().filter_map(env::var_os);
    named.map(PathBuf::from).chain(rustup_home())
}

/// Makes a home and a temporary folder inside `own`, and returns the variables that name them.
pub(super) fn make_home(own: &Path) -> io::Result<Variables> {
    let make = |name| {
        let folder = own.join(name);
        // The hand-in may contain an entry of this name, which could be a link that leads outside.
        let _ = fs::remove_dir_all(&folder).or_else(|_| fs::remove_file(&folder));
        fs::create_dir(&folder).map(|()| folder)
    };
    let home = make(".threadlife-home")?;
    let temporary = make(".threadlife-tmp")?;
    // Java ignores `HOME` and `TMPDIR`, so it gets the two folders as options.
    let java = format!(
        "-Duser.home=\"{}\" -Djava.io.tmpdir=\"{}\" -XX:-UsePerfData",
        home.display(),
        temporary.display()
    );
    let mut variables = vec![("JAVA_TOOL_OPTIONS".into(), java.into())];
    // The curses library refuses to start if `TERM` is not set.
    variables.push(("TERM".into(), "xterm".into()));
    variables.extend(["HOME", "USERPROFILE"].map(|name| (name.into(), home.clone().into())));
    variables.extend(["TMPDIR", "TEMP", "TMP"].map(|name| (name.into(), temporary.clone().into())));
    Ok(variables)
}
