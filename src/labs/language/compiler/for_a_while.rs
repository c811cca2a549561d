//! Telling whether `main` lets its threads run for a while, and then waits for them to end.

use crate::labs::language::syntax::SourceFile;
use crate::labs::language::syntax::tree::{CodeBlock, Member, Statement, StatementKind};

const STARTS: [&str; 4] = ["start", "execute", "submit", "invokeAll"];
/// A program catches `TimeoutException` after a `get` with a time limit.
const DELAYS: [&str; 2] = ["sleep", "TimeoutException"];
const ENDINGS: [&str; 3] = ["join", "shutdown", "awaitTermination"];

pub(super) fn runs_for_a_while(file: &SourceFile) -> bool {
    let Some(main) = body_of_main(&file.members) else {
        return false;
    };
    let start = end_of_last_start(file, &main.statements).unwrap_or(main.span.start);
    let words = file
        .tokens_in(&(start..main.span.end))
        .iter()
        .map(|it| it.text);
    words
        .skip_while(|it| !DELAYS.contains(it))
        .any(|it| ENDINGS.contains(&it))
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
