//! The steps that matter, with a column for each thread and time running down.

use std::collections::BTreeSet;

use super::run::ProgramRun;
use crate::lab::playable::SCREEN_WIDTH;
use crate::schedule::System;

const MOST_COLUMNS: usize = 4;
const WIDEST: usize = 36;
const MARGIN: usize = 7;
/// A run of no more steps than this is shown whole.
const SHORT_RUN: usize = 10;
const MOST_ROWS: usize = 12;

/// `chosen` are places in the run. With none, the last few steps are shown.
pub(super) fn table(run: &ProgramRun, mut chosen: BTreeSet<usize>) -> Option<String> {
    let taken = run.steps.len();
    if chosen.is_empty() || taken <= SHORT_RUN {
        chosen.extend(taken.saturating_sub(SHORT_RUN)..taken);
    }
    let heading = if chosen.len() == taken {
        "Every step"
    } else {
        "The steps that matter"
    };
    let mut threads = Vec::new();
    let mut rows = Vec::new();
    let mut machine = run.start.clone();
    for (place, step) in run.steps[..=*chosen.last()?].iter().enumerate() {
        machine.step(step.thread);
        let has_a_column = threads.contains(&step.thread);
        if chosen.contains(&place)
            && rows.len() < MOST_ROWS
            && (has_a_column || threads.len() < MOST_COLUMNS)
        {
            threads.extend((!has_a_column).then_some(step.thread));
            rows.push((
                place,
                format!("{}: {}", step.line, machine.describe_step(step)),
            ));
        }
    }
    threads.sort();
    let layout = Layout {
        width: WIDEST.min((SCREEN_WIDTH - MARGIN) / threads.len()),
        threads,
    };
    let mut lines = vec![format!("{heading}, each with its line")];
    lines.extend(layout.row("step", |thread| {
        Some(run.end.thread_name(thread).to_owned())
    }));
    for (place, text) in &rows {
        let cell = |thread| (thread == run.steps[*place].thread).then(|| text.clone());
        lines.extend(layout.row(&(place + 1).to_string(), cell));
    }
    let hidden = chosen.len() - rows.len();
    lines.extend((hidden > 0).then(|| format!("  (and {hidden} more)")));
    Some(lines.join("\n"))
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
