//! The `--step` screen for a program: the code with each thread's place, the shared values, and the
//! reason why each blocked thread waits.

use super::endless::remark_on_search;
use super::quick_search::search_quickly;
use super::races::note_races;
use super::run::ProgramRun;
use super::timing::failure_with_no_slow_thread;
use crate::labs::findings::{QuickSearch, SearchFindings};
use crate::labs::language::{Cause, Machine, Narrator, Shown, ThreadStep};
use crate::labs::layout::{SCREEN_LINES, shown_line};
use crate::labs::schedule::{Lottery, SearchBudget, System};
use crate::labs::{FailureKind, Playable};
use crate::life::Grid;
use crate::words::clipped;

const GUTTER: usize = 5;
const WIDEST_CODE: usize = 51;
const MOST_THREAD_LINES: usize = 6;
const MOST_ROWS: usize = 5;
const BOARD_WIDTH: usize = 10;

impl Playable for Machine {
    fn name(&self, thread: usize) -> String {
        self.thread_name(thread).to_owned()
    }

    fn obstacle(&self, thread: usize) -> String {
        Narrator::of(self).situation(thread)
    }

    fn is_waiting(&self, thread: usize) -> bool {
        self.is_blocked(thread)
    }

    fn is_pausing(&self, thread: usize) -> bool {
        self.lets_the_others_run(thread)
    }

    fn describe(&self, step: &ThreadStep) -> String {
        match (Narrator::of(self).describe_step(step), step.line) {
            (words, 0) => words,
            (words, line) => format!("{words} (line {line})"),
        }
    }

    fn screen(&self) -> Vec<String> {
        let room = SCREEN_LINES - self.actors().min(MOST_THREAD_LINES);
        let code = code_lines(self, room);
        let mut values = value_lines(self);
        if values.len() > room {
            values.splice(room - 1.., ["⋮".to_owned()]);
        }
        let width = code
            .iter()
            .map(|line| line.chars().count())
            .max()
            .unwrap_or(0);
        let side_by_side = |row: usize| {
            let [code, value] =
                [&code, &values].map(|lines| lines.get(row).map_or("", String::as_str));
            format!("{code:<width$} | {value}")
        };
        let mut lines: Vec<String> = (0..code.len().max(values.len()))
            .map(side_by_side)
            .collect();
        lines.extend(self.roll_call(SCREEN_LINES - lines.len(), |thread| {
            thread_line(self, thread)
        }));
        lines
    }

    fn failure_kind(&self) -> Option<FailureKind> {
        match self.failure().map(|failure| &failure.cause) {
            _ if self.has_outgrown_a_limit() => None,
            Some(Cause::Assertion(_)) => Some(FailureKind::Wrong),
            Some(
                Cause::Thrown(_)
                | Cause::Fault(_)
                | Cause::Error(_)
                | Cause::Limit(_)
                | Cause::Unsupported(_),
            ) => Some(FailureKind::Error),
            Some(Cause::EndlessLoop | Cause::LongLoop(_)) => Some(FailureKind::Endless),
            None => self.is_deadlocked().then_some(FailureKind::Deadlock),
        }
    }

    fn can_escape_failure(&self, thread: usize) -> bool {
        self.is_deadlocked() && self.may_be_held_up_in_a_line(thread)
    }

    fn note_state(&self, findings: &mut SearchFindings) {
        let at_the_call = (0..self.actors()).filter(|&it| self.has_just_made_marked_call(it));
        if at_the_call.count() > 1 {
            findings.remark("two threads are at the parallel call at once");
        }
        if self.has_stalled_during_the_pause() {
            findings.remark(
                "all the other threads are blocked while main pauses. Unless they have run out of work, that is a deadlock",
            );
        }
        findings.long_limit = findings.long_limit.or_else(|| self.line_of_a_long_limit());
        if self.all_have_finished() && self.failure().is_none() {
            findings.can_end = true;
            findings
                .outputs
                .extend(self.keeps_output().then(|| self.printed().to_owned()));
        }
    }

    fn note_steps(&self, steps: &[ThreadStep], findings: &mut SearchFindings) {
        note_races(self, steps, findings);
    }

    fn note_races_of_some_runs(&self, findings: &mut SearchFindings) {
        const SEEDS: u64 = 3;
        const MOST_STEPS: usize = 5_000;
        for seed in 0..SEEDS {
            ProgramRun::picked_by(self.clone(), Lottery::new(seed), MOST_STEPS)
                .note_races(findings);
        }
    }

    fn remark_on_search(
        &self,
        furthest: Option<&[usize]>,
        findings: &SearchFindings,
    ) -> Option<String> {
        remark_on_search(self, furthest, findings)
    }

    fn failure_with_no_slow_thread(&self, schedule: &[usize]) -> Option<Vec<usize>> {
        failure_with_no_slow_thread(self, schedule)
    }

    fn search_quickly(
        &self,
        budget: SearchBudget,
        mut is_wanted: &mut dyn FnMut(&Machine) -> bool,
    ) -> Option<QuickSearch> {
        Some(search_quickly(self, budget, &mut is_wanted))
    }

