use serde_json::Value;

use crate::harness::*;

#[test]
fn every_combination_gets_a_row_in_every_format() {
    let folder = Folder::new();
    let table = folder
        .run("bench --size 4x4,101x100 --workers 1,2 -g 2 --rounds 2 -o a.csv -o a.json -o a.svg")
        .ok();
    assert_matches(
        &table,
        r"4x4 +actors +16 .*101x100 +actors +past its limit.*101x100 +pool \(2\) +2 .*sequential +1 .* 1\.00 ",
    );

    let json: Value = serde_json::from_str(&folder.read("a.json")).unwrap();
    let rows = json["rows"].as_array().unwrap();
    assert_eq!((rows.len(), folder.read("a.csv").lines().count()), (14, 15));
    assert!(rows[7]["generations_per_second"].is_null());
    let rate = |row: usize| rows[row]["generations_per_second"].as_f64().unwrap();
    assert!(
        (rows[0]["ratio_to_sequential"].as_f64().unwrap() * rate(6) / rate(0) - 1.0).abs() < 1e-9
    );
    assert_eq!(folder.read("a.svg").matches("<circle").count(), 12);
}

#[test]
fn an_unknown_output_is_refused_before_the_run() {
    run("bench -o a.png").refused(r"\.csv, \.json, \.svg");
}
