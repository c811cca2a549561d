//! The results as a table, as CSV and as JSON.

use std::io::{self, Write};

use indicatif::HumanCount;

use super::BenchRow;

/// Formats a number with about three significant digits, since the measurements are no more exact.
pub(super) fn rounded(number: f64) -> String {
    match number {
        0.0 => "0".to_owned(),
        100.0.. => {
            let unit = 10_f64.powi(number.log10() as i32 - 2);
            HumanCount(((number / unit).round() * unit) as u64).to_string()
        }
        1.0.. => format!("{number:.*}", 2 - number.log10() as usize),
        _ => format!("{number:.*}", 2 + -number.log10() as usize),
    }
}

fn columns([size, engine, threads, rate, spread, ratio, switches]: [&str; 7]) -> String {
    format!("{size:<10}{engine:<12}{threads:>8}{rate:>12}{spread:>12}{ratio:>13}{switches:>13}")
}

pub(crate) fn heading() -> String {
    columns([
        "size",
        "engine",
        "threads",
        "gens/s",
        "spread",
        "x sequential",
        "switches/gen",
    ])
}

pub(crate) fn line(row: &BenchRow) -> String {
    let Some(speeds) = row.speeds() else {
        let why = match row.past_limit_of_cells {
            Some(limit) => format!("past its limit of {} cells", HumanCount(limit as u64)),
            None => "cannot run a board with mutants".to_owned(),
        };
        return format!("{:<10}{:<13}{why}", row.size, row.label());
    };
    let below = 100.0 * (1.0 - speeds.slowest / speeds.median);
    let above = 100.0 * (speeds.fastest / speeds.median - 1.0);
    let shown = |number: Option<f64>| number.map_or("-".to_owned(), rounded);
    let switches = row
        .context_switches_per_generation
        .map(|switches| (switches * 100.0).round() / 100.0);
    columns([
        &row.size,
        &row.label(),
        &row.threads.unwrap_or(0).to_string(),
        &rounded(speeds.median),
        &format!("-{below:.0}% +{above:.0}%"),
        &shown(row.ratio_to_sequential),
        &shown(switches),
    ])
}

/// Returns a second table, of the rows that have a speed-up. Returns `None` if there are no such rows.
pub(crate) fn speed_ups(rows: &[BenchRow]) -> Option<String> {
    let columns = |[size, engine, threads, speed_up, efficiency, serial]: [&str; 6]| {
        format!("{size:<10}{engine:<12}{threads:>8}{speed_up:>12}{efficiency:>12}{serial:>18}")
    };
    let line = |row: &BenchRow| {
        Some(columns([
            &row.size,
            &row.label(),
            &row.threads?.to_string(),
            &format!("{:.2}", row.speed_up?),
            &format!("{:.0}%", 100.0 * row.efficiency?),
            &row.serial_fraction
                .map_or("-".to_owned(), |it| format!("{it:.2}")),
        ]))
    };
    let lines: Vec<String> = rows.iter().filter_map(line).collect();
    let heading = columns([
        "size",
        "engine",
        "threads",
        "speed-up",
        "efficiency",
        "serial fraction",
    ]);
    let title = "Against the same engine's single worker. The serial fraction is Karp-Flatt's.";
    (!lines.is_empty()).then(|| format!("{title}\n\n{heading}\n{}", lines.join("\n")))
}

pub(crate) fn write_csv(out: &mut dyn Write, rows: &[BenchRow], _method: &str) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    rows.iter().try_for_each(|row| csv.serialize(row))?;
    csv.flush()
}

pub(crate) fn write_json(out: &mut dyn Write, rows: &[BenchRow], method: &str) -> io::Result<()> {
    let object = serde_json::json!({ "method": method, "rows": rows });
    writeln!(out, "{object:#}")
}

#[test]
fn numbers_keep_about_three_digits() {
    let shown = [9_876_543.0, 123.4, 12.34, 1.234, 0.1234, 0.001234].map(rounded);
    assert_eq!(
        shown,
        ["9,880,000", "123", "12.3", "1.23", "0.12", "0.0012"]
    );
}
