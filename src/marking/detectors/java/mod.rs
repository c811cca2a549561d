//! The detector for Java is an agent with vector clocks. Its source is in `agent/`.

use std::fs;
use std::io::{self, Cursor, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::detector::{RaceDetector, RaceSearch};
use super::kit::Kit;
use crate::marking::sandbox::copying::PrivateFolder;
use crate::marking::sandbox::run_limits::RunLimits;
use crate::marking::sandbox::supervisor::{RunCondition, Supervisor};
use crate::marking::sandbox::{Launch, Sandbox};
use crate::marking::workspace::{Machine, Workspace};

pub(super) static DETECTOR: RaceDetector = RaceDetector {
    language: "Java",
    needs_own_build: false,
    install,
    prepare_run: |_, _| {},
    read: |evidence| evidence.own_report(),
    search: RaceSearch::Accesses,
    most_runs: 3,
};

macro_rules! sources {
    ($($name:literal),*) => {
        &[$((concat!($name, ".java"), include_str!(concat!("agent/", $name, ".java")))),*]
    };
}

#[rustfmt::skip]
const SOURCES: &[(&str, &str)] = sources![
    "Activity", "Agent", "BarrierCall", "BlindSpots", "Bridge", "Call", "Calls", "Clock", "Clocks", "Code",
    "Crashes", "Ending", "HeldLocks", "Hooks", "Instrumenter", "JdkHooks", "JdkInstrumenter", "Job", "Jobs",
    "LockCall", "Memory", "Monitors", "Overlap", "Pauses", "PlainCollectionCall", "Pool", "PoolCall",
    "ProgramInstrumenter", "Report", "SafeCollectionCall", "SimpleCall", "Site", "Tasks", "ThreadCall",
    "ThreadRecord", "ThreadStarts", "Threads", "Waits"
];
const REWRITER_WITH_ASM: &str = include_str!("agent/asm/Rewriter.java");
const REWRITER_WITH_CLASSFILE: &str = include_str!("agent/classfile/Rewriter.java");
const FIRST_WITH_CLASSFILE: u32 = 24;
const OLDEST: u32 = 17;
const ASM_OPTIONS: &str = "--add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED \
                           --add-exports java.base/jdk.internal.org.objectweb.asm.tree=ALL-UNNAMED";

/// The manifest puts the agent on the boot class path, so that the JDK's own classes can call the hooks
/// too.
const MANIFEST: &str =
    "Premain-Class: watcher.Agent\nBoot-Class-Path: agent.jar\nCan-Retransform-Classes: true\n";
/// Makes Java report four cores. On a machine with one core, a pool or a program that asks for the
/// number of cores would otherwise use only one thread.
const AS_WITH_FOUR_CORES: &str =
    "-XX:ActiveProcessorCount=4 -Djava.util.concurrent.ForkJoinPool.common.parallelism=4";
/// Makes javac start faster. It runs so briefly that the JVM's optimiser would cost more than it saves.
const QUICK_START: &str = "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC";
const TIME_TO_COMPILE: Duration = Duration::from_secs(60);

fn install(workspace: &Workspace, kit: &mut Kit) -> Result<(), String> {
    /// The agent's jar, which is compiled once for all submissions. Empty until then.
    static JAR: Mutex<Vec<u8>> = Mutex::new(Vec::new());
    let mut jar = JAR.lock().unwrap_or_else(PoisonError::into_inner);
    // After a failure, the next submission tries again, since a crowded machine could have been the
    // cause.
    if jar.is_empty() {
        *jar = compile_agent(workspace.machine).map_err(|cause| cause.to_string())?;
    }
    let path = kit.write("agent.jar", &*jar)?;
    let mut options = workspace
        .variable("JAVA_TOOL_OPTIONS")
        .unwrap_or_default()
        .to_owned();
    options.push(format!(
        " {AS_WITH_FOUR_CORES} -javaagent:\"{}\"",
        path.display()
    ));
    kit.set("JAVA_TOOL_OPTIONS", options);
    Ok(())
}

/// Compiles the agent in a private folder, which no submission can touch, and returns the jar.
fn compile_agent(machine: &Machine) -> io::Result<Vec<u8>> {
    let private = PrivateFolder::new()?;
    let (folder, streams) = (private.path.join("agent"), private.path.join("streams"));
    fs::create_dir(&folder)?;
    fs::create_dir(&streams)?;
    let sandbox = Sandbox::new(&machine.policy, &folder, &streams)?;
    let javac = |arguments: &str| {
        let supervisor = Supervisor {
            sandbox: &sandbox,
            crowding: &machine.crowding,
            limits: RunLimits::FOR_TOOLS,
            condition: RunCondition::Alone,
            answer_file: None,
            may_flood: false,
            timeout: TIME_TO_COMPILE,
            deadline: None,
        };
        let finished = supervisor.run(&Launch::new(&format!("javac {arguments}"), &folder), b"")?;
        match finished.end.is_success() {
            true => Ok(String::from_utf8_lossy(&finished.output).into_owned()),
            false => Err(io::Error::other(
                "javac is missing, or could not compile the watcher",
            )),
        }
    };
    let version = javac("-version")?;
    let major = version
        .split([' ', '.', '-', '\n', '\r'])
        .find_map(|word| word.parse::<u32>().ok());
    let (rewriter, options) = match major {
        Some(FIRST_WITH_CLASSFILE..) => (REWRITER_WITH_CLASSFILE, ""),
        Some(OLDEST..) => (REWRITER_WITH_ASM, ASM_OPTIONS),
        _ => return Err(io::Error::other(format!("it needs Java {OLDEST} or later"))),
    };
    let mut names = Vec::new();
    for (name, source) in [SOURCES, &[("Rewriter.java", rewriter)]].concat() {
        fs::write(folder.join(name), source)?;
        names.push(name);
    }
    javac(&format!("{QUICK_START} {options} -d . {}", names.join(" ")))?;
    jar_of(&folder.join("watcher"))
}

fn jar_of(package: &Path) -> io::Result<Vec<u8>> {
    let mut jar = ZipWriter::new(Cursor::new(Vec::new()));
    jar.start_file("META-INF/MANIFEST.MF", SimpleFileOptions::default())?;
    jar.write_all(MANIFEST.as_bytes())?;
    for class in fs::read_dir(package)? {
        let class = class?;
        jar.start_file(
            format!("watcher/{}", class.file_name().display()),
            SimpleFileOptions::default(),
        )?;
        jar.write_all(&fs::read(class.path())?)?;
    }
    Ok(jar.finish()?.into_inner())
}
