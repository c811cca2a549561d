//! Small pieces of English.

/// `1 cell`, `2 cells`.
pub(crate) fn plural(count: u64, noun: &str) -> String {
    match count {
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}

/// For an axis: `0.5`, `250`, `1.5k`, `20M`, `3e15`.
pub(crate) fn compact(number: f64) -> String {
    let short = |number: f64| (number * 1e4).round() / 1e4;
    match number.round() {
        1e12.. => format!("{:e}", (number / 1e6).round() * 1e6),
        1e9.. => format!("{}G", short(number / 1e9)),
        1e6.. => format!("{}M", short(number / 1e6)),
        1e3.. => format!("{}k", short(number / 1e3)),
        _ => short(number).to_string(),
    }
}
