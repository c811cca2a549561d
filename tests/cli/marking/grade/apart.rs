//! No student's program can change another's verdict, with namespaces or without.

use std::os::unix::fs::PermissionsExt;
use std::thread;

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, path_beneath_rules,
};

use super::real_programs::{ARGS, hand_in_as};
use super::*;

/// Runs `work` as if the kernel refused namespaces. Any Landlock rule forbids mounting, and those
/// of the first ABI also forbid renames between folders.
pub(super) fn under_landlock<T: Send>(abi: ABI, work: impl FnOnce() -> T + Send) -> T {
    let confined = || {
        let all = AccessFs::from_all(abi);
        let rules = Ruleset::default().handle_access(all).unwrap();
        let rules = rules.create().unwrap();
        let rules = rules.add_rules(path_beneath_rules(["/"], all)).unwrap();
        rules.restrict_self().unwrap();
        work()
    };
    thread::scope(|scope| scope.spawn(confined).join().unwrap())
}

pub(super) fn with_and_without_namespaces(test: impl Fn() + Sync) {
    test();
    under_landlock(ABI::V2, &test);
}

fn has_namespaces() -> bool {
    let probe = "unshare -Urmpin --fork --mount-proc mount -t tmpfs none /dev/shm";
    Folder::new().shell(probe).finish().code == Some(0)
}

