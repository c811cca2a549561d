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
        (Signal::SIGINT, "barrier-free"),
        (Signal::SIGINT, "rows"),
    ];
    for (signal, engine) in cases
        .into_iter()
        .filter(|&(signal, _)| signal != Signal::SIGHUP || cfg!(target_os = "linux"))
    {
        let running = begun(Folder::new().start(&format!("{SOUP} {ENDLESS} --engine {engine}")));
        send(&running, signal);
        assert_is_true_to_its_number(&running.finish().exits(130).out);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_ignored_signal_stays_ignored() {
    for (name, signal) in [("HUP", Signal::SIGHUP), ("INT", Signal::SIGINT)] {
        let folder = Folder::new();
        // It cannot finish until its output is read, which is after the signal.
        let line = format!("trap '' {name}; exec $0 {SOUP} -g 900 -v --every 1 --engine pool");
        let running = begun(folder.shell(&line));
        send(&running, signal);
        assert_matches(&running.finish().ok(), r"final configuration \(900\)");
    }
}

fn insist(mut running: Running, signal: Signal) -> Finished {
    within_a_minute(move || {
        while running.0.try_wait().unwrap().is_none() {
            send(&running, signal);
            thread::yield_now();
        }
        running.finish()
    })
}

#[test]
fn any_second_signal_ends_a_stuck_run_and_leaves_no_temporary_file() {
    for signal in [Signal::SIGINT, Signal::SIGTERM] {
        let folder = Folder::new();
        let running = begun(folder.start("-g 9 -v --inject-fault stall:0:1 -o a.gif"));
        assert_eq!(folder.files(), 1);
        assert_eq!(insist(running, signal).exits(130).out, "");
        assert_eq!(folder.files(), 0);

        let running = begun(folder.shell("mkfifo f.rle; exec $0 -v -o f.rle"));
        insist(running, signal).exits(130);
    }
}

#[test]
fn an_interrupted_benchmark_keeps_its_finished_rows() {
    let folder = Folder::new();
    let words = "bench --size 1x1,900x900 --engine sequential -g 5000 --rounds 1 -o a.csv";
    let mut running = folder.start(words);
    let running = within_a_minute(|| {
        let mut lines = BufReader::new(running.0.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().starts_with("1x1")));
        running
    });
    send(&running, Signal::SIGINT);
    running.finish().exits(130);
    assert_matches(&folder.read("a.csv"), "^size,.*\n1x1,sequential,[^\n]*\n$");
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
    let end = r#"\n\{"event":"end","complete":false,[^\n]*\}\n$"#;
    assert_matches(&folder.read("t.jsonl"), end);
}

#[test]
fn ctrl_c_ends_the_process_by_its_signal_so_that_a_shells_loop_stops() {
    use std::os::unix::process::ExitStatusExt;

    let mut running = begun(Folder::new().start(&format!("{SOUP} {ENDLESS}")));
    send(&running, Signal::SIGINT);
    let status = within_a_minute(move || running.0.wait().unwrap());
    assert_eq!(status.signal(), Some(Signal::SIGINT as i32));
}

#[test]
fn a_second_run_on_the_same_checkpoint_or_statistics_is_refused() {
    let folder = Folder::new();
    let first = begun(folder.start(&format!(
        "{SOUP} {ENDLESS} --checkpoint c.rle --stats s.csv"
    )));
    for words in ["--checkpoint c.rle --resume", "--stats s.csv"] {
        let second = folder.run(&format!("{SOUP} {words}"));
        second.refused("another run is writing it");
    }
    // After a kill there is nothing to clear by hand.
    drop(first);
    folder.run(&format!("{SOUP} --checkpoint c.rle")).ok();
    assert_eq!(folder.files(), 2);
}

#[test]
fn what_a_killed_save_left_is_removed_by_the_next_but_a_live_one_is_spared() {
    let folder = Folder::new();
    let stuck = begun(folder.start("-g 9 -v --inject-fault stall:0:1 -o a.gif"));
    folder.run("-o b.txt").ok();
    assert_eq!(folder.files(), 2);
    drop(stuck);
    folder.run("-o b.txt").ok();
    assert_eq!(folder.files(), 1);
}

#[test]
fn a_signal_stops_the_search_for_an_ending_that_came_before_the_checkpoint() {
    // A glider rounds this torus in 4 * 2999 * 3001 generations.
    let job = "--pattern glider --size 2999x3001 --edges torus --engine bands --checkpoint c.rle";
    let folder = Folder::new();
    folder.run(&format!("{job} -g 4 -o x.rle")).ok();
    let far = folder.read("c.rle").replace("Gen=4", "Gen=1000000000000");
    folder.write("c.rle", far);
    let mut running = folder.start(&format!("{job} --to 1e12 --until-end --resume -o x.rle"));
    let running = within_a_minute(|| {
        let mut lines = BufReader::with_capacity(1, running.0.stderr.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains("resuming")));
        running
    });
    send(&running, Signal::SIGTERM);
    assert_matches(
        &running.finish().exits(130).err,
        "interrupted after generation 1000000000000",
    );
}
