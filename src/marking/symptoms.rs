//! Describes patterns among the wrong cells, for when no classic mistake explains the answer.

use std::collections::BTreeSet;

use crate::life::{Grid, Named, Position, State, World, step};
use crate::words::plural;

/// One generation that a program got wrong.
pub(super) struct WrongStep<'a> {
    pub world: World,
    /// The right board of the previous generation.
    pub before: &'a Grid,
    pub right: &'a Grid,
    pub given: &'a Grid,
}

impl WrongStep<'_> {
    pub fn symptoms(&self) -> Vec<String> {
        let wrong: Vec<Position> = self.given.differences(self.right).collect();
        let size = self.right.size();
        let mut symptoms = Vec::new();
        let has_an_inside = size.width > 2 && size.height > 2;
        if has_an_inside && wrong.iter().all(|&at| size.is_on_border(at)) {
            symptoms.push("every wrong cell is on the border, so look at the edges".to_owned());
        } else if let Some(rows) = few_rows(&wrong, size.height) {
            symptoms.push(format!(
                "every wrong cell is in {rows}, so look where the work is divided"
            ));
        }
        if wrong.iter().all(|&at| self.is_a_mix(at)) {
            let mix = "a mix of old and new neighbours explains each wrong cell";
            symptoms.push(match wrong.len() {
                ..=3 => format!("{mix}, as in a race, though so few may fit by chance"),
                _ => format!("{mix}, which points to a race"),
            });
        }
        symptoms
    }

    /// Returns `true` if a mix of the neighbours' old and new states could give the cell's wrong state.
    fn is_a_mix(&self, at: Position) -> bool {
        let mut fewest = 0;
        let mut most = 0;
        for (_, other) in self.before.size().neighbours(at, self.world.edges) {
            let old = self.before.at(other).is_alive();
            let new = self.given.at(other).is_alive();
            fewest += u8::from(old && new);
            most += u8::from(old || new);
        }
        let lives = |count| {
            let fate = self.world.laws.rule.apply(self.before.at(at), count);
            fate.lives()
        };
        (fewest..=most).any(|count| lives(count) == self.given.at(at).is_alive())
    }

    /// Draws the first wrong cell and its neighbours on the previous board, whose number is `before`.
    pub fn neighbourhood(&self, before: u64) -> Option<String> {
        let at = self.given.differences(self.right).next()?;
        let mut marks = [' '; 9];
        for (direction, other) in self.before.size().neighbours(at, self.world.edges) {
            let place = 4 + 3 * direction.rows_down() + direction.columns_right();
            marks[place as usize] = mark(self.before.at(other));
        }
        let [nw, n, ne, w, _, e, sw, s, se] = marks;
        let state = self.before.at(at);
        let count = step::tally(self.before, at, self.world.edges).live;
        let lines = [
            format!("Cell {at} and its neighbours, on the right board {before}:"),
            format!(
                "  {nw} {n} {ne}   It is {}, with {}.",
                state.name(),
                plural(count.into(), "live neighbour")
            ),
            format!(
                "  {w}[{}]{e}   So next it should be {},",
                mark(state),
                self.right.at(at).name()
            ),
            format!(
                "  {sw} {s} {se}   and the answer has it {}.",
                self.given.at(at).name()
            ),
        ];
        Some(lines.join("\n"))
    }
}

fn mark(state: State) -> char {
    if state.is_alive() { 'X' } else { '.' }
}

/// Names the rows that hold the wrong cells, if the cells crowd into too few rows for a coincidence.
fn few_rows(wrong: &[Position], height: usize) -> Option<String> {
    let rows: BTreeSet<usize> = wrong.iter().map(|at| at.row).collect();
    if 2 * rows.len() > height || wrong.len() <= rows.len() || rows.len() > 16 {
        return None;
    }
    let rows: Vec<String> = rows.iter().map(usize::to_string).collect();
    Some(match rows.split_last()? {
        (only, []) => format!("row {only}"),
        (last, others) => format!("rows {} and {last}", others.join(", ")),
    })
}
