//! Parsers for the values of options. Each error says what was expected.

use std::ops::RangeInclusive;
use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::format::layout::FileLayout;
use crate::format::text::parse_usize;
use crate::format::{Pattern, parse_count};
use crate::life::chance::Chance;
use crate::life::{Grid, Named, Position, Rule, Size};

pub fn count(text: &str) -> Result<u64, String> {
    parse_count(text).ok_or(
        "expected a whole number from 0 to 2^64 - 1, such as 100, 1_000_000 or 1e6".to_owned(),
    )
}

pub fn positive(text: &str) -> Result<u64, String> {
    parse_count(text)
        .filter(|&count| count > 0)
        .ok_or("expected a whole number from 1, such as 4 or 1e3".to_owned())
}

pub fn amount(text: &str) -> Result<usize, String> {
    positive(text).map(|count| usize::try_from(count).unwrap_or(usize::MAX))
}

pub fn chance(text: &str) -> Result<Chance, String> {
    let chance = text.parse().ok().and_then(Chance::new);
    chance.ok_or("expected a chance from 0 to 1, such as 0.3".to_owned())
}

pub fn size(text: &str) -> Result<Size, String> {
    let size = Size::from_text_with(&text.to_ascii_lowercase(), parse_usize);
    let size = size.ok_or("expected WIDTHxHEIGHT, such as 20x20")?;
    Grid::check_size(size).map_err(|error| error.to_string())?;
    Ok(size)
}

pub fn position(text: &str) -> Result<Position, String> {
    let pair = text.split_once(',');
    let pair =
        pair.and_then(|(row, column)| parse_usize(row.trim()).zip(parse_usize(column.trim())));
    let (row, column) = pair.ok_or("expected ROW,COLUMN from 0, such as 10,10")?;
    Ok(Position { row, column })
}

/// Reads `3..5`, `3..`, `..5` or `3`.
pub fn generations(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str, open| {
        if text.is_empty() {
            Some(open)
        } else {
            parse_count(text.trim_start_matches('='))
        }
    };
    let range = end(first, 1)
        .zip(end(last, u64::MAX))
        .map(|(first, last)| first..=last);
    range
        .filter(|range| !range.is_empty())
        .ok_or("expected FIRST..LAST, such as 3..5, with the smaller first".to_owned())
}

pub fn duration(text: &str) -> Result<Duration, String> {
    let duration = duration_or_zero(text).ok().filter(|it| !it.is_zero());
    duration.ok_or("expected a length of time above 0, such as 30s, 5m or 8h".to_owned())
}

pub fn duration_or_zero(text: &str) -> Result<Duration, String> {
    let seconds = || Duration::try_from_secs_f64(text.parse().ok()?).ok();
    let duration = humantime::parse_duration(text).ok().or_else(seconds);
    duration.ok_or("expected a length of time, such as 500ms or 2s".to_owned())
}

/// Reads `512M`, `512MB` or `512MiB`. All three count in 1024s, as Java and Docker do.
pub fn memory(text: &str) -> Result<u64, String> {
    let binary = format!("{}iB", text.trim_end_matches(['i', 'b', 'B']));
    let bytes = binary.parse().map(|size: ByteSize| size.as_u64()).ok();
    let bytes = bytes.filter(|&bytes| bytes >= 64 * bytesize::MIB);
    bytes.ok_or("expected a size of 64M or more, such as 512M or 4G".to_owned())
}

/// Returns a parser that accepts the name of any item in `all`. `--help` and the completions list the
/// names.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    all: impl IntoIterator<Item = T>,
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let all: Vec<T> = all.into_iter().collect();
    let names: Vec<&str> = all.iter().copied().map(name).collect();
    PossibleValuesParser::new(names).map(move |text| {
        let found = all
            .iter()
            .find(|&&item| name(item).eq_ignore_ascii_case(&text));
        *found.expect("clap has checked the name")
    })
}

pub fn named<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    one_of(T::ALL.iter().copied(), T::name)
}

pub fn pattern() -> impl TypedValueParser<Value = &'static Pattern> {
    one_of(Pattern::all(), Pattern::name)
}

pub fn layout(text: &str) -> Result<String, String> {
    text.parse::<FileLayout>().map(|_| text.to_owned())
}

pub fn rule(text: &str) -> Result<Rule, String> {
    let advice = if text.contains(':') {
        ", with --size and --edges"
    } else {
        ""
    };
    text.parse().map_err(|error| format!("{error}{advice}"))
}
