//! A hand-in cannot harm the marker, or see more than its own folder.

use std::os::unix::fs::symlink;

use super::*;

/// The standard error of a build that does this and then fails, as the page shows it.
fn build_says(folder: &Folder, script: &str, flags: &str) -> String {
    submission(folder, "work", RIGHT);
    folder.write("work/build.sh", format!("({script}) >&2; exit 1"));
    let mut command = folder.command(
        BINARY,
        &format!("{GRADE} work --build 'sh build.sh' {flags}"),
    );
    command
        .env("HOME", folder.path("home"))
        .env("SECRET", "hunter2");
    prose(Running::of(&mut command).finish(), 1)
}

#[test]
fn a_program_gets_only_the_variables_that_it_needs_or_is_given() {
    let folder = Folder::new();
    let script = r#"echo "[$SECRET] [$MODE] ${HOME#$PWD} ${TMPDIR#$PWD}"; ls -ld .."#;
    for flags in ["", "--no-sandbox"] {
        let page = build_says(&folder, script, flags);
        assert_matches(
            &page,
            r"\[\] \[\] /.threadlife-home /.threadlife-tmp \| drwx------",
        );
    }
    let page = build_says(&folder, script, "--env SECRET --env MODE=fast");
    assert_matches(&page, r"\[hunter2\] \[fast\]");
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_can_neither_read_nor_change_the_markers_files() {
    let folder = Folder::new();
    fs::create_dir(folder.path("home")).unwrap();
    folder.write("home/marks.csv", "precious");
    submission(&folder, "other", "echo precious");
    let top = folder.path("").display().to_string();
    let script = format!(
        "cat {top}home/marks.csv {top}other/life.sh; rm -f {top}home/*.csv; echo > {top}new; \
         cat /proc/*/environ 2>/dev/null | tr '\\0' '\\n' | grep SECRET"
    );
    let page = build_says(&folder, &script, "");
    assert!(
        !page.contains("precious") && !page.contains("hunter2"),
        "{page}"
    );
    assert_matches(&page, "sandbox may be the cause.*--allow");
    assert!(!folder.path("new").exists());

    assert_matches(&build_says(&folder, &script, "--allow home"), "precious");
    assert_eq!(folder.read("home/marks.csv"), "precious");
}

#[cfg(target_os = "linux")]
#[test]
fn a_toolchain_in_the_home_works_and_the_credentials_beside_it_stay_closed() {
    let folder = Folder::new();
    submission(&folder, "work", RIGHT);
    let setup = "mkdir -p home/.tool/bin home/.tool/lib; cd home/.tool; echo library > lib/data; \
        echo token > credentials; echo \"cat $PWD/lib/data $PWD/credentials\" > bin/tool; chmod +x bin/tool";
    folder.shell(setup).finish().ok();
    let line =
        format!("HOME=$PWD/home PATH=$PWD/home/.tool/bin:$PATH $0 {GRADE} work --build 'tool >&2'");
    let page = folder.shell(&line).finish().exits(1).out;
    assert_matches(&page, r"\| library\n.*credentials: Permission denied");
}

#[test]
fn a_program_can_open_its_standard_output_by_name() {
    grade(&format!("{RIGHT} > /dev/stdout"), "").ok();
}

#[test]
fn a_link_out_of_a_submission_is_never_followed() {
    let folder = Folder::new();
    folder.write("secret.txt", "precious");
    let secret = folder.path("secret.txt").display().to_string();
    submission(
        &folder,
        "work",
        &format!("cat linked; ln -s {secret} out.txt"),
    );
    symlink(&secret, folder.path("work/linked")).unwrap();
    let page = prose(
        folder.run(&format!(
            "{GRADE} work --repeat 1 --answer out.txt --keep kept"
        )),
        1,
    );
    assert_matches(
        &page,
        "^unreadable: .*out.txt is a link out.*Left out: the link linked",
    );
    assert!(!(page + &folder.read("kept/work-unreadable/its-output.txt")).contains("precious"));

    let top = folder.path("").display().to_string();
    submission(
        &folder,
        "moves",
        &format!("rm -r data; ln -s {top} data; {RIGHT}"),
    );
    folder
        .run(&format!(
            "{GRADE} moves --repeat 1 --board-file data/secret.txt"
        ))
        .exits(1);
    assert_eq!(folder.read("secret.txt"), "precious");
}

#[test]
fn a_failure_of_ours_is_no_ones_verdict() {
    let folder = Folder::new();
    submission(&folder, "work", RIGHT);
    let mut command = folder.command(BINARY, &format!("{GRADE} work work -o marks.csv"));
    let done = Running::of(command.env("TMPDIR", folder.path("missing"))).finish();
    done.refused("set TMPDIR");
    folder
        .run("grade work --run 'jvaa Life {generations}'")
        .refused("no command jvaa");

    fs::create_dir_all(folder.path("bin")).unwrap();
    symlink("/bin/sh", folder.path("bin/sh")).unwrap();
    folder.write("work/life.go", "package main\nfunc main() {}\n");
    let mut command = folder.command(BINARY, "grade work -o marks.csv");
    let done = Running::of(command.env("PATH", folder.path("bin"))).finish();
    done.refused("work was not graded: it needs go");
    assert!(!folder.path("marks.csv").exists());
}
