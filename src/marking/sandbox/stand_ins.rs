//! Builds a small C library, and loads it into each run where the kernel refuses namespaces or renames.
//! `stand_ins.c` explains the library.

use std::path::PathBuf;
use std::{fs, io};

use tempfile::TempPath;

use super::launch::LaunchPlan;
use super::variables;
use crate::host::shell;
use crate::marking::sandbox::copying::PrivateFolder;

/// Before glibc 2.34, the real functions are in these three libraries.
const COMPILE: &str =
    "cc -O1 -shared -fPIC stand_ins.c -o stand_ins.so -Wl,--no-as-needed -ldl -lrt -lpthread";

pub(super) struct StandIns {
    folder: PrivateFolder,
}

impl StandIns {
    /// Compiles the library. Returns `None` if there is no C compiler, and then no hand-in in C or Rust
    /// can be built either.
    pub fn build() -> io::Result<Option<StandIns>> {
        let stand_ins = StandIns {
            folder: PrivateFolder::new()?,
        };
        let folder = &stand_ins.folder.path;
        fs::write(folder.join("stand_ins.c"), include_str!("stand_ins.c"))?;
        let mut compiler = shell::command(COMPILE);
        let is_built = compiler.current_dir(folder).output()?.status.success();
        Ok(is_built.then_some(stand_ins))
    }

    pub fn library(&self) -> PathBuf {
        self.folder.path.join("stand_ins.so")
    }

    /// Changes `plan` so that the run loads the library, and gets its own names for semaphores.
    pub fn load_into(&self, plan: &mut LaunchPlan) -> io::Result<PrivateNames<'_>> {
        let mut builder = tempfile::Builder::new();
        let list = builder
            .prefix("threadlife-")
            .rand_bytes(12)
            .tempfile_in(&plan.streams)?;
        let list = list.into_temp_path();
        let variables = &mut plan.variables;
        // `LD_PRELOAD` cannot hold a path with a space, but `LD_LIBRARY_PATH` can.
        variables::put_first("LD_PRELOAD", "stand_ins.so", " ", variables);
        variables::put_first("LD_LIBRARY_PATH", &self.folder.path, ":", variables);
        // By default, AddressSanitizer refuses to start if another library was loaded first.
        variables::put_first("ASAN_OPTIONS", "verify_asan_link_order=0", ":", variables);
        variables.push(("THREADLIFE_NAMES".into(), list.to_path_buf().into()));
        Ok(PrivateNames {
            stand_ins: self,
            list,
        })
    }
}

/// The semaphores, queues and shared memory that one run has made. Dropping this value removes them.
pub(super) struct PrivateNames<'a> {
    stand_ins: &'a StandIns,
    list: TempPath,
}

impl Drop for PrivateNames<'_> {
    fn drop(&mut self) {
        if self.list.metadata().is_ok_and(|list| list.len() > 0) {
            let mut remover = shell::command(":");
            remover.current_dir(&self.stand_ins.folder.path);
            remover.env("LD_PRELOAD", "./stand_ins.so");
            remover.env("THREADLIFE_NAMES", &self.list);
            remover.env("THREADLIFE_REMOVE_NAMES", "1");
            // If the removal fails, a leftover semaphore does no harm, since no other run uses its name.
            let _ = remover.output();
        }
    }
}
