use std::fs::File;
use std::io::Read;
use std::os::unix::fs::symlink;

use nix::sys::signal::{Signal, kill};
use nix::sys::stat::Mode;
use nix::unistd::{Pid, mkfifo};

use super::*;
use crate::watchdog::within_a_minute;

#[test]
fn the_original_is_never_changed_and_its_name_reaches_no_command() {
    let folder = Folder::new();
    let name = "a'; touch ran; '$(touch ran)";
    submission(
        &folder,
        name,
        &format!("echo new > linked; rm -f notes; {RIGHT}"),
    );
    folder.write("outside", "old");
    folder.write(&format!("{name}/notes"), "old");
    symlink(folder.path("outside"), folder.path(name).join("linked")).unwrap();
    let quoted = shlex::try_quote(name).unwrap();
    folder
        .run(&format!(
            "{GRADE} --repeat 1 --build 'touch built' {quoted}"
        ))
        .ok();
    assert_eq!(folder.read("outside"), "old");
    assert_eq!(folder.files(), 2);
    assert_eq!(fs::read_dir(folder.path(name)).unwrap().count(), 3);
}

#[test]
fn the_board_takes_the_samples_name_and_style_and_carries_the_count() {
    let folder = Folder::new();
    folder.write(
        "Input Grid.txt",
        format!("7\r\n{}", "0,1,0,0,1,0,0,0\r\n".repeat(9)),
    );
    let style = r#"[ $(grep -c '^\([01],\)\{7\}[01].$' "Input Grid.txt") = 9 ] || exit 9"#;
    submission(
        &folder,
        "work",
        &format!("{style}; '{BINARY}' 'Input Grid.txt' --engine bands"),
    );
    let flags = "--like 'Input Grid.txt' --repeat 1";
    folder
        .run(&format!("grade work {ALLOW} --run 'sh life.sh' {flags}"))
        .ok();
}

#[test]
fn input_is_the_board_or_the_given_text_and_the_answer_may_be_a_file() {
    grade("life - $2", "").ok();
    let folder = Folder::new();
    submission(
        &folder,
        "work",
        "read count || exit 9; life board.txt $count > out.txt; echo done",
    );
    let start =
        &format!("grade work {ALLOW} --repeat 1 --run 'sh life.sh' --stdin {{generations}}");
    folder.run(&format!("{start} --answer out.txt")).ok();
    assert_matches(
        &folder.run(start).exits(1).out,
        r"^unreadable.*--answer.*\| done",
    );
}

#[test]
fn an_answer_left_by_an_earlier_run_does_not_count() {
    let body = format!("[ $run -gt 13 ] || {RIGHT} > out.txt");
    assert_matches(
        &grade(&body, "--answer out.txt").exits(1).out,
        "^unreadable.*wrote no out.txt",
    );
}

#[test]
fn a_program_that_cannot_be_told_a_count_needs_one_and_hears_what_went_untested() {
    let folder = Folder::new();
    submission(&folder, "work", "life board.txt 1");
    let start = &format!("grade work {ALLOW} --repeat 1 --run 'sh life.sh'");
    folder.run(start).refused("how many generations.*-g N");
    let page = prose(folder.run(&format!("{start} -g 1")), 0);
    assert_matches(
        &page,
        "would also pass every case: aliased.*no other count was tested",
    );
}

/// A script that leaves children holding a pipe, and the pipe, which ends once all have ended.
fn brood(folder: &Folder) -> String {
    let pipe = folder.path("pipe");
    mkfifo(&pipe, Mode::S_IRWXU).unwrap();
    let escapes = if cfg!(target_os = "linux") {
        "setsid"
    } else {
        ""
    };
    format!(
        "exec 3> '{}'; sleep 600 & {escapes} sleep 600 & echo >&3; wait",
        pipe.display()
    )
}

#[test]
fn a_hung_run_is_killed_with_its_children_and_its_other_cases_are_skipped() {
    let folder = Folder::new();
    submission(&folder, "work", &brood(&folder));
    let running = folder.start(&format!("{GRADE} work --timeout 1 --no-sandbox"));
    let pipe = folder.path("pipe");
    within_a_minute(|| fs::read(pipe).unwrap());
    assert_matches(
        &prose(running.finish(), 1),
        "^hung: .*rule 0 of 1 passed [a-z ]* The case that failed is rule-1. Left out: no run was watched",
    );
}

#[test]
fn a_signal_ends_every_child_and_leaves_no_copy_and_keeps_the_rows_so_far() {
    [Signal::SIGINT, Signal::SIGQUIT]
        .into_iter()
        .for_each(interrupt_a_class);
}

