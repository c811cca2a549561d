//! The processes that came from one command, even those that have left its process group, as
//! `timeout` and `setsid` do.
//!
//! They are known by a variable that they inherit. Only Linux shows that, in `/proc`; elsewhere none
//! is found.

use std::fs;
use std::process::Command;

pub struct Descendants {
    variable: String,
}

impl Descendants {
    /// Marks whatever `command` will start.
    pub(super) fn of(command: &mut Command, unique_name: &str) -> Descendants {
        let name = format!("THREADLIFE_RUN_{unique_name}");
        command.env(&name, "1");
        let variable = format!("{name}=1");
        Descendants { variable }
    }

    fn processes(&self) -> impl Iterator<Item = i32> {
        numbered_folders("/proc").filter(|id| {
            let environment = fs::read(format!("/proc/{id}/environ")).unwrap_or_default();
            let mut variables = environment.split(|&byte| byte == 0);
            variables.any(|variable| variable == self.variable.as_bytes())
        })
    }

    #[cfg(target_os = "linux")]
    pub(super) fn threads(&self) -> impl Iterator<Item = i32> {
        self.processes()
            .flat_map(|id| numbered_folders(&format!("/proc/{id}/task")))
    }

    #[cfg(unix)]
    pub(super) fn kill(&self) {
        use std::collections::HashSet;

        use nix::sys::signal::{Signal, kill};
        use nix::unistd::Pid;

        // One may start another while we look.
        const MOST_ROUNDS: usize = 100;
        let mut killed = HashSet::new();
        for _ in 0..MOST_ROUNDS {
            let before = killed.len();
            for id in self.processes().filter(|&id| killed.insert(id)) {
                let _ = kill(Pid::from_raw(id), Signal::SIGKILL);
            }
            if killed.len() == before {
                return;
            }
        }
    }

    /// The processor time that they have used, in hundredths of a second.
    pub fn ticks(&self) -> Option<u64> {
        let ticks_of = |id| {
            let status = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
            let (_, after_name) = status.rsplit_once(')')?;
            // In user code and in the kernel, by itself and by the children that it has waited for.
            let times = after_name.split_whitespace().skip(11).take(4);
            times
                .map(|time| time.parse::<u64>().ok())
                .sum::<Option<u64>>()
        };
        self.processes()
            .filter_map(ticks_of)
            .reduce(u64::wrapping_add)
    }
}

fn numbered_folders(parent: &str) -> impl Iterator<Item = i32> + use<> {
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}
