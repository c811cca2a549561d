use crate::harness::*;

#[test]
fn the_table_counts_each_generation_or_a_sample_of_them() {
    // A beacon's two inner corners die, and are born again.
    for command in ["run", "run --engine bands", "run --skip-repeats", "stress"] {
        let folder = Folder::new();
        let beacon = format!("{command} --pattern beacon --size 6x6 --stats s.csv");
        folder.run(&format!("{beacon} -g 2")).ok();
        assert_matches(
            &folder.read("s.csv"),
            r"^generation,population,births,deaths,seconds,rss_bytes\n0,8,0,0,0\.\d{6},\d*\n",
        );
        assert_eq!(
            counts(&folder.read("s.csv")),
            ["0,8,0,0", "1,6,0,2", "2,8,2,0"]
        );
        folder
            .run(&format!("{beacon} -g 210 --stats-every 101"))
            .ok();
        assert_eq!(
            counts(&folder.read("s.csv")),
            ["0,8,0,0", "101,6,0,2", "202,8,2,0"]
        );
    }
}

#[test]
fn the_chart_has_both_lines_for_any_length_of_run() {
    for words in [
        "-g 0",
        "-g 5000",
        "-g 1e18 --skip-repeats --stats-every 1e16",
    ] {
        let folder = Folder::new();
        folder
            .run(&format!("--engine bands {words} --stats s.svg"))
            .ok();
        assert_matches(
            &folder.read("s.svg"),
            "^<svg.*Population.*#005AA0.*Generations a second.*</svg>",
        );
    }
}

#[test]
fn statistics_that_cannot_be_kept_are_an_error() {
    let folder = Folder::new();
    folder.write("board.csv", "0,1\n1,0");
    folder
        .run("board.csv --stats board.csv")
        .refused("already reads or writes");
    folder.run("--stats s.txt").refused(r"\.csv, \.svg");
    folder.run("--stats-every 5").refused("--stats");
    assert_eq!(folder.files(), 1);
    #[cfg(unix)]
    {
        let line = "ulimit -f 8; exec $0 -g 1e12 --engine bands --stats s.csv";
        assert_matches(
            &folder.shell(line).finish().exits(1).err,
            "s.csv: it is incomplete",
        );
    }
}
