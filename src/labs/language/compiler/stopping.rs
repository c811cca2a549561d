//! Reading the last part of `main`, after its last start of a thread, to see how it stops the program.

use super::facts::{Facts, outside_catches_of_interrupts};
use crate::labs::language::program::Stopping;
use crate::labs::language::syntax::tree::{CodeBlock, Member, Statement, StatementKind};
use crate::labs::language::syntax::{SourceFile, Token};

const STARTS: [&str; 4] = ["start", "execute", "submit", "invokeAll"];
pub(super) const INTERRUPTS: [&str; 3] = ["interrupt", "shutdownNow", "cancel"];
/// A program catches `TimeoutException` after a `get` with a time limit.
const DELAYS: [&str; 2] = ["sleep", "TimeoutException"];
const ENDINGS: [&str; 3] = ["join", "shutdown", "awaitTermination"];

impl Stopping {
    pub(super) fn of(file: &SourceFile, facts: &Facts) -> Stopping {
        let tokens = last_part_of_main(file).unwrap_or_default();
        let words = outside_catches_of_interrupts(tokens);
        // Any `while` or `for (;;)` here might be endless. Then `main`'s sleeps and interrupts are no attempt to stop.
        if words.contains(&"while") || words.windows(2).any(|it| it == [";", ";"]) {
            return Stopping::default();
        }
        let after_a_delay = Vec::from_iter(words.iter().skip_while(|it| !DELAYS.contains(it)));
        let interrupts = words.iter().any(|it| INTERRUPTS.contains(it));
        // The interrupt may be inside a method that `main` calls.
        let may_interrupt = facts.uses_interrupts && !after_a_delay.is_empty();
        let waits_for_the_end = after_a_delay.iter().any(|it| ENDINGS.contains(it));
        let can_stop_blocked_threads =
            facts.uses_interrupts || facts.has_daemons || file.mentions(&["exit"]);
        let pause = last_pause(tokens).filter(|_| can_stop_blocked_threads);
        Stopping {
            is_tried: interrupts || may_interrupt || waits_for_the_end,
            line_of_pause: pause.map(|it| file.line_at(it.start)),
        }
    }
}

/// Returns the last sleep or timed wait that comes before any interrupt.
fn last_pause<'a>(tokens: &'a [Token<'a>]) -> Option<&'a Token<'a>> {
    let calls = tokens
        .windows(3)
        .take_while(|it| !INTERRUPTS.contains(&it[0].text));
    let has_a_time = |call: &&[Token]| {
        ["sleep", "join", "awaitTermination"].contains(&call[0].text)
            && call[1].text == "("
            && call[2].text != ")"
    };
    calls.filter(has_a_time).last().map(|call| &call[0])
}

fn last_part_of_main<'a>(file: &'a SourceFile<'a>) -> Option<&'a [Token<'a>]> {
    let main = body_of_main(&file.members)?;
    let start = end_of_last_start(file, &main.statements).unwrap_or(main.span.start);
    Some(file.tokens_in(&(start..main.span.end)))
}

fn body_of_main<'a>(members: &'a [Member<'a>]) -> Option<&'a CodeBlock<'a>> {
    members.iter().find_map(|member| match member {
        Member::Method(method) if method.name.text == "main" => method.body.as_ref(),
        Member::Class(class) => body_of_main(&class.members),
        _ => None,
    })
}

/// A loop that starts threads counts as one statement, since a sleep in it only spaces out the starts.
fn end_of_last_start(file: &SourceFile, statements: &[Statement]) -> Option<usize> {
    statements
        .iter()
        .rev()
        .find_map(|statement| match &*statement.kind {
            StatementKind::Try(parts) => end_of_last_start(file, &parts.body.statements),
            _ => {
                let mut pairs = file.tokens_in(&statement.span).windows(2);
                let starts = pairs.any(|it| match [it[0].text, it[1].text] {
                    [name, "("] | ["::", name] => STARTS.contains(&name),
                    _ => false,
                });
                starts.then_some(statement.span.end)
            }
        })
}
