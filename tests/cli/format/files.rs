use std::fs;

use crate::harness::*;

#[test]
fn every_sample_file_gives_its_board_or_its_error() {
    let cases = fs::read_to_string(format!("{BOARDS}/cases.tsv")).unwrap();
    assert_eq!(cases.lines().count(), 1 + 82);
    for case in cases.lines().skip(1) {
        let [file, words, expected] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let mut command =
            Folder::new().command(BINARY, &format!("run {file} {words} --engine pool"));
        let done = Running::of(command.current_dir(BOARDS)).finish();
        match expected.strip_prefix("error: ") {
            Some(cause) => done.refused(&format!("{file}: .*({cause})")),
            None => {
                assert_eq!(
                    done.ok(),
                    fs::read_to_string(format!("{BOARDS}/{expected}")).unwrap(),
                    "{file}"
                )
            }
        }
    }
}

#[test]
fn options_win_over_the_file() {
    let folder = Folder::new();
    folder.write("a.rle", "x = 3, y = 1, rule = WireWorld:T3,3\n3o!");
    assert_eq!(
        rows(&folder.run("a.rle -g 1 --rule Life").ok()),
        ["XXX", "XXX", "XXX"]
    );
    assert_eq!(
        rows(
            &folder
                .run("a.rle -g 1 --rule Life --edges dead --size 5x3")
                .ok()
        ),
        ["OOXOO", "OOXOO", "OOXOO"]
    );
    folder.write("b.txt", ".O\nO.\n");
    assert_eq!(rows(&folder.run("b.txt -g 0").ok()), ["OX", "XO"]);
    let pattern = folder.run("b.txt -g 0 --format cells").ok();
    assert_eq!(rows(&pattern).len(), 20);
}

#[test]
fn a_coordinate_list_notes_its_assumed_edges() {
    assert_matches(
        &Folder::new().feed("-", "3 3 1 1\n2 2").exits(0).err,
        "dead edges were assumed",
    );
    assert_eq!(
        Folder::new()
            .feed("- --edges dead", "3 3 1 1\n2 2")
            .exits(0)
            .err,
        ""
    );
}

/// These bytes are also what every later release must go on reading.
#[test]
fn each_format_is_written_as_documented_and_reads_back() {
    let folder = Folder::new();
    folder.write("start.txt", "OOOO\nOOXX\nOXOO\n");
    for (name, expected) in [
        ("a.txt", &b"OOOO\nOOXX\nOXOO\n"[..]),
        (
            "a.rle",
            b"#CXRLE Pos=-1,0 Gen=0\nx = 3, y = 2, rule = B3/S23:P4,3\nb2o$o!\n",
        ),
        (
            "a.cells",
            b"!Generation 0, B3/S23, dead edges, 4x3 board\n....\n..OO\n.O..\n",
        ),
        ("a.pbm", b"P4\n4 3\n\x00\x30\x40"),
        ("a.PGM", b"P5\n4 3\n255\n\0\0\0\0\0\0\xff\xff\0\xff\0\0"),
    ] {
        assert_eq!(folder.run(&format!("start.txt -g 0 -o {name}")).ok(), "");
        assert_eq!(fs::read(folder.path(name)).unwrap(), expected);
        assert_eq!(
            shape(&folder.run(&format!("{name} -g 0")).ok()),
            [(0, 1), (0, 2), (1, 0)]
        );
    }
}

#[test]
fn forty_saved_and_sixty_more_is_a_hundred() {
    let folder = Folder::new();
    let start = "--random 0.4 --seed 5 --size 21x14 --edges torus --rule B36/S23 --engine pool";
    let unbroken = folder.run(&format!("{start} -g 100")).ok();
    for name in ["half.rle", "half.cells", "half.pbm", "half.pgm"] {
        folder.run(&format!("{start} -g 40 -o {name}")).ok();
        assert_eq!(
            folder.run(&format!("{name} -g 60")).ok(),
            unbroken,
            "{name}"
        );
    }
}

#[test]
fn an_output_that_would_fail_is_refused_before_the_run() {
    let folder = Folder::new();
    fs::create_dir(folder.path("folder.txt")).unwrap();
    for (words, cause) in [
        ("-o nowhere/a.txt", "folder does not exist"),
        ("-o folder.txt", "cannot write"),
        ("-o a.doc", r"use \.txt"),
        ("-o a.rle --mutate 0.1", "cannot hold mutants"),
        ("--checkpoint a.txt", r"must be \.rle"),
    ] {
        folder.run(&format!("-g 1e12 {words}")).refused(cause);
    }
    assert_eq!(folder.files(), 1);
}

#[test]
fn text_keeps_mutants() {
    let folder = Folder::new();
    folder.feed("- -g 1 --spread 0 -o a.txt", "COOMX").ok();
    assert_eq!(folder.read("a.txt"), "COOMO\n");
}

#[cfg(unix)]
#[test]
fn a_failed_save_leaves_the_old_file_and_prints_the_board() {
    let folder = Folder::new();
    folder.write("a.txt", "precious");
    let done = folder
        .shell("ulimit -f 1; exec $0 --size 60x60 --engine bands -o a.txt")
        .finish()
        .exits(1);
    assert_eq!(
        (shape(&done.out).len(), folder.read("a.txt"), folder.files()),
        (5, "precious".to_owned(), 1)
    );
}

#[cfg(unix)]
#[test]
fn a_save_goes_through_a_link_and_keeps_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    folder.write("real.txt", "old");
    fs::set_permissions(folder.path("real.txt"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.txt", folder.path("link.txt")).unwrap();
    folder.feed("- -g 0 -o link.txt", "XO").ok();
    assert_eq!(folder.read("real.txt"), "XO\n");
    assert_eq!(
        fs::metadata(folder.path("real.txt"))
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o640
    );
}

#[cfg(unix)]
#[test]
fn endless_input_is_refused() {
    run("/dev/zero").refused("limit is 128 MiB");
}

#[test]
fn a_4096_by_4096_grid_loads() {
    let folder = Folder::new();
    folder.write("big.txt", ("O".repeat(4095) + "X\n").repeat(4096));
    folder.run("big.txt -g 0 -o big.rle").ok();
    assert!(
        folder
            .read("big.rle")
            .starts_with("#CXRLE Pos=2047,-2048 Gen=0\nx = 1, y = 4096,")
    );
}

#[test]
fn what_a_file_may_not_mean_gets_a_note() {
    let folder = Folder::new();
    let notes = |words: &str| folder.run(&format!("{words} -g 0")).exits(0).err;
    let rows_alone = notes("--rule B36/S23 --edges torus --mutate 0.01 --seed 1 -o a.txt");
    assert_matches(
        &rows_alone,
        "run it with --rule B36/S23 --edges torus --mutate 0.01\n$",
    );
    assert_eq!(notes("-o a.txt"), "");
    assert_matches(
        &notes("--rule B0/S -o b.rle"),
        "b.rle is RLE under a B0 rule: Golly",
    );
    assert_matches(&notes("b.rle"), "b.rle is RLE under a B0 rule: Golly");
    folder.write("c.txt", "2\n7\nXO\nOX");
    assert_matches(&notes("c.txt"), r"side \(2\) and its generations \(7\)");
}
