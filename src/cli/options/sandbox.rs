//! The options of the sandbox, in which `grade` and `races` run someone's own program.

use std::path::PathBuf;

use bytesize::{GIB, MIB};
use clap::Args;

use super::{flags, values};
use crate::cli::{Failure, console};
use crate::marking::Machine;
use crate::marking::sandbox::copying::PrivateFolder;
use crate::marking::sandbox::run_limits::{Crowding, RunLimits};
use crate::marking::sandbox::{self, Policy, Wishes};

const SANDBOX: &str = "The sandbox";
const USUAL_MEMORY: u64 = 2 * GIB;

#[derive(Args, Clone)]
pub struct SandboxOptions {
    /// Let programs read this file or folder too (repeatable)
    #[arg(long, value_name = "PATH", help_heading = SANDBOX)]
    pub allow: Vec<PathBuf>,
    /// Pass on this environment variable, or set it (repeatable)
    #[arg(long, value_name = "NAME[=VALUE]", help_heading = SANDBOX)]
    pub env: Vec<String>,
    /// Limit on the memory that one run has in use, such as 512M or 4G [default: 2G]
    #[arg(long, value_name = "SIZE", value_parser = values::memory, help_heading = SANDBOX)]
    pub memory: Option<u64>,
    /// Let programs read, write and connect wherever you can
    #[arg(long, help_heading = SANDBOX)]
    pub no_sandbox: bool,
}

impl SandboxOptions {
    /// Sets up the sandbox. A problem that would fail every program is reported here, before any runs.
    ///
    /// The `private` paths and the current folder stay unreadable. `may_be_foreign` is `true` if the
    /// programs may not be the user's own.
    pub fn machine(
        &self,
        mut private: Vec<PathBuf>,
        may_be_foreign: bool,
        jobs: usize,
    ) -> Result<Machine, Failure> {
        if let Err(cause) = PrivateFolder::new() {
            let problem =
                format!("cannot make a temporary folder here ({cause}); set TMPDIR to another");
            return Err(Failure::refused(&std::env::temp_dir(), problem));
        }
        if let Some(missing) = self.allow.iter().find(|path| !path.exists()) {
            return Err(Failure::refused(
                missing,
                "--allow names no file or folder; check the name",
            ));
        }
        check_confinement(
            self.no_sandbox,
            sandbox::can_confine_files(),
            may_be_foreign,
        )?;
        private.extend(std::env::current_dir());
        let policy = Policy::new(Wishes {
            variables: &self.env,
            allowed: &self.allow,
            private,
            is_confined: !self.no_sandbox,
        });
        let policy = policy.map_err(|cause| {
            Failure::Usage(format!(
                "{cause}; check that the temporary folder has room, and the limits on processes"
            ))
        })?;
        Ok(Machine {
            policy,
            crowding: Crowding::new(jobs),
        })
    }

    /// `cells` is the number of cells of a board, since a program may have a thread for each cell.
    pub fn limits(&self, cells: usize) -> RunLimits {
        RunLimits::for_a_program(self.memory.unwrap_or(USUAL_MEMORY), cells)
    }

    /// Returns these options as the user would type them.
    pub fn flags(&self) -> Vec<String> {
        let mebibytes = |bytes: u64| format!("{}M", bytes as f64 / MIB as f64);
        let mut words = vec![
            flags("allow", self.allow.iter().map(|path| path.display())),
            flags("env", &self.env),
            flags("memory", self.memory.map(mebibytes)),
        ];
        words.extend(self.no_sandbox.then(|| "--no-sandbox".to_owned()));
        words
    }
}

/// On a system with no sandbox, refuses a program that may be someone else's, unless `--no-sandbox` was
/// given. The user's own program gets only a note.
fn check_confinement(
    is_waived: bool,
    is_possible: bool,
    may_be_foreign: bool,
) -> Result<(), Failure> {
    const LACK: &str = "this system cannot confine a program's files (that needs Linux's Landlock)";
    match (is_waived || is_possible, may_be_foreign) {
        (true, _) => {}
        (false, false) => console::note(format!("{LACK}, so this one can do whatever you can")),
        (false, true) => {
            let advice = "use a container or a spare account, and give --no-sandbox";
            return Err(Failure::Usage(format!("{LACK}; {advice}")));
        }
    }
    Ok(())
}

#[test]
fn without_landlock_only_the_current_folder_is_run_unasked() {
    assert!(check_confinement(false, true, true).is_ok());
    assert!(check_confinement(true, false, true).is_ok());
    assert!(check_confinement(false, false, false).is_ok());
    let refusal = check_confinement(false, false, true).unwrap_err();
    assert!(refusal.text().contains("--no-sandbox"));
}