fn interrupt_a_class(signal: Signal) {
    let folder = Folder::new();
    submission(&folder, "a", RIGHT);
    submission(&folder, "b", &brood(&folder));
    fs::create_dir(folder.path("temporary")).unwrap();
    let mut command = folder.command(
        BINARY,
        &format!("{GRADE} a b a --repeat 1 --no-sandbox -o marks.csv"),
    );
    let running = Running::of(command.env("TMPDIR", folder.path("temporary")));
    let (pipe, grader) = (folder.path("pipe"), Pid::from_raw(running.0.id() as i32));
    within_a_minute(move || {
        let mut pipe = File::open(pipe).unwrap();
        pipe.read_exact(&mut [0]).unwrap();
        kill(grader, signal).unwrap();
        pipe.read_to_end(&mut Vec::new()).unwrap();
    });
    assert_matches(&running.finish().exits(130).err, "2 submissions not graded");
    assert_matches(
        &folder.read("marks.csv"),
        "cases\"\n\"a\",\"right\",[^\n]*\n$",
    );
    assert_eq!(fs::read_dir(folder.path("temporary")).unwrap().count(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_that_only_our_load_holds_up_is_not_failed() {
    // It goes on once it has its cores back, which is at the first time limit.
    let body = format!("while [ $run = 14 ] && [ $(nproc) -lt $ALL ]; do :; done; {RIGHT}");
    let page = grade(&body, &format!("--timeout 3 --env ALL={}", cores())).ok();
    assert_matches(&page, "1 of 1 passed +held to one core");
}

#[test]
fn results_exist_from_the_start_and_hold_the_groups_that_have_finished() {
    let folder = Folder::new();
    let hang = brood(&folder);
    submission(
        &folder,
        "work",
        &format!("if [ $run = 4 ]; then {hang}; fi; {RIGHT}"),
    );
    let running = folder.start(&format!("{GRADE} work --no-sandbox -o results.json"));
    let pipe = folder.path("pipe");
    let _held = within_a_minute(|| File::open(pipe).unwrap());
    let scores = r#"not finish.*"rule",\s*"score": 1.*"edges",\s*"score": 0.*not run"#;
    assert_matches(&folder.read("results.json"), scores);
    kill(Pid::from_raw(running.0.id() as i32), Signal::SIGTERM).unwrap();
    running.finish().exits(130);
}

#[test]
fn a_budget_ends_a_grading_and_the_page_says_what_was_left_out() {
    let page = prose(
        grade(
            &format!("[ $run = 5 ] && sleep 600; {RIGHT}"),
            "--budget 5 --timeout 50",
        ),
        0,
    );
    assert_matches(
        &page,
        "^right: all 4 runs.*--budget ran out before edges-2, edges-3, generations, soups, races",
    );
    let page = prose(grade("sleep 600", "--budget 1"), 1);
    assert_matches(&page, "^hung: .*when --budget ran out");
}

#[test]
fn one_bad_submission_never_stops_the_rest() {
    let folder = Folder::new();
    submission(&folder, "floods", "exec yes >&2");
    submission(&folder, "huge", RIGHT);
    File::create(folder.path("huge/data"))
        .unwrap()
        .set_len(300 << 20)
        .unwrap();
    submission(&folder, "vanishes", "rm board.txt; mkdir board.txt");
    submission(&folder, "loops", RIGHT);
    symlink("..", folder.path("loops/up")).unwrap();
    mkfifo(&folder.path("loops/pipe"), Mode::S_IRWXU).unwrap();
    folder.write("late.tar", "");
    let names = "floods huge vanishes late.tar loops";
    let out = folder
        .run(&format!("{GRADE} --repeat 1 {names}"))
        .exits(1)
        .out;
    let lines = [
        "floods: hung: it wrote over 16 MiB",
        "huge: unbuilt: .*256 MiB",
        "vanishes: unbuilt: ",
        "late.tar: unbuilt: it is not a folder",
        "loops: right",
        "5 submissions: ",
    ];
    assert_matches(&out, &lines.join(".*\n"));
}

#[test]
fn bad_usage_is_refused_with_the_next_step() {
    let folder = Folder::new();
    submission(&folder, "work", RIGHT);
    folder.write("glider.rle", "x = 3, y = 3\nbo$2bo$3o!\n");
    let cases = [
        ("nowhere", "no such folder"),
        ("glider.rle", "a submission is a folder"),
        ("work --like glider.rle", "pattern.*give the course's grid"),
        ("work --like missing.txt", "missing.txt"),
        ("work --answer ../out.txt", "--answer must lie"),
        ("work --case 1:20,0", "no case.*rule-1"),
        ("work --repeat 0", "--repeat"),
        ("work -o marks.xlsx", r"\.csv"),
        ("work work -o results.json", "one submission"),
        ("work --build 'make N={generations}'", "needs -g"),
    ];
    for (words, error) in cases {
        folder.run(&format!("{GRADE} {words}")).refused(error);
    }
}
