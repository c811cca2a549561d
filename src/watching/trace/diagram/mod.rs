//! `.svg`: a space-time diagram, with a line for each actor and an arrow for each message.

mod drawing;
mod labels;
mod layout;
mod svg;

use std::io;

use self::layout::DiagramLayout;
use super::TracePlan;
use super::export::Export;
use crate::simulator::observe::Event;
use crate::words::plural;

/// Enough for the cells of a 5x5 board and the coordinator.
const MOST_ACTORS: usize = 26;
const MOST_MESSAGES: u64 = 600;

/// Returns an error if the diagram would be too large to read.
pub(super) fn check(plan: &TracePlan) -> Result<(), String> {
    let generations = plan.traced_generations()?;
    let problem = if generations > 0 && plan.actors(MOST_ACTORS + 1).len() > MOST_ACTORS {
        format!("it would have more than {MOST_ACTORS} actors")
    } else {
        let each = plan.messages_a_generation() as u64;
        if generations.saturating_mul(each) <= MOST_MESSAGES {
            return Ok(());
        }
        format!(
            "it can hold {MOST_MESSAGES} messages, which is {}",
            plural(MOST_MESSAGES / each, "generation")
        )
    };
    Err(format!(
        "the diagram would be too large to read: {problem}; narrow it with --trace-cell ROW,COLUMN \
         and --trace-generations A..B"
    ))
}

/// The `.svg` export. The diagram's size comes first in the file, so the whole diagram, which is
/// small, stays in memory until the `End` event.
#[derive(Default)]
pub(super) struct Diagram(DiagramLayout);

impl Export for Diagram {
    fn write(&mut self, out: &mut Vec<u8>, event: &Event) -> io::Result<()> {
        self.0.add(event);
        if let Event::End { .. } = event {
            out.extend(drawing::draw(&self.0).bytes());
        }
        Ok(())
    }
}
