//! What a lab found, and how that is laid out.

use crate::format::panels::{Panel, side_by_side};
use crate::life::{Grid, Position, Size};

#[derive(Default)]
pub(crate) struct Report {
    /// Whether the fault showed.
    pub failed: bool,
    /// What the pictures' own marks mean.
    pub(super) legend: Option<&'static str>,
    /// The part of a large board to show.
    pub(super) focus: Position,
    paragraphs: Vec<String>,
    /// The few steps that caused it.
    steps: Vec<Citation>,
    pictures: Vec<(String, Picture)>,
}

/// One step of a run, in words.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Citation {
    pub time: u64,
    pub text: String,
}

pub(super) enum Picture {
    Board(Grid),
    /// A board, marked where it differs from the right one.
    Marked {
        board: Grid,
        right: Grid,
    },
    /// A character for each cell.
    Marks(Vec<char>),
}

impl Report {
    pub(super) fn say(&mut self, paragraph: impl Into<String>) {
        self.paragraphs.push(paragraph.into());
    }

    pub(super) fn show(&mut self, title: impl Into<String>, picture: Picture) {
        self.pictures.push((title.into(), picture));
    }

    /// Lists a step, if it happened.
    pub(super) fn cite(&mut self, step: Option<Citation>) {
        self.steps.extend(step);
    }

    pub(super) fn cite_with(&mut self, step: Option<Citation>, remark: &str) {
        if let Some(mut step) = step {
            step.text += &format!(" ({remark})");
            self.steps.push(step);
        }
    }

    /// For a board of that size.
    pub fn lay_out(&self, size: Size) -> String {
        let mut text = "What happened\n".to_owned();
        for words in &self.paragraphs {
            text += &format!("{}\n", paragraph(words));
        }
        text + &self.lay_out_steps() + &self.lay_out_pictures(size)
    }

    fn lay_out_steps(&self) -> String {
        let mut steps = self.steps.clone();
        steps.sort();
        let Some(latest) = steps.last() else {
            return String::new();
        };
        let width = latest.time.to_string().len();
        let mut text = "\nThe messages behind it, in simulated µs\n".to_owned();
        for step in &steps {
            text += &format!("  {:>width$} {}\n", step.time, step.text);
        }
        text
    }

    fn lay_out_pictures(&self, size: Size) -> String {
        if self.pictures.is_empty() {
            return String::new();
        }
        let mut panels = Vec::new();
        let mut boards_legend = None;
        for (title, picture) in &self.pictures {
            panels.push(match picture {
                Picture::Board(board) => Panel::board(title, board),
                Picture::Marked { board, right } => {
                    boards_legend = Some(Panel::LEGEND);
                    Panel::marked(title, board, right)
                }
                Picture::Marks(marks) => Panel::new(title, |at| marks[size.index(at)]),
            });
        }
        let mut text = format!("\n{}\n", side_by_side(&panels, size, self.focus, &[]));
        for legend in self.legend.into_iter().chain(boards_legend) {
            text += &format!("  {legend}\n");
        }
        text
    }
}

/// Indented, and wrapped to fit 80 columns.
pub(crate) fn paragraph(text: &str) -> String {
    let options = textwrap::Options::new(78)
        .initial_indent("  ")
        .subsequent_indent("  ")
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options)
}
