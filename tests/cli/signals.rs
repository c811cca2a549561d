use std::io::{BufRead, BufReader};
use std::thread;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::harness::*;
use crate::watchdog::within_a_minute;

const SOUP: &str = "--random 0.4 --seed 2 --edges torus --size 12x12";
/// The one line of this log shows that the run, and so its signal handling, has begun.
const ENDLESS: &str = "-g 1e15 -v --trace-generations 1..1";

fn begun(mut running: Running) -> Running {
    within_a_minute(|| {
        let mut lines = BufReader::with_capacity(1, running.0.stderr.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().starts_with("g1 ")));
        running
    })
}

fn send(running: &Running, signal: Signal) {
    kill(Pid::from_raw(running.0.id() as i32), signal).unwrap();
}

/// Not if the tests themselves run under `nohup`, nor where the binary cannot tell.
fn hang_ups_reach_our_children() -> bool {
    cfg!(target_os = "linux") && Folder::new().shell("kill -HUP $$").finish().code.is_none()
}

fn assert_is_true_to_its_number(printed: &str) {
    let number = printed.split(['(', ')']).nth(1).unwrap();
    assert_eq!(
        printed,
        run(&format!("{SOUP} -g {number} --engine bands")).ok()
    );
}

#[test]
fn a_signal_prints_the_last_whole_board_under_its_true_number() {
    let cases = [
        (Signal::SIGINT, "actors"),
        (Signal::SIGTERM, "pool"),
        (Signal::SIGHUP, "bands"),
    ];
    for (signal, engine) in cases
        .into_iter()
        .filter(|&(signal, _)| signal != Signal::SIGHUP || hang_ups_reach_our_children())
    {
        let running = begun(Folder::new().start(&format!("{SOUP} {ENDLESS} --engine {engine}")));
        send(&running, signal);
        assert_is_true_to_its_number(&running.finish().exits(130).out);
    }
}

#[test]
fn under_nohup_a_hang_up_is_ignored() {
    let folder = Folder::new();
    let running = begun(folder.shell(&format!("trap '' HUP; exec $0 {SOUP} -g 300 -v --every 1")));
    send(&running, Signal::SIGHUP);
    assert_matches(&running.finish().ok(), r"final configuration \(300\)");
}

#[test]
fn a_second_ctrl_c_does_not_wait_for_the_generation() {
    let mut running =
        begun(Folder::new().start(&format!("{SOUP} {ENDLESS} --inject-fault stall:0:1")));
    let done = within_a_minute(|| {
        while running.0.try_wait().unwrap().is_none() {
            send(&running, Signal::SIGINT);
            thread::yield_now();
        }
        running.finish()
    });
    assert_eq!(done.exits(130).out, "");
}

#[test]
fn a_killed_run_resumes_from_its_checkpoint() {
    let folder = Folder::new();
    let running = folder.start(&format!(
        "{SOUP} -g 1e15 --checkpoint c.rle --checkpoint-every 1ms"
    ));
    let path = folder.path("c.rle");
    within_a_minute(move || {
        while !path.exists() {
            thread::yield_now();
        }
    });
    drop(running);
    assert_is_true_to_its_number(&folder.run("c.rle -g 5").ok());
}

#[test]
fn an_interrupted_stress_run_still_reports_and_closes_its_traces() {
    let folder = Folder::new();
    let running = begun(folder.start(&format!(
        "stress {SOUP} {ENDLESS} --json --trace-file t.json --trace-file t.jsonl"
    )));
    send(&running, Signal::SIGINT);
    assert_matches(&running.finish().exits(130).out, r#""mismatches":0"#);
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&folder.read("t.json")).unwrap()["complete"],
        false
    );
    assert!(
        folder
            .read("t.jsonl")
            .ends_with("{\"event\":\"end\",\"complete\":false}\n")
    );
}
