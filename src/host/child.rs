//! Starts someone else's program, and makes sure that it ends together with every process that it
//! started.

use std::io;
use std::process::{self, Command, ExitStatus};
use std::sync::{PoisonError, RwLock};

use super::descendants::Descendants;

static SPAWNING: RwLock<()> = RwLock::new(());

/// Stops other threads from starting a child while the result is held. Hold it while writing an
/// executable file. A new child would briefly inherit the open file, and the OS refuses to run a file
/// that is open for writing.
pub fn hold_spawns() -> impl Sized {
    SPAWNING.read().unwrap_or_else(PoisonError::into_inner)
}

/// A child process. Dropping this value kills the process and its descendants.
pub struct Child {
    pub process: process::Child,
    #[cfg(windows)]
    job: Option<win32job::Job>,
}

impl Child {
    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        Child::spawn_leader(command)
    }

    /// Starts a program that will itself become the leader of a new process group.
    pub(crate) fn spawn_leader(command: &mut Command) -> io::Result<Child> {
        let _no_file_is_open = SPAWNING.write();
        let process = command.spawn()?;
        Ok(Child {
            #[cfg(windows)]
            job: job_for(&process),
            process,
        })
    }

    pub(crate) fn descendants(&self) -> Descendants {
        Descendants::of(self.process.id())
    }

    #[cfg(unix)]
    fn kill_all(&mut self) {
        use nix::sys::signal::{Signal, killpg};
        use nix::unistd::Pid;

        if let Ok(None) = self.process.try_wait() {
            Descendants::kill_below(self.process.id());
        }
        // This call fails only if every process of the group has ended.
        let _ = killpg(Pid::from_raw(self.process.id() as i32), Signal::SIGKILL);
    }

    #[cfg(windows)]
    fn kill_all(&mut self) {
        // `taskkill` also finds a descendant that began before the process had joined the job.
        if let Ok(None) = self.process.try_wait() {
            let id = self.process.id().to_string();
            let _ = Command::new("taskkill")
                .args(["/T", "/F", "/PID", &id])
                .output();
        }
        self.job = None;
    }
}

/// Puts `process` in a new job object. Windows kills every process in the job when the job is
/// dropped or we die, even a process whose parent has exited. Returns `None` if Windows refuses.
#[cfg(windows)]
fn job_for(process: &process::Child) -> Option<win32job::Job> {
    use std::os::windows::io::AsRawHandle;

    let mut limits = win32job::ExtendedLimitInfo::new();
    let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close()).ok()?;
    job.assign_process(process.as_raw_handle() as isize).ok()?;
    Some(job)
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill_all();
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Returns a phrase such as "exit code 3" or "signal SIGSEGV". `errors` is the program's standard error.
#[cfg_attr(not(unix), allow(unused_variables))]
pub fn describe_exit(status: ExitStatus, errors: &str) -> String {
    #[cfg(unix)]
    {
        use std::os::unix::process::ExitStatusExt;

        use nix::sys::signal::Signal;

        // When a signal kills a shell's child, the shell exits with 128 plus the signal's number and
        // prints one of these words. The code alone proves nothing, since a program can choose such a
        // code itself.
        const SHELLS_WORDS: [&str; 7] = [
            "Segmentation fault",
            "Aborted",
            "Killed",
            "Terminated",
            "Floating point",
            "Bus error",
            "Illegal instruction",
        ];
        let last_line = errors.lines().last().unwrap_or_default();
        let is_passed_on = SHELLS_WORDS.iter().any(|it| last_line.contains(it));
        let passed_on = status
            .code()
            .filter(|_| is_passed_on)
            .map(|code| code - 128);
        let number = status.signal().or(passed_on);
        match number.and_then(|number| Signal::try_from(number).ok()) {
            Some(Signal::SIGSEGV) => return "signal SIGSEGV, a bad use of memory".to_owned(),
            Some(signal) => return format!("signal {signal}"),
            None => {}
        }
    }
    match status.code() {
        Some(127) => "exit code 127, a command that was not found".to_owned(),
        Some(code) => format!("exit code {code}"),
        None => status.to_string(),
    }
}
