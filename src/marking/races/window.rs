//! Letting a Java program open a window. The sandbox keeps every other program from the display, since
//! a program that can use an X display can also read the keyboard.

use std::io::{self, Write};
use std::path::PathBuf;
use std::{env, fs};

use crate::marking::sandbox::Launch;
use crate::marking::workspace::Workspace;

const TOOLKITS: [&str; 3] = ["java.awt", "javax.swing", "javafx."];
const SOCKETS_OF_X: &str = "/tmp/.X11-unix";
/// The errors with which Java says that it cannot open a window.
const NO_DISPLAY: [&str; 4] = [
    "java.awt.HeadlessException",
    "Can't connect to X11",
    "libawt_xawt",
    "Unable to open DISPLAY",
];

/// Passes the user's display on, if there is a display and the program may use it.
pub(super) fn pass_display(workspace: &Workspace, launch: &mut Launch) -> io::Result<()> {
    let mut codes = workspace.sources.with(&["java"]).map(|it| it.code());
    let has_a_toolkit = codes.any(|code| TOOLKITS.iter().any(|name| code.contains(name)));
    let Some(display) = env::var_os("DISPLAY").filter(|_| has_a_toolkit) else {
        return Ok(());
    };
    launch.variables.push(("DISPLAY".into(), display));
    launch.sockets.push(SOCKETS_OF_X.into());
    // The X server cannot see the sandbox's shared memory.
    launch
        .variables
        .push(("NO_AWT_MITSHM".into(), "true".into()));

    let usual_keys = || Some(env::home_dir()?.join(".Xauthority"));
    let keys = env::var_os("XAUTHORITY")
        .map(PathBuf::from)
        .or_else(usual_keys);
    if let Some(keys) = keys.and_then(|path| fs::read(path).ok()) {
        let (mut file, copy) = tempfile::NamedTempFile::new_in(&workspace.copy)?.keep()?;
        file.write_all(&keys)?;
        launch.variables.push(("XAUTHORITY".into(), copy.into()));
    }
    Ok(())
}

/// Returns the cause and the next step, if `errors` show that the program could not open a window.
pub(super) fn lacked_a_display(errors: &str) -> Option<&'static str> {
    let next_step = match env::var_os("DISPLAY").is_some_and(|it| !it.is_empty()) {
        false => {
            "it opens a window, so it needs a display; run this on a desktop, or under xvfb-run"
        }
        true => {
            "it opens a window, so it needs a display, and could not use yours; check that the JDK \
             is not a headless one, and for a display over ssh, give --no-sandbox"
        }
    };
    NO_DISPLAY
        .iter()
        .any(|it| errors.contains(it))
        .then_some(next_step)
}
