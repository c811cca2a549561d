//! Settings that are written in words around a board, such as `Generations: 5` or `Edges: wrap`.
//!
//! Such a line looks like a title, but skipping the line would run a different game. So every known
//! setting is used, and any other line that could be a setting is an error.

mod doubts;
mod labelled;
#[cfg(test)]
mod tests;
mod topic;

use self::labelled::DIGITS;
use self::topic::{Topic, edges_if_wrapping, edges_named, is_among};
use super::syntax::spelling;
use super::text::{TextError, parse_count, parse_usize};
use super::{Drawing, FormatError, Remedy};
use crate::life::{Edges, Rule, Size, State};

/// The settings that a file gives. Values are kept as slices of the text, so that an error can point at
/// them.
#[derive(Default)]
pub(crate) struct Settings<'a> {
    pub counts: Vec<&'a str>,
    rules: Vec<&'a str>,
    /// Rules that only a title names, as in `A glider in B36/S23`.
    mentioned_rules: Vec<&'a str>,
    edges: Option<Edges>,
    rows: Option<&'a str>,
    columns: Option<&'a str>,
    /// The two numbers of `Size: 20x30`, in either order. `Size: 20` gives the same number twice.
    sides: Option<[&'a str; 2]>,
    /// The symbols of a legend such as `Live: X`. The flag is `true` if the legend calls the symbol
    /// live.
    legend: Vec<(&'a str, bool)>,
}

impl<'a> Settings<'a> {
    pub fn in_lines(lines: impl Iterator<Item = &'a str>) -> Result<Self, TextError<'a>> {
        let mut settings = Settings::default();
        for line in lines {
            settings.read_line(line)?;
        }
        Ok(settings)
    }

    /// Takes the settings of one line. Returns `true` if the line holds nothing else.
    pub fn read_line(&mut self, line: &'a str) -> Result<bool, TextError<'a>> {
        let line = line.trim();
        if let Some(topic) = topic_of_bare_value(line) {
            self.take(topic, line)?;
            return Ok(true);
        }
        if !line.contains(char::is_alphabetic) {
            // `23/36` could be a rule or a date.
            if line.contains('/') && line.starts_with(DIGITS) && line.parse::<Rule>().is_ok() {
                self.mentioned_rules.push(line);
            }
            return Ok(false);
        }
        let all = labelled::in_line(line);
        let is_comment = line.starts_with(['#', '/']);
        let mut is_all_used = !all.is_empty();
        for labelled in all {
            match Topic::of(labelled.label) {
                Some(topic) => self.take(topic, labelled.value)?,
                None if is_comment => is_all_used = false,
                None => {
                    doubts::check_unknown_label(labelled)?;
                    is_all_used = false;
                }
            }
        }
        if !is_all_used {
            doubts::check_title(line)?;
            let words = line.split(|it: char| !it.is_alphanumeric() && it != '/');
            self.mentioned_rules.extend(words.filter(|it| is_rule(it)));
        }
        Ok(is_all_used)
    }

    fn take(&mut self, topic: Topic, value: &'a str) -> Result<(), TextError<'a>> {
        let expected = |what| TextError::found(value, what);
        match topic {
            Topic::Count => self.counts.push(value),
            Topic::Rule => self.rules.push(value),
            Topic::Edges => {
                let edges = edges_named(value).ok_or_else(|| expected("dead or torus"))?;
                set_once(&mut self.edges, edges, value)?;
            }
            Topic::Wrapping => {
                let edges = edges_if_wrapping(value).ok_or_else(|| expected("yes or no"))?;
                set_once(&mut self.edges, edges, value)?;
            }
            Topic::Size => match numbers_in(value)[..] {
                [side] => set_once(&mut self.sides, [side, side], value)?,
                [first, second] => set_once(&mut self.sides, [first, second], value)?,
                _ => return Err(expected("a size, such as 20x20")),
            },
            Topic::Rows | Topic::Columns if parse_count(value).is_none() => {
                return Err(expected("one whole number"));
            }
            Topic::Rows => set_once(&mut self.rows, value, value)?,
            Topic::Columns => set_once(&mut self.columns, value, value)?,
            Topic::Neighbourhood if is_among(value, "moore 8") => {}
            Topic::Neighbourhood => return Err(expected("Moore, since no other is supported")),
            // `Live: 0` is the population.
            Topic::LiveSymbol if value.starts_with(DIGITS) => {}
            Topic::LiveSymbol => self.legend.push((value, true)),
            Topic::DeadSymbol => self.legend.push((value, false)),
        }
        Ok(())
    }

    /// Returns the text of the height and of the width, in either order, if both are written.
    pub fn written_sides(&self) -> Option<[&'a str; 2]> {
        let are_two = |[first, second]: &[&str; 2]| !std::ptr::eq(*first, *second);
        let named = self.rows.zip(self.columns).map(<[&str; 2]>::from);
        named.or(self.sides.filter(are_two))
    }

    /// Returns each size that the settings could mean.
    pub fn sizes(&self) -> Vec<Size> {
        let mut sizes = in_either_order(self.written_sides().or(self.sides));
        sizes.retain(|&size| self.check_size(size).is_ok());
        sizes
    }

    pub fn check_size(&self, size: Size) -> Result<(), TextError<'a>> {
        let rows = self.rows.filter(|rows| side(rows) != size.height);
        let columns = self.columns.filter(|columns| side(columns) != size.width);
        let orders = [[size.width, size.height], [size.height, size.width]];
        let sides = self.sides.filter(|it| !orders.contains(&it.map(side)));
        match rows.or(columns).or(sides.map(|[first, _]| first)) {
            Some(wrong) => Err(TextError::new(
                wrong,
                format!(
                    "this does not match the board, which has {} rows and {} columns; correct \
                     one of them",
                    size.height, size.width
                ),
            )),
            None => Ok(()),
        }
    }

    /// Checks that the legend agrees with `states`, which holds the meaning of each symbol in the grid.
    pub fn check_legend(&self, states: &[State; 128]) -> Result<(), TextError<'a>> {
        for &(written, is_live) in &self.legend {
            let state = spelling::symbol(written).map(|symbol| states[usize::from(symbol)]);
            if state.is_some_and(|state| state.is_alive() != is_live) {
                let problem = format!("'{written}' does not have this meaning in the grid");
                let advice = "write live cells as X and dead cells as O, and remove this line";
                return Err(TextError::new(written, format!("{problem}; {advice}")));
            }
        }
        Ok(())
    }

    /// Gives `drawing` the count, the edges and the rule. `text` is the whole file.
    pub fn apply(&self, drawing: &mut Drawing, text: &str) -> Result<(), FormatError> {
        let count = agreed_count(&self.counts, drawing.count);
        drawing.count = count.map_err(|error| error.located_in(text))?;
        drawing.edges = self.edges;
        let rule = self.rule().transpose();
        drawing.rule = rule.map(|it| it.map_err(|error| error.located_in(text).with(Remedy::Rule)));
        Ok(())
    }

    fn rule(&self) -> Result<Option<Rule>, TextError<'a>> {
        let mut rule = None;
        for &written in &self.rules {
            let parsed = written.parse::<Rule>();
            let parsed = parsed.map_err(|error| TextError::new(written, error.to_string()))?;
            set_once(&mut rule, parsed, written)?;
        }
        let is_unusual = |written: &&&str| written.parse() != Ok(Rule::CONWAY);
        match self.mentioned_rules.iter().find(is_unusual) {
            Some(written) if rule.is_none() => Err(TextError::new(
                written,
                format!("this text names a rule; to use it, add the line 'Rule: {written}'"),
            )),
            _ => Ok(rule),
        }
    }
}

/// Returns `true` if the line begins with a label and its value, as `Threads: 4` does.
pub(super) fn has_label(line: &str) -> bool {
    let first = labelled::in_line(line).first().copied();
    first.is_some_and(|labelled| labelled.is_in_words())
}

/// Returns `true` if the line has a setting such as `Steps: 5`, which changes how a game goes on.
pub(super) fn changes_game(line: &str) -> bool {
    let all = labelled::in_line(line);
    all.iter().any(|labelled| is_label_of_game(labelled.label))
}

/// Returns `true` for a label such as `steps` or `edges`, whose value changes how a game goes on.
pub(super) fn is_label_of_game(label: &str) -> bool {
    use Topic::*;
    matches!(
        Topic::of(label),
        Some(Count | Rule | Edges | Wrapping | Neighbourhood)
    )
}

/// Returns the generation count. Every count in `written` must agree with the others and with `known`.
pub(super) fn agreed_count<'a>(
    written: &[&'a str],
    mut known: Option<u64>,
) -> Result<Option<u64>, TextError<'a>> {
    for &word in written {
        let expected = "a generation count from 0 to 2^64 - 1";
        let count = parse_count(word).ok_or_else(|| TextError::found(word, expected))?;
        let other = *known.get_or_insert(count);
        if other != count {
            let problem = format!("the count is {count} here and {other} elsewhere; keep one");
            return Err(TextError::new(word, problem));
        }
    }
    Ok(known)
}

