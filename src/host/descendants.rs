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
            // After `pthread_exit` in `main`, only the other threads show the variables.
            let of_last_thread = || {
                let thread = numbered_folders(&format!("/proc/{id}/task")).last()?;
                fs::read(format!("/proc/{id}/task/{thread}/environ")).ok()
            };
            let own = fs::read(format!("/proc/{id}/environ")).ok();
            let own = own.filter(|environment| !environment.is_empty());
            let environment = own.or_else(|| is_zombie(*id).then(of_last_thread)?);
            let environment = environment.unwrap_or_default();
            let mut variables = environment.split(|&byte| byte == 0);
            variables.any(|variable| variable == self.variable.as_bytes())
        })
    }

    pub(super) fn threads(&self) -> impl Iterator<Item = i32> {
        self.processes()
            .flat_map(|id| numbered_folders(&format!("/proc/{id}/task")))
    }

    /// Each thread that is in a call of `sleep`, and how often it has run. A thread that waits for
    /// a lock is not.
    pub(super) fn naps(&self) -> Vec<(i32, String)> {
        let read = |id, name| fs::read_to_string(format!("/proc/{id}/{name}")).unwrap_or_default();
        let is_napping = |&id: &i32| read(id, "wchan").contains("nanosleep");
        let napping = self.threads().filter(is_napping);
        let switches = |id| {
            let status = read(id, "status");
            let line = status
                .lines()
                .find(|line| line.starts_with("voluntary_ctxt"));
            (id, line.unwrap_or_default().to_owned())
        };
        napping.map(switches).collect()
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

fn is_zombie(id: i32) -> bool {
    let status = fs::read_to_string(format!("/proc/{id}/stat")).unwrap_or_default();
    status
        .rsplit_once(") ")
        .is_some_and(|(_, rest)| rest.starts_with('Z'))
}

fn numbered_folders(parent: &str) -> impl Iterator<Item = i32> + use<> {
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}
