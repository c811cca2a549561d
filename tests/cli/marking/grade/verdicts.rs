use super::*;

#[test]
fn a_right_program_is_told_its_runs_and_that_they_prove_nothing() {
    let page = prose(grade(RIGHT, "--repeat 12"), 0);
    assert_matches(
        &page,
        "^right: all 48 runs passed .*does not prove.*no threads at all",
    );
    assert_matches(
        &page,
        "races 36 of 36 passed.* 12 of 12 passed beside busy threads",
    );
}

#[test]
fn a_steady_mistake_is_named_and_shrunk() {
    let cases = [
        (WRAPS, "edges-wrap", "[23] live cells after 1 generation"),
        (
            r#"life "$1" $(($2 + 1))"#,
            "one-too-many",
            "1 live cell after 0 generations",
        ),
        (
            r#"life "$1" 0"#,
            "unchanged",
            "1 live cell after 1 generation",
        ),
        (
            r#"life "$1" $2 --rule B36/S23"#,
            "wrong-rule.*B36/S23",
            "6 live cells after 1 generation",
        ),
    ];
    for (body, name, smallest) in cases {
        let page = prose(grade(body, ""), 1);
        assert_matches(
            &page,
            &format!("^wrong: .*{name}.*smallest.*: {smallest}\\..*its answer"),
        );
    }
}

#[test]
fn a_mistake_with_no_name_is_shrunk_by_running_the_program() {
    let body = r#"life "$1" $2 | sed '9s/^\(.......\)X/\1O/'"#;
    let page = prose(grade(body, ""), 1);
    assert_matches(
        &page,
        "^wrong: .*1 live cell after 0 generations.*--case 0:7,7 work",
    );
}

