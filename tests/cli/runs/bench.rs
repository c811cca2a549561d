use serde_json::Value;

use crate::harness::*;

fn json_rows(folder: &Folder) -> Vec<Value> {
    let json: Value = serde_json::from_str(&folder.read("a.json")).unwrap();
    json["rows"].as_array().unwrap().clone()
}

fn rate(row: &Value) -> f64 {
    row["generations_per_second"].as_f64().unwrap()
}

#[test]
fn every_combination_gets_a_row_in_every_format() {
    let folder = Folder::new();
    let table = folder
        .run("bench --size 4x4,101x100 --workers 2 -g 2 --rounds 2 -o a.csv -o a.json -o a.svg")
        .ok();
    assert_matches(
        &table,
        r"4x4 +actors +16 .*101x100 +actors +past its limit.*101x100 +pool \(2\) +2 .*sequential +1 .* 1\.00 ",
    );
    assert!(
        table.lines().skip(1).all(|line| line.len() <= 80),
        "{table}"
    );

    let rows = json_rows(&folder);
    assert_eq!((rows.len(), folder.read("a.csv").lines().count()), (14, 15));
    assert!(rows[7]["generations_per_second"].is_null());
    let ratio = rows[0]["ratio_to_sequential"].as_f64().unwrap();
    assert!((ratio * rate(&rows[6]) / rate(&rows[0]) - 1.0).abs() < 1e-9);
    assert_eq!(folder.read("a.svg").matches("<circle").count(), 11);
    let released = "size,engine,workers,threads,generations_per_second,slowest,fastest,\
                    ratio_to_sequential,context_switches_per_generation,past_limit_of_cells,";
    assert!(folder.read("a.csv").starts_with(released));
}

#[test]
fn several_counts_use_the_workers_asked_for_and_give_the_speed_up() {
    let folder = Folder::new();
    let words = "bench --size 128x128 --engine bands,rows --workers 2,4 -g 2 -o a.json -o a.svg";
    assert_matches(
        &folder.run(words).ok(),
        r"serial fraction.*rows \(1\) +1 +1\.00 +100% +-\n",
    );
    let rows = json_rows(&folder);
    for engine in rows[..6].chunks(3) {
        for (row, workers) in engine.iter().zip([1, 2, 4]) {
            assert_eq!(row["threads"], workers);
            let speed_up = row["speed_up"].as_f64().unwrap();
            assert!((speed_up * rate(&engine[0]) / rate(row) - 1.0).abs() < 1e-9);
        }
    }
    assert!(rows[6]["speed_up"].is_null());
    let chart = folder.read("a.svg");
    assert_matches(&chart, "Speed-up.*core.*ideal.*rows 128x128.*bands 128x128");
    assert_eq!(chart.matches("<circle").count(), 6);
}

#[test]
fn a_debug_build_says_once_that_its_figures_are_slow() {
    let notes = |words| run(words).exits(0).err.matches("debug build").count();
    let expected = usize::from(cfg!(debug_assertions));
    assert_eq!(notes("bench --size 2x2,3x3 -g 1 --rounds 1"), expected);
    assert_eq!(notes("stress --size 3x3 -g 1"), expected);
    assert_eq!(notes("--size 3x3 -g 1"), 0);
}

#[test]
fn an_unknown_output_is_refused_before_the_run() {
    run("bench -o a.png").refused(r"\.csv, \.json, \.svg");
}

#[test]
fn it_takes_the_users_own_board() {
    let folder = Folder::new();
    folder.write("own.rle", "x = 3, y = 1, rule = B36/S23:T7,5\n3o!");
    let table = folder.run("bench own.rle -g 2 --rounds 1").ok();
    assert_matches(
        &table,
        r"^The board of own.rle, torus edges, B36/S23.*7x5 +actors +35 ",
    );
    folder.write("mutants.csv", "O,C,O\nX,X,X");
    let table = folder.run("bench mutants.csv -g 2 --rounds 1").ok();
    assert_matches(
        &table,
        r"3x2 +actors +6 .*bands[^\n]*cannot run a board with mutants",
    );
    folder
        .run("bench mutants.csv -o mutants.csv")
        .refused("already reads");
    folder
        .run("bench own.rle --size 9x9,20x20")
        .refused("one size");
    folder.run("bench none.txt").refused("no such file");
}

#[test]
fn workers_that_no_engine_can_use_get_a_note() {
    let notes = |engines| {
        run(&format!("bench --engine {engines} --workers 1,2 -g 1"))
            .exits(0)
            .err
    };
    assert_matches(
        &notes("actors"),
        "--workers is ignored.*pool, rows and bands",
    );
    assert!(!notes("actors,rows").contains("--workers"));
}