fn set_once<'a, T: PartialEq>(
    setting: &mut Option<T>,
    value: T,
    written: &'a str,
) -> Result<(), TextError<'a>> {
    if setting.as_ref().is_some_and(|earlier| *earlier != value) {
        let problem = "this setting has another value above; keep one";
        return Err(TextError::new(written, problem));
    }
    *setting = Some(value);
    Ok(())
}

/// Returns the topic of a line that needs no label, such as `20x20` or `B36/S23`.
fn topic_of_bare_value(line: &str) -> Option<Topic> {
    if Size::from_text(line).is_some() {
        return Some(Topic::Size);
    }
    // Golly writes a grid after the rule, as in `B3/S23:T20,20`.
    let rule = line.split_once(":T").map_or(line, |(rule, _)| rule);
    is_rule(rule).then_some(Topic::Rule)
}

/// Returns `true` for a rule with both its letters, such as `B36/S23`. A date can look like `23/3`.
fn is_rule(word: &str) -> bool {
    let has_letters = word.contains(['B', 'b']) && word.contains(['S', 's']);
    has_letters && word.contains(DIGITS) && word.parse::<Rule>().is_ok()
}

fn numbers_in(text: &str) -> Vec<&str> {
    let pieces = text.split(|it: char| !it.is_ascii_digit());
    pieces.filter(|piece| !piece.is_empty()).collect()
}

fn side(written: &str) -> usize {
    parse_usize(written).unwrap_or(0)
}

/// Returns the sizes that two sides can mean, with the rows first and then with the columns first.
pub(super) fn in_either_order(sides: Option<[&str; 2]>) -> Vec<Size> {
    match sides.map(|sides| sides.map(side)) {
        None => Vec::new(),
        Some([a, b]) if a == b => vec![Size::new(a, a)],
        Some([a, b]) => vec![Size::new(b, a), Size::new(a, b)],
    }
}
