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
fn the_chart_has_its_four_panels_for_any_length_of_run() {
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
            "^<svg.*Population.*#005AA0.*Generations a second.*Memory.*Elapsed time.*</svg>",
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

/// The numbers that a chart keeps for a resumed run.
fn history_in(svg: &str) -> serde_json::Value {
    let numbers = regex::Regex::new("<metadata[^>]*>(.*)</metadata>").unwrap();
    let saved: serde_json::Value =
        serde_json::from_str(&numbers.captures(svg).unwrap()[1]).unwrap();
    saved["history"].clone()
}

/// Each sample's generation and population. A short job has one sample in each stretch.
fn charted(svg: &str) -> Vec<String> {
    let history = history_in(svg);
    let ends = history["stretches"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["last"]);
    let seconds = ends.clone().map(|end| end["seconds"].as_f64().unwrap());
    assert!(seconds.is_sorted());
    ends.map(|end| format!("{},{}", end["generation"], end["population"]))
        .collect()
}

const JOB: &str = "--random 0.4 --seed 3 --engine bands --checkpoint c.rle --resume";

fn whole_job(generations: u64) -> Vec<String> {
    let folder = Folder::new();
    folder
        .run(&format!("{JOB} -g {generations} --stats s.csv"))
        .ok();
    let table = folder.read("s.csv");
    let two_columns = |row: &str| row.split(',').take(2).collect::<Vec<_>>().join(",");
    table.lines().skip(1).map(two_columns).collect()
}

#[test]
fn the_chart_covers_the_whole_job_and_marks_each_resume() {
    let folder = Folder::new();
    for goal in [40, 70, 100, 100] {
        folder.run(&format!("{JOB} -g {goal} --stats s.svg")).ok();
    }
    let svg = folder.read("s.svg");
    assert_eq!(charted(&svg), whole_job(100));
    assert_eq!(history_in(&svg)["resumes"], serde_json::json!([40, 70]));
    assert_eq!(svg.matches("\nresumed\n").count(), 2 * 4);
    assert_eq!(folder.files(), 2);
}

#[test]
fn a_chart_that_is_ahead_of_its_checkpoint_is_drawn_again_from_there() {
    let folder = Folder::new();
    folder.run(&format!("{JOB} -g 20 --stats s.svg")).ok();
    let checkpoint = folder.read("c.rle");
    folder.run(&format!("{JOB} -g 30 --stats s.svg")).ok();
    folder.write("c.rle", checkpoint);
    folder.run(&format!("{JOB} -g 50 --stats s.svg")).ok();
    assert_eq!(charted(&folder.read("s.svg")), whole_job(50));
}

#[test]
fn a_chart_with_no_numbers_is_kept_and_the_table_supplies_them() {
    let folder = Folder::new();
    folder.run(&format!("{JOB} -g 20 --stats s.csv")).ok();
    folder.run("--stats s.svg").ok();
    let other = folder.read("s.svg");
    folder
        .run(&format!("{JOB} -g 50 --stats s.svg --stats s.csv"))
        .ok();
    assert_eq!(charted(&folder.read("s.svg")), whole_job(50));
    assert_eq!(folder.read("s.svg.bak"), other);
}

#[test]
fn a_killed_run_leaves_a_chart_that_reaches_its_checkpoint() {
    let folder = Folder::new();
    let running = folder.start(&format!(
        "{JOB} -g 1e15 --stats s.svg --checkpoint-every 1ms"
    ));
    let deadline = std::time::Instant::now() + std::time::Duration::from_secs(60);
    while !folder.path("c.rle").exists() {
        assert!(std::time::Instant::now() < deadline);
        std::thread::yield_now();
    }
    drop(running);
    folder
        .run(&format!("{JOB} --duration 50ms --stats s.svg"))
        .ok();
    let history = history_in(&folder.read("s.svg"));
    assert_eq!(history["stretches"][0]["first"]["generation"], 0);
    assert!(!folder.path("s.svg.bak").exists());
}

#[test]
fn a_run_of_over_a_second_ends_with_its_totals() {
    let done = run("--size 3x3 --engine pool --duration 1100ms").exits(0);
    let totals = done.totals.unwrap().replace(',', "");
    let line = r"^ran (\d+) generations in [\d.]+s [\d.]+/s (\d+) messages";
    let found = regex::Regex::new(line).unwrap().captures(&totals).unwrap();
    assert_matches(&done.out, &format!(r"configuration \({}\)", &found[1]));
    // 40 states, and four messages for each of the nine cells.
    assert_eq!(
        found[2].parse::<u64>().unwrap(),
        76 * found[1].parse::<u64>().unwrap()
    );
    if cfg!(unix) {
        assert_matches(&totals, r"peak memory \d+\.\d MB\n");
    }
}