    fn start_for_outputs(&self) -> Option<Machine> {
        (!self.keeps_output() && !self.program().is_a_repair()).then(|| self.keeping_output())
    }
}

/// Returns the code of the methods that threads run. If the code needs more than `room` lines, only the
/// lines nearest to the threads are kept.
fn code_lines(machine: &Machine, room: usize) -> Vec<String> {
    let program = machine.program();
    let places: Vec<Vec<usize>> = (0..machine.actors())
        .map(|thread| Narrator::of(machine).lines_of(thread))
        .collect();
    let distance = |line: usize| {
        let from_one = |lines: &Vec<usize>| {
            // A caller's line matters less than the thread's own.
            lines
                .iter()
                .zip(0..)
                .map(|(at, depth)| at.abs_diff(line) + 3 * depth)
                .min()
        };
        places.iter().filter_map(from_one).min()
    };
    let mut lines = program.lines_of_threads();
    lines.retain(|&line| !program.line(line).trim().is_empty());
    let mut nearest_first = lines.clone();
    nearest_first.sort_by_cached_key(|&line| distance(line));
    let with_the_nearest = |count| with_gaps(&lines, &nearest_first[..count]);
    let mut choices = (0..=room.min(lines.len())).rev().map(with_the_nearest);
    let rows = choices.find(|rows| rows.len() <= room).unwrap_or_default();
    let with_marks = |line: usize| {
        let here = (0..places.len()).filter(|&thread| places[thread].first() == Some(&line));
        let numbers: Vec<String> = here.map(|thread| thread.to_string()).collect();
        let marks = match numbers.is_empty() {
            true => String::new(),
            false => clipped(&numbers.join(" "), GUTTER) + ">",
        };
        let code = clipped(&shown_line(program.line(line)), WIDEST_CODE);
        format!("{marks:>0$}{line:>3} {code}", GUTTER + 1)
    };
    let gap = || format!("{:>1$}", "⋮", GUTTER + 4);
    let row_text = |row: Option<usize>| row.map_or_else(gap, with_marks);
    rows.into_iter().map(row_text).collect()
}

/// Returns the `wanted` lines in order. Each gap between them becomes one `None`, except that a gap of a
/// single line shows that line.
fn with_gaps(lines: &[usize], wanted: &[usize]) -> Vec<Option<usize>> {
    let mut rows = Vec::new();
    for run in lines.chunk_by(|one, next| !wanted.contains(one) && !wanted.contains(next)) {
        rows.push((run.len() == 1).then_some(run[0]));
    }
    rows
}

fn value_lines(machine: &Machine) -> Vec<String> {
    let mut boards = Vec::new();
    let mut others = Vec::new();
    for (name, value) in Narrator::of(machine).variables() {
        match value {
            Shown::Board(board) => boards.push(board_lines(&name, &board)),
            Shown::Text(text) => others.push(format!("{name}: {text}")),
            Shown::Lines(lines) => {
                let numbered = lines.iter().take(MOST_ROWS).enumerate();
                others.extend(numbered.map(|(index, text)| format!("{name}[{index}]: {text}")));
            }
        }
    }
    others.extend(
        Narrator::of(machine)
            .holder_of_the_monitor()
            .map(|name| format!("monitor: {name}")),
    );
    let mut lines = Vec::new();
    for pair in boards.chunks(2) {
        let side_by_side = |row: usize| {
            pair.iter()
                .map(|board| format!("{:<BOARD_WIDTH$} ", board[row]))
                .collect()
        };
        lines.extend((0..pair[0].len()).map(side_by_side));
    }
    lines.extend(others);
    lines
}

/// Draws a board under its title. Only the top left corner of a large board is drawn.
fn board_lines(title: &str, board: &Grid) -> Vec<String> {
    let mut lines = vec![title.to_owned()];
    lines.extend((0..board.height().min(MOST_ROWS)).map(|row| row_text(board, row)));
    lines.extend((board.height() > MOST_ROWS).then(|| "⋮".to_owned()));
    lines
        .iter()
        .map(|line| clipped(line, BOARD_WIDTH))
        .collect()
}

fn thread_line(machine: &Machine, thread: usize) -> String {
    let mark = if machine.can_step(thread) { '>' } else { ' ' };
    let mut locals = Narrator::of(machine).locals_in_words(thread);
    if let Some(caller) = Narrator::of(machine).lines_of(thread).get(1) {
        locals = format!("from line {caller} {locals}");
    }
    let (name, situation) = (
        machine.thread_name(thread),
        Narrator::of(machine).situation(thread),
    );
    format!("{thread:>3} {name:<10} {mark} {situation:<34} {locals}")
}

/// Returns one row as text, such as `.X.`.
pub(super) fn row_text(board: &Grid, row: usize) -> String {
    let cells = board.rows().nth(row).unwrap_or_default().iter();
    cells
        .map(|state| if state.is_alive() { 'X' } else { '.' })
        .collect()
}
