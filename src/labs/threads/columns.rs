//! A table of steps, with time running down. If there are few threads, each thread gets a column.

use std::collections::BTreeSet;

use super::key_steps::KeySteps;
use super::run::ProgramRun;
use crate::labs::language::Narrator;
use crate::labs::layout::SCREEN_WIDTH;
use crate::labs::schedule::System;
use crate::words::{clipped, plural};

const MOST_COLUMNS: usize = 4;
const WIDEST: usize = 36;
const WIDEST_NAME: usize = 24;
const MARGIN: usize = 7;

struct TableRow {
    /// The step's number, counted from 1.
    step: usize,
    thread: usize,
    text: String,
}

/// Returns `None` if there are no steps to show.
pub(super) fn table(run: &ProgramRun, steps: &KeySteps) -> Option<String> {
    let mut rows = Vec::new();
    let mut machine = run.start.clone();
    for (place, step) in run.steps[..=*steps.shown.last()?].iter().enumerate() {
        machine.step(step.picked());
        if steps.shown.contains(&place) {
            rows.push(TableRow {
                step: place + 1,
                thread: step.thread,
                text: match (step.line, Narrator::of(&machine).describe_step(step)) {
                    (0, words) => words,
                    (line, words) => format!("{line}: {words}"),
                },
            });
        }
    }
    let mut lines = vec![match rows.len() == run.steps.len() {
        true => "Every step, each with its line".to_owned(),
        false => "The steps that matter, each with its line (-v shows every step)".to_owned(),
    }];
    if steps.left_out > 0 {
        let left_out = plural(steps.left_out as u64, "earlier step");
        lines.push(format!("  (leaving out {left_out} of synchronisation)"));
    }
    let threads: BTreeSet<usize> = rows.iter().map(|row| row.thread).collect();
    lines.extend(match threads.len() <= MOST_COLUMNS {
        true => in_columns(run, &rows, threads.into_iter().collect()),
        false => in_one_list(run, &rows),
    });
    Some(lines.join("\n"))
}

fn in_columns(run: &ProgramRun, rows: &[TableRow], threads: Vec<usize>) -> Vec<String> {
    let layout = Layout {
        width: WIDEST.min((SCREEN_WIDTH - MARGIN) / threads.len()),
        threads,
    };
    let name = |thread| Some(run.end.thread_name(thread).to_owned());
    let mut lines = layout.row("step", name);
    for row in rows {
        let cell = |thread| (thread == row.thread).then(|| row.text.clone());
        lines.extend(layout.row(&row.step.to_string(), cell));
    }
    lines
}

fn in_one_list(run: &ProgramRun, rows: &[TableRow]) -> Vec<String> {
    let name = |row: &TableRow| clipped(run.end.thread_name(row.thread), WIDEST_NAME);
    let widths = rows.iter().map(|row| name(row).chars().count());
    let width = widths.max().unwrap_or(0);
    let line = |row: &TableRow| {
        let first = format!("{:>1$} | {2:<width$} | ", row.step, MARGIN - 1, name(row));
        let later = format!("{:>1$} | {2:<width$} |   ", "", MARGIN - 1, "");
        let options = textwrap::Options::new(SCREEN_WIDTH)
            .initial_indent(&first)
            .subsequent_indent(&later);
        textwrap::fill(&row.text, options)
    };
    rows.iter().map(line).collect()
}

struct Layout {
    threads: Vec<usize>,
    width: usize,
}

impl Layout {
    /// Lays out one row of the table, in as many lines as its longest cell needs.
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