#[test]
fn the_printed_command_fails_again_until_the_program_is_mended() {
    let folder = Folder::new();
    submission(&folder, "it's $HOME", WRAPS);
    let page = folder
        .run(&format!(r#"{GRADE} --repeat 1 "it's \$HOME""#))
        .exits(1)
        .out;
    let command = page.lines().last().unwrap().replacen("threadlife", "$0", 1);
    assert_matches(&folder.shell(&command).finish().exits(1).out, "^wrong");
    submission(&folder, "it's $HOME", RIGHT);
    assert_matches(
        &folder.shell(&command).finish().ok(),
        "^right: all 3 runs.*only the case",
    );
}

#[test]
fn one_bad_run_among_the_repeats_is_flaky() {
    let body = format!("if [ $run = 30 ]; then {WRAPS}; else {RIGHT}; fi");
    let page = prose(grade(&body, "--repeat 12"), 1);
    assert_matches(
        &page,
        "^flaky: one case gave 2 different boards, and failed 1 of its",
    );
}

#[test]
fn one_bad_run_of_a_case_that_is_not_repeated_is_flaky_and_not_wrong() {
    let body = format!(r#"if [ $run = 2 ]; then life "$1" 0; else {RIGHT}; fi"#);
    assert_matches(&prose(grade(&body, ""), 1), "^flaky: .*single generation");
}

#[test]
fn a_bug_of_one_run_in_ten_is_caught_in_19_gradings_of_20() {
    let folder = Folder::new();
    let mut names = String::new();
    for seed in 1..=20 {
        let draw = format!("set -- \"$1\" $2 $(echo {seed} $run | cksum)");
        let body = format!(r#"{draw}; life "$1" $(($2 + ($3 % 10 == 0)))"#);
        submission(&folder, &seed.to_string(), &body);
        names += &format!(" {seed}");
    }
    let out = folder
        .run(&format!("{GRADE} --jobs 4 {names}"))
        .exits(1)
        .out;
    assert!(out.matches(": flaky: ").count() >= 19, "{out}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_bug_that_needs_one_core_is_caught_there() {
    let body = format!("if [ $(nproc) = 1 ]; then {WRAPS}; else {RIGHT}; fi");
    let expected = match cores() {
        1 => "^wrong: .*there is only one core",
        _ => "2 of 2 passed left alone 0 of 2 passed held to one core 2 of 2",
    };
    assert_matches(&prose(grade(&body, "--repeat 2"), 1), expected);
}

#[test]
fn the_first_verdict_that_applies_wins() {
    let steps = [
        ("1", "echo nonsense; exit", "unreadable"),
        ("*", r#"life "$1" $(($2 + 1)); exit"#, "wrong"),
        ("14", r#"life "$1" 0; exit"#, "flaky"),
        ("3", "exit 3", "crashed"),
        ("4", "exec yes", "hung"),
    ];
    let mut arms = Vec::new();
    for (run, action, verdict) in steps {
        arms.push(format!("{run}) {action};;"));
        arms.sort_by_key(|arm| arm.starts_with('*'));
        let body = format!("case $run in {} esac; {RIGHT}", arms.concat());
        assert_matches(&grade(&body, "").exits(1).out, &format!("^{verdict}: "));
    }
    assert_matches(
        &grade("exec yes", "--build false").exits(1).out,
        "^unbuilt: ",
    );
}

#[test]
fn a_failure_shows_the_first_lines_of_the_error() {
    let crash = grade("seq 100 >&2; exit 3", "").exits(1).out;
    assert_matches(
        &crash,
        r"^crashed: .*exit code 3.*\| 1\n  \| 2\n.*\| \.\.\.",
    );
    assert!(!crash.contains("| 50"));
    let build = grade(
        RIGHT,
        "--build 'echo Life.java:3: error: no semicolon >&2; exit 1'",
    );
    assert_matches(
        &build.exits(1).out,
        r"^unbuilt: .*\| Life.java:3: error: no semicolon",
    );
    let wrong = grade(&format!("echo Exception in thread 7 >&2; {WRAPS}"), "");
    assert_matches(&wrong.exits(1).out, r"^wrong: .*\| Exception in thread 7");
}

#[test]
fn a_program_that_makes_its_own_board_is_wrong_and_has_no_race() {
    let own_boards = [
        "--pattern glider",
        "--random 0.4 --seed 7",
        "--random 0.4 --seed $run",
        "--random 0.4 --seed $((run / 3))",
    ];
    for own in own_boards {
        let body = format!("'{BINARY}' --engine sequential -g $2 {own}");
        let page = prose(grade(&body, "--repeat 12"), 1);
        assert_matches(&page, "^wrong: 13 of 13 .*given was never used.*--like");
        assert!(!page.contains("a race"), "{page}");
    }
}

#[test]
fn a_program_that_uses_its_board_badly_is_not_said_to_ignore_it() {
    let adds_a_row = format!("{RIGHT} | sed '3s/O/X/g'");
    let page = prose(grade(&adds_a_row, ""), 1);
    assert_matches(&page, "^wrong: .*smallest failing case");
}

#[test]
fn a_tally_counts_cases_and_not_second_looks() {
    let page = prose(grade(r#"life "$1" $(($2 + 1))"#, ""), 1);
    assert_matches(&page, " generations 0 of 4 passed ");
}

#[test]
fn a_program_that_is_never_readable_skips_the_repeats() {
    let page = prose(grade("echo nonsense", "--repeat 12"), 1);
    assert_matches(&page, "^unreadable: 13 of 13 .*repeats, since no answer");
}

#[test]
fn edges_and_rule_say_what_is_right() {
    grade(WRAPS, "--edges torus").ok();
    grade(r#"life "$1" $2 --rule B36/S23"#, "--rule B36/S23").ok();
    assert_matches(&grade(RIGHT, "--edges torus").exits(1).out, "edges-dead");
}

#[test]
fn a_submission_has_one_reading() {
    let marks = |live: &str, dead: &str| format!("{RIGHT} | sed '1d;s/X/{live}/g;s/O/{dead}/g'");
    let page = prose(grade(&marks("⬜", "⬛"), ""), 0);
    assert_matches(&page, "read with '⬜' for live");
    let swaps = format!(
        "if [ $((run % 2)) = 0 ]; then {}; else {}; fi",
        marks("⬜", "⬛"),
        marks("⬛", "⬜")
    );
    assert_matches(&grade(&swaps, "").exits(1).out, "^flaky: ");
}

#[test]
fn a_case_that_a_course_may_not_ask_for_is_named_with_the_way_to_skip_it() {
    let folder = Folder::new();
    submission(&folder, "fails", &format!("[ $2 = 0 ] && exit 1; {RIGHT}"));
    submission(
        &folder,
        "hangs",
        &format!("[ $2 = 0 ] && exec yes; {RIGHT}"),
    );
    let words = format!("{GRADE} --repeat 1 fails hangs");
    let advice =
        "the case that failed is generations-1; [^\n]*0 generations, give --skip generations-1";
    assert_matches(
        &folder.run(&words).exits(1).out,
        &format!("^fails: crashed: .*{advice}\nhangs: hung: .*{advice}"),
    );
    folder.run(&format!("{words} --skip generations-1")).ok();
    folder
        .run(&format!("{words} --skip soup"))
        .refused("no soup to skip.*soups");
}

#[test]
fn an_exit_code_is_no_signal_and_a_script_with_windows_line_ends_is_told_so() {
    assert_matches(&grade("exit 139", "").out, "exit code 139");
    assert_matches(&grade("sh -c 'kill -SEGV $$'; exit $?", "").out, "SIGSEGV");
    let folder = Folder::new();
    submission(&folder, "work", "");
    folder.write("work/life.sh", script(RIGHT).replace('\n', "\r\n"));
    assert_matches(
        &prose(folder.run(&format!("{GRADE} work --repeat 1")), 1),
        r"life.sh has Windows line ends",
    );
}

#[test]
fn an_unreadable_output_is_shown_and_kept_as_it_was() {
    let folder = Folder::new();
    submission(
        &folder,
        "work",
        r"for i in $(seq 20); do head -c 20 /dev/zero; echo; done",
    );
    let page = folder
        .run(&format!("{GRADE} work --repeat 1 --keep kept"))
        .exits(1)
        .out;
    assert_matches(&page, r"^unreadable: .*\| (\\0){20}\n");
    let row = "\0".repeat(20) + "\n";
    assert_eq!(
        folder.read("kept/work-unreadable/its-output.txt"),
        row.repeat(20)
    );
}

#[test]
fn a_failures_picture_shows_the_live_cells_of_its_start() {
    let page = grade(WRAPS, "--size 70x9 --case 1:3,69:4,69:5,69")
        .exits(1)
        .out;
    assert_matches(&page, r"\n4   \.+X   .*columns 0 to \d+, \d+ to 69");
}
