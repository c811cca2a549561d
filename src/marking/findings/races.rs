//! Data races, in words.

use crate::marking::detectors::{DataRace, RacingAccess};
use crate::words::{clipped, plural};

const MOST_RACES: usize = 3;
const WIDTH: usize = 100;
/// If fewer columns than this are left beside an access, its source code goes on a separate line.
const LEAST_ROOM_FOR_SOURCE: usize = 30;

/// Describes the first few `races`, each with `describe`, and counts the rest.
pub(in crate::marking) fn listed(
    races: &[DataRace],
    describe: impl Fn(&DataRace) -> String,
) -> String {
    let shown: Vec<String> = races.iter().take(MOST_RACES).map(describe).collect();
    let mut text = shown.join("\n\n");
    if races.len() > MOST_RACES {
        let others = plural((races.len() - MOST_RACES) as u64, "more pair");
        text += &format!("\nThe same goes for {others} of lines.");
    }
    text
}

impl DataRace {
    /// Returns the two accesses in the order in which they happened. The first names the variable.
    pub fn in_words(&self) -> String {
        let [first, second] = &self.accesses;
        in_columns([first, second], &self.variable)
    }

    /// Returns the two accesses with a write first, for use under a heading that names the variable.
    pub fn accesses_in_words(&self) -> String {
        let mut accesses = self.accesses.each_ref();
        accesses.sort_by_key(|access| !access.is_write);
        in_columns(accesses, "it")
    }
}

/// Returns each access with its line of source, in columns where they fit.
fn in_columns(accesses: [&RacingAccess; 2], variable: &str) -> String {
    let [first, second] = accesses;
    let verb = |is_write| if is_write { "wrote" } else { "read" };
    let actions = [
        format!("{} {} {variable}", first.thread, verb(first.is_write)),
        format!("{} {} it", second.thread, verb(second.is_write)),
    ];
    let width = |texts: &[String; 2]| texts.iter().map(|it| it.chars().count()).max().unwrap_or(0);
    let places = [first.line.to_string(), second.line.to_string()];
    let (place_width, action_width) = (width(&places), width(&actions));
    let side = |side: usize| {
        let (place, action) = (&places[side], &actions[side]);
        let source = &accesses[side].line.code;
        let columns = format!("  {place:<place_width$}  {action:<action_width$}    ");
        match WIDTH.checked_sub(columns.chars().count()) {
            Some(room @ LEAST_ROOM_FOR_SOURCE..) => columns + &clipped(source, room),
            _ => format!("  {place}  {action}\n      {}", clipped(source, WIDTH - 6)),
        }
    };
    format!("{}\n{}", side(0), side(1))
}
