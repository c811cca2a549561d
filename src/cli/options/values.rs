//! How option values are written. Each error says what was expected.

use std::ops::RangeInclusive;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::engine::Engine;
use crate::format::parse_count;
use crate::format::patterns::{self, Pattern};
use crate::life::chance::Chance;
use crate::life::{Edges, Grid, Named, Position, Size};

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

pub fn probability(text: &str) -> Result<f64, String> {
    let probability = text
        .parse()
        .ok()
        .filter(|&probability| Chance::new(probability).is_some());
    probability.ok_or("expected a chance from 0 to 1, such as 0.3".to_owned())
}

/// For a value that `probability` has accepted, or a default.
pub fn chance(probability: f64) -> Chance {
    Chance::new(probability).expect("options are validated as they are parsed")
}

pub fn size(text: &str) -> Result<Size, String> {
    let (width, height) =
        pair(text, &['x', 'X', '×']).ok_or("expected WIDTHxHEIGHT, such as 20x20")?;
    let size = Size::new(width, height);
    Grid::check_size(size)
        .map(|()| size)
        .map_err(|error| error.to_string())
}

pub fn position(text: &str) -> Result<Position, String> {
    let (row, column) = pair(text, &[',']).ok_or("expected ROW,COLUMN from 0, such as 10,10")?;
    Ok(Position { row, column })
}

fn pair(text: &str, separators: &[char]) -> Option<(usize, usize)> {
    let number = |text: &str| usize::try_from(parse_count(text.trim())?).ok();
    let (first, second) = text.split_once(separators)?;
    number(first).zip(number(second))
}

/// `3..5`, `3..`, `..5` or `3`.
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
    let seconds = || Duration::try_from_secs_f64(text.parse().ok()?).ok();
    let duration = humantime::parse_duration(text)
        .ok()
        .or_else(seconds)
        .filter(|duration| !duration.is_zero());
    duration.ok_or("expected a length of time above 0, such as 30s, 5m or 8h".to_owned())
}

/// One of `all`, by a name that `--help` and the completions list.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    all: impl IntoIterator<Item = T>,
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let all: Vec<T> = all.into_iter().collect();
    PossibleValuesParser::new(all.iter().map(|&item| PossibleValue::new(name(item)))).map(
        move |text| {
            *all.iter()
                .find(|&&item| name(item).eq_ignore_ascii_case(&text))
                .expect("clap has checked the name")
        },
    )
}

pub fn edges() -> impl TypedValueParser<Value = Edges> {
    one_of([Edges::Dead, Edges::Torus], Edges::name)
}

pub fn engine() -> impl TypedValueParser<Value = Engine> {
    one_of(Engine::ALL, Engine::name)
}

pub fn pattern() -> impl TypedValueParser<Value = &'static Pattern> {
    one_of(patterns::ALL, |pattern| pattern.name)
}