#[test]
fn a_run_has_its_own_processes_network_and_shared_memory_and_changes_no_date() {
    if !has_namespaces() {
        return println!("skipped, since this system refuses namespaces");
    }
    let folder = Folder::new();
    folder.write("marks.csv", "");
    let marks = folder.path("marks.csv");
    let before = marks.metadata().unwrap();
    let (marks_name, our_process) = (marks.display(), std::process::id());
    let body = format!(
        "chmod 777 {marks_name}; touch -t 200001010000 {marks_name}
         [ -z \"$(ls /dev/shm)\" ] && : > /dev/shm/left || exit 11
         [ {our_process} -lt 20 ] || [ ! -e /proc/{our_process} ] || exit 12
         [ $(readlink /proc/self/ns/net) != $NETWORK ] || exit 13
         [ $(readlink /proc/self/ns/ipc) != $IPC ] || exit 14
         {RIGHT}"
    );
    submission(&folder, "work", &body);
    let ours = |kind| fs::read_link(format!("/proc/self/ns/{kind}")).unwrap();
    let (network, ipc) = (ours("net"), ours("ipc"));
    let told = format!(
        "--env NETWORK={} --env IPC={}",
        network.display(),
        ipc.display()
    );
    folder.run(&format!("{GRADE} work --repeat 1 {told}")).ok();
    let after = marks.metadata().unwrap();
    assert_eq!(after.permissions().mode(), before.permissions().mode());
    assert_eq!(after.modified().unwrap(), before.modified().unwrap());
}

#[test]
fn the_temporary_folder_may_be_in_shared_memory() {
    let folder = Folder::new();
    submission(&folder, "work", &format!("{RIGHT} > /dev/stdout"));
    let line = format!("TMPDIR=/dev/shm $0 {GRADE} work --case rule-1");
    folder.shell(&line).finish().ok();
}

#[test]
fn a_program_dies_of_its_own_signals_and_is_not_process_1() {
    with_and_without_namespaces(|| {
        for signal in ["ALRM", "ABRT"] {
            let run = format!("--run 'kill -{signal} $$; exit {{generations}}'");
            let folder = Folder::new();
            let page = folder
                .run(&format!("grade {run} --case rule-1"))
                .exits(1)
                .out;
            assert_matches(&page, &format!("^crashed: .*signal SIG{signal}"));
        }
    });
}

#[test]
fn a_program_that_signals_its_whole_group_does_not_end_its_init() {
    let folder = Folder::new();
    submission(
        &folder,
        "work",
        &format!("trap '' TERM; kill -TERM 0; {RIGHT}"),
    );
    let run = "--run 'exec sh life.sh {board} {generations}'";
    let words = format!("grade work {ALLOW} --no-sandbox {run} --case rule-1");
    folder.run(&words).ok();
}

#[test]
fn a_process_that_slips_away_from_its_run_is_killed() {
    with_and_without_namespaces(|| {
        // The child holds a lock for as long as it lives.
        let body =
            format!("exec 3> lock; flock -n 3 || exit 9; (env -i setsid sleep 600 &); {RIGHT}");
        grade(&body, "--case rule-1").ok();
    });
}

/// Takes a named semaphore and a System V one, and gives them back only if `POSTS`.
const WITH_SEMAPHORES: &str = r#"#include <fcntl.h>
#include <semaphore.h>
#include <sys/sem.h>
__attribute__((constructor)) static void use_semaphores(void) {
    sem_t *mutex = sem_open("/NAME", O_CREAT, 0644, 1);
    sem_wait(mutex);
    if (POSTS) sem_post(mutex);
    int set = semget(0x7412, 1, IPC_CREAT | 0600);
    struct sembuf until_zero = {0, 0, 0}, up = {0, 1, 0};
    semop(set, &until_zero, 1);
    if (!POSTS) semop(set, &up, 1);
}
int main("#;

#[test]
#[ignore = "needs a C compiler"]
fn a_semaphore_that_one_run_leaves_reaches_no_other_and_the_markers_own_stays() {
    with_and_without_namespaces(|| {
        let markers = tempfile::Builder::new()
            .prefix("sem.")
            .tempfile_in("/dev/shm")
            .unwrap();
        // All zeros is a semaphore with no permit.
        markers.as_file().set_len(32).unwrap();
        let name = &markers.path().to_str().unwrap()["/dev/shm/sem.".len()..];
        let folder = Folder::new();
        for (student, posts) in [("a", "0"), ("b", "1"), ("c", "1")] {
            let code = WITH_SEMAPHORES
                .replace("NAME", name)
                .replace("POSTS", posts);
            hand_in_as(student, &folder, "bands.c", &[("int main(", &code)]);
        }
        let words = format!("grade a b c {ARGS} --case rule-1 --jobs 2");
        assert_matches(&folder.run(&words).ok(), "3 right");

        let files = fs::read_dir("/dev/shm")
            .unwrap()
            .map(|it| it.unwrap().path());
        let left = files.filter(|path| path.to_string_lossy().ends_with(name));
        assert_eq!(Vec::from_iter(left), [markers.path()]);
        assert_eq!(fs::read(markers.path()).unwrap(), [0; 32]);
    });
}

#[test]
fn a_failure_that_a_neighbour_may_have_caused_is_tried_again_alone() {
    let refusals = [
        "while :; do :; done",
        "echo 'fork: Resource temporarily unavailable' >&2; exit 1",
        "echo 'write: No space left on device'; exit",
    ];
    for refusal in refusals {
        // The first student's program is refused something, only once.
        let folder = Folder::new();
        let top = folder.path("").display().to_string();
        let once = format!("mkdir {top}refused 2>/dev/null && {{ {refusal}; }}; {RIGHT}");
        submission(&folder, "a", &once);
        submission(&folder, "b", RIGHT);
        let words = format!("{GRADE} --no-sandbox --case rule-1 --timeout 3 a b");
        assert_matches(&folder.run(&format!("{words} --jobs 2")).ok(), "2 right");

        fs::remove_dir(folder.path("refused")).unwrap();
        assert_matches(&folder.run(&words).exits(1).out, "1 right");
    }
}

#[test]
fn a_rare_wrong_board_beside_a_quiet_neighbour_is_not_forgiven() {
    let folder = Folder::new();
    let top = folder.path("").display().to_string();
    let once = format!(r#"mkdir {top}seen 2>/dev/null && set -- "$1" 0; {RIGHT}"#);
    submission(&folder, "a", &once);
    submission(&folder, "b", RIGHT);
    let words = format!("{GRADE} --no-sandbox --case rule-1 --jobs 2 a b");
    assert_matches(&folder.run(&words).exits(1).out, "a: flaky");
}

#[test]
#[ignore = "runs cargo inside the sandbox"]
fn a_kernel_that_refuses_renames_fails_no_student() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("work/src")).unwrap();
    folder.write(
        "work/Cargo.toml",
        "[package]\nname = 'mine'\nedition = '2021'\n",
    );
    folder.write(
        "work/src/lib.rs",
        "pub fn echo() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }",
    );
    folder.write("work/src/main.rs", "fn main() { mine::echo() }");
    let run = |words| under_landlock(ABI::V1, || folder.run(words));
    assert_matches(&run("grade work --case generations-1").ok(), "^right: ");

    let links = "grade work --build 'ln Cargo.toml src' --run 'cat # {generations}'";
    run(links).refused("work was not graded: .*Linux 5.19");
}
