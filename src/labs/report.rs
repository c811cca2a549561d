//! The result of one run of a lab, and its layout as text.

use super::layout::{SCREEN_WIDTH, paragraph};
use super::{FailureKind, Playable};
use crate::format::panels::{Panel, side_by_side};
use crate::labs::schedule::{Move, Scheduler};
use crate::life::{Grid, Position, Size};
use crate::words::plural;

#[derive(Default)]
pub(crate) struct Report {
    /// `true` if the lab's fault showed in this run.
    pub failed: bool,
    /// The names of the actors that stepped, with commas between them.
    pub schedule: String,
    /// `schedule`, with numbers in place of names.
    schedule_in_numbers: String,
    pub steps_taken: usize,
    /// `None` if nothing failed, or if the run was only slow.
    pub failure: Option<FailureKind>,
    /// `None` if the lab asks for no schedule to be handed in.
    pub goal_met: Option<bool>,
    /// The limit that stopped the run, such as "the limit of 2,048 threads".
    pub limit: Option<String>,
    /// The last screen, if the schedule stopped before the end of the run.
    screen: Option<String>,
    /// Explains the characters in a `Picture::Marks`.
    pub(super) legend: Option<&'static str>,
    /// The part of a large board to show.
    pub(super) focus: Position,
    /// The steps that matter, laid out under their heading.
    pub(super) table: Option<String>,
    what: Vec<String>,
    why: Vec<String>,
    /// The few messages that caused the outcome.
    steps: Vec<Citation>,
    pictures: Vec<(String, Picture)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    Whole,
    /// Shows the outcome, and leaves out the explanation.
    Quiz,
}

/// One step of a run, in words.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Citation {
    pub time: u64,
    pub text: String,
    pub remark: Option<&'static str>,
}

pub(super) enum Picture {
    Board(Grid),
    /// A board, with marks on the cells that differ from the `right` board.
    Marked {
        board: Grid,
        right: Grid,
    },
    /// A character for each cell.
    Marks(Vec<char>),
}

impl Report {
    pub(super) fn new(
        end: &impl Playable,
        schedule: &[usize],
        failure: Option<FailureKind>,
    ) -> Report {
        let numbers: Vec<String> = schedule
            .iter()
            .map(|&it| Move::of(it))
            .map(|it| it.spelled(it.actor))
            .collect();
        Report {
            schedule_in_numbers: numbers.join(","),
            failed: failure.is_some(),
            failure,
            schedule: end.spelled(schedule),
            steps_taken: schedule.len(),
            ..Report::default()
        }
    }

    pub(super) fn of<S: Playable>(run: &Scheduler<S>) -> Report {
        let mut report = Report::new(&run.system, &run.schedule(), run.system.failure_kind());
        if !run.system.is_over() {
            report.cut_short(&run.system);
        }
        report
    }

    /// Returns the line that `write` makes from the schedule. The schedule is given by name if the
    /// indented line fits the screen, and otherwise by number.
    pub fn line_with_schedule(&self, write: impl Fn(&str) -> String) -> String {
        let with_names = write(&self.schedule);
        match "  ".len() + with_names.chars().count() <= SCREEN_WIDTH {
            true => with_names,
            false => write(&self.schedule_in_numbers),
        }
    }

    pub(super) fn cut_short(&mut self, end: &impl Playable) {
        let steps = plural(self.steps_taken as u64, "step");
        self.say(format!(
            "The schedule stopped after {steps}. Nothing has failed so far."
        ));
        self.screen = Some(end.drawn());
    }

    pub(super) fn has_explanation(&self) -> bool {
        !self.why.is_empty()
    }

    /// Returns `true` if the schedule stopped early. The report is then already complete.
    pub(super) fn is_cut_short(&self) -> bool {
        self.screen.is_some()
    }

    /// Adds a paragraph under the heading "What happened".
    pub(super) fn say(&mut self, paragraph: impl Into<String>) {
        self.what.push(paragraph.into());
    }

    /// Adds a paragraph under the heading "Why".
    pub(super) fn explain(&mut self, paragraph: impl Into<String>) {
        self.why.push(paragraph.into());
    }

    /// Shows the `right` board, and beside it `board` with the differences marked.
    pub(super) fn compare(&mut self, right_title: &str, right: Grid, title: &str, board: Grid) {
        self.focus = board.differences(&right).next().unwrap_or(self.focus);
        self.show(right_title, Picture::Board(right.clone()));
        self.show(title, Picture::Marked { board, right });
    }

    pub(super) fn show(&mut self, title: impl Into<String>, picture: Picture) {
        self.pictures.push((title.into(), picture));
    }

    /// Adds `step` to the list of messages. Does nothing for `None`.
    pub(super) fn cite(&mut self, step: Option<Citation>) {
        self.steps.extend(step);
    }

    pub(super) fn cite_with(&mut self, step: Option<Citation>, remark: &'static str) {
        let remark = Some(remark);
        self.cite(step.map(|step| Citation { remark, ..step }));
    }

    /// Returns the report as text. `size` is the size of the board.
    pub fn lay_out(&self, size: Size, detail: Detail) -> String {
        let mut text = section("What happened", &self.what);
        for block in self.screen.iter().chain(&self.table) {
            text += &format!("\n{block}\n");
        }
        text += &self.lay_out_steps(detail);
        text += &self.lay_out_pictures(size, detail);
        match detail {
            _ if self.why.is_empty() => text,
            Detail::Whole => text + "\n" + &section("Why", &self.why),
            Detail::Quiz => text + "\nWhy? Work it out, then run it again without --quiz.\n",
        }
    }

    fn lay_out_steps(&self, detail: Detail) -> String {
        let mut steps = self.steps.clone();
        steps.sort();
        let Some(latest) = steps.last() else {
            return String::new();
        };
        let width = latest.time.to_string().len();
        let mut text = "\nThe messages behind it, in simulated µs\n".to_owned();
        for step in &steps {
            text += &format!("  {:>width$} {}", step.time, step.text);
            text += &match step.remark {
                Some(remark) if detail == Detail::Whole => format!(" ({remark})\n"),
                _ => "\n".to_owned(),
            };
        }
        text
    }

    fn lay_out_pictures(&self, size: Size, detail: Detail) -> String {
        let mut panels = Vec::new();
        let mut boards_legend = None;
        for (title, picture) in &self.pictures {
            panels.push(match picture {
                Picture::Board(board) => Panel::board(title, board),
                Picture::Marked { board, right } => {
                    boards_legend = Some(Panel::LEGEND);
                    Panel::marked(title, board, right)
                }
                // The marks would give away the cause.
                Picture::Marks(_) if detail == Detail::Quiz => continue,
                Picture::Marks(marks) => Panel::new(title, |at| marks[size.index(at)]),
            });
        }
        if panels.is_empty() {
            return String::new();
        }
        let mut text = format!("\n{}\n", side_by_side(&panels, size, &[self.focus], &[]));
        let own_legend = self.legend.filter(|_| detail == Detail::Whole);
        for legend in own_legend.into_iter().chain(boards_legend) {
            text += &format!("  {legend}\n");
        }
        text
    }
}

fn section(heading: &str, paragraphs: &[String]) -> String {
    let body: String = paragraphs.iter().map(|it| paragraph(it) + "\n").collect();
    format!("{heading}\n{body}")
}
