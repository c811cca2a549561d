//! The steps that matter, with a column for each thread and time running down.

use std::collections::BTreeSet;

use super::run::Run;
use crate::lab::Playable;
use crate::lab::playable::SCREEN_WIDTH;
use crate::schedule::System;

const MOST_COLUMNS: usize = 4;
const WIDEST: usize = 36;
const MARGIN: usize = 7;

/// `steps` are places in the run's history. A deadlock ends with what each thread waits for.
pub(super) fn table(run: &Run, steps: impl IntoIterator<Item = usize>) -> String {
    table_with_laggard(run, steps, None)
}

/// What matters of `laggard` is a step that it has not taken.
pub(super) fn table_with_laggard(
    run: &Run,
    steps: impl IntoIterator<Item = usize>,
    laggard: Option<usize>,
) -> String {
    let steps = BTreeSet::from_iter(steps);
    let threads = steps.iter().map(|&step| run.history[step].actor);
    let threads: BTreeSet<usize> = threads.chain(laggard).collect();
    let hidden = threads.len().saturating_sub(MOST_COLUMNS);
    let threads: Vec<usize> = threads.into_iter().take(MOST_COLUMNS).collect();
    let layout = Layout {
        width: WIDEST.min((SCREEN_WIDTH - MARGIN) / threads.len().max(1)),
        threads,
    };
    let machine = &run.system;
    let mut lines = vec!["The steps that matter, each with its line".to_owned()];
    lines.extend(layout.row("step", |thread| Some(machine.name(thread))));
    for place in steps {
        let entry = &run.history[place];
        let text = format!("{}: {}", entry.step.line + 1, entry.step.words);
        let cell = |thread| (thread == entry.actor).then(|| text.clone());
        lines.extend(layout.row(&(place + 1).to_string(), cell));
    }
    if machine.is_stuck() {
        lines.extend(layout.row("now", |thread| Some(machine.obstacle(thread))));
    }
    if let Some(laggard) = laggard.filter(|&thread| machine.can_step(thread)) {
        let text = format!("has yet to run line {}", machine.threads[laggard].line + 1);
        lines.extend(layout.row("now", |thread| (thread == laggard).then(|| text.clone())));
    }
    lines.extend((hidden > 0).then(|| format!("  (and {hidden} more like these)")));
    lines.join("\n")
}

struct Layout {
    threads: Vec<usize>,
    width: usize,
}

impl Layout {
    /// As many lines as its longest cell needs.
    fn row(&self, label: &str, cell: impl Fn(usize) -> Option<String>) -> Vec<String> {
        let wrapped = |&thread: &usize| -> Vec<String> {
            let options = textwrap::Options::new(self.width - 3)
                .subsequent_indent("  ")
                .word_splitter(textwrap::WordSplitter::NoHyphenation);
            let text = cell(thread).map(|text| textwrap::fill(&text, options));
            text.unwrap_or_default()
                .lines()
                .map(str::to_owned)
                .collect()
        };
        let cells: Vec<Vec<String>> = self.threads.iter().map(wrapped).collect();
        let height = cells.iter().map(Vec::len).max().unwrap_or(0);
        let line = |number: usize| {
            let mut line = format!("{:>1$} ", if number == 0 { label } else { "" }, MARGIN - 1);
            for cell in &cells {
                let text = cell.get(number).map_or("", String::as_str);
                line += &format!("| {text:<0$}", self.width - 2);
            }
            line.trim_end().to_owned()
        };
        (0..height).map(line).collect()
    }
}
